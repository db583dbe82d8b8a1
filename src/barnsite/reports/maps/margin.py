"""What stands under a map's frame: the north arrow, the scale and the legend."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from shapely import LineString, Point, Polygon, box

from barnsite.reports.maps import svg
from barnsite.reports.maps.model import Style

POINTS_PER_INCH = 72
_ROUND_SCALES = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)
_LEGEND_LEFT, _ROW, _SIZE = 178, 13, 8
_LEAST_HEIGHT = 58


@dataclass(frozen=True, slots=True)
class LegendEntry:
    text: str
    style: Style
    dimensions: int
    """0 for points, 1 for lines and 2 for areas."""


def round_scale(least: float) -> float:
    """The next scale, in feet to the inch, that a person can work with."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(step * power for step in _ROUND_SCALES if step * power >= least)


def margin(entries: Sequence[LegendEntry], feet_per_inch: float, width: float) -> tuple[str, float]:
    """Its SVG, from the top left at 0, and its height."""
    widest = max((svg.text_width(entry.text, _SIZE) for entry in entries), default=0) + 26
    columns = max(int((width - _LEGEND_LEFT) // widest), 1)
    rows, step = math.ceil(len(entries) / columns), (width - _LEGEND_LEFT) / columns
    legend = (_entry(e, _LEGEND_LEFT + n // rows * step, 15 + n % rows * _ROW) for n, e in enumerate(entries))
    return _north_arrow() + _scale_bar(feet_per_inch) + "".join(legend), max(_LEAST_HEIGHT, 12 + rows * _ROW)


def _north_arrow() -> str:
    halves = (([(11, 21), (5, 47), (11, 42)], svg.INK), ([(11, 21), (17, 47), (11, 42)], "#FFFFFF"))
    arrow = "".join(svg.drawn([Polygon(corners)], Style(fill, svg.INK, 0.5)) for corners, fill in halves)
    return svg.text(11, 14, "N", 10, bold=True) + arrow


def _scale_bar(feet_per_inch: float) -> str:
    """Three half inches long."""
    left, half = 34, POINTS_PER_INCH / 2
    blocks = (
        svg.drawn([box(left + n * half, 23, left + (n + 1) * half, 27)], Style(fill, svg.INK, 0.5))
        for n, fill in enumerate((svg.INK, "#FFFFFF", svg.INK))
    )
    ticks = (svg.text(left + n * half, 16, f"{n * feet_per_inch / 2:,g}" + " ft" * (n == 3), 7.5) for n in range(4))
    words = [f"1 inch = {feet_per_inch:,g} feet", "when printed at full size"]
    stated = (svg.text(left, 36 + 9 * n, line, 7.5, fill=svg.QUIET, anchor="start") for n, line in enumerate(words))
    return "".join([*blocks, *ticks, *stated])


def _entry(entry: LegendEntry, x: float, y: float) -> str:
    samples = (Point(x + 8, y), LineString([(x, y), (x + 16, y)]), box(x, y - 4, x + 16, y + 4))
    return svg.drawn([samples[entry.dimensions]], entry.style) + svg.text(x + 21, y, entry.text, _SIZE, anchor="start")
