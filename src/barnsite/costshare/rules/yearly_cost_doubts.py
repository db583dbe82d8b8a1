"""Whether a yearly practice's costs so far bear out a payment. Its estimate and other money are for all the years."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import pairwise, takewhile
from typing import NamedTuple

from barnsite.core.findings import Evidence, Finding
from barnsite.core.money import Money
from barnsite.core.words import counted
from barnsite.costshare.documents.event import Event
from barnsite.costshare.rules.years_ahead import years_done
from barnsite.costshare.standing import ContractHistory, PracticeAccount, ReplayedEvent
from barnsite.costshare.sums import total
from barnsite.costshare.yearly_costs import cost_of_all_the_work, costs_by_year, is_done_yearly
from barnsite.law.in_force import Rule


class _Bills(NamedTuple):
    cost: Money
    years: int
    """How many years they may be for."""


def keeps_to_the_years_costs(rule: Rule, step: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    account = step.after.account_of(step.event)
    if not is_done_yearly(account.practice):
        return
    if not (bills := _lowest_bills(step, history)):
        return
    most = _allowed(step, bills, years_done(step, history))
    if most < account.paid <= step.after.payable(account).high and not _fails_on_its_own_bills(step):
        yield rule.on(Evidence.COMPUTED).needs_decision(
            f"With this payment, {account.paid} is paid. The bills may come to only {bills.cost} for "
            f"{counted(bills.years, 'year')} of the {account.size.years}, and then the rates allow {most} so far. "
            f"Give the cost of all the years' work so far with the payment, or pay {account.paid - most} less."
        )


def _lowest_bills(step: ReplayedEvent, history: ContractHistory) -> _Bills | None:
    """A year's cost may be entered after its payment. A final payment's own cost is left to the rates."""
    payment, account = step.event, history.now.account_of(step.event)
    work = [event for event in account.work if payment.is_final or event.date.year <= payment.date.year]
    if payment.actual_cost_usd is None:
        earlier = takewhile(lambda each: each is not step, history.of_type("payment"))
        own = (_of_a_payment(each, history) for each in earlier if each.event.practice == payment.practice)
        return max(
            filter(None, (*reversed(list(own)), _of_the_work(account, work))), key=lambda it: it.years, default=None
        )
    whole = cost_of_all_the_work(account.practice, work)
    if whole is not None and whole < payment.actual_cost_usd:
        return _Bills(whole, account.size.years)
    return None if payment.is_final else _of_a_payment(step, history)


def _of_a_payment(step: ReplayedEvent, history: ContractHistory) -> _Bills | None:
    cost, years = step.event.actual_cost_usd, step.after.account_of(step.event).size.years
    return None if cost is None else _Bills(cost, min(years_done(step, history), years))


def _of_the_work(account: PracticeAccount, work: Iterable[Event]) -> _Bills | None:
    """Costs that rise from year to year may be running totals, unless the practice gives the whole."""
    if not (costs := costs_by_year(work)):
        return None
    if account.practice.actual_cost_usd is None and all(first < then for first, then in pairwise(costs.values())):
        last = max(costs)
        return _Bills(costs[last], min(last - (account.begun or last) + 1, account.size.years))
    return _Bills(total(costs.values()), min(len(costs), account.size.years))


def _allowed(step: ReplayedEvent, bills: _Bills, done: int) -> Money:
    """The share of the years done, if the other years cost alike. It is no less than if there were no more bills."""
    account = step.after.account_of(step.event)
    years, least = account.size.years, step.after.maximum_on(account, bills.cost).span.high
    if step.event.is_final and done <= bills.years:
        return least
    projected = Money.floor(Fraction(bills.cost.dollars) * years / bills.years)
    whole = step.after.maximum_on(account, projected).span.high
    return max(least, Money.floor(Fraction(whole.dollars) * min(done, years) / years))


def _fails_on_its_own_bills(step: ReplayedEvent) -> bool:
    payment, account = step.event, step.after.account_of(step.event)
    if account.actual_cost is not None:
        return False
    return step.after.maximum_on(account, payment.actual_cost_usd, finished=False).span.high < account.paid
