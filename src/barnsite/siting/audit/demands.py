"""ATCP 51.30(2) to (4): what an ordinance asks of an applicant in papers and money."""

from bisect import bisect_left
from collections.abc import Iterator
from decimal import Decimal

from barnsite.core import limits
from barnsite.core.facts import Nil, Unknown, missing
from barnsite.core.findings import Finding
from barnsite.core.money import Money
from barnsite.core.words import counted, listed, quoted
from barnsite.law.entries import Value
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.documents.distances import FAR
from barnsite.siting.documents.fees import Fees, dollars_at, go_by_size, not_plainly_fees, perhaps_not_whole
from barnsite.siting.documents.ordinance import Ordinance

RULES = Rules[Ordinance]()


@RULES.under("ATCP 51.30(2)")
def state_form(rule: Rule, ordinance: Ordinance) -> Iterator[Finding]:
    if ordinance.asks_beyond_form is True:
        yield rule.fails(
            "The ordinance may not change the state's form, or ask for more than is needed to check a valid local "
            "standard."
        )
    elif ordinance.asks_beyond_form is False:
        yield rule.meets("The ordinance keeps to the state's form.")


@RULES.under("ATCP 51.30(3)")
def copies(rule: Rule, ordinance: Ordinance) -> Iterator[Finding]:
    cap, asked = rule.law.number("copies_cap"), ordinance.copies
    rule = rule.using(cap)
    if isinstance(asked, Unknown):
        yield rule.needs(asked, f"The ordinance may ask for at most {cap.shown}.")
        return
    count = 0 if isinstance(asked, Nil) else asked
    asks = counted(count, "copy", "copies")
    message = f"The ordinance asks for {asks}, and may ask for at most {cap.shown}."
    judge = rule.meets if cap.holds_for(Decimal(count)) is True else rule.fails
    yield judge(message, measured=asks, limit=cap.shown).but(compares=("copies",))


@RULES.under("ATCP 51.30(4)(a)")
def fees(rule: Rule, ordinance: Ordinance) -> Iterator[Finding]:
    cap, by_name = rule.law.number("fee_cap"), ordinance.fees_usd
    rule = rule.using(cap)
    if isinstance(by_name, Nil):
        yield rule.meets("The ordinance charges no fee.")
        return
    if isinstance(by_name, Unknown):
        yield rule.needs(by_name, f"The fees may come to at most {cap.shown} in all.")
        return
    most, doubt = dollars_at(by_name, FAR), missing(*by_name.values())
    within, rule = cap.holds_for(most) is True, rule.read("all_fees", when=len(by_name) > 1)
    if within and doubt.needs:
        yield rule.needs(doubt, f"The fees may come to at most {cap.shown} in all.")
    elif within and (unclear := perhaps_not_whole(by_name)):
        yield _perhaps_more(rule, by_name, unclear, cap).but(compares=("fees_usd",))
    elif go_by_size(by_name) and not within:
        yield _over_the_cap_by_size(rule, by_name, cap).but(compares=("fees_usd",))
    else:
        charged = f"{'at least ' if doubt.needs else 'up to ' if go_by_size(by_name) else ''}{Money.floor(most)}"
        message = f"The fees come to {charged}, and may come to at most {cap.shown}."
        judge = rule.meets if within else rule.fails
        yield judge(message, measured=charged, limit=cap.shown).but(compares=("fees_usd",))


def _over_the_cap_by_size(rule: Rule, by_name: Fees, cap: Value[Decimal]) -> Finding:
    sizes = range(limits.LARGEST_NUMBER)
    first = bisect_left(sizes, True, key=lambda units: not cap.holds_for(dollars_at(by_name, Decimal(units))))
    whom = f"a facility of {first:,} animal units or more" if first else "every facility"
    finding = rule.fails(f"The fees go by size, and come to more than {cap.shown} for {whom}.", limit=cap.shown)
    return finding.advising(f"Cap them at {cap.shown} in all.")


def _perhaps_more(rule: Rule, by_name: Fees, unclear: list[str], cap: Value[Decimal]) -> Finding:
    charges = listed([f"{by_name[name]} for {quoted(name)}" for name in unclear], "or")
    message = f"It is not clear that {charges} is a whole fee that is charged once, so the fees may exceed {cap.shown}."
    return rule.needs_decision(message, limit=cap.shown).advising(
        "Write a fee by size with its unit in the amount, as in $1 per animal unit. For any other charge, add the most "
        "that it can come to into the application fee."
    )


@RULES.under("ATCP 51.30(4)(b)")
def bonds_and_other_charges(rule: Rule, ordinance: Ordinance) -> Iterator[Finding]:
    bond, fees = ordinance.bond_usd, ordinance.fees_usd if isinstance(ordinance.fees_usd, dict) else {}
    if isinstance(bond, Unknown):
        yield rule.needs(bond, "The ordinance may not require a bond or other security.")
    elif isinstance(bond, Money) and bond:
        message = f"The ordinance requires a bond of {bond}, but it may not require any bond."
        yield rule.fails(message, measured=str(bond)).but(compares=("bond_usd",))
    elif unclear := [quoted(name) for name in not_plainly_fees(fees)]:
        yield rule.needs_decision(
            f"The ordinance is said to require no bond or other security, but it charges for {listed(unclear)}. If "
            "that is a security, enter it as the bond. If it is a part of the application fee, enter it with that fee, "
            "as in $500 plus $1 per animal unit."
        )
    else:
        yield rule.meets("The ordinance requires no bond or other security.")
    if ordinance.recovers_costs is True:
        yield rule.fails("The ordinance charges the applicant for costs, but it may charge only the fee.")
