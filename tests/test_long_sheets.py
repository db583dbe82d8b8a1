"""A long table reuses the XML of its cells, and must read back just as a short one does."""

import io
from datetime import date
from decimal import Decimal

import openpyxl

from barnsite.core.messages import choice
from barnsite.core.money import Money
from barnsite.reports.workbook import CellLink, SheetColumn, Tab, workbook_bytes

CELLS = [
    *(None, "", True, 1, Decimal("1.5"), Money(100), date(2026, 3, 1), "=1+1", ' <a r="B2"> & Åsen\n', "long " * 20),
    *("TEXT", "A-1", "O'Neil, J.", " padded ", "nine char"),
    *("bond", choice("bond", "the bond fund"), choice("bond", "bonds"), CellLink("ATCP 50", "https://example.org/")),
]
COLUMNS = [SheetColumn("First"), SheetColumn("Second", 8, entry=True)]
TABS = [
    Tab("Pairs", COLUMNS, [(one, other) for one in CELLS for other in CELLS], "Title", ["Note"], ["Total", Money(5)]),
    Tab("Alike", COLUMNS, [("same", None)] * 3),
    Tab("Empty", COLUMNS, []),
]


def read_back():
    return [
        [
            (cell.value, cell.data_type, cell.number_format, cell.fill.fgColor.rgb, cell.font.b, bool(cell.hyperlink))
            for row in sheet
            for cell in row
        ]
        + [sheet.dimensions, {row: it.height for row, it in sheet.row_dimensions.items()}]
        for sheet in openpyxl.load_workbook(io.BytesIO(workbook_bytes(TABS)))
    ]


def test_every_kind_of_cell_is_written_as_in_a_short_table(monkeypatch):
    usual = read_back()
    monkeypatch.setattr("barnsite.reports.workbook._ROWS_IN_MEMORY", 0)
    assert read_back() == usual
