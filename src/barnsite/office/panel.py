"""A review as the panel beside the work shows it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from barnsite.core.findings import Basis, Finding, Verdict, distinct
from barnsite.core.schema import KeyPath
from barnsite.core.words import upper_first
from barnsite.office.assessing import Assessment
from barnsite.office.paths import Data, path_of, place_in_words, title_of, value_at
from barnsite.office.references import FieldLinks, nothing_at, worded_plainly
from barnsite.office.schemas import format_name_of, schema_at
from barnsite.reports.review.outline import Outline

__all__ = ["Panel", "Pointer", "place_in_words"]


@dataclass(frozen=True, slots=True)
class Pointer:
    """Something to put right, and the field in which to do it."""

    text: str
    subject: str
    url: str
    findings: tuple[Finding, ...] = ()


@dataclass(frozen=True)
class Panel:
    """The context of `office/review.html`."""

    assessment: Assessment
    field_url: Callable[[KeyPath], str]
    """The address of the field for a value; empty if there is none."""
    confirm_url: str = ""
    """The address of the sheet on which recalled law is checked."""
    also_rests_on: tuple[Basis, ...] = ()
    """Law beyond the findings' own, such as a deadline's, that can be checked on the same sheet."""
    field_label: Callable[[KeyPath], str] = nothing_at
    field_place: Callable[[KeyPath], str] = nothing_at
    """These two are `FieldLinks.label` and `FieldLinks.place`."""
    reasons_to_wait: Callable[[], Sequence[object]] = tuple
    """Finds what is known outside the document and speaks against a pass, for `office/notices.html`."""

    @cached_property
    def notices(self) -> Sequence[object]:
        """Sought only beside a verdict that passes, since they are slow to find."""
        review = self.assessment.review
        passes = review and not self.problems and review.conditional_verdict in (Verdict.MEETS, Verdict.NOT_REQUIRED)
        return self.reasons_to_wait() if passes else ()

    @cached_property
    def links(self) -> FieldLinks:
        return FieldLinks(self.assessment.data, self.field_url, self.field_label, self.field_place)

    @cached_property
    def outline(self) -> Outline | None:
        return Outline.of(self.assessment.review) if self.assessment.review else None

    @cached_property
    def problems(self) -> list[Pointer]:
        data = self.assessment.data
        return [
            Pointer(
                worded_plainly(problem.reason, self.links),
                place_in_words(problem.path, data),
                self.field_url(problem.path),
            )
            for problem in self.assessment.problems
        ]

    @cached_property
    def recalled(self) -> list[Basis]:
        return [basis for basis in self._rests_on if not basis.firm]

    @cached_property
    def corrected(self) -> list[Basis]:
        """The figures that somebody typed in place of the recalled ones. They are shown, since a slip is costly."""
        return [basis for basis in self._rests_on if basis.shown and basis.confirmed and basis.confirmed.corrected]

    @cached_property
    def _rests_on(self) -> tuple[Basis, ...]:
        review = self.assessment.review
        return distinct([*(review.sources if review else ()), *self.also_rests_on])

    @cached_property
    def needs(self) -> list[Pointer]:
        data, pointers = self.assessment.data, []
        for need, findings in self.outline.needs.items() if self.outline else ():
            path = path_of(need.key, data)
            subject = ", ".join(filter(None, _names_along(path, data))) or upper_first(self.field_place(path))
            question = worded_plainly(need.label, self.links) or place_in_words(path, data)
            pointers.append(Pointer(question, subject, self.field_url(path), tuple(findings)))
        return pointers

    @cached_property
    def assumptions(self) -> list[Pointer]:
        """Each question for the clerk, under what is assumed until it is answered."""
        data, review = self.assessment.data, self.assessment.review
        return [
            Pointer(
                each.question,
                f"{each.authority}: {each.words}" if each.authority else each.words,
                self.field_url(path_of(each.key, data)),
            )
            for each in (review.assumptions if review else ())
        ]


def _names_along(path: KeyPath, data: Data) -> Iterator[str]:
    """What the user calls each thing that a value belongs to, such as a structure or a local standard."""
    format_name = format_name_of(data)
    for end, step in enumerate(path, 1):
        if isinstance(step, int):
            yield title_of(path[:end], value_at(data, path[:end]))
        elif schema_at(format_name, path[: end - 1]).get("x-kind") == "mapping":
            yield step
