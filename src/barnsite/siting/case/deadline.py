"""A deadline, and the clock that gives it its day and its status."""

from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from barnsite.core.findings import Basis, Grade, distinct
from barnsite.core.words import long_date, upper_first
from barnsite.law.entries import Provision
from barnsite.law.in_force import Law
from barnsite.law.legal_days import LastDay, end_of, last_day


class Status(StrEnum):
    """Where a deadline stands on a day, most pressing first."""

    OVERDUE = "overdue"
    RUNNING = "running"
    PROJECTED = "projected"
    """It runs from an event that is dated later than that day."""
    WAITING = "waiting"
    """It has no day until something else happens."""
    UNRECORDED = "unrecorded"
    """The case has moved on, and nothing says whether this was done."""
    LATE = "late"
    DONE = "done"
    CLOSED = "closed"
    """Its time is over, or it no longer matters, and nothing is owed."""

    @property
    def pending(self) -> bool:
        return self in (Status.OVERDUE, Status.RUNNING, Status.PROJECTED, Status.WAITING)


@dataclass(frozen=True, slots=True, kw_only=True)
class Deadline:
    """Who must do what by when."""

    name: str
    title: str
    who: str
    what: str
    status: Status
    since: date | None = None
    """The day from which it runs."""
    day: date | None = None
    """The legal last day, after any move."""
    safe_day: date | None = None
    """The last day before any move off a weekend or a holiday."""
    done_on: date | None = None
    cite: str
    url: str
    rests_on: tuple[Basis, ...]
    readings: tuple[str, ...] = ()
    advice: tuple[str, ...] = ()
    authority: str | None = None
    key: str
    """What tells it from the case's other deadlines, and stays the same when its day changes."""
    is_meeting: bool = False
    """Whether it is the day on which something is held, rather than the last day to do something."""

    @property
    def grade(self) -> Grade:
        """That of the weakest law that it rests on."""
        return max((basis.grade for basis in self.rests_on), key=list(Grade).index)

    @property
    def provisional(self) -> bool:
        return bool(self.reworded) or not all(basis.firm for basis in self.rests_on)

    @property
    def mark(self) -> str:
        """What follows its title or its day, wherever that stands without the reasons."""
        return " (recalled law)" if self.provisional else ""

    @property
    def reworded(self) -> list[Provision]:
        """What it rests on that a user found to read otherwise in print, which its count does not follow."""
        return [basis for basis in self.rests_on if isinstance(basis, Provision) and basis.reworded]

    def advising(self, *advice: str) -> "Deadline":
        return replace(self, advice=(*self.advice, *advice))

    def resting_on(self, *bases: Basis) -> "Deadline":
        return replace(self, rests_on=distinct([*self.rests_on, *bases]))


@dataclass(frozen=True, slots=True)
class Duty:
    """One kind of deadline."""

    name: str
    period: str
    """The id of its value in the law's data."""
    title: str
    what: str
    who: str = ""
    """Who acts, if not the town or county."""
    filing: bool = False
    """Whether it is a filing with a government office, so that a Saturday moves."""
    moves: bool = True
    expired: Status = Status.OVERDUE
    """What it becomes if its day passes with nothing done."""
    reading: str = ""


@dataclass(frozen=True, slots=True)
class Clock:
    """Counts one town's or county's deadlines, as they stand on one day."""

    law: Law
    as_of: date
    who: str
    authority: str | None = None
    scope: str = ""
    """What sets these deadlines' keys apart from others of the same name."""

    def waiting(self, duty: Duty, why: str) -> Deadline:
        return self._blank(duty).advising(why)

    def run(
        self,
        duty: Duty,
        since: date,
        *,
        done: date | None = None,
        until: date | None = None,
        instead: Status | None = None,
    ) -> Deadline:
        """`until` extends the period and never shortens it. `instead` is the status if it is no longer awaited."""
        end = max(end_of(self.law.number(duty.period), since), until or since)
        return self.until(duty, since, end, done=done, instead=instead)

    def until(self, duty: Duty, since: date, end: date, *, done: date | None, instead: Status | None) -> Deadline:
        """A deadline whose count ends on a known day."""
        last = last_day(end, filing=duty.filing) if duty.moves else LastDay(end, end)
        done = done if done and done <= self.as_of else None
        if done:
            status = Status.DONE if done <= last.day else Status.LATE
        elif since > self.as_of:
            status = Status.PROJECTED
        else:
            status = instead or (duty.expired if self.as_of > last.day else Status.RUNNING)
        deadline = replace(self._blank(duty), status=status, since=since, day=last.day, safe_day=end, done_on=done)
        if not last.why:
            return deadline
        moved = replace(deadline, readings=(*deadline.readings, self.law.reading("last_day")))
        why = f"The count ends on {long_date(end)}, which is {last.why}, so the last day moves."
        return moved.resting_on(*map(self.law.provision, last.cites)).advising(why)

    def _blank(self, duty: Duty) -> Deadline:
        period, who = self.law.number(duty.period), duty.who or self.who
        provision = self.law.provision(period.cite)
        return Deadline(
            name=duty.name,
            title=duty.title,
            who=upper_first(who),
            what=duty.what,
            status=Status.WAITING,
            cite=provision.cite,
            url=provision.url,
            rests_on=(provision, period),
            readings=(self.law.reading(duty.reading),) if duty.reading else (),
            authority=self.authority,
            key="/".join(filter(None, [self.authority, self.scope, duty.name])),
        )
