"""What bars or delays any payment for a practice: a barred cost, a replacement, or the landowner's own work."""

from collections.abc import Iterator

from barnsite.core.facts import Truth, known_or
from barnsite.core.findings import Finding
from barnsite.core.words import lower_first
from barnsite.costshare.documents.practice import BarredCost, Practice
from barnsite.costshare.rules.duties import BIDDING
from barnsite.costshare.screening import ContractRules
from barnsite.costshare.standing import Standing
from barnsite.law.in_force import Rule

BARS_TO_PAYMENT = ContractRules[Standing, Practice]()

_BARRED: dict[BarredCost, tuple[str, str]] = {
    "wpdes_compliance": ("ATCP 50.40(3)(b)13.", "bringing a WPDES permittee into compliance with its permit"),
    "permit_fees": ("ATCP 50.40(3)(b)14.", "permit fees"),
    "other": ("ATCP 50.40(3)(b)", "a barred cost"),
}


@BARS_TO_PAYMENT.under("ATCP 50.40(3)(b)")
def barred_from_a_grant(rule: Rule, standing: Standing, practice: Practice) -> Iterator[Finding]:
    if not standing.other_assistance:
        for cite, message in _barred_costs(standing, practice):
            yield rule.law.rule(cite, rule.subject).fails(message)


@BARS_TO_PAYMENT.under("ATCP 50.41(2)(c)")
def barred_from_other_assistance(rule: Rule, standing: Standing, practice: Practice) -> Iterator[Finding]:
    if standing.other_assistance:
        for cite, message in _barred_costs(standing, practice):
            yield rule.using(rule.law.provision(cite)).fails(message)


def _barred_costs(standing: Standing, practice: Practice) -> Iterator[tuple[str, str]]:
    for cite, what in (_BARRED[cost] for cost in known_or(practice.barred_costs, ())):
        if cite in standing.law:
            yield cite, f"The cost includes {what}, which these funds may never pay for. Take it out of the cost."


@BARS_TO_PAYMENT.under("ATCP 50.42(1)(e)")
def replacement(rule: Rule, standing: Standing, practice: Practice) -> Iterator[Finding]:
    if practice.replaces_damage_by == "natural_causes":
        yield rule.meets("It replaces a practice lost to natural causes, so it may be cost-shared again.")
    elif practice.replaces_damage_by:
        yield rule.fails("A replacement is cost-shared only after natural causes beyond the landowner's control.")


@BARS_TO_PAYMENT.under("ATCP 50.40(15)(a)")
def own_work_is_approved(rule: Rule, standing: Standing, practice: Practice) -> Iterator[Finding]:
    if (work := practice.landowner_work) and work.installs:
        yield _own_work(rule, work.approved, "The committee has approved the landowner's installing it")


@BARS_TO_PAYMENT.under("ATCP 50.40(15)(a)1.")
def own_work_is_competent(rule: Rule, standing: Standing, practice: Practice) -> Iterator[Finding]:
    if (work := practice.landowner_work) and work.installs:
        yield _own_work(rule, work.competent, "The landowner is competent to install it")


@BARS_TO_PAYMENT.under("ATCP 50.40(15)(a)2.")
def own_work_is_as_cheap(rule: Rule, standing: Standing, practice: Practice) -> Iterator[Finding]:
    if (work := practice.landowner_work) and work.installs:
        yield _own_work(rule, work.as_cheap, "The landowner can install it at least as cheaply as a contractor")


@BARS_TO_PAYMENT.under("ATCP 50.40(15)(a)3.")
def own_work_is_bid(rule: Rule, standing: Standing, practice: Practice) -> Iterator[Finding]:
    if not ((work := practice.landowner_work) and work.installs):
        return
    if BIDDING.required(standing) is True or practice.low_bid_usd or "bids_taken" in standing.first:
        yield _own_work(rule, work.qualified_bid, "The landowner has submitted a qualified bid")


@BARS_TO_PAYMENT.under("ATCP 50.40(15)(b)")
def own_work_is_invoiced(rule: Rule, standing: Standing, practice: Practice) -> Iterator[Finding]:
    if (work := practice.landowner_work) and work.cost_shared:
        yield _own_work(rule, work.invoice, "The landowner has submitted a detailed invoice or estimate")


def _own_work(rule: Rule, holds: Truth, condition: str) -> Finding:
    return rule.judge(
        holds,
        meets=f"{condition}.",
        fails=f"The landowner's own work does not qualify unless {lower_first(condition)}.",
        unknown=f"It is not known whether {lower_first(condition)}.",
    )
