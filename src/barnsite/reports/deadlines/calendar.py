"""Pending deadlines as an iCalendar file, for Outlook, Google Calendar and the like."""

import re
import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from icalendar import Alarm, Calendar, Event

from barnsite import __version__
from barnsite.core.errors import refusal
from barnsite.core.messages import in_words, say
from barnsite.reports.deadlines.words import cautions, full_date
from barnsite.siting.case.deadline import Deadline, Status
from barnsite.siting.docket import Docket

_REMINDER = timedelta(days=-7)
_NAMESPACE = uuid.UUID("0d6f5a0e-51a7-4c3b-9d52-7b0c1f6e9a34")
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f]")
_FIRST_DAY = date(2006, 1, 1)


@dataclass(frozen=True, slots=True)
class CalendarCase:
    """A case's docket, with what lets a calendar update the entries that it took from an earlier file."""

    docket: Docket
    name: str
    """It lasts as long as the case does."""
    version: int
    """It grows whenever the case changes."""


def calendar_bytes(cases: Iterable[CalendarCase]) -> bytes:
    """An all-day entry for each pending deadline that has a day. The same cases give the same bytes."""
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", f"-//barnsite//barnsite {__version__}//EN")
    for case in cases:
        for deadline in entered(case.docket.deadlines):
            calendar.add_component(_entry(case, deadline))
    if not calendar.subcomponents:
        raise refusal("", "No deadline is pending, so there is nothing to put in a calendar.")
    return bytes(calendar.to_ical())


def entered(deadlines: Iterable[Deadline]) -> list[Deadline]:
    """The deadlines that get an entry."""
    return [deadline for deadline in deadlines if deadline.day and deadline.status.pending]


def _entry(case: CalendarCase, deadline: Deadline) -> Event:
    assert deadline.day
    docket = case.docket
    summary = _text(f"{deadline.title}: {', '.join(filter(None, [docket.title, deadline.authority]))}{deadline.mark}")
    last_day = [] if deadline.is_meeting else [f"The last day is {full_date(deadline.day)} ({deadline.cite})."]
    event, alarm = Event(), Alarm()
    event.add("uid", str(uuid.uuid5(_NAMESPACE, f"{case.name}/{deadline.key}")))
    event.add("dtstamp", datetime.combine(docket.as_of, time(), UTC))
    event.add("sequence", (docket.as_of - _FIRST_DAY).days + case.version)  # a change is taken only if this grows
    event.add("dtstart", deadline.day)
    event.add("dtend", deadline.day + timedelta(1))
    event.add("summary", summary)
    event.add(
        "description", _text(say(f"{deadline.who}: " + deadline.what, *last_day, *cautions(deadline), between="\n"))
    )
    event.add("url", deadline.url)
    event.add("status", "TENTATIVE" if deadline.status is Status.PROJECTED else "CONFIRMED")
    event.add("transp", "TRANSPARENT")
    alarm.add("action", "DISPLAY")
    alarm.add("description", summary)
    alarm.add("trigger", _REMINDER)
    event.add_component(alarm)
    return event


def _text(text: str) -> str:
    return _CONTROL.sub(" ", in_words(text))
