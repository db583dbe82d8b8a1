"""The facts on which a maximum grant turns, with the worst and the best answer to each one that is missing."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from barnsite.core.facts import NONE, Truth, Unknown, any_missing, known_or, missing
from barnsite.core.money import Money
from barnsite.core.spans import Span
from barnsite.costshare import limits
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.documents.fund import CountyFund
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.documents.schedule import UnitCost
from barnsite.costshare.flat_rates import flat_rate_for
from barnsite.costshare.practices import REDUCED_RATE, VARIANTS
from barnsite.costshare.sizes import PracticeSize
from barnsite.costshare.stacking import DATCP, StackedMoney
from barnsite.costshare.sums import ANY_SUM, NO_MONEY, ZERO, span_of, span_total, total
from barnsite.law.in_force import Law

STATE_OR_FEDERAL = ("government", "state_program")
OTHER_GOVERNMENT = (*STATE_OR_FEDERAL, "county")
_ANY_SIZE = Decimal(10**6)


class RateFacts(NamedTuple):
    """All that a maximum turns on, with nothing unknown."""

    practice: str
    cost: Money
    project_cost: Money
    county_staff: Money
    low_bid: Money | None
    unit_cost: UnitCost | None
    units: Decimal
    hardship: bool
    local_government: bool
    required_for_compliance: bool
    variant: str
    acres: Decimal
    years: int
    first_years: tuple[Decimal, ...]
    """The acres of the first years, where those are not simply `acres`."""
    silurian_area: bool
    done_on: date
    cover_acres: Decimal
    field_acres: Decimal
    habitat_only: bool
    soil_rental: Money
    old_site_fix: Money
    transport: Money
    riparian_acres: Decimal
    crep_qualified: bool
    crep_amount: Money
    dnr_money: Money
    state_or_federal_money: Money
    """Other than DATCP's and DNR's runoff grants."""
    county_money: Money
    datcp_money: Money
    """From another of DATCP's funds, on the same project."""
    private_money: Money
    fund: CountyFund | None
    other_assistance: bool
    """Whether it is paid under s. ATCP 50.41."""
    toward_installation: bool


class MissingFact(NamedTuple):
    """An unknown fact, with the answers that would give the landowner the least and the most."""

    unknown: Unknown
    worst: Any
    best: Any


def is_other_assistance(contract: Contract, law: Law) -> bool:
    return contract.kind != "cost_share" and "ATCP 50.41(1)" in law


def funding(practice: Practice, stacked: Sequence[StackedMoney], *sources: str) -> Span[Money]:
    """What these sources pay toward a practice, from outside the contract or through its other funds."""
    if isinstance(practice.other_funding, Unknown):
        outside = span_of(practice.other_funding)
    elif not practice.other_funding:
        outside = NO_MONEY
    else:
        amounts = [other.amount_usd for other in practice.other_funding if other.source in sources]
        known = total(amount for amount in amounts if isinstance(amount, Money))
        outside = Span(known, ANY_SUM, missing(*amounts)) if any_missing(*amounts) else span_of(known)
    return outside + _from_the_stack(stacked, *sources) if stacked else outside


def _from_the_stack(stacked: Sequence[StackedMoney], *sources: str) -> Span[Money]:
    return span_total(money.amount for money in stacked if money.source in sources)


def facts_of(
    contract: Contract, size: PracticeSize, law: Law, hardship: Truth, stacked: Sequence[StackedMoney]
) -> Iterator[tuple[str, Any]]:
    """Each field of `RateFacts` but `done_on`, with its value or a `MissingFact`."""
    practice, schedule = size.practice, contract.rate_schedule
    unit_cost = schedule.cost_of(practice) if schedule else None
    fund = schedule.fund_named(known_or(practice.fund, "")) if schedule else None
    capped = practice.practice in REDUCED_RATE or isinstance(practice.practice, Unknown)
    yield "practice", _fact(practice.practice, worst="relocation", best="cover_crop")  # they can earn least and most
    yield "cost", _fact(practice.eligible_cost_usd, worst=ZERO, best=ANY_SUM)
    yield "project_cost", practice.project_cost_usd or ZERO
    yield "county_staff", practice.county_staff_usd or ZERO
    yield "low_bid", practice.low_bid_usd
    yield "unit_cost", unit_cost
    yield "units", _size(unit_cost.units_in(practice, size.first_years)) if unit_cost else Decimal()
    yield "first_years", size.first_years
    yield "hardship", _fact(hardship, worst=False, best=True)
    yield "local_government", _fact(contract.landowner.local_government, worst=True, best=False)
    yield (
        "required_for_compliance",
        _fact(practice.required_for_compliance, worst=False, best=True) if capped else False,
    )
    yield "fund", fund
    yield "dnr_money", _other_money(funding(practice, stacked, "dnr_runoff"))
    yield "state_or_federal_money", _other_money(funding(practice, stacked, *STATE_OR_FEDERAL))
    yield "county_money", _other_money(funding(practice, stacked, "county"))
    yield "datcp_money", _other_money(_from_the_stack(stacked, DATCP)) if stacked else ZERO
    yield "private_money", _other_money(funding(practice, stacked, "private")) if fund and not fund.is_datcps else ZERO
    yield "other_assistance", is_other_assistance(contract, law)
    yield "toward_installation", practice.toward_installation
    yield from _acreage(practice, fund, law)
    yield from _of_few_practices(practice)


def _acreage(practice: Practice, fund: CountyFund | None, law: Law) -> Iterator[tuple[str, Any]]:
    is_an_update = practice.variant == "silurian_update"
    yield (
        "silurian_area",
        _fact(practice.silurian_area, worst=False, best=True)
        if is_an_update
        else known_or(practice.silurian_area, False),
    )
    if isinstance(key := practice.practice, Unknown):  # ask for no acres before the practice is known
        yield from [("variant", VARIANTS["cover_crop"][-1]), ("acres", _size(key)), ("years", limits.YEARS)]
        return
    one_rate = flat_rate_for(key, "", law)
    kinds = [] if one_rate else [variant for variant in VARIANTS.get(key, ()) if flat_rate_for(key, variant, law)]
    county_rate = fund.rate_for(key) if fund else None
    by_the_acre = one_rate or kinds or key == "harvestable_buffer" or (county_rate and county_rate.per_acre_usd)
    yield (
        "variant",
        _fact(practice.variant, worst=kinds[0], best=kinds[-1]) if kinds else known_or(practice.variant, ""),
    )
    yield "acres", _size(practice.acres) if by_the_acre else Decimal()
    yield "years", _fact(practice.years, worst=1, best=limits.YEARS) if by_the_acre else 1


def _of_few_practices(practice: Practice) -> Iterator[tuple[str, Any]]:
    """The facts of conservation cover, a buffer, a relocation or a CREP claim, for which no other practice is asked."""
    buffer, relocation = practice.practice == "harvestable_buffer", practice.practice == "relocation"
    transports, crep = relocation and practice.transport_usd is not NONE, practice.crep
    cover, least_field = practice.practice == "conservation_cover", known_or(practice.acres, Decimal())
    yield "cover_acres", _fact(practice.acres, worst=_ANY_SIZE, best=Decimal()) if cover else Decimal()
    yield "field_acres", _fact(practice.field_acres, worst=least_field, best=_ANY_SIZE) if cover else Decimal()
    yield "habitat_only", _fact(practice.habitat_only, worst=True, best=False) if cover else False
    yield "soil_rental", _fact(practice.soil_rental_usd, worst=ZERO, best=Money.floor(_ANY_SIZE)) if buffer else ZERO
    yield "old_site_fix", _fact(practice.old_site_fix_usd, worst=ZERO, best=ANY_SUM) if relocation else ZERO
    yield "transport", _fact(practice.transport_usd, worst=ANY_SUM, best=ZERO) if transports else ZERO
    yield "riparian_acres", _size(crep.riparian_acres) if crep else Decimal()
    yield "crep_qualified", _fact(crep.qualified, worst=False, best=True) if crep else False
    yield "crep_amount", _fact(crep.amount_usd, worst=ZERO, best=ANY_SUM) if crep else ZERO


def _fact(fact: object, *, worst: object, best: object) -> Any:
    return MissingFact(fact, worst, best) if isinstance(fact, Unknown) else fact


def _size(fact: Decimal | Unknown) -> Any:
    return _fact(fact, worst=Decimal(), best=_ANY_SIZE)


def _other_money(money: Span[Money]) -> Any:
    """The more that other governments pay, the less the county may."""
    return money.low if money.low is money.high else _fact(money.exact, worst=money.high, best=money.low)
