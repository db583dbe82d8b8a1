"""A docket as text: what is overdue, what is coming, and then what is past."""

from datetime import date

from rich.text import Text

from barnsite.core.words import lower_first, sentence
from barnsite.reports.deadlines.words import STATUS_WORDS, cautions, full_date, standing
from barnsite.reports.terminal import Page
from barnsite.siting.case.deadline import Deadline, Status
from barnsite.siting.docket import Docket

_COLORS = {Status.OVERDUE: "red", Status.RUNNING: "yellow"}


def print_docket(docket: Docket, file: str) -> None:
    page = Page()
    page.line(docket.title, style="bold")
    page.line(f"{file}, as of {full_date(docket.as_of)}", style="dim")
    for line in (*(sentence(f"{who}: {lower_first(stage)}") for who, stage in docket.stages), *docket.notes):
        page.line(line)
    for status in (status for status in Status if status.pending):
        if deadlines := [deadline for deadline in docket.deadlines if deadline.status is status]:
            page.heading(STATUS_WORDS[status], _COLORS.get(status, ""))
        for deadline in deadlines:
            _pending(page, deadline, standing(deadline, docket.as_of))
    if past := [deadline for deadline in docket.deadlines if not deadline.status.pending]:
        page.heading("Past")
        page.table(("Last day", "What", "Status"), (_past(deadline, docket.as_of) for deadline in past))


def _pending(page: Page, deadline: Deadline, when: str) -> None:
    if deadline.day:
        page.line(Text.assemble((full_date(deadline.day), "bold"), f"  ({when})" if when else ""), indent=2)
    page.line(_title(deadline), indent=4 if deadline.day else 2, style="bold")
    page.line(f"{deadline.who}: {deadline.what}", indent=4)
    for caution in cautions(deadline):
        page.line(caution, indent=4)
    page.line(deadline.cite, indent=4, style="dim")


def _title(deadline: Deadline) -> str:
    return f"{deadline.title}, {deadline.authority}" if deadline.authority else deadline.title


def _past(deadline: Deadline, as_of: date) -> tuple[str, ...]:
    return str(deadline.day), _title(deadline) + deadline.mark, standing(deadline, as_of)
