"""What enters a storage, how long it lasts and how full it gets, after worksheet 10A-2 of NRCS's handbook."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate

from barnsite.core.facts import Unknown, missing
from barnsite.core.spans import Span
from barnsite.engineering.measures import ZERO, scaled, total

MONTH_DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


@dataclass(frozen=True, slots=True)
class InflowTerm:
    """One thing that enters a storage: so many cubic feet in so many days."""

    what: str
    how: str
    """Its arithmetic, in words."""
    cuft: Span[Decimal]
    days: int = 1
    is_estimate: bool = False
    """Whether it rests on a published figure, and not on the farm's own."""

    def over(self, days: int) -> Span[Decimal]:
        return scaled(self.cuft, days, self.days)


@dataclass(frozen=True, slots=True)
class Inflow:
    terms: tuple[InflowTerm, ...]
    solids_cuft: Decimal = ZERO
    """What stays when the storage is emptied."""

    def over(self, days: int) -> Span[Decimal]:
        return total(term.over(days) for term in self.terms)

    def need(self, days: int | Unknown) -> Span[Decimal]:
        """The room that it takes to go so many days without emptying."""
        if isinstance(days, Unknown):
            daily = self.over(1)
            return Span.of(missing(days, daily.exact) if daily.high else ZERO) + Span.of(self.solids_cuft)
        return self.over(days) + Span.of(self.solids_cuft)

    @property
    def without_estimates(self) -> "Inflow":
        return Inflow(tuple(term for term in self.terms if not term.is_estimate), self.solids_cuft)

    def days_held(self, usable_cuft: Decimal | Unknown) -> Decimal | Unknown:
        """Unknown also where nothing enters."""
        daily = self.over(1).exact
        if isinstance(daily, Unknown) or isinstance(usable_cuft, Unknown) or not daily:
            return missing(daily, usable_cuft)
        return max(usable_cuft - self.solids_cuft, ZERO) / daily


def wettest(monthly_in: Sequence[Decimal], days: int) -> Decimal:
    """The most that normally falls in so many days in a row. A month's precipitation is spread evenly over its days."""
    daily = [inches / length for inches, length in zip(monthly_in, MONTH_DAYS, strict=True) for _ in range(length)]
    years, rest = divmod(days, len(daily))
    so_far = list(accumulate(daily * 2, initial=ZERO))
    return years * sum(monthly_in) + max(so_far[start + rest] - so_far[start] for start in range(len(daily)))


def days_filled(emptied: Collection[int]) -> list[int]:
    """For the last day of each month, the days since a storage was last emptied.

    `emptied` holds at least one month, with January as 0. The storage is emptied as each of those months ends.
    """
    filled, days = [0] * len(MONTH_DAYS), 0
    for step in range(len(MONTH_DAYS)):
        month = (max(emptied) + 1 + step) % len(MONTH_DAYS)
        filled[month] = days = days + MONTH_DAYS[month]
        days = 0 if month in emptied else days
    return filled
