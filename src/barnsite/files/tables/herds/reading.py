"""Reads the counts of a herd or a census, and runs each check on them in turn."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple, TypeAlias

from barnsite.core import limits
from barnsite.core.accounts import InputAccount
from barnsite.core.errors import InputError, Problem, refusal
from barnsite.core.parsers import is_blank, is_none, parse_date, parse_text
from barnsite.core.schema import KeyPath
from barnsite.core.words import fold, listed, quoted, upper_first
from barnsite.files.source import Source
from barnsite.files.tables.herds import figures, qualifiers
from barnsite.files.tables.herds.accounts import HerdFile
from barnsite.files.tables.herds.breeds import without_the_sire
from barnsite.files.tables.herds.dates import of_an_earlier_time
from barnsite.files.tables.herds.growth import unread_weight, weight_of
from barnsite.files.tables.herds.headings import (
    HerdStage,
    breed_columns,
    is_a_place,
    speaks_of_animals,
    stage_of,
    whose_whole_herd,
    words_of,
)
from barnsite.files.tables.herds.layouts import with_one_header_row
from barnsite.files.tables.herds.lists import (
    HerdList,
    chosen,
    find_lists,
    is_shown,
    refuse_parts,
    refuse_the_wrong_time,
    refuse_what_may_have_come_about,
)
from barnsite.files.tables.herds.periods import CensusRow, kept_apart
from barnsite.files.tables.herds.species import NamedRow, is_of_a_beef_breed, of_another_species, says_beef
from barnsite.files.tables.herds.unlisted import ListedAnimals, without_a_row
from barnsite.files.tables.rows import Row, Sheet, read_sheets
from barnsite.siting.documents.animals import (
    ANIMAL_NAMES,
    Cattle,
    cattle_of,
    is_animal,
    parse_animal,
    read_as,
    rows_meant,
)
from barnsite.siting.documents.herd import parse_head
from barnsite.siting.documents.shared_names import settled

_Counts: TypeAlias = dict[str, int | None]
_BESIDE_THE_COUNTS = {"", "note", "notes", "comment", "comments", "remarks", "days", "total"}
_OF_TIME = re.compile(r"\b(year|date|month|season|quarter|period|phase|stage|scenario|option|from|start|as of)\b")


class _Company(NamedTuple):
    """What a whole list says of each name in it."""

    names: list[object]
    cattle: Cattle | None


def read_herd(path: Path, filed_on: date | None = None) -> Source:
    """One row or one column a kind of animal. Those of the same kind, such as milking and dry cows, are added."""
    sheets = list(map(with_one_header_row, read_sheets(path)))
    lists = [_with_animal_columns(each) for each in _lists(path, sheets, dated=False)]
    used = {each: _rows(each) for each in chosen(lists, HerdStage.PROPOSED)}
    company = _company(used)
    herds = {each: _added(count for row in rows for count in _counts(row, company)) for each, rows in used.items()}
    _stop_at(problem for each in used for problem in each.table.problems)
    _stop_at(problem for each, rows in used.items() for problem in _rows_of_several_times(each, rows))
    _stop_at(_counted_twice(herds))
    herd = _added(count for each in herds.values() for count in each.items())
    if not herd:
        raise refusal(lists[0].place, "There are no rows under the header that count any animals.")
    refuse_parts(sheets, lists)
    _stop_at(_only_additions(next(iter(used)), herd, [each for each in lists if each not in used], company))
    _stop_at(_kept_elsewhere(used, [each for each in lists if each not in used]))
    _stop_at(problem for each, rows in used.items() for problem in qualifiers.of_another_herd(each, rows))
    _stop_at(problem for each, rows in used.items() for problem in _qualified(each, rows, company))
    others = [sheet for sheet in sheets if is_shown(sheet) and all(each.table.sheet is not sheet for each in lists)]
    _stop_at(qualifiers.more_units(used, others, herd))
    head = None if None in herd.values() else sum(filter(None, herd.values()))
    accounts = HerdFile(path, sheets, lists, used, head).accounts("herd")
    refuse_the_wrong_time(next(iter(used)), HerdStage.PROPOSED)
    _stop_at(problem for each in used for problem in qualifiers.less_than_all(each))
    _stop_at(problem for each, rows in used.items() for problem in of_an_earlier_time(each, rows, filed_on))
    _stop_at(without_a_row(sheets, lists, _listed(used, company)))
    counted = [each for rows in used.values() for each in _counted_rows(rows, company)]
    _stop_at(figures.born_too_early([(row, animal) for row, animal, _ in counted], filed_on))
    _stop_at(figures.room_for_more([(row, head) for row, _, head in counted]))
    return Source(str(path), herd, accounts=_with_names(accounts, used, company))


def read_census(path: Path, key: str = "census") -> Source:
    """One row a period, with a column for each animal, or with the columns `animal` and `head`."""
    sheets = read_sheets(path)
    lists = [_with_animal_columns(each) for each in _lists(path, sheets, dated=True)]
    wanted = HerdStage.PROPOSED if key == "census" else HerdStage.EXISTING
    used = {each: _rows(each) for each in chosen(lists, wanted)}
    rows = [row for each in used.values() for row in each]
    if len(rows) > limits.CENSUS_PERIODS:
        message = f"There are more than the limit of {limits.CENSUS_PERIODS:,} periods."
        raise refusal(rows[limits.CENSUS_PERIODS].place(), message)
    company = _company(used)
    periods = [_period(row, company) for row in rows]
    _stop_at(problem for each in used for problem in each.table.problems)
    periods = kept_apart(periods, [row["animal"] for row in rows])
    _stop_at(problem for each, rows in used.items() for problem in _qualified(each, rows, company))
    if not periods:
        raise refusal(lists[0].place, "There are no rows under the header.")
    if wanted is HerdStage.PROPOSED:
        refuse_parts(sheets, lists)
        _stop_at(problem for each, own in used.items() for problem in qualifiers.of_another_herd(each, own))
    else:
        refuse_what_may_have_come_about(lists)
    places: dict[KeyPath, str] = {(at,): row.place() for at, row in enumerate(rows)}
    places |= {(at, column): row.place(column) for at, row in enumerate(rows) for column in ("from", "to")}
    accounts = HerdFile(path, sheets, lists, used, None).accounts(key)
    refuse_the_wrong_time(next(iter(used)), wanted)
    _stop_at(problem for each in used for problem in qualifiers.less_than_all(each))
    _stop_at(without_a_row(sheets, lists, _listed(used, company)))
    return Source(str(path), periods, places, _with_names(accounts, used, company))


def _with_names(accounts: list[InputAccount], used: dict[HerdList, list[Row]], company: _Company) -> list[InputAccount]:
    """The account of the rows says which row of worksheet 1 each name was taken for."""
    rows = (row for each in used.values() for row in each)
    taken = (zip(_names(row), _counts(row, company), strict=True) for row in rows)
    told = dict.fromkeys(read_as(name, animal) for each in taken for name, (animal, _) in each if animal)
    return [replace(accounts[0], read_as=tuple(filter(None, told))), *accounts[1:]]


def _listed(used: dict[HerdList, list[Row]], company: _Company) -> list[ListedAnimals]:
    return [
        ListedAnimals(row, name, (animal,) if animal else rows_meant(name))
        for rows in used.values()
        for row in rows
        for name, (animal, _) in zip(_names(row), _counts(row, company), strict=True)
    ]


def _stop_at(problems: Iterable[Problem]) -> None:
    if found := list(dict.fromkeys(problems)):
        raise InputError(found)


def _lists(path: Path, sheets: Sequence[Sheet], *, dated: bool) -> list[HerdList]:
    for wide in (False, True):
        if lists := [each for sheet in filter(is_shown, sheets) for each in find_lists(sheet, dated=dated, wide=wide)]:
            return lists
    raise refusal(path, f"No header row was found with the columns {'from and to' if dated else 'animal and head'}.")


def _rows(herd_list: HerdList) -> list[Row]:
    """What is hidden may be an earlier plan or only out of the way, so it is neither counted nor dropped."""
    table, cure = herd_list.table, "is hidden. Show it if it counts, and delete it if it does not."
    for position in table.columns.values():
        if position in table.sheet.hidden_columns:
            table.problems.append(Problem(table.sheet.place(table.header, position), f"This column {cure}"))
    rows = []
    for row in table.rows(is_animal, herd_list.rows):
        if _is_remark(row):
            continue
        if row.index in table.sheet.hidden_rows:
            table.problems.append(Problem(row.place(), f"This row {cure}"))
        rows.append(row)
    return rows


def _is_remark(row: Row) -> bool:
    """Whether a row has no count and names no animal. A word alone among the rows may be an animal misspelt."""
    filled = [cell for column in row.table.columns if (cell := row[column]) != "" and cell is not None]
    if len(filled) != 1 or not isinstance(text := filled[0], str):
        return not filled
    if is_animal(text) or not any(letter.isalpha() for letter in text) or not is_blank(row["head"]):
        return False
    is_after_a_gap = not any(cell != "" for cell in row.table.sheet.rows[row.index - 1])
    if ":" in text or text[0] == "*":
        return True
    if speaks_of_animals(text):
        return is_after_a_gap and len(text.split()) > 3
    return stage_of(text) is not None or len(text.split()) > (1 if is_after_a_gap else 2)


def _with_animal_columns(herd_list: HerdList) -> HerdList:
    table = herd_list.table
    if "head" in table.columns:
        return qualifiers.with_system_column(herd_list)
    animals: dict[str, int] = {}
    for position, heading in enumerate(table.headings[: limits.PROBLEMS]):
        is_a_barn = is_a_place(heading) and "from" not in table.columns
        if is_a_barn or position in table.columns.values() or fold(str(heading)) in _BESIDE_THE_COUNTS:
            continue
        try:
            _heading_a_column(heading, table.headings)
            if animals.setdefault(str(heading), position) != position:
                raise ValueError(f'"{heading}" heads two columns. Add them up.')
        except ValueError as error:
            table.problems.append(Problem(table.sheet.place(table.header, position), str(error)))
    if not animals and not table.problems:
        raise refusal(table.sheet.place(table.header), "Add a column for each animal, or the columns animal and head.")
    return replace(herd_list, table=replace(table, columns={**table.columns, **animals}))


def _names(row: Row) -> list[object]:
    if "head" in row.table.columns:
        return [row["animal"]]
    return [column for column in row.table.columns if column not in ("from", "to", "group")]


def _counts(row: Row, company: _Company) -> list[tuple[str | None, int | None]]:
    if "head" in row.table.columns:
        return [_count(row, company)]
    names = [str(name) for name in _names(row)]
    return [(_heading_a_column(name, names), row.read(name, _parse_head)) for name in names]


def _heading_a_column(heading: object, headings: Sequence[object]) -> str:
    return parse_animal(settled(heading, headings, strictly=True), cattle_of(headings))


def _period(row: Row, company: _Company) -> CensusRow:
    herd, group = _added(_counts(row, company)), row.read("group", parse_text)
    return {"from": row.read("from", parse_date), "to": row.read("to", parse_date), "group": group, "herd": herd}


def _parse_head(cell: object) -> int:
    return 0 if is_none(cell) or cell == "-" else parse_head(cell)


def _company(used: dict[HerdList, list[Row]]) -> _Company:
    """Many a farm that is called Dairy raises beef too, so a title says only that cattle are beef."""
    rows = (row for each in used.values() for row in each)
    names = {name for row in rows for name in (_with_its_breed(row), row["species"], row.table.sheet.name)}
    titled = ["beef"] if all(says_beef(each.over) for each in used) else []
    return _Company(list(filter(is_animal, names)), cattle_of(names) or cattle_of([*names, *titled]))


def _with_its_breed(row: Row) -> object:
    """A breed says whether cows are dairy or beef. It does not say what their young are raised for."""
    name, cells = row["animal"], row.table.sheet.rows[row.index]
    if words_of(name) not in ("cow", "cows"):
        return name
    breeds = (str(breed) for at in breed_columns(row.table.headings) for breed in cells[at : at + 1])
    in_full = (f"{each} {name}" for breed in breeds for each in (breed, without_the_sire(words_of(breed))))
    return next((each for each in in_full if cattle_of([each])), name)


def _count(row: Row, company: _Company) -> tuple[str | None, int | None]:
    if len(row.table.problems) > limits.PROBLEMS:
        stop = Problem(row.place(), "The rows below were not checked. Correct those above first.")
        raise InputError([*row.table.problems, stop])
    if is_blank(row["animal"]):
        row.complain("animal", "This row names no animal.")
    weighed, head = weight_of(row), row.read("head", _parse_head)

    def parse(name: object) -> str | None:
        in_full = f"{row['species']} {name}"
        is_in_full = is_animal(row["species"]) and is_animal(in_full)
        try:
            beside = [row["species"]] if is_animal(row["species"]) else company.names
            plainer = in_full if is_in_full else settled(_with_its_breed(row), beside, weighed, strictly=True)
            cattle = cattle_of([row["species"]]) or ("beef" if is_of_a_beef_breed(row) else company.cattle)
            animal = parse_animal(plainer, cattle, weighed)
        except ValueError as error:
            if head == 0 and rows_meant(name):  # no row of worksheet 1 need be chosen for none
                return None
            if is_animal(name) and (trouble := unread_weight(row)):
                raise ValueError(f"{error} {trouble}") from None
            raise
        return qualifiers.on_its_system(animal, row["system"])

    return row.read("animal", parse), head


def _added(counts: Iterable[tuple[str | None, int | None]]) -> _Counts:
    """The sum for each animal, unknown if any of its counts is."""
    herd: _Counts = {}
    for animal, head in counts:
        if animal is not None:
            so_far = herd.get(animal, 0)
            herd[animal] = None if so_far is None or head is None else so_far + head
    return herd


def _qualified(herd_list: HerdList, rows: list[Row], company: _Company) -> Iterator[Problem]:
    named = ((row, *each) for row in rows for each in zip(_names(row), _counts(row, company), strict=True))
    counted = [NamedRow(row, name, animal) for row, name, (animal, _) in named if animal]
    yield from qualifiers.beside_the_rows(herd_list, [(row, animal) for row, _, animal in counted])
    yield from of_another_species(herd_list, counted)
    yield from figures.in_kilograms(herd_list, [(row, animal) for row, _, animal in counted])
    with_head = _counted_rows(rows, company)
    yield from figures.split_at_their_commas([(row, animal) for row, animal, _ in with_head])
    for row, animal, head in with_head:
        yield from figures.against_the_row(row, animal, head)
    for row in rows:
        yield from figures.longer_than_its_dates(row)


def _counted_rows(rows: list[Row], company: _Company) -> list[tuple[Row, str, int | None]]:
    """Each with its animal and its head. A row with a column for each animal has no one animal."""
    counts = ((row, *_count(row, company)) for row in rows if "head" in row.table.columns)
    return [(row, animal, head) for row, animal, head in counts if animal]


def _rows_of_several_times(herd_list: HerdList, rows: list[Row]) -> Iterator[Problem]:
    """Rows are added, which is wrong if another column puts them in different years or plans."""
    table, sheet = herd_list.table, herd_list.table.sheet
    places = [at for at, heading in enumerate(table.headings) if is_a_place(heading)]
    barns = {tuple(cell for at in places for cell in sheet.rows[row.index][at : at + 1]) for row in rows}
    if "head" not in table.columns and len(barns) < len(rows):
        cure = "Keep only the row for the most that will be kept at once, or name each row's barn in a column Barn."
        yield Problem(herd_list.place, f"These rows may count the same animals at different times. {cure}")
    repeats = len({fold(str(row["animal"])) for row in rows}) < len(rows)
    for at, heading in enumerate(table.headings):
        if at in table.columns.values():
            continue
        cells = {cell for row in rows for cell in sheet.rows[row.index][at : at + 1]}
        stages, of_time = set(map(stage_of, cells)), _OF_TIME.search(words_of(heading)) and len(cells) > 1
        if repeats and (of_time or {HerdStage.EXISTING, HerdStage.PROPOSED} <= stages):
            message = f"The column {quoted(heading)} may put the same animals in two rows, once for each time or plan."
            cure = "Keep only the rows for the most that will be kept at once, and delete this column."
            yield Problem(sheet.place(table.header, at), f"{message} {cure}")


def _counted_twice(herds: dict[HerdList, _Counts]) -> Iterator[Problem]:
    first: dict[str, HerdList] = {}
    for herd_list, herd in herds.items():
        if animal := next((animal for animal in herd if animal in first), None):
            both = upper_first(listed([first[animal].shown, herd_list.shown]))
            cure = "If they are to be added, make one list of them. If not, call one Existing and the other Proposed."
            yield Problem(herd_list.place, f"{both} both count {ANIMAL_NAMES[animal]}. {cure}")
        first |= dict.fromkeys(herd, herd_list)


def _only_additions(read: HerdList, herd: _Counts, others: list[HerdList], company: _Company) -> Iterator[Problem]:
    """A proposed herd that lacks some of today's animals, or is smaller, may list only those to be added."""
    existing = [each for each in others if each.stage in (HerdStage.EXISTING, None)]
    today = _added(count for each in existing for row in _rows(each) for count in _counts(row, company))
    cure = "If it lists only the animals to be added, add today's to it. If it lists all of them, "
    if gone := [ANIMAL_NAMES[animal] for animal, head in today.items() if head and animal not in herd]:
        message = f"{upper_first(read.shown)} lacks the {listed(gone)} of {existing[0].shown}."
        yield Problem(read.place, f"{message} {cure}write 0 for those that will go.")
    elif None not in herd.values() and sum(filter(None, herd.values())) < sum(filter(None, today.values())):
        message = f"{upper_first(read.shown)} has fewer animals than {existing[0].shown}."
        yield Problem(read.place, f"{message} {cure}delete {existing[0].shown}.")


def _kept_elsewhere(used: dict[HerdList, list[Row]], others: list[HerdList]) -> Iterator[Problem]:
    """Today's animals are among the proposed ones only if nothing beside the rows sets the two lists apart."""
    read = next(iter(used))
    proposed = {fold(label): label for each, rows in used.items() for label in _labels(each, rows)}
    for other in others:
        if other.stage in (HerdStage.EXISTING, None) and not any(map(other.shares_rows_with, used)):
            today = {fold(label): label for label in _labels(other, _rows(other))}
            if apart := [label for key, label in today.items() if key not in proposed]:
                yield Problem(
                    other.place,
                    f"{upper_first(other.shown)} has animals marked {quoted(apart[0])}, and {read.shown} has none. "
                    "If they stay, add them to the proposed list. If it has them already, or they go, delete the "
                    "existing list.",
                )
            elif len(proposed) == 1 and not today and any(map(is_a_place, read.table.headings)):
                yield Problem(
                    other.place,
                    f"{upper_first(read.shown)} is all of {quoted(*proposed.values())}, and {other.shown} does not "
                    "say where its animals are. If they are additional animals, add them. If not, delete the "
                    "existing list.",
                )


def _labels(herd_list: HerdList, rows: list[Row]) -> Iterator[str]:
    """The words beside the rows, but for measures, dates and the time of the count."""
    table = herd_list.table
    for row in rows:
        for at, (heading, cell) in enumerate(zip_longest(table.headings, table.sheet.rows[row.index], fillvalue="")):
            is_words = isinstance(cell, str) and cell[:1].isalpha() and whose_whole_herd(cell) is None
            if at not in table.columns.values() and cell != "" and (is_words or is_a_place(heading)):
                yield parse_text(cell)
