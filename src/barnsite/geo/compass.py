"""Directions, by the eight points of the compass."""

import math
from collections.abc import Sequence

POINTS = {
    "N": "north",
    "NE": "northeast",
    "E": "east",
    "SE": "southeast",
    "S": "south",
    "SW": "southwest",
    "W": "west",
    "NW": "northwest",
}


def bearing(start: Sequence[float], end: Sequence[float]) -> float:
    """Degrees clockwise from north."""
    return math.degrees(math.atan2(end[0] - start[0], end[1] - start[1])) % 360


def point_of(degrees: float) -> str:
    """The nearest of `POINTS`."""
    return list(POINTS)[round(degrees / 45) % 8]


def turn(first: float, second: float) -> float:
    """The angle between two bearings, from 0 to 180."""
    return abs((second - first + 180) % 360 - 180)
