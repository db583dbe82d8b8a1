"""The long lines and the areas of a drawing, any of which may be a boundary, a road, a water or a floodplain."""

import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import shapely

from barnsite.files.layers.datasets import LayerRow
from barnsite.files.layers.excuses import (
    is_no_boundary,
    is_no_wet_ground,
    names_a_public_way,
    names_wet_ground,
    proper_words,
    says_anything,
)
from barnsite.files.layers.homes import possible_homes
from barnsite.files.layers.shapes import as_area, lines_in, mended
from barnsite.geo.features import Feature
from barnsite.geo.site import LabelledLine
from barnsite.geo.systems import Shape, as_array
from barnsite.siting.documents.distances import Target

_WORD = re.compile(r"[^\W\d_]+|\d+")
_CALLED: Mapping[Target, re.Pattern[str]] = {
    "property_line": re.compile(r" (property(line)?|prop ?line|lot ?line|line fence|parcel|p ?l) "),
    "road": re.compile(r" (right of way|row|r o w|r ?w) (lines? )?$"),
    "navigable_stream": re.compile(r" (streams?|creek|river|ohwm) "),
    "navigable_lake": re.compile(r" (lake|flowage) "),
}
_ABOUT_A_LINE = re.compile(r" (setback|offset|buffer|from|to|non|not|road|rd|dairy|farms?|text|anno|dim) ")
_LABEL_FT = 50
_LONG_FT = 150
"""From end to end. What is shorter is a wall, a symbol or a leader."""


@dataclass(frozen=True, slots=True)
class _Run:
    """An outline, or the lines of one name that join end to end."""

    names: tuple[str, ...]
    number: int
    line: Shape
    area: Shape | None = None


class Linework:
    """`rows` are those that no structure is drawn with, each with its names, and `labels` the text outside them."""

    def __init__(
        self, rows: Sequence[tuple[LayerRow, Sequence[str]]], labels: Sequence[LayerRow], structures: Collection[Shape]
    ) -> None:
        self._rows = [(row, tuple(names)) for row, names in rows if shapely.get_dimensions(row.shape) > 0]
        self._all_rows, self._labels, self._structures = rows, labels, structures
        self._label_tree = shapely.STRtree(as_array(label.shape for label in labels))
        self._tree = shapely.STRtree(as_array(row.shape for row, _ in self._rows))
        self._runs = [run for run in self._joined() if _span(run.line) >= _LONG_FT]

    def by_kind(self) -> dict[str, tuple[Feature, ...]]:
        """The lines that a name, a linetype or a label beside them calls something to which a setback runs."""
        called = [(name, row.shape) for row, names in self._rows for name in names]
        styled = (row for row, names in self._rows if _kind_of_line(row.linetype) and not _is_about_a_line(names))
        called += [(row.linetype, row.shape) for row in styled]
        for label in (label for label in self._labels if _kind_of_line(label.label)):
            nearest = self._tree.query_nearest(label.shape, _LABEL_FT)
            called += [(label.label, self._rows[at][0].shape) for at in nearest]
        found: dict[Target, list[Feature]] = {}
        for name, shape in called:
            if kind := _kind_of_line(name):
                found.setdefault(kind, []).append(Feature(name, shape.boundary if shape.area else shape))
        return {kind: tuple(lines) for kind, lines in found.items()}

    def homes(self) -> tuple[Feature, ...]:
        return tuple(possible_homes(self._all_rows, self._labels))

    def long_lines(self) -> Iterator[Feature]:
        """All but those that are plainly no boundary, road or water."""
        for run in self._runs:
            if not is_no_boundary(said := self._said_of(run), is_closed=run.area is not None):
                yield Feature(_name(run, said), run.line)

    def labelled_lines(self) -> Iterator[LabelledLine]:
        """The label of a road, a water or wet ground outweighs the harmless name of the line that is nearest to it."""
        labels = [label for label in self._labels if names_a_public_way(label.label) or names_wet_ground(label.label)]
        beside = (at for label in labels for at in self._tree.query(label.shape, "dwithin", _LABEL_FT))
        for names in sorted({self._rows[at][1] for at in beside}):
            if not is_no_boundary(names, is_closed=False):
                continue
            for run in _runs_of(names, [row for row, own in self._rows if own == names]):
                near = (it for it in labels if run.line.dwithin(it.shape, _LABEL_FT) and _span(run.line) >= _LONG_FT)
                for label in (label for label in near if self._is_nearest(run, label)):
                    words = frozenset(proper_words(label.label))
                    yield LabelledLine(Feature(label.label, run.line), label.shape, words)

    def areas(self) -> Iterator[Feature]:
        """Those that are called something, and not plainly something else than a floodplain or a wetland."""
        for run in self._runs:
            if run.area is not None and not is_no_wet_ground(said := self._said_of(run)):
                yield Feature(_name(run, said), run.area)
        for label in (label for label in self._labels if names_wet_ground(label.label)):
            yield from (Feature(label.label, area) for area in self._harmless_areas_at(label))

    def _harmless_areas_at(self, label: LayerRow) -> Iterator[Shape]:
        """Those with a harmless name whose edge is the nearest line to a label that is in them or beside them."""
        edges = as_array(row.shape.boundary if row.shape.area else row.shape for row, _ in self._rows)
        nearest = shapely.STRtree(edges).query_nearest(label.shape)
        for names in sorted({self._rows[at][1] for at in nearest}):
            runs = _runs_of(names, [row for row, own in self._rows if own == names])
            for run in runs if says_anything(names) and is_no_wet_ground(names) else ():
                is_nearest = run.line.distance(label.shape) <= edges[nearest[0]].distance(label.shape) + 1
                if is_nearest and run.area is not None and run.area.dwithin(label.shape, _LABEL_FT):
                    yield run.area

    def _joined(self) -> Iterator[_Run]:
        loose: dict[tuple[str, ...], list[LayerRow]] = {}
        harmless = {names for names in {names for _, names in self._rows} if is_no_boundary(names, is_closed=False)}
        for row, names in (each for each in self._rows if each[1] not in harmless):
            if names and lines_in(row.shape) and not row.shape.area:
                loose.setdefault(names, []).append(row)
            else:
                yield from _runs_of(names, [row])
        for names, rows in loose.items():
            yield from _runs_of(names, rows)

    def _said_of(self, run: _Run) -> Sequence[str]:
        """Its names or, where those say nothing, the text inside it or beside it."""
        if says_anything(run.names):
            return run.names
        has_own_labels = run.area is not None and not any(map(run.area.intersects, self._structures))
        if has_own_labels and (inside := sorted(self._label_tree.query(run.area, "contains"))):
            return [self._labels[at].label for at in inside]
        near = (self._labels[at] for at in sorted(self._label_tree.query(run.line, "dwithin", _LABEL_FT)))
        return [label.label for label in near if self._is_nearest(run, label)]

    def _is_nearest(self, run: _Run, label: LayerRow) -> bool:
        shapes = (self._rows[at][0].shape for at in self._tree.query(label.shape, "dwithin", _LABEL_FT))
        others = (shape.boundary if isinstance(shape, shapely.Polygon) else shape for shape in shapes)
        return all(run.line.distance(label.shape) <= other.distance(label.shape) + 1 for other in others)


def _runs_of(names: tuple[str, ...], rows: Sequence[LayerRow]) -> Iterator[_Run]:
    number = rows[0].number
    for area in (mended(area)[0] for row in rows if row.shape.area and (area := as_area(row.shape)) is not None):
        if area.area:
            yield _Run(names, number, area.boundary, area)
    lines = shapely.GeometryCollection([line for row in rows for line in lines_in(row.shape)])
    for line in shapely.get_parts(shapely.line_merge(lines)):
        is_ring = line.is_closed and len(line.coords) > 3
        yield _Run(names, number, line, mended(shapely.Polygon(line.coords))[0] if is_ring else None)


def _name(run: _Run, said: Sequence[str]) -> str:
    return next(iter([*said, *run.names]), f"no. {run.number}")


def _span(line: Shape) -> float:
    west, south, east, north = line.bounds
    return math.hypot(east - west, north - south)


def _is_about_a_line(names: Sequence[str]) -> bool:
    """A setback is often drawn in the linetype of the line from which it runs."""
    return any(_ABOUT_A_LINE.search(spelled(name)) for name in names)


@lru_cache(maxsize=1024)
def _kind_of_line(name: str) -> Target | None:
    words = spelled(name)
    return None if _ABOUT_A_LINE.search(words) else next((k for k, it in _CALLED.items() if it.search(words)), None)


def spelled(name: str) -> str:
    """Its words and numbers, each between spaces."""
    return f" {' '.join(_WORD.findall(name.casefold()))} "
