"""The fields that each hold one answer. They keep what was typed; only the document's parsers read it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from django.http import QueryDict

from barnsite.core.parsers import is_none
from barnsite.core.schema import KeyPath
from barnsite.office.paths import Data, field_name, with_value

NONE = "none"
_SHORT = 20
DONT_KNOW = "Don\N{RIGHT SINGLE QUOTATION MARK}t know"


@dataclass(kw_only=True)
class Node:
    """A question, or a group of them."""

    template: ClassVar[str]
    path: KeyPath
    value: Any
    label: str
    hint: str = ""
    errors: list[str] = field(default_factory=list)
    needed: bool = False
    """Whether a finding waits for it."""
    asked: bool = True
    folded: bool = False

    @property
    def name(self) -> str:
        return field_name(self.path)

    def walk(self) -> Iterator["Node"]:
        yield self

    @property
    def matters(self) -> bool:
        """Whether it must not be hidden."""
        return any(node.value not in (None, {}, []) or node.errors or node.needed for node in self.walk())

    def read(self, post: QueryDict, data: Data) -> Data:
        """`data` with what was posted for this node."""
        raise NotImplementedError


@dataclass(kw_only=True)
class TextField(Node):
    template = "office/form/text.html"
    kind: str = "text"
    unit: str = ""
    takes_none: bool = False
    long: bool = False

    @property
    def text(self) -> str:
        return as_text(self.value)

    @property
    def is_short(self) -> bool:
        return self.kind in ("number", "date", "distance") and len(self.text) < _SHORT

    def read(self, post: QueryDict, data: Data) -> Data:
        typed = str(post.get(self.name, self.text)).replace("\r\n", "\n").strip()
        if typed == self.text.strip():
            return data
        changed: Data = with_value(data, self.path, self.stored(typed) if typed else None)
        return changed

    def stored(self, typed: str) -> object:
        return typed


def as_text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case Mapping():
            return "; ".join(f"{name}: {as_text(item) or '?'}" for name, item in value.items())
        case list():
            return "; ".join(map(as_text, value)) or NONE
    return str(value)


def _parts(typed: str) -> list[str]:
    return [part.strip() for part in typed.replace("\n", ";").split(";") if part.strip()]


@dataclass(kw_only=True)
class ListField(TextField):
    """Several values, set apart by semicolons."""

    def stored(self, typed: str) -> object:
        return typed if is_none(typed) else _parts(typed) or None


@dataclass(kw_only=True)
class PairsField(TextField):
    """Named values, as in `north: 40; east: 60`. Anything else stays text, for the parser to take or refuse."""

    lone_name: str = ""
    """The name that one value gets if it is typed without any."""

    @property
    def text(self) -> str:
        is_lone = isinstance(self.value, dict) and list(self.value) == [self.lone_name] and self.value[self.lone_name]
        return as_text(self.value[self.lone_name] if is_lone else self.value)

    def stored(self, typed: str) -> object:
        parts = _parts(typed)
        if self.lone_name and len(parts) == 1 and ":" not in typed and any(map(str.isdigit, typed)):
            return {self.lone_name: parts[0]}
        pairs = {name.strip(): value.strip() for name, _, value in (part.rpartition(":") for part in parts)}
        return pairs if pairs and len(pairs) == len(parts) and "" not in pairs else typed


@dataclass(kw_only=True)
class HeadField(TextField):
    """One kind of animal. Empty means that none is kept, and `?` that the number is not known."""

    group: str


@dataclass(kw_only=True)
class SelectField(TextField):
    template = "office/form/select.html"
    choices: Mapping[str, str]

    @property
    def options(self) -> list[tuple[str, str]]:
        """The choices, and the present answer even if it is not among them."""
        return list({**self.choices, self.text: self.choices.get(self.text, self.text)}.items())


@dataclass(kw_only=True)
class FlagField(SelectField):
    template = "office/form/flag.html"
    default: bool | None = None

    @property
    def text(self) -> str:
        value = self.default if self.value is None else self.value
        return {"true": "yes", "false": "no"}.get(text := as_text(value), text)

    def stored(self, typed: str) -> object:
        flag = {"yes": True, "no": False}.get(typed, typed)
        return None if flag is self.default else flag


@dataclass(kw_only=True)
class ChecksField(Node):
    template = "office/form/checks.html"
    choices: Mapping[str, str]

    @property
    def ticked(self) -> list[str]:
        return _parts(as_text(self.value))

    @property
    def options(self) -> list[tuple[str, str]]:
        return list(({name: name for name in self.ticked if name not in self.choices} | dict(self.choices)).items())

    def read(self, post: QueryDict, data: Data) -> Data:
        ticked = [name for name in post.getlist(self.name) if name]
        if self.name not in post or set(ticked) == set(self.ticked):
            return data
        chosen = [name for name in ticked if name != NONE]
        changed: Data = with_value(data, self.path, chosen or (NONE if ticked else None))
        return changed
