"""What a herd list says beside its rows that would make the animals count for more than their names and numbers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import cache
from itertools import chain, takewhile, zip_longest

from barnsite.core.errors import Problem
from barnsite.core.parsers import ANIMAL_UNITS, parse_number
from barnsite.core.words import number, quoted
from barnsite.files.tables.herds.classes import of_another_class
from barnsite.files.tables.herds.growth import POUNDS_PER_KG, illegible_weight, may_be_outgrown, weight_of
from barnsite.files.tables.herds.headings import (
    HerdStage,
    is_of_units,
    odd_word_in_a_count,
    speaks_of_animals,
    stage_of,
    words_of,
)
from barnsite.files.tables.herds.lists import HerdList
from barnsite.files.tables.rows import Row, Sheet
from barnsite.law.books import book
from barnsite.law.in_force import Law
from barnsite.siting.animal_units import factor
from barnsite.siting.documents.animals import ANIMAL_NAMES, DRY_CHICKENS, Weight, is_too_heavy, too_old

_LIQUID = re.compile(r"(liquid|slurry)( manure)?( system)?")
_OVERFLOW = re.compile(r"(continuous )?overflow( watering)?")
_WET = re.compile(r"\b(liquid|slurry|lagoon|overflow|flush\w*)\b")
_OF_THE_SYSTEM = re.compile(r"\b(manure|waste|system|handling|storage|water\w*)\b")
_DRY = re.compile(
    r"((dry|dried|solid|litter|bedding|bedded|shavings|straw|belts?|stack(ed)?|compost(ed)?|cages?|free|floor|deep|"
    r"aviary|high|rise|pasture|range|organic|nipples?|cups?|drinkers?|manure|system|tons?|lbs?|and|on|no?|none|false|"
    r"\d+|/)( |$))*"
)
_IN_MILK = re.compile(r"\b(milk(ing|ed|ers?)?|lactati\w+|(?<!pre )fresh\w*|calved|parlor)\b(?! shorthorn)")
_POUNDS = re.compile(r"(\d[\d,]{0,6}) ?(?:lbs?|pounds?)\b(?! ?(?:/|per|a day|of))")
_AN_AGE = re.compile(r"\b(ages?|old)\b")
_OF_AGE = re.compile(r"\b(days|(wk|week|mo|month|yr|year)s?)\b")
_OF_SIZE = re.compile(r"\b(size|weight|wt)\b")
OF_ANOTHER_THING = re.compile(r"\b(total|manure|milk|feed|gain|production)\b")
_MORE_THAN_ONE_EACH = re.compile(
    r"\b(pairs?|each of|(each|per) (barn|house|pen|building|site))\b|^(x ?\d\d?|\d\d? ?x)\b(?! ?\d)"
    r"|\b(barns|houses|pens|buildings|sites)\b.*\beach$"
)
_GROWS = re.compile(r"\b(will|to) (double|triple)\b|\b(per|each) site\b")
_LEFT_OUT = re.compile(r"\b(not (includ|count|list|shown)|exclud|plus\b|with (their )?calves|at side)")
_AU = r"(?:aus?|a\.u|animal units?)"
_UNITS_HEADING = re.compile(r"\b(aus?|a u|units?)\b")
_UNITS_IN_PROSE = re.compile(rf"(\d[\d,.]*) ?{_AU}\b|\b{_AU}[ :=]+(\d[\d,.]*)")
_A_LIMIT = re.compile(r"\b(threshold|limit|under|below|less than|fewer than)\b")
_NOT_ALL = "This suggests that the rows leave some animals out. List all that will be kept, and delete this."
_WET_CHICKENS = (
    'This may put the chickens on a system that counts for more. If so, call them "chickens on liquid manure" or '
    '"broilers with overflow watering". Then delete this.'
)
ROUNDING = Decimal("1.05")
"""DNR's factor for a cow, and rounding, stay within this of worksheet 1."""


def with_system_column(herd_list: HerdList) -> HerdList:
    """The list with the column, if it has one, that puts its chickens on liquid manure or overflow watering."""
    table = herd_list.table
    for index in herd_list.rows if "animal" in table.columns else ():
        for at, cell in enumerate(table.sheet.rows[index]):
            if at not in table.columns.values() and on_its_system("broiler", cell) != "broiler":
                return replace(herd_list, table=replace(table, columns={**table.columns, "system": at}))
    return herd_list


def on_its_system(animal: str, system: object) -> str:
    if animal in DRY_CHICKENS and _LIQUID.fullmatch(words_of(system)):
        return "chicken_liquid_manure"
    return "broiler_overflow_watering" if animal == "broiler" and _OVERFLOW.fullmatch(words_of(system)) else animal


def beside_the_rows(read: HerdList, animals: Sequence[tuple[Row, str]]) -> Iterator[Problem]:
    """`animals` has each row with an animal that it counts."""
    table, sheet = read.table, read.table.sheet
    named = {at for column, at in table.columns.items() if column not in ("weight", "system", "species")}
    is_dry = any(animal in DRY_CHICKENS and animal != "broiler_overflow_watering" for _, animal in animals)
    for row, animal in animals:
        yield from illegible_weight(row, animal)
        yield from may_be_outgrown(row, animal)
        for at, (heading, cell) in enumerate(zip_longest(table.headings, sheet.rows[row.index], fillvalue="")):
            if at in named or cell == "":
                continue
            age = _as_an_age(animal, heading, cell)
            if trouble := _trouble(animal, heading, cell) or too_old(animal, age, weight_of(row)):
                yield Problem(sheet.place(row.index, at), trouble)
    yield from of_another_class(animals, factors())
    for index, text in _remarks(read, [row for row, _ in animals]):
        if is_dry and _WET.search(text):
            yield Problem(sheet.place(index), _WET_CHICKENS)
        if _leaves_some_out(text):
            yield Problem(sheet.place(index), _NOT_ALL)


def _as_an_age(animal: str, heading: object, cell: object) -> str:
    """A bare figure takes its unit from its heading, or else the one that its keepers use."""
    text, words = str(cell).removesuffix(".0"), words_of(heading)
    unit = match[0] if (match := _OF_AGE.search(words)) else ""
    if not _AN_AGE.search(words):
        return f"{text} {unit}" if text[-1:].isdigit() and unit.startswith("mo") else text
    if text.rstrip("+")[-1:].isdigit():
        text += f" {unit or ('weeks' if animal == 'pig_under_55' else 'months')}"
    return f"{text} old" if text.endswith("days") else text


def _trouble(animal: str, heading: object, cell: object) -> str | None:
    words, text = words_of(cell), str(cell)[:200].lower()
    is_of_the_system = _OF_THE_SYSTEM.search(words_of(heading)) or _WET.search(words_of(heading))
    may_be_wet = _WET.search(words) or (is_of_the_system and not _DRY.fullmatch(words))
    if animal in DRY_CHICKENS and may_be_wet and not _OVERFLOW.fullmatch(words):
        return _WET_CHICKENS
    if animal.startswith("dairy_heifer") and _IN_MILK.search(words):
        return f'By {quoted(cell)}, these heifers may be in milk. If so, call them "dairy cows". If not, delete this.'
    if _MORE_THAN_ONE_EACH.search(words) and "milk" not in f"{words} {words_of(heading)}":
        return f"{quoted(cell)} suggests more animals than the count. Give the whole number of head, and delete this."
    if _leaves_some_out(words):
        return _NOT_ALL
    if any(is_too_heavy(animal, Weight(pounds, pounds)) for pounds in _weights(words_of(heading), text)):
        return f"{quoted(cell)} is too heavy for {ANIMAL_NAMES[animal]}. Correct the name or the weight."
    return None


def _leaves_some_out(text: str) -> bool:
    return bool(_GROWS.search(text) or (_LEFT_OUT.search(text) and speaks_of_animals(text)))


def _weights(heading: str, text: str) -> Iterator[Decimal]:
    """The pounds a head that a cell speaks of, whether by its own words or by its column's."""
    if OF_ANOTHER_THING.search(heading):
        return
    is_of_size = _OF_SIZE.search(heading) and not re.search(r"\b(barn|pen|herd|group|lot)\b", heading)
    scale = POUNDS_PER_KG if "kg" in (text if _POUNDS.search(text) else f"{heading} {text}") else 1
    figures = re.findall(r"\d[\d,]{0,6}", text) if is_of_size else _POUNDS.findall(text)
    yield from (Decimal(figure.replace(",", "")) * scale for figure in figures)
    if is_of_size and "market" in text:
        yield Decimal("Infinity")


def _remarks(read: HerdList, rows: Sequence[Row]) -> Iterator[tuple[int, str]]:
    """The titles, notes and totals of a list, each as one text."""
    table, taken = read.table, {row.index for row in rows}
    above = takewhile(lambda at: sum(cell != "" for cell in table.sheet.rows[at]) < 2, reversed(range(table.header)))
    for index in (*above, *read.rows):
        if index not in taken:
            yield index, _text(table.sheet.rows[index])


def less_than_all(read: HerdList) -> Iterator[Problem]:
    """Counts under a heading that says more than Head does, as those of one barn, an average or a year's sales."""
    table = read.table
    if "head" in table.columns and odd_word_in_a_count(heading := table.headings[table.columns["head"]]):
        cure = "Give the most that are kept at once in the whole facility, and call the column Head."
        yield Problem(read.place, f"The column {quoted(heading)} may not be the size of the herd. {cure}")


def of_another_herd(read: HerdList, rows: Sequence[Row]) -> Iterator[Problem]:
    """Counts that are today's, and so not the most that will be kept."""
    table = read.table
    for at in range(len(table.headings) if read.stage is None else 0):
        stages = {stage_of(cell) for row in rows for cell in table.sheet.rows[row.index][at : at + 1]}
        if at not in table.columns.values() and stages == {HerdStage.EXISTING}:
            cure = "List all that will be kept, old and new, and delete this column."
            yield Problem(table.sheet.place(table.header, at), f"Every row is marked as today's animals. {cure}")


def more_units(
    used: Mapping[HerdList, Sequence[Row]], others: Sequence[Sheet], herd: Mapping[str, int | None]
) -> Iterator[Problem]:
    """Animal units that the file itself gives, where they are more than its rows come to. `others` hold no list."""
    if None in herd.values():
        return
    units = sum((factors()[animal] * (head or 0) for animal, head in herd.items()), Decimal(0))
    beside = (each for read, rows in used.items() for each in _stated_units(read, rows))
    for place, stated in chain(beside, *map(_totals_on, others)):
        if stated > units * ROUNDING + 1:
            message = f"This gives {number(stated)} animal units, but by worksheet 1 the rows come to {number(units)}."
            yield Problem(place, f"{message} Correct the animals' names or numbers, or delete this.")


def may_be_their_units(head: int, figure: int) -> bool:
    return any(abs(head * each - figure) <= 1 for each in factors().values())


@cache
def factors() -> Mapping[str, Decimal]:
    law = Law("siting", book("siting").since)  # the statute fixes the factors as they stood in 2004
    return {animal: factor(law, animal).amount for animal in ANIMAL_NAMES}


def _totals_on(sheet: Sheet) -> Iterator[tuple[str, Decimal]]:
    for index, cells in enumerate(sheet.rows):
        if "total" in (text := _text(cells)):
            yield from ((sheet.place(index), units) for units in _units_in(text))


def _stated_units(read: HerdList, rows: Sequence[Row]) -> Iterator[tuple[str, Decimal]]:
    table, sheet = read.table, read.table.sheet
    for at, heading in enumerate(table.headings):
        if _UNITS_HEADING.search(words_of(heading)) and at not in table.columns.values():
            cells = [cell for row in rows for cell in sheet.rows[row.index][at : at + 1]]
            yield sheet.place(table.header, at), sum(map(_units, cells), Decimal(0))
            for index in (index for index in read.rows if table.is_total(index, _filled(sheet.rows[index]) or [""])):
                yield from ((sheet.place(index, at), _units(cell)) for cell in sheet.rows[index][at : at + 1])
    for index, text in _remarks(read, rows):
        yield from ((sheet.place(index), units) for units in _units_in(text))
        if is_of_units(text) and table.is_total(index, _filled(sheet.rows[index])):
            yield from ((sheet.place(index), _units(cell)) for cell in _filled(sheet.rows[index]))


def _units_in(text: str) -> list[Decimal]:
    found = () if _A_LIMIT.search(text) else _UNITS_IN_PROSE.findall(text)
    return [_units((before or after).rstrip(".,")) for before, after in found]


def _text(cells: Sequence[object]) -> str:
    return " ".join(str(cell)[:500].lower() for cell in _filled(cells))[:2_000]


def _filled(cells: Sequence[object]) -> list[object]:
    return [cell for cell in cells if cell != ""]


def _units(cell: object) -> Decimal:
    with suppress(ValueError):
        return parse_number(cell, ANIMAL_UNITS)
    return Decimal(0)
