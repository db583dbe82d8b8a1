"""What else stands on a drawing. No rule measures to a house or a machine shed, but nothing can be moved onto one."""

from collections.abc import Iterator

import shapely

from barnsite.core.parsers import SQFT_PER_ACRE
from barnsite.files.layers.excuses import is_open_ground, may_describe
from barnsite.files.layers.layer import OpenLayer
from barnsite.files.layers.names import Namer
from barnsite.files.layers.shapes import as_area, mended
from barnsite.geo.features import Feature
from barnsite.geo.site import Footprints
from barnsite.geo.systems import Shape, bounds_of, grown

_LARGEST_SQFT = 2 * SQFT_PER_ACRE
"""A larger outline is a field or a yard."""
_AROUND_FT = 5280


def buildings_in(layer: OpenLayer, listed: Footprints) -> Iterator[Feature]:
    """Each closed outline that is no listed structure and not plainly open ground, even in a folder not picked."""
    if not listed:
        return
    name_of = Namer(layer, None, by_address=False)
    columns = [column for column in layer.dataset.columns if may_describe(column) or column in name_of.columns]
    window = shapely.box(*grown(bounds_of(list(listed.values())), _AROUND_FT))
    rows = layer.as_saved(columns, window)
    outlines = [row for row in rows if row.shape.length and not is_open_ground(map(row.__getitem__, columns))]
    for row in layer.in_feet([row for row in outlines if not (row.is_annotation or row.flaw)]):
        if (area := as_area(row.shape)) is not None and 0 < (shape := mended(area)[0]).area <= _LARGEST_SQFT:
            is_listed = any(_is_of(shape, structure) for structure in listed.values())
            if not is_listed:
                yield Feature(name_of(row).text, shape)


def _is_of(outline: Shape, structure: Shape) -> bool:
    """Whether it is a structure itself, a part of it, or a berm or a fence around it."""
    return bool(outline.intersection(structure).area > min(outline.area, structure.area) / 2)
