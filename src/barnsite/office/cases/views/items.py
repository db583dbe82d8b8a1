"""Adding to an application's structures and ordinances, and taking from them."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from barnsite.core import limits
from barnsite.core.parsers import is_blank
from barnsite.core.schema import KeyPath
from barnsite.core.words import quoted
from barnsite.office.cases import layouts, outlines
from barnsite.office.cases.addresses import step_url
from barnsite.office.cases.local_standards import keeping_answers
from barnsite.office.cases.models import Case, Profile
from barnsite.office.cases.pages import apply_change, base_of
from barnsite.office.cases.profiles import Copy, copies_in, copy_of, new_profile, tie
from barnsite.office.cases.revisions import assess_application
from barnsite.office.cases.steps import BY_NAME
from barnsite.office.cases.views.application import step_page
from barnsite.office.forms.fields import NONE
from barnsite.office.paths import Data, items_at, label_of, value_at, with_value
from barnsite.office.sections import sections
from barnsite.office.web import who, whole_number

_NAME_LENGTH = 60
_NAMED_UNDER_NUTRIENTS = {"groups": ("to", "wastewater_to"), "drainage": ("id", "to"), "storages": ("id",)}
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
    structure: Data = {**typed, **(layouts.A_PIT_UNDER_HOUSING if typed.get("kind") == layouts.UNDER_HOUSING else {})}
    if not (errors := _faults(structure, others)):
        if apply_change(request, case, partial(_added, "structures", structure), f"Added {typed['id']}"):
            return redirect(step_url(case, _STRUCTURES, len(others)))
        status = 409
    assessment = assess_application(case.latest.data)
    return step_page(request, case, _STRUCTURES, None, assessment, status, typed=typed, errors=errors)


def _faults(structure: Data, others: list[Data]) -> dict[str, str]:
    faults = {} if structure.get("kind") in layouts.KINDS else {"kind": "Choose its kind."}
    if fault := _name_fault(structure.get("id", ""), others):
        faults["id"] = fault
    return faults


def _name_fault(name: str, others: list[Data]) -> str | None:
    if is_blank(name) or len(name) > _NAME_LENGTH:
        return "Give it a short name, such as pit."
    if name.casefold() in {label_of(other).casefold() for other in others}:
        return f"There is a structure called {quoted(name)} already."
    return f"An application takes up to {limits.STRUCTURES} structures." if len(others) >= limits.STRUCTURES else None


@require_POST
def remove_structure(request: HttpRequest, pk: int, position: int) -> HttpResponse:
    case = get_object_or_404(Case, pk=pk)
    name = label_of(value_at(case.latest.data, ("structures", position)))

    def remove(data: Data) -> Data:
        if position >= len(items_at(data, "structures")):
            raise Http404
        return outlines.renamed(_removed("structures", position, data), name, None)

    if apply_change(request, case, remove, f"Removed {name}"):
        messages.success(request, f"{quoted(name)} was removed. The history keeps it.")
    return redirect(step_url(case, _STRUCTURES))


@require_POST
def rename_structure(request: HttpRequest, pk: int, position: int) -> HttpResponse:
    case, name = get_object_or_404(Case, pk=pk), request.POST.get("name", "").strip()
    data, status = case.latest.data, 422
    if position >= len(structures := items_at(data, "structures")):
        raise Http404
    fault = _name_fault(name, [*structures[:position], *structures[position + 1 :]])
    if not fault:
        renamed, remarks = _renamed(position, name, data), list[str]()
        for section in sections():
            renamed, more = section.after_renaming(pk, renamed, label_of(structures[position]), name)
            remarks += more
        if apply_change(request, case, lambda _: renamed, f"Renamed a structure to {name}"):
            if remarks:
                messages.warning(request, " ".join(remarks))
            return redirect(step_url(case, _STRUCTURES, position))
        status = 409
    assessment = assess_application(case.latest.data)
    return step_page(request, case, _STRUCTURES, position, assessment, status, new_name=name, name_error=fault)


def _renamed(position: int, new: str, data: Data) -> Data:
    """With the new name wherever the application calls the structure by its old one."""
    old = value_at(data, ("structures", position, "id"))
    drawings = outlines.drawn_in(data, old)
    mentions: list[KeyPath] = [("structures", position, "id")]
    mentions += [("structures", n, "beside", "id") for n in range(len(items_at(data, "structures")))]
    mentions += [("events", n, "structure") for n in range(len(items_at(data, "events")))]
    for n, cluster in enumerate(items_at(data.get("odor", {}), "clusters")):
        mentions += [("odor", "clusters", n, "structures", m) for m in range(len(items_at(cluster, "structures")))]
    nutrients, by_name = data.get("nutrients") or {}, list[KeyPath]([("claimed", "distances_ft")])
    for key, inner in _NAMED_UNDER_NUTRIENTS.items():
        mentions += [("nutrients", key, n, name) for n in range(len(items_at(nutrients, key))) for name in inner]
    by_name += [("nutrients", "groups", n, "shares") for n in range(len(items_at(nutrients, "groups")))]
    for path in mentions:
        data = with_value(data, path, new) if value_at(data, path) == old else data
    for path in by_name:
        if isinstance(named := value_at(data, path), dict):
            data = with_value(data, path, {new if key == old else key: named[key] for key in named})
    return outlines.renamed(data, old, new, drawings)


@require_POST
def add_ordinance(request: HttpRequest, pk: int) -> HttpResponse:
    case, choice = get_object_or_404(Case, pk=pk), request.POST.get("choice")
    held = len(items_at(case.latest.data, "ordinance"))
    if choice == "own":
        if _change_ordinances(request, case, partial(_added, "ordinance", {}), "Added an ordinance"):
            return redirect(step_url(case, _ORDINANCE, held))
    elif choice in (NONE, "unknown"):
        answer = NONE if choice == NONE else None
        apply_change(
            request, case, lambda data: data if held else with_value(data, ("ordinance",), answer), "Ordinance"
        )
    else:
        profile = get_object_or_404(Profile, pk=whole_number(request.POST.get("profile")))
        added = partial(_added, "ordinance", copy_of(profile))
        if _change_ordinances(request, case, added, f"Added the ordinance of {profile}"):
            tie(case.latest, held, profile)
    return redirect(step_url(case, _ORDINANCE))


@require_POST
def change_ordinance(request: HttpRequest, pk: int, position: int) -> HttpResponse:
    case, action = get_object_or_404(Case, pk=pk), request.POST.get("do")
    if position >= len(copies := copies_in(case.latest)):
        raise Http404
    copy = copies[position]
    if action == "remove":
        _change_ordinances(
            request, case, partial(_removed, "ordinance", position), f"Removed the ordinance of {copy.name}"
        )
    elif action == "refresh":
        refresh = partial(_refreshed, position, copy.profile)
        _change_ordinances(request, case, refresh, f"Took the office's ordinance of {copy.name}")
    elif base_of(request) != case.number:
        messages.error(request, "Somebody saved this application meanwhile. Nothing was changed. Look again.")
    elif action == "keep" and not copy.profile:
        tie(case.latest, position, kept := new_profile(copy.data, by=who(request)))
        messages.success(request, f"{kept} is now among the office's ordinances.")
    elif action == "tie":
        tie(case.latest, position, Profile.objects.filter(pk=whole_number(request.POST.get("profile"))).first())
    return redirect(step_url(case, _ORDINANCE))


def _refreshed(position: int, profile: Profile | None, data: Data) -> Data:
    refreshed: Data = with_value(data, ("ordinance", position), Copy.at(data, position, profile).refreshed())
    return refreshed


def _change_ordinances(request: HttpRequest, case: Case, change: Callable[[Data], Data], note: str) -> bool:
    return apply_change(request, case, partial(keeping_answers, change), note)
