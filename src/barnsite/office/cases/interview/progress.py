"""What an interview remembers besides the application. It lives in the page's address, so Back undoes it."""

from dataclasses import dataclass, replace
from typing import Self

from django.http import QueryDict
from django.urls import reverse

from barnsite.office.cases.interview.projects import PROJECTS, Project
from barnsite.office.cases.models import Case

FAILURE = "failure"
"""Stands among `passed` once the user has seen a failure, and has chosen to go on."""


@dataclass(frozen=True, slots=True)
class Bookmark:
    project_name: str = ""
    skipped: tuple[str, ...] = ()
    """The questions to which the user does not know the answer. No other question asks for the same facts."""
    passed: tuple[str, ...] = ()
    """The questions whose answer was that the facts must be asked one by one."""

    @classmethod
    def of(cls, query: QueryDict) -> Self:
        name = str(query.get("project", ""))
        return cls(name if name in PROJECTS else "", tuple(query.getlist("skipped")), tuple(query.getlist("passed")))

    @property
    def project(self) -> Project | None:
        return PROJECTS.get(self.project_name)

    def answered(self, id_: str) -> Self:
        skipped, passed = (tuple(each for each in ids if each != id_) for ids in (self.skipped, self.passed))
        return replace(self, skipped=skipped, passed=passed)

    def skipping(self, id_: str) -> Self:
        return replace(rest := self.answered(id_), skipped=(*rest.skipped, id_))

    def passing(self, id_: str) -> Self:
        return replace(rest := self.answered(id_), passed=(*rest.passed, id_))

    def url(self, case: Case, ask: str = "") -> str:
        """The address of one question or, with none, of whatever comes next."""
        query = {"ask": ask, "project": self.project_name, "skipped": self.skipped, "passed": self.passed}
        return reverse("cases:interview", args=[case.pk], query={key: value for key, value in query.items() if value})
