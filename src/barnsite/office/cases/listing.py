"""The columns that let cases and their deadlines be listed without reviewing any."""

from datetime import date, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from barnsite import __version__
from barnsite.core.facts import known_or
from barnsite.core.words import fold, listed, number
from barnsite.office.assessing import Assessment
from barnsite.office.cases.models import Case, CaseStatus, Deadline, Permit
from barnsite.office.cases.permits import permits_of
from barnsite.office.paths import label_of, value_at
from barnsite.siting.case import deadline
from barnsite.siting.docket import case_docket
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.proceedings import Proceeding

_SEARCHED = [("name",), ("county",), ("case_number",), ("location",), ("applicant", "name")]
_LONG_AFTER = timedelta(days=365 * 50)


def refresh_listing(case: Case, assessment: Assessment) -> None:
    data, application = assessment.data, application_in(assessment)
    ordinances, today = data.get("ordinance"), timezone.localdate()
    units = assessment.review.figures.get("animal_units") if assessment.review else None
    case.name, case.county = str(data.get("name") or ""), str(data.get("county") or "")
    case.authorities = listed(filter(None, map(label_of, ordinances))) if isinstance(ordinances, list) else ""
    case.animal_units = "" if units is None else number(units, 3)
    case.verdict, case.reviewed_with = assessment.verdict, _stamp(_next_change(application, today))
    case.search_text = " ".join(
        [fold(case.authorities), *(fold(str(value_at(data, path) or "")) for path in _SEARCHED)]
    )
    if application:  # otherwise the last known status and deadlines stay in sight
        case.status = _status(application, today)
        case.deadlines.all().delete()
        Deadline.objects.bulk_create(_deadlines(case, application, today))
        case.permits.all().delete()
        Permit.objects.bulk_create(permits_of(case, application, today))
    case.save()


def stale_cases() -> QuerySet[Case]:
    """The cases that another version listed, or that hold an event whose day has come since they were listed."""
    holding = (_stamp(timezone.localdate() + timedelta(days=1)), _stamp(date.max))
    return Case.objects.exclude(reviewed_with=_stamp(None)).exclude(reviewed_with__range=holding)


def _stamp(until: date | None) -> str:
    """The version that listed a case, and the day on which that listing lapses. The stamps sort by that day."""
    return f"{__version__} until {until}" if until else __version__


def _next_change(application: Application | None, today: date) -> date | None:
    days = [known_or(application.filed_on, today), *(event.date for event in application.events)] if application else []
    return min((day for day in days if day > today), default=None)


def application_in(assessment: Assessment) -> Application | None:
    """The application, if its events could all be read."""
    document = assessment.loaded.document if assessment.loaded else None
    events_are_sound = not any(problem.path[:1] == ("events",) for problem in assessment.problems)
    return document if isinstance(document, Application) and events_are_sound else None


def _status(application: Application, today: date) -> CaseStatus:
    """Under a town and a county, the status that leaves the farm farthest from building."""
    statuses = {_status_before(proceeding) for proceeding in application.proceedings(today)}
    order = [
        CaseStatus.APPEALED,
        CaseStatus.DENIED,
        CaseStatus.FILED,
        CaseStatus.COMPLETE,
        CaseStatus.REVERSED,
        CaseStatus.WITHDRAWN,
    ]
    if found := next((status for status in order if status in statuses), None):
        return found
    if CaseStatus.APPROVED in statuses:
        return CaseStatus.FILED if CaseStatus.DRAFT in statuses else CaseStatus.APPROVED
    return CaseStatus.FILED if known_or(application.filed_on, date.max) <= today else CaseStatus.DRAFT


def _status_before(proceeding: Proceeding) -> CaseStatus:
    if not proceeding.rounds:
        return CaseStatus.DRAFT
    current = proceeding.latest
    if current.under_appeal:
        return CaseStatus.APPEALED
    if current.is_reversed:
        return CaseStatus.REVERSED
    if ending := current.ending:
        return CaseStatus.WITHDRAWN if ending.type == "approval_withdrawn" else CaseStatus(ending.type)
    return CaseStatus.COMPLETE if current.last("declared_complete") else CaseStatus.FILED


def _deadlines(case: Case, application: Application, today: date) -> list[Deadline]:
    if not application.events:
        return []
    can_be_missed = {missed.key for missed in case_docket(application, today + _LONG_AFTER).overdue}
    return [
        Deadline(
            case=case,
            due=due.day,
            safe_day=due.safe_day if due.safe_day != due.day else None,
            title=due.what.removesuffix(".") if due.is_meeting else ", ".join(filter(None, [due.title, due.authority])),
            who=due.who,
            cite=due.cite,
            provisional=due.provisional,
            lapses=due.key not in can_be_missed and due.status is not deadline.Status.OVERDUE,
        )
        for due in case_docket(application, today).deadlines
        if due.day and due.status.pending
    ]
