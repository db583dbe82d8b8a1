"""A paper as a tagged, archival PDF: PDF/A-2a with PDF/UA-1, unless it is joined from several PDFs."""

import io
import json
from dataclasses import fields, is_dataclass, replace
from datetime import UTC, date, datetime, time
from pathlib import Path
from typing import Any

from barnsite import fonts
from barnsite.core.messages import in_words
from barnsite.reports.papers.tree import (
    ACCENT,
    INK,
    RULE,
    SHEET_WIDTH,
    TONES,
    Block,
    Insert,
    Paper,
    Table,
    Title,
    runs_of,
)
from barnsite.reports.papers.volumes import volumes
from barnsite.reports.typesetter import compiler, forget

_TEMPLATE = Path(__file__).with_name("paper.typ")
_OVERHANG = (SHEET_WIDTH - 486) / 2 + 1
"""Past the text on each side. With less, typst would shrink a map off its scale."""
_STYLE = {"font": fonts.FAMILY, "ink": INK, "accent": ACCENT, "rule": RULE, "tones": TONES, "overhang": _OVERHANG}
_LONG_CELL = 1200
"""A cell of more characters may not fit on one page, so it is allowed to break."""


def pdf_bytes(paper: Paper, made_on: date) -> bytes:
    first = next(block for block in paper.blocks if isinstance(block, Title))
    if first.anchor or len(pieces := volumes(paper.blocks)) == 1:  # a paper's parts refer to each other's pages
        return _typeset(paper, first, made_on)
    from pypdf import PdfWriter

    writer, content = PdfWriter(), io.BytesIO()
    for blocks in pieces:
        volume = _typeset(replace(paper, blocks=blocks), first, made_on, len(writer.pages))
        writer.append(io.BytesIO(volume), excluded_fields=["/StructParents", "/StructParent"])
        forget()
    writer.add_metadata({"/Title": _plain(paper.title), "/Author": "barnsite"})
    writer.write(content)
    return content.getvalue()


def _typeset(paper: Paper, first: Title, made_on: date, pages_before: int | None = None) -> bytes:
    """`pages_before` is given for one volume of several."""
    tree = {
        "title": _plain(paper.title),
        "stamp": paper.stamp,
        "letters": paper.letters,
        "in_parts": bool(first.anchor),
        "pages_before": pages_before,
        "blocks": [_plain(block) | _layout(block, first) for block in paper.blocks],
    }
    stays_as_set = pages_before is None and not any(isinstance(block, Insert) for block in paper.blocks)
    content = compiler().compile(
        _TEMPLATE.read_bytes(),
        sys_inputs={"paper": json.dumps(tree), "style": json.dumps(_STYLE)},
        pdf_standards=["a-2a", "ua-1"] if stays_as_set else [],
        timestamp=datetime.combine(made_on, time(12), UTC),
    )
    assert isinstance(content, bytes)
    return content


def _plain(node: object) -> Any:
    """A part of the tree as JSON's own types, each node with its class under `is`."""
    if isinstance(node, str):
        return fonts.printable(in_words(node))
    if isinstance(node, tuple | list):
        return [_plain(item) for item in node]
    if is_dataclass(node):
        return {"is": type(node).__name__} | {field.name: _plain(getattr(node, field.name)) for field in fields(node)}
    return None if callable(node) else node


def _layout(block: Block, first_title: Title) -> dict[str, bool]:
    """What the template needs to know of a block and cannot cheaply see."""
    match block:
        case Title():
            return {"first": block is first_title}
        case Table():
            cells = (runs_of(cell) for row in block.rows for cell in row)
            return {"long_cells": any(sum(len(str(run)) for run in runs) > _LONG_CELL for runs in cells)}
    return {}
