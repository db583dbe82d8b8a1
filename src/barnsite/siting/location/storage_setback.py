"""ATCP 51.12(2): the setback of waste storage, and its three exceptions."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import Nil, Truth, Unknown, all_of, any_of, given_both, known_or, not_
from barnsite.core.findings import Finding, Outcome
from barnsite.core.spans import Span
from barnsite.core.words import feet, sentence
from barnsite.siting.documents.ordinance import Ordinance
from barnsite.siting.documents.structure import Beside, Structure
from barnsite.siting.farm import Farm
from barnsite.siting.location.local_setbacks import BOUNDARIES, Boundary, setbacks_in_force
from barnsite.siting.location.separation import Excuse, keeps, no_closer_than, not_moved_toward, separation
from barnsite.siting.logic import Answer, unless


def storage_limit(farm: Farm, ordinance: Ordinance | None) -> Span[Decimal]:
    """The state's distance, or a shorter local one that is written for waste storage."""
    state, local = farm.law.number("storage_setback").amount, setbacks_in_force(farm, ordinance).waste_storage_ft
    if isinstance(local, Unknown):
        return Span(Decimal(0), state, local)
    return Span.of(state if isinstance(local, Nil) else min(state, local))


def findings(farm: Farm, ordinance: Ordinance | None, storage: Structure) -> list[Finding]:
    law = farm.law
    rule = law.rule("ATCP 51.12(2)", storage.id, law.number("storage_setback"))
    if storage.status == "closing":
        return [rule.not_applicable(sentence(f"{storage.name} is being closed, so the setback does not apply"))]
    found = [_finding(farm, ordinance, storage, boundary) for boundary in BOUNDARIES]
    message = f"{storage.name} is under housing or is a sealed digester, so the setback does not apply"
    outside = rule.using(law.provision("ATCP 51.01(44)")).not_applicable(sentence(message))
    return unless(Answer(not storage.is_storage_structure), outside, found, "")


def _finding(farm: Farm, ordinance: Ordinance | None, storage: Structure, boundary: Boundary) -> Finding:
    law, state, limit = farm.law, farm.law.number("storage_setback"), storage_limit(farm, ordinance)
    excuses = [*_existed(farm, storage, boundary), *_beside_an_old_one(farm, ordinance, storage, boundary)]
    finding = separation(law.rule("ATCP 51.12(2)", storage.id, state), storage, boundary, limit, excuses)
    if (
        finding.outcome is Outcome.MEETS
        and storage.distances_ft.to(boundary).all_clear(state.amount, state.holds_for) is not True
    ):
        shorter = law.rule("ATCP 51.12(2)(a)", storage.id, state)
        message = (
            f"{finding.message} The ordinance's setback for waste storage replaces the state's {feet(state.amount)}."
        )
        return shorter.exempt(message, measured=finding.measured, limit=finding.limit).advising(*finding.advice)
    return finding


def _existed(farm: Farm, storage: Structure, boundary: Boundary) -> Iterator[Excuse]:
    cutoff = farm.law.day("old_storage_date")
    rule, is_old = farm.law.rule("ATCP 51.12(2)(b)", storage.id, cutoff), cutoff.holds_for(storage.built_on)
    if storage.status == "new":
        return
    if storage.expands(boundary):
        because = f"it existed before {cutoff.shown} and comes no closer"
        yield Excuse(rule, because, is_old, not_moved_toward(storage, boundary))
    else:
        yield Excuse(rule, f"it existed before {cutoff.shown}", is_old)


def _beside_an_old_one(
    farm: Farm, ordinance: Ordinance | None, storage: Structure, boundary: Boundary
) -> Iterator[Excuse]:
    law, beside = farm.law, storage.beside
    cutoff, near = law.day("old_storage_date"), law.number("beside_old_storage")
    rule = law.rule("ATCP 51.12(2)(c)", storage.id, cutoff, near).read("beside")
    others = {other.id: other for other in farm.of_kind("waste_storage") if other.id != storage.id}
    if isinstance(beside, Nil) or storage.status == "altered":
        return
    if isinstance(beside, Unknown):
        # Only a structure that may be old enough could give the exception, so without one nothing is asked.
        could = any_of(*(_is_old(farm, other) for other in others.values()))
        yield Excuse(rule, "", False if could is False else beside)
        return
    old = others.pop(beside.id)
    old_volume = old.previous_volume_cuft
    if old.status != "altered":
        old_volume = known_or(old_volume, old.full_volume_cuft)
    holds = all_of(
        _is_old(farm, old),
        beside.same_parcel,
        near.holds_for(beside.distance_ft),
        given_both(storage.full_volume_cuft, old_volume, Decimal.__le__),
        not_(any_of(*(_leans_on_it_too(farm, ordinance, other) for other in others.values()))),
    )
    key = "previous_distances_ft" if old.expands(boundary) else "distances_ft"
    no_closer = no_closer_than(getattr(old, key).to(boundary), f"structures.{old.id}.{key}.{boundary}")
    because = f"it is the one new structure beside {old.name}, no larger and no closer"
    yield Excuse(rule, because, holds, no_closer)


def _is_old(farm: Farm, storage: Structure) -> Truth:
    return False if storage.status == "new" else farm.law.day("old_storage_date").holds_for(storage.built_on)


def _leans_on_it_too(farm: Farm, ordinance: Ordinance | None, other: Structure) -> Truth:
    if isinstance(other.beside, Nil) or other.status in ("altered", "closing"):
        return False
    limit = storage_limit(farm, ordinance)
    clear = (other.distances_ft.to(b).all_clear(limit.high, lambda d: keeps(d, limit)) for b in BOUNDARIES)
    return all_of(isinstance(other.beside, Beside) or other.beside, not_(all_of(*clear)), not_(_is_old(farm, other)))
