"""The farm's county and land, and the layers on which it is measured."""

import shapely

from barnsite.core.counties import COUNTIES
from barnsite.geo.systems import LONGITUDE_LATITUDE, reproject
from barnsite.office.maps.edits.corrections import with_all_tied
from barnsite.office.maps.edits.layer_blocks import block_of, collection, feature, is_of_use, items_at, with_block
from barnsite.office.maps.edits.request import Edited, EditError, EditRequest
from barnsite.office.maps.geometry import in_degrees
from barnsite.office.maps.models import CountyLayer, LayerRole, layers_of
from barnsite.office.maps.survey import Survey
from barnsite.office.paths import Data, value_at, with_value

_OF_THE_FARM = ("facility", "overrides", "added")
"""The keys of a layer that are one farm's own, and outlast a new file."""
_DRAWN = "as drawn"


def county(survey: Survey, typed: EditRequest) -> Edited:
    name = typed.choice("county", {name: name for name in COUNTIES})
    return Edited(with_value(survey.data, ("county",), name), f"Put the farm in {name} County")


def add_parcel(survey: Survey, typed: EditRequest) -> Edited:
    number, data = typed.text("parcel"), survey.data
    if not block_of(data, LayerRole.PARCELS):
        data = with_office_layers(data, survey.county)
    if not (block := block_of(data, LayerRole.PARCELS)):
        raise EditError(f"The office has no parcel layer for {survey.county} County.")
    facility = list(dict.fromkeys([*items_at(block, "facility"), number]))
    return Edited(with_block(data, LayerRole.PARCELS, block | {"facility": facility}), f"Added parcel {number}", "")


def remove_parcel(survey: Survey, typed: EditRequest) -> Edited:
    block, office = block_of(survey.data, LayerRole.PARCELS), layers_of(survey.county).get(LayerRole.PARCELS)
    facility = [number for number in items_at(block, "facility") if number != typed["parcel"]]
    if not facility and block.get("file") not in (None, office and office.block["file"]):
        raise EditError("Add another parcel first. Without any, this application would lose its own parcel layer.")
    data = with_block(survey.data, LayerRole.PARCELS, block | {"facility": facility} if facility else {})
    return Edited(data, f"Removed parcel {typed['parcel']}", "")


def draw_land(survey: Survey, typed: EditRequest) -> Edited:
    """Where there is no parcel layer, the property line can be drawn."""
    (outline,) = in_degrees([typed.outline("points", survey.county, survey.system)], survey.system)
    block = {"geojson": collection([feature(outline, id=_DRAWN)]), "facility": [_DRAWN]}
    data = with_block(with_office_layers(survey.data, survey.county), LayerRole.PARCELS, block)
    return Edited(data, "Drew the property line")


def update_layers(survey: Survey, typed: EditRequest) -> Edited:
    data = survey.data
    for layer in newer_layers(survey):
        data = _with_layer(with_all_tied(survey, data, layer.role), layer)
    return Edited(data, "Took the office's current layers")


def clear(survey: Survey, typed: EditRequest) -> Edited:
    return Edited(with_value(survey.data, ("site",), None), "Cleared the map", "")


def newer_layers(survey: Survey) -> list[CountyLayer]:
    """The office's layers that the application does not use. None, if the office's parcels miss the farm."""
    if not (survey.site and survey.site.holding):
        return []
    layers, land = layers_of(survey.county), reproject(survey.site.holding.shape, survey.system, LONGITUDE_LATITUDE)
    if (parcels := layers.get(LayerRole.PARCELS)) and not shapely.box(*parcels.bounds or ()).intersects(land):
        return []
    is_drawn = items_at(block_of(survey.data, LayerRole.PARCELS), "facility") == [_DRAWN]
    return [
        layer
        for role, layer in layers.items()
        if is_of_use(survey.data, role)
        and not _uses(block_of(survey.data, role), layer)
        and not (is_drawn and role == LayerRole.PARCELS)
    ]


def _uses(block: Data, layer: CountyLayer) -> bool:
    """Whether a layer is complete may be known better for one farm than for the county."""
    return all(block.get(key) == value for key, value in layer.block.items() if key != "complete")


def with_office_layers(data: Data, county: str) -> Data:
    """Each that the application has no file for, and does not say that there is none of."""
    for role, layer in layers_of(county).items():
        is_lacking = value_at(data, ("site", role)) != "none" and not block_of(data, role).keys() & {"file", "geojson"}
        if is_lacking and is_of_use(data, role):
            data = _with_layer(data, layer)
    return data


def _with_layer(data: Data, layer: CountyLayer) -> Data:
    own = {key: value for key, value in block_of(data, layer.role).items() if key in _OF_THE_FARM}
    return with_block(data, layer.role, layer.block | own)
