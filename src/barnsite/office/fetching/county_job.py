"""The job that fetches a whole county's layers, for screening and for every case in it."""

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode

from barnsite.core.messages import in_words
from barnsite.files.layers.datasets import LayerError
from barnsite.geo.systems import LONGITUDE_LATITUDE, reproject_bounds
from barnsite.office.fetching.arrivals import stored
from barnsite.office.fetching.asking import as_arguments, from_arguments
from barnsite.office.fetching.progress import AFTER_THE_PARCELS, Reporter
from barnsite.office.jobs.kinds import job
from barnsite.office.jobs.models import Job, Jobs
from barnsite.office.jobs.run import Run
from barnsite.office.maps.layers.checking import check_layer
from barnsite.office.maps.layers.opening import opened
from barnsite.office.maps.models import CountyLayer, LayerRole, layers_of
from barnsite.office.paths import Data
from barnsite.siting.documents.site import Layer
from barnsite.sources.arcgis import SYSTEM
from barnsite.sources.areas import county_area, whole_county
from barnsite.sources.client import Client, ServiceError
from barnsite.sources.directory import Directory
from barnsite.sources.fetching import Area, Fetched, in_batches
from barnsite.sources.locating import NotFoundError


def page_of(county: str) -> str:
    return f"{reverse('fetching:county')}?{urlencode({'county': county})}"


def start(county: str, services: Directory, right_of_way_ft: str, by: str) -> Job:
    arguments = {"county": county, "services": as_arguments(services), "right_of_way_ft": right_of_way_ft}
    return fetch_county.start(f"Fetching {county} County", arguments, by=by, back=page_of(county))


def jobs_of(county: str) -> Jobs:
    return Job.objects.filter(kind=fetch_county.name, arguments__county=county)


@job("fetch-county")
def fetch_county(run: Run, county: str, services: Data, right_of_way_ft: str) -> Data:
    asked, today = from_arguments(services), timezone.localdate()
    report = Reporter(run, asked)

    def keep(fetched: Fetched, area: Area) -> None:
        try:
            report.came(fetched.service.key, _put_in_use(county, fetched, area, right_of_way_ft, run.job.by))
        except ServiceError as error:
            report.failed(fetched.service.key, str(error))

    with Client() as client:
        if service := asked.pop("parcels", None):
            try:
                area, parcels = whole_county(client, service, county, today, report.headway(service))
                keep(Fetched(service, parcels), area)
            except NotFoundError as error:
                report.failed(service.key, error.problems[0].reason)
        if (in_use := layers_of(county).get(LayerRole.PARCELS)) and in_use.bounds:
            area = county_area(reproject_bounds(in_use.bounds, LONGITUDE_LATITUDE, SYSTEM), today)
            for batch in in_batches(client, asked.values(), area, headway=report.headway):
                for fetched in batch:
                    keep(fetched, area)
        else:
            for key in asked:
                report.failed(key, AFTER_THE_PARCELS)
    return {"page": page_of(county)}


def _put_in_use(county: str, fetched: Fetched, area: Area, right_of_way_ft: str, by: str) -> str:
    """Says what came. Raises `ServiceError`."""
    if isinstance(fetched.content, ServiceError):
        raise fetched.content
    arrival = stored(fetched.service, fetched.content, area)
    role, block = arrival.key, arrival.answer
    block |= {"right_of_way_ft": right_of_way_ft} if role == LayerRole.ROADS else {}
    try:
        account = check_layer(county, role, block).account
        with opened(role, Layer.model_validate(block["file"]), county) as layer:
            extent, about = layer.extent, {"columns": list(layer.dataset.columns), "count": layer.dataset.count}
    except LayerError as error:
        raise ServiceError(f"What it sent cannot be used. {in_words(str(error))}") from None
    bounds = reproject_bounds(extent.bounds, layer.system, LONGITUDE_LATITUDE) if extent else None
    name = f"Fetched from {fetched.service.credit}"
    with transaction.atomic():
        CountyLayer.objects.filter(county=county, role=role, ready=True).delete()
        CountyLayer.objects.create(
            county=county, role=role, name=name, block=block, account=account, bounds=bounds, ready=True, by=by, **about
        )
    return f"{arrival.said}."
