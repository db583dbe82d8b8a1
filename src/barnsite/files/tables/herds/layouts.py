"""Headers that have no plain columns Animal and Head: those in two rows, and those with a column for each animal."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from barnsite.files.tables.herds.headings import animal_columns, is_a_place, is_head, stage_of, words_of
from barnsite.files.tables.rows import Sheet
from barnsite.files.tables.sheets import HEADER_SEARCH_ROWS
from barnsite.siting.documents.animals import is_animal


def with_one_header_row(sheet: Sheet) -> Sheet:
    """Existing and Proposed, each over Head and AU, become Existing Head, Existing AU and so on."""
    for at in range(min(HEADER_SEARCH_ROWS, len(sheet.rows) - 1)):
        if animal_columns(sheet.rows[at]) and (joined := _joined(sheet.rows[at], sheet.rows[at + 1])):
            return replace(sheet, rows=[*sheet.rows[:at], joined, [""] * len(joined), *sheet.rows[at + 2 :]])
    return sheet


def _joined(upper: Sequence[object], lower: Sequence[object]) -> list[object] | None:
    if not any(map(is_head, lower)) or any(not isinstance(cell, str) or is_animal(cell) for cell in lower):
        return None
    joined: list[object] = []
    over: object = ""
    for top, under in zip_longest(upper, lower, fillvalue=""):
        over = over if top == "" else top
        if under in ("", top):
            joined.append(top)
        elif stage_of(over):
            joined.append(f"{over} {under}")
        else:
            return None
    return joined


def names_its_animals(cells: Sequence[object]) -> bool:
    """Whether a header has a column for each animal, and nothing else but a place and a total."""
    filled = [cell for cell in cells if cell != ""]
    others = [cell for cell in filled if not is_animal(cell)]
    return len(filled) > max(1, len(others)) and all(is_a_place(cell) or words_of(cell) == "total" for cell in others)
