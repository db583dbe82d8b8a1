"""Typed distances beside the map's. A typed one may come from a survey, so a fix must hold by the shorter."""

import math
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from barnsite.core.words import fold
from barnsite.geo.features import Feature
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape
from barnsite.siting.documents.distances import TARGETS, UNNAMED, Target
from barnsite.siting.documents.structure import Structure

_ROUNDING_FT = 0.5
_SAME_THING_FT = 5


def _nearer_by(site: Site, structure: Structure, target: Target) -> dict[str, float] | None:
    """How much nearer than the map each feature is typed to be. None if one is typed that the map does not show."""
    typed, layer = getattr(structure.distances_ft, target), site.layers[target]
    around, slack = layer.around(site.footprints[structure.id]), max(layer.accuracy_ft, _SAME_THING_FT)
    gaps: dict[str, float] = {}
    for name, feet in typed.items() if isinstance(typed, dict) else [(UNNAMED, typed)]:
        if isinstance(feet, Decimal):
            if (meant := _meant(name, float(feet), around, slack, is_all_drawn=target == "property_line")) is None:
                return None
            gaps[meant] = max(around[meant][0] - float(feet), gaps.get(meant, 0))
    return {name: gap for name, gap in gaps.items() if gap > _ROUNDING_FT}


def distances_after(site: Site, structure: Structure, target: Target, moved: Shape | None) -> dict[str, Decimal] | None:
    """What must still be typed once a structure has another outline. None if the map cannot tell."""
    gaps = _nearer_by(site, structure, target)
    if gaps == {}:
        return {}
    if gaps is None or moved is None:
        return None
    around = site.layers[target].around(moved)
    return {name: Decimal(math.floor(max(around[name][0] - gap, 0) * 100)) / 100 for name, gap in gaps.items()}


def as_surveyed(site: Site, structure: Structure) -> Site:
    """The site on which each feature reaches as near to a structure as is typed."""
    layers = dict(site.layers)
    for target in TARGETS:
        if (layer := layers.get(target)) and (gaps := _nearer_by(site, structure, target)):
            wider = (replace(each, margin_ft=each.margin_ft + gaps.get(each.name, 0)) for each in layer.items)
            layers[target] = replace(layer, items=tuple(wider))
    return replace(site, layers=layers)


def _meant(
    name: str, feet: float, around: Mapping[str, tuple[float, Feature]], slack: float, *, is_all_drawn: bool
) -> str | None:
    """The feature that answers to a typed name, or else the one that lies about that far away."""
    for _, feature in around.values():
        if name != UNNAMED and fold(name) in map(fold, (feature.name, feature.faces, *feature.other_names)):
            return feature.name
    if not around:
        return None
    nearest, closest = next(iter(around)), min(around, key=lambda each: abs(around[each][0] - feet))
    if name == UNNAMED and (is_all_drawn or feet >= around[nearest][0]):
        return nearest
    return closest if is_all_drawn or abs(around[closest][0] - feet) <= slack else None
