"""The questions that are answered in the application's own fields."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.http import QueryDict

from barnsite.core.errors import Problem
from barnsite.core.schema import KeyPath
from barnsite.office.cases import layouts
from barnsite.office.cases.interview.bounds import Nearest, Newest
from barnsite.office.cases.interview.questions import Prompt, Showing, is_within, with_values
from barnsite.office.forms.document import DocumentForm
from barnsite.office.forms.fields import ChecksField, Node, SelectField, TextField
from barnsite.office.forms.groups import Group
from barnsite.office.forms.layout import Label, Layout
from barnsite.office.paths import Data, value_at, with_value


@dataclass(frozen=True, kw_only=True)
class Fill(Prompt):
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
class HeadCount(Prompt):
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
