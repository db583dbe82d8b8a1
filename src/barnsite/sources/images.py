"""An aerial photo or a grid of elevations, from an ArcGIS image service."""

from dataclasses import dataclass
from typing import Literal

from barnsite.geo.systems import Bounds
from barnsite.sources.arcgis import WKID
from barnsite.sources.client import Client, ServiceError

_KINDS: dict[str, tuple[dict[str, str], tuple[bytes, ...], int]] = {
    "jpg": ({"format": "jpg"}, (b"\xff\xd8\xff",), 2_400),
    "tif": ({"format": "tiff", "pixelType": "F32"}, (b"II*\0", b"MM\0*"), 800),
}
"""For each ending: how it is asked for, how its file starts, and its width in pixels."""


@dataclass(frozen=True, slots=True)
class Raster:
    content: bytes
    ending: str
    box: Bounds
    """What it covers. It is square, as the picture is, so that the server stretches neither."""
    pixels: int
    """Along each side."""


def raster(client: Client, service: str, around: Bounds, ending: Literal["jpg", "tif"]) -> Raster:
    options, starts, pixels = _KINDS[ending]
    box = _square(around)
    query = {
        "bbox": ",".join(map(str, box)),
        "bboxSR": WKID,
        "imageSR": WKID,
        "size": f"{pixels},{pixels}",
        "f": "image",
    }
    content = client.content(f"{service}/exportImage", query | options)
    if not content.startswith(starts):
        raise ServiceError("It sent something else in place of a picture.", has_moved=True)
    return Raster(content, ending, box, pixels)


def _square(box: Bounds) -> Bounds:
    west, south, east, north = box
    x, y, half = round((west + east) / 2), round((south + north) / 2), round(max(east - west, north - south) / 2) + 1
    return x - half, y - half, x + half, y + half
