"""Every finding for a contract and for each of its events."""

from collections.abc import Iterable, Iterator
from datetime import date

from barnsite.core.facts import Unknown, missing
from barnsite.core.findings import Finding, Note, Outcome
from barnsite.core.words import listed, long_date
from barnsite.costshare.rules.amounts import amount_findings
from barnsite.costshare.rules.changes import change_findings
from barnsite.costshare.rules.claims import claim_findings, reimbursement_findings
from barnsite.costshare.rules.duties import duty_findings, duty_notes
from barnsite.costshare.rules.eligibility import eligibility_findings, eligibility_notes
from barnsite.costshare.rules.payments import documentation, payment_findings
from barnsite.costshare.rules.terms import term_findings
from barnsite.costshare.rules.upkeep import repayment_findings, upkeep_findings, upkeep_notes
from barnsite.costshare.standing import History, Step
from barnsite.law.citations import is_within


def all_findings(history: History) -> Iterator[Finding]:
    yield from contract_findings(history)
    for step in history.steps:
        yield from event_findings(step, history)
    for event, reversal in history.reversed:
        if event.type == "payment":
            rule = history.now.law.rule("ATCP 50.40(11)", event.subject)
            yield rule.not_applicable(f"It was reversed on {long_date(reversal.date)}: {reversal.reason}")


def contract_findings(history: History) -> Iterator[Finding]:
    standing = history.now
    if isinstance(practices := standing.contract.practices, Unknown):
        yield standing.law.rule("ATCP 50.42(1)").needs(practices, "No practice is listed yet.")
    parts = (
        amount_findings(history),
        eligibility_findings(standing),
        duty_findings(history),
        term_findings(history),
        upkeep_findings(standing),
    )
    yield from _waived((finding for part in parts for finding in part), history, date.max)


def event_findings(step: Step, history: History) -> Iterator[Finding]:
    findings: Iterable[Finding] = ()
    match step.event.type:
        case "payment":
            findings = payment_findings(step, history)
        case "change_order":
            findings = change_findings(step)
        case "claim":
            findings = [*claim_findings(step), *_documented_for_claim(step, history)]
        case "reimbursement":
            findings = reimbursement_findings(step)
        case "repayment":
            findings = repayment_findings(step)
    return _waived(findings, history, step.event.date)


def notes(history: History) -> Iterator[Note]:
    standing = history.now
    yield from (*duty_notes(standing), *eligibility_notes(standing), *upkeep_notes(standing))


def _documented_for_claim(claim: Step, history: History) -> Iterator[Finding]:
    """A claim needs the same papers as the payments that it is for: those that no earlier claim covered."""
    if claim.before.other_assistance:
        return
    event, claimed = claim.event, claim.before.account_of(claim.event).claimed
    payments = [step for step in history.of_type("payment") if step.event.practice == event.practice]
    payments = [
        step for step in payments if step.event.date <= event.date and step.after.account_of(event).paid > claimed
    ]
    papers = list(_waived((finding for step in payments for finding in documentation(step)), history, event.date))
    rule = claim.before.law.rule("ATCP 50.40(11)", event.subject)
    if failing := [finding for finding in papers if finding.outcome is Outcome.FAILS]:
        yield rule.fails(f"It claims {_subjects(failing)}, for which the conditions of payment are not met.")
    elif waiting := [finding for finding in papers if finding.needs]:
        needs = missing(*(finding.waits_for for finding in waiting))
        yield rule.needs(needs, f"It claims {_subjects(waiting)}, for which the conditions are not all documented.")


def _subjects(findings: Iterable[Finding]) -> str:
    return listed(dict.fromkeys(str(finding.subject) for finding in findings))


def _waived(findings: Iterable[Finding], history: History, by: date) -> Iterator[Finding]:
    waivers = [event for event in history.waivers if event.date <= by]
    for finding in findings:
        waiver = next((event for event in waivers if is_within(finding.cite, event.cite or "")), None)
        if waiver and not finding.outcome.ok:
            rule = history.now.law.rule("ATCP 50.02", finding.subject)
            yield rule.exempt(f"DATCP waived s. {waiver.cite} in writing on {long_date(waiver.date)}.")
        else:
            yield finding
