"""Keeping what is typed of a structure in step with its outline on the map."""

import math
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

import shapely

from barnsite.core.facts import NONE
from barnsite.core.schema import KeyPath
from barnsite.core.words import upper_first
from barnsite.engineering.measures import circle_sqft
from barnsite.geo.growth import NOISE_FT
from barnsite.geo.systems import Shape
from barnsite.office.maps.geometry import Frame
from barnsite.office.maps.survey import Survey, survey_of
from barnsite.office.paths import Data, HeldAnswer, value_at, with_value
from barnsite.planner.changes import Edit
from barnsite.planner.fixes.typed import outdated
from barnsite.siting.documents.distances import TARGETS
from barnsite.siting.documents.structure import Beside, Structure

_LENGTH, _WIDTH, _AREA = ("shape", "length_ft"), ("shape", "width_ft"), ("area_sqft",)
_DIAMETER = ("shape", "diameter_ft")
_FOLLOW_FROM_THE_SIZE = (_AREA, _DIAMETER, ("volume_cuft",), ("odor", "area_sqft"))
_SIDE_SHARE, _AREA_SHARE, _WALLS_FT = 0.05, 0.1, 3
"""How far a typed figure may be from the outline. It is no more than the review allows before it raises a doubt."""
_STEP_FT = 5
_SAME_AREA = 0.001
SIZE_FOLLOWS = "Its size in the application follows the outline. Any typed area or volume was cleared."


def is_same_outline(old: Shape, new: Shape | None) -> bool:
    return new is not None and old.hausdorff_distance(new) <= NOISE_FT


def after_redrawing(
    survey: Survey, structure: Structure, old: Shape, new: Shape, slack: float = _SAME_AREA
) -> tuple[tuple[Edit, ...], tuple[str, ...]]:
    """The edits by which its typed place and size follow its outline, and what to say of them."""
    moved, remarks = _after_move(survey, structure, old, new)
    is_same_size = all(math.isclose(getattr(old, key), getattr(new, key), rel_tol=slack) for key in ("area", "length"))
    resized = () if is_same_size else after_resizing(survey, structure, new)
    return (*moved, *resized), (*remarks, *[SIZE_FOLLOWS] * bool(resized))


def _after_move(survey: Survey, structure: Structure, old: Shape, new: Shape) -> tuple[list[Edit], list[str]]:
    """Edits, and what to say of them. A typed distance may come from a survey, so it is made safe and not dropped."""
    edge = shapely.points(shapely.get_coordinates(shapely.segmentize(new, _STEP_FT)))
    travel = round(float(shapely.distance(edge, old).max()), 2)
    if not travel:
        return [], []
    shortened, caveats = outdated(replace(survey.proposal, site=None), structure.id, travel)
    edits, path = list(shortened), survey.proposal.as_typed(structure.id)[0]
    mapped = survey.site.layers if survey.site else {}
    said_none = (target for target in TARGETS if target in mapped and getattr(structure.distances_ft, target) is NONE)
    edits += [Edit((*path, "distances_ft", target), None) for target in said_none]
    return [*edits, *_farther_apart(survey, structure.id, math.ceil(travel))], list(caveats)


def _farther_apart(survey: Survey, moved: str, feet: int) -> Iterator[Edit]:
    """Storage that leans on older storage beside it must be near to it, so there the safe figure is a longer one."""
    for position, structure in enumerate(survey.structures.values()):
        if isinstance(beside := structure.beside, Beside) and moved in (structure.id, beside.id):
            if isinstance(beside.distance_ft, Decimal):
                yield Edit(("structures", position, "beside", "distance_ft"), beside.distance_ft + feet)
            if beside.same_parcel is True and {structure.id, beside.id} <= survey.footprints.keys():
                yield Edit(("structures", position, "beside", "same_parcel"), None)


def after_resizing(survey: Survey, structure: Structure, footprint: Shape) -> tuple[Edit, ...]:
    """The typed sides become the outline's, and the figures that were worked out from the old size go."""
    path = survey.proposal.as_typed(structure.id)[0]
    typed = value_at(survey.data, path)
    cleared = (Edit((*path, *key), None) for key in _FOLLOW_FROM_THE_SIZE if value_at(typed, key) is not None)
    return (*cleared, *(sides(path, footprint) if value_at(typed, ("shape",)) else ()))


def sides(path: KeyPath, footprint: Shape) -> Iterator[Edit]:
    frame = Frame.around(footprint)
    for key, feet in ((_LENGTH, frame.length_ft), (_WIDTH, frame.width_ft)):
        yield Edit((*path, *key), Decimal(f"{feet:.1f}") if frame.is_filled else None)


def at_odds(structure: Structure, footprint: Shape) -> Iterator[KeyPath]:
    """The keys of a structure's typed size that its outline contradicts."""
    frame = Frame.around(footprint)
    typed = {key: feet for key in (_LENGTH, _WIDTH) if isinstance(feet := getattr(structure.shape, key[1], 0), Decimal)}
    either_way = (
        {_LENGTH: frame.length_ft, _WIDTH: frame.width_ft},
        {_LENGTH: frame.width_ft, _WIDTH: frame.length_ft},
    )
    misfits = [
        [key for key in typed if _differs(typed[key], drawn[key], _SIDE_SHARE, _WALLS_FT)] for drawn in either_way
    ]
    sides_at_odds = [key for keys in misfits if len(keys) == min(map(len, misfits)) for key in keys]
    walls = footprint.length * _WALLS_FT / 2
    if (
        not sides_at_odds
        and len(typed) == 2
        and _differs(typed[_LENGTH] * typed[_WIDTH], footprint.area, _AREA_SHARE, walls)
    ):
        sides_at_odds = list(typed)
    yield from dict.fromkeys(sides_at_odds)
    if isinstance(structure.area_sqft, Decimal) and _differs(structure.area_sqft, footprint.area, _AREA_SHARE, walls):
        yield _AREA
    if isinstance(across := getattr(structure.shape, _DIAMETER[1], None), Decimal) and _differs(
        circle_sqft(across), footprint.area, _AREA_SHARE, walls
    ):
        yield _DIAMETER


def was_smaller(structure: Structure, outline: Shape) -> bool:
    """Whether the area that is typed for before its alteration is too small for this outline."""
    area, walls = structure.previous_area_sqft, outline.length * _WALLS_FT / 2
    return isinstance(area, Decimal) and area < outline.area and _differs(area, outline.area, _AREA_SHARE, walls)


def _differs(typed: Decimal, drawn: float, share: float, walls: float) -> bool:
    return abs(float(typed) - drawn) > max(share * drawn, walls)


def holding_back_sizes(before: Data, after: Data) -> Data:
    """`after`, with each newly typed size that the map contradicts held back."""
    survey = survey_of(after)
    for position, structure in enumerate(survey.structures.values()):
        if not (footprint := survey.footprints.get(structure.id)):
            continue
        for path in (("structures", position, *key) for key in at_odds(structure, footprint)):
            if (typed := value_at(after, path)) != value_at(before, path):
                after = with_value(after, path, HeldAnswer(str(typed), _drawn_otherwise(structure, footprint)).stored)
    return after


def _drawn_otherwise(structure: Structure, footprint: Shape) -> str:
    frame = Frame.around(footprint)
    size = f"{frame.size_text}, or" if frame.is_filled else "with an area of"
    return (
        f"{upper_first(structure.name)} is drawn {size} {footprint.area:,.0f} sq ft, and this does not agree. "
        "Change its size on the Map tab, and the application will follow. Or type the size that is drawn."
    )
