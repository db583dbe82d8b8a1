"""ATCP 51.30: a structure that owes its place to its age, although its outlines do not show that it stood there."""

from collections.abc import Iterator

import shapely

from barnsite.core.findings import Doubt, Finding
from barnsite.core.words import feet, listed, number, quoted, sentence
from barnsite.geo.growth import NOISE_FT, parts_apart
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.review.measure.approaches import slack_of
from barnsite.review.measure.farmstead import Farmstead
from barnsite.review.measure.result import hundredths
from barnsite.siting.documents.distances import Nearby
from barnsite.siting.documents.structure import Structure
from barnsite.siting.doubts import CONSISTENCY, newly_unmet
from barnsite.siting.farm import Farm
from barnsite.siting.location.section import structure_findings
from barnsite.siting.structure_names import is_drawn_as_unbuilt, is_drawn_as_wholly_unbuilt

RULES = Rules[Farmstead, Farm]()
"""Each takes the farm with its measured facts."""


@RULES.under(CONSISTENCY)
def on_other_ground(rule: Rule, farmstead: Farmstead, farm: Farm) -> Iterator[Finding]:
    for it, before, now in _drawn_twice(farmstead):
        parts = parts_apart(before, now, float(slack_of(farmstead.site)))
        if parts and _needs_its_age(farm, it.id, apart := shapely.union_all(parts), farmstead.site):
            area, away = f"{number(hundredths(apart.area), 0)} sq ft", feet(hundredths(apart.distance(before)))
            what = it.name if apart.equals(now) else f"a separate part of {it.name}"
            message = (
                f"{what} keeps none of the ground of the earlier outline. If it is a new structure, it does not have "
                "the old one's exception from a setback"
            )
            doubt = Doubt(f"place of {it.id}", "the same structure", f"{area} on other ground, {away} away")
            cure = "List what is built on other ground as a new structure, or correct the outline that is misplaced."
            yield farmstead.asked(rule.about(it.id), doubt, sentence(message), cure)


@RULES.under(CONSISTENCY)
def work_in_the_earlier_outline(rule: Rule, farmstead: Farmstead, farm: Farm) -> Iterator[Finding]:
    for it, before, now in _drawn_twice(farmstead):
        sign = _sign_of_the_work(farmstead, it, before, now)
        if sign and _needs_its_age(farm, it.id, now, farmstead.site):
            message = (
                f"The earlier outline of {it.name} may include the planned work, because it is {sign}. That would "
                "hide how much closer the work comes to a line, a road or a well."
            )
            cure = "In the previous structures layer, draw only what stands today."
            doubt = Doubt(f"earlier outline of {it.id}", "before the work", sign)
            yield farmstead.asked(rule.about(it.id), doubt, message, cure)


def _drawn_twice(farmstead: Farmstead) -> Iterator[tuple[Structure, Shape, Shape]]:
    """Each structure that is not new, with its outlines before and after."""
    for each in farmstead.standing:
        before = farmstead.site.previous_footprints.get(each.structure.id)
        if before is not None and each.structure.status != "new":
            yield each.structure, before, each.shape


def _sign_of_the_work(farmstead: Farmstead, it: Structure, before: Shape, now: Shape) -> str | None:
    """Where the work plainly lies outside one earlier outline, a note about work is no sign that it is drawn there."""
    drawing, given = farmstead.site.drawing_at("previous_structures"), farmstead.application.site
    is_in_pieces = len(drawing.drawn_with.get(it.id, ())) > 1
    planned = [text for text in drawing.said_of.get(it.id, ()) if is_drawn_as_unbuilt(text, it.id)]
    if not is_in_pieces and not before.buffer(float(slack_of(farmstead.site)), join_style="mitre").covers(now):
        planned = list(filter(is_drawn_as_wholly_unbuilt, planned))
    if planned:
        return f"marked {listed(map(quoted, planned))}"
    if before.hausdorff_distance(now) >= NOISE_FT or it.status != "altered":
        return None
    if given and given.structures == given.previous_structures:
        return "read from the same drawing as the outline afterwards"
    return "drawn in pieces that make up the outline afterwards" if is_in_pieces else None


def _needs_its_age(farm: Farm, id_: str, outline: Shape, site: Site) -> bool:
    """Whether a new structure with this outline would miss a setback that the listed one does not."""
    it = next(each for each in farm.structures if each.id == id_)
    distances = {
        target: Nearby({name: hundredths(far) for name, (far, _) in layer.around(outline).items()})
        for target, layer in site.layers.items()
    }
    new = it.but(status="new", distances_ft=it.distances_ft.but(**distances))
    return bool(newly_unmet(structure_findings(farm, it), structure_findings(farm.with_changed(new), new)))
