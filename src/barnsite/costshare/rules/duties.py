"""What a large grant needs before any payment: recording, bids and DATCP's approval."""

from collections.abc import Iterator
from dataclasses import dataclass

from barnsite.core.facts import Truth, Unknown, all_of, known_or, not_, one_of
from barnsite.core.findings import Finding, Note
from barnsite.core.words import long_date
from barnsite.costshare.practices import ANNUAL_CROPPING
from barnsite.costshare.standing import History, Standing, Step, awaiting
from barnsite.law.in_force import Details, Rule

_EXEMPT = frozenset({"nutrient_management", "residue_management", "crop_rotation"})
_EXEMPT_BEFORE_2024 = ANNUAL_CROPPING - {"crop_rotation"}


@dataclass(frozen=True, slots=True)
class Duty:
    event: str
    """The type of the event that meets it."""
    threshold: str
    name: str
    action: str

    def exempt(self, standing: Standing) -> Truth:
        if self.event != "recorded" or not standing.accounts:
            return False
        under_the_old_list = standing.law.provision("ATCP 50.08(5)(b)").until is not None
        listed = _EXEMPT_BEFORE_2024 if under_the_old_list else _EXEMPT
        return all_of(*(one_of(account.practice.practice, *listed) for account in standing.accounts.values()))

    def required(self, standing: Standing) -> Truth:
        if standing.other_assistance:
            return False
        return all_of(standing.grant.passes(standing.law.number(self.threshold)), not_(self.exempt(standing)))

    def outstanding(self, standing: Standing) -> bool:
        return self.event not in standing.first and self.required(standing) is True


RECORDING = Duty("recorded", "recording", "recording", "record the contract with the register of deeds")
BIDDING = Duty("bids_taken", "bidding", "bidding", "take competitive bids")
APPROVAL = Duty("datcp_approved", "datcp_approval", "approval by DATCP", "have DATCP approve the contract")
DUTIES = (RECORDING, BIDDING, APPROVAL)


def duty_findings(history: History) -> Iterator[Finding]:
    for duty in DUTIES:
        too_late = any(duty.outstanding(step.before) for step in history.of_type("payment"))
        yield _finding(duty, history.now, None, paid=too_late and _absence_is_known(duty, history))


def payment_duties(step: Step, history: History) -> Iterator[Finding]:
    for duty in DUTIES:
        yield _finding(duty, step.before, step.event.subject, paid=_absence_is_known(duty, history))


def _absence_is_known(duty: Duty, history: History) -> bool:
    """Whether the lack of the duty's event shows that it was not done. Few records list DATCP's approval."""
    untracked = duty is APPROVAL or duty.event in history.now.contract.untracked
    return duty.event in history.now.first or not untracked


def _finding(duty: Duty, standing: Standing, subject: str | None, *, paid: bool) -> Finding:
    law, grant, required = standing.law, standing.grant, duty.required(standing)
    threshold = law.number(duty.threshold)
    rule = law.rule(threshold.cite, subject, threshold).read("whole_grant", when=duty is not APPROVAL)
    if required is False:
        return _not_required(duty, standing, rule)
    if event := standing.first.get(duty.event):
        return rule.meets(f"The {duty.name} is dated {long_date(event.date)}.")
    if isinstance(required, Unknown):
        return rule.needs(required, f"A grant of more than {threshold.shown} needs {duty.name}, and this may be one.")
    size = f"{grant.named('The grant')} is more than {threshold.shown}"
    must = f"{size}, so the county must {duty.action} before it pays."
    details: Details = {"measured": str(grant), "limit": threshold.shown}
    if paid:
        lapse = "That was not done by the day of this payment." if subject else "A payment is entered without that."
        finding = rule.fails(f"{must} {lapse}", **details)
    else:
        finding = rule.needs(awaiting(duty.event, f"Before paying, {duty.action}"), must, **details)
    return _with_doubt(finding, standing) if duty is RECORDING else finding


def _not_required(duty: Duty, standing: Standing, rule: Rule) -> Finding:
    law, threshold = standing.law, standing.law.number(duty.threshold)
    if standing.other_assistance:
        rule = law.rule(threshold.cite, rule.subject).read("other_assistance_duties")
        return rule.not_applicable(f"This is no cost-share grant, so it needs no {duty.name}.")
    if standing.grant.passes(threshold) is False:
        return rule.not_applicable(f"The grant is not more than {threshold.shown}, so {duty.name} is not required.")
    rule = law.rule("ATCP 50.40(14)(c)", rule.subject, law.provision("ATCP 50.08(5)(b)"))
    return rule.exempt("The contract is only for practices that need no recording. The county may record it anyway.")


def _with_doubt(finding: Finding, standing: Standing) -> Finding:
    keys = {known_or(account.practice.practice, "") for account in standing.accounts.values()}
    if not keys <= ANNUAL_CROPPING | {"harvestable_buffer"}:
        return finding
    doubt = "Recording may not be needed: these are cropping practices, and barnsite lacks part of the exempt list."
    return finding.advising(doubt).but(readings=(*finding.readings, standing.law.reading("recording_list")))


def duty_notes(standing: Standing) -> Iterator[Note]:
    threshold = standing.law.number(BIDDING.threshold)
    if standing.other_assistance or BIDDING.event in standing.first or BIDDING.required(standing) is not False:
        return
    if standing.cost.passes(threshold) is True:
        advice = "Bids are wise, and are required if a change order may take the grant over it"
        yield Note(f"The cost is more than {threshold.shown}, though the grant is not. {advice}.", threshold.cite)
