"""The layers on which a county is screened. What one case says of its own surroundings is never among them."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from barnsite.core.words import listed
from barnsite.office.maps.edits.land import is_drawn
from barnsite.office.maps.edits.layer_blocks import TARGET_OF, WET_GROUND, block_of
from barnsite.office.maps.models import LayerRole, layers_of
from barnsite.office.paths import Data, value_at

_ROLES = [role for role in LayerRole if role in TARGET_OF or role in WET_GROUND]
_NOUNS = {LayerRole.NEIGHBORS: "neighbors"}
_CORRECTIONS = ("overrides", "added")
_OF_ONE_FARM = ("facility", "complete", "complete_to_ft", "unplaced_checked", *_CORRECTIONS)
_HOLDS_FEATURES = {"file", "geojson", "type"}


@dataclass(frozen=True, slots=True)
class CountyLayers:
    site: Data
    """A `site` block."""
    sources: list[str]
    """Where the layers are from, in sentences."""


def county_layers(data: Data, county: str) -> CountyLayers:
    """The office's layers and, for one that the office lacks, the bare file of the case with these answers."""
    offices = {role: layer.block for role, layer in layers_of(county).items() if role in _ROLES}
    own = {role.value: block for role in _ROLES if role not in offices and (block := _bare_file(data, role))}
    return CountyLayers(offices | own, list(_sources(offices, own)))


def answers_set_aside(data: Data) -> str:
    """A sentence on what a case says of its surroundings, if it says anything."""
    answered = names_of([role for role in _ROLES if _is_answered(data, role)])
    return answered and f"What the case says of the {answered} near its own farm is not applied to the county."


def names_of(roles: Container[str]) -> str:
    return listed(_NOUNS.get(role, role.label.lower()) for role in _ROLES if role in roles)


def _bare_file(data: Data, role: LayerRole) -> Data:
    block = block_of(data, role)
    if not block.keys() & _HOLDS_FEATURES or _is_drawn_line(data, role):
        return {}
    return {key: value for key, value in block.items() if key not in _OF_ONE_FARM}


def _sources(offices: Data, own: Data) -> Iterator[str]:
    if offices:
        yield f"The office's layers give the {names_of(offices)}."
    if own:
        yield (
            f"The case's own files give the {names_of(own)}, because the office has no such layer. "
            "They may cover only the land around that farm."
        )


def _is_answered(data: Data, role: LayerRole) -> bool:
    block = block_of(data, role)
    says_none = bool(value_at(data, ("site", role))) and not block
    return says_none or _is_drawn_line(data, role) or any(block.get(key) for key in _CORRECTIONS)


def _is_drawn_line(data: Data, role: LayerRole) -> bool:
    return role is LayerRole.PARCELS and is_drawn(data)
