"""Cutting a line at its corners, so that each side of a farm can be judged on its own."""

from itertools import pairwise

import numpy as np
import shapely
from shapely import LinearRing, LineString

from barnsite.geo.compass import bearing, turn
from barnsite.geo.systems import Shape

_JOG_FT = 10
"""A jog or a wobble smaller than this makes no corner."""
_CORNER_DEGREES = 35
_BEND_DEGREES = 65
"""A curve that has turned this far becomes another side."""


def sides_of(land: Shape) -> list[LineString]:
    """The sides of some land, each drawn with the land on its right."""
    polygons = shapely.get_parts(shapely.orient_polygons(land, exterior_cw=True))
    return [side for ring in shapely.get_rings(polygons) for side in cut_at_corners(_from_a_corner(ring))]


def _from_a_corner(ring: LinearRing) -> LineString:
    points = shapely.get_coordinates(ring)[:-1]
    farthest = int(np.argmax(np.hypot(*(points - shapely.get_coordinates(ring.centroid)).T)))
    return LineString([*points[farthest:], *points[: farthest + 1]])


def cut_at_corners(line: LineString) -> list[LineString]:
    points = list(line.coords)
    rough = list(line.simplify(_JOG_FT).coords)
    cuts, position = [0], 0
    first = last = bearing(rough[0], rough[1])
    for corner, following in pairwise(rough[1:]):
        position, heading = points.index(corner, position + 1), bearing(corner, following)
        if turn(last, heading) > _CORNER_DEGREES or turn(first, heading) > _BEND_DEGREES:
            cuts.append(position)
            first = heading
        last = heading
    return [LineString(points[start : end + 1]) for start, end in pairwise([*cuts, len(points) - 1])]
