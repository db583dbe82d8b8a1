"""What the office's layers show of a county, by which to find a farm that has no land yet."""

from collections.abc import Iterator
from contextlib import suppress

import shapely

from barnsite.files.layers.datasets import LayerError
from barnsite.files.layers.names import Namer
from barnsite.geo.features import Feature, Features
from barnsite.geo.systems import Bounds, Shape
from barnsite.office.maps.edits.layer_blocks import TARGET_OF
from barnsite.office.maps.layers.opening import opened
from barnsite.office.maps.models import CountyLayer, LayerRole, layers_of
from barnsite.office.maps.scene import name_along
from barnsite.office.paths import Data
from barnsite.office.recent import RecentResults, key_of
from barnsite.siting.documents.site import Layer

_CLOSE_FT = 30_000
"""A view that is wider than this shows only the roads, and names none."""
_PIXELS = 1_000
_MOST = 20_000
_layers: RecentResults[Features] = RecentResults(6)


def landmarks(county: str, window: Bounds) -> Iterator[tuple[Shape, Data]]:
    width = window[2] - window[0]
    box, layers, is_close = shapely.box(*window), layers_of(county), width < _CLOSE_FT
    for role in (LayerRole.LAKES, LayerRole.STREAMS, LayerRole.ROADS) if is_close else (LayerRole.ROADS,):
        if layer := layers.get(role):
            yield from _drawn(_features(layer).within(box), TARGET_OF[role], box, width / _PIXELS, named=is_close)


def _drawn(features: Features, look: str, box: Shape, detail_ft: float, *, named: bool) -> Iterator[tuple[Shape, Data]]:
    """All the lines as one shape, and all the areas as another, since a browser is slow to draw thousands."""
    shapes = shapely.intersection(features.shapes[:_MOST], box)
    parts = shapely.get_parts(shapely.simplify(shapes[~shapely.is_empty(shapes)], detail_ft))
    for dimensions, whole in ((1, shapely.MultiLineString), (2, shapely.MultiPolygon)):
        yield whole(list(parts[shapely.get_dimensions(parts) == dimensions])), {"look": f"{look} landmark"}
    in_view = sorted(zip(features, shapes, strict=False), key=lambda pair: pair[1].length) if named else ()
    longest = {each.name: line for each, line in in_view if isinstance(line, shapely.LineString) and not each.unnamed}
    for name, line in longest.items():
        if line.length > _PIXELS * detail_ft / 10:
            yield name_along(line, line.length / 2, look, name)


def _features(layer: CountyLayer) -> Features:
    return _layers.get(key_of(layer.block), lambda: _read(layer))


def _read(layer: CountyLayer) -> Features:
    """With what the office excludes from measuring, since a private drive helps to find a farm too."""
    given = Layer.model_validate({key: layer.block.get(key) for key in ("file", "layer", "crs", "id_field")})
    with suppress(LayerError), opened(layer.role, given, layer.county) as source:
        name_of = Namer(source, given.id_field, by_address=False)
        named = ((name_of(row), row) for row in source.rows(name_of.columns) if not row.shape.is_empty)
        return Features(
            tuple(
                Feature(name.text, shapely.make_valid(row.shape), unnamed=name.made_up, number=row.number)
                for name, row in named
            )
        )
    return Features()
