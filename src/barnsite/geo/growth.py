"""What two outlines say of a structure's growth, where the shortest distance alone does not tell."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from barnsite.geo.features import Feature, Gap, gap
from barnsite.geo.systems import Shape

NOISE_FT = 0.1
"""Two drawings of one wall may differ by this much."""
_OVERSHOT_FT = 1
"""A side road may be drawn this far past the middle of the road that it joins."""


def beside_a_road(outline: Shape, pieces: Sequence[Feature], now: Shape) -> Shape:
    """The ground outside a right-of-way, on the side where most of an outline stands."""
    ways = shapely.union_all([each.shape.buffer(each.margin_ft) for each in pieces])
    both = outline.union(now).envelope
    sides = shapely.get_parts(both.buffer(both.length, join_style="mitre").difference(ways))
    return min(sides, key=lambda side: (-side.intersection(outline).area, side.distance(outline)), default=outline)


def feet_over(outline: Shape, land: Shape, edge: Sequence[Feature]) -> float:
    """How far an outline reaches beyond some land, where the pieces of `edge` bound that land."""
    over = {corner: corner.distance(land) for corner in shapely.get_parts(shapely.extract_unique_points(outline))}
    across = (
        far
        for corner, far in over.items()
        if any(corner.dwithin(it.shape, far + it.margin_ft + NOISE_FT) for it in edge)
    )
    return float(max(across, default=0))


def may_be_retraced(before: Shape, now: Shape) -> bool:
    """Whether two outlines of the same ground were drawn apart. A corner that stays shows that the drawings agree."""
    earlier, later = map(shapely.extract_unique_points, (before, now))
    return before.intersection(now).area > 0 and not earlier.dwithin(later, NOISE_FT)


def lies_behind(pieces: Sequence[Feature], front: Feature, before: Shape, now: Shape, within_ft: float) -> bool:
    """Whether a structure grows parallel to `front`, and the pieces near it keep to that course or beyond it."""
    way = gap(before, front)
    if way.feet < NOISE_FT or _ahead(way, now).max() - _ahead(way, before).max() >= NOISE_FT:
        return False
    near = ((it.shape.intersection(now.buffer(within_ft + it.margin_ft)), it.margin_ft) for it in pieces)
    return all((_ahead(way, shape) - margin > way.feet - _OVERSHOT_FT).all() for shape, margin in near)


def _ahead(way: Gap, shape: Shape) -> NDArray[np.float64]:
    """How far each corner of a shape lies in the direction of a gap, from its start."""
    return np.asarray((shapely.get_coordinates(shape) - way.start) @ np.subtract(way.end, way.start) / way.feet)


def parts_apart(before: Shape, now: Shape, slack_ft: float) -> list[Shape]:
    """The parts of an outline that keep none of the earlier ground, and adjoin no part that does."""
    core = before if (inner := before.buffer(-slack_ft)).is_empty else inner
    joined = shapely.get_parts(now.buffer(slack_ft / 2, join_style="mitre"))
    return [part for part in map(now.intersection, joined) if not part.intersects(core)]
