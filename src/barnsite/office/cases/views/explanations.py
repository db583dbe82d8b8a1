"""Recording what accounts for a stated figure that the review doubts."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from barnsite.core.errors import Problem
from barnsite.core.findings import Doubt
from barnsite.core.words import fold
from barnsite.office.assessing import Assessment
from barnsite.office.cases import layouts
from barnsite.office.cases.addresses import links_for
from barnsite.office.cases.models import Case
from barnsite.office.cases.pages import apply_change
from barnsite.office.cases.revisions import assess_application
from barnsite.office.forms.document import DocumentForm
from barnsite.office.paths import Data, items_at, value_at, with_value

_KEY = "explanations"
_AT = (_KEY, 0)
"""Where the form holds its explanation, whatever the case's others are."""


def explain(request: HttpRequest, pk: int) -> HttpResponse:
    """`?about=` names the doubt. Without it, or once that doubt is gone, the page lists those that there are."""
    case, about = get_object_or_404(Case, pk=pk), request.GET.get("about", "")
    assessment = assess_application(case.latest.data)
    findings = [finding for finding in assessment.review.findings if finding.doubt] if assessment.review else []
    finding = next((f for f in findings if f.doubt and fold(f.doubt.id) == fold(about)), None)
    context = {"case": case, "tab": "overview", "links": links_for(case, assessment.data), "about": about}
    if not (finding and finding.doubt):
        return render(request, "cases/explain.html", context | {"findings": findings})
    doubt, problems, status = finding.doubt, list[Problem](), 200
    typed = _recorded(assessment.data, doubt) or {"on": timezone.localdate().isoformat()}
    if request.method == "POST":
        typed = value_at(_form({}).read(request.POST), _AT) | {"about": doubt.id, "figures": doubt.figures}
        entry = None if "withdraw" in request.POST else typed
        problems = _problems(assess_application(_explained(doubt, entry, assessment.data))) if entry else []
        note = f"{'Explained' if entry else 'Withdrew the explanation of'} the {doubt.id}"
        if not problems and apply_change(request, case, partial(_explained, doubt, entry), note):
            done = "is recorded. The draft decision prints it." if entry else "was withdrawn. The history keeps it."
            messages.success(request, f"The explanation {done}")
            return redirect(case)
        status = 422 if problems else 409
    context |= {"finding": finding, "form": _form(typed, problems).root, "base": case.number}
    return render(request, "cases/explain.html", context, status=status)


def _is_about(doubt: Doubt, entry: Data) -> bool:
    return fold(str(entry.get("about", ""))) == fold(doubt.id)


def _recorded(data: Data, doubt: Doubt) -> Data | None:
    return next((entry for entry in reversed(items_at(data, _KEY)) if _is_about(doubt, entry)), None)


def _explained(doubt: Doubt, entry: Data | None, data: Data) -> Data:
    others = [other for other in items_at(data, _KEY) if not _is_about(doubt, other)]
    explained: Data = with_value(data, (_KEY,), [*others, entry] if entry else others or None)
    return explained


def _form(entry: Data, problems: list[Problem] | None = None) -> DocumentForm:
    keys = ["text", "by", "on"]
    return DocumentForm(
        "application", {_KEY: [entry]}, keys, at=_AT, layout=layouts.APPLICATION, problems=problems or ()
    )


def _problems(assessment: Assessment) -> list[Problem]:
    """Those of the last explanation, at the form's fields."""
    own = (_KEY, len(assessment.data[_KEY]) - 1)
    return [Problem("", p.reason, (*_AT, *p.path[2:])) for p in assessment.problems if p.path[:2] == own]
