"""Whether each award is within the maximum rates (s. ATCP 50.42) and the limits on combined grants."""

from collections.abc import Callable, Iterator

from barnsite.core.facts import Nil, Truth, Unknown, all_of, any_of, known_or, missing, not_
from barnsite.core.findings import Finding
from barnsite.core.money import Money
from barnsite.core.words import listed, long_date, lower_first
from barnsite.costshare.bounds import ZERO, Bounds
from barnsite.costshare.documents.contract import Hardship
from barnsite.costshare.maximum import OTHER_GOVERNMENT, Maximum, funding
from barnsite.costshare.practices import REDUCED_RATE
from barnsite.costshare.rates import Ceiling, Line
from barnsite.costshare.standing import Account, History, Standing
from barnsite.law.in_force import Law, Rule

_LIMITS: dict[str, Callable[[Ceiling], Line | None]] = {
    "ATCP 50.42(1)": lambda ceiling: ceiling.rates,
    "ATCP 50.40(17)": lambda ceiling: ceiling.with_dnr,
    "ATCP 50.41(2)(b)": lambda ceiling: ceiling.installation,
}


def amount_findings(history: History) -> Iterator[Finding]:
    standing = history.now
    for account in standing.accounts.values():
        cites = (cite for cite, pick in _LIMITS.items() if pick(account.maximum.worst))
        within_rates, *others = (_within(account, standing.law, cite) for cite in cites)
        yield within_rates.advising(*_rates_not_reached(account, standing.law))
        yield from (*others, *_caps_lifted(standing, account))
        yield from double_payment(standing, account)
    yield from _hardship(standing)
    yield from _overpaid_since(history)


def above_ordinary_rates(account: Account, law: Law) -> Iterator[Finding]:
    """An award that can stand only on a hardship, or a need for compliance, that nobody has stated."""
    return (_within(account, law, cite) for cite in _LIMITS if _exceeded_without_ground(account, cite))


def _exceeded_without_ground(account: Account, cite: str) -> Line | None:
    line = _LIMITS[cite](account.maximum.ordinary)
    return line if line and line.amount < account.award.low <= account.maximum.of(_LIMITS[cite]).high else None


def _caps_lifted(standing: Standing, account: Account) -> Iterator[Finding]:
    practice, law = account.practice, standing.law
    if practice.practice in REDUCED_RATE and practice.required_for_compliance is True:
        cap = law.number("reduced_rate")
        message = f"Compliance requires this practice, so its cap of {cap.shown} does not apply."
        yield law.rule(cap.cite, practice.id, cap).not_applicable(message)
    if standing.other_assistance and not account.maximum.worst.installation:
        rule = law.rule("ATCP 50.41(2)(b)", practice.id).read("toward_installation")
        yield rule.not_applicable("This is no payment toward installing a practice.")


def allowance(maximum: Maximum, pick: Callable[[Ceiling], Line | None], asked: Money) -> tuple[Line | None, str]:
    """The step that decides on a sum, and what it allows. One that is too much on any facts is told by the best."""
    if line := maximum.line(pick):
        return line, f"{line.amount}: {lower_first(line.words)}"
    best, most = pick(maximum.best), f"{maximum.of(pick).high} at the very most"
    return (best, f"{most}: {lower_first(best.words)}") if best and asked > best.amount else (None, most)


def limit_rule(law: Law, line: Line | None, maximum: Maximum, cite: str, subject: str) -> Rule:
    """The rule of the limit that binds or, until that is known, of `cite`."""
    rule = law.rule(line.cite if line else cite, subject, *maximum.bases)
    return rule.read(line.reading) if line and line.reading else rule


def _within(account: Account, law: Law, cite: str) -> Finding:
    pick = _LIMITS[cite]
    limit, award = account.maximum.of(pick), account.award
    line, allowed = allowance(account.maximum, pick, award.low)
    rule = limit_rule(law, line, account.maximum, cite, account.practice.id)
    if account.fixed_award is None:
        if line:
            return rule.meets(f"This allows {allowed}.", limit=str(limit))
        return rule.needs(limit.unknown, "What this allows cannot be worked out yet.")
    it, doubt = award.named("The award"), "cannot be checked against this limit yet"
    if ordinary := _exceeded_without_ground(account, cite):
        halved = ordinary.cite == law.number("reduced_rate").cite
        ground = "compliance requires the practice" if halved else "the farmer has an economic hardship"
        doubt = f"is more than the ordinary {ordinary.amount}, and can stand only if {ground}"
    return rule.judge(
        limit.covers(award),
        meets=f"{it} is within " + (f"{allowed}." if line else "this limit on any missing facts."),
        fails=f"{it} is more than {allowed}. Lower it by at least {award.low - limit.high}.",
        unknown=f"{it} {doubt}.",
        measured=str(award),
        limit=str(limit),
    )


def _rates_not_reached(account: Account, law: Law) -> Iterator[str]:
    """Why a higher rate that the practice claims is not, or may not be, paid."""
    practice, cites = account.practice, {line.cite for line in account.maximum.best.lines}
    if practice.crep and "ATCP 50.42(1)(d)" not in cites:
        least = law.number("crep_acres").shown
        yield f"The CREP-equivalent needs a qualified landowner and more than {least} of retired riparian land."
    if practice.variant == "silurian_update" and "silurian_deadline" in law:
        rate = "The flat rate is" if "ATCP 50.42(2)(e)" in cites else "The flat rate does not apply. It is"
        yield f"{rate} for one update, in a Silurian bedrock area, before {law.day('silurian_deadline').shown}."


def double_payment(standing: Standing, account: Account) -> Iterator[Finding]:
    practice, law = account.practice, standing.law
    others = funding(practice, "dnr_runoff", *OTHER_GOVERNMENT)
    no_others = Bounds().covers(others)
    if standing.other_assistance:
        yield law.rule("ATCP 50.41(2)(a)", practice.id).judge(
            no_others,
            meets="No other government money pays for this.",
            fails="Other government money pays for this too, and this assistance may not go to the same costs or "
            "activities. Drop one of the two, or make it a cost-share grant.",
            unknown="It is not known whether other government money pays for this.",
        )
        return
    rule = law.rule("ATCP 50.40(17)", practice.id)
    if no_others is True:
        if rule.provision.firm:  # a recalled paragraph that does not bite should keep no verdict open
            yield rule.not_applicable("No other government money goes to this practice.")
        return
    same = any(other.same_costs and other.source != "private" for other in known_or(practice.other_funding, ()))
    cost = practice.project_cost_usd or practice.eligible_cost_usd
    fits = Bounds.exactly(cost).covers(account.award + others) if isinstance(cost, Money) else missing(cost)
    yield rule.judge(
        any_of(no_others, account.award.high == ZERO, all_of(not same, fits)),
        meets="This grant and the other government money together reimburse no cost twice.",
        fails="This grant would reimburse costs that another government reimburses too. Lower it, or divide the costs.",
        unknown="It is not yet known whether another government reimburses the same costs.",
    )


def _hardship(standing: Standing) -> Iterator[Finding]:
    contract, law = standing.contract, standing.law
    rule, hardship = law.rule("ATCP 50.42(4)"), standing.hardship
    if isinstance(contract.hardship, Nil):
        yield rule.not_applicable("No economic hardship is claimed.")
    elif hardship is True:
        yield rule.meets("The farmer's economic hardship is certified and sworn to.")
    elif isinstance(hardship, Unknown):
        bears = set(hardship.needs) & set(standing.maximum.unknown.needs)
        unknown = "It is not known whether there is an economic hardship"
        yield (
            rule.needs(hardship, f"{unknown}.") if bears else rule.not_applicable(f"{unknown}, and it changes nothing.")
        )
    elif isinstance(contract.hardship, Hardship):
        cite, why = _why_no_hardship(standing, contract.hardship)
        relied_on = any(_needs_hardship(standing, account) for account in standing.accounts.values())
        verdict = law.rule(cite).fails if relied_on else law.rule(cite).not_applicable
        yield verdict(f"The hardship rate cannot be used: {why}.")


def _why_no_hardship(standing: Standing, papers: Hardship) -> tuple[str, str]:
    if event := standing.first.get("hardship_invalidated"):
        return "ATCP 50.42(5)", f"DATCP invalidated the hardship on {long_date(event.date)}"
    reasons: list[tuple[Truth, str, str]] = [
        (standing.contract.landowner.farmer, "ATCP 50.42(1)(bm)", "it is only for those who operate a farm"),
        (papers.accountant_certified, "ATCP 50.42(4)(a)", "no CPA or accredited financial institution certified it"),
        (papers.affidavit, "ATCP 50.42(4)(b)", "the landowner's sworn affidavit is missing"),
    ]
    lacking = [(cite, why) for truth, cite, why in reasons if not_(truth) is True]
    return lacking[0][0], listed(why for _, why in lacking)


def _needs_hardship(standing: Standing, account: Account) -> bool:
    """Whether an award is too high, and hardship would allow more."""
    allowed = account.maximum.bounds.high
    return account.award.low > allowed and standing.maximum_in_hardship(account).bounds.high > allowed


def _overpaid_since(history: History) -> Iterator[Finding]:
    """Payments that were right when made, and that later news has made too large."""
    now = history.now
    for id_, account in now.accounts.items():
        due = now.payable(account).high
        if account.paid <= due:
            continue
        for step in history.of_type("hardship_invalidated", "installed"):
            before, after = step.before.accounts[id_], step.after.accounts[id_]
            if step.after.payable(after).high < min(after.paid, step.before.payable(before).high):
                news = "the practice came in cheaper" if step.event.type == "installed" else "the hardship is invalid"
                yield now.law.rule("ATCP 50.42(1)", id_).fails(
                    f"Since {news}, only {due} may be paid, and {account.paid} has been. "
                    f"Recover {account.paid - due}, and enter it as a repayment.",
                    measured=str(account.paid),
                    limit=str(due),
                )
                break
