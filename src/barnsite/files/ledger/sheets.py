"""A county's workbook or CSV files, read as contracts and allocations."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from barnsite.core.errors import InputError, Problem, refusal
from barnsite.core.messages import mention, say
from barnsite.core.money import Money
from barnsite.core.parsers import parse_money
from barnsite.core.words import fold, listed, quoted
from barnsite.costshare import limits
from barnsite.costshare.balances import Pot
from barnsite.costshare.documents.values import FUNDS, parse_year
from barnsite.files.ledger.columns import (
    ALLOCATIONS,
    CONTRACTS,
    EVENTS,
    INSTRUCTIONS_SHEET,
    Names,
    mention_column,
    with_headings,
)
from barnsite.files.ledger.rows import ContractBuilder, ContractRows, cell_text
from barnsite.files.source import Source
from barnsite.files.tables.rows import Row, Sheet, SheetTable, find_tables, read_sheets

_KINDS = {
    "contracts": (CONTRACTS, ("contract", "signed_on")),
    "events": (EVENTS, ("contract", "date", "amount_usd")),
    "allocations": (ALLOCATIONS, ("grant_year", "fund", "allocated_usd")),
}
_EXPECTED = say(
    "Contracts need the columns ",
    listed(map(mention_column, _KINDS["contracts"][1])),
    ". Payments need ",
    listed(map(mention_column, _KINDS["events"][1])),
    ". Name the county's own headings ",
    mention("under columns in a ledger file", "below"),
    ".",
)
_DATES_BY_CHANCE = 3
"""So many dates may all fall on the 12th or earlier without raising a doubt of their order."""


@dataclass(slots=True)
class Spreadsheet:
    files: list[Path]
    words: Mapping[str, str]
    rows: dict[str, ContractRows] = field(default_factory=dict)
    """Under each contract's number, in lower case."""
    allocations: dict[Pot, Money] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """The sheets and columns that were not read."""
    problems: list[Problem] = field(default_factory=list)
    """Complete only once `contracts` has been run through."""
    tracked: set[str] = field(default_factory=set)
    """The folded names of its columns and of the types of event that it lists."""

    def contracts(self) -> Iterator[Source]:
        """Each contract as plain data, all of it text, that knows its cells."""
        untracked = [type_ for type_ in ("recorded", "bids_taken") if fold(type_) not in self.tracked]
        return (ContractBuilder(rows, self.words, untracked).build() for rows in self.rows.values())


def read_spreadsheet(paths: list[Path], columns: Names, words: Mapping[str, str]) -> Spreadsheet:
    """`columns` and `words` are the county's own, as in a ledger file."""
    spreadsheet = Spreadsheet(paths, {fold(own): ours for own, ours in words.items()})
    tables: dict[str, list[SheetTable]] = {kind: [] for kind in _KINDS}
    for path in paths:
        found = [(sheet, _recognised(sheet, columns)) for sheet in read_sheets(path)]
        for sheet, kind_and_table in found:
            if kind_and_table:
                kind, table = kind_and_table
                tables[kind].append(_adopted(table, spreadsheet))
            else:
                _pass_over(sheet, columns, spreadsheet, alone=not any(other for _, other in found))
    if spreadsheet.problems:
        raise InputError(spreadsheet.problems)
    _group(spreadsheet, tables["contracts"], tables["events"])
    for row in (row for table in tables["allocations"] for row in table.rows()):
        _allocate(row, spreadsheet)
    return spreadsheet


def _recognised(sheet: Sheet, own: Names) -> tuple[str, SheetTable] | None:
    for kind, (names, required) in _KINDS.items():
        if tables := find_tables([sheet], with_headings(names, own), required):
            is_misread = kind == "allocations" and _about_contracts(sheet, own)
            return None if is_misread else (kind, tables[0])
    return None


def _about_contracts(sheet: Sheet, own: Names) -> list[SheetTable]:
    tables = find_tables([sheet], with_headings(EVENTS, own), ["contract"])
    return [table for table in tables if len(table.columns) > 1]


def _title(sheet: Sheet) -> str:
    return f"the sheet {sheet.name}" if sheet.name else Path(sheet.file).name


def _adopted(table: SheetTable, spreadsheet: Spreadsheet) -> SheetTable:
    """The table, with its problems joining the spreadsheet's."""
    spreadsheet.problems += table.problems
    headings = enumerate(table.headings)
    if unread := [quoted(text) for position, text in headings if text != "" and position not in table.columns.values()]:
        spreadsheet.notes.append(f"Columns of {_title(table.sheet)} that were not read: {listed(unread[:20])}.")
    if table.sheet.hidden_rows or table.sheet.hidden_columns:
        spreadsheet.notes.append(f"The hidden rows and columns of {_title(table.sheet)} were read like the rest.")
    if len(table.unproven_dates()) > _DATES_BY_CHANCE:
        doubt = f"Every date in {_title(table.sheet)} could be read with the day or the month first."
        spreadsheet.notes.append(f"{doubt} The month was taken to be first.")
    return SheetTable(table.sheet, table.header, table.columns, spreadsheet.problems)


def _pass_over(sheet: Sheet, own: Names, spreadsheet: Spreadsheet, *, alone: bool) -> None:
    """A sheet that may hold money is an error, since the balances would be wrong without it."""
    if sheet.is_hidden:
        spreadsheet.notes.append(f"The hidden sheet {sheet.name} was not read. Show it if it holds records.")
    elif near := _about_contracts(sheet, own):
        spreadsheet.problems.append(Problem(sheet.place(near[0].header), "This table lacks a column. " + _EXPECTED))
    elif alone:
        spreadsheet.problems.append(
            Problem(sheet.file, "No contracts, payments or allocations were found. " + _EXPECTED)
        )
    elif sheet.rows and sheet.name != INSTRUCTIONS_SHEET:
        spreadsheet.notes.append(f"Nothing was read from {_title(sheet)}. " + _EXPECTED)


def _numbered(tables: list[SheetTable]) -> Iterator[tuple[str, Row]]:
    for row in (row for table in tables for row in table.rows()):
        if number := cell_text(row, "contract", {}):
            yield number, row
        else:
            row.complain("contract", "This row names no contract.")


def _group(spreadsheet: Spreadsheet, contracts: list[SheetTable], events: list[SheetTable]) -> None:
    spreadsheet.tracked.update(fold(column.removesuffix("_on")) for table in contracts for column in table.columns)
    for number, row in _numbered(contracts):
        spreadsheet.rows.setdefault(number.casefold(), ContractRows()).practices.append(row)
        if len(spreadsheet.rows) > limits.CONTRACTS:
            raise refusal(row.place(), f"There are more than the limit of {limits.CONTRACTS:,} contracts.")
    for number, row in _numbered(events):
        if rows := spreadsheet.rows.get(number.casefold()):
            rows.events.append(row)
            spreadsheet.tracked.add(fold(cell_text(row, "type", spreadsheet.words) or ""))
        else:
            row.complain("contract", f"{quoted(number)} is not among the spreadsheet's contracts.")
    for rows in spreadsheet.rows.values():
        if len(rows.practices) > limits.PRACTICES or len(rows.events) > limits.EVENTS:
            limit = f"{limits.PRACTICES} practices or {limits.EVENTS:,} events"
            raise refusal(rows.practices[0].place("contract"), f"This contract passes the limit of {limit}.")


def _allocate(row: Row, spreadsheet: Spreadsheet) -> None:
    problems = len(spreadsheet.problems)
    year, amount = row.read("grant_year", parse_year), row.read("allocated_usd", parse_money)
    fund = row.read("fund", lambda cell: FUNDS(cell_text(row, "fund", spreadsheet.words)))
    if year is None or fund is None or amount is None:
        if len(spreadsheet.problems) == problems:
            row.complain("allocated_usd", "An allocation needs its year, its fund and its amount.")
    elif (pot := Pot(year, fund)) in spreadsheet.allocations:
        row.complain("fund", f"{pot} is allocated twice. Add the two amounts up.")
    else:
        spreadsheet.allocations[pot] = amount
