"""Figures that were worked out elsewhere and typed in. Each holds only for the facts from which it was worked out."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, TypeAlias

from barnsite.core.facts import Truth, Unknown, unknown
from barnsite.core.findings import Finding, Outcome
from barnsite.core.messages import in_files, say
from barnsite.core.words import listed, number
from barnsite.siting.documents.animals import ANIMAL_NAMES
from barnsite.siting.documents.changed_fact import ChangedFact
from barnsite.siting.documents.distances import FAR
from barnsite.siting.farm import Farm

FactKey: TypeAlias = tuple[str, str]
"""A structure's id or a group's key, which is empty for the whole farm, and the fact's name."""
ADDED = "added"
_NAMES = {
    "spreadsheet_score": "odor score",
    "separation_score": "separation score",
    "barny_p_lb": "BARNY result",
    "storage_need_cuft": "storage need",
    "manure_tons_per_year": "yearly manure",
}
_UNITS = {"barny_p_lb": " lb", "storage_need_cuft": " cu ft", "manure_tons_per_year": " tons"}
_SLACK = Decimal("0.001")
"""A drawing that is only saved again moves by less than this share."""
_MOST_TOLD = 4


@dataclass(frozen=True, slots=True)
class Amount:
    words: str
    value: Decimal | int | Unknown
    unit: str = ""
    worse: Literal["more", "less"] = "more"

    def is_as(self, was: str) -> bool:
        with suppress(ArithmeticError):
            low, high = sorted((Decimal(was), Decimal(str(self.value))))
            return low == high or high <= low * (1 + _SLACK)
        return False

    def harm_since(self, was: str) -> str:
        with suppress(ArithmeticError):
            if not self.is_as(was) and ((now := Decimal(str(self.value))) > Decimal(was)) == (self.worse == "more"):
                earlier = "none" if Decimal(was) == FAR else number(Decimal(was))
                return f"{self.words} went from {earlier} to {number(now)}{self.unit}"
        return ""


@dataclass(frozen=True, slots=True)
class Circumstance:
    words: str
    """A clause that tells of the change."""
    value: str | Truth
    harmless: str | bool | None = None

    def is_as(self, was: str) -> bool:
        return str(self.value) == was

    def harm_since(self, was: str) -> str:
        return "" if self.is_as(was) or self.value == self.harmless else self.words


Fact: TypeAlias = Amount | Circumstance
Facts: TypeAlias = Iterator[tuple[FactKey, Fact]]


@dataclass(frozen=True, slots=True)
class OutsideFigure:
    name: str
    """The last part of its key."""
    of: str
    """Its cluster or its lot, if it has one."""
    key: str
    stated: Decimal
    facts: dict[FactKey, Fact]
    """Those that feed it and are known."""

    @property
    def words(self) -> str:
        figure = f"{_NAMES[self.name]} of {number(self.stated)}{_UNITS.get(self.name, '')}"
        return f"{figure} for {self.of}" if self.of else figure

    def is_that_of(self, change: ChangedFact) -> bool:
        return (change.figure, change.of, f"{change.stated:.2f}") == (self.name, self.of, f"{self.stated:.2f}")

    def trouble(self, changes: tuple[ChangedFact, ...]) -> str:
        """A sentence on the changes that could make it worse. It is empty if there are none."""
        own = ((self.facts.get((each.structure, each.fact)), each.was) for each in changes if self.is_that_of(each))
        if not (harms := [harm for fact, was in own if fact and (harm := fact.harm_since(was))]):
            return ""
        told = harms if len(harms) <= _MOST_TOLD else [*harms[:_MOST_TOLD], "more has changed"]
        return f"The {self.words} was given before {listed(told)}."


def stated_in(block: object, key: str, facts: Facts, of: str = "") -> Iterator[OutsideFigure]:
    """The figure at a key, if it is given."""
    if isinstance(stated := getattr(block, name := key.rpartition(".")[2]), Decimal):
        known = {about: fact for about, fact in facts if not isinstance(fact.value, Unknown)}
        yield OutsideFigure(name, of, key, stated, known)


def unless_outdated(farm: Farm, finding: Finding, figures: Iterable[OutsideFigure]) -> Finding:
    """A finding that rests on a figure gives no pass while that figure is in question."""
    changes = farm.application.changed_since
    for figure in figures if changes and finding.outcome is not Outcome.FAILS else ():
        if trouble := figure.trouble(changes):
            how = in_files("Type the new figure. If this one still holds, take its entries out of changed_since.")
            question = f"Does the {_NAMES[figure.name]} still hold? Confirm it, or give the new one."
            need = unknown(figure.key, question, how)
            finding = finding.but(
                outcome=Outcome.NEEDS_FACTS,
                message=say(finding.message, " ", trouble),
                needs=(*finding.needs, *need.needs),
            )
    return finding


def of_the_herd(farm: Farm) -> Facts:
    if not isinstance(herd := farm.size.herd, Unknown):
        for animal, name in ANIMAL_NAMES.items():
            yield ("", name), Amount(f"the number of {name.replace(',', '', 1)}", herd.get(animal, 0))
