"""One inquiry: who asks, its score, and the decision on it."""

from dataclasses import replace

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from barnsite.core.errors import InputError, Problem
from barnsite.core.parsers import is_blank
from barnsite.office.contracts.records import read
from barnsite.office.contracts.views.shared import base_of
from barnsite.office.contracts.wording import LAYOUT, PRACTICES
from barnsite.office.forms.document import DocumentForm
from barnsite.office.forms.fields import as_text
from barnsite.office.forms.layout import Label
from barnsite.office.paths import Data, value_at
from barnsite.office.web import download, refused
from barnsite.office.year import changing, estimates
from barnsite.office.year.changing import InquiryRefusalError
from barnsite.office.year.forms import DecisionForm, IntakeForm, ScoreForm
from barnsite.office.year.models import Criterion, Inquiry, InquiryStatus
from barnsite.office.year.views.shared import filling_of, form_page, hides_estimate, inquiry_or_404
from barnsite.reports.papers.pdf import pdf_bytes
from barnsite.reports.year import inquiry_words
from barnsite.reports.year.estimate_paper import estimate_paper

_FORM = ["GET", "HEAD", "POST"]
_NAME = ("landowner", "name")
_WHO = ("landowner.name", "landowner.address", "landowner.farmer", "landowner.local_government", "recipient")
_WHAT = ("purpose", "county", "location", "parcels", "watershed")
_LABELS: dict[str, str | Label] = {
    "parcels": Label("Parcel numbers", "Put a semicolon between several. They place the land on the map."),
    "watershed": "Watershed code",
    "name": "Landowner's name",
    "purpose": Label("What does the landowner want done?", "It becomes the contract's purpose."),
}
_LAYOUT = replace(LAYOUT, labels={**LAYOUT.labels, **_LABELS})


@require_safe
def show(request: HttpRequest, pk: int) -> HttpResponse:
    inquiry = inquiry_or_404(pk)
    applicant = estimates.applicant(inquiry, list(Criterion.objects.all()))
    rows = list(inquiry.practices.all())
    estimated = applicant.estimate.practices if applicant.estimate else [None] * len(rows)
    context = {
        "inquiry": inquiry,
        "applicant": applicant,
        "practices": [
            (row, each, list(inquiry_words.lacking(each)) if each else [])
            for row, each in zip(rows, estimated, strict=True)
        ],
        "hidden": hides_estimate(request, inquiry),
        "asks": inquiry_words.asked(applicant),
        "next_step": inquiry_words.next_step(applicant),
        "choices": PRACTICES.items(),
        "facts": _facts(inquiry),
        "today": timezone.localdate(),
    }
    return render(request, "year/inquiry.html", context)


def _facts(inquiry: Inquiry) -> list[tuple[str, object]]:
    facts = {
        "Asked on": inquiry.received_on,
        "Grant year": str(inquiry.year),
        "Telephone or email": inquiry.contact,
        "Grant goes to": inquiry.terms.get("recipient"),
        "Address": value_at(inquiry.terms, ("landowner", "address")),
        "Land": inquiry.terms.get("location"),
        "Parcels": as_text(inquiry.terms.get("parcels")),
        "Watershed": inquiry.terms.get("watershed"),
        "Wants done": inquiry.terms.get("purpose"),
    }
    return [(label, value) for label, value in facts.items() if value]


@require_http_methods(_FORM)
def details(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """The form for a new inquiry, or for changing one."""
    inquiry, today = inquiry_or_404(pk) if pk else None, timezone.localdate()
    shown = inquiry or Inquiry(terms=estimates.usual_county(), contact="", received_on=today, year=today.year)
    intake = IntakeForm(request.POST or None, initial={name: getattr(shown, name) for name in IntakeForm.base_fields})
    terms, problems, refusal = shown.terms, list[Problem](), None
    if request.POST:
        terms = DocumentForm("contract", terms, [*_WHO, *_WHAT], layout=_LAYOUT).read(request.POST)
        problems = _problems_of(terms)
        if intake.is_valid() and not problems:
            try:
                return redirect(_saved(request, inquiry, {"terms": terms, **intake.cleaned_data}))
            except InquiryRefusalError as error:
                refusal = error
    who, what = (
        DocumentForm("contract", terms, keys, layout=_LAYOUT, problems=problems).root for keys in (_WHO, _WHAT)
    )
    return form_page(request, "details", inquiry, {"who": who, "what": what, "form": intake}, refusal)


def _problems_of(terms: Data) -> list[Problem]:
    nameless = [Problem("", "This must be given.", _NAME)] if is_blank(value_at(terms, _NAME)) else []
    try:
        read(estimates.AT_THE_USUAL_RATES | terms)
    except InputError as error:
        return [*nameless, *error.problems]
    return nameless


def _saved(request: HttpRequest, inquiry: Inquiry | None, values: dict[str, object]) -> Inquiry:
    if inquiry:
        changing.change(inquiry, base_of(request), **values)
        return inquiry
    with transaction.atomic():
        return Inquiry.objects.get_or_create(token=filling_of(request), defaults=values)[0]


@require_http_methods(_FORM)
def score(request: HttpRequest, pk: int) -> HttpResponse:
    inquiry, refusal = inquiry_or_404(pk), None
    form = ScoreForm(list(Criterion.objects.all()), request.POST or None, initial=inquiry.scores)
    if form.is_valid():
        try:
            changing.change(inquiry, base_of(request), scores=form.scores)
            return redirect(inquiry)
        except InquiryRefusalError as error:
            refusal = error
    return form_page(request, "score", inquiry, {"form": form}, refusal)


@require_http_methods(_FORM)
def decide(request: HttpRequest, pk: int) -> HttpResponse:
    inquiry, refusal = inquiry_or_404(pk), None
    form = DecisionForm(inquiry, request.POST or None, initial={"on": timezone.localdate()})
    if form.is_valid():
        status, on, note = (form.cleaned_data[name] for name in ("status", "on", "note"))
        try:
            changing.decide(inquiry, base_of(request), InquiryStatus(status), on, note)
            return redirect(inquiry)
        except InquiryRefusalError as error:
            refusal = error
    applicant = estimates.applicant(inquiry, list(Criterion.objects.all()))
    ranking = estimates.ranking_of(inquiry.year)
    cautions = inquiry_words.before_approving(applicant, ranking, timezone.localdate()) if inquiry.is_open else ()
    context = {"form": form, "asks": inquiry_words.asked(applicant), "cautions": list(cautions)}
    return form_page(request, "decide", inquiry, context, refusal)


@require_POST
def reopen(request: HttpRequest, pk: int) -> HttpResponse:
    inquiry = inquiry_or_404(pk)
    try:
        changing.reopen(inquiry)
    except InquiryRefusalError as error:
        messages.error(request, str(error))
    return redirect(inquiry)


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        with transaction.atomic():
            if inquiry := Inquiry.objects.filter(pk=pk).first():
                changing.delete(inquiry)
    except InquiryRefusalError as error:
        messages.error(request, str(error))
        return redirect("year:inquiry", pk)
    messages.success(request, "The inquiry is deleted.")
    return redirect("year:inquiries")


@require_safe
def paper(request: HttpRequest, pk: int) -> HttpResponseBase:
    inquiry = inquiry_or_404(pk)
    if hides_estimate(request, inquiry):
        return refused(request, "This is not open to you", "Only staff can see an approved estimate.", status=403)
    try:
        estimate = estimates.estimate_of(inquiry)
    except InputError:
        return refused(request, "The estimate cannot be printed yet", "Open each of its practices, and save it again.")
    return download(pdf_bytes(estimate_paper(estimate), estimate.as_of), f"Estimate for {inquiry.landowner[:80]}.pdf")
