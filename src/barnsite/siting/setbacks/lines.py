"""ATCP 51.12(1) and (2): the distances from property lines and roads."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import Literal, TypeAlias

from barnsite.core.facts import NONE, Nil, Truth, Unknown, all_of, any_of, given, known_or, missing
from barnsite.core.spans import NOTHING, Span
from barnsite.law.entries import Value
from barnsite.law.in_force import Law
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.distances import FAR
from barnsite.siting.documents.local_standard import SetbackSubject, StricterStandard
from barnsite.siting.documents.ordinance import Ordinance, Setbacks
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm
from barnsite.siting.logic import Answer
from barnsite.siting.setbacks.setback import Setback, SetbackStandard

Boundary: TypeAlias = Literal["property_line", "road"]
BOUNDARIES: tuple[Boundary, ...] = ("property_line", "road")
SUBJECT_OF: Mapping[Boundary, SetbackSubject] = {"property_line": "property_line_setback", "road": "road_setback"}


def setbacks_in_force(farm: Farm, ordinance: Ordinance | None) -> Setbacks:
    """The ordinance's setbacks as of the filing, with every key answered as the block as a whole is."""
    setbacks = ordinance.setbacks if ordinance else NONE
    if isinstance(setbacks, Setbacks):
        if not isinstance(setbacks.effective_on, date) or setbacks.effective_on <= farm.filed_with(ordinance):
            return setbacks
        setbacks = NONE
    return _all_alike(setbacks)


@lru_cache(maxsize=16)
def _all_alike(answer: Nil | Unknown) -> Setbacks:
    distances = {key: answer for key in Setbacks.model_fields if key.endswith("_ft")}
    return Setbacks.model_construct().but(effective_on=missing(answer), **distances)


def is_large(farm: Farm) -> Answer:
    return farm.size.test(farm.law.number("large_facility").holds_for)


def written_setback(setbacks: Setbacks, boundary: Boundary, *, large: bool) -> Decimal | Nil | Unknown:
    general, larger = {
        "property_line": (setbacks.property_line_ft, setbacks.property_line_1000au_ft),
        "road": (setbacks.road_ft, setbacks.road_1000au_ft),
    }[boundary]
    return larger if large and larger is not NONE else general


def cap(law: Law, boundary: Boundary, *, large: bool) -> Value[Decimal]:
    return law.number(f"setback_cap_{'large' if large else 'small'}.{boundary}")


def is_valid(standard: StricterStandard, filed_on: date) -> Truth:
    """The four tests of 51.10(3)."""
    in_time = given(standard.enacted_on, lambda enacted: enacted < filed_on)
    return all_of(standard.authorized, in_time, standard.findings_adopted, standard.findings_show_need)


def may_exceed_state(ordinance: Ordinance | None, subject: SetbackSubject, filed_on: date) -> Truth:
    """Whether one of the ordinance's setbacks holds even where it is stricter than the state allows."""
    standards = ordinance.stricter_standards if ordinance else ()
    if isinstance(standards, Unknown):
        return standards
    return any_of(*(all_of(standard.regulates(subject), is_valid(standard, filed_on)) for standard in standards))


def local_setback(
    farm: Farm, ordinance: Ordinance | None, structure: Structure, boundary: Boundary, *, large: bool
) -> Setback:
    """Sub. (1): the setback that the ordinance lawfully sets for a structure."""
    most, compared_as = cap(farm.law, boundary, large=large), farm.law.number("local_setback")
    written = written_setback(setbacks_in_force(farm, ordinance), boundary, large=large)
    may_exceed = may_exceed_state(ordinance, SUBJECT_OF[boundary], farm.filed_with(ordinance))
    limit = _within_the_cap(compared_as.amount if isinstance(written, Nil) else written, most.amount, may_exceed)
    if structure.is_storage_structure:
        limit = _for_storage(farm, ordinance, limit)
    return Setback(LOCAL.cite, boundary, limit, compared_as, (most,), presumed_ft=most.amount)


def _within_the_cap(written: Decimal | Unknown, most: Decimal, may_exceed: Truth) -> Span[Decimal]:
    if isinstance(written, Unknown):
        return Span(Decimal(0), most if may_exceed is False else FAR, written)
    if written > most and isinstance(may_exceed, Unknown):
        return Span(most, written, may_exceed)
    return Span.of(written if may_exceed is True else min(written, most))


def _for_storage(farm: Farm, ordinance: Ordinance | None, general: Span[Decimal]) -> Span[Decimal]:
    """A valid setback that is written for waste storage displaces the general one."""
    own = setbacks_in_force(farm, ordinance).for_waste_storage
    if isinstance(own, Nil):
        return general
    may_exceed = may_exceed_state(ordinance, "waste_storage_setback", farm.filed_with(ordinance))
    if isinstance(own, Unknown):
        return Span(Decimal(0), general.high if may_exceed is False else FAR, missing(own, general.exact))
    if own <= farm.law.number("storage_setback").amount:
        return NOTHING  # up to the state's distance, it is sub. (2) that applies it
    if isinstance(may_exceed, Unknown):
        return Span(general.low, own, missing(may_exceed, general.exact))
    return Span.of(own) if may_exceed else general


def storage_setback(farm: Farm, ordinance: Ordinance | None, boundary: Boundary) -> Setback:
    """Sub. (2): the state's distance or, under par. (a), a shorter local one that is written for waste storage."""
    state = farm.law.number("storage_setback")
    local = setbacks_in_force(farm, ordinance).for_waste_storage if SHORTER_LOCALLY in farm.law else NONE
    if isinstance(local, Unknown):
        limit = Span(Decimal(0), state.amount, local)
    else:
        limit = Span.of(state.amount if isinstance(local, Nil) else min(state.amount, local))
    return Setback(STORAGE.cite, boundary, limit, state, (state,))


def _local_setbacks(farm: Farm, structure: Structure, boundary: Boundary) -> Iterator[Setback]:
    """One for each ordinance. While the facility's size is unknown, it spans those of both sizes."""
    large = is_large(farm)
    sizes = (False, True) if isinstance(large.truth, Unknown) else (large.truth,)
    for ordinance in farm.siting_ordinances if structure.is_livestock_structure else ():
        each = [local_setback(farm, ordinance, structure, boundary, large=size) for size in sizes]
        doubt = missing(large.truth, *(setback.limit.exact for setback in each))
        limit = Span(min(s.limit.low for s in each), max(s.limit.high for s in each), doubt)
        presumed = max(setback.planning_ft for setback in each)
        yield replace(each[-1], limit=limit, bases=(*each[-1].bases, *large.doubts), presumed_ft=presumed)


def _local_distances(law: Law, application: Application, boundary: Boundary) -> Iterator[object]:
    yield cap(law, boundary, large=True).amount
    for ordinance in known_or(application.ordinance, ()):
        if isinstance(setbacks := ordinance.setbacks, Setbacks):
            yield from (written_setback(setbacks, boundary, large=size) for size in (False, True))
            yield setbacks.waste_storage_ft


def _storage_setbacks(farm: Farm, structure: Structure, boundary: Boundary) -> Iterator[Setback]:
    for ordinance in farm.siting_ordinances if structure.is_storage_structure else ():
        yield storage_setback(farm, ordinance, boundary)


def _storage_distances(law: Law, application: Application, boundary: Boundary) -> list[Decimal]:
    return [law.number("storage_setback").amount]


LOCAL = SetbackStandard("ATCP 51.12(1)", BOUNDARIES, _local_setbacks, _local_distances)
STORAGE = SetbackStandard("ATCP 51.12(2)", BOUNDARIES, _storage_setbacks, _storage_distances)
SHORTER_LOCALLY = "ATCP 51.12(2)(a)"
