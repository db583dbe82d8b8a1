"""A case's events, and the deadlines that run from them."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from barnsite.core.errors import InputError, Problem
from barnsite.office.assessing import Assessment
from barnsite.office.cases import events
from barnsite.office.cases.addresses import links_for
from barnsite.office.cases.event_form import authorities_of, event_form, open_query, query_on, typed_event
from barnsite.office.cases.guidance import tasks_for
from barnsite.office.cases.issued import to_put_right
from barnsite.office.cases.issuing import LETTERS
from barnsite.office.cases.listing import application_in
from barnsite.office.cases.models import Case
from barnsite.office.cases.office_copies import CopyNotice, by_name, notices_that_matter
from barnsite.office.cases.pages import base_of
from barnsite.office.cases.revisions import ConflictError, assess_application
from barnsite.office.paths import Data, items_at
from barnsite.office.references import worded
from barnsite.office.web import is_autosave, who
from barnsite.reports.deadlines.calendar import entered
from barnsite.reports.deadlines.words import STATUS_WORDS, cautions, standing
from barnsite.siting.case import dates
from barnsite.siting.case.deadline import Status
from barnsite.siting.case.happenings import correction_in_words, particulars
from barnsite.siting.docket import Docket, case_docket
from barnsite.siting.documents.case import EVENT_TITLES
from barnsite.siting.documents.proceedings import DECISIONS
from barnsite.siting.documents.proceedings import timeline as in_order

_TONES = {Status.OVERDUE: "bad", Status.RUNNING: "info", Status.DONE: "good", Status.LATE: "warn"}
_FREEZING = {
    (False, True): " The application, its ordinance, its layers and its review are frozen.",
    (True, False): " The application is no longer frozen.",
}


def deadline_rows(case: Case, docket: Docket) -> list[dict[str, Any]]:
    return [
        {
            "deadline": deadline,
            "standing": standing(deadline, docket.as_of) or STATUS_WORDS[deadline.status],
            "tone": _TONES.get(deadline.status, "plain"),
            "cautions": list(cautions(deadline)),
            "tasks": tasks_for(case, deadline),
        }
        for deadline in docket.deadlines
    ]


def timeline(request: HttpRequest, pk: int, position: int | None = None) -> HttpResponse:
    """The form records a new event, or corrects the one at `position`, only when its button is pressed."""
    case = get_object_or_404(Case, pk=pk)
    if position is not None and request.method == "POST" and base_of(request) != case.number:
        return _overtaken(request, case)  # the position may now be another event's
    start = {} if position is None else _event_at(case, position)
    if request.method != "POST":
        return _page(request, case, position, start or _suggested_event(case, request.GET))
    typed = typed_event(case, request.POST, start)
    if is_autosave(request):
        return _page(request, case, position, typed, query=_answered_query(request, case, position, typed))
    try:
        change = _change(request, case, position, typed)
        assert change.event
        if query := open_query(change.event, request.POST, application_in(change.assessment)):
            return _page(request, case, position, typed, status=422, query=query)
        points = by_name(notice.text for notice in _to_accept(case, position, typed))
        if not set(points) <= set(request.POST.getlist("accept")):
            return _page(request, case, position, typed, status=422, is_unaccepted=True, query=request.POST.get("sure"))
        done = f"{'Recorded' if position is None else 'Corrected'}: {change.event.title}."
        accepted = f". Accepted: {' '.join(points.values())}" if points else ""
        _save(request, replace(change, note=change.note + accepted), done)
    except InputError as error:
        return _page(request, case, position, typed, error.problems, 422)
    except ConflictError as conflict:
        if position is not None:
            return _overtaken(request, case)
        messages.error(request, f"{conflict} Check the timeline, then record your event again if it is still missing.")
        return _page(request, case, position, typed, status=409, base=case.number)
    return redirect("cases:timeline", pk)


def _change(request: HttpRequest, case: Case, position: int | None, typed: Data) -> events.TimelineChange:
    if position is None:
        return events.recording(case, typed)
    return events.correcting(case, position, typed, why=request.POST.get("why", "").strip(), by=who(request))


def _to_accept(case: Case, position: int | None, event: Data) -> list[CopyNotice]:
    """What must be accepted before an approval is recorded. One that stands may have its details corrected."""
    earlier = _event_at(case, position) if case.frozen and position is not None else {}
    stands = all(earlier.get(key) == event.get(key) for key in ("type", "authority"))
    return notices_that_matter(case, is_deciding=True) if event.get("type") == "approved" and not stands else []


def _answered_query(request: HttpRequest, case: Case, position: int | None, typed: Data) -> str:
    """Ticking a query redraws the form, which must keep it for as long as the event still raises it."""
    if ticked := request.POST.get("sure", ""):
        with suppress(InputError):
            change = _change(request, case, position, typed)
            if change.event and ticked == query_on(change.event, application_in(change.assessment)):
                return ticked
    return ""


@require_POST
def remove_event(request: HttpRequest, pk: int, position: int) -> HttpResponse:
    case = get_object_or_404(Case, pk=pk)
    if base_of(request) != case.number:
        return _overtaken(request, case)
    _event_at(case, position)
    try:
        _save(request, events.removing(case, position, by=who(request)), "The event was removed. The record keeps it.")
    except InputError as error:
        messages.error(request, worded(error))
    except ConflictError:
        return _overtaken(request, case)
    return redirect("cases:timeline", pk)


def _event_at(case: Case, position: int) -> Data:
    if position >= len(typed := items_at(case.latest.data, "events")):
        raise Http404
    event: Data = typed[position]
    return event


def _save(request: HttpRequest, change: events.TimelineChange, done: str) -> None:
    was_frozen = change.case.frozen
    change.save(base_of(request), by=who(request))
    messages.success(request, done + _FREEZING.get((was_frozen, change.case.frozen), ""))


def _overtaken(request: HttpRequest, case: Case) -> HttpResponse:
    """A form that redraws itself keeps what was typed, and learns of this when its button is pressed."""
    if is_autosave(request):
        return HttpResponse(headers={"HX-Reswap": "none"})
    latest = case.revisions.latest("number")
    messages.error(request, f"{ConflictError(latest)} Nothing was changed. This is how it stands now.")
    return redirect("cases:timeline", case.pk)


def _suggested_event(case: Case, query: QueryDict) -> Data:
    """Today's, of the type and the town or county that a deadline's link names."""
    offered = {"type": list(EVENT_TITLES), "authority": authorities_of(case)}
    named = {key: query[key] for key, choices in offered.items() if query.get(key) in choices}
    return {"date": timezone.localdate().isoformat(), **named}


def _entries(case: Case, assessment: Assessment) -> list[dict[str, Any]]:
    if not (application := application_in(assessment)):
        typed = enumerate(items_at(assessment.data, "events"))
        return [{"position": at, "event": e | {"title": EVENT_TITLES.get(e.get("type", ""))}} for at, e in typed]
    papers = list(case.papers.all())
    return [
        {
            "position": position,
            "event": event,
            "particulars": particulars(event),
            "papers": [paper for paper in papers if paper.stands_for(event)],
            "is_planned": event.date > timezone.localdate(),
        }
        for position, event in in_order(application.events)
    ]


def _page(
    request: HttpRequest,
    case: Case,
    position: int | None,
    event: Data,
    problems: tuple[Problem, ...] = (),
    status: int = 200,
    **more: object,
) -> HttpResponse:
    assessment, today = assess_application(case.latest.data), timezone.localdate()
    application = application_in(assessment)
    docket = case_docket(application, today) if application else None
    context = {
        "case": case,
        "tab": "timeline",
        "entries": _entries(case, assessment),
        "corrections": [correction_in_words(each) for each in application.corrections] if application else [],
        "outdated": list(to_put_right(case, application)) if application else [],
        "remarks": list(dates.remarks(application, today)) if application else [],
        "unreadable": [] if application else assessment.problems,
        "links": links_for(case, assessment.data),
        "deadlines": deadline_rows(case, docket) if docket else [],
        "has_calendar": docket and entered(docket.deadlines),
        "form": event_form(case, event, problems).root,
        "refusals": [problem.reason for problem in problems if problem.path[:2] != events.NEW or not problem.path[2:]],
        "correcting": position,
        "why": request.POST.get("why", ""),
        "is_decision": event.get("type") in DECISIONS and position is None,
        "notices": (notices := _to_accept(case, position, event)),
        "points": by_name(notice.text for notice in notices),
        "accepted": request.POST.getlist("accept"),
        "conditions": application.conditions if application and event.get("type") == "approved" else (),
        "letter": next((each for each in LETTERS.values() if each.event == event.get("type")), None),
        "base": base_of(request) or case.number,
    }
    return render(request, "cases/timeline.html", context | more, status=status)
