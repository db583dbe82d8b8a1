"""Roads, wells, waters and neighbors: named, corrected by the user's overrides, and judged for how far they reach."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

import shapely

from barnsite.core.parsers import FEET, is_blank, parse_number
from barnsite.core.words import fold, listed, quoted, spaced, suggestion
from barnsite.files.layers.datasets import LayerError, LayerRow
from barnsite.files.layers.layer import OpenLayer
from barnsite.files.layers.shapes import as_area, mended
from barnsite.geo.features import Feature, Features, told_apart
from barnsite.geo.mentions import setting
from barnsite.geo.systems import LONGITUDE_LATITUDE, Bounds, Shape, as_array, reproject
from barnsite.siting.documents.site import FeatureLayer, NeighborLayer, Override, RoadLayer, Selection

ACCURACY_FT = 10.0
"""What is assumed of a county's layer. It also covers the shift between WGS 84 and the county's datum."""
_WATER_ACCURACY_FT = 40.0
"""The national standard for a 1:24,000 map, which is the scale of the state's hydrography."""
_FARTHEST_MOVE_FT = 5280
_NETWORK_FEATURES = 20
"""A layer with this many features was cut from a larger map, and ends where they do. A smaller one was drawn."""

_WATERS = ("navigable_lakes", "navigable_streams")
_HIGH_USE: Selection = {"high_use": ("true", "yes", "1")}
_WIDTH = "right_of_way_ft"
_NAMELESS = ("", "unnamed", "unknown", "none", "null", "na", "untitledplacemark")
_ADDRESSES = ("address", "full_address", "fulladdr", "site_address", "siteadress")
_ROADS = ("street", "road_name", "rd_name", "street_name", "st_name", "fullname", "road")
_OTHER_NAMES = ("river_sys_name", "waterbody_name", "gnis_name", "wi_unique_well_no", "wuwn", "label", "id", "addr_id")


def read_features(layer: OpenLayer, given: FeatureLayer, window: Bounds | None) -> Features:
    features = _features(layer, given, window)
    covers = _covers(layer, given, window, bool(features))
    features += _added(layer, given)
    if _holds_separate_things(layer):
        names = told_apart(feature.name for feature in features)
        features = [f if f.name == name else replace(f, name=name) for f, name in zip(features, names, strict=True)]
    for position, override in enumerate(given.overrides):
        features = _overridden(features, override, position, layer)
    usual = _WATER_ACCURACY_FT if layer.key in _WATERS else ACCURACY_FT
    return Features(tuple(features), usual if given.accuracy_ft is None else float(given.accuracy_ft), covers)


def _holds_separate_things(layer: OpenLayer) -> bool:
    """Whether each feature is a thing of its own, and not a piece of a road or a water."""
    return layer.key not in ("roads", *_WATERS)


def _features(layer: OpenLayer, given: FeatureLayer, window: Bounds | None) -> list[Feature]:
    named = layer.column(given.id_field, "id_field")
    names = (
        [named] if named else layer.columns(("name", *(_ROADS if layer.key == "roads" else _ADDRESSES), *_OTHER_NAMES))
    )
    high_use = layer.selection(given.high_use if isinstance(given, NeighborLayer) else None, "high_use")
    if high_use.columns and not layer.has(high_use):
        values = "the values given under " + setting(layer.key, "high_use")
        layer.notes.append("Nothing in the neighbors layer has " + values + ". Check their spelling.")
    width = layer.column(given.right_of_way_field, "right_of_way_field") if isinstance(given, RoadLayer) else None
    rows = layer.rows([*names, *high_use.columns, width], window)
    rows = list(compress(rows, ~shapely.is_empty(as_array(row.shape for row in rows))))
    rows = rows if _holds_separate_things(layer) else _without_points(rows)
    features = []
    for row in rows:
        name, marked = _label(row, names), bool(high_use.columns) and high_use(row)
        features.append(Feature(name, _shape(layer, given, name, row.shape), marked=marked))
    return list(_widened(features, rows, given, width)) if isinstance(given, RoadLayer) else features


def _added(layer: OpenLayer, given: FeatureLayer) -> list[Feature]:
    """The features that the user adds, whose columns have fixed names."""
    if given.added is None:
        return []
    try:
        own = layer.in_place(given.added)
        high_use = own.selection(_HIGH_USE if own.columns(_HIGH_USE) else None, "added")
        keys = {"id_field": None, "high_use": _HIGH_USE if own.has(high_use) else None}
        features = _features(own, given.but(**keys, right_of_way_field=own.column(None, "", [_WIDTH])), None)
    except LayerError as error:
        raise LayerError("In " + setting(layer.key, "added") + ": " + str(error), "added") from None
    if features:
        names = listed(quoted(feature.name) for feature in features)
        layer.notes += [*own.notes, f"Added by hand to the {spaced(layer.key)} layer: {names}."]
    return features


def _without_points(rows: list[LayerRow]) -> list[LayerRow]:
    """Among roads or waters, a point is only a label."""
    drawn = list(compress(rows, shapely.get_dimensions(as_array(row.shape for row in rows))))
    if rows and not drawn:
        raise LayerError("The layer holds only points, and a distance runs to an edge. Get its lines or polygons.")
    return drawn


def _label(row: LayerRow, columns: Sequence[str]) -> str:
    for column in columns:
        if fold(name := row[column]) not in _NAMELESS:
            return name
    return f"no. {row.number}"


def _shape(layer: OpenLayer, given: FeatureLayer, name: str, shape: Shape) -> Shape:
    """Polygons made sound, and closed lines made polygons where they can be nothing else."""
    if isinstance(shape, shapely.Point) or (isinstance(shape, shapely.LineString) and not layer.dataset.is_drawing):
        return shape
    widthless = isinstance(given, RoadLayer) and given.right_of_way_ft is None and not given.right_of_way_field
    outlines = layer.dataset.is_drawing and (widthless or layer.key in ("navigable_lakes", "neighbors"))
    area = as_area(shape) if outlines or shapely.get_dimensions(shape) == 2 else None
    if area is None:
        return shape
    sound, flaw = mended(area)
    if flaw:
        layer.notes.append(
            f"In the {spaced(layer.key)} layer, the polygon of {quoted(name)} is invalid: {flaw}. "
            "All that it encloses is counted. Ask the layer's maker to mend it."
        )
    return sound


def _widened(
    roads: Sequence[Feature], rows: Sequence[LayerRow], given: RoadLayer, column: str | None
) -> Iterator[Feature]:
    lacking = []
    for road, row in zip(roads, rows, strict=True):
        if shapely.get_dimensions(road.shape) == 2:
            yield road
            continue
        try:
            width = (None if is_blank(row[column]) else parse_number(row[column], FEET)) or given.right_of_way_ft
        except ValueError as error:
            raise LayerError(f"The width of {road.name}: " + str(error), "right_of_way_field") from None
        if width is None:
            lacking.append(road.name)
        yield replace(road, margin_ft=float(width or 0) / 2)
    if lacking:
        which = (
            f"{column} gives no width for {listed(list(dict.fromkeys(lacking))[:5])}"
            if column
            else "These are centrelines"
        )
        cure = "Give its full width under " + setting("roads", _WIDTH) + "."
        raise LayerError(f"{which}, and setbacks run to the right-of-way. " + cure, _WIDTH)


def _covers(layer: OpenLayer, given: FeatureLayer, window: Bounds | None, any_near: bool) -> Shape | None:
    """Roads are taken to be complete as far as their layer reaches; all else only on the user's word."""
    nowhere, extent = shapely.Polygon(), layer.extent
    if given.complete is True or (given.complete is not False and given.complete_to_ft is not None):
        is_network = extent is not None and layer.dataset.count >= _NETWORK_FEATURES
        if window and extent and is_network and not extent.intersects(shapely.box(*window)):
            layer.notes.append(
                f"The {spaced(layer.key)} layer is declared complete, but stops short of the farm: "
                "all of it lies elsewhere. Check that it is the right layer."
            )
        return None
    if given.complete is False or not isinstance(given, RoadLayer) or not (given.file or given.geojson):
        return nowhere
    if layer.dataset.count >= _NETWORK_FEATURES:
        return extent
    near = any_near or not extent or not window or extent.intersects(shapely.box(*window))
    return None if near else nowhere


def _overridden(features: Sequence[Feature], override: Override, position: int, layer: OpenLayer) -> list[Feature]:
    named = [feature for feature in features if fold(feature.name) == fold(override.feature)]
    if not named:
        hint = suggestion(override.feature, dict.fromkeys(feature.name for feature in features))
        message = f"Nothing near the farm in this layer is called {quoted(override.feature)}. {hint}"
        raise LayerError(message, "overrides", position, "feature")
    rest = [feature for feature in features if fold(feature.name) != fold(override.feature)]
    if override.to:
        place = _place(override.to, layer)
        if not place.dwithin(named[0].shape, _FARTHEST_MOVE_FT):
            raise LayerError("This is over a mile from where the layer has it. Check it.", "overrides", position, "to")
        return [*rest, replace(named[0], shape=place)]
    if override.treat_as == "left_out":
        return rest
    return [*rest, *(replace(feature, marked=override.treat_as == "high_use") for feature in named)]


def _place(pair: Sequence[float], layer: OpenLayer) -> Shape:
    """In Wisconsin the longitude is the negative one, so degrees may come in either order."""
    if max(map(abs, pair)) <= 180:
        return reproject(shapely.Point(sorted(pair)), LONGITUDE_LATITUDE, layer.system)
    return reproject(shapely.Point(pair), layer.own_system, layer.system)
