"""The words that a cell's format shows with its value, as `0" kg"` does. They are a part of what the cell says."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|e[+-]|.', re.IGNORECASE)
_OF_THE_VALUE = re.compile(r"[0#?@]|general|e[+-]", re.IGNORECASE)
_CONDITION = re.compile(r"\[([<>=]{1,2})(-?\d+(?:\.\d+)?)\]")
_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_SCALE = re.compile(r"(?i)^ ?(k|mm?|thousands?|millions?|(,000)+)\b")
_LONGEST = 255


@dataclass(frozen=True, slots=True)
class _Section:
    before: str
    after: str
    digits: str
    """What stands for the value, such as `#,##0.00`."""
    condition: tuple[str, float] | None

    @property
    def has_words(self) -> bool:
        return any(letter.isalnum() for letter in self.before + self.after)

    def is_for(self, number: float) -> bool:
        return self.condition is None or _COMPARISONS[self.condition[0]](number, self.condition[1])


class NumberFormat:
    def __init__(self, code: str) -> None:
        sections: list[list[str]] = [[]]
        for token in _TOKEN.findall(code[:_LONGEST]):
            if token == ";":
                sections.append([])
            else:
                sections[-1].append(token)
        self._sections = list(map(_section, sections))
        self.has_words = any(section.has_words for section in self._sections)

    def shown(self, cell: object) -> object:
        """The cell with its format's words, and with every digit that it holds."""
        if isinstance(cell, str) and cell:
            section, value = next((each for each in self._sections if "@" in each.digits), None), cell
        elif isinstance(cell, float | int) and not isinstance(cell, bool) and cell > 0:
            section = next((each for each in self._sections if each.is_for(cell)), None)
            width = section.digits.partition(".")[0].count("0") if section else 0
            value = f"{Decimal(f'{cell:.15g}'):f}".zfill(width)
        else:
            return cell
        if section is None or not section.has_words:
            return cell
        return f"{section.before}{value if section.digits else ''}{section.after}".strip()


def _section(tokens: list[str]) -> _Section:
    """A comma after the digits divides them by 1,000, so that a `k` after it only puts the thousands back."""
    before = after = digits = ""
    condition = None
    for token in tokens:
        if (match := _CONDITION.fullmatch(token)) and match[1] in _COMPARISONS:
            condition = match[1], float(match[2])
        elif _OF_THE_VALUE.fullmatch(token) or (token in ".," and digits and not after):
            digits += token
        elif token[0] not in "[_*":
            text = token.strip('"').removeprefix("\\")
            before, after = (before, after + text) if digits else (before + text, after)
    return _Section(before, _SCALE.sub("", after) if digits.endswith(",") else after, digits, condition)
