"""What a paper is made of. Each paper builds this tree, and one PDF template and one Word writer render it.

Nothing in it is markup: a string is printed as it stands.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass
from typing import Literal, TypeAlias

Tone: TypeAlias = Literal["good", "bad", "open", "quiet"]
INK, ACCENT, RULE = "#1D2521", "#1F4D3A", "#C5CCC8"
TONES: dict[Tone, tuple[str, str]] = {
    "good": ("#1B6B3A", "#EAF4ED"),
    "bad": ("#A3231B", "#FBECEA"),
    "open": ("#7D5200", "#FDF4DF"),
    "quiet": ("#56615B", "#F2F4F3"),
}
"""The colour of each tone's text, and of the ground behind it."""

SHEET_WIDTH = 540
"""In points. It leaves half an inch on each side of a page, which any printer can keep."""

_FIGURE = re.compile(r"[-+(]?\$?[\d,.]+\)?%?( ft| cu ft| sq ft)?")


@dataclass(frozen=True, slots=True)
class Strong:
    text: str
    tone: Tone | None = None


@dataclass(frozen=True, slots=True)
class Aside:
    """Smaller and paler than the text around it."""

    text: str


@dataclass(frozen=True, slots=True)
class Link:
    text: str
    url: str


@dataclass(frozen=True, slots=True)
class Blank:
    """A fact that the file lacks, or a judgment that is not barnsite's, left for a person to fill in."""

    prompt: str
    width: int = 20
    """In characters."""
    key: str = ""
    """The fact that would fill it, such as `applicant.name`."""


@dataclass(frozen=True, slots=True)
class PageOf:
    """In a PDF, the number of the page on which a `Title` or an `Insert` starts."""

    anchor: str


Run: TypeAlias = str | Strong | Aside | Link | Blank | PageOf
Text: TypeAlias = Run | tuple["Text", ...]
"""Runs, one after another. A line feed in any of them starts a new line."""


@dataclass(frozen=True, slots=True)
class Title:
    """The head of a paper's first page."""

    text: str
    above: Text = ""
    below: Text = ""
    anchor: str = ""
    """Set on each part of a paper that is made of several. The part then has a bookmark, with its headings under it."""


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    level: Literal[1, 2] = 1


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: Text
    introduces: bool = False
    """Whether it must stay on the page of what follows."""


@dataclass(frozen=True, slots=True)
class Items:
    items: Sequence[Text]
    marker: Literal["bullet", "number", "box"] = "bullet"
    start: int = 1
    """Past 1, the numbers go on from the list before."""


@dataclass(frozen=True, slots=True)
class Facts:
    """Labels, each with its value."""

    pairs: Sequence[tuple[str, Text]]


@dataclass(frozen=True, slots=True)
class Column:
    heading: str
    share: float = 1
    """Its width, against the other columns' shares."""
    figures: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    columns: Sequence[Column]
    rows: Sequence[Sequence[Text]]
    totals: Sequence[Sequence[Text]] = ()

    @classmethod
    def fitted(cls, headings: Sequence[str], rows: Sequence[Sequence[str]], total_rows: int = 0) -> "Table":
        """A table of plain words, with each column as wide as they need and figures to the right."""
        columns = []
        for position, heading in enumerate(headings):
            cells = [row[position] for row in rows]
            widest = max(len(heading) * 0.8, *map(len, heading.split()), *map(len, cells))
            filled = [cell.removeprefix("at least ") for cell in cells if cell not in ("", "unknown", "none")]
            figures = position > 0 and all(map(_FIGURE.fullmatch, filled)) and any(cells)
            columns.append(Column(heading, min(widest, 50) + 5, figures))
        body = len(rows) - total_rows
        return cls(columns, rows[:body], rows[body:])


@dataclass(frozen=True, slots=True)
class Callout:
    tone: Tone
    title: str
    text: Text
    large: bool = False


@dataclass(frozen=True, slots=True)
class Room:
    """Ruled lines to write on."""

    prompt: str
    lines: int = 2
    choices: Sequence[str] = ()
    """Boxes to tick, above the lines."""


@dataclass(frozen=True, slots=True)
class Signatures:
    """For each signer, a line to sign on and one for the date."""

    signers: Sequence[str]


@dataclass(frozen=True, slots=True)
class Figure:
    """A picture at its own size. It may reach into the margins, up to `SHEET_WIDTH`."""

    svg: str
    alt: str
    png: Callable[[float], bytes] | None = None
    """Draws it at so many pixels an inch. A Word file leaves out a figure that lacks this."""


@dataclass(frozen=True, slots=True)
class NewPage:
    pass


@dataclass(frozen=True, slots=True)
class Insert:
    """So many pages of another file will be bound in after this page. The page numbers leave room for them."""

    anchor: str
    pages: int


Block: TypeAlias = (
    Title | Heading | Paragraph | Items | Facts | Table | Callout | Room | Signatures | Figure | NewPage | Insert
)


@dataclass(frozen=True, slots=True)
class Paper:
    title: str
    blocks: Sequence[Block]
    stamp: str
    """The version, the law's date and the fingerprint, for the foot of every page."""
    letters: bool = False
    """Letters are set more openly, and without page numbers, since the pages may go to different people."""


def runs_of(text: Text) -> list[Run]:
    return [run for part in text for run in runs_of(part)] if isinstance(text, tuple) else [text] if text else []


def blanks_in(node: object) -> Iterator[Blank]:
    """Every blank in any part of a paper."""
    if isinstance(node, Blank):
        yield node
    elif isinstance(node, tuple | list):
        yield from (blank for part in node for blank in blanks_in(part))
    elif is_dataclass(node):
        yield from blanks_in([getattr(node, field.name) for field in fields(node)])
