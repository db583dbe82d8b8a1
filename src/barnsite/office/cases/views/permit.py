"""The first page: is approval required at all? It stores nothing until it becomes an application."""

from dataclasses import replace
from functools import partial

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from barnsite.core.findings import Review, Topic
from barnsite.core.schema import KeyPath
from barnsite.office.assessing import Assessment, assess
from barnsite.office.cases import layouts
from barnsite.office.cases.addresses import step_url
from barnsite.office.cases.interview.progress import Bookmark
from barnsite.office.cases.interview.projects import PROJECTS
from barnsite.office.cases.models import Profile
from barnsite.office.cases.profiles import copy_of, named_apart, tie
from barnsite.office.cases.revisions import open_case
from barnsite.office.cases.steps import STEPS
from barnsite.office.checked_law import with_office_checks
from barnsite.office.forms.document import DocumentForm
from barnsite.office.forms.fields import NONE
from barnsite.office.panel import Panel
from barnsite.office.paths import Data, anchor, value_at
from barnsite.office.web import who, whole_number
from barnsite.siting.documents.application import Application

_OWN, _ASSUME = "own", "assume"


def permit(request: HttpRequest) -> HttpResponse:
    """The page keeps its answers in its own address, so that Back and a reload bring them again."""
    typed = request.POST or request.GET
    answers = _answers(typed)
    assessment = assess(with_office_checks(answers))
    if assessment.review:
        assessment = replace(assessment, review=_on_approval(assessment.review))
    review, field_url = assessment.review, partial(_field_url, _chosen_profile(typed))
    context = {
        "choice": typed.get("ordinance", ""),
        "profiles": named_apart(),
        "forms": {name: form.root for name, form in _forms(assessment.data, assessment).items()},
        "panel": Panel(assessment, field_url, reverse("cases:checked_law"), field_label=layouts.label_in_application),
        "review": review,
        "projects": PROJECTS,
        "as_assumed": review.conditional_verdict.value if review and review.assumptions else "",
        "is_begun": len(answers) > 1,
        "required": review.figures["approval_required"] if review else None,
        "size": review.highlighted("animal_units") if review else (),
    }
    return render(request, "cases/permit.html", context)


@require_POST
def apply(request: HttpRequest) -> HttpResponse:
    """A button that names a project, or leaves it open, leads into the interview."""
    answers, progress = _answers(request.POST), Bookmark.of(request.POST)
    case = open_case(progress.project.begun(answers) if progress.project else answers, note="Started", by=who(request))
    if profile := _chosen_profile(request.POST):
        tie(case.latest, 0, profile)
    return redirect(progress.url(case) if "project" in request.POST else step_url(case, STEPS[0]))


def _chosen_profile(post: QueryDict) -> Profile | None:
    return Profile.objects.filter(pk=whole_number(post.get("ordinance"))).first()


def _field_url(profile: Profile | None, path: KeyPath) -> str:
    """A fact that a profile lacks is given on the profile's own page."""
    return profile.get_absolute_url() + anchor(path[2:]) if profile and path[:1] == ("ordinance",) else anchor(path)


def _answers(post: QueryDict) -> Data:
    data: Data = {"format": Application.FORMAT}
    choice = post.get("ordinance", "")
    if choice in (NONE, _OWN):
        data["ordinance"] = NONE if choice == NONE else [{}]
    elif choice == _ASSUME:
        data["ordinance"] = [{"assume_state_limits": True}]
    elif profile := _chosen_profile(post):
        data["ordinance"] = [copy_of(profile)]
    for name in _forms(data):
        if name != "ordinance" or choice == _OWN:
            data = _forms(data)[name].read(post)
    return data


def _forms(data: Data, assessment: Assessment | None = None) -> dict[str, DocumentForm]:
    problems = assessment.problems if assessment else ()
    facility = layouts.for_facility(value_at(data, ("facility", "kind")))
    threshold = ["name", "kind", "threshold_au", "threshold_adopted_on", "consistent_with_state_code"]
    parts = {
        "ordinance": (threshold, ("ordinance", 0), layouts.ORDINANCE),
        "facility": (["kind", "baseline_herd", "baseline_au", "approved_au"], ("facility",), facility),
        "herd": (["herd"], (), facility),
    }
    return {
        name: DocumentForm("application", data, keys, at=at, layout=layout, problems=problems)
        for name, (keys, at, layout) in parts.items()
    }


def _on_approval(review: Review) -> Review:
    findings = [finding for finding in review.findings if finding.topic is Topic.SIZE]
    return review.but(findings=tuple(findings))
