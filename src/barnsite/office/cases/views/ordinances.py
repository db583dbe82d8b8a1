"""The office's ordinance profiles, each with its audit."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from barnsite.core.errors import InputError, Problem
from barnsite.core.parsers import is_blank
from barnsite.files.yaml.writing import yaml_text
from barnsite.office.assessing import Assessment, assess
from barnsite.office.cases import layouts
from barnsite.office.cases.exchange import load_uploads
from barnsite.office.cases.models import Profile
from barnsite.office.cases.pages import base_of
from barnsite.office.cases.profiles import cases_under, new_profile, profiles_named, save_profile
from barnsite.office.cases.views.downloads import paper_response
from barnsite.office.changes import changes
from barnsite.office.forms.canonical import canonical
from barnsite.office.forms.document import DocumentForm
from barnsite.office.forms.restoring import with_blocks_restored
from barnsite.office.panel import Panel
from barnsite.office.paths import Data, anchor, items_at, label_of
from barnsite.office.references import FieldLinks, worded
from barnsite.office.versions import history_context
from barnsite.office.web import anchor_after, download, is_autosave, page_of, who, whole_number
from barnsite.siting.documents.local_standard import is_for_the_application


def profiles(request: HttpRequest) -> HttpResponse:
    """The page stores an ordinance only once it has a name. Release 0.1.0 posted no such field, and still may."""
    problems: tuple[Problem, ...] = ()
    name, lacks_name = request.POST.get("name", "").strip(), False
    if "import" in request.POST:
        try:
            return _added(request, canonical(load_uploads(request.FILES.getlist("files"), "ordinance")))
        except InputError as error:
            problems = error.problems
    elif request.method == "POST" and not (lacks_name := "name" in request.POST and is_blank(name)):
        return _added(request, {"name": name} if name else {})
    context = {"page": page_of(request, Profile.objects.all()), "problems": problems, "lacks_name": lacks_name}
    return render(request, "cases/profiles.html", context, status=422 if problems or lacks_name else 200)


def _added(request: HttpRequest, data: Data) -> HttpResponse:
    for standard in items_at(data, "stricter_standards"):
        if "met" in standard:
            messages.warning(request, worded(is_for_the_application(label_of(standard))))
    return redirect(new_profile(data, by=who(request)))


def profile(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Profile, pk=pk)
    if request.method != "POST":
        return _page(request, found, assess(found.data), found.number)
    typed = DocumentForm("ordinance", found.data, layout=layouts.ORDINANCE).read(request.POST)
    assessment = assess(with_blocks_restored(found.data, typed, found.versions.values_list("data", flat=True).iterator))
    if not save_profile(found, whole_number(request.POST.get("join")) or base_of(request), assessment, by=who(request)):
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
        "namesakes": [other for other in profiles_named(found.name) if other != found],
        "behind": [case for case, copy in cases_under(found) if copy.is_behind],
    }
    return render(request, "cases/profile.html", context, status=409 if is_conflict else 200)


def history(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Profile, pk=pk)
    if request.method != "POST":
        context = {"profile": found, "base": found.number, "may_go_back": True}
        return render(request, "cases/profile_history.html", context | history_context(request, found.versions.all()))
    version = get_object_or_404(found.versions, pk=whole_number(request.POST.get("version")))
    if save_profile(found, base_of(request), assess(version.data), by=who(request)):
        messages.success(request, "The ordinance is as it was. Applications keep their copies of it.")
    else:
        messages.error(request, "Somebody changed this ordinance meanwhile, so nothing was changed. Look again.")
    return redirect(request.path)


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
