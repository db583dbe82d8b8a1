"""The buildable land of every holding in a county, for one structure.

Shapely lets go of the interpreter while it works on an array, so threads keep every core busy and share one copy
of the map.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
import shapely
from numpy.typing import NDArray

from barnsite.core.findings import Note
from barnsite.core.words import listed
from barnsite.geo.overlay import stitched, subtract_in_pairs
from barnsite.geo.parcels import Parcel, by_owner
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape, Shapes, as_array
from barnsite.planner.setbacks import Clearance

_CHORDS = 8
"""To a quarter circle. More would change a holding by hundredths of an acre, and slow every overlay."""
_CORNERS = np.linspace(0, 2 * np.pi, 4 * _CHORDS, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_CORNERS), np.sin(_CORNERS)]) * np.sqrt(_CORNERS[1] / np.sin(_CORNERS[1]))
"""A polygon with the area of the unit circle."""
_BATCH = 400


@dataclass(frozen=True, slots=True)
class Screened:
    parcels: tuple[Parcel, ...]
    square_feet: float
    buildable: tuple[Shape, ...]
    """Under each set of setbacks."""
    buildable_square_feet: tuple[float, ...]


def tax_parcels(site: Site) -> Site:
    """The site without the pieces that a parcel layer labels ROW, HYDRO or the like, and that nobody owns."""
    labels = {p.id for p in site.parcels if not p.owners and len(p.id) > 2 and not any(map(str.isdigit, p.id))}
    kept = tuple(parcel for parcel in site.parcels if parcel.owners or parcel.id not in labels)
    notes = list(site.notes)
    if labels:
        notes.append(Note(f"Land that is labelled {listed(sorted(labels)[:10], 'or')} and has no owner is left out."))
    if stacked := sum(parcel.stack is not None for parcel in kept):
        notes.append(Note(f"{stacked:,} parcels are drawn on top of one another. Their land is counted once."))
    return replace(site, parcels=kept, notes=tuple(notes))


def screen(
    site: Site,
    scenarios: Sequence[Sequence[Clearance]],
    sliver_ft: float,
    progress: Callable[[int], None] = lambda parcels: None,
) -> list[Screened]:
    """Every holding, the most buildable land first. `progress` is told of each number of parcels that is done."""
    if not site.parcels:
        return []
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        prepared = [pool.submit(_Exclusions, site, setbacks) for setbacks in scenarios]
        holdings = by_owner(site.parcels, sliver_ft)
        exclusions = [each.result() for each in prepared]
        batches = (holdings[start : start + _BATCH] for start in range(0, len(holdings), _BATCH))
        screened: list[Screened] = []
        for done in pool.map(lambda batch: list(_screened(batch, exclusions, sliver_ft)), batches):
            screened += done
            progress(sum(len(holding.parcels) for holding in done))
    finally:
        pool.shutdown(cancel_futures=True)
    return sorted(screened, key=lambda holding: (-round(holding.buildable_square_feet[0]), holding.parcels[0].id))


class _Exclusions:
    """What one set of setbacks takes from any land."""

    def __init__(self, site: Site, setbacks: Sequence[Clearance]) -> None:
        self._from_lines = max((float(s.feet) for s in setbacks if s.target == "property_line"), default=0)
        layers = [(site.layers[s.target], float(s.feet)) for s in setbacks if s.target in site.layers]
        shapes = as_array(chain.from_iterable(layer.shapes for layer, _ in layers))
        reach = np.concatenate([[], *(layer.margins + feet for layer, feet in layers)])
        points = shapely.get_type_id(shapes) == shapely.GeometryType.POINT
        dots = points & (reach > 0)
        circles = shapely.polygons(shapely.get_coordinates(shapes[dots])[:, None] + reach[dots, None, None] * _CIRCLE)
        first, second = shapely.STRtree(circles).query(circles, "intersects")
        apart = np.ones(len(circles), bool)
        apart[second[first < second]] = False
        strips = shapely.buffer(shapes[~points], reach[~points], quad_segs=_CHORDS)
        self._overlapping = shapely.STRtree(np.concatenate([strips, circles[~apart], site.ground.unbuildable_areas]))
        self._apart = shapely.STRtree(circles[apart])

    def leave_of(self, lands: Shapes, swollen_ft: NDArray[np.float64]) -> Shapes:
        """Zones that may overlap go one at a time. Circles that do not go last, and all in one overlay."""
        left = shapely.buffer(lands, -(self._from_lines + swollen_ft), quad_segs=_CHORDS)
        left = subtract_in_pairs(left, self._overlapping.geometries, *self._overlapping.query(left, "intersects"))
        land, zone = self._apart.query(left, "intersects")
        if len(land):
            hit, groups = np.unique(land, return_inverse=True)
            left[hit] = shapely.difference(
                left[hit], shapely.multipolygons(self._apart.geometries[zone], indices=groups)
            )
        return left


def _screened(
    holdings: Sequence[tuple[Parcel, ...]], exclusions: Sequence[_Exclusions], sliver_ft: float
) -> Iterator[Screened]:
    lands, swollen_ft = _joined(holdings, sliver_ft)
    whole = shapely.area(lands) - shapely.length(lands) * swollen_ft
    left = [each.leave_of(lands, swollen_ft) for each in exclusions]
    areas = zip(*(shapely.area(shapes).tolist() for shapes in left), strict=True)
    return map(Screened, holdings, whole.tolist(), zip(*left, strict=True), areas)


def _joined(holdings: Sequence[tuple[Parcel, ...]], sliver_ft: float) -> tuple[Shapes, NDArray[np.float64]]:
    """Each holding as one shape, and by how much it is too large.

    Swelling its parcels by half a sliver joins them and closes the gaps in one step. The setback from the
    property lines then takes the swelling off again.
    """
    counts = np.array([len(parcels) for parcels in holdings])
    shapes = as_array(parcel.shape for parcels in holdings for parcel in parcels)
    lands, several = shapes[np.cumsum(counts) - 1], counts > 1
    swollen_ft = np.where(several, max(sliver_ft / 2, 0.01), 0.0)
    together = np.asarray(shapely.geometrycollections(shapes, indices=np.repeat(np.arange(len(holdings)), counts)))
    lands[several] = shapely.buffer(stitched(together[several]), swollen_ft[several], join_style="mitre")
    return lands, swollen_ft
