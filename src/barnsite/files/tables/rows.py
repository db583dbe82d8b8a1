"""CSV files and workbooks, read as rows under a header wherever that stands."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from barnsite.core import limits
from barnsite.core.errors import InputError, Problem, refusal
from barnsite.core.messages import choice
from barnsite.core.parsers import is_blank
from barnsite.core.words import fold, quoted
from barnsite.files.disk import decode, read_bytes
from barnsite.files.tables.sheets import HEADER_SEARCH_ROWS, Sheet, read_delimited

__all__ = ["OTHER_SCALE", "Row", "Sheet", "SheetTable", "find_tables", "headed", "read_sheets", "sign_of_day_first"]

_AMT = re.compile(r"(?i)\bamt\b")
_T = TypeVar("_T")

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TOTALS_WHAT = r"(\d{4}|all|for|of|bond|seg|funds?|paid|payments|contracts|head|herd|animals?|units|livestock)"
_TOTAL = re.compile(rf"(?i)({_TOTALS_WHAT} )*(grand |sub-? ?)?(totals?|sum)( {_TOTALS_WHAT})*:?")
"""The whole label of a total row, so that a landowner called Total Ag is no total."""
OTHER_SCALE = re.compile(r"(?i)%|\(.*(thousand|million|hundred|000|\$ ?[km]\b|percent|\baus?\b|animal units|\bper\b)")
_REMARKS = re.compile(r"(notes?|comments?|remarks?)?")
_SPLIT_NUMBER = re.compile(r"[-($]*\d{1,3},\d{3}(\.\d+)?\)?")
_OF_DATES = re.compile(r"(?i)from|to|date.*|.*_on( \d+)?")
_DAY_AND_MONTH = re.compile(r"(\d\d?)[-/](\d\d?)[-/]\d\d")
_MONTHS = 12


@dataclass(frozen=True, slots=True)
class Row:
    table: "SheetTable"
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
        self.table.problems.append(Problem(self.place(column), choice(column) + ": " + message))


@dataclass(frozen=True, slots=True)
class SheetTable:
    sheet: Sheet
    header: int
    columns: Mapping[str, int]
    problems: list[Problem]
    end: int | None = None
    """The row after its last, if it does not run to the end of its sheet."""

    @property
    def headings(self) -> Sequence[object]:
        return self.sheet.rows[self.header]

    def rows(self, is_data: Callable[[object], bool] = lambda _: False, among: range | None = None) -> Iterator[Row]:
        """The rows of data: no blank row, total, repeated header, or remark under the table.

        `is_data` tells a cell that stands alone from a remark. A row that is in doubt joins the problems instead.
        `among` gives the rows' positions, where the table does not run to the end of its sheet.
        """
        after_gap, doubted, headings = False, self.sheet.doubts, self.headings
        doubt_each = self.sheet.counts_from_1904 or any(_REMARKS.fullmatch(fold(str(text))) for text in headings)
        for index in range(self.header + 1, len(self.sheet.rows)) if among is None else among:
            cells = self.sheet.rows[index]
            filled = [cell for cell in cells if cell != ""]
            if not (filled or index in doubted) or cells == headings or (filled and self.is_total(index, filled)):
                after_gap = True
            elif after_gap and len(filled) == 1 and len(str(filled[0]).split()) > 3 and not is_data(filled[0]):
                continue
            elif (doubt_each or index in doubted or len(cells) > len(headings)) and (doubts := [*self._doubts(index)]):
                self.problems.extend(doubts)
            elif filled:
                after_gap = False
                yield Row(self, index)
            if len(self.problems) > limits.PROBLEMS:
                stop = Problem(self.sheet.place(index), "The rows below were not checked. Correct those above first.")
                raise InputError([*self.problems, stop])

    def unproven_dates(self) -> set[tuple[int, int]]:
        """The month and day of its dates like 3/4/2026, unless some date shows by its day which comes first."""
        positions = [position for column, position in self.columns.items() if _OF_DATES.fullmatch(column)]
        below = self.sheet.rows[self.header + 1 : self.end] if positions else ()
        found = set()
        for cell in (cells[position] for cells in below for position in positions if position < len(cells)):
            if isinstance(cell, str) and (match := _DAY_AND_MONTH.match(cell)):
                found.add(pair := (int(match[1]), int(match[2])))
                if max(pair) > _MONTHS:
                    return set()
        return found

    def is_total(self, index: int, filled: Sequence[object]) -> bool:
        """A spreadsheet's own subtotals repeat the cell above, as in "2026-014 Total"."""
        if not isinstance(label := filled[0], str):
            return False
        if label.endswith(" Total") and label[:-6] in (str(c).removesuffix(".0") for c in self.sheet.rows[index - 1]):
            return True
        return bool(_TOTAL.fullmatch(label[:80]))

    def doubts(self, index: int) -> list[Problem]:
        """Why the cells of a row cannot be taken for what they hold."""
        sheet = self.sheet
        return [*self._doubts(index)] if sheet.name is None or sheet.counts_from_1904 or index in sheet.doubts else []

    def _doubts(self, index: int) -> Iterator[Problem]:
        sheet = self.sheet
        if sheet.name is None and self._is_split(sheet.rows[index]):
            message = "This row has more cells than the header. Put a number like 1,200 in quotes."
            yield Problem(sheet.place(index), message)
        row, doubts = Row(self, index), sheet.doubts.get(index, {})
        for column, position in self.columns.items() if doubts or sheet.counts_from_1904 else ():
            if position in doubts:
                yield Problem(row.place(column), choice(column) + f": {doubts[position]}")
            elif sheet.counts_from_1904 and isinstance(row[column], float) and _OF_DATES.fullmatch(column):
                message = "This workbook counts days from 1904, so a bare number could be four years off."
                yield Problem(row.place(column), choice(column) + f": {message} Type the date.")

    def _is_split(self, cells: Sequence[object]) -> bool:
        """Whether a row of a CSV file runs past its header, or has the thousands of a number in the next column."""
        headings = self.headings
        if any(cells[len(headings) :]) or (headings[-1] == "" and any(cells[_width(headings) :])):
            return True
        if self.sheet.delimiter != ",":
            return False
        starts = (position for position in self.columns.values() if position + 1 < len(cells))
        return any(
            len(cells) > len(headings) or _REMARKS.fullmatch(fold(str(headings[position + 1])))
            for position in starts
            if _SPLIT_NUMBER.fullmatch(f"{cells[position]},{cells[position + 1]}")
        )


def _width(cells: Sequence[object]) -> int:
    return max(position for position, cell in enumerate(cells) if cell != "") + 1


def read_sheets(path: Path) -> list[Sheet]:
    """Every sheet of a workbook, or a CSV file as one sheet. The content decides which, not the name."""
    content = read_bytes(path, limits.TABLE_BYTES)
    if content.startswith(_OLD_EXCEL):
        raise refusal(path, "This is an old .xls workbook, or has a password. Save it as plain .xlsx or as CSV.")
    if content.startswith(_ZIP):
        from barnsite.files.tables.workbooks import read_workbook

        return read_workbook(content, str(path))
    return [read_delimited(decode(content, path), str(path))]


def find_tables(
    sheets: Iterable[Sheet], names: Mapping[str, Iterable[str]], required: Iterable[str]
) -> list[SheetTable]:
    """On each sheet that has one and is not hidden, the table whose header holds every `required` column.

    `names` gives each column's other spellings. A heading may add a remark in brackets.
    """
    spellings = {fold(other): column for column, others in names.items() for other in (*others, column)}
    tables = (_table(sheet, spellings, set(required)) for sheet in sheets if not sheet.is_hidden)
    return [table for table in tables if table]


def _column(heading: str, spellings: Mapping[str, str]) -> str | None:
    spelt_out = _AMT.sub("amount", heading)
    return next(
        filter(None, (spellings.get(fold(text)) for text in (heading, spelt_out, spelt_out.partition("(")[0]))), None
    )


def _table(sheet: Sheet, spellings: Mapping[str, str], required: set[str]) -> SheetTable | None:
    for index, cells in enumerate(sheet.rows[:HEADER_SEARCH_ROWS]):
        found: dict[str, list[int]] = {}
        for position, cell in enumerate(cells):
            heading = str(cell)[:200]
            if column := _column(heading, spellings):
                found.setdefault(column, []).append(position)
        if required <= found.keys():
            return headed(sheet, index, found)
    return None


def headed(sheet: Sheet, header: int, found: Mapping[str, list[int]]) -> SheetTable:
    """The table in which each column is at the one of the `found` positions that can be meant."""
    headings, columns, problems = sheet.rows[header], {}, []
    for column, positions in found.items():
        plain = [position for position in positions if not OTHER_SCALE.search(str(headings[position])[:200])]
        columns[column] = first = (plain or positions)[0]
        if not plain:
            message = f"{quoted(headings[first])} is on another scale than " + choice(column)
            problems.append(Problem(sheet.place(header, first), message + ". Convert it, or rename it."))
        elif len(plain) > 1:
            both = f"{quoted(headings[first])} and {quoted(headings[plain[1]])}"
            message = f"{both} could both be " + choice(column) + ". Rename one."
            problems.append(Problem(sheet.place(header, plain[1]), message))
    table = SheetTable(sheet, header, columns, problems)
    if sign := sign_of_day_first(table):
        problems.append(Problem(sheet.place(header), f"{sign} Write the dates as in 2026-03-01."))
    return table


def sign_of_day_first(table: SheetTable) -> str | None:
    dates = table.unproven_dates()
    if len(dates) > 2 and {month for month, _ in dates} == {1}:
        return "Every date is in early January or, if the day comes first, the first of a month."
    if table.sheet.delimiter == ";" and any(month != day for month, day in dates):
        return "Semicolons come from countries where the day comes first, and no date here shows whether it does."
    return None
