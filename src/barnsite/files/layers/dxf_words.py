"""The words that a DXF drawing has besides its plain texts, each written as a plain text where it belongs."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

import shapely

from barnsite.files.layers.dxf_codes import HANDLE, LAYER, NAME, Coded, Place, figure
from barnsite.files.layers.excuses import is_called_a_home
from barnsite.siting.structure_names import as_said, kind_called

TEXTS = ("TEXT", "MTEXT")
_MAY_MATTER = re.compile(r"(?i)(?<!\bd)well|sink|karst|manure")
"""A symbol's name may run its words together, as `EXWELL` does."""
_WORD_BREAK = re.compile(r"_|(?<=[a-z])(?=[A-Z])")
_SYMBOL_LAYERS = 3
"""A block with more layers is a drawing of its own, in which the layers say what is what."""
_SYMBOL_UNITS = 1_000
_HEIGHTS_FROM_A_LEADER = 3
_MOST_TIPS, _LONGEST_HEADING = 50, 80
_FIGURE = re.compile(r"\d[\d,]*(?:\.\d+)?")
_BARE_FIGURE = re.compile(r"^([\d,.]+)(?=$| (?i:to|from)\b)")
_AS_MEASURED = re.compile(r"(?i)<>( ?(ft\b|feet|'))?")
_FORMATTING = re.compile(r"\\[ACFHQTWcfp][^;]*;|[{}]")


class Voice(StrEnum):
    """What a text stands for. It is written before the words, and so comes through any block."""

    CALLOUT = "@barnsite callout@"
    REMARK = "@barnsite remark@"
    PLACELESS = "@barnsite placeless@"


@dataclass(frozen=True, slots=True)
class Words:
    text: str
    at: Place
    layer: str
    voice: Voice = Voice.REMARK

    @property
    def as_text(self) -> Coded:
        pairs = {LAYER: self.layer or "0", 10: self.at[0], 20: self.at[1], 40: 1, 1: self.voice + self.text}
        return Coded("MTEXT", "".join(f"\n{code}\n{value}" for code, value in pairs.items()).encode("latin-1"))


class Wording:
    """`blocks` has each block by its name in capitals, as its BLOCK and then its entities."""

    def __init__(self, blocks: Mapping[str, Sequence[Coded]], records: Sequence[Coded]) -> None:
        self._blocks, self._names = blocks, {record[HANDLE]: record[NAME] for record in records}
        self._made_from = {record[NAME]: self._names.get(record[1005]) for record in records}

    def name_of(self, block: Sequence[Coded]) -> Iterator[Words]:
        """A symbol's name, if it tells of something that matters. A dynamic block goes by the one it is made from."""
        start, *members = block
        name = _WORD_BREAK.sub(" ", self._made_from.get(start[NAME]) or start[NAME])
        may_matter = _MAY_MATTER.search(name) or kind_called(name) or is_called_a_home(name)
        if not may_matter or len({each[LAYER] for each in members}) > _SYMBOL_LAYERS:
            return
        first = next((each.place() for each in members if any(each.place())), base := start.place())
        yield Words(name, base if math.dist(base, first) < _SYMBOL_UNITS else first, "0")

    def within(self, space: Sequence[Coded]) -> Iterator[Words]:
        """Those of the model, a sheet or a block."""
        for each in space:
            if each.kind in ("MULTILEADER", "MLEADER"):
                yield from self._of_a_multileader(each)
            elif each.kind.endswith("DIMENSION"):
                yield from _of_a_dimension(each)
            elif each.kind == "ACAD_TABLE":
                yield from (Words(text, each.place(), each[LAYER], Voice.PLACELESS) for text in self.of_a_table(each))
            elif each.kind == "TOLERANCE":
                yield Words(each[1], each.place(), each[LAYER])
            elif each.kind == "ATTRIB" and (text := _of_an_attribute(each)):
                yield Words(text, each.place(), each[LAYER])
        for leader, note in led(space):
            texts = self._in_block(note[NAME]) if note.kind == "INSERT" else [_text_of(note)]
            yield from (Words(text, leader.place(), note[LAYER], Voice.CALLOUT) for text in texts)

    def _of_a_multileader(self, leader: Coded) -> Iterator[Words]:
        pairs = leader.pairs
        texts = [value for code, value in pairs if code in (302, 304) and not re.fullmatch(r"LEADER\w*\{\s*", value)]
        texts += self._in_block(self._names.get(leader[344], ""))
        starts = (at for at, (code, value) in enumerate(pairs) if code == 304 and value.startswith("LEADER_LINE{"))
        lines = (dict(pairs[at + 1 : at + 3]) for at in starts)
        tips = [(figure(line[10]), figure(line[20])) for line in lines if line.keys() == {10, 20}]
        for tip in tips[:_MOST_TIPS] or [leader.place()]:
            yield from (Words(text, tip, leader[LAYER], Voice.CALLOUT) for text in texts[:_MOST_TIPS])

    def _in_block(self, name: str) -> list[str]:
        block = self._blocks.get(name.upper(), ())
        own = [words.text for words in self.name_of(block)] if block else []
        return [*own, *(_text_of(each) for each in block if each.kind in TEXTS)][:_MOST_TIPS]

    def of_a_table(self, table: Coded) -> list[str]:
        """Each cell with its row's name and its column's heading. Failing that, the texts that the table draws."""
        cells, columns = _cells(table), max(int(table.figure(92)), 1)
        said, headings = list[str](), list[str]()
        for name, *rest in (cells[at : at + columns] for at in range(0, len(cells), columns)):
            if not headings and rest and all(rest) and not any(map(_FIGURE.search, rest)):
                headings = rest
            for cell, heading in zip(rest, [*headings, *[""] * len(rest)], strict=False):
                said += [f"{name[:_LONGEST_HEADING]} {heading[:_LONGEST_HEADING]}".strip() + f": {cell}"] * bool(cell)
            said.append(name)
        return list(filter(None, said)) or self._in_block(table[NAME])


def _cells(table: Coded) -> list[str]:
    pairs = table.pairs
    starts = [at for at, (code, _) in enumerate(pairs) if code == 171]
    cells = []
    for start, end in pairwise([*starts, len(pairs)]):
        shown, typed = ("".join(v for code, v in pairs[start:end] if code in it) for it in ((302, 303), (1, 2, 3)))
        cells.append(_FORMATTING.sub("", shown or typed).strip())
    return cells


def led(space: Sequence[Coded]) -> Iterator[tuple[Coded, Coded]]:
    """Each LEADER with its note: the one that it is tied to, or else the nearest text at its tail."""
    leaders = [each for each in space if each.kind == "LEADER"]
    notes = {each[HANDLE]: each for each in space if each.kind in (*TEXTS, "INSERT")} if leaders else {}
    loose = [leader for leader in leaders if not (leader[340] and leader[340] in notes)]
    yield from ((leader, notes[leader[340]]) for leader in leaders if leader[340] and leader[340] in notes)
    if loose and (texts := [each for each in space if each.kind in TEXTS]):
        tree = shapely.STRtree(
            [shapely.MultiPoint([it.place(), it.place(11 if it.kind == "TEXT" and it[11] else 10)]) for it in texts]
        )
        for leader in loose:
            last = dict(leader.pairs)
            tail = shapely.Point(figure(last.get(10, "")), figure(last.get(20, "")))
            at = tree.nearest(tail)
            if at is not None and tail.dwithin(tree.geometries[at], _HEIGHTS_FROM_A_LEADER * texts[at].figure(40)):
                yield leader, texts[at]


def _text_of(text: Coded) -> str:
    return "".join(value for code, value in text.pairs if code in (1, 3))


def _of_an_attribute(attribute: Coded) -> str:
    """What GDAL does not give: all of several lines, or a figure with the tag that says what it is."""
    pairs = attribute.pairs
    if embedded := next((at for at, (code, _) in enumerate(pairs) if code == 101), 0):
        return "".join(value for code, value in pairs[embedded:] if code in (1, 3))
    said = as_said(attribute[NAME], attribute[1])
    return "" if said == attribute[1] else said


def _of_a_dimension(dimension: Coded) -> Iterator[Words]:
    """Its own figure only repeats the drawing. One that is typed over it, and differs, is said of both its ends."""
    typed, layer, form = _FORMATTING.sub("", dimension[1]), dimension[LAYER], int(dimension.figure(70)) % 32
    if typed in ("", "<>"):
        return
    if dimension.kind != "DIMENSION" or form > 1:
        yield Words(typed.replace("<>", f"{dimension.figure(42):.0f}"), dimension.place(11), layer)
        return
    ends, turn = (dimension.place(13), dimension.place(14)), math.radians(dimension.figure(50))
    east, north = ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]
    feet = math.hypot(east, north) if form else abs(east * math.cos(turn) + north * math.sin(turn))
    text = _BARE_FIGURE.sub(r"\1'", _AS_MEASURED.sub(f"{feet:.1f}'", typed)).replace("\\X", " ")
    figures = [figure(each.replace(",", "")) for each in _FIGURE.findall(text)]
    differs = figures and not any(math.isclose(each, feet, rel_tol=0.02, abs_tol=1) for each in figures)
    middle = dimension.place(11) if dimension[11] else (ends[0][0] + east / 2, ends[0][1] + north / 2)
    yield from (Words(text, at, layer) for at in (middle, *(ends if differs else ())))
