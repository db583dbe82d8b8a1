"""What else stands on a drawing. No rule measures to a house or a machine shed, but nothing can be moved onto one."""

from collections.abc import Iterator, Sequence

import shapely

from barnsite.core.parsers import SQFT_PER_ACRE
from barnsite.files.layers.datasets import DRAWING_LAYER, LayerRow
from barnsite.files.layers.excuses import is_called_a_building, is_open_ground, may_describe
from barnsite.files.layers.layer import OpenLayer
from barnsite.files.layers.names import Namer
from barnsite.files.layers.shapes import as_area, mended
from barnsite.geo.features import Feature
from barnsite.geo.site import Footprints
from barnsite.geo.systems import Shape, as_array, bounds_of, grown

_LARGEST_SQFT = 2 * SQFT_PER_ACRE
"""A larger outline is a field or a yard."""
_AROUND_FT = 5280


def outlines_in(layer: OpenLayer, listed: Footprints) -> Iterator[Feature]:
    """Each closed outline that is no listed structure and not plainly open ground, even in a folder not picked.

    One that is called a building is `marked`.
    """
    if not listed:
        return
    name_of = Namer(layer, None, by_address=False)
    columns = [column for column in layer.dataset.columns if may_describe(column) or column in name_of.columns]
    window = shapely.box(*grown(bounds_of(list(listed.values())), _AROUND_FT))
    rows = [row for row in layer.as_saved(columns, window) if not (row.is_annotation or row.flaw or row.shape.is_empty)]
    drawn = [row for row in rows if row.shape.length and not is_open_ground(map(row.__getitem__, columns))]
    areas = [(row, mended(area)[0]) for row in layer.in_feet(drawn) if (area := as_area(row.shape)) is not None]
    areas = [(row, shape) for row, shape in areas if 0 < shape.area <= _LARGEST_SQFT]
    labels = _labels_in([shape for _, shape in areas], layer.in_feet([row for row in rows if row.label]))
    for position, (row, shape) in enumerate(areas):
        if not any(_is_of(shape, structure) for structure in listed.values()):
            name, within = name_of(row), labels.get(position, [])
            called = next(filter(None, [*within, row[DRAWING_LAYER]]), name.text) if name.made_up else name.text
            is_a_building = is_called_a_building([*map(row.__getitem__, columns), *row.folders, *within])
            yield Feature(called, shape, marked=is_a_building)


def _labels_in(outlines: Sequence[Shape], labels: Sequence[LayerRow]) -> dict[int, list[str]]:
    """By an outline's position, its texts. Each belongs to the smallest outline around it."""
    tree = shapely.STRtree(as_array(outlines))
    found: dict[int, list[str]] = {}
    for row in labels:
        if around := tree.query(row.shape, "within").tolist():
            found.setdefault(min(around, key=lambda position: outlines[position].area), []).append(row.label)
    return found


def _is_of(outline: Shape, structure: Shape) -> bool:
    """Whether it is a structure itself, a part of it, or a berm or a fence around it."""
    return bool(outline.intersection(structure).area > min(outline.area, structure.area) / 2)
