"""Importing a spreadsheet: choose it, see it as barnsite reads it, and take all of it or none."""

from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.db.models import Q
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_http_methods, require_safe

from barnsite.core.counties import COUNTIES
from barnsite.core.errors import InputError, Problem
from barnsite.core.words import listed
from barnsite.office import store
from barnsite.office.contracts import import_form, import_jobs
from barnsite.office.contracts.drafting import usual_county
from barnsite.office.contracts.import_plan import ImportPlan
from barnsite.office.contracts.models import Import
from barnsite.office.jobs.answers import awaited, is_browser, outcome_of
from barnsite.office.jobs.kinds import JobKind
from barnsite.office.jobs.models import Job
from barnsite.office.paths import Data
from barnsite.office.web import download, who
from barnsite.reports.ledger.as_workbook import template_tabs
from barnsite.reports.workbook import workbook_bytes

_QUICK_BYTES = 30_000
"""Files of this size are read within about a second, which is less than a worker takes to start."""
_CHANGED = "Nothing was imported, because you changed a choice after the preview. Look over the new totals first."


@require_http_methods(["GET", "HEAD", "POST"])
def show(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        last = Import.objects.last()
        return _unread(request, [], import_form.remembered(last.settings) if last else usual_county())
    uploads = request.FILES.getlist("files")
    files = [store.put(upload.name or "", upload) for upload in uploads] or request.POST.getlist("stored")
    try:
        settings = import_form.settings_from({name: request.POST.get(name, "") for name in request.POST})
    except InputError as error:
        return _unread(request, files, {}, *error.problems)
    if not files:
        return _unread(request, files, settings, Problem("", "Choose a workbook, or one or more CSV files."))
    if "import" in request.POST and request.POST.get("previewed") in (None, import_jobs.digest(files, settings)):
        return _started(request, import_jobs.import_all, "Importing", files, settings)
    if "import" in request.POST:
        messages.warning(request, _CHANGED)
    return _started(request, import_jobs.preview, "Reading", files, settings)


@require_safe
def kept(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = Job.objects.filter(pk=pk, kind__in=[import_jobs.preview.name, import_jobs.import_all.name]).first()
    return _reading(request, job) if job and job.is_done and "page" in job.result else redirect("jobs:job", pk)


@require_safe
def blank_workbook(request: HttpRequest) -> FileResponse:
    return download(workbook_bytes(template_tabs()), "Cost-share records.xlsx")


def _started(request: HttpRequest, kind: JobKind, doing: str, files: list[str], settings: Data) -> HttpResponse:
    title, arguments = f"{doing} {listed(map(_name, files))}", {"files": files, "settings": settings}
    job = kind.start(title, arguments, by=who(request), back=reverse("contracts:import"), small=_are_small(files))
    if awaited(request, job).is_done and "page" in job.result and not is_browser(request):
        return _reading(request, job)
    return outcome_of(request, job)


def _are_small(files: list[str]) -> bool:
    with suppress(ValueError):  # the reading says which is gone
        return sum(store.path(name).stat().st_size for name in files) <= _QUICK_BYTES
    return True


def _name(stored: str) -> str:
    return stored.rpartition("/")[2]


def _reading(request: HttpRequest, job: Job) -> HttpResponse:
    reading = (job.folder / import_jobs.READING).read_bytes().decode()
    since = {"job": job, "outdated": Import.objects.filter(_changed_after(job)).exists()}
    return _page(request, job.arguments["files"], job.arguments["settings"], reading, since)


def _changed_after(job: Job) -> Q:
    return Q(entered_at__gt=job.asked_at) | Q(batch__undone_at__gt=job.asked_at)


def _unread(request: HttpRequest, files: list[str], settings: Data, *problems: Problem) -> HttpResponse:
    plan = ImportPlan(problems=list(problems)) if problems else None
    return _page(request, files, settings, import_jobs.reading_html(files, settings, plan), {})


def _page(request: HttpRequest, files: list[str], settings: Data, reading: str, more: Data) -> HttpResponse:
    context = {
        "files": [(stored, _name(stored)) for stored in files],
        "reading": SafeString(reading),
        "county": settings.get("county"),
        "counties": COUNTIES,
        "imports": [(each, list(map(_name, each.files))) for each in Import.objects.reverse()[:10]],
    }
    return render(request, "contracts/import.html", context | more)
