"""Answering what a payment in the ledger lacks."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from barnsite.office.assessing import assess
from barnsite.office.contracts import answering
from barnsite.office.contracts.event_form import AnswersForm
from barnsite.office.contracts.posting import Trial
from barnsite.office.contracts.views.contract import standing_in
from barnsite.office.contracts.views.shared import contract_page, onward, record_or_404
from barnsite.office.web import who


@require_http_methods(["GET", "HEAD", "POST"])
def give(request: HttpRequest, pk: int, entry: int) -> HttpResponse:
    record = record_or_404(pk)
    if not (payment := next((it for it in record.standing_payments if it.pk == entry), None)):
        raise Http404
    form = AnswersForm(standing_in(assess(record.data)), answering.lacking(record, payment))
    typed, trial = form.read(request.POST, with_usual=False), Trial()
    if request.method == "POST":
        trial = answering.answer(record.contract, payment, typed, by=who(request))
        if trial.row:
            messages.success(request, f"The answers were added to the payment of {payment.amount}.")
            return onward(request, record.contract)
    context = {"payment": payment, "fields": form.fields(typed, trial), "unplaced": form.unplaced(trial)}
    return contract_page(request, "answers", record, context)
