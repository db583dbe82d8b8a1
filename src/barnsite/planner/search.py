"""Bisection over whole numbers."""

from bisect import bisect_left
from collections.abc import Callable


def first(holds: Callable[[int], bool], low: int, high: int) -> int | None:
    """The least number from `low` to `high` from which a test holds, or None if it fails even at `high`."""
    if low > high or not holds(high):
        return None
    return low + bisect_left(range(low, high), True, key=holds)
