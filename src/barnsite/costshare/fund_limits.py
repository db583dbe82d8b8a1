"""The limits that a county sets on a fund, and those on a fund whose money is not DATCP's."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.money import Money
from barnsite.core.words import number
from barnsite.costshare.documents.fund import CountyFund
from barnsite.costshare.documents.values import fund_phrase
from barnsite.costshare.grant_limits import GrantLimit, GrantLimits, LimitKind, lowest
from barnsite.costshare.rate_facts import RateFacts
from barnsite.costshare.sums import ZERO, share
from barnsite.law.in_force import Law

COUNTY_SETS_RATES = "ATCP 50.38"


def county_terms(facts: RateFacts, cost: Money) -> Iterator[GrantLimit]:
    """The county's rate and cap for the practice, from this fund."""
    if not (facts.fund and (rate := facts.fund.rate_for(facts.practice))):
        return
    fund, percent, why = f"the {fund_phrase(facts.fund.name)}", rate.percent, ""
    if rate.percent_with_other_grant is not None and facts.datcp_money + facts.dnr_money + facts.state_or_federal_money:
        percent, why = rate.percent_with_other_grant, " beside another grant"
    if percent is not None:
        words = f"{number(percent, 4)}% of {cost}, the rate of {fund}{why}"
        yield _set_by_the_county(LimitKind.FUND_RATE, words, cost.dollars * percent / 100)
    if rate.per_acre_usd is not None:
        words = f"{rate.per_acre_usd} x {number(facts.acres, 4)} acres, the rate of {fund}"
        yield _set_by_the_county(LimitKind.FUND_RATE, words, rate.per_acre_usd.dollars * facts.acres)
    if rate.cap_usd is not None:
        yield _set_by_the_county(LimitKind.FUND_CAP, f"The most that {fund} pays for a project", rate.cap_usd.dollars)


def limits_on_other_money(facts: RateFacts, fund: CountyFund, costs: list[GrantLimit], law: Law) -> GrantLimits:
    """The state's rates do not bind such a fund. But it may not take a project with DATCP's money past their limits."""
    cost = lowest(*costs).amount
    limits = [*county_terms(facts, cost), *_without_a_rate(facts, fund, cost), *_left_by_others(facts, fund, law)]
    return GrantLimits((*costs, *limits), lowest(*limits), None, None)


def _without_a_rate(facts: RateFacts, fund: CountyFund, cost: Money) -> Iterator[GrantLimit]:
    rate = fund.rate_for(facts.practice)
    if fund.rates and not rate:
        words = f"The {fund_phrase(fund.name)} has no rate for this practice"
        yield _set_by_the_county(LimitKind.FUND_RATE, words, Decimal())
    elif not rate or (rate.percent is None and rate.per_acre_usd is None):
        yield _set_by_the_county(LimitKind.FUND_RATE, "The whole eligible cost", cost.dollars)


def _left_by_others(facts: RateFacts, fund: CountyFund, law: Law) -> Iterator[GrantLimit]:
    project, runoff_grants = max(facts.cost, facts.project_cost), facts.datcp_money + facts.dnr_money
    if facts.datcp_money and fund.source == "dnr_runoff" and "ATCP 50.40(17)" in law:
        rate = law.number("dnr_hardship_rate" if facts.hardship else "dnr_rate")
        words = f"{rate.shown} of the project's {project}, less {runoff_grants} of DATCP and DNR money"
        left = max(ZERO, share(rate, project) - runoff_grants)
        yield GrantLimit(LimitKind.WITH_DNR_MONEY, rate.cite, words, left, (rate,), "dnr_money")
    if others := runoff_grants + facts.state_or_federal_money + facts.county_money + facts.private_money:
        others += facts.county_staff
        words = f"The project's {project}, less {others} from other sources"
        yield _set_by_the_county(LimitKind.LEFT_BY_OTHERS, words, max(ZERO, project - others).dollars)


def _set_by_the_county(kind: LimitKind, words: str, dollars: Decimal) -> GrantLimit:
    return GrantLimit(kind, COUNTY_SETS_RATES, words, Money.floor(dollars), reading="other_funds")
