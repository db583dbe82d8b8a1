"""Papers, calendars and archives."""

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from barnsite.core.errors import InputError
from barnsite.office import store
from barnsite.office.assessing import Assessment
from barnsite.office.cases.addresses import links_for
from barnsite.office.cases.event_form import authorities_of
from barnsite.office.cases.exchange import exchange_archive
from barnsite.office.cases.issued import disagreement
from barnsite.office.cases.issuing import LETTERS
from barnsite.office.cases.listing import application_in
from barnsite.office.cases.models import Case, Decision, Revision
from barnsite.office.cases.office_copies import notices_that_matter
from barnsite.office.cases.pages import panel_for
from barnsite.office.cases.record_export import case_record, is_small
from barnsite.office.cases.revisions import assess_application
from barnsite.office.cases.sites import site_for
from barnsite.office.references import FieldLinks
from barnsite.office.web import download, refused
from barnsite.reports.deadlines.calendar import CalendarCase, calendar_bytes
from barnsite.reports.papers import kinds
from barnsite.siting.docket import case_docket

_PURPOSES = {
    "review": "Every finding with its citation, the arithmetic and any maps.",
    "worksheets": "The figures to copy onto the state's worksheets.",
    "packet": "The whole application, bound. The Packet tab shows what it still lacks.",
    "consent": "For each owner of spreading land to sign.",
    "completeness": "A draft, to read or to change in Word.",
    "notice": "A draft, with one letter for each owner.",
    "mailing-list": "Who must get that notice.",
    "public": "One file to post on your website. It names no neighboring owner.",
    "brief": "Two pages to read before the hearing.",
    "decision": "For the board to edit and adopt.",
    "appeal": "A draft, to read or to change in Word.",
}
_FORMATS = {"pdf": "PDF", "docx": "Word", "xlsx": "Excel", "csv": "CSV", "html": "Web page", "zip": "Both"}
_KINDS = {name: kind for name, kind in kinds.KINDS.items() if "application" in kind.documents}


@require_safe
def papers(request: HttpRequest, pk: int) -> HttpResponse:
    case = get_object_or_404(Case, pk=pk)
    panel, issued = panel_for(request, case), list(case.papers.all())
    application = application_in(panel.assessment)
    context = {
        "case": case,
        "tab": "papers",
        "panel": panel,
        "notices": notices_that_matter(case),
        "letters": LETTERS.values(),
        "issued": [(paper, disagreement(paper, application)) for paper in issued],
        "just_issued": next((paper for paper in issued if str(paper.pk) == request.GET.get("issued")), None),
        "papers": [
            (kind, _PURPOSES.get(name, ""), [(ending, _FORMATS[ending]) for ending in kind.formats])
            for name, kind in _KINDS.items()
        ],
        "authorities": authorities_of(case),
        "authority": request.GET.get("authority", ""),
    }
    return render(request, "cases/papers.html", context)


@require_safe
def paper(request: HttpRequest, pk: int, name: str, ending: str) -> HttpResponseBase:
    case = get_object_or_404(Case, pk=pk)
    if name not in _KINDS or ending not in _KINDS[name].formats:
        raise Http404
    data = case.latest.data
    return paper_response(request, assess_application(data), links_for(case, data), str(case), name, ending)


def paper_response(
    request: HttpRequest, assessment: Assessment, links: FieldLinks, subject: str, name: str, ending: str
) -> HttpResponseBase:
    today, authority = timezone.localdate(), request.GET.get("authority") or None
    try:
        if assessment.problems or not (loaded := assessment.loaded):
            raise InputError(assessment.problems)
        content = kinds.render(loaded, today, name, ending, authority=authority, site=site_for(loaded, today))
    except InputError as error:
        return refused(request, "This paper cannot be written yet", *error.problems, links=links)
    return download(content, f"{subject} - {kinds.KINDS[name].title}.{ending}")


@require_safe
def calendar(request: HttpRequest, pk: int) -> HttpResponseBase:
    case = get_object_or_404(Case, pk=pk)
    assessment = assess_application(case.latest.data)
    if not (application := application_in(assessment)):
        return refused(
            request, "The deadlines cannot be counted yet", *assessment.problems, links=links_for(case, assessment.data)
        )
    lasting_name = f"{case.pk}/{case.revisions.get(number=1).saved_at.isoformat()}"
    try:
        content = calendar_bytes(
            [CalendarCase(case_docket(application, timezone.localdate()), lasting_name, case.number)]
        )
    except InputError as error:
        return refused(request, "There is nothing to put in a calendar", *error.problems)
    return download(content, f"{case} - Deadlines.ics")


@require_safe
def exchange(request: HttpRequest, pk: int, number: int | None = None) -> HttpResponseBase:
    case = get_object_or_404(Case, pk=pk)
    revision = get_object_or_404(Revision, case=case, number=number or case.number)
    try:
        return download(exchange_archive(revision.data), f"{case} - Revision {revision.number}.zip")
    except InputError as error:
        return refused(request, "The archive cannot be made", *error.problems, links=links_for(case, revision.data))


@require_safe
def record(request: HttpRequest, pk: int, ending: str = "zip") -> HttpResponseBase:
    case = get_object_or_404(Case, pk=pk)
    if ending not in ("zip", "pdf"):
        raise Http404
    title, asked = f"Making the record of {case}", {"case_id": pk, "ending": ending}
    try:
        return case_record.answer(request, title, asked, back=case.get_absolute_url(), small=is_small(case))
    except InputError as error:
        links = links_for(case, case.latest.data)
        return refused(request, "The complete record cannot be made", *error.problems, links=links)


@require_safe
def frozen_review(request: HttpRequest, pk: int, decision: int) -> HttpResponseBase:
    found = get_object_or_404(Decision, case=pk, pk=decision)
    return stored_file(request, found.file, f"{found.case} - Review at the decision of {found.decided_on}.pdf")


def stored_file(request: HttpRequest, stored: str, name: str) -> HttpResponseBase:
    try:
        return download(store.existing(stored), name)
    except InputError as error:
        return refused(request, "The file is missing", *error.problems, status=404)
