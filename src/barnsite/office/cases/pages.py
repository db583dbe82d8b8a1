"""What every page of one case shares."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from barnsite.core.findings import Basis
from barnsite.core.schema import KeyPath
from barnsite.office.assessing import Assessment
from barnsite.office.cases.listing import application_in
from barnsite.office.cases.models import Case
from barnsite.office.cases.revisions import ConflictError, FrozenError, assess_application, is_undrawn, save_revision
from barnsite.office.cases.steps import GuideStep, step_for
from barnsite.office.panel import Panel
from barnsite.office.paths import Data, anchor
from barnsite.office.web import who, whole_number
from barnsite.siting.docket import case_docket


def panel_for(request: HttpRequest, case: Case, assessment: Assessment | None = None) -> Panel:
    """The review of a case's latest revision, unless another `assessment` is given."""
    assessment = assessment or assess_application(case.latest.data)
    confirm_url = reverse("cases:confirm", args=[case.pk])
    links = partial(field_url, case, assessment.data)
    return Panel(assessment, links, confirm_url, {"base": case.number}, _law_of_deadlines(assessment))


def _law_of_deadlines(assessment: Assessment) -> tuple[Basis, ...]:
    application = application_in(assessment)
    deadlines = case_docket(application, timezone.localdate()).deadlines if application and application.events else ()
    return tuple(basis for deadline in deadlines if deadline.status.pending for basis in deadline.rests_on)


def step_url(case: Case, step: GuideStep, position: int | None = None) -> str:
    return reverse("cases:step", args=[case.pk, step.name, *([] if position is None else [position])])


def field_url(case: Case, data: Data, path: KeyPath) -> str:
    if path[:1] == ("site",) or is_undrawn(path, data):
        return reverse("maps:case", args=[case.pk])
    if path[:1] == ("events",):
        return reverse("cases:timeline", args=[case.pk])
    found = step_for(path, data)
    return step_url(case, *found) + anchor(path) if found else ""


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
