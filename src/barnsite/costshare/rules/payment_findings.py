"""Every rule on a payment, under its paragraph and in the order in which a review gives them."""

from collections.abc import Iterator

from barnsite.core.facts import known_or
from barnsite.core.findings import Finding, Outcome
from barnsite.costshare.fund_limits import COUNTY_SETS_RATES
from barnsite.costshare.rules import (
    as_built,
    claims,
    cost_doubts,
    doubts,
    installed_units,
    payments,
    yearly_cost_doubts,
    years_ahead,
)
from barnsite.costshare.rules.bars import BARS_TO_PAYMENT
from barnsite.costshare.rules.conditions import condition_findings
from barnsite.costshare.rules.documentation import documentation
from barnsite.costshare.rules.double_payment import DOUBLE_PAYMENT, PAID_TWICE
from barnsite.costshare.rules.duties import BEFORE_PAYING
from barnsite.costshare.rules.repeated_entries import is_not_entered_twice
from barnsite.costshare.rules.upkeep import upkeep_rules
from barnsite.costshare.screening import ContractRules
from barnsite.costshare.standing import ContractHistory, ReplayedEvent
from barnsite.law.in_force import Rule

_PaymentRules = ContractRules[ReplayedEvent, ContractHistory]


def _is_a_new_payment(rule: Rule, step: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    twice = list(is_not_entered_twice(rule, step, history))
    yield from twice or doubts.follows_the_final_payment(rule, step, history)


_ON_THE_SUM = (payments.within_the_award, payments.within_the_rates)
_ON_THE_WORK = (
    as_built.pays_for_what_was_installed,
    as_built.pays_for_no_more_cover_than_allowed,
    installed_units.is_counted_in_the_contracts_unit,
    installed_units.hides_no_shortfall,
    as_built.funds_together_stay_within_the_bills,
    cost_doubts.rests_on_the_lowest_cost,
    yearly_cost_doubts.keeps_to_the_years_costs,
)
_ON_THE_PAYEE = (
    ("ATCP 50.40(13)", payments.goes_to_the_landowner),
    (payments.OTHER_PAYEES["multi_party"], payments.multi_party_check),
    (payments.OTHER_PAYEES["assignee"], payments.assignee),
)
_WHATEVER_THE_SUM = _PaymentRules(*_ON_THE_PAYEE, ("ATCP 50.40(13)", doubts.check_is_in_another_name))

FROM_ANOTHER_FUND = _PaymentRules(
    *((COUNTY_SETS_RATES, applies) for applies in (_is_a_new_payment, *_ON_THE_SUM, *_ON_THE_WORK))
)
FROM_DATCP = _PaymentRules(
    (COUNTY_SETS_RATES, _is_a_new_payment),
    *(("ATCP 50.42(1)", applies) for applies in _ON_THE_SUM),
    ("ATCP 50.42(2)(e)", payments.silurian_update_was_in_time),
    *(("ATCP 50.42(1)", applies) for applies in _ON_THE_WORK),
)
IN_ITS_YEAR = _PaymentRules(
    ("ATCP 50.34(6)", claims.paid_in_the_grant_year), ("ATCP 50.42(1)", years_ahead.pays_for_the_years_acres)
)
OF_A_COST_SHARE = _PaymentRules(
    ("ATCP 50.40(12)(b)", payments.part_has_its_own_benefit),
    ("ATCP 50.40(12)(c)", payments.partial_payments_are_capped),
    *_ON_THE_PAYEE,
    ("ATCP 50.40(12)(c)", payments.was_no_partial_payment),
    ("ATCP 50.40(13)", doubts.check_is_in_another_name),
)


def payment_findings(step: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    standing, law, subject = step.before, step.before.law, step.event.subject
    account = standing.account_of(step.event)
    upkeep = upkeep_rules(standing, account).payment.apply(law, subject, account)
    if not account.of_the_state:
        yield from (*FROM_ANOTHER_FUND.apply(law, subject, step, history), *upkeep)
        return
    yield from (*FROM_DATCP.apply(law, subject, step, history), *_bars_of_the_practice(step), *upkeep)
    yield from IN_ITS_YEAR.apply(law, subject, step, history)
    if not standing.other_assistance:
        yield from documentation(step, history)
        yield from OF_A_COST_SHARE.apply(law, subject, step, history)
        yield from BEFORE_PAYING.apply(law, subject, history, step)


def bars_to_claiming(claim: ReplayedEvent, paid: list[ReplayedEvent], history: ContractHistory) -> Iterator[Finding]:
    """What forbids the claimed payments, apart from their sums and their papers, which a claim tests for itself.

    The practice is judged as it stands at the claim, since a change order or a repayment may have put it right.
    """
    yield from _bars_of_the_practice(claim)
    for step in () if claim.before.other_assistance else paid:
        yield from _WHATEVER_THE_SUM.apply(claim.before.law, step.event.subject, step, history)
        yield from BEFORE_PAYING.apply(claim.before.law, step.event.subject, history, step)


def _bars_of_the_practice(step: ReplayedEvent) -> Iterator[Finding]:
    """Of the rules on the practice itself, only the findings that stop a payment."""
    standing, law, subject = step.before, step.before.law, step.event.subject
    account = standing.account_of(step.event)
    yield from (f for f in BARS_TO_PAYMENT.apply(law, subject, standing, account.practice) if not f.outcome.ok)
    yield from (f.but(subject=subject) for f in condition_findings(standing, account) if f.outcome is Outcome.FAILS)
    stopping = (
        (Outcome.FAILS, Outcome.NEEDS_FACTS) if known_or(account.practice.other_funding, ()) else (Outcome.FAILS,)
    )
    yield from (f for f in DOUBLE_PAYMENT.apply(law, subject, standing, account) if f.outcome in stopping)
    yield from PAID_TWICE.apply(law, subject, step.after, step.after.account_of(step.event))
