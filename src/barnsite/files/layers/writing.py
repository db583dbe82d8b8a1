"""Shapes with their attributes, written as GeoJSON, KML or a GeoPackage."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
import shapely

from barnsite.core.errors import refusal
from barnsite.geo.systems import LONGITUDE_LATITUDE, Shape, Shapes, as_array, reproject

_DEGREE_PLACES = 9
"""About a two-hundredth of an inch."""
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class FeatureTable:
    """One layer of areas. Every row has the same columns, and the first names its feature."""

    name: str
    shapes: Sequence[Shape]
    rows: Sequence[Mapping[str, object]]
    color: str = "#F4B860"


def write_layers(path: Path, tables: Sequence[FeatureTable], system: str) -> None:
    """In the format that the path's ending names. GeoPackage keeps the county's system."""
    match path.suffix.lower():
        case ".gpkg":
            _write_geopackage(path, tables, system)
        case ".kml":
            path.write_bytes(_kml(tables, system))
        case _:
            path.write_bytes(json.dumps(as_geojson(tables, system)).encode())


def as_geojson(tables: Sequence[FeatureTable], system: str) -> dict[str, Any]:
    """Where there are several tables, each feature's `layer` says which it is from."""
    features = [
        {
            "type": "Feature",
            "properties": ({"layer": table.name} if len(tables) > 1 else {}) | {k: _cell(v) for k, v in row.items()},
            "geometry": json.loads(shapely.to_geojson(shape)),
        }
        for table in tables
        for shape, row in zip(_in_degrees(table, system), table.rows, strict=True)
    ]
    return {"type": "FeatureCollection", "features": features}


def _cell(value: object) -> object:
    return float(value) if isinstance(value, Decimal) else value


def _in_degrees(table: FeatureTable, system: str) -> Shapes:
    shapes = reproject(as_array(table.shapes), system, LONGITUDE_LATITUDE)
    return shapely.orient_polygons(shapely.transform(shapes, lambda points: points.round(_DEGREE_PLACES)))


def _write_geopackage(path: Path, tables: Sequence[FeatureTable], system: str) -> None:
    import pyogrio.raw
    from pyogrio.errors import DataLayerError, DataSourceError

    path.unlink(missing_ok=True)
    for table in tables:
        names = list(table.rows[0]) if table.rows else []
        columns = [_column([_cell(row[name]) for row in table.rows]) for name in names]
        try:
            pyogrio.raw.write(
                path,
                shapely.to_wkb(as_array(table.shapes)),
                columns,
                names,
                layer=table.name,
                driver="GPKG",
                crs=system,
                geometry_type="MultiPolygon",
                promote_to_multi=True,
            )
        except (DataSourceError, DataLayerError) as error:
            raise refusal(path.parent, f"The GeoPackage cannot be written: {error}") from None


def _column(cells: list[object]) -> Any:
    return np.array(cells, dtype=None if all(isinstance(cell, int | float) for cell in cells) else object)


def _kml(tables: Sequence[FeatureTable], system: str) -> bytes:
    root = Element("kml", xmlns="http://www.opengis.net/kml/2.2")
    document = SubElement(root, "Document")
    for table in tables:
        style, blue_green_red = SubElement(document, "Style", id=table.name), bytes.fromhex(table.color[1:])[::-1].hex()
        _leaf(SubElement(style, "LineStyle"), "color", f"ff{blue_green_red}")
        _leaf(SubElement(style, "PolyStyle"), "color", f"66{blue_green_red}")
    for table in tables:
        folder = SubElement(document, "Folder")
        _leaf(folder, "name", table.name)
        for shape, row in zip(_in_degrees(table, system), table.rows, strict=True):
            placemark = SubElement(folder, "Placemark")
            _leaf(placemark, "name", next(iter(row.values())))
            _leaf(placemark, "styleUrl", f"#{table.name}")
            data = SubElement(placemark, "ExtendedData")
            for name, value in row.items():
                _leaf(SubElement(data, "Data", name=name), "value", "" if value is None else value)
            SubElement(placemark, "MultiGeometry").extend(_kml_polygons(shape))
    content: bytes = tostring(root, "utf-8", xml_declaration=True)
    return content


def _kml_polygons(shape: Shape) -> Iterator[Element]:
    for polygon in shapely.get_parts(shape):
        element = Element("Polygon")
        for position, ring in enumerate(shapely.get_rings(polygon)):
            boundary = SubElement(element, "innerBoundaryIs" if position else "outerBoundaryIs")
            _leaf(SubElement(boundary, "LinearRing"), "coordinates", " ".join(f"{x},{y}" for x, y in ring.coords))
        yield element


def _leaf(parent: Element, tag: str, value: object) -> None:
    SubElement(parent, tag).text = _NOT_IN_XML.sub("", str(value))
