"""ATCP 51.12(2): the setback of waste storage, and then its three exceptions in the order of the text."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import partial

from barnsite.core.facts import Nil, Truth, Unknown, all_of, any_of, given_both, known_or, not_
from barnsite.core.findings import Finding, Outcome
from barnsite.core.messages import say
from barnsite.core.words import feet, sentence
from barnsite.law.in_force import Rule
from barnsite.law.registry import Registry, Rules
from barnsite.siting.approval import deciding
from barnsite.siting.documents.ordinance import Ordinance
from barnsite.siting.documents.structure import Beside, Structure
from barnsite.siting.farm import Farm
from barnsite.siting.location.local_setbacks import despite_a_state_exception
from barnsite.siting.location.separation import Excuse, no_closer_than, not_moved_toward, separation
from barnsite.siting.logic import advising_a_survey, by_status, only_if
from barnsite.siting.setbacks.lines import BOUNDARIES, SHORTER_LOCALLY, STORAGE, Boundary, storage_setback

RULES = Rules[Farm, Structure]()
_EXCEPTIONS = Registry[[Farm, Ordinance | None, Structure, Boundary], Excuse]()
_DEFINITION = "ATCP 51.01(44)"


@RULES.under(STORAGE.cite)
def waste_storage_setback(rule: Rule, farm: Farm, storage: Structure) -> Iterator[Finding]:
    """A waste storage structure keeps the state's distance from every property line and public road."""
    if storage.kind != "waste_storage":
        return
    ordinances: Sequence[Ordinance | None] = deciding(farm) or (None,)
    for ordinance in ordinances:
        found = by_status(
            rule, storage, partial(_under, rule.using(farm.law.number("storage_setback")), farm, ordinance)
        )
        yield from (finding.but(authority=farm.authority(ordinance)) for finding in found)


def _under(rule: Rule, farm: Farm, ordinance: Ordinance | None, storage: Structure) -> Iterator[Finding]:
    if storage.status == "closing":
        yield rule.not_applicable(sentence(f"{storage.name} is being closed, so the setback does not apply"))
        return
    findings = []
    for boundary in BOUNDARIES:
        judged = partial(_from_one_boundary, rule, ordinance, storage, boundary)
        findings.append(found := _beside_no_such_structure(farm, storage, judged))
        if found.outcome is Outcome.EXEMPT and found.cite != SHORTER_LOCALLY:
            findings += despite_a_state_exception(farm, ordinance, storage, boundary)
    message = f"{storage.name} is under housing or is a sealed digester, so the setback does not apply"
    no_such_structure = rule.using(farm.law.provision(_DEFINITION)).not_applicable(sentence(message))
    proviso = "That does not count for a pit under livestock housing."
    for finding in only_if(_is_set_back(storage), no_such_structure, findings, proviso):
        yield finding.advising(*_if_under_housing(storage)) if finding.outcome is Outcome.FAILS else finding


def _from_one_boundary(
    rule: Rule, ordinance: Ordinance | None, storage: Structure, boundary: Boundary, farm: Farm
) -> Finding:
    excuses = list(_EXCEPTIONS.apply(farm.law, storage.id, farm, ordinance, storage, boundary))
    finding = separation(rule, storage, storage_setback(farm, ordinance, boundary), excuses)
    return _by_shorter_local_setback(farm, storage, boundary, finding)


def _beside_no_such_structure(farm: Farm, storage: Structure, judged: Callable[[Farm], Finding]) -> Finding:
    """A failure rests on the definition, if the old storage would otherwise have made an exception."""
    finding, others = judged(farm), [each for each in farm.of_kind("waste_storage") if not each.is_storage_structure]
    if finding.outcome is not Outcome.FAILS or not others or isinstance(storage.beside, Nil):
        return finding
    as_structures = farm.with_changed(*(each.but(under_housing=False, sealed_digester=False) for each in others))
    if judged(as_structures).outcome is Outcome.FAILS:
        return finding
    return finding.resting_on(farm.law.provision(_DEFINITION)).advising(
        "The exception for a new structure beside an old one does not hold beside a pit under housing or a sealed "
        "digester, since neither is a waste storage structure."
    )


def _is_set_back(storage: Structure) -> Truth:
    """Storage that is closed to the rain is so often under a barn that it does not fail until somebody has said."""
    return all_of(storage.is_storage_structure, storage.open is not False or not_(storage.under_housing))


def _if_under_housing(storage: Structure) -> Iterator[str]:
    if isinstance(storage.under_housing, Unknown) and storage.open is not True:
        question = Structure.mention("under_housing", f"structures.{storage.id}")
        yield (
            "This assumes that the storage is separate from any barn. If it lies under one, answer yes to "
            + question
            + "."
        )


def _by_shorter_local_setback(farm: Farm, storage: Structure, boundary: Boundary, finding: Finding) -> Finding:
    """Par. (a): it is enough to comply with a shorter local setback that is specific to waste storage.

    The limit was that local one already. A structure that passes only because of it is exempt under this paragraph.
    """
    state = farm.law.number("storage_setback")
    keeps_the_state_distance = storage.distances_ft.to(boundary).all_clear(state.amount, state.holds_for)
    if finding.outcome is not Outcome.MEETS or keeps_the_state_distance is True:
        return finding
    replaced = f"The ordinance's setback for waste storage replaces the state's {feet(state.amount)}."
    rule = farm.law.rule(SHORTER_LOCALLY, storage.id, state).on(finding.evidence)
    exempt = rule.exempt(say(finding.message, " ", replaced), measured=finding.measured, limit=finding.limit)
    return advising_a_survey(exempt, when=finding.close_call)


@_EXCEPTIONS.under("ATCP 51.12(2)(b)")
def old_storage(
    rule: Rule, farm: Farm, ordinance: Ordinance | None, storage: Structure, boundary: Boundary
) -> Iterator[Excuse]:
    """A structure from before May 2006 may stay, but may not expand toward a line or a road that it is too near."""
    if storage.status == "new":
        return
    cutoff = farm.law.day("old_storage_date")
    excuse = Excuse(rule.using(cutoff), f"it existed before {cutoff.shown}", _is_old(farm, storage))
    yield (
        excuse.provided("comes no closer", not_moved_toward(storage, boundary)) if storage.expands(boundary) else excuse
    )


@_EXCEPTIONS.under("ATCP 51.12(2)(c)")
def new_storage_beside_old(
    rule: Rule, farm: Farm, ordinance: Ordinance | None, storage: Structure, boundary: Boundary
) -> Iterator[Excuse]:
    """A single new structure may stand close by an old one on the same tax parcel, if no larger and no closer."""
    beside, close_by = storage.beside, farm.law.number("beside_old_storage")
    if isinstance(beside, Nil) or storage.status == "altered":
        return
    rule = rule.using(farm.law.day("old_storage_date"), close_by).read("beside")
    others = {other.id: other for other in farm.of_kind("waste_storage") if other.id != storage.id}
    if isinstance(beside, Unknown):
        if any(_is_old_structure(farm, other) is not False for other in others.values()):
            yield Excuse(rule, "it stands beside an old structure", holds=beside)
        return
    old = others.pop(beside.id)
    is_no_larger = given_both(storage.full_volume_cuft, _volume_before_any_alteration(old), Decimal.__le__)
    is_the_single_one = not_(any_of(*(_also_needs_par_c(farm, ordinance, other) for other in others.values())))
    is_close_by = all_of(beside.same_parcel, close_by.holds_for(beside.distance_ft))
    qualifies = all_of(_is_old_structure(farm, old), is_close_by, is_no_larger, is_the_single_one)
    because = f"it is the one new structure beside {old.name}, no larger and no closer"
    yield Excuse(rule, because, qualifies, _no_closer_than_it_stood(old, boundary))


def _is_old(farm: Farm, storage: Structure) -> Truth:
    return False if storage.status == "new" else farm.law.day("old_storage_date").holds_for(storage.built_on)


def _is_old_structure(farm: Farm, storage: Structure) -> Truth:
    return all_of(_is_old(farm, storage), _is_set_back(storage))


def _volume_before_any_alteration(old: Structure) -> Decimal | Unknown:
    before, grows = old.previous_volume_cuft, given_both(old.top_area_sqft, old.previous_area_sqft, Decimal.__gt__)
    return before if old.status == "altered" or grows is True else known_or(before, old.full_volume_cuft)


def _no_closer_than_it_stood(old: Structure, boundary: Boundary) -> Callable[[str, Decimal], Truth]:
    """An old structure that grows counts where it stood before."""
    if old.expands(boundary):
        return not_moved_toward(old, boundary)
    return no_closer_than(old.distances_ft.to(boundary), f"structures.{old.id}.distances_ft.{boundary}")


def _also_needs_par_c(farm: Farm, ordinance: Ordinance | None, other: Structure) -> Truth:
    """Whether another structure is inside the setback, is too young for par. (b), and stands beside an old one."""
    if isinstance(other.beside, Nil) or other.status in ("altered", "closing") or not other.is_storage_structure:
        return False
    setbacks = (storage_setback(farm, ordinance, boundary) for boundary in BOUNDARIES)
    is_clear = all_of(*(other.distances_ft.to(s.target).all_clear(s.limit.high, s.is_kept_at) for s in setbacks))
    stands_beside_one = True if isinstance(other.beside, Beside) else other.beside
    return all_of(stands_beside_one, not_(is_clear), not_(_is_old(farm, other)))
