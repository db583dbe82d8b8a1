"""The widths of a right-of-way or a stream that the unused columns of its layer may give, in whatever unit."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping

from barnsite.core.words import fold
from barnsite.files.land_remarks import spelled

_OF_THE_WAY = re.compile(r"(?i)r(?:igh)?t.?of?.?way|(?<![a-z])(r.?o.?w|r.?w)(?![a-z])|^(row|rw)(?=[wlr]|ft|feet|half)")
_OF_WIDTH = re.compile(r"(?i)wid|wdth")
_FULL_FEET = re.compile(r"(?i)r(?:igh)?t.?of?.?way|r\W?o\W?w|r_o_w|r[\W_]?w|wid(th)?|wdth|ft|feet|total|full|w|[\W_]")
_OF_A_PART = re.compile(r"(?i)half|left|right|side|pave|surf|(?<![a-z])(l|r|lt|rt)$")
_NO_MEASURE = re.compile(r"(?i)(?<![a-z])(id|no|num|number|type|code|class|year|date)$")
_METERS = re.compile(r"(?i)(?<![a-z])(m|meters?|metres?)(?![a-z])")
_RODS = re.compile(r"(?i)(?<![a-z])(rods?|rds|rd$)(?![a-z])")
_NUMBER = re.compile(r"(?<![\d.])(?<!\b\d,)\d{1,3}(\.\d+)?(?!\d|(?<=\b\d),\d{3})")
_A_LENGTH = re.compile(rf"(?i){_NUMBER.pattern}(?= ?-?(ft|feet|foot|'|rods?\b|m\b))")
_IN_RODS = re.compile(r"(?i)(?<![\d.])(\d{1,2}(?:\.\d+)?)[ -]?rods?(?= (?:wide|road|rd|highway|hwy)\b|\W*$)")
_VARIES = re.compile(r"(?i)\bvar|\bmin|[+>]")
_WHOLE_WIDTHS = re.compile(
    r"(?i)var\w*|min\w*|max\w*|approx\w*|r(?:igh)?t.?of?.?way|r.?o.?w|wide|total|ft|feet|foot|to|or|[\W\d]"
)
_OF_NO_WIDTH = re.compile(
    r"\b(\w*id|no|nr|num\w*|code|cd|type|class\w*|name|label|ref|route|rte|hwy|highway|street|road|year|yr|date|"
    r"lanes?|mp|mile\w*|esn|low|high|z|rating|grade|angle|\w*fp|fips|county|dist\w*|zone|sec\w*|seq|seg(ment)?|"
    r"muni\w*|dept|pci|paser)( [lr])?( ?\d+)?$|^((l|r|left|right) ?)?(from|to)( ?(l|r|left|right|hn))?\b|^shape|^feet$|"
    r"len|addr|add$|speed|mph|adt|traffic|elev|area|zip"
)
"""A column of roads with any other name may hold a width."""
_WIDTHS_FT = (33, 500)
"""Between these, a number may be a right-of-way though nothing calls it one."""
_ROUND_FT = (5, 8.25)
"""A right-of-way is laid out in fives of feet, or in half rods."""
_FEW_WIDTHS = 3
_OF_NO_CHANNEL = re.compile(
    r"type|code|wbic|huc|order?\b|level|reach|flow|cfs|discharge|veloc|temp|depth|slope|gradient|drain|shed|basin|"
    r"acre|sq|km|pct|percent|score|index|scale|meas|station"
)
"""What else a layer of streams gives in figures."""
_CHANNELS_FT = (10, 999)
_A_MOMENT = re.compile(r"\d[-/]\d+[-/]\d|\d:\d")
_MOST_RODS = 12
_A_HIGHWAY_FT = 200
"""What a width may be that is said to vary, with no greatest."""
_ROD_FT, METER_FT = 16.5, 3.28


def is_in_meters(column: str, cell: str) -> bool:
    return bool(_METERS.search(f"{column} {cell}"))


def may_be_another_width(column: str) -> bool:
    """Whether a column that was chosen for the whole right-of-way, in feet, is named for something else."""
    return any(words.search(_OF_THE_WAY.sub("", column)) for words in (_OF_A_PART, _METERS))


def widest_ft(cells: Mapping[str, str]) -> float:
    """The most that a feature's cells, each under its column, may say that it is wide."""
    return max((width for column, cell in cells.items() for width in _readings(column, cell)), default=0)


def is_scattered(column: str, cells: Iterable[str]) -> bool:
    """Whether a column's figures are many and seldom round, as ids, lengths and addresses are and widths are not."""
    figures = [float(cell) for cell in cells if re.fullmatch(r"\d+(\.\d+)?", cell) and float(cell)]
    if len(set(figures)) <= _FEW_WIDTHS or _METERS.search(column) or _RODS.search(column):
        return False
    return 2 * sum(any(figure % step == 0 for step in _ROUND_FT) for figure in figures) < len(figures)


def widest_road_ft(cells: Mapping[str, str], scattered: Container[str]) -> float:
    """As `widest_ft`, with the bare figures of any column that is not plainly of something else, such as CORRIDOR."""
    among = {column: cell for column, cell in cells.items() if column not in scattered}
    return _with_bare_figures(cells, among, *_WIDTHS_FT)


def widest_stream_ft(cells: Mapping[str, str]) -> float:
    """The same for a stream, whose width may stand in a column such as BANKFULL."""
    unexplained = {column: cell for column, cell in cells.items() if not _OF_NO_CHANNEL.search(spelled(column))}
    return _with_bare_figures(cells, unexplained, *_CHANNELS_FT)


def _with_bare_figures(cells: Mapping[str, str], among: Mapping[str, str], least: float, most: float) -> float:
    bare = (
        widest_ft({"width": f"{cell} {' '.join(_METERS.findall(column) + _RODS.findall(column))}"})
        for column, cell in among.items()
        if _is_bare(cell) and not _OF_NO_WIDTH.search(spelled(column))
    )
    return max([widest_ft(cells), *(feet for feet in bare if least <= feet <= most)])


def _is_bare(cell: str) -> bool:
    """Whether it holds only figures and their units, and is no date or time."""
    return not (_WHOLE_WIDTHS.sub("", _METERS.sub("", _RODS.sub("", cell))) or _A_MOMENT.search(cell))


def _readings(column: str, cell: str) -> Iterator[float]:
    """Every number in a cell counts. A column or a cell that says more than a width may give that of one side."""
    is_of_the_way = bool(_OF_THE_WAY.search(column)) and not _NO_MEASURE.search(column)
    if is_of_the_way or _OF_WIDTH.search(column) or fold(column) == "rods":
        is_a_width = _OF_WIDTH.search(column) or _NUMBER.match(cell) or _A_LENGTH.search(cell) or _VARIES.search(cell)
        numbers = [float(found[0]) for found in _NUMBER.finditer(cell)] if is_a_width else []
        is_one_side = bool(_FULL_FEET.sub("", column) or _WHOLE_WIDTHS.sub("", cell))
    elif _OF_THE_WAY.search(cell) and _A_LENGTH.search(cell):
        numbers, column, is_of_the_way, is_one_side = [float(n[0]) for n in _A_LENGTH.finditer(cell)], "", True, False
    else:
        yield from (float(rods) * _ROD_FT for rods in _IN_RODS.findall(cell) if float(rods) <= _MOST_RODS)
        return
    if is_of_the_way and len(numbers) < 2 and _VARIES.search(cell):
        yield _A_HIGHWAY_FT
    for number in numbers:
        if is_in_meters(column, cell):
            yield round(number * METER_FT)
        elif (is_of_the_way or _RODS.search(column) or _RODS.search(cell)) and number <= _MOST_RODS:
            yield number * _ROD_FT
        else:
            yield number * (2 if is_of_the_way and is_one_side else 1)
