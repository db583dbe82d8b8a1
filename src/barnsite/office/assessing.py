"""The review of work in progress, in which some answers may not be readable yet."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, TypeAlias

from django.utils import timezone

from barnsite.core.errors import InputError, Problem
from barnsite.core.findings import Review
from barnsite.core.schema import KeyPath
from barnsite.files.documents.loading import load_data
from barnsite.files.documents.reviewing import review_and_measure, site_of
from barnsite.files.documents.validating import Loaded, dotted
from barnsite.office import store
from barnsite.office.paths import Data, HeldAnswer, has_pairs_run_together, value_at, with_value
from barnsite.office.schemas import format_name_of, schema_at

if TYPE_CHECKING:
    from barnsite.geo.site import Site
    from barnsite.review.measure.result import Measured

SiteReader: TypeAlias = "Callable[[Loaded, date], Site | None]"
UNREADABLE = "unreadable"


@dataclass(frozen=True, slots=True)
class Assessment:
    """With `problems`, the review is of the other answers alone, and its verdict does not count."""

    data: Data
    review: Review | None
    problems: tuple[Problem, ...] = ()
    loaded: Loaded | None = None
    measured: "Measured | None" = None

    @property
    def verdict(self) -> str:
        return UNREADABLE if self.problems or self.review is None else self.review.verdict.value


def assess(data: Data, as_of: date | None = None, read_site: SiteReader = site_of) -> Assessment:
    """Review a document as `barnsite check` does. An answer that it would refuse is set aside as unknown."""
    as_of, readable, problems = as_of or timezone.localdate(), data, list[Problem]()
    while True:
        try:
            loaded = load_answers(readable)
            review, measured = review_and_measure(loaded, as_of, read_site(loaded, as_of))
            return Assessment(data, review, tuple(problems), loaded, measured)
        except InputError as error:
            set_aside = [problem.path for problem in problems]
            problems += [problem for problem in error.problems if not _follows_from(problem.path, set_aside)]
            rest = readable
            for path in {_answer_at(problem.path, readable) for problem in error.problems}:
                rest = _set_aside(rest, path) if path and value_at(rest, path) is not None else rest
            if rest == readable:
                return Assessment(data, None, tuple(problems or error.problems))
            readable = rest


def load_answers(data: Data) -> Loaded:
    """As `load_data`, but it first refuses the answers that a form held back, each for the form's own reason."""
    if held := list(_held_back({key: value for key, value in data.items() if key != "site"}, ())):
        raise InputError([Problem.at_key(dotted(path, data), reason, path) for path, reason in held])
    return load_data(data, store.folder())


def _held_back(value: object, path: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    if held := HeldAnswer.stored_in(value):
        yield path, held.reason
    elif has_pairs_run_together(value):
        yield path, "Several figures were saved as one, so only the last counted. Save this page to have all counted."
    elif isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _held_back(inner, (*path, step))


def _set_aside(data: Data, path: KeyPath) -> Data:
    """A herd that leaves a kind out has none of it, so an unreadable count becomes one that is not known."""
    is_count = schema_at(format_name_of(data), path[:-1]).get("x-kind") == "animals"
    rest: Data = with_value(data, path, "?" if is_count and value_at(data, path) != "?" else None)
    return rest


def _answer_at(path: KeyPath, data: Data) -> KeyPath:
    """The nearest key that holds something. A list goes whole, since without one item it would mislead."""
    while path and (isinstance(path[-1], int) or value_at(data, path) is None):
        path = path[:-1]
    return path


def _follows_from(path: KeyPath, earlier: list[KeyPath]) -> bool:
    """Whether a problem arose only because an answer in it was set aside."""
    return any(other[: len(path)] == path for other in earlier)
