"""The county's side of the money: spending a grant in its year, and claiming it back from DATCP."""

from collections.abc import Iterator
from datetime import date, timedelta

from barnsite.core.days import days_between
from barnsite.core.findings import Finding
from barnsite.core.words import long_date
from barnsite.costshare.documents.event import Event
from barnsite.costshare.standing import Account, Step
from barnsite.law.in_force import Law


def last_day_to_spend(grant_year: int, law: Law, *, extended: bool) -> date:
    more_years = int(law.number("extension_years").amount) if extended else 0
    return date(grant_year + more_years, 12, 31)


def last_day_to_claim(grant_year: int, law: Law, *, extended: bool) -> date:
    return last_day_to_spend(grant_year, law, extended=extended) + timedelta(int(law.number("claim_days").amount))


def paid_in_time(payment: Event, account: Account, law: Law) -> Iterator[Finding]:
    if not isinstance(year := account.practice.grant_year, int):
        return
    rule = law.rule("ATCP 50.34(6)", payment.subject, law.number("extension_years"))
    last = last_day_to_spend(year, law, extended=account.extended)
    if payment.date <= last:
        yield rule.meets(f"It is paid by {long_date(last)}, the last day for these funds.")
    else:
        cure = "" if account.extended else " If DATCP extended the project, add an event of type extended."
        yield rule.needs_decision(
            f"The {year} funds ended on {long_date(last)}, so DATCP may not reimburse this.{cure}"
        )


def claim_findings(step: Step) -> Iterator[Finding]:
    claim, law, account = step.event, step.before.law, step.after.account_of(step.event)
    rule, claimed, paid = law.rule("ATCP 50.34(3)", claim.subject), account.claimed, account.paid
    if claimed <= paid:
        yield rule.meets(f"With it {claimed} is claimed, of {paid} paid.")
    else:
        message = f"DATCP only reimburses. With it {claimed} is claimed, but the county has paid {paid}."
        yield rule.fails(f"{message} Claim {claimed - paid} less.", measured=str(claimed), limit=str(paid))
    if isinstance(year := account.practice.grant_year, int):
        last = last_day_to_claim(year, law, extended=account.extended)
        days = law.number("claim_days")
        if not days.holds_for(days_between(last_day_to_spend(year, law, extended=account.extended), claim.date)):
            message = f"Claims on these funds were due by {long_date(last)}. Ask DATCP whether it will take this one."
            yield rule.using(days).needs_decision(message)
    if step.before.other_assistance:
        rule = law.rule("ATCP 50.41(5)", claim.subject)
        if proof := account.latest.get("terms_met"):
            yield rule.meets(f"That the landowner met the terms was documented on {long_date(proof.date)}.")
        else:
            yield rule.fails("Document that the landowner met the terms before claiming: an event of type terms_met.")


def reimbursement_findings(step: Step) -> Iterator[Finding]:
    account = step.after.account_of(step.event)
    rule = step.before.law.rule("ATCP 50.34(3)", step.event.subject)
    reimbursed, claimed = account.reimbursed, account.claimed
    if reimbursed <= claimed:
        yield rule.meets(f"With it DATCP has reimbursed {reimbursed}, of {claimed} claimed.")
    else:
        message = f"With it DATCP has reimbursed {reimbursed}, but only {claimed} was claimed. Enter the claim first."
        yield rule.fails(message, measured=str(reimbursed), limit=str(claimed))
