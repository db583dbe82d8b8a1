"""The maximum grant for one practice, to be read beside s. ATCP 50.42.

`limits_on` states the rule. Each function below it is one paragraph, and gives that paragraph's amount, or None where
the paragraph does not reach the practice. Every fact is known here: `maximum_span.py` deals with the missing ones.
"""

from decimal import Decimal

from barnsite.core.money import Money
from barnsite.core.words import counted, number
from barnsite.costshare.flat_rates import flat_rate_for, is_yearly
from barnsite.costshare.fund_limits import county_terms, limits_on_other_money
from barnsite.costshare.further_limits import (
    allowed_cover_acres,
    county_highest_cost,
    habitat_rate,
    less_county_staff,
    low_bid,
    toward_installation,
    with_dnr_money,
)
from barnsite.costshare.grant_limits import GrantLimit, GrantLimits, LimitKind, highest, lowest
from barnsite.costshare.paragraphs import RateParagraph, of_the_project, paragraph, percent_of
from barnsite.costshare.practices import REDUCED_RATE
from barnsite.costshare.rate_facts import RateFacts
from barnsite.costshare.sums import ZERO, most_within, share
from barnsite.costshare.units import acre_years
from barnsite.law.in_force import Law


def limits_on(facts: RateFacts, law: Law) -> GrantLimits:
    def under(*paragraphs: RateParagraph, cost: Money = facts.cost) -> list[GrantLimit]:
        return [limit for limit_under in paragraphs if (limit := limit_under(facts, cost, law))]

    # The rates apply to the eligible cost, or to a lower cost that the county sets under s. ATCP 50.40(16).
    eligible = GrantLimit(LimitKind.ELIGIBLE_COST, "ATCP 50.40(4)", "Eligible cost", facts.cost)
    costs = [eligible, *under(less_county_staff, county_highest_cost, low_bid)]
    cost = lowest(*costs)
    if facts.fund and not facts.fund.is_datcps:
        return limits_on_other_money(facts, facts.fund, costs, law)
    costs += under(allowed_cover_acres, cost=cost.amount)
    cost = lowest(*costs)

    # The rule is par. (1)(a). Par. (1)(b) takes its place in hardship.
    percentage = under(hardship_rate, cost=cost.amount) or under(usual_rate, cost=cost.amount)
    if cost.kind is LimitKind.LOW_BID:
        percentage = [limit._replace(words=f"{limit.words}, on the low bid") for limit in percentage]

    # Pars. (1)(c) and (d) let the county pay another amount instead, if that is higher.
    # A harvestable buffer has par. (2)(g) alone.
    allowances = under(soil_rental) or [*percentage, *under(flat_rate, crep_equivalent)]
    allowed = highest(*allowances) or cost

    # Pars. (1)(dg) and (dr) and sub. (3) cap that amount, and so does the second sentence of par. (1)(a).
    caps = under(local_government_rate, reduced_rate, relocation_old_site, relocation_new_site, cost=cost.amount)
    caps += under(habitat_rate, cost=cost.amount)
    all_government = under(all_government_money)
    rates = lowest(*caps, allowed, *all_government)

    # Two limits stand outside s. ATCP 50.42, and the county may offer less.
    with_dnr, installation = with_dnr_money(facts, facts.cost, law), toward_installation(facts, facts.cost, law)
    offer = list(county_terms(facts, cost.amount))
    steps = [*costs, *allowances, *caps, *all_government, *offer, *filter(None, [with_dnr, installation])]

    # All of those limit DATCP's funds together.
    if facts.datcp_money:
        rates, offer = _less(lowest(rates, *offer), facts.datcp_money), []
        with_dnr, installation = (limit and _less(limit, facts.datcp_money) for limit in (with_dnr, installation))
        steps += filter(None, [rates, with_dnr, installation])
    return GrantLimits(tuple(steps), lowest(rates, *offer), with_dnr, installation)


def _less(limit: GrantLimit, datcp_money: Money) -> GrantLimit:
    words = f"{limit.words}, less {datcp_money} from another of DATCP's funds"
    return limit._replace(words=words, amount=max(ZERO, limit.amount - datcp_money))


@paragraph("ATCP 50.42(1)(a)")
def usual_rate(facts: RateFacts, cost: Money, law: Law) -> GrantLimit | None:
    """Assistance may not exceed a percentage of the eligible cost."""
    return percent_of(LimitKind.USUAL_RATE, law.number("usual_rate"), cost)


@paragraph("ATCP 50.42(1)(a)")
def all_government_money(facts: RateFacts, cost: Money, law: Law) -> GrantLimit | None:
    """Combined with other government money, the total may not exceed the project's cost. The older text lacks this."""
    others = facts.dnr_money + facts.state_or_federal_money + facts.county_money
    if not others or "government_total" not in law:
        return None
    rate, others = law.number("government_total"), others + facts.county_staff
    return of_the_project(LimitKind.ALL_GOVERNMENT_MONEY, rate, facts, "project_cost", others, "other government")


@paragraph("ATCP 50.42(1)(b)")
def hardship_rate(facts: RateFacts, cost: Money, law: Law) -> GrantLimit | None:
    """The percentage is higher if there is an economic hardship."""
    if not facts.hardship:
        return None
    return percent_of(LimitKind.HARDSHIP_RATE, law.number("hardship_rate"), cost, ", in hardship")


@paragraph("ATCP 50.42(1)(d)")
def crep_equivalent(facts: RateFacts, cost: Money, law: Law) -> GrantLimit | None:
    """A qualified landowner who takes enough riparian land out of production may have what CREP would pay."""
    least = law.number("crep_acres")
    if not (facts.crep_qualified and least.holds_for(facts.riparian_acres)):
        return None
    words = f"CREP-equivalent for {number(facts.riparian_acres, 4)} riparian acres"
    return GrantLimit(LimitKind.CREP_EQUIVALENT, least.cite, words, facts.crep_amount, (least,), "crep_and_caps")


@paragraph("ATCP 50.42(1)(dg)")
def reduced_rate(facts: RateFacts, cost: Money, law: Law) -> GrantLimit | None:
    """Five practices have a lower percentage, unless a performance standard requires them."""
    if facts.practice not in REDUCED_RATE or facts.required_for_compliance:
        return None
    why = ", since compliance does not require it"
    return percent_of(LimitKind.REDUCED_RATE, law.number("reduced_rate"), cost, why, "half_caps")


@paragraph("ATCP 50.42(1)(dr)")
def local_government_rate(facts: RateFacts, cost: Money, law: Law) -> GrantLimit | None:
    """Any practice on a local government's land has a lower percentage."""
    if not facts.local_government:
        return None
    why = ", on local government land"
    return percent_of(LimitKind.LOCAL_GOVERNMENT_RATE, law.number("local_government_rate"), cost, why, "half_caps")


@paragraph("ATCP 50.42(2)")
def flat_rate(facts: RateFacts, cost: Money, law: Law) -> GrantLimit | None:
    """Pars. (a) to (f): a cropping practice may be paid by the acre, either once or for each year."""
    rate = flat_rate_for(facts.practice, facts.variant, law)
    if rate is None or (facts.variant == "silurian_update" and not _is_a_silurian_update_in_time(facts, law)):
        return None
    words = f"Flat rate: {Money.floor(rate.amount)}"
    if not is_yearly(rate):
        amount = most_within(rate, rate.amount * facts.acres)
        return GrantLimit(
            LimitKind.FLAT_RATE, rate.cite, f"{words} x {_acres(facts)}, once", amount, (rate,), "paid_once"
        )
    years, bases = facts.years, [rate]
    if "flat_rate_years" in law and not (most := law.number("flat_rate_years")).holds_for(Decimal(years)):
        years, bases = int(most.amount), [rate, most]  # the older text limits the number of years
    words = f"{words} x {_acres_and_years(facts, years)}"
    amount = most_within(rate, rate.amount * acre_years(facts.acres, years, facts.first_years))
    return GrantLimit(LimitKind.FLAT_RATE, rate.cite, words, amount, tuple(bases), "flat_and_other_money")


def _is_a_silurian_update_in_time(facts: RateFacts, law: Law) -> bool:
    """Par. (2)(e) pays for an update only in a Silurian bedrock area, and only before its deadline."""
    return facts.silurian_area and law.day("silurian_deadline").holds_for(facts.done_on) is True


@paragraph("ATCP 50.42(2)(g)")
def soil_rental(facts: RateFacts, cost: Money, law: Law) -> GrantLimit | None:
    """A harvestable buffer may be paid the county's average soil rental rate, for each acre and year."""
    if facts.practice != "harvestable_buffer":
        return None
    words = f"Soil rental rate: {facts.soil_rental} x {_acres_and_years(facts, facts.years)}"
    amount = Money.floor(facts.soil_rental.dollars * acre_years(facts.acres, facts.years, facts.first_years))
    return GrantLimit(LimitKind.SOIL_RENTAL, "ATCP 50.42(2)(g)", words, amount, reading="toward_installation")


@paragraph("ATCP 50.42(3)")
def relocation_old_site(facts: RateFacts, cost: Money, law: Law) -> GrantLimit | None:
    """A grant to relocate may not exceed a percentage of what it would cost to mend the abandoned site."""
    if facts.practice != "relocation":
        return None
    why = ", the cost of fixing the old site"
    return percent_of(LimitKind.OLD_SITE, law.number("relocation_rate"), facts.old_site_fix, why, "relocation")


@paragraph("ATCP 50.42(3)")
def relocation_new_site(facts: RateFacts, cost: Money, law: Law) -> GrantLimit | None:
    """Nor may it exceed that percentage of the cost of relocating. The part for transporting livestock has a cap."""
    if facts.practice != "relocation":
        return None
    rate, cap, transport = law.number("relocation_rate"), law.number("transport_cap"), min(facts.transport, cost)
    if cap.holds_for(transport.dollars * rate.amount / 100):
        return percent_of(LimitKind.NEW_SITE, rate, cost, ", the cost of relocating", "relocation")
    words = f"{rate.shown} of {cost - transport} for relocating, plus {cap.shown} at most for transport"
    amount = share(rate, cost - transport) + most_within(cap, cap.amount)
    return GrantLimit(LimitKind.NEW_SITE, cap.cite, words, amount, (rate, cap), "relocation")


def _acres_and_years(facts: RateFacts, years: int) -> str:
    if all(acres == facts.acres for acres in facts.first_years[:years]):
        return f"{_acres(facts)} x {counted(years, 'year')}"
    return f"{number(acre_years(facts.acres, years, facts.first_years), 4)} acre-years"


def _acres(facts: RateFacts) -> str:
    return f"{number(facts.acres, 4)} {'acre' if facts.acres == 1 else 'acres'}"
