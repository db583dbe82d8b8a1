"""The one thing on the map that is being looked at. A page names it as `structure|pit` or `roads|Main St`."""

from contextlib import suppress
from dataclasses import dataclass

import shapely

from barnsite.core.findings import Outcome
from barnsite.files.layers.datasets import LayerError
from barnsite.geo.parcels import Parcel
from barnsite.geo.systems import Bounds, Shape
from barnsite.office.maps.edits.land import is_drawn
from barnsite.office.maps.edits.layer_blocks import FIELDS, features_of
from barnsite.office.maps.fields.showing import field_shape
from barnsite.office.maps.layers.parcels import finder
from barnsite.office.maps.models import LayerRole, layers_of
from barnsite.office.maps.survey import Survey
from barnsite.planner.area import Buildable
from barnsite.siting.documents.site import ParcelLayer

STRUCTURE = "structure"
MOST_FOUND = 20
_SHARE = 0.1
"""A smaller overlap is taken for a slip in drawing."""


@dataclass(frozen=True, slots=True)
class Selection:
    kind: str = ""
    """`structure`, `fields`, or the role of a layer."""
    name: str = ""
    shape: Shape | None = None
    parcel: Parcel | None = None
    area: Buildable | None = None

    def __str__(self) -> str:
        return f"{self.kind}|{self.name}" if self.kind else ""


def selection_in(survey: Survey, named: str | None) -> Selection:
    """Nothing, if what is named is gone. If none is named, the structure that most needs looking at."""
    kind, _, name = (_worth_a_look(survey) if named is None else named).partition("|")
    if kind == STRUCTURE and name in survey.structures:
        return Selection(kind, name, survey.footprints.get(name), area=survey.buildable(name))
    if kind == LayerRole.PARCELS and (parcel := _parcel(survey, name)):
        return Selection(kind, name, parcel.shape, parcel)
    if kind == FIELDS and (outline := field_shape(survey, name)):
        return Selection(kind, name, outline)
    if pieces := [feature.shape for feature in features_of(survey.site, kind) if feature.name == name]:
        return Selection(kind, name, shapely.union_all(pieces))
    return Selection()


def failing(survey: Survey) -> list[str]:
    failed = {finding.subject for finding in survey.findings if finding.outcome is Outcome.FAILS}
    return [id_ for id_ in survey.structures if id_ in failed or id_ in survey.strays]


def parcel_layer(survey: Survey) -> ParcelLayer | None:
    """The application's own, else the office's. A property line that was drawn is no parcel layer."""
    if survey.application.site and survey.application.site.parcels and not is_drawn(survey.data):
        return survey.application.site.parcels
    layer = layers_of(survey.county).get(LayerRole.PARCELS)
    return ParcelLayer.model_validate(layer.block) if layer else None


def parcels_matching(survey: Survey, typed: str) -> list[Parcel]:
    if typed and (given := parcel_layer(survey)):
        with finder(given, survey.county) as parcels:
            return parcels.matching(typed, MOST_FOUND)
    return []


def parcels_within(survey: Survey, window: Bounds) -> list[Parcel]:
    if given := parcel_layer(survey):
        with suppress(LayerError), finder(given, survey.county) as parcels:
            return parcels.within(window)
    return []


def parcels_under_drawing(survey: Survey) -> list[Parcel]:
    """The office's parcels on which a drawn property line lies, those with the most of the farm first."""
    if not (survey.holding and is_drawn(survey.data)):
        return []
    land = survey.holding.shape
    shared = {parcel: parcel.shape.intersection(land).area for parcel in parcels_within(survey, land.bounds)}
    under = (parcel for parcel, area in shared.items() if area > _SHARE * min(parcel.shape.area, land.area))
    return sorted(under, key=lambda parcel: -shared[parcel])[:MOST_FOUND]


def _parcel(survey: Survey, number: str) -> Parcel | None:
    near = [parcel for parcel in (survey.site.parcels if survey.site else ()) if parcel.id == number]
    return next((parcel for parcel in near or parcels_matching(survey, number) if parcel.id == number), None)


def _worth_a_look(survey: Survey) -> str:
    new = [id_ for id_, structure in survey.structures.items() if structure.status == "new"]
    return next((f"{STRUCTURE}|{id_}" for id_ in [*failing(survey), *new]), "")
