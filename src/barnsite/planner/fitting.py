"""The nearest place where a footprint lies wholly within some room, as drawn or turned."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import affinity

from barnsite.geo.site import Site
from barnsite.geo.systems import Shape
from barnsite.planner.area import areas_in, around

_Points = NDArray[np.float64]
_GAP_FT = 1
"""Kept from other structures and from water, so that nothing touches."""
_HOUSE_FT = 30
"""Kept from a home that the map shows only as a point."""
_PLAY_FT = 0.02
_ROUNDS = 60
_STEP_DEGREES = 5
_EDGES = 6
_WORTH_TURNING = 0.8
"""A turn must save a fifth of the way to be worth a new drawing."""


@dataclass(frozen=True, slots=True)
class Placement:
    east_ft: float = 0
    north_ft: float = 0
    clockwise: float = 0
    """Degrees, about the footprint's centre."""

    @property
    def feet(self) -> float:
        return math.hypot(self.east_ft, self.north_ft)

    def of(self, shape: Shape, centre: shapely.Point | None = None) -> Shape:
        turned = affinity.rotate(shape, -self.clockwise, centre or shape.centroid) if self.clockwise else shape
        return affinity.translate(turned, self.east_ft, self.north_ft)

    def travel_ft(self, footprint: Shape) -> float:
        """The farthest that any point of the footprint goes."""
        moves = shapely.get_coordinates(self.of(footprint)) - shapely.get_coordinates(footprint)
        return float(np.hypot(*moves.T).max())


def room_in(area: Shape, site: Site, moving: set[str]) -> Shape:
    """Some area, less whatever else stands or flows there."""
    if area.is_empty:
        return area
    taken: list[Shape] = [
        shape.buffer(_GAP_FT, join_style="mitre") for id_, shape in site.footprints.items() if id_ not in moving
    ]
    taken += [building.shape.buffer(_GAP_FT, join_style="mitre") for building in site.drawing.buildings]
    for target, gap in (("navigable_stream", _GAP_FT), ("neighbor", _HOUSE_FT)):
        taken += [around(site.layers[target], gap, area)] if target in site.layers else []
    return area.difference(shapely.union_all(taken)) if taken else area


def nearest_fit(footprint: Shape, room: Shape) -> Placement | None:
    """The placement in which the footprint travels least. None if it fits at none of the angles tried."""
    shapely.prepare(room)
    if room.covers(footprint):
        return Placement()
    inner = _wide_enough(room.buffer(-_PLAY_FT, join_style="mitre"), footprint)
    best, least = None, math.inf
    for angle in () if inner.is_empty else _angles(footprint, inner):
        turn = Placement(clockwise=angle)
        if turn.travel_ft(footprint) >= least:
            break
        if shift := _shortest_shift(turn.of(footprint), inner, room, least):
            placement = Placement(*shift, angle)
            if (travel := placement.travel_ft(footprint)) < least:
                best, least = placement, travel * (0.95 if angle else _WORTH_TURNING)
    return best and _in_whole_feet(best, footprint, room)


def least_turn(footprint: Shape, room: Shape) -> Placement | None:
    """The smallest turn in whole degrees that brings a footprint within the room where it stands."""
    if not room.intersects(footprint.centroid):
        return None
    turns = (
        Placement(clockwise=sign * degrees) for degrees in range(1, _period(footprint) // 2 + 1) for sign in (1, -1)
    )
    return next((turn for turn in turns if room.covers(turn.of(footprint))), None)


def widest_circle(shape: Shape) -> shapely.LineString:
    """Its radius, drawn from its centre."""
    return shapely.maximum_inscribed_circle(shapely.MultiPolygon(list(shapely.get_parts(shape))), 0.5)


def _wide_enough(room: Shape, footprint: Shape) -> Shape:
    """The pieces that could hold the footprint's area and its widest circle."""
    radius = widest_circle(footprint).length
    pieces = (piece for piece in shapely.get_parts(room) if piece.area >= footprint.area)
    return shapely.MultiPolygon([piece for piece in pieces if not piece.buffer(-0.98 * radius).is_empty])


def _period(footprint: Shape) -> int:
    """The turn after which it looks the same."""
    for degrees in (_STEP_DEGREES, 90, 180):
        if Placement(clockwise=degrees).of(footprint).difference(footprint).area < footprint.area / 500:
            return degrees
    return 360


def _angles(footprint: Shape, room: Shape) -> list[float]:
    """Even steps, and the turns that lay the footprint along the room's longest sides. The smallest first."""
    period = _period(footprint)
    (own,) = _bearings(shapely.oriented_envelope(footprint), 1)
    along = (side - own + quarter for side in _bearings(room.simplify(1), _EDGES) for quarter in range(0, 360, 90))
    angles = [*range(0, period, _STEP_DEGREES), *(along if period > _STEP_DEGREES else ())]
    return sorted({round((angle + period / 2) % period - period / 2, 1) for angle in angles}, key=lambda a: (abs(a), a))


def _bearings(shape: Shape, count: int) -> list[float]:
    rings = shapely.get_rings(shapely.get_parts(shape))
    sides = np.concatenate([np.diff(shapely.get_coordinates(ring), axis=0) for ring in rings])
    longest = sides[np.argsort(-np.hypot(*sides.T), kind="stable")[:count]]
    return [math.degrees(math.atan2(east, north)) for east, north in longest]


def _shortest_shift(footprint: Shape, inner: Shape, room: Shape, within_ft: float) -> tuple[float, float] | None:
    """Keeps the set of shifts not yet ruled out, tries the shortest, and rules out all that fail in the same way.

    A corner that lands outside rules out every shift that leaves it outside. A point of forbidden land that is
    covered rules out every shift that covers it.
    """
    if math.isfinite(within_ft):
        inner = areas_in(inner.intersection(footprint.envelope.buffer(within_ft, join_style="mitre")))
    corners, origin = shapely.get_coordinates(footprint), shapely.Point(0, 0)
    mirrored = shapely.transform(footprint, np.negative)
    shifts = _shifted(inner, -corners[0])
    for _ in range(_ROUNDS):
        if shifts.is_empty:
            return None
        shift = shapely.get_coordinates(shapely.shortest_line(origin, shifts))[1]
        placed = _shifted(footprint, shift)
        if np.hypot(*shift) > within_ft:
            return None
        if room.covers(placed):
            return float(shift[0]), float(shift[1])
        outside = corners[~shapely.intersects_xy(room, *(corners + shift).T)]
        if len(outside):
            worst = outside[np.argmax(shapely.distance(room, shapely.points(outside + shift)))]
            shifts = areas_in(shifts.intersection(_shifted(inner, -worst)))
        else:
            shifts = shifts.difference(shapely.union_all(list(_covering(placed.difference(inner), mirrored))))
    return None


def _covering(forbidden: Shape, mirrored: Shape) -> Iterator[Shape]:
    """Shifts that would lay the footprint over some of the forbidden land."""
    for piece in shapely.get_parts(forbidden):
        points = shapely.get_coordinates(piece)
        if _is_convex(mirrored) and _is_convex(piece):
            sums = points[:, None] + shapely.get_coordinates(mirrored)
            yield shapely.linestrings(sums.reshape(-1, 2)).convex_hull  # type: ignore[union-attr]
        else:
            points = np.vstack([points[:: len(points) // 24 + 1], piece.point_on_surface().coords])
            yield from (_shifted(mirrored, point) for point in points)


def _is_convex(shape: Shape) -> bool:
    return math.isclose(shape.area, shape.convex_hull.area, rel_tol=1e-6)


def _shifted(shape: Shape, by: _Points) -> Shape:
    return shapely.transform(shape, lambda points: points + by)


def _in_whole_feet(exact: Placement, footprint: Shape, room: Shape) -> Placement:
    """A placement that is easy to stake out: toward a point of the compass, or else by whole feet each way."""
    heading = math.radians(45 * round(math.degrees(math.atan2(exact.east_ft, exact.north_ft)) / 45))
    lengths = range(math.floor(exact.feet), math.ceil(exact.feet * 1.02) + 1)
    shifts = [(round(feet * math.sin(heading), 6), round(feet * math.cos(heading), 6)) for feet in lengths]
    for step in (1, 0.1):
        east, north = round(exact.east_ft / step), round(exact.north_ft / step)
        near = [(round((east + x) * step, 1), round((north + y) * step, 1)) for x in range(-2, 3) for y in range(-2, 3)]
        shifts += sorted(near, key=lambda shift: math.hypot(*shift))
    placements = (Placement(*shift, exact.clockwise) for shift in shifts)
    return next((placement for placement in placements if room.covers(placement.of(footprint))), exact)
