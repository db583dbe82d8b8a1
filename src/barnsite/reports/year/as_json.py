"""A year's end as JSON. docs/json.md describes it."""

from barnsite.costshare.annual_report import YearTotal
from barnsite.costshare.year_dates import DueDay
from barnsite.costshare.year_end import LooseEnd, YearEnd
from barnsite.reports.json_values import jsonable
from barnsite.reports.year import words

FORMAT = "barnsite-year-end/1"


def year_end_as_json(end: YearEnd) -> object:
    report = end.report
    return jsonable(
        {
            "format": FORMAT,
            "county": end.county or None,
            "year": end.year,
            "as_of": end.as_of,
            "settled": end.settled,
            "dates": [_date(last) for last in end.last_days],
            "to_do": [_loose_end(each) for each in end.loose_ends],
            "by_practice": [{"practice": name, **_total(sums)} for name, sums in report.by_practice.items()],
            "by_fund": [
                {"grant_year": pot.year, "fund": pot.fund or None, **_total(sums)}
                for pot, sums in report.by_fund.items()
            ],
            "by_watershed": [{"watershed": name or None, **_total(sums)} for name, sums in report.by_watershed.items()],
            "total": _total(report.total),
            "warnings": list(words.warnings(end)),
            "notes": [*words.report_notes(end), *words.notes(end)],
        }
    )


def _date(last: DueDay) -> dict[str, object]:
    basis = last.basis
    law = {"grade": basis.grade, "cite": words.authority(basis) or None, "source": basis.source}
    return {"occasion": last.occasion, "date": last.day, **law}


def _loose_end(end: LooseEnd) -> dict[str, object]:
    return {
        "errand": end.errand,
        "contract": end.contract or None,
        "landowner": end.landowner or None,
        "practice": end.practice or None,
        "grant_year": end.pot.year,
        "fund": end.pot.fund or None,
        "amount_usd": end.amount,
        "by": end.by.day if end.by else None,
        "grade": end.by.basis.grade if end.by else None,
        "late": end.late,
    }


def _total(sums: YearTotal) -> dict[str, object]:
    lacking = {"units": sums.without_units} | {name: part.lacking for name, part in sums.reductions.items()}
    return {
        "contracts": sums.contracts,
        "installed": sums.installed,
        "paid_usd": sums.paid,
        "units": sums.units,
        **{name: part.known for name, part in sums.reductions.items()},
        "not_given": lacking,
    }
