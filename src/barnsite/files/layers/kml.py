"""KML. Only placemarks are read, so no link in a file is ever followed."""

import html
import io
import re
from collections.abc import Iterator
from functools import cache
from xml.etree.ElementTree import Element, ParseError, iterparse

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.errors import ShapelyError

from barnsite.files.layers import limits
from barnsite.files.layers.datasets import (
    DRAWING_LAYER,
    PLACEMARK,
    InMemory,
    LayerError,
    LayerRow,
    cell_text,
    check_count,
)
from barnsite.files.layers.geojson import flat, polygon
from barnsite.geo.systems import LONGITUDE_LATITUDE, Shape

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_POSITION = re.compile(r"[^\s,<>]+(?:,\s*[^\s,<>]+)*")
_WITH_HEIGHT = re.compile(r"coordinates>\s*+[-\d.]++,\s*+[-\d.]++,")
_LINK, _PICTURES = "NetworkLink", ("GroundOverlay", "ScreenOverlay", "PhotoOverlay")
_AXES = ("longitude", "latitude")
_NOTHING: Shape = shapely.GeometryCollection()
_TAG = re.compile(r"<[^<>]*>")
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
    except (ValueError, IndexError, RecursionError, ShapelyError):
        raise LayerError("This KML has a placemark whose coordinates are not well formed.", "file") from None
    if any(row.flaw for row in rows) and all(row.flaw or row.is_annotation for row in rows):
        raise LayerError("This KML only links to other files. Save the places themselves as KML.", "file")
    return InMemory(rows, LONGITUDE_LATITUDE, noun=PLACEMARK)


def _placemarks(text: str) -> Iterator[LayerRow]:
    parents: list[Element] = []
    placemarks, others = [], []
    for event, element in iterparse(io.StringIO(text), ("start", "end")):
        if event == "start":
            element.tag = element.tag.rpartition("}")[2]
            if not parents and element.tag not in ("kml", "Document"):
                raise LayerError("This is not a KML file. Export it again.", "file")
            parents.append(element)
            continue
        parents.pop()
        if element.tag == "Placemark":
            placemarks.append((element.tag, _shape(element), _values(element), parents[::-1]))
            element.clear()
        elif element.tag == _LINK or element.tag in _PICTURES:
            others.append((element.tag, _NOTHING, _values(element), parents[::-1]))
    name_of = cache(lambda folder: cell_text(folder.findtext("name")))  # a folder's name may follow its placemarks
    for number, (tag, shape, values, around) in enumerate([*placemarks, *others], 1):
        folders = tuple(name_of(folder) for folder in around if folder.tag != "kml")
        cells = {DRAWING_LAYER: next(iter(folders), "")} | {name: cell_text(cell) for name, cell in values.items()}
        flaw = "This is a link to another file, which barnsite does not follow." if tag == _LINK else ""
        yield LayerRow(number, shape, cells, folders, is_annotation=tag in _PICTURES, flaw=flaw)


def _values(placemark: Element) -> dict[str, str | None]:
    """Its name and its data, which ArcGIS writes as a table in the description."""
    description = placemark.findtext("description") or ""
    table = _TABLE_ROW.findall(description)
    prose = "" if table else html.unescape(_TAG.sub(" ", description)).strip()
    values = {html.unescape(name).strip(): html.unescape(cell).replace("<Null>", "") for name, cell in table}
    return {
        **{key: value for key, value in [("Name", placemark.findtext("name")), ("Remarks", prose)] if value},
        **values,
        **{data.get("name", ""): data.findtext("value") for data in placemark.iter("Data")},
        **{data.get("name", ""): data.text for data in placemark.iter("SimpleData")},
    }


def _shape(placemark: Element) -> Shape:
    parts = list(_parts(placemark))
    drawn = [part for part in parts if not isinstance(part, shapely.Point)]
    if drawn and len(parts) == len(drawn) + 1:  # one point within another shape only anchors the label
        around = shapely.GeometryCollection(drawn).envelope
        parts = [part for part in parts if not (isinstance(part, shapely.Point) and around.intersects(part))]
    return parts[0] if len(parts) == 1 else shapely.GeometryCollection(parts)


def _parts(parent: Element) -> Iterator[Shape]:
    for element in parent:
        match element.tag:
            case "MultiGeometry" | "MultiTrack":
                yield from _parts(element)
            case "Polygon" | "LinearRing":
                yield polygon(_positions(element))
            case "LineString":
                yield shapely.LineString(flat(_positions(element)[0]))
            case "Point":
                yield shapely.Point(flat(_positions(element)[0])[0])
            case "Track":
                walked = flat([(found.text or "").split() for found in element.iter("coord")])
                yield shapely.LineString(walked) if len(walked) > 1 else shapely.Point(walked[0])
            case "Model":
                yield shapely.Point(flat([[element.findtext(f"Location/{axis}", "") for axis in _AXES]])[0])


def _positions(element: Element) -> list[NDArray[np.float64]]:
    """Each list of coordinates in an element, a polygon's outer ring first."""
    ordered = sorted(element, key=lambda child: child.tag != "outerBoundaryIs")
    texts = (found.text or "" for child in ordered for found in child.iter("coordinates"))
    return [np.fromiter(_numbers(text), float).reshape(-1, 2) for text in texts]


def _numbers(coordinates: str) -> Iterator[float]:
    for position in _POSITION.finditer(coordinates):
        longitude, latitude, *_ = position[0].split(",")
        yield from (float(longitude), float(latitude))
