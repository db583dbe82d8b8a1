"""All that a spreadsheet says of a contract and that its books cannot hold, as remarks to be kept with it.

A remark names no cell, so that it stays the same when rows are moved and the spreadsheet is imported again.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from barnsite.core.messages import in_words
from barnsite.core.words import fold
from barnsite.files.ledger.captions import is_only_a_caption
from barnsite.files.ledger.cells import cell_text, flag_in
from barnsite.files.ledger.columns import PAPERS_FOR_PAYING
from barnsite.files.ledger.headings import TableKind
from barnsite.files.ledger.sheets import Spreadsheet
from barnsite.files.ledger.sorting import REMARK, UNPLACED, WITHDRAWN
from barnsite.files.ledger.sources import Item
from barnsite.files.ledger.statuses import is_on_hold
from barnsite.files.ledger.tables import RecordRow, RecordTable, sheet_name
from barnsite.files.ledger.unread_columns import holds_notes, may_bear_on_a_payment
from barnsite.files.tables.sheets import Sheet

_Remark = tuple[str, bool]
"""Its words, and whether it could bear on a payment."""
_LONGEST = 2_000
_MOST = 200
_TOO_MANY = "The spreadsheet says more of this contract than can be kept here. Look at it there."
_DUTIES = ("bids_taken_on", "recorded_on")
_ONLY_PAID = ("paid", "cleared", "reimbursed")
"""The statuses of a payment that say nothing of the rest of its award."""


class RowLeftovers:
    def __init__(self, spreadsheet: Spreadsheet) -> None:
        self._rows, self._unread_columns = spreadsheet.rows, cache(_unread_columns)
        self._comments = cache(_comments)
        self.lists_payments = any(map(_has_a_place_for_payments, spreadsheet.tables))
        self._elsewhere = defaultdict[str, list[_Remark]](list)
        """The lines that were not read, under each of their cells in lower case."""
        for sheet, index in _unread_lines(spreadsheet):
            texts = _texts(sheet.rows[index])
            remark = f"A row of {sheet_name(sheet)} that was not read has: {' | '.join(texts)}", True
            for text in texts:
                self._elsewhere[text.casefold()].append(remark)

    def of(self, number: str) -> list[Item]:
        """By the contract's number in lower case, once its plain data has been made."""
        rows = self._rows[number]
        names = [number, *(row.texts["landowner"].casefold() for row in rows.practices if "landowner" in row.texts)]
        remarks = [remark for name in names for remark in self._elsewhere.get(name, ())]
        for row in rows.practices:
            about = f"For the {row.texts.get('practice', 'practice').replace('_', ' ')}: " * (len(rows.practices) > 1)
            remarks += ((about + text, to_check) for text, to_check in self._of_a_row(row))
            if rows.events and "check" in row.texts:  # the listed payments are entered in place of the row's
                remarks.append((about + _cell(row, row.table.columns["check"]), False))
        for row in rows.events:
            about = f"Beside the entry of {row.texts.get('date')}: "
            remarks += ((about + text, True) for text, to_check in self._of_a_row(row) if to_check)
        kept = list(dict.fromkeys(remarks))
        kept = [*kept[:_MOST], (_TOO_MANY, True)] if len(kept) > _MOST else kept
        return [{"text": text[:_LONGEST], "to_check": to_check} for text, to_check in kept]

    def not_done(self, number: str) -> set[str]:
        """The types of event, of bids and recording, for which one of its rows has a no and none has more."""
        rows = self._rows[number].practices
        said = {column: {flag_in(row.texts[column]) for row in rows if column in row.texts} for column in _DUTIES}
        return {column.removesuffix("_on") for column, answers in said.items() if answers == {False}}

    def _of_a_row(self, row: RecordRow) -> Iterator[_Remark]:
        for position, doubt in row.doubts:
            yield (_cell(row, position) + " " if position is not None else "") + in_words(doubt), True
        for position, to_check in self._unread_columns(row.table):
            if row.typed_at(position):
                yield _cell(row, position), to_check
        for column, to_check in _read_but_not_entered(row):
            yield _cell(row, row.table.columns[column]), to_check
        for comment in self._comments(row.table).get(row.index, ()):
            yield f'A comment on a cell says "{comment}".', True
        for line in _lines_beneath(row):
            yield f'The line beneath says "{line}".', True


def withdrawn_contracts(spreadsheet: Spreadsheet) -> dict[str, str]:
    """The place of each contract that has no rows but void or cancelled ones, under its number in lower case."""
    places = {}
    for table in (table for table in spreadsheet.tables if table.kind is TableKind.CONTRACTS):
        for index in (index for index, why in table.left_out.items() if why in WITHDRAWN):
            row = RecordRow(table, index, table.caption, table.texts(index))
            if (number := row.texts.get("contract", "").casefold()) and number not in spreadsheet.rows:
                places[number] = row.place()
    return places


def _has_a_place_for_payments(table: RecordTable) -> bool:
    if table.kind is TableKind.EVENTS:
        return table.is_read and ("type" in table.columns or table.entry_type == "payment")
    return table.is_read and not table.columns.keys().isdisjoint(("paid_usd", "total_paid_usd"))


def _cell(row: RecordRow, position: int) -> str:
    return f'"{row.table.headings[position]}" has "{row.typed_at(position) or ""}".'


def _texts(cells: Sequence[object]) -> list[str]:
    return list(filter(None, map(cell_text, cells)))


def _unread_columns(table: RecordTable) -> list[tuple[int, bool]]:
    """Of those that the county chose to leave out, only notes are kept, since each may be about something else."""
    unread = (position for position in range(len(table.headings)) if position not in table.meanings)
    kept = (at for at in unread if at not in table.unread or holds_notes(table.headings[at]))
    return [(position, may_bear_on_a_payment(table, position)) for position in kept]


def _read_but_not_entered(row: RecordRow) -> Iterator[tuple[str, bool]]:
    texts = row.texts
    status = row.typed_at(row.table.columns["status"]) or "" if "status" in texts else ""
    if row.table.kind is TableKind.EVENTS:
        yield from [("note", True)] * ("note" in texts)
        yield from [("status", True)] * (fold(status) not in ("", *_ONLY_PAID))
        return
    yield from [("status", True)] * is_on_hold(status)
    yield from ((column, flag_in(texts[column]) is False) for column in PAPERS_FOR_PAYING if column in texts)
    yield from ((column, False) for column in _DUTIES if flag_in(texts.get(column)) is not None)
    if "revised_usd" in texts:
        yield from ((column, False) for column in ("grant_usd", "change_usd") if column in texts)


def _comments(table: RecordTable) -> dict[int, list[str]]:
    comments = defaultdict[int, list[str]](list)
    for (index, _), text in table.sheet.comments.items():
        comments[index] += [text] if text else []
    return comments


def _lines_beneath(row: RecordRow) -> Iterator[str]:
    table, index = row.table, row.index + 1
    while table.left_out.get(index) in (REMARK, UNPLACED):
        if not is_only_a_caption(line := " | ".join(_texts(table.sheet.rows[index]))):
            yield line
        index += 1


def _unread_lines(spreadsheet: Spreadsheet) -> Iterator[tuple[Sheet, int]]:
    for sheet in spreadsheet.sheets_without_tables:
        yield from ((sheet, index) for index in range(len(sheet.rows)))
    for table in (table for table in spreadsheet.tables if table.choices.holds != "nothing"):
        unplaced = (index for index, why in table.left_out.items() if why in (REMARK, UNPLACED))
        indexes: Iterable[int] = unplaced if table.is_read else range(table.top, table.end)
        yield from ((table.sheet, index) for index in indexes)
