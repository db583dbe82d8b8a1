"""The list must have a row for all the animals that its file speaks of. A row of 0 will do."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from barnsite.core.errors import Problem
from barnsite.core.words import quoted
from barnsite.files.tables.herds.headings import words_of
from barnsite.files.tables.herds.lists import OR_IGNORE, HerdList, is_shown
from barnsite.files.tables.herds.mentions import mentions_in
from barnsite.files.tables.herds.qualifiers import factors
from barnsite.files.tables.herds.remarks import figure_in
from barnsite.files.tables.rows import Row, Sheet
from barnsite.siting.documents.animals import SPECIES, is_animal, rows_meant, stem_of

_GROUPS_OF = {
    "dairy_cow": ("milk|lactat|fresh|high|low", "dry|close|far"),
    "dairy_heifer_800_1200": ("bred|pregnant|spring", "open"),
    "dairy_heifer_400_800": ("bred|pregnant|spring", "open"),
    "beef_steer_or_cow": ("cow", "steer|finish|fat|feeder|stocker", "heifer|finish|fat|feeder|stocker"),
    "pig_55_to_market": ("gilt", "finish|market|grow|barrow|feeder"),
    "turkey": ("tom", "hen", "poult"),
    "sheep": ("ewe|dairy", "ram", "lamb"),
    "goat": ("milk|dairy", "kid"),
}
"""The groups that share a row of worksheet 1, by how their names begin. Milking cows are not dry cows."""
_OF_THE_ROW_ITSELF = re.compile(r"\b(breeds?|sex|gender|owner|feed|ration|bedding|manure|waste|watering)\b")
_CLAUSE = re.compile(r"[;:(),\n]|(?<!incl)\. |\bbut\b| - ")
_ELSEWHERE = re.compile(r"(?P<names>.+?)( are)?( custom.raised|( custom)?( raised| kept| housed)? off.?site)")
_INCLUDED = re.compile(r"((counts?|numbers?|head) )?(incl(ud\w+)?|of which)[\W\d]+(?P<names>.+)")
_AN_OLD_NAME = re.compile(r"(?i)\b(?:old|former) (\w+) (?:barn|house|shed|building)\b")


class ListedAnimals(NamedTuple):
    """What one row or column counts. A broad name with a count of 0 stands for every row that it may mean."""

    row: Row
    name: object
    animals: tuple[str, ...]


def without_a_row(
    sheets: Sequence[Sheet], lists: Sequence[HerdList], listed: Sequence[ListedAnimals]
) -> Iterator[Problem]:
    """One problem for each group of animals, at the first text that speaks of it."""
    names = {(animal, words_of(each.name)) for each in listed for animal in each.animals}
    everywhere = frozenset(animal for animal, _ in names)
    line = "row" if any("head" in each.table.columns for each in lists) else "column"
    told = set[str]()
    for sheet in filter(is_shown, sheets):
        own = [each for each in listed if each.row.table.sheet is sheet]
        if not own and any(each.table.sheet is sheet for each in lists):
            continue
        places = {(text, beside or everywhere): at for at, text, beside in reversed(list(_texts(sheet, own)))}
        for (text, beside), at in sorted(places.items(), key=lambda each: each[1]):
            for meanings in _said_to_be_kept(text, beside):
                if meanings[0] not in told and not any(_has_a_row(name, names) for name in meanings):
                    told.add(meanings[0])
                    yield Problem(
                        sheet.place(*at),
                        f"{quoted(text)} suggests animals that the list has no {line} for. Add a {line} for "
                        f"{quoted(meanings[0])} with the most that are kept at once. Write 0 in it if there are "
                        "none, or if they are counted already." + ("" if own else f" {OR_IGNORE}"),
                    )


def _texts(sheet: Sheet, listed: Sequence[ListedAnimals]) -> Iterator[tuple[tuple[int, int], str, frozenset[str]]]:
    """The words of a sheet, each with its row and column and with the animals that its row counts."""
    tables = {each.row.index: each.row.table for each in listed}
    counted = defaultdict[int, frozenset[str]](frozenset)
    for each in listed:
        counted[each.row.index] |= set(each.animals)
    names = {each.name for each in listed}
    for text in (sheet.name or "", *sheet.printed, *sheet.text_boxes):
        yield (0, 0), text, frozenset()
    for at, text in sheet.comments.items():
        yield at, text, counted[at[0]]
    for index, cells in enumerate(sheet.rows):
        headings = dict(enumerate(tables[index].headings)) if index in tables else {}
        is_of_another_table = index not in tables and any(map(figure_in, cells))  # such as one of factors
        for column, cell in enumerate(cells):
            if not isinstance(cell, str) or not cell or cell in names or (is_of_another_table and is_animal(cell)):
                continue
            if not _OF_THE_ROW_ITSELF.search(words_of(headings.get(column, ""))):
                yield (index, column), cell, counted[index]


def _said_to_be_kept(text: str, beside: Collection[str]) -> Iterator[list[str]]:
    """The animals of a text, but for those that are plainly elsewhere, or are part of a count and no heavier."""
    species, heaviest = {SPECIES[animal] for animal in beside}, max(factors()[animal] for animal in beside)

    def if_still_kept(old: re.Match[str]) -> str:
        """An old hog barn keeps its name on a farm without hogs."""
        return old[0] if any(SPECIES[animal] in species for animal in rows_meant(old[1])) else ";"

    for clause in _CLAUSE.split(_AN_OLD_NAME.sub(if_still_kept, text[:2_000])):
        words = clause.lower().strip(" .*")
        if (match := _ELSEWHERE.fullmatch(words)) and _is_only_names(match["names"]):
            continue
        is_included = (match := _INCLUDED.fullmatch(words)) and _is_only_names(match["names"])
        for names in mentions_in(clause, species):
            if not is_included or min(factors()[animal] for animal in rows_meant(names[0])) > heaviest:
                yield names


def _is_only_names(text: str) -> bool:
    return all(is_animal(name) or " " not in name for name in re.split(r" (?:and|or|&) ", text))


def _has_a_row(name: str, listed: Collection[tuple[str, str]]) -> bool:
    for animal in rows_meant(name):
        rows = [_groups(animal, own) or _in_a_plain_row(animal) for each, own in listed if each == animal]
        are_heifers = animal == "beef_calf" and stem_of(name) == "heifer"  # which are past being calves
        if rows and not are_heifers and _groups(animal, name) <= set[str]().union(*rows):
            return True
    return any(name in own.split(" and ") for _, own in listed)  # as gilts are in Sows and gilts


def _in_a_plain_row(animal: str) -> set[str]:
    """A row whose name gives no group holds them all, but light heifers are seldom bred."""
    return {"open"} if animal == "dairy_heifer_400_800" else set(_GROUPS_OF.get(animal, ()))


def _groups(animal: str, name: str) -> set[str]:
    return {group for group in _GROUPS_OF.get(animal, ()) if re.search(rf"\b({group})", name)}
