"""A year's end as a workbook."""

from collections.abc import Iterator

from barnsite.core.words import long_date
from barnsite.costshare.annual_report import YearsWork, YearTotal
from barnsite.costshare.year_end import LooseEnd, YearEnd
from barnsite.reports.law.words import GRADE_MEANS
from barnsite.reports.workbook import Cell, SheetColumn, Tab
from barnsite.reports.year import words

_REDUCTIONS = tuple(SheetColumn(heading) for heading in words.POLLUTANTS.values())
_CONTRACT = (
    SheetColumn("Contract", 14),
    SheetColumn("Landowner", 28),
    SheetColumn("Practice", 32),
    SheetColumn("Fund"),
)
_TO_DO = (
    *(SheetColumn("What", 26), *_CONTRACT, SheetColumn("Amount")),
    *(SheetColumn("By", 13), SheetColumn("Grade of the date", 13), SheetColumn("Past", 9)),
)
_DATES = (
    SheetColumn("By", 13),
    SheetColumn("What", 56),
    SheetColumn("Grade", 14),
    SheetColumn("Rule", 17),
    SheetColumn("Source", 56),
)
_TOTALS = (
    *(SheetColumn("Contracts", 12), SheetColumn("Practices installed", 12), SheetColumn("Units installed", 30)),
    *(SheetColumn("Paid"), *_REDUCTIONS, SheetColumn("Reductions not given", 38)),
)
_WORK = (
    *(*_CONTRACT, SheetColumn("Watershed"), SheetColumn("NR 151 code", 12), SheetColumn("Paid")),
    *(SheetColumn("Installed", 13), SheetColumn("Units", 12), SheetColumn("Unit", 12)),
    *(SheetColumn("Units are the contract's size", 16), *_REDUCTIONS),
)


def year_end_tabs(end: YearEnd) -> Iterator[Tab]:
    title = words.title(end)
    leads = [f"{said.heading}. {said.lead}" for errand, said in words.ERRANDS.items() if end.to_do(errand)]
    notes = [f"As of {long_date(end.as_of)}.", *words.warnings(end), *leads, *words.notes(end)]
    yield Tab(
        "To do", _TO_DO, [_loose_end(each) for errand in words.ERRANDS for each in end.to_do(errand)], title, notes
    )
    dates = [
        (
            last.day,
            words.occasion(last, end.year),
            words.grade(last.basis),
            words.authority(last.basis),
            last.basis.source,
        )
        for last in end.last_days
    ]
    yield Tab(
        "Dates", _DATES, dates, title, [f"{grade.capitalize()}: {means}." for grade, means in GRADE_MEANS.items()]
    )
    scope = [words.scope(end), *words.report_notes(end)]
    for kind, groups in words.groupings(end).items():
        name, rows = f"By {kind.lower()}", [_totals(*pair) for pair in groups.items()]
        yield Tab(
            name,
            (SheetColumn(kind, 34), *_TOTALS),
            rows,
            f"{title}, {name.lower()}",
            scope,
            _totals("Total", end.report.total),
        )
    yield Tab("Each practice", _WORK, list(map(_work, end.report.work)), f"{title}, practice by practice", scope[:1])


def _loose_end(end: LooseEnd) -> tuple[Cell, ...]:
    when = (end.by.day, words.grade(end.by.basis), end.late) if end.by else (None, None, None)
    about = (end.contract, end.landowner, end.practice, str(end.pot))
    return words.ERRANDS[end.errand].heading, *about, "unknown" if end.amount is None else end.amount, *when


def _totals(name: str, sums: YearTotal) -> tuple[Cell, ...]:
    parts = sums.reductions.items()
    gaps = (f"{words.POLLUTANT_NAMES[key]} for {part.lacking:,}" for key, part in parts if part.lacking)
    known = (part.known for _, part in parts)
    return name, sums.contracts, sums.installed, words.units(sums), sums.paid, *known, "; ".join(gaps)


def _work(work: YearsWork) -> tuple[Cell, ...]:
    about = (work.contract, work.landowner, work.practice, str(work.pot), work.watershed, work.nr151_code, work.paid)
    if not (done := work.installation):
        return *about, *[None] * (len(_WORK) - len(about))
    size = (None, None, None) if done.units is None else (done.units, done.unit, done.as_contracted)
    return *about, done.on, *size, *map(done.reductions.get, words.POLLUTANTS)
