"""ATCP 51.12(1): local setbacks from property lines and roads, under the state's caps."""

from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from barnsite.core.facts import NONE, Nil, Truth, Unknown, all_of, given_both, known_or, missing
from barnsite.core.findings import Finding
from barnsite.core.spans import NOTHING, Span
from barnsite.core.words import feet, sentence
from barnsite.law.entries import Value
from barnsite.siting.documents.distances import FAR
from barnsite.siting.documents.ordinance import Ordinance, Setbacks
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm
from barnsite.siting.local_standards import may_exceed_caps
from barnsite.siting.location.separation import NOUNS, Excuse, not_moved_toward, separation
from barnsite.siting.logic import Answer, either

Boundary = Literal["property_line", "road"]
BOUNDARIES: tuple[Boundary, ...] = ("property_line", "road")


def setbacks_in_force(farm: Farm, ordinance: Ordinance | None) -> Setbacks:
    """The ordinance's setbacks as of the filing, with every key answered as the block as a whole is."""
    setbacks = ordinance.setbacks if ordinance else NONE
    if isinstance(setbacks, Setbacks):
        if not isinstance(setbacks.effective_on, date) or setbacks.effective_on <= farm.filed_on:
            return setbacks
        setbacks = NONE
    return _all_alike(setbacks)


@lru_cache(maxsize=16)
def _all_alike(answer: Nil | Unknown) -> Setbacks:
    distances = {key: answer for key in Setbacks.model_fields if key.endswith("_ft")}
    return Setbacks.model_construct().but(effective_on=missing(answer), **distances)


def is_large(farm: Farm) -> Answer:
    return farm.size.test(farm.law.number("large_facility").holds_for)


def cap(farm: Farm, boundary: Boundary, *, large: bool) -> Value[Decimal]:
    return farm.law.number(f"setback_cap_{'large' if large else 'small'}.{boundary}")


def written_setback(setbacks: Setbacks, boundary: Boundary, *, large: bool) -> Decimal | Nil | Unknown:
    general, larger = {
        "property_line": (setbacks.property_line_ft, setbacks.property_line_1000au_ft),
        "road": (setbacks.road_ft, setbacks.road_1000au_ft),
    }[boundary]
    return larger if large and larger is not NONE else general


def local_limit(
    farm: Farm, ordinance: Ordinance | None, structure: Structure, boundary: Boundary, *, large: bool
) -> Span[Decimal]:
    """The setback that the ordinance lawfully sets for a structure."""
    setbacks = setbacks_in_force(farm, ordinance)
    written = written_setback(setbacks, boundary, large=large)
    general = _lawful(written, cap(farm, boundary, large=large).amount, _may_exceed(farm, ordinance, boundary))
    own = setbacks.waste_storage_ft if structure.is_storage_structure else NONE
    if isinstance(own, Nil):
        return general
    # A valid setback written for storage displaces the general one. Up to the state's distance, sub. (2) applies it.
    may_exceed = _may_exceed(farm, ordinance, "waste_storage")
    if isinstance(own, Unknown):
        return Span(Decimal(0), general.high if may_exceed is False else FAR, missing(own, general.exact))
    if own <= farm.law.number("storage_setback").amount:
        return NOTHING
    if isinstance(may_exceed, Unknown):
        return Span(general.low, own, missing(may_exceed, general.exact))
    return Span.of(own) if may_exceed else general


def _may_exceed(farm: Farm, ordinance: Ordinance | None, setback: str) -> Truth:
    return may_exceed_caps(ordinance.for_setback(setback), farm.filed_on) if ordinance else False


def _lawful(written: Decimal | Nil | Unknown, most: Decimal, may_exceed: Truth) -> Span[Decimal]:
    if isinstance(written, Nil):
        return NOTHING
    if isinstance(written, Unknown):
        return Span(Decimal(0), most if may_exceed is False else FAR, written)
    if written > most and isinstance(may_exceed, Unknown):
        return Span(most, written, may_exceed)
    return Span.of(written if may_exceed is True else min(written, most))


def findings(farm: Farm, ordinance: Ordinance | None, structure: Structure) -> list[Finding]:
    if not structure.is_livestock_structure:
        why = "is being closed" if structure.status == "closing" else "is not a livestock structure"
        rule = farm.law.rule("ATCP 51.12(1)", structure.id)
        return [rule.not_applicable(sentence(f"{structure.name} {why}, so no setback applies to it"))]
    return [_by_size(farm, ordinance, structure, boundary) for boundary in BOUNDARIES]


def _by_size(farm: Farm, ordinance: Ordinance | None, structure: Structure, boundary: Boundary) -> Finding:
    large = is_large(farm)
    if isinstance(large.truth, bool) and not large.doubts:
        return _finding(farm, ordinance, structure, boundary, large=large.truth)
    if_so, if_not = (_finding(farm, ordinance, structure, boundary, large=tier) for tier in (True, False))
    return either(large, if_so, if_not, "That depends on the facility's size.")


def _finding(
    farm: Farm, ordinance: Ordinance | None, structure: Structure, boundary: Boundary, *, large: bool
) -> Finding:
    most, setbacks = cap(farm, boundary, large=large), setbacks_in_force(farm, ordinance)
    rule = farm.law.rule("ATCP 51.12(1)", structure.id, most)
    limit = local_limit(farm, ordinance, structure, boundary, large=large)
    for_storage = structure.is_storage_structure and isinstance(setbacks.waste_storage_ft, Decimal)
    if limit.high == 0:
        message = f"No general local setback from a {NOUNS[boundary]} applies to {structure.name}."
        return rule.read("storage_specific" if for_storage else "caps").not_applicable(message)
    if limit.low > most.amount:
        rule = rule.using(farm.law.provision("ATCP 51.10(3)"))
    finding = separation(
        rule, structure, boundary, limit, _grandfathered(farm, ordinance, structure, boundary, most.amount)
    )
    written = written_setback(setbacks, boundary, large=large)
    if isinstance(written, Decimal) and written > limit.high and not for_storage:
        return finding.advising(f"The ordinance's {feet(written)} is above the state's cap, so the cap applies.")
    return finding


def _grandfathered(
    farm: Farm, ordinance: Ordinance | None, structure: Structure, boundary: Boundary, most: Decimal
) -> list[Excuse]:
    """Pars. (c) and (d), for the setback as a whole and for the part above the cap, which may be younger."""
    if structure.status == "new":
        return []
    rule, proviso, stays = farm.law.rule("ATCP 51.12(1)(c)", structure.id), "", None
    if structure.expands(boundary):
        rule, proviso = farm.law.rule("ATCP 51.12(1)(d)", structure.id), " and comes no closer"
        stays = not_moved_toward(structure, boundary)
    predates = given_both(structure.built_on, setbacks_in_force(farm, ordinance).effective_on, date.__lt__)
    excuses = [Excuse(rule, f"it stood there before the setback took effect{proviso}", predates, stays)]
    own = [boundary, "waste_storage"] if structure.is_storage_structure else [boundary]
    if stricter := known_or(ordinance.for_setback(*own).stricter_standards, ()) if ordinance else ():

        def keeps_the_cap(name: str, distance: Decimal) -> Truth:
            return all_of(distance >= most, stays(name, distance) if stays else True)

        predates = all_of(*(given_both(structure.built_on, s.enacted_on, date.__lt__) for s in stricter))
        excuses.append(
            Excuse(rule, f"it stood there before the stricter setback was enacted{proviso}", predates, keeps_the_cap)
        )
    return excuses
