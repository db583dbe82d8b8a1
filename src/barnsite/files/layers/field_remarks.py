"""What a layer says of a field besides its outline, and how much of the field that may leave to take manure."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from barnsite.core.parsers import SQFT_PER_ACRE
from barnsite.files.layers.datasets import DRAWING_LAYER, LayerRow
from barnsite.files.layers.excuses import may_describe, words_in

_BARS = re.compile(
    r"\b(no(?! ?(till|\d|$))|not|non|never|don|cannot|avoid|(un|no)spread\w*|prohib\w*|restr\w*|exclu\w*|setbacks?|"
    r"buffers?|crp|crep|woods?|wooded|woodl\w+|forest\w*|swamp|marsh|wetl\w*|idle|sold|expir\w*|end(ed|s)|lease end)\b"
)
"""A field may be called anything, so its name is asked about only for these. They also tell what a column denies."""
_ALLOWS = re.compile(r"\b(manure|spread|consent|agree|permi|allow|avail|active|use|nmp|signed|lease|tillable)")
_ONLY_DESCRIBES = re.compile(
    r"\b(id|[fg]id|objectid|name|label|farm|tract|clu|field|fld|parcel\w*|pin|county|town\w*|twp|range|sec\w*|state|"
    r"operator|producer|grower|client|landowner|\w*add?ress|crop\w*|rotation|tillage|soil\w*|musym|slope|hel|tiled?|"
    r"irrigated|owned|rented|year|yr)( (id|no|num|number|nbr|name|code|type|year|yr|symbol|series))?( ?\d+)?$"
)
_FARMED = re.compile(
    r"yes|true|ok|signed|active|own|owned|rent|rented|leased|field|cropland|crop|tillable|spreadable|corn|silage|"
    r"grain|soy|soybeans?|beans|alfalfa|hay|grass|wheat|oats|rye|barley|clover|pasture|rotation|and|in|of|ac|acres?|"
    r"north|south|east|west|tiled|silt|loam|sandy|clay"
)
_OF_ACRES = re.compile(r"(\bacs?|ac|acres?|acreage)\b|spread\w* area")
_ACRES = re.compile(r"(\d[\d,]*\.?\d*) ?(?:[a-z]+ )?ac(?:res?)?\b")
_NUMBER = re.compile(r"\d[\d,]*\.?\d*")
_YES, _NO = ("y", "yes", "t", "true", "x"), ("n", "no", "f", "false", "none")


@dataclass(frozen=True, slots=True)
class Remark:
    text: str
    sqft: float = 0
    """The most of the outline that may take manure, if it means the worst."""


def worst_remark(row: LayerRow, names: Sequence[str], columns: Sequence[str], area_sqft: float) -> Remark | None:
    """Of the names and the other columns of one outline, the one that leaves least of it."""
    called = (Remark(name) for name in (*names, row[DRAWING_LAYER]) if _BARS.search(_spelled(name)))
    cells = (remark for column in columns if row[column] for remark in _of_a_cell(column, row[column], area_sqft))
    return min((each for each in (*called, *cells) if each.sqft < area_sqft), key=lambda it: it.sqft, default=None)


def _of_a_cell(column: str, cell: str, area_sqft: float) -> Iterator[Remark]:
    if not may_describe(column):
        return
    heading, value, text = _spelled(column), cell.casefold(), f"{column}: {cell}"
    bars, allows = bool(_BARS.search(heading)), bool(_ALLOWS.search(heading))
    if _NUMBER.fullmatch(value):
        figure = float(value.replace(",", ""))
        if _OF_ACRES.search(heading):
            sqft = figure * SQFT_PER_ACRE
            yield Remark(text, max(area_sqft - sqft, 0) if bars else sqft)
        elif figure if bars else allows and not figure:
            yield Remark(text)
    elif not _is_harmless(heading, value, bars=bars, allows=allows):
        yield Remark(text)
    else:
        yield from (Remark(text, float(acres.replace(",", "")) * SQFT_PER_ACRE) for acres in _ACRES.findall(value))


def _is_harmless(heading: str, value: str, *, bars: bool, allows: bool) -> bool:
    if bars:
        return value in _NO
    if _ONLY_DESCRIBES.search(heading) and not allows:
        return value in _NO or not _BARS.search(_spelled(value))
    if value in (*_YES, *_NO):
        return allows and value in _YES
    return all(map(_FARMED.fullmatch, words_in([value])))


def _spelled(name: str) -> str:
    """`NoSpread_AC` is `no spread ac`."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold()))
