"""Whether a payment may go out, on what was true at its date: s. ATCP 50.40(11) to (14)."""

from collections.abc import Iterator
from typing import NamedTuple

from barnsite.core.facts import NONE, Truth, Unknown, any_of, missing, not_, one_of
from barnsite.core.findings import Finding, Outcome
from barnsite.core.words import long_date, sentence
from barnsite.costshare.documents.event import Event
from barnsite.costshare.practices import ANNUAL_CROPPING
from barnsite.costshare.rules.amounts import allowance, double_payment, limit_rule
from barnsite.costshare.rules.claims import paid_in_time
from barnsite.costshare.rules.duties import payment_duties
from barnsite.costshare.rules.eligibility import conditions_of_payment
from barnsite.costshare.rules.upkeep import payment_after_breach
from barnsite.costshare.standing import Account, History, Step, awaiting
from barnsite.law.in_force import Law


class _Certifier(NamedTuple):
    cite: str
    who: str
    only: str | None = None
    """The one practice that they may certify, if not all."""


_CERTIFIERS = {
    "engineer": _Certifier("ATCP 50.40(11)(b)1.", "a professional engineer"),
    "practitioner": _Certifier("ATCP 50.40(11)(b)2.", "a conservation engineering practitioner"),
    "well_driller": _Certifier("ATCP 50.40(11)(b)3.", "a well driller or pump installer", "well_decommissioning"),
    "architect": _Certifier("ATCP 50.40(11)(b)5.", "an architect", "roof"),
}
_CERTIFICATE_KEYS = ("certified_by", "accepted_by_committee", "nutrient_plan_complies")


def payment_findings(step: Step, history: History) -> Iterator[Finding]:
    payment, standing = step.event, step.before
    account = standing.account_of(payment)
    yield _within_award(step)
    yield from _within_rates(step)
    bars = [*conditions_of_payment(standing, account.practice)]
    bars += [finding for finding in double_payment(standing, account) if finding.outcome is Outcome.FAILS]
    yield from (finding.but(subject=payment.subject) for finding in bars if not finding.outcome.ok)
    yield from _silurian_update(payment, account, standing.law)
    yield from payment_after_breach(payment, account, standing)
    yield from paid_in_time(payment, account, standing.law)
    if not standing.other_assistance:
        yield from documentation(step)
        yield from _partial(step)
        yield _payee(payment, standing.law)
        yield from payment_duties(step, history)


def _within_award(step: Step) -> Finding:
    payment, account = step.event, step.after.account_of(step.event)
    rule = step.before.law.rule("ATCP 50.42(1)", payment.subject).read("beyond_the_award")
    award, paid = account.award, account.paid
    if closing := account.latest.get("closed"):
        return rule.fails(
            f"The rest of the award was released on {long_date(closing.date)}, so nothing is left to pay."
        )
    if account.fixed_award is None:
        rule = rule.using(*account.maximum.bases)
    return rule.judge(
        award.covers(paid),
        meets=f"With it {paid} is paid, within {award.named('the award')}.",
        fails=f"With it {paid} is paid, but the award is no more than {award.high}. "
        f"Pay {paid - award.high} less, or raise the award by a change order.",
        unknown="The award is not known yet, so the payment cannot be checked against it.",
        measured=str(paid),
        limit=str(award),
    )


def _within_rates(step: Step) -> Iterator[Finding]:
    """The test that remains where the award alone may let too much out."""
    payment, standing, account = step.event, step.before, step.after.account_of(step.event)
    finished = payment.is_final or account.actual_cost is not None
    cost = account.actual_cost if finished else payment.actual_cost_usd
    if cost is None and (account.fixed_award is None or account.maximum.bounds.covers(account.award) is True):
        return
    maximum = standing.maximum_on(account, cost, finished=finished)
    limit, paid = maximum.bounds, account.paid
    line, allowed = allowance(maximum, lambda ceiling: ceiling.binding, paid)
    on = "the rates allow" if cost is None else f"on the actual cost of {cost} the rates allow"
    yield limit_rule(standing.law, line, maximum, "ATCP 50.42(1)", payment.subject).judge(
        limit.covers(paid),
        meets=f"With it {paid} is paid, and {on} {allowed if line else 'that much'}.",
        fails=f"With it {paid} is paid, but {on} {allowed}. Pay {paid - limit.high} less.",
        unknown="The payment cannot be checked against the maximum rates yet.",
        measured=str(paid),
        limit=str(limit),
    )


def _silurian_update(payment: Event, account: Account, law: Law) -> Iterator[Finding]:
    line = account.maximum.binding
    if account.practice.variant != "silurian_update" or not line or line.cite != "ATCP 50.42(2)(e)":
        return
    deadline = law.day("silurian_deadline")
    if not account.installed_on and not deadline.holds_for(payment.date):
        message = f"The flat rate is only for an update made before {deadline.shown}, and its day is not given."
        yield law.rule(deadline.cite, payment.subject, deadline).needs(
            awaiting("installed", "Find when the plan was updated"), message
        )


def documentation(step: Step) -> Iterator[Finding]:
    """What the committee must have on file before it pays, and before it claims."""
    law, account = step.before.law, step.before.account_of(step.event)
    payment, practice = _with_certificate(step.event, account), account.practice
    yield law.rule("ATCP 50.40(11)(a)", payment.subject).judge(
        payment.landowner_paid,
        meets="The landowner has made the landowner's payments for this work.",
        fails="The landowner must first make every payment that is the landowner's. Get the receipts, and then pay.",
        unknown="It is not known whether the landowner has made the landowner's payments for this work.",
    )
    yield _certified(payment, account, law)
    rule = law.rule("ATCP 50.40(11)(c)", payment.subject)
    has_plan = any_of(practice.includes_nutrient_plan, one_of(practice.practice, "nutrient_management"))
    if has_plan is False:
        yield rule.not_applicable("The practice includes no nutrient management plan.")
    else:
        yield rule.judge(
            any_of(not_(has_plan), payment.nutrient_plan_complies),
            meets="The nutrient management plan complies with s. ATCP 50.04(3).",
            fails="The nutrient management plan must comply with s. ATCP 50.04(3). Have it mended, and then pay.",
            unknown="It is not known whether a nutrient management plan complies with s. ATCP 50.04(3).",
        )


def _with_certificate(payment: Event, account: Account) -> Event:
    """The payment, with what it leaves out taken from a certificate that covers its work."""
    certificate = account.latest.get("certified")
    if not certificate or (payment.final is not False and certificate.final is False):
        return payment
    left_out = (key for key in _CERTIFICATE_KEYS if isinstance(getattr(payment, key), Unknown))
    return payment.but(**{key: fact for key in left_out if not isinstance(fact := getattr(certificate, key), Unknown)})


def _certified(payment: Event, account: Account, law: Law) -> Finding:
    rule, by, key = law.rule("ATCP 50.40(11)(b)", payment.subject), payment.certified_by, account.practice.practice
    certifier = _CERTIFIERS.get(by) if isinstance(by, str) else None
    who = certifier.who if certifier else "that person"
    if certifier and certifier.cite in law and certifier.only in (None, key):
        return law.rule(certifier.cite, payment.subject).meets(f"The work is certified in writing by {who}.")
    if key in ANNUAL_CROPPING and payment.accepted_by_committee is True:
        return rule.read("cropping_certificate").meets("The committee has accepted other proof of the practice.")
    if isinstance(by, Unknown) or isinstance(key, Unknown):
        return rule.needs(missing(by, key), "It is not known whether a qualified person has certified the work.")
    if key in ANNUAL_CROPPING:
        return rule.read("cropping_certificate").needs_decision(
            "No engineer or practitioner has certified this annual cropping practice. If the committee accepts other "
            "proof, give accepted_by_committee: yes."
        )
    if certifier and (by, key) == ("well_driller", "watering"):
        return law.rule(certifier.cite, payment.subject).needs_decision(
            f"The work is certified by {who}, which is enough only if it consists of constructing a well. If it does "
            "not, have an engineer or a practitioner certify it."
        )
    if by == "other" and "ATCP 50.40(11)(b)4." in law:
        return rule.needs_decision("One more kind of person could certify then, and barnsite does not know which.")
    why = "nobody has certified the work" if by is NONE else f"{who} may not certify it"
    cure = "Have a professional engineer or a conservation engineering practitioner certify it in writing."
    return rule.fails(f"{sentence(why)} {cure}")


def _partial(step: Step) -> Iterator[Finding]:
    payment, law = step.event, step.before.law
    most = law.number("partial_payments")
    benefit = law.rule("ATCP 50.40(12)(b)", payment.subject)
    cap = law.rule(most.cite, payment.subject, most).read("partial_payments")
    if payment.is_final:
        yield benefit.not_applicable("The practice is finished, so this is no partial payment.")
        yield cap.not_applicable("A final payment does not count toward the limit on partial payments.")
        return
    yield benefit.judge(
        any_of(payment.final, payment.independent_benefit),
        meets="The completed part has a conservation benefit of its own.",
        fails="The completed part has no conservation benefit of its own. Wait until one has, or the work is finished.",
        unknown="A partial payment needs a completed part with a conservation benefit of its own.",
    )
    partial, limit = step.after.partial, step.before.grant.share(most)
    within: Truth = any_of(payment.final, limit.covers(partial))
    yield cap.judge(
        within,
        meets=f"Partial payments come to no more than {partial.high}, within {most.shown} of the grant.",
        fails=f"Partial payments come to {partial.low}, but may not pass {limit.high}, which is {most.shown} of the "
        f"grant. Hold back {partial.low - limit.high} until the final payment.",
        unknown=f"Partial payments may not pass {most.shown} of the grant, and it is not known whether these do.",
        measured=str(partial),
        limit=str(limit),
    )


def _payee(payment: Event, law: Law) -> Finding:
    if payment.payee == "multi_party":
        return law.rule("ATCP 50.40(13)(a)", payment.subject).judge(
            payment.requested,
            meets="The multi-party check was asked for.",
            fails="A multi-party check needs a request from the landowner or a contractor. Pay the landowner instead.",
            unknown="A multi-party check needs a request from the landowner or a contractor.",
        )
    if payment.payee == "assignee":
        return law.rule("ATCP 50.40(13)(b)", payment.subject).judge(
            payment.assigned_in_writing,
            meets="The landowner named the assignee in writing.",
            fails="The landowner has not named the assignee in writing. Get that, or pay the landowner.",
            unknown="An assignee must be named by the landowner in writing.",
        )
    return law.rule("ATCP 50.40(13)", payment.subject).judge(
        one_of(payment.payee, "landowner"),
        meets="It goes to the landowner.",
        fails="Only the landowner may be paid, unless by a multi-party check or to an assignee named in writing.",
        unknown="It is not known to whom the payment goes.",
    )
