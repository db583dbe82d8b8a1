"""What a drawing of structures shows that may be a home or a high-use building, on whoever's land it lies."""

from collections.abc import Iterator, Sequence

import shapely

from barnsite.files.layers.datasets import LayerRow
from barnsite.files.layers.excuses import is_called_a_home, is_no_home, may_describe, says_anything
from barnsite.files.layers.outlines import closed_outlines
from barnsite.files.layers.shapes import mended
from barnsite.geo.features import Feature
from barnsite.geo.systems import as_array

_BUILDING_SQFT = (300, 100_000)
"""The least and the most that an outline covers, if nothing but its size says that it may be a building."""


def possible_homes(rows: Sequence[tuple[LayerRow, Sequence[str]]], labels: Sequence[LayerRow]) -> Iterator[Feature]:
    """Any pin or outline may be one until its names show otherwise. A loose text must say so."""
    excused = set(filter(is_no_home, {tuple(names) for _, names in rows}))
    unexcused = {row.number: (row, names) for row, names in rows if tuple(names) not in excused or _is_called_one(row)}
    for row, names in unexcused.values():
        if not shapely.get_dimensions(row.shape) and (_is_called_one(row) or says_anything(names)):
            yield Feature(next(iter(names), f"no. {row.number}"), row.shape)
    tree, (least, most) = shapely.STRtree(as_array(label.shape for label in labels)), _BUILDING_SQFT
    drawn = [row for row, _ in unexcused.values() if shapely.get_dimensions(row.shape)]
    for outline in (outline for outline in closed_outlines(drawn) if outline.rows):
        (row, names), shape = unexcused[outline.rows[0].number], mended(outline.shape)[0]
        inside = [labels[at].label for at in sorted(tree.query(shape, "contains"))]
        if _is_called_one(row) or (least <= shape.area <= most and not is_no_home(inside)):
            yield Feature(next(iter([*inside, *names]), f"no. {row.number}"), shape)
    yield from (Feature(label.label, label.shape) for label in labels if is_called_a_home(label.label))


def _is_called_one(row: LayerRow) -> bool:
    return any(is_called_a_home(cell) for column, cell in row.values.items() if may_describe(column))
