"""Young animals whose row suggests that they will grow into a heavier row of worksheet 1."""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import zip_longest

from barnsite.core.errors import Problem
from barnsite.core.parsers import is_blank
from barnsite.core.words import quoted
from barnsite.files.tables.herds.headings import weight_columns, words_of
from barnsite.files.tables.herds.notes import has_only_plain_words
from barnsite.files.tables.rows import Row
from barnsite.siting.documents.animals import (
    ANIMAL_NAMES,
    OUTGROWN,
    SPECIES,
    Weight,
    is_broad,
    is_too_heavy,
    parse_animal,
    parse_weight,
)
from barnsite.siting.documents.shared_names import is_shared

_A_WEIGHT = re.compile(r"\b(weight|wt)\b")
_NOT_OF_ONE_ANIMAL = re.compile(r"\b(total|manure)\b")
_A_TIME = re.compile(r"\b(days?|weeks?|wks?|months?|mos?)\b")
_AN_AGE = re.compile(r"\b(age|old)\b")
KILOGRAMS = re.compile(r"(?i)(?<![a-z])(?:kgs?|kilo(?:gram)?s?)\b")
_POUNDS = re.compile(r"(?i)lb|pound|#")
_ROUGHLY = re.compile(r"(?i)\b(about|approx\w*|around|avg|average|each|ea|max|est)\b\.?|[~()]")
_FROM_BIRTH = re.compile(r"(?i)^(birth|newborn)\b")
_HEAVIEST = Weight(Decimal("Infinity"), Decimal("Infinity"))
_LIGHTEST_CALF_LB = 30
"""barnsite's own judgment. A smaller figure may be in hundredweight, or an age."""
POUNDS_PER_KG = Decimal("2.20462")


def weight_of(row: Row) -> Weight | None:
    """In pounds. A cell's own unit comes before its heading's. An animal that needs its weight says so elsewhere."""
    if "weight" not in row.table.columns:
        return None
    cell, heading = row["weight"], row.table.headings[row.table.columns["weight"]]
    unit = str(cell if _has_a_unit(cell) else heading)
    if KILOGRAMS.search(unit) and _POUNDS.search(unit):
        return None
    with suppress(ValueError):
        weight = parse_weight(_figures_of(cell) if isinstance(cell, str) else cell)
        return Weight(weight.low * POUNDS_PER_KG, weight.high * POUNDS_PER_KG) if KILOGRAMS.search(unit) else weight
    return None


def _figures_of(cell: str) -> str:
    return _FROM_BIRTH.sub("0", " ".join(_ROUGHLY.sub(" ", KILOGRAMS.sub("", cell)).split()))


def illegible_weight(row: Row, animal: str) -> Iterator[Problem]:
    """A weight that cannot be read whole is refused wherever a heavier one would not fit the row."""
    cell = row["weight"]
    decides = is_too_heavy(animal, _HEAVIEST) or is_shared(row["animal"])
    if decides and not is_blank(cell) and cell != "-" and weight_of(row) is None:
        message = (
            f"{quoted(cell)} cannot be read as a weight, and these animals are counted by their weight. Give the "
            "pounds that one animal reaches here, as in 350 or 100 to 350."
        )
        yield Problem(row.place("weight"), message)


def states_its_unit(row: Row) -> bool:
    """Whether a row's weight has a unit in its own cell, or is read as kilograms by its heading."""
    return _has_a_unit(row["weight"]) or bool(KILOGRAMS.search(str(row.table.headings[row.table.columns["weight"]])))


def _has_a_unit(cell: object) -> bool:
    return bool(KILOGRAMS.search(str(cell)) or _POUNDS.search(str(cell)))


def unread_weight(row: Row) -> str:
    """What to say of a row whose only weight stands under a heading that may be of a lighter time. Else empty."""
    headings, cells = row.table.headings, row.table.sheet.rows[row.index]
    for heading, cell in zip(headings, cells, strict=False) if is_blank(row["weight"]) else ():
        is_a_weight = _A_WEIGHT.search(words := words_of(heading)) and not _NOT_OF_ONE_ANIMAL.search(words)
        if is_a_weight and not is_blank(cell) and not weight_columns([heading]):
            return (
                f"The column {quoted(heading)} may not show how heavy these animals get. Give their weight while "
                "they are kept here, in a column called Weight."
            )
    return ""


def may_be_outgrown(row: Row, animal: str) -> Iterator[Problem]:
    """A name such as Pigs and one light weight settle the row only if nothing else beside them could say more."""
    if animal not in OUTGROWN or "animal" not in row.table.columns:
        return
    if trouble := unread_weight(row):
        yield Problem(row.place("animal"), trouble)
        return
    if (weight := weight_of(row)) and weight.high < (_LIGHTEST_CALF_LB if SPECIES[animal] == "cattle" else 1):
        message = (
            f"{quoted(row['weight'])} is too light for {SPECIES[animal]}. Give the weight of one animal in pounds."
        )
        yield Problem(row.place("weight"), message)
    table = row.table
    goes_by_weight = is_broad(row["animal"]) and bool(re.search(r"\d", f"{row['animal']} {row['weight']}"))
    for at, (heading, cell) in enumerate(zip_longest(table.headings, table.sheet.rows[row.index], fillvalue="")):
        if at in table.columns.values() or cell == "":
            continue
        if _names_heavier_pigs(animal, cell) or (goes_by_weight and _says_more(heading, cell)):
            yield Problem(
                table.sheet.place(row.index, at),
                f"By {quoted(cell)}, these may grow too heavy for {ANIMAL_NAMES[animal]}. If they do, give the weight "
                f"that they reach. If not, call them {quoted(ANIMAL_NAMES[animal])}"
                + (", and delete this." if _names_heavier_pigs(animal, cell) else "."),
            )


def _says_more(heading: object, cell: object) -> bool:
    both = f"{words_of(heading)} {words_of(cell)}"
    is_a_stay = _A_TIME.search(both) and not _AN_AGE.search(both)
    return bool(is_a_stay) or not has_only_plain_words(cell)


def _names_heavier_pigs(animal: str, cell: object) -> bool:
    for word in words_of(cell).split() if animal == "pig_under_55" else ():
        with suppress(ValueError):
            if parse_animal(f"{word} pigs") == "pig_55_to_market":
                return True
    return False
