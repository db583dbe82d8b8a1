"""The kinds of question that the interview asks. Each is one screen."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from django.http import QueryDict

from barnsite.core import parsers
from barnsite.core.errors import Problem
from barnsite.core.schema import KeyPath
from barnsite.core.words import upper_first
from barnsite.office.cases import layouts
from barnsite.office.forms.document import DocumentForm
from barnsite.office.forms.fields import NONE, ChecksField, Node, SelectField, TextField
from barnsite.office.forms.groups import Group
from barnsite.office.forms.layout import Label, Layout
from barnsite.office.paths import Data, value_at, with_value

ANSWER = "answer"
"""The name of the one field of a question that is not a form for the application's own keys."""


class AnswerError(ValueError):
    """What was sent cannot be taken as an answer. Nothing is saved."""


def is_within(path: KeyPath, blocks: Iterable[KeyPath]) -> bool:
    return any(path[: len(block)] == block for block in blocks)


def with_values(data: Data, values: Mapping[KeyPath, object]) -> Data:
    for path, value in values.items():
        data = with_value(data, path, value)
    return data


@dataclass(frozen=True, slots=True)
class Showing:
    """What a question is drawn from."""

    data: Data
    needs: Collection[KeyPath]
    problems: Sequence[Problem] = ()
    sent: QueryDict | None = None
    """What was posted, if it has to be shown again."""


@dataclass(frozen=True, kw_only=True)
class Question:
    template: ClassVar[str]
    id: str
    title: str
    paths: tuple[KeyPath, ...]
    """The facts that it asks for."""
    spares: tuple[KeyPath, ...] = ()
    """Other facts that its answer may make needless."""
    lead: str = ""
    skip: str = "I don\N{RIGHT SINGLE QUOTATION MARK}t know"
    """The words of the button that leaves it unanswered. Empty if there is no going on without it."""
    link: tuple[str, str] | None = None
    """Another way to answer: its words, and the name of a step of the application or `map`."""

    @property
    def facts(self) -> tuple[KeyPath, ...]:
        """Every fact that its answer gives."""
        return self.paths

    def bears_on(self, need: KeyPath) -> bool:
        return is_within(need, (*self.facts, *self.spares))

    def is_open(self, data: Data, needs: Collection[KeyPath]) -> bool:
        """Whether it has something left to ask."""
        return all(value_at(data, path) is None for path in self.paths)

    def context(self, showing: Showing) -> dict[str, Any]:
        raise NotImplementedError

    def read(self, post: QueryDict, data: Data) -> Data:
        raise NotImplementedError

    def answer_in(self, data: Data) -> str:
        """Its answer in a few words; empty if it has none."""
        raise NotImplementedError

    def given_in(self, data: Data) -> list[KeyPath]:
        """The facts that hold its answer."""
        return [path for path in self.facts if value_at(data, path) is not None]

    def skipped(self, post: QueryDict, data: Data) -> Data:
        """The application once the user has said that the rest is not known. What stands typed is kept."""
        return self.read(post, data)

    def promise_in(self, data: Data) -> str:
        """What its answer says that the application will hold."""
        return ""


@dataclass(frozen=True, slots=True)
class Option:
    words: str
    sets: Mapping[KeyPath, object] = field(default_factory=dict)
    """Nothing, where the facts are then asked one by one."""
    hint: str = ""
    promise: str = ""

    def is_chosen_in(self, data: Data) -> bool:
        return bool(self.sets) and all(_holds(value_at(data, path), value) for path, value in self.sets.items())


def _holds(held: object, value: object) -> bool:
    """Whether `held` says all that `value` does."""
    if isinstance(value, dict):
        return isinstance(held, dict) and all(_holds(held.get(key), inner) for key, inner in value.items())
    if isinstance(value, list):
        return isinstance(held, list) and len(held) == len(value) and all(map(_holds, held, value))
    return held == value


@dataclass(frozen=True, kw_only=True)
class Pick(Question):
    """One choice that may settle several facts. None is chosen beforehand, and each says all that it sets."""

    template = "cases/interview/pick.html"
    ask: str
    options: Mapping[str, Option]
    points: Sequence[str] = ()
    """A list that the question is about."""

    def context(self, showing: Showing) -> dict[str, Any]:
        return {"chosen": showing.sent.get(ANSWER) if showing.sent else self._chosen(showing.data)}

    def read(self, post: QueryDict, data: Data) -> Data:
        if (name := str(post.get(ANSWER))) not in self.options:
            raise AnswerError("Choose one of the answers.")
        return data if name == self._chosen(data) else with_values(self.skipped(post, data), self.options[name].sets)

    def given_in(self, data: Data) -> list[KeyPath]:
        return list(self.options[name].sets) if (name := self._chosen(data)) else []

    def skipped(self, post: QueryDict, data: Data) -> Data:
        return with_values(data, dict.fromkeys(self.given_in(data)))

    def answer_in(self, data: Data) -> str:
        return self.options[name].words if (name := self._chosen(data)) else ""

    def promise_in(self, data: Data) -> str:
        return self.options[name].promise if (name := self._chosen(data)) else ""

    def _chosen(self, data: Data) -> str:
        return next((name for name, option in self.options.items() if option.is_chosen_in(data)), "")


@dataclass(frozen=True, kw_only=True)
class Fill(Question):
    """Some of the application's own fields. Only those that are needed or answered are shown."""

    template = "cases/interview/fill.html"
    labels: Mapping[str, str | Label] = field(default_factory=dict)
    layout: Layout = layouts.APPLICATION
    copies: Mapping[KeyPath, KeyPath] = field(default_factory=dict)
    """Facts that get the same answer as one of `paths`, as the title says."""
    instead: tuple[KeyPath, ...] = ()
    """Fields that may be filled in place of the others."""
    asks_all: bool = False
    """Whether each field is shown, though no finding waits for it by name."""
    unlabelled: str = ""
    """The label for a field of which the format says nothing, such as the distance to one named road."""

    @property
    def facts(self) -> tuple[KeyPath, ...]:
        return (*self.paths, *self.copies, *self.instead)

    def is_open(self, data: Data, needs: Collection[KeyPath]) -> bool:
        if self.asks_all:
            return super().is_open(with_values(data, dict.fromkeys(self._bounds_in(data))), needs)
        return any(is_within(need, self.facts) for need in needs)

    def context(self, showing: Showing) -> dict[str, Any]:
        showing = replace(showing, data=with_values(showing.data, dict.fromkeys(self._bounds_in(showing.data))))
        wanted = {self.copies.get(need, need) for need in showing.needs}
        shown = [
            node
            for node in self._nodes(self.paths, showing.data, showing.problems)
            if self.asks_all or node.matters or any(is_within(need, [node.path]) for need in wanted)
        ]
        others = self._nodes(self.instead, showing.data, showing.problems)
        nodes = shown or self._nodes(self.paths, showing.data)
        return {
            "nodes": nodes,
            "others": others,
            "others_matter": any(node.matters for node in others),
            "shows_problems": any(each.errors for node in (*nodes, *others) for each in node.walk()),
        }

    def read(self, post: QueryDict, data: Data) -> Data:
        """A bound is not shown, and stays unless an exact answer takes its place."""
        bounds = self._bounds_in(data)
        answered = exact = with_values(data, dict.fromkeys(bounds))
        for path in (*self.paths, *self.instead):
            answered = self._form(path, answered).read(post)
        for copy, path in self.copies.items():
            answer, held = value_at(answered, path), value_at(exact, copy)
            if answer != held and (held is None or answer != value_at(exact, path)):
                answered = with_value(answered, copy, answer)
        return with_values(answered, {path: each for path, each in bounds.items() if value_at(answered, path) is None})

    def _bounds_in(self, data: Data) -> dict[KeyPath, object]:
        held = {path: value_at(data, path) for path in self.facts}
        return {path: value for path, value in held.items() if Nearest.figure_of(value) or Newest.figure_of(value)}

    def answer_in(self, data: Data) -> str:
        nodes = (each for node in self._nodes((*self.paths, *self.instead), data) for each in node.walk())
        return "; ".join(filter(None, map(_in_words, nodes)))

    def _form(self, path: KeyPath, data: Data, problems: Sequence[Problem] = ()) -> DocumentForm:
        layout = replace(self.layout, labels={**self.layout.labels, **self.labels})
        return DocumentForm("application", data, [str(path[-1])], at=path[:-1], layout=layout, problems=problems)

    def _nodes(self, paths: Iterable[KeyPath], data: Data, problems: Sequence[Problem] = ()) -> list[Node]:
        nodes = (node for path in paths for node in self._form(path, data, problems).root.children)
        return [node if node.label else replace(node, label=self.unlabelled) for node in nodes]


@dataclass(frozen=True, kw_only=True)
class InGallons(Fill):
    """Its first field is a volume, which farmers know in gallons. The application takes a bare number as cubic feet."""

    def context(self, showing: Showing) -> dict[str, Any]:
        context = super().context(replace(showing, data=self._with_unit(showing.data, "cu ft")))
        for node in context["nodes"]:
            if node.path == self.paths[0]:
                node.unit = "" if node.text else "gal"
        return context

    def read(self, post: QueryDict, data: Data) -> Data:
        shown = self._with_unit(data, "cu ft")
        answered = self._with_unit(super().read(post, shown), "gal")
        return data if answered == shown else answered

    def _with_unit(self, data: Data, unit: str) -> Data:
        volume = str(value_at(data, self.paths[0]) or "")
        is_bare = re.fullmatch(r"[\d,. ]+", volume)
        return with_values(data, {self.paths[0]: f"{volume} {unit}"}) if is_bare else data


def _in_words(node: Node) -> str:
    match node:
        case SelectField() if node.text:
            return node.choices.get(node.text, node.text)
        case ChecksField():
            return ", ".join(node.choices.get(name, name) for name in node.ticked)
        case TextField() if node.text:
            return f"{node.text} {node.unit}".strip() if node.text[-1].isdigit() else node.text
    return ""


@dataclass(frozen=True, kw_only=True)
class HeadCount(Question):
    """A herd, with the kinds of animal that are usual on such a farm first."""

    template = "cases/interview/herd.html"
    ask: str
    usual: Collection[str]

    def context(self, showing: Showing) -> dict[str, Any]:
        herd = self._form(showing.data, showing.problems).root.children[0]
        kinds = herd.children if isinstance(herd, Group) else []
        first = [node for node in kinds if not self.usual or node.path[-1] in self.usual or node.matters]
        others = [node for node in kinds if node not in first]
        return {"nodes": first, "others": others, "shows_problems": any(node.errors for node in kinds)}

    def read(self, post: QueryDict, data: Data) -> Data:
        return self._form(data).read(post)

    def answer_in(self, data: Data) -> str:
        kinds = self.context(Showing(data, ()))["nodes"]
        return "; ".join(f"{node.label}: {node.text}" for node in kinds if node.text)

    def _form(self, data: Data, problems: Sequence[Problem] = ()) -> DocumentForm:
        *at, key = self.paths[0]
        return DocumentForm("application", data, [str(key)], at=tuple(at), problems=problems)


@dataclass(frozen=True, kw_only=True)
class Bound(Question):
    """One figure that bounds a fact of several structures. Where it settles nothing, each is asked for its own."""

    template = "cases/interview/bound.html"
    form: ClassVar[str]
    """How the figure is stored for each structure."""
    unit: ClassVar[str] = ""
    ask: str
    hint: str = ""
    takes_none: bool = False

    def is_open(self, data: Data, needs: Collection[KeyPath]) -> bool:
        return not self._figure_in(data) and sum(value_at(data, path) is None for path in self.paths) > 1

    def context(self, showing: Showing) -> dict[str, Any]:
        return {"typed": showing.sent.get(ANSWER, "") if showing.sent else self._figure_in(showing.data)}

    def read(self, post: QueryDict, data: Data) -> Data:
        """A structure's own exact answer is kept."""
        typed = str(post.get(ANSWER, "")).strip()
        if not typed:
            return data
        try:
            answer = NONE if self.takes_none and parsers.is_none(typed) else self.form.format(self.figure(typed))
        except ValueError as error:
            raise AnswerError(str(error)) from error
        empty = (path for path in self.paths if value_at(data, path) is None)
        return with_values(data, dict.fromkeys([*empty, *self.given_in(data)], answer))

    def given_in(self, data: Data) -> list[KeyPath]:
        is_none = self._figure_in(data) == NONE
        return [path for path in self.paths if is_none or self.figure_of(value_at(data, path))]

    def skipped(self, post: QueryDict, data: Data) -> Data:
        return with_values(data, dict.fromkeys(self.given_in(data)))

    def answer_in(self, data: Data) -> str:
        figure = self._figure_in(data)
        return upper_first(f"{self.form.format(figure)} {self.unit}".strip() if figure not in ("", NONE) else figure)

    def figure(self, typed: str) -> str:
        raise NotImplementedError

    @classmethod
    def figure_of(cls, value: object) -> str:
        """The figure in a stored answer. Empty if that is no such bound."""
        before, _, after = cls.form.partition("{}")
        is_bound = isinstance(value, str) and value.startswith(before) and value.endswith(after)
        return str(value).removeprefix(before).removesuffix(after) if is_bound else ""

    def _figure_in(self, data: Data) -> str:
        held = [value_at(data, path) for path in self.paths]
        return NONE if all(value == NONE for value in held) else next(filter(None, map(self.figure_of, held)), "")


class Nearest(Bound):
    form, unit = "at least {}", "ft"

    def figure(self, typed: str) -> str:
        return f"{parsers.parse_number(typed, parsers.FEET):f}"


class Newest(Bound):
    form = "{} or earlier"

    def figure(self, typed: str) -> str:
        return str(parsers.parse_year(typed))
