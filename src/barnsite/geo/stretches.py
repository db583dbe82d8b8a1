"""The stretches of a road or a line that face a structure from different sides, whatever its pieces are called."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import shapely
from shapely import LineString

from barnsite.geo.features import Feature, gap
from barnsite.geo.growth import NOISE_FT
from barnsite.geo.sides import CORNER_DEGREES, heading_of, straight_runs
from barnsite.geo.systems import Shape

_THICKENED_FT = 1
"""So that a bare line has two edges, as a right-of-way does."""
_STEP_FT = 50
"""A shorter run, such as the step where a right-of-way widens, sets no course."""
_BEHIND_DEGREES = 160
"""An edge that has turned this far away is the back of the road."""
_SHARPEST_DEGREES = 170
"""An edge that turns farther than this goes around the end of the road, and not into a fork."""
_BESIDE_FT = 5
"""A road that only ends at an edge touches less of it than this."""


@dataclass(frozen=True, slots=True)
class FacingStretch:
    run: Shape
    """A straight run of the edge that is in sight of the structure."""
    whole: Shape
    """With the edge on either hand, up to where it bends toward the structure."""

    def feet_to_run(self, shape: Shape) -> float:
        return float(self.run.distance(shape)) + _THICKENED_FT

    def feet_to_whole(self, shape: Shape) -> float:
        return float(self.whole.distance(shape)) + _THICKENED_FT


@dataclass(frozen=True, slots=True)
class _Run:
    line: LineString
    heading: float


def stretches_facing(shape: Shape, pieces: Sequence[Feature], within_ft: float) -> Iterator[FacingStretch]:
    """Those that come within some distance of a shape."""
    window = shape.envelope.buffer(2 * within_ft + max(each.margin_ft for each in pieces), join_style="mitre")
    area = shapely.union_all(
        [each.shape.intersection(window).buffer(each.margin_ft + _THICKENED_FT) for each in pieces]
    )
    core, outside = area.buffer(-_THICKENED_FT / 2), shape.difference(area)
    for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(area, exterior_cw=True))):
        runs = _runs(LineString(ring))
        for at, run in enumerate(runs):
            if run.line.dwithin(outside, within_ft) and not core.intersects(shapely.shortest_line(outside, run.line)):
                others = [*runs[at + 1 :], *runs[:at]]
                lines = [run.line, *_up_to_a_bend(run, others, 1), *_up_to_a_bend(run, others[::-1], -1)]
                yield FacingStretch(run.line, shapely.MultiLineString(lines))


def feet_along(name: str, roads: Sequence[Feature], before: Shape, now: Shape, within_ft: float) -> float | None:
    """How near `before` is to the right-of-way that a road carries on under another name, where it passes `now`.

    A named road must carry it straight on. There is no answer if `now` comes closer to any stretch of that road.
    """
    own = [each for each in roads if each.name == name]
    nearest = min((gap(now, each) for each in own), key=lambda way: way.feet)
    ground = shapely.union_all([it.shape.buffer(it.margin_ft + 2 * _THICKENED_FT, cap_style="flat") for it in own])
    edges = [it for it in stretches_facing(now, roads, within_ft) if it.run.intersection(ground).length > _BESIDE_FT]
    if any(it.feet_to_run(now) < it.feet_to_whole(before) - NOISE_FT for it in edges):
        return None
    passing = (it for it in edges if it.run.dwithin(shapely.Point(nearest.end), _BESIDE_FT))
    feet = (it.feet_to_whole(before) if nearest.feature.unnamed else it.feet_to_run(before) for it in passing)
    return max(feet, default=None)


def _runs(edge: LineString) -> list[_Run]:
    """Each step is joined to the run before it."""
    lines = straight_runs(edge)
    first = next((at for at, line in enumerate(lines) if line.length >= _STEP_FT), 0)
    runs: list[_Run] = []
    for line in (*lines[first:], *lines[:first]):
        if runs and line.length < _STEP_FT:
            runs[-1] = _Run(LineString([*runs[-1].line.coords, *line.coords]), runs[-1].heading)
        else:
            runs.append(_Run(line, heading_of(line)))
    return runs


def _up_to_a_bend(start: _Run, runs: Sequence[_Run], way: int) -> Iterator[LineString]:
    """`way` is 1 if the road lies on the right of one who follows the runs, and -1 if it lies on the left."""
    for run in runs:
        away = (way * (run.heading - start.heading) + _SHARPEST_DEGREES) % 360 - _SHARPEST_DEGREES
        if away < -CORNER_DEGREES:
            return
        yield run.line
        if away > _BEHIND_DEGREES:
            return
