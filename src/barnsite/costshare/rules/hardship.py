"""Whether the hardship rate may be used: s. ATCP 50.42(4) and (5)."""

from collections.abc import Iterator

from barnsite.core.facts import Nil, Unknown
from barnsite.core.findings import Evidence, Finding
from barnsite.core.words import listed, long_date
from barnsite.costshare.hardship import hardship_conditions
from barnsite.costshare.screening import ContractRules
from barnsite.costshare.standing import PracticeAccount, Standing
from barnsite.law.in_force import Rule

HARDSHIP = ContractRules[Standing]()


@HARDSHIP.under("ATCP 50.42(4)")
def qualifies(rule: Rule, standing: Standing) -> Iterator[Finding]:
    papers, hardship = standing.contract.hardship, standing.hardship
    if isinstance(papers, Nil):
        yield rule.not_applicable("No economic hardship is claimed.")
    elif hardship is True:
        yield rule.on(Evidence.CERTIFIED).meets("The farmer's economic hardship is certified and sworn to.")
    elif isinstance(hardship, Unknown):
        doubt = "It is not known whether there is an economic hardship"
        if set(hardship.needs) & set(standing.maximum.doubt.needs):
            yield rule.needs(hardship, f"{doubt}.")
        else:
            yield rule.not_applicable(f"{doubt}, but a hardship would not change the maximum.")
    elif not isinstance(papers, Unknown) and not standing.hardship_invalidation:
        conditions = hardship_conditions(standing.contract.landowner, papers, rule.law)
        unmet = [condition for condition in conditions if condition.holds is False]
        yield _denied(rule.law.rule(unmet[0].cite), standing, listed(condition.if_not for condition in unmet))


@HARDSHIP.under("ATCP 50.42(5)")
def not_invalidated(rule: Rule, standing: Standing) -> Iterator[Finding]:
    if (event := standing.hardship_invalidation) and not isinstance(standing.contract.hardship, Nil | Unknown):
        yield _denied(rule, standing, f"DATCP invalidated the hardship on {long_date(event.date)}")


def _denied(rule: Rule, standing: Standing, why: str) -> Finding:
    """A claim of hardship that does not hold fails only if an award depends on it."""
    message = f"The hardship rate cannot be used: {why}."
    relied_on = any(_needs_hardship(standing, account) for account in standing.accounts.values())
    return rule.fails(message) if relied_on else rule.not_applicable(message)


def _needs_hardship(standing: Standing, account: PracticeAccount) -> bool:
    """Whether an award is too high, and hardship would allow more."""
    allowed = account.maximum.span.high
    return account.award.low > allowed and standing.maximum_in_hardship(account).span.high > allowed
