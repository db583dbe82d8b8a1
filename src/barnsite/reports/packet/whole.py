"""The packet as one PDF, as Word files of the parts that people edit, or as a zip file of both."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from pypdf import PdfReader, PdfWriter
from pypdf.generic import IndirectObject

from barnsite.core.words import listed
from barnsite.files.documents.reviewing import located_in
from barnsite.reports.packet.attachments import read_attachments
from barnsite.reports.packet.contents import contents_of
from barnsite.reports.packet.cover import TITLE, cover, file_anchor
from barnsite.reports.packet.entries import Entry
from barnsite.reports.papers.binding import bind_in, stamps, written
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.pdf import pdf_bytes
from barnsite.reports.papers.tree import Block, Insert, NewPage, Paper, Title
from barnsite.reports.papers.word import word_bytes


@dataclass(frozen=True, slots=True)
class _Attached:
    bookmark: str
    reader: PdfReader
    parts_before: int
    """How many of barnsite's own parts come before it."""


def packet_bytes(dossier: Dossier, file_format: str) -> bytes:
    entries = contents_of(dossier)
    editable = [entry for entry in entries if entry.editable]
    if file_format == "docx":
        return word_file(dossier, editable)
    pdf = _pdf(dossier, entries)
    if file_format == "pdf":
        return pdf
    files = {f"{TITLE}.pdf": pdf} | {f"{entry.title}.docx": word_file(dossier, [entry]) for entry in editable}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, file in files.items():
            archive.writestr(zipfile.ZipInfo(name), file)
    return content.getvalue()


def word_file(dossier: Dossier, entries: Sequence[Entry]) -> bytes:
    blocks = [block for entry in entries for block in _part(dossier, entry)][1:]
    title = f"{entries[0].title if len(entries) == 1 else TITLE}: {dossier.review.title}"
    return word_bytes(Paper(title, blocks, dossier.stamp), dossier.review.as_of)


def _part(dossier: Dossier, entry: Entry) -> Iterator[Block]:
    if entry.pages:
        yield from (NewPage(), Title(entry.title, anchor=entry.id), *entry.pages())


def _pdf(dossier: Dossier, entries: Sequence[Entry]) -> bytes:
    with located_in(dossier.loaded):
        unbound = dict(enumerate(read_attachments(dossier.application.packet.attachments, dossier.loaded.folder)))
    blocks, attached, parts = list(cover(dossier, entries)), list[_Attached](), 1
    for entry in entries:
        blocks += _part(dossier, entry)
        parts += bool(entry.pages)
        for position in entry.files:
            if (reader := unbound.pop(position, None)) is not None:  # a file that holds several parts is bound once
                blocks.append(Insert(file_anchor(position), len(reader.pages)))
                attached.append(_Attached(listed(e.title for e in entries if position in e.files), reader, parts))
    own = pdf_bytes(Paper(f"{TITLE}: {dossier.review.title}", blocks, dossier.stamp), dossier.review.as_of)
    return _with_attachments(own, attached) if attached else own


def _with_attachments(own: bytes, attached: Sequence[_Attached]) -> bytes:
    """Each goes into the room that was left for it, with a bookmark and its page numbers."""
    reader = PdfReader(io.BytesIO(own))
    parts = [item for item in reader.outline if not isinstance(item, list)]
    starts = [*(reader.get_destination_page_number(part) or 0 for part in parts), len(reader.pages)]
    *shifts, added = accumulate((len(each.reader.pages) for each in attached), initial=0)
    writer = PdfWriter(clone_from=reader)
    bookmarks = [*_bookmarks(writer), None]
    for each, shift in zip(attached, shifts, strict=True):
        first = starts[each.parts_before] + shift
        numbers = [f"Page {first + page + 1} of {starts[-1] + added}" for page in range(len(each.reader.pages))]
        bind_in(writer, first, each.reader, stamps(numbers))
        writer.add_outline_item(title=each.bookmark, page_number=first, before=bookmarks[each.parts_before])
    return written(writer)


def _bookmarks(writer: PdfWriter) -> Iterator[IndirectObject]:
    """Those of the top level."""
    item = writer.get_outline_root().get("/First")
    while item is not None:
        yield item
        item = item.get_object().get("/Next")
