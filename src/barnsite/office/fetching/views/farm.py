"""A case's fetched layers: how each stands, trying one again, and the answers that no service gives."""

from decimal import Decimal

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from barnsite.core.messages import in_words
from barnsite.core.parsers import INCHES, parse_number
from barnsite.core.schema import KeyPath
from barnsite.core.words import plain
from barnsite.engineering.storage import wettest
from barnsite.office.cases.models import Case
from barnsite.office.cases.pages import apply_change
from barnsite.office.cases.revisions import FrozenError
from barnsite.office.fetching import farm_job
from barnsite.office.fetching.asking import NOT_TOLD, notice, office_services, only, was_told
from barnsite.office.fetching.progress import LayerProgress, LayerState, job_to_follow, layer_progress
from barnsite.office.fetching.sights import Viewer
from barnsite.office.jobs.models import Job
from barnsite.office.maps.edits.layer_blocks import FIELDS, block_of
from barnsite.office.maps.edits.request import EditError, EditRequest, parse_length
from barnsite.office.maps.survey import Survey, survey_of
from barnsite.office.paths import value_at, with_value
from barnsite.office.staff.access import is_read_only
from barnsite.office.web import who
from barnsite.sources.catalog import FOR_FIELDS
from barnsite.sources.directory import TITLES
from barnsite.sources.saving import place_of

_RIGHT_OF_WAY: KeyPath = ("site", "roads", "right_of_way_ft")
_NET_PRECIPITATION: KeyPath = ("nutrients", "net_precipitation_in")


def page(request: HttpRequest, pk: int) -> HttpResponse:
    case = get_object_or_404(Case, pk=pk)
    if request.method == "POST":
        _fetch_again(request, case)
        return redirect("fetching:case", pk)
    if not (
        case.frozen or is_read_only(request) or survey_of(case.latest.data).holding or farm_job.jobs_of(case).exists()
    ):
        return redirect("fetching:find", pk)
    return _shown(request, case)


@require_POST
def answers(request: HttpRequest, pk: int) -> HttpResponse:
    case, typed = get_object_or_404(Case, pk=pk), EditRequest(request.POST.dict())
    normal = _wettest(survey_of(case.latest.data))
    try:
        if "evaporation" in request.POST and normal is not None:
            evaporated = typed.read("evaporation", lambda text: parse_number(text, INCHES), "Give the inches, or 0.")
            path, answer = _NET_PRECIPITATION, plain(max(normal - evaporated, Decimal(0)))
            note = f"Took {plain(evaporated)} in of evaporation from {normal} in, for {answer} in of net precipitation"
        elif value_at(case.latest.data, ("site", "roads", "file")):
            path, answer = _RIGHT_OF_WAY, f"{typed.read('width', parse_length, 'Give the width in feet.'):g}"
            note = f"Gave the roads a right-of-way of {answer} ft"
        else:
            return redirect("fetching:case", pk)
    except EditError as error:
        return _shown(request, case, {error.field: in_words(str(error))})
    if apply_change(request, case, lambda data: with_value(data, path, answer), note):
        messages.success(request, f"{note}.")
    return redirect("fetching:case", pk)


def _shown(request: HttpRequest, case: Case, errors: dict[str, str] | None = None) -> HttpResponse:
    jobs = list(farm_job.jobs_of(case))  # before the case, so that a job which has ended has saved all that it will
    case = Case.objects.get(pk=case.pk)
    survey, layers = survey_of(case.latest.data), _layers(case, jobs)
    viewer = Viewer.of(survey)
    context = {
        "case": case,
        "survey": survey,
        "job": job_to_follow(jobs),
        "layers": layers,
        "lacking": _keys(layers, LayerState.UNCHECKED),
        "has_fields": bool(block_of(survey.data, FIELDS)),
        "sketch": viewer and viewer.whole_farm(),
        "told": notice(office_services()),
        "roads": block_of(survey.data, "roads"),
        "wettest": _wettest(survey),
        "net_precipitation": value_at(survey.data, _NET_PRECIPITATION),
        "errors": errors,
    }
    return render(request, "fetching/farm.html", context, status=422 if errors else 200)


def _fetch_again(request: HttpRequest, case: Case) -> None:
    """`only` is one layer's key, or `lacking` or `fields`."""
    jobs, wanted = list(farm_job.jobs_of(case)), request.POST.get("only", "")
    layers, parcel = _layers(case, jobs), None
    keys = _keys(layers, LayerState.UNCHECKED) if wanted == "lacking" else [wanted]
    if wanted == FIELDS:
        keys = [key for key in _keys(layers, LayerState.FETCHED, LayerState.UNCHECKED) if key in FOR_FIELDS]
    placing = next((job for job in jobs if job.arguments["parcel"]), None)
    if placing and "parcels" in keys and not value_at(placing.progress, ("details", "parcels", "came")):
        parcel, keys = placing.arguments["parcel"], list(placing.arguments["services"])
    services = only(office_services(), keys)
    if case.frozen:
        messages.error(request, str(FrozenError()))
    elif not was_told(request) or (parcel and "parcels" not in services):
        messages.error(request, NOT_TOLD)
    elif services:
        farm_job.start(case, services, who(request), parcel, request.POST.get(f"reason:{wanted}", "").strip())


def _layers(case: Case, jobs: list[Job]) -> list[LayerProgress]:
    keys = sorted(TITLES, key=lambda key: place_of(key)[0] != "site")
    return list(layer_progress(keys, office_services(), lambda key: value_at(case.latest.data, place_of(key)), jobs))


def _keys(layers: list[LayerProgress], *standings: LayerState) -> list[str]:
    return [layer.key for layer in layers if layer.standing in standings and layer.can_be_fetched]


def _wettest(survey: Survey) -> Decimal | None:
    """The normal precipitation in the wettest days of storage, once those are known."""
    monthly, days = survey.application.nutrients.monthly_precipitation_in, survey.application.nutrients.storage_days
    return round(wettest(monthly, days), 1) if isinstance(monthly, tuple) and isinstance(days, int) else None
