"""The words in which a deadline is shown to a person, on any page or in a calendar."""

from collections.abc import Iterator
from datetime import date

from barnsite.core.words import counted, listed, long_date, sentence
from barnsite.law.legal_days import weekday
from barnsite.reports.review.outline import RECALLED_MEANS
from barnsite.siting.case.deadline import Deadline, Status

STATUS_WORDS = {
    Status.OVERDUE: "Overdue",
    Status.RUNNING: "Coming",
    Status.PROJECTED: "Projected",
    Status.WAITING: "Not started",
    Status.UNRECORDED: "Not recorded",
    Status.LATE: "Done late",
    Status.DONE: "Done",
    Status.CLOSED: "Closed",
}
_FAR_OFF_DAYS = 120


def full_date(day: date) -> str:
    return f"{weekday(day)}, {long_date(day)}"


def standing(deadline: Deadline, as_of: date) -> str:
    """`in 3 days`, `2 days overdue` or `done on May 4, 2026`; nothing for a day that is far off."""
    if deadline.done_on:
        return f"{STATUS_WORDS[deadline.status].lower()} on {long_date(deadline.done_on)}"
    if deadline.day is None or deadline.status not in (Status.OVERDUE, Status.RUNNING):
        return STATUS_WORDS[deadline.status].lower()
    left = (deadline.day - as_of).days
    if left < 0:
        return f"{counted(-left, 'day')} overdue"
    return "today" if left == 0 else f"in {counted(left, 'day')}" if left <= _FAR_OFF_DAYS else ""


def cautions(deadline: Deadline) -> Iterator[str]:
    """What to know before relying on the day."""
    yield from deadline.advice
    if deadline.safe_day and deadline.safe_day != deadline.day:
        yield f"To be safe, act by {full_date(deadline.safe_day)}."
    if recalled := dict.fromkeys(basis.cite for basis in deadline.rests_on if not basis.firm):
        yield f"This rests on {listed(recalled)}, which is {RECALLED_MEANS}."
    for provision in deadline.reworded:
        yield f"Check this day against {provision.cite}, which was found to say: {sentence(provision.summary)}"
