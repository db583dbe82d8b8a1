"""Waste by volume and by weight, and arithmetic on amounts that are only bounded."""

import math
from collections.abc import Iterable
from decimal import Decimal

from barnsite.core.facts import Unknown, missing
from barnsite.core.parsers import CUFT_PER_GALLON
from barnsite.core.spans import NOTHING, Span
from barnsite.core.words import number

DAYS_PER_YEAR = 365
POUNDS_PER_TON = 2000
ZERO = Decimal(0)


def circle_sqft(diameter_ft: Decimal) -> Decimal:
    return Decimal(math.pi) * diameter_ft * diameter_ft / 4


def gallons(cuft: Decimal) -> Decimal:
    return cuft * CUFT_PER_GALLON.denominator / CUFT_PER_GALLON.numerator


def tons(cuft: Decimal, lb_per_cuft: Decimal) -> Decimal:
    return cuft * lb_per_cuft / POUNDS_PER_TON


def cubic_feet(tons: Decimal, lb_per_cuft: Decimal) -> Decimal:
    return tons * POUNDS_PER_TON / lb_per_cuft


def volume_words(cuft: Decimal | Unknown, against: Decimal | Unknown | None = None) -> str:
    """As in `1,000 cu ft (7,481 gal)`."""
    if isinstance(cuft, Unknown):
        return "unknown"
    return f"{number(cuft, 0, against=against)} cu ft ({number(gallons(cuft), 0)} gal)"


def product(*factors: Decimal | int | Unknown) -> Span[Decimal]:
    """Nothing if any factor is zero, whatever else is unknown."""
    if any(factor == 0 for factor in factors):
        return NOTHING
    whole: Decimal | Unknown = Decimal(1)
    for factor in factors:
        whole = whole * factor
    return Span.of(whole)


def scaled(span: Span[Decimal], times: Decimal | int, over: Decimal | int = 1) -> Span[Decimal]:
    return Span(span.low * times / over, span.high * times / over, span.doubt) if times else NOTHING


def perhaps(span: Span[Decimal], question: Unknown) -> Span[Decimal]:
    """An amount that counts only if a question falls one way."""
    return Span(ZERO, span.high, missing(question, span.exact))


def total(spans: Iterable[Span[Decimal]]) -> Span[Decimal]:
    spans = list(spans)
    low, high = sum((span.low for span in spans), ZERO), sum((span.high for span in spans), ZERO)
    return Span(low, high, missing(*(span.exact for span in spans)))
