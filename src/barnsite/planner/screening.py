"""The buildable land of every holding in a county, for one structure.

Shapely lets go of the interpreter while it works on an array, so threads keep every core busy and share one copy
of the map.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, partial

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
_FINE_STEP, _DETAIL = 0.2, 0.01
"""In a line whose steps are below the first share of its setback, bends below the second are straightened."""
_BATCH = 400

_Reach = tuple[str, float]
"""A layer, and a setback from it in feet."""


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
    """A county that is screened only once."""
    return Screener(site, sliver_ft).screen(scenarios, progress)


class Screener:
    """One county. It keeps its joined holdings and its latest zones, so that screening it again is quicker."""

    def __init__(self, site: Site, sliver_ft: float) -> None:
        self.site, self.sliver_ft = site, sliver_ft
        self._batches: list[_Batch] = []
        self._zones: dict[_Reach, list[Future[Shapes]]] = {}

    def screen(
        self, scenarios: Sequence[Sequence[Clearance]], progress: Callable[[int], None] = lambda parcels: None
    ) -> list[Screened]:
        """Every holding, the most buildable land first. `progress` is told of each number of parcels that is done."""
        if not self.site.parcels:
            return []
        pool = ThreadPoolExecutor(os.cpu_count())
        try:
            reaches = {reach for setbacks in scenarios for reach in self._reaches(setbacks)}
            zones = {reach: self._zones.get(reach) or self._strips(reach, pool) for reach in reaches}
            prepared = [pool.submit(self._exclusions, setbacks, zones) for setbacks in scenarios]
            batches = self._batches or self._in_batches()
            exclusions = [each.result() for each in prepared]
            self._batches, self._zones = batches, zones
            screened: list[Screened] = []
            for done in pool.map(lambda batch: batch.screened(exclusions), batches):
                screened += done
                progress(sum(len(holding.parcels) for holding in done))
        finally:
            pool.shutdown(cancel_futures=True)
        return sorted(screened, key=lambda holding: (-round(holding.buildable_square_feet[0]), holding.parcels[0].id))

    def _in_batches(self) -> list["_Batch"]:
        holdings = by_owner(self.site.parcels, self.sliver_ft)
        return [_Batch(holdings[start : start + _BATCH], self.sliver_ft) for start in range(0, len(holdings), _BATCH)]

    def _reaches(self, setbacks: Sequence[Clearance]) -> list[_Reach]:
        return [(each.target, float(each.feet)) for each in setbacks if each.target in self.site.layers]

    def _features(self, reach: _Reach, *, points: bool) -> tuple[Shapes, NDArray[np.float64]]:
        """A layer's points, or all else in it, and how far the zone of each reaches."""
        layer = self.site.layers[reach[0]]
        wanted = (shapely.get_type_id(layer.shapes) == shapely.GeometryType.POINT) == points
        return layer.shapes[wanted], layer.margins[wanted] + reach[1]

    def _strips(self, reach: _Reach, pool: ThreadPoolExecutor) -> list[Future[Shapes]]:
        shapes, feet = self._features(reach, points=False)
        starts = range(0, len(shapes), _BATCH)
        return [pool.submit(_strips, shapes[start : start + _BATCH], feet[start : start + _BATCH]) for start in starts]

    def _exclusions(self, setbacks: Sequence[Clearance], zones: Mapping[_Reach, list[Future[Shapes]]]) -> "_Exclusions":
        reaches = self._reaches(setbacks)
        strips = (part.result() for reach in reaches for part in zones[reach])
        return _Exclusions(
            max((float(each.feet) for each in setbacks if each.target == "property_line"), default=0),
            np.concatenate([*strips, self.site.ground.unbuildable_areas]),
            np.concatenate([as_array([]), *(_circles(*self._features(reach, points=True)) for reach in reaches)]),
        )


def _strips(shapes: Shapes, feet: NDArray[np.float64]) -> Shapes:
    """The time to widen a winding stream grows with the square of its vertices, and its zone hides most of them."""
    plain, is_a_line = shapes.copy(), shapely.get_dimensions(shapes) == 1
    is_fine = shapely.length(shapes) < shapely.get_num_coordinates(shapes) * feet * _FINE_STEP
    for these, keeps_rings in ((is_fine & is_a_line, False), (is_fine & ~is_a_line, True)):
        plain[these] = shapely.simplify(shapes[these], feet[these] * _DETAIL, preserve_topology=keeps_rings)
    return np.asarray(shapely.buffer(plain, feet, quad_segs=_CHORDS))


def _circles(points: Shapes, feet: NDArray[np.float64]) -> Shapes:
    centres = shapely.get_coordinates(points[feet > 0])
    return np.asarray(shapely.polygons(centres[:, None] + feet[feet > 0, None, None] * _CIRCLE))


class _Exclusions:
    """What one set of setbacks takes from any land."""

    def __init__(self, from_lines_ft: float, strips: Shapes, circles: Shapes) -> None:
        self._from_lines = from_lines_ft
        first, second = shapely.STRtree(circles).query(circles, "intersects")
        apart = np.ones(len(circles), bool)
        apart[second[first < second]] = False
        self._overlapping = shapely.STRtree(np.concatenate([strips, circles[~apart]]))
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


class _Batch:
    """Some holdings, which one thread joins and screens."""

    def __init__(self, holdings: Sequence[tuple[Parcel, ...]], sliver_ft: float) -> None:
        self._holdings = holdings
        self._joined = cache(partial(_joined, holdings, sliver_ft))

    def screened(self, exclusions: Sequence[_Exclusions]) -> list[Screened]:
        lands, swollen_ft = self._joined()
        whole = shapely.area(lands) - shapely.length(lands) * swollen_ft
        left = [each.leave_of(lands, swollen_ft) for each in exclusions]
        areas = zip(*(shapely.area(shapes).tolist() for shapes in left), strict=True)
        return list(map(Screened, self._holdings, whole.tolist(), zip(*left, strict=True), areas))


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
