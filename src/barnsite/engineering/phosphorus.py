"""The phosphate in manure, set against what harvests take off the land."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from barnsite.core.facts import Unknown
from barnsite.engineering.measures import ZERO


def yearly_removal(harvests: Sequence[tuple[int | None, Decimal | Unknown]]) -> Decimal | Unknown:
    """The average over a rotation. Each harvest has its year and its pounds, and one with no year has one to itself."""
    years = {year for year, _ in harvests if year is not None}
    return sum((pounds for _, pounds in harvests), ZERO) / (len(years) + sum(year is None for year, _ in harvests))


@dataclass(frozen=True, slots=True)
class PhosphorusBalance:
    manure_lb: Decimal
    """The P2O5 that is spread in a year."""
    acres: Decimal
    lb_per_acre: Decimal
    """What an average acre takes in a year."""

    @property
    def taken_lb(self) -> Decimal:
        return self.acres * self.lb_per_acre

    @property
    def acres_needed(self) -> Decimal | None:
        """None where the land takes nothing, so that no more of it would help."""
        return self.manure_lb / self.lb_per_acre if self.lb_per_acre else None if self.manure_lb else ZERO

    @property
    def acres_short(self) -> Decimal | None:
        return None if self.acres_needed is None else max(self.acres_needed - self.acres, ZERO)

    @property
    def herds_carried(self) -> Decimal | None:
        """How many times the present herd the land would carry. None where nothing is spread."""
        return self.taken_lb / self.manure_lb if self.manure_lb else None
