"""A farm's site map and area map."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from decimal import Decimal

import shapely

from barnsite.core.findings import Finding, Outcome
from barnsite.core.words import feet, listed, spaced
from barnsite.geo.features import Feature
from barnsite.geo.site import Site
from barnsite.geo.systems import Bounds, Shape, bounds_of, grown
from barnsite.reports.maps.model import Dimension, Map, MapLayer, Style
from barnsite.review.measure.result import Measurement
from barnsite.siting.documents.structure import Structure

_WATER = "#2F77AE"
_STRUCTURES = {
    "existing": ("Existing structure", Style("#CDD2CF", "#3B443F")),
    "new": ("New structure", Style("#F4B860", "#7A4A00", 1)),
    "altered": ("Altered structure", Style("#FBE3B5", "#7A4A00", 1)),
    "closing": ("Structure to be closed", Style("#FFFFFF", "#3B443F", dashes="2 1.5")),
    None: ("Structure of unknown status", Style("#FFFFFF", "#3B443F")),
}
_WELLS = {
    "private_well": ("Private well", Style(_WATER, "#FFFFFF")),
    "community_well": ("Community well", Style(_WATER, "#FFFFFF", marker="triangle")),
}
_NEIGHBORS = {
    False: ("Residence", Style("#6A3D8F", "#FFFFFF", marker="square")),
    True: ("High-use building", Style("#6A3D8F", "#FFFFFF", marker="triangle")),
}
_LAND = Style("#FBFBF8", "#B4BAB6", 0.5), Style("#EAF3E6", "#C2D6BD", 0.5)
"""Other owners', and the farm's own."""
_LAND_OVER_A_BACKDROP = Style(stroke="#5F6763", width=0.5), Style("#8FC47A", "#A9C4A2", 0.5, opacity=0.15)
_LEFT_OUT = "Not counted for odor", Style("#FFFFFF", "#6A3D8F", 1, marker="square")
_TO = {"property_line": " to line", "road": " to road"}
_NEAR = 2
"""A feature gets a dimension line on the site map up to this many times the longest setback."""
_MARGIN_FT = 60
_MOST_DIMENSIONS = 14


def surroundings(
    site: Site, *, private_wells: bool = True, left_out: Collection[str] = (), see_through: bool = False
) -> list[MapLayer]:
    """Everything but the structures: the land, roads, waters, wells and neighbors, with those `left_out` marked.

    `see_through` lets a photo or contours show under the land.
    """
    own = site.holding.parcels if site.holding else ()
    others = [parcel for parcel in site.parcels if parcel not in own]
    land = [site.holding.shape] if site.holding else []
    roads, lakes, streams, neighbors = (
        list(site.layers.get(target, ())) for target in ("road", "navigable_lake", "navigable_stream", "neighbor")
    )
    ways = shapely.union_all([road.shape.buffer(road.margin_ft) if road.margin_ft else road.shape for road in roads])
    names = [parcel.owners[0] if parcel.owner_key else "" for parcel in others]
    wells = {target: look for target, look in _WELLS.items() if private_wells or target != "private_well"}
    theirs, ours = _LAND_OVER_A_BACKDROP if see_through else _LAND
    affected = [neighbor for neighbor in neighbors if neighbor.name not in left_out]
    return [
        MapLayer("Other owners' parcels", theirs, [parcel.shape for parcel in others], names),
        MapLayer("", ours, [parcel.shape for parcel in own]),
        MapLayer("Road right-of-way", Style("#E4E1DA", "#9C978C", 0.5), [ways]),
        _named("", Style(), roads),
        _named("Navigable lake", Style("#CFE5F5", _WATER), lakes),
        _named("Navigable stream", Style("#CFE5F5", _WATER, 1.3), streams),
        MapLayer("Property line", Style(stroke="#1F4D3A", width=1.4, dashes="9 2 2 2"), [s.boundary for s in land]),
        *(_named(*look, site.layers.get(target, ())) for target, look in wells.items()),
        _named(*_LEFT_OUT, [neighbor for neighbor in neighbors if neighbor.name in left_out]),
        *(_named(*look, [n for n in affected if n.marked == marked]) for marked, look in _NEIGHBORS.items()),
    ]


def _named(legend: str, style: Style, features: Iterable[Feature]) -> MapLayer:
    features = list(features)
    return MapLayer(legend, style, [feature.shape for feature in features], [feature.name for feature in features])


def structure_layers(site: Site, structures: Sequence[Structure], *, labels: bool = True) -> list[MapLayer]:
    layers = []
    for status, (legend, style) in _STRUCTURES.items():
        ids = [s.id for s in structures if s.id in site.footprints and _status(s) == status]
        layers.append(MapLayer(legend, style, [site.footprints[id_] for id_ in ids], ids if labels else (), True))
    earlier = Style(stroke="#7A4A00", width=0.5, dashes="2 1.5")
    return [*layers, MapLayer("Outline before the alteration", earlier, list(site.previous_footprints.values()))]


def _status(structure: Structure) -> str | None:
    return structure.status if isinstance(structure.status, str) else None


def too_short(measurement: Measurement, findings: Iterable[Finding]) -> str | None:
    """The distance as a failed finding states it, if one is about this structure and this feature."""
    for finding in findings:
        is_its_failure = finding.outcome is Outcome.FAILS and finding.subject == measurement.structure
        for short in finding.shortfalls if is_its_failure else ():
            if (short.target, short.feature) == (measurement.target, measurement.feature.name):
                marks = " (provisional)" * finding.provisional + " (assumed)" * finding.assumed
                return feet(short.feet, against=short.needed_ft) + marks
    return None


def telling(
    measurements: Sequence[Measurement],
    structures: Sequence[Structure],
    findings: Sequence[Finding],
    setback_ft: Decimal,
) -> list[Measurement]:
    """The distances worth a line: those that fail, each kind's shortest, and the setbacks of what is to be built."""
    today = sorted((m for m in measurements if not m.previous and m.target != "neighbor"), key=lambda m: m.feet)
    near = [m for m in today if m.feet <= setback_ft * _NEAR]
    built = {structure.id for structure in structures if structure.status in ("new", "altered")}
    shortest: dict[object, Measurement] = {}
    for m in near:
        shortest.setdefault(m.target, m)
        if m.structure in built and (m.target in _TO or m.feet <= setback_ft):
            shortest.setdefault((m.structure, m.target), m)
    failing = [m for m in today if too_short(m, findings)]
    chosen = {(m.structure, m.target, m.feature.name): m for m in [*failing, *shortest.values()]}
    return list(chosen.values())[: max(_MOST_DIMENSIONS, len(failing))]


def site_map(
    name: str, site: Site, structures: Sequence[Structure], shown: Sequence[Measurement], findings: Sequence[Finding]
) -> Map:
    dimensions = list(_dimensions(shown, findings))
    ends = [shapely.Point(measurement.end) for measurement in shown]
    told = (f"{m.structure} is {feet(m.feet)} from the {spaced(m.target)}" for m in shown)
    alt = f"Site map of {name}, showing {listed(site.footprints) or 'its land'}. {'; '.join(told)}"
    return Map(alt, _focus(site, ends), [*surroundings(site), *structure_layers(site, structures)], dimensions)


def area_map(
    name: str, site: Site, structures: Sequence[Structure], nearest: Sequence[Measurement], radius_ft: Decimal
) -> Map:
    """The land around a farm, with the line within which neighbors count."""
    standing = [site.footprints[s.id] for s in structures if s.id in site.footprints and s.is_livestock_structure]
    zone = [shapely.union_all(standing).buffer(float(radius_ft), quad_segs=24).boundary] if standing else []
    ring = MapLayer(f"{feet(radius_ft)} from the structures", Style(stroke="#6A3D8F", width=0.8, dashes="4 3"), zone)
    layers = [*surroundings(site, private_wells=False), ring, *structure_layers(site, structures, labels=False)]
    told = "".join(f" {m.feature.name} is {feet(m.feet)} from {m.structure}." for m in nearest)
    alt = f"Area map of {name}, showing the parcels, roads, waters and neighbors within {feet(radius_ft)}.{told}"
    return Map(alt, _focus(site, zone), layers, list(_dimensions(nearest, ())))


def _dimensions(measurements: Iterable[Measurement], findings: Sequence[Finding]) -> Iterator[Dimension]:
    for measurement in measurements:
        failing = too_short(measurement, findings)
        text = (failing or feet(measurement.feet)) + _TO.get(measurement.target, "")
        yield Dimension(measurement.start, measurement.end, text, alert=failing is not None)


def _focus(site: Site, also: Sequence[Shape]) -> Bounds:
    shapes = list(site.footprints.values()) or ([site.holding.shape] if site.holding else [])
    return grown(bounds_of([*shapes, *also]), _MARGIN_FT)
