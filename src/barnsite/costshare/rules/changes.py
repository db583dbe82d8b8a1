"""Change orders: their approval, their limits, and the duties that they bring."""

from collections.abc import Iterator

from barnsite.core.findings import Finding
from barnsite.costshare.bounds import ZERO
from barnsite.costshare.rules.amounts import limit_rule
from barnsite.costshare.rules.duties import DUTIES
from barnsite.costshare.standing import Step


def change_findings(step: Step) -> Iterator[Finding]:
    change, law = step.event, step.before.law
    yield _within_limits(step).advising(*_new_duties(step))
    if not step.before.other_assistance:
        yield law.rule("ATCP 50.40(9)(n)", change.subject).judge(
            change.approved_beforehand,
            meets="The change was approved beforehand.",
            fails="A change needs the approval that the contract provides for, before it is made.",
            unknown="It is not known whether the change was approved beforehand.",
        )


def _within_limits(step: Step) -> Finding:
    before, after = step.before.account_of(step.event), step.after.account_of(step.event)
    maximum, award, law = after.maximum.bounds, after.award, step.before.law
    rule = law.rule("ATCP 50.42(1)", step.event.subject)
    if (cut := -(step.event.change_usd or ZERO)) > before.award.high:
        return rule.fails(f"It takes {cut} off an award of no more than {before.award.high}. Check the amount.")
    payable = step.after.payable(after).high
    if payable < min(after.paid, step.before.payable(before).high):
        return rule.fails(f"It leaves {payable} to be paid in all, but {after.paid} is paid. Recover the rest first.")
    known = before.award.amount is not None and award.amount is not None
    moved = f"It takes the award from {before.award} to {award}" if known else "It changes an award that is not known"
    no_worse = award.high <= before.award.high and maximum.low >= before.maximum.bounds.low
    if after.fixed_award is None or no_worse:
        return rule.meets(f"{moved}.")
    return limit_rule(law, after.maximum.binding, after.maximum, "ATCP 50.42(1)", step.event.subject).judge(
        maximum.covers(award),
        meets=f"{moved}, within the maximum.",
        fails=f"{moved}, but the maximum is {maximum.high}. If the cost rose too, give the new eligible_cost_usd.",
        unknown=f"{moved}, and cannot be checked against the maximum yet.",
        measured=str(award),
        limit=str(maximum),
    )


def _new_duties(step: Step) -> Iterator[str]:
    for duty in DUTIES:
        if duty.outstanding(step.after) and not duty.outstanding(step.before):
            threshold = step.after.law.number(duty.threshold).shown
            yield f"The grant now passes {threshold}, so the county must {duty.action} before the next payment."
