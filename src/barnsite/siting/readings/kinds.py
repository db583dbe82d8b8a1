"""Other readings of what a structure is, of how it is built, and of whether it is new."""

from decimal import Decimal

from barnsite.core.days import on_that_day
from barnsite.core.facts import Unknown, given_both, known_or
from barnsite.core.findings import Doubt
from barnsite.core.words import feet, listed, spaced
from barnsite.siting.documents.distances import NOUNS, TARGETS, Target
from barnsite.siting.documents.odor import PRACTICES, OdorSource
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm
from barnsite.siting.location.separation import not_moved_toward
from barnsite.siting.readings.other_sizes import EARTHEN
from barnsite.siting.readings.sizes import LENGTHS_TO_A_WIDTH
from barnsite.siting.readings.trial import OtherReading
from barnsite.siting.structure_names import (
    earth_called,
    is_called_open,
    is_called_unbuilt,
    may_be_new_work,
    words_of,
    years_in,
)

_ROUNDING_FT = 1
_OF_A_STRUCTURE = {"shed", "slab", "building", "bunker", "structure"}
_OF_THE_SURFACE = {name for name, code in PRACTICES["waste_storage"].items() if code.startswith("F")}


def as_open(farm: Farm, it: Structure) -> OtherReading | None:
    practices = known_or(it.odor.practices, ()) if isinstance(it.odor, OdorSource) else ()
    if not it.is_storage_structure or it.open is not False or "impermeable_cover" in practices:
        return None
    signs = [f"its odor control is {spaced(each)}" for each in practices if each in _OF_THE_SURFACE]
    signs += ["it is earthen"] * (it.construction in EARTHEN)
    signs += ["its name suggests an open one"] * is_called_open(it.id)
    signs += ["storm water runs into it"] * bool(known_or(it.storm.outside_runoff_cuft, 0))
    if not signs:
        return None
    return OtherReading(
        it.but(open=True),
        Doubt(f"cover of {it.id}", "covered", "perhaps open to the rain"),
        f"{it.name} is listed as not open to the rain, so it keeps no reserve, but {signs[0]}",
        "Unless a roof or a watertight cover keeps the rain out, list it as open.",
    )


def as_unlined(farm: Farm, it: Structure) -> OtherReading | None:
    if it.kind != "waste_storage" or isinstance(it.construction, Unknown):
        return None
    if not (word := earth_called(it.id, it.construction)):
        return None
    return OtherReading(
        it.but(construction="earthen_unlined"),
        Doubt(f"construction of {it.id}", spaced(it.construction), "perhaps unlined earth"),
        f'{it.name} is listed as {spaced(it.construction)}, but its name says "{word}"',
        "Correct what it is built of or, if that is right, rename it.",
    )


def as_new(farm: Farm, it: Structure) -> OtherReading | None:
    """An old barn may well be called the new one, so this is asked only where it owes its place to its age."""
    if it.status != "existing" or is_called_unbuilt(it.id):
        return None
    built, year = known_or(it.built_on, farm.filed_on), max(years_in(it.id), default=0)
    if not (may_be_new_work(it.id) or on_that_day(built, lambda day: day.year < year) is True):
        return None
    return OtherReading(
        it.but(status="new"),
        Doubt(f"status of {it.id}", "existing", "perhaps new"),
        f"{it.name} is listed as existing, but its name suggests newer work, which would not meet the standards",
        "List new work as new or altered. If all of it was built when you say, rename it.",
        only_if_it_fails=True,
    )


def as_altered(farm: Farm, it: Structure) -> OtherReading | None:
    """A small addition may come nearer to something, but no farther than its own length."""
    if it.status != "existing" or not it.is_livestock_structure:
        return None
    added = max(known_or(it.top_area_sqft - it.previous_area_sqft, Decimal(0)), Decimal(0))
    length = (added * LENGTHS_TO_A_WIDTH).sqrt() + _ROUNDING_FT
    nearer = {
        target: distance
        for target in TARGETS
        for nearby in [it.distances_ft.to(target)]
        for name, distance in sorted(nearby.known.items(), key=lambda each: -each[1])
        if not_moved_toward(it, target)(name, distance + length + (nearby.accuracy_ft or 0)) is False
    }
    if not nearer:
        return None
    places = listed(f"{feet(distance)} from a {NOUNS[target]}" for target, distance in nearer.items())
    return OtherReading(
        it.but(status="altered"),
        Doubt(f"alteration of {it.id}", "existing", f"perhaps altered, at {places}"),
        f"{it.name} is listed as existing, but will be {places}, which is nearer than it was. No small addition "
        "accounts for that",
        "If it is moved or rebuilt, list it as new or altered. If it grows, give its area before and after.",
    )


def as_near_as_it_was(farm: Farm, it: Structure) -> OtherReading | None:
    """What only grows gets no farther from anything, so the two distances may be swapped, or one is the addition's."""
    if it.status == "new" or given_both(it.top_area_sqft, it.previous_area_sqft, Decimal.__lt__) is True:
        return None
    farther = {target: gap for target in TARGETS if (gap := _farther_than_before(it, target))}
    if not farther:
        return None
    now, before = it.distances_ft, it.previous_distances_ft
    stated, found = (listed(feet(gap[side]) for gap in farther.values()) for side in (0, 1))
    return OtherReading(
        it.but(
            distances_ft=now.but(**{target: getattr(before, target) for target in farther}),
            previous_distances_ft=before.but(**{target: getattr(now, target) for target in farther}),
        ),
        Doubt(f"distances of {it.id} after the work", stated, f"{found} before"),
        f"{it.name} is said to be {stated} from {listed(f'a {NOUNS[target]}' for target in farther)} after the work, "
        f"but only {found} before. A structure that grows gets no farther from anything",
        "Measure from the whole structure, old part and new, and check that before and after are not swapped. If the "
        "nearer part is torn down, record that.",
    )


def _farther_than_before(it: Structure, target: Target) -> tuple[Decimal, Decimal] | None:
    """The typed distances after and before, to a feature or to the nearest."""
    now, before = it.distances_ft.to(target), it.previous_distances_ft.to(target)
    if now.accuracy_ft is not None or before.accuracy_ft is not None or not (now.known and before.known):
        return None
    pairs = [(now.known[name], was) for name, was in before.known.items() if name in now.known]
    pairs.append((now.nearest_known, before.nearest_known))
    return next(((after, was) for after, was in pairs if 0 < was < after - _ROUNDING_FT), None)


def as_a_structure(farm: Farm, it: Structure) -> OtherReading | None:
    if it.kind != "manure_pile" or it.temporary is True or not (words := sorted(words_of(it.id) & _OF_A_STRUCTURE)):
        return None
    return OtherReading(
        it.but(kind="waste_storage", under_housing=False, sealed_digester=False),
        Doubt(f"kind of {it.id}", "a manure pile", f"a {words[0]}"),
        f"{it.name} is listed as a manure pile, which has no setbacks, but its name speaks of something that is built",
        "If it is built to store manure, list it as waste storage.",
        only_if_it_fails=True,
    )
