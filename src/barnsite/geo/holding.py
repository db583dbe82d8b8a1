"""The land that goes with a facility, and the lines that divide it from other owners' land."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

import shapely
from shapely import LineString

from barnsite.core.words import counted, listed
from barnsite.geo.compass import POINTS, bearing, point_of
from barnsite.geo.features import Feature, told_apart
from barnsite.geo.parcels import Parcel, by_owner, may_share_owner, outline
from barnsite.geo.sides import sides_of
from barnsite.geo.systems import Shape, as_array

_NAMES_IN_A_LINE = 2


@dataclass(frozen=True, slots=True)
class PropertyLine:
    """One side of a holding. A straight side is one line, however many owners lie along it."""

    feature: Feature
    beyond: tuple[Parcel, ...]
    """The parcels across it, the longest frontage first."""


@dataclass(frozen=True, slots=True)
class Holding:
    facility: tuple[Parcel, ...]
    parcels: tuple[Parcel, ...]
    """The facility's parcels, and those of the same owner that adjoin them or each other."""
    shape: Shape
    lines: tuple[PropertyLine, ...]
    overlaid: tuple[Parcel, ...] = ()
    """Other owners' parcels that are drawn on its land."""
    unclear: tuple[PropertyLine, ...] = ()
    """Lines within it that divide two owners only if a blank or a like name is another owner's."""


def joined_to(
    facility: Collection[Parcel],
    parcels: Sequence[Parcel],
    sliver_ft: float,
    same_owner: Collection[Parcel] = (),
    other_owner: Collection[Parcel] = (),
    *,
    surely: bool = False,
) -> tuple[Parcel, ...]:
    """The facility's parcels, each with the adjoining land of its owner. The two collections correct the layer.

    Unless `surely`, a listed parcel with a blank or a like name also brings in the land of another's listed owner.
    """
    joined = set(facility)
    for owner in {parcel.held_by for parcel in facility}:
        listed_ = {parcel for parcel in facility if parcel.held_by == owner}
        if not surely:
            listed_ |= {parcel for parcel in facility if _may_be_held_with(parcel, listed_)}
        named = {parcel for parcel in parcels if owner and parcel.held_by == owner and parcel not in other_owner}
        theirs = [*listed_, *named.union(same_owner) - listed_]
        groups = by_owner(theirs, sliver_ft, [True] * len(theirs))
        joined.update(parcel for group in groups if not listed_.isdisjoint(group) for parcel in group)
    return tuple(parcel for parcel in parcels if parcel in joined)


def _may_be_held_with(parcel: Parcel, theirs: Collection[Parcel]) -> bool:
    return not parcel.held_by or any(may_share_owner(parcel, other) for other in theirs)


def holding_of(
    facility: Sequence[Parcel],
    own: Sequence[Parcel],
    others: Sequence[Parcel],
    sliver_ft: float,
    same_owner: Collection[Parcel] = (),
    other_owner: Collection[Parcel] = (),
) -> Holding:
    """Where a parcel that a correction gives to another owner is drawn on the farm's, the land is that owner's."""
    shape = outline(own, sliver_ft)
    for lot in overlapping(shape, [parcel for parcel in others if parcel in other_owner], sliver_ft):
        shape = rest if (rest := shape.difference(lot.shape)).area else shape
    near = shapely.dwithin(shape, as_array(parcel.shape for parcel in others), sliver_ft)
    adjoining = [parcel for parcel, is_near in zip(others, near, strict=True) if is_near]
    for strip in _strips(shape, own, adjoining):
        shape = shape.difference(strip.shape)
    sides = sorted(sides_of(shape), key=lambda side: (-round(side.centroid.y), round(side.centroid.x)))
    beyond = [_beyond(side, adjoining, sliver_ft) for side in sides]
    uncorrected = [parcel for parcel in own if parcel not in same_owner]
    for side, across in _inner_lines(facility, uncorrected, sliver_ft, unclear=False):
        sides.append(side)
        beyond.append(across)
    features = list(map(_as_feature, sides, beyond))
    names = told_apart(feature.name for feature in features)
    named = (replace(feature, name=name) for feature, name in zip(features, names, strict=True))
    lines = tuple(map(PropertyLine, named, beyond))
    unclear = tuple(
        PropertyLine(_as_feature(side, across), across)
        for side, across in _inner_lines(facility, uncorrected, sliver_ft, unclear=True)
    )
    return Holding(tuple(facility), tuple(own), shape, lines, tuple(overlapping(shape, others, sliver_ft)), unclear)


def _inner_lines(
    facility: Collection[Parcel], own: Sequence[Parcel], sliver_ft: float, *, unclear: bool
) -> Iterator[tuple[LineString, tuple[Parcel, ...]]]:
    """Where one owner's unlisted land meets another owner's within the holding, with the parcels across the line.

    These are either the lines that are `unclear`, because the two may be one owner, or the rest.
    """
    reach, before = max(sliver_ft, 1), [parcel for parcel in own if parcel in facility]
    unlisted: dict[Hashable, list[Parcel]] = {}
    for parcel in (parcel for parcel in own if parcel not in facility):
        is_listed_land = parcel.stack and any(it.shape.contains(parcel.shape.point_on_surface()) for it in facility)
        if not is_listed_land:
            unlisted.setdefault(parcel.held_by, []).append(parcel)
    for owner, theirs in unlisted.items():
        if rest := [p for p in before if p.held_by != owner and _may_be_held_with(p, theirs) is unclear]:
            land = outline(theirs, sliver_ft).buffer(reach, join_style="mitre")
            for piece in shapely.get_parts(shapely.intersection(as_array(sides_of(outline(rest, sliver_ft))), land)):
                if piece.length > 2 * reach and (across := _beyond(piece, theirs, sliver_ft)):
                    yield piece, across
        before += theirs


def overlapping(land: Shape, parcels: Sequence[Parcel], sliver_ft: float) -> list[Parcel]:
    """Those that are drawn on some land by more than a flaw of the map. A road or a water has no number."""
    core = land.buffer(-max(sliver_ft, 1))
    return [p for p in parcels if (p.owner_key or any(map(str.isdigit, p.id))) and p.shape.intersects(core)]


def _strips(shape: Shape, own: Sequence[Parcel], adjoining: Sequence[Parcel]) -> Iterator[Parcel]:
    """Other owners' parcels so narrow that they were taken for slivers."""
    for parcel in adjoining:
        inside = parcel.shape.point_on_surface()
        if parcel.owner_key and shape.contains(inside) and not any(mine.shape.intersects(inside) for mine in own):
            yield parcel


def _beyond(side: LineString, adjoining: Sequence[Parcel], sliver_ft: float) -> tuple[Parcel, ...]:
    reach = max(sliver_ft, 1)
    band = side.buffer(reach, cap_style="flat")
    frontage = shapely.area(shapely.intersection(band, as_array(parcel.shape for parcel in adjoining))) / reach
    at_a_corner = min(2 * reach, side.length / 4)
    along = [(-round(feet), p.id, p) for feet, p in zip(frontage, adjoining, strict=True) if feet > at_a_corner]
    return tuple(parcel for *_, parcel in sorted(along, key=lambda entry: entry[:2]))


def _as_feature(side: LineString, beyond: Sequence[Parcel]) -> Feature:
    """Named for the way that it faces and for who is beyond it, as in `north, with J. Olson`."""
    faces = POINTS[point_of(bearing(side.coords[0], side.coords[-1]) - 90)]
    names = list(dict.fromkeys(p.owners[0] if p.owner_key else f"parcel {p.id}" for p in beyond if p.owner_key or p.id))
    if len(names) > _NAMES_IN_A_LINE:
        names = [names[0], counted(len(names) - 1, "other")]
    return Feature(f"{faces}, with {listed(names)}", side, faces=faces) if names else Feature(faces, side)
