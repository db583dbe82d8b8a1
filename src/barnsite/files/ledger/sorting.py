"""What each row of a table is: a record, a total, a caption for the rows below, or something else that is left out."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache

from barnsite.core import limits
from barnsite.core.errors import InputError, Problem
from barnsite.core.words import fold, quoted
from barnsite.costshare.sums import ZERO
from barnsite.files.ledger.captions import Caption, caption_of, is_only_a_caption
from barnsite.files.ledger.cells import cell_text, day_in, dollars_in
from barnsite.files.ledger.columns import how_to_answer
from barnsite.files.ledger.headings import TableKind
from barnsite.files.ledger.layout import filled
from barnsite.files.ledger.statuses import RowStatus, parse_status
from barnsite.files.ledger.tables import RecordRow, RecordTable
from barnsite.files.tables.rows import SheetTable

TOTAL = "A total is checked against the rows that it adds up."
REMARK = "A title or a remark holds no record."
SUMMARY = "A summary is worked out again from the records."
UNPLACED = "There is a figure here, but no contract that it belongs to. If it should count, give it a row of its own."
_VOID = "The row is marked as void or cancelled."
_NEVER_SIGNED = "The contract was cancelled before it was signed."
_NO_MONEY = "The payment is of nothing."
_HEADINGS = "The headings are repeated."
_UNREAD = "A cell could not be read."
WITHDRAWN = (_VOID, _NEVER_SIGNED)
_NO_RECORD = (TOTAL, REMARK, SUMMARY, UNPLACED, _HEADINGS)

_A_TOTAL = re.compile(r"(?i)\b(sub-?)?totals?\b")
OF_A_SUMMARY = re.compile(
    r"(?i)\b(totals?|remain\w*|balance|left|available|(un)?(committed|encumbered|spent|obligated)|expended|count)\b"
)
_MARKS = r"(void(ed)?|cancell?ed|withdr[ae]wn?|stop(ped)? pay\w*|duplicate|terminated)"
_MARKED = re.compile(rf"(?i)^\W*((check|contract|project) )?{_MARKS}\b|\b{_MARKS}\W*$")
_OF_MONEY_OR_STATUS = re.compile(rf"(?i)\$ ?\d|\b({_MARKS}|fund(s|ed)|money|grants?)\b")
_FREE_TEXT = ("contract", "landowner", "check", "id", "note")
_YES = frozenset({"x", "y", "yes", "true", "1", "void", "voided", "cancelled", "canceled"})
_NO = frozenset({"n", "no", "false", "0", "none"})


def sort_rows(table: RecordTable, grid: SheetTable) -> None:
    """Puts each row under the headings that is not empty among the table's `rows`, or among its `left_out`."""
    _Sorter(table, grid).sort()


def refuse_question_marks(table: RecordTable, questioned: Collection[tuple[str, str]]) -> None:
    """`questioned` has each column with a word that was typed in it."""
    for column in sorted({column for column, _ in questioned} & table.columns.keys()):
        for index in (index for index in table.body if table.left_out.get(index) not in _NO_RECORD):
            row, position = RecordRow(table, index, table.caption, {}), table.columns[column]
            if (column, text := row.typed_at(position) or "") in questioned:
                table.remarks.refuse(row.place(column), _unsure(text))


def _unsure(text: str) -> str:
    return f"{quoted(text)} has a question mark, so it may not be so. Write what is certain, or leave the cell empty."


def has_a_figure(cells: Sequence[object]) -> bool:
    return any(dollars_in(cell_text(cell)) for cell in cells)


class _Sorter:
    def __init__(self, table: RecordTable, grid: SheetTable) -> None:
        self._table, self._grid, self._caption = table, grid, table.caption
        self._day = "signed_on" if table.kind is TableKind.CONTRACTS else "date"
        unread = set(range(len(table.headings))) - table.meanings.keys()
        self._free = sorted(unread | {table.columns[column] for column in _FREE_TEXT if column in table.columns})

    def sort(self) -> None:
        table, problems = self._table, self._table.remarks.problems
        rows, headings = table.sheet.rows, [table.sheet.rows[index] for index in table.header]
        for index in table.body:
            row = RecordRow(table, index, self._caption, table.texts(index))
            if not (row.texts or filled(rows[index]) or index in table.sheet.doubts):
                continue
            if why := _HEADINGS if rows[index] in headings else self._why_left_out(row):
                table.left_out[index] = why
            else:
                table.rows.append(row)
            if len(problems) > limits.PROBLEMS:
                stop = Problem(row.place(), "The rows below were not checked. Correct those above first.")
                raise InputError([*problems, stop])

    def _why_left_out(self, row: RecordRow) -> str | None:
        texts, cells = row.texts, self._table.sheet.rows[row.index]
        number, is_dated = texts.get("contract", ""), day_in(texts.get(self._day)) is not None
        is_plain = is_dated and " " not in number and any(map(str.isdigit, number))
        if not is_plain and (written := filled(cells)) and self._grid.is_total(row.index, written):
            return TOTAL
        if doubts := self._grid.doubts(row.index):
            self._table.remarks.problems += doubts
            return _UNREAD
        if is_plain or self._is_a_record(row, number, is_dated=is_dated):
            return self._why_not_counted(row)
        written = filled(cells)
        words = " ".join(str(cell) for cell in written if isinstance(cell, str) and not dollars_in(cell))
        if not has_a_figure(written) and _MARKED.search(words) and len(written) > 1:
            return _VOID
        if _A_TOTAL.search(words) and not is_dated and "practice" not in texts and has_a_figure(written):
            return TOTAL
        if len(written) > 1 and (
            is_dated or ({"practice", "paid_on", "check"} & texts.keys() and not OF_A_SUMMARY.search(words))
        ):
            row.complain("contract", "This row names no contract. Give the number in every row, even where it repeats.")
            return _UNREAD
        if len(written) == 1 and self._is_a_band(cells, written[0]):
            if "?" in words:
                self._table.remarks.refuse(row.place(), _unsure(words))
            return REMARK
        if has_a_figure(written):
            return TOTAL if not words else SUMMARY if OF_A_SUMMARY.search(words) else UNPLACED
        if _OF_MONEY_OR_STATUS.search(words) and not OF_A_SUMMARY.search(words):
            message = f"The remark {quoted(words)} may bear on the rows near it, which were read without it."
            self._table.remarks.query(f"{message} Put what it says into a column.", row.short_place())
        return REMARK

    def _is_a_record(self, row: RecordRow, number: str, *, is_dated: bool) -> bool:
        """Whether what stands in the column of contracts is a contract's number, rather than a footer's label."""
        if not any(map(str.isalnum, number)):
            return False
        if is_dated:
            return True
        others = [text for column, text in row.texts.items() if column != "contract"]
        if not others:
            return " " not in number and any(map(str.isdigit, number)) and not is_only_a_caption(number)
        if OF_A_SUMMARY.search(number) or is_only_a_caption(number) or number.endswith(":"):
            return "practice" in row.texts and not dollars_in(row.texts["practice"])
        return True

    def _is_a_band(self, cells: Sequence[object], cell: object) -> bool:
        """A line such as "SEG" or "Cancelled" across the table holds for the rows below it."""
        text = cell_text(cell) or ""
        if cell not in cells[: min(self._table.meanings) + 2] or not is_only_a_caption(text):
            return False
        if (band := caption_of(text.replace("?", ""))) == Caption():
            return False
        top = self._table.caption
        above = replace(self._caption, status=top.status, of_unfinished_work=top.of_unfinished_work)
        self._caption = band.under(replace(above, of_unsigned_work=top.of_unsigned_work and not band.status))
        return True

    def _why_not_counted(self, row: RecordRow) -> str | None:
        row.status = self._status(row)
        if self._table.kind is TableKind.CONTRACTS:
            if row.status is RowStatus.CANCELLED and not {"signed_on", "paid_usd"} & row.texts.keys():
                return _NEVER_SIGNED
            if row.status is RowStatus.VOID and dollars_in(row.texts.get("paid_usd")):
                row.complain("status", "This could mean the contract or its payment. Delete whichever is void.")
            return _VOID if row.status is RowStatus.VOID else None
        if row.status in (RowStatus.CANCELLED, RowStatus.VOID):
            if (dollars_in(row.texts.get("amount_usd")) or ZERO) < ZERO:
                self._table.negative_voids.append(row)
            return _VOID
        if row.status is RowStatus.OPEN and row.texts.get("type", "payment") == "payment":
            row.complain("status", "It is not clear that this was paid. Mark it as paid or as void, or delete the row.")
        is_a_payment = row.texts.get("type", "payment") == "payment"
        return _NO_MONEY if is_a_payment and dollars_in(row.texts.get("amount_usd")) == ZERO else None

    def _status(self, row: RecordRow) -> RowStatus | None:
        status = row.read("status", parse_status) or row.caption.status
        if mark := row.texts.get("cancelled"):
            if fold(mark) in _YES or day_in(mark):
                return RowStatus.CANCELLED
            if fold(mark) not in _NO:
                row.complain("cancelled", f"{quoted(mark)} is not yes, no or a date.")
        if status in (RowStatus.CANCELLED, RowStatus.VOID) or not (mark := self._mark(row)):
            return status
        self._table.asked.add("marked_rows")
        answer = self._table.choices.marked_rows
        if answer is None:
            self._table.open_choices.add("marked_rows")
            cure = how_to_answer("marked_rows: cancelled or marked_rows: counted", "Choose above the table.")
            self._table.remarks.refuse(row.place(), f"This row {mark}, so it may be cancelled or void. " + cure)
        elif answer == "cancelled" and dollars_in(row.texts.get("paid_usd")):
            row.complain("paid_usd", f"This row {mark}. Clear this payment if it is void, or give the row a status.")
        return RowStatus.CANCELLED if answer == "cancelled" else status

    def _mark(self, row: RecordRow) -> str | None:
        """A sign, outside any column of statuses, that the row no longer holds."""
        sheet = self._table.sheet
        if row.index in sheet.struck and not sheet.struck[row.index].isdisjoint(self._table.meanings):
            return "is struck through"
        cells = sheet.rows[row.index]
        for position in self._free:
            if (
                position < len(cells)
                and (cell := cells[position])
                and _is_marked(cell)
                and row.texts.get("type") != "reversal"
            ):
                return f"says {quoted(cell)}"
        return None


@lru_cache(maxsize=4096)
def _is_marked(cell: object) -> bool:
    return isinstance(cell, str) and _MARKED.search(cell[:200]) is not None
