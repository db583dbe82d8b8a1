"""What every page of one case shares."""

from django.http import HttpRequest

from barnsite.office.assessing import Assessment
from barnsite.office.cases.models import Case
from barnsite.office.cases.revisions import assess_application
from barnsite.office.panel import Panel


def panel_for(request: HttpRequest, case: Case, assessment: Assessment | None = None) -> Panel:
    """The review of a case's latest revision, unless another `assessment` is given."""
    return Panel(assessment or assess_application(case.latest.data), lambda path: "")
