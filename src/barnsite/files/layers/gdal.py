"""The formats that GDAL reads. `formats` has made sure that it can take each file for nothing else."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from pathlib import Path
from typing import Any

import numpy as np
import pyogrio
import shapely
from pyogrio.errors import DataLayerError, DataSourceError

from barnsite.files.layers import limits
from barnsite.files.layers.datasets import DRAWING_LAYER, LayerError, LayerRow, cell_text, check_count, is_nowhere
from barnsite.geo.systems import Bounds, Shape

_BYTES_A_VERTEX = 16
_FIRST_SLICE, _GROWTH, _SLICE_VERTICES = 2_000, 30, 2_000_000
"""The features read at first, and how each later slice is bounded."""
_GEOPACKAGE_UNPLACED = "coalesce(ST_MinX({0}), 0) = 0"
"""SQLite runs through a table far faster than GDAL does."""


@contextmanager
def _plainly() -> Iterator[None]:
    """GDAL's failures in the user's terms, and its warnings about measures and curves not at all."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (DataSourceError, DataLayerError, UnicodeDecodeError):
        raise LayerError("The file is damaged or cannot be read. Export it again.", "file") from None


def layer_names(path: Path) -> list[str]:
    with _plainly():
        return [name for name, geometry in pyogrio.list_layers(path) if geometry]


class Indexed:
    """A dataset of which only the part that is asked for is read."""

    is_drawing = is_cad = False
    noun = "feature"
    asides: Sequence[LayerRow] = ()

    def __init__(self, path: Path, layer: str | None = None, encoding: str | None = None) -> None:
        self._source = {"layer": layer, "encoding": encoding}
        self._path = path
        with _plainly():
            info = pyogrio.read_info(path, force_feature_count=True, force_total_bounds=True, **self._source)
        self._first = 0 if info["driver"] == "ESRI Shapefile" else 1
        column = info["geometry_name"].replace('"', '""')
        self._maybe_unplaced = _GEOPACKAGE_UNPLACED.format(f'"{column}"') if info["driver"] == "GPKG" else None
        self.columns: Sequence[str] = list(info["fields"])
        self.system: str | None = info["crs"]
        self.count: int = info["features"]
        self.bounds: Bounds | None = info["total_bounds"] if self.count else None

    def rows(self, columns: Sequence[str], window: Shape | None = None) -> list[LayerRow]:
        if isinstance(window, shapely.GeometryCollection):
            return self.numbered(columns, self._touching(window))
        features = limits.FEATURES if window else limits.COUNTY_FEATURES
        check_count(0 if window else self.count, features, "features")
        return self._in_slices(
            lambda start, count: self._read(
                columns=columns, bbox=window and window.bounds, skip_features=start, max_features=count
            ),
            features,
            limits.VERTICES if window else limits.COUNTY_VERTICES,
        )

    def _in_slices(self, read: Callable[[int, int], Any], most_features: int, most_vertices: int) -> list[LayerRow]:
        """Counts as it reads, so that a layer is refused before it fills the memory."""
        slices, features, vertices, count = [], 0, 0, _FIRST_SLICE
        while True:
            slices.append(found := read(features, count))
            features, vertices = features + len(found[1]), vertices + _vertices(found)
            check_count(features, most_features, "features")
            check_count(vertices, most_vertices, "vertices")
            if len(found[1]) < count:
                break
            count = max(1, min(count * _GROWTH, count * _SLICE_VERTICES // (_vertices(found) + 1)))
        rows: dict[int, LayerRow] = {}  # a Shapefile's deleted records make its slices overlap
        while slices:
            rows |= {row.number: row for row in _rows(slices.pop(0), self._first)}
        return [rows[number] for number in sorted(rows)]

    def _touching(self, boxes: Shape) -> list[int]:
        """The features in some boxes, without reading the many that lie between them."""
        with _plainly():
            ids, bounds = pyogrio.read_bounds(self._path, layer=self._source["layer"], bbox=boxes.bounds)
        touching = np.unique(shapely.STRtree(shapely.get_parts(boxes)).query(shapely.box(*bounds))[0])
        check_count(len(touching), limits.FEATURES, "features")
        return list(map(int, ids[touching] + 1 - self._first))

    def unplaced(self) -> list[int]:
        with _plainly():
            ids, boxes = pyogrio.read_bounds(self._path, layer=self._source["layer"], where=self._maybe_unplaced)
        numbers: list[int] = (ids[is_nowhere(boxes.T)] + 1 - self._first).tolist()
        check_count(len(numbers), limits.FEATURES, "features without a shape")
        return numbers

    def cells(self, column: str) -> dict[int, str]:
        _, ids, _, (cells,) = self._read(columns=[column], read_geometry=False)
        return dict(zip((ids + 1 - self._first).tolist(), map(cell_text, cells.tolist()), strict=True))

    def numbered(self, columns: Sequence[str], numbers: Sequence[int]) -> list[LayerRow]:
        ids = [number - 1 + self._first for number in numbers]
        if not ids:
            return []
        return self._in_slices(
            lambda start, count: self._read(columns=columns, fids=ids[start : start + count]), len(ids), limits.VERTICES
        )

    def _read(self, **options: object) -> Any:
        with _plainly():
            return pyogrio.raw.read(self._path, force_2d=True, return_fids=True, **self._source, **options)


def read_dxf(path: Path) -> list[LayerRow]:
    """An entity may give several rows, or none. A block gives one for each thing in it, on that thing's own layer."""
    pyogrio.set_gdal_config_options({"DXF_MERGE_BLOCK_GEOMETRIES": False})
    with _plainly():
        columns = [DRAWING_LAYER, "Text", "PaperSpace", "EntityHandle", "Linetype"]
        found = pyogrio.raw.read(
            path, columns=columns, force_2d=True, return_fids=True, max_features=limits.FEATURES + 1
        )
    check_count(len(found[1]), limits.FEATURES, "features")
    check_count(_vertices(found), limits.VERTICES, "vertices")
    return sorted(_rows(found, 0), key=attrgetter("number"))


def _vertices(found: Any) -> int:
    return sum(map(len, filter(None, found[2]))) // _BYTES_A_VERTEX


def _rows(found: Any, first: int) -> Iterator[LayerRow]:
    about, ids, packed, table = found
    shapes = shapely.from_wkb(packed, on_invalid="fix")
    shapes[shapely.is_missing(shapes)] = shapely.GeometryCollection()
    values: list[dict[str, str]] = [{} for _ in ids]
    for name, cells in zip(about["fields"], table, strict=True):
        for own, cell in zip(values, cells.tolist(), strict=True):
            own[name] = cell_text(cell)
    return map(LayerRow, (ids + 1 - first).tolist(), shapes.tolist(), values)
