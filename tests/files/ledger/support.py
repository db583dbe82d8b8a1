"""Invented spreadsheets, typed with | between cells and `## name` above each sheet."""

import re
from datetime import date
from pathlib import Path

import xlsxwriter
from ruamel.yaml import YAML

SAMPLES = Path(__file__).with_name("samples")
EXPECTED = YAML(typ="safe").load(SAMPLES / "expected.yaml")
CONTRACTS = """
## Contracts
Contract no.|Landowner|Practice|Date signed|Fund|Award
26-01|Farm A|Waterway|2026-03-19|Bond|8400
26-02|Farm B|Fencing|2026-04-13|Bond|7000
"""
PAYMENTS = """
## Payments
Contract no.|Date paid|Amount|Check no.
26-01|2026-06-15|4000|501
26-02|2026-06-29|3000|502
"""


def workbook(path, text):
    """A cell that starts with ~ is struck through, and `8641.969@0.00` is a number with its format."""
    with xlsxwriter.Workbook(path) as book:
        for name, *lines in (part.split("\n") for part in text.split("## ")[1:]):
            sheet = book.add_worksheet(name.removesuffix(" (hidden)"))
            if name.endswith(" (hidden)"):
                sheet.hide()
            for row, line in enumerate(lines):
                for column, cell in enumerate(line.split("|")):
                    _write(book, sheet, row, column, cell)
    return path


def _write(book, sheet, row, column, cell):
    style = {"font_strikeout": cell.startswith("~")}
    cell, _, style["num_format"] = cell.removeprefix("~").partition("@")
    if re.fullmatch(r"\d{4}-\d\d-\d\d", cell):
        sheet.write_datetime(row, column, date.fromisoformat(cell), book.add_format(style | {"num_format": "m/d/yy"}))
    elif re.fullmatch(r"-?\d+(\.\d+)?", cell):
        sheet.write_number(row, column, float(cell), book.add_format(style))
    elif cell:
        sheet.write_string(row, column, cell, book.add_format(style))
