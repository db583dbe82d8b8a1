"""A picture of one of the county's layers, by which a person can tell that it is the right one."""

import math

import numpy as np
import shapely

from barnsite.core.words import counted
from barnsite.files.layers.layer import OpenLayer
from barnsite.geo.systems import Shape, bounds_of, grown
from barnsite.office.maps.layers.opening import opened
from barnsite.office.maps.models import CountyLayer, LayerRole, layers_of
from barnsite.reports.maps.model import Map, MapLayer, Style
from barnsite.siting.documents.site import Layer

_MOST_SHOWN = 5_000
"""Of a larger layer, a part with about this many features is shown."""
_MARGIN_FT = 200
_USED = Style("#9CC3E4", "#1F5583", 0.5)
_EXCLUDED = Style("#F3C1B8", "#C2371F", 0.9)
_BEHIND = Style("none", "#C3C8C2", 0.4)


def picture_of(layer: CountyLayer) -> Map:
    """Over the office's roads, so that a layer that lies askew is seen to. Raises `LayerError`."""
    with opened(layer.role, _as_read(layer), layer.county) as source:
        window = _part_to_show(source)
        rows = source.in_feet([row for row in source.as_saved(source.needed(()), window) if not row.is_annotation])
        used, excluded = ([row.shape for row in rows if source.keeps(row) is kept] for kept in (True, False))
    shown = [shape for shape in (*used, *excluded) if not shape.is_empty]
    focus = window.bounds if window else grown(bounds_of(shown or [shapely.Point(0, 0)]), _MARGIN_FT)
    what = f"{len(rows):,} of its {layer.count:,} features" if window else counted(layer.count, "feature")
    layers = [
        MapLayer("The office's roads", _BEHIND, _roads(layer, shapely.box(*focus))),
        MapLayer(layer.get_role_display(), _USED, used),
        MapLayer("Left out by its column", _EXCLUDED, excluded),
    ]
    return Map(f"{layer}: {what}", focus, layers, title=f"A part, with {what}" if window else f"All {what}", height=400)


def _as_read(layer: CountyLayer) -> Layer:
    return Layer.model_validate({key: value for key, value in layer.block.items() if key in Layer.model_fields})


def _part_to_show(source: OpenLayer) -> Shape | None:
    """None for all of it. Otherwise a box around one of the features, since the middle of a layer may be empty."""
    count, extent = source.dataset.count, source.extent
    if count <= _MOST_SHOWN or extent is None:
        return None
    sample = source.in_feet(source.dataset.numbered((), range(1, count, count // 100 + 1)))
    places = shapely.get_coordinates(shapely.centroid([row.shape for row in sample]))
    if not len(places):
        return extent
    away = np.abs(places[:, None] - places).max(axis=2)
    middle = away.sum(axis=1).argmin()
    reach = np.sort(away[middle])[min(math.ceil(len(places) * _MOST_SHOWN / count), len(places) - 1)]
    return shapely.box(*grown(shapely.Point(places[middle]).bounds, reach + _MARGIN_FT))


def _roads(layer: CountyLayer, window: Shape) -> list[Shape]:
    if layer.role == LayerRole.ROADS or not (roads := layers_of(layer.county).get(LayerRole.ROADS)):
        return []
    with opened(roads.role, _as_read(roads), roads.county) as source:
        return [row.shape for row in source.rows((), grown(window.bounds, window.length / 8))]
