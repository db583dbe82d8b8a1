"""The books of law as a reader browses them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

from barnsite.core.errors import refusal
from barnsite.core.findings import Basis
from barnsite.core.messages import in_files
from barnsite.core.words import fold, listed, quoted
from barnsite.law import citations
from barnsite.law.books import BOOKS, BookName, book
from barnsite.law.entries import Provision, Reading, Value

_SECTION = re.compile(r"\d\d\.\d\d")


@dataclass(frozen=True, slots=True)
class Article:
    """All that the books hold on one citation."""

    versions: list[Provision]
    values: list[Value[Any]]
    readings: list[Reading]
    beneath: list[Provision]
    """The paragraphs under it, each in its latest version."""


def provisions(names: Iterable[BookName] = BOOKS) -> list[Provision]:
    """Every version of every provision, book by book in printed order."""
    return [provision for name in names for provision in sorted(book(name).provisions, key=_order)]


def matches(provision: Provision, search: str) -> bool:
    """Whether a provision stands under the citation that was searched for, or holds all the words."""
    if _SECTION.search(search):
        return citations.mentions(provision.cite, search)
    text = f"{provision.cite} {provision.summary}".casefold()
    return all(word in text for word in search.casefold().split())


def article(typed: str) -> Article:
    """The entry for a citation as somebody typed it, or for the id of a value."""
    everything = provisions()
    values = [value for name in BOOKS for value in book(name).values]
    cites = dict.fromkeys(provision.cite for provision in everything)
    by_id = (value.cite for value in values if fold(typed) in (fold(value.id), fold(value.id.partition(".")[0])))
    cite = citations.find(typed, cites) or next(by_id, None)
    if cite is None:
        similar = citations.similar(typed, cites)
        hint = (
            f" Did you mean {listed(similar, 'or')}?" if similar else in_files(" `barnsite law list` shows them all.")
        )
        raise refusal("", f"{quoted(typed)} is no provision that barnsite holds." + hint)
    latest = {provision.cite: provision for provision in everything if citations.is_within(provision.cite, cite)}
    return Article(
        versions=[provision for provision in everything if provision.cite == cite],
        values=[value for value in values if value.cite == cite],
        readings=[reading for name in BOOKS for reading in book(name).readings if reading.cite == cite],
        beneath=[provision for provision in latest.values() if provision.cite != cite],
    )


def _order(entry: Basis) -> tuple[object, date]:
    return citations.printed_order(entry.cite), entry.since or date.min
