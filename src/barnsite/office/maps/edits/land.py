"""The farm's county and land, and the layers on which it is measured."""

from collections.abc import Mapping

import shapely

from barnsite.core.counties import COUNTIES
from barnsite.geo.systems import LONGITUDE_LATITUDE, reproject
from barnsite.office.maps.edits.layer_blocks import block_of, collection, feature, is_of_use, items_at, with_block
from barnsite.office.maps.edits.request import Edited, EditError, EditRequest
from barnsite.office.maps.geometry import in_degrees
from barnsite.office.maps.models import CountyLayer, LayerRole, layers_of
from barnsite.office.maps.survey import Survey
from barnsite.office.paths import Data, value_at, with_value

_OF_THE_FARM = ("facility", "sliver_ft", "overrides", "added")
"""The keys of a layer that are one farm's own, and outlast a new file."""
COMPLETENESS = ("complete", "complete_to_ft")
_CHECKED = (*COMPLETENESS, "unplaced_checked")
"""What was checked near one farm. It holds only for the layer as it was then."""
_DRAWN = "as drawn"


def county(survey: Survey, typed: EditRequest) -> Edited:
    name = typed.choice("county", {name: name for name in COUNTIES})
    return Edited(with_value(survey.data, ("county",), name), f"Put the farm in {name} County")


def add_parcel(survey: Survey, typed: EditRequest) -> Edited:
    """The first parcel takes the place of a property line that was drawn."""
    number, data, was_drawn = typed.text("parcel"), survey.data, is_drawn(survey.data)
    if was_drawn:
        data = with_block(data, LayerRole.PARCELS, {})
    if not block_of(data, LayerRole.PARCELS):
        data = with_office_layers(data, survey.county)
    if not (block := block_of(data, LayerRole.PARCELS)):
        raise EditError(f"The office has no parcel layer for {survey.county} County.")
    facility = list(dict.fromkeys([*items_at(block, "facility"), number]))
    note = f"Added parcel {number}" + " in place of the drawn property line" * was_drawn
    return Edited(with_block(data, LayerRole.PARCELS, block | {"facility": facility}), note, "")


def remove_parcel(survey: Survey, typed: EditRequest) -> Edited:
    block, office = block_of(survey.data, LayerRole.PARCELS), layers_of(survey.county).get(LayerRole.PARCELS)
    facility = [number for number in items_at(block, "facility") if number != typed["parcel"]]
    if not facility and block.get("file") not in (None, office and office.block["file"]):
        raise EditError("Add another parcel first. Without any, this application would lose its own parcel layer.")
    if not facility and block.get("overrides"):
        raise EditError("Add another parcel first. Without any, this application would lose its corrections of owners.")
    data = with_block(survey.data, LayerRole.PARCELS, block | {"facility": facility} if facility else {})
    return Edited(data, f"Removed parcel {typed['parcel']}", "")


def draw_land(survey: Survey, typed: EditRequest) -> Edited:
    """Where there is no parcel layer, the property line can be drawn."""
    (outline,) = in_degrees([typed.outline("points", survey.county, survey.system)], survey.system)
    block = {"geojson": collection([feature(outline, id=_DRAWN)]), "facility": [_DRAWN]}
    data = with_block(with_office_layers(survey.data, survey.county), LayerRole.PARCELS, block)
    return Edited(data, "Drew the property line")


def is_drawn(data: Data) -> bool:
    """Whether the farm's property line was drawn by hand, and not taken from parcels."""
    return items_at(block_of(data, LayerRole.PARCELS), "facility") == [_DRAWN]


def clear(survey: Survey, typed: EditRequest) -> Edited:
    return Edited(with_value(survey.data, ("site",), None), "Cleared the map", "")


def newer_layers(survey: Survey) -> list[CountyLayer]:
    """The office's layers that the application does not use. None, if the office's parcels miss the farm."""
    if not (farm := survey.holding.shape if survey.holding else shapely.union_all(list(survey.footprints.values()))):
        return []
    layers, land = layers_of(survey.county), reproject(farm, survey.system, LONGITUDE_LATITUDE)
    if (parcels := layers.get(LayerRole.PARCELS)) and not shapely.box(*parcels.bounds or ()).intersects(land):
        return []
    has_parcels = survey.holding and not is_drawn(survey.data)  # if not, they are taken by picking one
    return [layer for layer in unused(layers, survey.data) if has_parcels or layer.role != LayerRole.PARCELS]


def unused(layers: Mapping[str, CountyLayer], data: Data) -> list[CountyLayer]:
    return [it for role, it in layers.items() if is_of_use(data, role) and not _uses(block_of(data, role), it)]


def _uses(block: Data, layer: CountyLayer) -> bool:
    """With the same settings and no others. Whether it is complete may be known better for one farm."""
    keys = (block.keys() | layer.block.keys()) - {*_OF_THE_FARM, *_CHECKED}
    return all(block.get(key) == layer.block.get(key) for key in keys)


def with_office_layers(data: Data, county: str) -> Data:
    """Each that the application has no file for, and does not say that there is none of."""
    for role, layer in layers_of(county).items():
        is_lacking = value_at(data, ("site", role)) != "none" and not block_of(data, role).keys() & {"file", "geojson"}
        if is_lacking and is_of_use(data, role):
            data = with_layer(data, layer)
    return data


def with_layer(data: Data, layer: CountyLayer) -> Data:
    own = {key: value for key, value in block_of(data, layer.role).items() if key in _OF_THE_FARM}
    return with_block(data, layer.role, layer.block | own)
