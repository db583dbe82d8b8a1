"""An amount that is known only to lie between two others."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Generic, TypeVar

from barnsite.core.facts import UNKNOWN, Truth, Unknown, missing
from barnsite.core.money import Money

Amount = TypeVar("Amount", Decimal, Money)


@dataclass(frozen=True, slots=True)
class Span(Generic[Amount]):
    """The least and the most that an amount may be. A test that comes out the same at both needs no further fact."""

    low: Amount
    high: Amount
    doubt: Unknown = UNKNOWN
    """The facts that would narrow it to one amount."""

    @staticmethod
    def of(number: Decimal | Unknown) -> "Span[Decimal]":
        """A known number or, for an unknown one, anything from zero up."""
        if isinstance(number, Unknown):
            return Span(Decimal(0), Decimal("Infinity"), number)
        return Span(number, number)

    @property
    def exact(self) -> Amount | Unknown:
        return self.low if self.low == self.high else self.doubt

    @property
    def known(self) -> Amount | None:
        return self.low if self.low == self.high else None

    def __str__(self) -> str:
        return "unknown" if self.known is None else str(self.known)

    def __add__(self, other: "Span[Amount]") -> "Span[Amount]":
        return Span(self.low + other.low, self.high + other.high, missing(self.exact, other.exact))

    def test(self, holds: Callable[[Amount], Truth]) -> Truth:
        """A comparison's result, if it is the same at both ends."""
        at_low, at_high = holds(self.low), holds(self.high)
        return at_low if at_low is at_high else missing(at_low, at_high, self.exact)

    def shown_for(self, enough: Truth) -> Amount | Unknown:
        """The end that bears out a test of whether this is enough: the least if it is, the most if it is not."""
        if isinstance(enough, Unknown):
            return self.exact
        return self.low if enough else self.high


@dataclass(frozen=True, slots=True)
class AtLeast:
    """An answer that gives only the least that a number may be."""

    least: Decimal
    exact: Unknown = UNKNOWN
    """The fact to ask for where that does not settle a result."""

    def __str__(self) -> str:
        return f"at least {self.least.normalize():f}"


NOTHING = Span.of(Decimal(0))
