"""Waste may be typed in gallons, tons or cubic feet, whichever unit its key is named for."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, TypeAlias

from barnsite.core import parsers
from barnsite.core.parsers import Unit
from barnsite.core.schema import quantity
from barnsite.engineering.measures import POUNDS_PER_TON
from barnsite.engineering.published import figure

_POUND = 1 / Fraction(figure("density").amount)
_TON = _POUND * POUNDS_PER_TON
_IN_CUBIC_FEET: Mapping[str, Fraction | int] = {
    **parsers.CUBIC_FEET.spellings,
    **dict.fromkeys(["lb", "lbs", "pound", "pounds"], _POUND),
    **dict.fromkeys(["t", "ton", "tons"], _TON),
}


def _endings(per: Sequence[str]) -> list[str]:
    """How a unit may go on, as in `gal/day`, `gal a day` or `gal per day`. The parser drops the spaces."""
    return ["", *(joint + word for word in per for joint in ("/", "a", "an", "per"))]


def _unit(name: str, cuft: Fraction | int, *per: str, also: Unit = parsers.PLAIN) -> Unit:
    """A unit of so many cubic feet. `also` holds the spellings that its key has always taken."""
    endings = _endings(per)
    spellings = {word + ending: Fraction(worth) / cuft for word, worth in _IN_CUBIC_FEET.items() for ending in endings}
    return Unit(name, {**spellings, **also.spellings}, none_is_zero=True)


DAILY_POUNDS = _unit("lb", _POUND, "day", "d", also=parsers.POUNDS)
WasteVolume: TypeAlias = Annotated[Decimal, quantity(_unit("cu ft", 1))]
DailyVolume: TypeAlias = Annotated[Decimal, quantity(_unit("cu ft", 1, "day", "d"))]
YearlyTons: TypeAlias = Annotated[Decimal, quantity(_unit("tons", _TON, "year", "yr", also=parsers.TONS))]
TonsAnAcre: TypeAlias = Annotated[Decimal, quantity(_unit("tons", _TON, "acre", "ac", also=parsers.TONS))]


def _pounds(*per: str) -> Unit:
    return Unit("lb", {word + ending: 1 for word in ("lb", "lbs", "pounds") for ending in _endings(per)})


PoundsAnAcre: TypeAlias = Annotated[Decimal, quantity(_pounds("acre", "ac"))]
PoundsATon: TypeAlias = Annotated[Decimal, quantity(_pounds("ton"))]
PoundsAThousandGallons: TypeAlias = Annotated[Decimal, quantity(_pounds("1000gal", "1,000gal"))]
