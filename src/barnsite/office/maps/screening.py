"""The page of what `barnsite screen` finds: every holding in a county, by its room for one structure."""

from dataclasses import dataclass
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from barnsite.core.errors import InputError, refusal
from barnsite.files.documents.loading import load_data
from barnsite.files.layers.site import read_county
from barnsite.office import store
from barnsite.office.cases.addresses import links_for
from barnsite.office.cases.models import Case, Profile
from barnsite.office.maps import downloads
from barnsite.office.maps.edits.land import with_office_layers
from barnsite.office.paths import Data, label_of
from barnsite.office.recent import RecentResults, key_of
from barnsite.office.web import page_of, refused, whole_number
from barnsite.planner.scenarios import scenario, structure_named
from barnsite.planner.screening import screen, tax_parcels
from barnsite.reports.screening.results import Screening
from barnsite.reports.screening.writing import write_screening
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.ordinance import Ordinance

_FILES = downloads.TABLES | downloads.LAYERS | downloads.PICTURES
_CASES_OFFERED = 100
_screenings: RecentResults[Screening] = RecentResults(1)


@dataclass(frozen=True, slots=True)
class _Asked:
    case: Case
    structure: str
    compared: Profile | None

    @classmethod
    def by(cls, request: HttpRequest) -> "_Asked | None":
        """`of` is a case's number and one of its structures, as in `7|pit`."""
        number, _, structure = request.GET.get("of", "").partition("|")
        case = Case.objects.filter(pk=whole_number(number)).first()
        compared = Profile.objects.filter(pk=whole_number(request.GET.get("compare"))).first()
        return cls(case, structure, compared) if case else None

    def screening(self) -> Screening:
        """On the case's own layers or, where it has none, the office's. Raises `InputError`."""
        data = with_office_layers(self.case.latest.data, self.case.county)
        other = self.compared.data if self.compared else None
        key = key_of(data, self.structure, other, timezone.localdate())
        return _screenings.get(key, lambda: _screened(data, self.structure, other))


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    asked, cases = _Asked.by(request), list(Case.objects.order_by("-updated_at")[:_CASES_OFFERED])
    cases += [asked.case] if asked and asked.case not in cases else []
    context: Data = {
        "cases": [(case, ids) for case in cases if (ids := _structures(case))],
        "profiles": Profile.objects.all(),
        "asked": asked,
        "files": _FILES,
    }
    try:
        if screening := asked and asked.screening():
            page = page_of(request, screening.rows)
            rows = [dict(zip(screening.columns, row, strict=True)) for row in page]
            context |= {"screening": screening, "page": page, "rows": rows}
    except InputError as error:
        context |= {"problems": error.problems, "links": asked and links_for(asked.case, asked.case.latest.data)}
        return render(request, "maps/screening.html", context, status=422)
    return render(request, "maps/screening.html", context)


@require_safe
def file(request: HttpRequest, ending: str) -> HttpResponseBase:
    if not (asked := _Asked.by(request)):
        raise Http404
    try:
        write = partial(write_screening, screening=asked.screening())
        return downloads.written(f"{asked.case.county} County - room for {asked.structure}", ending, _FILES, write)
    except InputError as error:
        return refused(request, "The county cannot be screened", *error.problems)


def _structures(case: Case) -> list[str]:
    structures = case.latest.data.get("structures")
    return list(filter(None, map(label_of, structures))) if isinstance(structures, list) else []


def _screened(data: Data, id_: str, other: Data | None) -> Screening:
    application = load_data(data, store.folder()).document
    instead = load_data(other, store.folder()).document if other else None
    assert isinstance(application, Application)
    assert isinstance(instead, Ordinance | None)
    if not (application.site and application.site.parcels):
        raise refusal(
            "", "There is no parcel layer to screen. Give the farm its county, and upload that county's parcels."
        )
    structure, sliver_ft = structure_named(application, id_), float(application.site.parcels.sliver_ft)
    ordinances = [None, instead] if instead else [None]
    scenarios = [scenario(application, structure, timezone.localdate(), ordinance) for ordinance in ordinances]
    site = tax_parcels(read_county(application, store.folder()))
    if not site.parcels:
        raise refusal("", "The parcel layer has no sound parcel.")
    return Screening(site, scenarios, screen(site, [each.setbacks for each in scenarios], sliver_ft), sliver_ft)
