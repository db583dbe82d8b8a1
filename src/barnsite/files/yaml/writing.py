"""Plain data as YAML that people can edit, and that barnsite reads back unchanged."""

import io
import re
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from barnsite.core.facts import Nil, Unknown
from barnsite.core.money import Money
from barnsite.core.words import plain
from barnsite.files.disk import write_bytes

_TAG = "tag:yaml.org,2002:"
_BARE = {
    "bool": re.compile(r"true|false"),
    "int": re.compile(r"0|-?[1-9]\d{0,14}", re.ASCII),
    "float": re.compile(r"-?(0|[1-9]\d{0,14})\.\d*[1-9]", re.ASCII),
    "timestamp": re.compile(r"\d{4}-\d\d-\d\d", re.ASCII),
}
"""Text that needs no quotes, since any reader gives it back as typed. `012` and `51.10` are not such text."""
_NEEDS_ESCAPE = re.compile("[\x85\N{LINE SEPARATOR}\N{PARAGRAPH SEPARATOR}]")


def write_yaml(path: Path, data: Mapping[str, Any], comment: str = "") -> None:
    write_bytes(path, yaml_text(data, comment).encode())


def yaml_text(data: Mapping[str, Any], comment: str = "") -> str:
    """Keys keep their order, and an unknown value is left empty. `comment` stands at the top."""
    yaml, text = YAML(pure=True), io.StringIO()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = 1_000_000
    text.writelines(f"# {line}".rstrip() + "\n" for line in comment.splitlines())
    yaml.serialize(_node(data), text)
    return text.getvalue()


def _node(value: object) -> Node:
    match value:
        case Mapping():
            return MappingNode(f"{_TAG}map", [(_node(key), _node(item)) for key, item in value.items()])
        case list() | tuple():
            all_numbers = all(isinstance(item, int | float | Decimal) for item in value)  # such as coordinates
            return SequenceNode(f"{_TAG}seq", [_node(item) for item in value], flow_style=all_numbers)
        case None | Unknown():
            return ScalarNode(f"{_TAG}null", "")
    text = _text(value)
    kind = next((kind for kind, pattern in _BARE.items() if pattern.fullmatch(text)), "str")
    return ScalarNode(_TAG + kind, text, style='"' if _NEEDS_ESCAPE.search(text) else None)


def _text(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case Decimal() | float():
            return plain(Decimal(str(value)))
        case Money():
            return plain(value.dollars)
        case Nil():
            return str(value.value)
        case date():
            return value.isoformat()
    return str(value)
