"""What every question of the interview is: one screen. And the plainest kind, which is a choice."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from django.http import QueryDict

from barnsite.core.errors import Problem
from barnsite.core.schema import KeyPath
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
class Prompt:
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

    def contradiction(self, before: Data, after: Data) -> str:
        """Why another answer, which made `after` of `before`, cannot be true along with its own."""
        return ""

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
class Pick(Prompt):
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
        if name == self._chosen(data):
            return data
        return with_values(self._without_a_choice(data), self.options[name].sets)

    def given_in(self, data: Data) -> list[KeyPath]:
        return list(self.options[name].sets) if (name := self._chosen(data)) else []

    def skipped(self, post: QueryDict, data: Data) -> Data:
        return with_values(data, dict.fromkeys(self.given_in(data)))

    def answer_in(self, data: Data) -> str:
        return self.options[name].words if (name := self._chosen(data)) else ""

    def promise_in(self, data: Data) -> str:
        return self.options[name].promise if (name := self._chosen(data)) else ""

    def _without_a_choice(self, data: Data) -> Data:
        """Also without one that was made before a structure was added, and so covers only some of them."""
        settings = (each for option in self.options.values() for each in option.sets.items())
        return with_values(data, {path: None for path, value in settings if _holds(value_at(data, path), value)})

    def _chosen(self, data: Data) -> str:
        return next((name for name, option in self.options.items() if option.is_chosen_in(data)), "")
