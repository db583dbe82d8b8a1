"""How two versions of a document differ, and how two people's changes are joined."""

import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from barnsite.office.forms.fields import as_text
from barnsite.office.paths import Data, key_in_words, label_of, steps_in_words

_STORED = re.compile(r"^[0-9a-f]{32}/")


@dataclass(frozen=True, slots=True)
class Change:
    """One answer that differs. An empty side did not have it."""

    place: str
    before: str
    after: str


def changes(before: Data, after: Data) -> list[Change]:
    old, new = dict(_answers(before, ())), dict(_answers(after, ()))
    return [
        Change(steps_in_words(steps), old.get(steps, ""), new.get(steps, ""))
        for steps in new | old
        if old.get(steps) != new.get(steps)
    ]


def _answers(value: Any, steps: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    """Every answer in words, under its place. The items of a list go by name, so that moving one changes nothing."""
    if steps and steps[-1] == "geojson":
        yield from _drawings(value, steps[:-1])
    elif _is_event(value):
        details = as_text({key: item for key, item in value.items() if key not in ("type", "date")})
        yield steps, details.replace("_", " ") or "recorded"
    elif isinstance(value, dict) and (value or not steps):
        for key, item in value.items():
            yield from _answers(item, (*steps, key_in_words(key)))
    elif isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        for name, item in _by_name(value).items():
            yield from _answers(item, (*steps, name))
    elif isinstance(value, str) and _STORED.match(value):
        yield steps, f"{_STORED.sub('', value)} (version {value[:6]})"
    else:
        yield steps, "begun" if value == {} else "?" if value is None else as_text(value)


def _drawings(geojson: Any, steps: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    features = geojson.get("features") if isinstance(geojson, dict) else None
    for position, feature in enumerate(features if isinstance(features, list) else [geojson], 1):
        name = label_of(feature.get("properties")) if isinstance(feature, dict) else ""
        version = zlib.crc32(json.dumps(feature, sort_keys=True).encode())
        yield (*steps, name or f"no. {position}"), f"drawn (version {version:08x})"


def _by_name(items: list[Any]) -> dict[str, Any]:
    names = [_name(item) for item in items]
    distinct = all(names) and len(set(names)) == len(names)
    return dict(zip(names if distinct else (f"no. {n}" for n in range(1, len(items) + 1)), items, strict=True))


def _is_event(item: object) -> bool:
    return isinstance(item, dict) and "type" in item and "date" in item


def _name(item: Any) -> str:
    return f"{item['type']}, {item['date']}".replace("_", " ") if _is_event(item) else label_of(item)


def joined(base: Any, mine: Any, theirs: Any) -> Any:
    """`theirs` with what I changed since `base`. Where both changed the same answer, mine stands."""
    if mine == base:
        return theirs
    if theirs == base:
        return mine
    if isinstance(mine, dict) and isinstance(theirs, dict):
        base = base if isinstance(base, dict) else {}
        values = {key: joined(base.get(key), mine.get(key), theirs.get(key)) for key in theirs | mine}
        return {key: value for key, value in values.items() if value is not None}
    if all(isinstance(side, list) and all(isinstance(item, dict) for item in side) for side in (base, mine, theirs)):
        named = [_by_name(side) for side in (base, mine, theirs)]
        if len({"no. 1" in side for side in named if side}) == 1:
            return list(joined(*named).values())
    return mine
