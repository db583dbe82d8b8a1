"""Sums of money, some of which are known only to lie between two others."""

from collections.abc import Iterable
from decimal import Decimal

from barnsite.core.facts import Truth, Unknown, missing
from barnsite.core.limits import LARGEST_NUMBER
from barnsite.core.money import Money
from barnsite.core.spans import Span
from barnsite.law.entries import Value

ZERO = Money()
ANY_SUM = Money.floor(LARGEST_NUMBER)
NO_MONEY = Span(ZERO, ZERO)


def span_of(amount: Money | Unknown) -> Span[Money]:
    """A known sum or, for an unknown one, anything from nothing up."""
    return Span(ZERO, ANY_SUM, amount) if isinstance(amount, Unknown) else Span(amount, amount)


def total(amounts: Iterable[Money]) -> Money:
    return Money(sum(amount.cents for amount in amounts))


def span_total(parts: Iterable[Span[Money]]) -> Span[Money]:
    first, *rest = [*parts] or [NO_MONEY]
    return sum(rest, first)


def changed_by(span: Span[Money], change: Money) -> Span[Money]:
    """With a sum added or taken off, but never below nothing."""
    return Span(max(ZERO, span.low + change), max(ZERO, span.high + change), span.doubt)


def covers(limit: Span[Money], asked: Span[Money]) -> Truth:
    """Whether the limit is at least what is asked."""
    if asked.high.cents <= limit.low.cents:
        return True
    return False if asked.low.cents > limit.high.cents else missing(limit.exact, asked.exact)


def passes(span: Span[Money], threshold: Value[Decimal]) -> Truth:
    if span.low is span.high:
        return threshold.holds_for(span.low.dollars)
    return span.test(lambda amount: threshold.holds_for(amount.dollars))


def named(noun: str, span: Span[Money]) -> str:
    """`the award of $700.00`, or just `the award` while its sum is not known."""
    return noun if span.known is None else f"{noun} of {span}"


def share(rate: Value[Decimal], of: Money) -> Money:
    """A percentage of a sum, rounded down to the cent."""
    return most_within(rate, of.dollars * rate.amount / 100)


def span_share(rate: Value[Decimal], of: Span[Money]) -> Span[Money]:
    low = share(rate, of.low)
    return Span(low, low if of.high is of.low else share(rate, of.high), of.doubt)


def most_within(cap: Value[Decimal], dollars: Decimal) -> Money:
    """The most in whole cents that a cap allows, where it works out to so many dollars."""
    most = Money(int(dollars * 100))
    return most if not most or cap.holds_for(most.dollars, limit=dollars) else most - Money(1)
