"""Signs that what stands around a herd list counts animals too. They only ever lead to a refusal."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, time, timedelta
from itertools import pairwise

from barnsite.files.tables.herds.headings import is_head, speaks_of_animals, words_of
from barnsite.siting.documents.animals import is_animal

_COUNT = re.compile(r"(?!1(\.0)?$)([1-9][\d,]*)(\.0)?( head| hd)?")
"""A factor such as 1.0 or 1.4 is no count."""
_NO_YEAR = r"(?<![\d/.,-])(?!(?:19|20)\d\d\b)"
_NO_MEASURE = r"(?![\d,]*(?:[/.-]\d| ?(?:lb|pound|to\b|-|%|month|day|week|year|ft|acre)))"
_NUMBER = re.compile(rf"{_NO_YEAR}\d[\d,]*{_NO_MEASURE}")
_GROWTH = re.compile(r"\b(expan|grow|going|increas|plus|add|another)")
_SCALE = re.compile(r"(?i)\b((in )?thousands?|in hundreds|per (barn|house|pen)|x ?1,?000)\b")
_FIGURE = re.compile(r"(?<![\w#$])(?<!\d[.,:])\d+(?:,\d{3})*(?: ?(?:-|\u2013|to) ?\d+(?:,\d{3})*)?(?!\d|[.,:]\d)")
_NAMED_BY = re.compile(
    r"\b(barns?|pens?|houses?|sites?|lots?|groups?|buildings?|bldg|sheds?|rows?|lines?|pages?|notes?|no|phase|"
    r"worksheet|sheet|table|appendix|rev|revision|version|atcp|nr|form|box|wi|wisconsin|hwy|highway|section|year|"
    r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*(?=\.? \d\d?\b))\.? (\d+(,| and| &|, and) )*\d+$"
)
_MEASURED_IN = re.compile(
    r"\+? ?-?(%|\"|'|#|(lbs?|pounds?|kg|mos?|months?|wks?|weeks?|days?|yrs?|years?|ft|feet|sq|acres?|tons?|gal\w*|"
    r"aus?|a\.u|animal units?|st|nd|rd|th|x|times|rows?|miles?)\b)|( \w+){1,3} (rd|road|st|street|ave|ln|lane|dr)\b"
)
_NO_COUNT_AT_ALL = re.compile(
    r"\b\d\d?[/-]\d\d?[/-]\d+|\b\d\d?/\d\d?\b|"
    r"\d+'? ?(x|by(?! 20\d\d)) ?\d+|"
    r"\(?\d{3}\)?[ .-]\d{3}[.-]\d{4}|\b(?!2000\b)(19|20)\d\d(-\d\d){0,2}\b(?! head)|^\W*\d\d?[.)] "
)
"""A length and width, a telephone, a year or a date, and the number of a note."""
_A_NUMBER = re.compile(r"[+~]?(\d[\d,]{0,15}(?:\.\d+)?)( head| hd)?")
_NOT_OF_ANIMALS = re.compile(
    r"\b(acres?|tons?|gal|gallons|ft|feet|bu|bushels|ppm|cost|price|dollars|zip|phone|fax|parcel|factors?)\b|"
    r"^(date|year|field|field (#|no|number|id)|total (animal units|aus?))$"
)
_A_NUMBERED_BARN = re.compile(r"\b(finisher|nursery|gestation|farrowing|freestall|parlor) #?\d$")
_A_PART = re.compile(r"(?<!not )\b(includ|incl\b|of which|of them|of these)")


def unexplained_numbers(cell: object) -> list[int]:
    """The whole numbers of a remark that nothing shows to be a measure, a date, a name or a part of the count."""
    if isinstance(cell, date | time | timedelta):
        return []
    text = _NO_COUNT_AT_ALL.sub(" ", _without_a_barns_number(str(cell)[:2_000]).removesuffix(".0"))
    found = []
    for match in _FIGURE.finditer(text):
        figures, clause = re.findall(r"\d[\d,]*", match[0]), re.split(r"[;(]|\. ", text[: match.start()])[-1]
        is_a_name = _NAMED_BY.search(clause + figures[0]) and len(figures[0]) < 3 + 3 * clause.endswith("wi ")
        if not (is_a_name or _MEASURED_IN.match(text, match.end()) or _A_PART.search(clause)):
            found += [int(figure.replace(",", "")[:15]) for figure in figures]
    return [figure for figure in found if figure > 1]


def count_in(cell: object) -> int | None:
    """A cell's number, if it could be a number of animals."""
    match = _COUNT.fullmatch(str(cell)[:20].lower())
    return int(match[2].replace(",", "")) if match else None


def figure_in(cell: object) -> float:
    """The number that stands alone in a cell, whole or not. It is 0 for any other cell."""
    match = _A_NUMBER.fullmatch(str(cell)[:40].lower())
    return float(match[1].replace(",", "")) if match else 0


def has_animals_and_a_count(cells: Sequence[object]) -> bool:
    return any(map(count_in, cells)) and any(map(is_animal, cells))


def has_a_count_after_animals(cells: Sequence[object]) -> bool:
    return any(count_in(second) and is_animal(first) for first, second in pairwise(cells))


def rows_that_count(rows: Sequence[Sequence[object]]) -> Iterator[int]:
    """Among rows that are no list, each with a number that no heading or label shows to be something else."""
    headings: Sequence[object] = ()
    for index, cells in enumerate(rows):
        figures = {at: figure for at, cell in enumerate(cells) if (figure := figure_in(cell))}
        if not figures and sum(cell != "" for cell in cells) != 1:
            headings = cells
        for at in (at for at, figure in figures.items() if figure >= 2):
            heading, label = (words_of(each[0]) if each else "" for each in (headings[at : at + 1], cells[:at][-1:]))
            is_labelled = not is_head(heading) and _NOT_OF_ANIMALS.search(label) and not re.search(r"\d", label)
            if not (_NOT_OF_ANIMALS.search(heading) or is_labelled):
                yield index
                break


def counted_in_prose(cells: Sequence[object]) -> int:
    """The most animals that a remark seems to give, as in "plus 200 heifers" or "expanding to 600"."""
    text, most = " ".join(_without_a_barns_number(cell[:500]) for cell in cells if isinstance(cell, str))[:2_000], 0
    for match in () if "includ" in text and "not includ" not in text else _NUMBER.finditer(text):
        before, after = words_of(text[: match.start()][-60:]).split(), words_of(text[match.end() :]).split()[:3]
        near = [*before[-(2 if before[-1:] in (["to"], ["at"], ["by"]) else 1) :], *after]
        if "head" in near or speaks_of_animals(" ".join(near)) or _GROWTH.search(" ".join(before[-3:])):
            most = max(most, int(match[0].replace(",", "")[:15]))
    return most


def _without_a_barns_number(text: str) -> str:
    return _A_NUMBERED_BARN.sub(r"\1", text.lower())


def other_scale(cells: Sequence[object]) -> str | None:
    """Words such as "in thousands"."""
    return match[0] if (match := _SCALE.search(" ".join(str(cell)[:500] for cell in cells))) else None
