"""Cutting a line at its corners, so that each side of a farm can be judged on its own."""

from itertools import pairwise

import numpy as np
import shapely
from shapely import LinearRing, LineString

from barnsite.geo.compass import bearing, turn
from barnsite.geo.systems import Shape

_JOG_FT = 10
"""A jog or a wobble smaller than this makes no corner."""
CORNER_DEGREES = 35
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


def straight_runs(line: LineString) -> list[LineString]:
    """A line in pieces, each of which is straight but for its jogs."""
    points, cuts = list(line.coords), [0]
    for corner in line.simplify(_JOG_FT).coords[1:-1]:
        cuts.append(points.index(corner, cuts[-1] + 1))
    return [LineString(points[start : end + 1]) for start, end in pairwise([*cuts, len(points) - 1])]


def heading_of(run: LineString) -> float:
    return bearing(run.coords[0], run.coords[-1])


def cut_at_corners(line: LineString) -> list[LineString]:
    runs = straight_runs(line)
    sides, first = [list(runs[0].coords)], heading_of(runs[0])
    for last, run in pairwise(runs):
        heading = heading_of(run)
        if turn(heading_of(last), heading) > CORNER_DEGREES or turn(first, heading) > _BEND_DEGREES:
            sides.append(list(run.coords))
            first = heading
        else:
            sides[-1] += run.coords[1:]
    return list(map(LineString, sides))
