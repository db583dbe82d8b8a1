"""CSV files and workbooks, read as rows under a header wherever that stands."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from barnsite.core import limits
from barnsite.core.errors import Problem, refusal
from barnsite.core.parsers import is_blank
from barnsite.core.words import fold, listed
from barnsite.files.disk import decode, read_bytes

_T = TypeVar("_T")

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_HEADER_SEARCH_ROWS = 30
_TOTALS_WHAT = r"(\d{4}|all|for|of|bond|seg|funds?|paid|payments|contracts|head|herd|animals?|units|livestock)"
_TOTAL = re.compile(rf"(?i)({_TOTALS_WHAT} )*(grand |sub-? ?)?(totals?|sum)( {_TOTALS_WHAT})*:?")
"""The whole label of a total row, so that a landowner called Total Ag is no total."""


@dataclass(frozen=True, slots=True)
class Sheet:
    file: str
    name: str | None
    """None for a CSV file."""
    rows: Sequence[Sequence[object]]
    lines: Sequence[int] = ()
    """The line on which each row of a CSV file starts."""

    def place(self, row: int, column: int = 0) -> str:
        if self.name is None:
            return f"{self.file}:{self.lines[row]}"
        letters = ""
        while column >= 0:
            column, letters = column // 26 - 1, chr(ord("A") + column % 26) + letters
        return f"{self.file}:{self.name}!{letters}{row + 1}"


@dataclass(frozen=True, slots=True)
class Row:
    table: "Table"
    index: int

    def __getitem__(self, column: str) -> object:
        """The cell in a column; None if the table lacks the column."""
        cells, position = self.table.sheet.rows[self.index], self.table.columns.get(column)
        return cells[position] if position is not None and position < len(cells) else None

    def place(self, column: str = "") -> str:
        return self.table.sheet.place(self.index, self.table.columns.get(column, 0))

    def read(self, column: str, parse: Callable[[object], _T]) -> _T | None:
        """The cell, parsed. None if it is empty, or if it is bad and so has joined the table's problems."""
        try:
            return None if is_blank(cell := self[column]) else parse(cell)
        except ValueError as error:
            self.complain(column, str(error))
            return None

    def complain(self, column: str, message: str) -> None:
        self.table.problems.append(Problem(self.place(column), f"{column}: {message}"))


@dataclass(frozen=True, slots=True)
class Table:
    sheet: Sheet
    header: int
    columns: Mapping[str, int]
    problems: list[Problem]

    @property
    def headings(self) -> Sequence[object]:
        return self.sheet.rows[self.header]

    def rows(self) -> Iterator[Row]:
        """The rows of data: no blank row, total, repeated header, or remark under the table."""
        headings, after_gap = self.headings, False
        width = max(position for position, heading in enumerate(headings) if heading != "") + 1
        for index in range(self.header + 1, len(self.sheet.rows)):
            cells = self.sheet.rows[index]
            filled = [cell for cell in cells if cell != ""]
            if not filled or cells == headings or _TOTAL.fullmatch(str(filled[0]).strip()[:80]):
                after_gap = True
            elif after_gap and len(filled) == 1 and len(str(filled[0]).split()) > 3:
                continue
            elif self.sheet.name is None and any(cells[width:]):
                message = "This row has more cells than the header. Put a number like 1,200 in quotes."
                self.problems.append(Problem(self.sheet.place(index), message))
            else:
                after_gap = False
                yield Row(self, index)


def read_sheets(path: Path) -> list[Sheet]:
    """Every sheet of a workbook, or a CSV file as one sheet. The content decides which, not the name."""
    content = read_bytes(path, limits.TABLE_BYTES)
    if content.startswith((_ZIP, _OLD_EXCEL)):
        return _workbook(content, str(path))
    return [_delimited(decode(content, path), str(path))]


def find_tables(sheets: Iterable[Sheet], names: Mapping[str, Iterable[str]], required: Iterable[str]) -> list[Table]:
    """On each sheet that has one, the table whose header holds every `required` column.

    `names` gives each column's other spellings. A heading may add a remark in brackets.
    """
    spellings = {fold(other): column for column, others in names.items() for other in (*others, column)}
    tables = (_table(sheet, spellings, set(required)) for sheet in sheets)
    return [table for table in tables if table]


def read_table(path: Path, names: Mapping[str, Iterable[str]], required: Sequence[str]) -> Table:
    """The one table in a file that has the `required` columns."""
    tables = find_tables(read_sheets(path), names, required)
    if not tables:
        raise refusal(path, f"No header row was found with the columns {listed(required)}.")
    if len(tables) > 1:
        sheets = listed(str(table.sheet.name) for table in tables)
        raise refusal(path, f"The sheets {sheets} each hold such a table. Keep one of them.")
    return tables[0]


def _table(sheet: Sheet, spellings: Mapping[str, str], required: set[str]) -> Table | None:
    for index, cells in enumerate(sheet.rows[:_HEADER_SEARCH_ROWS]):
        columns: dict[str, int] = {}
        problems = []
        for position, cell in enumerate(cells):
            heading = str(cell)[:200]
            column = spellings.get(fold(heading)) or spellings.get(fold(heading.partition("(")[0]))
            if column in columns:
                both = f'"{cells[columns[column]]}" and "{heading}"'
                problems.append(Problem(sheet.place(index, position), f"{both} could both be {column}. Rename one."))
            elif column:
                columns[column] = position
        if required <= columns.keys():
            return Table(sheet, index, columns, problems)
    return None


def _delimited(text: str, file: str) -> Sheet:
    if declared := re.match(r'"?sep=(.)"?\n', text):
        delimiter, text = declared[1], text[declared.end() - 1 :]
    else:
        unquoted = re.sub(r'"[^"]*"', "", text[:20_000]).split("\n")[:_HEADER_SEARCH_ROWS]
        delimiter = max("\t;|,", key=lambda mark: sum(mark in line for line in unquoted))
    if text.count(delimiter) + text.count("\n") > limits.TABLE_CELLS:
        raise refusal(file, f"The table has more than the limit of {limits.TABLE_CELLS:,} cells.")
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, lines = [], [1]
    try:
        for cells in reader:
            rows.append([cell.strip() for cell in cells])
            lines.append(reader.line_num + 1)
    except csv.Error as error:
        raise refusal(f"{file}:{lines[-1]}", f"This row cannot be read ({error}). Check its quotes.") from None
    return Sheet(file, None, rows, lines)


def _workbook(content: bytes, file: str) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if content.startswith(_ZIP):
            unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist())
            if unpacked > limits.TABLE_UNPACKED_BYTES:
                limit = limits.TABLE_UNPACKED_BYTES // limits.MEGABYTE
                raise refusal(file, f"The workbook unpacks to more than the limit of {limit} MB.")
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = [workbook.get_sheet_by_name(name) for name in names]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise refusal(
            file, f"The workbook cannot be read ({error}). Save it again as .xlsx, without a password."
        ) from None
    if sum((sheet.end[0] + 1) * (sheet.end[1] + 1) for sheet in sheets if sheet.end) > limits.TABLE_CELLS:
        raise refusal(file, f"The workbook has more than the limit of {limits.TABLE_CELLS:,} cells.")
    return [Sheet(file, sheet.name, sheet.to_python(skip_empty_area=False)) for sheet in sheets]
