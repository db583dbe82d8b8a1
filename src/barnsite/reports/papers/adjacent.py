"""The owners of the parcels that are adjacent to a facility, as s. ATCP 51.01(1) means it.

Parcels are adjacent if they touch, or if only a river, a stream or a right-of-way lies between them. A doubtful one
is taken in: a needless letter costs a stamp.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import shapely

from barnsite.core.words import fold
from barnsite.geo.holding import Holding
from barnsite.geo.parcels import Parcel
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape, Shapes, as_array

WIDEST_CROSSING_FT = 1200
"""Wider than a highway and most rivers, and narrower than a forty that the layer happens to lack."""
_WIDEST_STRIP_FT = 300
_STEP_FT = 50
_CLEARANCE = 0.33
"""The middle of a way across a corridor is about half its length from land; the middle of one along it is not."""
_CORRIDOR_OWNER = re.compile(
    r"rail ?(road|way)|\b(rr|ry|dot|wisdot|soo line|bnsf|wisconsin central|union pacific|power|electric|energy|gas)\b"
    r"|transportation|highway|transmission|pipe ?line|utilit|^(town|village|city|county|state) of\b|county$",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Owner:
    name: str
    """Empty where the layer withholds it."""
    addresses: tuple[str, ...]
    parcel_ids: tuple[str, ...]
    touches: bool
    """False where a road, a stream or a right-of-way lies between."""


def facility_parcels(site: Site, holding: Holding) -> list[Parcel]:
    """Those that the application lists, and any other of the owner's on which a structure stands."""
    built = shapely.union_all(list(site.footprints.values()))
    return [p for p in holding.parcels if p in holding.facility or p.shape.intersection(built).area > 0]


def adjacent_owners(site: Site, holding: Holding, sliver_ft: float) -> list[Owner]:
    """One entry an owner, by name."""
    facility = shapely.union_all([parcel.shape for parcel in facility_parcels(site, holding)])
    near = [parcel for parcel in site.parcels if facility.dwithin(parcel.shape, WIDEST_CROSSING_FT)]
    land = shapely.STRtree(_solid_land(site, near))
    ours = {parcel.owner_key for parcel in holding.facility if parcel.owner_key}
    groups: dict[object, dict[Parcel, bool]] = {}
    for parcel in near:
        if parcel in holding.parcels or _is_nobodys(parcel):
            continue
        touches = facility.dwithin(parcel.shape, sliver_ft)
        if touches or (parcel.owner_key not in ours and _lies_across(parcel, facility, land)):
            groups.setdefault(parcel.owner_key or parcel.id, {})[parcel] = touches
    return sorted(map(_owner, groups.values()), key=lambda owner: (not owner.name, fold(owner.name), owner.parcel_ids))


def _owner(touching: dict[Parcel, bool]) -> Owner:
    parcels = sorted(touching, key=lambda parcel: parcel.id)
    addresses = {fold(parcel.mailing_address): parcel.mailing_address for parcel in reversed(parcels)}
    return Owner(
        parcels[0].owner if parcels[0].owner_key else "",
        tuple(address for key, address in reversed(addresses.items()) if key),
        tuple(dict.fromkeys(parcel.id for parcel in parcels)),
        any(touching.values()),
    )


def _is_nobodys(parcel: Parcel) -> bool:
    """Counties fill the gaps of a parcel map with pieces that they call ROW, HYDRO or GAP."""
    return not parcel.owner_key and not re.search(r"\d{3}", parcel.id)


def _is_corridor(parcel: Parcel) -> bool:
    may_be = not parcel.owner_key or _CORRIDOR_OWNER.search(parcel.owner)
    return _is_nobodys(parcel) or bool(may_be and parcel.shape.buffer(-_WIDEST_STRIP_FT / 2).is_empty)


def _solid_land(site: Site, parcels: Sequence[Parcel]) -> Shapes:
    """The parcels, less the roads and rivers that run over them."""
    features = [feature for target in ("road", "navigable_stream") for feature in site.layers.get(target, ())]
    corridors = shapely.union_all([feature.shape.buffer(feature.margin_ft) for feature in features])
    return shapely.difference(as_array(parcel.shape for parcel in parcels if not _is_corridor(parcel)), corridors)


def _lies_across(parcel: Parcel, facility: Shape, land: shapely.STRtree) -> bool:
    """Whether some point of a parcel's edge faces the facility across open corridor."""
    edge = shapely.get_parts(shapely.extract_unique_points(parcel.shape.segmentize(_STEP_FT)))
    ways = shapely.shortest_line(edge[shapely.dwithin(facility, edge, WIDEST_CROSSING_FT)], facility)
    blocked, _ = land.query(shapely.centroid(ways), "dwithin", shapely.length(ways) * _CLEARANCE)
    return len(set(blocked.tolist())) < len(ways)
