"""One table of a county's spreadsheet, and one of its rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from barnsite.core.messages import choice
from barnsite.costshare.documents.ledger import TableChoices
from barnsite.files.ledger.captions import Caption
from barnsite.files.ledger.cells import cell_text
from barnsite.files.ledger.columns import LABELS, OTHER_MONEY
from barnsite.files.ledger.headings import Meanings, TableKind
from barnsite.files.ledger.remarks import Remarks
from barnsite.files.ledger.statuses import RowStatus
from barnsite.files.tables.sheets import Sheet, cell_name

_T = TypeVar("_T")
_ENTRY_TYPES = {f"{type_}s": type_ for type_ in ("claim", "reimbursement", "repayment", "change_order")}


def sheet_name(sheet: Sheet) -> str:
    return sheet.name or Path(sheet.file).name


@dataclass(slots=True, eq=False)
class RecordTable:
    sheet: Sheet
    number: int
    """Which table of its sheet it is, from 1."""
    top: int
    """Its first row, which may be a title."""
    header: range
    end: int
    headings: Sequence[str]
    """Each differs from the others, so that a choice can name it."""
    caption: Caption
    choices: TableChoices
    kind: TableKind | None
    meanings: Meanings
    unread: set[int]
    """The positions that the county chose not to have read."""
    remarks: Remarks
    columns: dict[str, int] = field(default_factory=dict)
    readers: list[tuple[str, int, Callable[[object], str | None]]] = field(default_factory=list)
    rows: list["RecordRow"] = field(default_factory=list)
    left_out: dict[int, str] = field(default_factory=dict)
    """Why, for each row that holds no record."""
    negative_voids: list["RecordRow"] = field(default_factory=list)
    """Of the rows that were left out as void, those with a negative amount."""
    notes: list[int] = field(default_factory=list)
    """The positions of its columns of notes, other than those that the county chose not to have read."""
    asked: set[str] = field(default_factory=set)
    """The keys of `choices` that bear on this table, and that a page should offer."""
    in_doubt: bool = False
    """Whether the county must say what it holds."""
    open_choices: set[str] = field(default_factory=set)
    open_columns: set[int] = field(default_factory=set)
    """Like `open_choices`, what the county has yet to answer."""
    allocation_lines: list[int] = field(default_factory=list)
    """The rows around its records that each state an allocation."""
    may_hold_contracts: bool = False
    """Whether it has a column that only a table of contracts should."""
    other_money: dict[str, str] = field(default_factory=lambda: dict(OTHER_MONEY))
    """The source of each column of other money that it has, or lacks."""

    @property
    def body(self) -> range:
        return range(self.header.stop, self.end)

    @property
    def title(self) -> str:
        name = f"the sheet {self.sheet.name}" if self.sheet.name else sheet_name(self.sheet)
        return name if self.number == 1 else f"the table at row {self.header.start + 1} of {name}"

    @property
    def entry_type(self) -> str:
        """Of the rows that give no type."""
        return _ENTRY_TYPES.get(self.choices.holds or "", "payment")

    @property
    def is_read(self) -> bool:
        is_hidden = self.sheet.is_hidden and self.choices.holds is None
        return self.kind is not None and self.choices.holds != "nothing" and not is_hidden

    def place(self, position: int = 0) -> str:
        return self.sheet.place(self.header.start, position)

    def short_place(self, index: int, position: int = 0) -> str:
        """For a remark, which has no need of the file's folder."""
        if self.sheet.name is None:
            return f"{sheet_name(self.sheet)}:{self.sheet.lines[index]}"
        return f"{self.sheet.name}!{cell_name(index, position)}"

    def texts(self, index: int) -> dict[str, str]:
        """What a row has in each column that is read, with money as the cell shows it."""
        cells = self.sheet.rows[index]
        width = len(cells)
        texts = {
            column: text
            for column, at, read in self.readers
            if at < width and (cell := cells[at]) != "" and (text := read(cell))
        }
        if shown := self.sheet.rounded.get(index):
            texts |= {column: shown[at] for column, at in self.columns.items() if at in shown and "_usd" in column}
        return texts


@dataclass(slots=True, eq=False)
class RecordRow:
    table: RecordTable
    index: int
    caption: Caption
    texts: dict[str, str]
    status: RowStatus | None = None
    doubts: tuple[tuple[int | None, str], ...] = ()
    """What was queried of it, each with the position of its cell."""

    def place(self, column: str = "") -> str:
        return self.table.sheet.place(self.index, self.table.columns.get(column, 0))

    def short_place(self, column: str = "") -> str:
        return self.table.short_place(self.index, self.table.columns.get(column, 0))

    def typed_at(self, position: int) -> str | None:
        """In the county's own words."""
        return next(map(cell_text, self.table.sheet.rows[self.index][position : position + 1]), None)

    def read(self, column: str, parse: Callable[[object], _T]) -> _T | None:
        """The cell, parsed. None if it is empty, or if it is bad and so has joined the problems."""
        try:
            return parse(self.texts[column]) if column in self.texts else None
        except ValueError as error:
            self.complain(column, str(error))
            return None

    def query(self, column: str, message: str, figures: str = "") -> None:
        """`figures` are the row's own, so that one message serves every row that has the same doubt."""
        self.query_at(self.table.columns.get(column), message, figures)

    def query_at(self, position: int | None, message: str, figures: str = "") -> None:
        where = self.table.short_place(self.index, position or 0)
        self.table.remarks.query(message, f"{where} ({figures})" if figures else where)
        self.doubts += ((position, message + f" Here that is {figures}." if figures else message),)

    def complain(self, column: str, message: str) -> None:
        name = column.partition(" ")[0]
        self.table.remarks.refuse(self.place(column), choice(name, LABELS[name]) + ": " + message)
