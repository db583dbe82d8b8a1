"""A drawn pit, made longer."""

from collections.abc import Iterator

import numpy as np
import shapely

from barnsite.geo.compass import POINTS, bearing, point_of
from barnsite.geo.systems import Shape


def stretched(footprint: Shape, length_ft: float, added_ft: float) -> Iterator[tuple[str, Shape]]:
    """Grown at one end, at the other, and at both, along the side that is drawn nearest to its stated length."""
    corners = shapely.get_coordinates(shapely.oriented_envelope(footprint))
    side = min(np.diff(corners[:3], axis=0), key=lambda side: abs(np.hypot(*side) - length_ft))
    drawn_ft, middle = np.hypot(*side), corners[:4].mean(axis=0)
    along = side / drawn_ft

    def grown(forward: float) -> Shape:
        return shapely.transform(
            footprint, lambda xy: xy + np.outer((xy - middle) @ along / drawn_ft + forward, along * added_ft)
        )

    for sign in (1, -1):
        yield f"its {POINTS[point_of(bearing((0, 0), along * sign))]} end", grown(sign / 2)
    yield "both ends alike", grown(0)
