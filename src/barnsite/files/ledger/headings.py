"""What a table's headings mean: barnsite's guess for each, unless the county has said."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import TypeAlias

from barnsite.core.words import fold
from barnsite.files.ledger.captions import caption_of, is_only_a_caption
from barnsite.files.ledger.columns import ALLOCATIONS, CONTRACTS, EVENTS, OF_A_PAYMENT, OTHER_MONEY, Names
from barnsite.files.tables.rows import OTHER_SCALE

Meanings: TypeAlias = dict[int, str]
"""barnsite's column at each position that is read."""

_SHORTENED = [
    (re.compile(short, re.IGNORECASE), whole)
    for short, whole in [(r"\bamt\b", "amount"), (r"\best\b", "estimated"), (r"\b(pmt|pymt)\b", "payment")]
] + [(re.compile(r"#|\b(number|num|nbr)\b", re.IGNORECASE), " no")]
_ORDINAL = re.compile(r"(?i)(#|\bno\.?)? ?(?<!\d)\d(st|nd|rd|th)?\b|\b(first|second|third|fourth|partial|final)\b")
_IN_A_PRACTICES_ROW = {"date": "paid_on", "amount_usd": "paid_usd", "id": "check"}
_IN_A_PAYMENTS_ROW = {"paid_on": "date", "paid_usd": "amount_usd"}


class TableKind(Enum):
    CONTRACTS = "contracts"
    EVENTS = "payments"
    ALLOCATIONS = "allocations"


NAMES: dict[TableKind, Names] = {
    TableKind.CONTRACTS: CONTRACTS,
    TableKind.EVENTS: EVENTS,
    TableKind.ALLOCATIONS: ALLOCATIONS,
}
REQUIRED = {
    TableKind.CONTRACTS: ("contract", "signed_on"),
    TableKind.EVENTS: ("contract", "date", "amount_usd"),
    TableKind.ALLOCATIONS: ("allocated_usd",),
}


def in_kind(column: str, kind: TableKind) -> str | None:
    """The column as this kind of table has it, if it does."""
    names = NAMES[kind]
    twins = _IN_A_PRACTICES_ROW if kind is TableKind.CONTRACTS else _IN_A_PAYMENTS_ROW
    return column if column in names else twins[column] if twins.get(column) in names else None


def _spelt_out(heading: str) -> str:
    for short, whole in _SHORTENED:
        heading = short.sub(whole, heading)
    return heading


class Glossary:
    """The usual headings, and the county's `own`, which outrank them."""

    def __init__(self, own: Names) -> None:
        self._usual = {
            kind: {fold(_spelt_out(other)): column for column, others in names.items() for other in (*others, column)}
            for kind, names in NAMES.items()
        }
        self._own = {
            kind: {
                fold(_spelt_out(heading)): found
                for column, headings in own.items()
                for heading in headings
                if (found := in_kind(column, kind))
            }
            for kind in NAMES
        }

    def column(self, heading: str, kind: TableKind) -> str | None:
        """A heading may add a remark in brackets, or say which of several payments it is about."""
        usual, whole = self._usual[kind], _spelt_out(heading[:200])
        for text in (fold(whole), fold(whole.partition("(")[0])):
            if column := self._own[kind].get(text) or usual.get(text):
                return column
        if kind is TableKind.ALLOCATIONS:
            caption = caption_of(whole)
            return "allocated_usd" if (caption.fund or caption.year) and is_only_a_caption(whole) else None
        column = usual.get(fold(_spelt_out(_ORDINAL.sub("", heading[:200]))))
        return column if kind is TableKind.CONTRACTS and column in OF_A_PAYMENT else None

    def meanings(self, headings: Sequence[str], kind: TableKind, chosen: Mapping[int, str | None]) -> Meanings:
        """A column that was `chosen` for one heading is guessed for no other. None was chosen not to be read."""
        settled = {
            position: found for position, column in chosen.items() if column and (found := in_kind(column, kind))
        }
        taken = set(settled.values()) - {*OF_A_PAYMENT, *OTHER_MONEY, "allocated_usd"}
        guessed = {
            position: column
            for position, heading in enumerate(headings)
            if heading and position not in chosen and (column := self.column(heading, kind)) and column not in taken
        }
        in_dollars = {column for position, column in guessed.items() if not OTHER_SCALE.search(headings[position])}
        kept = {
            position: column
            for position, column in guessed.items()
            if column not in in_dollars or not OTHER_SCALE.search(headings[position])
        }
        return dict(sorted((kept | settled).items()))

    def known(self, headings: Sequence[str]) -> set[str]:
        """The columns of contracts or of payments that these headings could be."""
        kinds = (TableKind.CONTRACTS, TableKind.EVENTS)
        found = (next(filter(None, (self.column(text, kind) for kind in kinds)), "") for text in headings if text)
        return set(filter(None, found))

    def kind(self, headings: Sequence[str], chosen: Mapping[int, str | None]) -> TableKind | None:
        """What the table holds or, if it lacks a column, what it comes nearest to holding."""
        contracts, events, funds = ({*self.meanings(headings, kind, chosen).values()} for kind in TableKind)
        if "signed_on" in contracts:
            return TableKind.CONTRACTS
        if "contract" in events and {"date", "amount_usd"} <= events:
            return TableKind.EVENTS
        if "contract" not in contracts and "allocated_usd" in funds and not {"date", "check"} & events:
            return None if {"landowner", "practice"} & contracts else TableKind.ALLOCATIONS
        if {"contract", "landowner"} & contracts and {"grant_usd", "eligible_cost_usd"} & contracts:
            return TableKind.CONTRACTS
        if {"date", "amount_usd"} <= events or ("contract" in events and {"date", "amount_usd", "check"} & events):
            return TableKind.EVENTS
        return TableKind.CONTRACTS if "contract" in contracts and len(contracts) > 1 else None
