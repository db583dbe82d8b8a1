import calendar
from datetime import date, timedelta

import pytest

from barnsite.law.legal_days import holidays, last_day

EVEN_YEARS = range(2020, 2048, 2)
"""In these, every month begins on every day of the week."""


def weekdays(year, month, weekday):
    return [
        day for day in calendar.Calendar().itermonthdates(year, month) if (day.month, day.weekday()) == (month, weekday)
    ]


@pytest.mark.parametrize(
    ("year", "expected"),
    [
        (2026, "01-01 01-19 02-16 05-25 06-19 07-04 08-11 09-07 10-12 11-03 11-11 11-26 12-25"),
        (2022, "01-01 01-17 02-21 05-30 06-20 07-04 08-09 09-05 10-10 11-08 11-11 11-24 12-26"),
        (2023, "01-02 01-16 02-20 05-29 06-19 07-04 09-04 10-09 11-11 11-23 12-25"),
    ],
    ids=["a Saturday holiday stays", "Sunday holidays move and November 1 is no election day", "an odd year"],
)
def test_the_holidays_of_a_year(year, expected):
    assert [f"{day:%m-%d}" for day in sorted(holidays(year))] == expected.split()


@pytest.mark.parametrize(
    ("end", "own_act", "filing"),
    [
        ("2026-07-03", "2026-07-03", "2026-07-03"),
        ("2026-07-04", "2026-07-06", "2026-07-06"),
        ("2026-10-10", "2026-10-10", "2026-10-13"),
        ("2026-10-11", "2026-10-13", "2026-10-13"),
        ("2026-12-24", "2026-12-24", "2026-12-24"),
        ("2026-12-25", "2026-12-26", "2026-12-28"),
        ("2022-12-31", "2022-12-31", "2023-01-03"),
    ],
)
def test_a_last_day_moves(end, own_act, filing):
    moved = [str(last_day(date.fromisoformat(end), filing=kind).day) for kind in (False, True)]
    assert moved == [own_act, filing]


def test_no_last_day_is_a_day_of_rest_or_far_from_the_count():
    for end in (date(2024, 1, 1) + timedelta(offset) for offset in range(1500)):
        day = last_day(end, filing=True).day
        assert day.weekday() < 5
        assert day not in holidays(day.year)
        assert 0 <= (day - end).days <= 3


@pytest.mark.parametrize(
    ("name", "month", "weekday", "nth"),
    [
        ("Martin Luther King Jr. Day", 1, calendar.MONDAY, 2),
        ("Presidents' Day", 2, calendar.MONDAY, 2),
        ("Memorial Day", 5, calendar.MONDAY, -1),
        ("the day of the partisan primary", 8, calendar.TUESDAY, 1),
        ("Labor Day", 9, calendar.MONDAY, 0),
        ("the October holiday", 10, calendar.MONDAY, 1),
        ("Thanksgiving", 11, calendar.THURSDAY, 3),
    ],
)
def test_a_holiday_falls_on_its_weekday_however_the_month_begins(name, month, weekday, nth):
    for year in EVEN_YEARS:
        assert last_day(weekdays(year, month, weekday)[nth]).why == name


def test_the_general_election_follows_the_first_monday_of_november():
    for year in EVEN_YEARS:
        tuesday = weekdays(year, 11, calendar.MONDAY)[0] + timedelta(1)
        assert last_day(tuesday).why == "the day of the general election"
