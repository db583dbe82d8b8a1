"""DXF drawings, checked and copied before GDAL reads them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import BinaryIO

import shapely

from barnsite.files.disk import decode
from barnsite.files.layers import limits
from barnsite.files.layers.datasets import (
    DRAWING_LAYER,
    ENTITY,
    Dataset,
    InMemory,
    LayerError,
    LayerRow,
    cell_text,
    check_count,
    check_size,
)

_HEAD_BYTES = 100_000
_START = re.compile(rb"(\s*+999\r?\n[^\n]*+\n)*+\s*+0\s*\nSECTION")
_PREAMBLE = b"999\nA comment, which is all that any other driver will see.\n" * 2_000
_MARKER = re.compile(rb"\n *0 *\r?\n(BLOCK|ENDBLK|INSERT) *\r?(?=\n)((?:\n *[1-9]\d* *\r?\n[^\n]*+)*+)", re.IGNORECASE)
_NAME, _COLUMNS, _ROWS = b"2", b"70", b"71"
_ENTITIES = re.compile(rb"SECTION *\r?\n *2 *\r?\nENTITIES *\r?(?=\n)(?:\n *999 *\r?\n[^\n]*+)*+", re.IGNORECASE)
_BLOCKS = re.compile(_ENTITIES.pattern.replace(b"ENTITIES", b"BLOCKS"), re.IGNORECASE)
_ENTITY = re.compile(rb"\n *0 *\r?\n([^\n]*+)((?:\n *[1-9]\d* *\r?\n[^\n]*+)*+)")
_BLOCK_NAME, _HANDLE, _LAYER, _ON_PAPER = (
    re.compile(rb"\A((?:\n(?! *%d *\r?\n)[^\n]*+\n[^\n]*+)*+)\n[^\n]*+\n([^\n]*+)" % code) for code in (2, 5, 8, 67)
)
"""All that comes before the first pair with a code, and that pair's value."""
_PARTS = (b"VERTEX", b"SEQEND")
_READ = {"POINT", "LINE", "LWPOLYLINE", "POLYLINE", "VERTEX", "SEQEND", "CIRCLE", "ARC", "ELLIPSE", "SPLINE", "HATCH"}
_READ |= {"SOLID", "TRACE", "3DFACE", "MLINE", "ENDBLK"}
_TEXT = {"TEXT", "MTEXT", "ATTRIB"}
_ANNOTATION = {"DIMENSION", "ARC_DIMENSION", "LARGE_RADIAL_DIMENSION", "LEADER", "MLEADER", "MULTILEADER", "TOLERANCE"}
_ANNOTATION |= {"ATTDEF", "ACAD_TABLE", "IMAGE", "WIPEOUT", "OLE2FRAME", "PDFUNDERLAY", "VIEWPORT", "RAY", "XLINE"}


def open_dxf(path: Path, scratch: Path) -> Dataset:
    from barnsite.files.layers.gdal import read_dxf

    content = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    if not _START.match(content[:_HEAD_BYTES]):
        raise LayerError("This is not a text DXF file. Save the drawing as ASCII DXF.", "file")
    check_size(_exploded_size(content), limits.TEXT_BYTES, "With its blocks exploded, the drawing is")
    copy, prj = scratch / "drawing.dxf", path.with_suffix(".prj")
    with copy.open("wb") as file:
        file.write(_PREAMBLE)
        entities = _copy_with_handles(content, file)
    entities |= {f"in a block {n}": each for n, each in enumerate(_unread_in_blocks(content, entities.values()))}
    rows = list(_accounted(list(_by_layer(read_dxf(copy))), entities))
    if not prj.is_file():
        return InMemory(rows, None, noun=ENTITY)
    with prj.open("rb") as file:
        return InMemory(rows, decode(file.read(_HEAD_BYTES), prj), noun=ENTITY)


@dataclass(frozen=True, slots=True)
class _Entity:
    kind: str
    layer: str
    on_paper: bool
    name: str = ""
    """Of a block, or of the block that an INSERT places."""


def _copy_with_handles(content: bytes, copy: BinaryIO) -> dict[str, _Entity]:
    """Gives each entity a handle of our own, by which to tell what GDAL has made of it."""
    entities: dict[str, _Entity] = {}
    start = _ENTITIES.search(content)
    position = start.end() if start else len(content)
    copy.write(content[:position])
    while (found := _ENTITY.match(content, position)) and (kind := found[1].strip().upper()) != b"ENDSEC":
        position = found.end()
        if kind in _PARTS:
            copy.write(found[0])
            continue
        check_count(len(entities) + 1, limits.FEATURES, "features")
        handle, codes = f"{len(entities) + 1:X}", found[2]
        entities[handle] = _entity(kind, codes)
        copy.write(b"\n0\n%s\n5\n%s%s" % (found[1], handle.encode(), _HANDLE.sub(rb"\1", codes)))
    copy.write(content[position:])
    return entities


def _entity(kind: bytes, codes: bytes) -> _Entity:
    layer, on_paper = (_value(pattern, codes) for pattern in (_LAYER, _ON_PAPER))
    name = _value(_BLOCK_NAME, codes).upper() if kind in (b"BLOCK", b"INSERT") else ""
    return _Entity(cell_text(kind.decode("latin-1")), cell_text(layer), on_paper == "1", name)


def _unread_in_blocks(content: bytes, entities: Iterable[_Entity]) -> Iterator[_Entity]:
    """What GDAL passes over inside the blocks that are placed, once for each block and layer."""
    blocks, name = defaultdict[str, list[_Entity]](list), ""
    position = start.end() if (start := _BLOCKS.search(content)) else len(content)
    while (found := _ENTITY.match(content, position)) and (kind := found[1].strip().upper()) != b"ENDSEC":
        position = found.end()
        if kind == b"BLOCK":
            name = _entity(kind, found[2]).name
        elif kind.decode("latin-1") not in _READ | _TEXT | _ANNOTATION:
            blocks[name].append(_entity(kind, found[2]))
    placed = list(dict.fromkeys(entity for entity in entities if entity.kind == "INSERT" and not entity.on_paper))
    seen = set(placed)
    while placed:
        insert = placed.pop()
        for inner in blocks[insert.name]:
            member = replace(inner, layer=insert.layer) if inner.layer == "0" else inner
            if member.kind != "INSERT":
                yield member
            elif member not in seen:
                seen.add(member)
                placed.append(member)


def _value(pair: re.Pattern[bytes], codes: bytes) -> str:
    text = found[2].strip() if (found := pair.match(codes)) else b""
    try:
        return text.decode()
    except UnicodeDecodeError:
        return text.decode("cp1252", "replace")


def _by_layer(rows: Sequence[LayerRow]) -> Iterator[LayerRow]:
    """Each text, and all that one entity draws on one layer as one row: a well's symbol is one well."""
    groups: dict[object, list[LayerRow]] = {}
    for row in rows:
        handle = row["EntityHandle"]
        is_alone = not handle or (row["Text"] and isinstance(row.shape, shapely.Point))
        groups.setdefault(row.number if is_alone else (handle, row[DRAWING_LAYER]), []).append(row)
    for number, (first, *more) in enumerate(groups.values(), 1):
        shape = shapely.GeometryCollection([row.shape for row in (first, *more)]) if more else first.shape
        yield LayerRow(number, shape, first.values)


def _accounted(rows: Sequence[LayerRow], entities: Mapping[str, _Entity]) -> Iterator[LayerRow]:
    """GDAL's rows, with annotation marked, and then a row for each entity that GDAL passes over in silence."""
    for row in rows:
        entity = entities.get(row["EntityHandle"])
        is_annotation = row["PaperSpace"] in ("1", "True") or (entity is not None and entity.kind in _ANNOTATION)
        values = {DRAWING_LAYER: row[DRAWING_LAYER], "Text": row["Text"]}
        label = row["Text"] if isinstance(row.shape, shapely.Point) else ""
        is_blank_text = entity is not None and entity.kind in _TEXT and not label
        # What is in a block answers to the layer on which the block is placed, as if that were its folder.
        is_nested = entity is not None and entity.kind == "INSERT" and entity.layer != row[DRAWING_LAYER]
        folders = (row[DRAWING_LAYER], entity.layer) if entity and is_nested else ()
        yield LayerRow(
            row.number, row.shape, values, folders, label=label, is_annotation=is_annotation or is_blank_text
        )
    read = {row["EntityHandle"] for row in rows}
    unread = (entity for handle, entity in entities.items() if handle not in read)
    for number, entity in enumerate(unread, max((row.number for row in rows), default=0) + 1):
        yield LayerRow(
            number,
            shapely.Point(),
            {DRAWING_LAYER: entity.layer, "Text": ""},
            is_annotation=entity.on_paper or entity.kind in _ANNOTATION | _TEXT,
            flaw=f"barnsite cannot read this {entity.kind} object. Explode it in the CAD program.",
        )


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
