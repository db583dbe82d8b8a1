"""The measures of a practice's size, which must move together.

A practice has acres, a quantity of the rate schedule's units and riparian acres. One that is paid for several years
may cover other acres in each of them.
"""

from collections.abc import Iterable
from decimal import ROUND_UP, Decimal
from typing import NamedTuple

from barnsite.core.facts import Unknown, known_or
from barnsite.core.money import Money
from barnsite.costshare.documents.event import Event
from barnsite.costshare.documents.practice import Crep, Practice
from barnsite.costshare.documents.schedule import UnitCost
from barnsite.costshare.units import ACRE_YEARS, ACRES, acre_years, are_one_unit, may_count

_FINEST = Decimal("1e-12")


class PracticeSize(NamedTuple):
    practice: Practice
    first_years: tuple[Decimal, ...] = ()
    """The acres of its first years, where those are not simply the practice's."""

    @property
    def years(self) -> int:
        return known_or(self.practice.years, 1)

    @property
    def acre_years(self) -> Decimal | None:
        acres = self.practice.acres
        return None if isinstance(acres, Unknown) else acre_years(acres, self.years, self.first_years)

    def acres_in(self, year: int) -> Decimal | Unknown:
        """The first year is year 0."""
        return self.first_years[year] if year < len(self.first_years) else self.practice.acres

    def but(self, **facts: object) -> "PracticeSize":
        return PracticeSize(self.practice.but(**facts), self.first_years)

    def at_the_cost_of(self, practice: Practice) -> "PracticeSize":
        return self.but(eligible_cost_usd=practice.eligible_cost_usd, project_cost_usd=practice.project_cost_usd)

    def within_its_acres(self) -> "PracticeSize":
        """With no more riparian acres than the practice has, and what CREP would pay in proportion."""
        crep, acres = self.practice.crep, self.practice.acres
        if not (crep and isinstance(acres, Decimal)) or known_or(crep.riparian_acres, acres) <= acres:
            return self
        return self.but(crep=_for_less_land(crep, acres))

    def part_of(self, amount: Money, whole: "PracticeSize") -> Money:
        """So much of a sum for the whole as is for this, by whichever measure has fallen most."""
        quantities = known_or(self.practice.quantity, None), known_or(whole.practice.quantity, None)
        measures = quantities, (self.acre_years, whole.acre_years)
        parts = (Money.floor(amount.dollars * part / all_) for part, all_ in measures if part is not None and all_)
        return min([amount, *parts])


def _for_less_land(crep: Crep, acres: Decimal) -> Crep:
    amount = crep.amount_usd
    if isinstance(amount, Money) and isinstance(crep.riparian_acres, Decimal):
        amount = Money.floor(amount.dollars * acres / crep.riparian_acres)
    return crep.but(riparian_acres=acres, amount_usd=amount)


def in_proportion(amount: Decimal, part: Decimal, whole: Decimal) -> Decimal:
    """Rounded up, so that a third does not cost a cent."""
    return (amount * part / whole).quantize(_FINEST, ROUND_UP) if part < whole else amount


def acres_by_year(work: Iterable[Event], unit: str | None) -> dict[int, Decimal]:
    """What the last installation of each calendar year gives. `unit` is that of one that names none."""
    return {
        event.date.year: event.units_installed
        for event in work
        if event.units_installed is not None and may_count(event.unit or unit or "", ACRES)
    }


def years_kept(before: PracticeSize, change: Event, work: Iterable[Event], begun: int | None) -> tuple[Decimal, ...]:
    """The acres of the years that a change order comes too late for. It always reaches the last year.

    An installation that gives its acres shows whether its year had the old acres or the new.
    """
    if begun is None or change.acres is None or isinstance(old := before.practice.acres, Unknown):
        return before.first_years
    installed = acres_by_year(work, before.practice.unit)
    done = min(change.date.year - begun + (change.date.year in installed), (change.years or before.years) - 1)
    agreed = (known_or(before.acres_in(year), old) for year in range(done))
    return tuple(
        sorted((acres, installed.get(year, acres), change.acres))[1] for year, acres in enumerate(agreed, begun)
    )


def in_both_measures(change: Event, before: PracticeSize, after: PracticeSize, cost: UnitCost) -> Event:
    """Where the acres and the quantity were one measure, a change order to either changes the other."""
    old, quantity = before.practice, before.practice.quantity
    if are_one_unit(cost.per, ACRES):
        if change.quantity is None and isinstance(quantity, Decimal) and known_or(old.acres, quantity) == quantity:
            return change.but(quantity=change.acres)
        is_of_one_year = after.years == 1 and isinstance(old.acres, Decimal)  # or it may count all the years' acres
        if change.acres is None and is_of_one_year and known_or(quantity, old.acres) == old.acres:
            return change.but(acres=change.quantity)
    elif are_one_unit(cost.per, ACRE_YEARS) and change.quantity is None and before.acre_years == quantity:
        return change.but(quantity=after.acre_years)
    return change
