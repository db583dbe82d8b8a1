"""The columns that let a list of cases be shown without reviewing any."""

from barnsite import __version__
from barnsite.office.assessing import Assessment
from barnsite.office.cases.models import Case


def refresh_listing(case: Case, assessment: Assessment) -> None:
    case.name = str(assessment.data.get("name") or "")
    case.verdict, case.reviewed_with = assessment.verdict, __version__
    case.save()
