"""A worksheet for a long table, whose columns hold the same few values again and again.

XlsxWriter spends most of its time turning a cell into XML. It still does that here, but the XML is handed back to be
used again. This leans on its private methods, so a test holds the result to what it writes by itself.
"""

import io
from collections.abc import Callable, Iterable
from typing import TextIO

from xlsxwriter.utility import xl_col_to_name
from xlsxwriter.worksheet import Worksheet


class LongSheet(Worksheet):  # type: ignore[misc]
    """Only for a workbook with `constant_memory`, which is written a row at a time."""

    fh: TextIO

    def __init__(self) -> None:
        super().__init__()
        self._row_tags: dict[int, str] = {}
        """For each height, what follows the number in a row's opening tag."""

    def take_back(self, row: int, column: int) -> tuple[str, str]:
        """The XML of the cell that was just written: what stands before its row's number, and what after."""
        xml = self._xml_of(self._write_cell, row, column, self.table[row].pop(column))
        before = f'<c r="{xl_col_to_name(column)}'
        return before, xml.removeprefix(f"{before}{row + 1}")

    def put_row(self, row: int, points: int, cells: Iterable[tuple[str, str]]) -> None:
        """Writes the next row, of cells that were taken back from any row."""
        if self.previous_row in self.row_info:
            self._write_single_row(row)
        if self._check_dimensions(row, 0):
            return
        number = str(row + 1)
        if points not in self._row_tags:
            self.set_row(row, points)
            tag = self._xml_of(self._write_row, row, None, self.row_info.pop(row))
            self._row_tags[points] = tag.removeprefix(f'<row r="{number}')
        self.fh.write(f'<row r="{number}{self._row_tags[points]}{"".join(map(number.join, cells))}</row>')

    def _xml_of(self, write: Callable[..., None], *arguments: object) -> str:
        file, self.fh = self.fh, io.StringIO()
        write(*arguments)
        xml, self.fh = self.fh.getvalue(), file
        return xml
