"""What these pages share."""

import hashlib
from collections.abc import Iterable, Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from barnsite.costshare import limits
from barnsite.office.contracts.views.shared import token_for
from barnsite.office.staff.access import is_read_only
from barnsite.office.web import whole_number
from barnsite.office.year.changing import InquiryRefusalError
from barnsite.office.year.estimates import inquiries
from barnsite.office.year.models import Inquiry, InquiryStatus


def inquiry_or_404(pk: int) -> Inquiry:
    return get_object_or_404(inquiries(), pk=pk)


def hides_estimate(request: HttpRequest, inquiry: Inquiry) -> bool:
    """Its cost beside the contract's award would show a hardship's rate. All are hidden, so hiding tells nothing."""
    return is_read_only(request) and inquiry.status == InquiryStatus.APPROVED


def filling_of(request: HttpRequest) -> str:
    """The same for both clicks of a double click, and another if the user goes back and types other answers."""
    answers = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
    return hashlib.sha256(repr([request.get_full_path(), token_for(request), answers]).encode()).hexdigest()


def year_asked(request: HttpRequest, usual: int) -> int:
    asked = whole_number(request.GET.get("year"))
    return asked if asked in limits.GRANT_YEARS else usual


def years_to_offer(year: int, others: Iterable[int]) -> list[int]:
    return sorted({year, timezone.localdate().year, *others}, reverse=True)


def form_page(
    request: HttpRequest,
    template: str,
    inquiry: Inquiry | None,
    context: Mapping[str, object],
    refusal: InquiryRefusalError | None = None,
    *,
    faulty: bool | None = None,
) -> HttpResponse:
    """A form, first or again. After a refusal it is based on the inquiry as that is now."""
    posted = request.method == "POST"
    faulty = (posted and not refusal) if faulty is None else faulty
    base = request.POST.get("base") if posted and not refusal else inquiry and inquiry.version
    frame = {"inquiry": inquiry, "token": token_for(request), "base": base or 0, "refusal": refusal, "faulty": faulty}
    status = 409 if refusal else 422 if faulty else 200
    return render(request, f"year/{template}.html", {**frame, **context}, status=status)
