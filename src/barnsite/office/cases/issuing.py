"""Issuing a paper: one act that dates it, records its event and keeps the very file."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from django.db import transaction
from django.utils import timezone

from barnsite.core.errors import InputError, Problem
from barnsite.core.messages import in_words
from barnsite.core.words import fold, long_date
from barnsite.office import store
from barnsite.office.cases import events
from barnsite.office.cases.listing import application_in
from barnsite.office.cases.models import PAPER_FILE, Case, IssuedPaper
from barnsite.office.cases.office_copies import by_name, notices_that_matter
from barnsite.office.cases.revisions import ConflictError, assess_application
from barnsite.office.cases.sites import site_for
from barnsite.office.paths import Data
from barnsite.reports.papers import appeal, completeness, notice
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.outgoing import Outgoing
from barnsite.reports.papers.pdf import pdf_bytes
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.case import CaseEvent, event_type
from barnsite.siting.documents.proceedings import COMPLETENESS_STEPS, is_for


@dataclass(frozen=True, slots=True)
class LetterKind:
    name: str
    title: str
    purpose: str
    event: str
    write: Callable[[Dossier], Outgoing]
    overtaken_by: tuple[str, ...] = ()
    """The other events after which it can no longer be written as it stood."""

    @property
    def keys(self) -> tuple[str, ...]:
        """What is asked of its event."""
        return ("authority", "date", *(["deficiencies"] if self.event == "found_incomplete" else []))


LETTERS = {
    kind.name: kind
    for kind in (
        LetterKind(
            "deficiency",
            "Letter of deficiency",
            "Tells the applicant what the application lacks.",
            "found_incomplete",
            completeness.outgoing,
            COMPLETENESS_STEPS,
        ),
        LetterKind(
            "completeness",
            "Letter of completeness",
            "Tells the applicant that the application is complete. The time to decide starts with it.",
            "declared_complete",
            completeness.outgoing,
            ("received",),
        ),
        LetterKind(
            "notice",
            "Notice to adjacent owners",
            "Goes to each adjacent owner once the application is complete.",
            "neighbors_notified",
            notice.outgoing,
            ("received",),
        ),
        LetterKind(
            "appeal",
            "Notice of appeal rights",
            "Says who may appeal the decision, where and by when.",
            "appeal_rights_sent",
            appeal.outgoing,
            ("approved", "denied"),
        ),
    )
}


@dataclass(frozen=True)
class Issue:
    """A paper as it would go out. Nothing is saved until `complete` is called."""

    case: Case
    kind: LetterKind
    event: CaseEvent
    change: events.TimelineChange | None
    """None where the timeline has the event already."""
    outgoing: Outgoing

    @cached_property
    def points(self) -> dict[str, str]:
        """What the clerk must settle or accept."""
        notices = notices_that_matter(self.case)
        return by_name([*(notice.text for notice in notices), *self.outgoing.points])

    def complete(self, base: int, *, by: str = "") -> IssuedPaper:
        """The same file is never issued twice."""
        assert not self.outgoing.blanks
        case, event = self.case, self.event
        file = store.put(PAPER_FILE, pdf_bytes(self.outgoing.paper, event.date))
        with transaction.atomic():
            if not self.change and (earlier := case.papers.filter(file=file).first()):
                return earlier
            if (latest := case.revisions.latest("number")).number != base:
                raise ConflictError(latest)
            if self.change:
                self.change.save(base, by=by)
            return case.papers.create(
                revision=case.latest,
                title=self.kind.title,
                event=event.type,
                authority=event.authority,
                dated=event.date,
                file=file,
                accepted=[in_words(point) for point in self.points.values()],
                by=by,
            )


def suggested_event(case: Case, kind: LetterKind, authority: str) -> Data:
    """The event that was recorded without its paper, or else today's."""
    event: Data = {"type": kind.event, "date": timezone.localdate().isoformat()}
    application = application_in(assess_application(case.latest.data))
    latest = _latest(application, kind, authority) if application else None
    if latest and latest.type == kind.event:
        is_sent_once = kind.event == "declared_complete"
        if is_sent_once or not any(paper.stands_for(latest) for paper in case.papers.all()):
            event["date"] = latest.date.isoformat()
        event |= {"deficiencies": list(latest.lacking)} if latest.lacking else {}
    return event | {"authority": authority} if authority else event


def prepare(case: Case, kind: LetterKind, typed: Data, *, by: str = "") -> Issue:
    """Raises `InputError` if the paper cannot be written for that day."""
    assessment = assess_application(case.latest.data)
    if assessment.problems or not (application := application_in(assessment)):
        raise InputError(assessment.problems)
    change, event = _event_for(case, application, typed, by)
    assessment = change.assessment if change else assessment
    loaded, application = assessment.loaded, application_in(assessment)
    assert loaded and application
    if (latest := _latest(application, kind, event.authority)) and latest != event:
        reason = (
            "The timeline has " + event_type(latest.type) + f" on {long_date(latest.date)}. Date the paper after that."
        )
        raise InputError([Problem("", reason, (*events.NEW, "date"))])
    dossier = Dossier.of(loaded, event.date, site_for(loaded, event.date), event.authority or None)
    return Issue(case, kind, event, change, kind.write(dossier))


def _event_for(
    case: Case, application: Application, typed: Data, by: str
) -> tuple[events.TimelineChange | None, CaseEvent]:
    """The event that the timeline has for that day, corrected if it lists other deficiencies, or else a new one."""
    wanted = events.read_event(typed)
    days = [(event.type, event.date, fold(event.authority)) for event in application.events]
    if wanted is None or (day := (wanted.type, wanted.date, fold(wanted.authority))) not in days:
        change = events.recording(case, typed)
    elif (recorded := application.events[days.index(day)]).lacking == wanted.lacking:
        return None, recorded
    else:
        change = events.correcting(case, days.index(day), typed, why="The letter lists other things.", by=by)
    assert change.event
    return change, change.event


def _latest(application: Application, kind: LetterKind, authority: str) -> CaseEvent | None:
    own = next((each for each in application.proceedings() if is_for(authority, each.ordinance)), None)
    steps = [event for round_ in own.rounds for event in round_.events] if own else []
    return next((event for event in reversed(steps) if event.type in (kind.event, *kind.overtaken_by)), None)
