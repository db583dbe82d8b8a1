"""Wis. Stat. 990.001(4): the last day of a period, moved off Sundays, holidays and some Saturdays."""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import cache
from pathlib import Path

import tomli

from barnsite.core.days import add_years
from barnsite.law.entries import Value

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_HOLIDAYS = Path(__file__).parent / "data" / "holidays.toml"


@dataclass(frozen=True, slots=True)
class LastDay:
    day: date
    unmoved: date
    why: str = ""
    """What the unmoved day is, if it had to move: `a Sunday`, or a holiday's name."""
    cites: tuple[str, ...] = ()
    """The statutes that moved it."""


def weekday(day: date) -> str:
    return _WEEKDAYS[day.weekday()]


@cache
def holidays(year: int) -> dict[date, str]:
    """A year's legal holidays. One on a Sunday is kept on the Monday; one on a Saturday stays there."""
    found = {}
    for name, rule in tomli.loads(_HOLIDAYS.read_text("utf-8")).items():
        day = date(year, rule["month"], rule["day"])
        while weekday(day) != rule.get("weekday", weekday(day)) or weekday(day) == "Sunday":
            day += timedelta(1)
        if year % 2 == 0 or not rule.get("even_years"):
            found[day] = name
    return found


def end_of(period: Value[Decimal], start: date) -> date:
    """The end of a period of days or years, in which the first day is left out and the last is counted."""
    return add_years(start, period.amount) if period.unit == "years" else start + timedelta(int(period.amount))


def last_day(unmoved: date, *, filing: bool = False) -> LastDay:
    """The day by which an act is in time. A Saturday moves only for a `filing` with a government office."""
    day, reasons, cites = unmoved, list[str](), list[str]()
    while closed := _closed(day, filing):
        why, *statutes = closed
        reasons.append(why)
        cites += statutes
        day += timedelta(1)
    return LastDay(day, unmoved, reasons[0] if reasons else "", tuple(dict.fromkeys(cites)))


def _closed(day: date, filing: bool) -> tuple[str, ...]:
    """Why a day cannot be the last, followed by the statutes that say so."""
    if holiday := holidays(day.year).get(day):
        return holiday, "Wis. Stat. 990.001(4)(b)", "Wis. Stat. 995.20"
    if weekday(day) == "Sunday":
        return "a Sunday", "Wis. Stat. 990.001(4)(b)"
    return ("a Saturday", "Wis. Stat. 990.001(4)(c)") if filing and weekday(day) == "Saturday" else ()
