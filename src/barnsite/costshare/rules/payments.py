"""Whether a payment may go out, on what was true at its date: s. ATCP 50.40(11) to (14)."""

from collections.abc import Iterator

from barnsite.core.facts import Unknown, any_of, one_of
from barnsite.core.findings import Evidence, Finding
from barnsite.core.messages import mention
from barnsite.core.words import long_date
from barnsite.costshare.cures import awaiting, recording
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.grant_limits import LimitKind
from barnsite.costshare.maximum_span import binding_limit
from barnsite.costshare.rules.amounts import allowance, citing, only_on_a_ground
from barnsite.costshare.screening import ContractRules, passes_unseen
from barnsite.costshare.standing import ContractHistory, PracticeAccount, ReplayedEvent
from barnsite.costshare.sums import ZERO, covers, named, span_of, span_share
from barnsite.costshare.work_done import signs_of_work
from barnsite.costshare.yearly_costs import is_done_yearly
from barnsite.law.in_force import Rule

CUT_SINCE_PAYING = ContractRules[ContractHistory]()

_IF_OF_ONE_YEAR = "That cost is taken to be for all the years. Give a single year's cost with that year's installation."


def within_the_award(rule: Rule, step: ReplayedEvent, _: ContractHistory) -> Iterator[Finding]:
    account, rule = step.after.account_of(step.event), rule.read("beyond_the_award")
    award, paid = account.award, account.paid
    if not step.event.amount:
        cure = "Give the amount. To give up the rest of an award, " + mention("add an event of type closed", "close it")
        yield rule.fails(f"A payment of {ZERO} is not a payment. " + cure + ".").cured_by(recording("closed"))
        return
    if closing := account.latest.get("closed"):
        yield rule.fails(f"The rest of the award was released on {long_date(closing.date)}, so nothing is left to pay.")
        return
    if passes_unseen(rule, within := covers(award, span_of(paid))):
        return
    if account.fixed_award is None:
        rule = rule.using(*account.maximum.bases)
    finding = rule.on(Evidence.COMPUTED).judge(
        within,
        meets=f"With this payment, {paid} is paid, within {named('the award', award)}.",
        fails=f"With this payment, {paid} is paid, but the award is no more than {award.high}. "
        f"Pay {paid - award.high} less, or raise the award by a change order.",
        unknown="The award is not known yet, so the payment cannot be checked against it.",
        measured=str(paid),
        limit=str(award),
    )
    yield finding.cured_by(recording("change_order")) if within is False else finding


def within_the_rates(rule: Rule, step: ReplayedEvent, _: ContractHistory) -> Iterator[Finding]:
    """Staying within the award is not enough if the work cost less than its estimate, or the award may be too high."""
    payment, account = step.event, step.after.account_of(step.event)
    bills, whole = payment.actual_cost_usd, account.practice.actual_cost_usd
    is_of_a_part = bills is not None and whole is not None and bills < whole
    finished = payment.is_final or (account.actual_cost is not None and not is_of_a_part)
    cost = account.actual_cost if finished else bills
    if cost is None and (account.fixed_award is None or covers(account.maximum.span, account.award) is True):
        return
    # The funds before it keep their whole parts, which this payment's own amount must not lower.
    unpaid = step.before.after(payment.but(amount_usd=ZERO)).account_of(payment) if account.partners else account
    maximum = step.before.maximum_on(unpaid, cost, finished=finished)
    most, paid = maximum.span, account.paid
    if passes_unseen(rule, within := covers(most, span_of(paid))):
        return
    limit, allowed = allowance(maximum, binding_limit, paid)
    on = "the rates allow" if cost is None else f"on the actual cost of {cost} the rates allow"
    unknown = "The payment cannot be checked against the maximum rates yet."
    if doubt := only_on_a_ground(maximum, binding_limit, paid, cost):
        unknown = f"With this payment, {paid} is paid, which {doubt}."
    finding = citing(limit, rule, maximum).judge(
        within,
        meets=f"With this payment, {paid} is paid, and {on} {allowed if limit else 'that much'}.",
        fails=f"With this payment, {paid} is paid, but {on} {allowed}. Pay {paid - most.high} less.",
        unknown=unknown,
        measured=str(paid),
        limit=str(most),
    )
    if within is False and finished and cost is not None and cost == whole and not account.installed_on:
        key = Practice.mention("actual_cost_usd", f"practices.{account.project}")
        finding = finding.advising("If that cost is only the bills for a part of the work, clear " + key + ".")
    may_be_a_years = within is False and finished and cost is not None and is_done_yearly(account.practice)
    yield finding.advising(_IF_OF_ONE_YEAR) if may_be_a_years else finding


def silurian_update_was_in_time(rule: Rule, step: ReplayedEvent, _: ContractHistory) -> Iterator[Finding]:
    account = step.before.account_of(step.event)
    if account.practice.variant != "silurian_update" or account.installed_on:
        return
    limit, deadline = account.maximum.binding, rule.law.day("silurian_deadline")
    if limit and limit.kind is LimitKind.FLAT_RATE and not deadline.holds_for(step.event.date):
        message = f"The flat rate is only for an update made before {deadline.shown}, and its day is not given."
        finding = rule.using(deadline).needs(awaiting("installed", "Find when the plan was updated"), message)
        yield finding.cured_by(recording("installed"))


def part_has_its_own_benefit(rule: Rule, step: ReplayedEvent, _: ContractHistory) -> Iterator[Finding]:
    payment = step.event
    if payment.is_final:
        yield rule.not_applicable("The practice is finished, so this is not a partial payment.")
        return
    yield rule.judge(
        any_of(payment.final, payment.independent_benefit),
        meets="The completed part has a conservation benefit of its own.",
        fails="The completed part has no conservation benefit of its own. Wait until one has, or the work is finished.",
        unknown="A partial payment needs a completed part with a conservation benefit of its own.",
    )


def partial_payments_are_capped(rule: Rule, step: ReplayedEvent, _: ContractHistory) -> Iterator[Finding]:
    most = rule.law.number("partial_payments")
    rule = rule.using(most).read("partial_payments")
    if step.event.is_final:
        yield rule.not_applicable("A final payment does not count toward the limit on partial payments.")
        return
    partial, limit = step.after.partial, span_share(most, step.before.state_grant)
    within = any_of(step.event.final, covers(limit, partial))
    if within is True and (doubt := _beyond_what_is_left_of_the_grant(rule, step)):
        yield doubt
        return
    if passes_unseen(rule, within):
        return
    yield rule.on(Evidence.COMPUTED).judge(
        within,
        meets=f"Partial payments come to no more than {partial.high}, within {most.shown} of the grant.",
        fails=f"Partial payments come to {partial.low}, but may not pass {limit.high}, which is {most.shown} of the "
        f"grant. Hold back {partial.low - limit.high} until the final payment.",
        unknown=f"Partial payments may not pass {most.shown} of the grant, and it is not known whether these do.",
        measured=str(partial),
        limit=str(limit),
    )


def _beyond_what_is_left_of_the_grant(rule: Rule, step: ReplayedEvent) -> Finding | None:
    """The rule does not say whether the total grant still includes an award that was released."""
    most, partial = rule.law.number("partial_payments"), step.after.partial
    limit = span_share(most, step.before.unreleased_state_grant)
    if (within := covers(limit, partial)) is True:
        return None
    rule = rule.read("released_awards").on(Evidence.COMPUTED)
    if isinstance(within, Unknown):
        return rule.needs(within, f"Partial payments may pass {most.shown} of what was not released of the grant.")
    return rule.needs_decision(
        f"Partial payments come to {partial.low}. That is within {most.shown} of the grant only if money that has gone "
        f"back to its fund still counts, and the rule does not say that it does. Without that money the limit is "
        f"{limit.high}. Hold back {partial.low - limit.high} until the final payment, or ask DATCP."
    )


def was_no_partial_payment(rule: Rule, step: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    """A payment that is not called partial looks so, if the final one came later and no work is dated before it."""
    payment, most = step.event, rule.law.number("partial_payments")
    finished_on = (account := history.now.account_of(payment)).finished_on
    if not (isinstance(payment.final, Unknown) and finished_on and payment.date < finished_on):
        return
    if any(sign.is_sure and sign.day <= payment.date for sign in signs_of_work(account)):
        return
    if (paid := step.after.partial.high) > (limit := span_share(most, step.before.state_grant).high):
        message = (
            f"The final payment came on {long_date(finished_on)}, so this one seems to be partial. Partial payments "
            f"would then come to {paid}, and may not pass {limit}, which is {most.shown} of the grant."
        )
        yield rule.using(most).on(Evidence.COMPUTED).needs_decision(message)


@CUT_SINCE_PAYING.under("ATCP 50.40(12)(c)")
def partial_payments_stay_capped(rule: Rule, history: ContractHistory) -> Iterator[Finding]:
    """A cut may leave too little held back, which matters until the work is finished."""
    now = history.now
    if now.before_cuts is None or not now.partial.high or now.other_assistance:
        return
    most = rule.law.number("partial_payments")
    limit = span_share(most, now.state_grant)
    if (within := covers(limit, now.partial)) is True or not any(map(_is_unfinished, now.state_accounts)):
        return
    cuts = (step for step in history.steps if step.after.state_grant.high < step.before.state_grant.high)
    if not any(step.before.partial.high for step in cuts):
        return
    rule = rule.using(most).read("cut_after_partial_payments").on(Evidence.COMPUTED)
    if isinstance(within, Unknown):
        yield rule.needs(within, f"Since the grant was cut, partial payments may pass {most.shown} of it.")
        return
    yield rule.needs_decision(
        f"Since the grant was cut, the partial payments of {now.partial.low} pass {limit.high}, which is {most.shown} "
        f"of it. If the work is finished, enter its final certification. If not, recover "
        f"{now.partial.low - limit.high} until it is, or ask DATCP."
    ).cured_by(recording("certified"), recording("repayment"))


def _is_unfinished(account: PracticeAccount) -> bool:
    return account.open and not (account.practice.certified_on or any(event.is_final for event in account.work))


OTHER_PAYEES = {"multi_party": "ATCP 50.40(13)(a)", "assignee": "ATCP 50.40(13)(b)"}


def goes_to_the_landowner(rule: Rule, step: ReplayedEvent, _: ContractHistory) -> Iterator[Finding]:
    payee = step.event.payee
    if not any(payee == other and exception in rule.law for other, exception in OTHER_PAYEES.items()):
        yield rule.judge(
            one_of(payee, "landowner"),
            meets="It goes to the landowner.",
            fails="Only the landowner may be paid, unless by a multi-party check or to an assignee named in writing.",
            unknown="It is not known to whom the payment goes.",
        )


def multi_party_check(rule: Rule, step: ReplayedEvent, _: ContractHistory) -> Iterator[Finding]:
    if step.event.payee == "multi_party":
        yield rule.judge(
            step.event.requested,
            meets="The multi-party check was asked for.",
            fails="A multi-party check needs a request from the landowner or a contractor. Pay the landowner instead.",
            unknown="A multi-party check needs a request from the landowner or a contractor.",
        )


def assignee(rule: Rule, step: ReplayedEvent, _: ContractHistory) -> Iterator[Finding]:
    if step.event.payee == "assignee":
        yield rule.judge(
            step.event.assigned_in_writing,
            meets="The landowner named the assignee in writing.",
            fails="The landowner has not named the assignee in writing. Get that, or pay the landowner.",
            unknown="An assignee must be named by the landowner in writing.",
        )
