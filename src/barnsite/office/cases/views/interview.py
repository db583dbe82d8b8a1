"""The short interview, from what is being built to the verdict."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import quote, urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from barnsite.core.findings import Assumption, Topic
from barnsite.core.words import listed
from barnsite.office.cases.addresses import step_url
from barnsite.office.cases.interview import promises
from barnsite.office.cases.interview.choosing import NAMES, Interview
from barnsite.office.cases.interview.filling import Fill
from barnsite.office.cases.interview.opening import ORDINANCE
from barnsite.office.cases.interview.progress import FAILURE, Bookmark
from barnsite.office.cases.interview.projects import PROJECTS
from barnsite.office.cases.interview.questions import ANSWER, AnswerError, Pick, Prompt, Showing, is_within
from barnsite.office.cases.models import Case, Profile
from barnsite.office.cases.outdating import without_outdated
from barnsite.office.cases.pages import apply_change, base_of, panel_for
from barnsite.office.cases.profiles import tie
from barnsite.office.cases.revisions import (
    ConflictError,
    FrozenError,
    as_reopened,
    assess_application,
    save_revision,
    with_changes_noted,
)
from barnsite.office.cases.steps import BY_NAME
from barnsite.office.paths import Data, items_at, label_of, value_at
from barnsite.office.references import in_quotes
from barnsite.office.web import who, whole_number

_MOVED_ON = "The application has changed since that question was asked, so your answer was not saved."


def interview(request: HttpRequest, pk: int) -> HttpResponse:
    case, progress = get_object_or_404(Case, pk=pk), Bookmark.of(request.GET)
    if case.frozen:
        messages.info(request, str(FrozenError()))
        return redirect(case)
    now = Interview(assess_application(case.latest.data), progress)
    if "structures" not in now.data and not progress.project:
        return _project(request, case)
    question = now.question(request.GET.get("ask", ""))
    if request.method == "POST":
        if question and not _is_of_other_structures(request, case, question):
            return _answer(request, case, now, question)
        messages.error(request, _MOVED_ON)
    elif question:
        return _question_page(request, case, now, question, Showing(now.data, now.needs))
    if (upcoming := _upcoming(case, now)) != request.get_full_path() or request.method == "POST":
        return redirect(upcoming)
    return _result_page(request, case, now)


def _is_of_other_structures(request: HttpRequest, case: Case, question: Prompt) -> bool:
    """A question names structures by their places in the list, so an old page may have meant others."""
    base = case.revisions.filter(number=base_of(request)).first() or case.latest
    places = {path[:2] for path in question.facts if path[0] == "structures" and path[1:]}
    return any(label_of(value_at(base.data, at)) != label_of(value_at(case.latest.data, at)) for at in places)


def _upcoming(case: Case, now: Interview) -> str:
    question = None if now.is_decided else now.most_useful
    return now.progress.url(case, question.id if question else "")


def _project(request: HttpRequest, case: Case) -> HttpResponse:
    progress = Bookmark.of(request.POST)
    if not progress.project:
        context = {"case": case, "tab": "interview", "projects": PROJECTS}
        return render(request, "cases/interview/project.html", context)
    apply_change(request, case, progress.project.begun, progress.project.title)
    return redirect(progress.url(case))


def _answer(request: HttpRequest, case: Case, now: Interview, question: Prompt) -> HttpResponse:
    showing, is_skipped = Showing(now.data, now.needs, sent=request.POST), "skip" in request.POST
    try:
        data = (question.skipped if is_skipped else question.read)(request.POST, now.data)
        for other in now.questions:
            if other.id != question.id and (reason := other.contradiction(now.data, data)):
                raise AnswerError(reason)
        assessment = with_changes_noted(case, assess_application(_reopened(case, question, data)))
        data, remarks = without_outdated(now.data, assessment, promises.outgrown)
        assessment = assess_application(data) if remarks else assessment
    except AnswerError as error:
        return _question_page(request, case, now, question, showing, error, 422)
    known = {problem.path for problem in now.assessment.problems}
    problems = [each for each in assessment.problems if each.path not in known or is_within(each.path, question.facts)]
    showing = replace(showing, data=assessment.data, problems=problems)
    if problems:
        return _question_page(request, case, now, question, showing, status=422)
    after = Interview(assessment, now.progress.answered(question.id))
    if is_skipped:
        after = replace(after, progress=after.progress.skipping(question.id))
    elif isinstance(question, Pick) and after.is_wanted(question):
        after = replace(after, progress=after.progress.passing(question.id))
    elif assessment.data == now.data and after.is_wanted(question):
        return _question_page(request, case, now, question, showing, _unanswered(question), 422)
    try:
        save_revision(case, base_of(request), after.data, note=question.title, by=who(request), assessment=assessment)
    except ConflictError as conflict:
        reason = f"{conflict} Check this answer, and send it again to add it to theirs."
        return _question_page(request, case, now, question, showing, reason, 409)
    except FrozenError as frozen:
        return _question_page(request, case, now, question, showing, frozen, 409)
    for remark in remarks:
        messages.warning(request, remark)
    if question.id == ORDINANCE and after.data != now.data:
        tie(case.latest, 0, Profile.objects.filter(pk=whole_number(request.POST.get(ANSWER))).first())
    return redirect(_upcoming(case, after))


def _reopened(case: Case, question: Prompt, data: Data) -> Data:
    """With the earlier answers of a block that is opened again, unless they would make another answer of this one."""
    reopened = as_reopened(case.latest, data)
    return reopened if question.answer_in(reopened) == question.answer_in(data) else data


def _unanswered(question: Prompt) -> str:
    return f"Give an answer, or choose {in_quotes(question.skip)}."


def _question_page(
    request: HttpRequest,
    case: Case,
    now: Interview,
    question: Prompt,
    showing: Showing,
    error: object = "",
    status: int = 200,
) -> HttpResponse:
    context = _shared(request, case, now) | question.context(showing)
    context |= {
        "question": question,
        "address": now.progress.url(case, question.id),
        "errors": [error] if error else [] if context.get("shows_problems") else showing.problems,
        "waiting": (waiting := now.waiting_for(question)),
        "can_skip": question.skip and (waiting or not (isinstance(question, Fill) and question.given_in(now.data))),
        "link": question.link and (question.link[0], _page_url(case, question.link[1])),
    }
    return render(request, question.template, context, status=status)


def _page_url(case: Case, name: str) -> str:
    """A farm that has no map yet is first found by its address."""
    if name in BY_NAME:
        return step_url(case, BY_NAME[name])
    return reverse("maps:case" if "site" in case.latest.data else "fetching:case", args=[case.pk])


def _result_page(request: HttpRequest, case: Case, now: Interview) -> HttpResponse:
    progress, review = now.progress, now.assessment.review
    afresh = replace(now, progress=replace(progress, skipped=()))
    context = {
        "here": request.get_full_path(),
        "verdict": review.conditional_verdict.value if review and not now.assessment.problems else "",
        "promises": [promise for question in now.questions if (promise := question.promise_in(now.data))],
        "go_on": now.most_useful and progress.passing(FAILURE).url(case, now.most_useful.id),
        "ask_again": progress.skipped and afresh.most_useful and afresh.progress.url(case, afresh.most_useful.id),
        "structures": listed([label_of(structure) for structure in items_at(now.data, "structures")]),
        "letter": review and _letter(review.assumptions),
        "names": "name" not in now.data and progress.url(case, NAMES.id),
    }
    return render(request, "cases/interview/result.html", _shared(request, case, now) | context)


def _letter(assumptions: Sequence[Assumption]) -> str:
    """An address that opens the user's own mail program with the questions for the clerk."""
    questions = (f"{number}. {each.question}" for number, each in enumerate(assumptions, 1))
    body = "\r\n".join(
        ["I plan to build for livestock. Please answer these questions about your siting ordinance:", "", *questions]
    )
    return "mailto:?" + urlencode({"subject": "Livestock siting ordinance", "body": body}, quote_via=quote)


def _shared(request: HttpRequest, case: Case, now: Interview) -> dict[str, Any]:
    findings = now.assessment.review.findings if now.assessment.review else ()
    answers = ((question, question.answer_in(now.data)) for question in now.answered())
    return {
        "case": case,
        "tab": "interview",
        "panel": panel_for(request, case, now.assessment),
        "findings": len(findings),
        "settled": sum(not finding.needs for finding in findings),
        "on_size": [finding for finding in findings if finding.topic is Topic.SIZE and not finding.needs],
        "answers": [(each.title, words, now.progress.url(case, each.id)) for each, words in answers if words],
    }
