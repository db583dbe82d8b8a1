"""Adding to an application's structures and ordinances, and taking from them."""

from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from barnsite.core import limits
from barnsite.core.words import quoted
from barnsite.office.cases import layouts
from barnsite.office.cases.models import Case, Profile
from barnsite.office.cases.pages import apply_change, step_url
from barnsite.office.cases.profiles import copies_in, copy_of, new_profile
from barnsite.office.cases.revisions import assess_application
from barnsite.office.cases.steps import BY_NAME
from barnsite.office.cases.views.application import step_page
from barnsite.office.forms.fields import NONE
from barnsite.office.paths import Data, items_at, label_of, value_at, with_value
from barnsite.office.web import whole_number

_STRUCTURES, _ORDINANCE = BY_NAME["structures"], BY_NAME["ordinance"]


def _added(key: str, item: Data, data: Data) -> Data:
    return data | {key: [*items_at(data, key), item]}


def _removed(key: str, position: int, data: Data) -> Data:
    """Without its last item a list is unknown again."""
    rest: Data = with_value(data, (key, position) if len(items_at(data, key)) > 1 else (key,), None)
    return rest


@require_POST
def add_structure(request: HttpRequest, pk: int) -> HttpResponse:
    case = get_object_or_404(Case, pk=pk)
    typed = {key: value for key in ("id", "kind", "status") if (value := request.POST.get(key, "").strip())}
    others, status = items_at(case.latest.data, "structures"), 422
    if not (errors := _faults(typed, others)):
        if apply_change(request, case, partial(_added, "structures", typed), f"Added {typed['id']}"):
            return redirect(step_url(case, _STRUCTURES, len(others)))
        status = 409
    assessment = assess_application(case.latest.data)
    return step_page(request, case, _STRUCTURES, None, assessment, status, typed=typed, errors=errors)


def _faults(structure: Data, others: list[Data]) -> dict[str, str]:
    faults = {} if structure.get("kind") in layouts.KINDS else {"kind": "Choose its kind."}
    if "id" not in structure:
        faults["id"] = "Give it a short name, such as pit."
    elif structure["id"].casefold() in {label_of(other).casefold() for other in others}:
        faults["id"] = f"There is a structure called {quoted(structure['id'])} already."
    elif len(others) >= limits.STRUCTURES:
        faults["id"] = f"An application takes up to {limits.STRUCTURES} structures."
    return faults


@require_POST
def remove_structure(request: HttpRequest, pk: int, position: int) -> HttpResponse:
    case = get_object_or_404(Case, pk=pk)
    name = label_of(value_at(case.latest.data, ("structures", position)))

    def remove(data: Data) -> Data:
        if position >= len(items_at(data, "structures")):
            raise Http404
        return _without_outlines(name, _removed("structures", position, data))

    if apply_change(request, case, remove, f"Removed {name}"):
        messages.success(request, f"{quoted(name)} was removed. The history keeps it.")
    return redirect(step_url(case, _STRUCTURES))


def _without_outlines(name: str, data: Data) -> Data:
    for layer in ("structures", "previous_structures"):
        path = ("site", layer, "geojson", "features")
        if isinstance(features := value_at(data, path), list):
            kept = [feature for feature in features if value_at(feature, ("properties", "id")) != name]
            data = with_value(data, path, kept) if kept else with_value(data, path[:2], None)
    return data


@require_POST
def add_ordinance(request: HttpRequest, pk: int) -> HttpResponse:
    case, choice = get_object_or_404(Case, pk=pk), request.POST.get("choice")
    held = len(items_at(case.latest.data, "ordinance"))
    if choice == "own":
        if apply_change(request, case, partial(_added, "ordinance", {}), "Added an ordinance"):
            return redirect(step_url(case, _ORDINANCE, held))
    elif choice in (NONE, "unknown"):
        answer = NONE if choice == NONE else None
        apply_change(
            request, case, lambda data: data if held else with_value(data, ("ordinance",), answer), "Ordinance"
        )
    else:
        profile = get_object_or_404(Profile, pk=whole_number(request.POST.get("profile")))
        apply_change(request, case, partial(_added, "ordinance", copy_of(profile)), f"Added the ordinance of {profile}")
    return redirect(step_url(case, _ORDINANCE))


@require_POST
def change_ordinance(request: HttpRequest, pk: int, position: int) -> HttpResponse:
    case, action = get_object_or_404(Case, pk=pk), request.POST.get("do")
    if position >= len(copies := copies_in(case.latest.data)):
        raise Http404
    copy = copies[position]
    if action == "remove":
        apply_change(request, case, partial(_removed, "ordinance", position), f"Removed the ordinance of {copy.name}")
    elif action == "refresh":
        refresh = partial(with_value, path=("ordinance", position), value=copy.refreshed())
        apply_change(request, case, refresh, f"Took the office's profile of {copy.name}")
    elif action == "keep" and not copy.profile:
        messages.success(request, f"{new_profile(copy.data)} is now among the office's ordinances.")
    return redirect(step_url(case, _ORDINANCE))
