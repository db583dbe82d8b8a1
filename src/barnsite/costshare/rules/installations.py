"""Whether the installations that are entered for one piece of work agree. The rules would take the last."""

from collections.abc import Iterator
from itertools import combinations

from barnsite.core.facts import known_or
from barnsite.core.findings import Finding
from barnsite.core.words import long_date, number
from barnsite.costshare.cures import recording
from barnsite.costshare.documents.event import Event
from barnsite.costshare.documents.practice import Practice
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


@INSTALLATIONS.under(COUNTY_SETS_RATES)
def installation_agrees_with_the_terms(
    rule: Rule, account: PracticeAccount, history: ContractHistory
) -> Iterator[Finding]:
    terms = history.at_signing.accounts[account.practice.id].practice
    if (units := terms.units_installed) is None:
        return
    larger = (it for it in reversed(account.work) if it.units_installed is not None and units < it.units_installed)
    if entry := next((it for it in larger if _are_comparable(terms.unit, it.unit)), None):
        yield rule.needs_decision(
            f"The installation of {long_date(entry.date)} gives {_work(entry)}, but the practice gives the work "
            f"installed as {_work(terms)}. Correct whichever is wrong."
            + " If that was an earlier year's, enter it as an installation instead."
            * (account.size.years > 1)
        )


def _are_comparable(one: str | None, other: str | None) -> bool:
    return not (one and other) or may_count(one, other)


def _work(done: Event | Practice) -> str:
    return f"{number(done.units_installed or 0, 4)} {done.unit or 'units'}"


def _differing(first: Event, second: Event) -> tuple[str, str] | None:
    costs = first.actual_cost_usd, second.actual_cost_usd
    if None not in costs and costs[0] != costs[1]:
        return f"a cost of {costs[0]}", f"a cost of {costs[1]}"
    one, other = first.units_installed, second.units_installed
    if one is None or other is None or one == other or not _are_comparable(first.unit, second.unit):
        return None
    return _work(first), _work(second)


def _is_further_work(first: Event, second: Event, account: PracticeAccount, history: ContractHistory) -> bool:
    """The second is for another of the contract's years, or a change order comes between the two."""
    if known_or(account.practice.years, 1) > 1 and first.date.year != second.date.year:
        return True
    return any(first.date <= change.date < second.date for change in history.on_the_project(account, "change_order"))
