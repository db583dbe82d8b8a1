"""Loads a book of law from `data/<book>/`.

    book.toml            `title`, and `since`: the first day for which the book is encoded
    provisions/*.toml    ["ATCP 51.12(2)"] with summary, grade, treatment, topic, and any conditions
    values/*.toml        [storage_setback] with cite, summary, value, unit, comparator, grade, source
    readings/*.toml      [id] with cite, text

A `topic` at the top of a file holds for each provision that names no other.
An entry that changed is an array of tables, each with `since` or `until` (its last day in force). A value
with `rows` is a table: row `r` of table `t` becomes the value `t.r`, and may override any of its keys.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args

import tomli  # the compiled build of tomllib, which a cold start cannot afford

from barnsite.core.findings import Grade, Topic
from barnsite.law.entries import Provision, Reading, Treatment, Value, link

BookName: TypeAlias = Literal["siting", "costshare"]
BOOKS: tuple[BookName, ...] = get_args(BookName)

_DATA = Path(__file__).parent / "data"
_SHARED = ("topic",)


@dataclass(frozen=True, eq=False)
class Book:
    """Every version of every entry on one subject."""

    title: str
    since: date
    provisions: tuple[Provision, ...]
    values: tuple[Value[Any], ...]
    readings: tuple[Reading, ...]


@cache
def book(name: BookName) -> Book:
    folder = _DATA / name
    return Book(
        **_read(folder / "book.toml"),
        provisions=tuple(_provision(cite, keys) for cite, keys in _entries(folder / "provisions")),
        values=tuple(value for id_, keys in _entries(folder / "values") for value in _values(id_, keys)),
        readings=tuple(Reading(id_, **keys) for id_, keys in _entries(folder / "readings")),
    )


def _read(path: Path) -> dict[str, Any]:
    return tomli.loads(path.read_text("utf-8"), parse_float=Decimal)


def _entries(folder: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    for path in sorted(folder.glob("*.toml")):
        content = _read(path)
        shared = {key: content.pop(key) for key in _SHARED if key in content}
        for name, versions in content.items():
            for keys in versions if isinstance(versions, list) else [versions]:
                yield name, shared | keys


def _provision(cite: str, keys: dict[str, Any]) -> Provision:
    keys = {
        "url": link(cite),
        **keys,
        "summary": " ".join(filter(None, [keys["summary"], keys.get("conditions")])),
        "grade": Grade(keys["grade"]),
        "topic": Topic(keys["topic"]),
        "treatment": Treatment(keys["treatment"]),
    }
    return Provision(id=cite, cite=cite, **keys)


def _values(id_: str, keys: dict[str, Any]) -> Iterator[Value[Any]]:
    if rows := keys.pop("rows", None):
        for name, row in rows.items():
            own = row if isinstance(row, dict) else {"value": row}
            summary = f"{keys['summary']}: {own.get('summary', name)}"
            yield from _values(f"{id_}.{name}", keys | own | {"summary": summary})
        return
    value = keys.pop("value")
    keys = {"url": link(keys["cite"]), **keys, "grade": Grade(keys["grade"])}
    amount: Any = value if isinstance(value, date) else Decimal(value)
    yield Value(id=id_, amount=amount, **keys)
