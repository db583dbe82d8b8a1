"""The widths of a right-of-way that the unused columns of a roads layer may give, in whatever unit."""

import re
from collections.abc import Iterator, Mapping

_OF_THE_WAY = re.compile(r"(?i)right.?of.?way|(?<![a-z])(r.?o.?w|r.?w)(?![a-z])|^(row|rw)(?=[wlr]|ft|feet|half)")
_OF_WIDTH = re.compile(r"(?i)wid|wdth")
_FULL_FEET = re.compile(r"(?i)right.?of.?way|r.?o.?w|r.?w|wid(th)?|wdth|ft|feet|total|full|w|[\W_]")
_NO_MEASURE = re.compile(r"(?i)(?<![a-z])(id|no|num|number|type|code|class|year|date)$")
_METERS = re.compile(r"(?i)(?<![a-z])(m|meters?|metres?)(?![a-z])")
_NUMBER = re.compile(r"(?<![\d,.])\d{1,3}(\.\d+)?(?![\d,])")
_A_LENGTH = re.compile(rf"(?i){_NUMBER.pattern}(?= ?-?(ft|feet|foot|'|rods?\b|m\b))")
_MOST_RODS = 12
_ROD_FT, _METER_FT = 16.5, 3.28


def widest_ft(cells: Mapping[str, str]) -> float:
    """The most that a road's cells, each under its column, may say that its right-of-way is wide."""
    return max((width for column, cell in cells.items() for width in _readings(column, cell)), default=0)


def _readings(column: str, cell: str) -> Iterator[float]:
    """A column that says more than `right-of-way width` may give the width of one side."""
    is_of_the_way = bool(_OF_THE_WAY.search(column)) and not _NO_MEASURE.search(column)
    if is_of_the_way or _OF_WIDTH.search(column):
        found = _NUMBER.match(cell)
    elif found := _OF_THE_WAY.search(cell) and _A_LENGTH.search(cell):
        column, is_of_the_way = "", True
    if not found:
        return
    number = float(found[0])
    if _METERS.search(f"{column} {cell}"):
        yield round(number * _METER_FT)
    elif is_of_the_way and number <= _MOST_RODS:
        yield number * _ROD_FT
    else:
        yield number * (2 if is_of_the_way and _FULL_FEET.sub("", column) else 1)
