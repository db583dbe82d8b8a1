"""What every format's reader gives: rows of shapes and text, in the file's own coordinates."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import shapely

from barnsite.core.limits import MEGABYTE, TEXT_LENGTH
from barnsite.core.parsers import parse_text
from barnsite.core.schema import KeyPath
from barnsite.geo.systems import Bounds, Shape, as_array, bounds_of

DRAWING_LAYER = "Layer"
"""The column that holds a DXF entity's layer, or a KML placemark's folder."""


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

    def __getitem__(self, column: str | None) -> str:
        return self.values.get(column, "") if column else ""


class Dataset(Protocol):
    """One layer of one file."""

    columns: Sequence[str]
    system: str | None
    count: int
    bounds: Bounds | None
    is_drawing: bool
    """Whether all of its layers come as one, told apart by `DRAWING_LAYER`."""

    def rows(self, columns: Sequence[str], box: Bounds | None = None) -> list[LayerRow]:
        """The features that touch a box, or all of them."""

    def cells(self, column: str) -> dict[int, str]:
        """One column of every feature, by its number."""

    def numbered(self, columns: Sequence[str], numbers: Sequence[int]) -> list[LayerRow]: ...


class InMemory:
    """A dataset of a format that has to be read whole."""

    def __init__(self, rows: Sequence[LayerRow], system: str | None, *, is_drawing: bool = False) -> None:
        self._rows = list(rows)
        self._shapes = as_array(row.shape for row in rows)
        self.columns: Sequence[str] = list(dict.fromkeys(column for row in rows for column in row.values))
        self.system, self.count, self.is_drawing = system, len(rows), is_drawing
        self.bounds = None if shapely.is_empty(self._shapes).all() else bounds_of(self._shapes)

    def rows(self, columns: Sequence[str], box: Bounds | None = None) -> list[LayerRow]:
        if box is None:
            return self._rows
        touching = shapely.STRtree(self._shapes).query(shapely.box(*box))
        return [self._rows[index] for index in sorted(touching)]

    def cells(self, column: str) -> dict[int, str]:
        return {row.number: row[column] for row in self._rows}

    def numbered(self, columns: Sequence[str], numbers: Sequence[int]) -> list[LayerRow]:
        wanted = set(numbers)
        return [row for row in self._rows if row.number in wanted]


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
