"""The year's end, as a page and as a workbook."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from barnsite.costshare.annual_report import YearTotal
from barnsite.costshare.year_dates import year_being_closed
from barnsite.costshare.year_end import Errand
from barnsite.office.contracts import funds
from barnsite.office.contracts.bulk import QUICK_CONTRACTS
from barnsite.office.contracts.models import Contract
from barnsite.office.jobs.run import Progress
from barnsite.office.year import estimates
from barnsite.office.year.closing import contracts_of, end_of, todays_law, year_end_workbook
from barnsite.office.year.views.shared import year_asked, years_to_offer
from barnsite.reports.year import words

_SHOWN = 50


def _year(request: HttpRequest) -> int:
    return year_asked(request, year_being_closed(todays_law()))


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    end = end_of(_year(request), Progress())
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
def workbook(request: HttpRequest) -> HttpResponseBase:
    year = _year(request)
    title, small = f"Making the workbook for the end of {year}", contracts_of(year).count() <= QUICK_CONTRACTS
    return year_end_workbook.answer(request, title, {"year": year}, back=reverse("year:end"), small=small)
