"""What the browser draws, as GeoJSON in longitude and latitude. All measuring is done here, in the county's feet."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import shapely
from pyproj import CRS

from barnsite.core.facts import known_or
from barnsite.core.words import feet
from barnsite.geo.compass import bearing
from barnsite.geo.features import Feature
from barnsite.geo.parcels import Parcel
from barnsite.geo.site import Site
from barnsite.geo.systems import LONGITUDE_LATITUDE, Bounds, Shape, bounds_of, grown, reproject_bounds
from barnsite.office.maps.edits.layer_blocks import WET_GROUND, feature
from barnsite.office.maps.fields.showing import field_entries
from barnsite.office.maps.geometry import Frame, in_degrees
from barnsite.office.maps.models import LayerRole, layers_of
from barnsite.office.maps.selection import STRUCTURE, Selection, failing
from barnsite.office.maps.survey import Survey
from barnsite.office.paths import Data
from barnsite.reports.maps.farm import telling, too_short
from barnsite.review.measure.result import Measurement
from barnsite.siting.documents.distances import Target
from barnsite.siting.documents.site import LAYER_OF

_SHORT_NOUNS: dict[Target, str] = {
    "property_line": "line",
    "road": "road",
    "private_well": "well",
    "community_well": "well",
    "navigable_lake": "lake",
    "navigable_stream": "stream",
    "neighbor": "neighbor",
}
_MARGIN_FT = 150
_AROUND_FT = 400
_LABELLED_SQFT = 200_000
"""A smaller parcel has no room for its owner's name."""
_UNSEEN_FT = 0.05
_WORTH_A_LINE = 2
"""The selected structure gets a line to each kind of feature within this many times its longest setback."""


def features(system: str, entries: Iterable[tuple[Shape, Data]]) -> list[Data]:
    entries = [entry for entry in entries if not entry[0].is_empty]
    geometries = in_degrees((shape for shape, _ in entries), system)
    return [feature(geometry, **said) for geometry, (_, said) in zip(geometries, entries, strict=True)]


def surroundings(survey: Survey) -> list[Data]:
    """The lowest first."""
    return features(survey.system, _surroundings(survey.site, field_entries(survey))) if survey.site else []


def parcel_entries(parcels: Sequence[Parcel]) -> Iterator[tuple[Shape, Data]]:
    for parcel in parcels:
        title = " · ".join(filter(None, (parcel.id, parcel.owner)))
        yield parcel.shape, {"look": "parcel", "select": f"{LayerRole.PARCELS}|{parcel.id}", "title": title}
    for parcel in (parcel for parcel in parcels if parcel.owner_key and parcel.shape.area > _LABELLED_SQFT):
        yield parcel.shape.point_on_surface(), {"look": "owner", "label": parcel.owners[0]}


def structures(survey: Survey) -> list[Data]:
    shapes, failed = survey.footprints, failing(survey)
    centres = in_degrees((shape.centroid for shape in shapes.values()), survey.system) if shapes else []
    entries = (
        (
            shape,
            {
                "id": id_,
                "status": known_or(survey.structures[id_].status, "unknown"),
                "fails": id_ in failed,
                "centre": centre["coordinates"],
                "bearing": Frame.around(shape).bearing,
            },
        )
        for (id_, shape), centre in zip(shapes.items(), centres, strict=True)
    )
    return features(survey.system, entries) if shapes else []


def marks(survey: Survey, selection: Selection) -> list[Data]:
    """The setback zones and the buildable area of the selected structure, or the outline of what else is selected."""
    earlier = survey.site.previous_footprints.values() if survey.site else ()
    entries: list[tuple[Shape, Data]] = [(shape, {"look": "previous"}) for shape in earlier]
    if selection.shape and selection.kind != STRUCTURE:
        entries.append((selection.shape, {"look": "highlight"}))
    area = selection.area
    zones = _zones(survey.system, area.shape, *(zone.shape for zone in area.zones)) if area else []
    return zones + (features(survey.system, entries) if entries else [])


@lru_cache(maxsize=16)
def _zones(system: str, buildable: Shape, *taken: Shape) -> list[Data]:
    looks = [*((shape, "zone") for shape in taken), (buildable, "buildable")]
    return features(system, ((shape.simplify(_UNSEEN_FT), {"look": look}) for shape, look in looks))


def dimensions(survey: Survey, selected: str) -> list[Data]:
    """Every distance that fails, with the selected structure's shortest or, if there is none, the farm's."""
    if not (measurements := survey.measured.measurements if survey.measured else ()):
        return []
    reach = survey.reach["property_line"]
    shown = telling(measurements, list(survey.structures.values()), survey.findings, reach)
    if selected in survey.footprints:
        near = (m for m in measurements if m.structure == selected and m.feet <= _WORTH_A_LINE * reach)
        shortest = {m.target: m for m in sorted(near, key=lambda m: -m.feet) if not m.previous}
        failed = [m for m in shown if too_short(m, survey.findings)]
        shown = failed + [m for m in shortest.values() if m not in failed]
    return features(survey.system, (_dimension(survey, measurement) for measurement in shown))


def farmstead(survey: Survey) -> Bounds | None:
    """The structures, with enough around them to show their setbacks."""
    if not (shapes := list(survey.footprints.values())):
        return home(survey)
    return reproject_bounds(grown(bounds_of(shapes), _AROUND_FT), survey.system, LONGITUDE_LATITUDE)


def home(survey: Survey) -> Bounds | None:
    """The whole farm with its fields, else the county's parcels, else the county."""
    if not survey.county:
        return None
    afield = [field.shape for field in survey.site.cropland.fields] if survey.site and survey.site.cropland else []
    if shapes := [*survey.footprints.values(), *([survey.holding.shape] if survey.holding else []), *afield]:
        return reproject_bounds(grown(bounds_of(shapes), _MARGIN_FT), survey.system, LONGITUDE_LATITUDE)
    parcels, county = layers_of(survey.county).get(LayerRole.PARCELS), CRS(survey.system).area_of_use
    return parcels.bounds if parcels else county.bounds if county else None


def _dimension(survey: Survey, measurement: Measurement) -> tuple[Shape, Data]:
    failure = too_short(measurement, survey.findings)
    said = {
        "text": f"{failure or feet(measurement.feet)} to {_SHORT_NOUNS[measurement.target]}",
        "fails": bool(failure),
    }
    return shapely.LineString([measurement.start, measurement.end]), said


def _surroundings(site: Site, fields: Iterable[tuple[Shape, Data]]) -> Iterator[tuple[Shape, Data]]:
    own = site.holding.parcels if site.holding else ()
    yield from parcel_entries([parcel for parcel in site.parcels if parcel not in own])
    for parcel, (shape, said) in zip(own, parcel_entries(own), strict=False):
        yield shape, said | {"look": "facility" if site.holding and parcel in site.holding.facility else "joined"}
    yield from fields
    yield from _wet_ground(site)
    for target in ("navigable_lake", "navigable_stream", "road"):
        yield from _named(site, target)
    if site.holding:
        yield site.holding.shape.boundary, {"look": "property_line"}
    for target in ("private_well", "community_well", "neighbor"):
        yield from _named(site, target)


def _wet_ground(site: Site) -> Iterator[tuple[Shape, Data]]:
    """One floodplain may run the length of a county, so only what is near the farm is drawn."""
    for role, noun in WET_GROUND.items():
        for each in site.ground.unbuildable.get(noun, ()):
            said = {"look": noun, "select": f"{role}|{each.name}", "title": f"Mapped {noun}: {each.name}"}
            yield each.shape.intersection(site.window) if site.window else each.shape, said


def _named(site: Site, target: str) -> Iterator[tuple[Shape, Data]]:
    role = next(key for each, key in LAYER_OF.items() if each == target)
    nearest: dict[str, Feature] = {}
    centre = (site.holding.shape if site.holding else site.window or shapely.Point(0, 0)).centroid
    for each in sorted(site.layers.get(target, ()), key=lambda each: each.shape.distance(centre)):
        shape = each.shape.buffer(each.margin_ft, quad_segs=4) if each.margin_ft else each.shape
        look = "high_use" if each.marked else target
        yield shape, {"look": look, "select": f"{role}|{each.name}", "title": each.name}
        nearest.setdefault(each.name, each)
    for name, each in nearest.items():
        if isinstance(line := each.shape, shapely.LineString) and not each.unnamed:
            along = line.project(centre) + 600  # clear of the dimension lines, which gather at the nearest point
            yield name_along(line, min(along, line.length - 100), target, name)


def name_along(line: shapely.LineString, feet: float, look: str, name: str) -> tuple[Shape, Data]:
    """A label that lies along a road or a stream, so many feet from its start."""
    start, middle, end = (line.interpolate(max(feet + by, 0)) for by in (-100, 0, 100))
    angle = bearing(start.coords[0], end.coords[0]) % 180 - 90
    return middle, {"look": f"{look}_name", "label": name, "angle": round(angle)}
