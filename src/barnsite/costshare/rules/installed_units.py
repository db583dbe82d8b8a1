"""Whether the work installed is given in a unit in which a payment can be checked against it."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from barnsite.core.findings import Finding
from barnsite.core.words import listed, number
from barnsite.costshare.documents.event import Event
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.installed_size import as_installed
from barnsite.costshare.sizes import acres_by_year
from barnsite.costshare.standing import ContractHistory, PracticeAccount, ReplayedEvent
from barnsite.costshare.units import ACRES, are_one_unit, may_count, needs_converting, unit_called
from barnsite.law.in_force import Rule


def is_counted_in_the_contracts_unit(rule: Rule, step: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    account = history.now.account_of(step.event)
    if (work := account.practice).units_installed is None or not work.unit:
        return
    cost = history.now.unit_cost(account)
    units = [*([cost.per] if cost else ()), *[ACRES] * isinstance(work.acres, Decimal)]
    if any(are_one_unit(work.unit, each) for each in units):
        return
    if unit := next((each for each in units if needs_converting(work.unit, each)), None):
        yield rule.needs_decision(
            f"The work installed is given as {work_installed(account)}, but the contract counts it in "
            f"{unit_called(unit)}. Give it in that unit, so that the payment can be checked against it."
        )


def hides_no_shortfall(rule: Rule, step: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    """The rules take the last installation's figure, which says nothing of an earlier one in another unit."""
    account = history.now.account_of(step.event)
    if step.event.final is False or not (unit := account.practice.unit) or not account.work:
        return
    stated: tuple[Practice | Event, ...] = (history.at_signing.account_of(step.event).practice, *account.work)
    last_in_each = {
        unit_called(it.unit): (it.units_installed, it.unit) for it in stated if it.unit and it.units_installed
    }
    for units, other in (pair for pair in last_in_each.values() if not may_count(pair[1], unit)):
        earlier = replace(account, practice=account.practice.but(units_installed=units, unit=other))
        size = as_installed(earlier, history.now.unit_cost(account))
        if size != account.size and size.part_of(account.award.high, account.size) < account.paid:
            yield rule.needs_decision(
                f"The work installed is given as {work_installed(earlier)}, which is less than was agreed, and later "
                f"as {work_installed(account)}. Give the whole of it in {other}."
            )


def work_installed(account: PracticeAccount) -> str:
    work = account.practice
    years = acres_by_year(account.work, work.unit) if account.size.years > 1 else {}
    unit = f" {work.unit}" if work.unit else ""
    if len(years) > 1:
        return listed(f"{number(acres, 4)}{unit} in {year}" for year, acres in years.items())
    return f"{number(work.units_installed or 0, 4)}{unit}"
