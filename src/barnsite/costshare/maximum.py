"""A practice's maximum grant when some facts may be unknown.

A maximum never falls as a fact gets better for the landowner. So it lies between the arithmetic on the worst
answers and on the best, and is known whenever those two agree.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from barnsite.core.facts import NONE, Truth, Unknown, known_or, missing
from barnsite.core.findings import Basis
from barnsite.core.limits import LARGEST_NUMBER
from barnsite.core.money import Money
from barnsite.costshare import limits
from barnsite.costshare.bounds import ZERO, Bounds, total
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.documents.practice import Practice, Source
from barnsite.costshare.practices import VARIANTS
from barnsite.costshare.rates import Ceiling, Facts, Line, ceiling, flat_rate
from barnsite.law.in_force import Law

ANY_SUM = Money.floor(LARGEST_NUMBER)
_ANY_SIZE = Decimal(10**6)
OTHER_GOVERNMENT: tuple[Source, ...] = ("government", "state_program")
_EXCEPTIONS = ("hardship", "required_for_compliance")


@dataclass(frozen=True, slots=True)
class Maximum:
    worst: Ceiling
    best: Ceiling
    unknown: Unknown
    """The missing facts that bear on it."""
    ordinary: Ceiling
    """The best, but with no hardship and no need for compliance unless that is known."""

    @property
    def bounds(self) -> Bounds:
        return self.of(lambda ceiling: ceiling.binding)

    @property
    def binding(self) -> Line | None:
        """The limit that sets the maximum, once that is known."""
        return self.line(lambda ceiling: ceiling.binding)

    @property
    def lines(self) -> tuple[Line, ...]:
        """The steps of the arithmetic that no missing fact can change."""
        return tuple(line for line in self.best.lines if line in self.worst.lines)

    @property
    def bases(self) -> tuple[Basis, ...]:
        return tuple(basis for line in self.worst.lines for basis in line.bases)

    def line(self, pick: Callable[[Ceiling], Line | None]) -> Line | None:
        """The step that sets one of the limits, once its amount is known."""
        lines = [line for case in (self.worst, self.best) if (line := pick(case))]
        if not lines or self.of(pick).amount is None:
            return None
        on_known_facts = (line for line in lines if line in self.lines)
        return next(on_known_facts, replace(lines[0], words="The same whatever the missing facts are"))

    def of(self, pick: Callable[[Ceiling], Line | None]) -> Bounds:
        """The bounds of one of the limits. One that does not apply allows any sum."""
        low, high = (line.amount if (line := pick(case)) else ANY_SUM for case in (self.worst, self.best))
        return Bounds(low, high, self.unknown)


class _Open(NamedTuple):
    """An unknown fact, with its worst and best answers."""

    unknown: Unknown
    worst: Any
    best: Any


def is_other_assistance(contract: Contract, law: Law) -> bool:
    return contract.kind != "cost_share" and "ATCP 50.41(1)" in law


def funding(practice: Practice, *sources: Source) -> Bounds:
    """What these sources pay toward a practice."""
    if isinstance(practice.other_funding, Unknown):
        return Bounds(ZERO, ANY_SUM, practice.other_funding)
    amounts = [other.amount_usd for other in practice.other_funding if other.source in sources]
    known = total(amount for amount in amounts if isinstance(amount, Money))
    open_ = any(isinstance(amount, Unknown) for amount in amounts)
    return Bounds(known, ANY_SUM if open_ else known, missing(*amounts))


def maximum_for(contract: Contract, practice: Practice, law: Law, hardship: Truth, done_on: date | None) -> Maximum:
    facts: dict[str, Any] = dict(_facts(contract, practice, law, hardship), done_on=done_on or law.on)
    open_ = {name: fact for name, fact in facts.items() if isinstance(fact, _Open)}

    def on(*best: str) -> Ceiling:
        answers = {name: fact.best if name in best else fact.worst for name, fact in open_.items()}
        return ceiling(Facts(**facts | answers), law)

    worst = on()
    best = on(*open_) if open_ else worst
    bearing = _bearing(open_, on) if _outcome(worst) != _outcome(best) else []
    ordinary = on(*open_.keys() - _EXCEPTIONS) if any(name in open_ for name in _EXCEPTIONS) else best
    return Maximum(worst, best, missing(*(open_[name].unknown for name in bearing)), ordinary)


def _outcome(case: Ceiling) -> tuple[Money, ...]:
    return tuple(line.amount if line else ANY_SUM for line in (case.rates, case.with_dnr, case.installation))


def _bearing(open_: dict[str, _Open], on: Callable[..., Ceiling]) -> list[str]:
    """The facts whose answer changes a limit: with all others at their best, or with only the sums and sizes not."""
    all_best = set(open_)
    sizes_worst = {name for name, fact in open_.items() if isinstance(fact.best, bool | str) or not fact.best}
    bearing = set[str]()
    for corner in (all_best, sizes_worst) if sizes_worst != all_best else (all_best,):
        outcome = _outcome(on(*corner))
        bearing |= {name for name in open_.keys() - bearing if _outcome(on(*corner ^ {name})) != outcome}
    return [name for name in open_ if name in bearing] or list(open_)


def _or(fact: object, worst: object, best: object) -> Any:
    return _Open(fact, worst, best) if isinstance(fact, Unknown) else fact


def _others(bounds: Bounds) -> Any:
    return _Open(bounds.unknown, bounds.high, bounds.low) if bounds.amount is None else bounds.amount


def _facts(contract: Contract, practice: Practice, law: Law, hardship: Truth) -> Iterator[tuple[str, Any]]:
    unit_cost = contract.rate_schedule.cost_of(practice) if contract.rate_schedule else None
    yield "practice", _or(practice.practice, "relocation", "cover_crop")  # these can earn the least and the most
    yield "cost", _or(practice.eligible_cost_usd, ZERO, ANY_SUM)
    yield "project_cost", practice.project_cost_usd or ZERO
    yield "county_staff", practice.county_staff_usd or ZERO
    yield "low_bid", practice.low_bid_usd
    yield "unit_cost", unit_cost
    yield "units", _or(unit_cost.units_in(practice) if unit_cost else Decimal(), Decimal(), _ANY_SIZE)
    yield "hardship", _or(hardship, False, True)
    yield "local_government", _or(contract.landowner.local_government, True, False)
    yield "required_for_compliance", _or(practice.required_for_compliance, False, True)
    yield "dnr_money", _others(funding(practice, "dnr_runoff"))
    yield "other_government_money", _others(funding(practice, *OTHER_GOVERNMENT))
    yield "other_assistance", is_other_assistance(contract, law)
    yield "toward_installation", practice.toward_installation
    yield from _acreage(practice, law)
    yield from _special_cases(practice)


def _acreage(practice: Practice, law: Law) -> Iterator[tuple[str, Any]]:
    yield "silurian_area", known_or(practice.silurian_area, True)  # choosing that variant says so
    if isinstance(key := practice.practice, Unknown):  # ask for no acres before the practice is known
        yield from [("variant", VARIANTS["cover_crop"][-1]), ("acres", _ANY_SIZE), ("years", limits.YEARS)]
        return
    usual = flat_rate(key, "", law)
    variants = [] if usual else [variant for variant in VARIANTS.get(key, ()) if flat_rate(key, variant, law)]
    by_the_acre = usual or variants or key == "harvestable_buffer"
    yield "variant", _or(practice.variant, variants[0], variants[-1]) if variants else known_or(practice.variant, "")
    yield "acres", _or(practice.acres, Decimal(), _ANY_SIZE) if by_the_acre else Decimal()
    yield "years", _or(practice.years, 1, limits.YEARS) if by_the_acre else 1


def _special_cases(practice: Practice) -> Iterator[tuple[str, Any]]:
    buffer, relocation = practice.practice == "harvestable_buffer", practice.practice == "relocation"
    crep = practice.crep
    yield "soil_rental", _or(practice.soil_rental_usd, ZERO, Money.floor(_ANY_SIZE)) if buffer else ZERO
    yield "old_site_fix", _or(practice.old_site_fix_usd, ZERO, ANY_SUM) if relocation else ZERO
    moved = relocation and practice.transport_usd is not NONE
    yield "transport", _or(practice.transport_usd, ANY_SUM, ZERO) if moved else ZERO
    yield "riparian_acres", _or(crep.riparian_acres, Decimal(), _ANY_SIZE) if crep else Decimal()
    yield "crep_qualified", _or(crep.qualified, False, True) if crep else False
    yield "crep_amount", _or(crep.amount_usd, ZERO, ANY_SUM) if crep else ZERO
