"""The part of a holding where the mapped setbacks and wet ground allow a structure, and the zone that each takes."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

import shapely

from barnsite.core.messages import say
from barnsite.core.parsers import SQFT_PER_ACRE
from barnsite.core.words import feet, listed, sentence, spaced
from barnsite.geo.features import Feature, Features
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape
from barnsite.planner.setbacks import Clearance, setbacks_for
from barnsite.siting.documents.distances import NOUNS
from barnsite.siting.documents.site import LAYER_OF
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm

_CHORDS = 64
"""To a quarter circle. GEOS may stretch one over half as much arc again."""
_STRETCH = 1 / math.cos(1.5 * math.pi / 4 / _CHORDS)
_SPECK_SQFT = 1
_SLACK_FT = 0.02
"""A review measures to the hundredth, and some zones include their edge."""


@dataclass(frozen=True, slots=True)
class WetGround:
    """Mapped floodplain or wetland. No setback bars it, but a structure there is a doubt for the board."""

    target: str
    """`floodplain` or `wetland`."""
    cite: None = None
    feet: Decimal = Decimal(0)
    provisional: bool = False

    @property
    def words(self) -> str:
        return f"In a mapped {self.target}"


@dataclass(frozen=True, slots=True)
class DoubtedGround:
    """Land that another reading of the map would take, so that a structure there would be asked about."""

    target: str
    words: str
    feet: Decimal = Decimal(0)
    cite: None = None
    provisional: bool = False


@dataclass(frozen=True, slots=True)
class Zone:
    """The land that one setback, one kind of wet ground or one doubt takes. Zones may overlap."""

    setback: Clearance | WetGround | DoubtedGround
    shape: Shape

    @property
    def acres(self) -> Decimal:
        return acres_of(self.shape.area)


@dataclass(frozen=True, slots=True)
class Buildable:
    structure: Structure
    shape: Shape
    zones: tuple[Zone, ...]
    unchecked: tuple[str, ...]
    """The keys of the layers that could take more land and were not supplied."""
    caveats: tuple[str, ...]
    with_doubted: Shape
    """The area if every doubt about the map is settled in the farm's favor."""

    @property
    def acres(self) -> Decimal:
        return acres_of(self.shape.area)

    @property
    def provisional(self) -> bool:
        return any(zone.setback.provisional for zone in self.zones)


def acres_of(square_feet: float) -> Decimal:
    return Decimal(f"{square_feet / SQFT_PER_ACRE:.2f}")


def buildable(farm: Farm, site: Site, structure: Structure, land: Shape | None = None) -> Buildable:
    """On the site's holding or, for a site without one, on `land`. The structure need not be drawn."""
    land = site.holding.shape if site.holding else land
    assert land is not None, "there is land to build on"
    setbacks = setbacks_for(farm, structure)
    mapped = [(setback, site.layers[setback.target]) for setback in setbacks if setback.target in site.layers]
    zones = [Zone(setback, around(layer, float(setback.feet), land)) for setback, layer in mapped]
    zones += [Zone(WetGround(noun), around(Features(wet), 0, land)) for noun, wet in site.ground.unbuildable.items()]
    shape = land
    for zone in zones:
        shape = shape.difference(zone.shape)
    doubted = [Zone(ground, around(it, float(ground.feet), shape)) for ground, it in _doubted(site, setbacks)]
    sure = shape
    for zone in (zone for zone in doubted if zone.shape.area >= _SPECK_SQFT):
        sure = sure.difference(zone.shape)
        zones.append(zone)
    taken, said = tuple(zone for zone in zones if not zone.shape.is_empty), tuple(caveats(site, structure, setbacks))
    return Buildable(structure, sure, taken, unchecked(site, setbacks), said, shape)


def _doubted(site: Site, setbacks: Sequence[Clearance]) -> Iterator[tuple[DoubtedGround, Features]]:
    lots = tuple(Feature(lot.id, lot.shape) for lot in site.holding.overlaid) if site.holding else ()
    otherwise = {
        "property_line": (lots, "another owner's lot that is drawn on the farm"),
        "road": (site.layers.get("road", Features()).otherwise, "a road as wide as its layer may say"),
        "navigable_stream": (
            site.layers.get("navigable_stream", Features()).otherwise,
            "a stream as wide as its layer may say",
        ),
        "private_well": (site.layers.get("private_well", Features()).rough, "where a roughly placed well may be"),
    }
    kept = {str(setback.target): setback.feet for setback in setbacks}
    for target, (features, what) in otherwise.items():
        far = kept.get(target, Decimal(0))
        yield DoubtedGround(target, f"Within {feet(far)} of {what}" if far else f"In {what}", far), Features(features)
    for noun, wet in site.ground.restricted.items():
        yield DoubtedGround(noun, f"In a {noun} among the restrictions on spreading"), Features(wet)


def around(features: Features, distance_ft: float, land: Shape) -> Shape:
    """The land within a distance of some features. Its chords lie outside the true arcs, never inside."""
    reach = (features.margins + distance_ft) * _STRETCH + _SLACK_FT
    near = shapely.distance(land, features.shapes) <= reach
    if not near.any():
        return shapely.Polygon()
    west, south, east, north = land.bounds
    far = float(reach.max()) + 1
    pieces = shapely.intersection(features.shapes[near], shapely.box(west - far, south - far, east + far, north + far))
    return areas_in(shapely.union_all(shapely.buffer(pieces, reach[near], quad_segs=_CHORDS)).intersection(land))


def areas_in(shape: Shape) -> Shape:
    """Without the lines and points that an intersection may leave."""
    if isinstance(shape, shapely.Polygon | shapely.MultiPolygon):
        return shape
    return shapely.MultiPolygon([part for part in shapely.get_parts(shape) if isinstance(part, shapely.Polygon)])


def unchecked(site: Site, setbacks: Sequence[Clearance]) -> tuple[str, ...]:
    lacking = (s.target for s in setbacks if s.cite and s.target not in site.layers)
    return tuple(LAYER_OF[target] for target in lacking if target != "property_line" or not site.parcels)


def caveats(site: Site, structure: Structure, setbacks: Sequence[Clearance]) -> Iterator[str]:
    """Why the true area may be another."""
    if lacking := unchecked(site, setbacks):
        yield f"No layer of {listed(map(spaced, lacking), 'or')} was supplied, so those are not taken out."
    layers = {s.target: site.layers[s.target] for s in setbacks if s.cite and s.target in site.layers}
    land = site.holding.shape if site.holding else None
    partial = [
        spaced(LAYER_OF[target])
        for target, layer in layers.items()
        if layer.covers is not None and (layer.covers.is_empty or (land is not None and not layer.covers.covers(land)))
    ]
    if partial:
        yield f"The map may not show all {listed(partial)}. Any that it misses are not taken out."
    for setback in setbacks:
        none_near = setback.target in layers and not layers[setback.target].items
        if setback.doubt is not None and not none_near and LAYER_OF[setback.target] not in lacking:
            used = f"{feet(setback.feet)} is used" if setback.feet else "none is used"
            said = sentence(f"the setback of {structure.name} from a {NOUNS[setback.target]} is not known, so {used}")
            yield say(said, *(need.label for need in setback.doubt.needs), between=" ")
