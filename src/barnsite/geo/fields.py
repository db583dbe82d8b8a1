"""The fields on which manure is spread, divided among their owners, and what lies on and around them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from barnsite.core.facts import UNKNOWN, Unknown
from barnsite.geo.features import Feature
from barnsite.geo.overlay import polygons_of, stitched, subtract_in_pairs
from barnsite.geo.parcels import Parcel
from barnsite.geo.systems import Shape, Shapes, as_array

_PATCH = 0.9
"""An outline that is nearly as large as the one around it is the same field, drawn again."""
_SLIVER_FT = 20
"""A strip of a field that is narrower than this on average is a flaw of the maps, and not another owner's land."""


@dataclass(frozen=True, slots=True)
class SpreadingField:
    """A field or, where it has several owners, one owner's part of it."""

    id: str
    shape: Shape
    owner: str = ""
    mailing_address: str = ""
    is_on_parcels: bool = False
    """Whether its owner is the parcel layer's, and not merely the word of the layer of fields."""
    is_whole_parcel: bool = False
    remark: str = ""
    """What its layer says of it that may mean that less of it takes manure."""
    share_left: float = 1
    """The least share of it that would then be left."""
    share_picked: float = 1
    """The share of it that matches all the columns by which its layer's features are kept."""


@dataclass(frozen=True, slots=True)
class FieldSurroundings:
    """What one layer shows on and around the fields."""

    features: tuple[Feature, ...] = ()
    question: Unknown = UNKNOWN
    """What would settle whether it misses some on any field, if it has any needs."""
    covers: Shape | None = None
    """Where the user's word for the layer is taken to hold. None is everywhere."""
    is_stated_none: bool = False


@dataclass(frozen=True, eq=False)
class Cropland:
    fields: tuple[SpreadingField, ...]
    layers: Mapping[str, FieldSurroundings]
    """By their keys under `site`. One that was not given is absent."""


def counted_once(fields: Sequence[SpreadingField]) -> Shapes:
    """Each field less the ground that one before it has.

    What is said of a patch must not be lost in the field around it. So one with a remark comes first, then one that
    lies within a larger, and then the rest in their order.
    """
    shapes = as_array(field.shape for field in fields)
    tree, areas, is_inner = shapely.STRtree(shapes), shapely.area(shapes), np.zeros(len(shapes), bool)
    inner, outer = tree.query(shapely.point_on_surface(shapes), "within")
    is_inner[inner[areas[inner] < _PATCH * areas[outer]]] = True
    has_a_remark = np.array([bool(field.remark) for field in fields], bool)
    rank = np.argsort(np.lexsort((~is_inner, ~has_a_remark)))
    one, other = tree.query(shapes, "intersects")
    gives_way = rank[other] < rank[one]
    return subtract_in_pairs(shapes, shapes, one[gives_way], other[gives_way])


def by_their_owners(fields: Sequence[SpreadingField], parcels: Sequence[Parcel]) -> Iterator[SpreadingField]:
    """Each field in one part for each owner. Ground on no owned parcel keeps the owner that its field came with."""
    owned = [parcel for parcel in parcels if parcel.owner_key]
    spelled: dict[object, Parcel] = {}
    for parcel in owned:
        spelled.setdefault(parcel.held_by, parcel)
    shapes, grounds = as_array(field.shape for field in fields), as_array(parcel.shape for parcel in owned)
    field_numbers, parcel_numbers = shapely.STRtree(grounds).query(shapes)
    held: dict[tuple[int, object], list[Shape]] = {}
    for field, number in sorted(zip(field_numbers.tolist(), parcel_numbers.tolist(), strict=True)):
        held.setdefault((field, owned[number].held_by), []).append(grounds[number])
    under: list[dict[object, Shape]] = [{} for _ in fields]
    lands = stitched(as_array(map(shapely.geometrycollections, held.values()))) if held else ()
    for (field, holder), land in zip(held, lands, strict=True):
        under[field][holder] = shapely.union_all([land]) if isinstance(land, shapely.GeometryCollection) else land
    for whole, holders in zip(fields, under, strict=True):
        for holder, shape in _divided(whole.shape, holders):
            part = replace(whole, shape=shape)
            if own := spelled.get(holder):
                part = replace(part, owner=own.owner, mailing_address=own.mailing_address, is_on_parcels=True)
            yield part


def _divided(field: Shape, lands: Mapping[object, Shape]) -> list[tuple[object, Shape]]:
    """The largest part first. It takes the slivers too."""
    if len(lands) == 1 and next(iter(lands.values())).covers(field):
        return [(next(iter(lands)), field)]
    parts = {holder: polygons_of(field.intersection(land)) for holder, land in lands.items()}
    if not math.isclose(sum(part.area for part in parts.values()), field.area):  # the parcels overlap, or leave a gap
        rest = field
        for holder, land in lands.items():
            parts[holder], rest = polygons_of(rest.intersection(land)), polygons_of(rest.difference(land))
        parts[None] = rest
    (main, largest), *others = sorted((each for each in parts.items() if each[1].area), key=lambda each: -each[1].area)
    wide = [(holder, shape) for holder, shape in others if _is_wide(shape)]
    if len(wide) < len(others):
        largest = polygons_of(field.difference(shapely.union_all([shape for _, shape in wide]))) if wide else field
    return [(main, largest), *wide]


def _is_wide(shape: Shape) -> bool:
    return any(2 * piece.area > _SLIVER_FT * piece.length for piece in getattr(shape, "geoms", [shape]))
