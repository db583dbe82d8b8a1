"""A worksheet for a long table, whose columns hold the same few values again and again.

XlsxWriter spends most of its time turning a cell into XML. It still does that here, but the XML is handed back to be
used again. This leans on its private methods, so a test holds the result to what it writes by itself.
"""

import io
from collections.abc import Iterable
from typing import TextIO

from xlsxwriter.utility import xl_col_to_name
from xlsxwriter.worksheet import Worksheet


class LongSheet(Worksheet):  # type: ignore[misc]
    """Only for a workbook with `constant_memory`, which is written a row at a time."""

    fh: TextIO

    def take_back(self, row: int, column: int) -> tuple[str, str]:
        """The XML of the cell that was just written: what stands before its row's number, and what after."""
        file, self.fh = self.fh, io.StringIO()
        self._write_cell(row, column, self.table[row].pop(column))
        xml, self.fh = self.fh.getvalue(), file
        before = f'<c r="{xl_col_to_name(column)}'
        return before, xml.removeprefix(f"{before}{row + 1}")

    def put_row(self, row: int, points: int, cells: Iterable[tuple[str, str]]) -> None:
        """Writes the next row, of cells that were taken back from any row."""
        if row > self.previous_row:
            self._write_single_row(row)
        self.set_row(row, points)
        self.table[row][0] = "".join(map(str(row + 1).join, cells))

    def _write_cell(self, row: int, col: int, cell: object) -> None:
        if isinstance(cell, str):
            self.fh.write(cell)
        else:
            super()._write_cell(row, col, cell)
