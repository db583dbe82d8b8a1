"""Footprints as people size and turn them, and shapes as a browser takes them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

import shapely
from shapely import affinity

from barnsite.core.words import number
from barnsite.geo.compass import bearing
from barnsite.geo.systems import LONGITUDE_LATITUDE, Shape, as_array, reproject
from barnsite.office.paths import Data

_DEGREE_PLACES = 8
"""Finer than the hundredth of a foot to which distances are measured."""
EAST_WEST = 90.0


@dataclass(frozen=True, slots=True)
class Frame:
    """The smallest rectangle around a footprint."""

    length_ft: float
    width_ft: float
    bearing: float
    """Of its length, in degrees clockwise from north, below 180."""
    is_filled: bool

    @classmethod
    def around(cls, footprint: Shape) -> "Frame":
        box = footprint.minimum_rotated_rectangle
        first, second, third = shapely.get_coordinates(box)[:3].tolist()
        sides = [shapely.LineString(ends) for ends in ((first, second), (second, third))]
        width, length = sorted(sides, key=lambda side: round(side.length, 1))
        return cls(length.length, width.length, bearing(*length.coords) % 180, footprint.area > 0.999 * box.area)

    @property
    def size_text(self) -> str:
        """Empty unless the footprint is this rectangle."""
        return f"{tenths(self.length_ft)} x {tenths(self.width_ft)} ft" if self.is_filled else ""

    @property
    def bearing_text(self) -> str:
        return tenths(round(self.bearing, 1) % 180)


def tenths(value: float) -> str:
    return number(Decimal(value), 1)


def rectangle(centre: Shape, length_ft: float, width_ft: float, towards: float) -> Shape:
    upright = shapely.box(-width_ft / 2, -length_ft / 2, width_ft / 2, length_ft / 2)
    return affinity.translate(turned(upright, towards), *centre.coords[0])


def turned(shape: Shape, clockwise: float) -> Shape:
    return affinity.rotate(shape, -clockwise, origin="centroid")


def centred(shape: Shape, centre: Shape) -> Shape:
    (x, y), (to_x, to_y) = shape.centroid.coords[0], centre.coords[0]
    return affinity.translate(shape, to_x - x, to_y - y)


def place_text(point: Shape, system: str) -> str:
    longitude, latitude = reproject(point, system, LONGITUDE_LATITUDE).coords[0]
    return f"{latitude:.6f}, {longitude:.6f}"


def in_degrees(shapes: Iterable[Shape], system: str) -> list[Data]:
    """As GeoJSON geometries."""
    degrees = reproject(as_array(shapes), system, LONGITUDE_LATITUDE)
    rounded = shapely.transform(degrees, lambda points: points.round(_DEGREE_PLACES))
    return [json.loads(text) for text in shapely.to_geojson(rounded)]
