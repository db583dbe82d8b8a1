"""The animals that a name or a description speaks of. They may raise a question, and they decide nothing."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import takewhile

from barnsite.siting.documents.animals import rows_meant
from barnsite.siting.structure_names import kind_called, years_in

OF_A_HEAD_COUNT = re.compile(r"head|hd|stalls?|freestalls?|cows?|heifers?|calves|steers?")
_TOKEN = re.compile(r"(?<![\w.,#$-])\d{1,3}(?:,?\d{3}){0,2}(?![.,]?\d)|[^\W\d_]+(?:['\u2019]s)?|\S")
"""A number that may be a count, a word, or any other mark."""
_NO_ANIMALS = re.compile(
    r"\d[\d,]*(?: \w+){1,3} (?:(?:a|per|each) year|annually)|\d ?(?:x|by) ?\d[\d,]*"
    r"|\b\w+ (?:creek|river|lake|ridge|valley|hollow)\b"
)
"""What passes through in a year, the sides of a barn, and a place such as Duck Creek."""
_LONGEST_NAME = 3
_NOUNS_OF_THE_YOUNG = {"pig_under_55": ("pig",), "beef_calf": ("calf", "cattle")}
"""On a farm with such young stock, a `finishing barn` is one for finishing pigs or cattle."""


@dataclass(frozen=True, slots=True)
class NamedAnimals:
    rows: tuple[str, ...]
    """The rows of worksheet 1 that may be meant. There are none in `500 stalls`."""
    head: int | None


def animals_in(text: str, kept: Collection[str]) -> Iterator[NamedAnimals]:
    words = _TOKEN.findall(_NO_ANIMALS.sub(";", text.casefold()).replace("_", " "))
    words = [word for word in words if word not in ("-", "of")]
    at = 0
    while at < len(words):
        head, is_counted = _count(words[at]), False
        at += head is not None
        if head is not None and at < len(words) and OF_A_HEAD_COUNT.fullmatch(words[at]):
            is_counted = True
            at += not rows_meant(words[at])
        rows, length = _name_at(words[at : at + _LONGEST_NAME], kept)
        at += length or head is None
        if head and rows:
            rows, at = _counted_together(rows, words, at, kept)
        if rows or is_counted:
            yield NamedAnimals(rows, head)


def _counted_together(
    rows: tuple[str, ...], words: list[str], at: int, kept: Collection[str]
) -> tuple[tuple[str, ...], int]:
    """The rows that share the count in `900 cows and heifers`, and where they end. Heifers may include calves."""
    while words[at : at + 1] in ([","], ["and"], ["&"]):
        more, length = _name_at(words[at + 1 : at + 1 + _LONGEST_NAME], kept)
        rows, at = (*rows, *more), at + 1 + length
    calves = ("dairy_calf",) if any(row in kept and row in rows_meant("dairy heifers") for row in rows) else ()
    return tuple(dict.fromkeys((*rows, *calves))), at


def _count(word: str) -> int | None:
    """A `2019 heifer barn` is named for its year, and `barn 2 heifers` has the number of the barn."""
    digits = word.replace(",", "")
    is_a_year = bool(years_in(word)) and not word.endswith("00")
    return int(digits) if digits.isdecimal() and len(digits) > 1 and not is_a_year else None


def _name_at(words: list[str], kept: Collection[str]) -> tuple[tuple[str, ...], int]:
    """The rows for the longest animal name that begins these words, and its length. A `feedlot` is a place."""
    words = list(takewhile(lambda word: word.isalpha() and not kind_called(word), words))
    for length in range(len(words), 0, -1):
        if rows := rows_meant(" ".join(words[:length])):
            return rows, length
    nouns = (noun for young, nouns in _NOUNS_OF_THE_YOUNG.items() if young in kept for noun in nouns)
    stages = (rows_meant(f"{word} {noun}") for noun in nouns for word in words[:1])
    rows = tuple(rows[0] for rows in stages if len(rows) == 1)
    return rows, min(len(rows), 1)
