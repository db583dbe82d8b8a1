"""Figures beside a row that give away a heavier, older or larger herd than its name and its count."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal
from itertools import zip_longest

from barnsite.core.days import on_that_day
from barnsite.core.errors import Problem
from barnsite.core.parsers import flag_in, parse_date, parse_date_or_year, parse_number
from barnsite.core.words import counted, number, quoted
from barnsite.engineering.measures import POUNDS_PER_TON
from barnsite.files.tables.herds.growth import KILOGRAMS, POUNDS_PER_KG, states_its_unit, weight_of
from barnsite.files.tables.herds.headings import says_what_its_numbers_are, words_of
from barnsite.files.tables.herds.lists import HerdList
from barnsite.files.tables.herds.qualifiers import OF_ANOTHER_THING, ROUNDING, factors
from barnsite.files.tables.herds.remarks import figure_in
from barnsite.files.tables.rows import Row
from barnsite.siting.documents.animals import ANIMAL_NAMES, OLDEST_DAYS, OUTGROWN, SPECIES, Weight, is_too_heavy
from barnsite.siting.named_animals import animals_in

_OF_A_FACTOR = re.compile(r"\b(aus?|a u|animal units?|factors?|multiplier|equiv\w*)\b")
_FOR_ONE_UNIT = re.compile(r"(\bper|/) (au|a u|animal unit)\b")
_LARGEST_FACTOR = Decimal(2)
_OF_MILKING = re.compile(r"\b(milk(ing|ed)?|lact\w*|dim|parity|calved)\b")
_NOT_THEIR_OWN_MILK = re.compile(r"\b(replacer|fed|feed|dams?|due|expected)\b")
_OF_A_DAIRY = re.compile(r"\b(milk(ing|ed)?|dim|rha|butterfat)\b(?! epd)")
"""A beef cow calves and lactates too, and her breeder rates her milk by an EPD."""
_OF_A_GROUP = re.compile(r"\b(total|combined|herd|group|lot|pen|barn)\b")
_OF_LIVE_WEIGHT = re.compile(r"\b((live|body)?weight|wt)\b|^total (lbs?|pounds|kgs?)$")
_NOT_LIVE_WEIGHT = re.compile(r"\b(manure|milk|feed|gain|production|sold|year|annual)\b")
_POUNDS_IN = {"cwt": Decimal(100), "ton": Decimal(POUNDS_PER_TON), "kg": POUNDS_PER_KG}
_OF_A_STAY = re.compile(
    r"((total|number|no|#|of|length|duration|stay|period|in) )*(?P<unit>day|week|month)s"
    r"( (kept|housed|confined|present|here|on|at|in|the|site|farm|facility|period))*"
)
_DAYS_IN = {"day": 1, "week": 7, "month": 28}
_MOST_THOUSANDS = {"poultry": 999, "swine": 24}
_MOST_THOUSANDS_OF_OTHERS = 9
"""How many thousand head one row might count is barnsite's own judgment."""
_MOST_THOUSANDS_BY_WEIGHT = 2
"""Beside a few young cattle, three digits under Weight are most likely a weight."""
_HEAVIEST_LB = {"pig_55_to_market": 350, "sow": 700, "sheep": 350, "goat": 300}
"""Up to these, three digits under Weight may well be the weight of animals that many a farm keeps a few of."""
_SIRES = ("beef_bull", "boar")
"""Nobody keeps a thousand of these."""
_OF_BIRTH = re.compile(r"\b(birth ?(date|day|year|month)?|born|dob|d o b|farrowed)\b")
_BORN = re.compile(r"(?i)\bborn (?:on |in )?([^;]+)")
_A_WEIGHT_IN_KG = re.compile(r"(?i)\d ?k")
_NEARLY_FULL = 0.9


def against_the_row(row: Row, animal: str, head: int | None) -> Iterator[Problem]:
    for at, heading, cell in _beside(row):
        words = words_of(heading)
        if _is_a_larger_factor(words, cell, animal, head):
            message = (
                f"This factor is more than the {factors()[animal]} that worksheet 1 gives {ANIMAL_NAMES[animal]}, so "
                "these may be animals of another row. Correct their name or the factor."
            )
            yield Problem(row.table.sheet.place(row.index, at), message)
        if (milked := _milked(words, animal)) and _is_more_than_none(cell):
            message = (
                f'By the column {quoted(heading)}, these {milked} may be in milk. If so, call them "dairy cows". If '
                "not, empty this cell."
            )
            yield Problem(row.table.sheet.place(row.index, at), message)
        if head and (each := _weight_of_all(words, cell) / head) and is_too_heavy(animal, Weight(each, each)):
            message = (
                f"By the column {quoted(heading)}, each of these weighs {number(each, 1)} lb, which is too heavy for "
                f"{ANIMAL_NAMES[animal]}. Correct the name, the count or the weight."
            )
            yield Problem(row.table.sheet.place(row.index, at), message)


def _milked(heading: str, animal: str) -> str:
    """What to call animals that a column would make dairy cows of. Else empty."""
    if _NOT_THEIR_OWN_MILK.search(heading):
        return ""
    if animal.startswith("dairy_heifer") and _OF_MILKING.search(heading):
        return "heifers"
    return "cattle" if animal == "beef_steer_or_cow" and _OF_A_DAIRY.search(heading) else ""


def _weight_of_all(heading: str, cell: object) -> Decimal:
    """The pounds that a whole row's animals weigh together, if a cell gives that. Else 0."""
    if not (_OF_A_GROUP.search(heading) and _OF_LIVE_WEIGHT.search(heading)) or _NOT_LIVE_WEIGHT.search(heading):
        return Decimal(0)
    figure, unit = re.split(r"(?=[a-z]|$)", str(cell)[:40].lower(), maxsplit=1)
    units = (word.removesuffix("s") for word in words_of(unit or heading).split())
    scale = next((_POUNDS_IN[each] for each in units if each in _POUNDS_IN), 1)
    return Decimal(figure_in(figure.strip())) * scale


def split_at_their_commas(rows: Sequence[tuple[Row, str]]) -> Iterator[Problem]:
    """A list shows that it keeps to its columns if no row stops short, and one of other animals cannot be split."""
    suspects = {row.index: problem for row, animal in rows for problem in _split_at_its_comma(row, animal)}
    is_full = all(len(row.table.sheet.rows[row.index]) == len(row.table.headings) for row, _ in rows)
    sound = {SPECIES[animal] for row, animal in rows if row.index not in suspects} if is_full else set()
    for row, animal in rows:
        is_laid_out = bool(sound - {SPECIES[animal]}) or _has_words_after_its_weight(row)
        if row.index in suspects and not (is_laid_out and _is_beside_its_weight(row, animal)):
            yield suspects[row.index]


def _is_beside_its_weight(row: Row, animal: str) -> bool:
    columns, cell = row.table.columns, str(row["weight"])
    is_next = columns.get("weight") == columns["head"] + 1
    return is_next and not cell.startswith("0") and figure_in(cell) <= _HEAVIEST_LB.get(animal, 0)


def _has_words_after_its_weight(row: Row) -> bool:
    """If the count were split, those would be the weight."""
    cells, at = row.table.sheet.rows[row.index], row.table.columns["head"] + 2
    return at < len(cells) == len(row.table.headings) and str(cells[at])[:1].isalpha()


def _split_at_its_comma(row: Row, animal: str) -> Iterator[Problem]:
    """In a CSV file, a count such as 1,200 without its quotes leaves its last three digits in the next column."""
    at, sheet = row.table.columns["head"], row.table.sheet
    both = " ".join(map(str, sheet.rows[row.index][at : at + 2]))
    if sheet.delimiter != "," or not (match := re.fullmatch(r"([1-9]\d{0,2}) (\d{3})", both)):
        return
    most = 0 if animal in _SIRES else _MOST_THOUSANDS.get(SPECIES[animal], _MOST_THOUSANDS_OF_OTHERS)
    next_heading = " ".join(map(words_of, row.table.headings[at + 1 : at + 2]))
    if row.table.columns.get("weight") == at + 1 and most == _MOST_THOUSANDS_OF_OTHERS and animal != "dairy_cow":
        most = _MOST_THOUSANDS_BY_WEIGHT
    is_all_year = match[2] in ("365", "366") and "days" in next_heading.split()
    if match[2] == "000" or (int(match[1]) <= most and not is_all_year):
        message = (
            f"This count may be {match[1]},{match[2]}, split in two by its comma. If it is, write "
            f'{match[1]}{match[2]}. If it is only {match[1]}, write "{match[1]} head".'
        )
        yield Problem(row.place("head"), message)


def longer_than_its_dates(row: Row) -> Iterator[Problem]:
    """A period of a census whose stated length is more than its dates span. A part of a week or month counts as one."""
    for at, heading, cell in _beside(row) if "from" in row.table.columns else ():
        if stay := _OF_A_STAY.fullmatch(words_of(heading)):
            with suppress(ValueError):
                days = (parse_date(row["to"]) - parse_date(row["from"])).days + 1
                if 0 < days <= (figure_in(cell) - 1) * _DAYS_IN[stay["unit"]]:
                    message = (
                        f"The column {quoted(heading)} gives {number(figure_in(cell))}, but the dates of this row "
                        f"span {counted(days, 'day')}. Correct the dates or this number."
                    )
                    yield Problem(row.table.sheet.place(row.index, at), message)


def _is_a_larger_factor(heading: str, cell: object, animal: str, head: int | None) -> bool:
    """A figure that is near the row's own animal units is their sum, and is checked as that."""
    if not _OF_A_FACTOR.search(heading) or _FOR_ONE_UNIT.search(heading) or OF_ANOTHER_THING.search(heading):
        return False
    with suppress(ValueError):
        own = factors()[animal]
        return own * ROUNDING < parse_number(cell) <= min(_LARGEST_FACTOR, own * (head or 0) / 2)
    return False


def _is_more_than_none(cell: object) -> bool:
    return bool(flag_in(str(cell)) or figure_in(cell) or re.match(r"[1-9][\d.]*(st|nd| ?(lb|kg))", str(cell)))


def in_kilograms(read: HerdList, animals: Sequence[tuple[Row, str]]) -> Iterator[Problem]:
    """Weights that were read as pounds, though another cell of their row, a title or a note speaks of kilograms."""
    sheet, taken = read.table.sheet, {row.index for row, _ in animals}
    around = [*read.over, *(cell for index in read.rows if index not in taken for cell in sheet.rows[index])]
    around = list(filter(_is_a_bare_unit, around))
    for row, animal in animals:
        if animal not in OUTGROWN or not (weight := weight_of(row)) or states_its_unit(row):
            continue
        own = (cell for _, heading, cell in _beside(row) if not OF_ANOTHER_THING.search(words_of(heading)))
        units = [*filter(_is_a_bare_unit, own), *around]
        if units and is_too_heavy(animal, Weight(weight.low * POUNDS_PER_KG, weight.high * POUNDS_PER_KG)):
            cure = "Write its unit in the same cell, as in 450 kg or 450 lb."
            yield Problem(row.place("weight"), f"By {quoted(units[0])}, this weight may be in kilograms. {cure}")


def _is_a_bare_unit(cell: object) -> bool:
    return isinstance(cell, str) and bool(KILOGRAMS.search(cell)) and not _A_WEIGHT_IN_KG.search(cell)


def born_too_early(animals: Sequence[tuple[Row, str]], filed_on: date | None) -> Iterator[Problem]:
    """Their weight settles it. Without a filing date, any day of birth may be long past."""
    for row, animal in animals:
        for at, heading, cell in _beside(row) if animal in OLDEST_DAYS and weight_of(row) is None else ():
            born = cell if _OF_BIRTH.search(words_of(heading)) else (said := _BORN.search(str(cell))) and said[1]
            if born and _may_be_older(born, OLDEST_DAYS[animal], filed_on):
                message = (
                    f"By their date of birth, some may weigh too much for {ANIMAL_NAMES[animal]}. Give their weight "
                    "in a column called Weight, and list the heavier ones separately."
                )
                yield Problem(row.table.sheet.place(row.index, at), message)


def _may_be_older(born: object, days: int, filed_on: date | None) -> bool:
    with suppress(ValueError):
        when = parse_date_or_year(born)
        return filed_on is None or on_that_day(when, lambda day: (filed_on - day).days > days) is not False
    return False


def room_for_more(counts: Sequence[tuple[Row, int | None]]) -> Iterator[Problem]:
    """A barn's name that gives more places than the rows in that barn fill. Other notes are judged as remarks."""
    named = [
        (row, at, cell, head or 0)
        for row, head in counts
        for at, heading, cell in _beside(row)
        if isinstance(cell, str) and says_what_its_numbers_are(heading)
    ]
    housed = Counter[str]()
    for _, _, cell, head in named:
        housed[words_of(cell)] += head
    for row, at, cell, _ in named:
        places = max((each.head or 0 for each in animals_in(cell[:200], ())), default=0)
        if 0 < housed[words_of(cell)] < _NEARLY_FULL * places:
            message = (
                f"{quoted(cell)} has room for more animals than the list puts there. Give the most that will be kept "
                "at once. If the list does that already, take the number out of this name."
            )
            yield Problem(row.table.sheet.place(row.index, at), message)


def _beside(row: Row) -> Iterator[tuple[int, object, object]]:
    """The filled cells that are not read, each with its position and its heading."""
    table = row.table
    for at, (heading, cell) in enumerate(zip_longest(table.headings, table.sheet.rows[row.index], fillvalue="")):
        if cell != "" and at not in table.columns.values():
            yield at, heading, cell
