"""The change log, as a page and as a workbook for an auditor."""

from datetime import datetime, time

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from barnsite.office.staff.forms import LogFilter
from barnsite.office.staff.models import LoggedChange
from barnsite.office.web import download, page_of, refused
from barnsite.reports.workbook import SheetColumn, Tab, workbook_bytes

WORKBOOK_ROWS = 100_000
_COLUMNS = (
    SheetColumn("Date", 14),
    SheetColumn("Time", 15),
    SheetColumn("Who", 24),
    SheetColumn("Action", 14),
    SheetColumn("What", 80),
)


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    form = LogFilter(request.GET)
    return render(request, "staff/changes.html", {"form": form, "page": page_of(request, _matching(form))})


@require_safe
def workbook(request: HttpRequest) -> HttpResponseBase:
    changes = _matching(LogFilter(request.GET)).reverse()
    if changes.count() > WORKBOOK_ROWS:
        return refused(request, "There are too many changes", f"Choose dates that span {WORKBOOK_ROWS:,} or fewer.")
    times = ((timezone.localtime(change.at), change) for change in changes)
    rows = [(at.date(), f"{at:%H:%M:%S %Z}", change.author, change.action, change.subject) for at, change in times]
    return download(workbook_bytes([Tab("Changes", _COLUMNS, rows)]), "changes.xlsx")


def _matching(form: LogFilter) -> QuerySet[LoggedChange]:
    changes = LoggedChange.objects.all()
    if not form.is_valid():
        return changes.none()
    for word in form.cleaned_data["q"].split():
        changes = changes.filter(Q(subject__icontains=word) | Q(by__icontains=word) | Q(action__iexact=word))
    since, until, zone = form.cleaned_data["since"], form.cleaned_data["until"], timezone.get_current_timezone()
    if since:
        changes = changes.filter(at__gte=datetime.combine(since, time.min, zone))
    if until and until < timezone.localdate():
        changes = changes.filter(at__lte=datetime.combine(until, time.max, zone))
    return changes
