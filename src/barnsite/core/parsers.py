"""One parser for each kind of value, shared by files, options and web forms.

Each takes text or a spreadsheet cell, and returns the value or raises `ValueError` with the cure.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction

from barnsite.core import limits
from barnsite.core.days import BareYear
from barnsite.core.facts import NONE, Unknown
from barnsite.core.messages import choice, in_files
from barnsite.core.money import Money
from barnsite.core.words import fold, listed, nearest, quoted, suggestion

_UNKNOWN_WORDS = frozenset({"", "?", "unknown", "don't know", "don\u2019t know", "dont know", "not known"})
_CONTROL = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff\ufffe\uffff]"
)
_CURLY_QUOTED = re.compile("\u201c([^\u201c\u201d]*)\u201d|\u2018([^\u2018\u2019]*)\u2019")
_AS_TYPED = str.maketrans("\u2212\u2010\u2011\u2013\u2018\u2019\u2032\u201d\u2033", "----'''\"\"")
"""What word processors make of dashes, and of the marks for feet and inches."""
_RAISED_DIGIT = re.compile("(?<=[\\d.,])(?=[\xb2\xb3\xb9\xbc-\xbe\u2070-\u2089\u2150-\u215e\u2460-\u2473])")
"""A footnote, a power or a fraction, which would else become a further digit."""


def is_blank(raw: object) -> bool:
    """Whether a value says nothing, and so is unknown."""
    if isinstance(raw, str):
        return raw.strip().lower() in _UNKNOWN_WORDS
    return raw is None or isinstance(raw, Unknown)


def is_none(raw: object) -> bool:
    """Whether a value says that there is none."""
    return raw is NONE or (isinstance(raw, str) and fold(raw[:20]) == "none")


def parse_text(raw: object) -> str:
    if isinstance(raw, Mapping | list | tuple):
        raise ValueError("This takes one value" + in_files(", not a list or a set of keys") + ".")
    if isinstance(raw, float) and raw.is_integer():  # workbooks hold every number as a float
        raw = int(raw)
    text = str(raw)
    if len(text) > limits.TEXT_LENGTH:
        raise ValueError(f"This is longer than the limit of {limits.TEXT_LENGTH:,} characters.")
    text = unicodedata.normalize("NFC", _CONTROL.sub("", text).replace("\N{NO-BREAK SPACE}", " ")).strip()
    return text[1:-1].strip() if _CURLY_QUOTED.fullmatch(text) else text


YES = frozenset({"true", "yes", "y", "t", "x", "1"})
NO = frozenset({"false", "no", "n", "f", "0"})


def flag_in(text: str) -> bool | None:
    """Whether a text says yes or no, if it says either."""
    word = text.lower().rstrip(".")
    return True if word in YES else False if word in NO else None


def parse_flag(raw: object) -> bool:
    if (flag := flag_in(parse_text(raw))) is not None:
        return flag
    raise ValueError(f"{quoted(raw)} is not yes or no. Leave it empty if it is not known.")


@dataclass(frozen=True, eq=False)
class Unit:
    """A unit, and what each spelling of it or of a kindred unit is worth in it."""

    name: str
    spellings: Mapping[str, Fraction | int] = field(default_factory=dict)
    none_is_zero: bool = False
    """True of amounts of stuff. A distance or a test result of `none` is no zero."""
    runs_to: int | None = None
    """Where figures often have thousands: the size that they hardly pass. It tells a slip in the separators."""
    wanted: str = ""
    """What to ask for, where "a number of" its name would not read."""


def _each(spellings: str, worth: Fraction | int = 1) -> dict[str, Fraction | int]:
    return dict.fromkeys(spellings.split(), worth)


SQFT_PER_ACRE = 43_560
INCHES_PER_FOOT = 12
CUFT_PER_GALLON = Fraction(231, 1728)
_FOOT, _INCH = "ft feet foot '", 'in inch inches "'
_SQFT, _ACRE = "sqft sqfeet squarefeet squarefoot ft2 sf", "ac acre acres"

PLAIN = Unit("", wanted="a plain number")
FEET = Unit(
    "ft",
    _each(_FOOT)
    | _each("mi mile miles", 5280)
    | _each("rod rods", Fraction(33, 2))
    | _each("yd yard yards", 3)
    | _each(_INCH, Fraction(1, 12)),
    runs_to=10_000,
)
INCHES = Unit("in", _each(_INCH) | _each(_FOOT, INCHES_PER_FOOT))
SQUARE_FEET = Unit("sq ft", _each(_SQFT) | _each(_ACRE, SQFT_PER_ACRE), runs_to=10_000_000)
ACRES = Unit("acres", _each(_ACRE), none_is_zero=True)
CUBIC_FEET = Unit(
    "cu ft",
    _each("cuft cufeet cubicfeet cubicfoot ft3 cf")
    | _each("cuyd cubicyards yd3", 27)
    | _each("acreft acrefeet acrefoot acft", SQFT_PER_ACRE)
    | _each("gal gals gallon gallons", CUFT_PER_GALLON)
    | _each("milliongal milliongallons", CUFT_PER_GALLON * 1_000_000),
    none_is_zero=True,
)
POUNDS = Unit("lb", _each("lb lbs pound pounds lb/yr lbs/yr lb/year"))
TONS = Unit("tons", _each("t ton tons tons/yr tons/year tons/acre tons/ac"), none_is_zero=True)
PERCENT = Unit("%", _each("% percent pct"), wanted="one percentage")
ANIMAL_UNITS = Unit("animal units", _each("au aus animalunit animalunits"), none_is_zero=True, runs_to=100_000)
HEAD = Unit("head", _each("head hd animals birds"))
DAYS = Unit(
    "days",
    _each("d day days") | _each("wk wks week weeks", 7) | _each("yr yrs year years", 365),
    none_is_zero=True,
    wanted="a number of days, such as 180",
)
YEARS = Unit("years", _each("y yr yrs year years"))
DOLLARS = Unit("dollars", _each("$ usd dollar dollars"))
SLOPE = Unit("to 1", _each(":1 to1"), wanted="a slope as run over rise, such as 3 or 3:1")

_QUANTITY = re.compile(
    r"(?P<sign>[-+(]?)\s*(?P<currency>\$|usd)?\s*(?P<inner_sign>[-(]?)"
    r"(?P<digits>\d[\d,.]*(?: \d{3}\b[\d.]*)*|\.\d+)(?P<exponent>e[-+]?\d{1,2}\b)?\s*(?P<unit>.*?)\)?",
    re.ASCII,
)
_US_NUMBER = re.compile(r"([1-9]\d{0,2}(,\d{3})+|[1-9]\d{0,2}( \d{3})+|\d*)(\.\d*)?")
_POINT_FOR_COMMA = re.compile(r"[1-9]\d{0,2}\.\d\d0")
"""Such as 1.200. Nobody who means 1.2 pads it so."""
_RUN_TOGETHER = re.compile(r"[\d, ]+[, ](?!000)\d{3}(\.\d*)?")
"""Such as 40,300, which in feet is far more likely two distances than one of nearly eight miles."""
_TWELVE_MONTHS = re.compile(r"12 ?(months|mos?\.?)")
"""Any other number of months is no certain number of days."""
_PART_OF_A_MILE = re.compile(r"(?:(?P<whole>\d)[ -])?(?P<part>1/2|[13]/4|[1357]/8) (?:of a )?mi(?:les?|\.)?", re.ASCII)


def _tidy(raw: object) -> str:
    if isinstance(raw, float):
        raw = f"{raw:.15g}"  # as a spreadsheet shows it, without the noise of binary fractions
    if not (text := parse_text(raw)).isascii():
        text = unicodedata.normalize("NFKC", _RAISED_DIGIT.sub("*", text).translate(_AS_TYPED))
    return " ".join(text.lower().split()).removeprefix("'")


def parse_number(raw: object, unit: Unit = PLAIN, *, signed: bool = False) -> Decimal:
    """A number as Americans write it, such as `1,200.5`, with its unit or without."""
    if isinstance(raw, date | time | timedelta):
        raise ValueError(f"{quoted(raw)} is a date or a time. Format the cell as a number, and check its value.")
    match = _QUANTITY.fullmatch("0" if unit.none_is_zero and is_none(raw) else _in_decimals(_tidy(raw)))
    if not match:
        raise ValueError(f"{quoted(raw)} is not a number. Leave it empty if it is not known.")
    if not _US_NUMBER.fullmatch(match["digits"]):
        raise ValueError(f"{quoted(raw)} can be read in more than one way. Write decimals with a point, as in 1,200.5.")
    value = Decimal(re.sub("[, ]", "", match["digits"]) + (match["exponent"] or ""))
    as_written = value
    for spelling in filter(None, [match["currency"], re.sub(r"[\s.^]|-(?=[a-z])", "", match["unit"])]):
        if spelling not in unit.spellings:
            wanted = unit.wanted or f"a number of {unit.name}"
            raise ValueError(f"{quoted(raw)} is not {wanted}.")
        worth = Fraction(unit.spellings[spelling])
        value = value * worth.numerator / worth.denominator if worth != 1 else value
    if value > limits.LARGEST_NUMBER:
        raise ValueError(f"{quoted(raw)} is above the limit of {limits.LARGEST_NUMBER:,}.")
    if isinstance(raw, str) and value == as_written:
        _refuse_a_slip(raw, match["digits"], value, unit)
    if value and value.adjusted() < -12:
        raise ValueError(f"{quoted(raw)} is too small to be real. Write 0 if that is meant.")
    if value and {"-", "("} & {match["sign"], match["inner_sign"]}:
        if not signed:
            raise ValueError(f"{quoted(raw)} is negative. Give a number that is 0 or more.")
        return -value
    return value


def _in_decimals(text: str) -> str:
    if _TWELVE_MONTHS.fullmatch(text):
        return "1 year"
    if not (miles := _PART_OF_A_MILE.fullmatch(text)):
        return text
    return f"{int(miles['whole'] or 0) + float(Fraction(miles['part']))} miles"


def _refuse_a_slip(raw: str, digits: str, value: Decimal, unit: Unit) -> None:
    if unit.runs_to is None:
        return
    if _POINT_FOR_COMMA.fullmatch(digits) and value * 1000 < unit.runs_to:
        cure = f"Write {value * 1000:,.0f} or {value.normalize():f}, whichever is meant."
        raise ValueError(f"{quoted(raw)} can be read in more than one way. {cure}")
    if _RUN_TOGETHER.fullmatch(digits) and value > unit.runs_to:
        cure = "Give one figure, without a comma or a space in it."
        raise ValueError(f"{quoted(raw)} could be one figure or several. {cure}")


def parse_count(raw: object, unit: Unit = PLAIN) -> int:
    value = parse_number(raw, unit)
    if re.match(r"[1-9]\d{0,2}\.\d{3}\b", _tidy(raw)):
        raise ValueError(f"{quoted(raw)} can be read in more than one way. Write thousands as 1,200 or 1200.")
    if value != value.to_integral_value():
        raise ValueError(f"{quoted(raw)} is not a whole number.")
    return int(value)


def parse_percent(raw: object) -> Decimal:
    value = parse_number(raw, PERCENT)
    if 0 < value <= 1 and _tidy(raw)[-1].isdigit():
        share = f"{(value * 100).normalize():f}"
        raise ValueError(f"{quoted(raw)} could mean {value}% or {share}%. Write it with its % sign.")
    if value > 100:
        raise ValueError(f"{quoted(raw)} is more than 100%.")
    return value


def parse_money(raw: object, *, signed: bool = False) -> Money:
    if isinstance(raw, Money):
        raw = raw.dollars
    dollars = parse_number(raw, DOLLARS, signed=signed)
    money = Money.floor(dollars)
    if money.dollars != dollars:
        raise ValueError(f"{quoted(raw)} has a fraction of a cent. Round it to whole cents.")
    if re.search(r"(?<![\d,])[1-9]\d{0,2}\.\d{3}\b", _tidy(raw)):
        raise ValueError(f"{quoted(raw)} can be read in more than one way. Write it as in $1,200.00.")
    return money


_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    spelling: number for number, name in enumerate(_MONTHS.split(), 1) for spelling in (name, name[:3], name[:4])
}
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_TIME_OF_DAY = re.compile(
    r"(,? (at )?|t)(?P<hour>\d\d?)(?P<minutes>:\d\d(:\d\d(\.\d+)?)?|(?= ?[ap]\.?m))( ?[ap]\.?m\.?)?"
    r"( ?((?P<utc>z|utc|gmt|\+00:?00)|c[sd]?t|[-+]\d\d:?\d\d))?$"
)
_HOURS_BEHIND_UTC = 6
_DATE_FORMS = [
    re.compile(form, re.ASCII)
    for form in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)",
        r"(?P<month>\d\d?)[-/](?P<day>\d\d?)[-/](?P<year>\d{4}|\d\d)",
        r"(?P<month>[a-z]+)\.?[ -](?P<day>\d\d?)(st|nd|rd|th)?(, ?|[ -])(?P<year>\d{4}|\d\d)",
        r"(?P<day>\d\d?)(st|nd|rd|th)?[ -]?(?P<month>[a-z]+)\.?,?[ -]?(?P<year>\d{4}|\d\d)",
    )
]
_MONTH_OF_A_YEAR = re.compile(r"(?:(?P<name>[a-z]+)\.?,?[ -]|(?P<number>0?[1-9]|1[0-2])/)(?P<year>\d{4})", re.ASCII)
_YEAR_THEN_MONTH = re.compile(r"(?P<year>\d{4})-(?P<month>0[1-9]|1[0-2])", re.ASCII)
_LONGEST_SPAN_YEARS = 15
_EXCEL_EPOCH = date(1899, 12, 30)
_EXCEL_SERIAL = re.compile(r"[2-7]\d{4}(\.\d+)?", re.ASCII)
_YEARS = range(1800, 2200)


def parse_date(raw: object) -> date:
    """An ISO, US or written-out date, or a spreadsheet's day number."""
    if isinstance(raw, date):
        day = raw.date() if isinstance(raw, datetime) else raw
    elif _EXCEL_SERIAL.fullmatch(text := _tidy(raw)):
        day = _EXCEL_EPOCH + timedelta(int(float(text)))
    else:
        day = _written_date(_without_time(_WEEKDAY.sub("", text), quoted(raw)), quoted(raw))
    if day.year not in _YEARS:
        raise ValueError(f"{quoted(raw)} is not between the years {_YEARS[0]} and {_YEARS[-1]}.")
    return day


def parse_year(raw: object) -> int:
    if not (re.fullmatch(r"\d{4}", text := _tidy(raw)) and int(text) in _YEARS):
        raise ValueError(f"{quoted(raw)} is not a year. Write all four digits, as in 1998.")
    return int(text)


def parse_date_or_year(raw: object) -> date | BareYear:
    if not isinstance(raw, date) and re.fullmatch(r"\d{4}", text := _tidy(raw)) and int(text) in _YEARS:
        return BareYear(int(text))
    if isinstance(raw, str) and (latest := re.fullmatch(r"(\d{4}) or (?:earlier|before)", _tidy(raw).lower())):
        return BareYear(parse_year(latest[1]), or_earlier=True)
    found = _MONTH_OF_A_YEAR.fullmatch(_tidy(raw)) if isinstance(raw, str) else None
    if found and (month := _MONTH_NUMBERS.get(found["name"]) or int(found["number"] or 0)):
        return BareYear(parse_year(found["year"]), month=month)
    if isinstance(raw, str) and (found := _YEAR_THEN_MONTH.fullmatch(_tidy(raw))):
        return _month_unless_a_span(raw, parse_year(found["year"]), int(found["month"]))
    if isinstance(raw, str) and re.fullmatch(r"20\d{3}", _tidy(raw)):  # as a spreadsheet's day number, about 1955
        raise ValueError(f"{quoted(raw)} has one digit too many for a year. Write the year, or the whole date.")
    return parse_date(raw)


def _month_unless_a_span(raw: str, year: int, month: int) -> BareYear:
    """2005-12 is also how the years from 2005 to 2012 are written."""
    as_month, later = BareYear(year, month=month), (month - year) % 100
    if 0 < later <= _LONGEST_SPAN_YEARS:
        cure = f'Write "{as_month}" or one year, whichever is meant.'
        raise ValueError(f"{quoted(raw)} could be a month, or the years {year} to {year + later}. {cure}")
    return as_month


def _without_time(text: str, shown: str) -> str:
    """Midnight is how programs write a bare date. Early morning in UTC is still the day before in Wisconsin."""
    if not (clock := _TIME_OF_DAY.search(text)):
        return text
    is_midnight = not (clock["hour"] + clock["minutes"]).strip("0:.")
    if clock["utc"] and int(clock["hour"]) < _HOURS_BEHIND_UTC and not is_midnight:
        raise ValueError(
            f"{shown} is in universal time (UTC), and may be the day before in Wisconsin. Write the date alone."
        )
    return text[: clock.start()]


def _written_date(text: str, shown: str) -> date:
    match = next(filter(None, (form.fullmatch(text) for form in _DATE_FORMS)), None)
    if not match:
        raise ValueError(f"{shown} is not a whole date, or its order is unclear. Write 2026-03-31 or 3/31/2026.")
    year = int(match["year"])
    if len(match["year"]) == 2:
        if 40 <= year < 70:
            raise ValueError(f"{shown} could be in 19{year} or 20{year}. Write the whole year.")
        year += 2000 if year < 40 else 1900
    month = int(match["month"]) if match["month"].isdigit() else _MONTH_NUMBERS.get(match["month"], 0)
    try:
        return date(year, month, int(match["day"]))
    except ValueError:
        raise ValueError(f"{shown} is not a real date. The month comes first, as in 3/31/2026.") from None


class Choices:
    """A closed list of names, each found whatever its case, spacing and punctuation, or by an alias."""

    def __init__(self, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> None:
        self.names = tuple(names)
        spellings = {**(aliases or {}), **{name: name for name in self.names}}
        self._by_fold = {fold(spelling): name for spelling, name in spellings.items()}

    def find(self, raw: object) -> str | None:
        return self._by_fold.get(fold(parse_text(raw)))

    def __call__(self, raw: object) -> str:
        if (name := self.find(raw)) is not None:
            return name
        by_alias = dict.fromkeys(self._by_fold[spelling] for spelling in nearest(str(raw), self._by_fold))
        with_the_word = [name for name in self.names if fold(str(raw)[:100]) in name.split("_")]
        if len(with_the_word) == 2:
            offer = "Did you mean " + listed(map(choice, with_the_word), "or") + "?"
        elif by_alias and not nearest(str(raw), self.names):
            offer = "Did you mean " + listed(map(choice, by_alias), "or") + "?"
        else:
            offer = suggestion(str(raw), map(choice, self.names))
        raise ValueError(f"{quoted(raw)} is not one of the choices. " + offer)
