"""Change orders: their approval, their limits, and the duties that they bring."""

from collections.abc import Iterator

from barnsite.core.facts import known_or
from barnsite.core.findings import Evidence, Finding
from barnsite.core.messages import mention
from barnsite.core.words import long_date
from barnsite.costshare.cures import recording
from barnsite.costshare.fund_limits import COUNTY_SETS_RATES
from barnsite.costshare.rules.amounts import citing
from barnsite.costshare.rules.duties import DUTIES
from barnsite.costshare.screening import ContractRules
from barnsite.costshare.standing import ReplayedEvent
from barnsite.costshare.sums import ZERO, covers
from barnsite.law.in_force import Rule

CHANGE_ORDER = ContractRules[ReplayedEvent]()
OTHER_FUND_CHANGE = ContractRules[ReplayedEvent]()


@CHANGE_ORDER.under("ATCP 50.42(1)")
@OTHER_FUND_CHANGE.under(COUNTY_SETS_RATES)
def within_the_limits(rule: Rule, step: ReplayedEvent) -> Iterator[Finding]:
    yield _within_limits(rule.on(Evidence.COMPUTED), step).advising(*_new_duties(step))


@CHANGE_ORDER.under("ATCP 50.40(9)(n)")
def approved_beforehand(rule: Rule, step: ReplayedEvent) -> Iterator[Finding]:
    if not step.before.other_assistance:
        finding = rule.judge(
            step.event.approved_beforehand,
            meets="The change was approved beforehand.",
            fails="A change needs the approval that the contract provides for, before it is made.",
            unknown="It is not known whether the change was approved beforehand.",
        )
        installed = step.before.account_of(step.event).latest.get("installed")
        if installed and installed.date < step.event.date and step.event.approved_beforehand is True:
            finding = finding.advising(
                f"The change order is dated after the installation of {long_date(installed.date)}. Keep on file what "
                "shows that the change was approved before the work."
            )
        yield finding


def _within_limits(rule: Rule, step: ReplayedEvent) -> Finding:
    before, after = step.before.account_of(step.event), step.after.account_of(step.event)
    maximum, award = after.maximum.span, after.award
    if (cut := -(step.event.change_usd or ZERO)) > before.award.high:
        return rule.fails(f"It takes {cut} off an award of no more than {before.award.high}. Check the amount.")
    if cut < ZERO and (closing := before.latest.get("closed")):
        return rule.fails(f"The rest of the award was released on {long_date(closing.date)}, so it cannot be raised.")
    payable = step.after.payable(after).high
    if payable < min(after.paid, step.before.payable(before).high):
        message = f"It leaves {payable} to be paid in all, but {after.paid} is paid. Recover the difference first."
        return rule.fails(message).cured_by(recording("repayment"))
    known = before.award.known is not None and award.known is not None
    moved = f"It takes the award from {before.award} to {award}" if known else "It changes an award that is not known"
    if known and award.known == before.award.known:
        moved = f"It leaves the award at {award}"
    no_worse = award.high <= before.award.high and maximum.low >= before.maximum.span.low
    if after.fixed_award is None or no_worse:
        return rule.meets(f"{moved}.")
    return citing(after.maximum.binding, rule, after.maximum).judge(
        covers(maximum, award),
        meets=f"{moved}, within the maximum.",
        fails=f"{moved}, but the maximum is {maximum.high}. " + _cure(step) + ".",
        unknown=f"{moved}, and cannot be checked against the maximum yet.",
        measured=str(award),
        limit=str(maximum),
    )


def _cure(step: ReplayedEvent) -> str:
    change, before, after = step.event, step.before.account_of(step.event), step.after.account_of(step.event)
    is_raised, bid = after.award.low > before.award.low, after.practice.low_bid_usd
    if is_raised and bid and change.low_bid_usd is None and bid < known_or(after.practice.eligible_cost_usd, bid):
        new_bid = mention("low_bid_usd", "low bid")
        return f"The grant is based on the low bid of {bid}. If the change adds to that, give the new " + new_bid
    if is_raised and change.eligible_cost_usd is None:
        return "If the cost rose too, give the new " + mention("eligible_cost_usd", "eligible cost")
    return "Lower the award in the same change order"


def _new_duties(step: ReplayedEvent) -> Iterator[str]:
    for duty in DUTIES:
        if duty.outstanding(step.after) and not duty.outstanding(step.before):
            threshold = step.after.law.number(duty.threshold).shown
            yield f"The grant now passes {threshold}, so the county must {duty.action} before the next payment."
