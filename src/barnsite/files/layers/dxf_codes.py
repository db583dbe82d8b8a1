"""The entities of a DXF file, as the pairs of a code and a value that they are written in."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

Place: TypeAlias = tuple[float, float]

_SECTION = rb"SECTION *\r?\n *2 *\r?\n%s *\r?(?=\n)(?:\n *999 *\r?\n[^\n]*+)*+"
_ENTITY = re.compile(rb"\n *0 *\r?\n([^\n]*+)((?:\n *[1-9]\d* *\r?\n[^\n]*+)*+)")
_PAIR = re.compile(rb"\n *(\d{1,9}) *\r?\n([^\r\n]*+)")
_FIRST = rb"\A((?:\n(?! *%d *\r?\n)[^\n]*+\n[^\n]*+)*+)\n[^\n]*+\n([^\n]*+)"
"""All that comes before the first pair with a code, and that pair's value."""
NAME, HANDLE, LINETYPE, LAYER, ON_PAPER, FLAGS = 2, 5, 6, 8, 67, 70
_USUAL = {code: re.compile(_FIRST % code) for code in (NAME, HANDLE, LAYER, ON_PAPER)}


@dataclass(frozen=True, slots=True)
class Coded:
    """Its values are read as Latin-1, so that they are written again in whatever encoding the file has."""

    kind: str
    codes: bytes

    def __getitem__(self, code: int) -> str:
        """The first value with a code."""
        found = (_USUAL.get(code) or re.compile(_FIRST % code)).match(self.codes)
        return found[2].decode("latin-1").strip(" \t\r") if found else ""

    @property
    def pairs(self) -> list[tuple[int, str]]:
        return [(int(code), value.decode("latin-1")) for code, value in _PAIR.findall(self.codes)]

    def figure(self, code: int) -> float:
        return figure(self[code])

    def place(self, code: int = 10) -> Place:
        return self.figure(code), self.figure(code + 10)

    def written(self, handle: str | None = None) -> bytes:
        codes = self.codes if handle is None else b"\n5\n" + handle.encode() + _USUAL[HANDLE].sub(rb"\1", self.codes)
        return b"\n0\n" + self.kind.encode("latin-1") + codes


def figure(value: str) -> float:
    try:
        return found if math.isfinite(found := float(value)) else 0
    except ValueError:
        return 0


def section(content: bytes, name: str) -> Iterator[tuple[Coded, slice]]:
    """Each entity, and where it stands in the file."""
    position = section_start(content, name)
    while (found := _ENTITY.match(content, position)) and (kind := found[1].strip().upper()) != b"ENDSEC":
        position = found.end()
        yield Coded(kind.decode("latin-1"), found[2]), slice(found.start(), position)


def section_start(content: bytes, name: str) -> int:
    found = re.compile(_SECTION % name.encode(), re.IGNORECASE).search(content)
    return found.end() if found else len(content)
