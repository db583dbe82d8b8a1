"""Wells, homes, water and roads: those that a layer lacks, and whether there are more."""

from dataclasses import dataclass
from typing import Literal

import shapely

from barnsite.core.words import fold, quoted
from barnsite.geo.systems import Shape
from barnsite.office.maps.edits.corrections import without_corrections_of_placed
from barnsite.office.maps.edits.layer_blocks import added_to, block_of, collection, feature, features_of, with_block
from barnsite.office.maps.edits.request import Edited, EditError, EditRequest, parse_length
from barnsite.office.maps.geometry import in_degrees, tenths
from barnsite.office.maps.models import LayerRole
from barnsite.office.maps.survey import Survey
from barnsite.office.paths import Data


@dataclass(frozen=True, slots=True)
class Placeable:
    label: str
    role: LayerRole
    drawn_as: Literal["Marker", "Line", "Polygon"]


PLACEABLE = {
    "private_well": Placeable("Private well", LayerRole.PRIVATE_WELLS, "Marker"),
    "community_well": Placeable("Community well", LayerRole.COMMUNITY_WELLS, "Marker"),
    "home": Placeable("Neighbor's home", LayerRole.NEIGHBORS, "Marker"),
    "high_use": Placeable("High-use building", LayerRole.NEIGHBORS, "Marker"),
    "stream": Placeable("Navigable stream", LayerRole.STREAMS, "Line"),
    "lake": Placeable("Navigable lake", LayerRole.LAKES, "Polygon"),
    "road": Placeable("Public road's centerline", LayerRole.ROADS, "Line"),
}
_ROLES = {role.value: role for role in LayerRole}


def add_feature(survey: Survey, typed: EditRequest) -> Edited:
    thing, name = (
        typed.choice("thing", PLACEABLE),
        typed.text("name", "Give it a name by which the review can call it."),
    )
    block, added = block_of(survey.data, thing.role), added_to(survey.data, thing.role)
    if fold(name) in map(fold, [*added, *(each.name for each in features_of(survey.site, thing.role))]):
        raise EditError(f"The map already has one called {quoted(name)}.", "name")
    if block.get("added") and not added:
        raise EditError("This layer's added features were written in a form that the map cannot add to.")
    properties: Data = {"name": name} | ({"high_use": True} if typed["thing"] == "high_use" else {})
    if thing.role == LayerRole.ROADS:
        properties["right_of_way_ft"] = tenths(
            typed.read("width", parse_length, "Give the width, since setbacks run to its edge.")
        )
    (geometry,) = in_degrees([_shape(survey, typed, thing)], survey.system)
    block = block | {"added": collection([*added.values(), feature(geometry, **properties)])}
    return Edited(with_block(survey.data, thing.role, block), f"Placed {name}", f"{thing.role}|{name}")


def remove_feature(survey: Survey, typed: EditRequest) -> Edited:
    role, name = typed.choice("role", _ROLES), typed["feature"]
    kept = [each for other, each in added_to(survey.data, role).items() if other != name]
    block = without_corrections_of_placed(survey, role, name) | {"added": collection(kept)}
    return Edited(with_block(survey.data, role, block), f"Removed {name}", "")


def vouch(survey: Survey, typed: EditRequest) -> Edited:
    """That a layer misses nothing near the farm or, without a layer, that there is nothing to miss."""
    role, sure = typed.choice("role", {key: role for key, role in _ROLES.items() if key != "parcels"}), typed["sure"]
    if block := block_of(survey.data, role):
        data = with_block(survey.data, role, block | {"complete": bool(sure), "complete_to_ft": None})
        return Edited(data, f"{role.label}: the map {'shows all' if sure else 'may miss some'} near the farm")
    data = with_block(survey.data, role, "none" if sure else {})
    return Edited(data, f"{role.label}: there {'are none' if sure else 'may be some'} near the farm")


def check_unplaced(survey: Survey, typed: EditRequest) -> Edited:
    """That none of a layer's features without a place is near the farm."""
    role, sure = typed.choice("role", _ROLES), typed["sure"]
    data = with_block(survey.data, role, block_of(survey.data, role) | {"unplaced_checked": True if sure else None})
    return Edited(data, f"{role.label}: those without a place {'were checked' if sure else 'are not checked'}")


def _shape(survey: Survey, typed: EditRequest, thing: Placeable) -> Shape:
    if thing.drawn_as == "Polygon":
        return typed.outline("points", survey.county, survey.system)
    points = typed.points("points", survey.county, survey.system)
    if (len(points) == 1) != (thing.drawn_as == "Marker"):
        wanted = "one place" if thing.drawn_as == "Marker" else "two places or more, with a semicolon between them"
        raise EditError(f"Give {wanted}.", "points")
    return points[0] if len(points) == 1 else shapely.LineString(points)
