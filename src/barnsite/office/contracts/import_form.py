"""The import's form: each table as its sheet has it, with a choice above each column, and back to a ledger file."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import NamedTuple, get_args

from barnsite.core.errors import refusal
from barnsite.core.words import quoted, spaced, upper_first
from barnsite.costshare.documents.event import EVENT_NOUNS
from barnsite.costshare.documents.ledger import TableContent
from barnsite.costshare.documents.values import fund_in_words
from barnsite.costshare.practices import NAMES as PRACTICES
from barnsite.files.ledger.cells import cell_text, day_in, dollars_in
from barnsite.files.ledger.columns import COLUMNS, LABELS, MAIN_COLUMNS
from barnsite.files.ledger.headings import NAMES, Glossary, TableKind
from barnsite.files.ledger.layout import filled
from barnsite.files.ledger.sheets import Spreadsheet
from barnsite.files.ledger.statuses import RowStatus
from barnsite.files.ledger.tables import RecordTable, sheet_name
from barnsite.files.tables.sheets import cell_name
from barnsite.office.contracts.importing import as_uploaded
from barnsite.office.paths import Data

_TABLE_FIELD = re.compile(
    r"table\.(\d+)\.(?:column\.(.+)|(sheet|file|table|holds|grant_year|fund|marked_rows))", re.DOTALL
)
_MOST_TABLES, _MOST_COLUMNS, _MOST_WORDS = 60, 80, 100
_FIRST_ROWS, _LAST_ROWS, _OTHER_ROWS = 20, 5, 30
_UNANSWERED, _UNREAD = "Choose\N{HORIZONTAL ELLIPSIS}", "Not read"
_HOLDS = {content: upper_first(spaced(content)) for content in get_args(TableContent)} | {
    "nothing": "Nothing: leave it out"
}
_MARKED = {"cancelled": "Are cancelled or void", "counted": "Count like the rest"}
_STATUSES = {status.value: status.value.capitalize() for status in RowStatus}


@dataclass(frozen=True, slots=True)
class ImportChoice:
    """A drop-down list. The empty value stands for barnsite's guess, so only what the clerk chose is kept."""

    name: str
    label: str
    value: str
    options: Mapping[str, str]
    is_open: bool = False
    is_muted: bool = False


class ShownCell(NamedTuple):
    text: str
    classes: str


class ShownRow(NamedTuple):
    number: int
    cells: Sequence[ShownCell]
    left_out: str
    skipped: int
    """How many rows before it are not shown."""


@dataclass(frozen=True, slots=True)
class ShownTable:
    title: str
    is_read: bool
    identity: Mapping[str, object]
    choices: Sequence[ImportChoice]
    titles: Sequence[str]
    columns: Sequence[tuple[str, ImportChoice]]
    rows: Sequence[ShownRow]


def settings_from(post: Mapping[str, str]) -> Data:
    """The form's answers as a ledger file."""
    words, columns, tables = _typed_words(post.get("words", "")), defaultdict(list), defaultdict[str, Data](dict)
    for name, value in ((name, value.strip()) for name, value in post.items() if value.strip()):
        kind, _, rest = name.partition(".")
        if kind == "word":
            words[rest] = value
        elif kind == "column" and rest in COLUMNS:
            columns[rest].append(value)
        elif kind == "heading" and value in COLUMNS:
            columns[value].append(rest)
        elif (match := _TABLE_FIELD.fullmatch(name)) and match[2]:
            tables[match[1]].setdefault("columns", {})[match[2]] = value
        elif match:
            tables[match[1]][match[3]] = value
    answered = [table for table in tables.values() if "sheet" in table and table.keys() - {"sheet", "file", "table"}]
    return {"county": post.get("county") or None, "columns": dict(columns), "words": words, "tables": answered}


def _typed_words(text: str) -> dict[str, str]:
    words = {}
    for line in filter(str.strip, text.splitlines()):
        own, sign, ours = line.rpartition("=")
        if not (sign and own.strip() and ours.strip()):
            raise refusal("Your own words", f"Write {quoted(line)} as your word = barnsite's, as in GWW = waterway.")
        words[own.strip()] = ours.strip()
    return words


def remembered(settings: Data) -> Data:
    """The county's own headings and words. What was answered about one file's rows may not hold for the next."""
    columns = {column: _as_list(headings) for column, headings in settings.get("columns", {}).items()}
    tables, usual = [], Glossary({})
    for table in (table for table in settings.get("tables", ()) if "columns" in table):
        named = {heading: column for heading, column in table["columns"].items() if not heading.startswith("Column ")}
        tables.append({key: table[key] for key in ("sheet", "table") if key in table} | {"columns": named})
        for heading, column in named.items():
            if column in COLUMNS and not usual.known([heading]) and heading not in columns.get(column, ()):
                columns[column] = [*columns.get(column, ()), heading]
    return {"county": settings.get("county"), "columns": columns, "words": settings.get("words", {}), "tables": tables}


def _as_list(headings: str | list[str]) -> list[str]:
    return [headings] if isinstance(headings, str) else headings


def carried(settings: Data, spreadsheet: Spreadsheet | None) -> Iterator[tuple[str, object]]:
    """The hidden fields for the answers that the page has no list for."""
    for column, headings in settings.get("columns", {}).items():
        yield from ((f"heading.{heading}", column) for heading in _as_list(headings))
    asked = list(spreadsheet.vocabulary.unusual)[:_MOST_WORDS] if spreadsheet else ()
    yield from ((f"word.{own}", ours) for own, ours in settings.get("words", {}).items() if own not in asked)
    for position, table in enumerate(() if spreadsheet else settings.get("tables", ())):
        yield from ((f"table.{position}.{key}", value) for key, value in table.items() if key != "columns")
        yield from ((f"table.{position}.column.{own}", ours) for own, ours in table.get("columns", {}).items())


def as_sent(hidden: Data, words: Sequence[ImportChoice], tables: Sequence[ShownTable]) -> dict[str, str]:
    """What the page sends back if nothing on it is changed."""
    fields = hidden | {choice.name: choice.value for choice in words}
    for table in tables:
        choices = (*table.choices, *(choice for _, choice in table.columns))
        fields |= {**table.identity, **{choice.name: choice.value for choice in choices}}
    return {name: str(value) for name, value in fields.items()}


def word_choices(spreadsheet: Spreadsheet) -> Iterator[ImportChoice]:
    vocabulary = spreadsheet.vocabulary
    meanings = {
        "practice": dict(sorted(PRACTICES.items(), key=lambda pair: pair[1])),
        "fund": _funds(spreadsheet),
        "status": _STATUSES,
        "type": {type_: upper_first(noun) for type_, noun in EVENT_NOUNS.items()},
    }
    for word, column in list(vocabulary.unusual.items())[:_MOST_WORDS]:
        ours = vocabulary.meaning(word, column)
        options = {"": _UNANSWERED} | meanings[column]
        yield ImportChoice(f"word.{word}", f"{LABELS[column]} {quoted(word)}", ours or "", options, not ours)


def _funds(spreadsheet: Spreadsheet) -> dict[str, str]:
    return {name: upper_first(fund_in_words(name)) for name in spreadsheet.vocabulary.funds}


def shown_tables(spreadsheet: Spreadsheet, faults: set[str]) -> Iterator[ShownTable]:
    """`faults` are the places of the problems."""
    names = Counter(name for _, name in {(table.sheet.file, sheet_name(table.sheet)) for table in spreadsheet.tables})
    for position, table in enumerate(spreadsheet.tables[:_MOST_TABLES]):
        sheet, prefix = table.sheet, f"table.{position}."
        identity: Data = {"sheet": sheet_name(sheet), "table": table.number}
        identity |= {"file": Path(sheet.file).name} if names[sheet_name(sheet)] > 1 else {}
        shown = _rows_to_show(table, faults)
        used = {at for index in shown for at, cell in enumerate(sheet.rows[index]) if cell != ""}
        used |= {at for index in table.header for at, cell in enumerate(sheet.rows[index]) if cell != ""}
        positions = sorted(used | table.open_columns)[:_MOST_COLUMNS]
        titles = (" ".join(map(_as_shown, filled(sheet.rows[index]))) for index in range(table.top, table.header.start))
        yield ShownTable(
            upper_first(table.title) + (f" of {identity['file']}" if "file" in identity else ""),
            table.is_read,
            {prefix + key: value for key, value in identity.items()},
            list(_table_choices(table, prefix, spreadsheet)),
            list(filter(None, titles))[-_LAST_ROWS:],
            [(cell_name(0, at)[:-1], _column_choice(table, prefix, at)) for at in positions],
            list(_shown_rows(table, shown, positions, faults)),
        )


def _table_choices(table: RecordTable, prefix: str, spreadsheet: Spreadsheet) -> Iterator[ImportChoice]:
    choices = table.choices
    guess = _UNANSWERED if table.in_doubt else _HOLDS[table.kind.value] if table.kind and table.is_read else _UNREAD
    holds = _HOLDS if choices.holds else {"": guess} | {key: text for key, text in _HOLDS.items() if text != guess}
    yield ImportChoice(prefix + "holds", "This table holds", choices.holds or "", holds, table.in_doubt)
    if "grant_year" in table.asked or choices.grant_year:
        is_open, year = "grant_year" in table.open_choices, table.caption.year
        signed = {day.year for row in table.rows if (day := day_in(row.texts.get("signed_on")))}
        years = (
            {*signed, *(each + 1 for each in signed), year or 0}
            if signed
            else range(date.today().year - 9, date.today().year + 2)
        )
        options = {
            "": _UNANSWERED
            if is_open or not (signed or year)
            else f"{year}, by its heading"
            if year
            else "Each signing's"
        }
        options |= {str(each): str(each) for each in sorted(filter(None, years))} | (
            {"signing": "The year of each signing"} if signed else {}
        )
        yield ImportChoice(
            prefix + "grant_year", "Grant year, where a row has none", choices.grant_year or "", options, is_open
        )
    if "fund" in table.asked or choices.fund:
        funds = _funds(spreadsheet)
        options = {"": f"{funds[table.caption.fund]}, by its heading" if table.caption.fund else "Not given"} | funds
        yield ImportChoice(prefix + "fund", "Fund, where a row has none", choices.fund or "", options)
    if "marked_rows" in table.asked:
        label, answer = "Rows that are struck through, or say void or cancelled", choices.marked_rows
        yield ImportChoice(prefix + "marked_rows", label, answer or "", {"": _UNANSWERED} | _MARKED, not answer)


def _column_choice(table: RecordTable, prefix: str, position: int) -> ImportChoice:
    """A table that was taken for payments can be made one of contracts, by choosing its column of signings."""
    heading, meaning, kind = table.headings[position], table.meanings.get(position), table.kind or TableKind.CONTRACTS
    offered = {*NAMES[kind], *(("signed_on", "grant_usd") if kind is TableKind.EVENTS else ())}
    keys = [
        *(key for key in MAIN_COLUMNS if key in offered),
        *sorted(offered - MAIN_COLUMNS.keys(), key=LABELS.__getitem__),
    ]
    options = {"none": _UNREAD} | {key: LABELS[key] for key in keys}
    is_open, value = position in table.open_columns, meaning or "none"
    if heading.casefold() not in map(str.casefold, table.choices.columns):
        options = {"": _UNANSWERED if is_open else options.pop(value)} | options
        value = ""
    return ImportChoice(f"{prefix}column.{heading}", heading, value, options, is_open, meaning is None)


def _rows_to_show(table: RecordTable, faults: set[str]) -> list[int]:
    """The first and the last, and those that were left out or are at fault."""
    rows = table.sheet.rows
    written = [index for index in table.body if rows[index].count("") < len(rows[index])]
    numbers = {int(match[0]) for place in faults if (match := re.search(r"\d+$", place))}
    near = (index for index in written if _number(table, index) in numbers) if numbers else ()
    at_fault = [
        index
        for index in near
        if any(as_uploaded(table.sheet.place(index, at)) in faults for at in range(len(rows[index])))
    ]
    others = [*at_fault, *(index for index in table.left_out if index in table.body)][:_OTHER_ROWS]
    return sorted({*written[:_FIRST_ROWS], *written[-_LAST_ROWS:], *others})


def _number(table: RecordTable, index: int) -> int:
    return table.sheet.lines[index] if table.sheet.name is None else index + 1


def _shown_rows(table: RecordTable, shown: list[int], positions: list[int], faults: set[str]) -> Iterator[ShownRow]:
    sheet, last, file = table.sheet, table.header.stop - 1, as_uploaded(table.sheet.file)
    for index in shown:
        cells = []
        for at in positions:
            cell = sheet.rounded.get(index, {}).get(at) or next(iter(sheet.rows[index][at : at + 1]), "")
            money = dollars_in(cell_text(cell)) if table.meanings.get(at, "").endswith("_usd") else None
            marks = {
                "num": money is not None or isinstance(cell, float),
                "struck": at in sheet.struck.get(index, ()),
                "fault": file + sheet.place(index, at).removeprefix(sheet.file) in faults,
                "unread": at not in table.meanings,
            }
            text = _as_shown(cell) if money is None else str(money)
            cells.append(ShownCell(text, " ".join(name for name, holds in marks.items() if holds)))
        skipped = sum(bool(filled(sheet.rows[between])) for between in range(last + 1, index))
        yield ShownRow(_number(table, index), cells, table.left_out.get(index, ""), skipped)
        last = index


def _as_shown(cell: object) -> str:
    if isinstance(cell, date):
        return f"{cell.month}/{cell.day}/{cell.year}"
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)[:120]
