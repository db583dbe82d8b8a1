"""One case at a glance, and its freezing."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from barnsite.core.facts import known_or
from barnsite.office.cases import revisions
from barnsite.office.cases.decisions import is_decided, standing_decisions
from barnsite.office.cases.listing import application_in
from barnsite.office.cases.models import Case
from barnsite.office.cases.office_copies import copy_notices
from barnsite.office.cases.pages import base_of, panel_for
from barnsite.office.cases.views.timeline import deadline_rows
from barnsite.office.paths import items_at
from barnsite.office.web import who
from barnsite.siting.docket import case_docket


@require_safe
def overview(request: HttpRequest, pk: int) -> HttpResponse:
    revisions.refresh_stale_listings()
    case = get_object_or_404(Case, pk=pk)
    panel, data = panel_for(request, case), case.latest.data
    application = application_in(panel.assessment)
    docket = case_docket(application, timezone.localdate()) if application else None
    context = {
        "case": case,
        "tab": "overview",
        "panel": panel,
        "links": panel.links,
        "data": data,
        "structures": items_at(data, "structures"),
        "stages": docket.stages if docket else (),
        "deadlines": [row for row in deadline_rows(case, docket) if row["deadline"].status.pending] if docket else [],
        "decisions": standing_decisions(case, panel.assessment),
        "is_reopened": not case.frozen and is_decided(panel.assessment),
        "filed_on": known_or(application.filed_on, None) if application else None,
        "receipts": [each for each in application.proceedings() if each.authority] if application else [],
        "other_filing_date": application and application.other_filing_date,
        "notices": list(copy_notices(case)),
    }
    return render(request, "cases/overview.html", context)


@require_POST
def reopen(request: HttpRequest, pk: int) -> HttpResponse:
    case = get_object_or_404(Case, pk=pk)
    if "freeze" in request.POST:
        _freeze_again(request, case)
    elif reason := request.POST.get("reason", "").strip():
        revisions.reopen(case, reason=reason, by=who(request))
        messages.success(request, "The application can be amended. What the decision rested on stays as it was.")
    else:
        messages.error(request, "Say why the application is reopened. The history keeps the reason.")
    return redirect(case)


def _freeze_again(request: HttpRequest, case: Case) -> None:
    assessment = revisions.assess_application(case.latest.data)
    if assessment.problems or not is_decided(assessment) or base_of(request) != case.number:
        messages.error(
            request,
            "Nothing was frozen. The case has changed, has no decision, or has an answer that needs correcting.",
        )
    else:
        revisions.freeze_again(case, by=who(request))
        messages.success(request, "The application is frozen again, as amended.")


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    case = get_object_or_404(Case, pk=pk)
    with transaction.atomic():
        case.refresh_from_db()
        if not case.can_be_deleted or base_of(request) != case.number:
            messages.error(request, "Only a draft can be deleted, and this one has changed. Nothing was deleted.")
            return redirect(case)
        case.delete()
    messages.success(request, f"The draft for {case} was deleted.")
    return redirect("cases:list")
