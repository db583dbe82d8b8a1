"""Naming a home by where it stands, when its layer gives it only a number."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import shapely

from barnsite.geo.compass import POINTS, bearing, point_of
from barnsite.geo.features import Feature, told_apart
from barnsite.geo.parcels import Parcel
from barnsite.geo.systems import Shape, as_array


@dataclass(frozen=True, slots=True)
class PlaceNames:
    farm: Shape
    """Its land, so that moving a structure renames nobody. Without parcels, its structures."""
    parcels: Sequence[Parcel] = ()

    def named(self, buildings: Sequence[Feature]) -> list[Feature]:
        """The same buildings, of which each that has a place and no name is now named for that place."""
        addressed = [parcel for parcel in self.parcels if _is_address(parcel.site_address)]
        tree = shapely.STRtree(as_array(parcel.shape for parcel in addressed))
        nameless = {at: each for at, each in enumerate(buildings) if each.unnamed and not each.shape.is_empty}
        names = told_apart(
            self._name(each, {addressed[index].site_address for index in tree.query(each.spot, "intersects")})
            for each in nameless.values()
        )
        renamed = dict(zip(nameless, names, strict=True))
        return [
            replace(each, name=renamed[at], filed_as=each.name) if at in renamed else each
            for at, each in enumerate(buildings)
        ]

    def _name(self, building: Feature, addresses: set[str]) -> str:
        noun = "building" if building.marked else "home"
        if len(addresses) == 1:
            return f"{noun} at {addresses.pop()}"
        way = POINTS[point_of(bearing(self.farm.centroid.coords[0], building.spot.coords[0]))]
        if not (feet := self.farm.distance(building.shape)):
            return f"{noun} in the {way} of the farm"
        return f"{noun} {max(round(feet, -1), 10):,.0f} ft {way} of the farm"


def _is_address(text: str) -> bool:
    """Vacant land often has only its road's name, or a word such as NONE."""
    return any(map(str.isdigit, text)) and any(map(str.isalpha, text)) and not text.startswith("0 ")
