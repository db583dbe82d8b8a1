"""A look at the parts of a Shapefile, since GDAL reads as far as the shortest of them goes and says nothing."""

from pathlib import Path

import numpy as np

from barnsite.core.words import counted
from barnsite.files.layers.datasets import LayerError

_HEADER_BYTES, _RECORD_HEADER_BYTES = 100, 8
_UNDECODABLE = "\N{REPLACEMENT CHARACTER}"
_CURE = "They may come from different saves, or one was cut short. Export the layer again, and use all the new files."


def check_whole(path: Path) -> None:
    if lacking := [suffix for suffix in (".shx", ".dbf") if not path.with_suffix(suffix).is_file()]:
        raise LayerError(
            f"A Shapefile is several files, and its {lacking[0]} file is missing. Ask for all of them.", "file"
        )
    words = np.fromfile(path.with_suffix(".shx"), ">u4")[_HEADER_BYTES // 4 :]
    index = words[: len(words) // 2 * 2].reshape(-1, 2).astype(np.int64)
    if (rows := _rows_in(path.with_suffix(".dbf"))) != len(index):
        counts = f"its .shx file lists {counted(len(index), 'shape')}, and its .dbf file has {counted(rows, 'row')}"
        raise LayerError(f"The parts of this Shapefile disagree: {counts}. {_CURE}", "file")
    end = int((2 * index.sum(axis=1) + _RECORD_HEADER_BYTES).max(initial=_HEADER_BYTES))
    with path.open("rb") as shapes:
        shapes.seek(end)
        has_another = int.from_bytes(shapes.read(4), "big") == len(index) + 1
    if has_another or path.stat().st_size < end:
        counts = f"its .shp file holds {'more' if has_another else 'fewer'} shapes than its .shx file lists"
        raise LayerError(f"The parts of this Shapefile disagree: {counts}. {_CURE}", "file")


def _rows_in(table: Path) -> int:
    """As many as its header says, if they are all there."""
    with table.open("rb") as file:
        header = file.read(12)
    count, start, length = (int.from_bytes(header[at:to], "little") for at, to in ((4, 8), (8, 10), (10, 12)))
    return min(count, max(table.stat().st_size - start, 0) // max(length, 1))


def encoding_of(path: Path) -> str | None:
    """Without a .cpg file, its text is UTF-8 if it can be."""
    if path.with_suffix(".cpg").is_file():
        return None
    with path.with_suffix(".dbf").open("rb") as table:
        table.seek(int.from_bytes(table.read(10)[8:], "little"))
        while block := table.read(1 << 20):
            if not block.isascii() and _UNDECODABLE in block.decode(errors="replace").strip(_UNDECODABLE):
                return "cp1252"
    return "utf-8"
