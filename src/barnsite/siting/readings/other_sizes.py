"""The sizes that a structure's other facts give it, beside the area and the volume that the standards use."""

from collections.abc import Iterator
from decimal import Decimal
from typing import TypeAlias

from barnsite.core.facts import Unknown, given_both, known_or
from barnsite.core.parsers import INCHES_PER_FOOT
from barnsite.siting.documents.odor import OdorSource
from barnsite.siting.documents.structure import Shape, Structure
from barnsite.siting.farm import Farm
from barnsite.siting.waste.places import named

SHAPE_SLACK = Decimal("0.1")
"""A storage whose stated size is farther than this share from its dimensions is doubted whatever turns on it."""
EARTHEN = ("earthen_lined", "earthen_unlined")
STEEPEST_BANK = Decimal(1)
UNDER_ITS_BARN = Decimal("0.9")
"""The share of a pit that lies under its barn. Its pump-outs reach beyond the walls."""
_HIGHEST_FEED_FT, _USUAL_FEED_FT = 25, 10
"""On average, outside a silo."""
_LOW_PILE_FT = Decimal(1)
_CONES_TO_A_BOX = 3

OtherSize: TypeAlias = tuple[Decimal, str]
"""A size, and words for where it comes from that follow "by"."""
_Candidates: TypeAlias = Iterator[tuple[Decimal | Unknown, str]]
_NO_SHAPE = Shape.model_construct()


def area_used(it: Structure) -> Decimal | Unknown:
    """Only storage is always measured by its dimensions, so for the rest this is the lesser."""
    if it.kind == "waste_storage":
        return it.top_area_sqft
    return known_or(given_both(it.area_sqft, it.top_area_sqft, min), it.top_area_sqft)


def larger_area(farm: Farm, it: Structure) -> OtherSize | None:
    used = area_used(it)
    known = ((area, why) for area, why in _areas(farm, it) if isinstance(area, Decimal))
    return max((each for each in known if isinstance(used, Decimal) and each[0] > used), default=None)


def smaller_storage(it: Structure) -> OtherSize | None:
    used = it.full_volume_cuft
    known = ((volume, why) for volume, why in _volumes(it) if isinstance(volume, Decimal))
    return min((each for each in known if isinstance(used, Decimal) and each[0] < used), default=None)


def larger_pile(it: Structure) -> OtherSize | None:
    """No heap holds less than a cone. If its volume is less than that, it may hold as much as a box."""
    shape = known_or(it.shape, _NO_SHAPE)
    depths = [each for each in (it.depth_in / INCHES_PER_FOOT, shape.depth_ft) if isinstance(each, Decimal)]
    box = max(known_or(area, Decimal(0)) for area in (it.area_sqft, shape.top_area_sqft))
    box *= max(depths, default=_LOW_PILE_FT)
    if isinstance(it.volume_cuft, Unknown) or it.volume_cuft * _CONES_TO_A_BOX >= box:
        return None
    return box, "its area and depth" if depths else "its area"


def _areas(farm: Farm, it: Structure) -> _Candidates:
    by_shape = known_or(it.shape, _NO_SHAPE).top_area_sqft
    if it.kind != "waste_storage" or not _is_doubted_anyway(it.area_sqft, by_shape):
        yield from ((it.area_sqft, "its stated area"), (by_shape, "its dimensions"))
    if isinstance(it.odor, OdorSource):
        yield it.odor.area_sqft, "the area that is given for its odor"
    for drained in farm.application.nutrients.drainage:
        if (source := named(farm, drained.id)) and source.id == it.id:
            yield drained.area_sqft, "the area that is said to drain from it"
    is_too_high = given_both(it.volume_cuft, it.area_sqft * _HIGHEST_FEED_FT, Decimal.__gt__)
    if it.kind == "feed_storage" and it.feed_structure != "silo" and is_too_high is True:
        yield it.volume_cuft / _USUAL_FEED_FT, "its volume"


def _volumes(it: Structure) -> _Candidates:
    shape = known_or(it.shape, _NO_SHAPE)
    yield it.top_area_sqft * it.depth_in / INCHES_PER_FOOT, "its area and depth"
    if isinstance(shape.volume_cuft, Decimal):
        if not _is_doubted_anyway(it.volume_cuft, shape.volume_cuft):
            yield it.volume_cuft, "its stated volume"
        return
    box = known_or(shape.top_area_sqft, it.area_sqft) * shape.depth_ft
    if given_both(it.volume_cuft, box * (1 + SHAPE_SLACK), Decimal.__gt__) is not True:
        yield box, "its area and depth"
        if it.construction in EARTHEN and isinstance(shape.side_slope, Unknown):
            yield shape.but(side_slope=STEEPEST_BANK).volume_cuft, "its dimensions, with the steepest earthen banks,"


def _is_doubted_anyway(stated: Decimal | Unknown, found: Decimal | Unknown) -> bool:
    return isinstance(stated, Decimal) and isinstance(found, Decimal) and abs(stated - found) > found * SHAPE_SLACK
