"""A herd list that is dated before the application counts what was kept, and not what will be."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date

from barnsite.core.days import on_that_day
from barnsite.core.errors import Problem
from barnsite.core.parsers import parse_date_or_year
from barnsite.core.words import quoted
from barnsite.files.tables.herds.headings import HerdStage, words_of
from barnsite.files.tables.herds.lists import HerdList
from barnsite.files.tables.rows import Row

_OF_A_TIME = re.compile(r"\b(year|yr|date[ds]?|as of|when|counted)\b")
_OF_SOMETHING_ELSE = re.compile(r"\b(per|built|birth|born)\b|/ (year|yr)")
_YEAR = re.compile(r"\b20\d\d\b(?! (?:head|hd|aus?|animal))")
_A_COUNT = re.compile(r"\b(inventory|census|herd|counts?)\b")
_CURE = "List the most that will be kept, old and new, and call the list Proposed."


def of_an_earlier_time(read: HerdList, rows: Sequence[Row], filed_on: date | None) -> Iterator[Problem]:
    """Without a filing date, any date beside the rows may be past."""
    if read.stage is HerdStage.PROPOSED:
        return
    table, sheet = read.table, read.table.sheet
    for at, heading in enumerate(table.headings):
        if _OF_A_TIME.search(words_of(heading)) and not _OF_SOMETHING_ELSE.search(words_of(heading)):
            cells = (cell for row in rows for cell in sheet.rows[row.index][at : at + 1])
            if at not in table.columns.values() and any(_may_be_past(cell, filed_on) for cell in cells):
                message = f"By the column {quoted(heading)}, these may be the animals of an earlier time."
                yield Problem(sheet.place(table.header, at), f"{message} {_CURE}")
    titles = (cell for cells in (*sheet.rows[: table.header], sheet.printed) for cell in cells)
    titles = (cell for cell in titles if _A_COUNT.search(words_of(cell)))
    heading = table.headings[table.columns["head"]] if "head" in table.columns else ""
    for name in (heading, sheet.name, *titles) if filed_on else ():
        if (years := _YEAR.findall(words_of(name))) and _may_be_past(max(years), filed_on):
            yield Problem(read.place, f"By {quoted(name)}, these may be the animals of an earlier time. {_CURE}")


def _may_be_past(cell: object, filed_on: date | None) -> bool:
    with suppress(ValueError):
        when = parse_date_or_year(cell)
        return filed_on is None or on_that_day(when, lambda day: day < filed_on) is True
    years = _YEAR.findall(words_of(cell))
    return bool(years) and (filed_on is None or int(max(years)) < filed_on.year)
