"""Tax parcels, and the joining of those that one owner holds side by side."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from barnsite.core.words import fold
from barnsite.geo.features import chained
from barnsite.geo.systems import Shape, as_array

_WITHHELD = {"", "na", "none", "null", "unknown", "nodata", "noname", "private", "protected", "restricted"}
_WITHHELD |= {"currentowner", "owner", "ownerunknown", "unknownowner", "notprovided"}
_WITHHOLDING = ("notavailable", "unavailable", "withheld", "redacted", "confidential", "notonfile", "suppressed")
"""However a county words it, a name that holds one of these is nobody's."""
_COMMON_WORDS = {
    "and",
    "the",
    "of",
    "llc",
    "inc",
    "farm",
    "farms",
    "dairy",
    "family",
    "trust",
    "revocable",
    "living",
    "land",
}
_MITRE_LIMIT = 50
_SAME_BOX_FT = 2
_SAME_LAND = 0.98
"""Parcels that have this much of their land in common are one piece of land."""


@dataclass(frozen=True, slots=True, eq=False)
class Parcel:
    id: str
    shape: Shape
    owners: tuple[str, ...] = ()
    mailing_address: str = ""
    site_address: str = ""
    stack: Hashable = None
    """For a parcel that is drawn on top of another: what stands for the owners of them all."""
    successor: str = ""
    """Whom its layer names as its buyer or its new owner."""

    @property
    def owner(self) -> str:
        return " and ".join(self.owners)

    @property
    def owner_key(self) -> frozenset[str]:
        """Equal for the same owners, whatever their case, punctuation and order. Empty if they are not known."""
        return owner_key(self.owners)

    @property
    def held_by(self) -> Hashable:
        """Equal for parcels that have just the same owners. Land that is listed under two owners belongs to both."""
        return self.stack or self.owner_key


@lru_cache(maxsize=4096)
def owner_key(owners: tuple[str, ...]) -> frozenset[str]:
    names = frozenset(fold(owner.replace("&", "and")) for owner in owners) - _WITHHELD
    return frozenset(name for name in names if not any(words in name for words in _WITHHOLDING))


def may_share_owner(first: Parcel, second: Parcel) -> bool:
    """Whether two parcels may be one owner's under two spellings."""
    if first.mailing_address and fold(first.mailing_address) == fold(second.mailing_address):
        return True
    ours, theirs = ({*re.findall(r"[^\W_]{2,}", parcel.owner.casefold())} - _COMMON_WORDS for parcel in (first, second))
    return bool(ours and theirs) and (len(ours & theirs) > 1 or ours <= theirs or theirs <= ours)


def restacked(parcels: Sequence[Parcel]) -> dict[int, Parcel]:
    """By its position, each parcel that is drawn on top of another, with its `stack`."""
    shapes = as_array(parcel.shape for parcel in parcels)
    boxes = shapely.bounds(shapes)
    first, second = shapely.STRtree(shapes).query(shapely.points((boxes[:, :2] + boxes[:, 2:]) / 2))
    alike = (first > second) & (np.abs(boxes[first] - boxes[second]).max(axis=1, initial=0) <= _SAME_BOX_FT)
    stacks: dict[int, list[int]] = {}
    stacked: set[int] = set()
    for upper, lower in sorted(zip(first[alike].tolist(), second[alike].tolist(), strict=True)):
        if upper not in stacked and lower not in stacked and _is_same_land(shapes[upper], shapes[lower]):
            stacks.setdefault(lower, [lower]).append(upper)
            stacked.add(upper)
    found: dict[int, Parcel] = {}
    for lowest, members in stacks.items():
        owners = frozenset[str]().union(*(parcels[member].owner_key for member in members))
        found |= {member: replace(parcels[member], stack=owners or ("stack", lowest)) for member in members}
    return found


def _is_same_land(first: Shape, second: Shape) -> bool:
    return first.intersection(second).area >= _SAME_LAND * max(first.area, second.area)


def by_owner(
    parcels: Sequence[Parcel], sliver_ft: float, owners: Sequence[Hashable] | None = None
) -> list[tuple[Parcel, ...]]:
    """Every parcel, in groups that share an owner and adjoin. One whose owner is not known stands alone.

    `owners` stands in for each parcel's `held_by`.
    """
    keys = [parcel.held_by for parcel in parcels] if owners is None else owners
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
