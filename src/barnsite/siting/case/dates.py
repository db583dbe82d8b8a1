"""Dates that deserve a second look: a filing date that the receipt overrules, and one that lies years ahead."""

from collections.abc import Iterator
from datetime import date
from itertools import pairwise

from barnsite.core.days import add_years
from barnsite.core.facts import known_or
from barnsite.core.findings import Note
from barnsite.core.words import listed, long_date
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.case import CaseEvent, event_type

_YEARS_AHEAD = 2
"""Nobody plans a hearing or a mailing so far off, so a later day is likely a slip in its year."""


def remarks(application: Application, as_of: date) -> Iterator[Note]:
    yield from filing_remarks(application)
    days = [(event_type(event.type), day) for event in application.events for day in days_of(event).values()]
    days += [
        ("The end of the time for comments", notice.comments_due_on)
        for notice in application.notices
        if notice.comments_due_on
    ]
    if isinstance(application.filed_on, date) and application.filed_on not in (day for _, day in days):
        days.append(("The filing", application.filed_on))
    for what, day in days:
        if query := far_off(day, as_of):
            yield Note(what + f" has a date far ahead. {query}")


def filing_remarks(application: Application) -> Iterator[Note]:
    filed_on = known_or(application.filed_on, None)
    receipts = {each.who: each.receipt.date for each in application.proceedings() if each.receipt}
    if (other := application.other_filing_date) and other not in receipts.values():
        days = listed(map(long_date, sorted(set(receipts.values()))))
        yield Note(
            f"The application gives {long_date(other)} as its filing date, but its receipt is recorded on {days}. "
            "The day of receipt counts, and decides which law applies."
        )
    yield from map(Note, second_receipts(application))
    if len(set(receipts.values())) > 1:
        days = listed(f"{who} on {long_date(day)}" for who, day in receipts.items())
        yield Note(
            f"The application reached {days}. Each one's own day decides which of its local rules apply, and the later "
            "day decides which state law applies."
        )
    waiting = [each.who for each in application.proceedings() if each.who not in receipts]
    if filed_on and receipts and waiting:
        yield Note(
            f"No receipt by {listed(waiting)} is recorded. Until one is, the review takes {long_date(filed_on)} as "
            "the filing date there too, and leaves out any local rule that took effect since."
        )


def second_receipts(application: Application, concerning: CaseEvent | None = None) -> list[str]:
    """A remark on each receipt that follows another with no letter between them, since it moves a deadline."""
    remarks = []
    for proceeding in application.proceedings():
        steps = (event for event in proceeding.current.events if event.type in ("received", "found_incomplete"))
        remarks += [
            f"The application is entered as received on {long_date(one.date)} and again on {long_date(other.date)}. "
            "The first receipt is the filing date, and the time to check it runs from the last. If it came only "
            "once, keep one entry and correct its day."
            for one, other in pairwise(steps)
            if one.type == other.type == "received" and one.date != other.date and concerning in (None, one, other)
        ]
    return list(dict.fromkeys(remarks))


def days_of(event: CaseEvent) -> dict[str, date]:
    """An event's days, under their keys."""
    return {"date": event.date} | ({"until": event.until} if event.until else {})


def far_off(day: date, as_of: date) -> str | None:
    """The query to put, if the day lies too far ahead to be likely."""
    if day <= add_years(as_of, _YEARS_AHEAD):
        return None
    return f"{long_date(day)} is more than {_YEARS_AHEAD} years away. Check the year."
