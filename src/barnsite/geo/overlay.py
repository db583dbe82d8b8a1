"""Taking many zones out of many pieces of land, an array at a time."""

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.errors import GEOSException

from barnsite.geo.systems import Shape, Shapes


def subtract_in_pairs(lands: Shapes, zones: Shapes, land: NDArray[np.intp], zone: NDArray[np.intp]) -> Shapes:
    """The lands, with each `zone` taken from the `land` that it is paired with. Zones may overlap."""
    left, order = lands.copy(), np.lexsort((zone, land))
    land, zone = land[order], zone[order]
    turn = np.arange(len(land)) - np.searchsorted(land, land)
    for each in range(turn.max(initial=-1) + 1):
        now = turn == each
        left[land[now]] = shapely.difference(left[land[now]], zones[zone[now]])
    return left


def stitched(collections: Shapes) -> Shapes:
    """Collections of parcels without the sides that two share exactly. That is ten times as quick as a union."""
    try:
        joined = np.asarray(shapely.coverage_union_all(collections[:, None], axis=1))
    except GEOSException:  # some parcels overlap
        half = len(collections) // 2
        return np.concatenate([stitched(collections[:half]), stitched(collections[half:])]) if half else collections
    sound = shapely.is_valid(joined) & np.isclose(shapely.area(joined), shapely.area(collections), rtol=1e-9)
    return np.where(sound, joined, collections)


def polygons_of(shape: Shape) -> Shape:
    """Without the lines and points that an overlay leaves where two areas only touch."""
    if isinstance(shape, shapely.Polygon | shapely.MultiPolygon):
        return shape
    parts = shapely.get_parts(shapely.get_parts(shape))
    return shapely.MultiPolygon([part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty])
