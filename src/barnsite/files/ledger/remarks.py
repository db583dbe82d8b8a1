"""What reading a spreadsheet leaves to be said."""

from dataclasses import dataclass, field

from barnsite.core.errors import Problem
from barnsite.core.words import listed

_PLACES_NAMED = 5


@dataclass(slots=True)
class Remarks:
    """A remark that holds for many rows is made once, with their places."""

    problems: list[Problem] = field(default_factory=list)
    """Until these are mended there is no ledger."""
    _queries: dict[str, dict[str, None]] = field(default_factory=dict)
    _notes: dict[str, dict[str, None]] = field(default_factory=dict)

    def refuse(self, where: str, message: str) -> None:
        self.problems.append(Problem(where, message))

    def query(self, message: str, where: str = "") -> None:
        """Something that may make a total wrong. The ledger stays open for it."""
        self._queries.setdefault(message, {})[where] = None

    def note(self, message: str, where: str = "") -> None:
        self._notes.setdefault(message, {})[where] = None

    @property
    def queries(self) -> list[str]:
        return [_placed(message, places) for message, places in self._queries.items()]

    @property
    def notes(self) -> list[str]:
        return [_placed(message, places) for message, places in self._notes.items()]


def _placed(message: str, places: dict[str, None]) -> str:
    return f"{first_few(list(places))}: " + message if any(places) else message


def first_few(items: list[str]) -> str:
    rest = len(items) - _PLACES_NAMED
    return listed([*items[:_PLACES_NAMED], f"{rest:,} more"] if rest > 1 else items)
