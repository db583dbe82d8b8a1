"""A legal value as somebody copies it from the printed text, with its unit or without."""

from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any

from barnsite.core import parsers
from barnsite.core.parsers import Unit
from barnsite.core.words import fold
from barnsite.law.entries import Value

_UNITS = {unit.name: unit for unit in vars(parsers).values() if isinstance(unit, Unit)}
_UNITS |= {"acre": parsers.ACRES, "year": parsers.YEARS, "day": parsers.DAYS}


def parse_printed(value: Value[Any], raw: object) -> Decimal | date:
    return parsers.parse_date(raw) if isinstance(value.amount, date) else parsers.parse_number(raw, _unit(value.unit))


@cache
def _unit(name: str) -> Unit:
    """A rate such as `dollars an acre a year` may be written with per or a slash, and may stop short."""
    first, *each = name.replace(" an ", " a ").split(" a ")
    if not each and first in _UNITS:
        return Unit(name, _UNITS[first].spellings)
    spellings = written = {"", *_spellings(first)}
    for part in each:
        written = {start + by + end for start in written for by in ("a", "an", "per", "/") for end in _spellings(part)}
        spellings |= written
    return Unit(name, dict.fromkeys(spellings, 1))


def _spellings(name: str) -> list[str]:
    if name in _UNITS:
        return [spelling for spelling, worth in _UNITS[name].spellings.items() if worth == 1]
    return [fold(name), fold(name).removesuffix("s")]
