"""Correcting the date of a signing."""

from collections.abc import Iterator

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from barnsite.core.errors import InputError
from barnsite.core.parsers import parse_date
from barnsite.core.words import long_date
from barnsite.office.contracts import drafting
from barnsite.office.contracts.records import Record
from barnsite.office.contracts.views.shared import base_of, contract_page, onward, record_or_404
from barnsite.office.forms.fields import TextField
from barnsite.office.references import worded
from barnsite.office.web import who


@require_http_methods(["GET", "HEAD", "POST"])
def correct(request: HttpRequest, pk: int) -> HttpResponse:
    record = record_or_404(pk)
    if not record.signed:
        raise Http404
    day = TextField(
        path=("signed_on",),
        value=request.POST.get("signed_on", "").strip(),
        label="The true date of the county's signature",
        hint="Such as 3/31/2026.",
        kind="date",
    )
    reason = TextField(
        path=("reason",), value=request.POST.get("reason", "").strip(), label="Reason for the correction"
    )
    if request.method == "POST":
        reason.errors = [] if reason.value else ["This must be given."]
        day.errors = list(_tried(request, record, day.value, reason.value))
        if not (day.errors or reason.errors):
            return onward(request, record.contract)
    return contract_page(request, "signing", record_or_404(pk), {"fields": (day, reason)})


def _tried(request: HttpRequest, record: Record, typed: str, reason: str) -> Iterator[str]:
    """Enters the correction, or gives what is wrong with its date."""
    try:
        day = parse_date(typed)
        if reason:
            drafting.correct_signing(record.contract, base_of(request), day, reason=reason, by=who(request))
            messages.success(request, f"The signing is now dated {long_date(day)}. The earlier date is kept.")
    except InputError as error:
        yield from dict.fromkeys(worded(problem.reason) for problem in error.problems)
    except (ValueError, drafting.StaleError) as error:
        yield str(error)
