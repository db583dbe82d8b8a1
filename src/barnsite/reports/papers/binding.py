"""Files of any kind as the pages of one PDF, numbered from the first to the last."""

import io
import json
from collections.abc import Sequence
from pathlib import Path

import typst
from pypdf import PageObject, PdfReader, PdfWriter, Transformation

from barnsite import fonts
from barnsite.reports.typesetter import compiler

_PICTURE = b"""
#set page(paper: "us-letter", margin: 48pt)
#image(sys.inputs.name, width: 100%, height: 100%, fit: "contain")
"""
_NUMBERS = b"""
#let (font, count, width) = json(bytes(sys.inputs.stamp))
#set page(width: width * 1pt, height: 13pt, margin: 0pt, fill: white)
#set text(9pt, font: font, weight: 600)
#for number in range(1, count + 1) { page(align(center + horizon)[Record, page #number of #count]) }
"""
_PICTURES = (".jpg", ".jpeg", ".png", ".gif", ".webp")
_NUMBER_WIDTH, _FROM_THE_EDGE = 118, 16


def pages_of(content: bytes | Path, name: str) -> list[PageObject]:
    """A PDF's pages, or a picture as a page. There are none for any other file, nor for a damaged or locked one."""
    if isinstance(content, Path) and Path(name).suffix.lower() in _PICTURES:
        try:
            picture = compiler().compile(_PICTURE, root=content.parent, sys_inputs={"name": f"/{content.name}"})
        except typst.TypstError:
            return []
        assert isinstance(picture, bytes)
        content = picture
    elif Path(name).suffix.lower() != ".pdf":
        return []
    try:
        reader = PdfReader(io.BytesIO(content) if isinstance(content, bytes) else content)
        trial = PdfWriter()
        for page in reader.pages:
            _stamp(trial.add_page(page), PageObject.create_blank_page(width=1, height=1))
        return list(reader.pages)
    except Exception:  # pypdf raises errors of every kind at a damaged file
        return []


def bound(title: str, parts: Sequence[tuple[str, Sequence[PageObject]]]) -> bytes:
    """The parts in order, each with a bookmark of its name."""
    writer, count = PdfWriter(), sum(len(pages) for _, pages in parts)
    stamps = compiler().compile(_NUMBERS, sys_inputs={"stamp": json.dumps([fonts.FAMILY, count, _NUMBER_WIDTH])})
    assert isinstance(stamps, bytes)
    numbers = iter(PdfReader(io.BytesIO(stamps)).pages)
    for name, pages in parts:
        first = len(writer.pages)
        for page in pages:
            _stamp(writer.add_page(page, excluded_keys=("/AA",)), next(numbers))
        writer.add_outline_item(title=name, page_number=first)
    writer.add_metadata({"/Title": title, "/Author": "barnsite"})
    content = io.BytesIO()
    writer.write(content)
    return content.getvalue()


def _stamp(page: PageObject, number: PageObject) -> None:
    """At the lower right of the page as it is seen, however a scanner turned it."""
    box, turn = page.cropbox, page.rotation % 360
    (left, right), (bottom, top) = sorted((box.left, box.right)), sorted((box.bottom, box.top))
    x, y = {90: (right, top), 180: (left, top), 270: (left, bottom)}.get(turn, (right, bottom))
    beside_the_corner = Transformation().translate(-_NUMBER_WIDTH - 2 * _FROM_THE_EDGE, _FROM_THE_EDGE)
    page.merge_transformed_page(number, beside_the_corner.rotate(turn).translate(float(x), float(y)))
    page.compress_content_streams()
