"""The list of jobs, one job's page, and its buttons."""

from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.db import DatabaseError
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_POST, require_safe

from barnsite.office.jobs.answers import file_from
from barnsite.office.jobs.kinds import kind_of
from barnsite.office.jobs.models import ACTIVE, DOWNLOAD, Job, Jobs, JobState
from barnsite.office.staff.access import account_of, is_read_only, needs_sign_in
from barnsite.office.web import page_of, refused, way_back, who

_NOTICES = 5


def visible_to(request: HttpRequest) -> Jobs:
    return Job.objects.filter(for_staff=False) if is_read_only(request) else Job.objects.all()


def job_or_404(request: HttpRequest, pk: UUID, **conditions: object) -> Job:
    if not (found := visible_to(request).filter(pk=pk, **conditions).first()):
        raise Http404
    return found


def frame(request: HttpRequest) -> dict[str, object]:
    """For every page: its reader's own jobs that are going, or were interrupted."""

    def own() -> list[Job]:
        jobs = visible_to(request).filter(Q(state__in=ACTIVE) | Q(needs_telling=True), by=who(request))
        with suppress(DatabaseError):  # the page may be the one that says so
            if (found := list(jobs.only("title", "state")[:_NOTICES])) and not _is_stranger(request):
                return found
        return []

    return {"own_jobs": SimpleLazyObject(own)}


def _is_stranger(request: HttpRequest) -> bool:
    return not account_of(request) and needs_sign_in(request)


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    return render(request, "jobs/list.html", {"page": page_of(request, visible_to(request).defer("arguments"))})


@require_safe
def page(request: HttpRequest, pk: UUID) -> HttpResponse:
    if not (job := visible_to(request).filter(pk=pk).first()):
        return refused(request, "This job is no longer kept", "Start the work again from its own page.", status=404)
    if job.is_done and "page" in job.result:
        return redirect(job.result["page"])
    return render(request, "jobs/job.html", {"job": job, "hands_over": job.is_done and DOWNLOAD in request.GET})


@require_safe
def progress(request: HttpRequest, pk: UUID) -> HttpResponse:
    """The part of a page that follows a job. When the job is over, the whole page is loaded again."""
    job = job_or_404(request, pk)
    response = render(request, "jobs/progress.html", {"job": job})
    if not job.is_active:
        response["HX-Refresh"] = "true"
    return response


@require_safe
def file(request: HttpRequest, pk: UUID) -> HttpResponseBase:
    return file_from(request, job_or_404(request, pk, result__has_key=DOWNLOAD))


@require_POST
def cancel(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = job_or_404(request, pk)
    if is_read_only(request) and job.by != who(request):
        return refused(request, "This is not open to you", "Somebody else started this job.", status=403)
    Job.objects.filter(pk=pk).end(JobState.CANCELLED, cancelled_by=who(request))
    if Job.objects.filter(pk=pk, state=JobState.DONE).exists():
        messages.warning(request, "It was too late to cancel, because the work was already done.")
    return redirect(job)


@require_POST
def again(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = job_or_404(request, pk)
    if not (kind := kind_of(job)):
        Job.objects.filter(pk=pk).update(needs_telling=False)
        messages.warning(request, "An earlier version of barnsite began that work. Please start it again here.")
        return redirect(job.back)
    return redirect(kind.start(job.title, job.arguments, by=who(request), back=job.back))


@require_POST
def dismiss(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = job_or_404(request, pk, by=who(request))
    Job.objects.filter(pk=pk).update(needs_telling=False)
    return redirect(way_back(request, job.back))
