"""Where each answer of a case is given: at a step's field, on the timeline, or with one of the map's controls."""

from functools import partial

from django.urls import reverse

from barnsite.core.schema import KeyPath
from barnsite.core.words import spaced
from barnsite.office.cases import layouts
from barnsite.office.cases.models import Case
from barnsite.office.cases.revisions import is_undrawn
from barnsite.office.cases.sites import DRAWINGS
from barnsite.office.cases.steps import GuideStep, step_for
from barnsite.office.paths import Data, anchor, value_at
from barnsite.office.references import FieldLinks, in_quotes

MAP_GROUPS = {
    "land-group": "Land",
    "structures-group": "Structures",
    "features-group": "Wells, homes, water, roads",
    "fields-group": "Fields",
    "layers-group": "Is the map complete?",
}
"""The id and the heading of each group of controls beside the map."""
_LAYER_SETTINGS = frozenset(
    {"layer", "crs", "id_field", "owner_field", "address_field", "exclude", "high_use", "accuracy_ft"}
    | {"right_of_way_ft", "right_of_way_field"}
)
"""These are asked where the office keeps the county's layers, and not on a farm's map."""


def links_for(case: Case, data: Data) -> FieldLinks:
    return FieldLinks(data, partial(field_url, case, data), layouts.label_in_application, map_place)


def step_url(case: Case, step: GuideStep, position: int | None = None) -> str:
    return reverse("cases:step", args=[case.pk, step.name, *([] if position is None else [position])])


def field_url(case: Case, data: Data, path: KeyPath) -> str:
    if path == ("site", "roads", "right_of_way_ft") and value_at(data, ("site", "roads", "fetched")):
        return f"{reverse('fetching:case', args=[case.pk])}#right-of-way"
    if _is_layer_setting(path):
        return reverse("maps:layers")
    if path[:1] == ("site",):
        return f"{reverse('maps:case', args=[case.pk])}#{_map_group(path)}"
    if path[:1] + path[2:3] == ("structures", "before_edit"):
        return f"{reverse('maps:case', args=[case.pk])}#tools"
    if is_undrawn(path, data):
        return f"{reverse('maps:case', args=[case.pk])}#structures-group"
    if path[:1] in (("events",), ("corrections",)):
        return _event_url(case, data, path)
    if path[:2] == ("packet", "attachments"):
        return reverse("cases:packet", args=[case.pk]) + "#bound"
    if path[:1] == ("explanations",):
        return reverse("cases:explain", args=[case.pk])
    found = step_for(path, data)
    return step_url(case, *found) + anchor(path) if found else ""


def _event_url(case: Case, data: Data, path: KeyPath) -> str:
    """The form that corrects an entry, if the timeline still has it in that place, or else the timeline."""
    match path:
        case ("events", int(position), *rest) if value_at(data, path[:2]) == value_at(case.latest.data, path[:2]):
            return reverse("cases:timeline", args=[case.pk, position]) + anchor(("events", 0, *rest))
    return reverse("cases:timeline", args=[case.pk])


def map_place(path: KeyPath) -> str:
    """The control for a key of a map layer, in words. Empty for any other key."""
    if path[:1] != ("site",) or len(path) == 1 or _is_layer_setting(path):
        return ""
    group = _map_group(path)
    place = f"under {in_quotes(MAP_GROUPS[group])} beside the map"
    return f"{spaced(str(path[1]))}, {place}" if group == "layers-group" else place


def _is_layer_setting(path: KeyPath) -> bool:
    return path[:1] == ("site",) and len(path) > 2 and path[1] not in DRAWINGS and path[2] in _LAYER_SETTINGS


def _map_group(path: KeyPath) -> str:
    match path[1:]:
        case () | ("parcels", *_):
            return "land-group"
        case (layer, *_) if layer in DRAWINGS:
            return "structures-group"
        case ("fields" | "restrictions", *_):
            return "fields-group"
        case ("wetlands" | "conduits", *_) | (_, "complete" | "complete_to_ft"):
            return "layers-group"
    return "features-group"
