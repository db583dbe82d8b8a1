"""Files of any kind as the pages of one PDF, numbered from the first to the last."""

import io
import json
import logging
from collections.abc import Sequence
from pathlib import Path

import typst
from pypdf import PageObject, PdfReader, PdfWriter, Transformation
from pypdf.errors import DependencyError, FileNotDecryptedError, LimitReachedError

from barnsite import fonts
from barnsite.reports.typesetter import compiler, forget

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it reports each flaw of a file in a programmer's words

_PICTURES = (".jpg", ".jpeg", ".png", ".gif", ".webp")
_PICTURE = b"""
#set page(paper: "us-letter", margin: 48pt)
#image(bytes(read(sys.inputs.name, encoding: none)), width: 100%, height: 100%, fit: "contain")
"""
_NUMBERS = b"""
#let (font, numbers, width) = json(bytes(sys.inputs.stamp))
#set page(width: width * 1pt, height: 13pt, margin: 0pt, fill: white)
#set text(9pt, font: font, weight: 600)
#for number in numbers { page(align(center + horizon, number)) }
"""
_NUMBER_WIDTH, _FROM_THE_EDGE = 118, 16
_NOT_COPIED = ("/AA", "/StructParents", "/StructParent")
"""Of a page that is bound in: its scripts, and its place among tags that stay behind."""
PRINT_IT = "Open it, print it to a new PDF, and attach that."
DAMAGED = "The file is damaged, or is not what its name says. Save or scan it again."


class UnfitFileError(Exception):
    """A file cannot be bound in. The message says why, and what to do."""


def opened(content: bytes | Path, name: str, most_pages: int | None = None) -> PdfReader:
    """A PDF of which every page can be bound in, or a picture as a PDF of one page."""
    if isinstance(content, Path) and Path(name).suffix.lower() in _PICTURES:
        content = _as_a_page(content)
    elif Path(name).suffix.lower() != ".pdf":
        raise UnfitFileError("Only a PDF or a picture can be bound in. Save it as a PDF, and attach that.")
    try:
        reader = PdfReader(io.BytesIO(content) if isinstance(content, bytes) else content)
        count = len(reader.pages)
        if count <= (most_pages or count):  # a trial, on a reader of its own, since binding changes one
            bind_in(PdfWriter(), 0, PdfReader(reader.stream), [*stamps(["0"])] * count)
    except (FileNotDecryptedError, DependencyError):
        raise UnfitFileError(f"The file is locked with a password, or protected against changes. {PRINT_IT}") from None
    except LimitReachedError:
        raise UnfitFileError(f"A page of it holds more than can be unpacked. {PRINT_IT}") from None
    except Exception:  # pypdf raises errors of every kind at a damaged file
        raise UnfitFileError(DAMAGED) from None
    if not count:
        raise UnfitFileError("The file has no pages.")
    if most_pages and count > most_pages:
        raise UnfitFileError(f"It has {count:,} pages, which is more than the limit of {most_pages:,}.")
    return reader


def _as_a_page(picture: Path) -> bytes:
    try:
        page = compiler().compile(_PICTURE, root=picture.parent, sys_inputs={"name": f"/{picture.name}"})
    except typst.TypstError:
        raise UnfitFileError(DAMAGED) from None
    forget()  # or every picture would stay in memory, unpacked
    assert isinstance(page, bytes)
    return page


def pages_of(content: bytes | Path, name: str) -> list[PageObject]:
    """A PDF's pages, or a picture as a page. There are none for any other file, nor for a damaged or locked one."""
    try:
        return list(opened(content, name).pages)
    except UnfitFileError:
        return []


def bound(title: str, parts: Sequence[tuple[str, Sequence[PageObject]]]) -> bytes:
    """The parts in order, each with a bookmark of its name."""
    writer, count = PdfWriter(), sum(len(pages) for _, pages in parts)
    numbers = iter(stamps([f"Record, page {number} of {count}" for number in range(1, count + 1)]))
    for name, pages in parts:
        first = len(writer.pages)
        for page in pages:
            _stamp(writer.add_page(page, excluded_keys=("/AA",)), next(numbers))
        writer.add_outline_item(title=name, page_number=first)
    writer.add_metadata({"/Title": title, "/Author": "barnsite"})
    return written(writer)


def bind_in(writer: PdfWriter, first: int, reader: PdfReader, numbers: Sequence[PageObject]) -> None:
    """A whole file from the page `first` on, with its filled boxes and its page numbers."""
    reader.add_form_topname(f"page {first + 1}")  # or two forms would share their boxes of one name
    writer.merge(first, reader, import_outline=False, excluded_fields=list(_NOT_COPIED))
    for page, number in enumerate(numbers, first):
        _stamp(writer.pages[page], number)


def written(writer: PdfWriter) -> bytes:
    content = io.BytesIO()
    writer.write(content)
    return content.getvalue()


def stamps(numbers: Sequence[str]) -> Sequence[PageObject]:
    """Each page number as a little page of its own."""
    pdf = compiler().compile(_NUMBERS, sys_inputs={"stamp": json.dumps([fonts.FAMILY, numbers, _NUMBER_WIDTH])})
    assert isinstance(pdf, bytes)
    return list(PdfReader(io.BytesIO(pdf)).pages)


def _stamp(page: PageObject, number: PageObject) -> None:
    """At the lower right of the page as it is seen, however a scanner turned it."""
    box, turn = page.cropbox, page.rotation % 360
    (left, right), (bottom, top) = sorted((box.left, box.right)), sorted((box.bottom, box.top))
    x, y = {90: (right, top), 180: (left, top), 270: (left, bottom)}.get(turn, (right, bottom))
    beside_the_corner = Transformation().translate(-_NUMBER_WIDTH - 2 * _FROM_THE_EDGE, _FROM_THE_EDGE)
    page.merge_transformed_page(number, beside_the_corner.rotate(turn).translate(float(x), float(y)))
    page.compress_content_streams()
