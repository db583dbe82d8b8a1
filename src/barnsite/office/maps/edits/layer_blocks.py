"""One layer's keys in the `site` block."""

from typing import Any

from barnsite.core.parsers import is_none
from barnsite.geo.features import Features
from barnsite.geo.site import Site
from barnsite.office.paths import Data, value_at, with_value
from barnsite.siting.documents.site import LAYER_OF

FIELDS = "fields"
TARGET_OF = {role: target for target, role in LAYER_OF.items()}
"""The layers to which a structure's distances are measured, each with what it shows."""
WET_GROUND = {"floodplains": "floodplain", "wetlands": "wetland"}
"""The layers that take land out of the buildable area, each with what it shows."""


def features_of(site: Site | None, role: str) -> Features:
    """The roads, wells, waters, neighbors or wet ground that one layer shows near the farm."""
    if not site or role == "parcels":
        return Features()
    if role in WET_GROUND:
        return Features(site.ground.unbuildable.get(WET_GROUND[role], ()))
    return site.layers.get(TARGET_OF.get(role, ""), Features())


def added_to(data: Data, role: str) -> dict[str, Data]:
    """The features that were placed on the map, by name."""
    features = items_at(block_of(data, role), "added", "features")
    return {value_at(each, ("properties", "name")) or str(place): each for place, each in enumerate(features)}


def placed_as(site: Site | None, data: Data, role: str, name: str) -> str | None:
    """The name under which a feature was placed by hand, if what the map shows as `name` was."""
    given = (each.given_name for each in features_of(site, role) if each.name == name and not each.number)
    return next((each for each in given if each in added_to(data, role)), None)


def is_in_the_layer(site: Site | None, role: str, name: str) -> bool:
    return any(each.number and each.name == name for each in features_of(site, role))


def block_of(data: Data, role: str) -> Data:
    """Empty if there is no such layer."""
    block = value_at(data, ("site", role))
    if isinstance(block, dict):
        return block
    return {"file": block} if block and not is_none(block) else {}


def with_block(data: Data, role: str, block: Data | str) -> Data:
    """Empty keys go, then a layer that is left with no features, then a `site` that is left with no layers."""
    if isinstance(block, dict):
        block = {key: value for key, value in block.items() if value not in (None, [])}
        block = block if block.keys() & {"file", "geojson", "added", "type", "parcels"} else {}
    changed: Data = with_value(data, ("site", role), block or None)
    return {key: value for key, value in changed.items() if key != "site" or value}


def items_at(block: Data, *path: str) -> list[Any]:
    """A list of which the only item may stand alone."""
    items = value_at(block, path)
    return list(items) if isinstance(items, list) else [items] if items and not is_none(items) else []


def collection(features: list[Data]) -> Data | None:
    return {"type": "FeatureCollection", "features": features} if features else None


def feature(geometry: Data, **properties: object) -> Data:
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def is_of_use(data: Data, role: str) -> bool:
    """Conduits bear only on fields."""
    return role in TARGET_OF or role in WET_GROUND or bool(block_of(data, FIELDS))
