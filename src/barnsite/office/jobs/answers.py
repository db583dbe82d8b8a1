"""What a view answers with once it has started a job."""

import time

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect

from barnsite.office.jobs.models import DOWNLOAD, Job, JobState
from barnsite.office.web import download, refused

_GLANCE_SECONDS = 0.1


def is_still_going(request: HttpRequest, job: Job) -> bool:
    """Whether to show the job's progress. Only a browser is shown that: a program waits here until the job is over."""
    if "text/html" not in request.headers.get("Accept", ""):
        while job.is_active:
            time.sleep(_GLANCE_SECONDS)
            job.refresh_from_db(fields=["state"])
        job.refresh_from_db()
    return job.is_active


def file_from(request: HttpRequest, job: Job) -> HttpResponseBase:
    """The file that a job makes or, until there is one, the page that hands it over when it is ready."""
    if is_still_going(request, job):
        return redirect(f"{job.get_absolute_url()}?{DOWNLOAD}")
    if job.is_done:
        return download(job.folder / DOWNLOAD, job.result[DOWNLOAD])
    return refusal_for(request, job, "The file could not be made")


def refusal_for(request: HttpRequest, job: Job, title: str) -> HttpResponseBase:
    """For a job that ended without a result."""
    if job.state == JobState.FAILED:
        return refused(request, title, *job.problems)
    return refused(request, title, "The work was stopped, or its result is no longer kept. Ask again.", status=409)
