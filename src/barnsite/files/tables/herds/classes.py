"""Text beside a row that names animals which count for more than the row's own."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import zip_longest

from barnsite.core.errors import Problem
from barnsite.core.words import quoted
from barnsite.files.tables.herds.growth import weight_of
from barnsite.files.tables.herds.headings import is_a_place, is_for_remarks, words_of
from barnsite.files.tables.rows import Row
from barnsite.siting.documents.animals import ANIMAL_NAMES, OUTGROWN, SPECIES, rows_meant, stem_of
from barnsite.siting.documents.shared_names import is_shared

_OF_NO_CLASS = ("dairy", "beef")
"""These and the breeds say what cattle are bred for, and not how old they are."""


def of_another_class(animals: Sequence[tuple[Row, str]], factors: Mapping[str, Decimal]) -> Iterator[Problem]:
    """`animals` has each row with the animal that it counts."""
    listed = {animal for _, animal in animals}
    for row, animal in animals:
        table = row.table
        read = {at for column, at in table.columns.items() if column not in ("species", "group")}
        cells = zip_longest(table.headings, table.sheet.rows[row.index], fillvalue="")
        for at, (heading, cell) in enumerate(cells if "animal" in table.columns else ()):
            if at in read or not isinstance(cell, str):
                continue
            for rows in _named_in(cell, heading, row, animal, listed):
                if animal not in rows and max(map(factors.__getitem__, rows)) > factors[animal]:
                    yield Problem(table.sheet.place(row.index, at), _trouble(cell, animal))


def _named_in(cell: str, heading: object, row: Row, animal: str, listed: set[str]) -> Iterator[tuple[str, ...]]:
    """The rows that each word may mean, but for the words that are accounted for."""
    name, is_a_class = row["animal"], not (is_a_place(heading) or is_for_remarks(heading))
    is_weighed = animal in OUTGROWN and weight_of(row) is not None
    for word in words_of(cell).split():
        is_idle = stem_of(word) in _OF_NO_CLASS and word != "feedlot"
        is_a_person = word == "tom" and words_of(heading) != "sex"
        if is_idle or is_a_person or stem_of(word) in map(stem_of, words_of(name).split()):
            continue
        if animal == "beef_calf" and not is_weighed and rows_meant(f"{word} cattle") == ("beef_steer_or_cow",):
            yield ("beef_steer_or_cow",)
        elif rows := rows_meant(word):
            is_a_sex = is_a_class and animal in rows_meant(f"{word} calves")
            is_of_its_species = SPECIES[rows[0]] == SPECIES[animal]
            is_company = not is_a_class and not listed.isdisjoint(rows)
            is_an_old_name = is_a_place(heading) and not is_of_its_species and not is_shared(name)
            if not (is_a_sex or is_company or is_an_old_name or (is_weighed and is_of_its_species)):
                yield rows


def _trouble(cell: str, animal: str) -> str:
    otherwise = "give their weight or delete this" if animal in OUTGROWN else "delete this"
    return (
        f"By {quoted(cell)}, this row may hold animals that count for more than {ANIMAL_NAMES[animal]}. If it does, "
        f"list them under their own name. If not, {otherwise}."
    )
