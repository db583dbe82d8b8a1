"""The map of a case, and the requests that its script makes."""

from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.template import Engine, RequestContext
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from barnsite.geo.systems import LONGITUDE_LATITUDE, reaches, reproject_bounds
from barnsite.office.cases.addresses import links_for
from barnsite.office.cases.changed_facts import in_question
from barnsite.office.cases.models import Case
from barnsite.office.cases.pages import panel_for
from barnsite.office.cases.revisions import ConflictError, FrozenError, save_revision
from barnsite.office.maps import plan_upload, scene
from barnsite.office.maps.backdrop import backdrop_of
from barnsite.office.maps.edits.applying import apply_edit
from barnsite.office.maps.edits.layer_blocks import FIELDS
from barnsite.office.maps.edits.request import EditError, EditQuestion, EditRequest, UnansweredError
from barnsite.office.maps.fields import uploading
from barnsite.office.maps.fields.showing import field_tools
from barnsite.office.maps.fixes import id_of, remedies_for
from barnsite.office.maps.landmarks import landmarks
from barnsite.office.maps.layers import views as layer_views
from barnsite.office.maps.models import Imagery
from barnsite.office.maps.selection import STRUCTURE, parcels_within, selection_in
from barnsite.office.maps.survey import Survey, survey_of
from barnsite.office.maps.tools import tools
from barnsite.office.middleware import allow_images_from
from barnsite.office.paths import Data
from barnsite.office.references import worded_plainly
from barnsite.office.web import who, whole_number

_WIDEST_DEGREES = (0.2, 4)
"""Of a view that shows parcels, and of one that shows roads."""
_MOST_PARCELS = 4_000
"""More would be too small to click."""


def case_and_survey(pk: int) -> tuple[Case, Survey]:
    case = get_object_or_404(Case, pk=pk)
    return case, survey_of(case.latest.data)


@require_safe
def page(request: HttpRequest, pk: int) -> HttpResponse:
    case, survey = case_and_survey(pk)
    imagery, state = Imagery.objects.first(), _state(request, case, survey, request.GET)
    start = {
        "bounds": scene.farmstead(survey),
        "state": state | {"tools": None, "review": None},
        "backdrop": backdrop_of(case, survey),
        "imagery": imagery and model_to_dict(imagery),
    }
    response = render(request, "maps/map.html", {"case": case, "state": state, "start": start, "imagery": imagery})
    allow_images_from(response, *([imagery.origin] if imagery else []))
    return response


@require_safe
def state(request: HttpRequest, pk: int) -> HttpResponse:
    return JsonResponse(_state(request, *case_and_survey(pk), request.GET))


@require_safe
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    """What would follow from a change that is still being dragged."""
    case, survey = case_and_survey(pk)
    try:
        _, after = apply_edit(case, survey, EditRequest(request.GET.dict()))
    except EditError:
        return JsonResponse({"dimensions": []})
    return JsonResponse(_findings(request, case, after, request.GET.get("id", "")))


@require_POST
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    """Whatever comes of it, the answer holds the application as it is now saved."""
    case, survey = case_and_survey(pk)
    base, view = whole_number(request.POST.get("base")), request.POST.copy()
    try:
        if base != case.number:
            raise ConflictError(case.latest)
        edited, after = apply_edit(case, survey, EditRequest(request.POST.dict()))
        saved = save_revision(case, base, edited.data, note=edited.note, by=who(request), assessment=after.assessment)
    except ConflictError as conflict:
        said = f"{conflict} Your change was not saved, and the map now shows theirs."
        return JsonResponse(_state(request, *case_and_survey(pk), view) | {"message": said}, status=409)
    except UnansweredError as asked:
        return JsonResponse(_state(request, case, survey, view, asked.question) | {"message": str(asked)}, status=422)
    except (EditError, FrozenError) as error:
        refusal = {"message": worded_plainly(error, links_for(case, survey.data)), "field": getattr(error, "field", "")}
        return JsonResponse(_state(request, case, survey, view) | refusal, status=422)
    if edited.selected is not None:
        view["selected"] = edited.selected
    after = after if saved.data == edited.data else survey_of(saved.data)
    message = " ".join([f"{edited.note}.", *edited.remarks, *(why for _, why in in_question(after.assessment))])
    return JsonResponse(_state(request, case, after, view) | {"message": message})


@require_safe
def fixes(request: HttpRequest, pk: int) -> HttpResponse:
    """They take longer to find than a move to review, so the page asks for them afterwards."""
    case, survey = case_and_survey(pk)
    found = remedies_for(survey)
    moves = [
        (shape, {"fix": id_of(fix), "id": id_}) for fix in found.fixes for id_, shape in fix.change.footprints.items()
    ]
    html = render_to_string(
        "maps/map/fixes.html",
        {
            "case": case,
            "remedies": found,
            "fixes": [(id_of(fix), fix) for fix in found.fixes],
            "links": links_for(case, survey.data),
        },
        request,
    )
    ghosts = scene.features(survey.system, moves) if moves else []
    return JsonResponse({"number": case.number, "html": html, "ghosts": ghosts})


@require_safe
def parcels(request: HttpRequest, pk: int) -> HttpResponse:
    """The parcels, roads and waters in view, for a farm that has no land yet."""
    _, survey = case_and_survey(pk)
    try:
        west, south, east, north = map(float, request.GET.get("box", "").split(","))
    except ValueError:
        raise Http404 from None
    box = (west, south, east, north)
    is_close, is_in_sight = (0 < east - west < most and 0 < north - south < most for most in _WIDEST_DEGREES)
    if not (is_in_sight and survey.county and reaches(box, LONGITUDE_LATITUDE, survey.county)):
        return JsonResponse({"parcels": [] if is_close else None, "landmarks": []})
    window = reproject_bounds(box, LONGITUDE_LATITUDE, survey.system)
    found = parcels_within(survey, window) if is_close else []
    can_be_clicked = is_close and len(found) <= _MOST_PARCELS
    return JsonResponse(
        {
            "parcels": scene.features(survey.system, scene.parcel_entries(found)) if can_be_clicked else None,
            "landmarks": scene.features(survey.system, landmarks(survey.county, window)),
        }
    )


def upload(request: HttpRequest) -> HttpResponse:
    """A county's layer or, if the address names a case, that farm's site plan or a layer for its fields."""
    if "case" not in request.GET:
        return layer_views.upload(request)
    return plan_upload.page(request) if request.GET.get("role") == plan_upload.ROLE else uploading.page(request)


def _findings(request: HttpRequest, case: Case, survey: Survey, selected: str) -> Data:
    return {
        "structures": scene.structures(survey),
        "dimensions": scene.dimensions(survey, selected),
        "review": _html(
            request, "office/review.html", {"case": case, "panel": panel_for(request, case, survey.assessment)}
        ),
    }


def _state(
    request: HttpRequest, case: Case, survey: Survey, view: QueryDict, asked: EditQuestion | None = None
) -> Data:
    """`view` tells what the page has selected and searched for, and which surroundings it has drawn."""
    selection = selection_in(survey, view.get("selected"))
    context = tools(survey, selection, view.get("search", "").strip()) | {
        "case": case,
        "asked": asked,
        "sent": view,
        "links": links_for(case, survey.data),
        "fields": field_tools(case, survey, selection.name if selection.kind == FIELDS else ""),
    }
    is_drawn = view.get("drawn") == survey.surroundings_key
    return _findings(request, case, survey, selection.name if selection.kind == STRUCTURE else "") | {
        "number": case.number,
        "frozen": case.frozen,
        "selected": str(selection),
        "needsParcels": context["has_parcels"] and not survey.holding,
        "needsLandmarks": bool(survey.county and not survey.holding),
        "hasLand": bool(survey.holding),
        "home": scene.home(survey),
        "drawn": survey.surroundings_key,
        "surroundings": None if is_drawn else scene.surroundings(survey),
        "marks": scene.marks(survey, selection),
        "tools": _html(request, "maps/map/tools.html", context),
    }


def _html(request: HttpRequest, template: str, values: Data) -> str:
    """As `render_to_string`, but that leaves the values in a reference cycle.

    Each move would leave a whole review behind, and every tenth would wait for the garbage collector.
    """
    context = RequestContext(request)
    with context.push(values):
        return Engine.get_default().get_template(template).render(context)
