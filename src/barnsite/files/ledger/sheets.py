"""A county's workbook or CSV files, read as contracts and allocations."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from barnsite.core.accounts import InputAccount
from barnsite.core.errors import refusal
from barnsite.core.limits import PROBLEMS
from barnsite.core.messages import say
from barnsite.core.words import fold, listed, quoted
from barnsite.costshare import limits
from barnsite.costshare.batches import made_in_batches
from barnsite.costshare.documents.fund import CountyFund
from barnsite.costshare.documents.ledger import TableChoices
from barnsite.costshare.ledger import FundYear
from barnsite.costshare.practices import NAMES
from barnsite.files.ledger import queries
from barnsite.files.ledger.accounting import account_for
from barnsite.files.ledger.allocations import Allocations
from barnsite.files.ledger.cells import Vocabulary
from barnsite.files.ledger.columns import mention_column
from barnsite.files.ledger.headings import REQUIRED, TableKind
from barnsite.files.ledger.layout import TableFinder, filled, is_about
from barnsite.files.ledger.likely_columns import read_likely_columns
from barnsite.files.ledger.remarks import Remarks
from barnsite.files.ledger.rows import ContractBuilder, ContractRows
from barnsite.files.ledger.sorting import (
    OF_A_SUMMARY,
    REMARK,
    SUMMARY,
    UNPLACED,
    has_a_figure,
    refuse_question_marks,
    sort_rows,
)
from barnsite.files.ledger.tables import RecordRow, RecordTable, sheet_name
from barnsite.files.ledger.totals import SheetTotal, checked_totals
from barnsite.files.ledger.twins import query_twins
from barnsite.files.ledger.unread_columns import holds_notes, query_comments, query_unread_columns
from barnsite.files.ledger.years import fill_in_year_and_fund, refuse_future_days
from barnsite.files.source import Source
from barnsite.files.tables.rows import SheetTable, read_sheets, sign_of_day_first
from barnsite.files.tables.sheets import Sheet

_NOTHING_FOUND = say(
    "No contracts, payments or allocations were found. Contracts need the columns ",
    listed(map(mention_column, REQUIRED[TableKind.CONTRACTS])),
    ". Payments need ",
    listed(map(mention_column, REQUIRED[TableKind.EVENTS])),
    ". ",
    queries.NAME_THE_HEADINGS,
)
_DATES_BY_CHANCE = 3
"""So many dates may all fall on the 12th or earlier without raising a doubt of their order."""


@dataclass(slots=True)
class Spreadsheet:
    files: list[Path]
    vocabulary: Vocabulary
    allocations: Allocations
    remarks: Remarks
    """Complete only once `contracts` has been run through."""
    tables: list[RecordTable] = field(default_factory=list)
    sheets_without_tables: list[Sheet] = field(default_factory=list)
    """Other than those that the county said hold nothing."""
    rows: dict[str, ContractRows] = field(default_factory=dict)
    """Under each contract's number, in lower case."""
    totals: list[SheetTotal] = field(default_factory=list)
    accounts: list[InputAccount] = field(default_factory=list)
    unused: list[TableChoices] = field(default_factory=list)
    """What was said of tables that it does not have."""
    untracked: Sequence[str] = ()
    """The types of event that it has no column for, and never lists."""

    def contracts(self) -> Iterator[Source]:
        return made_in_batches(map(self.contract, self.rows))

    def contract(self, number: str) -> Source:
        """A contract as plain data, all of it text, that knows its cells."""
        return ContractBuilder(self.rows[number], self.untracked, self.vocabulary.funds).build()

    def queries(self, funds: Sequence[FundYear]) -> Iterator[str]:
        """What must be settled before the totals of these funds can be trusted."""
        for account in self.accounts:
            for item in (item for item in account.left_out if item.could_matter):
                yield f"{account.source}: {item.what} had to be left out. " + item.why
        yield from self.remarks.queries
        yield from self.allocations.differences(funds)

    def read_as(self, kind: TableKind) -> list[RecordTable]:
        return [table for table in self.tables if table.kind is kind and table.is_read]


def read_spreadsheet(
    paths: list[Path], layout: TableFinder, words: Mapping[str, str], funds: Sequence[CountyFund], today: date
) -> Spreadsheet:
    """While its tables are in doubt it has no contracts, so that its problems name causes and not their effects."""
    vocabulary, remarks = Vocabulary(words, funds), layout.remarks
    spreadsheet = Spreadsheet(paths, vocabulary, Allocations(vocabulary), remarks)
    sheets = [(sheet, layout.tables(sheet)) for path in paths for sheet in read_sheets(path)]
    spreadsheet.tables = [table for _, tables in sheets for table in tables]
    for path in paths:
        its_own = [table for table in spreadsheet.tables if table.sheet.file == str(path)]
        if not any(table.is_read or table.choices.holds for table in its_own):
            remarks.refuse(str(path), _NOTHING_FOUND)
    for table in (table for table in spreadsheet.tables if table.is_read):
        read_likely_columns(table, today)
        queries.place_columns(table)
    _refuse_contracts_taken_for_payments(spreadsheet)
    if remarks.problems:
        return spreadsheet
    for table in (table for table in spreadsheet.tables if table.is_read):
        _read(table, spreadsheet, today)
    _query_unread_columns(spreadsheet)
    for kind in (TableKind.CONTRACTS, TableKind.EVENTS):
        queries.query_copies(spreadsheet.read_as(kind))
    if not any(table.in_doubt for table in spreadsheet.tables):
        query_twins(spreadsheet.read_as(TableKind.CONTRACTS), vocabulary.funds)
        queries.refuse_half_voided(spreadsheet.read_as(TableKind.EVENTS))
        _group(spreadsheet)
    for sheet, tables in sheets:
        _account_for(sheet, tables, layout, spreadsheet)
    for choices in layout.choices:
        if not any(is_about(choices, sheet, n) for sheet, tables in sheets for n in range(1, len(tables) + 1) or [1]):
            spreadsheet.unused.append(choices)
    if codes := [f"{code} as {NAMES[key].lower()}" for code, key in vocabulary.codes.items()]:
        remarks.note(f"NRCS codes were read by a model-recalled list: {listed(codes)}.")
    return spreadsheet


def _account_for(sheet: Sheet, tables: Sequence[RecordTable], layout: TableFinder, spreadsheet: Spreadsheet) -> None:
    name = Path(sheet.file).name + (f", sheet {sheet.name}" if sheet.name else "")
    dismissed = any(choices.holds == "nothing" and is_about(choices, sheet, 1) for choices in layout.choices)
    spreadsheet.accounts.append(account_for(sheet, tables, name, dismissed=dismissed))
    if not (tables or dismissed):
        spreadsheet.sheets_without_tables.append(sheet)


def _refuse_contracts_taken_for_payments(spreadsheet: Spreadsheet) -> None:
    """Without its column of signings, a table of contracts that has their payments looks like a list of payments."""
    for table in () if spreadsheet.read_as(TableKind.CONTRACTS) else spreadsheet.read_as(TableKind.EVENTS)[:1]:
        if not table.remarks.problems:
            lacks = "No table of contracts was found, since none has a column " + mention_column("signed_on") + ". "
            table.remarks.refuse(table.place(), lacks + queries.NAME_THE_HEADINGS)


def _read(table: RecordTable, spreadsheet: Spreadsheet, today: date) -> None:
    sheet, remarks = table.sheet, table.remarks
    table.readers = [
        (
            column,
            position,
            spreadsheet.vocabulary.reader(column, names_ids=column == "practice" and table.kind is TableKind.EVENTS),
        )
        for column, position in table.columns.items()
    ]
    table.notes = [at for at, heading in enumerate(table.headings) if holds_notes(heading) and at not in table.unread]
    grid = SheetTable(sheet, table.header.stop - 1, table.columns, [], table.end)
    for index in range(table.top, table.header.start):
        if cells := filled(sheet.rows[index]):
            words = " ".join(map(str, cells))
            is_a_sum = (
                has_a_figure([cell for cell in cells if str(cell).removesuffix(".0") != str(table.caption.year)])
                or "$" in words
            )
            table.left_out[index] = REMARK if not is_a_sum else SUMMARY if OF_A_SUMMARY.search(words) else UNPLACED
    if table.kind is TableKind.ALLOCATIONS:
        spreadsheet.allocations.read(table, grid)
    else:
        sort_rows(table, grid)
        refuse_future_days(table, today)
        spreadsheet.totals += checked_totals(table)
    refuse_question_marks(table, spreadsheet.vocabulary.questioned)
    for index in [index for index, why in table.left_out.items() if why in (UNPLACED, REMARK)]:
        if spreadsheet.allocations.read_line(table, index):
            del table.left_out[index]
            table.allocation_lines.append(index)
    if table.kind is TableKind.EVENTS:
        queries.query_other_entries(table)
    for row in table.rows if table.kind is TableKind.CONTRACTS else ():
        fill_in_year_and_fund(row)
    if sheet.hidden_rows or sheet.hidden_columns:
        remarks.note(f"The hidden rows and columns of {quoted(sheet_name(sheet))} were read like the rest.")
    if len(dates := grid.unproven_dates()) and (sign := sign_of_day_first(grid)):
        remarks.refuse(table.place(), f"{sign} Write the dates as in 2026-03-01.")
    elif len(dates) > _DATES_BY_CHANCE:
        doubt = f"Every date in {table.title} could be read with the day or the month first."
        remarks.note(f"{doubt} The month was taken to be first.")


def _query_unread_columns(spreadsheet: Spreadsheet) -> None:
    rows = (row.texts for table in spreadsheet.read_as(TableKind.CONTRACTS) for row in table.rows)
    landowners = {texts["contract"].casefold(): texts["landowner"] for texts in rows if "landowner" in texts}
    for table in (table for table in spreadsheet.tables if table.is_read):
        query_unread_columns(table, landowners)
        query_comments(table)


def _group(spreadsheet: Spreadsheet) -> None:
    contracts = spreadsheet.read_as(TableKind.CONTRACTS)
    tracked = {column.removesuffix("_on") for table in contracts for column in table.columns}
    for row in (row for table in contracts for row in table.rows):
        spreadsheet.rows.setdefault(row.texts["contract"].casefold(), ContractRows()).practices.append(row)
        if len(spreadsheet.rows) > limits.CONTRACTS:
            raise refusal(row.place(), f"There are more than the limit of {limits.CONTRACTS:,} contracts.")
    for table in spreadsheet.read_as(TableKind.EVENTS):
        strays = []
        for row in table.rows:
            if rows := spreadsheet.rows.get(row.texts["contract"].casefold()):
                rows.events.append(row)
            else:
                strays.append(row)
        tracked |= {row.texts.get("type", "") for row in table.rows}
        _refuse_strays(table, strays, spreadsheet)
    spreadsheet.untracked = [type_ for type_ in ("recorded", "bids_taken") if type_ not in tracked]
    for rows in spreadsheet.rows.values():
        if len(rows.practices) > limits.PRACTICES or len(rows.events) > limits.EVENTS:
            limit = f"{limits.PRACTICES} practices or {limits.EVENTS:,} events"
            raise refusal(rows.practices[0].place("contract"), f"This contract passes the limit of {limit}.")


def _refuse_strays(table: RecordTable, strays: list[RecordRow], spreadsheet: Spreadsheet) -> None:
    """Entries whose contract is not there, each with the likeliest cause."""
    if not strays:
        return
    if len(strays) == len(table.rows) and table.may_hold_contracts:
        queries.refuse_for_lack_of(table, TableKind.CONTRACTS, ["signed_on"])
        return
    spelt = {fold(number): rows.practices[0].texts["contract"] for number, rows in spreadsheet.rows.items()}
    left_out = {
        other.texts(index).get("contract", "").casefold(): other.short_place(index)
        for other in spreadsheet.read_as(TableKind.CONTRACTS)
        for index in other.left_out
    }
    for row in strays[:PROBLEMS]:
        number = row.texts["contract"]
        if place := left_out.get(number.casefold()):
            row.complain(
                "contract", f"The contract {quoted(number)} has this entry, but its row at {place} was left out."
            )
        else:
            hint = f" Did you mean {quoted(spelt[fold(number)])}?" if fold(number) in spelt else ""
            row.complain("contract", f"{quoted(number)} is not among the spreadsheet's contracts.{hint}")
