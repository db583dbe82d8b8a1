"""Every saved version of a draft's terms, and the way back to one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from barnsite.office.contracts import drafting
from barnsite.office.contracts.views.shared import base_of, contract_page, record_or_404
from barnsite.office.versions import history_context
from barnsite.office.web import who, whole_number


def show(request: HttpRequest, pk: int) -> HttpResponse:
    record = record_or_404(pk)
    contract, versions = record.contract, record.contract.draft_versions.all()
    if request.method != "POST":
        context = history_context(request, versions) | {"base": contract.version, "may_go_back": not record.signed}
        return contract_page(request, "history", record, context)
    version = get_object_or_404(versions, pk=whole_number(request.POST.get("version")))
    if record.signed:
        messages.error(request, "This contract is signed. Its terms change only by a correction.")
        return redirect(request.path)
    try:
        drafting.go_back(contract, base_of(request), version, by=who(request))
    except drafting.StaleError:
        messages.error(request, "Somebody changed these terms meanwhile, so nothing was changed. Look again.")
    else:
        messages.success(request, "The terms are as they were. The number, any hardship and checked law are unchanged.")
    return redirect(request.path)
