"""The fields that each hold one answer. They keep what was typed; only the document's parsers read it."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from django.http import QueryDict

from barnsite.core.findings import Outcome
from barnsite.core.parsers import is_none
from barnsite.core.schema import KeyPath
from barnsite.office.forms.splitting import as_typed, items_in, pairs_in
from barnsite.office.paths import Data, HeldAnswer, field_name, has_pairs_run_together, with_value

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
    objections: list[tuple[Outcome, str]] = field(default_factory=list)
    """What the review finds wrong with a readable answer."""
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

    @property
    def keypad(self) -> str:
        """The keyboard that a phone starts with, if not its letters."""
        return "decimal" if self.kind in ("number", "distance") and not re.search(r"[:;]", self.text) else ""

    @property
    def needs_reading_again(self) -> bool:
        return HeldAnswer.stored_in(self.value) is not None

    def read(self, post: QueryDict, data: Data) -> Data:
        typed = str(post.get(self.name, self.text)).replace("\r\n", "\n").strip()
        if typed == self.text.strip() and not self.needs_reading_again:
            return data
        changed: Data = with_value(data, self.path, self.stored(typed) if typed else None)
        return changed

    def stored(self, typed: str) -> object:
        return typed


def as_text(value: object) -> str:
    if held := HeldAnswer.stored_in(value):
        return held.typed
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


@dataclass(kw_only=True)
class ListField(TextField):
    """Several values in one box."""

    of_numbers: bool = False
    names: Collection[str] = ()
    """What the document calls its structures and the like, which a list of text may name."""

    def stored(self, typed: str) -> object:
        return typed if is_none(typed) else items_in(typed, are_numbers=self.of_numbers, names=self.names) or None


@dataclass(kw_only=True)
class PairsField(TextField):
    """Named values, as in `north: 40; east: 60`, or one value alone."""

    lone_name: str = ""
    """The name that one value gets if it is typed without any."""

    @property
    def text(self) -> str:
        if not isinstance(self.value, dict) or self.needs_reading_again:
            return as_text(self.value)
        if list(self.value) == [self.lone_name] and self.value[self.lone_name]:
            return as_text(self.value[self.lone_name])
        return as_text({as_typed(name): value for name, value in self.value.items()})

    @property
    def needs_reading_again(self) -> bool:
        return super().needs_reading_again or has_pairs_run_together(self.value)

    def stored(self, typed: str) -> object:
        try:
            pairs = pairs_in(typed, are_distances=self.kind == "distance")
        except ValueError as cause:
            return HeldAnswer(typed, str(cause)).stored
        is_lone_figure = isinstance(pairs, str) and any(map(str.isdigit, pairs))
        return {self.lone_name: pairs} if self.lone_name and is_lone_figure else pairs


@dataclass(kw_only=True)
class HeadField(TextField):
    """One kind of animal. Empty means that none is kept, and `?` that the number is not known."""

    group: str

    @property
    def keypad(self) -> str:
        return "numeric"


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
    def has_long_words(self) -> bool:
        """Whether its choices are sentences, which read best one below another."""
        return any(words.endswith(".") for words in self.choices.values())

    @property
    def ticked(self) -> list[str]:
        return items_in(as_text(self.value), are_numbers=False)

    @property
    def options(self) -> list[tuple[str, str]]:
        return list(({name: name for name in self.ticked if name not in self.choices} | dict(self.choices)).items())

    def read(self, post: QueryDict, data: Data) -> Data:
        ticked = [name for name in post.getlist(self.name) if name]
        if self.name not in post or set(ticked) == set(self.ticked):
            return data
        chosen = [name for name in ticked if name != NONE]
        answer: object = chosen or (NONE if ticked else None)
        if chosen and NONE in ticked and self.ticked != [NONE]:
            answer = HeldAnswer(as_text(ticked), "None is ticked together with others. Untick one or the other.").stored
        changed: Data = with_value(data, self.path, answer)
        return changed
