"""The questions in which one figure answers for several structures."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any, ClassVar

from django.http import QueryDict

from barnsite.core import parsers
from barnsite.core.schema import KeyPath
from barnsite.core.words import upper_first
from barnsite.office.cases.interview.questions import ANSWER, AnswerError, Prompt, Showing, with_values
from barnsite.office.forms.fields import NONE
from barnsite.office.paths import Data, value_at
from barnsite.office.references import in_quotes


@dataclass(frozen=True, kw_only=True)
class Bound(Prompt):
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
        """A structure's own exact figure is kept."""
        typed = str(post.get(ANSWER, "")).strip()
        if not typed:
            return data
        try:
            answer = NONE if self.takes_none and parsers.is_none(typed) else self.form.format(self.figure(typed))
        except ValueError as error:
            raise AnswerError(str(error)) from error
        without_a_figure = [path for path in self.paths if value_at(data, path) in (None, NONE)]
        if not (taking := [*without_a_figure, *self.given_in(data)]):
            raise AnswerError("Each of these has a figure of its own by now. Change it under Your answers.")
        return with_values(data, dict.fromkeys(taking, answer))

    def given_in(self, data: Data) -> list[KeyPath]:
        is_none = self._figure_in(data) == NONE
        return [path for path in self.paths if is_none or self.figure_of(value_at(data, path))]

    def skipped(self, post: QueryDict, data: Data) -> Data:
        return with_values(data, dict.fromkeys(self.given_in(data)))

    def answer_in(self, data: Data) -> str:
        figure = self._figure_in(data)
        return upper_first(f"{self.form.format(figure)} {self.unit}".strip() if figure not in ("", NONE) else figure)

    def contradiction(self, before: Data, after: Data) -> str:
        figure, exact = self._figure_in(before), [value_at(after, path) for path in self.paths]
        if figure in ("", NONE) or self._figure_in(after) not in ("", NONE) or None in exact:
            return ""
        with suppress(ValueError):
            if all(self.is_clear_of(each, figure) for each in exact):
                return (
                    f"You were asked {in_quotes(self.ask)} and answered {f'{figure} {self.unit}'.strip()}. With this "
                    "answer, that is true of none of them. Correct this one, or change that one under Your answers."
                )
        return ""

    def figure(self, typed: str) -> str:
        raise NotImplementedError

    def is_clear_of(self, answer: object, figure: str) -> bool:
        """Whether one structure's own answer is better than the figure."""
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

    def is_clear_of(self, answer: object, figure: str) -> bool:
        each = answer.values() if isinstance(answer, dict) else [answer]
        return all(feet == NONE or parsers.parse_number(feet, parsers.FEET) > Decimal(figure) for feet in each)


class Newest(Bound):
    form = "{} or earlier"

    def figure(self, typed: str) -> str:
        return str(parsers.parse_year(typed))

    def is_clear_of(self, answer: object, figure: str) -> bool:
        built = parsers.parse_date_or_year(answer)
        return (built.year if isinstance(built, date) else built.number) < int(figure)
