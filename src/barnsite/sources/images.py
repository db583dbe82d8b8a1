"""Pictures from an ArcGIS image service."""

from dataclasses import dataclass, field

from barnsite.files.pictures import describe_photo
from barnsite.geo.systems import Bounds
from barnsite.sources import limits
from barnsite.sources.arcgis import WKID
from barnsite.sources.client import Client, ServiceError

_METRES_A_PIXEL = 0.6
"""As fine as the national aerial photos are."""
_MOST_PIXELS = 3_000


@dataclass(frozen=True, slots=True)
class AerialPhoto:
    content: bytes = field(repr=False)
    ending: str
    box: Bounds


def aerial_photo(client: Client, service: str, around: Bounds) -> AerialPhoto:
    box = square(around)
    pixels = min(round((box[2] - box[0]) / _METRES_A_PIXEL), _MOST_PIXELS)
    content = exported(client, service, box, pixels, format="jpg")
    try:
        media_type, width, height = describe_photo(content)
    except ValueError:
        raise no_picture() from None
    if width != height:
        raise ServiceError("Its picture does not have the shape that was asked for, so it cannot be placed.")
    return AerialPhoto(content, "png" if media_type == "image/png" else "jpg", box)


def exported(client: Client, service: str, box: Bounds, pixels: int, **options: str) -> bytes:
    query = {"bbox": ",".join(map(str, box)), "bboxSR": WKID, "imageSR": WKID, "size": f"{pixels},{pixels}"}
    return client.content(f"{service}/exportImage", {**query, **options, "f": "image"}, limits.PICTURE_BYTES)


def no_picture() -> ServiceError:
    return ServiceError("It sent something else in place of a picture.", has_moved=True)


def square(box: Bounds) -> Bounds:
    """A server widens a box to the shape of its picture without saying so, and therefore both are square."""
    west, south, east, north = box
    x, y, half = round((west + east) / 2), round((south + north) / 2), round(max(east - west, north - south) / 2) + 1
    return x - half, y - half, x + half, y + half
