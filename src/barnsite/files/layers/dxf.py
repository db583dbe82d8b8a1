"""DXF drawings, checked and copied before GDAL reads them."""

import re
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from barnsite.files.disk import decode
from barnsite.files.layers import limits
from barnsite.files.layers.datasets import Dataset, LayerError, check_size

_HEAD_BYTES = 100_000
_START = re.compile(rb"(\s*+999\r?\n[^\n]*+\n)*+\s*+0\s*\nSECTION")
_PREAMBLE = b"999\nA comment, which is all that any other driver will see.\n" * 2_000
_MARKER = re.compile(rb"\n *0 *\r?\n(BLOCK|ENDBLK|INSERT) *\r?(?=\n)((?:\n *[1-9]\d* *\r?\n[^\n]*+)*+)", re.IGNORECASE)
_NAME, _COLUMNS, _ROWS = b"2", b"70", b"71"


def open_dxf(path: Path, scratch: Path) -> Dataset:
    from barnsite.files.layers.gdal import read_dxf

    content = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    if not _START.match(content[:_HEAD_BYTES]):
        raise LayerError("This is not a text DXF file. Save the drawing as ASCII DXF.", "file")
    check_size(_exploded_size(content), limits.TEXT_BYTES, "With its blocks exploded, the drawing is")
    copy, prj = scratch / "drawing.dxf", path.with_suffix(".prj")
    copy.write_bytes(_PREAMBLE + content)
    if not prj.is_file():
        return read_dxf(copy, None)
    with prj.open("rb") as file:
        return read_dxf(copy, decode(file.read(_HEAD_BYTES), prj))


def _exploded_size(content: bytes) -> int:
    """Blocks that hold blocks multiply, so a small drawing can stand for an endless one."""
    sizes = Counter[bytes | None]({None: len(content)})
    inserts = defaultdict[bytes | None, Counter[bytes]](Counter)
    block, start = None, 0
    for marker in _MARKER.finditer(content):
        lines = [line.strip().upper() for line in marker[2].split(b"\n")]
        kind, codes = marker[1].upper(), dict(zip(lines[1::2], lines[2::2], strict=True))
        if kind == b"INSERT":
            inserts[block][codes.get(_NAME, b"")] += _copies(codes.get(_COLUMNS)) * _copies(codes.get(_ROWS))
        elif kind == b"BLOCK":
            block, start = codes.get(_NAME, b""), marker.start()
        else:
            sizes[block] += marker.start() - start if block is not None else 0
            block = None

    @cache
    def size(name: bytes | None) -> int:
        return sizes[name] + sum(copies * size(inner) for inner, copies in inserts[name].items())

    try:
        return size(None)
    except RecursionError:
        raise LayerError("The drawing has a block that holds itself. Explode its blocks.", "file") from None


def _copies(count: bytes | None) -> int:
    return max(int(count[:9]), 1) if count and count.isdigit() else 1
