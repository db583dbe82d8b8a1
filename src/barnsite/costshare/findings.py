"""Every finding for a contract and for each of its events."""

from collections.abc import Iterable, Iterator
from datetime import date
from itertools import chain

from barnsite.core.facts import Unknown, missing
from barnsite.core.findings import Finding, Note, Outcome
from barnsite.core.messages import say
from barnsite.core.words import listed, long_date
from barnsite.costshare.cures import recording
from barnsite.costshare.documents.event import Event
from barnsite.costshare.rules.amounts import amount_findings
from barnsite.costshare.rules.changes import CHANGE_ORDER, OTHER_FUND_CHANGE
from barnsite.costshare.rules.claims import (
    CLAIM,
    CLAIM_AMONG_OTHERS,
    COVERING,
    KEPT_FUNDS,
    REIMBURSEMENT,
    RETURN,
    SETTLED,
)
from barnsite.costshare.rules.differences import CLAIM_DESPITE_DIFFERENCES, DIFFERENCES
from barnsite.costshare.rules.documentation import CERTIFICATE, documentation
from barnsite.costshare.rules.double_payment import ENTERED_TWICE
from barnsite.costshare.rules.doubts import DOUBTED_TERMS
from barnsite.costshare.rules.duties import BEFORE_PAYING, duty_notes, stacking_notes
from barnsite.costshare.rules.eligibility import OF_ANOTHER_FUND, eligibility_findings, eligibility_notes
from barnsite.costshare.rules.fund_doubts import DOUBTED_FUND
from barnsite.costshare.rules.installations import INSTALLATIONS
from barnsite.costshare.rules.payment_findings import bars_to_claiming, payment_findings
from barnsite.costshare.rules.payments import CUT_SINCE_PAYING
from barnsite.costshare.rules.repeated_entries import REPEATED
from barnsite.costshare.rules.size_doubts import DOUBTED_SIZE
from barnsite.costshare.rules.terms import term_findings
from barnsite.costshare.rules.upkeep import upkeep_findings, upkeep_rules
from barnsite.costshare.rules.years_ahead import years_ahead_notes
from barnsite.costshare.screening import ContractRules, is_screening
from barnsite.costshare.standing import ContractHistory, PracticeAccount, ReplayedEvent, Standing
from barnsite.law.citations import is_within
from barnsite.law.in_force import Law, Rule

HAS_PRACTICES = ContractRules[Standing]()
CLAIMED_PAYMENTS = ContractRules[ReplayedEvent, ContractHistory]()
REVERSED_PAYMENT = ContractRules[Event]()

_COME_FIRST = ("recorded", "bids_taken", "datcp_approved", "certified", "terms_met", "claim")
_MAY_COUNT_TWICE = ("change_order", "repayment", "returned")
"""A payment has the same rule among its own, and claims are held to what was paid."""
_BEAR_ON_A_PAYMENT = ("change_order", "installed", "certified", "inspected", "payment")


def all_findings(history: ContractHistory) -> Iterator[Finding]:
    yield from contract_findings(history)
    for step in history.steps:
        yield from event_findings(step, history)
    for event, reversal in history.reversed:
        if event.type == "payment":
            yield from REVERSED_PAYMENT.apply(history.now.law, event.subject, reversal)


def contract_findings(history: ContractHistory) -> Iterator[Finding]:
    standing = history.now
    yield from HAS_PRACTICES.apply(standing.law, None, standing)
    parts = [amount_findings(history), ENTERED_TWICE.apply(standing.law, None, standing)]
    if standing.has_state_money:
        duties = BEFORE_PAYING.apply(standing.law, None, history, None)
        parts += eligibility_findings(standing), duties, term_findings(history)
        parts += DOUBTED_TERMS.apply(standing.law, None, standing), CUT_SINCE_PAYING.apply(standing.law, None, history)
    parts += upkeep_findings(standing), DIFFERENCES.apply(standing.law, None, standing.contract)
    for id_, account in standing.accounts.items():
        parts.append(doubts_of_the_work(account, history))
        if account.of_the_state:
            parts += KEPT_FUNDS.apply(standing.law, id_, account, history), SETTLED.apply(standing.law, id_, account)
        else:
            parts += (rules.apply(standing.law, id_, standing, account) for rules in (OF_ANOTHER_FUND, DOUBTED_FUND))
    yield from _waived(chain.from_iterable(parts), history, date.max)


def doubts_of_the_work(account: PracticeAccount, history: ContractHistory) -> Iterator[Finding]:
    """They bear on each of the practice's payments, and a review tells of them once."""
    law = history.now.law
    if not account.practice.tops_up:
        yield from INSTALLATIONS.apply(law, account.project, account, history)
    yield from DOUBTED_SIZE.apply(law, account.practice.id, account, history)


def counted_twice(history: ContractHistory, practice: str | None) -> Iterator[Finding]:
    """The doubts of the entries that have changed what is left to pay for a practice."""
    for step in history.of_type("change_order", "repayment"):
        if step.event.practice == practice:
            yield from REPEATED.apply(history.now.law, step.event.subject, step, history)


def event_findings(step: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    law, subject = step.before.law, step.event.subject
    findings: Iterable[Finding] = ()
    match step.event.type:
        case "payment":
            findings = payment_findings(step, history)
        case "certified":
            findings = CERTIFICATE.apply(law, subject, step, history)
        case "change_order":
            rules = CHANGE_ORDER if step.before.account_of(step.event).of_the_state else OTHER_FUND_CHANGE
            findings = rules.apply(law, subject, step)
        case "claim":
            findings = [
                *CLAIM.apply(law, subject, step),
                *COVERING.apply(law, subject, step),
                *CLAIM_AMONG_OTHERS.apply(law, subject, step, history),
                *CLAIMED_PAYMENTS.apply(law, subject, step, history),
                *CLAIM_DESPITE_DIFFERENCES.apply(law, subject, history.now.contract),
            ]
        case "reimbursement":
            findings = [*REIMBURSEMENT.apply(law, subject, step), *COVERING.apply(law, subject, step)]
        case "repayment":
            findings = upkeep_rules(step.before, step.before.account_of(step.event)).repayment.apply(law, subject, step)
        case "returned":
            findings = RETURN.apply(law, subject, step)
    if step.event.type in _MAY_COUNT_TWICE:
        findings = [*findings, *REPEATED.apply(law, subject, step, history)]
    findings = _waived(findings, history, step.event.date)
    return findings if is_screening(law) else (_with_late_cure(finding, step, history) for finding in findings)


def _with_late_cure(finding: Finding, step: ReplayedEvent, history: ContractHistory) -> Finding:
    """Where the event that would cure it is entered already, but is dated too late, the finding says so."""
    awaited = [cure.what for cure in finding.cures if cure.what and cure.what in _COME_FIRST]
    if not awaited or recording("reversal") in finding.cures:
        return finding
    entered = history.on_the_project(step.before.account_of(step.event), *awaited)
    if not (late := next((event for event in entered if event.date > step.event.date), None)):
        return finding
    dates = f" The {late.noun} is dated {long_date(late.date)}, after this {step.event.noun}."
    message = finding.message + dates + " If either date is wrong, correct it."
    cures = (recording("reversal") if cure.what == late.type else cure for cure in finding.cures)
    return finding.but(message=message, cures=tuple(cures))


def notes(history: ContractHistory, *, conditions_asked: bool = True) -> Iterator[Note]:
    standing = history.now
    if standing.has_state_money:
        yield from (*duty_notes(standing), *stacking_notes(standing))
        yield from eligibility_notes(standing, conditions_asked=conditions_asked)
        yield from years_ahead_notes(history)
    if any(remark.to_check and not remark.is_difference for remark in standing.contract.remarks):
        yield Note("This contract has remarks from a spreadsheet, which this review does not take into account.")
    for event in (step.event for step in history.of_type(*_BEAR_ON_A_PAYMENT) if step.event.note):
        amount = f" of {event.amount}" if event.type == "payment" else ""
        yield Note(
            f"The {event.noun}{amount} on {long_date(event.date)} has a note, which barnsite does not read. "
            "Check that the answers agree with it.",
            subject=event.subject,
        )


@HAS_PRACTICES.under("ATCP 50.42(1)")
def lists_a_practice(rule: Rule, standing: Standing) -> Iterator[Finding]:
    if isinstance(practices := standing.contract.practices, Unknown):
        yield rule.needs(practices, "No practice is listed yet.")


@REVERSED_PAYMENT.under("ATCP 50.40(11)")
def needs_no_papers(rule: Rule, reversal: Event) -> Iterator[Finding]:
    yield rule.not_applicable(f"It was reversed on {long_date(reversal.date)}: {reversal.reason}")


@CLAIMED_PAYMENTS.under("ATCP 50.40(11)")
def documented_before_claiming(rule: Rule, claim: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    """A claim needs the same papers as the payments that it is for."""
    if claim.before.other_assistance:
        return
    payments = _payments_to_judge(claim, history)
    found = (finding for step in payments for finding in documentation(step, history))
    papers = list(_waived(found, history, claim.event.date))
    if failing := [finding for finding in papers if finding.outcome is Outcome.FAILS]:
        yield rule.fails(f"It claims {_named(payments, failing)}, for which the conditions of payment are not met.")
    elif waiting := [finding for finding in papers if finding.needs]:
        needs = missing(*(finding.waits_for for finding in waiting))
        lead = f"It claims {_named(payments, waiting)}, for which the conditions are not all documented."
        message = say(lead, *dict.fromkeys(finding.message for finding in waiting), between=" ")
        yield rule.needs(needs, message).cured_by(*(cure for finding in waiting for cure in finding.cures))


@CLAIMED_PAYMENTS.under("ATCP 50.34(3)")
def claims_no_forbidden_payment(rule: Rule, claim: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    if not (payments := _payments_to_judge(claim, history)):
        return
    bars = _waived(bars_to_claiming(claim, payments, history), history, claim.event.date)
    if bar := next((finding for finding in bars if finding.outcome is Outcome.FAILS), None):
        finding = rule.using(*bar.rests_on).fails(
            f"A claim certifies that the terms are met, but s. {bar.cite} forbids the payment that this one is for. "
            + bar.message
        )
        yield finding.cured_by(*bar.cures)


def _payments_to_judge(claim: ReplayedEvent, history: ContractHistory) -> list[ReplayedEvent]:
    """Those that no earlier claim covered. A first pass needs none, since it has stopped at any payment that fails."""
    event, account = claim.event, claim.before.account_of(claim.event)
    if is_screening(claim.before.law) or not account.of_the_state:
        return []
    payments = (step for step in history.of_type("payment") if step.event.practice == event.practice)
    return [it for it in payments if it.event.date <= event.date and it.after.account_of(event).paid > account.claimed]


def _named(payments: Iterable[ReplayedEvent], findings: Iterable[Finding]) -> str:
    """The payments that the findings are about."""
    subjects = {finding.subject for finding in findings}
    events = (step.event for step in payments if step.event.subject in subjects)
    return listed(f"the payment of {event.amount} on {long_date(event.date)}" for event in events)


def _waived(findings: Iterable[Finding], history: ContractHistory, by: date) -> Iterator[Finding]:
    if not (history.waivers and "ATCP 50.02" in history.now.law):
        return iter(findings)
    return _unless_waived(findings, [event for event in history.waivers if event.date <= by], history.now.law)


def _unless_waived(findings: Iterable[Finding], waivers: list[Event], law: Law) -> Iterator[Finding]:
    for finding in findings:
        waiver = next((event for event in waivers if is_within(finding.cite, event.cite or "")), None)
        if waiver and not finding.outcome.ok:
            rule = law.rule("ATCP 50.02", finding.subject)
            yield rule.exempt(f"DATCP waived s. {waiver.cite} in writing on {long_date(waiver.date)}.")
        else:
            yield finding
