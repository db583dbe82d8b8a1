"""Tax parcels, and the joining of those that one owner holds side by side."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from barnsite.core.words import fold
from barnsite.geo.features import chained
from barnsite.geo.systems import Shape, as_array

_WITHHELD = {"", "na", "none", "null", "unknown", "notavailable", "unavailable", "confidential", "withheld", "redacted"}
_WITHHELD |= {"currentowner", "owner", "ownerunknown", "unknownowner", "namewithheld", "notprovided"}
_MITRE_LIMIT = 50


@dataclass(frozen=True, slots=True, eq=False)
class Parcel:
    id: str
    shape: Shape
    owners: tuple[str, ...] = ()
    mailing_address: str = ""
    site_address: str = ""

    @property
    def owner(self) -> str:
        return " and ".join(self.owners)

    @property
    def owner_key(self) -> frozenset[str]:
        """Equal for the same owners, whatever their case, punctuation and order. Empty if they are not known."""
        return _owner_key(self.owners)


@lru_cache(maxsize=4096)
def _owner_key(owners: tuple[str, ...]) -> frozenset[str]:
    return frozenset(fold(owner.replace("&", "and")) for owner in owners) - _WITHHELD


def by_owner(
    parcels: Sequence[Parcel], sliver_ft: float, owners: Sequence[Hashable] | None = None
) -> list[tuple[Parcel, ...]]:
    """Every parcel, in groups that share an owner and adjoin. One whose owner is not known stands alone.

    `owners` stands in for each parcel's `owner_key`.
    """
    keys = [parcel.owner_key for parcel in parcels] if owners is None else owners
    numbers: dict[Hashable, int] = {}
    owner: NDArray[np.intp] = np.array(
        [numbers.setdefault(key or position, position) for position, key in enumerate(keys)]
    )
    shapes = as_array(parcel.shape for parcel in parcels)
    boxes = shapely.box(*(shapely.bounds(shapes) + np.array([-1, -1, 1, 1]) * sliver_ft).T)
    first, second = shapely.STRtree(shapes).query(boxes)
    kin = (first < second) & (owner[first] == owner[second])
    first, second = first[kin], second[kin]
    near = shapely.dwithin(shapes[first], shapes[second], sliver_ft)
    groups = chained(len(parcels), zip(first[near].tolist(), second[near].tolist(), strict=True))
    return [tuple(parcels[member] for member in group) for group in groups]


def outline(parcels: Sequence[Parcel], sliver_ft: float) -> Shape:
    """The land of some parcels as one shape, with the slivers between them closed."""
    if len(parcels) == 1:
        return parcels[0].shape
    land = shapely.union_all([parcel.shape for parcel in parcels])
    if not sliver_ft:
        return land
    swollen = land.buffer(sliver_ft / 2, join_style="mitre", mitre_limit=_MITRE_LIMIT)
    return swollen.buffer(-sliver_ft / 2, join_style="mitre", mitre_limit=_MITRE_LIMIT)
