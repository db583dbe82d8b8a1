"""The workbook of `barnsite law export`, once somebody has filled it in from the printed law."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from barnsite.core import parsers
from barnsite.core.errors import InputError, Problem, refusal
from barnsite.core.findings import Basis
from barnsite.core.messages import mention
from barnsite.core.parsers import is_blank, parse_date, parse_flag, parse_text
from barnsite.core.schema import KeyPath
from barnsite.files.source import Source, folded
from barnsite.files.tables.rows import Row, SheetTable, find_tables, read_sheets
from barnsite.law.confirmations import Confirmations, entries, not_recalled, recalled
from barnsite.law.entries import Value
from barnsite.law.printed import parse_printed

BY, ON = "Checked by", "Date checked"
ID, RECALLED, MATCHES, PRINTED = "Id", "barnsite recalls", "Matches the print?", "If not, the print says"
CHART = {"density": "Density", "from_ft": "From (ft)", "to_ft": "To (ft)", "score": "Separation score"}
"""The heading over each key of a row of Chart 1."""

_TICKS = frozenset({"ok", "same", "confirmed", "\N{CHECK MARK}", "\N{HEAVY CHECK MARK}"})

_Item = tuple[Row, dict[str, object], Mapping[str, str]]
"""A row, the keys that it gives, and the heading under which each key was written."""


def read_checked_workbook(path: Path) -> Source:
    """What the workbook confirms, as the data of a confirmations file. Rows that were left empty are left out."""
    sheets = read_sheets(path)
    signers, checks, charts = (
        find_tables(sheets, dict.fromkeys(headings, ()), headings)
        for headings in ([BY, ON], [ID, RECALLED, MATCHES, PRINTED], CHART.values())
    )
    if not signers or not (checks or charts):
        workbook = mention("`barnsite law export`", "recalled law")
        raise refusal(path, "This is not the whole workbook of " + workbook + ". Keep its sheets and headings.")
    signature = _signature(signers[0])
    found = {
        "confirmed": [item for table in checks for row in table.rows() for item in _confirmation(row)],
        "chart_rows": [item for table in charts for row in table.rows() for item in _chart_row(row)],
    }
    if problems := [problem for table in (*signers, *checks, *charts) for problem in table.problems]:
        raise InputError(problems)
    if not any(found.values()):
        raise refusal(path, f'Nothing is filled in yet. Answer "{MATCHES}" on each row that you have checked.')
    lists = {key: [keys | signature for _, keys, _ in items] for key, items in found.items()}
    return Source(str(path), {"format": Confirmations.FORMAT} | lists, dict(_places(found)))


def _places(found: Mapping[str, list[_Item]]) -> Iterator[tuple[KeyPath, str]]:
    for name, items in found.items():
        yield from ((folded((name,)), row.place()) for row, _, _ in items[:1])
        for position, (row, _, headings) in enumerate(items):
            yield folded((name, position)), row.place()
            yield from ((folded((name, position, key)), row.place(heading)) for key, heading in headings.items())


def _signature(table: SheetTable) -> dict[str, object]:
    if not (rows := list(table.rows())):
        place = table.sheet.place(table.header + 1 if table.sheet.name else table.header, table.columns[BY])
        table.problems.append(Problem(place, "Write who checked the workbook, and on what date."))
        return {}
    row, *others = rows
    for other in others:
        other.complain(BY, "One workbook takes one name and date. Give each person a workbook of their own.")
    for heading in (BY, ON):
        if is_blank(row[heading]):
            row.complain(heading, "This must be given.")
    return {"by": row.read(BY, parse_text), "on": row.read(ON, parse_date)}


def _chart_row(row: Row) -> Iterator[_Item]:
    if not is_blank(row[CHART["score"]]):
        yield row, {key: row[heading] for key, heading in CHART.items()}, CHART


def _confirmation(row: Row) -> Iterator[_Item]:
    if is_blank(row[MATCHES]) and is_blank(row[PRINTED]):
        _check_untouched(row)
        return
    problems = len(row.table.problems)
    entry = row.read(ID, _entry)
    if is_blank(row[ID]):
        row.complain(ID, "The id is missing. Copy it from a new export.")
    if entry is None:
        return
    parse = _parser(entry)
    matches, seen, printed = row.read(MATCHES, _parse_answer), row.read(RECALLED, parse), row.read(PRINTED, parse)
    if len(row.table.problems) > problems:
        return
    if matches is False and printed in (None, _as_recalled(entry)):
        row.complain(PRINTED, "The row is marked as not matching. Write here what the printed law says instead.")
    elif matches and printed not in (None, seen):
        row.complain(MATCHES, "The row is marked as matching, yet has a correction. Write no, or clear the correction.")
    elif printed is None and seen != _as_recalled(entry):
        row.complain(RECALLED, _CHANGED)
    else:
        yield row, _keys(entry, printed), {"id": ID, "value": PRINTED, "wording": PRINTED}


_CHANGED = f'This is not what barnsite recalls. Write what the printed law says under "{PRINTED}", or export again.'


def _check_untouched(row: Row) -> None:
    """A correction that was typed over the recalled figure would otherwise be lost."""
    entry = recalled().get(str(row[ID]))
    if isinstance(entry, Value) and row.read(RECALLED, _parser(entry)) not in (None, entry.amount):
        row.complain(RECALLED, _CHANGED)


def _keys(entry: Basis, printed: object) -> dict[str, object]:
    if isinstance(entry, Value):
        return {"id": entry.id, "value": entry.amount if printed is None else printed}
    return {"id": entry.id} if printed in (None, entry.summary) else {"id": entry.id, "wording": printed}


def _as_recalled(entry: Basis) -> object:
    return entry.amount if isinstance(entry, Value) else entry.summary


def _entry(cell: object) -> Basis:
    if (id_ := parse_text(cell)) not in entries():
        raise ValueError(not_recalled(id_))
    return entries()[id_]


def _parse_answer(cell: object) -> bool:
    return parse_text(cell).lower() in _TICKS or parse_flag(cell)


def _parser(entry: Basis) -> Callable[[object], Any]:
    if not isinstance(entry, Value):
        return parse_text
    return parsers.parse_percent if entry.unit == parsers.PERCENT.name else partial(parse_printed, entry)
