"""Every revision of an application, and how two differ."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from barnsite.core.findings import Finding
from barnsite.office.assessing import Assessment
from barnsite.office.cases.addresses import links_for
from barnsite.office.cases.decisions import standing_decisions
from barnsite.office.cases.listing import application_in
from barnsite.office.cases.models import Case, Revision
from barnsite.office.cases.pages import apply_change
from barnsite.office.cases.profiles import carry_ties
from barnsite.office.cases.revisions import assess_application, with_timeline_of
from barnsite.office.changes import changes
from barnsite.office.web import page_of, whole_number


@require_safe
def history(request: HttpRequest, pk: int) -> HttpResponse:
    case = get_object_or_404(Case, pk=pk)
    page = page_of(request, case.revisions.order_by("-number"))
    revisions = list(page)
    last_before = case.revisions.filter(number=revisions[-1].number - 1).first()
    rows = [
        (revision, changes(earlier.data, revision.data) if earlier else [])
        for revision, earlier in zip(revisions, [*revisions[1:], last_before], strict=True)
    ]
    decided = {each.revision.number for each in standing_decisions(case, assess_application(case.latest.data))}
    context = {"case": case, "tab": "history", "page": page, "rows": rows, "decided": decided}
    return render(request, "cases/history.html", context | {"first": max(1, case.number - 1), "second": case.number})


@require_safe
def compare(request: HttpRequest, pk: int) -> HttpResponse:
    case = get_object_or_404(Case, pk=pk)
    numbers = sorted(min(max(1, whole_number(request.GET.get(key))), case.number) for key in ("from", "to"))
    before, after = (case.revisions.get(number=number) for number in numbers)
    old, new = assess_application(before.data), assess_application(after.data)
    context = {
        "case": case,
        "tab": "history",
        "first": before.number,
        "second": after.number,
        "changes": changes(before.data, after.data),
        "sides": [(before, old, _only_in(old, new)), (after, new, _only_in(new, old))],
        "links": links_for(case, case.latest.data),
    }
    return render(request, "cases/compare.html", context)


def _only_in(one: Assessment, other: Assessment) -> list[Finding]:
    others = set(other.review.findings if other.review else ())
    return [finding for finding in (one.review.findings if one.review else ()) if finding not in others]


@require_POST
def restore(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    """Go back to earlier answers, as a new revision. What has happened since stays on the timeline."""
    revision = get_object_or_404(Revision, case=pk, number=number)
    case = revision.case
    data = with_timeline_of(case.latest.data, revision.data)
    if not application_in(assess_application(data)) and application_in(assess_application(case.latest.data)):
        messages.error(
            request,
            f"The timeline names a town, a county or a structure that revision {number} lacks, or does not say whose "
            "its events are. Nothing was changed. Correct those events first.",
        )
    elif apply_change(request, case, lambda _: data, f"Went back to revision {number}"):
        carry_ties(revision, case.latest)
        messages.success(request, f"The answers are as they were in revision {number}. The timeline is unchanged.")
    return redirect("cases:history", pk)
