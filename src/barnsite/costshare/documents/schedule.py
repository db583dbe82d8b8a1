"""What a county sets for itself: the highest costs that it accepts, its funds, and its rules for maintenance."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from barnsite.core.facts import Unknown
from barnsite.core.schema import Block, Conflict, Document, Dollars, Several, Text, ask, repeated_ids, require
from barnsite.core.words import fold
from barnsite.costshare.documents.fund import CountyFund
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.documents.values import PracticeKey, Years
from barnsite.costshare.units import ACRES, acre_years, is_by_the_acre, unit_called


class UnitCost(Block):
    practice: PracticeKey = require("Which practice?")
    item: Text = ask("The item's name, where the practice has several.", "")
    cost_usd: Dollars = require("The highest cost that the county accepts for one unit.")
    per: Text = require("The unit: acre, acre-year, or any other, such as foot or well.")

    def label(self) -> str:
        return f"{self.practice} {self.item}".strip()

    @property
    def unit(self) -> str:
        return unit_called(self.per) or self.per

    def units_in(self, practice: Practice, first_years: Sequence[Decimal] = ()) -> Decimal | Unknown:
        acres, years = practice.acres, practice.years
        if not (isinstance(practice.quantity, Unknown) and is_by_the_acre(self.per)):
            return practice.quantity
        if self.unit == ACRES:
            return acres
        if isinstance(acres, Unknown) or isinstance(years, Unknown):
            return acres * years
        return acre_years(acres, years, first_years)


class RateSchedule(Document):
    """The typical or maximum costs on which a county bases its grants, under s. ATCP 50.40(16)(a), and its funds."""

    FORMAT = "barnsite-rates/1"

    name: Text = ask("What is the schedule called?", "")
    costs: Several[UnitCost] = ask("The highest cost that the county accepts for each practice.", ())
    funds: Several[CountyFund] = ask("The county's own funds and the other grants that it pays from.", ())
    maintenance_years: Years | None = ask(
        "For how many years must a practice be maintained, where barnsite knows no period in the rule?",
        None,
        hint="It is not used for annual cropping, for closing a well or a manure storage, or for verifying bedrock.",
    )
    inspect_every_years: Years | None = ask(
        "How many years may pass between two maintenance inspections?",
        None,
        hint="If this is empty, one inspection falls due, in the last year of maintenance.",
    )

    def conflicts(self) -> Iterator[Conflict]:
        yield from repeated_ids("costs", self.costs)
        yield from repeated_ids("funds", self.funds)

    def period_for(self, practice: Practice) -> int | None:
        return self.maintenance_years if practice.has_upkeep else None

    def fund_named(self, name: str) -> CountyFund | None:
        return next((fund for fund in self.funds if fold(fund.name) == fold(name)), None)

    def with_fund(self, fund: CountyFund) -> "RateSchedule":
        """With these terms in place of the fund's own."""
        return self.but(funds=tuple(fund if each.name == fund.name else each for each in self.funds))

    def cost_of(self, practice: Practice) -> UnitCost | None:
        costs = self.costs_of(practice)
        if len(costs) == 1 and not practice.item:
            return costs[0]
        return next((cost for cost in costs if fold(cost.item) == fold(practice.item)), None)

    def costs_of(self, practice: Practice) -> list[UnitCost]:
        return [cost for cost in self.costs if cost.practice == practice.practice]
