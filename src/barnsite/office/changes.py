"""How two versions of a document differ."""

import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from barnsite.core.schema import KeyPath
from barnsite.core.words import spaced
from barnsite.office.forms.fields import as_text
from barnsite.office.paths import Data, key_in_words, label_of, steps_in_words, title_of
from barnsite.office.schemas import Schema, format_name_of, schema_at

_Place: TypeAlias = tuple[str, ...]
"""The words for each step to a value."""
_BEGUN = "begun"
_STORED = re.compile(r"^[0-9a-f]{32}/")


@dataclass(frozen=True, slots=True)
class Change:
    """One answer that differs. An empty side did not have it."""

    place: str
    before: str
    after: str


def changes(before: Data, after: Data) -> list[Change]:
    old, new = (dict(_answers(data, format_name_of(data), (), ())) for data in (before, after))
    return [
        Change(steps_in_words(steps), old.get(steps, ""), new.get(steps, ""))
        for steps in new | old
        if old.get(steps) != new.get(steps) and not _is_filled_in(steps, old, new)
    ]


def _is_filled_in(steps: _Place, old: dict[_Place, str], new: dict[_Place, str]) -> bool:
    """Whether a block that was only begun has its first answers, which say so themselves."""
    return old.get(steps) == _BEGUN and steps not in new and any(other[: len(steps)] == steps for other in new)


def _answers(value: Any, format_name: str, path: KeyPath, steps: _Place) -> Iterator[tuple[_Place, str]]:
    """Every answer in words, under its place. The items of a list go by name, so that moving one changes nothing."""
    schema = schema_at(format_name, path)
    if schema.get("x-kind") == "geojson":
        yield from _drawings(value, steps[:-1] if path[-1] == "geojson" else steps)
    elif _is_event(value):
        details = {
            key_in_words(key): _in_words(item, schema_at(format_name, (*path, key)))
            for key, item in value.items()
            if key not in ("type", "date")
        }
        yield steps, as_text(details) or "recorded"
    elif isinstance(value, dict) and (value or not steps):
        for key, item in value.items():
            yield from _answers(item, format_name, (*path, key), (*steps, key_in_words(key)))
    elif isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        for position, (name, item) in enumerate(zip(_titles(value, path), value, strict=True)):
            yield from _answers(item, format_name, (*path, position), (*steps, name))
    elif path[-3::2] == ("confirmed", "id"):
        yield steps[:-1], "checked"
    elif isinstance(value, str) and _STORED.match(value):
        yield steps, f"{_STORED.sub('', value)} (version {value[:6]})"
    else:
        yield steps, _BEGUN if value == {} else "?" if value is None else _in_words(value, schema)


def _in_words(value: object, schema: Schema) -> str:
    is_choice = schema.get("items", schema).get("x-kind") == "choice"
    return spaced(as_text(value)) if is_choice else as_text(value)


def _drawings(geojson: Any, steps: _Place) -> Iterator[tuple[_Place, str]]:
    features = geojson.get("features") if isinstance(geojson, dict) else None
    for position, feature in enumerate(features if isinstance(features, list) else [geojson], 1):
        name = label_of(feature.get("properties")) if isinstance(feature, dict) else ""
        version = zlib.crc32(json.dumps(feature, sort_keys=True).encode())
        yield (*steps, name or f"no. {position}"), f"drawn (version {version:08x})"


def _titles(items: list[Any], path: KeyPath) -> list[str]:
    """The items' names or, unless each has its own, their numbers."""
    if not _has_own_names(items):
        return [f"no. {number}" for number in range(1, len(items) + 1)]
    return [spaced(_name(item)) if _is_event(item) else title_of((*path, n), item) for n, item in enumerate(items)]


def _has_own_names(items: list[Any]) -> bool:
    names = [_name(item) for item in items]
    return all(names) and len(set(names)) == len(names)


def _is_event(item: object) -> bool:
    return isinstance(item, dict) and "type" in item and "date" in item


def _name(item: Any) -> str:
    return f"{item['type']}, {item['date']}" if _is_event(item) else label_of(item)
