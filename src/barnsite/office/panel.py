"""A review as the panel beside the work shows it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from barnsite.core.findings import Basis, Finding, distinct
from barnsite.core.schema import KeyPath
from barnsite.office.assessing import Assessment
from barnsite.office.confirming import ConfirmForm, RecalledEntry
from barnsite.office.paths import Data, key_in_words, label_of, path_of, steps_in_words, value_at
from barnsite.office.references import FieldLinks
from barnsite.reports.review.outline import Outline

_FOR_A_FILE = re.compile(r"add an event of type \w+ with its date")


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
    """Where the form for recalled law posts. Without it, that law is only listed."""
    hidden: Mapping[str, object] = field(default_factory=dict)
    """What that form posts besides."""
    also_rests_on: tuple[Basis, ...] = ()
    """Law beyond the findings' own, such as a deadline's, that can be checked in the same form."""
    confirming: ConfirmForm = field(default_factory=ConfirmForm)
    """The form as it was posted, if it has to be shown again."""

    @cached_property
    def links(self) -> FieldLinks:
        return FieldLinks(self.assessment.data, self.field_url)

    @cached_property
    def outline(self) -> Outline | None:
        return Outline.of(self.assessment.review) if self.assessment.review else None

    @cached_property
    def problems(self) -> list[Pointer]:
        data = self.assessment.data
        return [
            Pointer(problem.reason, place_in_words(problem.path, data), self.field_url(problem.path))
            for problem in self.assessment.problems
        ]

    @cached_property
    def recalled(self) -> list[RecalledEntry]:
        bases = distinct([*(self.outline.recalled if self.outline else ()), *self.also_rests_on])
        return self.confirming.rows(basis for basis in bases if not basis.firm)

    @cached_property
    def needs(self) -> list[Pointer]:
        data, pointers = self.assessment.data, []
        for need, findings in self.outline.needs.items() if self.outline else ():
            path = path_of(need.key, data)
            subject = ", ".join(filter(None, (label_of(value_at(data, path[:end])) for end in _item_ends(path))))
            question = _FOR_A_FILE.sub("enter that in the ledger", need.label)
            pointers.append(Pointer(question or need.key, subject, self.field_url(path), tuple(findings)))
        return pointers


def _item_ends(path: KeyPath) -> list[int]:
    return [position + 1 for position, step in enumerate(path) if isinstance(step, int)]


def place_in_words(path: KeyPath, data: Data) -> str:
    """A value's place for people: `Structures > pit > shape > depth (ft)`."""
    steps = [
        key_in_words(step) if isinstance(step, str) else label_of(value_at(data, path[:end])) or f"no. {step + 1}"
        for end, step in enumerate(path, 1)
    ]
    return steps_in_words(steps)
