"""The list of contracts."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from barnsite.core.money import Money
from barnsite.costshare.stages import STAGE_LABELS, Stage
from barnsite.office.contracts.models import PracticeBalance, Summary
from barnsite.office.contracts.views.shared import stage_today, token_for, tone_of
from barnsite.office.web import page_of, whole_number

_SEARCH_WORDS = 10


def _with_a_balance(**test: object) -> Q:
    return Q(contract__in=PracticeBalance.objects.filter(**test).values("contract"))


AWAITS = {
    "recording": ("Awaiting recording", Q(awaits__contains="recorded")),
    "bids": ("Awaiting bids", Q(awaits__contains="bids_taken")),
    "approval": ("Awaiting DATCP's approval", Q(awaits__contains="datcp_approved")),
    "certification": ("Awaiting certification", _with_a_balance(awaits_certificate=True)),
    "claim": ("Awaiting a claim", _with_a_balance(to_claim__gt=0)),
    "settling": ("Breach or repayment to settle", _with_a_balance(unsettled=True)),
    "review": ("Flagged", Q(flags__gt=0)),
}


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    page = page_of(request, _chosen(request.GET).select_related("contract").order_by("-pk"))
    rows = [(row, stage := stage_today(row), tone_of(stage), Money(row.committed), Money(row.paid)) for row in page]
    context = {
        "page": page,
        "rows": rows,
        "stages": STAGE_LABELS.items(),
        "awaits": [(key, heading) for key, (heading, _) in AWAITS.items()],
        "years": [
            str(year) for year in PracticeBalance.objects.values_list("year", flat=True).distinct().order_by("-year")
        ],
        "filtered": any(request.GET.get(name) for name in ("q", "stage", "awaits", "year")),
        "token": token_for(request),
    }
    return render(request, "contracts/list.html", context)


def _chosen(query: QueryDict) -> QuerySet[Summary]:
    tests = [Q(search_text__contains=word[:100]) for word in query.get("q", "").casefold().split()[:_SEARCH_WORDS]]
    over = Q(stage=Stage.MAINTENANCE, maintained_until__lt=timezone.localdate())
    if stage := query.get("stage"):
        tests.append(Q(stage=stage) | over if stage == Stage.ENDED else Q(stage=stage) & ~over)
    if (awaited := query.get("awaits", "")) in AWAITS:
        tests.append(AWAITS[awaited][1])
    if year := whole_number(query.get("year")):
        tests.append(_with_a_balance(year=year))
    return Summary.objects.filter(*tests)
