"""An edit of an existing structure is a correction or planned work. It keeps its age only for what stood there."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

import shapely
from shapely.errors import ShapelyError

from barnsite.core.facts import Unknown
from barnsite.core.words import feet, listed, number
from barnsite.files.fixes.edits import with_edits
from barnsite.files.fixes.outlines import as_features
from barnsite.geo.systems import LONGITUDE_LATITUDE, Shape, reproject
from barnsite.office.maps.edits.drawings import with_outline
from barnsite.office.maps.edits.request import Edited, EditError, EditRequest
from barnsite.office.maps.edits.standing_sizes import FOOTPRINT, KEY, as_it_was, changed_sizes, noting_sizes, shortened
from barnsite.office.maps.edits.typed_facts import is_same_outline
from barnsite.office.maps.geometry import Frame
from barnsite.office.maps.survey import Survey, survey_of
from barnsite.office.paths import Data, items_at, label_of, value_at, with_value
from barnsite.planner.changes import Edit
from barnsite.siting.documents.distances import COMPARED, NOUNS, TARGETS
from barnsite.siting.documents.structure import BeforeEdit, Structure

_ASKED = "Say beside the map whether that is a correction or planned work."


def noting_edits(before: Survey, outlines: Mapping[str, Shape], edited: Edited) -> tuple[Edited, Survey]:
    """The edit, in which each existing structure that it changes holds what it was, and what the map then shows."""
    after, data = survey_of(edited.data), edited.data
    for id_, structure in after.structures.items():
        path, old, new = after.proposal.as_typed(id_)[0], outlines.get(id_), after.footprints.get(id_)
        if kept := _earlier_outline(after, structure):
            data = with_value(data, (*path, KEY, "outline"), None) if is_same_outline(kept, new) else data
        elif old and structure.status == "existing" and not is_same_outline(old, new):
            typed = value_at(before.data, before.proposal.as_typed(id_)[0])
            data = with_value(data, (*path, KEY), (typed.get(KEY) or as_it_was(typed)) | _as_kept(old, before))
    after = survey_of(data := noting_sizes(before.data, data))
    newly = {each.id for each, _ in questions(after)} - {each.id for each, _ in questions(before)}
    is_asked = bool(newly) and _ASKED not in edited.remarks
    return replace(edited, data=data, remarks=(*edited.remarks, *[_ASKED] * is_asked)), after


def noting_return(data: Data, position: int, earlier: Data, earlier_position: int) -> Data:
    """With what a structure was when it was last existing, unless it is the same or the review compares the two."""
    now, was = items_at(data, "structures")[position], items_at(earlier, "structures")[earlier_position]
    path, id_ = ("structures", position, KEY), label_of(now)
    kept = _outline_in(survey_of(earlier), label_of(was)) | (now.get(KEY) or was.get(KEY) or as_it_was(was))
    noted: Data = with_value(data, path, kept or None)
    if not (structure := (after := survey_of(noted)).structures.get(id_)):
        return noted
    old, has_outline = _earlier_outline(after, structure), bool(after.site and id_ in after.site.previous_footprints)
    if not old or has_outline or is_same_outline(old, after.footprints.get(id_)):
        kept = with_value(kept, ("outline",), value_at(now, (KEY, "outline")))
    is_resized = any(changed_sizes(kept, now)) and not _gives_earlier_sizes(structure, has_outline=has_outline)
    is_nearer = any(value_at(now, ("previous_distances_ft", target)) is None for target in shortened(kept, now))
    return with_value(data, path, kept) if kept.get("outline") or is_resized or is_nearer else data


def _gives_earlier_sizes(structure: Structure, *, has_outline: bool) -> bool:
    sizes = _earlier_sizes(structure, structure.before_edit) if structure.before_edit else {}
    known = [key for key, size in sizes.items() if isinstance(size, Decimal)]
    lacking = {key for key in known if isinstance(getattr(structure, key), Unknown)}
    return bool(known) and lacking <= ({"previous_area_sqft"} if has_outline else set())


def _outline_in(survey: Survey, id_: str) -> Data:
    return _as_kept(survey.footprints[id_], survey) if id_ in survey.footprints else {}


def _as_kept(outline: Shape, survey: Survey) -> Data:
    return {"outline": as_features({"": outline}, survey.system)["features"][0]["geometry"]}


def questions(survey: Survey) -> Iterator[tuple[Structure, str]]:
    """Each structure whose edit is not accounted for, with what it was in words."""
    for structure in survey.structures.values():
        if structure.before_edit and structure.is_edit_in_question:
            yield structure, _in_words(structure.before_edit, survey, structure)


def account_for_edit(survey: Survey, typed: EditRequest) -> Edited:
    structure = next((each for each, _ in questions(survey) if each.id == typed["id"]), None)
    if not structure:
        raise EditError("This is no longer asked.")
    path = survey.proposal.as_typed(structure.id)[0]
    data = with_value(survey.data, (*path, KEY), None)
    if not typed.choice("answer", {"correction": False, "planned": True}):
        return Edited(data, f"Took the change to {structure.name} for a correction")
    note, old = f"Took the change to {structure.name} for planned work", _earlier_outline(survey, structure)
    new = survey.footprints.get(structure.id)
    if old and new and not old.intersection(new).area:
        remark = "It keeps none of the ground that it stood on, so it is now listed as new."
        return Edited(with_value(data, (*path, "status"), "new"), note, remarks=(remark,))
    return _altered(survey, structure, data, note)


def _altered(survey: Survey, structure: Structure, data: Data, note: str) -> Edited:
    """What it was becomes its earlier size, distances and outline, unless the application gives those already."""
    path, was = survey.proposal.as_typed(structure.id)[0], structure.before_edit
    assert was, "only an edit is asked about"
    now, kept = value_at(survey.data, path), value_at(survey.data, (*path, KEY))
    remarks = ["It is now listed as altered. If the work is no substantial alteration, list it as existing again."]
    outline = _earlier_outline(survey, structure)
    grows_undrawn = not outline and not set(changed_sizes(kept, now)).isdisjoint(FOOTPRINT)
    if not (outline or grows_undrawn):
        outline = survey.footprints.get(structure.id)
    earlier = survey.site.previous_footprints.get(structure.id) if survey.site else None
    is_kept_too_late = earlier is not None and is_same_outline(earlier, survey.footprints.get(structure.id))
    if outline and survey.site and (earlier is None or is_kept_too_late):
        data = with_outline(survey, data, "previous_structures", structure.id, outline)
    figures = {
        key: figure
        for key, figure in _earlier_sizes(structure, was).items()
        if isinstance(figure, Decimal) and key not in now and not (outline and key == "previous_area_sqft")
    }
    data = with_edits(data, [Edit((*path, key), figure) for key, figure in figures.items()])
    data = with_value(data, (*path, "status"), "altered")
    for target in TARGETS:
        distance, previous = value_at(kept, ("distances_ft", target)), (*path, "previous_distances_ft", target)
        if distance is not None and target in COMPARED and value_at(data, previous) is None:
            data = with_value(data, previous, distance)
        is_stale = was.distances_ft.to(target).known and distance == value_at(now, ("distances_ft", target))
        if grows_undrawn and is_stale:
            data = with_value(data, (*path, "distances_ft", target), None)
    if grows_undrawn and structure.id in survey.footprints:
        remarks.append("Its outline is unchanged. Choose “Keep as the outline before”, and then draw the work.")
    elif grows_undrawn:
        remarks.append("Give its distances again, as they will be after the work.")
    return Edited(data, note, remarks=tuple(remarks))


def _earlier_sizes(structure: Structure, was: BeforeEdit) -> dict[str, Decimal | Unknown]:
    old = structure.but(area_sqft=was.area_sqft, volume_cuft=was.volume_cuft, shape=was.shape)
    return {
        "previous_area_sqft": old.top_area_sqft,
        "previous_volume_cuft": old.full_volume_cuft,
        "previous_capacity_au": was.capacity_au,
    }


def _earlier_outline(survey: Survey, structure: Structure) -> Shape | None:
    if survey.county and structure.before_edit and isinstance(outline := structure.before_edit.outline, dict):
        with suppress(ShapelyError, AttributeError, LookupError, TypeError, ValueError):
            return reproject(shapely.geometry.shape(outline), LONGITUDE_LATITUDE, survey.system)
    return None


def _in_words(was: BeforeEdit, survey: Survey, structure: Structure) -> str:
    if old := _earlier_outline(survey, structure):
        frame, new = Frame.around(old), survey.footprints.get(structure.id)
        size = frame.size_text if frame.is_filled else f"with an area of {old.area:,.0f} sq ft"
        shift = round(old.hausdorff_distance(new)) if new else 0
        return f"It was drawn {size}" + f", and its edge has moved by up to {feet(shift)}" * bool(shift) + "."
    now = value_at(survey.data, survey.proposal.as_typed(structure.id)[0])
    if nearer := [NOUNS[target] for target in shortened(now[KEY], now)]:
        return f"It was given as farther from the {listed(nearer)}."
    sizes = zip(_earlier_sizes(structure, was).values(), ("sq ft", "cu ft", "animal units"), strict=True)
    known = [f"{number(size, 0)} {unit}" for size, unit in sizes if isinstance(size, Decimal)]
    return f"It was given as {listed(known)}." if known else "It was given another size."
