"""The visits and the practices of an inquiry."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from barnsite.costshare.practices import NAMES
from barnsite.office.contracts.views.shared import base_of
from barnsite.office.web import who, whole_number
from barnsite.office.year import changing
from barnsite.office.year.changing import InquiryRefusalError
from barnsite.office.year.forms import VisitForm
from barnsite.office.year.models import Inquiry, ProposedPractice, SiteVisit
from barnsite.office.year.practice_form import PracticeForm
from barnsite.office.year.views.shared import filling_of, form_page, inquiry_or_404

_FORM = ["GET", "HEAD", "POST"]


@require_http_methods(_FORM)
def visit(request: HttpRequest, pk: int, number: int | None = None) -> HttpResponse:
    inquiry, refusal = inquiry_or_404(pk), None
    row = get_object_or_404(SiteVisit, inquiry=pk, pk=number) if number else None
    shown = row or SiteVisit(date=timezone.localdate(), visitor=who(request), notes="")
    form = VisitForm(request.POST or None, initial={name: getattr(shown, name) for name in VisitForm.base_fields})
    if form.is_valid():
        try:
            if row:
                changing.change_visit(inquiry, base_of(request), row.pk, **form.cleaned_data)
            else:
                with transaction.atomic():
                    inquiry.visits.get_or_create(token=filling_of(request), defaults=form.cleaned_data)
            return redirect(inquiry.get_absolute_url() + "#visits")
        except InquiryRefusalError as error:
            refusal = error
    return form_page(request, "visit", inquiry, {"form": form}, refusal)


@require_http_methods(_FORM)
def practice(request: HttpRequest, pk: int, number: int | None = None) -> HttpResponse:
    inquiry, refusal = inquiry_or_404(pk), None
    if number:
        row = get_object_or_404(ProposedPractice, inquiry=pk, pk=number)
    elif (key := request.GET.get("practice")) in NAMES:
        row = ProposedPractice(data={"practice": key, "other_funding": "none"})
    else:
        messages.error(request, "Choose the practice to add.")
        return redirect(inquiry)
    form = PracticeForm(inquiry, row, request.POST or None)
    saving = bool(request.POST) and not form.only_changes_a_list
    if saving and (values := form.values()):
        try:
            saved = _save_practice(request, inquiry, number, values)
            return redirect("year:practice", pk, saved.pk) if "more" in request.POST else redirect(saved)
        except InquiryRefusalError as error:
            refusal = error
    return form_page(request, "practice", inquiry, {"form": form}, refusal, faulty=saving and not refusal)


def _save_practice(
    request: HttpRequest, inquiry: Inquiry, number: int | None, values: dict[str, object]
) -> ProposedPractice:
    if number:
        return changing.change_practice(inquiry, base_of(request), number, **values)
    return changing.add_practice(inquiry, filling_of(request), **values)


@require_POST
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    inquiry = inquiry_or_404(pk)
    try:
        with transaction.atomic():
            inquiry.visits.filter(pk=whole_number(request.POST.get("visit"))).delete()
            changing.remove_practice(inquiry, whole_number(request.POST.get("practice")))
    except InquiryRefusalError as error:
        messages.error(request, str(error))
    return redirect(inquiry)
