"""The job that maps one case's farm."""

from dataclasses import asdict, replace
from functools import partial

import shapely
from django.urls import reverse
from django.utils import timezone

from barnsite.core.errors import refusal
from barnsite.office.cases.models import Case
from barnsite.office.fetching.arrivals import stored
from barnsite.office.fetching.asking import as_arguments, from_arguments
from barnsite.office.fetching.progress import AFTER_THE_PARCELS, Reporter, filled_by
from barnsite.office.fetching.taking_in import on_parcel, open_to_change, take_in
from barnsite.office.jobs.kinds import job
from barnsite.office.jobs.models import Job, Jobs
from barnsite.office.jobs.run import Run
from barnsite.office.maps.survey import survey_of
from barnsite.office.paths import Data, value_at
from barnsite.sources.areas import area_of, around_farm
from barnsite.sources.client import Client, ServiceError
from barnsite.sources.directory import TITLES, Directory, Service
from barnsite.sources.fetching import in_batches
from barnsite.sources.locating import Candidate, NotFoundError
from barnsite.sources.saving import place_of

_GATHER_SECONDS = 1.5
"""What arrives this close together is saved as one revision."""


def start(case: Case, services: Directory, by: str, parcel: Data | None = None, reason: str = "") -> Job:
    """Around the case's land or, if one is given, around a newly confirmed `parcel`."""
    arguments = {"case": case.pk, "services": as_arguments(services), "parcel": parcel} | (
        {"reason": reason} if reason else {}
    )
    if parcel and (
        other := next((each for each in jobs_of(case) if each.arguments["parcel"] not in (None, parcel)), None)
    ):
        arguments["after"] = str(other.pk)
    return map_farm.start(f"Mapping {case}", arguments, by=by, back=reverse("fetching:case", args=[case.pk]))


def jobs_of(case: Case) -> Jobs:
    return Job.objects.filter(kind=map_farm.name, arguments__case=case.pk)


def filled_in(case: Case) -> list[str]:
    """The keys of the answers that are no layers, and still stand as a fetch gave them."""
    jobs = list(jobs_of(case))
    return [key for key in TITLES if value_at(case.latest.data, place_of(key)) in filled_by(jobs, key)]


def as_data(parcel: Candidate) -> Data:
    return asdict(parcel) | {"shape": parcel.shape.wkt}


def as_candidate(parcel: Data) -> Candidate:
    return replace(Candidate(**parcel), shape=shapely.from_wkt(str(parcel["shape"])))


@job("fetch")
def map_farm(run: Run, case: int, services: Data, parcel: Data | None, after: str = "", reason: str = "") -> Data:
    """`after` names the last job for another parcel, so that a job from before that one is not taken for this one."""
    asked, done = from_arguments(services), {"page": reverse("fetching:case", args=[case])}
    report = Reporter(run, asked)
    open_to_change(case)
    with Client() as client:
        if parcel and not _place(client, asked.pop("parcels"), case, as_candidate(parcel), report, run.job.by, reason):
            for key in asked:
                report.failed(key, AFTER_THE_PARCELS)
            return done
        site = survey_of(open_to_change(case).latest.data).site
        if not (area := site and area_of(site, timezone.localdate())):
            raise refusal("", "The case's map does not show the farm's land. Find the farm first.")
        for batch in in_batches(client, asked.values(), area, _GATHER_SECONDS, report.headway):
            arrivals = []
            for fetched in batch:
                if isinstance(fetched.content, ServiceError):
                    report.failed(fetched.service.key, str(fetched.content))
                else:
                    arrivals.append(stored(fetched.service, fetched.content, area))
            take_in(case, arrivals, report, run.job.by, reason="" if parcel else reason)  # it was for the parcels
    return done


def _place(
    client: Client, service: Service, case: int, farm: Candidate, report: Reporter, by: str, reason: str
) -> bool:
    """Whether the farm's land is now on the case's map."""
    try:
        area, parcels = around_farm(client, service, farm, timezone.localdate(), report.headway(service))
    except NotFoundError as error:
        report.failed(service.key, error.problems[0].reason)
        return False
    moved = partial(on_parcel, farm=farm, filled=filled_in(open_to_change(case)))
    return take_in(case, [stored(service, parcels, area)], report, by, moved, reason)
