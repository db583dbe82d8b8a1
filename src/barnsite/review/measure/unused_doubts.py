"""ATCP 51.30: the layers of the application's files that it does not use, where they show something that is near."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
import shapely
from numpy.typing import NDArray

from barnsite.core.findings import Doubt, Finding
from barnsite.core.messages import in_files
from barnsite.core.words import listed, quoted
from barnsite.geo.site import Site, UnusedLayer
from barnsite.geo.systems import Shape, Shapes, as_array
from barnsite.law.in_force import Law, Rule
from barnsite.law.registry import Rules
from barnsite.review.measure.farmstead import WIDEST_MARGIN_FT, Farmstead
from barnsite.siting.documents.distances import Target
from barnsite.siting.documents.site import LAYER_OF, SiteLayers
from barnsite.siting.doubts import CONSISTENCY
from barnsite.siting.land.exclusions import reach_by_layer
from barnsite.siting.setbacks.lines import BOUNDARIES
from barnsite.siting.setbacks.waters import WATERS
from barnsite.siting.setbacks.wells import WELLS

RULES = Rules[Farmstead]()

_SAME_FT = 3
"""A copy of a feature lies no farther than this from it."""
_EDGE_FT = 20
"""Two fields that lie side by side may overlap by this much."""
_DRAWINGS = {"structures", "previous_structures"}
_DIMENSIONS: dict[Target, tuple[int, ...]] = {
    **dict.fromkeys((*WELLS, "neighbor"), (0, 2)),
    **dict.fromkeys((*BOUNDARIES, *WATERS), (1, 2)),
}
"""How each kind of feature may be drawn: as points, lines or areas."""
UNUSED_LAYERS = "layers that are not used"


@RULES.under(CONSISTENCY)
def unused_layers(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    layers = farmstead.site.unused_layers
    near = [it.name for it in layers if it.shapes is not None and _shows_more(it, it.shapes, farmstead, rule.law)]
    unread = [it.name for it in layers if it.shapes is None]
    if names := listed(map(quoted, dict.fromkeys([*near, *unread]))):
        message = f"The map's files also hold {names}, which the application does not use."
        if near:
            message += f" Something in {listed(map(quoted, near))} is near enough to matter, and has not been checked."
        if unread:
            message += f" barnsite cannot read {listed(map(quoted, unread))}, and so cannot tell what is near."
        cure = (
            "If that shows structures, property lines, roads, wells, waters, homes or ground that takes no manure, "
            "merge it into the layer of its kind. If not, say so"
        )
        doubt = Doubt(UNUSED_LAYERS, "nothing that matters", names)
        yield farmstead.asked(rule, doubt, message, cure + in_files(", or name it under unused_layers") + ".")


def _shows_more(layer: UnusedLayer, shapes: Shapes, farmstead: Farmstead, law: Law) -> bool:
    """Whether anything in it is near enough to matter, and is no copy of something that is counted."""
    site, keys = farmstead.site, _keys(layer)
    near = _by_the_structures(shapes, keys, farmstead) | _by_the_fields(shapes, keys, farmstead, law)
    near |= _on_its_ground(shapes, keys, farmstead, law)
    may_be_structures = layer.serves & _DRAWINGS and layer.called <= {"neighbors"}
    farther = map(shapely.make_valid, shapes[~near] if may_be_structures else ())
    found = chain(shapes[near], filter(farmstead.is_on_the_operators_land, farther))
    known = shapely.STRtree(as_array(map(_edge, _counted(site, keys))))
    return not all(_is_a_copy(_edge(shape), known) for shape in found)


def _keys(layer: UnusedLayer) -> set[str]:
    """Those of the layers in which its features may belong. A name that speaks of no kind allows any."""
    wells = {LAYER_OF[well] for well in WELLS}
    return {*layer.called, *(layer.serves & wells if layer.called & wells else ())}


def _by_the_structures(shapes: Shapes, keys: set[str], farmstead: Farmstead) -> NDArray[np.bool_]:
    near, holding = np.zeros(len(shapes), bool), farmstead.site.holding
    structures, dimensions = shapely.GeometryCollection(farmstead.outlines()), shapely.get_dimensions(shapes)
    feet = shapely.distance(shapes, structures)
    for target in (target for target, key in LAYER_OF.items() if key in keys or not keys):
        within = feet <= float(farmstead.reach[target]) + WIDEST_MARGIN_FT * (target == "road")
        if target == "neighbor" and holding:
            within &= ~shapely.contains(holding.shape, shapely.centroid(shapes))
        near |= within if keys else within & np.isin(dimensions, _DIMENSIONS[target])
    return near


def _by_the_fields(shapes: Shapes, keys: set[str], farmstead: Farmstead, law: Law) -> NDArray[np.bool_]:
    near, cropland = np.zeros(len(shapes), bool), farmstead.site.cropland
    reach = reach_by_layer(law, farmstead.application.site or SiteLayers()) if cropland else {}
    if cropland and (feet := [far for key, far in reach.items() if key in keys or not keys]):
        fields = shapely.STRtree(as_array(field.shape for field in cropland.fields))
        near[fields.query(shapes, "dwithin", max(feet))[0]] = True
    return near


def _on_its_ground(shapes: Shapes, keys: set[str], farmstead: Farmstead, law: Law) -> NDArray[np.bool_]:
    """What may be wet ground under a structure, a conduit near one, or a patch of a field that takes no manure."""
    near, cropland = np.zeros(len(shapes), bool), farmstead.site.cropland
    if "fields" in keys and cropland:
        fields = shapely.STRtree(as_array(field.shape for field in cropland.fields))
        near[fields.query(shapely.buffer(shapes, -_EDGE_FT), "intersects")[0]] = True
    if not keys.isdisjoint(("floodplains", "wetlands", "conduits")):
        feet = float(law.number("susceptible_upslope").amount) if "conduits" in keys else 0
        near |= shapely.dwithin(shapes, shapely.GeometryCollection(farmstead.outlines()), feet)
    return near


def _counted(site: Site, keys: set[str]) -> Iterator[Shape]:
    """What the review has of some kinds, or of all."""
    for target in (target for target, key in LAYER_OF.items() if target in site.layers and (key in keys or not keys)):
        yield from site.layers[target].shapes
    for key, layer in site.cropland.layers.items() if site.cropland else ():
        yield from (feature.shape for feature in layer.features if key in keys or not keys)
    if keys <= {"neighbors"}:
        yield from (*site.drawing.as_drawn.values(), *site.footprints.values(), *site.previous_footprints.values())
    if not keys.intersection(LAYER_OF.values()):
        ground, fields = site.ground, site.cropland.fields if site.cropland else ()
        yield from (parcel.shape for parcel in site.parcels)
        yield from (feature.shape for feature in (*ground.floodplains, *ground.wetlands, *ground.conduits))
        yield from (field.shape for field in fields)


def _edge(shape: Shape) -> Shape:
    return shape.boundary if isinstance(shape, shapely.Polygon | shapely.MultiPolygon) else shape


def _is_a_copy(edge: Shape, known: shapely.STRtree) -> bool:
    others = known.geometries[known.query(edge, "dwithin", _SAME_FT)]
    alike = others[shapely.get_dimensions(others) == shapely.get_dimensions(edge)]
    return bool(shapely.union_all(shapely.buffer(alike, _SAME_FT)).covers(edge))
