"""A mutant, how its trial ended, and the record of which tests could tell it from the original."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

touched: set[Hashable] = set()
"""What the running test has touched so far. Probes in the code and the law add to it."""


class Name(NamedTuple):
    """What tells a mutant from every other. It stays the same when lines move."""

    file: str
    within: str
    """The function, or the entry of the law."""
    before: str
    after: str


@dataclass(frozen=True, eq=False)
class Mutant:
    name: Name
    line: int
    apply: Callable[[], None]
    """Makes the change, in this process's memory."""
    clues: tuple[Hashable, ...]
    """A test can notice the change only if it touched one of these. The likeliest comes first."""
    faint_clues: tuple[Hashable, ...] = ()
    """What a test touches if it merely runs the changed code."""
    recalled: bool = False
    ill_typed: Callable[[], bool] = lambda: False
    """Whether the survey showed that the change cannot run at all, as with one string less another."""


class Fate(StrEnum):
    KILLED = "killed"
    TIMED_OUT = "killed by running far too long"
    ILL_TYPED = "ill-typed"
    SURVIVED = "survived"
    UNREACHED = "survived, as no test runs it"
    UNTOLD = "survived, as it gives the same value in every test"
    CAPPED = "survived the tests that fit the cap"
    BROKE = "survived, as its trial broke"

    @property
    def alive(self) -> bool:
        return self not in (Fate.KILLED, Fate.TIMED_OUT, Fate.ILL_TYPED)
