"""Tables as a printable workbook. Text stays text, and the same tables always give the same bytes."""

import io
import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from types import NoneType
from typing import Any, NamedTuple, TypeAlias

from barnsite.core.messages import in_words
from barnsite.core.money import Money
from barnsite.files.disk import write_bytes

_CREATED = datetime(2000, 1, 1)
_LETTER_PAPER = 1
_ROWS_IN_MEMORY = 5_000
"""A longer workbook is written a row at a time, through temporary files."""
_ALWAYS_ALIKE = frozenset({NoneType, bool, str, Money, date})
"""Two equal cells of these types are written alike. Equal messages may differ in their words, and 1 equals True."""
_NEEDS_NO_ESCAPE = re.compile(r"(?! )[A-Za-z0-9 .,'#/()-]+(?<! )")
_STAND_IN = "TEXT"
_LINE_POINTS, _PADDING_POINTS, _TALLEST_ROW_POINTS = 13, 6, 409
_INK, _RULE, _ENTRY = "#1F4D3A", "#BFC7C2", "#FFF9E0"

_FONT = {"font_name": "Arial", "font_size": 10}
_TITLE = {"bold": True, "font_size": 16, "font_color": _INK, "valign": "vcenter"}
_NOTE = {"text_wrap": True, "valign": "top"}
_CELL = {"text_wrap": True, "valign": "vcenter", "border": 1, "border_color": _RULE, "indent": 1}
_FIGURE = {"align": "right"}
_TEXT, _DOLLARS, _DAY = ({"num_format": code} for code in ("@", "$#,##0.00", "yyyy-mm-dd"))
_HEADING = _CELL | {"bold": True, "font_color": "white", "bg_color": _INK}


@dataclass(frozen=True, slots=True)
class CellLink:
    text: str
    url: str


Cell: TypeAlias = str | bool | int | Decimal | Money | date | CellLink | None


@dataclass(frozen=True, slots=True)
class SheetColumn:
    heading: str
    width: int = 16
    """In characters."""
    entry: bool = False
    """Whether the reader is to fill it in, which shades it."""
    choices: tuple[str, ...] = ()
    """What its drop-down list offers."""


@dataclass(frozen=True, slots=True)
class Tab:
    """One sheet: a title and notes, if any, above one table."""

    name: str
    columns: Sequence[SheetColumn]
    rows: Sequence[Sequence[Cell]]
    title: str = ""
    notes: Sequence[str] = ()
    total: Sequence[Cell] = ()
    """A last row, in bold."""


def write_workbook(path: Path, tabs: Iterable[Tab]) -> None:
    write_bytes(path, workbook_bytes(tabs))


def workbook_bytes(tabs: Iterable[Tab]) -> bytes:
    import xlsxwriter

    from barnsite.reports.long_sheets import LongSheet

    content, tabs = io.BytesIO(), list(tabs)
    keeping = "constant_memory" if sum(len(tab.rows) for tab in tabs) > _ROWS_IN_MEMORY else "in_memory"
    with xlsxwriter.Workbook(content, {keeping: True, "default_format_properties": _FONT}) as workbook:
        workbook.set_properties({"author": "barnsite", "created": _CREATED})
        for tab in tabs:
            _SheetWriter(workbook, workbook.add_worksheet(tab.name, LongSheet), tab).write()
    return content.getvalue()


def _lines(cell: Cell, width: int) -> int:
    text = cell.text if isinstance(cell, CellLink) else cell
    if not isinstance(text, str) or (len(text) <= width and type(text) is str and text.isprintable()):
        return 1
    return sum(len(textwrap.wrap(line, width)) or 1 for line in in_words(text).split("\n"))


def _points(lines: int) -> int:
    return min(_LINE_POINTS * lines + _PADDING_POINTS, _TALLEST_ROW_POINTS)


class _WrittenCell(NamedTuple):
    xml: tuple[str, str]
    lines: int


class _SheetWriter:
    def __init__(self, workbook: Any, sheet: Any, tab: Tab) -> None:
        self._workbook, self._sheet, self._tab = workbook, sheet, tab
        self._formats: dict[object, Any] = {}

    def write(self) -> None:
        tab, header = self._tab, self._preamble()
        for position, column in enumerate(tab.columns):
            self._sheet.set_column(position, position, column.width)
            self._text(header, position, column.heading, _HEADING)
            if column.choices and tab.rows:
                choices = {"validate": "list", "source": list(column.choices), "show_error": False}
                self._sheet.data_validation(header + 1, position, header + len(tab.rows), position, choices)
        widths = [column.width for column in tab.columns]
        self._fit(header, [column.heading for column in tab.columns], widths)
        self._body(header + 1, widths)
        for position, cell in enumerate(tab.total):
            self._cell(header + len(tab.rows) + 1, position, cell, _CELL | {"bold": True})
        self._page(header)

    def _body(self, top: int, widths: Sequence[int]) -> None:
        styles = [_CELL | {"bg_color": _ENTRY} if column.entry else _CELL for column in self._tab.columns]
        if self._workbook.constant_memory:
            self._long_body(top, widths, styles)
            return
        for row, cells in enumerate(self._tab.rows, top):
            self._fit(row, cells, widths)
            for position, (cell, style) in enumerate(zip(cells, styles, strict=True)):
                self._cell(row, position, cell, style)

    def _long_body(self, top: int, widths: Sequence[int], styles: Sequence[dict[str, object]]) -> None:
        """A ledger has a million cells, but few that differ, so each column works out a value once."""
        known: list[dict[Cell, _WrittenCell]] = [{} for _ in styles]
        frames: dict[int, tuple[str, str, str]] = {}  # a column's XML around a plain text, which alone then differs

        def written(row: int, column: int, cell: Cell) -> _WrittenCell:
            if type(cell) is not str or len(cell) > widths[column] or not _NEEDS_NO_ESCAPE.fullmatch(cell):
                return by_xlsxwriter(row, column, cell)
            if column not in frames:
                before, after = by_xlsxwriter(row, column, _STAND_IN).xml
                frames[column] = (before, *after.partition(_STAND_IN)[::2])
            before, opening, closing = frames[column]
            return known[column].setdefault(cell, _WrittenCell((before, opening + cell + closing), 1))

        def by_xlsxwriter(row: int, column: int, cell: Cell) -> _WrittenCell:
            self._cell(row, column, cell, styles[column])
            fresh = _WrittenCell(self._sheet.take_back(row, column), _lines(cell, widths[column]))
            return known[column].setdefault(cell, fresh) if type(cell) in _ALWAYS_ALIKE else fresh

        for row, cells in enumerate(self._tab.rows, top):
            line = [
                (type(cell) in _ALWAYS_ALIKE and seen.get(cell)) or written(row, column, cell)
                for column, (cell, seen) in enumerate(zip(cells, known, strict=True))
            ]
            xml, lines = zip(*line, strict=True)
            self._sheet.put_row(row, _points(max(lines)), xml)

    def _preamble(self) -> int:
        """Writes what stands above the table, and gives the row of its header."""
        tab, row = self._tab, 0
        if tab.title:
            self._text(row, 0, tab.title, _TITLE)
            self._sheet.set_row(row, 2 * _LINE_POINTS + _PADDING_POINTS)
            row += 1
        width = sum(column.width for column in tab.columns)
        for note in tab.notes:
            if len(tab.columns) > 1:
                self._sheet.merge_range(row, 0, row, len(tab.columns) - 1, "")
            self._text(row, 0, note, _NOTE)
            self._fit(row, [note], [width])
            row += 1
        return row + 1 if row else 0

    def _fit(self, row: int, cells: Sequence[Cell], widths: Sequence[int]) -> None:
        """Makes a row as tall as its wrapped text, which not every spreadsheet program does by itself."""
        self._sheet.set_row(row, _points(max(map(_lines, cells, widths), default=1)))

    def _cell(self, row: int, column: int, cell: Cell, style: dict[str, object]) -> None:
        match cell:
            case None | "":
                self._sheet.write_blank(row, column, None, self._format(style))
            case bool():
                self._cell(row, column, "yes" if cell else "no", style)
            case str():
                self._text(row, column, cell, style | _TEXT)
            case CellLink():
                linked = self._format(style | {"font_color": _INK, "underline": 1})
                self._sheet.write_url(row, column, cell.url, linked, in_words(cell.text))
            case Money():
                self._cell(row, column, cell.dollars, style | _DOLLARS)
            case date():
                self._sheet.write_datetime(row, column, cell, self._format(style | _DAY))
            case _:
                self._sheet.write_number(row, column, cell, self._format(style | _FIGURE))

    def _text(self, row: int, column: int, text: str, style: dict[str, object]) -> None:
        self._sheet.write_string(row, column, in_words(text), self._format(style))

    def _page(self, header: int) -> None:
        sheet = self._sheet
        sheet.hide_gridlines(2)
        sheet.freeze_panes(header + 1, 0)
        sheet.repeat_rows(header)
        sheet.set_paper(_LETTER_PAPER)
        sheet.set_landscape()
        sheet.set_margins(left=0.5, right=0.5, top=0.5, bottom=0.7)
        sheet.fit_to_pages(1, 0)
        sheet.set_footer("&L&A&RPage &P of &N")

    def _format(self, style: dict[str, object]) -> Any:
        key = tuple(style.items())
        if key not in self._formats:
            self._formats[key] = self._workbook.add_format(style)
        return self._formats[key]
