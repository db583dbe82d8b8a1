"""A table for a mail merge, as a workbook or as CSV."""

import csv
import io

from barnsite.core.messages import in_words
from barnsite.reports.workbook import Tab, workbook_bytes

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def sheet_bytes(tab: Tab, file_format: str) -> bytes:
    if file_format == "xlsx":
        return workbook_bytes([tab])
    text = io.StringIO()
    rows = [[column.heading for column in tab.columns], *tab.rows]
    csv.writer(text).writerows([_as_text(in_words(str(cell))) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """A cell that no spreadsheet will take for a formula."""
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell
