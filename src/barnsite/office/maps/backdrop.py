"""The case's own aerial photo and contours, which lie under its map. The office itself serves them."""

import shapely
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from barnsite.geo.systems import grown
from barnsite.office.cases.models import Case
from barnsite.office.maps import scene
from barnsite.office.maps.geometry import in_degrees
from barnsite.office.maps.survey import Survey, survey_of
from barnsite.office.paths import Data, value_at

_PHOTO = ("site", "imagery", "file")
_AROUND_THE_LAND_FT = 500
_HEAVY_EVERY_FT = 10


def backdrop_of(case: Case, survey: Survey) -> Data:
    """For `backdrop.js`."""
    if not survey.site:
        return {}
    shown: Data = {"contours": reverse("maps:contours", args=[case.pk])} if survey.site.backdrop.contours else {}
    if photo := survey.site.backdrop.photo:
        address = f"{reverse('maps:photo', args=[case.pk])}?{urlencode({'of': value_at(survey.data, _PHOTO)})}"
        (corners,) = in_degrees([shapely.MultiPoint(photo.corners)], survey.system)
        shown["photo"] = {"address": address, "corners": corners["coordinates"], "credit": photo.credit}
    return shown


@require_safe
def photo(request: HttpRequest, pk: int) -> HttpResponse:
    """`of` is the photo's stored name, under which a browser may keep it."""
    survey = _survey(pk)
    if not (found := survey.site and survey.site.backdrop.photo):
        raise Http404
    response = HttpResponse(found.content, found.media_type)
    if request.GET.get("of") == value_at(survey.data, _PHOTO):
        response["Cache-Control"] = "private, max-age=86400, immutable"
    return response


@require_safe
def contours(request: HttpRequest, pk: int) -> HttpResponse:
    """Those on the farm's land and just around it."""
    survey = _survey(pk)
    if not (survey.site and (land := survey.holding.shape if survey.holding else survey.site.window)):
        raise Http404
    box = grown(land.bounds, _AROUND_THE_LAND_FT)
    lines = (
        (
            shapely.clip_by_rect(line.shape, *box),
            {"feet": line.elevation_ft, "heavy": not line.elevation_ft % _HEAVY_EVERY_FT},
        )
        for line in survey.site.backdrop.contours
    )
    return JsonResponse({"contours": scene.features(survey.system, lines)})


def _survey(pk: int) -> Survey:
    return survey_of(get_object_or_404(Case, pk=pk).latest.data)
