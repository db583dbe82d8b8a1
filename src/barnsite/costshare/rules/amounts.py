"""Whether each award is within the maximum rates (s. ATCP 50.42) and the limits on combined grants."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from barnsite.core.facts import Unknown, known_or
from barnsite.core.findings import Evidence, Finding
from barnsite.core.money import Money
from barnsite.core.words import lower_first
from barnsite.costshare.cures import recording
from barnsite.costshare.documents.values import fund_phrase
from barnsite.costshare.fund_limits import COUNTY_SETS_RATES
from barnsite.costshare.grant_limits import GrantLimit, LimitKind
from barnsite.costshare.maximum_span import Maximum, WhichLimit, binding_limit
from barnsite.costshare.practices import REDUCED_RATE
from barnsite.costshare.rules.county_costs import COUNTY_COSTS
from barnsite.costshare.rules.double_payment import DOUBLE_PAYMENT, PAID_TWICE
from barnsite.costshare.rules.hardship import HARDSHIP
from barnsite.costshare.screening import ContractRules, passes_unseen
from barnsite.costshare.shares import beyond_the_cost
from barnsite.costshare.standing import ContractHistory, PracticeAccount, Standing
from barnsite.costshare.sums import covers, named, span_of, total
from barnsite.costshare.units import may_count
from barnsite.law.in_force import Law, Rule

AWARD = ContractRules[Standing, PracticeAccount]()
OTHER_FUND = ContractRules[Standing, PracticeAccount]()
LATER_NEWS = ContractRules[ContractHistory, PracticeAccount]()

_NEWS = {"hardship_invalidated": "the hardship is invalid", "change_order": "the change order"}
_LIMITS: dict[str, WhichLimit] = {
    "ATCP 50.42(1)": lambda limits: limits.rates,
    "ATCP 50.40(17)": lambda limits: limits.with_dnr,
    "ATCP 50.41(2)(b)": lambda limits: limits.installation,
}
"""The limits that each have a finding of their own."""


def amount_findings(history: ContractHistory) -> Iterator[Finding]:
    standing, law = history.now, history.now.law
    for id_, account in standing.accounts.items():
        for rules in (AWARD, COUNTY_COSTS, DOUBLE_PAYMENT) if account.of_the_state else (OTHER_FUND,):
            yield from rules.apply(law, id_, standing, account)
    if standing.has_state_money:
        yield from HARDSHIP.apply(law, None, standing)
    for id_, account in standing.accounts.items():
        yield from LATER_NEWS.apply(law, id_, history, account)


@AWARD.under("ATCP 50.42(1)")
def within_the_rates(rule: Rule, standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    if not passes_unseen(rule, covers(account.maximum.span, account.award)):
        yield _within(rule, standing, account).advising(*_rates_not_reached(account, rule.law))


@OTHER_FUND.under(COUNTY_SETS_RATES)
def within_the_funds_terms(rule: Rule, standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    yield _within(rule, standing, account)


@OTHER_FUND.under(COUNTY_SETS_RATES)
@AWARD.under(COUNTY_SETS_RATES)
def one_cap_for_one_project(rule: Rule, standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    """Each practice is held to the cap by itself. Whether several of them are one project is the committee's to say."""
    fund = account.fund
    if not (fund and (rate := fund.rate_for(known_or(account.practice.practice, ""))) and rate.cap_usd):
        return
    alike = [it for it in standing.accounts.values() if it.fund is fund]
    alike = [it for it in alike if fund.rate_for(known_or(it.practice.practice, "")) is rate]
    if len(alike) > 1 and account is alike[-1] and (whole := total(it.award.low for it in alike)) > rate.cap_usd:
        yield rule.on(Evidence.COMPUTED).needs_decision(
            f"The {fund_phrase(fund.name)} pays at most {rate.cap_usd} for a project, and this contract's "
            f"awards from it come to {whole}. Lower them, unless the committee counts these as separate projects."
        )


@OTHER_FUND.under(COUNTY_SETS_RATES)
def lower_rate_beside_a_later_fund(rule: Rule, standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    """A fund's maximum allows for what the later funds have paid, and not for what they have only promised."""
    fund = account.fund
    rate = fund.rate_for(known_or(account.practice.practice, "")) if fund and account.partners else None
    if not (fund and rate and rate.percent_with_other_grant is not None):
        return
    limit = standing.resized(replace(account, counted_first=account.partners), account.size).maximum.binding
    if limit and limit.kind is LimitKind.FUND_RATE and limit.amount < account.award.low <= account.maximum.span.high:
        yield rule.on(Evidence.COMPUTED).needs_decision(
            f"Once the project's other grant is paid, the {fund_phrase(fund.name)} allows only {limit.amount}: "
            f"{lower_first(limit.words)}. Lower its award by {account.award.low - limit.amount}."
        )


@OTHER_FUND.under(COUNTY_SETS_RATES)
def private_money_stops_at_the_cost(rule: Rule, standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    """Private money lowers none of DATCP's limits, so a private fund that is used first can pay more than is left."""
    if not (account.fund and account.fund.source == "private" and account.award.low):
        return
    later = (it for it in standing.state_accounts if it.project == account.project and it.place >= account.place)
    if any(later) and (over := beyond_the_cost(account)):
        yield rule.on(Evidence.COMPUTED).needs_decision(
            f"All the money for this project comes to {over} more than its cost, since private money does not lower "
            f"DATCP's grant. Lower an award, or use the {fund_phrase(account.fund.name)} last."
        )


@AWARD.under("ATCP 50.40(17)")
def within_the_share_with_dnr(rule: Rule, standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    if account.maximum.worst.with_dnr:
        yield _within(rule, standing, account)


@AWARD.under("ATCP 50.41(2)(b)")
def within_the_share_of_installation(rule: Rule, standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    if account.maximum.worst.installation:
        yield _within(rule, standing, account)
    elif standing.other_assistance:
        yield rule.read("toward_installation").not_applicable("This is not a payment toward installing a practice.")


@AWARD.under("ATCP 50.42(1)(dg)")
def compliance_lifts_the_cap(rule: Rule, standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    if account.practice.practice in REDUCED_RATE and account.practice.required_for_compliance is True:
        cap = rule.law.number("reduced_rate")
        message = f"Compliance requires this practice, so its cap of {cap.shown} does not apply."
        yield rule.using(cap).not_applicable(message)


def above_ordinary_rates(standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    """An award, or else what is paid on it, that can stand only on a ground that nobody has stated."""
    if not account.maximum.unclaimed:
        return
    law, id_ = standing.law, account.practice.id
    cites = [cite for cite, which in _LIMITS.items() if account.maximum.grounds_for(account.award.low, which)]
    if flags := [_within(law.rule(cite, id_), standing, account) for cite in cites if cite in law]:
        yield from flags
    elif account.paid:
        cost, finished = account.actual_cost, account.actual_cost is not None
        if not finished and (last := account.latest.get("payment")):
            cost = last.actual_cost_usd
        maximum = standing.maximum_on(account, cost, finished=finished)
        if doubt := only_on_a_ground(maximum, binding_limit, account.paid, cost):
            rule = citing(maximum.ordinary.binding, law.rule("ATCP 50.42(1)", id_), maximum)
            message = f"The {account.paid} that is paid {doubt}."
            yield rule.needs(maximum.doubt, message, measured=str(account.paid), limit=str(maximum.span))


def beyond_the_facts_given(standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    """A sum that is too much by the acre while the cost is missing, or too much on the cost while the acres are."""
    if not account.maximum.lacking and account.actual_cost is None:
        return
    practice, maximum = account.practice, standing.maximum_on(account, account.actual_cost)
    is_promised = account.open and account.actual_cost is None and account.award.low > account.paid
    asked = account.award.low if is_promised else account.paid
    if not (maximum.lacking and (limit := maximum.warranted).amount < asked <= maximum.span.high):
        return
    if isinstance(practice.practice, Unknown):
        cure = "Say which practice it is."
    elif maximum.lacking == "cost":
        cure = "Give the practice's cost, or the number of years if the contract pays for more than one."
    elif practice.units_installed is not None and (not practice.unit or may_count(practice.unit, "acre")):
        return  # each payment is checked against the acres installed
    else:
        cure = "Give the acres, if it is paid by the acre."
    it = f"The award of {asked}" if is_promised else f"The {asked} that is paid"
    message = f"{it} is more than the {limit.amount} that the rates allow on the facts that are given. {cure}"
    rule = citing(limit, standing.law.rule("ATCP 50.42(1)", practice.id), maximum)
    yield rule.needs(maximum.doubt, message, measured=str(asked), limit=str(maximum.span))


def only_on_a_ground(maximum: Maximum, which: WhichLimit, asked: Money, cost: Money | None = None) -> str | None:
    """What to say of a sum that is above the ordinary rates. `cost` is the actual one."""
    if not ((grounds := maximum.grounds_for(asked, which)) and (ordinary := which(maximum.ordinary))):
        return None
    on = "" if cost is None else f" on the actual cost of {cost}"
    if asked - ordinary.amount == Money(1):
        rounded = f"is one cent more than the ordinary {ordinary.amount}{on}, since a maximum is rounded down"
        return f"{rounded}. Take that cent off, or it can stand only if {grounds}"
    return f"is more than the ordinary {ordinary.amount}{on}, and can stand only if {grounds}"


def allowance(maximum: Maximum, which: WhichLimit, asked: Money) -> tuple[GrantLimit | None, str]:
    """The limit that decides on a sum, and what it allows in words.

    While facts are missing, a sum that is too much even on the best answers is decided by the limit on those.
    """
    if limit := maximum.settled(which):
        return limit, f"{limit.amount}: {lower_first(limit.words)}"
    best, most = which(maximum.best), f"{maximum.span_of(which).high} at the very most"
    return (best, f"{most}: {lower_first(best.words)}") if best and asked > best.amount else (None, most)


def citing(limit: GrantLimit | None, rule: Rule, maximum: Maximum) -> Rule:
    """The rule under the paragraph of the limit that decides, once that is known."""
    cite = limit.cite if limit else rule.provision.cite
    cited = rule.law.rule(cite, rule.subject, *maximum.bases).on(Evidence.COMPUTED)
    return cited.read(limit.reading) if limit and limit.reading else cited


def _within(rule: Rule, standing: Standing, account: PracticeAccount) -> Finding:
    which = _LIMITS.get(rule.provision.id, binding_limit)
    most, award = account.maximum.span_of(which), account.award
    limit, allowed = allowance(account.maximum, which, award.low)
    rule = citing(limit, rule, account.maximum)
    if account.fixed_award is None:
        if limit:
            return rule.meets(f"This allows {allowed}.", limit=str(most))
        return rule.needs(most.doubt, "What this allows cannot be worked out yet.")
    it = named("The award", award)
    doubt = only_on_a_ground(account.maximum, which, award.low) or "cannot be checked against this limit yet"
    within = covers(most, award)
    finding = rule.judge(
        within,
        meets=f"{it} is within " + (f"{allowed}." if limit else "this limit, whatever the missing facts are."),
        fails=f"{it} is more than {allowed}. Lower it by at least {award.low - most.high}.",
        unknown=f"{it} {doubt}.",
        measured=str(award),
        limit=str(most),
    )
    return finding.cured_by(recording("change_order")) if within is False and standing.contract.signing else finding


def _rates_not_reached(account: PracticeAccount, law: Law) -> Iterator[str]:
    """Why a higher rate that the practice claims is not, or may not be, paid."""
    practice, best = account.practice, account.maximum.best
    if practice.crep and "ATCP 50.42(1)(d)" in law and not best.has(LimitKind.CREP_EQUIVALENT):
        least = law.number("crep_acres").shown
        yield f"The CREP-equivalent needs a qualified landowner and more than {least} of retired riparian land."
    if account.maximum.worst.has(LimitKind.COST_OF_ALLOWED_ACRES) and isinstance(practice.acres, Decimal):
        yield "The limit on acres is for one field. Enter the cover in each other field as a practice of its own."
    if practice.variant == "silurian_update" and "ATCP 50.42(2)(e)" in law:
        rate = "The flat rate is" if best.has(LimitKind.FLAT_RATE) else "The flat rate does not apply. It is"
        yield f"{rate} for one update, in a Silurian bedrock area, before {law.day('silurian_deadline').shown}."


@LATER_NEWS.under("ATCP 50.42(1)")
def overpaid_since(rule: Rule, history: ContractHistory, account: PracticeAccount) -> Iterator[Finding]:
    """Payments that were right when made, and that a lower cost or an invalid hardship has since made too large."""
    id_ = account.practice.id
    if not account.of_the_state and COUNTY_SETS_RATES in rule.law:
        rule = rule.law.rule(COUNTY_SETS_RATES, id_)
    for step in history.of_type("hardship_invalidated", "installed", "payment", "change_order"):
        if step.event.type in ("payment", "change_order") and not (account.partners and step.event.practice != id_):
            continue  # only another fund's can be news, since its own has findings of its own
        if account.paid <= (due := history.now.payable(account).high):
            return
        before, after = step.before.accounts[id_], step.after.accounts[id_]
        if step.after.payable(after).high < min(after.paid, step.before.payable(before).high):
            is_cheaper = after.actual_cost != before.actual_cost or not account.partners
            news = _NEWS.get(step.event.type, "the practice came in cheaper" if is_cheaper else "another fund paid")
            finding = rule.on(Evidence.COMPUTED).fails(
                f"Since {news}, only {due} may be paid, and {account.paid} has been. "
                f"Recover {account.paid - due}, and enter it as a repayment.",
                measured=str(account.paid),
                limit=str(due),
            )
            yield finding.cured_by(recording("repayment"))
            return


@LATER_NEWS.under("ATCP 50.42(1)")
def may_be_overpaid_since(rule: Rule, history: ContractHistory, account: PracticeAccount) -> Iterator[Finding]:
    """A lower cost that came to light after the last payment, so that no payment was checked against it."""
    if (cost := account.actual_cost) is None or not account.paid:
        return
    *_, last = (step for step in history.of_type("payment") if step.event.practice == account.practice.id)
    if last.after.account_of(last.event).actual_cost == cost:
        return
    if account.of_the_state:
        yield from PAID_TWICE.apply(rule.law, account.practice.id, history.now, account)
    maximum = history.now.maximum_on(account, cost)
    if maximum is not account.maximum and isinstance(within := covers(maximum.span, span_of(account.paid)), Unknown):
        doubt = only_on_a_ground(maximum, binding_limit, account.paid, cost)
        doubt = doubt or f"cannot be checked against the actual cost of {cost} yet"
        yield citing(None, rule, maximum).needs(within, f"The {account.paid} that is paid {doubt}.")


@LATER_NEWS.under("ATCP 50.42(1)")
def closed_on_its_last_bills(rule: Rule, history: ContractHistory, account: PracticeAccount) -> Iterator[Finding]:
    """A partial payment shares the whole estimate with other money. After a closing, only the bills remain."""
    last = account.latest.get("payment")
    if "closed" not in account.latest or account.actual_cost is not None or not (last and last.actual_cost_usd):
        return
    standing, bills = history.now, last.actual_cost_usd
    if not account.of_the_state or account.paid > standing.maximum_on(account, bills, finished=False).span.high:
        return  # the payment itself has failed
    finished = replace(account, actual_cost=bills)
    is_paid_twice = any(PAID_TWICE.apply(rule.law, account.practice.id, standing, finished))
    if is_paid_twice or standing.maximum_on(account, bills).span.high < account.paid:
        yield rule.on(Evidence.COMPUTED).needs_decision(
            f"The practice is closed, and its last bills came to {bills}. If that was its whole cost, the "
            f"{account.paid} that is paid is too much beside the other government money. Give the actual cost of the "
            "work, and correct the other money if less of it was paid."
        )
