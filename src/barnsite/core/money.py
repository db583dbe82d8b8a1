"""Dollars, kept as whole cents."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

_CENT = Decimal("0.01")


@dataclass(frozen=True, slots=True, order=True)
class Money:
    cents: int = 0

    @classmethod
    def floor(cls, dollars: Decimal | Fraction | int) -> "Money":
        """An exact amount of dollars, rounded down to the cent."""
        numerator, denominator = dollars.as_integer_ratio()
        return cls(numerator * 100 // denominator)

    @property
    def dollars(self) -> Decimal:
        return self.cents * _CENT

    def __add__(self, other: "Money") -> "Money":
        return Money(self.cents + other.cents) if isinstance(other, Money) else NotImplemented

    def __sub__(self, other: "Money") -> "Money":
        return Money(self.cents - other.cents) if isinstance(other, Money) else NotImplemented

    def __neg__(self) -> "Money":
        return Money(-self.cents)

    def __reduce__(self) -> tuple[type["Money"], tuple[int]]:
        """Sums go between processes by the hundred thousand, and a frozen dataclass's own way is slow."""
        return Money, (self.cents,)

    def __bool__(self) -> bool:
        return self.cents != 0

    def __str__(self) -> str:
        return f"{'-' if self.cents < 0 else ''}${abs(self.dollars):,}"
