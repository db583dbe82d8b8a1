"""ATCP 51.30(2) to (4): what an ordinance asks of an applicant in papers and money."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import Nil, Unknown, missing
from barnsite.core.findings import Finding
from barnsite.core.money import Money
from barnsite.core.words import counted
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.documents.ordinance import Ordinance

RULES = Rules[Ordinance]()


@RULES.under("ATCP 51.30(2)")
def state_form(rule: Rule, ordinance: Ordinance) -> Iterator[Finding]:
    if ordinance.asks_beyond_form is True:
        yield rule.fails(
            "The ordinance may not change the state's form, nor ask for more than a valid local standard needs."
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
    yield judge(message, measured=asks, limit=cap.shown)


@RULES.under("ATCP 51.30(4)(a)")
def fees(rule: Rule, ordinance: Ordinance) -> Iterator[Finding]:
    cap, by_name = rule.law.number("fee_cap"), ordinance.fees_usd
    rule = rule.using(cap)
    if isinstance(by_name, Nil):
        yield rule.meets("The ordinance charges no fee.")
        return
    amounts = [by_name] if isinstance(by_name, Unknown) else list(by_name.values())
    total, doubt = sum((fee for fee in amounts if isinstance(fee, Money)), Money()), missing(*amounts)
    within, rule = cap.holds_for(total.dollars) is True, rule.read("all_fees", when=len(amounts) > 1)
    if within and doubt.needs:
        yield rule.needs(doubt, f"The fees may come to at most {cap.shown} in all.")
        return
    charged = f"at least {total}" if doubt.needs else str(total)
    message = f"The fees come to {charged}, and may come to at most {cap.shown}."
    yield (rule.meets if within else rule.fails)(message, measured=charged, limit=cap.shown)


@RULES.under("ATCP 51.30(4)(b)")
def bonds_and_other_charges(rule: Rule, ordinance: Ordinance) -> Iterator[Finding]:
    bond = ordinance.bond_usd
    if isinstance(bond, Unknown):
        yield rule.needs(bond, "The ordinance may require no bond or other security.")
    elif isinstance(bond, Money) and bond:
        yield rule.fails(f"The ordinance requires a bond of {bond}, and may require none.", measured=str(bond))
    else:
        yield rule.meets("The ordinance requires no bond or other security.")
    if ordinance.recovers_costs is True:
        yield rule.fails("The ordinance charges for its costs, and may charge only the fee.")
