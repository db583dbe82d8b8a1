"""An application and its site, to the application with its measured facts filled in."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from barnsite.core.facts import Unknown, known_or
from barnsite.core.findings import Finding, Note, Part
from barnsite.geo.features import Feature
from barnsite.geo.mentions import add_correction
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape
from barnsite.law.in_force import Law
from barnsite.review.measure import (
    bend_doubts,
    column_doubts,
    distance_doubts,
    drawing_doubts,
    existing_doubts,
    field_doubts,
    ground,
    home_doubts,
    label_doubts,
    layer_doubts,
    odor_doubts,
    outline_doubts,
    road_doubts,
    unused_doubts,
)
from barnsite.review.measure.distances import Ruler, as_previous, like_with_like, overridden
from barnsite.review.measure.doubts import RULES as DOUBTS
from barnsite.review.measure.doubts import Drawn
from barnsite.review.measure.farmstead import Farmstead
from barnsite.review.measure.fields import built_on, measure_fields
from barnsite.review.measure.neighbors import Neighborhood, possible_clusters, separations, short_of, with_separations
from barnsite.review.measure.placement import check_placement, open_lines
from barnsite.review.measure.reach import reach_of
from barnsite.review.measure.remark_doubts import remark_doubts
from barnsite.review.measure.result import Measured, Measurement, hundredths
from barnsite.review.measure.storage import beside
from barnsite.review.measure.working import as_shown
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.distances import COMPARED, TARGETS, Nearby, Target
from barnsite.siting.documents.odor import Odor
from barnsite.siting.documents.site import LAYER_OF, SiteLayers
from barnsite.siting.documents.structure import Beside, Structure
from barnsite.siting.review import farm_of
from barnsite.siting.setbacks.waters import WATERS

_RETRACING = 0.01
"""Two tracings of one outline may differ by this share of its area."""


def measure(application: Application, site: Site, law: Law) -> Measured:
    """Raises `InputError` if a structure stands off the facility's land."""
    structures = known_or(application.structures, ())
    notes = [*site.notes, *check_placement(structures, site)]
    reach, given = reach_of(application, law), application.site or SiteLayers()
    rulers = {target: Ruler(target, site, given, reach[target]) for target in TARGETS if target in site.layers}
    around = _odor(application, site, rulers.get("neighbor"), law)
    drawn = [s.but(beside=beside(s, structures, site, law)) for s in structures if s.id in site.footprints]
    measurements: list[Measurement] = []
    filled, typed, doubts = {}, {structure.id: structure for structure in structures}, list(around.doubts)
    farmstead = Farmstead.of(application, site, reach, law)
    for structure in drawn:
        names = {target: _features_to_measure(ruler, structure, drawn, site) for target, ruler in rulers.items()}
        neighbors = around.nearest | around.behind_typed.get(structure.id, set())
        names["neighbor"] = neighbors | around.excluded
        next_to_it = [site.footprints[id_] for id_ in _compared_with(structure, drawn)]
        filled[structure.id], found = _measured(
            ground.with_its_soil(law, structure, site), site, rulers, names, around.in_question, next_to_it
        )
        measurements += found
        counting = [m for m in found if m.target != "neighbor" or m.feature.name in neighbors]
        doubts += DOUBTS.apply(law, structure.id, application, Drawn(typed[structure.id], farmstead, counting))
        doubts += ground.RULES.apply(law, structure.id, application, structure, site)
        notes += ground.soil_notes(law, structure, site)
    for module in (road_doubts, layer_doubts, unused_doubts, drawing_doubts, label_doubts, column_doubts):
        doubts += module.RULES.apply(law, None, farmstead)
    doubts += layer_doubts.OF_THE_WATERS.apply(law, None, farmstead)
    near = [m for m in measurements if m.feet <= reach[m.target]]
    notes += [*open_lines(site, [m for m in near if m.target == "property_line"]), *_water_notes(near), *around.notes]
    if drawn:
        application = application.but(structures=tuple(filled.get(s.id, s) for s in structures), odor=around.odor)
    for module in (home_doubts, distance_doubts, existing_doubts):
        doubts += module.RULES.apply(law, None, farmstead, application)
    if site.previous_footprints or any(isinstance(structure.beside, Beside) for structure in drawn):
        farm = farm_of(application, law)[0]
        doubts += bend_doubts.RULES.apply(law, None, farmstead, farm)
        doubts += outline_doubts.RULES.apply(law, None, farmstead, farm)
    parts = [as_shown(structures, site, measurements)]
    fields = measure_fields(site.cropland, given, law) if site.cropland else None
    if fields:
        application = application.but(nutrients=application.nutrients.with_mapped(fields.mapped))
        doubts += field_doubts.RULES.apply(law, None, application, fields)
        parts += [fields.part, Part(notes=tuple(built_on(fields, site.footprints)))]
    if said := label_doubts.said_of_each(farmstead):
        doubts += remark_doubts(farm_of(application, law)[0], said)
    part = Part.join([Part(tuple(doubts), notes=tuple(notes)), *parts])
    return Measured(application, tuple(measurements), part, fields)


def _compared_with(structure: Structure, drawn: Sequence[Structure]) -> list[str]:
    """The ids of the new storage that stands beside it."""
    return [other.id for other in drawn if isinstance(other.beside, Beside) and other.beside.id == structure.id]


def _features_to_measure(ruler: Ruler, structure: Structure, drawn: Sequence[Structure], site: Site) -> set[str]:
    """The features near a structure, near its earlier footprint, and near new storage that is compared with it."""
    ids = [structure.id, *_compared_with(structure, drawn)]
    footprints = [
        outlines[id_] for outlines in (site.footprints, site.previous_footprints) for id_ in ids if id_ in outlines
    ]
    typed = (getattr(each, ruler.target) for each in (structure.distances_ft, structure.previous_distances_ft))
    named = {name for each in typed for name in ruler.named(site.footprints[structure.id], each)}
    return named | {name for footprint in footprints for name in ruler.near(footprint)}


def _measured(
    structure: Structure,
    site: Site,
    rulers: Mapping[Target, Ruler],
    names: Mapping[Target, Collection[str]],
    in_question: Sequence[Feature],
    next_to_it: Sequence[Shape],
) -> tuple[Structure, list[Measurement]]:
    footprint, earlier = site.footprints[structure.id], site.previous_footprints.get(structure.id)
    now: dict[str, object] = {}
    before: dict[str, object] = {}
    measurements = []
    for target, ruler in rulers.items():
        found = ruler.measure(structure.id, footprint, names[target])
        measurements += found
        nearby = short_of(ruler.nearby(footprint, found), footprint, in_question if target == "neighbor" else ())
        nearby = replace(nearby, along=ruler.along(footprint, next_to_it))
        now[target] = overridden(getattr(structure.distances_ft, target), nearby, found)
        if earlier is not None and structure.status != "new" and target in COMPARED:
            found = list(as_previous(ruler.measure(structure.id, earlier, names[target]), found))
            measurements += found
            # A survey of today's distance is not to be compared with a map of the earlier one.
            if isinstance(today := now[target], Nearby):
                typed = getattr(structure.previous_distances_ft, target)
                stood = replace(ruler.nearby(earlier, found), along=ruler.along(earlier, [footprint, *next_to_it]))
                key = f"structures.{structure.id}.previous_distances_ft.{target}"
                before[target] = overridden(typed, like_with_like(stood, nearby, today, key), found)
    earlier_area: Decimal | Unknown = hundredths(earlier.area) if earlier else structure.previous_area_sqft
    area = _area(structure, hundredths(footprint.area), earlier_area)
    if earlier and isinstance(area, Decimal):
        earlier_area = _as_grown(area, footprint.area, earlier.area)
    return structure.but(
        distances_ft=structure.distances_ft.but(**now),
        previous_distances_ft=structure.previous_distances_ft.but(**before),
        area_sqft=area,
        previous_area_sqft=known_or(structure.previous_area_sqft, earlier_area),
    ), measurements


def _area(structure: Structure, drawn: Decimal, earlier: Decimal | Unknown) -> Decimal | Unknown:
    """As typed, or else as drawn. Typed dimensions stand for it, and give it if there is an earlier area to compare."""
    if isinstance(structure.top_area_sqft, Decimal) and isinstance(earlier, Unknown):
        return structure.area_sqft
    return known_or(structure.area_sqft, known_or(structure.top_area_sqft, drawn))


def _as_grown(area: Decimal, drawn: float, earlier: float) -> Decimal:
    """The earlier area, such that a typed area neither hides the growth of the outline nor shows growth without any."""
    if drawn <= earlier * (1 + _RETRACING):
        return max(area, hundredths(earlier))
    return hundredths(earlier * min(float(area) / drawn, 1))


@dataclass(frozen=True, slots=True)
class _OdorFacts:
    odor: Odor
    """With what the map gives in place of each fact that is not typed."""
    notes: list[Note]
    doubts: list[Finding]
    nearest: set[str] = field(default_factory=set)
    """The nearest neighbor of the facility and of each cluster. Every structure is measured to them."""
    excluded: set[str] = field(default_factory=set)
    in_question: list[Feature] = field(default_factory=list)
    behind_typed: dict[str, set[str]] = field(default_factory=dict)
    """By a structure's id, the neighbors that are nearer than a distance that is typed for it."""


def _odor(application: Application, site: Site, ruler: Ruler | None, law: Law) -> _OdorFacts:
    odor = with_separations(application.odor, site.footprints)
    standing = [s.id for s in known_or(application.structures, ()) if s.is_livestock_structure]
    footprints = {id_: site.footprints[id_] for id_ in standing if id_ in site.footprints}
    notes = [] if odor.clusters else list(possible_clusters(footprints, law))
    apart = separations(application.odor, site.footprints)
    doubts = [
        finding
        for cluster in application.odor.clusters
        if cluster.id in apart
        for finding in odor_doubts.OF_A_CLUSTER.apply(law, cluster.id, application, cluster, apart[cluster.id])
    ]
    if not ruler:
        return _OdorFacts(odor, notes, doubts)
    neighborhood = Neighborhood(application, site, ruler, law)
    outlooks, scored = [], []
    for subject, scoring, ids in [(None, odor, standing), *((c.id, c, c.structures) for c in odor.clusters)]:
        members = [id_ for id_ in ids if id_ in standing]
        if drawn := [footprints[id_] for id_ in members if id_ in footprints]:
            outlooks.append(outlook := neighborhood.outlook(drawn))
            notes.append(neighborhood.describe(subject, scoring, outlook))
            if len(drawn) == len(members):
                doubts += odor_doubts.RULES.apply(law, subject, application, scoring, outlook)
                scoring = neighborhood.scored(scoring, outlook)
        scored.append(scoring)
    whole, *clusters = scored
    assert isinstance(whole, Odor)
    return _OdorFacts(
        neighborhood.by_their_names(whole.but(clusters=tuple(clusters))),
        [*notes, *neighborhood.notes()],
        doubts,
        {outlook.nearest.name for outlook in outlooks if outlook.nearest},
        neighborhood.excluded,
        [point for outlook in outlooks for point in outlook.nearer],
        {
            it.id: neighborhood.nearer_than(footprints[it.id], it.distances_ft.to("neighbor"))
            for it in known_or(application.structures, ())
            if it.id in footprints
        },
    )


def _water_notes(near: Sequence[Measurement]) -> list[Note]:
    layer_keys = {m.feature.name: LAYER_OF[m.target] for m in near if m.target in WATERS}
    return [
        Note(
            f'The water "{name}" is near enough to matter, and is taken to be navigable. A map cannot say so. '
            "If DNR finds that it is not, " + add_correction(layer_key, "not navigable") + ".",
            "ATCP 51.20",
        )
        for name, layer_key in layer_keys.items()
    ]
