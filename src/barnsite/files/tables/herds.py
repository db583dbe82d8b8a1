"""A herd or a census from a CSV file or a workbook."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from barnsite.core import limits
from barnsite.core.errors import InputError, Problem, refusal
from barnsite.core.parsers import is_blank, is_none, parse_date, parse_text
from barnsite.core.schema import KeyPath
from barnsite.core.words import fold, quoted
from barnsite.files.source import Source
from barnsite.files.tables.rows import Row, SheetTable, read_table
from barnsite.siting.documents.herd import parse_animal, parse_head

_HERD = {
    "animal": ["animals", "animal type", "type", "kind", "livestock", "livestock type", "type of animal", "class"],
    "head": ["count", "number", "head count", "number of head", "no. of head", "number of animals", "quantity", "qty"],
}
_CENSUS = _HERD | {
    "from": ["start", "start date", "first day", "from date", "date in"],
    "to": ["end", "end date", "last day", "to date", "date out", "through"],
    "group": ["barn", "flock", "house"],
}
_BESIDE_THE_COUNTS = {"", "note", "notes", "comment", "comments", "remarks", "days", "total"}
_OTHER_COUNT = re.compile(r"(?i)propos|planned|future|expan|\b(after|max|maximum|peak)\b")
_OF_NO_COUNT = re.compile(r"(?i)weight|\b(lbs?|aus?|units|date|barn|notes?)\b")


def read_herd(path: Path) -> Source:
    """One row a kind of animal. Rows of the same kind, such as milking and dry cows, are added."""
    table = read_table(path, _HERD, ["animal", "head"])
    table.problems.extend(_rival_counts(table))
    herd = _added(map(_count, _shown_rows(table)))
    return _source(path, table, herd, {})


def read_census(path: Path) -> Source:
    """One row a period, with a column for each animal, or with the columns `animal` and `head`."""
    table = read_table(path, _CENSUS, ["from", "to"])
    long = _HERD.keys() <= table.columns.keys()
    animals = {} if long else _animal_columns(table)
    table = SheetTable(table.sheet, table.header, {**table.columns, **animals}, table.problems)
    periods, places = [], dict[KeyPath, str]()
    for position, row in enumerate(_shown_rows(table)):
        if position == limits.CENSUS_PERIODS:
            raise refusal(row.place(), f"There are more than the limit of {limits.CENSUS_PERIODS:,} periods.")
        counts = [_count(row)] if long else [(animal, _head(row, animal)) for animal in animals]
        days = {column: row.read(column, parse_date) for column in ("from", "to")}
        periods.append(days | {"group": row.read("group", parse_text), "herd": _added(counts)})
        places[position,] = row.place()
        places.update(((position, column), row.place(column)) for column in days)
    return _source(path, table, periods, places)


def _shown_rows(table: SheetTable) -> Iterator[Row]:
    """What is hidden may be an earlier plan or only out of the way, so it is neither counted nor dropped."""
    cure = "is hidden. Show it if it counts, and delete it if it does not."
    for position in table.columns.values():
        if position in table.sheet.hidden_columns:
            table.problems.append(Problem(table.sheet.place(table.header, position), f"This column {cure}"))
    for row in table.rows(_is_animal):
        if row.index in table.sheet.hidden_rows:
            table.problems.append(Problem(row.place(), f"This row {cure}"))
        yield row


def _is_animal(cell: object) -> bool:
    try:
        return bool(parse_animal(cell))
    except ValueError:
        return False


def _rival_counts(table: SheetTable) -> Iterator[Problem]:
    """A herd is the most that will be kept, so a column of proposed numbers is not passed over for today's."""
    for position, heading in enumerate(map(str, table.headings)):
        if position not in table.columns.values() and _OTHER_COUNT.search(heading) and not _OF_NO_COUNT.search(heading):
            both = f"{quoted(table.headings[table.columns['head']])} and {quoted(heading)}"
            message = f"{both} could both be the herd. Keep the most that will be kept, and call it head."
            yield Problem(table.sheet.place(table.header, position), message)


def _animal_columns(table: SheetTable) -> dict[str, int]:
    animals: dict[str, int] = {}
    for position, heading in enumerate(table.headings):
        if len(table.problems) > limits.PROBLEMS:
            break
        if position in table.columns.values() or fold(str(heading)) in _BESIDE_THE_COUNTS:
            continue
        try:
            parse_animal(heading)
            if animals.setdefault(str(heading), position) != position:
                raise ValueError(f'"{heading}" heads two columns. Add them up.')
        except ValueError as error:
            table.problems.append(Problem(table.sheet.place(table.header, position), str(error)))
    if not animals and not table.problems:
        raise refusal(table.sheet.place(table.header), "Add a column for each animal, or the columns animal and head.")
    return animals


def _head(row: Row, column: str) -> int | None:
    return row.read(column, lambda cell: 0 if is_none(cell) or cell == "-" else parse_head(cell))


def _count(row: Row) -> tuple[str | None, int | None]:
    if is_blank(row["animal"]):
        row.complain("animal", "This row names no animal.")
    return row.read("animal", parse_animal), _head(row, "head")


def _added(counts: Iterable[tuple[str | None, int | None]]) -> dict[str, int | None]:
    """The sum for each animal, unknown if any of its counts is."""
    herd: dict[str, int | None] = {}
    for name, head in counts:
        if name is not None:
            so_far = herd.get(animal := parse_animal(name), 0)
            herd[animal] = None if so_far is None or head is None else so_far + head
    return herd


def _source(path: Path, table: SheetTable, data: object, places: dict[KeyPath, str]) -> Source:
    if table.problems:
        raise InputError(table.problems)
    if not data:
        raise refusal(table.sheet.place(table.header), "There are no rows under the header.")
    return Source(str(path), data, places)
