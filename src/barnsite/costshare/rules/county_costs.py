"""A flat rate that passes the cost on which the county says that it bases the grant.

Section ATCP 50.42(2) allows the flat rate whatever the work costs, so nothing here fails.
"""

from collections.abc import Iterator

from barnsite.core.facts import known_or
from barnsite.core.findings import Evidence, Finding
from barnsite.core.money import Money
from barnsite.core.words import lower_first
from barnsite.costshare.grant_limits import GrantLimit, LimitKind
from barnsite.costshare.installed_size import as_installed
from barnsite.costshare.screening import ContractRules
from barnsite.costshare.standing import PracticeAccount, Standing
from barnsite.law.in_force import Rule

COUNTY_COSTS = ContractRules[Standing, PracticeAccount]()

_SET_BY_THE_COUNTY = (LimitKind.COUNTY_HIGHEST_COST, LimitKind.LOW_BID)


@COUNTY_COSTS.under("ATCP 50.42(2)")
def flat_rate_is_within_the_countys_cost(rule: Rule, standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    if not (standing.contract.rate_schedule or account.practice.low_bid_usd):
        return
    if not account.maximum.best.has(LimitKind.FLAT_RATE) or _has_its_own_rate(account):
        return
    installed = standing.resized(account, as_installed(account, standing.unit_cost(account)))
    sums = [("awarded", account.award.low, account)] * account.open + [("paid", account.paid, installed)]
    for verb, amount, sized in sums:
        if cost := _passed_by(amount, sized):
            yield (
                rule.read("flat_and_county_cost")
                .on(Evidence.COMPUTED)
                .needs_decision(
                    f"The state's flat rate allows the {amount} that is {verb}, but the county's own figure is "
                    f"{cost.amount} ({lower_first(cost.words)}). Lower the grant, or correct that figure. If the "
                    "county means to pay by the acre whatever the cost, give that rate in its terms for the fund."
                )
            )
            return


def _has_its_own_rate(account: PracticeAccount) -> bool:
    rate = account.fund.rate_for(known_or(account.practice.practice, "")) if account.fund else None
    return bool(rate and rate.per_acre_usd)


def _passed_by(amount: Money, account: PracticeAccount) -> GrantLimit | None:
    """A sum that the state's rates forbid anyway is told of there."""
    costs = (step for step in account.maximum.best.steps if step.kind in _SET_BY_THE_COUNTY)
    return next((cost for cost in costs if cost.amount < amount <= account.maximum.span.high), None)
