"""A year's end as text."""

from collections.abc import Iterable

from barnsite.core.words import long_date
from barnsite.costshare.annual_report import YearTotal
from barnsite.costshare.year_end import LooseEnd, YearEnd
from barnsite.reports.law.words import GRADE_MEANS
from barnsite.reports.terminal import Page
from barnsite.reports.year import words

_MOST_LISTED = 20


def print_year_end(end: YearEnd) -> None:
    page = Page()
    page.line(words.title(end), style="bold")
    page.line(f"As of {long_date(end.as_of)}", style="dim")
    _section(page, "Settle these before you rely on the totals", words.warnings(end), "red")
    _dates(page, end)
    for errand, said in words.ERRANDS.items():
        if ends := end.to_do(errand):
            page.heading(f"{said.heading}: {words.sum_of(ends)}")
            page.line(said.lead, indent=2, style="dim")
            _lines(page, list(map(_loose_end, ends)))
        elif said.when_none:
            _section(page, said.heading, [said.when_none])
    _section(page, "For the annual report", [words.scope(end)])
    for kind, rows in words.groupings(end).items() if end.report.work else ():
        page.heading(f"By {kind.lower()}")
        for name, sums in (*rows.items(), ("Total", end.report.total)):
            _totals(page, name, sums)
    nothing = [] if end.report.work else ["Nothing was paid or installed."]
    _section(page, "Notes", [*nothing, *words.report_notes(end), *words.notes(end)])


def _dates(page: Page, end: YearEnd) -> None:
    page.heading("Dates")
    for last in end.last_days:
        past = ", now past" if last.day < end.as_of else ""
        page.line(f"{long_date(last.day)}{past}: {words.occasion(last, end.year)}.", indent=2)
        basis = [words.grade(last.basis).capitalize(), words.authority(last.basis), last.basis.source]
        page.line(". ".join(filter(None, basis)) + ".", indent=4, style="dim")
    for grade in dict.fromkeys(last.basis.grade for last in end.last_days if not last.basis.firm):
        page.line(f"{grade.capitalize()} means {GRADE_MEANS[grade]}. Ask DATCP.", indent=2, style="yellow")


def _loose_end(end: LooseEnd) -> str:
    about = ", ".join(filter(None, [end.contract, end.landowner, end.practice]))
    past = ", which is past" if end.late else ""
    when = f"{words.ERRANDS[end.errand].by} {words.due(end)}{past}" if end.by else words.due(end)
    return f"{about + ': ' if about else ''}{words.amount(end)} of {end.pot}. {when}."


def _totals(page: Page, name: str, sums: YearTotal) -> None:
    """As lines, since seven columns do not fit a terminal."""
    units = f" ({words.units(sums)})" if sums.units else ""
    page.line(f"{name}: {sums.paid} paid, {sums.installed:,} installed{units}", indent=2)
    if sums.installed and any(part.known is not None for part in sums.reductions.values()):
        each = (f"{words.POLLUTANTS[key]}: {words.reduction(part)}." for key, part in sums.reductions.items())
        page.line(" ".join(each), indent=4, style="dim")
    elif sums.installed:
        page.line("No pollutant reductions are given.", indent=4, style="dim")


def _section(page: Page, heading: str, sentences: Iterable[str], color: str = "") -> None:
    if lines := list(sentences):
        page.heading(heading, color)
        _lines(page, lines)


def _lines(page: Page, lines: list[str]) -> None:
    for line in lines[:_MOST_LISTED]:
        page.line(line, indent=2)
    if more := lines[_MOST_LISTED:]:
        page.line(f"And {len(more):,} more. --out writes them all to a workbook.", indent=2, style="dim")
