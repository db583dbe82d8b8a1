"""A contract's papers, and the files that are kept with it. A `confidential` route is one for staff alone."""

from dataclasses import replace

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from barnsite.core.errors import InputError
from barnsite.core.limits import MEGABYTE
from barnsite.files.documents.validating import Loaded
from barnsite.files.yaml.writing import yaml_text
from barnsite.office import limits, store
from barnsite.office.contracts.alike import assess_among_others, findings_beside
from barnsite.office.contracts.models import Attachment, Contract, Event
from barnsite.office.contracts.rates import with_inspections
from barnsite.office.contracts.records import Record, load, with_remarks_withheld
from barnsite.office.contracts.views.shared import contract_page, record_or_404, url_of
from barnsite.office.staff.access import is_read_only
from barnsite.office.web import download, refused, who, whole_number
from barnsite.reports.papers.kinds import KINDS, render

_PAPERS = {
    "contract": "For the landowner and the committee to sign, with every term that the rules require.",
    "payments": "Each payment, and what was checked before it went out.",
    "reimbursement": "For what is paid and not yet claimed. Each claim in the ledger keeps its own request.",
    "review": "Every finding with its citation and its arithmetic.",
}
_FILE = ("contract", "yaml")


@require_safe
def show(request: HttpRequest, pk: int) -> HttpResponse:
    record = record_or_404(pk)
    review = None if is_read_only(request) else assess_among_others(record).review
    context = {
        "recalled": [basis for basis in review.sources if not basis.firm] if review else [],
        "papers": [(KINDS[name], about) for name, about in _PAPERS.items()],
        "attachments": record.contract.attachments.filter(confidential=False),
    }
    return contract_page(request, "papers", record, context)


@require_safe
def paper(request: HttpRequest, pk: int, name: str, file_format: str, confidential: bool = False) -> HttpResponseBase:
    if (name, file_format) != _FILE and (name not in _PAPERS or file_format not in KINDS[name].formats):
        raise Http404
    record = record_or_404(pk)
    if record.confidential and not confidential:
        return redirect(url_of("hardship_paper", record.contract, name, file_format, **request.GET.dict()))
    title = f"{record.contract.number} {KINDS[name].title.lower()}.{file_format}"
    if (name, file_format) == _FILE:
        data = with_remarks_withheld(record.data) if is_read_only(request) else record.data
        return download(yaml_text(data).encode(), title)
    try:
        return download(_rendered(record, name, file_format, whole_number(request.GET.get("before"))), title)
    except InputError:
        return refused(request, "The paper cannot be made yet", "Correct the answers that are marked in the terms.")


def _rendered(record: Record, name: str, file_format: str, before: int) -> bytes:
    """The paper of today or, given an entry, as it stood when that was made. No later entry or correction shows."""
    if not (entry := next((event for event in record.events if event.pk == before), None)):
        further = findings_beside(record.contract, record.document)
        return render(load(with_inspections(record.data)), timezone.localdate(), name, file_format, further=further)
    is_its_request = (entry.type, name) == ("claim", "reimbursement")
    versions = [terms for terms in record.versions if terms.entered_at <= entry.entered_at] or record.versions[:1]
    events = [event for event in record.events if event.pk < before or (is_its_request and event is entry)]
    loaded = load(replace(record, versions=versions, events=events).data)
    if not is_its_request:
        return render(loaded, entry.date, name, file_format)
    return _request_of(entry, loaded, file_format)


def _request_of(claim: Event, loaded: Loaded, file_format: str) -> bytes:
    from barnsite.reports.papers import pdf, reimbursement, word
    from barnsite.reports.papers.dossier import Dossier

    request = reimbursement.paper_of_claim(Dossier.of(loaded, claim.date), claim.key)
    return (word.word_bytes if file_format == "docx" else pdf.pdf_bytes)(request, claim.date)


def _page_of(contract: Contract, confidential: bool) -> str:
    return url_of("hardship" if confidential else "papers", contract)


@require_POST
def attach(request: HttpRequest, pk: int, confidential: bool = False) -> HttpResponse:
    contract = get_object_or_404(Contract, pk=pk)
    keep_upload(request, contract, confidential=confidential)
    return redirect(_page_of(contract, confidential))


def keep_upload(request: HttpRequest, contract: Contract, *, confidential: bool) -> None:
    upload = request.FILES.get("file")
    if not upload or not upload.size:
        messages.error(request, "Choose a file that is not empty.")
    elif upload.size > limits.ATTACHMENT_BYTES:
        messages.error(request, f"The file is larger than the limit of {limits.ATTACHMENT_BYTES // MEGABYTE} MB.")
    else:
        name, description = store.safe_name(upload.name or ""), request.POST.get("description", "").strip()
        about = {"name": name, "description": description, "size": upload.size, "by": who(request)}
        stored = store.put(name, upload)
        with transaction.atomic():
            contract.attachments.get_or_create(file=stored, confidential=confidential, defaults=about)
        messages.success(request, "The file is attached.")


@require_http_methods(["GET", "HEAD", "POST"])
def attachment(request: HttpRequest, pk: int, attachment: int, confidential: bool = False) -> HttpResponseBase:
    """Gives the file or, if posted to, takes it off the contract."""
    kept = get_object_or_404(Attachment, contract=pk, pk=attachment, confidential=confidential)
    if request.method == "POST":
        kept.delete()
        messages.success(request, "The file is removed.")
        return redirect(_page_of(kept.contract, confidential))
    try:
        return download(store.path(kept.file), kept.name)
    except ValueError:
        return refused(request, "The file is gone", "It is not in the office's folder. Restore a backup.", status=404)
