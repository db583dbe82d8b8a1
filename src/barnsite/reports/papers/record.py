"""The whole record of a case as one PDF: its contents, its timeline, and then every paper and attachment."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import accumulate
from pathlib import Path

from pypdf import PageObject

from barnsite import __version__
from barnsite.core.errors import InputError
from barnsite.core.limits import MEGABYTE
from barnsite.core.words import long_date
from barnsite.files.disk import decode, read_bytes
from barnsite.reports.papers.binding import bound, pages_of
from barnsite.reports.papers.pdf import pdf_bytes
from barnsite.reports.papers.tree import (
    Aside,
    Block,
    Column,
    Facts,
    Heading,
    Paper,
    Paragraph,
    Signatures,
    Table,
    Title,
)

_LONGEST_TEXT = MEGABYTE
_NOT_BOUND = "This file cannot be shown as pages. It is in the record's archive. Print it, and put it behind this page."


@dataclass(frozen=True, slots=True)
class Chronicle:
    """A dated list, such as the events or the comments."""

    title: str
    entries: Sequence[tuple[date | None, str]]


@dataclass(frozen=True, slots=True)
class Exhibit:
    """A file in the record."""

    title: str
    remark: str
    name: str
    """Its path in the record's archive."""
    content: bytes | Path


@dataclass(frozen=True, slots=True)
class CaseRecord:
    title: str
    made_on: date
    facts: Sequence[tuple[str, str]]
    chronicles: Sequence[Chronicle]
    exhibits: Sequence[Exhibit]


def record_pdf(record: CaseRecord) -> bytes:
    parts = [(each.title, "", _typeset(record, list(_chronicle(record, each)))) for each in record.chronicles]
    parts += [(each.title, each.remark, _exhibit(record, each)) for each in record.exhibits]
    cover: list[PageObject] = []
    while len(again := _typeset(record, list(_cover(record, parts, len(cover))))) != len(cover):
        cover = again  # the page numbers in the contents depend on the length of the contents
    return bound(record.title, [("Contents", again), *((title, pages) for title, _, pages in parts)])


def _typeset(record: CaseRecord, blocks: Sequence[Block]) -> list[PageObject]:
    stamp = f"barnsite {__version__} · record as of {long_date(record.made_on)}"
    return pages_of(pdf_bytes(Paper(record.title, blocks, stamp, letters=True), record.made_on), "own.pdf")


def _cover(record: CaseRecord, parts: Sequence[tuple[str, str, list[PageObject]]], own_pages: int) -> Iterator[Block]:
    *firsts, after = accumulate((len(pages) for _, _, pages in parts), initial=own_pages + 1)
    rows = [
        ((title, Aside(f"\n{remark}") if remark else ""), str(first))
        for (title, remark, _), first in zip(parts, firsts, strict=True)
    ]
    yield Title(record.title)
    yield Facts(record.facts)
    yield Heading("Contents")
    yield Table([Column("What", 9), Column("Page", 1, figures=True)], rows)
    yield Paragraph(f"I certify that these {after - 1:,} pages are a true copy of the record.", introduces=True)
    yield Signatures(["Clerk"])


def _chronicle(record: CaseRecord, chronicle: Chronicle) -> Iterator[Block]:
    yield Title(chronicle.title, record.title)
    rows = [(long_date(day) if day else "", text) for day, text in chronicle.entries]
    yield Table([Column("Date", 1), Column("Entry", 3.8)], rows)


def _exhibit(record: CaseRecord, exhibit: Exhibit) -> list[PageObject]:
    """Its own pages or, failing that, one that says where it is."""
    if pages := pages_of(exhibit.content, exhibit.name):
        return pages
    head = Title(exhibit.title, record.title, exhibit.remark)
    if text := _text_of(exhibit):
        return _typeset(record, [head, Paragraph(text)])
    return _typeset(record, [head, Paragraph(_NOT_BOUND), Facts([("In the archive", exhibit.name)])])


def _text_of(exhibit: Exhibit) -> str:
    if not (isinstance(exhibit.content, Path) and exhibit.name.lower().endswith(".txt")):
        return ""
    try:
        return "\n".join(decode(read_bytes(exhibit.content, _LONGEST_TEXT), exhibit.name).expandtabs().splitlines())
    except InputError:
        return ""
