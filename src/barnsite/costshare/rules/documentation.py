"""What the committee must have on file before it pays, and before it claims: s. ATCP 50.40(11)."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from barnsite.core.facts import NONE, Unknown, any_of, known_or, missing, not_, one_of
from barnsite.core.findings import Evidence, Finding, Outcome
from barnsite.core.words import long_date, sentence
from barnsite.costshare.cures import enter_that, recording
from barnsite.costshare.documents.conditions import follows_a_nutrient_plan
from barnsite.costshare.documents.event import Event
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.practices import NOT_ENGINEERED
from barnsite.costshare.screening import ContractRules
from barnsite.costshare.standing import ContractHistory, PracticeAccount, ReplayedEvent
from barnsite.law.in_force import Rule

DOCUMENTATION = ContractRules[Event, Practice]()
WORK_FIRST = ContractRules[ReplayedEvent, ContractHistory]()
CERTIFICATE = ContractRules[ReplayedEvent, ContractHistory]()


class _QualifiedPerson(NamedTuple):
    cite: str
    who: str
    only: str | None = None
    """The one practice that they may certify, if not all."""


_MAY_CERTIFY = {
    "engineer": _QualifiedPerson("ATCP 50.40(11)(b)1.", "a professional engineer"),
    "practitioner": _QualifiedPerson("ATCP 50.40(11)(b)2.", "a conservation engineering practitioner"),
    "well_driller": _QualifiedPerson("ATCP 50.40(11)(b)3.", "a well driller or pump installer", "well_decommissioning"),
    "architect": _QualifiedPerson("ATCP 50.40(11)(b)5.", "an architect", "roof"),
}
_CERTIFICATE_KEYS = ("certified_by", "accepted_by_committee", "nutrient_plan_complies")


def documentation(step: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    account = step.before.account_of(step.event)
    payment = _with_certificate(step.event, account)
    yield from DOCUMENTATION.apply(step.before.law, payment.subject, payment, account.practice)
    if "installed" in history.now.first or "certified" in history.now.first:
        yield from WORK_FIRST.apply(step.before.law, payment.subject, step, history)


@WORK_FIRST.under("ATCP 50.40(11)(b)")
def installed_before_the_final_payment(rule: Rule, step: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    payment = step.event
    installations = list(history.on_the_project(step.before.account_of(payment), "installed"))
    if payment.final is False or not installations or installations[-1].date <= payment.date:
        return
    if (installed := installations[0]).date <= payment.date:
        message = (
            f"This final payment is dated {long_date(payment.date)}, but more work is entered as installed on "
            f"{long_date(installations[-1].date)}. Until all of it is done, only a partial payment may go out. If an "
            "entry is wrong, reverse it."
        )
        if payment.is_final and step.before.account_of(payment).size.years == 1:  # later years have a note
            yield rule.on(Evidence.COMPUTED).needs_decision(message).cured_by(recording("reversal"))
        return
    dates = f"is dated {long_date(payment.date)}, but the work was not installed until {long_date(installed.date)}"
    if isinstance(payment.final, Unknown):
        yield rule.needs(payment.final, f"This payment {dates}, so it can only be a partial one.")
    else:
        message = f"This final payment {dates}. Until then only a partial payment may go out."
        yield rule.on(Evidence.COMPUTED).fails(message).cured_by(recording("reversal"))


@WORK_FIRST.under("ATCP 50.40(11)(b)")
def certifications_bear_it_out(rule: Rule, step: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    """There may be a certificate that nobody entered, so what speaks against the payment's answer fails nothing."""
    payment, account = step.event, step.before.account_of(step.event)
    practice = account.practice.practice
    if not _certified(rule, _with_certificate(payment, account), practice).outcome.ok:
        return
    needs_none = practice in NOT_ENGINEERED and payment.accepted_by_committee is True
    unfinished = None if needs_none or payment.final is False else _sign_of_no_final_certificate(step, history)
    if unfinished and isinstance(payment.final, Unknown):
        yield rule.needs(payment.final, f"{unfinished} So this may have to be a partial payment.")
    elif doubt := unfinished or _other_answer(rule, payment, account):
        yield rule.needs_decision(
            f"{doubt} The work must be certified before it is paid for. If another certificate covers this payment, "
            + enter_that("certified")
            + ". If an entry is wrong, reverse it."
        ).cured_by(recording("certified"), recording("reversal"))


def _sign_of_no_final_certificate(step: ReplayedEvent, history: ContractHistory) -> str | None:
    payment, account = step.event, step.before.account_of(step.event)
    events = list(history.on_the_project(account, "certified", "installed", "change_order", "payment"))
    installed = next((it.date for it in events if it.type == "installed" and it.date <= payment.date), date.min)
    earlier = account.latest.get("certified")
    if earlier and earlier.final is not False and earlier.date >= installed:
        return None
    if late := _certified_afterward(payment, events):
        return f"The work was certified on {long_date(late.date)}, after this payment."
    if earlier is None:
        return None
    last = f"The last certification before this payment, on {long_date(earlier.date)},"
    if earlier.final is False:
        return f"{last} is of only a part of the work."
    return f"{last} came before the work was installed on {long_date(installed)}."


def _certified_afterward(payment: Event, events: list[Event]) -> Event | None:
    """A certification is of further work if a change order comes before it, or a payment of its own follows it."""
    later = [it for it in events if it.date > payment.date]
    first = next((it for it in later if it.type in ("certified", "change_order")), None)
    if first is None or first.type != "certified":
        return None
    is_paid = any(it.type == "payment" and it.practice == payment.practice and it.date >= first.date for it in later)
    return None if is_paid else first


def _other_answer(rule: Rule, payment: Event, account: PracticeAccount) -> str | None:
    """What the last certification says that would have stopped the payment, had the payment not said otherwise."""
    if not (certificate := account.latest.get("certified")):
        return None
    practice, its = account.practice.practice, f"The certification of {long_date(certificate.date)}"
    if certificate.nutrient_plan_complies is False and payment.nutrient_plan_complies is True:
        return f"{its} says that the nutrient management plan does not comply, but this payment says that it does."
    accepted = known_or(certificate.accepted_by_committee, payment.accepted_by_committee)
    if not _certified(rule, certificate.but(accepted_by_committee=accepted), practice).outcome.ok:
        return f"{its} does not name anyone who may certify this work, though this payment says that it is in order."
    return None


@CERTIFICATE.under("ATCP 50.40(11)(b)")
def certificate_is_worth_something(rule: Rule, step: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    """Once a payment or another certificate follows, the findings on that take this one's place."""
    certificate, account = step.event, step.before.account_of(step.event)
    later = (it for it in history.on_the_project(account, "certified", "payment") if it is not certificate)
    if step.before.other_assistance or any(it.date > certificate.date for it in later):
        return
    if history.now.accounts[account.practice.id].latest.get("certified") is not certificate:
        return
    if not is_a_certificate(certificate):
        yield rule.fails("A certification must say who made it. Enter it once somebody has certified the work.")
    elif account.of_the_state:
        finding = _certified(rule, certificate, account.practice.practice)
        if finding.outcome is Outcome.FAILS:
            yield finding


def is_a_certificate(event: Event) -> bool:
    return event.certified_by is not NONE or event.accepted_by_committee is True


def _with_certificate(payment: Event, account: PracticeAccount) -> Event:
    """The payment, with what it leaves out taken from a certificate that covers its work."""
    certificate = account.latest.get("certified")
    if not certificate or (payment.final is not False and certificate.final is False):
        return payment
    left_out = (key for key in _CERTIFICATE_KEYS if isinstance(getattr(payment, key), Unknown))
    return payment.but(**{key: fact for key in left_out if not isinstance(fact := getattr(certificate, key), Unknown)})


@DOCUMENTATION.under("ATCP 50.40(11)(a)")
def landowner_has_paid(rule: Rule, payment: Event, practice: Practice) -> Iterator[Finding]:
    yield rule.judge(
        payment.landowner_paid,
        meets="The landowner has made every payment that the landowner owes for this work.",
        fails="The landowner must first make every payment that the landowner owes. Get the receipts, and then pay.",
        unknown="It is not known whether the landowner has made every payment that the landowner owes for this work.",
    )


@DOCUMENTATION.under("ATCP 50.40(11)(a)")
def landowner_paid_first(rule: Rule, payment: Event, practice: Practice) -> Iterator[Finding]:
    if (day := practice.landowner_paid_on) and payment.date < day:
        yield from _too_early(rule, payment, practice, "landowner_paid_on", f"the landowner paid on {long_date(day)}")


@DOCUMENTATION.under("ATCP 50.40(11)(b)")
def certified_first(rule: Rule, payment: Event, practice: Practice) -> Iterator[Finding]:
    if (day := practice.certified_on) and payment.date < day and payment.accepted_by_committee is not True:
        yield from _too_early(rule, payment, practice, "certified_on", f"the work was certified on {long_date(day)}")


def _too_early(rule: Rule, payment: Event, practice: Practice, key: str, fact: str) -> Iterator[Finding]:
    """The day is that of the finished work, and a part may have had papers of its own before then."""
    dates = f"is dated {long_date(payment.date)}, but {fact}"
    if isinstance(payment.final, Unknown):
        yield rule.needs(payment.final, f"This payment {dates}, so it can only be a partial one.")
    elif payment.final:
        field = Practice.mention(key, f"practices.{practice.tops_up or practice.id}")
        cure = "Correct the payment's date. If the other day is the wrong one, correct " + field + "."
        yield rule.on(Evidence.COMPUTED).fails(f"This final payment {dates}. " + cure)


@DOCUMENTATION.under("ATCP 50.40(11)(b)")
def work_is_certified(rule: Rule, payment: Event, practice: Practice) -> Iterator[Finding]:
    finding = _certified(rule, payment, practice.practice)
    # A certificate in the ledger counts only for a payment that does not itself say who certified the work.
    yield finding.cured_by(recording("certified")) if isinstance(payment.certified_by, Unknown) else finding


def _certified(rule: Rule, payment: Event, practice: str | Unknown) -> Finding:
    law, by = rule.law, payment.certified_by
    person = _MAY_CERTIFY.get(by) if isinstance(by, str) else None
    who = person.who if person else "that person"
    qualified = law.rule(person.cite, rule.subject).on(Evidence.CERTIFIED) if person and person.cite in law else None
    if person and qualified and person.only in (None, practice):
        return qualified.meets(f"The work is certified in writing by {who}.")
    if practice in NOT_ENGINEERED and payment.accepted_by_committee is True:
        return rule.read("cropping_certificate").meets("The committee has accepted other proof of the practice.")
    if isinstance(by, Unknown) or isinstance(practice, Unknown):
        return rule.needs(missing(by, practice), "It is not known whether a qualified person has certified the work.")
    if practice in NOT_ENGINEERED:
        return rule.read("cropping_certificate").needs_decision(
            "No engineer or practitioner has certified this practice. If the committee accepts other "
            "proof, answer yes to " + Event.mention("accepted_by_committee") + " on the payment."
        )
    if qualified and (by, practice) == ("well_driller", "watering"):
        return qualified.needs_decision(
            f"The work is certified by {who}, which is enough only if it consists of constructing a well. If it does "
            "not, have an engineer or a practitioner certify it."
        )
    if by == "other" and "ATCP 50.40(11)(b)4." in law:
        return rule.needs_decision(
            "When this contract was signed, s. ATCP 50.40(11)(b)4. also let another kind of person certify work. "
            "barnsite does not have that text, so ask DATCP whether this person qualified."
        )
    why = "nobody has certified the work" if by is NONE else f"{who} may not certify it"
    cure = "Have a professional engineer or a conservation engineering practitioner certify it in writing."
    return rule.fails(f"{sentence(why)} {cure}")


@DOCUMENTATION.under("ATCP 50.40(11)(c)")
def nutrient_plan_complies(rule: Rule, payment: Event, practice: Practice) -> Iterator[Finding]:
    has_plan = any_of(practice.includes_nutrient_plan, one_of(practice.practice, "nutrient_management"))
    if has_plan is False and payment.nutrient_plan_complies is False and follows_a_nutrient_plan(practice.practice):
        yield rule.needs_decision(
            "The nutrient management plan is said not to comply with s. ATCP 50.04(3), and this practice depends on "
            "one. If the practice includes the plan, it may not be paid for yet. Have the plan corrected or, "
            "if it is not part of the practice, enter the payment without that answer."
        )
    elif has_plan is False:
        yield rule.not_applicable("The practice includes no nutrient management plan.")
    else:
        yield rule.judge(
            any_of(not_(has_plan), payment.nutrient_plan_complies),
            meets="The nutrient management plan complies with s. ATCP 50.04(3).",
            fails="The nutrient management plan must comply with s. ATCP 50.04(3). Have it corrected, and then pay.",
            unknown="It is not known whether a nutrient management plan complies with s. ATCP 50.04(3).",
        )
