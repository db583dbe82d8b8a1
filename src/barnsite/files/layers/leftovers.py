"""What a drawing of structures shows that no listed structure is drawn with, and which of it may be one after all."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

import shapely

from barnsite.files.layers.datasets import DRAWING_LAYER, LayerRow
from barnsite.files.layers.outlines import DrawnOutline
from barnsite.files.layers.shapes import as_area, lines_in, mended
from barnsite.geo.features import Feature
from barnsite.geo.systems import Shape

_WORD = re.compile(r"[^\W\d_]+|\d+")
_OF_LIVESTOCK = re.compile(
    r"\b(manure|waste|slurry|wsf|pit|lagoon|pond|basin|tank|barn|freestall|parlor|feedlot|barnyard|bunker|silage|hutch)s?\b"
)
_WALLS_FT = 3
"""An outline that strays no farther than this from a structure's is that structure's eave or wall."""
_MOSTLY = 0.5


class Leftovers:
    """A plan shows the house and the machine shed too, so a name of its own is enough to set an outline aside."""

    def __init__(self, ids: Collection[str], used: Collection[Shape], labels: Sequence[LayerRow]) -> None:
        self._structures = used
        self._ids, self._used = ids, shapely.union_all(list(used)).buffer(_WALLS_FT)
        self._labels = [row for row in labels if self.resembles(row.label) and not self._used.intersects(row.shape)]
        self._telling = [row for row in labels if _may_name_one(row.label) and not self._used.intersects(row.shape)]

    def resembles(self, name: str) -> bool:
        """Whether a name holds a structure's id, as `Pit 2` and `C-PIT-TOP` hold `pit`."""
        return any(_words(id_) in _words(name) for id_ in self._ids)

    def may_be_among(self, names: Iterable[Sequence[str]], unmatched: Mapping[str, Shape]) -> bool:
        """Whether it is worth tracing the outlines of a large drawing, given the names of each of its rows."""
        distinct = set(map(tuple, names))
        return bool(unmatched or self._labels) or any(not own or any(map(self.resembles, own)) for own in distinct)

    def is_worth_tracing(self, row: LayerRow, names: Sequence[str]) -> bool:
        """Whether a row may draw an unlisted structure. Loose lines are slow to trace, so they need a reason."""
        return bool(self._telling) or any(map(_may_name_one, names)) or as_area(row.shape) is not None

    def unlisted(self, outline: DrawnOutline, names: Sequence[str]) -> list[Feature]:
        """An outline that is no listed structure's, marked if it is named like a livestock structure."""
        shape = mended(outline.shape)[0]
        if not names or self._used.covers(shape):
            return []
        labels = [] if any(map(shape.contains, self._structures)) else self._telling
        telling = [*filter(_may_name_one, names), *(row.label for row in labels if shape.contains(row.shape))]
        return [Feature((telling or names)[0], shape, marked=bool(telling))]

    def additions(self, rows: Sequence[LayerRow]) -> Iterator[DrawnOutline]:
        """Open lines, on a layer that is named like a structure, which begin and end at a structure's wall."""
        on_layer: dict[str, list[LayerRow]] = {}
        for row in rows:
            on_layer.setdefault(row[DRAWING_LAYER], []).append(row)
        for members in (members for name, members in on_layer.items() if self.resembles(name)):
            lines = shapely.GeometryCollection([line for row in members for line in lines_in(row.shape)])
            for wall in shapely.get_parts(shapely.line_merge(lines)):
                if len(wall.coords) > 2 and self._used.covers(wall.boundary):
                    drawn_with = tuple(row for row in members if row.shape.intersects(wall))
                    yield DrawnOutline(shapely.Polygon(wall.coords), drawn_with)

    def suspect(
        self, outline: DrawnOutline, names: Sequence[str], unmatched: Mapping[str, Shape]
    ) -> tuple[str, str] | None:
        """What to call an outline that may be a livestock structure, and why it may be.

        `unmatched` has today's outline of each structure that a drawing of earlier ones lacks.
        """
        shape = mended(outline.shape)[0]
        if self._used.covers(shape):
            return None
        called = names[0] if names else f"no. {outline.rows[0].number}"
        if any(shape.intersection(now).area > _MOSTLY * max(shape.area, now.area / 4) for now in unmatched.values()):
            return called, "It lies where a listed structure stands, so it may be that one's earlier outline."
        if not names:
            return called, "It has no name, so it may be a livestock structure."
        alike = [name for name in names if self.resembles(name)]
        if not any(map(shape.contains, self._structures)):  # a yard or a boundary holds many labels
            alike += [row.label for row in self._labels if shape.contains(row.shape)]
        if alike:
            return alike[0], "Its name is like a listed structure's, so it may be a part of that one, or another."
        return None


def _may_name_one(name: str) -> bool:
    """It only ever leads to a question."""
    return bool(_OF_LIVESTOCK.search(_words(name)))


def _words(name: str) -> str:
    return f" {' '.join(_WORD.findall(name.casefold()))} "
