"""The arithmetic of s. ATCP 50.42 and of combined grants, for one practice whose facts are all known."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from barnsite.core.findings import Basis
from barnsite.core.money import Money
from barnsite.core.words import counted, number
from barnsite.costshare.bounds import ZERO, most_within, share
from barnsite.costshare.documents.schedule import UnitCost
from barnsite.costshare.practices import REDUCED_RATE
from barnsite.law.entries import Value
from barnsite.law.in_force import Law


@dataclass(frozen=True, slots=True, kw_only=True)
class Facts:
    """All that a maximum turns on."""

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
    silurian_area: bool
    done_on: date
    soil_rental: Money
    old_site_fix: Money
    transport: Money
    riparian_acres: Decimal
    crep_qualified: bool
    crep_amount: Money
    dnr_money: Money
    other_government_money: Money
    other_assistance: bool
    """Whether it is paid under s. ATCP 50.41."""
    toward_installation: bool


@dataclass(frozen=True, slots=True)
class Line:
    """One step of the arithmetic."""

    cite: str
    words: str
    amount: Money
    bases: tuple[Basis, ...] = ()
    reading: str | None = None


@dataclass(frozen=True, slots=True)
class Ceiling:
    """Every limit on a grant, and the ones that count."""

    lines: tuple[Line, ...]
    rates: Line
    """What s. ATCP 50.42 allows."""
    with_dnr: Line | None
    installation: Line | None

    @property
    def binding(self) -> Line:
        return _lowest(self.rates, self.with_dnr, self.installation)


def ceiling(facts: Facts, law: Law) -> Ceiling:
    costs = list(_costs(facts))
    cost = _lowest(*costs).amount
    allowed = list(_allowances(facts, cost, law))
    special = [*_half_caps(facts, cost, law), *_relocation_caps(facts, cost, law)]
    general = list(_government_cap(facts, law))
    rates = _lowest(*special, max(allowed, key=lambda line: line.amount), *general)  # the first of equals decides
    with_dnr, installation = _dnr_cap(facts, law), _installation_cap(facts, law)
    lines = (*costs, *allowed, *special, *general, *filter(None, [with_dnr, installation]))
    return Ceiling(lines, rates, with_dnr, installation)


def flat_rate(practice: str, variant: str, law: Law) -> Value[Decimal] | None:
    ids = (f"flat_rate.{practice}.{variant}", f"flat_rate.{practice}")
    return next((law.number(id_) for id_ in ids if id_ in law), None)


def _lowest(*lines: Line | None) -> Line:
    return min(filter(None, lines), key=lambda line: line.amount)


def _less(amount: Money, taken: Money) -> Money:
    return max(ZERO, amount - taken)


def _costs(facts: Facts) -> Iterator[Line]:
    """The eligible cost, and each lower figure on which the county bases its grant."""
    yield Line("ATCP 50.40(4)", "Eligible cost", facts.cost)
    if facts.county_staff:
        words = f"The cost less {facts.county_staff} of county staff time"
        yield Line("ATCP 50.40(16)(c)", words, _less(facts.cost, facts.county_staff))
    if unit := facts.unit_cost:
        words = f"The county's highest cost: {number(facts.units, 4)} x {unit.cost_usd} per {unit.per}"
        yield Line("ATCP 50.40(16)(a)", words, Money.floor(unit.cost_usd.dollars * facts.units))
    if facts.low_bid is not None:
        yield Line("ATCP 50.40(16)(b)", "The low bid", facts.low_bid)


def _percent(rate: Value[Decimal], cost: Money, why: str = "", reading: str | None = None) -> Line:
    return Line(rate.cite, f"{rate.shown} of {cost}{why}", share(rate, cost), (rate,), reading)


def _allowances(facts: Facts, cost: Money, law: Law) -> Iterator[Line]:
    """The amounts of which the county may pay the highest."""
    rent = "ATCP 50.42(2)(g)"
    if facts.practice == "harvestable_buffer" and rent in law:
        words = f"Soil rental rate: {facts.soil_rental} x {_acres(facts)} x {counted(facts.years, 'year')}"
        amount = Money.floor(facts.soil_rental.dollars * facts.acres * facts.years)
        yield Line(rent, words, amount, reading="toward_installation" if facts.other_assistance else None)
        if facts.other_assistance:
            return
    if facts.hardship:
        yield _percent(law.number("hardship_rate"), cost, ", in hardship")
    else:
        yield _percent(law.number("usual_rate"), cost)
    yield from _flat(facts, law)
    least = law.number("crep_acres")
    if facts.crep_qualified and least.holds_for(facts.riparian_acres):
        words = f"CREP-equivalent for {number(facts.riparian_acres, 4)} riparian acres"
        yield Line(least.cite, words, facts.crep_amount, (least,), "crep_and_caps")


def _acres(facts: Facts) -> str:
    return f"{number(facts.acres, 4)} {'acre' if facts.acres == 1 else 'acres'}"


def _flat(facts: Facts, law: Law) -> Iterator[Line]:
    rate = flat_rate(facts.practice, facts.variant, law)
    if rate is None:
        return
    if facts.variant == "silurian_update" and not (
        facts.silurian_area and law.day("silurian_deadline").holds_for(facts.done_on)
    ):
        return
    words = f"Flat rate: {Money.floor(rate.amount)} x {_acres(facts)}"
    if not rate.unit.endswith("a year"):
        yield Line(rate.cite, f"{words}, once", most_within(rate, rate.amount * facts.acres), (rate,), "paid_once")
        return
    years, bases = facts.years, [rate]
    if "flat_rate_years" in law and not (most := law.number("flat_rate_years")).holds_for(Decimal(years)):
        years, bases = int(most.amount), [rate, most]
    amount = most_within(rate, rate.amount * facts.acres * years)
    yield Line(rate.cite, f"{words} x {counted(years, 'year')}", amount, tuple(bases), "flat_and_other_money")


def _half_caps(facts: Facts, cost: Money, law: Law) -> Iterator[Line]:
    if facts.local_government:
        yield _percent(law.number("local_government_rate"), cost, ", on local government land", "half_caps")
    if facts.practice in REDUCED_RATE and not facts.required_for_compliance:
        yield _percent(law.number("reduced_rate"), cost, ", since compliance does not require it", "half_caps")


def _relocation_caps(facts: Facts, cost: Money, law: Law) -> Iterator[Line]:
    if facts.practice != "relocation":
        return
    rate, cap = law.number("relocation_rate"), law.number("transport_cap")
    yield _percent(rate, facts.old_site_fix, ", the cost of mending the old site", "relocation")
    transport = min(facts.transport, cost)
    if cap.holds_for(transport.dollars * rate.amount / 100):
        yield _percent(rate, cost, ", the cost of relocating", "relocation")
    else:
        words = f"{rate.shown} of {cost - transport} for relocating, plus {cap.shown} at most for transport"
        yield Line(
            cap.cite, words, share(rate, cost - transport) + most_within(cap, cap.amount), (rate, cap), "relocation"
        )


def _share_less(rate: Value[Decimal], facts: Facts, taken: Money, whose: str, reading: str) -> Line:
    project = max(facts.cost, facts.project_cost)
    words = f"{rate.shown} of the project's {project}" + (f", less {taken} of {whose} money" if taken else "")
    return Line(rate.cite, words, _less(share(rate, project), taken), (rate,), reading)


def _government_cap(facts: Facts, law: Law) -> Iterator[Line]:
    if (others := facts.dnr_money + facts.other_government_money) and "government_total" in law:
        yield _share_less(law.number("government_total"), facts, others, "other government", "project_cost")


def _dnr_cap(facts: Facts, law: Law) -> Line | None:
    if not facts.dnr_money:
        return None
    rate = law.number("dnr_hardship_rate" if facts.hardship else "dnr_rate")
    return _share_less(rate, facts, facts.dnr_money, "DNR", "dnr_money")


def _installation_cap(facts: Facts, law: Law) -> Line | None:
    if not (facts.other_assistance and facts.toward_installation) or facts.practice == "harvestable_buffer":
        return None
    rate = law.number("installation_hardship_rate" if facts.hardship else "installation_rate")
    return _share_less(rate, facts, ZERO, "", "toward_installation")
