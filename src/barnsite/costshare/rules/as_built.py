"""Whether a payment agrees with what is entered of the finished work: its size and its cost."""

from collections.abc import Iterator

from barnsite.core.facts import Unknown, known_or
from barnsite.core.findings import Evidence, Finding
from barnsite.core.money import Money
from barnsite.costshare.grant_limits import LimitKind
from barnsite.costshare.installed_size import as_installed
from barnsite.costshare.maximum_span import Maximum, binding_limit
from barnsite.costshare.rules.installed_units import work_installed
from barnsite.costshare.sizes import PracticeSize
from barnsite.costshare.standing import ContractHistory, ReplayedEvent
from barnsite.costshare.sums import total
from barnsite.costshare.units import ACRES, may_count
from barnsite.law.in_force import Rule


def pays_for_what_was_installed(rule: Rule, step: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    """The units may be one season's or one part's, so a shortfall is for people to judge."""
    now = history.now.account_of(step.event)
    if now.practice.units_installed is None and "change_order" not in history.now.first:
        return
    size = as_installed(now, history.now.unit_cost(now))
    cost = _cost_of_the_part(step, history, size)
    if size == now.size and cost is None:
        return
    account, rule = step.after.account_of(step.event), rule.on(Evidence.COMPUTED)
    smaller = step.after.resized(account, size.at_the_cost_of(account.practice))
    agreed, built = (step.after.maximum_on(each, account.actual_cost) for each in (account, smaller))
    paid = f"With this payment, {account.paid} is paid, but "
    if size == now.size:
        paid += "a change order made the work smaller and gave no new cost"
    else:
        paid += f"the work installed is given as {work_installed(now)}"
        if doubt := _beyond_the_rates(account.paid, agreed, built):
            yield rule.needs_decision(f"{paid}. {doubt}")
            return
        paid += ", which is less than the estimate was for"
    if cost is None:
        return
    part, paid = step.after.maximum_on(smaller, cost).span, f"{paid}. That share of the estimate is {cost}, on which"
    if (most := part.high) < min(account.paid, agreed.span.high):
        yield rule.needs_decision(
            f"{paid} the rates allow {most}. Give the actual cost of the work, or pay {account.paid - most} less."
        )
    elif part.low < account.paid <= agreed.span.low:  # nothing else would ask for the missing facts
        facts = " ".join(need.label for need in part.doubt.needs)
        yield rule.needs_decision(
            f"{paid} the rates may allow only {part.low}. Give the actual cost of the work, or answer this: {facts}"
        )


def _beyond_the_rates(paid: Money, agreed: Maximum, built: Maximum) -> str | None:
    if (most := built.span.high) < min(paid, agreed.span.high):
        return (
            f"Counted in the contract's unit that is less than was agreed, and the rates allow {most}. "
            f"Pay {paid - most} less, or give the work installed in the contract's unit."
        )
    if (most := built.warranted.amount) < paid and (agreed.lacking or most < agreed.warranted.amount):
        grounds = built.grounds_for(paid, binding_limit)
        cure = "give the practice's cost" if built.lacking == "cost" else "correct the work installed"
        doubt = f"For that much work the rates allow {most} on the facts that are given. Pay {paid - most} less"
        return f"{doubt}, or {cure}." + (f" The payment may also stand if {grounds}." if grounds else "")
    return None


def _cost_of_the_part(step: ReplayedEvent, history: ContractHistory, size: PracticeSize) -> Money | None:
    """The estimate in proportion to the work, where that is less than was priced and no bills say what it cost."""
    account = history.now.account_of(step.event)
    estimate = account.practice.eligible_cost_usd
    if isinstance(estimate, Unknown) or account.actual_cost is not None or step.event.actual_cost_usd is not None:
        return None
    priced = history.at_signing
    for change in history.of_type("change_order"):
        if change.event.eligible_cost_usd is not None and priced.account_of(change.event).project == account.project:
            priced = change.after
    cost = min(size.part_of(estimate, whole.size) for whole in (account, priced.account_of(step.event)))
    return cost if cost < estimate else None


def pays_for_no_more_cover_than_allowed(rule: Rule, step: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    """The estimate was for the agreed acres, but the bills may be for all that were installed."""
    now = history.now.account_of(step.event)
    work, bills = now.practice, now.actual_cost or step.event.actual_cost_usd
    if work.practice != "conservation_cover" or not bills or not may_count(work.unit or "", ACRES):
        return
    if (acres := work.units_installed) is None or acres <= known_or(work.acres, acres):
        return
    account = step.after.account_of(step.event)
    larger = account.size.but(acres=acres, eligible_cost_usd=bills, low_bid_usd=None)
    maximum = step.after.resized(account, larger).maximum
    most = maximum.span.high
    if maximum.best.has(LimitKind.COST_OF_ALLOWED_ACRES) and most < account.paid <= step.after.payable(account).high:
        yield (
            rule.read("cover_acreage")
            .on(Evidence.COMPUTED)
            .needs_decision(
                f"With this payment, {account.paid} is paid, but the work installed is given as {work_installed(now)}, "
                f"which is more than DATCP pays for. If the cost of {bills} is for all of it, the rates allow {most}. "
                f"Pay {account.paid - most} less, or give the acres and the cost of the agreed part alone."
            )
        )


def funds_together_stay_within_the_bills(rule: Rule, step: ReplayedEvent, _: ContractHistory) -> Iterator[Finding]:
    """The limits on combined money test the whole project, which says nothing of a part that is paid as it goes."""
    payment, account = step.event, step.after.account_of(step.event)
    if not account.partners or payment.is_final or (bills := payment.actual_cost_usd) is None:
        return
    paid = total(each.paid for each in step.after.accounts.values() if each.project == account.project)
    if paid > bills and paid != account.paid:
        yield rule.on(Evidence.COMPUTED).needs_decision(
            f"With this payment the project's funds have together paid {paid}, but its bills so far come to {bills}. "
            f"Pay {paid - bills} less, or wait for more bills."
        )
