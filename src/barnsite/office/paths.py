"""Reaching into a document that is held as plain data."""

from collections.abc import Iterable
from typing import Any, TypeAlias
from urllib.parse import quote

from barnsite.core.schema import KeyPath
from barnsite.core.words import spaced, upper_first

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


def label_of(item: object) -> str:
    labels = (item.get(key) for key in _LABELS) if isinstance(item, dict) else ()
    return next((label.strip() for label in labels if isinstance(label, str) and label.strip()), "")


def path_of(key: str, data: Any) -> KeyPath:
    """Where the fact is that a review calls `key`, such as `structures.old pit.open`."""
    if not key:
        return ()
    if not isinstance(data, list):
        step, _, rest = key.partition(".")
        return step, *path_of(rest, value_at(data, (step,)))
    names = {str(position + 1): position for position in range(len(data))}
    names |= {label_of(item): position for position, item in enumerate(data) if label_of(item)}
    name = max((name for name in names if f"{key}.".startswith(f"{name}.")), key=len, default=None)
    return () if name is None else (names[name], *path_of(key[len(name) + 1 :], data[names[name]]))


def field_name(path: KeyPath) -> str:
    """The name of a value's field in a form, which is also its anchor in the page."""
    return ".".join(map(str, path))


def key_in_words(key: str) -> str:
    """`depth_ft` as `depth (ft)`."""
    name, _, ending = key.rpartition("_")
    words = f"{spaced(name)} ({_UNITS[ending]})" if name and ending in _UNITS else spaced(key)
    return words.replace("1000au", "at 1,000 animal units")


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
