"""The units in which work is counted."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import lru_cache

from barnsite.core.words import fold

ACRES, ACRE_YEARS = "acres", "acre-years"
_UNITS = {
    **dict.fromkeys(("ft", "foot", "feet", "lf"), "feet"),
    **dict.fromkeys(("ac", "acre", "acres"), ACRES),
    **dict.fromkeys(("acreyear", "acreyears", "acyr", "acreyr", "acreperyear", "acresperyear"), ACRE_YEARS),
    **dict.fromkeys(("sf", "sqft", "squarefoot", "squarefeet", "ft2"), "square feet"),
    **dict.fromkeys(("sy", "sqyd", "sqyds", "squareyard", "squareyards"), "square yards"),
    **dict.fromkeys(("cy", "cuyd", "cuyds", "cubicyard", "cubicyards"), "cubic yards"),
    **dict.fromkeys(("ton", "tons"), "tons"),
    **dict.fromkeys(("rod", "rods"), "rods"),
    **dict.fromkeys(("mi", "mile", "miles"), "miles"),
    **dict.fromkeys(("m", "meter", "meters"), "meters"),
    **dict.fromkeys(("well", "wells"), "wells"),
    **dict.fromkeys(("", "unit", "units", "each", "ea", "no", "number"), "units"),
}
"""Spellings of one unit. No unit is converted into another."""
_MEASURES = ({ACRES, "square feet", "square yards"}, {"feet", "rods", "miles", "meters"})
_BEFORE_A_UNIT = re.compile(r"^(per)?(linear|lineal|lin|ln|running)?(?=.)")
_OF_SOMETHING = re.compile(r"(?i) of .*| (installed|planted|seeded|built)$")
_WITH_A_UNIT = re.compile(r"([\d,.]+) ?([A-Za-z][A-Za-z. -]*)")
_FOOT_MARKS = ("'", "\N{RIGHT SINGLE QUOTATION MARK}", "\N{PRIME}")
_MAY_BE = {ACRES: ("units", ACRE_YEARS), "wells": ("units",), "units": ("wells",), None: ("units",)}
"""What else may count in a unit. One that barnsite does not know may be a thing, such as a crossing."""


@lru_cache(maxsize=256)
def unit_called(typed: str) -> str | None:
    """None for one that barnsite does not know."""
    if typed.strip() in _FOOT_MARKS:
        return "feet"
    return _UNITS.get(_BEFORE_A_UNIT.sub("", fold(_OF_SOMETHING.sub("", typed))))


def may_count(typed: str, unit: str) -> bool:
    """Whether work that is given in one unit may be counted in another, for all that barnsite can tell."""
    given, other = unit_called(typed), unit_called(unit)
    return given is None or given == other or given in _MAY_BE.get(other, ())


def needs_converting(typed: str, unit: str) -> bool:
    """Whether they are two units of area, or two of length."""
    both = {unit_called(typed), unit_called(unit)}
    return len(both) == 2 and any(both <= measure for measure in _MEASURES)


def are_one_unit(first: str, second: str) -> bool:
    return len({(unit_called(unit) or fold(unit)).removesuffix("s") for unit in (first, second)}) == 1


def is_by_the_acre(unit: str) -> bool:
    return unit_called(unit) in (ACRES, ACRE_YEARS)


def acre_years(acres: Decimal, years: int, first_years: Sequence[Decimal]) -> Decimal:
    """`first_years` are the acres of the first years, and each later year has `acres`."""
    return sum(first_years[:years], acres * max(0, years - len(first_years)))


def with_its_unit_apart(raw: object) -> object:
    """The keys of a practice or an event, with `units_installed: 60 acres` as a number and a unit."""
    if isinstance(raw, Mapping) and isinstance(typed := raw.get("units_installed"), str):
        match = _WITH_A_UNIT.fullmatch(typed.strip())
        if match and unit_called(match[2]) and are_one_unit(unit := str(raw.get("unit") or match[2]), match[2]):
            return {**raw, "units_installed": match[1], "unit": unit}
    return raw
