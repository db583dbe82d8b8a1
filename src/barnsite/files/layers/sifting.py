"""Sorting a layer's features into those that a reader must account for, and those that are plainly left out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import shapely
from pyproj import CRS

from barnsite.core.accounts import Tally
from barnsite.core.words import counted, some_of
from barnsite.files.layers.datasets import LayerRow
from barnsite.files.layers.layer import OpenLayer
from barnsite.geo.systems import LONGITUDE_LATITUDE, Shape, as_array, reproject_bounds

NO_SHAPE = "The layer gives no shape, so the place is not known."
_MISTYPED = "The latitude and longitude seem to be swapped, or to lack a minus sign."
_OTHER_UNITS = "The coordinates seem to be in another system than the rest of the layer's."
_ENDLESS = "A construction line has no ends, so it is not measured. If it counts, draw it as a plain line."
_DRAWN_AS_LINES = ("roads", "navigable_streams", "navigable_lakes")
_PAST_ALL_DEGREES = (361.0, 91.0, 1e9, 1e9)
_LABEL_FT = 100
"""A label stands no farther than this from what it names."""


@dataclass(frozen=True, slots=True)
class Sifted:
    """What is left for a reader to use or leave out. All else is in the tally already."""

    rows: list[LayerRow]
    """The features that have a shape, in the county's feet."""
    labels: list[LayerRow]
    """The text of a drawing."""
    unplaced: list[tuple[LayerRow, str]]
    """The features that could be anywhere, each with the reason."""
    tally: Tally
    unsorted: list[LayerRow]
    """Those that `only` left out for a blank cell. They are in the tally."""
    passed_over: list[LayerRow]
    """All that the application excludes, in the file's own coordinates. They are in the tally too."""

    def leave_out_labels(self) -> None:
        _leave_out_labels(self.tally, len(self.labels))


def sift(layer: OpenLayer, columns: Iterable[str | None], window: Shape | None, *, thorough: bool = True) -> Sifted:
    """The features in a window, or all. Only if `thorough` is the rest of the file searched for unplaced ones."""
    dataset, needed = layer.dataset, layer.needed(columns)
    tally = Tally(f"The {layer.title} layer", f"site.{layer.key}", dataset.noun, dataset.count)
    found = {row.number: row for row in layer.as_saved(needed, window)}
    why = {row.number: row.flaw or NO_SHAPE for row in found.values() if row.shape.is_empty or row.flaw}
    if thorough and dataset.count:
        for row, reason in _astray(layer, needed, window):
            found[row.number], why[row.number] = row, reason
    kept = [row for row in found.values() if layer.keeps(row)]
    unsorted = _unsorted(layer, [row for row in found.values() if row.number not in why], window)
    endless = {row.number for row in layer.endless_lines()} if layer.key in _DRAWN_AS_LINES else set()
    why |= dict.fromkeys(endless, _ENDLESS)
    drawn = [row for row in kept if not row.is_annotation or row.number in endless]
    unplaced = [(row, why[row.number]) for row in drawn if row.number in why]
    near = layer.within(layer.in_feet([row for row in drawn if row.number not in why]), window)
    far = dataset.count - len(found) + len(drawn) - len(unplaced) - len(near)
    illegible = [row for row in kept if row.is_annotation and row.flaw and dataset.is_cad]
    too_far = "What the layer puts so far away" + ("" if thorough else ", or gives no shape,") + " is not measured."
    for count, reason in (
        (far, too_far),
        (len(found) - len(kept), "The application excludes this part of the layer."),
        (len(kept) - len(drawn) - len(illegible), "Annotation, such as a dimension or a title block, is not measured."),
        *((count, flaw) for flaw, count in Counter(row.flaw for row in illegible).items()),
    ):
        tally.leave_out(counted(count, dataset.noun), reason, could_matter=False, count=count)
    shapes, labels = [row for row in near if not row.label], [row for row in near if row.label]
    passed_over = [row for row in found.values() if row.number not in why and not layer.keeps(row)]
    return Sifted(shapes, labels, unplaced, tally, unsorted, passed_over)


def _unsorted(layer: OpenLayer, rows: Sequence[LayerRow], window: Shape | None) -> list[LayerRow]:
    if blank := layer.within(layer.in_feet([row for row in rows if layer.lacks_a_value(row)]), window):
        layer.notes.append(
            f"Left out of the {layer.title} layer for a blank in the column that picks which to keep: "
            f"{some_of(f'no. {row.number}' for row in blank)}. Check that none of them should count."
        )
    return blank


def _astray(layer: OpenLayer, columns: Sequence[str], window: Shape | None) -> Iterator[tuple[LayerRow, str]]:
    """The features that no window would find, though they may belong in this one."""
    for row in layer.dataset.numbered(columns, layer.dataset.unplaced()):
        yield row, row.flaw or NO_SHAPE
    if window is None:
        return
    west, south, east, north = reproject_bounds(window.bounds, layer.system, LONGITUDE_LATITUDE)
    swapped = (south, west, north, east)
    if CRS(layer.own_system).is_geographic:
        boxes = {swapped: _MISTYPED, (-east, south, -west, north): _MISTYPED, _PAST_ALL_DEGREES: _OTHER_UNITS}
    else:
        boxes = dict.fromkeys([swapped, (west, south, east, north)], _OTHER_UNITS)
    for box, why in boxes.items():
        if layer.dataset.bounds and shapely.box(*box).intersects(shapely.box(*layer.dataset.bounds)):
            yield from ((row, why) for row in layer.dataset.rows(columns, shapely.box(*box)))


def without_labels(marks: Sequence[LayerRow], features: Sequence[LayerRow], tally: Tally) -> list[LayerRow]:
    """Those of some points or texts that stand by no feature. The others are left out, as labels."""
    if not marks:
        return []
    tree = shapely.STRtree(as_array(row.shape for row in features))
    labelling = set(tree.query(as_array(row.shape for row in marks), "dwithin", _LABEL_FT)[0].tolist())
    _leave_out_labels(tally, len(labelling))
    return [row for position, row in enumerate(marks) if position not in labelling]


def _leave_out_labels(tally: Tally, count: int) -> None:
    tally.leave_out(counted(count, "label"), "A label has no outline of its own.", could_matter=False, count=count)
