"""The parcels of a contract or an inquiry, on a map of the office's own layers."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from barnsite.core.counties import parse_county
from barnsite.core.errors import InputError
from barnsite.core.parsers import is_blank, is_none
from barnsite.files.documents.loading import load_data
from barnsite.files.layers.site import read_site
from barnsite.geo.site import Site
from barnsite.office import store
from barnsite.office.contracts.views.shared import contract_page, field_url, record_or_404
from barnsite.office.maps.models import CountyLayer, LayerRole, layers_of
from barnsite.office.paths import Data
from barnsite.office.year.views.shared import inquiry_or_404
from barnsite.reports.maps.drawing import svg_of
from barnsite.reports.year.parcel_map import parcel_map, parcel_rows
from barnsite.siting.documents.application import Application

_LANDMARKS = (LayerRole.ROADS, LayerRole.LAKES, LayerRole.STREAMS)
_SURROUNDINGS_FT = 4000


@require_safe
def of_contract(request: HttpRequest, pk: int) -> HttpResponse:
    record = record_or_404(pk)
    context = _land(record.terms) | {"mend_at": field_url(record.contract, ("parcels",))}
    return contract_page(request, "map", record, context)


@require_safe
def of_inquiry(request: HttpRequest, pk: int) -> HttpResponse:
    inquiry = inquiry_or_404(pk)
    mend_at = reverse("year:details", args=[pk]) + "#parcels" if inquiry.is_open else ""
    return render(request, "year/inquiry_map.html", _land(inquiry.terms) | {"inquiry": inquiry, "mend_at": mend_at})


def _land(terms: Data) -> dict[str, object]:
    """The map, or what it lacks. It goes by the answers as typed, so a slip elsewhere in a draft does not stop it."""
    typed = terms.get("parcels")
    numbers = [str(n) for n in (typed if isinstance(typed, list) else [typed]) if not (is_blank(n) or is_none(n))]
    county = _county(terms)
    if not (numbers and county and LayerRole.PARCELS in (layers := layers_of(county))):
        return {"numbers": numbers, "county": county}
    blocks = {role: layer.block for role, layer in layers.items() if role in _LANDMARKS}
    try:
        site = _site(county, blocks | {"parcels": layers[LayerRole.PARCELS].block | {"facility": numbers}})
    except InputError as error:
        return {"numbers": numbers, "county": county, "problems": [problem.reason for problem in error.problems]}
    return {
        "map": mark_safe(svg_of(parcel_map(site))),
        "parcels": parcel_rows(site),
        "layer": layers[LayerRole.PARCELS],
    }


def _county(terms: Data) -> str:
    """The one that the terms name or, if they name none, the only one for which the office has parcels."""
    if is_blank(terms.get("county")):
        mapped = CountyLayer.objects.filter(role=LayerRole.PARCELS, ready=True).values_list("county", flat=True)
        return mapped[0] if len(mapped) == 1 else ""
    try:
        return parse_county(terms["county"])
    except ValueError:
        return ""


def _site(county: str, layers: Data) -> Site:
    farm = load_data({"format": Application.FORMAT, "county": county, "site": layers}, store.folder())
    assert isinstance(farm.document, Application)
    return read_site(farm.document, farm.folder, _SURROUNDINGS_FT)
