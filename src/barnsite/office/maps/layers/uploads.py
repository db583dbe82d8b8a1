"""From uploaded files to a county's layer. Nothing is kept of an upload that is refused."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path, PurePosixPath

import numpy as np
import shapely
from django.core.files import File
from django.db import transaction

from barnsite.core.words import fold, listed
from barnsite.files.disk import Folder
from barnsite.files.layers import archives
from barnsite.files.layers.datasets import LayerError
from barnsite.files.layers.layer import OpenLayer
from barnsite.geo.systems import LONGITUDE_LATITUDE, Bounds, as_array, reproject_bounds
from barnsite.office import store
from barnsite.office.maps.layers.opening import opened, scratch_folder
from barnsite.office.maps.models import CountyLayer
from barnsite.office.paths import Data
from barnsite.siting.documents.site import Layer

INDEXED_FROM = 2_000
"""A layer of this many features is kept as a GeoPackage, of which a farm's surroundings are read at once."""


@dataclass(frozen=True, slots=True)
class StoredLayer:
    name: str
    """Of the file as it was uploaded."""
    block: Data
    columns: list[str]
    count: int
    bounds: Bounds
    """In degrees."""


def stored_layer(
    county: str,
    role: str,
    files: Mapping[str, "File[bytes]"],
    how: Data,
    try_out: Callable[[OpenLayer], None],
    *,
    indexed: bool = True,
) -> StoredLayer:
    """`how` holds the `layer` and the `crs` that a file may need. Raises `LayerError`, as `try_out` may.

    A drawing whose text names its outlines must not be `indexed`, since that keeps only the shapes and the columns.
    """
    with scratch_folder() as scratch:
        parts = {store.safe_name(name): _spooled(file, scratch / store.safe_name(name)) for name, file in files.items()}
        name = _main_file(list(parts))
        with opened(role, Layer.model_validate(how | {"file": name}), county, Folder(scratch, confined=True)) as layer:
            if not (extent := layer.extent):
                raise LayerError("The layer holds no features. If the county has none, say so on each farm's map.")
            try_out(layer)
            if indexed and not name.lower().endswith(".gpkg") and _is_worth_indexing(layer):
                block = {"file": store.put(f"{role}.gpkg", _indexed(layer, scratch / "indexed" / f"{role}.gpkg"))}
            else:
                block = how | {"file": f"{store.put_together(parts)}/{name}"}
    bounds = reproject_bounds(extent.bounds, layer.system, LONGITUDE_LATITUDE)
    return StoredLayer(name, block, list(layer.dataset.columns), layer.dataset.count, bounds)


def take_upload(county: str, role: str, files: Mapping[str, "File[bytes]"], how: Data, by: str = "") -> CountyLayer:
    """Raises `LayerError`."""
    stored = stored_layer(county, role, files, how, _check_in_county)
    with transaction.atomic():
        CountyLayer.objects.filter(county=county, role=role, ready=False).delete()
        return CountyLayer.objects.create(county=county, role=role, by=by, **asdict(stored))


def _check_in_county(layer: OpenLayer) -> None:
    layer.check_in_county(filter(None, [layer.extent]), "Its features are")


def put_in_use(layer: CountyLayer, block: Data, account: Sequence[str] = ()) -> None:
    with transaction.atomic():
        CountyLayer.objects.filter(county=layer.county, role=layer.role).exclude(pk=layer.pk).delete()
        layer.block, layer.account, layer.ready = block, list(account), True
        layer.save()


def _spooled(file: "File[bytes]", path: Path) -> Path:
    with path.open("wb") as copy:
        copy.writelines(file.chunks())
    return path


def _main_file(names: list[str]) -> str:
    """The one file that the others, like a Shapefile's, go with."""
    if len(names) == 1:
        return names[0]
    if any(archives.GEODATABASE_FILE.fullmatch(name) for name in names):
        raise LayerError("A File Geodatabase is a folder. Zip the whole .gdb folder, and upload the zip file.")
    if len(layers := [name for name in names if PurePosixPath(name).suffix.lower() in (".shp", ".dxf")]) == 1:
        stem = PurePosixPath(layers[0]).stem.lower()
        if all(name.lower().startswith(f"{stem}.") for name in names):
            return layers[0]
    raise LayerError(f"{listed(names[:6])} are not one layer. Upload one file, or all the parts of one Shapefile.")


def _is_worth_indexing(layer: OpenLayer) -> bool:
    """Not if a review would then miss a drawing's text, or a folder or a layer that was not picked."""
    if layer.dataset.count < INDEXED_FROM or layer.rest_of_file or layer.dataset.asides:
        return False
    return not (layer.dataset.is_drawing and any(row.label or layer.passes_over(row) for row in layer.dataset.rows(())))


def _indexed(layer: OpenLayer, path: Path) -> Path:
    """In the layer's own coordinates, in which a feature with no usable place can still be told."""
    import pyogrio

    columns = list({fold(column): column for column in layer.dataset.columns}.values())
    rows = [row for row in layer.as_saved(columns, None) if layer.keeps(row) and not row.is_annotation]
    path.parent.mkdir()
    with warnings.catch_warnings(action="ignore"):
        pyogrio.raw.write(
            path,
            shapely.to_wkb(as_array(row.shape for row in rows)),
            [np.array([row[column] for row in rows], dtype=object) for column in columns],
            columns,
            driver="GPKG",
            layer=layer.key,
            geometry_type="Unknown",
            crs=layer.own_system,
            layer_options={"FID": "barnsite_row", "GEOMETRY_NAME": "barnsite_shape"},
        )
    return path
