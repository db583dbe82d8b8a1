"""ATCP 51.04: from a dated census, the most that is kept on enough days in some 12 months."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import cache, partial
from itertools import accumulate, pairwise

from barnsite.core.days import add_months, add_years
from barnsite.core.facts import Unknown, known_or
from barnsite.law.in_force import Law
from barnsite.siting.documents.herd import Herd, Period, joined_herds


@dataclass(frozen=True, slots=True)
class Stretch:
    """Days from `start` up to but not including `stop`, on which the whole herd stayed the same."""

    start: date
    stop: date
    herd: Herd | Unknown


def stretches(census: tuple[Period, ...]) -> Iterator[Stretch]:
    """The listed days in order, with the herds of overlapping periods added."""
    waiting = sorted(census, key=lambda period: period.first, reverse=True)
    changes = sorted({day for period in census for day in (period.first, period.last + timedelta(1))})
    current: list[Period] = []
    for start, stop in pairwise(changes):
        while waiting and waiting[-1].first == start:
            current.append(waiting.pop())
        if current := [period for period in current if period.last >= start]:
            yield Stretch(start, stop, joined_herds(period.herd for period in current))


def gaps(listed: list[Stretch]) -> list[tuple[date, date]]:
    """The start and stop of each run of days between the listed ones."""
    return [(before.stop, after.start) for before, after in pairwise(listed) if before.stop < after.start]


def rest_of_the_year(law: Law, listed: list[Stretch]) -> list[tuple[date, date]]:
    """The days by which a census stops short of 12 months, if it does."""
    year_is_over = add_months(listed[0].start, law.number("census_months").amount)
    return [(listed[-1].stop, year_is_over)] if listed[-1].stop < year_is_over else []


def sustained(law: Law, totals: list[tuple[Stretch, Decimal]]) -> Decimal | None:
    """The largest daily total that is reached on enough days; None if too few days are listed."""
    candidates = sorted({total for _, total in totals}, reverse=True)

    def is_sustained(candidate: Decimal) -> bool:
        days = _most_days(law, [stretch for stretch, total in totals if total >= candidate])
        return law.number("census_days").holds_for(Decimal(days)) is True

    first = bisect_left(candidates, True, key=is_sustained)
    return candidates[first] if first < len(candidates) else None


def _most_days(law: Law, ordered: list[Stretch]) -> int:
    """The most of these days that fall in one window. The best window opens where some stretch starts."""
    days_before = [0, *accumulate((stretch.stop - stretch.start).days for stretch in ordered)]
    most = 0
    for first, opening in enumerate(ordered):
        close = add_months(opening.start, law.number("census_months").amount)
        past = bisect_left(ordered, close, key=lambda stretch: stretch.start)
        overhang = max(0, (ordered[past - 1].stop - close).days)
        most = max(most, days_before[past] - days_before[first] - overhang)
    return most


def with_the_year_round_kept(census: tuple[Period, ...]) -> tuple[Period, ...]:
    """With the animals that are listed for an unbroken year carried to both ends, unless a named group goes on."""
    if not census:
        return census
    start, end = min(each.first for each in census), max(each.last for each in census)
    begins, ends = ({(getattr(it, key), it.group) for it in census if it.group} for key in ("first", "last"))
    year_of, own_year_of, carried = cache(partial(_year_round, census)), cache(partial(_groups_year, census)), []
    for period in census:
        animals = frozenset(known_or(period.herd, {}))
        since, until = own_year_of(animals, period.group) or year_of(animals) or (None, None)
        is_first = period.first == since and (period.first - timedelta(1), period.group) not in ends
        is_last = period.last == until and (period.last + timedelta(1), period.group) not in begins
        carried.append(period.but(first=start if is_first else period.first, last=end if is_last else period.last))
    return tuple(carried)


def _groups_year(census: Sequence[Period], animals: frozenset[str], group: str) -> tuple[date, date] | None:
    """A group that is listed for just one year stays, unless others of its kind come on the day after it ends."""
    alike = [each for each in census if animals & known_or(each.herd, {}).keys()]
    if not (year := _year_round([each for each in alike if each.group == group], animals)):
        return None
    since, after = year[0], year[1] + timedelta(1)
    is_in_a_row = any(each.first == after or each.last + timedelta(1) == since for each in alike)
    return year if add_years(since, 1) == after and not is_in_a_row else None


def _year_round(census: Sequence[Period], animals: frozenset[str]) -> tuple[date, date] | None:
    """The first and last days of some animals, if they are listed without a break for a year or more."""
    alike = sorted((each for each in census if animals & known_or(each.herd, {}).keys()), key=lambda each: each.first)
    if not alike:
        return None
    since, until = alike[0].first, alike[0].last
    for each in alike:
        if each.first > until + timedelta(1):
            return None
        until = max(until, each.last)
    return (since, until) if add_years(since, 1) <= until + timedelta(1) else None
