"""The job that tries every service, to learn which has moved."""

from dataclasses import asdict

from django.urls import reverse

from barnsite.office.fetching.asking import as_arguments, from_arguments
from barnsite.office.jobs.kinds import job
from barnsite.office.jobs.models import Job
from barnsite.office.jobs.run import Run
from barnsite.office.paths import Data
from barnsite.sources.checking import try_each
from barnsite.sources.client import Client
from barnsite.sources.directory import Directory


def start(services: Directory, by: str) -> Job:
    arguments = {"services": as_arguments(services)}
    return try_services.start("Testing the public services", arguments, by=by, back=reverse("fetching:services"))


def latest() -> Job | None:
    return Job.objects.filter(kind=try_services.name).first()


@job("fetch-trial")
def try_services(run: Run, services: Data) -> Data:
    asked = from_arguments(services)
    with Client() as client:
        trials = run.through("Testing", try_each(client, asked), sum(len(each.addresses) for each in asked.values()))
        return {"trials": list(map(asdict, trials)), "message": "Each answer is on the page of the public services."}
