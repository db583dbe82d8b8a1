"""The year's end, as a page and as a workbook."""

from django.db.models import F, Q
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from barnsite.costshare.annual_report import YearTotal
from barnsite.costshare.stages import Stage
from barnsite.costshare.year_dates import law_of_the_day, year_being_closed
from barnsite.costshare.year_end import Errand, YearEnd, year_end
from barnsite.office.checked_law import office_confirmations
from barnsite.office.contracts import funds
from barnsite.office.contracts.models import Contract, Event, PracticeBalance
from barnsite.office.contracts.records import records
from barnsite.office.web import download
from barnsite.office.year import estimates
from barnsite.office.year.views.shared import year_asked, years_to_offer
from barnsite.reports.workbook import workbook_bytes
from barnsite.reports.year import words
from barnsite.reports.year.as_workbook import year_end_tabs

_SHOWN = 50


def _year_end(request: HttpRequest) -> YearEnd:
    """Only those contracts are replayed that the year touched, or that are not yet settled."""
    law = law_of_the_day(timezone.localdate(), office_confirmations())
    year = year_asked(request, year_being_closed(law))
    drawing = PracticeBalance.objects.filter(
        Q(year=year) | ~Q(paid=F("claimed")) | ~Q(paid=F("reimbursed")) | ~Q(paid=F("committed"))
    )
    touched = Q(pk__in=drawing.values("contract")) | Q(pk__in=Event.objects.filter(date__year=year).values("contract"))
    contracts = Contract.objects.filter(touched | Q(summary__stage=Stage.OPEN), summary__signed_on__isnull=False)
    documents = (record.document for record in records(contracts.order_by("number")))
    return year_end(documents, funds.allocations(), year, law, county=str(estimates.usual_county().get("county", "")))


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    end = _year_end(request)
    listed = {errand: end.to_do(errand) for errand in words.ERRANDS}
    numbers = {each.contract for ends in listed.values() for each in ends[:_SHOWN]}
    contracts = Contract.objects.defer("draft").in_bulk(numbers, field_name="number")
    context = {
        "end": end,
        "year": end.year,
        "years": years_to_offer(end.year, (fund.pot.year for fund in funds.all_funds())),
        "warnings": [*words.warnings(end), *words.notes(end)],
        "dates": [(last, words.occasion(last, end.year), words.authority(last.basis)) for last in end.last_days],
        "recalled": [last.basis for last in end.last_days if not last.basis.firm],
        "errands": [
            {
                "said": said,
                "of_funds": errand in (Errand.TRANSFER, Errand.LAPSED),
                "may_be_promised": errand is Errand.TRANSFER,
                "sum": words.sum_of(ends),
                "rows": [(each, contracts.get(each.contract), words.amount(each)) for each in ends[:_SHOWN]],
                "more": len(ends[_SHOWN:]),
            }
            for errand, said in words.ERRANDS.items()
            if (ends := listed[errand]) or said.when_none
        ],
        "approved": estimates.awaiting_signature().filter(year=end.year).count(),
        "scope": words.scope(end),
        "tables": [
            (kind, [_labelled(*pair) for pair in rows.items()], _labelled("Total", end.report.total))
            for kind, rows in words.groupings(end).items()
        ],
        "headings": words.HEADINGS,
        "notes": list(words.report_notes(end)),
    }
    return render(request, "year/year_end.html", context)


def _labelled(name: str, sums: YearTotal) -> tuple[str, list[tuple[str, str]]]:
    return name, list(zip(words.HEADINGS, words.row(name, sums)[1:], strict=True))


@require_safe
def workbook(request: HttpRequest) -> FileResponse:
    end = _year_end(request)
    return download(workbook_bytes(year_end_tabs(end)), f"Year's end {end.year}.xlsx")
