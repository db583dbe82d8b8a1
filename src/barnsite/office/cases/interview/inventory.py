"""The question that lists the structures: the usual ones stand ready, to be confirmed or changed."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import count
from typing import Any

from django.http import QueryDict

from barnsite.core import parsers
from barnsite.core.words import listed
from barnsite.office.cases import outlines
from barnsite.office.cases.interview.projects import STRUCTURES, UsualStructure
from barnsite.office.cases.interview.questions import AnswerError, Prompt, Showing
from barnsite.office.paths import Data, items_at, label_of

_MOST_OF_A_SORT = 20


@dataclass(frozen=True, slots=True)
class InventoryRow:
    structure: UsualStructure
    typed: str


@dataclass(frozen=True, kw_only=True)
class Inventory(Prompt):
    template = "cases/interview/inventory.html"
    usual: Collection[str]

    def context(self, showing: Showing) -> dict[str, Any]:
        listed_ = items_at(showing.data, "structures")
        counts = {
            name: sum(map(sort.is_one, listed_)) if listed_ else int(name in self.usual)
            for name, sort in STRUCTURES.items()
        }
        rows = [
            InventoryRow(sort, str(showing.sent.get(name, "") if showing.sent else counts[name] or ""))
            for name, sort in STRUCTURES.items()
        ]
        first = [row for row in rows if row.typed or not any(counts.values())]
        own = [label_of(each) for each in listed_ if not any(sort.is_one(each) for sort in STRUCTURES.values())]
        return {
            "rows": first,
            "others": [row for row in rows if row not in first],
            "own": own,
            "is_suggested": bool(self.usual) and not listed_,
        }

    def read(self, post: QueryDict, data: Data) -> Data:
        for name, wanted in _counts(post).items():
            data = _with_so_many(data, STRUCTURES[name], wanted)
        if not items_at(data, "structures"):
            raise AnswerError("List at least one structure.")
        return data

    def answer_in(self, data: Data) -> str:
        return listed([label_of(structure) for structure in items_at(data, "structures")])


def _counts(post: QueryDict) -> dict[str, int]:
    counts, faulty = {}, []
    for name in STRUCTURES:
        try:
            counts[name] = parsers.parse_count(str(post.get(name, "")).strip() or 0)
        except ValueError:
            faulty.append(name)
    if faulty := faulty + [name for name, wanted in counts.items() if wanted > _MOST_OF_A_SORT]:
        raise AnswerError(f"Give a whole number from 0 to {_MOST_OF_A_SORT} for: {listed(faulty)}.")
    return counts


def _with_so_many(data: Data, sort: UsualStructure, wanted: int) -> Data:
    """Those that are listed already keep their answers, and the last ones go first."""
    structures = items_at(data, "structures")
    held = [structure for structure in structures if sort.is_one(structure)]
    for surplus in held[wanted:]:
        data = outlines.renamed(data, label_of(surplus), None)
    taken = {label_of(structure).casefold() for structure in structures}
    free = (name for n in count(1) if (name := sort.name if n == 1 else f"{sort.name} {n}") not in taken)
    added = [sort.named(next(free)) for _ in range(wanted - len(held))]
    return data | {"structures": [*(each for each in structures if each not in held[wanted:]), *added]}
