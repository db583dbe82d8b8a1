"""ATCP 51.12(1) and (2): an ordinance's setbacks against the state's caps."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal

from barnsite.core.facts import NONE, Nil, Truth, Unknown
from barnsite.core.findings import Finding
from barnsite.core.words import feet, sentence
from barnsite.law.entries import Value
from barnsite.law.in_force import Details, Law, Rule
from barnsite.law.registry import Rules
from barnsite.siting.documents.distances import NOUNS
from barnsite.siting.documents.local_standard import SetbackSubject
from barnsite.siting.documents.ordinance import Ordinance, Setbacks
from barnsite.siting.logic import Answer, unless
from barnsite.siting.setbacks.lines import (
    BOUNDARIES,
    LOCAL,
    STORAGE,
    SUBJECT_OF,
    cap,
    may_exceed_state,
    written_setback,
)

RULES = Rules[Ordinance]()
_PROVISO = "It holds only as a stricter local standard that passes the four tests of ATCP 51.10(3)."


@RULES.under(LOCAL.cite)
def general_setbacks(rule: Rule, ordinance: Ordinance) -> Iterator[Finding]:
    setbacks = ordinance.setbacks
    if isinstance(setbacks, Unknown):
        yield rule.needs(setbacks, "The ordinance's setbacks are not known.")
    elif isinstance(setbacks, Nil):
        yield rule.read("caps").not_applicable("The ordinance has no setbacks, and needs none.")
    else:
        yield from _general(ordinance, setbacks, rule.law)


@RULES.under(STORAGE.cite)
def storage_setback(rule: Rule, ordinance: Ordinance) -> Iterator[Finding]:
    if isinstance(ordinance.setbacks, Setbacks):
        finding = _for_storage(ordinance.setbacks, rule.law, _may_exceed(ordinance, "waste_storage_setback"))
        yield _on_the_key(finding, "waste_storage_ft")


def _on_the_key(finding: Finding, key: str) -> Finding:
    return finding.but(compares=(f"setbacks.{key}",)) if finding.measured else finding


def _may_exceed(ordinance: Ordinance, subject: SetbackSubject) -> Truth:
    """For an application that is yet to be filed."""
    return may_exceed_state(ordinance, subject, date.max)


def _general(ordinance: Ordinance, setbacks: Setbacks, law: Law) -> Iterator[Finding]:
    size = law.number("large_facility").shown
    for large, farms in ((False, f"under {size}"), (True, f"at {size} or more")):
        for boundary in BOUNDARIES:
            most = cap(law, boundary, large=large)
            written = written_setback(setbacks, boundary, large=large)
            it = f"setback from a {NOUNS[boundary]} {farms}"
            may_exceed = _may_exceed(ordinance, SUBJECT_OF[boundary])
            finding = _capped(law.rule(most.cite, None, most), it, written, most, may_exceed)
            has_its_own = large and getattr(setbacks, f"{boundary}_1000au_ft") is not NONE
            yield _on_the_key(finding, f"{boundary}_1000au_ft" if has_its_own else f"{boundary}_ft")


def _for_storage(setbacks: Setbacks, law: Law, may_exceed: Truth) -> Finding:
    state, written = law.number("storage_setback"), setbacks.for_waste_storage
    if isinstance(written, Decimal) and written < state.amount:
        shown = feet(written, against=state.amount)
        message = f"The setback for waste storage is {shown}, and replaces the state's {state.shown}."
        return law.rule("ATCP 51.12(2)(a)", None, state).meets(message, measured=shown, limit=state.shown)
    most = replace(state, comparator="at_most")  # the least for a farm is the most for an ordinance
    return _capped(law.rule("ATCP 51.12(2)", None, state), "setback for waste storage", written, most, may_exceed)


def _capped(rule: Rule, it: str, written: Decimal | Nil | Unknown, most: Value[Decimal], may_exceed: Truth) -> Finding:
    if isinstance(written, Nil):
        return rule.not_applicable(f"The ordinance has no {it}.")
    if isinstance(written, Unknown):
        return rule.needs(written, f"The {it} is not known. The state allows up to {most.shown}.")
    shown = feet(written, against=most.amount)
    details: Details = {"measured": shown, "limit": most.shown}
    if most.holds_for(written):
        return rule.meets(f"The {it} is {shown}, within the state's {most.shown}.", **details)
    above, rule = f"The {it} is {shown}, above the state's {most.shown}", rule.read("caps")
    upheld = rule.using(rule.law.provision("ATCP 51.10(3)")).meets(f"{above}, and passes the four tests.", **details)
    cure = f"Lower it to {most.shown}, or enact it on findings that pass the four tests of ATCP 51.10(3)."
    failure = rule.fails(sentence(above), **details).advising(cure)
    return unless(Answer(may_exceed), upheld, [failure], _PROVISO)[0]


@RULES.under("ATCP 51.12(1)(c)")
def older_structures(rule: Rule, ordinance: Ordinance) -> Iterator[Finding]:
    spared = ordinance.setbacks.spares_older_structures if isinstance(ordinance.setbacks, Setbacks) else None
    if not isinstance(spared, bool):
        return
    rule = rule.using(rule.law.provision("ATCP 51.12(1)(d)"))
    if spared:
        yield rule.meets("The setbacks exempt structures that were there before the setbacks took effect.")
    else:
        yield rule.fails("The setbacks may not stop the use of an older structure, or its growth away from the line.")
