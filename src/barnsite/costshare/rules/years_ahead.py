"""Payments for years that have not begun. The rule pays by the year, and does not say when a year may be paid."""

from collections.abc import Iterator
from typing import NamedTuple

from barnsite.core.findings import Evidence, Finding, Note
from barnsite.core.money import Money
from barnsite.core.words import counted, long_date
from barnsite.costshare.installed_size import as_installed
from barnsite.costshare.standing import ContractHistory, ReplayedEvent
from barnsite.law.in_force import Rule


class _SoFar(NamedTuple):
    years: int
    most: Money
    """What the rates allow for those years."""
    is_short: bool
    """Whether less was installed than was agreed."""


def _years_begun(step: ReplayedEvent) -> int:
    return max(1, step.event.date.year - step.after.law.on.year + 1)


def years_done(step: ReplayedEvent, history: ContractHistory) -> int:
    """A contract may be signed in the year before its first, and a year may be paid for in the next."""
    account, day = step.after.account_of(step.event), step.event.date
    days = {type_: [each.date for each in history.on_the_project(account, type_)] for type_ in ("installed", "payment")}
    return min(_years_begun(step), max(len({it.year for it in each if it <= day}) for each in days.values()))


def _exceeded(step: ReplayedEvent, begun: int) -> _SoFar | None:
    """None unless more is paid than the years that have begun allow."""
    standing, account = step.after, step.after.account_of(step.event)
    if not account.of_the_state or account.size.years <= begun:
        return None
    installed = as_installed(account, standing.unit_cost(account))
    size, whole = installed.but(years=begun), account.maximum.span.high
    if account.practice.has_upkeep:
        most = standing.resized(account, size).maximum.span.high
    else:  # its estimate and its other money are for all the years
        most = size.part_of(whole, account.size)
    return _SoFar(begun, most, installed != account.size) if most < min(account.paid, whole) else None


def pays_for_the_years_acres(rule: Rule, step: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    """After a short year, the usual yearly sum would otherwise pass as an advance on the later years."""
    if step.event.is_final or step.after.account_of(step.event).size.years == 1:
        return
    if (so_far := _exceeded(step, years_done(step, history))) and so_far.is_short:
        paid = step.after.account_of(step.event).paid
        yield rule.on(Evidence.COMPUTED).needs_decision(
            f"With this payment, {paid} is paid. Less was installed than was agreed, and on that the rates allow "
            f"{so_far.most} for {counted(so_far.years, 'year')}. Pay {paid - so_far.most} less, or ask DATCP whether "
            "later years may be paid in advance."
        )


def years_ahead_notes(history: ContractHistory) -> Iterator[Note]:
    if history.now.other_assistance or not history.now.contract.signing:
        return
    for step in history.of_type("payment"):
        if so_far := _exceeded(step, _years_begun(step)):
            years = step.after.account_of(step.event).size.years
            yield Note(
                f"The payment of {long_date(step.event.date)} pays for years that have not begun. The contract is for "
                f"{years} years, and the rates allow {so_far.most} for {counted(so_far.years, 'year')}. The committee "
                "must document that a practice is installed before it pays, but the text that barnsite has does not "
                "say whether later years may be paid in advance. Ask DATCP.",
                "ATCP 50.40(11)(b)",
                step.event.subject,
            )
