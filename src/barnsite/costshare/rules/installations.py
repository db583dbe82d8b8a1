"""Whether the installations that are entered for one piece of work agree. The rules would take the last."""

from collections.abc import Iterator
from itertools import combinations

from barnsite.core.facts import known_or
from barnsite.core.findings import Finding
from barnsite.core.words import long_date, number
from barnsite.costshare.cures import recording
from barnsite.costshare.documents.event import Event
from barnsite.costshare.fund_limits import COUNTY_SETS_RATES
from barnsite.costshare.screening import ContractRules
from barnsite.costshare.standing import ContractHistory, PracticeAccount
from barnsite.costshare.units import may_count
from barnsite.law.in_force import Rule

INSTALLATIONS = ContractRules[PracticeAccount, ContractHistory]()


@INSTALLATIONS.under(COUNTY_SETS_RATES)
def installations_agree(rule: Rule, account: PracticeAccount, history: ContractHistory) -> Iterator[Finding]:
    for first, second in combinations((event for event in account.work if event.type == "installed"), 2):
        if (figures := _differing(first, second)) and not _is_further_work(first, second, account, history):
            yield rule.needs_decision(
                f"The installation of {long_date(first.date)} gives {figures[0]}, but that of "
                f"{long_date(second.date)} gives {figures[1]}. Reverse whichever entry is wrong. If the work was "
                "done in parts, keep one installation that gives the figures for all of it."
            ).cured_by(recording("reversal"))
            return


def _differing(first: Event, second: Event) -> tuple[str, str] | None:
    costs = first.actual_cost_usd, second.actual_cost_usd
    if None not in costs and costs[0] != costs[1]:
        return f"a cost of {costs[0]}", f"a cost of {costs[1]}"
    if first.unit and second.unit and not may_count(first.unit, second.unit):
        return None
    one, other = first.units_installed, second.units_installed
    if one is None or other is None or one == other:
        return None
    return f"{number(one, 4)} {first.unit or 'units'}", f"{number(other, 4)} {second.unit or 'units'}"


def _is_further_work(first: Event, second: Event, account: PracticeAccount, history: ContractHistory) -> bool:
    """The second is for another of the contract's years, or a change order comes between the two."""
    if known_or(account.practice.years, 1) > 1 and first.date.year != second.date.year:
        return True
    return any(first.date <= change.date < second.date for change in history.on_the_project(account, "change_order"))
