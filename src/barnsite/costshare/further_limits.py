"""The limits on a grant that stand outside s. ATCP 50.42. `maximum.py` says how they join its rates."""

from fractions import Fraction

from barnsite.core.money import Money
from barnsite.core.words import number
from barnsite.costshare.grant_limits import GrantLimit, LimitKind
from barnsite.costshare.paragraphs import of_the_project, paragraph, percent_of
from barnsite.costshare.rate_facts import RateFacts
from barnsite.costshare.sums import ZERO
from barnsite.law.in_force import Law


@paragraph("ATCP 50.40(16)(a)")
def county_highest_cost(facts: RateFacts, cost: Money, law: Law) -> GrantLimit | None:
    """The county may base its grants on its own schedule of highest costs."""
    if not (unit := facts.unit_cost):
        return None
    words = f"The county's highest cost: {number(facts.units, 4)} x {unit.cost_usd} per {unit.per}"
    amount = Money.floor(unit.cost_usd.dollars * facts.units)
    return GrantLimit(LimitKind.COUNTY_HIGHEST_COST, "ATCP 50.40(16)(a)", words, amount)


@paragraph("ATCP 50.40(16)(b)")
def low_bid(facts: RateFacts, cost: Money, law: Law) -> GrantLimit | None:
    """The county may base a grant on the low bid."""
    if facts.low_bid is None:
        return None
    return GrantLimit(LimitKind.LOW_BID, "ATCP 50.40(16)(b)", "The low bid", facts.low_bid)


@paragraph("ATCP 50.40(16)(c)")
def less_county_staff(facts: RateFacts, cost: Money, law: Law) -> GrantLimit | None:
    """The time of the county's own staff is never charged to the cost-share grant."""
    if not facts.county_staff:
        return None
    words = f"The cost less {facts.county_staff} of county staff time"
    amount = max(ZERO, cost - facts.county_staff)
    return GrantLimit(LimitKind.COST_LESS_COUNTY_STAFF, "ATCP 50.40(16)(c)", words, amount)


@paragraph("ATCP 50.40(17)")
def with_dnr_money(facts: RateFacts, cost: Money, law: Law) -> GrantLimit | None:
    """This grant and DNR's runoff grant together may not exceed a percentage of the project's cost."""
    if not facts.dnr_money:
        return None
    rate = law.number("dnr_hardship_rate" if facts.hardship else "dnr_rate")
    return of_the_project(LimitKind.WITH_DNR_MONEY, rate, facts, "dnr_money", facts.dnr_money, "DNR")


@paragraph("ATCP 50.41(2)(b)")
def toward_installation(facts: RateFacts, cost: Money, law: Law) -> GrantLimit | None:
    """Other assistance toward installing a practice may not exceed a percentage of the project's cost."""
    if not (facts.other_assistance and facts.toward_installation) or facts.practice == "harvestable_buffer":
        return None
    rate = law.number("installation_hardship_rate" if facts.hardship else "installation_rate")
    return of_the_project(LimitKind.TOWARD_INSTALLATION, rate, facts, "toward_installation")


@paragraph("ATCP 50.663")
def allowed_cover_acres(facts: RateFacts, cost: Money, law: Law) -> GrantLimit | None:
    """DATCP pays for conservation cover on only so many acres, and so much of a field."""
    if not facts.cover_acres:
        return None
    most, of_field = law.number("cover_acres"), law.number("cover_field_share")
    allowed = min(most.amount, facts.field_acres * of_field.amount / 100)
    if most.holds_for(facts.cover_acres, limit=allowed):
        return None
    words = f"The cost of the {number(allowed, 4)} acres that DATCP pays for, out of {number(facts.cover_acres, 4)}"
    amount = Money.floor(Fraction(cost.dollars * allowed) / Fraction(facts.cover_acres))
    return GrantLimit(LimitKind.COST_OF_ALLOWED_ACRES, most.cite, words, amount, (most, of_field), "cover_acreage")


@paragraph("ATCP 50.663")
def habitat_rate(facts: RateFacts, cost: Money, law: Law) -> GrantLimit | None:
    """Conservation cover has a lower percentage where habitat is its only purpose."""
    if not facts.habitat_only:
        return None
    return percent_of(LimitKind.HABITAT_RATE, law.number("cover_habitat_rate"), cost, ", for habitat alone")
