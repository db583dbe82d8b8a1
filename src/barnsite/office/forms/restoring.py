"""A block that is answered No and then Yes again gets back what it held."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from barnsite.core.parsers import is_none
from barnsite.core.schema import KeyPath
from barnsite.office.paths import Data, earlier_position, value_at, with_value

_VERSIONS = 500
"""How far back to look. The history has the rest."""


def with_blocks_restored(before: Data, after: Data, earlier: Callable[[], Iterable[Data]]) -> Data:
    """`after`, with each block that it has just opened as it last stood. `earlier` gives the latest version first."""
    for path in list(_opened(before, after, ())):
        for version in islice(earlier(), _VERSIONS):
            around = _same_place(path[:-1], before, version)
            if around is None:
                break
            if isinstance(held := value_at(version, (*around, path[-1])), dict):
                after = with_value(after, path, held)
                break
    return after


def _opened(before: object, after: object, path: KeyPath) -> Iterator[KeyPath]:
    if after == {} and path and isinstance(path[-1], str) and (before is None or is_none(before)):
        yield path
    elif after != before and isinstance(after, dict | list):
        for step, inner in after.items() if isinstance(after, dict) else enumerate(after):
            yield from _opened(value_at(before, (step,)), inner, (*path, step))


def _same_place(path: KeyPath, now: Data, then: Data) -> KeyPath | None:
    """Where `path` was in an earlier version, in which a list may have had other items. None if it was nowhere."""
    found: KeyPath = ()
    for end, step in enumerate(path):
        if isinstance(step, int):
            items, earlier = value_at(now, path[:end]), value_at(then, found)
            if not (isinstance(items, list) and isinstance(earlier, list) and step < len(items)):
                return None
            if (position := earlier_position(items, step, earlier)) is None:
                return None
            step = position
        found = (*found, step)
    return found
