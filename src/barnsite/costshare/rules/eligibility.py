"""Whether a practice and its costs may be paid for at all, and on what conditions."""

from collections.abc import Iterator

from barnsite.core.facts import Nil, Unknown, any_missing, known_or, missing
from barnsite.core.findings import Evidence, Finding, Note
from barnsite.core.words import counted, long_date
from barnsite.costshare.cures import awaiting, recording
from barnsite.costshare.documents.values import fund_phrase
from barnsite.costshare.fund_limits import COUNTY_SETS_RATES
from barnsite.costshare.grant_limits import LimitKind
from barnsite.costshare.practices import ANNUAL_CROPPING, CITES
from barnsite.costshare.rules.bars import BARS_TO_PAYMENT
from barnsite.costshare.rules.conditions import condition_findings, condition_notes, has_conditions
from barnsite.costshare.screening import ContractRules, is_screening
from barnsite.costshare.standing import PracticeAccount, Standing
from barnsite.costshare.sums import passes, share
from barnsite.costshare.work_done import signs_of_work
from barnsite.law.in_force import Rule

KIND_OF_GRANT = ContractRules[Standing]()
LISTED_PRACTICE = ContractRules[Standing, PracticeAccount]()
NO_BARRED_COSTS = ContractRules[Standing]()
PRACTICE = ContractRules[Standing, PracticeAccount]()
OF_ANOTHER_FUND = ContractRules[Standing, PracticeAccount]()


def eligibility_findings(standing: Standing) -> Iterator[Finding]:
    law = standing.law
    yield from KIND_OF_GRANT.apply(law, None, standing)
    yield from listed_practices(standing)
    yield from NO_BARRED_COSTS.apply(law, None, standing)
    for id_, account in state_projects(standing):
        yield from BARS_TO_PAYMENT.apply(law, id_, standing, account.practice)
        yield from PRACTICE.apply(law, id_, standing, account)
        yield from condition_findings(standing, account)


def state_projects(standing: Standing) -> Iterator[tuple[str, PracticeAccount]]:
    """Each project that has DATCP's money, once, under the id of its first such account."""
    first: dict[str, tuple[str, PracticeAccount]] = {}
    for account in standing.state_accounts:
        first.setdefault(account.project, (account.practice.id, account))
    return iter(first.values())


def listed_practices(standing: Standing) -> Iterator[Finding]:
    for id_, account in state_projects(standing):
        yield from LISTED_PRACTICE.apply(standing.law, id_, standing, account)


@KIND_OF_GRANT.under("ATCP 50.41(1)(a)")
def incentive_payment(rule: Rule, standing: Standing) -> Iterator[Finding]:
    if standing.other_assistance and standing.contract.kind == "incentive":
        yield rule.meets("A county may make incentive payments.")


@KIND_OF_GRANT.under("ATCP 50.41(1)(b)")
def performance_payment(rule: Rule, standing: Standing) -> Iterator[Finding]:
    if standing.other_assistance and standing.contract.kind == "performance":
        yield rule.meets("A county may make performance payments.")


@KIND_OF_GRANT.under("ATCP 50.41(1)(c)")
def other_payment(rule: Rule, standing: Standing) -> Iterator[Finding]:
    if standing.other_assistance and standing.contract.kind == "other":
        yield rule.needs_decision("The county must be sure that no state law forbids this payment.")


@KIND_OF_GRANT.under("ATCP 50.41")
def before_other_assistance_existed(rule: Rule, standing: Standing) -> Iterator[Finding]:
    if standing.contract.kind != "cost_share" and not standing.other_assistance:
        yield rule.needs_decision(
            "The section on incentive and other payments did not exist when this was signed, and barnsite knows no "
            "earlier authority for them. Ask DATCP. The contract is checked here as a cost-share grant."
        )


@LISTED_PRACTICE.under("ATCP 50.40(3)(a)")
def is_a_conservation_practice(rule: Rule, standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    practice = account.practice
    if standing.other_assistance:
        return
    if isinstance(practice.practice, Unknown):
        yield rule.needs(practice.practice, "It is not known which practice this is.")
    elif (cite := CITES.get(practice.practice)) and cite in rule.law:
        yield rule.meets(f"{practice.name} is a practice of subch. VIII, under s. {cite}.")
    else:
        day = long_date(rule.law.on)
        yield rule.needs_decision(f"barnsite does not know this as a practice of subch. VIII on {day}. Ask DATCP.")


@NO_BARRED_COSTS.under("ATCP 50.40(3)(b)")
def grant_pays_no_barred_cost(rule: Rule, standing: Standing) -> Iterator[Finding]:
    if not standing.other_assistance:
        yield from _no_barred_costs(rule, standing)


@NO_BARRED_COSTS.under("ATCP 50.41(2)(c)")
def assistance_pays_no_barred_cost(rule: Rule, standing: Standing) -> Iterator[Finding]:
    if standing.other_assistance:
        yield from _no_barred_costs(rule, standing)


def _no_barred_costs(rule: Rule, standing: Standing) -> Iterator[Finding]:
    """Where a cost is barred, `bars.py` has the finding."""
    answers = [account.practice.barred_costs for account in standing.state_accounts]
    if is_screening(rule.law):
        return
    if any_missing(*answers):
        yield rule.needs(missing(*answers), "It is not known whether any cost is one that may never be paid.")
    elif answers and not any(answers):
        yield rule.meets("No cost is for WPDES compliance, permit fees or anything else that is barred.")


@PRACTICE.under("ATCP 50.40(3)(b)")
@OF_ANOTHER_FUND.under(COUNTY_SETS_RATES)
def work_follows_the_signing(rule: Rule, standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    signs, signed, fund = signs_of_work(account), standing.contract.signing, account.fund
    if not (signs and signed and signs[0].day < signed):
        return
    dates = f"{signs[0].clause} on {long_date(signs[0].day)}, before the signing of {long_date(signed)}."
    if account.of_the_state:
        yield rule.needs_decision(f"{dates} The rule that bars such work is model-recalled, so ask DATCP.")
    elif fund and not fund.pays_for_earlier_work:
        yield rule.needs_decision(f"{dates} The terms of the {fund_phrase(fund.name)} do not provide for that.")


@PRACTICE.under("ATCP 50.40(16)(c)")
def county_staff_kept_off(rule: Rule, standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    if account.practice.county_staff_usd and any(
        step.kind is LimitKind.COST_LESS_COUNTY_STAFF for step in account.maximum.steps
    ):
        staff = account.practice.county_staff_usd
        message = f"{staff} of county staff time is kept off the grant. Charge it to the staffing grant."
        yield rule.on(Evidence.COMPUTED).meets(message)


@PRACTICE.under("ATCP 50.40(16)(a)")
def based_on_the_highest_cost(rule: Rule, standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    return _based_on(LimitKind.COUNTY_HIGHEST_COST, rule.on(Evidence.COMPUTED), account)


@PRACTICE.under("ATCP 50.40(16)(b)")
def based_on_the_low_bid(rule: Rule, standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    return _based_on(LimitKind.LOW_BID, rule, account)


def _based_on(kind: LimitKind, rule: Rule, account: PracticeAccount) -> Iterator[Finding]:
    for step in account.maximum.worst.steps:
        if step.kind is kind and step in account.maximum.steps:
            yield rule.meets(f"The rates apply to no more than {step.amount}. {step.words}.", limit=str(step.amount))


@PRACTICE.under("ATCP 50.40(7)")
def engineering(rule: Rule, standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    if not (fee := account.practice.engineering_usd):
        return
    if isinstance(cost := account.practice.eligible_cost_usd, Unknown):
        yield rule.needs(cost, f"Engineering of {fee} cannot be checked against its limit until the cost is known.")
    else:
        most = rule.law.number("engineering_share")
        limit, rule = share(most, cost - fee), rule.using(most).on(Evidence.COMPUTED)
        verdict, how = (rule.meets, "within") if fee <= limit else (rule.fails, "more than")
        message = f"Engineering of {fee} is {how} {limit}, which is {most.shown} of the other costs."
        yield verdict(message, measured=str(fee), limit=str(limit))


@PRACTICE.under("ATCP 50.40(18)")
def easement_on_retired_land(rule: Rule, standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    if not (easement := account.practice.easement):
        return
    yield rule.judge(
        easement.consistent,
        meets="The easement is consistent with the contract.",
        fails="The easement must be consistent with the contract. Redraft one of them.",
        unknown="It is not known whether the easement is consistent with the contract.",
    )
    yield rule.judge(
        easement.shown_before_signing,
        meets="The landowner had the easement before signing the contract.",
        fails="The landowner must be given the easement before signing the contract.",
        unknown="It is not known whether the landowner had the easement before signing the contract.",
    )
    years, term = easement.years, account.practice.maintenance_years
    if isinstance(years, Unknown) or isinstance(term, Unknown):
        yield rule.needs(missing(years, term), "The easement's length must agree with the maintenance term.")
    elif isinstance(years, Nil) or years > term:
        yield rule.needs_decision(f"The easement outlasts the {term}-year maintenance term. Do the two agree?")
    else:
        verdict = rule.meets if years == term else rule.fails
        yield verdict(f"The easement runs for {counted(years, 'year')}, and the maintenance term for {term}.")
    if event := account.latest.get("easement_recorded"):
        yield rule.meets(f"The easement was recorded on {long_date(event.date)}.")
    elif standing.contract.signing:
        need = awaiting("easement_recorded", "Record the easement")
        finding = rule.needs(need, "The committee must record the signed easement promptly.")
        yield finding.cured_by(recording("easement_recorded"))


def eligibility_notes(standing: Standing, *, conditions_asked: bool) -> Iterator[Note]:
    """The conditions of each practice's own section, where no finding tests them. An estimate asks about none."""
    law = standing.law
    for id_, account in state_projects(standing):
        key = known_or(account.practice.practice, "")
        yield from condition_notes(account.practice)
        tested = (
            conditions_asked
            and has_conditions(standing, account.practice)
            and law.day("conditions_known_from").holds_for(law.on)
        )
        if (cite := CITES.get(key, "")) in law and not tested:
            if conditions := law.provision(cite).conditions:
                yield Note(f"{account.practice.name}: {conditions}", cite, id_)
            if key == "barnyard_runoff" and passes(account.award, most := law.number("barnyard_nutrient_plan")) is True:
                years = law.number("barnyard_nutrient_plan_years").shown
                plan = f"the farm must follow a nutrient management plan for {years}"
                yield Note(f"The barnyard grant is over {most.shown}, so {plan}.", cite, id_)
        if key in ANNUAL_CROPPING and account.practice.fund == "bond":
            doubt = "This is model-recalled, so ask DATCP."
            yield Note(f"{account.practice.name}: bond funds may not pay for annual cropping. {doubt}", subject=id_)
