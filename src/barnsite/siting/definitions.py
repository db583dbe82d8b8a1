"""ATCP 51.01 and the glossary: where the facts make a facility new, or a structure substantially altered."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Literal

from barnsite.core.days import add_years, days_between, on_that_day
from barnsite.core.facts import Nil, Truth, Unknown, given_both, known_or, missing
from barnsite.core.findings import Finding, Note, Part
from barnsite.core.schema import Block, marks_of
from barnsite.core.words import listed, long_date, sentence, spaced
from barnsite.law.entries import Value
from barnsite.law.in_force import Law
from barnsite.siting.documents.facility import Facility
from barnsite.siting.documents.structure import Structure
from barnsite.siting.doubts import STANDARDS_FOR

_SET_ASIDE = {"new": ["built_on", "barny_p_lb"], "altered": ["barny_p_lb"], "existing": ["meets_nrcs_635"]}
"""Answers on which a result might be expected to turn, under each status that takes no account of them."""


def facility_kind(law: Law, facility: Facility) -> tuple[Literal["new", "expanded"] | Unknown, Part]:
    if isinstance(facility.idle_since, Unknown):
        return facility.kind, Part()
    if on_that_day(facility.idle_since, lambda day: day > law.on) is True:
        message = "The day given for when livestock were last kept is after the filing date, so it is not used."
        return facility.kind, Part(notes=(Note(message),))
    idle = law.number("idle_years")
    is_new = on_that_day(facility.idle_since, lambda day: _has_stood_idle_for(idle, day, law.on))
    if isinstance(is_new, Unknown):
        return is_new, Part()
    last = facility.idle_since
    since = f"Livestock were last kept {f'on {long_date(last)}' if isinstance(last, date) else f'in {last}'}"
    if is_new:
        return "new", Part(notes=(Note(f"{since}. After {idle.shown} idle, the facility counts as new.", idle.cite),))
    note = Note(f"{since}, less than {idle.shown} before filing, so the facility is not new.", idle.cite)
    return "expanded", Part(notes=(note,))


def _has_stood_idle_for(years: Value[Decimal], since: date, on: date) -> Truth:
    return years.holds_for(days_between(since, on), limit=days_between(since, add_years(since, years.amount)))


def classified(law: Law, structures: tuple[Structure, ...]) -> tuple[tuple[Structure, ...], Part]:
    """The structures, with those that grow enough counted as altered whatever they are called."""
    result, notes, findings = [], list[Note](), list[Finding]()
    for structure in structures:
        if structure.status == "existing" and (growth := list(_substantial_growth(law, structure))):
            share = law.number("alteration_share")
            message = f"{structure.name} grows by more than {share.shown} in {listed(growth)}"
            notes.append(
                Note(sentence(f"{message}, so it is judged as substantially altered"), share.cite, structure.id)
            )
            structure = structure.but(status="altered")
        if structure.status == "existing" and structure.kind == "waste_storage":
            findings += _recalled_alterations(law, structure)
        if structure.status == "existing":
            findings += _growth_unknown(law, structure)
        notes += _unused_keys(structure)
        result.append(structure)
    return tuple(result), Part(findings=tuple(findings), notes=tuple(notes))


def _sizes(structure: Structure) -> Iterator[tuple[str, Decimal | Unknown, Decimal | Unknown]]:
    """Each measure by which it may grow enough to be altered, as it will be and as it was."""
    if structure.kind == "waste_storage":
        yield "capacity", structure.full_volume_cuft, structure.previous_volume_cuft
        yield "area", structure.top_area_sqft, structure.previous_area_sqft
    elif structure.kind != "manure_pile":
        yield "area", structure.area_sqft, structure.previous_area_sqft
        yield "capacity", structure.volume_cuft, structure.previous_volume_cuft
        yield "animal units", structure.capacity_au, structure.previous_capacity_au


def _substantial_growth(law: Law, structure: Structure) -> Iterator[str]:
    """Waste storage has paragraphs of its own, which set no share."""
    share = law.number("alteration_share")
    for what, now, before in _sizes(structure) if structure.kind != "waste_storage" else ():
        if share.holds_for(now, limit=before * (1 + share.amount / 100)) is True:
            yield what


def _growth_unknown(law: Law, structure: Structure) -> Iterator[Finding]:
    """An earlier size is given only for what grows, so the new one must be known."""
    lacking = [now for _, now, before in _sizes(structure) if isinstance(before, Decimal) and isinstance(now, Unknown)]
    if lacking:
        share = law.number("alteration_share")
        by = "" if structure.kind == "waste_storage" else f" by more than {share.shown}"
        message = (
            f"Only the earlier size of {structure.name} is given. If it grows{by}, it is "
            "judged as substantially altered."
        )
        rule = law.rule(share.cite, structure.id, share).bearing_on(*STANDARDS_FOR[structure.kind])
        yield rule.needs(missing(*lacking), message)


def _recalled_alterations(law: Law, storage: Structure) -> Iterator[Finding]:
    grown = [what for what, now, before in _sizes(storage) if given_both(now, before, Decimal.__gt__) is True]
    for cite, change, happens in (("(a)", f"more {listed(grown)}", grown), ("(b)", "a liner", storage.liner_added)):
        if happens:
            message = f"{storage.name} is called existing but gains {change}, which makes it substantially altered"
            rule = law.rule(f"ATCP 51.01(40){cite}", storage.id).bearing_on(*STANDARDS_FOR[storage.kind])
            yield rule.needs_decision(sentence(message))


def _unused_keys(structure: Structure) -> Iterator[Note]:
    of_other_kinds, status = _foreign_keys(structure.kind), known_or(structure.status, "")
    set_aside = [] if structure.group_name else [key for key in _SET_ASIDE.get(status, ()) if key not in of_other_kinds]
    for what, keys in ((structure.kind, of_other_kinds), (status, set_aside)):
        if unused := [key for key in keys if _is_given(getattr(structure, key))]:
            message = f"{structure.name} is {spaced(what)}, so these answers are not used: "
            facts = listed(Structure.mention(key, f"structures.{structure.id}") for key in unused)
            yield Note(sentence(message + facts), subject=structure.id)


@cache
def _foreign_keys(kind: str) -> list[str]:
    return [key for key, marks in marks_of(Structure).items() if kind not in marks.get("kinds", [kind])]


def _is_given(value: object) -> bool:
    if isinstance(value, (Unknown, Nil)):
        return False
    return any(_is_given(inner) for _, inner in value) if isinstance(value, Block) else bool(value)
