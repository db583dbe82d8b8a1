"""The entries of a book of law: provisions, values and readings."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Any, Generic, TypeVar, cast

from barnsite.core.days import BareYear, on_that_day
from barnsite.core.facts import Truth, Unknown, missing
from barnsite.core.findings import Basis, Topic
from barnsite.core.words import long_date, number

Amount = TypeVar("Amount", Decimal, date)

COMPARATORS: dict[str, Callable[[Any, Any], bool]] = {
    "at_least": operator.ge,
    "more_than": operator.gt,
    "at_most": operator.le,
    "less_than": operator.lt,
    "before": operator.lt,
    "on_or_before": operator.le,
    "on_or_after": operator.ge,
}

_LEGISLATURE = "https://docs.legis.wisconsin.gov"


def link(cite: str) -> str:
    """The address of a cited paragraph on the Legislature's site."""
    if cite.startswith("ATCP 51 App. "):
        return f"{_LEGISLATURE}/code/admin_code/atcp/020/51_{cite.removeprefix('ATCP 51 App. ')[0].lower()}"
    if cite.startswith("Wis. Stat. "):
        return f"{_LEGISLATURE}/document/statutes/{cite.removeprefix('Wis. Stat. ')}"
    return f"{_LEGISLATURE}/document/administrativecode/{cite.replace(' ', '%20')}"


class Treatment(StrEnum):
    """What barnsite does with a provision."""

    COMPUTED = "computed"
    ATTESTED = "attested"
    INFORMATIONAL = "informational"


@dataclass(frozen=True, kw_only=True)
class Provision(Basis):
    """A paragraph of law, paraphrased. Its id is its citation."""

    topic: Topic
    treatment: Treatment
    conditions: str = ""
    """What it asks that barnsite does not test, for a note beside a review. The summary ends with it."""

    @property
    def reworded(self) -> bool:
        """Whether a user found the printed text to differ, so that the rule's logic may not follow it."""
        return self.confirmed is not None and self.confirmed.corrected


@dataclass(frozen=True, kw_only=True)
class Value(Basis, Generic[Amount]):
    """A legal number or date, with the comparator that its paragraph gives it."""

    amount: Amount
    unit: str = ""
    comparator: str | None = None

    def holds_for(self, fact: Amount | BareYear | Unknown, *, limit: Amount | Unknown | None = None) -> Truth:
        """Whether `fact` stands to this value, or to a `limit` derived from it, as the comparator says."""
        if self.comparator is None:
            raise TypeError(f"{self.id} has no comparator")
        if isinstance(fact, BareYear):
            return on_that_day(fact, lambda day: cast("Value[Any]", self).holds_for(day, limit=limit))
        bound = self.amount if limit is None else limit
        if isinstance(fact, Unknown) or isinstance(bound, Unknown):
            return missing(fact, bound)
        return COMPARATORS[self.comparator](fact, bound)

    @property
    def is_minimum(self) -> bool:
        """Whether facts above it hold, as with a setback, and not facts below it, as with a zone around a stream."""
        return self.comparator in ("at_least", "more_than", "on_or_after")

    @property
    def shown(self) -> str:
        if isinstance(self.amount, date):
            return long_date(self.amount)
        digits = number(self.amount, 4)
        if self.unit.startswith("dollars"):
            cents = f"{self.amount:,.2f}" if self.amount % 1 else digits
            return f"${cents}{self.unit.removeprefix('dollars')}"
        return f"{digits}%" if self.unit == "%" else f"{digits} {self.unit}".strip()


@dataclass(frozen=True, slots=True)
class Reading:
    """How the project reads a passage that leaves room for doubt."""

    id: str
    cite: str
    text: str
