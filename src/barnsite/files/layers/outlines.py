"""The outlines that a drawing could mean for a structure, and the question to ask when there are several."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
import shapely

from barnsite.core.messages import in_files
from barnsite.core.words import listed, quoted
from barnsite.files.layers.datasets import DRAWING_LAYER, LayerError, LayerRow
from barnsite.files.layers.shapes import as_area, lines_in, mended
from barnsite.geo.features import length_and_width
from barnsite.geo.systems import Shape, as_array

GRID_FT = 0.001
"""The ends of two lines meet if they are this near."""
_GAP_FT = 2
_SAME_AREA = 0.005
_CHOICES_SHOWN = 6


@dataclass(frozen=True, slots=True)
class DrawnOutline:
    shape: Shape
    rows: tuple[LayerRow, ...]
    """What it is drawn with."""

    @property
    def described(self) -> str:
        length, width = length_and_width(self.shape)
        on = f", on the layer {quoted(name)}" if (name := self.rows[0][DRAWING_LAYER]) else ""
        return f"{self.shape.area:,.0f} sq ft ({length:,.0f} by {width:,.0f} ft{on})"


def closed_outlines(rows: Sequence[LayerRow]) -> Iterator[DrawnOutline]:
    """Every closed outline of a drawing, with those that the loose lines of one CAD layer make."""
    loose: dict[str, list[LayerRow]] = {}
    for row in rows:
        if (area := as_area(row.shape)) is None:
            loose.setdefault(row[DRAWING_LAYER], []).append(row)
        elif rings := [line for line in lines_in(row.shape) if line.is_closed and len(line.coords) > 3]:
            yield from (
                DrawnOutline(shapely.Polygon(ring.coords), (row,)) for ring in rings
            )  # a block may hold several
        else:
            yield DrawnOutline(area, (row,))
    for members in loose.values():
        lines = [line for row in members for line in lines_in(row.shape)]
        faces = shapely.polygonize([shapely.union_all([*lines, *_bridges(lines)], grid_size=GRID_FT)])
        tree = shapely.STRtree([row.shape for row in members])
        for face in shapely.get_parts(faces):
            walls = tree.query(face.exterior, "dwithin", GRID_FT)
            yield DrawnOutline(shapely.Polygon(face.exterior), tuple(members[index] for index in sorted(walls)))
        for whole in shapely.get_parts(shapely.union_all(shapely.get_parts(faces))):
            yield DrawnOutline(
                shapely.Polygon(whole.exterior), tuple(members[i] for i in tree.query(whole, "dwithin", 1))
            )


def _bridges(lines: Sequence[Shape]) -> list[Shape]:
    """Short lines across the gaps that a draughtsman left, so that an outline that is all but closed is not missed."""
    ends = np.concatenate([shapely.get_point(as_array(lines), position) for position in (0, -1)])
    first, second = shapely.STRtree(ends).query_nearest(ends, _GAP_FT, exclusive=True, all_matches=False)
    return list(shapely.shortest_line(ends[first], ends[second]))


def around(label: LayerRow, outlines: Sequence[DrawnOutline]) -> list[DrawnOutline]:
    """The different outlines that hold a label, the smallest first. A hatch and its border are one."""
    found: list[DrawnOutline] = []
    for outline in sorted(outlines, key=lambda outline: outline.shape.area):
        if (sound := mended(outline.shape)[0]).contains(label.shape):
            gaps = (sound.symmetric_difference(mended(other.shape)[0]).area for other in found)
            found += [outline] if all(gap > _SAME_AREA * sound.area for gap in gaps) else []
    return found


def chosen(id_: str, choices: Sequence[DrawnOutline], doubt: str, answers: Mapping[str, Decimal]) -> DrawnOutline:
    """The one whose area the user has given. Without that answer, it is asked for: `doubt` says why."""
    if id_ in answers:
        area = float(answers[id_])
        nearest = min(choices, key=lambda choice: abs(choice.shape.area - area))
        if math.isclose(nearest.shape.area, area, rel_tol=_SAME_AREA, abs_tol=1):
            return nearest
        doubt += f" No outline there has the area of {area:,.0f} sq ft that is given for it."
    sizes = listed([choice.described for choice in choices[:_CHOICES_SHOWN]], "or")
    which = "Which outline is the structure's outer edge:" if len(choices) > 1 else "Is its whole outline the one of"
    cure = "Put that outline alone on a layer named for the structure"
    typed = in_files(f", or give its area, as in outline_sqft: {{{quoted(id_)}: {choices[-1].shape.area:.0f}}}")
    raise LayerError(f"{doubt} {which} {sizes}? {cure}" + typed + ".", "outline_sqft")
