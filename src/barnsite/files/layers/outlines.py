"""The outlines that a drawing could mean for a structure, and the question to ask when there are several."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
import shapely

from barnsite.core.messages import mention
from barnsite.core.words import listed, quoted
from barnsite.files.layers.datasets import DRAWING_LAYER, LayerError, LayerRow
from barnsite.files.layers.shapes import as_area, lines_in, mended
from barnsite.geo.features import length_and_width
from barnsite.geo.systems import Shape, as_array

GRID_FT = 0.001
"""The ends of two lines meet if they are this near."""
GAP_FT = 2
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
        faces = faces_of([line for row in members for line in lines_in(row.shape)])
        tree = shapely.STRtree([row.shape for row in members])
        for face in shapely.get_parts(faces):
            walls = tree.query(face.exterior, "dwithin", GRID_FT)
            yield DrawnOutline(shapely.Polygon(face.exterior), tuple(members[index] for index in sorted(walls)))
        for whole in shapely.get_parts(shapely.union_all(shapely.get_parts(faces))):
            yield DrawnOutline(
                shapely.Polygon(whole.exterior), tuple(members[i] for i in tree.query(whole, "dwithin", 1))
            )


def faces_of(lines: Sequence[Shape]) -> Shape:
    """The pieces of ground that some lines enclose between them."""
    return shapely.polygonize([shapely.union_all([*lines, *_bridges(lines)], grid_size=GRID_FT)])


def _bridges(lines: Sequence[Shape]) -> list[Shape]:
    """Short lines across the gaps that a draughtsman left, so that an outline that is all but closed is not missed."""
    ends = np.concatenate([shapely.get_point(as_array(lines), position) for position in (0, -1)])
    first, second = shapely.STRtree(ends).query_nearest(ends, GAP_FT, exclusive=True, all_matches=False)
    return list(shapely.shortest_line(ends[first], ends[second]))


def around(label: LayerRow, outlines: Sequence[DrawnOutline], *, is_a_tip: bool) -> list[DrawnOutline]:
    """The different outlines that hold a label, the smallest first. A hatch and its border are one.

    An arrow's tip may only touch its outline.
    """
    found: list[DrawnOutline] = []
    for outline in sorted(outlines, key=lambda outline: outline.shape.area):
        sound = mended(outline.shape)[0]
        if sound.dwithin(label.shape, GAP_FT) if is_a_tip else sound.contains(label.shape):
            gaps = (sound.symmetric_difference(mended(other.shape)[0]).area for other in found)
            found += [outline] if all(gap > _SAME_AREA * sound.area for gap in gaps) else []
    return found


@dataclass(frozen=True, slots=True)
class OutlineQuestion:
    """Which of some outlines is a structure. It is answered with the area of the right one."""

    id: str
    doubt: str
    """Why it is asked."""
    choices: Sequence[DrawnOutline]
    area_sqft: Decimal | None
    """The answer that was given."""

    @property
    def words(self) -> str:
        return (
            "Which outline is the structure's outer edge"
            if len(self.choices) > 1
            else "Is that outline the whole structure"
        )

    @property
    def answer(self) -> DrawnOutline | None:
        """None, too, if the area fits no choice, or two alike."""
        if self.area_sqft is None:
            return None
        area = float(self.area_sqft)
        nearest = min(self.choices, key=lambda choice: abs(choice.shape.area - area))
        fits = math.isclose(nearest.shape.area, area, rel_tol=_SAME_AREA, abs_tol=1)
        return nearest if fits and self.can_choose(nearest) else None

    def can_choose(self, choice: DrawnOutline) -> bool:
        """Not if another has the same area, since the answer would not say which is meant."""
        return all(other is choice or abs(other.shape.area - choice.shape.area) >= 1 for other in self.choices)

    def error(self) -> LayerError:
        doubt = self.doubt
        if self.area_sqft is not None:
            doubt += f" The area of {self.area_sqft:,.0f} sq ft that is given for it does not pick out one outline."
        sizes = listed([choice.described for choice in self.choices[:_CHOICES_SHOWN]], "or")
        example = f"outline_sqft: {{{quoted(self.id)}: {self.choices[-1].shape.area:.0f}}}"
        typed = (
            f": {sizes}? Put that outline alone on a layer named for the structure, or give its area, as in {example}."
        )
        return LayerError(f"{doubt} {self.words}" + mention(typed, "?"), "outline_sqft")
