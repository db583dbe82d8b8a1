"""Plain data that remembers where each of its values was written."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from barnsite.core.accounts import InputAccount
from barnsite.core.errors import InputError, Problem
from barnsite.core.schema import KeyPath
from barnsite.core.words import fold


def folded(path: KeyPath) -> KeyPath:
    return tuple(fold(step) if isinstance(step, str) else step for step in path)


@dataclass(slots=True)
class Source:
    name: str
    data: Any
    places: dict[KeyPath, str] = field(default_factory=dict)
    """The line or cell of each value, under its folded path."""
    accounts: list[InputAccount] = field(default_factory=list)
    """What became of the rows of each table that was read for it."""

    def where(self, path: KeyPath) -> str:
        """The place of a value or, if it was left out, of the nearest block around it."""
        found: KeyPath = ()
        for step in folded(path):
            if (*found, step) in self.places:
                found = (*found, step)
            elif step != 0:  # a list's only item may stand alone
                break
        return self.places.get(found, self.name)

    def graft(self, path: KeyPath, other: "Source") -> Any:
        """Take on the places of another file's data, which is to stand at `path`."""
        self.places |= {folded(path) + inner: place for inner, place in other.places.items()}
        self.accounts += other.accounts
        return other.data

    def located(self, problems: Iterable[Problem]) -> InputError:
        """An error in which each problem that knows only its path has its place too."""
        placed = (
            problem if problem.where else replace(problem, where=self.where(problem.path)) for problem in problems
        )
        return InputError(sorted(placed, key=_reading_order))


def _reading_order(problem: Problem) -> tuple[str, int]:
    file = problem.where.rstrip("0123456789")
    return file, int(problem.where[len(file) :] or 0)
