"""The packet: its cover list, its downloads, and the files that are bound into it."""

from collections.abc import Iterator
from functools import partial

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from barnsite.core.errors import InputError
from barnsite.core.limits import MEGABYTE
from barnsite.office import store
from barnsite.office.assessing import Assessment
from barnsite.office.cases.addresses import links_for
from barnsite.office.cases.bound_files import bound_files, faults_of, with_bound_file, without_bound_file
from barnsite.office.cases.models import Case
from barnsite.office.cases.pages import apply_change, panel_for
from barnsite.office.cases.revisions import assess_application
from barnsite.office.cases.sites import site_for
from barnsite.office.web import download, refused, who
from barnsite.reports.packet import attachments
from barnsite.reports.packet.contents import contents_of
from barnsite.reports.packet.cover import RECALLED, readiness
from barnsite.reports.packet.entries import Entry, PartStatus
from barnsite.reports.packet.whole import word_file
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.parts import verdict_callout
from barnsite.reports.papers.tree import runs_of
from barnsite.reports.review.outline import Outline
from barnsite.siting.documents.packet import PARTS

_TONES = {"good": "good", "bad": "bad", "open": "warn", "quiet": "plain"}
_STEPS = {
    "answers": "form",
    "training_plan": "training-plan",
    "incident_plan": "incident-plan",
    "odor_plan": "odor-plan",
    "figures_1": "animals",
    "figures_2": "odor",
    "figures_3": "nutrients",
    "figures_4": "storage",
    "figures_5": "runoff",
}
_MAPS = ("area_map", "site_map", "spreading_map")
_SIGNED = {"yes": True, "no": False}


def packet(request: HttpRequest, pk: int) -> HttpResponse:
    case, problems = get_object_or_404(Case, pk=pk), list[str]()
    if request.method == "POST":
        upload = request.FILES.get("file")
        if not (problems := _bind(request, case, upload) if upload else ["Choose a file."]):
            return redirect(reverse("cases:packet", args=[pk]))
    panel = panel_for(request, case)
    try:
        dossier = _dossier(panel.assessment)
    except InputError:
        entries, callouts = [], []
    else:
        entries = contents_of(dossier)
        callouts = [readiness(entries), verdict_callout(Outline.of(dossier.review), "The review: ")]
    context = {
        "case": case,
        "tab": "packet",
        "panel": panel,
        "rows": [(entry, _TONES[entry.status.tone], list(_ways(case, entry))) for entry in entries],
        "wanted": [e.id for e in entries if e.id in PARTS and e.status in (PartStatus.MISSING, PartStatus.UNSIGNED)],
        "notices": [(_TONES[each.tone], each.title, runs_of(each.text)[0]) for each in callouts],
        "recalled": RECALLED,
        "bound": bound_files(case.latest.data),
        "parts": PARTS,
        "ticked": request.POST.getlist("holds") or request.GET.getlist("holds"),
        "problems": problems,
        "file_limit": attachments.FILE_BYTES // MEGABYTE,
        "packet_limit": attachments.PACKET_BYTES // MEGABYTE,
        "page_limit": attachments.PACKET_PAGES,
    }
    return render(request, "cases/packet.html", context, status=422 if problems else 200)


def _dossier(assessment: Assessment) -> Dossier:
    if assessment.problems or not (loaded := assessment.loaded):
        raise InputError(assessment.problems)
    today = timezone.localdate()
    return Dossier.of(loaded, today, site_for(loaded, today))


def _ways(case: Case, entry: Entry) -> Iterator[tuple[str, str]]:
    """The words and the address of each thing that can be done about a part."""
    if entry.id in _STEPS and not entry.files:
        words = "Change" if entry.status is PartStatus.PRESENT else "Answer"
        yield words, reverse("cases:step", args=[case.pk, _STEPS[entry.id]])
    if entry.id in _MAPS and not entry.files:
        yield "Map", reverse("maps:case", args=[case.pk])
    if entry.editable:
        yield "Word", reverse("cases:packet_part", args=[case.pk, entry.id])


def _bind(request: HttpRequest, case: Case, upload: UploadedFile) -> list[str]:
    """Why the file cannot be bound in, or nothing. It joins the case's attachments too, for the record."""
    name, post = upload.name or "", request.POST
    if faults := faults_of(upload, case.latest.data):
        return faults
    holds = [part for part in PARTS if part in post.getlist("holds")]
    given = {
        "holds": holds,
        "title": post.get("title", "").strip()[:200],
        "signed": _SIGNED.get(post.get("signed", "")),
    }
    stored = store.put(name, upload)
    attachment = {"file": stored} | {key: value for key, value in given.items() if value not in (None, "", [])}
    if apply_change(request, case, partial(with_bound_file, attachment=attachment), f"Bound {name} into the packet"):
        if not case.attachments.filter(file=stored, removed_at=None).exists():
            details = {"name": name, "description": "For the packet", "size": upload.size or 0}
            case.attachments.create(file=stored, by=who(request), **details)
        messages.success(request, f"{name} is bound into the packet.")
    return []


@require_POST
def unbind(request: HttpRequest, pk: int, position: int) -> HttpResponse:
    case = get_object_or_404(Case, pk=pk)
    if apply_change(request, case, partial(without_bound_file, position=position), "Took a file out of the packet"):
        messages.success(request, "The file is out of the packet. The case keeps it under Attachments.")
    return redirect("cases:packet", pk)


@require_safe
def part(request: HttpRequest, pk: int, name: str) -> HttpResponseBase:
    case = get_object_or_404(Case, pk=pk)
    try:
        dossier = _dossier(assess_application(case.latest.data))
    except InputError as error:
        links = links_for(case, case.latest.data)
        return refused(request, "This paper cannot be written yet", *error.problems, links=links)
    if not (entries := [entry for entry in contents_of(dossier) if entry.editable and entry.id == name]):
        raise Http404
    return download(word_file(dossier, entries), f"{case} - {entries[0].title}.docx")
