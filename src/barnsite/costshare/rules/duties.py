"""What a large grant needs before any payment: recording, bids and DATCP's approval."""

from collections.abc import Iterator
from dataclasses import dataclass

from barnsite.core.facts import Truth, Unknown, all_of, known_or, not_, one_of
from barnsite.core.findings import Evidence, Finding, Note
from barnsite.core.words import long_date
from barnsite.costshare.cures import awaiting, recording
from barnsite.costshare.documents.event import EventType
from barnsite.costshare.practices import ANNUAL_CROPPING
from barnsite.costshare.standing import ContractHistory, ReplayedEvent, Standing
from barnsite.costshare.sums import named, passes
from barnsite.law.in_force import Details, Rule
from barnsite.law.registry import Rules

_EXEMPT = frozenset({"nutrient_management", "residue_management", "crop_rotation"})
_EXEMPT_BEFORE_2024 = ANNUAL_CROPPING - {"crop_rotation"}


@dataclass(frozen=True, slots=True)
class PaymentDuty:
    """Something that the county must do before it pays, if the grant is above a threshold."""

    cite: str
    threshold: str
    """The id of that value."""
    event: EventType
    """The type of the event that meets it."""
    name: str
    action: str

    def required(self, standing: Standing) -> Truth:
        if standing.other_assistance or self.cite not in standing.law:
            return False
        exempt = self is RECORDING and _needs_no_recording(standing)
        return all_of(passes(standing.state_grant, standing.law.number(self.threshold)), not_(exempt))

    def outstanding(self, standing: Standing) -> bool:
        return self.event not in standing.first and self.required(standing) is True


RECORDING = PaymentDuty(
    "ATCP 50.40(14)(a)", "recording", "recorded", "recording", "record the contract with the register of deeds"
)
BIDDING = PaymentDuty("ATCP 50.40(16)(b)", "bidding", "bids_taken", "bidding", "take competitive bids")
APPROVAL = PaymentDuty(
    "ATCP 50.40(8)", "datcp_approval", "datcp_approved", "approval by DATCP", "have DATCP approve the contract"
)
DUTIES = (RECORDING, BIDDING, APPROVAL)


def _needs_no_recording(standing: Standing) -> Truth:
    """Par. (14)(c) exempts a contract that is only for the practices of s. ATCP 50.08(5)(b)."""
    law = standing.law
    if not (standing.state_accounts and "ATCP 50.40(14)(c)" in law and "ATCP 50.08(5)(b)" in law):
        return False
    exempt = _EXEMPT_BEFORE_2024 if law.provision("ATCP 50.08(5)(b)").since is None else _EXEMPT
    return all_of(*(one_of(account.practice.practice, *exempt) for account in standing.state_accounts))


BEFORE_PAYING = Rules[ContractHistory, ReplayedEvent | None]()
"""Applied to one payment or, given none, to the contract as it stands now."""


def _register(duty: PaymentDuty) -> None:
    @BEFORE_PAYING.under(duty.cite)
    def done_before_paying(rule: Rule, history: ContractHistory, payment: ReplayedEvent | None) -> Iterator[Finding]:
        every = (step for step in history.of_type("payment") if step.before.account_of(step.event).of_the_state)
        payments = [payment] if payment else every
        too_late = _absence_is_known(duty, history) and any(duty.outstanding(step.before) for step in payments)
        yield _finding(rule, duty, payment.before if payment else history.now, too_late=too_late)


for _duty in DUTIES:
    _register(_duty)


def _absence_is_known(duty: PaymentDuty, history: ContractHistory) -> bool:
    """Whether the lack of the duty's event shows that it was not done. Few records list DATCP's approval."""
    untracked = duty is APPROVAL or duty.event in history.now.contract.untracked
    return duty.event in history.now.first or not untracked


def _finding(rule: Rule, duty: PaymentDuty, standing: Standing, *, too_late: bool) -> Finding:
    if standing.other_assistance:
        message = f"This is no cost-share grant, so it needs no {duty.name}."
        return rule.read("other_assistance_duties").not_applicable(message)
    grant, required, threshold = standing.state_grant, duty.required(standing), rule.law.number(duty.threshold)
    rule = rule.using(threshold).read("whole_grant", when=duty is not APPROVAL).on(Evidence.COMPUTED)
    if passes(grant, threshold) is False:
        return rule.not_applicable(f"The grant is not more than {threshold.shown}, so {duty.name} is not required.")
    if required is False:
        rule = rule.law.rule("ATCP 50.40(14)(c)", rule.subject, rule.law.provision("ATCP 50.08(5)(b)"))
        return rule.exempt(
            "The contract is only for practices that need no recording. The county may record it anyway."
        )
    if event := standing.first.get(duty.event):
        return rule.on(Evidence.STATED).meets(f"The {duty.name} is dated {long_date(event.date)}.")
    if isinstance(required, Unknown):
        return rule.needs(required, f"A grant of more than {threshold.shown} needs {duty.name}, and this may be one.")
    size = f"{named('The grant', grant)} is more than {threshold.shown}"
    must = f"{size}, so the county must {duty.action} before it pays."
    details: Details = {"measured": str(grant), "limit": threshold.shown}
    if too_late:
        lapse = (
            "That was not done by the day of this payment." if rule.subject else "A payment is entered without that."
        )
        finding = rule.fails(f"{must} {lapse}", **details)
    else:
        finding = rule.needs(awaiting(duty.event, f"Before paying, {duty.action}"), must, **details)
    finding = finding.cured_by(recording(duty.event))
    return _with_doubt(finding, standing) if duty is RECORDING else finding


def _with_doubt(finding: Finding, standing: Standing) -> Finding:
    keys = {known_or(account.practice.practice, "") for account in standing.state_accounts}
    if not keys <= ANNUAL_CROPPING | {"harvestable_buffer"}:
        return finding
    doubt = "Recording may not be needed: these are cropping practices, and barnsite lacks part of the exempt list."
    return finding.advising(doubt).but(readings=(*finding.readings, standing.law.reading("recording_list")))


def duty_notes(standing: Standing) -> Iterator[Note]:
    if standing.other_assistance or BIDDING.cite not in standing.law or BIDDING.event in standing.first:
        return
    threshold = standing.law.number(BIDDING.threshold)
    if BIDDING.required(standing) is False and passes(standing.cost, threshold) is True:
        advice = "Bids are wise, and are required if a change order may take the grant over it"
        yield Note(f"The cost is more than {threshold.shown}, though the grant is not. {advice}.", threshold.cite)
