"""The sheet of recalled law for a case, for an ordinance, and for the office as a whole."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from barnsite.office.assessing import assess
from barnsite.office.cases.models import Case, Profile
from barnsite.office.cases.pages import panel_for
from barnsite.office.cases.profiles import save_profile
from barnsite.office.cases.revisions import ConflictError, save_revision
from barnsite.office.checked_law import with_office_checks, withdraw_what_changed
from barnsite.office.law_sheet import CheckedWork, NotRecordedError, law_sheet
from barnsite.office.paths import Data
from barnsite.office.web import who

_AGAIN = "Somebody else saved at the same moment. Send the sheet again."


def for_case(request: HttpRequest, pk: int) -> HttpResponse:
    case = get_object_or_404(Case, pk=pk)

    def save(change: Callable[[Data], Data]) -> None:
        try:
            save_revision(case, case.number, change(case.latest.data), note="Checked law", by=who(request))
        except ConflictError:
            raise NotRecordedError(_AGAIN) from None

    panel, reach = panel_for(request, case), "What is checked travels with this application."
    decides = panel.outline.to_check if panel.outline and panel.outline.conditional else ()
    work = CheckedWork(str(case), case.get_absolute_url(), case.latest.data, panel.recalled, save, reach, decides)
    return law_sheet(request, work)


def for_profile(request: HttpRequest, pk: int) -> HttpResponse:
    profile = get_object_or_404(Profile, pk=pk)

    def save(change: Callable[[Data], Data]) -> None:
        if not save_profile(profile, profile.number, assess(change(profile.data)), by=who(request)):
            raise NotRecordedError(_AGAIN)

    review, reach = assess(profile.data).review, "What is checked counts in this ordinance's audit."
    rests_on = review.sources if review else ()
    return law_sheet(
        request, CheckedWork(str(profile), profile.get_absolute_url(), profile.data, rests_on, save, reach)
    )


def for_office(request: HttpRequest) -> HttpResponse:
    data = with_office_checks({})

    def save(change: Callable[[Data], Data]) -> None:
        withdraw_what_changed(data, change(data))

    reach = "What is checked counts on the first page and at the year's end, and is offered to each case and contract."
    return law_sheet(request, CheckedWork("Back to the work", reverse("cases:permit"), data, (), save, reach))
