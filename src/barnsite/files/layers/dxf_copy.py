"""The copy of a DXF drawing that GDAL is given to read."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain

from barnsite.core.words import quoted
from barnsite.files.layers import limits
from barnsite.files.layers.datasets import cell_text, check_count, check_size
from barnsite.files.layers.dxf_codes import (
    FLAGS,
    HANDLE,
    LAYER,
    LINETYPE,
    NAME,
    ON_PAPER,
    Coded,
    Place,
    section,
    section_start,
)
from barnsite.files.layers.dxf_sheets import PaperSpace
from barnsite.files.layers.dxf_words import Wording, Words, led

_PARTS = ("VERTEX", "SEQEND")
_READ = {"POINT", "LINE", "LWPOLYLINE", "POLYLINE", "VERTEX", "SEQEND", "CIRCLE", "ARC", "ELLIPSE", "SPLINE", "HATCH"}
_READ |= {"SOLID", "TRACE", "3DFACE", "MLINE", "ENDBLK"}
TEXT = {"TEXT", "MTEXT", "ATTRIB"}
ANNOTATION = {"DIMENSION", "ARC_DIMENSION", "LARGE_RADIAL_DIMENSION", "LEADER", "MLEADER", "MULTILEADER", "TOLERANCE"}
_ENDLESS = ("RAY", "XLINE")
_PICTURES = {"IMAGE", "OLE2FRAME", "PDFUNDERLAY"}
ANNOTATION |= {"ATTDEF", "ACAD_TABLE", "WIPEOUT", "VIEWPORT", *_ENDLESS} | _PICTURES
_EXTERNAL = 0b1100
"""A block with either of these flags is another drawing, attached or overlaid."""
_STRETCH, _STRETCH_IN_DEGREES = 20_000, 0.05
"""How far from its own point a construction line is followed, in the drawing's units."""


@dataclass(frozen=True, slots=True)
class Entity:
    kind: str
    layer: str
    sheet: PaperSpace | None = None
    """The one that it is on, if it is in paper space."""
    name: str = ""
    """Of the block that an INSERT places."""
    has_leader: bool = False
    is_legible: bool = True
    stretch: tuple[Place, ...] = ()
    """Two far points of a construction line."""
    reference: str = ""
    """The name of another drawing that an INSERT places, and that the file does not hold."""

    @property
    def is_annotation(self) -> bool:
        return bool(self.sheet) or self.kind in ANNOTATION

    @property
    def flaw(self) -> str:
        if self.reference:
            return (
                f"The drawing refers to another, {quoted(self.reference)}, which is not in this file. Bind that "
                "external reference in the CAD program, and save the DXF file again."
            )
        if self.kind in _PICTURES:
            return "barnsite cannot read a picture or an embedded document. Check what it says yourself."
        return f"barnsite cannot read this {self.kind} object. Explode it in the CAD program."


class DrawingCopy:
    """Each entity has a handle of our own, by which to tell what GDAL has made of it.

    The words that it would pass over or misplace are added as plain texts.
    """

    def __init__(self, content: bytes) -> None:
        self.entities: dict[str, Entity] = {}
        self.added: dict[str, Entity] = {}
        self._size = len(content)
        blocks, ends = _blocks(content)
        tables = [each for each, _ in section(content, "TABLES")]
        self._wording = Wording(blocks, [it for it in tables if it.kind == "BLOCK_RECORD"])
        self._linetypes = {_decoded(it[NAME]).upper(): _decoded(it[LINETYPE]) for it in tables if it.kind == "LAYER"}
        self._references = {name: _decoded(block[0][NAME]) for name, block in blocks.items() if _is_unbound(block)}
        own, end = list[Coded](), (start := section_start(content, "ENTITIES"))
        for each, span in section(content, "ENTITIES"):
            own.append(each)
            end = span.stop
            if each.kind not in _PARTS:
                check_count(len(self.entities) + 1, limits.FEATURES, "features")
                self.entities[f"{len(self.entities) + 1:X}"] = Entity(each.kind, "")
        sheets = [block[1:] for name, block in blocks.items() if name.startswith("*PAPER_SPACE")]
        changes = [(start, end, b"".join(self._rewritten(own, sheets)))]
        for name, at in ends.items():
            words = chain(self._wording.name_of(blocks[name]), self._wording.within(blocks[name][1:]))
            changes.append((at, at, b"".join(each.written() for each in self._as_texts(words))))
        self.content = b"".join(_changed(content, sorted(changes)))
        self.entities |= {f"in a block {n}": it for n, it in enumerate(self._unread_in(blocks))}

    def linetype(self, own: str, layer: str) -> str:
        """An entity with no linetype of its own has its layer's."""
        return self._linetypes.get(layer.upper(), "") if own.upper() in ("", "BYLAYER") else own

    def _rewritten(self, own: Sequence[Coded], other_sheets: Sequence[Sequence[Coded]]) -> Iterator[bytes]:
        model, paper, is_on_paper = list[Coded](), list[Coded](), list[bool]()
        for each in own:
            is_a_part = each.kind in (*_PARTS, "ATTRIB") and is_on_paper
            is_on_paper.append(is_on_paper[-1] if is_a_part else each[ON_PAPER] == "1")
            (paper if is_on_paper[-1] else model).append(each)
        sheet, handles = PaperSpace(paper), iter(list(self.entities))
        notes = {
            id(note) for space in (model, paper) for leader, note in led(space) if leader[340] == note[HANDLE] != ""
        }
        for each, on_paper in zip(own, is_on_paper, strict=True):
            handle = None if each.kind in _PARTS else next(handles)
            if handle:
                self.entities[handle] = self._entity(each, sheet if on_paper else None, has_leader=id(each) in notes)
            yield each.written(handle)
        yield from self._adding(self._as_texts(self._wording.within(model)), None)
        yield from self._adding(self._as_texts(self._wording.within(paper)), sheet)
        for space in other_sheets:
            texts = (each for each in space if each.kind in (*TEXT, "INSERT", "SEQEND"))
            yield from self._adding([*texts, *self._as_texts(self._wording.within(space))], PaperSpace(space))

    def _as_texts(self, words: Iterable[Words]) -> Iterator[Coded]:
        """Many arrows may share one long note."""
        for text in (each.as_text for each in words):
            self._size += len(text.codes)
            check_size(self._size, limits.TEXT_BYTES, "With its notes written out, the drawing is")
            yield text

    def _adding(self, entities: Iterable[Coded], sheet: PaperSpace | None) -> Iterator[bytes]:
        for each in entities:
            check_count(count := len(self.entities) + len(self.added) + 1, limits.FEATURES, "features")
            self.added[f"{count:X}"] = self._entity(each, sheet)
            yield each.written(f"{count:X}")

    def _entity(self, each: Coded, sheet: PaperSpace | None = None, *, has_leader: bool = False) -> Entity:
        is_legible = each.kind in _READ | TEXT | ANNOTATION - _PICTURES if sheet else each.kind not in _PICTURES
        name = each[NAME].upper() if each.kind == "INSERT" else ""
        reference = self._references.get(name, "")
        if each.kind in ("ACAD_TABLE", "INSERT"):
            is_legible = not reference if each.kind == "INSERT" else bool(self._wording.of_a_table(each))
        stretch = _stretch(each) if each.kind in _ENDLESS and not sheet else ()
        layer = _decoded(each[LAYER])
        return Entity(cell_text(each.kind), layer, sheet, name, has_leader, is_legible, stretch, reference)

    def _unread_in(self, blocks: Mapping[str, Sequence[Coded]]) -> list[Entity]:
        """What GDAL passes over inside the blocks that are placed, once for each block and layer."""

        @cache
        def unread(name: str) -> list[Entity]:
            members = (self._entity(each) for each in blocks.get(name, ())[1:] if each.kind not in _READ | TEXT)
            return [each for each in members if not (each.kind in ANNOTATION and each.is_legible)]

        placed = list(dict.fromkeys(it for it in self.entities.values() if it.kind == "INSERT" and not it.sheet))
        seen, found = set(placed), []
        while placed:
            insert = placed.pop()
            for inner in unread(insert.name):
                member = replace(inner, layer=insert.layer) if inner.layer == "0" else inner
                if member.kind != "INSERT" or member.reference:
                    found.append(member)
                elif member not in seen:
                    seen.add(member)
                    placed.append(member)
        return found


def _is_unbound(block: Sequence[Coded]) -> bool:
    return len(block) == 1 and bool(int(block[0].figure(FLAGS)) & _EXTERNAL)


def _stretch(line: Coded) -> tuple[Place, ...]:
    """A ray runs one way from its point, and an XLINE both ways."""
    (x, y), (east, north) = line.place(), line.place(11)
    if not (step := math.hypot(east, north)):
        return ()
    far = _STRETCH if max(abs(x), abs(y)) > 180 else _STRETCH_IN_DEGREES
    return tuple((x + east / step * way, y + north / step * way) for way in (0 if line.kind == "RAY" else -far, far))


def _blocks(content: bytes) -> tuple[dict[str, list[Coded]], dict[str, int]]:
    """By its name in capitals, each block's BLOCK and entities, and where in the file those end."""
    blocks, ends, name = dict[str, list[Coded]](), dict[str, int](), None
    for each, span in section(content, "BLOCKS"):
        if each.kind == "BLOCK":
            blocks[name := each[NAME].upper()] = [each]
        elif name is not None and each.kind == "ENDBLK":
            ends[name], name = span.start, None
        elif name is not None:
            blocks[name].append(each)
    return blocks, ends


def _changed(content: bytes, changes: Iterable[tuple[int, int, bytes]]) -> Iterator[bytes]:
    position = 0
    for start, end, new in changes:
        yield from (content[position:start], new)
        position = end
    yield content[position:]


def _decoded(value: str) -> str:
    try:
        return cell_text(value.encode("latin-1").decode())
    except UnicodeDecodeError:
        return cell_text(value.encode("latin-1").decode("cp1252", "replace"))
