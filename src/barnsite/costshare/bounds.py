"""A sum of money that may be known only to lie between two others."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from barnsite.core.facts import UNKNOWN, Truth, Unknown, missing
from barnsite.core.money import Money
from barnsite.law.entries import Value

ZERO = Money()


@dataclass(frozen=True, slots=True)
class Bounds:
    """What a sum is on the worst and on the best answers to `unknown`. So known facts often settle a test anyway."""

    low: Money = ZERO
    high: Money = ZERO
    unknown: Unknown = UNKNOWN

    @classmethod
    def exactly(cls, amount: Money) -> "Bounds":
        return cls(amount, amount)

    @classmethod
    def total(cls, parts: Sequence["Bounds"]) -> "Bounds":
        open_ = [part.unknown for part in parts if part.amount is None]
        low, high = total(part.low for part in parts), total(part.high for part in parts)
        return cls(low, high, missing(*open_) if open_ else UNKNOWN)

    @property
    def amount(self) -> Money | None:
        return self.low if self.low == self.high else None

    def __add__(self, other: "Bounds") -> "Bounds":
        return Bounds.total([self, other])

    def __str__(self) -> str:
        return "unknown" if self.amount is None else str(self.amount)

    def moved(self, change: Money) -> "Bounds":
        """With a sum added or taken off, but never below nothing."""
        return Bounds(max(ZERO, self.low + change), max(ZERO, self.high + change), self.unknown)

    def named(self, noun: str) -> str:
        """`the award of $700.00`, or just `the award` while its sum is not known."""
        return noun if self.amount is None else f"{noun} of {self.amount}"

    def share(self, rate: Value[Decimal]) -> "Bounds":
        return Bounds(share(rate, self.low), share(rate, self.high), self.unknown)

    def covers(self, other: "Bounds | Money") -> Truth:
        """Whether this is at least `other`."""
        other = Bounds.exactly(other) if isinstance(other, Money) else other
        if other.high <= self.low:
            return True
        return False if other.low > self.high else (self + other).unknown

    def passes(self, threshold: Value[Decimal]) -> Truth:
        at_low = threshold.holds_for(self.low.dollars)
        return at_low if at_low is threshold.holds_for(self.high.dollars) else self.unknown


def share(rate: Value[Decimal], of: Money) -> Money:
    """A percentage of a sum, rounded down to the cent."""
    return most_within(rate, of.dollars * rate.amount / 100)


def most_within(cap: Value[Decimal], dollars: Decimal) -> Money:
    """The most in whole cents that a cap allows, where it works out to so many dollars."""
    most = Money(int(dollars * 100))
    return most if not most or cap.holds_for(most.dollars, limit=dollars) else most - Money(1)


def total(amounts: Iterable[Money]) -> Money:
    return Money(sum(amount.cents for amount in amounts))
