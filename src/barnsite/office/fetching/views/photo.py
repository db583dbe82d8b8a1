"""The pages on which the user looks at the photo: naming the farm's buildings, and confirming what is near."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify

from barnsite.office.cases.addresses import links_for
from barnsite.office.cases.models import Case
from barnsite.office.cases.once import once
from barnsite.office.cases.pages import base_of
from barnsite.office.cases.revisions import ConflictError, FrozenError, save_revision
from barnsite.office.fetching.sights import TO_CHECK, Viewer
from barnsite.office.maps.edits.applying import apply_edit
from barnsite.office.maps.edits.request import EditError, EditRequest
from barnsite.office.maps.edits.structures import KINDS
from barnsite.office.maps.survey import Survey
from barnsite.office.maps.views import case_and_survey
from barnsite.office.paths import Data
from barnsite.office.references import worded_plainly
from barnsite.office.web import who


@once
def buildings(request: HttpRequest, pk: int) -> HttpResponse:
    def context(survey: Survey, viewer: Viewer) -> Data:
        unplaced = [
            id_ for id_, each in survey.structures.items() if id_ not in survey.footprints and each.status != "new"
        ]
        return {"buildings": viewer.own_buildings(), "kinds": KINDS, "unplaced": unplaced}

    return _page(request, pk, "fetching/buildings.html", context)


@once
def check(request: HttpRequest, pk: int) -> HttpResponse:
    return _page(request, pk, "fetching/check.html", lambda _, viewer: {"checks": list(map(viewer.check, TO_CHECK))})


def _page(request: HttpRequest, pk: int, template: str, context: Callable[[Survey, Viewer], Data]) -> HttpResponse:
    """Each form on it is one of the map's edits, and says at which `card` it stands."""
    case, survey = case_and_survey(pk)
    refusal = ""
    if request.method == "POST":
        try:
            _edit(request, case, survey)
            return redirect(f"{request.path}#{slugify(request.POST.get('card', ''))}")
        except ConflictError as conflict:
            messages.error(request, f"{conflict} Nothing was changed. This is how it stands now.")
            return redirect(request.path)
        except (EditError, FrozenError) as error:
            refusal = worded_plainly(error, links_for(case, survey.data))
    if not (viewer := Viewer.of(survey)):
        return redirect("fetching:case", pk)
    shown = {"case": case, "survey": survey, "refusal": refusal, "typed": request.POST} | context(survey, viewer)
    return render(request, template, shown, status=422 if refusal else 200)


def _edit(request: HttpRequest, case: Case, survey: Survey) -> None:
    if base_of(request) != case.number:
        raise ConflictError(case.latest)
    edited, after = apply_edit(case, survey, EditRequest(request.POST.dict()))
    save_revision(case, case.number, edited.data, note=edited.note, by=who(request), assessment=after.assessment)
    for remark in edited.remarks:
        messages.info(request, remark)
