"""No cost is reimbursed by two governments: ss. ATCP 50.40(17) and 50.41(2)(a)."""

from collections.abc import Iterator

from barnsite.core.facts import Truth, Unknown, all_of, any_missing, any_of, known_or, missing, not_
from barnsite.core.findings import Evidence, Finding
from barnsite.core.money import Money
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.fund_limits import COUNTY_SETS_RATES
from barnsite.costshare.rate_facts import OTHER_GOVERNMENT, funding
from barnsite.costshare.screening import ContractRules, passes_unseen
from barnsite.costshare.standing import PracticeAccount, Standing
from barnsite.costshare.sums import NO_MONEY, ZERO, covers, span_of
from barnsite.law.in_force import Rule

DOUBLE_PAYMENT = ContractRules[Standing, PracticeAccount]()
PAID_TWICE = ContractRules[Standing, PracticeAccount]()
ENTERED_TWICE = ContractRules[Standing]()

_GOVERNMENTS = ("dnr_runoff", *OTHER_GOVERNMENT)


@ENTERED_TWICE.under(COUNTY_SETS_RATES)
def is_other_work(rule: Rule, standing: Standing) -> Iterator[Finding]:
    """Work that is listed twice, or a second fund's part that is listed on its own, would be paid as other work."""
    alike: dict[tuple[str, Money], list[Practice]] = {}
    for practice in (account.practice for account in standing.accounts.values() if not account.practice.tops_up):
        if isinstance(practice.practice, str) and isinstance(practice.eligible_cost_usd, Money):
            earlier = alike.setdefault((practice.practice, practice.eligible_cost_usd), [])
            if twin := next((other for other in earlier if _may_be_one(practice, other)), None):
                yield _asked_apart(rule.about(practice.id), practice, twin)
            earlier.append(practice)


def _differ(first: Practice, second: Practice, *keys: str) -> bool:
    pairs = ((getattr(first, key), getattr(second, key)) for key in keys)
    return any(not any_missing(one, other) and one != other for one, other in pairs)


def _may_be_one(first: Practice, second: Practice) -> bool:
    """Under one fund, another size shows other work, and so does another year of a practice that is done yearly."""
    if _differ(first, second, "fund"):
        return True
    is_another_year = not first.has_upkeep and _differ(first, second, "grant_year")
    return not (is_another_year or _differ(first, second, "variant", "acres", "quantity"))


def _asked_apart(rule: Rule, practice: Practice, twin: Practice) -> Finding:
    where, alike = f"practices.{practice.id}", "This has the same practice and cost as " + twin.short_name
    if _differ(practice, twin, "fund"):
        alike += ", under another fund. "
        cure = ask = "If two funds pay for one project, answer " + Practice.mention("tops_up", where) + "."
    else:
        alike += ". "
        cure = "List it only once."
        ask = "If it is other work, answer yes to " + Practice.mention("separate_work", where) + "."
    return rule.judge(
        practice.separate_work,
        meets=alike + "It is separate work.",
        fails=alike + "The same work may not be paid for twice. " + cure,
        unknown=alike + ask,
    )


def _other_costs_only(practice: Practice) -> Truth:
    """Whether no government outside the contract reimburses the very same costs."""
    if isinstance(practice.other_funding, Unknown):
        return practice.other_funding
    paying = (other for other in practice.other_funding if other.source in _GOVERNMENTS and other.amount_usd != ZERO)
    return all_of(*(not_(other.same_costs) for other in paying))


@DOUBLE_PAYMENT.under("ATCP 50.41(2)(a)")
def no_other_government_pays(rule: Rule, standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    if not standing.other_assistance:
        return
    apart = _other_costs_only(account.practice)
    if apart is True and any(other.source in _GOVERNMENTS for other in account.partners):
        yield rule.needs_decision(
            "Another government fund of this contract pays for the same work. This assistance may not go to costs or "
            "activities that the other fund reimburses."
        )
        return
    yield rule.judge(
        apart,
        meets="No other government money pays for the same costs or activities.",
        fails="Other government money pays for this too, and this assistance may not go to the same costs or "
        "activities. Drop one of the two, or divide the costs.",
        unknown="It is not known whether other government money pays for the same costs or activities.",
    )


@DOUBLE_PAYMENT.under("ATCP 50.40(17)")
def no_cost_is_reimbursed_twice(rule: Rule, standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    if standing.other_assistance:
        return
    practice = account.practice
    others = funding(practice, account.counted_first, *_GOVERNMENTS)
    if passes_unseen(rule, no_others := covers(NO_MONEY, others)):
        return
    if no_others is True:
        if any(other.source in _GOVERNMENTS for other in account.partners):
            yield rule.on(Evidence.COMPUTED).meets("The project's other funds pay only what this grant leaves.")
        elif rule.provision.firm:  # a recalled paragraph that changes nothing should not keep the verdict open
            yield rule.not_applicable("No other government money goes to this practice.")
        return
    apart, cost = _other_costs_only(practice), practice.project_cost_usd or practice.eligible_cost_usd
    fits = covers(span_of(cost), account.award + others) if isinstance(cost, Money) else missing(cost)
    yield rule.on(Evidence.COMPUTED if fits is False else Evidence.STATED).judge(
        any_of(no_others, account.award.high == ZERO, all_of(apart, fits)),
        meets="This grant and the other government money together reimburse no cost twice.",
        fails="This grant would reimburse costs that another government reimburses too. Lower it, or divide the costs.",
        unknown="It is not yet known whether another government reimburses the same costs.",
    )


@PAID_TWICE.under("ATCP 50.40(17)")
def no_bill_is_reimbursed_twice(rule: Rule, standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    """Work that came in under its estimate leaves less to share. What the rates forbid anyway is told of there."""
    practice, bills = account.practice, account.actual_cost
    if bills is None or not account.paid or standing.other_assistance:
        return
    if not (others := funding(practice, account.counted_first, *_GOVERNMENTS).low):
        return
    estimate = known_or(practice.eligible_cost_usd, bills)
    whole = bills + (practice.project_cost_usd - estimate if practice.project_cost_usd else ZERO)
    if (most := max(ZERO, whole - others)) < account.paid <= standing.payable(account).high:
        yield rule.on(Evidence.COMPUTED).fails(
            f"The work cost {whole}, and other government money pays {others} of it. That leaves {most} for this "
            f"grant, which is {account.paid - most} less than the {account.paid} that is paid.",
            measured=str(account.paid),
            limit=str(most),
        )
