"""A case's events, and the deadlines that run from them."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from barnsite.core.errors import InputError, Problem
from barnsite.core.words import counted
from barnsite.office.assessing import Assessment
from barnsite.office.cases import layouts
from barnsite.office.cases.addresses import links_for
from barnsite.office.cases.decisions import save_with_event
from barnsite.office.cases.guidance import tasks_for
from barnsite.office.cases.listing import application_in
from barnsite.office.cases.models import Case
from barnsite.office.cases.pages import apply_change, base_of
from barnsite.office.cases.revisions import ConflictError, assess_application
from barnsite.office.forms.document import DocumentForm
from barnsite.office.paths import Data, items_at, label_of, value_at, with_value
from barnsite.office.web import is_autosave, who
from barnsite.reports.deadlines.words import STATUS_WORDS, cautions, standing
from barnsite.siting.case.deadline import Status
from barnsite.siting.docket import Docket, case_docket
from barnsite.siting.documents.case import EVENT_KEYS, EVENT_TITLES
from barnsite.siting.documents.proceedings import DECISIONS
from barnsite.siting.documents.proceedings import timeline as in_order

_TONES = {Status.OVERDUE: "bad", Status.RUNNING: "info", Status.DONE: "good", Status.LATE: "warn"}
_NEW = ("events", 0)
"""Where the form holds its event, whatever the case's other events are."""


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


def timeline(request: HttpRequest, pk: int) -> HttpResponse:
    """The form redraws itself as it is filled in, and records its event only when its button is pressed."""
    case = get_object_or_404(Case, pk=pk)
    if request.method != "POST":
        return _page(request, case, _suggested_event(case, request.GET), case.number)
    event = _typed_event(case, request.POST)
    if is_autosave(request):
        return _page(request, case, event, base_of(request))
    assessment = assess_application(_with_event(case, event))
    try:
        _record(request, case, assessment)
    except InputError as error:
        return _page(request, case, event, base_of(request), _moved_to_form(error, assessment.data), 422)
    except ConflictError as conflict:
        messages.error(request, f"{conflict} Check the timeline, then record your event again if it is still missing.")
        return _page(request, case, event, case.number, status=409)
    return redirect("cases:timeline", pk)


def _suggested_event(case: Case, query: QueryDict) -> Data:
    """Today's, of the type and the town or county that a deadline's link names."""
    authorities = [label_of(ordinance) for ordinance in items_at(case.latest.data, "ordinance")]
    offered = {"type": EVENT_TITLES, "authority": authorities if len(authorities) > 1 else ()}
    named = {key: query[key] for key, choices in offered.items() if query.get(key) in choices}
    return {"date": timezone.localdate().isoformat(), **named}


def _form(case: Case, event: Data, problems: list[Problem] | None = None) -> DocumentForm:
    data = case.latest.data
    names = {key: [label_of(item) for item in items_at(data, key)] for key in ("ordinance", "structures")}
    whose = ["authority"] if len(names["ordinance"]) > 1 else []
    choices = {
        "events.authority": {"": "Both, or neither", **{name: name for name in names["ordinance"]}},
        "events.structure": {"": "All", **{name: name for name in names["structures"]}},
    }
    layout = replace(layouts.APPLICATION, choices={**layouts.APPLICATION.choices, **choices})
    keys = ["type", "date", *whose, *EVENT_KEYS, "note"]
    return DocumentForm("application", {"events": [event]}, keys, at=_NEW, layout=layout, problems=problems or ())


def _typed_event(case: Case, post: QueryDict) -> Data:
    event: Data = value_at(_form(case, {}).read(post), _NEW)
    return {key: value for key, value in event.items() if key not in EVENT_KEYS or event.get("type") in EVENT_KEYS[key]}


def _with_event(case: Case, event: Data) -> Data:
    """The day of receipt is the filing date, unless the application gives another."""
    data: Data = case.latest.data | {"events": [*items_at(case.latest.data, "events"), event]}
    is_filing = event.get("type") == "received" and "date" in event and not data.get("filed_on") and not case.frozen
    return data | {"filed_on": event["date"]} if is_filing else data


def _record(request: HttpRequest, case: Case, assessment: Assessment) -> None:
    if not (application := application_in(assessment)):
        of_events = [problem for problem in assessment.problems if problem.path[:1] == ("events",)]
        raise InputError(of_events or assessment.problems)
    event, at = application.events[-1], ("events", len(application.events) - 1)
    if event.type in DECISIONS and event.date > timezone.localdate():
        raise InputError([Problem("", "Record a decision once it is made. This day has not come yet.", (*at, "date"))])
    if event.type in DECISIONS and assessment.problems:
        answers = counted(len(assessment.problems), "answer")
        raise InputError([Problem("", f"A decision freezes the review. First mend {answers} in the application.", at)])
    save_with_event(case, base_of(request), assessment, event, by=who(request))
    frozen = " The application, its ordinance, its layers and its review are frozen." if event.type in DECISIONS else ""
    messages.success(request, f"Recorded: {event.title}.{frozen}")


def _moved_to_form(error: InputError, data: Data) -> list[Problem]:
    """The new event's problems at their fields, and any other at the form as a whole."""
    own = ("events", len(data["events"]) - 1)
    return [
        Problem("", problem.reason, (*_NEW, *problem.path[2:]) if problem.path[:2] == own else _NEW)
        for problem in error.problems
    ]


def _page(
    request: HttpRequest, case: Case, event: Data, base: int, problems: list[Problem] | None = None, status: int = 200
) -> HttpResponse:
    assessment = assess_application(case.latest.data)
    application, typed = application_in(assessment), items_at(assessment.data, "events")
    as_typed = [(n, e | {"title": EVENT_TITLES.get(e.get("type", ""))}) for n, e in enumerate(typed)]
    context = {
        "case": case,
        "tab": "timeline",
        "events": in_order(application.events) if application else as_typed,
        "unreadable": [] if application else assessment.problems,
        "links": links_for(case, assessment.data),
        "deadlines": deadline_rows(case, case_docket(application, timezone.localdate())) if application else [],
        "form": _form(case, event, problems).root,
        "refusals": [problem.message for problem in problems or () if problem.path == _NEW],
        "is_decision": event.get("type") in DECISIONS,
        "base": base,
    }
    return render(request, "cases/timeline.html", context, status=status)


@require_POST
def remove_event(request: HttpRequest, pk: int, position: int) -> HttpResponse:
    case = get_object_or_404(Case, pk=pk)
    events = items_at(case.latest.data, "events")
    if position >= len(events):
        raise Http404
    rest = with_value(case.latest.data, ("events", position) if len(events) > 1 else ("events",), None)
    title = EVENT_TITLES.get(events[position].get("type", ""), "an event")
    if application_in(assess_application(case.latest.data)) and not application_in(assess_application(rest)):
        messages.error(request, "Later events rest on this one. Remove those first.")
    elif apply_change(request, case, lambda _: rest, f"Event removed: {title}"):
        messages.success(request, "The event was removed. The history keeps it.")
    return redirect("cases:timeline", pk)
