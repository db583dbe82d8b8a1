"""The page of what `barnsite plan` finds: every fix, where each structure may stand, and the largest herd."""

from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from barnsite.core.errors import InputError
from barnsite.office.cases.addresses import links_for
from barnsite.office.cases.models import Case
from barnsite.office.cases.pages import apply_change, base_of, panel_for
from barnsite.office.maps import downloads
from barnsite.office.maps.edits.applying import apply_edit
from barnsite.office.maps.edits.request import Edited, EditError, EditRequest
from barnsite.office.maps.fixes import can_be_planned, id_of
from barnsite.office.maps.survey import Survey
from barnsite.office.maps.views import case_and_survey
from barnsite.office.recent import RecentResults, key_of
from barnsite.office.references import worded
from barnsite.office.web import refused, whole_number
from barnsite.planner.heat import Heat, odor_heat
from barnsite.planner.places import Place
from barnsite.planner.plan import Plan, plan_for
from barnsite.planner.sizing import is_sizable
from barnsite.reports.plan.as_map import plan_map, write_picture, write_plan_layers
from barnsite.reports.plan.words import PROVISIONAL, fit_words, named
from barnsite.siting.documents.herd import head_of

_FILES = downloads.PICTURES | downloads.LAYERS
_plans: RecentResults[Plan] = RecentResults(4)
_heats: RecentResults[Heat] = RecentResults(2)


def page(request: HttpRequest, pk: int) -> HttpResponse:
    case, survey = case_and_survey(pk)
    if request.method == "POST":
        return _apply(request, case, survey)
    context = {"case": case, "panel": panel_for(request, case, survey.assessment), "provisional": PROVISIONAL}
    if not can_be_planned(survey):
        return render(request, "maps/plan.html", context)
    plan = _plan(survey)
    context |= {
        "plan": plan,
        "recalled": [basis for fix in plan.remedies.fixes for basis in fix.recalled],
        "fixes": [(id_of(fix), fix, named(fix.mends)) for fix in plan.remedies.fixes],
        "largest": plan.herd and plan.herd.largest is not None and head_of(plan.herd.largest, plan.herd.animal),
        "herd": plan.herd and head_of(plan.herd.head, plan.herd.animal),
        "sizable": [(at, each.name) for at, each in enumerate(survey.structures.values()) if is_sizable(each)],
        "can_undo": whole_number(request.GET.get("made")) == case.number,
    }
    if plan.places:
        place = _place(request, plan)
        context |= {"place": place, "fit": fit_words(place), "files": _FILES}
        try:
            context["heat"] = _heat(request, survey, place)
        except InputError as error:
            context["no_heat"] = error.problems[0].message
    return render(request, "maps/plan.html", context)


@require_safe
def file(request: HttpRequest, pk: int, ending: str) -> HttpResponseBase:
    case, survey = case_and_survey(pk)
    if not (can_be_planned(survey) and survey.site and (plan := _plan(survey)).places):
        raise Http404
    place, fixes = _place(request, plan), plan.remedies.fixes
    try:
        heat = _heat(request, survey, place)
    except InputError as error:
        return refused(request, "The odor score cannot be mapped", *error.problems, links=links_for(case, survey.data))
    if ending in downloads.PICTURES:
        write = partial(write_picture, map_=plan_map(survey.site, plan.proposal.farm.structures, place, fixes, heat))
    else:
        write = partial(write_plan_layers, site=survey.site, places=[place], fixes=fixes, heat=heat)
    return downloads.written(
        f"{case} - {'odor' if heat else 'buildable'} - {place.structure.id}", ending, _FILES, write
    )


def _apply(request: HttpRequest, case: Case, survey: Survey) -> HttpResponse:
    edited = Edited(survey.data, "")
    try:
        if base_of(request) == case.number:  # otherwise `apply_change` tells of the conflict
            edited, _ = apply_edit(case, survey, EditRequest(request.POST.dict()))
    except EditError as error:
        messages.error(request, worded(error, links_for(case, survey.data)))
        return redirect(request.path)
    if not apply_change(request, case, lambda data: edited.data, edited.note):
        return redirect(request.path)
    messages.success(request, f"{edited.note}.")
    return redirect(request.path if request.POST.get("edit") == "restore" else f"{request.path}?made={case.number}")


def _plan(survey: Survey) -> Plan:
    return _plans.get(key_of(survey.data, survey.as_of), lambda: plan_for(survey.proposal))


def _place(request: HttpRequest, plan: Plan) -> Place:
    """The one that is asked for, else the new structure that has the least room."""
    places = [place for place in plan.places if place.structure.id == request.GET.get("structure")] or plan.places
    return min(places, key=lambda place: (place.structure.status != "new", place.fits_as_drawn, place.area.acres))


def _heat(request: HttpRequest, survey: Survey, place: Place) -> Heat | None:
    if not (request.GET.get("odor") and (site := survey.site)):
        return None
    key = key_of(survey.data, survey.as_of, place.structure.id)
    return _heats.get(key, lambda: odor_heat(survey.proposal, site, place))
