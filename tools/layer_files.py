"""Writes features in each map format that barnsite reads, for the examples, the tests and the benchmark."""

import json
import warnings
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyogrio
import shapely

from barnsite.geo.systems import LONGITUDE_LATITUDE, as_array, reproject

Features = Sequence[tuple[shapely.Geometry, Mapping[str, object]]]

_DRIVERS = {".gpkg": "GPKG", ".shp": "ESRI Shapefile", ".gdb": "OpenFileGDB", ".kml": "KML", ".dxf": "DXF"}
_WRITTEN_ON = (2026, 1, 15, 0, 0, 0)


def write_layer(path: Path, features: Features, drawn_in: str, saved_in: str | None = None, layer: str = "") -> Path:
    """The suffix picks the format. A DXF file keeps one column, as each entity's layer; `.zip` holds a Shapefile."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix in (".zip", ".kmz"):
        with TemporaryDirectory() as scratch:
            inner = "doc.kml" if path.suffix == ".kmz" else f"{path.stem}/{path.stem}.shp"
            write_layer(Path(scratch, inner), features, drawn_in, saved_in, layer or path.stem)
            return zip_folder(Path(scratch), path)
    system = LONGITUDE_LATITUDE if path.suffix == ".kml" else saved_in or drawn_in
    if path.suffix == ".geojson":
        path.write_text(json.dumps(as_geojson(features, drawn_in, system)) + "\n", "utf-8")
        return path
    shapes = reproject(as_array(shape for shape, _ in features), drawn_in, system)
    columns = {name: [values.get(name) for _, values in features] for _, values in features[:1] for name in values}
    if path.suffix == ".dxf":
        shapes = np.where(shapely.get_dimensions(shapes) == 2, shapely.boundary(shapes), shapes)
        columns = {"Layer": next(iter(columns.values()))}
    _write(path, shapes, columns, system, layer or path.stem)
    return path


def _write(path: Path, shapes: np.ndarray, columns: Mapping[str, list[object]], system: str, layer: str) -> None:
    kinds = sorted({shape.geom_type for shape in shapes}, key=len) or ["Point"]
    cells = [np.array(column, float if isinstance(column[0], float) else object) for column in columns.values()]
    pyogrio.set_gdal_config_options({"OGR_CURRENT_DATE": "2026-01-15T00:00:00.000Z"})
    with warnings.catch_warnings(action="ignore"):
        pyogrio.raw.write(
            path,
            shapely.to_wkb(shapes),
            cells,
            list(columns),
            layer=layer,
            driver=_DRIVERS[path.suffix],
            geometry_type=kinds[-1],
            crs=system,
            encoding=None if path.suffix == ".dxf" else "UTF-8",
            layer_options={"DBF_DATE_LAST_UPDATE": "2026-01-15"} if path.suffix == ".shp" else None,
        )


def as_geojson(features: Features, drawn_in: str, saved_in: str = LONGITUDE_LATITUDE) -> dict[str, object]:
    def feature(shape: shapely.Geometry, values: Mapping[str, object]) -> dict[str, object]:
        rounded = shapely.transform(reproject(shape, drawn_in, saved_in), lambda points: points.round(9))
        return {"type": "Feature", "properties": dict(values), "geometry": json.loads(shapely.to_geojson(rounded))}

    named = {} if saved_in == LONGITUDE_LATITUDE else {"crs": {"type": "name", "properties": {"name": saved_in}}}
    return {"type": "FeatureCollection", **named, "features": [feature(*each) for each in features]}


def zip_folder(folder: Path, path: Path) -> Path:
    with zipfile.ZipFile(path, "w") as archive:
        for file in sorted(file for file in folder.rglob("*") if file.is_file()):
            member = zipfile.ZipInfo(file.relative_to(folder).as_posix(), _WRITTEN_ON)
            archive.writestr(member, file.read_bytes(), zipfile.ZIP_DEFLATED)
    return path
