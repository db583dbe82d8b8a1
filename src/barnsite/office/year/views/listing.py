"""The list of inquiries."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from barnsite.office.web import page_of
from barnsite.office.year import estimates
from barnsite.office.year.models import Criterion, Inquiry, InquiryStatus
from barnsite.office.year.views.shared import hides_estimate
from barnsite.reports.year.inquiry_words import next_step

_MOST_WORDS = 8


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    found, status = estimates.inquiries().order_by("-received_on", "-pk"), request.GET.get("status", "")
    words = request.GET.get("q", "")[:200].split()[:_MOST_WORDS]
    for word in words:
        places = ("terms__landowner__name", "terms__location", "terms__parcels", "terms__purpose", "contact")
        found = found.filter(Q(*((f"{place}__icontains", word) for place in places), _connector=Q.OR))
    page, criteria = page_of(request, found.filter(status=status) if status else found), list(Criterion.objects.all())
    applicants = [(inquiry, estimates.applicant(inquiry, criteria)) for inquiry in page]
    context = {
        "page": page,
        "rows": [
            (inquiry, applicant, next_step(applicant), hides_estimate(request, inquiry))
            for inquiry, applicant in applicants
        ],
        "statuses": InquiryStatus.choices,
        "any": bool(applicants) or Inquiry.objects.exists(),
        "filtered": bool(words or status),
    }
    return render(request, "year/list.html", context)
