"""All the cases, and all their deadlines."""

from datetime import date
from itertools import groupby

from django.contrib import messages
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from barnsite.core.errors import InputError
from barnsite.core.words import counted, fold, listed
from barnsite.office.cases.addresses import step_url
from barnsite.office.cases.exchange import import_application, load_uploads
from barnsite.office.cases.models import Case, CaseStatus, Deadline, Permit
from barnsite.office.cases.revisions import open_case, refresh_stale_listings
from barnsite.office.cases.steps import STEPS
from barnsite.office.references import worded
from barnsite.office.web import page_of, who

_SEARCH_WORDS = 10
_HORIZONS = ((-1, "Overdue", "bad"), (7, "Within a week", "warn"), (30, "Within 30 days", "info"))


def _running(today: date) -> QuerySet[Deadline]:
    return Deadline.objects.filter(Q(lapses=False) | Q(due__gte=today))


@require_safe
def cases(request: HttpRequest) -> HttpResponse:
    refresh_stale_listings()
    today, search, status = timezone.localdate(), request.GET.get("q", ""), request.GET.get("status", "")
    found = Case.objects.order_by("-updated_at", "-pk").prefetch_related(
        Prefetch("deadlines", _running(today), "coming")
    )
    for word in search.split()[:_SEARCH_WORDS]:
        found = found.filter(search_text__contains=fold(word))
    if status:
        found = found.filter(status=status)
    context = {"page": page_of(request, found), "search": search, "status": status, "statuses": CaseStatus.choices}
    return render(request, "cases/list.html", context | {"today": today})


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    return redirect(step_url(open_case({}, note="Started", by=who(request)), STEPS[0]))


def import_case(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "cases/import.html")
    uploads = request.FILES.getlist("files")
    try:
        loaded = load_uploads(uploads, "application")
        case = import_application(loaded, note=f"Imported from {loaded.source.name}", by=who(request))
    except InputError as error:
        return render(request, "cases/import.html", {"problems": error.problems}, status=422)
    messages.success(request, "The application was imported as a new case" + _brought_along(case))
    for account in loaded.source.accounts:
        if account.read_as:
            messages.info(request, worded(account.source + ": " + account.reading))
        for item in account.left_out:
            messages.warning(request, worded(account.source + ": " + item.what + " was left out. " + item.why))
    return redirect(case)


def _brought_along(case: Case) -> str:
    counts = {
        "earlier revision": case.number - 1,
        "issued paper": case.papers.count(),
        "attachment": case.attachments.count(),
    }
    kept = listed([counted(count, noun) for noun, count in counts.items() if count])
    return f", with {kept}." if kept else "."


@require_safe
def board(request: HttpRequest) -> HttpResponse:
    refresh_stale_listings()
    today = timezone.localdate()
    page = page_of(request, _running(today).select_related("case"))
    groups = [(*horizon, list(rows)) for horizon, rows in groupby(page, lambda row: _horizon((row.due - today).days))]
    return render(request, "cases/board.html", {"page": page, "groups": groups, "today": today})


@require_safe
def permits(request: HttpRequest) -> HttpResponse:
    refresh_stale_listings()
    page = page_of(request, Permit.objects.select_related("case"))
    return render(request, "cases/permits.html", {"page": page, "today": timezone.localdate()})


def _horizon(days_left: int) -> tuple[str, str]:
    return next(((title, tone) for days, title, tone in _HORIZONS if days_left <= days), ("Later", "plain"))
