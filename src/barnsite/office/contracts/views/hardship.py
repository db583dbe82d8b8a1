"""A landowner's claim of economic hardship. This page and its files are for staff alone."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.views.decorators.http import require_http_methods

from barnsite.core.errors import InputError
from barnsite.office.contracts import drafting, journal
from barnsite.office.contracts.alike import assess_among_others
from barnsite.office.contracts.views.papers import keep_upload
from barnsite.office.contracts.views.shared import base_of, contract_page, links_for, panel_for, record_or_404
from barnsite.office.contracts.wording import LAYOUT
from barnsite.office.forms.document import DocumentForm
from barnsite.office.forms.groups import Gate
from barnsite.office.paths import Data
from barnsite.office.references import worded
from barnsite.office.web import who


@require_http_methods(["GET", "HEAD", "POST"])
def show(request: HttpRequest, pk: int) -> HttpResponse:
    record = record_or_404(pk)

    def as_typed(terms: Data) -> Data:
        return DocumentForm("contract", terms, ["hardship"]).read(request.POST)

    if request.method == "POST":
        try:
            drafting.amend(record.contract, base_of(request), as_typed, reason="Hardship papers", by=who(request))
            messages.success(request, "The answers are saved.")
        except (drafting.StaleError, InputError) as error:
            messages.error(request, format_html("The answers were not saved. {}", worded(error, links_for(record))))
        if "file" in request.FILES or "attach" in request.POST:
            keep_upload(request, record.contract, confidential=True)
        return redirect(request.path)
    assessment = assess_among_others(record)
    (gate,) = DocumentForm(
        "contract", record.terms, ["hardship"], layout=LAYOUT, review=assessment.review
    ).root.children
    assert isinstance(gate, Gate)
    context = {
        "gate": gate,
        "panel": panel_for(request, record.contract, assessment),
        "lines": journal.rows(record, assessment.review, confidential=True),
        "attachments": record.contract.attachments.filter(confidential=True),
    }
    return contract_page(request, "hardship", record, context)
