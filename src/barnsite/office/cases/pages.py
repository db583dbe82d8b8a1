"""What every page of one case shares."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from barnsite.core.findings import Basis
from barnsite.office.assessing import Assessment
from barnsite.office.cases.addresses import links_for
from barnsite.office.cases.listing import application_in
from barnsite.office.cases.models import Case
from barnsite.office.cases.office_copies import notices_that_matter
from barnsite.office.cases.revisions import ConflictError, FrozenError, assess_application, save_revision
from barnsite.office.panel import Panel
from barnsite.office.paths import Data
from barnsite.office.web import who, whole_number
from barnsite.siting.docket import case_docket


def panel_for(request: HttpRequest, case: Case, assessment: Assessment | None = None) -> Panel:
    """The review of a case's latest revision, unless another `assessment` is given."""
    assessment = assessment or assess_application(case.latest.data)
    confirm_url = reverse("cases:confirm", args=[case.pk])
    links = links_for(case, assessment.data)
    return Panel(
        assessment,
        links.url,
        confirm_url,
        _law_of_deadlines(assessment),
        field_label=links.label,
        field_place=links.place,
        reasons_to_wait=lambda: notices_that_matter(case),
    )


def _law_of_deadlines(assessment: Assessment) -> tuple[Basis, ...]:
    application = application_in(assessment)
    deadlines = case_docket(application, timezone.localdate()).deadlines if application and application.events else ()
    return tuple(basis for deadline in deadlines if deadline.status.pending for basis in deadline.rests_on)


def base_of(request: HttpRequest) -> int:
    """The number of the revision that a posted form was drawn from."""
    return whole_number(request.POST.get("base"))


def apply_change(request: HttpRequest, case: Case, change: Callable[[Data], Data], note: str) -> bool:
    """Make the change that a button asks for or, if it cannot be made, tell the user why."""
    try:
        if base_of(request) != case.number:
            raise ConflictError(case.latest)
        save_revision(case, case.number, change(case.latest.data), note=note, by=who(request))
    except ConflictError as conflict:
        messages.error(request, f"{conflict} Nothing was changed. This is how it stands now.")
    except FrozenError as frozen:
        messages.error(request, str(frozen))
    else:
        return True
    return False
