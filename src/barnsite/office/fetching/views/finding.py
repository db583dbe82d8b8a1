"""From what the user types to a confirmed parcel."""

from dataclasses import replace
from datetime import timedelta

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from barnsite.core.limits import TEXT_LENGTH
from barnsite.geo.systems import bounds_of, grown
from barnsite.office.cases.models import Case
from barnsite.office.cases.revisions import FrozenError, open_case
from barnsite.office.fetching import farm_job
from barnsite.office.fetching.asking import NOT_TOLD, notice, office_services, only, was_told
from barnsite.office.fetching.forms import FindForm
from barnsite.office.fetching.models import FarmSearch
from barnsite.office.fetching.progress import is_given
from barnsite.office.fetching.sketches import sketch
from barnsite.office.paths import value_at
from barnsite.office.web import refused, who, whole_number
from barnsite.sources.client import Client, Patience
from barnsite.sources.directory import Directory
from barnsite.sources.locating import Candidate, Locator, NotFoundError, Whereabouts
from barnsite.sources.saving import place_of

_WHILE_SOMEBODY_WAITS = Patience(silent_seconds=15, reply_seconds=20, pauses_seconds=(0.5,))
_KEPT = timedelta(days=1)
_SQUARE_METRES_AN_ACRE = 4046.856
_MARGIN_M = 40


def find(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    case = get_object_or_404(Case, pk=pk) if pk else None
    if case and case.frozen:
        return refused(request, "The map cannot be changed", FrozenError(), status=409)
    initial = {"county": case.county if case else ""} | request.GET.dict()
    form, services = FindForm(request.POST if request.method == "POST" else None, initial=initial), office_services()
    if form.is_valid():
        try:
            candidates = _candidates(request, services, form.place)
        except NotFoundError as error:
            form.add_error(None, error.problems[0].reason)
        else:
            FarmSearch.objects.filter(asked_at__lt=timezone.now() - _KEPT).delete()
            typed, found = {name: form.data.get(name, "") for name in form.fields}, map(farm_job.as_data, candidates)
            return redirect(FarmSearch.objects.create(case=case, typed=typed, candidates=list(found)))
    context = {"case": case, "form": form, "told": notice(only(services, ("geocoder", "parcels")))}
    return render(request, "fetching/find.html", context, status=422 if form.errors else 200)


def parcel(request: HttpRequest, pk: int) -> HttpResponse:
    if not (search := FarmSearch.objects.filter(pk=pk).first()):
        return refused(request, "This search is no longer kept", "Search for the farm again.", status=404)
    if search.case and search.case.frozen:
        return refused(request, "The map cannot be changed", FrozenError(), status=409)
    services, chosen = _to_ask(search.case), whole_number(request.POST.get("parcel"))
    if request.method == "POST":
        if not was_told(request) or "parcels" not in services:
            messages.error(request, NOT_TOLD)
        elif not 0 < chosen <= len(search.candidates):
            messages.error(request, "Choose the farm's parcel.")
        else:
            case = _case_for(request, search, search.candidates[chosen - 1]["county"])
            farm_job.start(case, services, who(request), search.candidates[chosen - 1])
            return redirect("fetching:case", case.pk)
    candidates = list(map(farm_job.as_candidate, search.candidates))
    shapes = [(each.shape, "candidate", str(at)) for at, each in enumerate(candidates, 1)]
    context = {
        "case": search.case,
        "search": search,
        "candidates": [(each, each.shape.area / _SQUARE_METRES_AN_ACRE) for each in candidates],
        "chosen": chosen or 1,
        "sketch": sketch(grown(bounds_of(each.shape for each in candidates), _MARGIN_M), shapes),
        "told": notice(services),
    }
    return render(request, "fetching/parcel.html", context, status=422 if request.method == "POST" else 200)


def _candidates(request: HttpRequest, services: Directory, place: Whereabouts) -> list[Candidate]:
    """Raises `NotFoundError`."""
    if not was_told(request):
        raise NotFoundError(NOT_TOLD)
    with Client(_WHILE_SOMEBODY_WAITS) as client:
        found = [replace(each, county=each.county or place.county) for each in Locator(client, services).find(place)]
    if not all(each.county for each in found):
        raise NotFoundError("The parcel service does not name the county. Choose it below, and search again.")
    return found


def _to_ask(case: Case | None) -> Directory:
    """The parcels, and every other but the layers that the case has of its own."""
    data = case.latest.data if case else {}
    return {
        key: service
        for key, service in office_services().items()
        if key == "parcels" or place_of(key)[0] != "site" or not is_given(value_at(data, place_of(key)))
    }


def _case_for(request: HttpRequest, search: FarmSearch, county: str) -> Case:
    with transaction.atomic():
        search.refresh_from_db()
        if not search.case:
            name = request.POST.get("name", "").strip()[:TEXT_LENGTH]
            data = {"county": county} | ({"name": name} if name else {})
            search.case = open_case(data, note="Started from the farm's parcel", by=who(request))
            search.save()
    return search.case
