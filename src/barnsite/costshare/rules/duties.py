"""What a large grant needs before any payment: recording, bids and DATCP's approval."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from barnsite.core.facts import Truth, Unknown, all_of, not_, one_of
from barnsite.core.findings import Evidence, Finding, Note
from barnsite.core.words import long_date
from barnsite.costshare.cures import awaiting, enter_that, recording
from barnsite.costshare.documents.event import Event, EventType
from barnsite.costshare.practices import ANNUAL_CROPPING
from barnsite.costshare.screening import ContractRules, passes_unseen
from barnsite.costshare.standing import ContractHistory, ReplayedEvent, Standing
from barnsite.costshare.sums import named, passes, span_total
from barnsite.costshare.work_done import SignOfWork, signs_of_work
from barnsite.law.in_force import Details, Rule

_EXEMPT = frozenset({"nutrient_management", "residue_management", "crop_rotation"})
_EXEMPT_BEFORE_2024 = ANNUAL_CROPPING - {"crop_rotation"}
_SEEN_ON_THE_OLD_LIST = _EXEMPT_BEFORE_2024 - {"contour_farming", "cover_crop"}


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
        is_large = passes(standing.highest_state_grant, standing.law.number(self.threshold))
        if is_large is False or self is not RECORDING:
            return is_large
        return all_of(is_large, not_(_needs_no_recording(standing)))

    def in_doubt(self, standing: Standing) -> bool:
        """Whether the contract may be on the part of the exempt list that is not known."""
        if self is not RECORDING or self.required(standing) is not True or "ATCP 50.40(14)(c)" not in standing.law:
            return False
        return all(account.practice.practice in ANNUAL_CROPPING for account in standing.state_accounts)

    def action_for(self, standing: Standing) -> str:
        return self.action + ", unless DATCP says that it is exempt" * self.in_doubt(standing)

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


BEFORE_PAYING = ContractRules[ContractHistory, ReplayedEvent | None]()
"""Applied to one payment or, given none, to the contract as it stands now."""


def _register(duty: PaymentDuty) -> None:
    @BEFORE_PAYING.under(duty.cite)
    def done_before_paying(rule: Rule, history: ContractHistory, payment: ReplayedEvent | None) -> Iterator[Finding]:
        standing = payment.before if payment else history.now
        if standing.other_assistance:
            message = f"This is not a cost-share grant, so it needs no {duty.name}."
            yield rule.read("other_assistance_duties").not_applicable(message)
        elif not passes_unseen(rule, _is_plainly_met(duty, standing, history)):
            yield _finding(rule, duty, history, payment)


for _duty in DUTIES:
    _register(_duty)


def _is_plainly_met(duty: PaymentDuty, standing: Standing, history: ContractHistory) -> bool:
    """Bids may still have come after the work, and the duty may have been given a second day."""
    is_done = duty is not BIDDING and duty.event in standing.first and len(list(history.of_type(duty.event))) == 1
    return is_done or duty.required(standing) is False


def _finding(rule: Rule, duty: PaymentDuty, history: ContractHistory, payment: ReplayedEvent | None) -> Finding:
    standing = payment.before if payment else history.now
    grant, required, threshold = standing.highest_state_grant, duty.required(standing), rule.law.number(duty.threshold)
    rule = rule.using(threshold).read("whole_grant", when=duty is not APPROVAL).on(Evidence.COMPUTED)
    whose = "DATCP's part of the grant" if len(standing.state_accounts) < len(standing.accounts) else "The grant"
    if passes(grant, threshold) is False:
        return rule.not_applicable(f"{whose} is not more than {threshold.shown}, so {duty.name} is not required.")
    if required is False:
        return _exempt(rule, standing)
    if event := standing.first.get(duty.event):
        late = _bids_after_the_work(rule, event, history, payment) if duty is BIDDING else None
        late = late or _second_day(rule, duty, history, payment)
        return late or rule.on(Evidence.STATED).meets(f"The {duty.name} is dated {long_date(event.date)}.")
    if isinstance(required, Unknown):
        return rule.needs(required, f"A grant of more than {threshold.shown} needs {duty.name}, and this may be one.")
    size = f"{named(whose, grant)} " + ("is" if grant.low <= standing.state_grant.low else "was, before its cut,")
    size += f" more than {threshold.shown}"
    details: Details = {"measured": str(grant), "limit": threshold.shown}
    must = f"{size}, so the county must {duty.action} before {'the work begins' if duty is BIDDING else 'it pays'}."
    if duty.in_doubt(standing):
        doubt = "but these are cropping practices, which may be on the part of the exempt list that barnsite lacks"
        message = f"{size}, {doubt}. Record the contract before paying, or ask DATCP."
        finding = rule.read("recording_list").needs_decision(message, **details)
    elif early := _paid_without(duty, history, payment):
        day = long_date(early.date)
        lapse = f"by {day}, the day of this payment" if payment else f"before the payment of {day}"
        finding = rule.fails(f"{must} That was not done {lapse}.", **details)
    elif duty is BIDDING and _is_known_to_lack(duty, history) and (late := _work_without_bids(rule, history)):
        return late
    else:
        finding = rule.needs(awaiting(duty.event, f"Before paying, {duty.action}"), must, **details)
    return finding.cured_by(recording(duty.event))


def _second_day(
    rule: Rule, duty: PaymentDuty, history: ContractHistory, payment: ReplayedEvent | None
) -> Finding | None:
    """The first day counts, so a later one is doubted if it is too late, and no change order called for it."""
    first, *others = (step.event for step in history.of_type(duty.event))
    changed = next((it.event.date for it in history.of_type("change_order") if it.event.date >= first.date), date.max)
    if not (last := next((it for it in reversed(others) if first.date < it.date < changed), None)):
        return None
    if duty is BIDDING:  # each practice may have bids of its own
        done = {project for sign, project in _work_done(history) if sign.day < last.date}
        is_late = all(account.project in done for account in history.now.state_accounts)
    else:
        steps = [payment] if payment else history.of_type("payment")
        is_late = any(it.event.date < last.date and it.before.account_of(it.event).of_the_state for it in steps)
    if not is_late:
        return None
    return rule.needs_decision(
        f"The {duty.name} is dated both {long_date(first.date)} and {long_date(last.date)}, and the later day would be "
        "too late. Keep only the day on which it was first done."
    ).cured_by(recording("reversal"))


def _exempt(rule: Rule, standing: Standing) -> Finding:
    seen = all(account.practice.practice in _SEEN_ON_THE_OLD_LIST for account in standing.state_accounts)
    listing = rule.law.provision("ATCP 50.08(5)(b)")
    rule = rule.law.rule("ATCP 50.40(14)(c)", rule.subject, *([listing] if listing.firm or not seen else []))
    return rule.exempt("The contract is only for practices that need no recording. The county may record it anyway.")


def _is_known_to_lack(duty: PaymentDuty, history: ContractHistory) -> bool:
    """Whether these records would have the duty's event if it had happened. Few records list DATCP's approval."""
    contract = history.now.contract
    return not (duty is APPROVAL or duty.event in contract.untracked or isinstance(contract.events, Unknown))


def _paid_without(duty: PaymentDuty, history: ContractHistory, payment: ReplayedEvent | None) -> Event | None:
    """The first payment that is known to have gone out too early."""
    if duty.event not in history.now.first and not _is_known_to_lack(duty, history):
        return None
    steps = [payment] if payment else history.of_type("payment")
    of_the_state = (step for step in steps if step.before.account_of(step.event).of_the_state)
    return next((step.event for step in of_the_state if duty.outstanding(step.before)), None)


def _bids_after_the_work(
    rule: Rule, bids: Event, history: ContractHistory, payment: ReplayedEvent | None
) -> Finding | None:
    """It fails if the finished work had itself needed the bids. If it had not, the committee must judge."""
    accounts = [payment.before.account_of(payment.event)] if payment else history.now.state_accounts
    projects = {account.project for account in accounts}
    done = [(sign, project) for sign, project in _work_done(history) if sign.day < bids.date]
    if not (own := [sign for sign, project in done if project in projects]):
        return None
    early = next((sign for sign in own if sign.is_sure), own[0])
    message = (
        f"The bids are dated {long_date(bids.date)}, after the {early.noun} of {long_date(early.day)}. "
        "Bids must come before the work."
    )
    if not early.is_sure:
        return rule.needs_decision(
            f"{message} If a date is wrong, correct it. Otherwise ask DATCP whether these will do."
        )
    if _needed_bids(done, history):
        cure = "If a date is wrong, correct it. Otherwise ask DATCP for a waiver."
        return rule.fails(f"{message} {cure}").cured_by(recording("reversal"), recording("waived"))
    return rule.needs_decision(f"{message} That work alone did not need bids, so ask DATCP whether these will do.")


def _work_without_bids(rule: Rule, history: ContractHistory) -> Finding | None:
    """Bids can no longer come first. Work for which nothing was or will be paid needs none."""
    paid_for = {account.project for account in history.now.state_accounts if account.open or account.paid}
    done = [(sign, project) for sign, project in _work_done(history) if sign.is_sure and project in paid_for]
    if not done:
        return None
    first, _ = done[0]
    message = (
        f"{first.clause} on {long_date(first.day)}, and no bids are entered. Bids must come before the work. "
        "If they did, " + enter_that(BIDDING.event) + "."
    )
    if _needed_bids(done, history):
        finding = rule.fails(message + " Otherwise ask DATCP for a waiver.")
    else:
        finding = rule.needs_decision(message + " That work alone did not need bids, so otherwise ask DATCP.")
    return finding.cured_by(recording(BIDDING.event), recording("waived"))


def _work_done(history: ContractHistory) -> list[tuple[SignOfWork, str]]:
    """Each sign of work with its project, the earliest first. DATCP's money is paid only for work that is done."""
    signs = [(sign, each.project) for each in history.now.accounts.values() for sign in signs_of_work(each)]
    for step in history.of_type("payment"):
        if (account := step.before.account_of(step.event)).of_the_state:
            signs.append((SignOfWork(step.event.date, step.event.noun, "The work was paid for"), account.project))
    return sorted(signs)


def _needed_bids(done: list[tuple[SignOfWork, str]], history: ContractHistory) -> bool:
    finished = {project for sign, project in done if sign.is_sure}
    then = history.before(max(sign.day for sign, _ in done if sign.is_sure))
    is_all = all(account.project in finished for account in then.state_accounts)
    worth = span_total(account.award for account in then.state_accounts if account.project in finished)
    return BIDDING.required(then) is True and (is_all or passes(worth, then.law.number(BIDDING.threshold)) is True)


def duty_notes(standing: Standing) -> Iterator[Note]:
    if standing.other_assistance or BIDDING.cite not in standing.law or BIDDING.event in standing.first:
        return
    threshold = standing.law.number(BIDDING.threshold)
    if BIDDING.required(standing) is False and passes(standing.cost, threshold) is True:
        advice = "Bids are advisable, and are required if a change order may take the grant over it"
        yield Note(f"The cost is more than {threshold.shown}, though the grant is not. {advice}.", threshold.cite)


def stacking_notes(standing: Standing) -> Iterator[Note]:
    for duty in (duty for duty in (RECORDING, BIDDING) if duty.cite in standing.law and not standing.other_assistance):
        threshold = standing.law.number(duty.threshold)
        only_together = passes(standing.grant, threshold) is True and passes(standing.state_grant, threshold) is False
        if standing.state_accounts and only_together and duty.event not in standing.first:
            size = f"With its other funds the contract is for more than {threshold.shown}, though DATCP's part is not"
            yield Note(f"{size}. It is wise to {duty.action}.", threshold.cite)
