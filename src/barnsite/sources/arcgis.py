"""The features of an ArcGIS layer. Their ids are asked for first, so that it is known whether every one arrived."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Lock
from typing import Any

import numpy as np
import shapely

from barnsite.core.words import fold
from barnsite.geo.systems import Bounds, Shape, reproject
from barnsite.sources import limits
from barnsite.sources.client import Client, ServiceError, as_text, shown, unexpected_replies

SYSTEM = "EPSG:3071"
"""Wisconsin Transverse Mercator, in metres. Everything is asked for and saved in it."""
WKID = 3071
METRES_PER_FOOT = 0.3048
_CONVERTED = {4326: "EPSG:4326", 4269: "EPSG:4269", 3857: "EPSG:3857", 102100: "EPSG:3857"}
"""What a server may answer in if it ignores the system that was asked for."""
_ON_THE_MAP_M = 5_000_000
"""A position that is farther than this from the system's origin is no place."""
_LARGEST_BATCH = 500
_BATCHES_AT_ONCE = 3
_LONGEST_TEXT = 500


@dataclass(frozen=True, slots=True)
class ServedFeature:
    """One feature as a service gave it. One without a shape is kept, for the layer's reader to account for."""

    shape: Shape
    cells: Mapping[str, str]


class Headway:
    """Counts one layer's features as they are listed and as they arrive, and holds the layer to its limits."""

    def __init__(self, tell: Callable[[int, int], None] = lambda arrived, listed: None) -> None:
        self._tell, self._lock = tell, Lock()
        self._listed = self._arrived = self._positions = 0

    def expect(self, count: int) -> None:
        with self._lock:
            self._listed += count
            self._tell(self._arrived, self._listed)

    def arrive(self, features: Sequence[ServedFeature]) -> None:
        with self._lock:
            self._arrived += len(features)
            self._positions += sum(int(shapely.get_num_coordinates(each.shape)) for each in features)
            self._tell(self._arrived, self._listed)
        if self._positions > limits.POSITIONS:
            raise ServiceError(f"Its shapes have more than the limit of {limits.POSITIONS:,} points.")


def within(box: Bounds) -> dict[str, object]:
    """The query for all that touches a box."""
    envelope = ",".join(f"{edge:.2f}" for edge in box)
    spatial = {"geometryType": "esriGeometryEnvelope", "spatialRel": "esriSpatialRelIntersects", "inSR": WKID}
    return {"where": "1=1", "geometry": envelope, **spatial}


def sql_text(text: str) -> str:
    """Text for a `where`, in which it stays text."""
    return "'" + text.replace("'", "''") + "'"


class FeatureService:
    def __init__(self, client: Client, address: str, headway: Headway | None = None) -> None:
        self._client, self._address, self._headway = client, address, headway or Headway()
        with unexpected_replies():
            described = client.json(address, {"f": "json"})
            fields = described["fields"]
            self._columns = {fold(name := as_text(field["name"], _LONGEST_TEXT)): name for field in fields}
            ids = (field["name"] for field in fields if field.get("type") == "esriFieldTypeOID")
            id_column = described.get("objectIdField") or next(ids, None) or self._columns["objectid"]
            self._id_column = as_text(id_column, _LONGEST_TEXT)
            self._batch = max(1, min(int(described.get("maxRecordCount") or _LARGEST_BATCH), _LARGEST_BATCH))

    def column(self, name: str) -> str | None:
        """A column as this layer spells it."""
        return self._columns.get(fold(name))

    def require(self, name: str) -> str:
        if (column := self.column(name)) is None:
            raise ServiceError(
                f"It has no column {name}, so its address may now lead to a different layer.", has_moved=True
            )
        return column

    def records(self, queries: Sequence[Mapping[str, object]], columns: Sequence[str]) -> list[ServedFeature]:
        """All that answer any of the queries. Only these columns are asked for, since some hold private matters."""
        asked = {name: column for name in columns if (column := self.column(name))}
        with ThreadPoolExecutor(_BATCHES_AT_ONCE) as pool:
            ids = sorted(_not_too_many(set[int]().union(*pool.map(self._ids, queries))))
            self._headway.expect(len(ids))
            batches = [ids[start : start + self._batch] for start in range(0, len(ids), self._batch)]
            return [record for batch in pool.map(lambda each: self._whole(each, asked), batches) for record in batch]

    def _ids(self, query: Mapping[str, object]) -> set[int]:
        """Some servers cut even the list of ids short. It is then asked for page by page."""
        ids: set[int] = set()
        page: dict[str, object] = {}
        with unexpected_replies():
            for _ in range(limits.PAGES_OF_IDS):
                reply = self._query({**query, "returnIdsOnly": "true", **page})
                before = len(ids)
                ids = _not_too_many(ids.union(map(int, _list(reply["objectIds"]))))
                if not reply.get("exceededTransferLimit"):
                    return ids
                if len(ids) == before:
                    break
                page = {"resultOffset": len(ids)}
        raise ServiceError("It says that there are more features, and does not list them.")

    def _whole(self, ids: Sequence[int], columns: Mapping[str, str]) -> list[ServedFeature]:
        """A reply may be short. What it lacks is asked for again, for as long as each reply brings something."""
        arrived: dict[int, ServedFeature] = {}
        while lacking := [id_ for id_ in ids if id_ not in arrived]:
            if not (new := self._some(lacking, columns)):
                raise ServiceError(f"It did not send at least {len(lacking):,} of the features that it listed.")
            arrived |= new
            self._headway.arrive(list(new.values()))
        return [arrived[id_] for id_ in ids]

    def _some(self, ids: Sequence[int], columns: Mapping[str, str]) -> dict[int, ServedFeature]:
        fields = ",".join(dict.fromkeys([self._id_column, *columns.values()]))
        query = {"objectIds": ",".join(map(str, ids)), "outFields": fields, "returnGeometry": "true", "outSR": WKID}
        with unexpected_replies():
            reply, wanted, found = self._query(query), set(ids), {}
            system = _system_of(reply) if reply["features"] else SYSTEM
            for feature in reply["features"]:
                values = feature["attributes"]
                if (id_ := int(values[self._id_column])) in wanted:
                    cells = {name: _text(values.get(column)) for name, column in columns.items()}
                    found[id_] = ServedFeature(on_the_map(_shape(feature.get("geometry")), system), cells)
            return found

    def _query(self, query: Mapping[str, object]) -> Any:
        return self._client.json(f"{self._address}/query", {**query, "f": "json"}, limits.FEATURES_BYTES)


def _list(ids: object) -> list[Any]:
    """Null stands for an empty list. Nothing else does, or a garbled reply would say that nothing is near."""
    if not (ids is None or isinstance(ids, list)):
        raise TypeError("the ids are no list")
    return ids or []


def _not_too_many(ids: set[int]) -> set[int]:
    if len(ids) > limits.FEATURES:
        raise ServiceError(f"It has more than the limit of {limits.FEATURES:,} features here.")
    return ids


def _system_of(reply: Mapping[str, Any]) -> str:
    reference = reply["spatialReference"]
    code = reference.get("latestWkid") or reference["wkid"]
    if code != WKID and code not in _CONVERTED:
        raise ServiceError(f"It answered in the coordinate system {shown(code)}, which was not asked for.")
    return _CONVERTED.get(code, SYSTEM)


def _text(value: object) -> str:
    whole = int(value) if isinstance(value, float) and value.is_integer() else value
    return "" if value is None else as_text(whole, _LONGEST_TEXT)


def on_the_map(shape: Shape, system: str) -> Shape:
    """In `SYSTEM`, or a `ValueError`."""
    moved = reproject(shape, system, SYSTEM)
    if not (np.abs(shapely.get_coordinates(moved)) < _ON_THE_MAP_M).all():
        raise ValueError("a position is no place")
    return moved


def _shape(geometry: Mapping[str, Any] | None) -> Shape:
    def flat(points: Any) -> list[tuple[float, float]]:
        return [(float(point[0]), float(point[1])) for point in points]

    geometry = geometry or {}
    if geometry.get("rings"):
        return _polygon([shapely.LinearRing(flat(ring)) for ring in geometry["rings"]])
    if geometry.get("paths"):
        return shapely.MultiLineString([flat(path) for path in geometry["paths"]])
    if geometry.get("points"):
        return shapely.MultiPoint(flat(geometry["points"]))
    if geometry.get("x") not in (None, "NaN"):
        return shapely.Point(float(geometry["x"]), float(geometry["y"]))
    return shapely.Point()


def _polygon(rings: Sequence[shapely.LinearRing]) -> Shape:
    """Outer rings run clockwise. Any other is a hole in the smallest outer ring around it, if there is one."""
    outers = sorted((shapely.Polygon(ring) for ring in rings if not ring.is_ccw), key=lambda outer: outer.area)
    holes: list[list[shapely.LinearRing]] = [[] for _ in outers]
    astray, counter = [], [ring for ring in rings if ring.is_ccw]
    tree = shapely.STRtree([shapely.make_valid(outer) for outer in outers] if counter else [])
    for ring in counter:
        if (around := min(tree.query(ring, "covered_by").tolist(), default=None)) is None:
            astray.append(shapely.Polygon(ring))
        else:
            holes[around].append(ring)
    parts = [shapely.Polygon(outer.exterior, own) for outer, own in zip(outers, holes, strict=True)]
    return shapely.MultiPolygon([*parts, *astray])
