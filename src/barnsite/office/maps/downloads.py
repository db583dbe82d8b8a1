"""Handing over what the commands write to a file."""

from collections.abc import Callable, Mapping
from pathlib import Path

from django.http import FileResponse, Http404

from barnsite.office.maps.layers.opening import scratch_folder
from barnsite.office.web import download

PICTURES = {"png": "PNG", "svg": "SVG"}
LAYERS = {"gpkg": "GeoPackage", "geojson": "GeoJSON", "kml": "KML"}
TABLES = {"xlsx": "Workbook", "csv": "CSV"}


def written(name: str, ending: str, offered: Mapping[str, str], write: Callable[[Path], None]) -> FileResponse:
    if ending not in offered:
        raise Http404
    with scratch_folder() as scratch:
        write(path := scratch / f"download.{ending}")
        return download(path.read_bytes(), f"{name}.{ending}")
