"""Where the office holds another ordinance or other layers than an application uses, and what those would change."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.urls import reverse
from django.utils import timezone

from barnsite.core.findings import Finding, Outcome
from barnsite.core.messages import in_words
from barnsite.core.words import counted
from barnsite.office.cases.models import Case
from barnsite.office.cases.profiles import copies_in
from barnsite.office.cases.revisions import assess_application, is_pending
from barnsite.office.paths import Data, with_value
from barnsite.office.recent import RecentResults, key_of
from barnsite.office.sections import OfficeCopy, sections

_GRAVEST_FIRST = (Outcome.FAILS, Outcome.NEEDS_DECISION, Outcome.NEEDS_FACTS)
_unmet: RecentResults[list[Finding]] = RecentResults(8)


@dataclass(frozen=True, slots=True)
class CopyNotice:
    text: str
    link: str
    url: str
    matters: bool
    """Whether a finding would be worse with the office's copy."""


def copy_notices(case: Case, *, is_deciding: bool = False) -> Iterator[CopyNotice]:
    """None once every town and county has decided, unless one of them is deciding again."""
    if case.frozen and not is_deciding and not is_pending(assess_application(case.latest.data)):
        return
    for copy in _office_copies(case):
        effect = _effect(case.latest.data, copy.data)
        yield CopyNotice(copy.text + effect, copy.link, copy.url, bool(effect))


def notices_that_matter(case: Case, *, is_deciding: bool = False) -> list[CopyNotice]:
    return [notice for notice in copy_notices(case, is_deciding=is_deciding) if notice.matters]


def by_name(points: Iterable[str]) -> dict[str, str]:
    """Each under a name that changes with its words, so that a tick accepts only what was read."""
    return {hashlib.sha256(point.encode()).hexdigest()[:12]: point for point in points}


def _office_copies(case: Case) -> Iterator[OfficeCopy]:
    data = case.latest.data
    for position, copy in enumerate(copies_in(case.latest)):
        if copy.is_behind:
            yield OfficeCopy(
                f"This application's copy of {copy.name}'s ordinance differs from the one under Ordinances.",
                "Choose which to use",
                reverse("cases:step", args=[case.pk, "ordinance"]),
                with_value(data, ("ordinance", position), copy.refreshed()),
            )
    for section in sections():
        yield from section.office_copies(case.pk, data)


def _effect(data: Data, other: Data) -> str:
    """A sentence or two on the findings that would be worse, or nothing."""
    known, with_the_copy = set(map(_key, _not_met(data))), _not_met(other)
    worse = [
        finding
        for at, outcome in enumerate(_GRAVEST_FIRST)
        for finding in with_the_copy
        if finding.outcome is outcome and known.isdisjoint(_key(finding, each) for each in _GRAVEST_FIRST[: at + 1])
    ]
    if not worse:
        return ""
    result = "fail" if worse[0].outcome is Outcome.FAILS else "be left open"
    more = f" {counted(len(worse) - 1, 'other finding')} would change too." * (len(worse) > 1)
    return f" With what the office holds, the application would {result}: {in_words(worse[0].message)}{more}"


def _not_met(data: Data) -> list[Finding]:
    def work() -> list[Finding]:
        review = assess_application(data).review
        return [finding for finding in review.findings if not finding.outcome.ok] if review else []

    return _unmet.get(key_of(data, timezone.localdate()), work)


def _key(finding: Finding, outcome: Outcome | None = None) -> tuple[object, ...]:
    doubt = finding.doubt.id if finding.doubt else None
    return outcome or finding.outcome, finding.cite, finding.subject, finding.authority, doubt
