"""ATCP 51.30: a structure that passes as coming no closer, although its outline does come closer to something."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from barnsite.core.findings import Doubt, Evidence, Finding, Topic
from barnsite.core.words import feet, quoted, sentence
from barnsite.geo.site import Site
from barnsite.geo.stretches import stretches_facing
from barnsite.geo.systems import Shape
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.review.measure.approaches import UNMOVED_FT, Unclear, closings, slack_of
from barnsite.review.measure.farmstead import Farmstead, PlacedStructure, if_several
from barnsite.review.measure.result import hundredths
from barnsite.siting.documents.distances import COMPARED, NOUNS, UNNAMED, Distances, Target
from barnsite.siting.documents.structure import Beside, Structure
from barnsite.siting.doubts import CONSISTENCY, doubted, newly_unmet
from barnsite.siting.farm import Farm
from barnsite.siting.location.section import structure_findings
from barnsite.siting.setbacks.lines import BOUNDARIES, Boundary

RULES = Rules[Farmstead, Farm](Topic.LOCATION)
"""Each takes the farm with its measured facts."""

_THE_STRETCH = "the other stretch"
_WHY_IT_PASSES = {
    None: (
        "Only a typed distance shows it as no closer",
        "Correct the drawing or the typed distance. The distances before and after must come from the same survey.",
    ),
    Unclear.RETRACED: (
        "So small a shift may come only from tracing the same wall twice",
        "If that wall stays where it is, draw both outlines along it, or type both distances from one survey.",
    ),
    Unclear.BEHIND: (
        "It grows parallel to another that is at least as near, and comes no closer to that one",
        "The board decides whether this is growth toward it. If it is, keep the work back from it.",
    ),
}
"""With what would settle it."""
_ROUNDED_FT = 1
"""The edge of a stretch is traced, and so is not quite where the exact distance ends."""


@dataclass(frozen=True, slots=True)
class _Approach:
    """How near a structure comes to a well, or to one stretch of a road or a line."""

    name: str
    feet: Decimal
    before: Mapping[str, Decimal]
    """By their ids, how near the structures stood with which it is compared."""
    unclear: Unclear | None = None

    @property
    def gain(self) -> Decimal:
        return max(self.before.values()) - self.feet


@RULES.under(CONSISTENCY)
def toward_another_stretch(rule: Rule, farmstead: Farmstead, farm: Farm) -> Iterator[Finding]:
    by_id = {it.id: it for it in farm.structures}
    for each in farmstead.standing:
        it = by_id[each.structure.id]
        earlier = _compared_outlines(it, farmstead.site)
        for boundary in (boundary for boundary in BOUNDARIES if earlier and boundary in farmstead.site.layers):
            approaches = _approaches(each, earlier, boundary, farmstead.site)
            if found := [way for way in approaches if _changes_a_result(farm, it, boundary, way, farmstead.site)]:
                yield _asked(rule, farmstead, it, boundary, found)


@RULES.under(CONSISTENCY)
def closer_as_drawn(rule: Rule, farmstead: Farmstead, farm: Farm) -> Iterator[Finding]:
    """The map is compared with the map, whatever is typed in place of either distance."""
    site = farmstead.site
    by_id = {it.id: it for it in farm.structures}
    for each in farmstead.standing:
        it = by_id[each.structure.id]
        for target in (target for target in COMPARED if target in site.layers):
            approaches = _as_drawn(each, by_id, target, farmstead)
            if found := [way for way in approaches if _changes_a_result(farm, it, target, way, site)]:
                yield _asked_as_drawn(rule, farmstead, it, target, found)


def _as_drawn(
    each: PlacedStructure, by_id: Mapping[str, Structure], target: Target, farmstead: Farmstead
) -> Iterator[_Approach]:
    """A survey of both distances settles a small difference. An earlier one that is far short is doubted as such."""
    it, site, slack = by_id[each.structure.id], farmstead.site, slack_of(farmstead.site)
    for id_, outline in _compared_outlines(it, site).items():
        now, before = it.distances_ft.to(target), getattr(by_id[id_], _key_before(id_, site)).to(target)
        for way in closings(site, target, outline, each.shape, float(farmstead.reach[target])):
            is_surveyed = now.evidence(way.name) is before.evidence(way.name) is Evidence.STATED
            typed = before.known.get(way.name if way.name in before.typed else UNNAMED, way.before)
            is_doubted = id_ == it.id and way.now > 0 and way.before - typed > slack
            if way.now < each.needs(target) and way.before - way.now > (slack if is_surveyed else 0) and not is_doubted:
                yield _Approach(way.name, way.now, {id_: way.before}, way.unclear)


def _key_before(id_: str, site: Site) -> str:
    return "previous_distances_ft" if id_ in site.previous_footprints else "distances_ft"


def _compared_outlines(it: Structure, site: Site) -> dict[str, Shape]:
    """Its own before the work, and that of the old storage beside which it stands."""
    outlines = {it.id: site.previous_footprints.get(it.id)} if it.status != "new" else {}
    if isinstance(it.beside, Beside):
        outlines[it.beside.id] = site.previous_footprints.get(it.beside.id, site.footprints.get(it.beside.id))
    return {id_: outline for id_, outline in outlines.items() if outline is not None}


def _approaches(
    each: PlacedStructure, earlier: Mapping[str, Shape], boundary: Boundary, site: Site
) -> Iterator[_Approach]:
    """The stretch that was the nearest before is left to the setback's own rule."""
    layer, within = site.layers[boundary], each.needs(boundary)
    nearest = {id_: layer.around(outline) for id_, outline in earlier.items()}
    for name in (name for name, (far, _) in layer.around(each.shape).items() if far < within):
        for stretch in stretches_facing(each.shape, [piece for piece in layer if piece.name == name], within):
            now = hundredths(stretch.feet_to_run(each.shape))
            before = {id_: hundredths(stretch.feet_to_whole(outline)) for id_, outline in earlier.items()}
            if any(
                far - now >= UNMOVED_FT and float(far) - nearest[id_][name][0] > _ROUNDED_FT
                for id_, far in before.items()
            ):
                yield _Approach(name, now, before)


def _changes_a_result(farm: Farm, it: Structure, target: Target, way: _Approach, site: Site) -> bool:
    """Whether it would, if the stretch were a feature of its own."""
    changed = {each.id: each for each in farm.structures}
    changed[it.id] = it.but(distances_ft=_with_the_stretch(it.distances_ft, target, way.feet))
    for id_, far in way.before.items():
        key = _key_before(id_, site)
        changed[id_] = changed[id_].but(**{key: _with_the_stretch(getattr(changed[id_], key), target, far)})
    supposed = structure_findings(farm.with_changed(*changed.values()), changed[it.id])
    return bool(newly_unmet(structure_findings(farm, it), supposed))


def _with_the_stretch(distances: Distances, target: Target, far: Decimal) -> Distances:
    nearby = distances.to(target)
    return distances.but(**{target: replace(nearby, features={**nearby.features, _THE_STRETCH: far})})


def _asked_as_drawn(
    rule: Rule, farmstead: Farmstead, it: Structure, target: Target, found: Sequence[_Approach]
) -> Finding:
    noun, most = NOUNS[target], max(found, key=lambda way: way.gain)
    why, cure = _WHY_IT_PASSES[most.unclear]
    than = "it was before the work" if it.id in most.before else "the older storage"
    message = f"As drawn, {it.name} is {feet(most.gain)} closer to the {noun} {quoted(most.name)} than {than}. {why}."
    figures = f"{feet(most.gain)} closer, at {feet(most.feet)}" + if_several(way.name for way in found)
    doubt = Doubt(f"drawn approach of {it.id} to {noun}", "no closer", figures)
    rule = rule.about(it.id).read("drawn_closer").on(Evidence.MEASURED)
    return doubted(rule, farmstead.application, doubt, message, cure)


def _asked(rule: Rule, farmstead: Farmstead, it: Structure, boundary: Boundary, found: Sequence[_Approach]) -> Finding:
    noun, most = NOUNS[boundary], max(found, key=lambda way: way.gain)
    before, now = feet(max(most.before.values())), feet(most.feet)
    was = f"before the work {it.name} stood" if it.id in most.before else "the older storage stood"
    message = (
        f"the {noun} {quoted(most.name)} passes {it.name} on more than one side. One stretch of it is {now} away, and "
        f"{was} {before} from that stretch. If that stretch counts on its own, {it.name} is too near"
    )
    figures = f"from {before} to {now}" + if_several(way.name for way in found)
    doubt = Doubt(f"approach of {it.id} to another stretch of {noun}", "no closer", figures)
    cure = "The board decides whether the two stretches count as one. If they do not, keep the work back from this one."
    rule = rule.about(it.id).read("stretches").on(Evidence.MEASURED)
    return doubted(rule, farmstead.application, doubt, sentence(message), cure)
