"""Whether a paper that went out still agrees with the timeline."""

from collections.abc import Iterator, Sequence

from barnsite.core.words import listed, long_date
from barnsite.office.cases.events import read_event
from barnsite.office.cases.models import Case, IssuedPaper
from barnsite.office.paths import items_at
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.case import CaseEvent
from barnsite.siting.documents.proceedings import DECISIONS, ENDINGS, is_for, timeline

_TOLD = {
    "found_incomplete": ("received",),
    "declared_complete": ("received", "hearing"),
    "neighbors_notified": ("declared_complete", "hearing", "extended"),
    "appeal_rights_sent": (*DECISIONS, "local_appeal_concluded"),
}
"""For the paper that records each type of event: the other events whose days it gives, or counts from."""


def disagreement(paper: IssuedPaper, application: Application | None) -> str:
    """What a correction has made untrue since the paper was issued. Empty if nothing."""
    if application is None:
        return ""
    if not any(map(paper.stands_for, application.events)):
        return "Its entry on the timeline has since been corrected or removed."
    then = list(filter(None, map(read_event, items_at(paper.revision.data, "events"))))
    now = set(map(_as_printed, _told(paper, application, application.events)))
    stale = [event for event in _told(paper, application, then) if _as_printed(event) not in now]
    entries = listed(f"{event.title} ({long_date(event.date)})" for event in stale)
    return entries and f"It relies on what has since been corrected or removed: {entries}."


def to_put_right(case: Case, application: Application) -> Iterator[tuple[IssuedPaper, str]]:
    """Each paper that disagrees, and how, unless it was issued again or a later decision has left it behind."""
    for paper in {(each.event, each.authority): each for each in case.papers.order_by("pk")}.values():
        endings = (event for event in _own(paper, application, application.events) if event.type in ENDINGS)
        if all(event.date <= paper.dated for event in endings) and (how := disagreement(paper, application)):
            yield paper, how


def _own(paper: IssuedPaper, application: Application, events: Sequence[CaseEvent]) -> list[CaseEvent]:
    ordinance = next((each for each in application.siting_ordinances if is_for(paper.authority, each)), None)
    return [event for _, event in timeline(events) if is_for(event.authority, ordinance)]


def _told(paper: IssuedPaper, application: Application, events: Sequence[CaseEvent]) -> list[CaseEvent]:
    types = _TOLD.get(paper.event, ())
    return [event for event in _own(paper, application, events) if event.type in types or paper.stands_for(event)]


def _as_printed(event: CaseEvent) -> tuple[object, ...]:
    return event.type, event.date, event.time, event.place, event.until, event.approved_au, event.lacking
