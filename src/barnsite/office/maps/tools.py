"""What the panel beside the map shows. Its forms can do all that the pointer can."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

import shapely
from django.utils.html import format_html
from django.utils.safestring import SafeString

from barnsite.core.counties import COUNTIES
from barnsite.core.facts import NONE, Unknown
from barnsite.core.words import feet, plain, spaced
from barnsite.geo.compass import POINTS, bearing, point_of
from barnsite.geo.features import Gap, gap, length_and_width
from barnsite.geo.systems import Shape
from barnsite.office.maps.edits import corrections, features, land, standing
from barnsite.office.maps.edits.layer_blocks import (
    FIELDS,
    TARGET_OF,
    block_of,
    features_of,
    is_in_the_layer,
    items_at,
    placed_as,
)
from barnsite.office.maps.edits.structures import KINDS
from barnsite.office.maps.geometry import Frame, place_text
from barnsite.office.maps.models import LayerRole
from barnsite.office.maps.selection import (
    MOST_FOUND,
    STRUCTURE,
    Selection,
    failing,
    parcel_layer,
    parcels_matching,
    parcels_under_drawing,
)
from barnsite.office.maps.site_plans import choices_of, questions_of
from barnsite.office.maps.survey import Survey
from barnsite.office.paths import Data
from barnsite.planner.area import acres_of
from barnsite.siting.documents.site import FeatureLayer
from barnsite.siting.documents.structure import STATUSES, Structure

_MOST_LISTED = 25
"""Of each layer's features, the nearest."""


@dataclass(frozen=True, slots=True)
class LayerStanding:
    role: LayerRole
    is_mapped: bool
    is_vouched_for: bool


def tools(survey: Survey, selection: Selection, search: str) -> Data:
    failed, layers = failing(survey), [_layer_row(survey, role) for role in _roles_to_vouch_for(survey)]
    return {
        "survey": survey,
        "selection": selection,
        "structures": [(s, id_ in survey.footprints, id_ in failed) for id_, s in survey.structures.items()],
        "edited": list(standing.questions(survey)),
        "questions": [(key, question, list(choices_of(question))) for key, question in questions_of(survey)],
        "facility": items_at(block_of(survey.data, LayerRole.PARCELS), "facility"),
        "acres": survey.holding and acres_of(survey.holding.shape.area),
        "has_parcels": bool(survey.county and (given := parcel_layer(survey)) and given.file),
        "search": search,
        "is_drawn": land.is_drawn(survey.data),
        "found": parcels_matching(survey, search) if search else parcels_under_drawing(survey),
        "most_found": MOST_FOUND,
        "layers": layers,
        "nearby": list(_nearby(survey, selection)),
        "unvouched": sum(not layer.is_vouched_for for layer in layers),
        "unplaced": list(_with_unplaced_features(survey)),
        "overrides": list(_overrides(survey)),
        "newer": land.newer_layers(survey),
        "counties": () if survey.county else COUNTIES,
        "kinds": KINDS,
        "statuses": STATUSES,
        "points": POINTS,
        "things": features.PLACEABLE,
    } | (_of_structure(survey, selection) if selection.kind == STRUCTURE else _of_feature(survey, selection))


def _of_structure(survey: Survey, selection: Selection) -> Data:
    structure = survey.structures[selection.name]
    if not (footprint := selection.shape):
        return {"size": _typed_size(structure)}
    mapped = survey.site.layers if survey.site else {}
    return {
        "frame": Frame.around(footprint),
        "centre": place_text(footprint.centroid, survey.system),
        "square_feet": round(footprint.area),
        "typed": [spaced(to) for to in mapped if not isinstance(getattr(structure.distances_ft, to), Unknown)],
    }


def _typed_size(structure: Structure) -> str:
    shape = structure.shape
    if isinstance(shape, Unknown) or not (isinstance(shape.length_ft, Decimal) and isinstance(shape.width_ft, Decimal)):
        return ""
    return f"{plain(shape.length_ft)} x {plain(shape.width_ft)} ft"


def _of_feature(survey: Survey, selection: Selection) -> Data:
    if not selection.shape or selection.kind == FIELDS:
        return {}
    is_near = bool(survey.site and (not selection.parcel or selection.parcel in survey.site.parcels))
    treatments = corrections.treatments_for(selection.kind) if is_near else {}
    if not isinstance(selection.shape, shapely.Point):
        treatments.pop("moved", None)
    return {
        "role": LayerRole(selection.kind),
        "treatments": treatments,
        "placed_as": placed_as(survey.site, survey.data, selection.kind, selection.name),
        "is_in_the_layer": is_in_the_layer(survey.site, selection.kind, selection.name),
        "pieces": _pieces(survey, selection),
        "parcel_acres": acres_of(selection.shape.area),
    }


def _pieces(survey: Survey, selection: Selection) -> dict[str, str]:
    """By its place, where each piece of a road or a water lies from the structures, the nearest first."""
    if not (farm := _farm(survey)):
        return {}
    gaps = {at: gap(farm, piece) for at, piece in corrections.pieces_of(survey, selection.kind, selection.name).items()}
    return {at: _piece_in_words(gaps[at], farm) for at in sorted(gaps, key=lambda at: gaps[at].feet)}


def _piece_in_words(way: Gap, farm: Shape) -> str:
    """Two pieces are as near where they meet, so the direction is that of the middle."""
    shape, toward = way.feature.shape, POINTS[point_of(bearing(farm.centroid.coords[0], way.feature.spot.coords[0]))]
    length = length_and_width(shape)[0] if shape.area else shape.length
    return f"{feet(round(way.feet))} away, {toward}, {feet(round(length))} long"


def _roles_to_vouch_for(survey: Survey) -> list[LayerRole]:
    """Those on whose being complete a pass depends."""
    for_fields = (LayerRole.WETLANDS, LayerRole.CONDUITS) if block_of(survey.data, FIELDS) else ()
    return [role for role in LayerRole if role != LayerRole.PARCELS and (role in TARGET_OF or role in for_fields)]


def _nearby(survey: Survey, selection: Selection) -> Iterator[tuple[LayerRole, str]]:
    """For each layer, its nearest features as the options of a list. A template is slow to draw so many."""
    farm = _farm(survey)
    for role in LayerRole:
        if farm and (around := list(features_of(survey.site, role).around(farm).items())):
            chosen = selection.name if selection.kind == role else None
            options = (_option(role, name, round(far), name == chosen) for name, (far, _) in around[:_MOST_LISTED])
            yield role, SafeString("".join(options))


@lru_cache(maxsize=1024)
def _option(role: str, name: str, distance_ft: int, is_chosen: bool) -> str:
    option = '<option value="{0}|{1}"{2}>{1}, {3}</option>'
    return format_html(option, role, name, " selected" * is_chosen, feet(distance_ft))


def _layer_row(survey: Survey, role: LayerRole) -> LayerStanding:
    given = getattr(survey.application.site, role, None)
    if role not in TARGET_OF:
        is_mapped = isinstance(given, FeatureLayer)
        return LayerStanding(role, is_mapped, given is NONE or getattr(given, "complete", None) is True)
    target, farm = TARGET_OF[role], _farm(survey)
    layer = survey.site.layers.get(target) if survey.site else None
    if not isinstance(given, FeatureLayer):
        return LayerStanding(role, False, given is NONE)
    reach = float(survey.reach[target])
    reaches_far_enough = bool(layer and farm and given.complete_to_ft is None and layer.complete_to(farm) >= reach)
    return LayerStanding(role, True, given.complete is True or reaches_far_enough)


def _farm(survey: Survey) -> Shape | None:
    if survey.footprints:
        return shapely.GeometryCollection(list(survey.footprints.values()))
    return survey.holding.shape if survey.holding else None


def _with_unplaced_features(survey: Survey) -> Iterator[tuple[LayerRole, bool]]:
    """Each layer that has features without a place, and whether somebody has checked them."""
    accounts = survey.site.layer_accounts if survey.site else ()
    asked = {each.key for each in accounts if any(item.could_matter for item in each.left_out)}
    for role in LayerRole:
        is_checked = getattr(getattr(survey.application.site, role, None), "unplaced_checked", None) is True
        if is_checked or f"site.{role}" in asked:
            yield role, is_checked


def _overrides(survey: Survey) -> Iterator[Data]:
    """From the data, so that one that can no longer be read can still be taken back."""
    for role in LayerRole:
        for each in items_at(block_of(survey.data, role), "overrides"):
            flags = {"added": corrections.is_of_placed(each), "one_piece": corrections.is_of_one_piece(each)}
            yield each | flags | {"role": role}
