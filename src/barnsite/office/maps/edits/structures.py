"""Placing, sizing, moving and removing structures."""

import math
from typing import get_args

import shapely
from shapely import affinity
from shapely.ops import polylabel

from barnsite.core.words import fold, listed, quoted
from barnsite.files.fixes.edits import with_edits
from barnsite.geo.compass import POINTS, bearing, point_of
from barnsite.geo.systems import Shape
from barnsite.office.cases.outlines import drawn_in, renamed
from barnsite.office.maps import geometry
from barnsite.office.maps.edits import typed_facts
from barnsite.office.maps.edits.drawings import readable_site, with_outline
from barnsite.office.maps.edits.request import (
    Edited,
    EditError,
    EditQuestion,
    EditRequest,
    parse_degrees,
    parse_length,
    parse_size,
)
from barnsite.office.maps.geometry import Frame
from barnsite.office.maps.site_plans import questions_of
from barnsite.office.maps.survey import Survey, survey_of
from barnsite.office.paths import Data, with_value
from barnsite.planner.changes import Edit
from barnsite.planner.fitting import nearest_fit, room_in
from barnsite.planner.fixes.typed import left_to_the_map
from barnsite.siting.documents.structure import STATUSES, Kind, Structure

KINDS: tuple[Kind, ...] = get_args(Kind)
_NEAR_THE_VIEW_FT = 2_000
_RETRACED = 0.01
"""An outline that is traced by hand may miss this share of the one under it."""
_FROM_THE_PLAN = "The site plan draws a structure of that name, so its outline is taken from there."
_SIZE_OR_OUTLINE = "Type its size, as in 300 x 200 ft, or draw its outline."


def add(survey: Survey, typed: EditRequest) -> Edited:
    id_ = typed.text("id", "Give it a short name, such as barn or pit.")
    if fold(id_) in map(fold, survey.structures):
        raise EditError(f"The farm already has a structure called {quoted(id_)}.", "id")
    kind, status = (
        typed.choice(key, {choice: choice for choice in choices})
        for key, choices in (("kind", KINDS), ("status", STATUSES))
    )
    data = with_value(survey.data, ("structures", len(survey.structures)), {"id": id_, "kind": kind, "status": status})
    footprint = _first_footprint(survey, typed)
    if _is_on_the_plan(survey, data, id_):
        return Edited(data, f"Added {id_}", f"structure|{id_}", (_FROM_THE_PLAN,))
    if kind == "waste_storage" and not typed["points"]:
        data = with_edits(data, typed_facts.sides(("structures", len(survey.structures)), footprint))
    return Edited(_drawn(survey, data, id_, footprint), f"Added {id_}", f"structure|{id_}")


def place(survey: Survey, typed: EditRequest) -> Edited:
    """A structure that the application lists, and the map does not show yet. Its typed distances stand."""
    structure, footprint = typed.choice("id", survey.structures), _first_footprint(survey, typed)
    differs = any(typed_facts.at_odds(structure, footprint))
    resized = typed_facts.after_resizing(survey, structure, footprint) if differs else ()
    data = _drawn(survey, survey.data, structure.id, footprint, resized)
    return Edited(data, f"Placed {structure.name}", remarks=(typed_facts.SIZE_FOLLOWS,) * bool(resized))


def shape(survey: Survey, typed: EditRequest) -> Edited:
    """A size, a bearing and a centre. One that is empty, or is as the page showed it, is left alone."""
    structure, footprint = _chosen(survey, typed)
    frame, changes = Frame.around(footprint), []
    if typed["size"] not in ("", frame.size_text):
        length, width = typed.read("size", parse_size)
        footprint = geometry.rectangle(footprint.centroid, length, width, frame.bearing)
        changes.append(f"sized {structure.name} {geometry.tenths(length)} x {geometry.tenths(width)} ft")
    if typed["bearing"] not in ("", frame.bearing_text):
        towards = typed.read("bearing", parse_degrees)
        footprint = geometry.turned(footprint, towards - frame.bearing)
        changes.append(f"turned {'it' if changes else structure.name} to {geometry.tenths(towards % 180)}°")
    if typed["centre"] not in ("", geometry.place_text(footprint.centroid, survey.system)):
        centre = typed.points("centre", survey.county, survey.system)[0]
        changes.append(f"moved {'it' if changes else structure.name} {_way(footprint.centroid, centre)}")
        footprint = geometry.centred(footprint, centre)
    if not changes:
        return Edited(survey.data, "Nothing was changed")
    note = listed(changes)
    return _redrawn(survey, structure, footprint, note[0].upper() + note[1:])


def move(survey: Survey, typed: EditRequest) -> Edited:
    structure, footprint = _chosen(survey, typed)
    feet = typed.read("feet", parse_length, "Type how far, in feet.")
    heading = math.radians(45 * typed.choice("towards", {point: turn for turn, point in enumerate(POINTS)}))
    moved = affinity.translate(footprint, feet * math.sin(heading), feet * math.cos(heading))
    return _redrawn(survey, structure, moved, f"Moved {structure.name} {_way(footprint.centroid, moved.centroid)}")


def turn(survey: Survey, typed: EditRequest) -> Edited:
    structure, footprint = _chosen(survey, typed)
    turned = geometry.turned(footprint, typed.read("clockwise", parse_degrees))
    return _redrawn(survey, structure, turned, f"Turned {structure.name} to {Frame.around(turned).bearing_text}°")


def outline(survey: Survey, typed: EditRequest) -> Edited:
    structure, _ = _chosen(survey, typed)
    drawn = typed.outline("points", survey.county, survey.system)
    return _redrawn(survey, structure, drawn, f"Changed the outline of {structure.name}")


def keep_outline(survey: Survey, typed: EditRequest) -> Edited:
    """The outline that is drawn now, or one that is given. Kept after the work is drawn, it would hide the work."""
    structure, footprint = _chosen(survey, typed)
    earlier = typed.outline("points", survey.county, survey.system) if typed["points"] else footprint
    if not earlier.intersection(footprint).area:
        raise EditError(f"This shares no ground with {structure.name}. If it is built elsewhere, list it as new.")
    if typed_facts.was_smaller(structure, earlier):
        raise EditError(
            f"This outline covers {earlier.area:,.0f} sq ft, but the application says that {structure.name} was "
            "smaller before the work. Draw the outline before, or correct that area."
        )
    if footprint.difference(earlier).area <= _RETRACED * footprint.area:
        details = (
            "The review takes all of this ground as built on already, and may excuse it from a setback.",
            "If the work is drawn already, cancel and choose “Draw the outline before”.",
        )
        text = f"Is {structure.name} drawn as it stands today, without any of the planned work?"
        typed.affirm(EditQuestion(text, details, yes="Yes, all of it stands today"))
    data = with_outline(survey, survey.data, "previous_structures", structure.id, earlier)
    return Edited(data, f"Kept the outline of {structure.name} as it stands before its alteration")


def trust_map(survey: Survey, typed: EditRequest) -> Edited:
    structure, _ = _chosen(survey, typed)
    edits = left_to_the_map(survey.proposal, structure.id)
    return Edited(with_edits(survey.data, edits), f"Took the map's distances for {structure.name}")


def remove(survey: Survey, typed: EditRequest) -> Edited:
    structure = typed.choice("id", survey.structures)
    data = renamed(survey.data, structure.id, None, drawn_in(survey.data, structure.id))
    data = with_value(data, survey.proposal.as_typed(structure.id)[0], None)
    return Edited(with_value(data, ("structures",), data["structures"] or None), f"Removed {structure.name}", "")


def _chosen(survey: Survey, typed: EditRequest) -> tuple[Structure, Shape]:
    return typed.choice("id", survey.structures), typed.choice("id", survey.footprints)


def _is_on_the_plan(survey: Survey, data: Data, id_: str) -> bool:
    """Whether the drawing shows a structure that `data` newly lists, or asks which outline it is."""
    if readable_site(survey).drawing.is_bare:
        return False
    after = survey_of(data)
    return id_ in after.footprints or any(question.id == id_ for _, question in questions_of(after))


def _drawn(survey: Survey, data: Data, id_: str, footprint: Shape, edits: tuple[Edit, ...] = ()) -> Data:
    return with_outline(survey, with_edits(data, edits), "structures", id_, footprint)


def _first_footprint(survey: Survey, typed: EditRequest) -> Shape:
    if typed["points"]:
        return typed.outline("points", survey.county, survey.system)
    length, width = typed.read("size", parse_size, _SIZE_OR_OUTLINE)
    site = readable_site(survey)
    if site.holding and not (room := room_in(site.holding.shape, site, set())).is_empty:
        centre = polylabel(max(shapely.get_parts(room), key=lambda piece: piece.area), 5)
    else:
        centre = typed.points("view", survey.county, survey.system)[0]
        room = room_in(centre.buffer(_NEAR_THE_VIEW_FT + length + width), site, set())
    footprint = geometry.rectangle(centre, length, width, geometry.EAST_WEST)
    clear = nearest_fit(footprint, room)
    return clear.of(footprint) if clear else footprint


def _redrawn(survey: Survey, structure: Structure, footprint: Shape, note: str) -> Edited:
    edits, remarks = typed_facts.after_redrawing(survey, structure, survey.footprints[structure.id], footprint)
    return Edited(_drawn(survey, survey.data, structure.id, footprint, edits), note, remarks=remarks)


def _way(start: Shape, end: Shape) -> str:
    return f"{geometry.tenths(start.distance(end))} ft {POINTS[point_of(bearing(start.coords[0], end.coords[0]))]}"
