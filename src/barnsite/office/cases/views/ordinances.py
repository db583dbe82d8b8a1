"""The office's ordinance profiles, each with its audit."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from barnsite.core.errors import InputError, Problem
from barnsite.files.yaml.writing import yaml_text
from barnsite.office.assessing import Assessment, assess
from barnsite.office.cases import layouts
from barnsite.office.cases.exchange import load_uploads
from barnsite.office.cases.models import Profile
from barnsite.office.cases.pages import base_of
from barnsite.office.cases.profiles import cases_under, new_profile, save_profile
from barnsite.office.cases.views.downloads import paper_response
from barnsite.office.changes import changes
from barnsite.office.forms.canonical import canonical
from barnsite.office.forms.document import DocumentForm
from barnsite.office.panel import Panel
from barnsite.office.paths import anchor, items_at, label_of
from barnsite.office.references import FieldLinks, worded
from barnsite.office.web import anchor_after, download, is_autosave, page_of, whole_number
from barnsite.siting.documents.local_standard import is_for_the_application


def profiles(request: HttpRequest) -> HttpResponse:
    problems: tuple[Problem, ...] = ()
    if request.method == "POST":
        try:
            is_import = "import" in request.POST
            data = canonical(load_uploads(request.FILES.getlist("files"), "ordinance")) if is_import else {}
            for standard in items_at(data, "stricter_standards"):
                if "met" in standard:
                    messages.warning(request, worded(is_for_the_application(label_of(standard))))
            return redirect(new_profile(data))
        except InputError as error:
            problems = error.problems
    context = {"page": page_of(request, Profile.objects.all()), "problems": problems}
    return render(request, "cases/profiles.html", context, status=422 if problems else 200)


def profile(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Profile, pk=pk)
    if request.method != "POST":
        return _page(request, found, assess(found.data), found.number)
    assessment = assess(DocumentForm("ordinance", found.data, layout=layouts.ORDINANCE).read(request.POST))
    if not save_profile(found, whole_number(request.POST.get("join")) or base_of(request), assessment):
        return _page(request, found, assessment, base_of(request), is_conflict=True)
    if is_autosave(request):
        return _page(request, found, assessment, found.number)
    return redirect(found.get_absolute_url() + anchor_after(request))


def _page(
    request: HttpRequest, found: Profile, assessment: Assessment, base: int, *, is_conflict: bool = False
) -> HttpResponse:
    form = DocumentForm(
        "ordinance", assessment.data, layout=layouts.ORDINANCE, problems=assessment.problems, review=assessment.review
    )
    context = {
        "profile": found,
        "form": form.root,
        "base": base,
        "panel": Panel(
            assessment,
            anchor,
            reverse("cases:confirm_profile", args=[found.pk]),
            field_label=layouts.ORDINANCE.label_text,
        ),
        "is_conflict": is_conflict,
        "differences": changes(found.data, assessment.data),
        "behind": [case for case, copy in cases_under(found) if copy.is_behind],
    }
    return render(request, "cases/profile.html", context, status=409 if is_conflict else 200)


@require_safe
def audit(request: HttpRequest, pk: int) -> HttpResponseBase:
    found = get_object_or_404(Profile, pk=pk)
    links = FieldLinks(found.data, lambda path: found.get_absolute_url() + anchor(path), layouts.ORDINANCE.label_text)
    return paper_response(request, assess(found.data), links, str(found), "review", "pdf")


@require_safe
def export(request: HttpRequest, pk: int) -> HttpResponseBase:
    found = get_object_or_404(Profile, pk=pk)
    return download(yaml_text(found.data).encode(), f"{found}.yaml")


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Profile, pk=pk)
    found.delete()
    messages.success(request, f"{found} was deleted. Applications keep their copies of it.")
    return redirect("cases:profiles")
