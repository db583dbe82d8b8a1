"""A name such as Heifers or Layers gives a stage and no species, so all that stands around it must agree with it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from pathlib import PurePath
from typing import NamedTuple

from barnsite.core.errors import Problem
from barnsite.core.words import quoted
from barnsite.files.tables.herds.breeds import KIND_OF, kinds_in, may_be_a_beef_breed
from barnsite.files.tables.herds.headings import breed_columns, is_a_place, words_of
from barnsite.files.tables.herds.lists import HerdList
from barnsite.files.tables.rows import Row
from barnsite.siting.documents.animals import ANIMAL_NAMES, rows_meant

_MISTAKEN_FOR = {
    "dairy": {"beef"},
    "beef": {"dairy"},
    "chickens": {"ducks", "turkeys"},
    "swine": set(KIND_OF.values()) - {"swine"},
}
_OF_A_DAIRY = re.compile(r"\b(milk\w*|hutch)\b")
_IN_FULL = {"layer": "layer chickens", "pullet": "pullet chickens", "broiler": "broiler chickens"}


class NamedRow(NamedTuple):
    row: Row
    name: object
    animal: str


def of_another_species(read: HerdList, counted: Sequence[NamedRow]) -> Iterator[Problem]:
    """A title such as Dairy and beef is no surprise over a list that has both."""
    listed = {KIND_OF[each.animal] for each in counted}
    sections, around = _sections(read, {each.row.index for each in counted}), _around(read, counted)
    everywhere = {own: [text for text in around if not {own} <= kinds_in(text) <= listed] for own in listed}
    for row, name, animal in counted:
        own = KIND_OF[animal]
        if not (rivals := _MISTAKEN_FOR.get(own)) or (own == "beef" and not _may_be_dairy(name, animal)):
            continue
        if _says_its_kind(row, name, own):
            odd, cure = _against_its_name(row, animal, rivals), "delete those words"
        else:
            odd = _against_its_stage(row, animal, rivals, sections[row.index], everywhere[own])
            cure = f"call them {quoted(_IN_FULL.get(animal) or ANIMAL_NAMES[animal].replace(',', ''))}"
        if odd:
            kind = min(kinds_in(odd[0]) & rivals or rivals)
            yield Problem(
                row.place("animal" if "animal" in row.table.columns else str(name)),
                f"By {quoted(odd[0])}, the {quoted(name)} may be {kind}{' cattle' * (kind in ('beef', 'dairy'))}. "
                f"If they are, say so in their name. If not, {cure}.",
            )


def _against_its_name(row: Row, animal: str, rivals: set[str]) -> list[object]:
    """Only the row itself can speak against a name in full. A barn keeps its old name, and any breed may be milked."""
    cells = (cell for heading, cell in _beside(row) if not is_a_place(heading) and animal != "dairy_cow")
    return [cell for cell in cells if kinds_in(cell) & rivals and KIND_OF[animal] not in kinds_in(cell)]


def _against_its_stage(row: Row, animal: str, rivals: set[str], section: object, wider: list[object]) -> list[object]:
    own = KIND_OF[animal]
    texts = [*(cell for _, cell in _beside(row)), section, *(() if kinds_in(section, surely=True) == {own} else wider)]
    breeds = _breeds(row) if own == "dairy" and animal != "dairy_cow" else []
    return [*(text for text in texts if kinds_in(text) & rivals), *filter(may_be_a_beef_breed, breeds)]


def says_beef(texts: Iterable[object]) -> bool:
    """Whether some texts speak of beef cattle and of no dairy."""
    return {kind for text in texts for kind in kinds_in(text)} & {"beef", "dairy"} == {"beef"}


def is_of_a_beef_breed(row: Row) -> bool:
    return says_beef(_breeds(row))


def _may_be_dairy(name: object, animal: str) -> bool:
    """Beef calves count for more than dairy calves, and steers are on one row whatever their breed."""
    return animal == "beef_steer_or_cow" and "dairy" in map(KIND_OF.get, rows_meant(name))


def _says_its_kind(row: Row, name: object, own: str) -> bool:
    texts = [name, row["species"], *_breeds(row)]
    is_milked = own == "dairy" and bool(_OF_A_DAIRY.search(words_of(name)))
    return is_milked or any(kinds_in(text, surely=True) == {own} for text in texts)


def _breeds(row: Row) -> list[object]:
    cells = row.table.sheet.rows[row.index]
    return [cell for at in breed_columns(row.table.headings) for cell in cells[at : at + 1]]


def _beside(row: Row) -> Iterator[tuple[object, object]]:
    """The row's other words, each with its heading. A calf's sex says nothing of what it is raised for."""
    table = row.table
    cells = zip_longest(table.headings, table.sheet.rows[row.index], fillvalue="")
    for at, (heading, cell) in enumerate(cells):
        if at != table.columns.get("animal") and isinstance(cell, str) and words_of(heading) != "sex":
            yield heading, cell
        if comment := table.sheet.comments.get((row.index, at)):
            yield "", comment


def _sections(read: HerdList, taken: set[int]) -> dict[int, object]:
    """For each row, the last heading among the rows that names a kind. It may stand in a column before the names."""
    table, found = read.table, {}
    before = range(table.columns.get("animal", 0))
    columns = {at for at in (*before, table.columns.get("species")) if at is not None}
    columns = {at for at in columns if not is_a_place(table.headings[at])}
    section: object = ""
    for index in read.rows:
        cells = (cell for at, cell in enumerate(table.sheet.rows[index]) if index not in taken or at in columns)
        found[index] = section = next(filter(kinds_in, cells), section)
    return found


def _around(read: HerdList, counted: Sequence[NamedRow]) -> list[object]:
    """Whatever may speak of the whole list, and names a kind."""
    table, sheet, taken = read.table, read.table.sheet, {each.row.index for each in counted}
    remarks = (cell for index in read.rows if index not in taken for cell in sheet.rows[index])
    comments = (text for (index, _), text in sheet.comments.items() if index not in taken)
    headings = table.headings if "animal" in table.columns else ()
    texts = (*read.over, sheet.name, *headings, *remarks, *comments, *sheet.printed, *sheet.text_boxes)
    return list(filter(kinds_in, dict.fromkeys((*texts, PurePath(sheet.file).name))))
