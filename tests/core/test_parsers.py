from datetime import date, datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barnsite.core import parsers as p
from barnsite.core.counties import COUNTIES, parse_county
from barnsite.core.days import add_months, on_that_day
from barnsite.core.facts import Unknown
from barnsite.core.money import Money
from barnsite.core.words import number


@pytest.mark.parametrize(
    ("typed", "unit", "value"),
    [
        ("1,200", p.PLAIN, "1200"),
        ("1\N{NO-BREAK SPACE}200.5", p.PLAIN, "1200.5"),
        (" .5 ", p.PLAIN, "0.5"),
        ("012", p.PLAIN, "12"),
        ("1.2E+03", p.PLAIN, "1200"),
        (0.1 + 0.2, p.PLAIN, "0.3"),
        ("350 ft.", p.FEET, "350"),
        ("350'", p.FEET, "350"),
        ("350\N{PRIME}", p.FEET, "350"),
        ("350-ft", p.FEET, "350"),
        ("30 in", p.FEET, "2.5"),
        ("21 rods", p.FEET, "346.5"),
        ("12 months", p.DAYS, "365"),
        ("26 weeks", p.DAYS, "182"),
        ("8 acre-ft", p.CUBIC_FEET, "348480"),
        ("5.4\N{RIGHT DOUBLE QUOTATION MARK}", p.INCHES, "5.4"),
        ("\N{LEFT DOUBLE QUOTATION MARK}1,200\N{RIGHT DOUBLE QUOTATION MARK}", p.PLAIN, "1200"),
        ("9,999 ft", p.FEET, "9999"),
        ("15840", p.FEET, "15840"),
        ("20,000", p.FEET, "20000"),
        ("350.000", p.FEET, "350"),
        ("3.125", p.FEET, "3.125"),
        ("1.500 acres", p.SQUARE_FEET, "65340"),
        ("11,500", p.ANIMAL_UNITS, "11500"),
        ("0.5 miles", p.FEET, "2640"),
        ("1/4 mile", p.FEET, "1320"),
        ("1 1/2 mi.", p.FEET, "7920"),
        ("2 ft", p.INCHES, "24"),
        ("1.5 Acres", p.SQUARE_FEET, "65340"),
        ("12,000 sq. ft.", p.SQUARE_FEET, "12000"),
        ("100 ft\N{SUPERSCRIPT TWO}", p.SQUARE_FEET, "100"),
        ("4,147,200 gal", p.CUBIC_FEET, "554400"),
    ],
)
def test_numbers(typed, unit, value):
    assert p.parse_number(typed, unit) == Decimal(value)


@pytest.mark.parametrize(
    ("parse", "typed", "cause"),
    [
        (p.parse_number, "1,2", "more than one way"),
        (p.parse_number, "0,125", "more than one way"),
        (p.parse_number, "1.200,50", "more than one way"),
        (p.parse_number, "-5", "negative"),
        (p.parse_number, "(5)", "negative"),
        (p.parse_number, "\N{EN DASH}5", "negative"),
        (p.parse_money, "100.00-", "not a number of dollars"),
        (p.parse_number, "700\N{SUPERSCRIPT ONE}", "not a plain number"),
        (p.parse_number, date(1903, 4, 14), "Format the cell as a number"),
        (p.parse_date, "2026-03-03T02:00:00Z", "day before in Wisconsin"),
        (p.parse_number, "about 5", "not a number"),
        (p.parse_number, "NaN", "not a number"),
        (p.parse_number, True, "not a number"),
        (p.parse_number, "300-400", "not a plain number"),
        (p.parse_number, "1e13", "above the limit"),
        (lambda typed: p.parse_number(typed, p.FEET), "100 m", "not a number of ft"),
        (lambda typed: p.parse_number(typed, p.FEET), "$100", "not a number of ft"),
        (lambda typed: p.parse_number(typed, p.FEET), "40 300", "one figure or several"),
        (lambda typed: p.parse_number(typed, p.FEET), "340,400 ft", "one figure or several"),
        (lambda typed: p.parse_number(typed, p.FEET), "1.200", "Write 1,200 or 1.2,"),
        (lambda typed: p.parse_number(typed, p.SQUARE_FEET), "12.000", "Write 12,000 or 12,"),
        (lambda typed: p.parse_number(typed, p.ANIMAL_UNITS), "1.200", "more than one way"),
        (lambda typed: p.parse_number(typed, p.SLOPE), "1:3", "run over rise"),
        (p.parse_date_or_year, "20015", "one digit too many"),
        (p.parse_count, "1.200", "more than one way"),
        (p.parse_count, "2.5", "whole number"),
        (p.parse_percent, 0.7, "0.7% or 70%"),
        (p.parse_percent, "101%", "more than 100%"),
        (p.parse_money, "0.005", "fraction of a cent"),
        (p.parse_money, "$14.000", "more than one way"),
        (p.parse_money, "-$5", "negative"),
        (p.parse_flag, "maybe", "yes or no"),
        (p.parse_text, ["a"], "one value"),
        (p.parse_date, "1998", "whole date"),
        (p.parse_date, "02.03.2026", "order is unclear"),
        (p.parse_date, "31/3/2026", "month comes first"),
        (p.parse_date, "2026-02-30", "not a real date"),
        (p.parse_date, "3/2/55", "1955 or 2055"),
        (p.parse_date, "0206-03-02", "between the years"),
        (parse_county, "Vernen", "Did you mean Vernon"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(parse, typed, cause):
    with pytest.raises(ValueError, match=cause):
        parse(typed)


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "2026-03-02",
            "2026/3/2",
            "20260302",
            "3/2/2026",
            "03-02-26",
            "March 2, 2026",
            "Mar. 2nd 2026",
            "2 March 2026",
        ),
        *("2-Mar-26", "Monday, March 2, 2026", "2026-03-02 00:00:00", "3/2/2026 12:00 AM", "46083", 46083.0),
        *("March 2, 2026 at 7 p.m.", "3/2/2026, 9:30 AM CST", "2026-03-02T00:00:00.000Z", "2026-03-02T02:00-06:00"),
        datetime(2026, 3, 2, 9, 30),
    ],
)
def test_dates(typed):
    assert p.parse_date(typed) == date(2026, 3, 2)


def test_money_percent_flags_and_counties():
    assert p.parse_money("$14,000.10") == p.parse_money(14000.1) == Money(1_400_010)
    assert str(p.parse_money("($1,200)", signed=True)) == "-$1,200.00"
    assert p.parse_percent("70%") == p.parse_percent(70) == 70
    assert [p.parse_flag(typed) for typed in ("Yes", True, 1.0, "N", "FALSE")] == [True, True, True, False, False]
    assert parse_county("saint croix county") == parse_county("ST CROIX") == "St. Croix"
    assert len(set(COUNTIES)) == 72


@given(st.integers(0, 10**13))
def test_money_reads_back_as_it_prints(cents):
    assert p.parse_money(str(Money(cents))) == Money(cents)


@pytest.mark.parametrize(
    "parse", [p.parse_number, p.parse_count, p.parse_percent, p.parse_money, p.parse_date, p.parse_flag]
)
@given(typed=st.text("0123456789,.-+/:$%()eE tmar'", max_size=14) | st.text(max_size=8) | st.floats())
def test_any_input_gives_a_value_or_a_sentence(parse, typed):
    try:
        assert parse(typed) is not None
    except ValueError as error:
        assert str(error).endswith(".")


@pytest.mark.parametrize(
    ("value", "shown"), [("349.96", "349.9"), ("350.04", "350.1"), ("350", "350"), ("1312.25", "1,312.3")]
)
def test_a_number_is_never_rounded_onto_its_limit(value, shown):
    assert number(Decimal(value), 1, against=Decimal(350)) == shown


@pytest.mark.parametrize(
    ("day", "months", "later"),
    [
        ("2024-02-29", 12, "2025-02-28"),
        ("2026-11-30", 1, "2026-12-30"),
        ("2026-12-31", 2, "2027-02-28"),
        ("2026-01-15", -1, "2025-12-15"),
    ],
)
def test_months(day, months, later):
    assert add_months(date.fromisoformat(day), months) == date.fromisoformat(later)


@pytest.mark.parametrize("typed", ["May 2006", "may, 2006", "5/2006"])
def test_a_month_settles_whatever_its_days_agree_on(typed):
    month = p.parse_date_or_year(typed)
    assert p.parse_date_or_year(str(month)) == month
    assert on_that_day(month, lambda day: day < date(2006, 5, 1)) is False
    assert on_that_day(month, lambda day: day < date(2006, 6, 1)) is True
    assert isinstance(on_that_day(month, lambda day: day < date(2006, 5, 31)), Unknown)


def test_six_months_are_no_certain_number_of_days():
    with pytest.raises(ValueError, match="such as 180"):
        p.parse_number("6 months", p.DAYS)
