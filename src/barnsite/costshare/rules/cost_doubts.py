"""Whether a payment rests on a higher cost than is given elsewhere for the finished work. The rules take the last."""

from collections.abc import Iterator
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from barnsite.core.findings import Evidence, Finding
from barnsite.core.money import Money
from barnsite.core.words import long_date
from barnsite.costshare.cures import recording
from barnsite.costshare.documents.event import Event
from barnsite.costshare.standing import ContractHistory, PracticeAccount, ReplayedEvent
from barnsite.costshare.yearly_costs import is_done_yearly
from barnsite.law.in_force import Rule


class _StatedCost(NamedTuple):
    cost: Money
    entry: Event | None
    """None if it stands in the practice's terms."""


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
            f"{rests}, but on {long_date(entry.date)}, after the work was finished, its bills came to {allows}. "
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
    entries = [step.event] if _is_checked_on_more_than_its_bills(step) else []
    if account.work or account.partners or step.before.account_of(step.event).paid:
        entries += _earlier_entries(step.event, account, history)
    yield from (_StatedCost(each.actual_cost_usd, each) for each in entries if each.actual_cost_usd is not None)


def _is_checked_on_more_than_its_bills(step: ReplayedEvent) -> bool:
    """Whether it is a partial payment on finished work, whose own bills the rates have not failed already."""
    payment, account = step.event, step.after.account_of(step.event)
    if payment.is_final or payment.actual_cost_usd is None or payment.date < _finished_on(account):
        return False
    is_checked_on_an_entry = account.actual_cost is not None and account.practice.actual_cost_usd is None
    on_its_bills = step.after.maximum_on(account, payment.actual_cost_usd, finished=False)
    return is_checked_on_an_entry or account.paid <= on_its_bills.span.high


def _earlier_entries(payment: Event, account: PracticeAccount, history: ContractHistory) -> Iterator[Event]:
    """Since the last change of cost: the final payments, the last installation with a cost, and the last bills.

    Bills so far count only if they are for finished work, and nothing gives the cost of all of it. The costs of a
    yearly practice's single years have a rule of their own.
    """
    entries = history.on_the_project(account, "payment", "installed", "change_order")
    seen = {"payment"} if payment.actual_cost_usd is not None or account.actual_cost is not None else set()
    for entry in reversed(list(takewhile(lambda each: each is not payment, entries))):
        if entry.type == "change_order" and entry.eligible_cost_usd is not None:
            return
        if entry.actual_cost_usd is not None and (entry.is_final or not is_done_yearly(account.practice)):
            is_of_all_the_work = entry.type == "installed" or _finished_on(account) <= entry.date
            if entry.is_final or (is_of_all_the_work and entry.type not in seen):
                yield entry
            seen.add(entry.type)


def _finished_on(account: PracticeAccount) -> date:
    """In a contract for several years, an installation is only one year's work."""
    installed = account.installed_on if account.size.years == 1 else None
    certified = (each.date for each in account.work if each.is_final)
    return min(filter(None, (installed, account.practice.certified_on, *certified)), default=date.max)
