"""Reaching into a document that is held as plain data."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias
from urllib.parse import quote

from barnsite.core.schema import KeyPath
from barnsite.core.words import spaced, upper_first
from barnsite.costshare.practices import id_in_words
from barnsite.law.confirmations import entries
from barnsite.office.schemas import Schema, format_name_of, keys_in, schema_at

Data: TypeAlias = dict[str, Any]
_LABELS = ("id", "name", "authority", "covers")
"""The keys by which an item of a list goes in a `Need`'s key."""
_UNITS = {"ft": "ft", "sqft": "sq ft", "cuft": "cu ft", "usd": "dollars", "au": "animal units", "pct": "%"}


def value_at(data: Any, path: KeyPath) -> Any:
    for step in path:
        if isinstance(step, int):
            data = data[step] if isinstance(data, list) and step < len(data) else None
        else:
            data = data.get(step) if isinstance(data, dict) else None
    return data


def with_value(data: Any, path: KeyPath, value: object) -> Any:
    """A copy in which `value` stands at `path`. None takes the key, or the item of a list, away."""
    if not path:
        return value
    step, inner = path[0], with_value(value_at(data, path[:1]), path[1:], value)
    if isinstance(step, int):
        items = data if isinstance(data, list) else []
        return [*items[:step], *([] if inner is None else [inner]), *items[step + 1 :]]
    block = data if isinstance(data, dict) else {}
    return {key: item for key, item in block.items() if key != step} if inner is None else block | {step: inner}


class HeldAnswer(NamedTuple):
    """An answer that a form refused. It is saved as it was typed, with the reason, in a form that no key takes."""

    typed: str
    reason: str

    @property
    def stored(self) -> object:
        return [self._asdict()]

    @classmethod
    def stored_in(cls, value: object) -> "HeldAnswer | None":
        match value:
            case [{"typed": str(typed), "reason": str(reason)}]:
                return cls(typed, reason)
        return None


def has_pairs_run_together(value: object) -> bool:
    """Release 0.1.0 saved `north: 40, east: 300` as one distance of 300, under the name `north: 40, east`."""
    return isinstance(value, dict) and any(re.search(r":\s*\$?\d.*[\s,]\S", str(name)) for name in value)


def label_of(item: object) -> str:
    labels = (item.get(key) for key in _LABELS) if isinstance(item, dict) else ()
    return next((label.strip() for label in labels if isinstance(label, str) and label.strip()), "")


def earlier_position(items: list[Data], position: int, earlier: list[Data]) -> int | None:
    """Where an item stood in an earlier version of its list: by its name or, if it was only renamed, by its place."""
    names, earlier_names = (list(map(label_of, each)) for each in (items, earlier))
    name = names[position]
    if len(names) == len(earlier_names) and (earlier_names[position] == name or _differ_in_one(names, earlier_names)):
        return position
    return earlier_names.index(name) if name and name in earlier_names else None


def _differ_in_one(names: list[str], others: list[str]) -> bool:
    return sum(one != other for one, other in zip(names, others, strict=True)) == 1


def title_of(path: KeyPath, item: object) -> str:
    """What a page calls the item of a list at `path`. Empty if it has no name yet."""
    match path[-2:-1], item:
        case ("confirmed",), _:
            return entry_in_words(label_of(item))
        case ("practices",), dict(practice):
            return id_in_words(label_of(practice), practice.get("practice"))
    return label_of(item)


def entry_in_words(id_: str) -> str:
    """A legal value or a provision by its summary and its citation, in place of its id."""
    entry = entries().get(id_)
    return f"{entry.summary.removesuffix('.')} ({entry.cite})" if entry else id_


def path_of(key: str, data: Data) -> KeyPath:
    """Where the fact is that a review calls `key`, such as `structures.old pit.open`.

    A user's own name may hold dots, so the key is read in each way that the format and the data allow. If no
    reading takes in the whole key, the result is the nearest block around the fact.
    """
    return min(_readings(key, data, format_name_of(data), ()), key=lambda reading: len(reading[1]))[0]


def _readings(key: str, data: Data, format_name: str, at: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    """Each path that `key` may begin with, from `at`, and what is then left of the key. The likeliest come first."""
    for name, step in _first_steps(key, value_at(data, at), format_name, schema_at(format_name, at)) if key else ():
        if f"{key}.".startswith(f"{name}."):
            yield from _readings(key[len(name) + 1 :], data, format_name, (*at, step))
    yield at, key


def _first_steps(key: str, value: object, format_name: str, schema: Schema) -> Iterable[tuple[str, str | int]]:
    """How each step into a value is spelled in a key, with the step itself."""
    if isinstance(value, list):
        positions = {str(position + 1): position for position in range(len(value))}
        positions |= {label_of(item): position for position, item in enumerate(value) if label_of(item)}
        return sorted(positions.items(), key=lambda named: -len(named[0]))
    if schema.get("x-kind") == "list":
        return ()
    if declared := keys_in(format_name, schema):
        return ((name, name) for name in declared)
    inner = schema.get("additionalProperties")
    if not (isinstance(inner, Mapping) and inner.get("x-kind") == "block"):
        return [(key, key)]
    held = sorted(value, key=len, reverse=True) if isinstance(value, dict) else []
    declared = keys_in(format_name, inner)
    before_a_key = (
        key[:end] for end, letter in enumerate(key) if letter == "." and key[end + 1 :].partition(".")[0] in declared
    )
    return ((name, name) for name in (*held, *before_a_key, key))


def field_name(path: KeyPath) -> str:
    """The name of a value's field in a form, which is also its anchor in the page."""
    return ".".join(map(str, path))


def key_in_words(key: str) -> str:
    """`depth_ft` as `depth (ft)`."""
    name, _, ending = key.rpartition("_")
    words = f"{spaced(name)} ({_UNITS[ending]})" if name and ending in _UNITS else spaced(key)
    return words.replace("1000au", "at 1,000 animal units")


def place_in_words(path: KeyPath, data: Data) -> str:
    """A value's place for people: `Structures > pit > shape > depth (ft)`."""
    steps = [
        key_in_words(step)
        if isinstance(step, str)
        else title_of(path[:end], value_at(data, path[:end])) or f"no. {step + 1}"
        for end, step in enumerate(path, 1)
    ]
    return steps_in_words(steps)


def steps_in_words(steps: Iterable[str]) -> str:
    words = " \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} ".join(steps)
    return upper_first(words)


def items_at(data: Data, key: str) -> list[Data]:
    """The blocks of a list, of which there are none if it is unknown or `none`."""
    items = data.get(key)
    return items if isinstance(items, list) else []


def anchor(path: KeyPath) -> str:
    """The end of an address that leads to a value's field."""
    return f"#{quote(field_name(path))}"
