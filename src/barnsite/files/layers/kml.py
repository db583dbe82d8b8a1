"""KML. Only placemarks are read, so no link in a file is ever followed."""

import html
import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, iterparse

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.errors import ShapelyError

from barnsite.files.layers import limits
from barnsite.files.layers.datasets import DRAWING_LAYER, InMemory, LayerError, LayerRow, cell_text, check_count
from barnsite.files.layers.geojson import flat, polygon
from barnsite.geo.systems import LONGITUDE_LATITUDE, Shape

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_POSITION = re.compile(r"[^\s,<>]+(?:,\s*[^\s,<>]+)*")
_WITH_HEIGHT = re.compile(r"coordinates>\s*+[-\d.]++,\s*+[-\d.]++,")
_TABLE_ROW = re.compile(r"<t[dh][^<>]*>([^<>]*)</t[dh]>\s*<td[^<>]*>([^<>]*)</td>\s*</tr>", re.IGNORECASE)


def read_kml(text: str) -> InMemory:
    if "<!DOCTYPE" in text.partition("<kml")[0] or "<!ENTITY" in text:
        raise LayerError("This KML declares XML entities, which barnsite does not read. Export it again.", "file")
    commas_a_vertex = 2 if _WITH_HEIGHT.search(text) else 1
    check_count(text.count(",") // commas_a_vertex, limits.TEXT_VERTICES, "vertices")
    check_count(text.count("<"), limits.XML_TAGS, "XML tags")
    check_count(text.count("<Placemark"), limits.FEATURES, "features")
    try:
        rows = list(_placemarks(_DECLARATION.sub("", text)))
    except ParseError as error:
        raise LayerError(f"This is not valid KML: {error}. Export it again.", "file") from None
    except (ValueError, IndexError, ShapelyError):
        raise LayerError("This KML has a placemark whose coordinates are not well formed.", "file") from None
    if not rows and "<NetworkLink" in text:
        raise LayerError("This KML only links to other files. Save the places themselves as KML.", "file")
    return InMemory(rows, LONGITUDE_LATITUDE, is_drawing=True)


def _placemarks(text: str) -> Iterator[LayerRow]:
    parents: list[Element] = []
    number = 0
    for event, element in iterparse(io.StringIO(text), ("start", "end")):
        if event == "start":
            element.tag = element.tag.rpartition("}")[2]
            if not parents and element.tag not in ("kml", "Document"):
                raise LayerError("This is not a KML file. Export it again.", "file")
            parents.append(element)
            continue
        parents.pop()
        if element.tag == "Placemark":
            number += 1
            values = {DRAWING_LAYER: parents[-1].findtext("name"), **_values(element)}
            yield LayerRow(number, _shape(element), {name: cell_text(cell) for name, cell in values.items()})
            element.clear()


def _values(placemark: Element) -> dict[str, str | None]:
    """Its name and its data, which ArcGIS writes as a table in the description."""
    table = _TABLE_ROW.findall(placemark.findtext("description") or "")
    values = {html.unescape(name).strip(): html.unescape(cell).replace("<Null>", "") for name, cell in table}
    return {
        **{key: value for key, value in [("Name", placemark.findtext("name"))] if value},
        **values,
        **{data.get("name", ""): data.findtext("value") for data in placemark.iter("Data")},
        **{data.get("name", ""): data.text for data in placemark.iter("SimpleData")},
    }


def _shape(placemark: Element) -> Shape:
    parts: list[Shape] = [polygon(_positions(found)) for found in placemark.iter("Polygon")]
    parts += [shapely.LineString(flat(_positions(found)[0])) for found in placemark.iter("LineString")]
    points = [shapely.Point(flat(_positions(found)[0])[0]) for found in placemark.iter("Point")]
    parts = parts or [*points]  # beside another shape, a point only anchors the label
    return parts[0] if len(parts) == 1 else shapely.GeometryCollection(parts)


def _positions(element: Element) -> list[NDArray[np.float64]]:
    """Each list of coordinates in an element, a polygon's outer ring first."""
    ordered = sorted(element, key=lambda child: child.tag != "outerBoundaryIs")
    texts = (found.text or "" for child in ordered for found in child.iter("coordinates"))
    return [np.fromiter(_numbers(text), float).reshape(-1, 2) for text in texts]


def _numbers(coordinates: str) -> Iterator[float]:
    for position in _POSITION.finditer(coordinates):
        longitude, latitude, *_ = position[0].split(",")
        yield from (float(longitude), float(latitude))
