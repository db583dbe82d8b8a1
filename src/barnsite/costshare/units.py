"""The units in which work is counted."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal

from barnsite.core.words import fold

ACRES, ACRE_YEARS = "acres", "acre-years"
UNITS = {
    **dict.fromkeys(("ft", "foot", "feet", "linearfoot", "linearfeet", "linft", "lf"), "feet"),
    **dict.fromkeys(("ac", "acre", "acres"), ACRES),
    **dict.fromkeys(("acreyear", "acreyears"), ACRE_YEARS),
    **dict.fromkeys(("well", "wells"), "wells"),
    **dict.fromkeys(("", "unit", "units", "each", "ea", "no", "number"), "units"),
}
"""Spellings of one unit. No unit is converted into another."""
_WITH_A_UNIT = re.compile(r"([\d,.]+) ?([A-Za-z][A-Za-z. -]*)")
_FOOT_MARKS = ("'", "\N{RIGHT SINGLE QUOTATION MARK}", "\N{PRIME}")
_MAY_BE_ACRES = ("units", ACRE_YEARS)


def _spelled(unit: str) -> str:
    return "ft" if unit.strip() in _FOOT_MARKS else fold(unit)


def may_count(typed: str, unit: str) -> bool:
    """Whether work that is given in one unit may be counted in another, for all that barnsite can tell."""
    known = UNITS.get(_spelled(typed))
    return known is None or are_one_unit(typed, unit) or (are_one_unit(unit, ACRES) and known in _MAY_BE_ACRES)


def are_one_unit(first: str, second: str) -> bool:
    return len({UNITS.get(_spelled(unit), fold(unit)).removesuffix("s") for unit in (first, second)}) == 1


def is_by_the_acre(unit: str) -> bool:
    return UNITS.get(_spelled(unit)) in (ACRES, ACRE_YEARS)


def acre_years(acres: Decimal, years: int, first_years: Sequence[Decimal]) -> Decimal:
    """`first_years` are the acres of the first years, and each later year has `acres`."""
    return sum(first_years[:years], acres * max(0, years - len(first_years)))


def with_its_unit_apart(raw: object) -> object:
    """The keys of a practice or an event, with `units_installed: 60 acres` as a number and a unit."""
    if isinstance(raw, Mapping) and isinstance(typed := raw.get("units_installed"), str):
        match = _WITH_A_UNIT.fullmatch(typed.strip())
        if match and fold(match[2]) in UNITS and are_one_unit(unit := str(raw.get("unit") or match[2]), match[2]):
            return {**raw, "units_installed": match[1], "unit": unit}
    return raw
