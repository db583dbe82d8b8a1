"""Whether a practice and its costs may be paid for at all, and on what conditions."""

from collections.abc import Iterator

from barnsite.core.facts import Nil, Truth, Unknown, any_missing, known_or, missing
from barnsite.core.findings import Finding, Note
from barnsite.core.money import Money
from barnsite.core.words import counted, long_date, lower_first
from barnsite.costshare.bounds import share
from barnsite.costshare.documents.practice import Easement, LandownerWork, Practice
from barnsite.costshare.practices import ANNUAL_CROPPING, CITES
from barnsite.costshare.rules.duties import BIDDING
from barnsite.costshare.standing import Account, Standing, awaiting
from barnsite.law.in_force import Law

_BARRED = {
    "wpdes_compliance": ("ATCP 50.40(3)(b)13.", "bringing a WPDES permittee into compliance with its permit"),
    "permit_fees": ("ATCP 50.40(3)(b)14.", "permit fees"),
    "other": ("ATCP 50.40(3)(b)", "a barred cost"),
}
_KINDS = {"incentive": "ATCP 50.41(1)(a)", "performance": "ATCP 50.41(1)(b)"}


def eligibility_findings(standing: Standing) -> Iterator[Finding]:
    yield from _kind(standing)
    yield from listed_practices(standing)
    yield from _no_barred_costs(standing)
    for account in standing.accounts.values():
        practice = account.practice
        yield from conditions_of_payment(standing, practice)
        yield from _cost_containment(account, standing.law)
        yield from _engineering(practice, standing.law)
        if practice.easement:
            yield from _easement(account, practice.easement, standing)


def conditions_of_payment(standing: Standing, practice: Practice) -> Iterator[Finding]:
    """What bars or delays any payment for a practice."""
    law = standing.law
    for cost in known_or(practice.barred_costs, ()):
        cite, what = _BARRED[cost]
        rule = law.rule("ATCP 50.41(2)(c)" if standing.other_assistance else cite, practice.id, law.provision(cite))
        yield rule.fails(f"The cost includes {what}, which these funds may never pay for. Take it out of the cost.")
    if practice.replaces_damage_by:
        rule = law.rule("ATCP 50.42(1)(e)", practice.id)
        if practice.replaces_damage_by == "natural_causes":
            yield rule.meets("It replaces a practice lost to natural causes, so it may be cost-shared again.")
        else:
            yield rule.fails("A replacement is cost-shared only after natural causes beyond the landowner's control.")
    if practice.landowner_work:
        yield from _landowner_work(practice, practice.landowner_work, standing)


def _kind(standing: Standing) -> Iterator[Finding]:
    kind, law = standing.contract.kind, standing.law
    if standing.other_assistance and kind in _KINDS:
        yield law.rule(_KINDS[kind]).meets(f"A county may make {kind} payments.")
    elif standing.other_assistance:
        yield law.rule("ATCP 50.41(1)(c)").needs_decision(
            "The county must be sure that no state law forbids this payment."
        )
    elif kind != "cost_share":
        yield law.rule("ATCP 50.41").needs_decision(
            "The section on incentive and other payments did not exist when this was signed, and barnsite knows no "
            "earlier authority for them. Ask DATCP. The contract is checked here as a cost-share grant."
        )


def _no_barred_costs(standing: Standing) -> Iterator[Finding]:
    rule = standing.law.rule("ATCP 50.41(2)(c)" if standing.other_assistance else "ATCP 50.40(3)(b)")
    answers = [account.practice.barred_costs for account in standing.accounts.values()]
    if any_missing(*answers):
        yield rule.needs(missing(*answers), "It is not known whether any cost is one that may never be paid.")
    elif answers and not any(answers):
        yield rule.meets("No cost is for WPDES compliance, permit fees or anything else that is barred.")


def listed_practices(standing: Standing) -> Iterator[Finding]:
    if standing.other_assistance:
        return
    for account in standing.accounts.values():
        yield from _listed(account.practice, standing)


def _listed(practice: Practice, standing: Standing) -> Iterator[Finding]:
    rule = standing.law.rule("ATCP 50.40(3)(a)", practice.id)
    if isinstance(practice.practice, Unknown):
        yield rule.needs(practice.practice, "It is not known which practice this is.")
    elif (cite := CITES.get(practice.practice)) and cite in standing.law:
        yield rule.meets(f"{practice.name} is a practice of subch. VIII, under s. {cite}.")
    else:
        day = long_date(standing.law.on)
        yield rule.needs_decision(f"barnsite does not know this as a practice of subch. VIII on {day}. Ask DATCP.")


def _landowner_work(practice: Practice, work: LandownerWork, standing: Standing) -> Iterator[Finding]:
    tests: list[tuple[str, Truth, str]] = []
    if work.installs:
        tests += [
            ("(a)", work.approved, "The committee has approved the landowner's installing it"),
            ("(a)1.", work.competent, "The landowner is competent to install it"),
            ("(a)2.", work.as_cheap, "The landowner can install it at least as cheaply as a contractor"),
        ]
        if BIDDING.required(standing) is True or practice.low_bid_usd or "bids_taken" in standing.first:
            tests.append(("(a)3.", work.qualified_bid, "The landowner has submitted a qualified bid"))
    if work.cost_shared:
        tests.append(("(b)", work.invoice, "The landowner has submitted a detailed invoice or estimate"))
    for paragraph, truth, words in tests:
        clause = lower_first(words)
        yield standing.law.rule(f"ATCP 50.40(15){paragraph}", practice.id).judge(
            truth,
            meets=f"{words}.",
            fails=f"The landowner's own work does not qualify unless {clause}.",
            unknown=f"It is not known whether {clause}.",
        )


def _cost_containment(account: Account, law: Law) -> Iterator[Finding]:
    for line in account.maximum.lines:
        if line.cite == "ATCP 50.40(16)(c)":
            staff = account.practice.county_staff_usd
            message = f"{staff} of county staff time is kept off the grant. Charge it to the staffing grant."
            yield law.rule(line.cite, account.practice.id).meets(message)
        elif line.cite.startswith("ATCP 50.40(16)"):
            message = f"The rates apply to no more than {line.amount}. {line.words}."
            yield law.rule(line.cite, account.practice.id).meets(message, limit=str(line.amount))


def _engineering(practice: Practice, law: Law) -> Iterator[Finding]:
    if (fee := practice.engineering_usd) and isinstance(cost := practice.eligible_cost_usd, Money):
        most = law.number("engineering_share")
        limit = share(most, cost - fee)
        rule = law.rule(most.cite, practice.id, most)
        verdict, how = (rule.meets, "within") if fee <= limit else (rule.fails, "more than")
        message = f"Engineering of {fee} is {how} {limit}, which is {most.shown} of the other costs."
        yield verdict(message, measured=str(fee), limit=str(limit))


def _easement(account: Account, easement: Easement, standing: Standing) -> Iterator[Finding]:
    practice = account.practice
    rule = standing.law.rule("ATCP 50.40(18)", practice.id)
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
    years, term = easement.years, practice.maintenance_years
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
        yield rule.needs(
            awaiting("easement_recorded", "Record the easement"),
            "The committee must record the signed easement promptly.",
        )


def eligibility_notes(standing: Standing) -> Iterator[Note]:
    """The conditions of each practice's own section, which barnsite does not test."""
    law = standing.law
    for id_, account in standing.accounts.items():
        key = known_or(account.practice.practice, "")
        if (cite := CITES.get(key, "")) in law and (conditions := law.provision(cite).summary.partition(". ")[2]):
            yield Note(f"{account.practice.name}: {conditions}", cite, id_)
        threshold = law.number("barnyard_nutrient_plan")
        if key == "barnyard_runoff" and account.award.passes(threshold) is True:
            years = law.number("barnyard_nutrient_plan_years").shown
            plan = f"the farm must follow a nutrient management plan for {years}"
            yield Note(f"The barnyard grant is over {threshold.shown}, so {plan}.", cite, id_)
        if key in ANNUAL_CROPPING and account.practice.fund == "bond":
            doubt = "This is model-recalled, so ask DATCP."
            yield Note(f"{account.practice.name}: bond funds may not pay for annual cropping. {doubt}", subject=id_)
