"""YAML, read as plain data in which every scalar stays text.

Keeping text lets one parser decide what each key's value means, so that `012`, `51.10` and `no` arrive as typed.
"""

import re
from collections.abc import Iterator
from itertools import islice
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
_OF_A_QUESTION_MARK = "Leave a value empty if it is not known, or put its ? in quotes."
_CURES = {
    "cannot start any token": "Indent with spaces, not tabs, and put text that starts with >, @, % or ` in quotes.",
    "mapping values are not allowed": "Check the indentation, and put text that holds a colon in quotes.",
    "mapping keys are not allowed": _OF_A_QUESTION_MARK,
    "found '?'": _OF_A_QUESTION_MARK,
    "expected comment or line break": "Put text that starts with > or | in quotes, or write over 500.",
    "escape": "Write a Windows path with / or in single quotes.",
    "hexdecimal": "Write a Windows path with / or in single quotes.",
    "tab character": "Indent with spaces, not tabs.",
}
_USUAL_CURE = "Check the indentation, brackets and quotes here and just above."
_LINE_END = re.compile("[\n\x85\u2028\u2029]")
_NUMBER_SIGN = re.compile(r" #(\d|[A-Z]\d*\b(?! [a-z])| \d{1,3}[A-Za-z]?$)")
"""The rest of a name like `Barn #2`, which YAML takes for a comment."""
_HERD = re.compile(r"^herd:.*\n(?:(?:[ #].*)?\r?\n)*", re.MULTILINE)
_COUNT_BEHIND_A_SIGN = re.compile(r"^ *# *(?P<animal>\w+): *[1-9]", re.MULTILINE)
"""A line of the starter's herd that was filled in, and that still has its #."""
_THOUSANDS = re.compile(r"\D{0,5}[1-9]\d{0,2}(,\d{3})+(?![\d,])(\.\d+)?(\D.*)?")
_WRITTEN_DATE = re.compile(r"\W?[A-Za-z]+\.? \d\d?(st|nd|rd|th)?, ?\d{4}\W?")
_OF_POSITIONS = frozenset({"coordinates", "bbox"})
_CHARACTERS_A_VALUE = 100
"""A long text counts as several values, or its aliases would be cheap to write and dear to read."""


def read_yaml(path: Path) -> Source:
    return parse_yaml(decode(read_bytes(path, limits.DOCUMENT_BYTES), path), str(path))


def parse_yaml(text: str, name: str) -> Source:
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    try:
        return _built(text, name)
    except YAMLError as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        line = mark.line if mark else text.count("\n", 0, getattr(error, "position", 0))
        cure = next((cure for sign, cure in _CURES.items() if sign in str(cause)), _USUAL_CURE)
        cause = cause or "it holds a control character"
        raise refusal(f"{name}:{line + 1}", f"This is not valid YAML: {cause}. {cure}") from None


def _built(text: str, name: str) -> Source:
    """The quick parser knows only YAML 1.1, in which no bare text inside brackets may hold a colon or a `?`."""
    try:
        return _Builder(text, name, pure=False).build()
    except YAMLError as error:
        context, cause = str(getattr(error, "context", "")), str(getattr(error, "problem", ""))
        if "flow" not in context and "unexpected ':'" not in cause:
            raise
    return _Builder(text, name, pure=True).build()


class _Builder:
    """Turns the parser's events into data, within the limits of depth and size."""

    def __init__(self, text: str, name: str, *, pure: bool) -> None:
        self._events = YAML(typ="safe", pure=pure).parse(text)
        self._source = Source(name, None)
        self._text = text
        self._lines = _LINE_END.split(text) if " #" in text else []
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        """Each one's value, size and depth."""
        self._problems: list[Problem] = []
        self._size = self._deepest = 0

    def build(self) -> Source:
        for event in self._events:
            if not isinstance(event, events.NodeEvent) or _is_null(event):
                continue
            if self._source.data is not None:
                self._stop(event, "A second document starts here. Keep one to a file.")
            self._source.places[()] = self._place(event)
            self._source.data = self._value(event, ())
        if problems := [*self._problems, *islice(_counts_left_as_comments(self._text, self._source), limits.PROBLEMS)]:
            raise InputError(problems)
        return self._source

    def _value(self, event: Any, path: KeyPath) -> Any:
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self._anchors:
                self._stop(event, f"*{event.anchor} refers to nothing above. Put text that starts with * in quotes.")
            value, size, depth = self._anchors[event.anchor]
            self._grow(event, size, len(path) + depth)
            return value
        if event.tag and not str(event.tag).startswith("tag:yaml.org"):
            self._complain(event, "YAML drops a word that starts with !. Put the text in quotes.")
        size_before, deepest_before, self._deepest = self._size, self._deepest, 0
        self._grow(event, 1 + len(getattr(event, "value", "")) // _CHARACTERS_A_VALUE, len(path))
        if isinstance(event, events.ScalarEvent):
            value = self._scalar(event)
        else:
            value = self._list(path) if isinstance(event, events.SequenceStartEvent) else self._mapping(path)
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - size_before, self._deepest - len(path)
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _scalar(self, event: Any) -> str | None:
        end = event.end_mark
        is_cut = end.line < len(self._lines) and _NUMBER_SIGN.match(self._lines[end.line], end.column)
        if is_cut and not event.style and (not event.value or any(map(str.isalpha, event.value))):
            cure = "Put the whole value in straight quotes or, if a comment is meant, two spaces before the #."
            self._complain(event, f"YAML drops everything from the # on, which leaves {quoted(event.value)}. {cure}")
        return None if _is_null(event) else event.value

    def _list(self, path: KeyPath) -> list[Any]:
        items: list[Any] = []
        before, of_positions = None, not _OF_POSITIONS.isdisjoint(path)
        while not isinstance(event := next(self._events), events.SequenceEndEvent):
            if not of_positions and (whole := _rejoined(before, event)):
                cure = "Put it in quotes if it is one, or each in quotes if they are two."
                self._complain(event, f"Inside [ ], {quoted(whole)} could be one value or two. {cure}")
            self._source.places[(*path, len(items))] = self._place(event)
            items.append(self._value(event, (*path, len(items))))
            before = event
        return items

    def _mapping(self, path: KeyPath) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        before: Any = None
        while not isinstance(event := next(self._events), events.MappingEndEvent):
            if not isinstance(event, events.ScalarEvent):
                self._stop(event, "A key must be plain text.")
            key = event.value if event.style else event.value.removesuffix(":")  # as in {road:, well: 50}
            inner, given = (*path, fold(key)), next(self._events)
            self._source.places[inner] = self._place(event)
            value = self._value(given, inner)
            if value is None and (whole := _rejoined(before, event)):
                own[next(reversed(own))] = before.value = whole
                before.end_mark = event.end_mark
                continue
            before = None
            if value is None and ":" in key and not event.style:
                self._complain(event, f"{quoted(key)} needs a space after its colon.")
            elif key == "<<":
                merged = self._merged(event, value) | merged
            elif key in own:
                self._complain(event, f"{quoted(key)} is given twice. Keep one.")
            else:
                own[key], before = value, given
        return merged | own

    def _merged(self, event: Any, value: Any) -> dict[str, Any]:
        blocks = value if isinstance(value, list) else [value]
        if not all(isinstance(block, dict) for block in blocks):
            self._stop(event, "<< takes a set of keys, such as *name.")
        return {key: item for block in reversed(blocks) for key, item in block.items()}

    def _grow(self, event: Any, size: int, depth: int) -> None:
        self._size, self._deepest = self._size + size, max(self._deepest, depth)
        if depth > limits.DOCUMENT_DEPTH:
            self._stop(event, f"The file nests deeper than the limit of {limits.DOCUMENT_DEPTH} levels.")
        if self._size > limits.DOCUMENT_VALUES:
            self._stop(
                event, f"The file holds more than the limit of {limits.DOCUMENT_VALUES:,} values, aliases counted."
            )

    def _place(self, event: Any) -> str:
        return f"{self._source.name}:{event.start_mark.line + 1}"

    def _complain(self, event: Any, message: str) -> None:
        if len(self._problems) == limits.PROBLEMS:
            self._stop(event, "The lines below were not checked. Correct those above first.")
        self._problems.append(Problem(self._place(event), message))

    def _stop(self, event: Any, message: str) -> NoReturn:
        raise InputError([*self._problems, Problem(self._place(event), message)])


def _counts_left_as_comments(text: str, source: Source) -> Iterator[Problem]:
    """The rest of the herd would pass for all of it."""
    herd = source.data.get("herd") if isinstance(source.data, dict) else None
    if not isinstance(herd, dict) or not (block := _HERD.search(text + "\n")):
        return
    for count in _COUNT_BEHIND_A_SIGN.finditer(text, *block.span()):
        from barnsite.siting.documents.animals import SPECIES  # few files come this far

        if count["animal"] in SPECIES and count["animal"] not in herd:
            line = text.count("\n", 0, count.start()) + 1
            cure = "Remove the # if these animals will be kept, and delete the line if not."
            yield Problem(f"{source.name}:{line}", f"This count is not read, since its line starts with #. {cure}")


def _rejoined(first: Any, second: Any) -> str | None:
    """The number or date that a comma inside brackets has split in two, as in `{sow: 1,200}`."""
    if not all(isinstance(half, events.ScalarEvent) and not (half.style or half.anchor) for half in (first, second)):
        return None
    gap = second.start_mark.column - first.end_mark.column
    if second.start_mark.line != first.end_mark.line or gap not in (1, 2) or len(first.value) > _CHARACTERS_A_VALUE:
        return None
    whole = f"{first.value}{', '[:gap]}{second.value}"
    is_number = second.value[:3].isdigit() and first.value[-1:].isdigit() and _THOUSANDS.fullmatch(whole)
    return whole if is_number or _WRITTEN_DATE.fullmatch(whole) else None


def _is_null(event: Any) -> bool:
    return isinstance(event, events.ScalarEvent) and not event.style and event.value in _NULLS
