"""What was fetched, saved as ordinary files, with the keys by which an application names them."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
import pyogrio.raw
import shapely
from pyogrio.errors import DataLayerError, DataSourceError

from barnsite.core.errors import refusal
from barnsite.files.disk import replacing, write_bytes
from barnsite.geo.systems import as_array
from barnsite.sources.arcgis import SYSTEM, ServedFeature
from barnsite.sources.catalog import RECIPES
from barnsite.sources.directory import Service
from barnsite.sources.images import Raster


def save_layer(folder: Path, service: Service, records: Sequence[ServedFeature], today: date) -> dict[str, Any]:
    """Its keys under `site`, with the file's path from `folder`'s parent. It is never declared complete."""
    path = folder / f"{service.key}.gpkg"
    write_records(path, records)
    settings = RECIPES[service.key].settings(records) if service.key in RECIPES else {}
    accuracy = {"accuracy_ft": service.accuracy_ft} if service.accuracy_ft else {}
    return {"file": f"{folder.name}/{path.name}", **settings, **accuracy, "fetched": _provenance(service, today)}


def save_raster(folder: Path, service: Service, raster: Raster, today: date) -> Path:
    """With the companion file from which a GIS takes its place on the map and its credit."""
    path, (west, _, east, north) = folder / f"{service.key}.{raster.ending}", raster.box
    step, about = (east - west) / raster.pixels, Element("PAMDataset")
    SubElement(about, "SRS").text = SYSTEM
    SubElement(about, "GeoTransform").text = f"{west}, {step}, 0, {north}, 0, {-step}"
    metadata = SubElement(about, "Metadata")
    for key, text in {"CREDIT": service.credit, "SOURCE": service.addresses[0], "FETCHED_ON": str(today)}.items():
        SubElement(metadata, "MDI", key=key).text = text
    write_bytes(path.with_name(f"{path.name}.aux.xml"), tostring(about))
    write_bytes(path, raster.content)
    return path


def write_records(path: Path, records: Sequence[ServedFeature]) -> None:
    names = list(dict.fromkeys(name for record in records for name in record.cells)) or ["name"]
    columns = [np.array([record.cells.get(name, "") for record in records], dtype=object) for name in names]
    shapes = as_array(None if record.shape.is_empty else record.shape for record in records)  # type: ignore[misc]
    with replacing(path) as scratch:
        try:
            options = {"layer": path.stem, "driver": "GPKG", "crs": SYSTEM, "geometry_type": "Unknown"}
            pyogrio.raw.write(scratch, shapely.to_wkb(shapes), columns, names, **options)
        except (DataSourceError, DataLayerError) as error:
            raise refusal(path, f"The layer cannot be written: {error}") from None


def _provenance(service: Service, today: date) -> dict[str, object]:
    return {"on": today, "credit": service.credit, "source": list(service.addresses)}
