"""ATCP 51.30: what is typed of a structure, set beside what the map shows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

import shapely

from barnsite.core.facts import Unknown, known_or
from barnsite.core.findings import Doubt, Evidence, Finding
from barnsite.core.words import feet, number, quoted, sentence
from barnsite.geo.features import length_and_width
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.review.measure.distances import surveyed
from barnsite.review.measure.result import Measurement, hundredths
from barnsite.review.measure.storage import beside_as_drawn
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.distances import FAR, NOUNS, TARGETS, Target
from barnsite.siting.documents.structure import Beside, Structure
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.other_sizes import UNDER_ITS_BARN

_SHARE = Decimal("0.05")
"""By how much of itself a length may differ from the drawing. An area may differ by twice that."""
_WALLS_FT = Decimal(3)
"""A size may be typed inside the walls and drawn outside them."""
LEAST_GAP_FT = Decimal(10)
_BARELY = 0.05


@dataclass(frozen=True, slots=True)
class Drawn:
    """A structure as it was typed, with what the map has of it."""

    structure: Structure
    site: Site
    measurements: Sequence[Measurement]
    """Its own, to the features that count."""
    reach: Mapping[Target, Decimal]

    @property
    def slack_ft(self) -> Decimal:
        return _WALLS_FT + 2 * hundredths(self.site.footprint_accuracy_ft)


RULES = Rules[Application, Drawn]()


@RULES.under(CONSISTENCY)
def typed_size(rule: Rule, application: Application, drawn: Drawn) -> Iterator[Finding]:
    structure, rule = drawn.structure, rule.on(Evidence.MEASURED)
    outline, earlier = drawn.site.footprints[structure.id], drawn.site.previous_footprints.get(structure.id)
    gaps = (_sides_gap(drawn, outline), *(_area_gap(drawn, typed, outline) for typed in _typed_areas(structure)))
    if gap := next(filter(None, gaps), None):
        message = sentence(f"{structure.name} is typed as {gap[0]}, but is drawn as {gap[1]}")
        yield doubted(rule, application, Doubt(f"size of {structure.id}", *gap), message)
    if earlier is not None and (gap := _area_gap(drawn, structure.previous_area_sqft, earlier)):
        message = f"The earlier area of {structure.name} is typed as {gap[0]}, but is drawn as {gap[1]}."
        yield doubted(rule, application, Doubt(f"earlier size of {structure.id}", *gap), message)


def _typed_areas(structure: Structure) -> tuple[Decimal | Unknown, ...]:
    return structure.top_area_sqft, structure.area_sqft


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
        corrections = surveyed(getattr(structure.distances_ft, target), found)
        if corrections is None:
            corrections = {m.feature.name: structure.distances_ft.to(target).nearest_known for m in found[:1]}
        accuracy = hundredths(drawn.site.layers[target].accuracy_ft + drawn.site.footprint_accuracy_ft)
        for mapped in (m for m in found if m.feature.name in corrections and m.feet <= drawn.reach[target]):
            typed = corrections[mapped.feature.name]
            if typed - mapped.feet > max(2 * accuracy, LEAST_GAP_FT, _SHARE * mapped.feet):
                stated, to = "none" if typed == FAR else feet(typed), NOUNS[target]
                doubt = Doubt(f"distance from {structure.id} to {to}", stated, feet(mapped.feet))
                message = (
                    f"The distance from {structure.name} to the {to} is typed as {stated}, "
                    f"but the map shows {doubt.found} to {quoted(mapped.feature.name)}."
                )
                yield doubted(rule.on(Evidence.MEASURED), application, doubt, message)
                break


@RULES.under(CONSISTENCY)
def typed_earlier_distances(rule: Rule, application: Application, drawn: Drawn) -> Iterator[Finding]:
    """Here it is the shorter figure that helps, since it hides how far a structure grows toward a feature."""
    structure = drawn.structure
    for target in (target for target in TARGETS if target in drawn.site.layers):
        found = [m for m in drawn.measurements if m.target == target and m.previous]
        corrections = surveyed(getattr(structure.previous_distances_ft, target), found)
        if corrections is None:
            corrections = {m.feature.name: structure.previous_distances_ft.to(target).nearest_known for m in found[:1]}
        today = {m.feature.name: m.feet for m in drawn.measurements if m.target == target and not m.previous}
        for mapped in (m for m in found if m.feature.name in corrections):
            typed, now = corrections[mapped.feature.name], today[mapped.feature.name]
            if mapped.feet - typed > drawn.slack_ft and now < mapped.feet and now <= drawn.reach[target]:
                doubt = Doubt(
                    f"earlier distance from {structure.id} to {NOUNS[target]}", feet(typed), feet(mapped.feet)
                )
                message = (
                    f"The earlier distance from {structure.name} to the {NOUNS[target]} is typed as {doubt.stated}, "
                    f"but the map shows {doubt.found} to {quoted(mapped.feature.name)}, and {feet(now)} afterwards."
                )
                yield doubted(rule.on(Evidence.MEASURED), application, doubt, message)
                break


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
    if typed.same_parcel is True and mapped.same_parcel is False:
        doubt = Doubt(f"parcel of {structure.id}", "the same parcel", "another parcel")
        message = (
            f"{structure.name} is said to be on the same tax parcel as {quoted(typed.id)}, but is drawn on another"
        )
        yield doubted(rule, application, doubt, sentence(message))
