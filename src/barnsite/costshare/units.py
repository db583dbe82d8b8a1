"""The units in which work is counted."""

import re
from collections.abc import Mapping

from barnsite.core.words import fold

UNITS = {
    **dict.fromkeys(("ft", "foot", "feet", "linearfoot", "linearfeet", "linft", "lf"), "feet"),
    **dict.fromkeys(("ac", "acre", "acres"), "acres"),
    **dict.fromkeys(("acreyear", "acreyears"), "acre-years"),
    **dict.fromkeys(("well", "wells"), "wells"),
    **dict.fromkeys(("", "unit", "units", "each", "ea", "no", "number"), "units"),
}
"""Spellings of one unit. No unit is converted into another."""
_WITH_A_UNIT = re.compile(r"([\d,.]+) ?([A-Za-z][A-Za-z. -]*)")
_MAY_BE_ACRES = ("units", "acre-years")


def may_count(typed: str, unit: str) -> bool:
    """Whether work that is given in one unit may be counted in another, for all that barnsite can tell."""
    known = UNITS.get(fold(typed))
    return known is None or are_one_unit(typed, unit) or (are_one_unit(unit, "acres") and known in _MAY_BE_ACRES)


def are_one_unit(first: str, second: str) -> bool:
    return len({UNITS.get(fold(unit), fold(unit)).removesuffix("s") for unit in (first, second)}) == 1


def with_its_unit_apart(raw: object) -> object:
    """The keys of a practice or an event, with `units_installed: 60 acres` as a number and a unit."""
    if isinstance(raw, Mapping) and isinstance(typed := raw.get("units_installed"), str):
        match = _WITH_A_UNIT.fullmatch(typed.strip())
        if match and fold(match[2]) in UNITS and are_one_unit(unit := str(raw.get("unit") or match[2]), match[2]):
            return {**raw, "units_installed": match[1], "unit": unit}
    return raw
