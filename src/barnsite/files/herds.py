"""A herd or a census from a CSV file or a workbook."""

from collections.abc import Iterable
from pathlib import Path

from barnsite.core.errors import InputError, Problem, refusal
from barnsite.core.parsers import is_blank, is_none, parse_date, parse_text
from barnsite.core.schema import KeyPath
from barnsite.core.words import fold
from barnsite.files.source import Source
from barnsite.files.tables import Row, Table, read_table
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


def read_herd(path: Path) -> Source:
    """One row a kind of animal. Rows of the same kind, such as milking and dry cows, are added."""
    table = read_table(path, _HERD, ["animal", "head"])
    herd = _added(_count(row) for row in table.rows())
    return _source(path, table, herd, {})


def read_census(path: Path) -> Source:
    """One row a period, with a column for each animal, or with the columns `animal` and `head`."""
    table = read_table(path, _CENSUS, ["from", "to"])
    long = _HERD.keys() <= table.columns.keys()
    animals = {} if long else _animal_columns(table)
    table = Table(table.sheet, table.header, {**table.columns, **animals}, table.problems)
    periods, places = [], dict[KeyPath, str]()
    for position, row in enumerate(table.rows()):
        counts = [_count(row)] if long else [(animal, _head(row, animal)) for animal in animals]
        days = {column: row.read(column, parse_date) for column in ("from", "to")}
        periods.append(days | {"group": row.read("group", parse_text), "herd": _added(counts)})
        places[position,] = row.place()
        places.update(((position, column), row.place(column)) for column in days)
    return _source(path, table, periods, places)


def _animal_columns(table: Table) -> dict[str, int]:
    animals: dict[str, int] = {}
    for position, heading in enumerate(table.headings):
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


def _source(path: Path, table: Table, data: object, places: dict[KeyPath, str]) -> Source:
    if table.problems:
        raise InputError(table.problems)
    if not data:
        raise refusal(table.sheet.place(table.header), "There are no rows under the header.")
    return Source(str(path), data, places)
