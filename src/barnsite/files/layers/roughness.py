"""How far off a well may be, by what the unused columns of its layer say of how it was located."""

import re
from collections.abc import Iterator, Mapping

from barnsite.files.layers.widths import METER_FT, is_in_meters

_OF_ACCURACY = re.compile(r"(?i)accur|precis|confid|error|uncert")
_BY_THE_SURVEY_GRID = re.compile(r"(?i)quarter|\bq\W?q\b|centroid|\bplss\b|\bsection\b")
_OF_THE_METHOD = re.compile(r"(?i)meth|source|src|(?<![a-z])loc(ated)?[\W_]|remark|note|comment")
_NUMBER = re.compile(r"(?i)(?<!nad)(?<!wgs)(?<!\d)\d[\d,]*(\.\d+)?")
_FORTY_FT = 933
"""From the middle of forty acres to a corner."""


def leeway_ft(cells: Mapping[str, str]) -> float:
    return max((feet for column, cell in cells.items() for feet in _readings(column, cell)), default=0)


def _readings(column: str, cell: str) -> Iterator[float]:
    is_of_accuracy = bool(_OF_ACCURACY.search(column))
    if is_of_accuracy:
        scale = METER_FT if is_in_meters(column, cell) else 1
        yield from (float(number[0].replace(",", "")) * scale for number in _NUMBER.finditer(cell))
    if (is_of_accuracy or _OF_THE_METHOD.search(column)) and _BY_THE_SURVEY_GRID.search(cell):
        yield _FORTY_FT
