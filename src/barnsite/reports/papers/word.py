"""A paper as a Word file that a clerk can add to. It uses real styles, so added text looks like the rest."""

import io
import re
import zipfile
from collections.abc import Sequence
from datetime import date, datetime, time
from typing import Any

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.image.image import Image
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.shared import Inches, Pt
from docx.table import Table as WordTable
from docx.text.paragraph import Paragraph as WordParagraph
from docx.text.run import Run as WordRun

from barnsite.core.messages import in_words
from barnsite.reports.papers import tree
from barnsite.reports.papers.word_styles import (
    TEXT_WIDTH,
    add_element,
    add_rule,
    apply_style,
    color,
    new_list,
    number_in,
    set_up,
)

_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_PROPERTY_LENGTH = 255
_PIXELS_PER_INCH = 200
_BOX = "☐"
_LISTS = {"bullet": "List Bullet", "number": "List Number", "box": "Choice"}


def word_bytes(paper: tree.Paper, made_on: date) -> bytes:
    writer = _Writer(paper)
    for block in paper.blocks:
        writer.add(block)
    properties = writer.document.core_properties
    properties.title, properties.comments = _worded(paper.title)[:_PROPERTY_LENGTH], paper.stamp
    properties.author = properties.last_modified_by = "barnsite"
    properties.created = properties.modified = datetime.combine(made_on, time(12))
    content = io.BytesIO()
    writer.document.save(content)
    return _undated(content)


def _undated(archive: io.BytesIO) -> bytes:
    """The same archive, without the hour and the system of its making."""
    content = io.BytesIO()
    with zipfile.ZipFile(archive) as source, zipfile.ZipFile(content, "w") as target:
        for name in source.namelist():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 0
            target.writestr(entry, source.read(name), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _worded(text: str) -> str:
    """A text as a reader sees it: with no keys, and without the characters that a Word file cannot hold."""
    return _UNWRITABLE.sub("", in_words(text))


class _Writer:
    def __init__(self, paper: tree.Paper) -> None:
        self.document = docx.Document()
        self._on_new_page, self._list = False, 0
        set_up(self.document, paper.letters)
        footer = self.document.sections[0].footer.paragraphs[0]
        footer.add_run(paper.stamp)
        if not paper.letters:
            _write(self.document.sections[0].header.paragraphs[0], paper.title)
            footer.add_run("\tPage ")
            add_element(footer._p, "fldSimple", instr="PAGE").append(footer.add_run("1")._r)

    def add(self, block: tree.Block) -> None:
        match block:
            case tree.Title():
                self._title(block)
            case tree.Heading():
                self._paragraph(block.text, f"Heading {block.level}")
            case tree.Paragraph():
                self._paragraph(block.text).paragraph_format.keep_with_next = block.introduces or None
            case tree.Items():
                self._items(block)
            case tree.Facts():
                self._table([tree.Column("", 1), tree.Column("", 2.3)], block.pairs)
            case tree.Table():
                self._table(block.columns, block.rows, block.totals)
            case tree.Callout():
                self._paragraph((tree.Strong(block.title, block.tone), "\n", block.text), f"Callout {block.tone}")
            case tree.Room():
                self._room(block)
            case tree.Signatures():
                self._signatures(block)
            case tree.Figure():
                self._figure(block)
            case tree.NewPage():
                self._on_new_page = True

    def _title(self, title: tree.Title) -> None:
        lines = [(title.above, "Subtitle"), (title.text, "Title"), (title.below, "Subtitle")]
        *_, last = (self._paragraph(text, style) for text, style in lines if text)
        add_rule(last._p.get_or_add_pPr(), "bottom", tree.ACCENT, 10, gap=6)
        last.paragraph_format.space_after = Pt(12)

    def _items(self, items: tree.Items) -> None:
        """Word does the numbering, so that a finding can be added between two others."""
        if items.marker == "number" and items.start == 1:
            self._list = new_list(self.document)
        for position, item in enumerate(items.items, 1):
            paragraph = self._paragraph((_BOX, "\t", item) if items.marker == "box" else item, _LISTS[items.marker])
            paragraph.paragraph_format.space_after = Pt(9) if position == len(items.items) else None
            if items.marker == "number":
                number_in(self._list, paragraph)

    def _room(self, room: tree.Room) -> None:
        choices = tuple((f"\n{_BOX} ", choice) for choice in room.choices)
        self._paragraph((tree.Aside(room.prompt), choices)).paragraph_format.keep_with_next = True
        for _ in range(room.lines):
            self._paragraph("\t", "Writing Line")

    def _signatures(self, signatures: tree.Signatures) -> None:
        for signer in signatures.signers:
            self._paragraph("\t\t\t", "Signature Line")
            self._paragraph(tree.Aside(f"{signer}\tDate"), "Signer")

    def _figure(self, figure: tree.Figure) -> None:
        if figure.png:
            png = figure.png(_PIXELS_PER_INCH)
            width = Inches(Image.from_blob(png).px_width / _PIXELS_PER_INCH)
            picture = self._paragraph("").add_run().add_picture(io.BytesIO(png), width)
            picture._inline.attrib.update({"distL": "0", "distR": "0"})  # or LibreOffice pushes it into the margin
            picture._inline.docPr.set("descr", _worded(figure.alt))

    def _paragraph(self, text: tree.Text, style: str = "Normal") -> WordParagraph:
        paragraph = self.document.add_paragraph()
        apply_style(paragraph._p, style)
        if self._on_new_page:
            paragraph.paragraph_format.page_break_before, self._on_new_page = True, False
        _write(paragraph, text)
        return paragraph

    def _table(
        self,
        columns: Sequence[tree.Column],
        rows: Sequence[Sequence[tree.Text]],
        totals: Sequence[Sequence[tree.Text]] = (),
    ) -> None:
        table = self.document.add_table(0, len(columns), "Ruled")
        table.autofit = False
        for word_column, column in zip(table.columns, columns, strict=True):
            word_column.width = Pt(TEXT_WIDTH * column.share / sum(column.share for column in columns))
        if any(column.heading for column in columns):
            add_element(_row(table, columns, [column.heading for column in columns], "Column Heading"), "tblHeader")
        for style, group in (("Cell", rows), ("Total", totals)):
            for row in group:
                _row(table, columns, row, style)
        self._paragraph("", "Gap")


def _row(table: WordTable, columns: Sequence[tree.Column], texts: Sequence[tree.Text], style: str) -> Any:
    """Adds a row that stays on one page, and gives its properties."""
    row = table.add_row()  # type: ignore[no-untyped-call]
    for cell, column, text in zip(row.cells, columns, texts, strict=True):
        paragraph = cell.paragraphs[0]
        apply_style(paragraph._p, style)
        paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if column.figures else None
        _write(paragraph, text)
    properties = row._tr.get_or_add_trPr()
    add_element(properties, "cantSplit")
    return properties


def _write(paragraph: WordParagraph, text: tree.Text) -> None:
    for run in tree.runs_of(text):
        match run:
            case str():
                paragraph.add_run(_worded(run))
            case tree.Strong():
                strong = _styled(paragraph, run.text, "Strong")
                if run.tone:
                    strong.font.color.rgb = color(tree.TONES[run.tone][0])
            case tree.Aside():
                _styled(paragraph, run.text, "Aside")
            case tree.Blank():
                _styled(paragraph, f"[{in_words(run.prompt)}]".ljust(run.width, "\u00a0"), "Blank")
            case tree.Link():
                target = paragraph.part.relate_to(run.url, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
                link = add_element(paragraph._p, "hyperlink")
                link.rId = target
                link.append(_styled(paragraph, run.text, "Citation")._r)


def _styled(paragraph: WordParagraph, text: str, style: str) -> WordRun:
    run = paragraph.add_run(_worded(text))
    apply_style(run._r, style)
    return run
