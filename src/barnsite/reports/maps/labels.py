"""Finding each label a place of its own. One that has none is left out, never printed over another."""

import math
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import shapely
from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry

from barnsite.fonts import printable
from barnsite.reports.maps import svg
from barnsite.reports.maps.model import Style

_NARROW_COLUMNS = 14
_DIRECTIONS = ((0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1))
_BETWEEN = ((0.5, -1), (-0.5, -1), (0.5, 1), (-0.5, 1), (1, -0.5), (-1, -0.5), (1, 0.5), (-1, 0.5))
_LEADERS, _CROWDED = (12, 22, 34, 48, 64, 84), 12
_ALONG = (0.5, 0.35, 0.65, 0.2, 0.8, 0.1, 0.9)
_GROUND = Style(fill="#FFFFFF", opacity=0.85)


@dataclass(frozen=True)
class MapLabel:
    text: str
    size: float
    color: str
    bold: bool = False
    columns: int = 30
    """The most characters in a line."""

    @cached_property
    def lines(self) -> list[str]:
        return textwrap.wrap(printable(self.text), self.columns, max_lines=3, placeholder="…") or [""]

    @cached_property
    def reach(self) -> tuple[float, float]:
        """Half its width and half its height."""
        return max(svg.text_width(line, self.size) for line in self.lines) / 2 + 1, self.size * 0.58 * len(self.lines)

    def box(self, x: float, y: float) -> BaseGeometry:
        across, up = self.reach
        return shapely.box(x - across, y - up, x + across, y + up)

    def written(self, x: float, y: float) -> Iterator[str]:
        for position, line in enumerate(self.lines):
            down = (position - (len(self.lines) - 1) / 2) * self.size * 1.12
            yield svg.text(x, y + down, line, self.size, fill=self.color, bold=self.bold)


class Lettering:
    """The labels of one map, placed in the order in which they are asked for."""

    def __init__(self, frame: BaseGeometry, obstacles: Iterable[BaseGeometry]) -> None:
        self._frame, self._obstacles = frame.buffer(-3), list(obstacles)
        self.boxes: list[BaseGeometry] = []
        self._leaders: list[BaseGeometry] = []
        self._elements: list[str] = []

    def svg(self) -> str:
        return svg.drawn(self._leaders, Style(stroke=svg.QUIET, width=0.4)) + "".join(self._elements)

    def inside(self, label: MapLabel, area: BaseGeometry) -> bool:
        centre = area.centroid if area.contains(area.centroid) else area.point_on_surface()
        west, south, east, north = area.bounds
        shifts = [(0, 0), *((dx * (east - west) / 4, dy * (north - south) / 4) for dx, dy in _DIRECTIONS)]
        spots = [(centre.x + dx, centre.y + dy) for dx, dy in shifts]
        return self._first(
            label, (spot for spot in spots if area.contains(label.box(*spot))), own=area, ground=not label.bold
        )

    def along(self, label: MapLabel, line: BaseGeometry) -> bool:
        points = (line.interpolate(share, normalized=True) for share in _ALONG)
        spots = [(point.x, point.y) for point in points]
        if line.length > 2 * label.reach[0] + 14 and self._first(label, spots, own=line):
            return True
        return self._first(label, (spot for x, y in spots[:3] for spot in _around(label, (x, y, x, y), 2)))

    def beside(self, label: MapLabel, shape: BaseGeometry) -> bool:
        return self._first(label, _around(label, shape.bounds, svg.MARKER_RADIUS + 1.5))

    def apart(self, label: MapLabel, shape: BaseGeometry) -> bool:
        """On a leader, which passes under other labels only if it must."""
        anchor = shape.point_on_surface()
        for may_cross, gap in product((False, True), _LEADERS):
            for spot in _around(label, shape.bounds, gap, _DIRECTIONS + _BETWEEN):
                line = shapely.shortest_line(anchor, label.box(*spot))
                if (may_cross or not shapely.intersects(line, self.boxes).any()) and self._first(label, [spot]):
                    self._leaders.append(line)
                    self._obstacles.append(line)
                    return True
        return False

    def crowded(self, shape: BaseGeometry) -> bool:
        """Whether a label beside a shape could be taken for another's."""
        return any(other is not shape and other.area and other.dwithin(shape, _CROWDED) for other in self._obstacles)

    def _first(
        self,
        label: MapLabel,
        spots: Iterable[tuple[float, float]],
        own: BaseGeometry | None = None,
        ground: bool = True,
    ) -> bool:
        taken = [*self.boxes, *(shape for shape in self._obstacles if shape is not own)]
        for x, y in spots:
            box = label.box(x, y)
            if self._frame.contains(box) and not shapely.intersects(box, taken).any():
                self.boxes.append(box)
                self._elements.append(svg.drawn([box], _GROUND) if ground else "")
                self._elements += label.written(x, y)
                return True
        return False


def _around(
    label: MapLabel,
    bounds: tuple[float, float, float, float],
    gap: float,
    directions: Iterable[tuple[float, float]] = _DIRECTIONS,
) -> Iterator[tuple[float, float]]:
    west, south, east, north = bounds
    across, up = label.reach
    for dx, dy in directions:
        clear = gap / math.hypot(dx, dy)
        x = (west + east) / 2 + dx * ((east - west) / 2 + across + clear)
        yield x, (south + north) / 2 + dy * ((north - south) / 2 + up + clear)


def place(lettering: Lettering, label: MapLabel, shape: BaseGeometry, *, needed: bool) -> bool:
    """A label where its kind of shape wants it. One that is `needed` may stand apart, on a leader."""
    if isinstance(shape, LineString):
        return lettering.along(label, shape) or (needed and lettering.apart(label, shape.centroid))
    if isinstance(shape, Point):
        return lettering.beside(label, shape) or (needed and lettering.apart(label, shape))
    if lettering.inside(label, shape) or lettering.inside(replace(label, columns=_NARROW_COLUMNS), shape):
        return True
    return needed and (
        (not lettering.crowded(shape) and lettering.beside(label, shape)) or lettering.apart(label, shape)
    )
