"""ATCP 51.30(2) to (4): what an ordinance asks of an applicant in papers and money."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import Nil, Unknown, missing
from barnsite.core.findings import Finding
from barnsite.core.money import Money
from barnsite.core.words import counted
from barnsite.law.in_force import Law
from barnsite.siting.documents.ordinance import Ordinance


def findings(ordinance: Ordinance, law: Law) -> Iterator[Finding]:
    if ordinance.asks_beyond_form is True:
        message = "The ordinance may not change the state's form, nor ask for more than a valid local standard needs."
        yield law.rule("ATCP 51.30(2)").fails(message)
    elif ordinance.asks_beyond_form is False:
        yield law.rule("ATCP 51.30(2)").meets("The ordinance keeps to the state's form.")
    yield from (_copies(ordinance, law), _fees(ordinance, law), _bond(ordinance, law))
    if ordinance.recovers_costs is True:
        yield law.rule("ATCP 51.30(4)(b)").fails("The ordinance charges for its costs, and may charge only the fee.")


def _copies(ordinance: Ordinance, law: Law) -> Finding:
    cap, copies = law.number("copies_cap"), ordinance.copies
    rule = law.rule("ATCP 51.30(3)", None, cap)
    if isinstance(copies, Unknown):
        return rule.needs(copies, f"The ordinance may ask for at most {cap.shown}.")
    count = 0 if isinstance(copies, Nil) else copies
    asks = counted(count, "copy", "copies")
    message = f"The ordinance asks for {asks}, and may ask for at most {cap.shown}."
    judge = rule.meets if cap.holds_for(Decimal(count)) is True else rule.fails
    return judge(message, measured=asks, limit=cap.shown)


def _fees(ordinance: Ordinance, law: Law) -> Finding:
    cap, fees = law.number("fee_cap"), ordinance.fees_usd
    rule = law.rule("ATCP 51.30(4)(a)", None, cap)
    if isinstance(fees, Nil):
        return rule.meets("The ordinance charges no fee.")
    amounts = [fees] if isinstance(fees, Unknown) else list(fees.values())
    total, doubt = sum((fee for fee in amounts if isinstance(fee, Money)), Money()), missing(*amounts)
    within, rule = cap.holds_for(total.dollars) is True, rule.read("all_fees", when=len(amounts) > 1)
    if within and doubt.needs:
        return rule.needs(doubt, f"The fees may come to at most {cap.shown} in all.")
    charged = f"at least {total}" if doubt.needs else str(total)
    message = f"The fees come to {charged}, and may come to at most {cap.shown}."
    return (rule.meets if within else rule.fails)(message, measured=charged, limit=cap.shown)


def _bond(ordinance: Ordinance, law: Law) -> Finding:
    rule, bond = law.rule("ATCP 51.30(4)(b)"), ordinance.bond_usd
    if isinstance(bond, Unknown):
        return rule.needs(bond, "The ordinance may require no bond or other security.")
    if isinstance(bond, Money) and bond:
        return rule.fails(f"The ordinance requires a bond of {bond}, and may require none.", measured=str(bond))
    return rule.meets("The ordinance requires no bond or other security.")
