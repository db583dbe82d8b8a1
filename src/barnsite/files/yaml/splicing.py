"""Changing some values of a YAML text, and leaving every other character as it was."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from barnsite.core.errors import InputError
from barnsite.files.yaml.reading import parse_yaml

_Splice = tuple[int, int, str]
_BARE = re.compile(r"(?!null$)[\w.][\w./-]*( [\w./-]+)*", re.IGNORECASE)


def spliced(text: str, wanted: dict[str, Any]) -> str | None:
    """The text, changed to hold the wanted data. None where that cannot be done, as when an alias shares a value."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    wanted = _as_read(wanted)
    splices = _splices(text, YAML(typ="safe", pure=True).compose(text), parse_yaml(text, "").data, wanted)
    # The later first, so that earlier places stay true. Of two at one place, the inner comes first in the text.
    for start, end, new in reversed(sorted(splices, key=lambda splice: splice[:2])):  # noqa: C413
        text = text[:start] + new + text[end:]
    try:
        return text if parse_yaml(text, "").data == wanted else None
    except InputError:
        return None


def _as_read(data: Any) -> Any:
    """With every scalar as text."""
    if isinstance(data, dict):
        return {key: _as_read(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_as_read(item) for item in data]
    return data if data is None or isinstance(data, str) else json.dumps(data)


def _splices(text: str, node: Node, old: Any, new: Any) -> Iterator[_Splice]:
    if old == new:
        return
    if not _goes_inside(node, old, new):
        yield node.start_mark.index, _end(text, node), _flow(new)
    elif isinstance(node, SequenceNode):
        for item, was, now in zip(node.value, old, new, strict=True):
            yield from _splices(text, item, was, now)
    else:
        yield from _in_mapping(text, node, old, new)


def _goes_inside(node: Node, old: Any, new: Any) -> bool:
    if isinstance(node, MappingNode):
        return isinstance(new, dict) and bool(old) and old.keys() <= new.keys()
    return isinstance(node, SequenceNode) and isinstance(new, list) and len(old) == len(new)


def _in_mapping(text: str, node: Any, old: dict[str, Any], new: dict[str, Any]) -> Iterator[_Splice]:
    written = {key.value: (key, value) for key, value in node.value}
    changed = [name for name in new if name not in old or old[name] != new[name]]
    for name in (name for name in changed if name in written):
        key, value = written[name]
        if _goes_inside(value, old[name], new[name]) or (value.start_mark.line == key.start_mark.line and old[name]):
            yield from _splices(text, value, old[name], new[name])
        else:
            yield key.end_mark.index, _end_of_entry(text, key, value), f": {_flow(new[name])}"
    end = _end_of_entry(text, *node.value[-1])
    for name in (name for name in changed if name not in written):
        if node.flow_style:
            yield end, end, f", {_flow(name)}: {_flow(new[name])}"
        else:
            line_end = (text + "\n").index("\n", end)
            yield line_end, line_end, f"\n{' ' * node.value[0][0].start_mark.column}{_flow(name)}: {_flow(new[name])}"


def _end(text: str, node: Any) -> int:
    """Where its own text ends. The parser's mark for a block takes in the comments after it."""
    if isinstance(node, ScalarNode) or node.flow_style:
        return int(node.end_mark.index)
    return _end_of_entry(text, *node.value[-1]) if isinstance(node, MappingNode) else _end(text, node.value[-1])


def _end_of_entry(text: str, key: Node, value: Any) -> int:
    """An empty value has no place of its own, so its entry ends at the colon."""
    if value.value == "" and not value.style:
        return text.find(":", key.end_mark.index) + 1
    return _end(text, value)


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    return value if value and _BARE.fullmatch(value) else json.dumps(value, ensure_ascii=False)
