"""Asking for a screening, and the page and the files of one that is kept."""

import json
from collections.abc import Sequence
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from barnsite.core.errors import InputError, Problem
from barnsite.office.cases.addresses import links_for
from barnsite.office.cases.models import Case, Profile
from barnsite.office.jobs.answers import awaited, file_from, is_browser, refusal_for
from barnsite.office.jobs.kinds import kind_of
from barnsite.office.jobs.models import Job, Jobs, JobState
from barnsite.office.maps import downloads
from barnsite.office.maps.screening import work
from barnsite.office.maps.screening.asking import Asked, changes_since
from barnsite.office.maps.screening.layers import answers_set_aside
from barnsite.office.paths import Data, label_of
from barnsite.office.web import download, page_of, refused, who, whole_number

_FILES = downloads.TABLES | downloads.LAYERS | downloads.PICTURES
_CASES_OFFERED, _EARLIER_SHOWN = 100, 10
_REFUSED = "The county cannot be screened"


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    """The form or, once it is sent, the screening that it asks for."""
    if not (asked := _asked_by(request)):
        return _page(request, None, {"earlier": _screenings().filter(state=JobState.DONE)[:_EARLIER_SHOWN]})
    try:
        job = _started(request, asked)
    except InputError as error:
        return _refusal(request, asked, error.problems)
    if job.state == JobState.FAILED:
        return _refusal(request, asked, job.problems)
    if is_browser(request) or not job.is_done:
        return redirect(job)
    return _result(request, job)


@require_safe
def kept(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = _screenings().filter(pk=pk).first()
    return _result(request, job) if job and job.is_done else redirect("jobs:job", pk)


@require_safe
def file(request: HttpRequest, ending: str) -> HttpResponseBase:
    """Of the screening that the form's answers ask for."""
    if ending not in _FILES or not (asked := _asked_by(request)):
        raise Http404
    try:
        if ending not in work.KEPT_ENDINGS:
            return _made_to_order(request, asked.title, asked.arguments(), ending, reverse("maps:screening"))
        job = _started(request, asked)
    except InputError as error:
        return refused(request, _REFUSED, *error.problems)
    return redirect(job) if job.is_active else _file_of(request, job, ending)


@require_safe
def kept_file(request: HttpRequest, pk: UUID, ending: str) -> HttpResponseBase:
    if ending not in _FILES or not (job := _screenings().filter(pk=pk).first()):
        raise Http404
    if ending in work.KEPT_ENDINGS:
        return _file_of(request, job, ending)
    return _made_to_order(request, job.title, job.arguments, ending, reverse("maps:screening", args=[pk]))


def _screenings() -> Jobs:
    return Job.objects.filter(kind=work.screening.name)


def _asked_by(request: HttpRequest) -> Asked | None:
    """`of` is a case's number and one of its structures, as in `7|pit`."""
    number, _, structure = request.GET.get("of", "").partition("|")
    case = Case.objects.filter(pk=whole_number(number)).first()
    compared = Profile.objects.filter(pk=whole_number(request.GET.get("compare"))).first()
    return Asked(case, structure, compared) if case else None


def _started(request: HttpRequest, asked: Asked) -> Job:
    job = work.screening.start(asked.title, asked.arguments(), by=who(request), back=reverse("maps:screening"))
    return awaited(request, job)


def _file_of(request: HttpRequest, job: Job, ending: str) -> HttpResponseBase:
    if not job.is_done:
        return refusal_for(request, job, _REFUSED)
    return download(job.folder / work.kept_name(ending), work.saved_name(job.arguments["basis"], ending))


def _made_to_order(request: HttpRequest, title: str, arguments: Data, ending: str, back: str) -> HttpResponseBase:
    title, arguments = f"{title} ({_FILES[ending]})", arguments | {"ending": ending}
    return file_from(request, work.holdings_file.start(title, arguments, by=who(request), back=back))


def _result(request: HttpRequest, job: Job) -> HttpResponse:
    basis, findings = job.arguments["basis"], json.loads((job.folder / work.FINDINGS).read_bytes())
    asked, rows = Asked.again(basis), page_of(request, findings["rows"])
    changes = list(changes_since(basis, asked))
    if not kind_of(job):
        changes.append("An earlier version of barnsite made it.")
    context = {
        "job": job,
        "basis": basis,
        "findings": findings,
        "changes": changes,
        "set_aside": asked and answers_set_aside(asked.case.latest.data),
        "page": rows,
        "rows": [dict(zip(findings["columns"], row, strict=True)) for row in rows],
        "files": _FILES,
    }
    return _page(request, asked, context)


def _refusal(request: HttpRequest, asked: Asked, problems: Sequence[Problem]) -> HttpResponse:
    return _page(request, asked, {"problems": problems, "links": links_for(asked.case, asked.case.latest.data)}, 422)


def _page(request: HttpRequest, asked: Asked | None, context: Data, status: int = 200) -> HttpResponse:
    cases = list(Case.objects.order_by("-updated_at")[:_CASES_OFFERED])
    cases += [asked.case] if asked and asked.case not in cases else []
    offered = {
        "cases": [(case, ids) for case in cases if (ids := _structures(case))],
        "profiles": Profile.objects.all(),
    }
    return render(request, "maps/screening.html", context | offered | {"asked": asked}, status=status)


def _structures(case: Case) -> list[str]:
    structures = case.latest.data.get("structures")
    return list(filter(None, map(label_of, structures))) if isinstance(structures, list) else []
