"""Mutants of the books of law: each number, date and comparator moved by the smallest step."""

import re
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from decimal import Decimal
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeAlias
from unittest.mock import patch

from barnsite.law import in_force
from barnsite.law.books import BOOKS, Book, BookName, book
from barnsite.law.entries import Provision, Value
from tools.mutate.mutant import Mutant, Name, touched

DATA = Path("src/barnsite/law/data")
DAY = timedelta(1)
_NEIGHBORS = {
    "at_least": "more_than",
    "more_than": "at_least",
    "at_most": "less_than",
    "less_than": "at_most",
    "before": "on_or_before",
    "on_or_before": "before",
    "on_or_after": "more_than",
}
_HEADER = re.compile(r'\[+"?(?P<name>.+?)"?(?P<rows>\.rows)?\]+')
_KEY = re.compile(r'"?(?P<key>[^"=#]+?)"? = ')
_RANGE = re.compile(r"(?P<table>.+)\.(?P<first>\d+)-(?P<last>\d+)")

Entry: TypeAlias = Provision | Value[Any]
Edit: TypeAlias = tuple[object, str, object]
"""An entry, one of its fields, and what to put there."""
Change: TypeAlias = tuple[str, object, object, list[Edit], tuple[Hashable, ...]]
"""The key that changes, its old and new values, the edits and the clues."""


def law_mutants() -> Iterator[Mutant]:
    for name in BOOKS:
        law, path = book(name), (DATA / name / "book.toml").as_posix()
        line = Path(path).read_text("utf-8").splitlines().index(f"since = {law.since}") + 1
        for day in _steps(law.since):
            moved = Name(path, "the book", f"since = {law.since}", f"since = {day}")
            yield Mutant(moved, line, partial(_edit, [(law, "since", day)]), ((name, day), law.title))
        entries: list[Entry] = [*law.provisions, *law.values]
        places = [*_places(DATA / name / "provisions"), *_places(DATA / name / "values")]
        for entry, (path, lines) in zip(entries, places, strict=True):
            versions = [other for other in entries if other.id == entry.id]
            label = f"{entry.id} ({entry.since or entry.until})" if len(versions) > 1 else entry.id
            changes = (*_of_value(entry), *_of_range(entry, law), *_of_days(entry, versions, name))
            for key, old, new, edits, clues in changes:
                changed = Name(path, label, f"{key} = {old}", f"{key} = {new}")
                yield Mutant(changed, lines.get(key, lines[""]), partial(_edit, edits), clues, recalled=not entry.firm)


def _steps(amount: Any) -> tuple[Any, Any]:
    step = DAY if isinstance(amount, date) else Decimal(1).scaleb(amount.as_tuple().exponent)
    return amount - step, amount + step


def _of_value(entry: Entry) -> Iterator[Change]:
    if isinstance(entry, Value):
        for amount in _steps(entry.amount):
            yield "value", entry.amount, amount, [(entry, "amount", amount)], ((entry.id, amount), _read(entry))
        if neighbor := _NEIGHBORS.get(entry.comparator or ""):
            edits: list[Edit] = [(entry, "comparator", neighbor)]
            yield "comparator", entry.comparator, neighbor, edits, ((_read(entry), "at the limit"),)


def _of_range(entry: Entry, law: Book) -> Iterator[Change]:
    """A row such as `100-149` ends one sooner or later, and the next row begins to match."""
    if row := _RANGE.fullmatch(entry.id):
        table, first, last = row["table"], row["first"], int(row["last"])
        following = [value for value in law.values if value.id.startswith(f"{table}.{last + 1}-")]
        for end in (last - 1, last + 1):
            edits: list[Edit] = [(entry, "id", f"{table}.{first}-{end}")]
            edits += [(value, "id", value.id.replace(f".{last + 1}-", f".{end + 1}-")) for value in following]
            yield "end", last, end, edits, (_read(entry), *map(_read, following))


def _of_days(entry: Entry, versions: list[Entry], name: BookName) -> Iterator[Change]:
    """Where one version gives way to the next, the day of the change moves in both."""
    if entry.since:
        ended = [version for version in versions if version.until == entry.since - DAY]
        for day in _steps(entry.since):
            edits: list[Edit] = [(entry, "since", day), *((version, "until", day - DAY) for version in ended)]
            yield "since", entry.since, day, edits, ((name, min(day, entry.since)),)
    if entry.until and all(version.since != entry.until + DAY for version in versions):
        for day in _steps(entry.until):
            yield "until", entry.until, day, [(entry, "until", day)], ((name, max(day, entry.until)),)


def _edit(edits: list[Edit]) -> None:
    for entry, field, new in edits:
        object.__setattr__(entry, field, new)


def _places(folder: Path) -> Iterator[tuple[str, dict[str, int]]]:
    """For each entry, in the order of loading: its file, and the lines of its keys. Its own line has the key ""."""
    for path in sorted(folder.glob("*.toml")):
        lines = path.read_text("utf-8").splitlines()
        headers = [(at, header) for at, line in enumerate(lines) if (header := _HEADER.fullmatch(line))]
        with_rows = {header["name"] for _, header in headers if header["rows"]}
        for (start, header), (end, _) in pairwise([*headers, (len(lines), headers[0][1])]):
            keys = {key["key"]: at + 1 for at in range(start, end) if (key := _KEY.match(lines[at]))}
            if header["rows"]:
                yield from ((path.as_posix(), {"": line}) for line in keys.values())
            elif header["name"] not in with_rows:
                yield path.as_posix(), {"": start + 1, **keys}


def _read(entry: Entry) -> Hashable:
    return entry.id, entry.since, entry.until


@contextmanager
def watching_the_law() -> Iterator[None]:
    """Notes each day whose law is asked for, each value that is read, and each fact that lies at a limit."""
    of_day, holds_for = in_force._in_force, Value.holds_for

    def watch_day(name: BookName, on: date) -> Any:
        touched.update([(name, on), book(name).title])
        return of_day(name, on)

    def watch_read(holder: Any, field: str) -> Any:
        if field == "amount":
            touched.add(_read(holder))
        elif field == "since" and isinstance(holder, Book):
            touched.add(holder.title)
        return object.__getattribute__(holder, field)

    def watch_limit(value: Value[Any], fact: Any, *, limit: Any = None) -> Any:
        answer = holds_for(value, fact, limit=limit)
        if fact == (value.amount if limit is None else limit):
            touched.add((_read(value), "at the limit"))
        if limit is None:
            turning = (step for step in _steps(value.amount) if holds_for(value, fact, limit=step) != answer)
            touched.update((value.id, step) for step in turning)
        return answer

    with (
        patch.object(in_force, "_in_force", watch_day),
        patch.object(Value, "__getattribute__", watch_read),
        patch.object(Book, "__getattribute__", watch_read),
        patch.object(Value, "holds_for", watch_limit),
    ):
        yield
