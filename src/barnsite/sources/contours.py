"""Contour lines, traced on grids of elevations: close together on the farm, and farther apart around it."""

import math

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray

from barnsite.files.pictures import open_picture
from barnsite.geo.systems import Bounds, Shape
from barnsite.sources import images
from barnsite.sources.arcgis import METRES_PER_FOOT, ServedFeature
from barnsite.sources.client import Client, ServiceError

_CLOSE_FT, _WIDE_FT = 2, 10
_PIXELS = 500
_LAND_FT = (500, 2_100)
"""Wisconsin lies between these heights. Anything else stands for a gap in the grid."""
_MOST_CROSSINGS = 2_000_000
"""Of contours with the sides of a grid's cells. Steep country comes to a quarter of this, and noise to far more."""


def contours(client: Client, service: str, close: Bounds, wide: Bounds) -> list[ServedFeature]:
    inner = _traced(client, service, close, _CLOSE_FT)
    outer = _traced(client, service, wide, _WIDE_FT)
    covered = shapely.box(*images.square(close))
    lines = [*inner, *((feet, line.difference(covered)) for feet, line in outer)]
    return [ServedFeature(line, {"elevation_ft": str(feet)}) for feet, line in lines if line.length]


def _traced(client: Client, service: str, around: Bounds, interval: int) -> list[tuple[int, Shape]]:
    west, _, east, north = box = images.square(around)
    feet = _grid(images.exported(client, service, box, _PIXELS, format="tiff", pixelType="F32"))
    if sum(np.nansum(np.abs(np.diff(feet, axis=axis))) for axis in (0, 1)) / interval > _MOST_CROSSINGS:
        raise ServiceError("Its elevations are too uneven to be real ground.")
    step = (east - west) / _PIXELS
    middles = (np.arange(_PIXELS) + 0.5) * step
    tracer = contourpy.contour_generator(west + middles, north - middles, feet, line_type="Separate")
    found = []
    for level in range(math.ceil(np.nanmin(feet) / interval) * interval, math.floor(np.nanmax(feet)) + 1, interval):
        # A ring around a single cell is no landform.
        if lines := [shapely.LineString(np.asarray(line)) for line in tracer.lines(level) if len(line) > 5]:
            found.append((level, shapely.MultiLineString(lines).simplify(step / 4, preserve_topology=False)))
    return found


def _grid(content: bytes) -> NDArray[np.float64]:
    """In feet, from north to south, with NaN in its gaps."""
    try:
        picture = open_picture(content, "TIFF")
    except ValueError:
        raise images.no_picture() from None
    if picture.mode != "F" or picture.size != (_PIXELS, _PIXELS):
        raise ServiceError("It sent a picture in place of the elevations that were asked for.", has_moved=True)
    with np.errstate(invalid="ignore"):
        feet = np.asarray(picture, dtype=np.float64) / METRES_PER_FOOT
    is_land = (feet >= _LAND_FT[0]) & (feet <= _LAND_FT[1])
    if not is_land.any():
        raise ServiceError("It has no elevations for this place.")
    return np.where(is_land, feet, np.nan)
