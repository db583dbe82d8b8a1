"""Fields with their owners, crops, yields and soil tests, from a CSV file or a workbook.

A row is one harvest of one field. Rows and sheets that name the same field are put together, so that a rotation takes
several rows and the soil tests may have a sheet of their own. What is not read and may limit a field is kept with
it as a remark.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, time, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from barnsite.core import limits, parsers
from barnsite.core.accounts import InputAccount, Tally
from barnsite.core.errors import InputError, Problem, refusal
from barnsite.core.parsers import is_blank, parse_text
from barnsite.core.schema import KeyPath
from barnsite.core.words import fold, quoted
from barnsite.files.land_remarks import Remark, UnreadColumn
from barnsite.files.source import Source, folded
from barnsite.files.tables import field_notes
from barnsite.files.tables.field_totals import Line, doubts_of_totals, is_called_a_total, totals_among
from barnsite.files.tables.rows import Row, Sheet, SheetTable, find_tables, read_sheets
from barnsite.files.tables.sheets import HEADER_SEARCH_ROWS
from barnsite.siting.documents.spreading import CROPS, PPM, field_key, parse_yield

_KEY = "nutrients.spreading_land"
_HEADINGS = {
    "field": "field id, field name, field no, field number, id",
    "acres": "field acres, size, area, ac",
    "spreadable": "spreadable acres, spreadable ac, spreadable area, spreadable acreage, acres spreadable",
    "owner": "landowner, owner name, landowner name, owned by, landlord",
    "consent": "owner consent, landowner consent, consented",
    "soil_p_ppm": "soil p, soil test p, soil test, stp, p ppm, bray p, soil test p ppm",
    "crop": "crop name",
    "yield_per_acre": "yield, yield goal, expected yield",
    "unit": "units, yield unit, yield units",
    "year": "crop year, rotation year",
    "removal_lb_per_acre": "removal, p2o5 removal",
}
_OF_THE_FIELD: dict[str, Callable[[object], object]] = {
    "acres": partial(parsers.parse_number, unit=parsers.ACRES),
    "spreadable": partial(parsers.parse_number, unit=parsers.ACRES),
    "owner": lambda cell: fold(parse_text(cell)),
    "consent": parsers.parse_flag,
    "soil_p_ppm": partial(parsers.parse_number, unit=PPM),
}
_OF_A_HARVEST: dict[str, Callable[[object], object]] = {
    "crop": CROPS,
    "yield_per_acre": parse_yield,
    "year": parsers.parse_count,
    "removal_lb_per_acre": parse_text,
}
_OTHER_UNIT = re.compile(r"(?i)\b(ha|hectares?|kg|tonnes?|sq|square)\b")
_PER_ACRE = re.compile(r"(?i) ?\bper (acre|ac)\)")
_YIELD_UNIT = re.compile(r"(?i)\b(bu|bushels?|tons?|cwt)\b")
_AREA_UNIT = re.compile(r"(?i)(ha|hectares?|sq|square)\b")
_YES_OR_NO = re.compile(r"(?i)y|n|x|yes|no|true|false")
_LONGEST_REMARK, _MOST_REMARKS = 120, 5
_HIDDEN = "is hidden. Show it if it counts, and delete it if it does not."


def read_fields(path: Path) -> Source:
    sheets = list(map(_with_slashes, read_sheets(path)))
    names = {column: others.split(", ") for column, others in _HEADINGS.items()}
    found = list(map(_without_a_column_of_answers, find_tables(sheets, names, ["field"])))
    tables = [table for table in found if len(table.columns) > 1]
    if not tables:
        raise refusal(path, "No header row was found with the column field, and with acres, crop or soil P.")
    fields, lines = _FieldList(), list(map(_lines, tables))
    totals = list(map(totals_among, lines))
    used = [(table, list(_shown_rows(table, own))) for table, own in zip(tables, totals, strict=True)]
    for _, rows in used:
        for row in rows:
            fields.add(row)
    if problems := [problem for table in tables for problem in table.problems]:
        raise InputError(problems[: limits.PROBLEMS])
    if not fields.data:
        raise refusal(tables[0].sheet.place(tables[0].header), "There are no rows under the header.")
    fields.take_spreadable_acres()
    for (table, rows), own_lines, own_totals in zip(used, lines, totals, strict=True):
        for line, remark in doubts_of_totals(own_lines, own_totals):
            fields.remark([remark], [line.label])
        _remark_on_a_table(fields, table, rows, own_totals, is_first=table is tables[0])
    for sheet in (sheet for sheet in sheets if all(table.sheet is not sheet for table in tables)):
        names_on_it = [field_notes.as_text(row["field"]) for t in found if t.sheet is sheet for row in t.rows()]
        fields.remark(field_notes.of_an_unread_sheet(sheet), names_on_it or None)
    return Source(str(path), fields.data, fields.places, list(_accounts(path, sheets, used)))


def _with_slashes(sheet: Sheet) -> Sheet:
    """The heading `Yield (bu per acre)` as `Yield (bu/acre)`, since in other tables "per" tells of another scale."""
    top = [
        [_PER_ACRE.sub("/acre)", cell) if isinstance(cell, str) else cell for cell in cells]
        for cells in sheet.rows[:HEADER_SEARCH_ROWS]
    ]
    return replace(sheet, rows=[*top, *sheet.rows[HEADER_SEARCH_ROWS:]])


def _without_a_column_of_answers(table: SheetTable) -> SheetTable:
    """A column headed Spreadable may hold yes and no, or 1 and 0, in place of acres."""
    if "spreadable" not in table.columns:
        return table
    rows = (Row(table, at) for at in range(table.header + 1, len(table.sheet.rows)))
    cells = {field_notes.as_text(row["spreadable"]) for row in rows if not is_called_a_total(_label(row))}
    has_ones = "1" in cells and UnreadColumn(str(table.headings[table.columns["spreadable"]]), cells).has_bits
    if has_ones or any(map(_YES_OR_NO.fullmatch, cells)):
        return replace(table, columns={column: at for column, at in table.columns.items() if column != "spreadable"})
    return table


def _lines(table: SheetTable) -> list[Line]:
    """The first row on which each field has acres, and every row that is called a total."""
    lines: dict[object, Line] = {}
    for row in (Row(table, at) for at in range(table.header + 1, len(table.sheet.rows))):
        label = _label(row)
        acres, is_a_total = min(_acres(row["spreadable"]), _acres(row["acres"])), is_called_a_total(label)
        if math.isfinite(acres):
            is_farmed = not (is_blank(row["crop"]) and is_blank(row["soil_p_ppm"]))
            line = Line(row.index, label, acres, is_farmed, not is_blank(row["owner"]), not is_blank(row["consent"]))
            lines.setdefault(row.index if is_a_total else field_key(label), line)
    return list(lines.values())


def _label(row: Row) -> str:
    return field_notes.as_text(row["field"] or next((c for c in row.table.sheet.rows[row.index] if c != ""), ""))


def _acres(cell: object) -> float:
    """Infinite if the cell gives none."""
    try:
        return math.inf if is_blank(cell) else float(parsers.parse_number(cell, parsers.ACRES))
    except ValueError:
        return math.inf


def _shown_rows(table: SheetTable, totals: set[int]) -> Iterator[Row]:
    sheet = table.sheet
    for column, position in table.columns.items():
        heading, place = str(table.headings[position]), sheet.place(table.header, position)
        if position in sheet.hidden_columns:
            table.problems.append(Problem(place, f"This column {_HIDDEN}"))
        elif _OTHER_UNIT.search(heading) or (column == "soil_p_ppm" and "lb" in heading.lower()):
            message = f"{quoted(heading)} is in another unit. Give areas in acres, and soil tests in ppm."
            table.problems.append(Problem(place, message))
    for row in (row for row in table.rows() if row.index not in totals):
        if _AREA_UNIT.match(str(row["unit"])):
            row.complain("unit", f"{quoted(row['unit'])} is another unit. Give areas in acres.")
        if row.index in sheet.hidden_rows:
            table.problems.append(Problem(row.place(), f"This row {_HIDDEN}"))
        yield row


class _FieldList:
    """The fields as `nutrients.spreading_land` takes them, with the cell of each value."""

    def __init__(self) -> None:
        self.data: list[dict[str, Any]] = []
        self.places: dict[KeyPath, str] = {}
        self._positions: dict[str, int] = {}

    def add(self, row: Row) -> None:
        if is_blank(row["field"]) or not fold(str(row["field"])):
            row.complain("field", "This row names no field. Repeat the field's name on each of its rows.")
        elif name := row.read("field", _parse_name):
            at = self._positions.setdefault(field_key(name), len(self.data))
            if at == len(self.data):
                self.data.append({"id": name})
                self.places[at,] = row.place("field")
            self._add_facts(row, at)
            self._add_harvest(row, at)

    def take_spreadable_acres(self) -> None:
        """Where a field has both figures, the lesser counts."""
        has_any = any("spreadable" in field for field in self.data)
        for at, field in enumerate(self.data):
            spreadable, whole = field.pop("spreadable", None), field.get("acres")
            if _acres(spreadable) < _acres(whole):
                field |= {"acres": spreadable} | ({"whole_acres": whole} if whole else {})
                self.places[at, "acres"] = self.places[at, "spreadable"]
            elif has_any and whole and spreadable is None:
                self.remark([Remark("The spreadable acres are blank")], [field["id"]])

    def acres_of(self, name: str) -> float:
        return _acres(self.data[self._positions[field_key(name)]].get("acres"))

    def remark(self, remarks: Iterable[Remark], names: Iterable[str] | None = None) -> None:
        """On the fields of these names, or else on all. A field keeps those that leave least of it."""
        worst = sorted(remarks, key=lambda remark: remark.acres)[:_MOST_REMARKS]
        new: list[dict[str, Any]] = [{"text": r.text[:_LONGEST_REMARK], "acres": round(r.acres, 2)} for r in worst]
        if not new:
            return
        keys = self._positions if names is None else self._positions.keys() & map(field_key, names)
        for field in (self.data[self._positions[key]] for key in keys):
            distinct = {each["text"]: each for each in (*field.get("remarks", ()), *new)}
            field["remarks"] = sorted(distinct.values(), key=lambda each: each["acres"])[:_MOST_REMARKS]

    def _add_facts(self, row: Row, at: int) -> None:
        field = self.data[at]
        for column, parse in _OF_THE_FIELD.items():
            if (value := row.read(column, parse)) is None:
                continue
            if column not in field:
                field[column] = _as_typed(row[column])
                self.places[folded((at, column))] = row.place(column)
            elif parse(field[column]) != value:
                earlier = f"{quoted(field[column])} at {self.places[folded((at, column))]}"
                row.complain(column, f"The field {quoted(field['id'])} has {earlier}. Make the two agree.")

    def _add_harvest(self, row: Row, at: int) -> None:
        harvest = {key: _as_typed(row[key]) for key, parse in _OF_A_HARVEST.items() if row.read(key, parse) is not None}
        if is_blank(row["crop"]) and harvest.keys() - {"year"}:
            row.complain("crop", "This row gives a yield or a removal, and no crop.")
        if "crop" not in harvest:
            return
        if "yield_per_acre" in harvest and not parse_yield(harvest["yield_per_acre"]).unit:
            harvest["yield_per_acre"] = f"{harvest['yield_per_acre']} {_yield_unit(row)}".strip()
        crops = self.data[at].setdefault("crops", [])
        self.places |= {(at, "crops"): row.place("crop"), (at, "crops", len(crops)): row.place("crop")}
        self.places |= {folded((at, "crops", len(crops), key)): row.place(key) for key in harvest}
        crops.append(harvest)


def _remark_on_a_table(
    fields: _FieldList, table: SheetTable, rows: list[Row], totals: set[int], *, is_first: bool
) -> None:
    names, unread = [_parse_name(row["field"]) for row in rows], field_notes.unread_columns(table, rows)
    for row, name in zip(rows, names, strict=True):
        fields.remark(field_notes.of_a_row(row, unread, fields.acres_of(name)), [name])
    for remark, blank in field_notes.of_blanks(unread, rows, names):
        fields.remark([remark], blank)
    fields.remark(field_notes.of_a_sheets_name(table.sheet, is_first=is_first), names)
    fields.remark(field_notes.of_a_table(table, {row.index for row in rows}, totals))


def _parse_name(cell: object) -> str:
    if isinstance(cell, date | time | timedelta):
        raise ValueError(f"{quoted(cell)} is a date. Format the cell as text, and type the field's name again.")
    return parse_text(cell)


def _as_typed(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else parse_text(cell)


def _yield_unit(row: Row) -> str:
    """From a column of units, or from a heading that names one unit alone."""
    named = _YIELD_UNIT.findall(str(row.table.headings[row.table.columns["yield_per_acre"]]))
    return row.read("unit", parse_text) or (named[0] if len(named) == 1 else "")


def _accounts(path: Path, sheets: Sequence[Sheet], used: list[tuple[SheetTable, list[Row]]]) -> Iterator[InputAccount]:
    """That of the rows and, if any was passed over, that of the columns."""
    filled = [[at for at, cells in enumerate(sheet.rows) if any(cell != "" for cell in cells)] for sheet in sheets]
    rows, columns = Tally(path.name, _KEY, "row", sum(map(len, filled))), Tally(path.name, _KEY, "column", 0)
    for sheet, positions in zip(sheets, filled, strict=True):
        if own := next(((table, read) for table, read in used if table.sheet is sheet), None):
            _tally_rows(rows, positions, *own)
            _tally_columns(columns, *own)
        else:
            why = "It is hidden." if sheet.is_hidden else "It has no header with the column field."
            rows.leave_out(f"the sheet {quoted(sheet.name)}", why, could_matter=False, count=len(positions))
    yield rows.close()
    if columns.left_out:
        yield columns.close()


def _tally_rows(tally: Tally, filled: list[int], table: SheetTable, read: list[Row]) -> None:
    taken = {table.header, *(row.index for row in read)}
    tally.use(len(taken))
    for at in (at for at in filled if at not in taken):
        first = next(cell for cell in table.sheet.rows[at] if cell != "")
        why = "A title, a note, a total or a repeated header gives no field."
        tally.leave_out(quoted(first), why, could_matter=False, where=table.sheet.place(at))


def _tally_columns(tally: Tally, table: SheetTable, read: list[Row]) -> None:
    known = set(table.columns.values())
    others = {at for row in read for at, cell in enumerate(table.sheet.rows[row.index]) if cell != ""} - known
    tally.given += len(known | others)
    tally.use(len(known))
    for at in sorted(others):
        heading = str(table.headings[at]) if at < len(table.headings) else ""
        what = f"the column {quoted(heading)}" if heading else "a column without a heading"
        why = (
            "Only field, acres, owner, consent, crop, yield, unit, year, removal and soil P are read, a crop to a row."
        )
        tally.leave_out(what, why, could_matter=False, where=table.sheet.place(table.header, at))
