"""Whether a payment rests on a higher cost than is given elsewhere for the finished work. The rules take the last."""

from collections.abc import Iterator
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from barnsite.core.facts import known_or
from barnsite.core.findings import Evidence, Finding
from barnsite.core.money import Money
from barnsite.core.words import long_date
from barnsite.costshare.cures import recording
from barnsite.costshare.documents.event import Event
from barnsite.costshare.fund_limits import COUNTY_SETS_RATES
from barnsite.costshare.screening import ContractRules
from barnsite.costshare.standing import ContractHistory, PracticeAccount, ReplayedEvent
from barnsite.law.in_force import Rule

DOUBTED_COST = ContractRules[ReplayedEvent, ContractHistory]()
OTHER_FUND_DOUBTED_COST = ContractRules[ReplayedEvent, ContractHistory]()


class _StatedCost(NamedTuple):
    cost: Money
    entry: Event | None
    """None if it stands in the practice's terms."""


@DOUBTED_COST.under("ATCP 50.42(1)")
@OTHER_FUND_DOUBTED_COST.under(COUNTY_SETS_RATES)
def rests_on_the_lowest_cost(rule: Rule, step: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    account = step.after.account_of(step.event)
    taken = account.actual_cost
    lower = [each for each in _stated_costs(step, history) if taken is None or each.cost < taken]
    if not lower:
        return
    cost, entry = min(lower, key=lambda each: each.cost)
    if account.paid <= (most := step.after.maximum_on(account, cost).span.high):
        return
    rests = "This payment rests on " + ("the estimate" if taken is None else f"a cost of {taken}")
    allows = f"{cost}, on which the rates allow {most}"
    rule = rule.on(Evidence.COMPUTED)
    if entry is None:
        yield rule.needs_decision(
            f"{rests}, but the practice gives its actual cost as {allows}. Check the bills, and correct whichever is "
            "wrong."
        )
    elif entry.type == "payment" and not entry.is_final:
        yield rule.needs_decision(
            f"{rests}, but on {long_date(entry.date)}, when the work was finished, its bills came to {allows}. "
            f"If there are more bills, give their total with this payment. If not, pay {account.paid - most} less."
        )
    else:
        yield rule.needs_decision(
            f"{rests}, but the {entry.noun} of {long_date(entry.date)} gives {allows}. Check the bills, and reverse "
            "whichever entry is wrong."
        ).cured_by(recording("reversal"))


def _stated_costs(step: ReplayedEvent, history: ContractHistory) -> Iterator[_StatedCost]:
    account = step.after.account_of(step.event)
    if (cost := account.practice.actual_cost_usd) is not None:
        yield _StatedCost(cost, None)
    entries = [each for each in account.work if each.type == "installed" and each.actual_cost_usd is not None][-1:]
    if _bills_the_finished_work(step):
        entries.append(step.event)
    if account.partners or step.before.account_of(step.event).paid:
        entries += _earlier_payments(step.event, account, history)
    yield from (_StatedCost(each.actual_cost_usd, each) for each in entries if each.actual_cost_usd is not None)


def _bills_the_finished_work(step: ReplayedEvent) -> bool:
    """Whether a partial payment gives such bills, and keeps to the rates only if more bills are to come."""
    payment, account = step.event, step.after.account_of(step.event)
    if payment.is_final or payment.actual_cost_usd is None or payment.date < _finished_on(account):
        return False
    return account.paid <= step.after.maximum_on(account, payment.actual_cost_usd, finished=False).span.high


def _earlier_payments(payment: Event, account: PracticeAccount, history: ContractHistory) -> Iterator[Event]:
    """Those that give the cost of all the work. Bills so far give way to later bills, and all to a change order."""
    entries = history.on_the_project(account, "payment", "installed", "change_order")
    is_superseded = payment.actual_cost_usd is not None
    for entry in reversed(list(takewhile(lambda each: each is not payment, entries))):
        if entry.type == "change_order" and entry.eligible_cost_usd is not None:
            return
        if entry.type == "payment" and (entry.is_final or (not is_superseded and _finished_on(account) <= entry.date)):
            yield entry
        is_superseded |= entry.actual_cost_usd is not None


def _finished_on(account: PracticeAccount) -> date:
    """In a contract for several years, an installation is only one year's work."""
    is_of_one_year = known_or(account.practice.years, 1) == 1
    days = [each.date for each in account.work if each.is_final or (each.type == "installed" and is_of_one_year)]
    return min([*days, account.practice.certified_on or date.max])
