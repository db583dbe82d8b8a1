"""What a view answers with once it has started a job."""

import time

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect

from barnsite.office.jobs.models import DOWNLOAD, Job, JobState
from barnsite.office.web import download, refused

_GLANCE_SECONDS = 0.1


def is_browser(request: HttpRequest) -> bool:
    return "text/html" in request.headers.get("Accept", "")


def awaited(request: HttpRequest, job: Job) -> Job:
    """A program cannot follow a page of progress, so it waits here until the job is over. A browser does not."""
    if job.is_active and not is_browser(request):
        while Job.objects.active().filter(pk=job.pk).exists():
            time.sleep(_GLANCE_SECONDS)
        job.refresh_from_db()
    return job


def file_from(request: HttpRequest, job: Job) -> HttpResponseBase:
    """The file that a job makes or, until there is one, the page that hands it over when it is ready."""
    if awaited(request, job).is_active:
        return redirect(f"{job.get_absolute_url()}?{DOWNLOAD}")
    if job.is_done:
        return download(job.folder / DOWNLOAD, job.result[DOWNLOAD])
    return refusal_for(request, job, "The file could not be made")


def outcome_of(request: HttpRequest, job: Job) -> HttpResponse:
    """On from a job that has changed the records, with its message. Any other job's own page says what became of it."""
    if job.is_done and "onward" in job.result:
        messages.success(request, job.result["message"])
        return redirect(job.result["onward"])
    return redirect(job) if is_browser(request) else refusal_for(request, job, "Nothing was changed")


def refusal_for(request: HttpRequest, job: Job, title: str) -> HttpResponse:
    """For a job that ended without a result."""
    if job.state == JobState.FAILED:
        return refused(request, title, *job.problems)
    return refused(request, title, "The work was stopped, or its result is no longer kept. Ask again.", status=409)
