"""The form of a contract's terms, which saves as it is typed, and what else changes them."""

from collections.abc import Callable, Iterable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from barnsite.core.errors import InputError, Problem
from barnsite.office.contracts import drafting
from barnsite.office.contracts.alike import assess_among_others
from barnsite.office.contracts.records import Record
from barnsite.office.contracts.terms_form import as_typed, forms_for, new_practice
from barnsite.office.contracts.views.shared import base_of, contract_page, panel_for, record_or_404, token_for, url_of
from barnsite.office.law_sheet import CheckedWork, NotRecordedError, law_sheet
from barnsite.office.paths import Data
from barnsite.office.references import worded_plainly
from barnsite.office.web import anchor_after, is_autosave, who


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    contract = drafting.start({"practices": [new_practice(set())]}, token=token_for(request))
    return redirect("contracts:terms", contract.pk)


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    record = record_or_404(pk)
    if request.method != "POST":
        return _page(request, record)
    try:
        problems = drafting.save_draft(
            record.contract, base_of(request), lambda terms: as_typed(request.POST, record, terms), by=who(request)
        )
    except drafting.StaleError as error:
        return _page(request, record_or_404(pk), conflict=str(error))
    if is_autosave(request) or problems:
        return _page(request, record_or_404(pk), problems)
    return redirect(request.path + anchor_after(request))


def _page(
    request: HttpRequest,
    record: Record,
    problems: Iterable[Problem] = (),
    *,
    conflict: str = "",
    refusal: Iterable[Problem] = (),
) -> HttpResponse:
    terms = drafting.working_terms(record)
    assessment = assess_among_others(record, record.under(terms))
    forms = forms_for(record, terms, [*problems, *assessment.problems], assessment.review)
    context = {
        "forms": forms.items(),
        "panel": panel_for(request, record.contract, assessment),
        "base": base_of(request) if conflict else record.contract.version,
        "conflict": conflict,
        "refusal": list(refusal),
        "reason": request.POST.get("reason", ""),
    }
    return contract_page(request, "terms", record, context, 409 if conflict else 200)


@require_POST
def correct(request: HttpRequest, pk: int) -> HttpResponse:
    record, reason = record_or_404(pk), request.POST.get("reason", "").strip()
    try:
        drafting.enter_correction(record.contract, base_of(request), reason=reason, by=who(request))
    except drafting.StaleError as error:
        return _page(request, record_or_404(pk), conflict=str(error))
    except InputError as error:
        return _page(request, record_or_404(pk), refusal=error.problems)
    messages.success(request, "The correction is entered. The earlier terms are kept.")
    return redirect(record.contract)


@require_POST
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    contract = record_or_404(pk).contract
    if drafting.discard(contract):
        messages.success(request, f"The draft {contract.number} is deleted.")
        return redirect("contracts:list")
    return redirect(url_of("terms", contract))


def confirm(request: HttpRequest, pk: int) -> HttpResponse:
    record = record_or_404(pk)
    contract, review = record.contract, assess_among_others(record).review

    def save(change: Callable[[Data], Data]) -> None:
        reason = "Recalled law was checked against the printed text"
        try:
            drafting.amend(contract, contract.version, change, reason=reason, by=who(request))
        except (drafting.StaleError, InputError) as error:
            raise NotRecordedError(worded_plainly(error)) from None

    rests_on, reach = review.sources if review else (), "What is checked is kept with this contract."
    return law_sheet(
        request, CheckedWork(str(contract), contract.get_absolute_url(), record.terms, rests_on, save, reach)
    )
