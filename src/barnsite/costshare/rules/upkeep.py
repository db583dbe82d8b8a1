"""Maintenance periods, breaches and repayment."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from barnsite.core.days import add_years
from barnsite.core.facts import known_or
from barnsite.core.findings import Finding, Note
from barnsite.core.words import counted, long_date
from barnsite.costshare.bounds import ZERO
from barnsite.costshare.documents.event import Event
from barnsite.costshare.standing import Account, Standing, Step
from barnsite.law.entries import Value
from barnsite.law.in_force import Law, Rule

_KEPT_AS_LONG_AS_PAID = ("contour_farming", "stripcropping", "crop_rotation")


def maintenance_years(account: Account, law: Law) -> int | None:
    """The longer of the contract's term and the law's least. None if neither is known."""
    practice, least = account.practice, _least_term(account, law)
    paid_for = known_or(practice.years, 0) if practice.practice in _KEPT_AS_LONG_AS_PAID else 0
    return max(known_or(practice.maintenance_years, 0), paid_for, int(least.amount) if least else 0) or None


def _least_term(account: Account, law: Law) -> Value[Decimal] | None:
    id_ = f"maintenance.{known_or(account.practice.practice, '')}"
    return law.number(id_) if id_ in law else None


def maintained_until(account: Account, law: Law) -> date | None:
    start, years = account.installed_on or account.finished_on, maintenance_years(account, law)
    return None if start is None or years is None else add_years(start, years)


def upkeep_findings(standing: Standing) -> Iterator[Finding]:
    for id_, account in standing.accounts.items():
        yield from _long_enough(account, standing.law)
        yield from _breach(account, standing, _repayment_rule(standing, id_))


def upkeep_notes(standing: Standing) -> Iterator[Note]:
    for id_, account in standing.accounts.items():
        if account.claimed > account.paid and "repayment" in account.latest:
            excess = account.claimed - account.paid
            yield Note(f"{excess} that was claimed for {id_} has been repaid. Settle it with DATCP.", "ATCP 50.36", id_)


def _repayment_rule(standing: Standing, subject: str) -> Rule:
    return standing.law.rule("ATCP 50.41(4)(f)" if standing.other_assistance else "ATCP 50.40(9)(k)", subject)


def _long_enough(account: Account, law: Law) -> Iterator[Finding]:
    least, years = _least_term(account, law), account.practice.maintenance_years
    if least and isinstance(years, int):
        rule = law.rule(least.cite, account.practice.id, least)
        verdict = rule.meets if least.holds_for(Decimal(years)) else rule.fails
        yield verdict(
            f"The contract requires {counted(years, 'year')} of maintenance, and the rule at least {least.shown}."
        )


def _breach(account: Account, standing: Standing, rule: Rule) -> Iterator[Finding]:
    breach, demand = account.latest.get("breach"), account.latest.get("repayment_demanded")
    until = maintained_until(account, standing.law)
    if demand and account.paid > ZERO:
        day = long_date(demand.date)
        yield rule.fails(f"The committee demanded repayment on {day}, and the landowner still owes {account.paid}.")
    elif demand:
        yield rule.meets(f"Repayment was demanded on {long_date(demand.date)}, and nothing is owed.")
    elif breach and until and breach.date > until:
        yield rule.read("maintenance_start").not_applicable(
            f"Maintenance ended on {long_date(until)}, before the breach."
        )
    elif breach:
        yield rule.needs_decision(
            f"A breach was found on {long_date(breach.date)}. The committee may withhold payment, and may demand "
            f"back the {account.paid} paid. Then add an event of type breach_cured or repayment_demanded."
        )


def payment_after_breach(payment: Event, account: Account, standing: Standing) -> Iterator[Finding]:
    if demand := account.latest.get("repayment_demanded"):
        message = f"The committee demanded the whole grant back on {long_date(demand.date)}, so no more of it is due."
        yield _repayment_rule(standing, payment.subject).fails(message)
    elif breach := account.latest.get("breach"):
        rule = standing.law.rule(
            "ATCP 50.41(4)(g)" if standing.other_assistance else "ATCP 50.40(9)(m)", payment.subject
        )
        yield rule.needs_decision(f"The breach of {long_date(breach.date)} stands, so the committee may withhold this.")


def repayment_findings(step: Step) -> Iterator[Finding]:
    repayment, paid = step.event, step.before.account_of(step.event).paid
    rule = _repayment_rule(step.before, repayment.subject)
    if repayment.amount <= paid:
        yield rule.meets(f"The landowner repaid {repayment.amount} of the {paid} paid.")
    else:
        yield rule.fails(f"The landowner cannot repay {repayment.amount}: only {paid} stood paid. Check the amount.")
