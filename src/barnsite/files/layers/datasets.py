"""What every format's reader gives: rows of shapes and text, in the file's own coordinates."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import shapely
from numpy.typing import NDArray

from barnsite.core.limits import MEGABYTE, TEXT_LENGTH
from barnsite.core.parsers import parse_text
from barnsite.core.schema import KeyPath
from barnsite.geo.systems import Bounds, Shape, as_array, bounds_of

DRAWING_LAYER = "Layer"
"""The column that holds a DXF entity's layer, or a KML placemark's folder."""
PLACEMARK, ENTITY = "placemark", "drawing object"


class LayerError(Exception):
    """Something wrong with a layer, and the key of the layer's block at which to cure it."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path: KeyPath = path


@dataclass(frozen=True, slots=True)
class LayerRow:
    number: int
    """Its place in the file, from 1."""
    shape: Shape
    """Empty if the file gives it none."""
    values: Mapping[str, str]
    folders: tuple[str, ...] = ()
    """In KML, the folders that it lies in, from the innermost. In a CAD block, its own layer and the block's."""
    label: str = ""
    """The words, if it is a drawing's text."""
    is_annotation: bool = False
    flaw: str = ""
    """Why it has no shape, where more can be said than that."""
    has_leader: bool = False
    """Whether it is a text whose words belong at an arrow's tip, where they are among the `asides`."""
    linetype: str = ""
    """In CAD, the name of the pattern that it is drawn in, which may say what it is."""
    reference: str = ""
    """In CAD, the name of another drawing that it places, and that the file does not hold."""

    def __getitem__(self, column: str | None) -> str:
        return self.values.get(column, "") if column else ""

    def with_shape(self, shape: Shape) -> "LayerRow":
        """As `replace` would give it, in a third of the time."""
        return LayerRow(
            self.number,
            shape,
            self.values,
            self.folders,
            self.label,
            self.is_annotation,
            self.flaw,
            self.has_leader,
            self.linetype,
            self.reference,
        )


class Dataset(Protocol):
    """One layer of one file."""

    columns: Sequence[str]
    system: str | None
    count: int
    bounds: Bounds | None
    is_drawing: bool
    """Whether all of its layers come as one, told apart by `DRAWING_LAYER`."""
    is_cad: bool
    noun: str
    """What its format calls a feature."""
    asides: Sequence[LayerRow]
    """In CAD, the words of callouts, dimensions, tables, sheets and blocks' names, as labels that are no features.

    All but the callouts are annotation. One that is of no place on the ground has an empty shape.
    """

    def rows(self, columns: Sequence[str], window: Shape | None = None) -> list[LayerRow]:
        """At least the features that touch a window, or all of them."""

    def unplaced(self) -> list[int]:
        """The numbers of the features that have no shape, or lie at 0, 0 as a failed address search leaves them."""

    def cells(self, column: str) -> dict[int, str]:
        """One column of every feature, by its number."""

    def numbered(self, columns: Sequence[str], numbers: Sequence[int]) -> list[LayerRow]: ...


class InMemory:
    """A dataset of a format that has to be read whole."""

    def __init__(
        self, rows: Sequence[LayerRow], system: str | None, *, noun: str = "feature", asides: Sequence[LayerRow] = ()
    ) -> None:
        self._rows, self.asides = list(rows), asides
        self._shapes = as_array(row.shape for row in rows)
        self.columns: Sequence[str] = list(dict.fromkeys(column for row in rows for column in row.values))
        self.system, self.count, self.noun = system, len(rows), noun
        self.is_drawing, self.is_cad = noun in (PLACEMARK, ENTITY), noun == ENTITY
        self._is_unplaced = shapely.is_empty(self._shapes) if self.is_cad else is_nowhere(shapely.bounds(self._shapes))
        self.bounds = None if self._is_unplaced.all() else bounds_of(self._shapes[~self._is_unplaced])
        self._tree = shapely.STRtree(self._shapes)

    def rows(self, columns: Sequence[str], window: Shape | None = None) -> list[LayerRow]:
        if window is None:
            return self._rows
        return [self._rows[index] for index in np.unique(self._tree.query(shapely.get_parts(window))[1])]

    def unplaced(self) -> list[int]:
        return [self._rows[index].number for index in np.flatnonzero(self._is_unplaced)]

    def cells(self, column: str) -> dict[int, str]:
        return {row.number: row[column] for row in self._rows}

    def numbered(self, columns: Sequence[str], numbers: Sequence[int]) -> list[LayerRow]:
        wanted = set(numbers)
        return [row for row in self._rows if row.number in wanted]


def is_nowhere(boxes: NDArray[np.float64]) -> NDArray[np.bool_]:
    """For each row of west, south, east and north: whether it is no place."""
    return np.asarray(~np.nan_to_num(boxes).any(axis=1))


def cell_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell.strip()[:TEXT_LENGTH] if cell.isascii() and cell.isprintable() else parse_text(cell[:TEXT_LENGTH])
    if cell is None or isinstance(cell, Mapping | list | bytes) or (isinstance(cell, float) and math.isnan(cell)):
        return ""
    return parse_text(cell)


def check_size(size: int, limit: int, what: str = "The file is") -> None:
    if size > limit:
        cure = "Clip the layer to the land around the farm, or save it as an unzipped GeoPackage."
        raise LayerError(f"{what} larger than the limit of {limit // MEGABYTE:,} MB. {cure}", "file")


def check_count(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise LayerError(f"The layer has more than the limit of {limit:,} {things}. Clip or simplify it.")
