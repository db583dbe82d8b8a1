"""How far a layer of roads, wells, waters or neighbors can be trusted to miss nothing."""

from collections.abc import Iterator
from dataclasses import replace

import shapely

from barnsite.core.facts import Unknown, unknown
from barnsite.core.words import counted
from barnsite.files.layers.layer import OpenLayer
from barnsite.geo.features import Features
from barnsite.geo.mentions import setting
from barnsite.geo.site import Misplaced
from barnsite.geo.systems import Shape, reproject
from barnsite.siting.documents.site import FeatureLayer, RoadLayer

NETWORK_FEATURES = 20
"""A layer with this many features was cut from a larger map, and ends where they do. A smaller one was drawn."""
_FETCHED_IN = "EPSG:3071"
_MILE_FT = 5280
_ASTRAY_MILES = 10
"""A layer that lies wholly this far off is of another place, or is read in the wrong units or system."""
_SAME_SYSTEM_FT = 3
"""Two names for one system, or two editions of it, move a layer no more than this."""
_FRONTAGE_FT = 1320
"""A farm has a public road within a forty of its land."""


def fetched_ground(layer: OpenLayer, given: FeatureLayer) -> Shape | None:
    """Where a fetched layer was asked for. Whatever is said of it, it misses everything beyond."""
    if not (given.fetched and given.fetched.within):
        return None
    boxes = [shapely.box(west, south, east, north) for west, south, east, north in given.fetched.within]
    return reproject(shapely.union_all(boxes), _FETCHED_IN, layer.system)


def coverage_of(layer: OpenLayer, given: FeatureLayer, window: Shape | None, any_near: bool) -> Shape | None:
    """Roads are taken to be complete as far as their layer reaches; all else only on the user's word."""
    nowhere, extent = shapely.Polygon(), layer.extent
    if given.complete is True or (given.complete is not False and given.complete_to_ft is not None):
        is_network = extent is not None and layer.dataset.count >= NETWORK_FEATURES
        if window and extent and is_network and not extent.intersects(window):
            layer.notes.append(
                f"The {layer.title} layer is declared complete, but stops short of the farm: "
                "all of it lies elsewhere. Check that it is the right layer."
            )
        return fetched_ground(layer, given)
    if given.complete is False or not isinstance(given, RoadLayer) or extent is None:
        return nowhere
    if asked_for := fetched_ground(layer, given):
        return asked_for
    if layer.dataset.count >= NETWORK_FEATURES:
        return extent
    return None if any_near or not window or extent.intersects(window) else nowhere


def astray(layer: OpenLayer, window: Shape | None) -> Unknown | None:
    """The question that a layer raises if none of it is anywhere near."""
    if not (lies := _far_off(layer, window)):
        return None
    far = f"All of the {layer.title} layer {lies}."
    hint = "Check the file, its units and " + setting(layer.key, "crs") + ". If there is none near, say that instead."
    return unknown(f"site.{layer.key}.crs", f"{far} Is it read in the right coordinate system?", hint)


def _far_off(layer: OpenLayer, window: Shape | None) -> str:
    if not (window and (extent := layer.extent)) or (miles := extent.distance(window) / _MILE_FT) <= _ASTRAY_MILES:
        return ""
    return f"lies more than {counted(int(miles), 'mile')} from the farm"


def misplaced(layer: OpenLayer, window: Shape | None = None) -> Iterator[Misplaced]:
    """`window` is where some of it should be, for a layer that has no distances to be held open by `astray`."""
    if lies := _far_off(layer, window):
        yield Misplaced(layer.key, layer.title, lies)
    elif (shift := layer.shifted_from()) and shift[1] > _SAME_SYSTEM_FT:
        sign = f"says that it is in {shift[0]}, and reading it as {layer.own_system} moves it {shift[1]:,.0f} ft"
        yield Misplaced(layer.key, layer.title, sign)


def by_the_farm(roads: Features, given: FeatureLayer, land: Shape) -> Features:
    """A few roads that were drawn by hand are taken to be all, unless none of them serves the farm."""
    if roads.covers is not None or given.complete is True or given.complete_to_ft is not None:
        return roads
    served = any(feet <= _FRONTAGE_FT for feet, _ in roads.around(land).values())
    return roads if served else replace(roads, covers=shapely.Polygon())
