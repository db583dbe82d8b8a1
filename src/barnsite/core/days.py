"""Calendar arithmetic, and a day of which only the year or the month is known."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from barnsite.core.facts import UNKNOWN, Truth, Unknown, given, missing

_LONG_AGO = date(1, 1, 1)


@dataclass(frozen=True, slots=True)
class BareYear:
    """Some day of a year, or of one of its months."""

    number: int
    day: Unknown = UNKNOWN
    """The fact to ask for where the day decides."""
    or_earlier: bool = False
    """Whether it may be any earlier year too."""
    month: int | None = None

    def __str__(self) -> str:
        if self.month:
            return f"{date(self.number, self.month, 1):%B} {self.number}"
        return f"{self.number} or earlier" if self.or_earlier else str(self.number)


def on_that_day(when: date | BareYear | Unknown, holds: Callable[[date], Truth]) -> Truth:
    """A comparison with a day. A year or a month settles it if its first day and its last agree."""
    if not isinstance(when, BareYear):
        return given(when, holds)
    earliest = _LONG_AGO if when.or_earlier else date(when.number, when.month or 1, 1)
    first, last = holds(earliest), holds(add_months(date(when.number, when.month or 12, 1), 1) - timedelta(1))
    if first is last or (isinstance(first, Unknown) and first == last):
        return first
    return missing(first, last, when.day)


def add_months(day: date, months: Decimal | int) -> date:
    """The same day of another month, or that month's last day if it is shorter."""
    year, month = divmod(day.year * 12 + day.month - 1 + int(months), 12)
    last = date(year + month // 11, (month + 1) % 12 + 1, 1) - timedelta(1)
    return last.replace(day=min(day.day, last.day))


def add_years(day: date, years: Decimal | int) -> date:
    return add_months(day, years * 12)


def days_between(start: date, end: date) -> Decimal:
    return Decimal((end - start).days)
