"""ATCP 51.30: what is typed of a structure, set beside what the map shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeAlias

import shapely

from barnsite.core.facts import Unknown, known_or
from barnsite.core.findings import Doubt, Evidence, Finding
from barnsite.core.words import feet, listed, number, quoted, sentence
from barnsite.geo.features import length_and_width
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.review.measure.approaches import slack_of
from barnsite.review.measure.distances import surveyed
from barnsite.review.measure.farmstead import Farmstead
from barnsite.review.measure.result import Measurement, hundredths
from barnsite.review.measure.storage import beside_as_drawn, mostly_on_two_parcels
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.distances import FAR, NOUNS, TARGETS, Distances, Target
from barnsite.siting.documents.structure import Beside, Structure
from barnsite.siting.doubts import CONSISTENCY, TURNS_ON, doubted
from barnsite.siting.readings.other_sizes import UNDER_ITS_BARN

_SHARE = Decimal("0.05")
"""By how much of itself a length may differ from the drawing. An area may differ by twice that."""
LEAST_GAP_FT = Decimal(10)
_BARELY = 0.05
_Pair: TypeAlias = tuple[Decimal, Measurement]
"""A typed distance, and the map's."""


@dataclass(frozen=True, slots=True)
class Drawn:
    """A structure as it was typed, with what the map has of it."""

    structure: Structure
    farmstead: Farmstead
    measurements: Sequence[Measurement]
    """Its own, to the features that count."""

    @property
    def site(self) -> Site:
        return self.farmstead.site

    def could_matter(self, target: Target, distance: Decimal) -> bool:
        return distance <= self.farmstead.matters_within(self.structure.id, target)

    @property
    def slack_ft(self) -> Decimal:
        return slack_of(self.site)


RULES = Rules[Application, Drawn]()


@RULES.under(CONSISTENCY)
def typed_size(rule: Rule, application: Application, drawn: Drawn) -> Iterator[Finding]:
    structure, rule = drawn.structure, rule.on(Evidence.MEASURED)
    outline, earlier = drawn.site.footprints[structure.id], drawn.site.previous_footprints.get(structure.id)
    by_shape = _sides_gap(drawn, outline) or _area_gap(drawn, structure.top_area_sqft, outline)
    if gaps := dict(filter(None, [by_shape, _area_gap(drawn, structure.area_sqft, outline)])):
        doubt = Doubt(f"size of {structure.id}", listed(gaps), listed(dict.fromkeys(gaps.values())))
        message = sentence(f"{structure.name} is typed as {doubt.stated}, but is drawn as {doubt.found}")
        yield doubted(rule, application, doubt, message)
    if earlier is not None and (gap := _area_gap(drawn, structure.previous_area_sqft, earlier)):
        message = f"The earlier area of {structure.name} is typed as {gap[0]}, but is drawn as {gap[1]}."
        yield doubted(rule, application, Doubt(f"earlier size of {structure.id}", *gap), message)


def _sides_gap(drawn: Drawn, outline: Shape) -> tuple[str, str] | None:
    if isinstance(shape := drawn.structure.shape, Unknown):
        return None
    if isinstance(shape.length_ft, Unknown) or isinstance(shape.width_ft, Unknown):
        return None
    typed = sorted((shape.length_ft, shape.width_ft), reverse=True)
    found = [hundredths(side) for side in length_and_width(outline)]
    if all(abs(one - other) <= max(_SHARE * other, drawn.slack_ft) for one, other in zip(typed, found, strict=True)):
        return None
    return f"{number(typed[0], 1)} by {feet(typed[1])}", f"{number(found[0], 0)} by {number(found[1], 0)} ft"


def _area_gap(drawn: Drawn, typed: Decimal | Unknown, outline: Shape) -> tuple[str, str] | None:
    area, walls = hundredths(outline.area), hundredths(outline.length) * drawn.slack_ft / 2
    if isinstance(typed, Unknown) or abs(typed - area) <= max(2 * _SHARE * area, walls):
        return None
    return f"{number(typed, 0)} sq ft", f"{number(area, 0)} sq ft"


@RULES.under(CONSISTENCY)
def typed_distances(rule: Rule, application: Application, drawn: Drawn) -> Iterator[Finding]:
    """A survey may correct a map, but not by far more than the map can be off. A shorter figure needs no excuse."""
    structure = drawn.structure
    for target in (target for target in TARGETS if target in drawn.site.layers):
        found = [m for m in drawn.measurements if m.target == target and not m.previous]
        accuracy = hundredths(drawn.site.layers[target].accuracy_ft + drawn.site.footprint_accuracy_ft)
        gaps = [
            (typed, m)
            for typed, m in _typed_for(structure.distances_ft, target, found)
            if m.feet <= drawn.farmstead.reach[target]
            and typed - m.feet > max(2 * accuracy, LEAST_GAP_FT, _SHARE * m.feet)
        ]
        if gaps := [*gaps[:1], *((typed, m) for typed, m in gaps[1:] if drawn.could_matter(target, m.feet))]:
            doubt = _doubt(f"distance from {structure.id} to {NOUNS[target]}", gaps)
            message = (
                f"The distance from {structure.name} to the {NOUNS[target]} is typed as {doubt.stated}, "
                f"but the map shows {_as_mapped(gaps)}."
            )
            yield doubted(rule.on(Evidence.MEASURED).bearing_on(*TURNS_ON[target]), application, doubt, message)


@RULES.under(CONSISTENCY)
def typed_earlier_distances(rule: Rule, application: Application, drawn: Drawn) -> Iterator[Finding]:
    """Here it is the shorter figure that helps, since it hides how far a structure grows toward a feature."""
    structure = drawn.structure
    for target in (target for target in TARGETS if target in drawn.site.layers):
        found = [m for m in drawn.measurements if m.target == target and m.previous]
        today = {m.feature.name: m.feet for m in drawn.measurements if m.target == target and not m.previous}
        gaps = [
            (typed, m)
            for at, (typed, m) in enumerate(_typed_for(structure.previous_distances_ft, target, found))
            if m.feet - typed > drawn.slack_ft
            and (now := today[m.feature.name]) < m.feet
            and (drawn.could_matter(target, now) if at else now <= drawn.farmstead.reach[target])
        ]
        if gaps:
            doubt = _doubt(f"earlier distance from {structure.id} to {NOUNS[target]}", gaps)
            afterwards = listed(feet(today[m.feature.name]) for _, m in gaps)
            message = (
                f"The earlier distance from {structure.name} to the {NOUNS[target]} is typed as {doubt.stated}, "
                f"but the map shows {_as_mapped(gaps)}, and {afterwards} afterwards."
            )
            yield doubted(rule.on(Evidence.MEASURED).bearing_on(*TURNS_ON[target]), application, doubt, message)


def _typed_for(typed: Distances, target: Target, found: Sequence[Measurement]) -> list[_Pair]:
    """Each mapped feature that a typed distance stands for, the nearest first. One with no name stands for all."""
    corrections = surveyed(getattr(typed, target), found)
    if corrections is None:
        return [(typed.to(target).nearest_known, m) for m in found]
    return [(corrections[m.feature.name], m) for m in found if m.feature.name in corrections]


def _doubt(id_: str, gaps: Sequence[_Pair]) -> Doubt:
    """Its figures name each of several features, so that an explanation covers only those that it was given for."""
    stated = listed(dict.fromkeys("none" if typed == FAR else feet(typed) for typed, _ in gaps))
    return Doubt(id_, stated, _as_mapped(gaps) if len(gaps) > 1 else feet(gaps[0][1].feet))


def _as_mapped(gaps: Sequence[_Pair]) -> str:
    return listed(f"{feet(m.feet)} to {quoted(m.feature.name)}" for _, m in gaps)


@RULES.under(CONSISTENCY)
def typed_under_housing(rule: Rule, application: Application, drawn: Drawn) -> Iterator[Finding]:
    pit, footprints = drawn.structure, drawn.site.footprints
    if pit.kind != "waste_storage" or pit.under_housing is not True or pit.status == "closing":
        return
    barns = [it for it in known_or(application.structures, ()) if it.kind == "housing" and it.status != "closing"]
    roofs = shapely.union_all([footprints[it.id].buffer(float(drawn.slack_ft)) for it in barns if it.id in footprints])
    outline = footprints[pit.id]
    covered = outline.intersection(roofs).area / outline.area
    if covered >= UNDER_ITS_BARN:
        return
    found = f"only {covered:.0%} under a barn" if covered >= _BARELY else "under no barn"
    message = f"{pit.name} is listed as a pit under housing, but is drawn {found}"
    cure = (
        "If it lies in the open, do not list it as under housing, because it then has more standards to meet. "
        "If a barn stands over it, draw and list that barn."
    )
    doubt = Doubt(f"housing over {pit.id}", "under housing", found)
    yield doubted(rule.on(Evidence.MEASURED), application, doubt, sentence(message), cure)


@RULES.under(CONSISTENCY)
def typed_beside(rule: Rule, application: Application, drawn: Drawn) -> Iterator[Finding]:
    """New storage leans on old only if it is near it, and on the same parcel."""
    structure, typed, rule = drawn.structure, drawn.structure.beside, rule.on(Evidence.MEASURED)
    if not isinstance(typed, Beside) or structure.status != "new" or typed.id not in drawn.site.footprints:
        return
    mapped = beside_as_drawn(structure.id, typed.id, drawn.site)
    stated, found = typed.distance_ft, mapped.distance_ft
    if isinstance(stated, Decimal) and isinstance(found, Decimal) and found - stated > drawn.slack_ft:
        doubt = Doubt(f"distance from {structure.id} to {typed.id}", feet(stated), feet(found))
        message = (
            f"{structure.name} is typed as {doubt.stated} from {quoted(typed.id)}, but is drawn {doubt.found} from it"
        )
        yield doubted(rule, application, doubt, sentence(message))
    if typed.same_parcel is True and mostly_on_two_parcels(structure.id, typed.id, drawn.site):
        doubt = Doubt(f"parcel of {structure.id}", "the same parcel", "another parcel")
        where = "on another" if mapped.same_parcel is False else "so that most of the two lie on different ones"
        message = f"{structure.name} is said to be on the same tax parcel as {quoted(typed.id)}, but is drawn {where}"
        yield doubted(rule, application, doubt, sentence(message))
