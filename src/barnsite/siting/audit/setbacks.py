"""ATCP 51.12(1) and (2): an ordinance's setbacks against the state's caps."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal

from barnsite.core.facts import Nil, Truth, Unknown
from barnsite.core.findings import Finding
from barnsite.core.words import feet, sentence
from barnsite.law.entries import Value
from barnsite.law.in_force import Details, Law, Rule
from barnsite.siting.documents.ordinance import Ordinance, Setbacks
from barnsite.siting.local_standards import may_exceed_caps
from barnsite.siting.location.local_setbacks import BOUNDARIES, written_setback
from barnsite.siting.location.separation import NOUNS
from barnsite.siting.logic import Answer, unless


def findings(ordinance: Ordinance, law: Law) -> Iterator[Finding]:
    setbacks, rule = ordinance.setbacks, law.rule("ATCP 51.12(1)")
    if isinstance(setbacks, Unknown):
        yield rule.needs(setbacks, "The ordinance's setbacks are not known.")
    elif isinstance(setbacks, Nil):
        yield rule.read("caps").not_applicable("The ordinance has no setbacks, and needs none.")
    else:
        yield from _general(ordinance, setbacks, law)
        yield _for_storage(setbacks, law, _may_exceed(ordinance, "waste_storage"))
        yield from _older_structures(setbacks, law)


def _may_exceed(ordinance: Ordinance, subject: str) -> Truth:
    """For an application that is yet to be filed."""
    return may_exceed_caps(ordinance.for_setback(subject), date.max)


def _general(ordinance: Ordinance, setbacks: Setbacks, law: Law) -> Iterator[Finding]:
    size = law.number("large_facility").shown
    for tier, farms in (("small", f"under {size}"), ("large", f"at {size} or more")):
        for boundary in BOUNDARIES:
            cap = law.number(f"setback_cap_{tier}.{boundary}")
            written = written_setback(setbacks, boundary, large=tier == "large")
            it = f"setback from a {NOUNS[boundary]} {farms}"
            yield _capped(law.rule(cap.cite, None, cap), it, written, cap, _may_exceed(ordinance, boundary))


def _for_storage(setbacks: Setbacks, law: Law, may_exceed: Truth) -> Finding:
    state, written = law.number("storage_setback"), setbacks.waste_storage_ft
    if isinstance(written, Decimal) and written < state.amount:
        shown = feet(written, against=state.amount)
        message = f"The setback for waste storage is {shown}, and replaces the state's {state.shown}."
        return law.rule("ATCP 51.12(2)(a)", None, state).meets(message, measured=shown, limit=state.shown)
    cap = replace(state, comparator="at_most")  # the least for a farm is the most for an ordinance
    return _capped(law.rule("ATCP 51.12(2)", None, state), "setback for waste storage", written, cap, may_exceed)


def _capped(rule: Rule, it: str, written: Decimal | Nil | Unknown, cap: Value[Decimal], may_exceed: Truth) -> Finding:
    if isinstance(written, Nil):
        return rule.not_applicable(f"The ordinance has no {it}.")
    if isinstance(written, Unknown):
        return rule.needs(written, f"The {it} is not known. The state allows up to {cap.shown}.")
    shown = feet(written, against=cap.amount)
    details: Details = {"measured": shown, "limit": cap.shown}
    if cap.holds_for(written):
        return rule.meets(f"The {it} is {shown}, within the state's {cap.shown}.", **details)
    above, rule = f"The {it} is {shown}, above the state's {cap.shown}", rule.read("caps")
    upheld = rule.using(rule.law.provision("ATCP 51.10(3)")).meets(f"{above}, and passes the four tests.", **details)
    cure = f"Lower it to {cap.shown}, or enact it on findings that pass the four tests of ATCP 51.10(3)."
    failure = rule.fails(sentence(above), **details).advising(cure)
    return unless(Answer(may_exceed), upheld, [failure], "It holds only if it passes the four tests.")[0]


def _older_structures(setbacks: Setbacks, law: Law) -> Iterator[Finding]:
    rule = law.rule("ATCP 51.12(1)(c)", None, law.provision("ATCP 51.12(1)(d)"))
    if setbacks.spares_older_structures is True:
        yield rule.meets("The setbacks spare the structures that were there before them.")
    elif setbacks.spares_older_structures is False:
        yield rule.fails("The setbacks may not stop the use of an older structure, or its growth away from the line.")
