"""What looks like a slip in a county's layer, though it could be right. The layer is used once a person has looked."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely

from barnsite.core.words import feet, listed, quoted, some_of
from barnsite.files.layers.layer import Match, OpenLayer
from barnsite.geo.features import Features
from barnsite.siting.documents.site import FeatureLayer, NeighborLayer, RoadLayer, Selection

_LARGEST_FT = {"private_wells": 100, "community_wells": 300, "neighbors": 500}
"""How far across the usual feature of such a layer can be."""
_NARROWEST_FT = 20
"""Of a public right-of-way. This is no law, but a number below it is more likely to be a slip, or in rods."""


@dataclass(frozen=True, slots=True)
class Query:
    field: str
    """Of the layer's form; empty for the file itself."""
    words: str


def queries_about(layer: OpenLayer, given: FeatureLayer, features: Features) -> Iterator[Query]:
    if features.items:
        yield from _of_shapes(layer, features)
    elif given.exclude:
        yield Query("exclude_values", "This leaves out every feature of the layer.")
    if isinstance(given, RoadLayer) and given.right_of_way_ft is not None and given.right_of_way_ft < _NARROWEST_FT:
        yield Query(
            "right_of_way_ft",
            f"A right-of-way of {feet(given.right_of_way_ft)} is very narrow. Give its full width in feet: four rods "
            "are 66 ft. If the lines are centerlines and this is too little, a farm could pass that should fail.",
        )
    if isinstance(given, NeighborLayer):  # a school that is taken for a home could let a farm pass
        yield from (Query("high_use_values", words) for words in idle_values(layer, given.high_use))


def idle_values(layer: OpenLayer, selection: Selection | None) -> Iterator[str]:
    """Tells of the values that match no feature, and of what their column does hold."""
    for column, values in (selection or {}).items():
        held = some_of(sorted(set(layer.dataset.cells(column).values()) - {""})) or "nothing"
        if idle := [quoted(value) for value in values if not layer.has(Match({column: (value,)}))]:
            yield f"No feature has {listed(idle, 'or')} in the column {column}, which holds {held}."


def _of_shapes(layer: OpenLayer, features: Features) -> Iterator[Query]:
    dimensions, boxes = shapely.get_dimensions(features.shapes), shapely.bounds(features.shapes)
    across = float(np.median((boxes[:, 2:] - boxes[:, :2]).max(axis=1)))
    are_lines = np.mean((dimensions == 1) & ~shapely.is_closed(features.shapes)) > 0.5
    if layer.key in _LARGEST_FT and (across > _LARGEST_FT[layer.key] or (are_lines and not layer.dataset.is_cad)):
        drawn = f"{'lines' if are_lines else 'areas'}, about {across:,.0f} ft across"
        things = "Homes are points or outlines" if layer.key == "neighbors" else "Wells are points"
        yield Query("", f"{things}, and most of these features are {drawn}. Is it the right file?")
    elif layer.key in ("floodplains", "wetlands") and are_lines:
        yield Query("", f"Most of these features are lines, and {layer.title} are areas. Is it the right file?")
    elif layer.key == "floodplains" and np.mean(dimensions == 0) > 0.5:
        yield Query("", "Most of these features are points, and floodplains are areas. Is it the right file?")
