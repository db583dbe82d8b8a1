"""The fields on which manure is spread, divided among their owners, and what lies on and around them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from barnsite.core.facts import UNKNOWN, Unknown
from barnsite.geo.features import Feature
from barnsite.geo.overlay import polygons_of, subtract_in_pairs
from barnsite.geo.parcels import Parcel
from barnsite.geo.systems import Shape, Shapes, as_array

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


def counted_once(shapes: Shapes) -> Shapes:
    """Each shape less the ground that an earlier one has."""
    later, earlier = shapely.STRtree(shapes).query(shapes, "intersects")
    return subtract_in_pairs(shapes, shapes, later[earlier < later], earlier[earlier < later])


def by_their_owners(fields: Sequence[SpreadingField], parcels: Sequence[Parcel]) -> Iterator[SpreadingField]:
    """Each field in one part for each owner. Ground on no owned parcel keeps the owner that its field came with."""
    owned = [parcel for parcel in parcels if parcel.owner_key]
    spelled: dict[object, Parcel] = {}
    for parcel in owned:
        spelled.setdefault(parcel.held_by, parcel)
    shapes, grounds = as_array(field.shape for field in fields), as_array(parcel.shape for parcel in owned)
    field_numbers, parcel_numbers = shapely.STRtree(grounds).query(shapes, "intersects")
    under: list[dict[object, list[Shape]]] = [{} for _ in fields]
    for field, number in sorted(zip(field_numbers.tolist(), parcel_numbers.tolist(), strict=True)):
        under[field].setdefault(owned[number].held_by, []).append(grounds[number])
    for whole, holders in zip(fields, under, strict=True):
        for holder, shape in _divided(whole.shape, holders):
            part = replace(whole, shape=shape)
            if own := spelled.get(holder):
                part = replace(part, owner=own.owner, mailing_address=own.mailing_address, is_on_parcels=True)
            yield part


def _divided(field: Shape, holders: Mapping[object, Sequence[Shape]]) -> list[tuple[object, Shape]]:
    """The largest part first. It takes the slivers too."""
    parts, rest = dict[object, Shape](), field
    for holder, grounds in holders.items():
        land = grounds[0] if len(grounds) == 1 else shapely.union_all(grounds)
        if rest is field and land.covers(field):
            return [(holder, field)]
        parts[holder], rest = polygons_of(rest.intersection(land)), polygons_of(rest.difference(land))
    parts[None] = rest
    (main, _), *others = sorted(parts.items(), key=lambda part: -part[1].area)
    others = [(holder, shape) for holder, shape in others if _is_wide(shape)]
    taken = shapely.union_all([shape for _, shape in others])
    return [(main, polygons_of(field.difference(taken)) if others else field), *others]


def _is_wide(shape: Shape) -> bool:
    pieces = shapely.get_parts(shape)
    return bool(shape.area and np.any(2 * shapely.area(pieces) > _SLIVER_FT * shapely.length(pieces)))
