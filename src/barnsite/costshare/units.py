"""The units in which work is counted."""

from barnsite.core.words import fold

UNITS = {
    **dict.fromkeys(("ft", "foot", "feet", "linearfoot", "linearfeet", "linft", "lf"), "feet"),
    **dict.fromkeys(("ac", "acre", "acres"), "acres"),
    **dict.fromkeys(("acreyear", "acreyears"), "acre-years"),
    **dict.fromkeys(("well", "wells"), "wells"),
    **dict.fromkeys(("", "unit", "units", "each", "ea", "no", "number"), "units"),
}
"""Spellings of one unit. No unit is converted into another."""


def are_one_unit(first: str, second: str) -> bool:
    return len({UNITS.get(fold(unit), fold(unit)).removesuffix("s") for unit in (first, second)}) == 1
