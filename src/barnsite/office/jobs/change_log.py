"""The change log as a workbook for an auditor. The staff's app keeps the log, but cannot start a job."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from barnsite.office.jobs.exports import MadeFile, export
from barnsite.office.jobs.run import Progress
from barnsite.office.paths import Data
from barnsite.office.staff.forms import LogFilter
from barnsite.office.staff.views.changes import matching
from barnsite.office.web import refused
from barnsite.reports.workbook import SheetColumn, Tab, workbook_bytes

_MOST_ROWS, _QUICK_ROWS = 100_000, 5_000
_COLUMNS = (
    SheetColumn("Date", 14),
    SheetColumn("Time", 15),
    SheetColumn("Who", 24),
    SheetColumn("Action", 14),
    SheetColumn("What", 80),
)


@require_safe
def workbook(request: HttpRequest) -> HttpResponseBase:
    if (count := matching(LogFilter(request.GET)).count()) > _MOST_ROWS:
        return refused(request, "There are too many changes", f"Choose dates that span {_MOST_ROWS:,} or fewer.")
    title, back = "Making the workbook of the change log", reverse("staff:changes")
    return log_workbook.answer(request, title, {"search": request.GET.dict()}, back=back, small=count <= _QUICK_ROWS)


@export
def log_workbook(progress: Progress, search: Data) -> MadeFile:
    changes = matching(LogFilter(search)).reverse()
    read = progress.through("Reading the log", changes.iterator(), changes.count())
    times = ((timezone.localtime(change.at), change) for change in read)
    rows = [(at.date(), f"{at:%H:%M:%S %Z}", change.author, change.action, change.subject) for at, change in times]
    progress.step("Writing the workbook")
    return MadeFile(workbook_bytes([Tab("Changes", _COLUMNS, rows)]), "changes.xlsx")
