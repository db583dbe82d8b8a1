"""Papers that are too long to set whole, and words that are too long for a line."""

import io
import re

import pypdf
import pytest

from barnsite.reports.papers import volumes
from barnsite.reports.papers.pdf import pdf_bytes
from barnsite.reports.papers.tree import Column, Facts, Heading, Paper, Paragraph, Table, Title
from tests.support import TODAY


def read(*blocks):
    return pypdf.PdfReader(io.BytesIO(pdf_bytes(Paper("A paper", [Title("A paper"), *blocks], "stamp"), TODAY)))


def test_a_paper_in_volumes_loses_no_row_and_numbers_its_pages_through(monkeypatch):
    monkeypatch.setattr(volumes, "WHOLE_CELLS", 60)
    monkeypatch.setattr(volumes, "_ROWS", 20)
    table = Table([Column("Row")], [[f"row{n}"] for n in range(70)], [["the total"]])
    reader = read(Heading("First"), table, Heading("Last"), Paragraph("The end"))
    pages = [page.extract_text() for page in reader.pages]
    assert len(pages) > 1
    assert re.findall(r"row\d+|the total", " ".join(pages)) == [*(f"row{n}" for n in range(70)), "the total"]
    assert [re.search(r"Page (.*)", page)[1] for page in pages] == [str(n + 1) for n in range(len(pages))]
    assert [mark.title for mark in reader.outline] == ["First", "Last"]


@pytest.mark.parametrize("length", [60, 200, 201, 3000])
@pytest.mark.parametrize(
    "block",
    [Paragraph, lambda word: Facts([("Name", word)]), lambda word: Table([Column("A"), Column("B", 4)], [[word, ""]])],
)
def test_a_long_word_is_broken_to_fit_and_loses_no_letter(block, length):
    lines = [line for page in read(block("W" * length)).pages for line in page.extract_text().splitlines()]
    counts = [line.count("W") for line in lines]
    assert sum(counts) == length
    assert max(counts) < 60, "a line holds 58 of them"
