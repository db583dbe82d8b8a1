"""The county's side of the money: spending a grant in its year, and claiming it back from DATCP."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import takewhile

from barnsite.core.days import days_between
from barnsite.core.facts import known_or
from barnsite.core.findings import Evidence, Finding
from barnsite.core.words import long_date
from barnsite.costshare.claim_lines import amounts_covered
from barnsite.costshare.cures import enter_that, recording
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.documents.values import fund_phrase
from barnsite.costshare.inspections import standing_breach
from barnsite.costshare.screening import ContractRules, passes_unseen
from barnsite.costshare.standing import ContractHistory, PracticeAccount, ReplayedEvent
from barnsite.costshare.sums import ZERO, total
from barnsite.law.in_force import Law, Rule

CLAIM = ContractRules[ReplayedEvent]()
CLAIM_AMONG_OTHERS = ContractRules[ReplayedEvent, ContractHistory]()
REIMBURSEMENT = ContractRules[ReplayedEvent]()
COVERING = ContractRules[ReplayedEvent]()
RETURN = ContractRules[ReplayedEvent]()
KEPT_FUNDS = ContractRules[PracticeAccount, ContractHistory]()
SETTLED = ContractRules[PracticeAccount]()

_MONTHS = {"February": 2, "April": 4, "December": 12}


def yearly_day(id_: str, year: int, law: Law) -> date:
    """The day of a legal value that comes round each year, such as April 15."""
    value = law.number(id_)
    return date(year, _MONTHS[value.unit], 1) + timedelta(int(value.amount) - 1)


def last_day_to_spend(grant_year: int, law: Law, *, extended: bool) -> date:
    more_years = int(law.number("extension_years").amount) if extended and "ATCP 50.34(6)" in law else 0
    return date(grant_year + more_years, 12, 31)


def last_day_to_claim(grant_year: int, law: Law, *, extended: bool) -> date:
    return last_day_to_spend(grant_year, law, extended=extended) + timedelta(int(law.number("claim_days").amount))


def paid_in_the_grant_year(rule: Rule, step: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    account = history.now.account_of(step.event)
    year = account.practice.year_of_funds(rule.law.on)
    rule = rule.using(rule.law.number("extension_years")).on(Evidence.COMPUTED)
    last = last_day_to_spend(year, rule.law, extended=account.extended)
    if step.event.date.year < year:
        early = f"It is paid before the {year} funds begin, so DATCP may not reimburse it from them."
        yield rule.needs_decision(f"{early} Check the date and the grant year.")
        return
    if year < step.event.date.year <= last.year and (doubt := _late_extension(rule, account, history)):
        yield doubt
        return
    if passes_unseen(rule, step.event.date <= last):
        return
    late = f"The {year} funds ended on {long_date(last)}, so DATCP may not reimburse this."
    if step.event.date <= last:
        yield rule.meets(f"It is paid by {long_date(last)}, the last day for these funds.")
    elif account.extended:
        yield rule.needs_decision(late + _if_of_another_year(account))
    else:
        message = f"{late} If DATCP extended the project, " + enter_that("extended") + "."
        yield rule.needs_decision(message + _if_of_another_year(account)).cured_by(recording("extended"))


@KEPT_FUNDS.under("ATCP 50.34(6)")
def extended_in_time(rule: Rule, account: PracticeAccount, history: ContractHistory) -> Iterator[Finding]:
    """The ledger counts on an extension before any payment does."""
    rule = rule.on(Evidence.COMPUTED)
    if account.extended and account.open and (doubt := _late_extension(rule, account, history, "The award is kept")):
        yield doubt


@KEPT_FUNDS.under("ATCP 50.34(6)")
def awarded_from_funds_that_last(rule: Rule, account: PracticeAccount, _: ContractHistory) -> Iterator[Finding]:
    """Once there is a payment, the question is asked of that."""
    year = account.practice.grant_year
    if not isinstance(year, int) or year >= rule.law.on.year or not account.open or "payment" in account.latest:
        return
    if (last := last_day_to_spend(year, rule.law, extended=account.extended)) >= rule.law.on:
        return
    rule = rule.using(rule.law.number("extension_years")).on(Evidence.COMPUTED)
    message = (
        f"The {year} funds ended on {long_date(last)}, before the signing, so DATCP may not reimburse this award. "
        "Check the grant year."
    )
    if last_day_to_spend(year, rule.law, extended=True) < rule.law.on:
        yield rule.needs_decision(message)
    else:
        message += " If DATCP extended the project, " + enter_that("extended") + "."
        yield rule.needs_decision(message).cured_by(recording("extended"))


def _if_of_another_year(account: PracticeAccount) -> str:
    if isinstance(account.practice.grant_year, int):
        return ""
    key = Practice.mention("grant_year", f"practices.{account.practice.id}")
    return " barnsite took the year of signing for the year of the funds. If that is wrong, answer " + key + "."


def _late_extension(
    rule: Rule, account: PracticeAccount, history: ContractHistory, what: str = "This is in time"
) -> Finding | None:
    """DATCP grants extensions in the spring, so one that is dated by then covers the payments of the winter too."""
    year = account.practice.year_of_funds(rule.law.on)
    extensions = (step.event for step in history.of_type("extended"))
    first = next(event for event in extensions if event.practice in (None, account.practice.id))
    if first.date <= (usual := yearly_day("extension_decision_day", year + 1, rule.law)):
        return None
    finding = rule.using(rule.law.number("extension_decision_day")).needs_decision(
        f"{what} only if DATCP extended the {year} funds. The extension is dated {long_date(first.date)}, but "
        f"DATCP normally decides by {long_date(usual)}. Check the date against DATCP's approval."
    )
    return finding.cured_by(recording("reversal"))


@CLAIM.under("ATCP 50.34(3)")
def claims_only_what_is_paid(rule: Rule, step: ReplayedEvent) -> Iterator[Finding]:
    account, rule = step.after.account_of(step.event), rule.on(Evidence.COMPUTED)
    claimed, paid = account.claimed, account.paid
    most = step.after.payable(account).high
    if passes_unseen(rule, account.of_the_state and claimed <= min(paid, most)):
        return
    if not account.of_the_state:
        yield rule.fails(
            f"The {fund_phrase(str(account.practice.fund))} is not DATCP's, so DATCP does not reimburse it."
        )
    elif most < claimed <= paid:
        yield rule.needs_decision(
            f"With this claim, {claimed} is claimed, but only {most} could be paid for this practice. Claim "
            f"{claimed - most} less, or ask DATCP."
        )
    elif claimed <= paid:
        yield rule.meets(f"With this claim, {claimed} is claimed, of {paid} paid.")
    else:
        message = f"With this claim, {claimed} is claimed, but DATCP reimburses only the {paid} that was paid"
        message += f" by {long_date(step.event.date)}. Claim {claimed - paid} less, or correct the date."
        yield rule.fails(message, measured=str(claimed), limit=str(paid))


@CLAIM_AMONG_OTHERS.under("ATCP 50.34(3)")
def claims_each_payment_once(rule: Rule, claim: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    """An earlier claim may have asked for only a part of a payment, so this fails only where nothing was left."""
    event, rule = claim.event, rule.on(Evidence.COMPUTED)
    if not event.covers:
        return
    earlier = takewhile(lambda step: step.entry is not claim.entry, history.of_type("claim"))
    claims = [step.event for step in earlier if step.event.practice == event.practice]
    paid = {step.event.id: step.event for step in history.of_type("payment") if step.event.practice == event.practice}
    for payment in (paid[id_] for id_ in event.covers if id_ in paid):
        for other in (other for other in claims if payment.id in (other.covers or ())):
            if other.amount >= total(paid[id_].amount for id_ in other.covers or () if id_ in paid):
                day = long_date(other.date)
                yield rule.fails(f"The payment of {payment.amount} was claimed on {day}, and may be claimed only once.")


@COVERING.under("ATCP 50.34(3)")
def is_within_what_it_covers(rule: Rule, step: ReplayedEvent) -> Iterator[Finding]:
    entry, event = step.entry, step.event
    if not (entry.covers and (entry.lines or entry.practice)):
        return
    covered = amounts_covered(entry, known_or(step.before.contract.events, ())).get(event.practice or "", ZERO)
    if event.amount > covered:
        yield (
            rule.on(Evidence.COMPUTED)
            .needs_decision(
                f"This {event.noun} gives {event.amount} for "
                + step.before.account_of(event).practice.short_name
                + f", but what it covers comes to {covered} for that practice. Correct the amount, or what it covers."
            )
            .cured_by(recording("reversal"))
        )


@CLAIM_AMONG_OTHERS.under("ATCP 50.34(3)")
def claimed_in_time(rule: Rule, step: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    account, law = history.now.account_of(step.event), rule.law
    year, days = account.practice.year_of_funds(law.on), law.number("claim_days")

    def is_in_time(*, extended: bool) -> bool:
        return bool(days.holds_for(days_between(last_day_to_spend(year, law, extended=extended), step.event.date)))

    if not account.of_the_state or is_in_time(extended=False):
        return
    rule = rule.using(days).on(Evidence.COMPUTED)
    if not is_in_time(extended=account.extended):
        last = long_date(last_day_to_claim(year, law, extended=account.extended))
        message = f"Claims on these funds were due by {last}. Ask DATCP whether it will take this one."
        yield rule.needs_decision(message + _if_of_another_year(account))
    elif doubt := _late_extension(rule, account, history):
        yield doubt


@CLAIM.under("ATCP 50.34(3)")
def claims_no_broken_contract(rule: Rule, step: ReplayedEvent) -> Iterator[Finding]:
    account, certifies = step.before.account_of(step.event), "A claim certifies that the contract's terms are met"
    if demand := account.latest.get("repayment_demanded"):
        yield rule.fails(f"{certifies}, but the committee demanded the grant back on {long_date(demand.date)}.")
    elif breach := standing_breach(account, rule.law):
        message = f"{certifies}, but the breach of {long_date(breach.date)} is not cured."
        yield rule.needs_decision(message).cured_by(recording("breach_cured"))


@CLAIM.under("ATCP 50.41(5)")
def terms_met_before_claiming(rule: Rule, step: ReplayedEvent) -> Iterator[Finding]:
    if not step.before.other_assistance:
        return
    if proof := step.after.account_of(step.event).latest.get("terms_met"):
        yield rule.meets(f"That the landowner met the terms was documented on {long_date(proof.date)}.")
    else:
        message = "Before claiming, document that the landowner met the terms, and " + enter_that("terms_met") + "."
        yield rule.fails(message).cured_by(recording("terms_met"))


@REIMBURSEMENT.under("ATCP 50.34(3)")
def reimburses_only_what_is_claimed(rule: Rule, step: ReplayedEvent) -> Iterator[Finding]:
    account, rule = step.after.account_of(step.event), rule.on(Evidence.COMPUTED)
    reimbursed, claimed = account.reimbursed, account.claimed
    if passes_unseen(rule, reimbursed <= claimed):
        return
    if reimbursed <= claimed:
        yield rule.meets(f"With this, DATCP has reimbursed {reimbursed}, of {claimed} claimed.")
    else:
        message = f"With this, DATCP has reimbursed {reimbursed}, but {claimed} was claimed"
        message += f" by {long_date(step.event.date)}. Enter the claim first."
        yield rule.fails(message, measured=str(reimbursed), limit=str(claimed)).cured_by(recording("claim"))


@RETURN.under("ATCP 50.34(3)")
def returns_only_what_was_reimbursed(rule: Rule, step: ReplayedEvent) -> Iterator[Finding]:
    amount, reimbursed = step.event.amount, step.before.account_of(step.event).reimbursed
    if amount <= reimbursed:
        yield rule.on(Evidence.COMPUTED).meets(
            f"The county returned {amount} of the {reimbursed} that DATCP reimbursed."
        )
    else:
        message = (
            f"The county cannot return {amount}: by {long_date(step.event.date)}, DATCP had reimbursed {reimbursed}."
        )
        yield rule.on(Evidence.COMPUTED).fails(message)


@SETTLED.under("ATCP 50.34(3)")
def datcp_has_paid_only_what_stands_paid(rule: Rule, account: PracticeAccount) -> Iterator[Finding]:
    if "repayment" not in account.latest:  # otherwise the finding is on the claim or the reimbursement itself
        return
    if owed := account.owed_to_datcp:
        finding = rule.on(Evidence.COMPUTED).needs_decision(
            f"DATCP has reimbursed {account.reimbursed}, and since the landowner's repayment {account.paid} stands "
            f"paid. The county owes DATCP {owed}. Settle that with DATCP, and " + enter_that("returned") + "."
        )
        yield finding.cured_by(recording("returned"))
    if excess := account.overclaimed:
        yield rule.on(Evidence.COMPUTED).needs_decision(
            f"The landowner has repaid {excess} that is claimed from DATCP. Tell DATCP, reverse the claim, and claim "
            "whatever is still paid."
        )
