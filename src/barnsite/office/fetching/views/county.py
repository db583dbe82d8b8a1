"""Fetching a whole county's layers."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from barnsite.core.counties import COUNTIES
from barnsite.core.messages import in_words
from barnsite.office.fetching import county_job
from barnsite.office.fetching.asking import NOT_TOLD, notice, office_services, only, was_told
from barnsite.office.fetching.progress import LayerState, job_to_follow, layer_progress
from barnsite.office.maps.edits.request import EditError, EditRequest, parse_length
from barnsite.office.maps.models import LayerRole, layers_of
from barnsite.office.web import who
from barnsite.sources.catalog import FOR_SCREENING
from barnsite.sources.directory import Directory

_NO_WIDTH = "Give the width. Without it, the screening would count land that is too near a road."


def page(request: HttpRequest) -> HttpResponse:
    county = request.GET["county"] if request.GET.get("county") in COUNTIES else ""
    jobs, services = list(county_job.jobs_of(county)), only(office_services(), FOR_SCREENING)
    blocks = {role: layer.block for role, layer in layers_of(county).items()}
    layers = list(layer_progress(FOR_SCREENING, services, blocks.get, jobs))
    lacking = [layer.key for layer in layers if layer.standing is LayerState.UNCHECKED and layer.can_be_fetched]
    widths = [blocks.get(LayerRole.ROADS, {}), *(job.arguments for job in jobs)]
    width, error = (
        request.POST.get("width", next(filter(None, (each.get("right_of_way_ft") for each in widths)), "")),
        "",
    )
    if request.method == "POST" and county:
        wanted = request.POST.get("only", "")
        try:
            _start(request, county, only(services, lacking if wanted == "lacking" else [wanted]))
            return redirect(county_job.page_of(county))
        except EditError as refusal:
            error = in_words(str(refusal))
    context = {
        "counties": COUNTIES,
        "county": county,
        "job": job_to_follow(jobs),
        "layers": layers,
        "lacking": lacking,
        "has_parcels": LayerRole.PARCELS in blocks,
        "width": width,
        "error": error,
        "told": notice(services),
    }
    return render(request, "fetching/county.html", context, status=422 if error else 200)


def _start(request: HttpRequest, county: str, services: Directory) -> None:
    """Raises `EditError` for a width that cannot be used."""
    typed = EditRequest(request.POST.dict())
    width = f"{typed.read('width', parse_length, _NO_WIDTH):g}" if LayerRole.ROADS in services else ""
    if not was_told(request):
        messages.error(request, NOT_TOLD)
    elif services:
        county_job.start(county, services, width, who(request))
