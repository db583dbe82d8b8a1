"""What a drawing of structures shows that no listed structure is drawn with, and which of it may be one after all."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

import shapely

from barnsite.files.layers.datasets import DRAWING_LAYER, LayerRow
from barnsite.files.layers.excuses import (
    A_WELL,
    is_a_harmless_text,
    is_a_plain_caption,
    is_beside_the_point,
    is_no_livestock_structure,
    is_only_on_paper,
    may_be_a_pen,
    words_in,
)
from barnsite.files.layers.linework import spelled
from barnsite.files.layers.outlines import DrawnOutline
from barnsite.files.layers.shapes import as_area, lines_in, mended
from barnsite.files.layers.well_kinds import names_a_community_well
from barnsite.geo.features import Feature
from barnsite.geo.ground import A_SINKHOLE
from barnsite.geo.systems import Shape, as_array
from barnsite.siting.structure_names import kind_called
from barnsite.siting.written_distances import FEET_IN_WORDS

_CAPTION_WORDS = 6
"""A longer text is a note."""
_WALLS_FT = 3
"""An outline that strays no farther than this from a structure's is that structure's eave or wall."""
_MOSTLY = 0.5
_BENT = 0.95
"""The ends of two walls of a building are nearer than this share of the way along them."""


class Leftovers:
    """A plan shows the house and the machine shed too, so a name that says so sets an outline aside."""

    def __init__(self, ids: Collection[str], used: Collection[Shape], labels: Sequence[LayerRow]) -> None:
        self._placeless = [row for row in labels if row.shape.is_empty]
        labels = [row for row in labels if not row.shape.is_empty]
        self._structures, self._all_labels = used, labels
        self._ids, self._used = ids, shapely.union_all(list(used)).buffer(_WALLS_FT)
        shapely.prepare(self._used)
        self._labels = [row for row in labels if self.resembles(row.label) and not self._used.intersects(row.shape)]
        self.loose_labels = [row for row in labels if not self._used.intersects(row.shape)]
        self._label_tree = shapely.STRtree(as_array(row.shape for row in self.loose_labels))

    def is_within_a_structure(self, shape: Shape) -> bool:
        return bool(self._used.covers(shape))

    def resembles(self, name: str) -> bool:
        """Whether a name holds a structure's id, as `Pit 2` and `C-PIT-TOP` hold `pit`."""
        return any(spelled(id_) in spelled(name) for id_ in self._ids)

    def may_be_among(self, names: Iterable[Sequence[str]], unmatched: Mapping[str, Shape]) -> bool:
        """Whether it is worth tracing the outlines of a large drawing, given the names of each of its rows."""
        distinct = set(map(tuple, names))
        return bool(unmatched or self._labels) or any(not own or any(map(self.resembles, own)) for own in distinct)

    def unlisted(
        self, outline: DrawnOutline, names: Sequence[str], remarks: Sequence[str], *, is_closed: bool
    ) -> list[Feature]:
        """Something drawn that is no listed structure, unless its names, its columns and its labels all excuse it."""
        shape = mended(outline.shape)[0] if outline.shape.area else outline.shape
        is_built_over = self._used.covers(shape) and not any(map(A_WELL.search, names))
        if is_built_over or is_only_on_paper([*names, *remarks]):
            return []
        holds_one = any(map(shape.contains, self._structures))  # a yard or a boundary holds many labels
        inside = () if holds_one else sorted(self._label_tree.query(shape, "contains"))
        labels = [self.loose_labels[at].label for at in inside]
        said = [*names, *labels, *remarks]
        is_a_pen = is_closed and not holds_one and may_be_a_pen(said, shape.area)
        if is_no_livestock_structure(said, shape.area) and not is_a_pen:
            return []
        name = next(iter([*labels, *names]), f"no. {outline.rows[0].number}")
        return [Feature(name, shape, marked=any(map(names_a_community_well, said)), remarks=tuple(said))]

    def wells_in_words(self) -> list[Feature]:
        """Text may be all that marks a well, even where a structure is to stand."""
        wells = (row for row in self._all_labels if A_WELL.search(row.label))
        return [Feature(row.label, row.shape, marked=names_a_community_well(row.label)) for row in wells]

    def captions(self) -> list[Feature]:
        """Text may be all that says what a fence, a point or some contours are. A long note is `marked`."""
        telling = (
            row
            for row in (*self.loose_labels, *self._placeless)
            if (kind_called(row.label) or not is_a_harmless_text(row.label)) and not is_a_plain_caption(row.label)
        )
        conduits = (row for row in self._all_labels if A_SINKHOLE.search(row.label))
        texts = {row.number: row for row in (*telling, *conduits)}.values()
        return [Feature(row.label, row.shape, marked=_is_a_note(row.label)) for row in texts]

    def measures(self, lines: Iterable[tuple[LayerRow, Sequence[str]]]) -> Iterator[Feature]:
        """The texts that may give a distance, among the labels and the names of what else is drawn."""
        named = ((name, row) for row, names in lines for name in names)
        for text, row in (*((row.label, row) for row in (*self.loose_labels, *self._placeless)), *named):
            if FEET_IN_WORDS.search(text):
                yield Feature(text, row.shape)

    def labels_within(self, structure: Shape) -> list[str]:
        """With those at its walls, but without a contour's figure or the name of a fixture."""
        within = (row for row in self._all_labels if structure.dwithin(row.shape, _WALLS_FT))
        return [row.label for row in within if not is_beside_the_point(row.label, row[DRAWING_LAYER])]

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


def is_telling(name: str) -> bool:
    """Whether a name is that of a well, a sinkhole or a livestock structure."""
    return bool(A_WELL.search(name) or A_SINKHOLE.search(name) or kind_called(name))


def _is_a_note(text: str) -> bool:
    return len(words_in([text])) > _CAPTION_WORDS and not A_SINKHOLE.search(text)


def unclosed(rows: Sequence[LayerRow]) -> Iterator[DrawnOutline]:
    """Each point, and the ground within each run of lines that bends and does not close."""
    on_layer: dict[str, list[LayerRow]] = {}
    for row in (row for row in rows if as_area(row.shape) is None):
        if lines_in(row.shape):
            on_layer.setdefault(row[DRAWING_LAYER], []).append(row)
        else:
            yield DrawnOutline(row.shape, (row,))
    for members in on_layer.values():
        tree = shapely.STRtree(as_array(row.shape for row in members))
        lines = shapely.GeometryCollection([line for row in members for line in lines_in(row.shape)])
        for run in shapely.get_parts(shapely.line_merge(lines)):
            if not run.is_closed and run.boundary.convex_hull.length < _BENT * run.length:
                yield DrawnOutline(run.convex_hull, (members[tree.nearest(run)],))
