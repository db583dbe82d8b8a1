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
from barnsite.geo.parcels import Parcel, by_owner
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape, Shapes, as_array
from barnsite.planner.setbacks import Setback

_CHORDS = 16
"""To a quarter circle."""
_BATCH = 200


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
    if not labels:
        return site
    note = Note(f"Land that is labelled {listed(sorted(labels)[:10], 'or')} and has no owner is left out.")
    kept = tuple(parcel for parcel in site.parcels if parcel.owners or parcel.id not in labels)
    return replace(site, parcels=kept, notes=(*site.notes, note))


def screen(
    site: Site,
    scenarios: Sequence[Sequence[Setback]],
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

    def __init__(self, site: Site, setbacks: Sequence[Setback]) -> None:
        self._from_lines = max((float(s.feet) for s in setbacks if s.target == "property_line"), default=0)
        layers = [(site.layers[s.target], float(s.feet)) for s in setbacks if s.target in site.layers]
        zones = [shapely.buffer(layer.shapes, layer.margins + feet, quad_segs=_CHORDS) for layer, feet in layers]
        self._zones = as_array(chain.from_iterable(zones))
        self._index = shapely.STRtree(self._zones)

    def leave_of(self, lands: Shapes, swollen_ft: NDArray[np.float64]) -> Shapes:
        left = shapely.buffer(lands, -(self._from_lines + swollen_ft), quad_segs=_CHORDS)
        land, zone = self._index.query(left, "intersects")
        turn = np.arange(len(land)) - np.searchsorted(land, land)
        for each in range(turn.max(initial=-1) + 1):
            now = turn == each
            left[land[now]] = shapely.difference(left[land[now]], self._zones[zone[now]])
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
    swollen_ft = several * max(sliver_ft / 2, 0.01)
    together = shapely.geometrycollections(shapes, indices=np.repeat(np.arange(len(holdings)), counts))
    lands[several] = shapely.buffer(together[several], swollen_ft[several], join_style="mitre")
    return lands, swollen_ft
