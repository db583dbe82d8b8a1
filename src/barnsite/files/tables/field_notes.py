"""What a spreadsheet of fields says outside the cells that are read: other columns, notes and other sheets."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from datetime import date

from barnsite.files.land_remarks import Remark, UnreadColumn, of_a_note, of_an_owner, spelled, suggests_no_manure
from barnsite.files.tables.field_totals import is_called_a_total
from barnsite.files.tables.rows import Row, Sheet, SheetTable
from barnsite.siting.documents.spreading import field_key

_A_PLAIN_SHEET = re.compile(
    r"(( |^)(sheet ?\d*|fields?|list|data|land|acres|owned|rented|(land)?owners?|consents?|and|soils?|tests?|crops?|"
    r"yields?|rotations?|p|home|farm|spreading))+"
)
_OF_OTHER_THINGS = re.compile(
    r"instructions|read ?me|legend|lookups?|lists|cover|about|herd|animals|soils?( tests?)?|crops?|yields?|rotations?"
)
_A_CREDIT = re.compile(r"(?i)(prepared|printed|created|exported|updated|generated|reported|source|page|snap ?plus)\b")
_A_DEDUCTION = re.compile(r"(?i)(less|minus|deduct\w*)\b")


def as_text(cell: object) -> str:
    if isinstance(cell, date):
        return f"{cell:%Y-%m-%d}"
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def unread_columns(table: SheetTable, rows: Sequence[Row]) -> dict[int, UnreadColumn]:
    """By their positions."""
    width = max((len(table.sheet.rows[row.index]) for row in rows), default=0)
    return {
        at: UnreadColumn(_text_at(table.headings, at), (_text_at(table.sheet.rows[row.index], at) for row in rows))
        for at in range(width)
        if at not in table.columns.values()
    }


def _text_at(cells: Sequence[object], at: int) -> str:
    return as_text(cells[at]) if at < len(cells) else ""


def of_a_row(row: Row, unread: Mapping[int, UnreadColumn], acres: float) -> Iterator[Remark]:
    """What is said of the row's own field."""
    table, sheet, name = row.table, row.table.sheet, as_text(row["field"])
    if suggests_no_manure(name):
        yield Remark(f"Name: {name}")
    yield from of_an_owner(as_text(row["owner"] or ""))
    if not sheet.struck.get(row.index, frozenset()).isdisjoint(
        table.columns.get(c) for c in ("field", "acres", "spreadable")
    ):
        yield Remark(f"{name} is struck through")
    for at, cell in enumerate(sheet.rows[row.index]):
        if at in unread:
            yield from unread[at].remarks(as_text(cell), acres)
        if comment := sheet.comments.get((row.index, at)):
            yield from of_a_note(comment, acres)


def of_blanks(
    unread: Mapping[int, UnreadColumn], rows: Sequence[Row], names: Sequence[str]
) -> Iterator[tuple[Remark, list[str]]]:
    """For each column of ticks, the names of the fields that have nothing in it on any of their rows."""
    for at, column in unread.items():
        for remark in column.of_a_blank():
            cells = (_text_at(row.table.sheet.rows[row.index], at) for row in rows)
            filled = {field_key(name) for name, cell in zip(names, cells, strict=True) if cell}
            yield remark, [name for name in names if field_key(name) not in filled]


def of_a_sheets_name(sheet: Sheet, *, is_first: bool) -> Iterator[Remark]:
    """A further sheet of fields may list those that were dropped, or those of another year."""
    name = sheet.name or ""
    if suggests_no_manure(name) or not (is_first or _A_PLAIN_SHEET.fullmatch(spelled(name))):
        yield Remark(f"Sheet: {name}")


def of_a_table(table: SheetTable, fields: Container[int], totals: Container[int]) -> Iterator[Remark]:
    """Titles and notes, which may be about any field. `fields` and `totals` hold the positions of their rows."""
    sheet, titles = table.sheet, list(table.sheet.printed)
    notes = [*sheet.text_boxes, *(text for (at, _), text in sheet.comments.items() if at not in fields)]
    for at, cells in enumerate(sheet.rows):
        filled = [as_text(cell) for cell in cells if cell != ""]
        if not filled or cells == table.headings:
            continue
        text = " ".join(filled)
        if (
            at < table.header
            or at in totals
            or is_called_a_total(filled[0])
            or (at in fields and len(filled) == 1 and len(text.split()) < 3)
        ):
            titles.append(text)
        elif at not in fields or len(filled) == 1 or _A_DEDUCTION.match(text):
            notes.append(text)
    yield from (Remark(text) for text in titles if suggests_no_manure(text))
    for text in notes:
        if suggests_no_manure(text) or (not _A_CREDIT.match(text) and any(of_a_note(text))):
            yield Remark(text)


def of_an_unread_sheet(sheet: Sheet) -> Iterator[Remark]:
    texts = [as_text(cell) for cells in sheet.rows for cell in cells if cell != ""] + list(sheet.text_boxes)
    if texts and not sheet.is_hidden and not _OF_OTHER_THINGS.fullmatch(spelled(sheet.name or "")):
        yield Remark(f"Sheet: {sheet.name}")
