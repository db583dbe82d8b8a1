"""A user's record of recalled law that they checked against the printed text."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Annotated, Any, Literal

from barnsite.core.facts import Unknown
from barnsite.core.findings import Basis, Grade, Signature
from barnsite.core.schema import (
    Block,
    Choice,
    Conflict,
    Day,
    Document,
    Feet,
    Maybe,
    Number,
    Several,
    Text,
    ask,
    repeated_ids,
    require,
)
from barnsite.core.words import quoted, suggestion
from barnsite.law.books import BOOKS, book
from barnsite.law.entries import Provision, Value


def recalled() -> dict[str, Basis]:
    """Everything that can be confirmed, by its id."""
    entries = (entry for name in BOOKS for entry in (*book(name).provisions, *book(name).values))
    return {entry.id: entry for entry in entries if entry.grade is Grade.RECALLED}


class Signed(Block):
    by: Text = require("Who checked it against the printed text?")
    on: Day = require("When was it checked?")


class Confirmation(Signed):
    id: Text = require("The value's id or the provision's citation, as `barnsite law export` lists it.")
    value: Maybe[Number] = ask("For a value: the number that the printed text gives.")
    wording: Maybe[Text] = ask("For a provision that differs from the summary: what the printed text says.")

    def conflicts(self) -> Iterator[Conflict]:
        entries = recalled()
        entry = entries.get(self.id)
        if entry is None:
            yield (("id",), f"{quoted(self.id)} is nothing that barnsite recalls. {suggestion(self.id, entries)}")
        elif isinstance(entry, Value) and isinstance(self.value, Unknown):
            yield ("value",), f"Give the printed number. barnsite recalls {entry.shown}."
        elif isinstance(entry, Value) and not isinstance(self.wording, Unknown):
            yield ("wording",), "This is a number, so it takes a value and no wording."
        elif isinstance(entry, Provision) and not isinstance(self.value, Unknown):
            yield ("value",), "This is a provision, so it takes no value. Give its wording if it differs."

    def applied_to(self, entry: Basis) -> Any:
        """The entry as the user found it in print."""
        if isinstance(entry, Value) and isinstance(self.value, Decimal):
            signature = Signature(self.by, self.on, corrected=self.value != entry.amount)
            return replace(entry, amount=self.value, confirmed=signature)
        if isinstance(self.wording, str):
            return replace(entry, summary=self.wording, confirmed=Signature(self.by, self.on, corrected=True))
        return replace(entry, confirmed=Signature(self.by, self.on))


class ChartRow(Signed):
    density: Annotated[Literal["low", "high"], Choice()] = require("The column of Chart 1.")
    from_ft: Feet = require("The row's first distance.")
    to_ft: Feet = require("The row's last distance.")
    score: Number = require("The separation score.")

    def conflicts(self) -> Iterator[Conflict]:
        if self.to_ft < self.from_ft:
            yield ("to_ft",), "The row ends before it starts."


class Confirmations(Document):
    """Recalled law, confirmed or corrected from the printed text."""

    FORMAT = "barnsite-confirmations/1"

    confirmed: Several[Confirmation] = ask("Recalled values and provisions that were checked.", ())
    chart_rows: Several[ChartRow] = ask("Rows of worksheet 2's Chart 1 that barnsite lacks.", ())

    def conflicts(self) -> Iterator[Conflict]:
        yield from repeated_ids("confirmed", self.confirmed)
