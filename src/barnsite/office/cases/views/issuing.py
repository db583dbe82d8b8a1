"""The page on which a paper is checked and issued."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from barnsite.core.errors import InputError, Problem
from barnsite.core.words import long_date
from barnsite.office.cases.addresses import links_for
from barnsite.office.cases.event_form import authorities_of, event_form, open_query, query_on, typed_event
from barnsite.office.cases.events import NEW
from barnsite.office.cases.issuing import LETTERS, Issue, LetterKind, prepare, suggested_event
from barnsite.office.cases.models import Case, IssuedPaper
from barnsite.office.cases.pages import base_of
from barnsite.office.cases.revisions import ConflictError
from barnsite.office.cases.views.downloads import stored_file
from barnsite.office.paths import Data, path_of
from barnsite.office.web import download, is_autosave, who
from barnsite.reports.papers.pdf import pdf_bytes
from barnsite.siting.documents.case import EVENT_TITLES


def issue(request: HttpRequest, pk: int, name: str) -> HttpResponseBase:
    case = get_object_or_404(Case, pk=pk)
    if not (kind := LETTERS.get(name)):
        raise Http404
    if request.method == "POST":
        typed = typed_event(case, request.POST, {"type": kind.event}, kind.keys)
    else:
        names, asked = authorities_of(case), request.GET.get("authority")
        typed = suggested_event(case, kind, asked if asked in names else next(iter(names), ""))
    is_pressed = "do" in request.POST and not is_autosave(request)
    try:
        prepared = prepare(case, kind, typed, by=who(request))
    except InputError as error:
        return _page(request, case, kind, typed, problems=error.problems, status=422 if is_pressed else 200)
    if not is_pressed:
        return _page(request, case, kind, typed, prepared)
    if request.POST["do"] == "read":
        return download(pdf_bytes(prepared.outgoing.draft, prepared.event.date), f"{case} - {kind.title}, draft.pdf")
    is_accepted = set(prepared.points) <= set(request.POST.getlist("accept"))
    if prepared.outgoing.blanks or not is_accepted or open_query(prepared.event, request.POST):
        return _page(request, case, kind, typed, prepared, status=422)
    try:
        paper = prepared.complete(base_of(request), by=who(request))
    except ConflictError as conflict:
        messages.error(request, f"{conflict} Nothing was issued. Read the paper again, and then issue it.")
        return _page(request, Case.objects.get(pk=pk), kind, typed, prepared, status=409)
    messages.success(request, f"Issued: {paper}, dated {long_date(paper.dated)}. The timeline and the record have it.")
    return redirect(reverse("cases:papers", args=[pk], query={"issued": paper.pk}))


def _page(
    request: HttpRequest,
    case: Case,
    kind: LetterKind,
    typed: Data,
    prepared: Issue | None = None,
    problems: tuple[Problem, ...] = (),
    status: int = 200,
) -> HttpResponse:
    data, links = case.latest.data, links_for(case, case.latest.data)
    fields = {(*NEW, key) for key in kind.keys}
    context: dict[str, Any] = {
        "case": case,
        "tab": "papers",
        "links": links,
        "kind": kind,
        "event_title": EVENT_TITLES[kind.event],
        "form": event_form(case, typed, problems, kind.keys, date="On what day does it go out?").root,
        "refusals": [problem for problem in problems if problem.path[:3] not in fields],
        "prepared": prepared,
        "is_refused": status == 422,
        "accepted": request.POST.getlist("accept"),
        "base": base_of(request) if is_autosave(request) else case.number,
    }
    if prepared:
        blanks = prepared.outgoing.blanks
        context["blanks"] = [(blank.prompt, blank.key and links.url(path_of(blank.key, data))) for blank in blanks]
        context["query"] = query_on(prepared.event)
    return render(request, "cases/issue.html", context, status=status)


@require_safe
def issued(request: HttpRequest, pk: int, paper: int) -> HttpResponseBase:
    found = get_object_or_404(IssuedPaper, case=pk, pk=paper)
    return stored_file(request, found.file, f"{found.case} - {found} of {found.dated}.pdf")
