"""YAML, read as plain data in which every scalar stays text.

Keeping text lets one parser decide what each key's value means, so that `012`, `51.10` and `no` arrive as typed.
"""

from pathlib import Path
from typing import Any, NoReturn

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from barnsite.core import limits
from barnsite.core.errors import InputError, Problem, refusal
from barnsite.core.schema import KeyPath
from barnsite.core.words import fold, quoted
from barnsite.files.disk import decode, read_bytes
from barnsite.files.source import Source

_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_CURES = {
    "cannot start any token": "Indent with spaces, not tabs, and put text that starts with @, % or ` in quotes.",
    "mapping values are not allowed": "Check the indentation, and put text that holds a colon in quotes.",
    "escape": "Write a Windows path with / or in single quotes.",
    "hexdecimal": "Write a Windows path with / or in single quotes.",
    "tab character": "Indent with spaces, not tabs.",
}
_USUAL_CURE = "Check the indentation, brackets and quotes here and just above."


def read_yaml(path: Path) -> Source:
    return parse_yaml(decode(read_bytes(path, limits.DOCUMENT_BYTES), path), str(path))


def parse_yaml(text: str, name: str) -> Source:
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    try:
        return _Builder(text, name).build()
    except YAMLError as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        line = mark.line if mark else text.count("\n", 0, getattr(error, "position", 0))
        cure = next((cure for sign, cure in _CURES.items() if sign in str(cause)), _USUAL_CURE)
        cause = cause or "it holds a control character"
        raise refusal(f"{name}:{line + 1}", f"This is not valid YAML: {cause}. {cure}") from None


class _Builder:
    """Turns the parser's events into data, within the limits of depth and size."""

    def __init__(self, text: str, name: str) -> None:
        self._events = YAML(typ="safe").parse(text)
        self._source = Source(name, None)
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._problems: list[Problem] = []
        self._size = 0

    def build(self) -> Source:
        for event in self._events:
            if not isinstance(event, events.NodeEvent) or _is_null(event):
                continue
            if self._source.data is not None:
                self._stop(event, "A second document starts here. Keep one to a file.")
            self._source.places[()] = self._place(event)
            self._source.data = self._value(event, ())
        if self._problems:
            raise InputError(self._problems)
        return self._source

    def _value(self, event: Any, path: KeyPath) -> Any:
        if len(path) > limits.DOCUMENT_DEPTH:
            self._stop(event, f"The file nests deeper than the limit of {limits.DOCUMENT_DEPTH} levels.")
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self._anchors:
                self._stop(event, f"*{event.anchor} refers to nothing above. Put text that starts with * in quotes.")
            value, size = self._anchors[event.anchor]
            self._grow(event, size)
            return value
        size_before = self._size
        self._grow(event, 1)
        if isinstance(event, events.ScalarEvent):
            value = None if _is_null(event) else event.value
        else:
            value = self._list(path) if isinstance(event, events.SequenceStartEvent) else self._mapping(path)
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - size_before
        return value

    def _list(self, path: KeyPath) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self._events), events.SequenceEndEvent):
            self._source.places[(*path, len(items))] = self._place(event)
            items.append(self._value(event, (*path, len(items))))
        return items

    def _mapping(self, path: KeyPath) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        while not isinstance(event := next(self._events), events.MappingEndEvent):
            if not isinstance(event, events.ScalarEvent):
                self._stop(event, "A key must be plain text.")
            key, inner = event.value, (*path, fold(event.value))
            self._source.places[inner] = self._place(event)
            value = self._value(next(self._events), inner)
            if key == "<<":
                merged = self._merged(event, value) | merged
            elif key in own:
                self._problems.append(Problem(self._place(event), f"{quoted(key)} is given twice. Keep one."))
            else:
                own[key] = value
        return merged | own

    def _merged(self, event: Any, value: Any) -> dict[str, Any]:
        blocks = value if isinstance(value, list) else [value]
        if not all(isinstance(block, dict) for block in blocks):
            self._stop(event, "<< takes a set of keys, such as *name.")
        return {key: item for block in reversed(blocks) for key, item in block.items()}

    def _grow(self, event: Any, size: int) -> None:
        self._size += size
        if self._size > limits.DOCUMENT_VALUES:
            self._stop(
                event, f"The file holds more than the limit of {limits.DOCUMENT_VALUES:,} values, aliases counted."
            )

    def _place(self, event: Any) -> str:
        return f"{self._source.name}:{event.start_mark.line + 1}"

    def _stop(self, event: Any, message: str) -> NoReturn:
        raise InputError([*self._problems, Problem(self._place(event), message)])


def _is_null(event: Any) -> bool:
    return isinstance(event, events.ScalarEvent) and not event.style and event.value in _NULLS
