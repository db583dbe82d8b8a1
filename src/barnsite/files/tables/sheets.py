"""A CSV file, or each sheet of a workbook, as rows of cells that know their places."""

import csv
import io
import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field

from barnsite.core import limits
from barnsite.core.errors import refusal

HEADER_SEARCH_ROWS = 30
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
"""How programs keep a spreadsheet from dropping a number's leading zeros."""


@dataclass(frozen=True, slots=True)
class Sheet:
    file: str
    name: str | None
    """None for a CSV file."""
    rows: Sequence[Sequence[object]]
    lines: Sequence[int] = ()
    """The line on which each row of a CSV file starts."""
    delimiter: str = ""
    doubts: Mapping[int, Mapping[int, str]] = field(default_factory=dict)
    """By row and column, why a cell cannot be taken for what it holds."""
    is_hidden: bool = False
    hidden_rows: Container[int] = ()
    hidden_columns: Container[int] = ()
    counts_from_1904: bool = False
    rounded: Mapping[int, Mapping[int, str]] = field(default_factory=dict)
    """By row and column, a number with a fraction of a cent as its format shows it, if that is in cents or dollars."""
    struck: Mapping[int, frozenset[int]] = field(default_factory=dict)
    """By row, the columns whose text is struck through."""
    comments: Mapping[tuple[int, int], str] = field(default_factory=dict)
    """By row and column, the notes that are pinned to cells."""
    printed: Sequence[str] = ()
    """What is printed at the top and the foot of each page."""
    text_boxes: Sequence[str] = ()

    def place(self, row: int, column: int = 0) -> str:
        if self.name is None:
            return f"{self.file}:{self.lines[row]}"
        return f"{self.file}:{self.name}!{cell_name(row, column)}"


def cell_name(row: int, column: int) -> str:
    letters = ""
    while column >= 0:
        column, letters = column // 26 - 1, chr(ord("A") + column % 26) + letters
    return f"{letters}{row + 1}"


def read_delimited(text: str, file: str) -> Sheet:
    if declared := re.match(r'"?sep=([^"\n])"?[,;\t]*\n', text):
        delimiter, text = declared[1], text[declared.end() - 1 :]
    else:
        unquoted = re.sub(r'"[^"]*"', "", text[:20_000]).split("\n")[:HEADER_SEARCH_ROWS]
        delimiter = max("\t;|,", key=lambda mark: sum(mark in line for line in unquoted))
    text = _without_empty_tail(text, delimiter)
    if text.count("\n") >= limits.TABLE_ROWS:
        raise refusal(file, f"The table has more than the limit of {limits.TABLE_ROWS:,} rows.")
    if text.count(delimiter) + text.count("\n") >= limits.TABLE_CELLS:
        raise refusal(file, f"The table has more than the limit of {limits.TABLE_CELLS:,} cells.")
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != " ", strict=True)
    tidy = _unwrapped if '="' in text else str.strip
    rows, lines = [], [1]
    try:
        for cells in reader:
            if len(cells) > limits.TABLE_COLUMNS:
                raise refusal(f"{file}:{lines[-1]}", f"This row passes the limit of {limits.TABLE_COLUMNS:,} columns.")
            rows.append(list(map(tidy, cells)))
            lines.append(reader.line_num + 1)
    except csv.Error as error:
        raise refusal(f"{file}:{lines[-1]}", f"This row cannot be read ({error}). Check its quotes.") from None
    return Sheet(file, None, rows, lines, delimiter)


def _without_empty_tail(text: str, delimiter: str) -> str:
    """A spreadsheet saves every row that was ever formatted, which may be a million."""
    end = text.find("\n", len(text.rstrip(f"{delimiter} \n")))
    return text if end < 0 else text[:end]


def _unwrapped(cell: str) -> str:
    return match[1] if (match := _KEPT_AS_TEXT.fullmatch(cell.strip())) else cell.strip()
