"""DXF drawings, checked and copied before GDAL reads them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

import shapely

from barnsite.files.disk import decode
from barnsite.files.layers import limits
from barnsite.files.layers.datasets import DRAWING_LAYER, ENTITY, Dataset, InMemory, LayerError, LayerRow, check_size
from barnsite.files.layers.dxf_copy import ANNOTATION, TEXT, DrawingCopy, Entity
from barnsite.files.layers.dxf_splines import with_splines_traced
from barnsite.files.layers.dxf_words import TEXTS, Voice
from barnsite.geo.systems import Shape

_HEAD_BYTES = 100_000
_START = re.compile(rb"(\s*+999\r?\n[^\n]*+\n)*+\s*+0\s*\nSECTION")
_PREAMBLE = b"999\nA comment, which is all that any other driver will see.\n" * 2_000
_MARKER = re.compile(rb"\n *0 *\r?\n(BLOCK|ENDBLK|INSERT) *\r?(?=\n)((?:\n *[1-9]\d* *\r?\n[^\n]*+)*+)", re.IGNORECASE)
_NAME, _COLUMNS, _ROWS = b"2", b"70", b"71"
_OF_THE_SHEET = re.compile(r"(?i)legend|legn|title|ttlb")
_OFF_THE_MAP = 1e8


def open_dxf(path: Path, scratch: Path) -> Dataset:
    from barnsite.files.layers.gdal import read_dxf

    content = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    if not _START.match(content[:_HEAD_BYTES]):
        raise LayerError("This is not a text DXF file. Save the drawing as ASCII DXF.", "file")
    drawing = DrawingCopy(with_splines_traced(content))
    check_size(_exploded_size(drawing.content), limits.TEXT_BYTES, "With its blocks exploded, the drawing is")
    copy, prj = scratch / "drawing.dxf", path.with_suffix(".prj")
    copy.write_bytes(_PREAMBLE + drawing.content)
    found = read_dxf(copy)
    unwanted = {*drawing.added, *(handle for handle, entity in drawing.entities.items() if entity.reference)}
    own = [row for row in found if row["EntityHandle"] not in unwanted and not _voice(row)]
    read = list(_by_layer(own))
    unread = _unread(read, drawing.entities)
    rows = list(_accounted(read, drawing, unread))
    asides = list(_asides(found, drawing.entities | drawing.added, len(rows) + 1))
    asides += _endless_lines(unread)
    if not prj.is_file():
        return InMemory(rows, None, noun=ENTITY, asides=asides)
    with prj.open("rb") as file:
        return InMemory(rows, decode(file.read(_HEAD_BYTES), prj), noun=ENTITY, asides=asides)


def _voice(row: LayerRow) -> Voice | None:
    return next(filter(row["Text"].startswith, Voice), None) if row["Text"] else None


def _asides(rows: Sequence[LayerRow], entities: Mapping[str, Entity], first: int) -> Iterator[LayerRow]:
    """The texts that were added, and those of the sheets."""
    for number, row in enumerate(rows, first):
        entity, voice = entities.get(row["EntityHandle"]), _voice(row)
        if not (entity and (voice or entity.sheet) and isinstance(row.shape, shapely.Point)):
            continue
        if (
            entity.kind in ANNOTATION
            or (entity.has_leader and not voice)
            or not (text := row["Text"].removeprefix(voice or ""))
        ):
            continue
        shape: Shape = row.shape
        layer = row[DRAWING_LAYER]
        if entity.sheet and not shape.is_empty:
            is_over_the_map = entity.kind in TEXTS and not _OF_THE_SHEET.search(layer)
            shape = entity.sheet.ground_under(shape) if is_over_the_map else shapely.Point()
        if voice is Voice.PLACELESS or not all(abs(each) < _OFF_THE_MAP for each in shape.bounds):
            shape = shapely.Point()
        is_a_callout = voice is Voice.CALLOUT and not entity.sheet
        values = {DRAWING_LAYER: layer, "Text": text}
        yield LayerRow(number, shape, values, (layer, entity.layer), text.strip(), is_annotation=not is_a_callout)


def _endless_lines(unread: Mapping[int, Entity]) -> Iterator[LayerRow]:
    """They are kept apart from the rows, so that they close no outline and do not widen the drawing's extent."""
    for number, entity in unread.items():
        if entity.stretch and all(abs(each) < _OFF_THE_MAP for end in entity.stretch for each in end):
            yield LayerRow(number, shapely.LineString(entity.stretch), {DRAWING_LAYER: entity.layer, "Text": ""})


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


def _unread(rows: Sequence[LayerRow], entities: Mapping[str, Entity]) -> dict[int, Entity]:
    """The entities that GDAL passes over in silence, numbered on from its rows."""
    read = {row["EntityHandle"] for row in rows}
    unread = (entity for handle, entity in entities.items() if handle not in read)
    return dict(enumerate(unread, max((row.number for row in rows), default=0) + 1))


def _accounted(rows: Sequence[LayerRow], drawing: DrawingCopy, unread: Mapping[int, Entity]) -> Iterator[LayerRow]:
    """GDAL's rows, with annotation marked, and then a row for each entity that it has not read."""
    for row in rows:
        entity = drawing.entities.get(row["EntityHandle"])
        is_annotation = row["PaperSpace"] in ("1", "True") or (entity is not None and entity.is_annotation)
        values = {DRAWING_LAYER: row[DRAWING_LAYER], "Text": row["Text"]}
        label = row["Text"] if isinstance(row.shape, shapely.Point) else ""
        is_blank_text = entity is not None and entity.kind in TEXT and not label
        # What is in a block answers to the layer on which the block is placed, as if that were its folder.
        is_nested = entity is not None and entity.kind == "INSERT" and entity.layer != row[DRAWING_LAYER]
        folders = (row[DRAWING_LAYER], entity.layer) if entity and is_nested else ()
        flaw = entity.flaw if entity and not entity.is_legible else ""
        has_leader = entity is not None and entity.has_leader and entity.kind in TEXTS
        linetype = drawing.linetype(row["Linetype"], row[DRAWING_LAYER])
        is_annotation |= is_blank_text
        yield LayerRow(row.number, row.shape, values, folders, label, is_annotation, flaw, has_leader, linetype)
    for number, entity in unread.items():
        is_annotation = entity.is_annotation or entity.kind in TEXT
        flaw = "" if is_annotation and entity.is_legible else entity.flaw
        values = {DRAWING_LAYER: entity.layer, "Text": ""}
        yield LayerRow(
            number, shapely.Point(), values, is_annotation=is_annotation, flaw=flaw, reference=entity.reference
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
