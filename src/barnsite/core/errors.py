"""Bad input, told as a list of problems that each name their place."""

from collections.abc import Iterable
from dataclasses import dataclass

from barnsite.core.messages import in_files


@dataclass(frozen=True, slots=True)
class Problem:
    """One thing wrong with the input."""

    where: str
    """The file with its line or cell, such as `farm.yaml:7` or `herd.xlsx:Sheet1!B4`."""
    reason: str
    """What is wrong, for a place that names the value itself, as a form's field or an option does."""
    path: tuple[str | int, ...] = ()
    """The keys and list positions that lead to the value in its document, where there is one."""
    key: str = ""
    """The name of the value with which the message opens, such as `structures.pit.open`."""

    @classmethod
    def at_key(cls, key: str, reason: str, path: tuple[str | int, ...], where: str = "") -> "Problem":
        return cls(where, reason, path, key)

    @property
    def message(self) -> str:
        return in_files(f"{self.key}: ") + self.reason if self.key else self.reason

    def __str__(self) -> str:
        text = self.where + ": " + self.message if self.where else self.message
        return "".join(letter if letter.isprintable() else " " for letter in text)  # one line, and no escape codes


class InputError(Exception):
    """The input was refused. `problems` holds everything that was found wrong with it."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def refusal(where: object, message: str) -> InputError:
    """An error with one problem."""
    return InputError([Problem(str(where), message)])
