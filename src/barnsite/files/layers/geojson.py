"""GeoJSON, from a file or in place. GDAL is kept from it, since it would follow a link to a coordinate system."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.errors import ShapelyError

from barnsite.files.layers import limits
from barnsite.files.layers.datasets import InMemory, LayerError, LayerRow, cell_text, check_count, check_size
from barnsite.geo.systems import LONGITUDE_LATITUDE, Shape

_NOTHING = shapely.GeometryCollection()
_CUT_SHORT = "exceededTransferLimit"
_MALFORMED = (ValueError, TypeError, KeyError, IndexError, AttributeError, OverflowError, ShapelyError)


def read_geojson(given: object) -> InMemory:
    """From its text, or from plain data whose numbers may be text."""
    try:
        data = _parse(given) if isinstance(given, str) else given
        rows = [_row(number, feature) for number, feature in enumerate(_features(data), 1)]
    except json.JSONDecodeError as error:
        raise LayerError(f"This is not valid GeoJSON: {error.msg} at line {error.lineno}. Export it again.") from None
    except (*_MALFORMED, RecursionError):
        raise LayerError("This GeoJSON has a feature that is not well formed. Export it again.") from None
    dataset = InMemory(rows, _system(data))
    if dataset.bounds and dataset.system == LONGITUDE_LATITUDE and max(map(abs, dataset.bounds)) > 360:
        dataset.system = None
    return dataset


def _parse(text: str) -> object:
    check_size(len(text), limits.TEXT_BYTES)
    check_count(text.count("["), limits.TEXT_VERTICES, "vertices")
    check_count(text.count('"Feature"'), limits.FEATURES, "features")
    check_count(text.count("{"), limits.FEATURES * 4, "objects")
    # Each geometry is packed as soon as it is parsed, which needs a fraction of the memory.
    return json.loads(text, object_hook=lambda found: _shape(found) if _is_geometry(found) else found)


def _is_geometry(data: Mapping[str, Any]) -> bool:
    return "coordinates" in data and "crs" not in data and str(data.get("type")) in _BUILDERS


def _features(data: Any) -> list[Any]:
    kind = data.get("type") if isinstance(data, Mapping) else None
    if kind == "FeatureCollection":
        if any(str(each.get(_CUT_SHORT)).lower() == "true" for each in (data, data.get("properties") or {})):
            raise LayerError(
                "The map service cut this download short, so features are missing. Ask for a smaller area."
            )
        return list(data["features"] or ())
    if kind == "Feature":
        return [data]
    if isinstance(data, Shape) or kind == "GeometryCollection" or kind in _BUILDERS:
        return [{"geometry": data}]
    raise LayerError("This is not a GeoJSON FeatureCollection, Feature or geometry. From ArcGIS, ask for GeoJSON.")


def _row(number: int, feature: Mapping[str, Any]) -> LayerRow:
    values = {"id": feature["id"]} if "id" in feature else {}
    values |= feature.get("properties") or {}
    return LayerRow(number, _shape(feature["geometry"]), {str(name): cell_text(cell) for name, cell in values.items()})


def _shape(geometry: Any) -> Shape:
    if isinstance(geometry, Shape):
        return geometry
    if geometry is None or geometry.get("coordinates") in ([], [[]]):
        return _NOTHING
    if geometry["type"] == "GeometryCollection":
        return shapely.GeometryCollection([_shape(member) for member in geometry["geometries"]])
    return _BUILDERS[geometry["type"]](geometry["coordinates"])


def flat(positions: Any) -> NDArray[np.float64]:
    """Positions as x and y alone."""
    points = np.fromiter((position[axis] for position in positions for axis in (0, 1)), float).reshape(-1, 2)
    if isinstance(positions[0], str) or not np.isfinite(points).all():
        raise ValueError("a position is not a pair of numbers")
    return points


def polygon(rings: Any) -> shapely.Polygon:
    return shapely.Polygon(flat(rings[0]), [flat(ring) for ring in rings[1:]])


_BUILDERS: dict[str, Callable[[Any], Shape]] = {
    "Point": lambda position: shapely.Point(flat([position])[0]),
    "MultiPoint": lambda positions: shapely.MultiPoint(flat(positions)),
    "LineString": lambda positions: shapely.LineString(flat(positions)),
    "MultiLineString": lambda lines: shapely.MultiLineString([flat(line) for line in lines]),
    "Polygon": polygon,
    "MultiPolygon": lambda polygons: shapely.MultiPolygon([polygon(rings) for rings in polygons]),
}


def _system(data: object) -> str | None:
    """The system that GeoJSON of the older kind names; longitude and latitude if it names none."""
    named = data.get("crs") if isinstance(data, Mapping) else None
    if not named or "CRS84" in str(named):
        return LONGITUDE_LATITUDE
    code = re.search(r"\b(EPSG|ESRI)\b[:/](?:[\d.]*[:/])?(\d{4,6})\b", str(named), re.IGNORECASE)
    return f"{code[1].upper()}:{code[2]}" if code else None
