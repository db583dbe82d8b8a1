"""Maintenance periods, breaches and repayment."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.findings import Evidence, Finding
from barnsite.core.messages import mention
from barnsite.core.words import counted, long_date
from barnsite.costshare.cures import recording
from barnsite.costshare.documents.event import Event
from barnsite.costshare.fund_limits import COUNTY_SETS_RATES
from barnsite.costshare.inspections import awaited_repair
from barnsite.costshare.maintenance import least_term, maintained_until, maintenance_years
from barnsite.costshare.screening import ContractRules
from barnsite.costshare.standing import PracticeAccount, ReplayedEvent, Standing
from barnsite.costshare.sums import ZERO
from barnsite.law.in_force import Law, Rule

__all__ = ["maintained_until", "maintenance_years", "upkeep_findings", "upkeep_rules"]


def upkeep_findings(standing: Standing) -> Iterator[Finding]:
    for id_, account in standing.accounts.items():
        yield from _long_enough(account, standing.law)
        yield from upkeep_rules(standing, account).practice.apply(standing.law, id_, account)


def _long_enough(account: PracticeAccount, law: Law) -> Iterator[Finding]:
    """Each practice's own section sets its least term, so the value names the paragraph."""
    least, years = least_term(account, law), account.practice.maintenance_years
    if least and isinstance(years, int) and account.of_the_state:
        rule = law.rule(least.cite, account.practice.id, least)
        verdict = rule.meets if least.holds_for(Decimal(years)) else rule.fails
        yield verdict(
            f"The contract requires {counted(years, 'year')} of maintenance, and the rule at least {least.shown}."
        )


def repay_on_demand(rule: Rule, account: PracticeAccount) -> Iterator[Finding]:
    breach, demand = account.latest.get("breach"), account.latest.get("repayment_demanded")
    if demand and account.paid > ZERO:
        day = long_date(demand.date)
        message = f"The committee demanded repayment on {day}, and the landowner still owes {account.paid}."
        yield rule.on(Evidence.COMPUTED).fails(message).cured_by(recording("repayment"))
    elif demand:
        yield rule.on(Evidence.COMPUTED).meets(
            f"Repayment was demanded on {long_date(demand.date)}, and nothing is owed."
        )
    elif breach and (until := maintained_until(account, rule.law)) and breach.date > until:
        message = f"Maintenance ended on {long_date(until)}, before the breach."
        yield rule.read("maintenance_start").on(Evidence.COMPUTED).not_applicable(message)
    elif breach:
        then = mention(
            "add an event of type breach_cured or repayment_demanded",
            "enter in the ledger that the breach was cured, or that repayment was demanded",
        )
        finding = rule.needs_decision(
            f"A breach was found on {long_date(breach.date)}{_to_be_put_right(breach)}. The committee may withhold "
            f"payment, and may demand back the {account.paid} paid. Then " + then + "."
        )
        yield finding.cured_by(recording("breach_cured"), recording("repayment_demanded"))
    elif inspection := awaited_repair(account):
        finding = rule.needs_decision(
            f"The inspection of {long_date(inspection.date)} found that it needs repair{_to_be_put_right(inspection)}. "
            "Inspect it again. If it is not repaired, that is a breach."
        )
        yield finding.cured_by(recording("inspected"))
    elif (last := account.latest.get("inspected")) and last.result == "maintained":
        yield rule.meets(f"The inspection of {long_date(last.date)} found it maintained.")


def _to_be_put_right(event: Event) -> str:
    return f", to be put right by {long_date(event.repair_by)}" if event.repair_by else ""


def nothing_is_due_after_a_demand(rule: Rule, account: PracticeAccount) -> Iterator[Finding]:
    if demand := account.latest.get("repayment_demanded"):
        day = long_date(demand.date)
        yield rule.fails(f"The committee demanded the whole grant back on {day}, so no more of it is due.")


def may_withhold_on_a_breach(rule: Rule, account: PracticeAccount) -> Iterator[Finding]:
    if (breach := account.latest.get("breach")) and "repayment_demanded" not in account.latest:
        message = f"The breach of {long_date(breach.date)} is not cured, so the committee may withhold this payment."
        yield rule.needs_decision(message).cured_by(recording("breach_cured"))


def repays_only_what_was_paid(rule: Rule, step: ReplayedEvent) -> Iterator[Finding]:
    amount, paid, rule = step.event.amount, step.before.account_of(step.event).paid, rule.on(Evidence.COMPUTED)
    day = long_date(step.event.date)
    if amount <= paid:
        yield rule.meets(f"The landowner repaid {amount} of the {paid} paid.")
    else:
        yield rule.fails(f"{amount} cannot be repaid: only {paid} stood paid on {day}. Check the amount and the date.")


class UpkeepRules:
    """Every kind of grant has the same rules on a breach, each under its own paragraphs."""

    def __init__(self, *, repayment: str, withholding: str) -> None:
        self.practice, self.payment = ContractRules[PracticeAccount](), ContractRules[PracticeAccount]()
        self.repayment = ContractRules[ReplayedEvent]()
        self.practice.under(repayment)(repay_on_demand)
        self.payment.under(repayment)(nothing_is_due_after_a_demand)
        self.payment.under(withholding)(may_withhold_on_a_breach)
        self.repayment.under(repayment)(repays_only_what_was_paid)


_OF_A_GRANT = UpkeepRules(repayment="ATCP 50.40(9)(k)", withholding="ATCP 50.40(9)(m)")
_OF_OTHER_ASSISTANCE = UpkeepRules(repayment="ATCP 50.41(4)(f)", withholding="ATCP 50.41(4)(g)")
_OF_ANOTHER_FUND = UpkeepRules(repayment=COUNTY_SETS_RATES, withholding=COUNTY_SETS_RATES)


def upkeep_rules(standing: Standing, account: PracticeAccount) -> UpkeepRules:
    if not account.of_the_state:
        return _OF_ANOTHER_FUND
    return _OF_OTHER_ASSISTANCE if standing.other_assistance else _OF_A_GRANT
