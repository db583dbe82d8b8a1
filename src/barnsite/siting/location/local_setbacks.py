"""ATCP 51.12(1): local setbacks from property lines and roads, under the state's caps."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import partial

from barnsite.core.days import on_that_day
from barnsite.core.facts import Truth, Unknown, all_of, any_of, known_or, missing, not_
from barnsite.core.findings import Finding, Highlight, Note, Outcome, Part
from barnsite.core.messages import say
from barnsite.core.spans import Span
from barnsite.core.words import feet, listed, long_date, sentence
from barnsite.law.in_force import Rule
from barnsite.law.registry import Registry, Rules
from barnsite.siting.documents.distances import NOUNS
from barnsite.siting.documents.ordinance import Ordinance, Setbacks
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm
from barnsite.siting.location.separation import Excuse, not_moved_toward, separation
from barnsite.siting.logic import by_status, either
from barnsite.siting.setbacks.lines import (
    BOUNDARIES,
    LOCAL,
    SUBJECT_OF,
    Boundary,
    cap,
    is_large,
    local_setback,
    setbacks_in_force,
    written_setback,
)
from barnsite.siting.setbacks.setback import Setback

RULES = Rules[Farm, Structure]()
_EXCEPTIONS = Registry[[Farm, Ordinance | None, Structure, Boundary, Setback], Excuse]()


@RULES.under(LOCAL.cite)
def local_setbacks(rule: Rule, farm: Farm, structure: Structure) -> Iterator[Finding]:
    for ordinance in farm.siting_ordinances:
        found = by_status(rule, structure, partial(_under, rule, farm, ordinance))
        yield from (finding.but(authority=farm.authority(ordinance)) for finding in found)


def not_yet_in_force(farm: Farm) -> Part:
    """A barn at the line may meet every standard for this reason alone, so it is said first."""
    later = {
        each.who: long_date(each.setbacks.effective_on)
        for each in farm.siting_ordinances
        if each and isinstance(each.setbacks, Setbacks) and isinstance(each.setbacks.effective_on, date)
        if each.setbacks.effective_on > farm.filed_with(each)
    }
    if not later:
        return Part()
    whose, when = listed(later), f"they take effect on {listed(dict.fromkeys(later.values()))}, after the filing date"
    note = Note(
        f"The setbacks of {whose} are not applied, because {when}. If other setbacks were in force on the filing "
        "date, enter those with their own date.",
        LOCAL.cite,
    )
    highlight = Highlight("local_setbacks", "Local setbacks", f"those of {whose} are not applied, because {when}")
    return Part(highlights=(highlight,), notes=(note,))


def _under(rule: Rule, farm: Farm, ordinance: Ordinance | None, structure: Structure) -> Iterator[Finding]:
    if not structure.is_livestock_structure:
        why = "is being closed" if structure.status == "closing" else "is not a livestock structure"
        yield rule.not_applicable(sentence(f"{structure.name} {why}, so no setback applies to it"))
        return
    large = is_large(farm)
    for boundary in BOUNDARIES:
        at_size = partial(_finding, rule, farm, ordinance, structure, boundary)
        if isinstance(large.truth, bool) and not large.doubts:
            yield at_size(large=large.truth)
        else:
            yield either(large, at_size(large=True), at_size(large=False), "That depends on the facility's size.")


def _finding(
    rule: Rule, farm: Farm, ordinance: Ordinance | None, structure: Structure, boundary: Boundary, *, large: bool
) -> Finding:
    most, setbacks = cap(farm.law, boundary, large=large), setbacks_in_force(farm, ordinance)
    rule, setback = rule.using(most), local_setback(farm, ordinance, structure, boundary, large=large)
    for_storage = structure.is_storage_structure and isinstance(setbacks.for_waste_storage, Decimal)
    set_aside = list(_set_aside_for_storage(farm, setbacks, setback)) if for_storage else []
    if setback.limit.high == 0:
        message = f"No general local setback from a {NOUNS[boundary]} applies to {structure.name}."
        return rule.read("storage_specific" if for_storage else "caps").not_applicable(message).advising(*set_aside)
    if setback.limit.low > most.amount:
        rule = rule.using(farm.law.provision("ATCP 51.10(3)"))
    capped = replace(setback, limit=Span.of(most.amount))
    excuses = _EXCEPTIONS.apply(farm.law, structure.id, farm, ordinance, structure, boundary, capped)
    finding = separation(rule, structure, setback, list(excuses))
    written = written_setback(setbacks, boundary, large=large)
    if isinstance(written, Decimal) and written > setback.limit.high and not for_storage:
        return finding.advising(f"The ordinance's {feet(written)} is above the state's cap, so the cap applies.")
    return finding.advising(*set_aside)


def despite_a_state_exception(
    farm: Farm, ordinance: Ordinance | None, storage: Structure, boundary: Boundary
) -> Iterator[Finding]:
    """An exception in sub. (2) lifts only the state's distance, and leaves a local one for storage up to the cap."""
    own, state = setbacks_in_force(farm, ordinance).for_waste_storage, farm.law.number("storage_setback")
    if LOCAL.cite not in farm.law or not isinstance(own, Decimal) or own > state.amount:
        return
    most = cap(farm.law, boundary, large=is_large(farm).truth is not False)
    setback = Setback(LOCAL.cite, boundary, Span.of(min(own, most.amount)), farm.law.number("local_setback"), (most,))
    excuses = _EXCEPTIONS.apply(farm.law, storage.id, farm, ordinance, storage, boundary, setback)
    rule = farm.law.rule(LOCAL.cite, storage.id, most).read("storage_excepted")
    finding = separation(rule, storage, setback, list(excuses))
    if finding.outcome is Outcome.FAILS:
        why = (
            f" The state's exception does not lift the ordinance's own setback of {feet(own)} for waste storage, so "
            "this is allowed only if the ordinance has that exception too."
        )
        finding = finding.but(outcome=Outcome.NEEDS_DECISION, message=say(finding.message, why))
    if not finding.outcome.ok:
        yield finding


def _set_aside_for_storage(farm: Farm, setbacks: Setbacks, applied: Setback) -> Iterator[str]:
    own, state = setbacks.for_waste_storage, farm.law.number("storage_setback").amount
    if isinstance(own, Decimal) and own > max(state, applied.limit.high):
        yield (
            f"The ordinance's {feet(own)} for waste storage is more than the state's {feet(state)}. It is not applied, "
            "because no valid stricter standard is listed for it."
        )


@_EXCEPTIONS.under("ATCP 51.12(1)(c)")
def older_structure(
    rule: Rule, farm: Farm, ordinance: Ordinance | None, structure: Structure, boundary: Boundary, capped: Setback
) -> Iterator[Excuse]:
    """A setback may not prevent the use of a structure that was there before it."""
    if structure.status != "new" and not structure.expands(boundary):
        yield from _was_there_first(rule, farm, ordinance, structure, boundary, capped)


@_EXCEPTIONS.under("ATCP 51.12(1)(d)")
def expansion_of_older_structure(
    rule: Rule, farm: Farm, ordinance: Ordinance | None, structure: Structure, boundary: Boundary, capped: Setback
) -> Iterator[Excuse]:
    """Nor may it prevent that structure's expansion, other than toward the line or the road."""
    if structure.status != "new" and structure.expands(boundary):
        for excuse in _was_there_first(rule, farm, ordinance, structure, boundary, capped):
            yield excuse.provided("comes no closer", not_moved_toward(structure, boundary))


def _was_there_first(
    rule: Rule, farm: Farm, ordinance: Ordinance | None, structure: Structure, boundary: Boundary, capped: Setback
) -> Iterator[Excuse]:
    """For the setback as a whole, and then for the part of it above the state's cap, which may be younger."""

    def built_before(when: date | Unknown) -> Truth:
        if isinstance(when, Unknown):
            return missing(structure.built_on, when)
        return on_that_day(structure.built_on, lambda built: built < when)

    yield Excuse(
        rule,
        "it stood there before the setback took effect",
        built_before(setbacks_in_force(farm, ordinance).effective_on),
    )
    subjects = [SUBJECT_OF[boundary]]
    if structure.is_storage_structure:
        subjects.append("waste_storage_setback")
    standards = known_or(ordinance.stricter_standards, ()) if ordinance else ()
    if stricter := [standard for standard in standards if standard.regulates(*subjects) is not False]:
        older = all_of(*(any_of(built_before(s.enacted_on), not_(s.regulates(*subjects))) for s in stricter))
        because = "it stood there before the stricter setback was enacted"
        yield Excuse(rule, because, older, lambda _, distance: capped.is_kept_at(distance))
