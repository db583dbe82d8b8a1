"""Dates that deserve a second look: a filing date that the receipt overrules, and one that lies years ahead."""

from collections.abc import Iterator
from datetime import date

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
    if filed_on and (other := application.other_filing_date):
        yield Note(
            f"The application gives {long_date(other)} as its filing date, but its receipt is recorded on "
            f"{long_date(filed_on)}. The receipt counts, and picks the law that applies."
        )
    for proceeding in application.proceedings():
        first, last = proceeding.receipt, proceeding.current.last("received")
        if first and last and first.date != last.date and not proceeding.current.first("found_incomplete"):
            yield Note(
                f"A receipt is recorded on {long_date(first.date)} and again on {long_date(last.date)}. The first is "
                "the filing date. If either is a slip, correct it."
            )
    receipts = {each.who: each.receipt.date for each in application.proceedings() if each.receipt}
    if len(set(receipts.values())) > 1:
        days = listed(f"{who} on {long_date(day)}" for who, day in receipts.items())
        yield Note(
            f"The application reached {days}. The review takes the later day for both, so check by hand any local "
            "rule that took effect between the two."
        )


def days_of(event: CaseEvent) -> dict[str, date]:
    """An event's days, under their keys."""
    return {"date": event.date} | ({"until": event.until} if event.until else {})


def far_off(day: date, as_of: date) -> str | None:
    """The query to put, if the day lies too far ahead to be likely."""
    if day <= add_years(as_of, _YEARS_AHEAD):
        return None
    return f"{long_date(day)} is more than {_YEARS_AHEAD} years away. Check the year."
