"""Whether a payment agrees with what is entered of the finished work: its size and its cost."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import Unknown
from barnsite.core.findings import Evidence, Finding
from barnsite.core.money import Money
from barnsite.core.words import long_date, number
from barnsite.costshare.cures import recording
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.documents.schedule import RateSchedule
from barnsite.costshare.fund_limits import COUNTY_SETS_RATES
from barnsite.costshare.maximum_span import binding_limit
from barnsite.costshare.screening import ContractRules
from barnsite.costshare.standing import ContractHistory, ReplayedEvent
from barnsite.costshare.sums import total
from barnsite.costshare.units import may_count
from barnsite.law.in_force import Rule

AS_BUILT = ContractRules[ReplayedEvent, ContractHistory]()
OTHER_FUND_AS_BUILT = ContractRules[ReplayedEvent, ContractHistory]()


@AS_BUILT.under("ATCP 50.42(1)")
@OTHER_FUND_AS_BUILT.under(COUNTY_SETS_RATES)
def pays_for_what_was_installed(rule: Rule, step: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    """The units may be one season's or one part's, so a shortfall is for people to judge."""
    work = history.now.account_of(step.event).practice
    if (units := work.units_installed) is None:
        return
    account = step.after.account_of(step.event)
    if not (smaller := _smaller_sizes(work, units, history.now.contract.rate_schedule)):
        return
    agreed = step.after.maximum_on(account, account.actual_cost)
    built = step.after.maximum_on(step.after.resized(account, smaller), account.actual_cost)
    size = " ".join(filter(None, [number(units, 4), work.unit]))
    if (most := built.span.high) < min(account.paid, agreed.span.high):
        yield rule.on(Evidence.COMPUTED).needs_decision(
            f"With this payment, {account.paid} is paid, but the work installed is given as {size}. Counted in the "
            f"contract's unit that is less than was agreed, and the rates allow {most}. "
            f"Pay {account.paid - most} less, or give the work installed in the contract's unit."
        )
    elif (most := built.warranted.amount) < account.paid and (agreed.lacking or most < agreed.warranted.amount):
        grounds = built.grounds_for(account.paid, binding_limit)
        cure = "give the practice's cost" if built.lacking == "cost" else "correct the work installed"
        yield rule.on(Evidence.COMPUTED).needs_decision(
            f"With this payment, {account.paid} is paid, but the work installed is given as {size}. For that much work "
            f"the rates allow {most} on the facts that are given. Pay {account.paid - most} less, or {cure}."
            + (f" The payment may also stand if {grounds}." if grounds else "")
        )
    elif (cost := _cost_of_the_part(step, history, smaller)) is not None:
        most = step.after.maximum_on(step.after.resized(account, smaller), cost).span.high
        if most < min(account.paid, agreed.span.high):
            yield rule.on(Evidence.COMPUTED).needs_decision(
                f"With this payment, {account.paid} is paid, but the work installed is given as {size}, which is less "
                f"than was agreed. That share of the estimate is {cost}, on which the rates allow {most}. "
                f"Give the actual cost of the work, or pay {account.paid - most} less."
            )


def _cost_of_the_part(step: ReplayedEvent, history: ContractHistory, smaller: dict[str, Decimal]) -> Money | None:
    """The estimate in proportion to the work that was installed, where no bills say what that cost."""
    account = history.now.account_of(step.event)
    estimate = account.practice.eligible_cost_usd
    if isinstance(estimate, Unknown) or account.actual_cost is not None or step.event.actual_cost_usd is not None:
        return None
    sizes = ((units, getattr(account.practice, key)) for key, units in smaller.items())
    costs = (Money.floor(estimate.dollars * units / size) for units, size in sizes if isinstance(size, Decimal))
    return min(costs, default=None)


def _smaller_sizes(work: Practice, units: Decimal, schedule: RateSchedule | None) -> dict[str, Decimal]:
    """The sizes in the contract that may count the same unit, and are more or are not known.

    Units without a name are the contract's. A quantity whose unit no rate schedule names may be in any.
    """
    cost = schedule.cost_of(work) if schedule else None
    sizes = {"acres": "acre"} | ({"quantity": cost.per} if cost else {})
    counts_acres = isinstance(work.acres, Decimal) and may_count(work.unit or "", "acre")
    if not (cost or counts_acres) and isinstance(work.quantity, Decimal):
        sizes["quantity"] = work.unit or ""
    if not work.unit and cost and isinstance(work.quantity, Decimal):
        del sizes["acres"]
    alike = (key for key, unit in sizes.items() if not work.unit or may_count(work.unit, unit))
    return {key: units for key in alike if isinstance(size := getattr(work, key), Unknown) or (size and units < size)}


@AS_BUILT.under("ATCP 50.42(1)")
@OTHER_FUND_AS_BUILT.under(COUNTY_SETS_RATES)
def rests_on_the_installations_cost(rule: Rule, step: ReplayedEvent, _: ContractHistory) -> Iterator[Finding]:
    account = step.after.account_of(step.event)
    installed, cost = account.latest.get("installed"), account.actual_cost
    if not (installed and cost and (first := installed.actual_cost_usd) is not None and first < cost):
        return
    if account.paid > (most := step.after.maximum_on(account, first).span.high):
        finding = rule.on(Evidence.COMPUTED).needs_decision(
            f"This payment rests on a cost of {cost}, but the installation of {long_date(installed.date)} gives "
            f"{first}, on which the rates allow {most}. Check the bills, and reverse whichever entry is wrong."
        )
        yield finding.cured_by(recording("reversal"))


@AS_BUILT.under("ATCP 50.42(1)")
@OTHER_FUND_AS_BUILT.under(COUNTY_SETS_RATES)
def rests_on_the_practices_cost(rule: Rule, step: ReplayedEvent, _: ContractHistory) -> Iterator[Finding]:
    account = step.after.account_of(step.event)
    stated, cost = account.practice.actual_cost_usd, account.actual_cost
    if stated is None or cost is None or cost <= stated:
        return
    if account.paid > (most := step.after.maximum_on(account, stated).span.high):
        yield rule.on(Evidence.COMPUTED).needs_decision(
            f"This payment rests on a cost of {cost}, but the practice gives its actual cost as {stated}, on which the "
            f"rates allow {most}. Check the bills, and correct whichever is wrong."
        )


@AS_BUILT.under("ATCP 50.42(1)")
@OTHER_FUND_AS_BUILT.under(COUNTY_SETS_RATES)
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
