"""A user's record of recalled law that they checked against the printed text."""

from calendar import month_name, monthrange
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import ValidationInfo, field_validator

from barnsite.core.facts import Unknown
from barnsite.core.findings import Basis, Grade, Signature
from barnsite.core.messages import in_files, mention
from barnsite.core.parsers import parse_date, parse_number
from barnsite.core.schema import (
    Block,
    Choice,
    Conflict,
    Day,
    Document,
    Feet,
    Maybe,
    Number,
    Parsed,
    Several,
    Text,
    ask,
    repeated_ids,
    require,
)
from barnsite.core.words import number, quoted, suggestion
from barnsite.law.books import BOOKS, book
from barnsite.law.entries import Value
from barnsite.law.printed import parse_printed

Density: TypeAlias = Literal["low", "high"]
Span: TypeAlias = tuple[Decimal, Decimal]
"""The first and last distance of a row of Chart 1."""
NOT_YET = "This day has not come yet."
_DAYS_IN = {month_name[month]: monthrange(2001, month)[1] for month in range(1, 13)}
"""A day of each year is a value whose unit is its month."""
_FAR = Decimal("1.5")
"""A figure that is more than this many times the recalled one, or the other way round, is more likely a slip."""


@cache
def entries() -> dict[str, Basis]:
    """Every provision and value by its id: its recalled version if it has one."""
    every = [entry for name in BOOKS for entry in (*book(name).provisions, *book(name).values)]
    return {entry.id: entry for entry in sorted(every, key=lambda entry: entry.grade is Grade.RECALLED)}


def recalled() -> dict[str, Basis]:
    """Everything that can be confirmed, by its id."""
    return {id_: entry for id_, entry in entries().items() if entry.grade is Grade.RECALLED}


def entry_named(entry: Basis) -> str:
    """A reference to a value or a provision, for a message. A provision's id is its citation."""
    return mention(entry.id, f"“{entry.summary}”") if isinstance(entry, Value) else entry.id


def not_recalled(typed: str) -> str:
    """The message for an id that names no entry."""
    hint = suggestion(typed, map(entry_named, recalled().values()))
    return f"{quoted(typed)} is not the id of any law that barnsite recalls. " + hint


def known_spans(density: Density) -> list[Span]:
    """The rows that barnsite has in one column of Chart 1, nearest first."""
    table = f"separation_{density}."
    ends = (value.id.removeprefix(table).split("-") for value in book("siting").values if value.id.startswith(table))
    return sorted((Decimal(first), Decimal(last)) for first, last in ends)


def _parse_amount(raw: object) -> Decimal | date:
    try:
        return parse_number(raw)
    except ValueError as not_a_number:
        try:
            return parse_date(raw)
        except ValueError:
            raise not_a_number from None


Amount: TypeAlias = Annotated[Decimal | date, Parsed(_parse_amount, {"type": ["number", "string"], "x-kind": "text"})]


class Signed(Block):
    by: Text = require("Who checked it against the printed text?")
    on: Day = require("When was it checked?")


class Confirmation(Signed):
    id: Text = require(
        "The value's id or the provision's citation.", hint=in_files("`barnsite law export` lists them.")
    )
    value: Maybe[Amount] = ask("For a value: the number or date that the printed text gives.")
    wording: Maybe[Text] = ask("For a provision that differs from the summary: what the printed text says.")

    @field_validator("value", mode="before")
    @classmethod
    def _without_its_unit(cls, raw: object, so_far: ValidationInfo) -> object:
        entry = entries().get(so_far.data.get("id", ""))
        return parse_printed(entry, raw) if isinstance(entry, Value) and entry.unit else raw

    def conflicts(self) -> Iterator[Conflict]:
        entry = entries().get(self.id)
        if entry is None:
            yield ("id",), not_recalled(self.id)
        elif mismatch := self._mismatch(entry):
            yield mismatch
        elif entry.firm and self.corrects:  # one that agrees may date from a release in which it was recalled
            yield ("id",), entry_named(entry) + f" is graded {entry.grade}. Only recalled law can be corrected."

    def _mismatch(self, entry: Basis) -> Conflict | None:
        if not isinstance(entry, Value):
            message = "This is a provision, so it takes no value. Give its wording if it differs."
            return None if isinstance(self.value, Unknown) else (("value",), message)
        if isinstance(self.wording, str):
            return ("wording",), "This is a value, so it takes no wording."
        if not isinstance(self.value, type(entry.amount)):
            kind = "date" if isinstance(entry.amount, date) else "number"
            return ("value",), f"Give the printed {kind}. barnsite recalls {entry.shown}."
        if self.value == 0 and entry.amount != 0:
            return ("value",), f"This must be above 0. barnsite recalls {entry.shown}."
        if entry.unit in _DAYS_IN and self.value not in range(1, _DAYS_IN[entry.unit] + 1):
            return ("value",), f"This must be a day of {entry.unit}. barnsite recalls {entry.shown}."
        return None

    @property
    def corrects(self) -> bool:
        """Whether the printed text differs from what barnsite recalls."""
        entry = entries()[self.id]
        return self.value != entry.amount if isinstance(entry, Value) else isinstance(self.wording, str)

    @property
    def query(self) -> str:
        """Why the figure may be mistyped. Empty if it is near the recalled one."""
        entry = entries()[self.id]
        if not (isinstance(entry, Value) and isinstance(self.value, Decimal) and isinstance(entry.amount, Decimal)):
            return ""
        smaller, larger = sorted((self.value, entry.amount))
        typed = replace(entry, amount=self.value).shown
        return f"{typed} is far from the recalled {entry.shown}." if larger > smaller * _FAR else ""

    def applied_to(self, entry: Basis) -> Any:
        """The entry as the user found it in print."""
        signed = replace(entry, confirmed=Signature(self.by, self.on, self.corrects))
        if isinstance(signed, Value):
            return replace(signed, amount=self.value)
        return replace(signed, summary=self.wording) if isinstance(self.wording, str) else signed


class ChartRow(Signed):
    density: Annotated[Density, Choice()] = require("The column of Chart 1.")
    from_ft: Feet = require("The row's first distance.")
    to_ft: Feet = require("The row's last distance.")
    score: Number = require("The separation score.")

    def conflicts(self) -> Iterator[Conflict]:
        if self.to_ft < self.from_ft:
            yield ("to_ft",), "The row ends before it starts."
        elif known := next(filter(self.overlaps, known_spans(self.density)), None):
            cure = "Correct that row's value instead."
            yield ("from_ft",), f"This overlaps the row {span_in_words(known)}, which barnsite has. {cure}"

    @property
    def span(self) -> Span:
        return self.from_ft, self.to_ft

    def overlaps(self, span: Span) -> bool:
        return self.from_ft <= span[1] and span[0] <= self.to_ft


def span_in_words(span: Span) -> str:
    return f"from {number(span[0])} to {number(span[1])} ft"


class Confirmations(Document):
    """Recalled law, confirmed or corrected from the printed text."""

    FORMAT = "barnsite-confirmations/1"

    confirmed: Several[Confirmation] = ask("Recalled values and provisions that were checked.", ())
    chart_rows: Several[ChartRow] = ask("Rows of worksheet 2's Chart 1 that barnsite lacks.", ())

    def conflicts(self) -> Iterator[Conflict]:
        yield from repeated_ids("confirmed", self.confirmed)
        farthest: dict[Density, Span] = {}
        for position, row in sorted(enumerate(self.chart_rows), key=lambda entry: entry[1].span):
            if (nearer := farthest.get(row.density)) and row.overlaps(nearer):
                yield ("chart_rows", position, "from_ft"), f"This overlaps the row {span_in_words(nearer)}."
            else:
                farthest[row.density] = row.span
