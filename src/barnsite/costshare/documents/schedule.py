"""A county's own schedule of the highest costs that it accepts."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import Unknown
from barnsite.core.schema import Block, Conflict, Document, Dollars, Several, Text, ask, repeated_ids, require
from barnsite.core.words import fold
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.documents.values import PracticeKey


class UnitCost(Block):
    practice: PracticeKey = require("Which practice?")
    item: Text = ask("The item's name, where the practice has several.", "")
    cost_usd: Dollars = require("The highest cost that the county accepts for one unit.")
    per: Text = require("The unit: acre, acre-year, or any other, such as foot or well.")

    def label(self) -> str:
        return f"{self.practice} {self.item}".strip()

    def units_in(self, practice: Practice) -> Decimal | Unknown:
        if isinstance(practice.quantity, Unknown) and fold(self.per) in ("acre", "acreyear"):
            return practice.acres if fold(self.per) == "acre" else practice.acres * practice.years
        return practice.quantity


class RateSchedule(Document):
    """The typical or maximum costs on which a county bases its grants, under s. ATCP 50.40(16)(a)."""

    FORMAT = "barnsite-rates/1"

    name: Text = ask("What is the schedule called?", "")
    costs: Several[UnitCost] = ask("The highest cost that the county accepts for each practice.", ())

    def conflicts(self) -> Iterator[Conflict]:
        yield from repeated_ids("costs", self.costs)

    def cost_of(self, practice: Practice) -> UnitCost | None:
        costs = self.costs_of(practice)
        if len(costs) == 1 and not practice.item:
            return costs[0]
        return next((cost for cost in costs if fold(cost.item) == fold(practice.item)), None)

    def costs_of(self, practice: Practice) -> list[UnitCost]:
        return [cost for cost in self.costs if cost.practice == practice.practice]
