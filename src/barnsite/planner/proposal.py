"""An application with its site and its review: what the planner starts from, and what it compares."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from barnsite.core.facts import known_or
from barnsite.core.findings import Finding, Outcome, Remedy, Review, Topic
from barnsite.core.schema import KeyPath
from barnsite.law.citations import parts
from barnsite.planner.changes import Amendment, edited
from barnsite.planner.regrouping import with_groups
from barnsite.review.application import review_application, review_mapped
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm, law_for
from barnsite.siting.review import farm_of

if TYPE_CHECKING:
    from barnsite.geo.site import Site


_DOWN_TO_SUBSECTION = len(parts("ATCP 51.12(1)"))


class Question(NamedTuple):
    """What a finding answers. It stays the same from review to review, though an exemption changes the cite."""

    standard: tuple[str, ...]
    subject: str | None
    authority: str | None
    position: int


def _standard_of(finding: Finding) -> tuple[str, ...]:
    """Its subsection, since a standard and its exceptions share one. The odor standard fills a whole section.

    A doubt is a question of its own, since it is gone once it is mended.
    """
    if finding.doubt:
        return (*parts(finding.cite), finding.doubt.id)
    return (Topic.ODOR,) if finding.topic is Topic.ODOR else parts(finding.cite)[:_DOWN_TO_SUBSECTION]


def gravity(finding: Finding | None) -> int:
    """0 for a finding that is in nobody's way or is gone, 1 for an open one, and more for a failure."""
    if finding is None or finding.outcome.ok:
        return 0
    return 1 if finding.outcome is not Outcome.FAILS else 2 if finding.provisional else 3


@dataclass(frozen=True)
class Proposal:
    application: Application
    as_of: date
    site: "Site | None" = None

    def changed(self, change: Amendment) -> "Proposal":
        site = self.site and self.site.with_footprints(change.footprints)
        return Proposal(edited(self.application, change.edits), self.as_of, site)

    def supposing(self, change: Amendment) -> "Proposal":
        """As `changed`, without measuring again: for trying many changes that move nothing."""
        return Proposal(edited(self.measured, self.regrouped(change).edits), self.as_of)

    def regrouped(self, change: Amendment) -> Amendment:
        """A change of the herd, with its groups kept in proportion."""
        if not self.application.nutrients.groups:
            return change
        return with_groups(change, self.application, known_or(self.farm.size.herd, {}))

    @cached_property
    def _reviewed(self) -> tuple[Review, Application]:
        if self.site is None:
            return review_application(self.application, self.as_of), self.application
        review, measured = review_mapped(self.application, self.as_of, self.site)
        return review, measured.application

    @property
    def review(self) -> Review:
        return self._reviewed[0]

    @property
    def measured(self) -> Application:
        return self._reviewed[1] if self.site else self.application

    @cached_property
    def farm(self) -> Farm:
        return farm_of(self.measured, law_for(self.application, self.as_of))[0]

    @cached_property
    def answers(self) -> dict[Question, Finding]:
        asked: Counter[tuple[tuple[str, ...], str | None, str | None]] = Counter()
        answers = {}
        for finding in self.review.findings:
            about = _standard_of(finding), finding.subject, finding.authority
            answers[Question(*about, asked[about])] = finding
            asked[about] += 1
        return answers

    def curable_by(self, remedy: Remedy) -> list[Finding]:
        """The findings that fail or are open, and that this kind of step may put right."""
        return [f for f in self.review.findings if gravity(f) and any(cure.remedy is remedy for cure in f.cures)]

    def as_typed(self, id_: str) -> tuple[KeyPath, Structure]:
        """Where a structure is in the application, and what is said of it there."""
        structures = enumerate(known_or(self.application.structures, ()))
        return next((("structures", position), typed) for position, typed in structures if typed.id == id_)
