"""One practice of a contract, with its cost and the other money that goes to it."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Annotated, Literal, TypeAlias

from pydantic import model_validator

from barnsite.core.facts import known_or
from barnsite.core.messages import choice, in_files
from barnsite.core.money import Money
from barnsite.core.schema import (
    OR_NONE,
    Acres,
    Block,
    Choice,
    Conflict,
    Day,
    Dollars,
    Flag,
    Maybe,
    Number,
    OrNone,
    Pounds,
    Several,
    Text,
    Tons,
    ask,
    require,
)
from barnsite.core.words import listed, number, upper_first
from barnsite.costshare.documents.conditions import PracticeConditions
from barnsite.costshare.documents.values import FundName, Giver, PracticeKey, Year, Years
from barnsite.costshare.practices import NAMES, NOTHING_TO_MAINTAIN, VARIANTS, id_in_words
from barnsite.costshare.units import with_its_unit_apart

Variant: TypeAlias = Literal[
    "single_terminated", "single_not_terminated", "multi_species", "new_plan", "silurian_update", "field_strips"
]
BarredCost: TypeAlias = Literal["wpdes_compliance", "permit_fees", "other"]


RESULTS = ("units_installed", "unit", "phosphorus_lb", "nitrogen_lb", "sediment_tons")
"""What a practice achieved. Its installation may give these too."""
OF_ONE_FUND = ("id", "tops_up", "fund", "grant_year", "grant_usd", "first_grant_usd")
"""The keys in which a practice that tops up another may differ from it."""


class Funding(Block):
    source: Giver = require(
        "Whose money is it?", hint=choice("dnr_runoff", "A runoff grant") + " is DNR's under s. 281.65 or 281.66."
    )
    amount_usd: Maybe[Dollars] = ask("How much does this source pay toward the practice?")
    name: Text = ask("The program or the giver.", "")
    same_costs: Maybe[Flag] = ask(
        "Does it reimburse the very costs that this grant reimburses?",
        hint="No, if the two pay different bills or different shares of them.",
    )
    source_checked: Flag = ask(
        "Have you checked with the giver whose money it is?", False, hint="This is needed only if barnsite asks."
    )


class Crep(Block):
    riparian_acres: Maybe[Acres] = ask("How many acres of riparian land are taken out of production?")
    qualified: Maybe[Flag] = ask("Does the landowner qualify for the CREP-equivalent under s. ATCP 50.08(4)?")
    amount_usd: Maybe[Dollars] = ask("What would CREP pay for this land?")


class LandownerWork(Block):
    installs: Flag = ask("Does the landowner install the practice?", True, hint="No, if the work is only maintenance.")
    approved: Maybe[Flag] = ask("Has the committee approved the landowner's installing it?")
    competent: Maybe[Flag] = ask("Is the landowner competent to install it?")
    as_cheap: Maybe[Flag] = ask("Can the landowner install it at least as cheaply as available contractors?")
    qualified_bid: Maybe[Flag] = ask("Did the landowner submit a qualified bid?")
    cost_shared: Flag = ask("Is the value of the landowner's work part of the eligible cost?", True)
    invoice: Maybe[Flag] = ask("Has the landowner submitted a detailed invoice or estimate for the work?")


class Easement(Block):
    years: OrNone[Years] = ask("For how many years does the easement run?", hint="Write none if it has no end.")
    consistent: Maybe[Flag] = ask("Are the easement's terms consistent with the contract?")
    shown_before_signing: Maybe[Flag] = ask("Was the landowner given the easement before signing the contract?")


class Practice(Block):
    id: Text = require("A short name of your own, by which events refer to this practice.")
    practice: Maybe[PracticeKey] = ask("Which practice is it?", hint=in_files("Give its key, name or section number."))
    eligible_cost_usd: Maybe[Dollars] = ask("What is the eligible cost of installing and maintaining it?")
    grant_usd: Maybe[Dollars] = ask("What does the county award?", hint="Leave it empty for the maximum.")
    required_for_compliance: Maybe[Flag] = ask(
        "Must the landowner install it to meet ss. NR 151.02 to 151.08 (before June 2024, any performance standard)?"
    )
    other_funding: Maybe[Several[Funding]] = ask("What other money goes toward it?", hint=OR_NONE)
    barred_costs: Maybe[Several[Annotated[BarredCost, Choice()]]] = ask(
        "Does the cost include WPDES compliance, permit fees or any other that s. ATCP 50.40(3)(b) bars?", hint=OR_NONE
    )
    fund: Maybe[FundName] = ask(
        "Which fund pays for it?", hint=in_files("DATCP's bond or seg, or one of the funds in the rate schedule.")
    )
    tops_up: Text | None = ask(
        "If this is a second fund's part of another practice, which practice?",
        None,
        hint=in_files("Give its id. The cost and all other facts of the work are taken from there."),
    )
    grant_year: Maybe[Year] = ask("From which year's allocation?", hint="Leave it empty for the year of signing.")
    maintenance_years: Maybe[Years] = ask("For how many years does the contract require it to be maintained?")

    variant: Maybe[Annotated[Variant, Choice()]] = ask(
        "Which kind is it?",
        hint="A cover crop is single terminated, single not terminated or multi-species; "
        "a nutrient plan is a new plan or a Silurian update.",
    )
    acres: Maybe[Acres] = ask("On how many acres?")
    years: Maybe[Years] = ask("For how many years is it paid?")
    silurian_area: Maybe[Flag] = ask("Is the land in an area under the Silurian bedrock standards of s. NR 151.075?")
    field_acres: Maybe[Acres] = ask("For conservation cover, how many acres are in the whole field?")
    habitat_only: Maybe[Flag] = ask(
        "Is habitat the cover's only purpose, with the other resource concerns already met?"
    )
    soil_rental_usd: Maybe[Dollars] = ask(
        "What is the county's average Conservation Reserve Program (CRP) soil rental rate, an acre a year?"
    )
    old_site_fix_usd: Maybe[Dollars] = ask("What would it cost to fix the water quality problems at the old site?")
    transport_usd: OrNone[Dollars] = ask("How much of the eligible cost is for transporting livestock?", hint=OR_NONE)

    nr151_code: Text | None = ask("Its NR 151 code, for the reimbursement request.", None)
    watershed: Text | None = ask("Its watershed's code, if that is not the contract's.", None)
    units_installed: Number | None = ask("How many units were installed?", None)
    unit: Text | None = ask("What is the unit?", None, hint="Such as feet, acres or wells.")
    phosphorus_lb: Pounds | None = ask("How much phosphorus does it keep out of the water in a year?", None)
    nitrogen_lb: Pounds | None = ask("How much nitrogen does it keep out of the water in a year?", None)
    sediment_tons: Tons | None = ask("How much sediment does it keep out of the water in a year?", None)

    project_cost_usd: Dollars | None = ask("The project's whole cost, where it is more than the eligible cost.", None)
    county_staff_usd: Dollars | None = ask("The part of the eligible cost that is the county's own staff time.", None)
    engineering_usd: Dollars | None = ask("The part of the eligible cost that is outside engineering.", None)
    low_bid_usd: Dollars | None = ask("The low bid, where the county bases its grant on that.", None)
    first_grant_usd: Dollars | None = ask("The award as it was signed, if it was cut and no entry gives the cut.", None)
    actual_cost_usd: Dollars | None = ask("What the finished work cost by its bills, where no entry gives that.", None)
    certified_on: Day | None = ask("The day on which the finished work was certified, where no entry gives it.", None)
    landowner_paid_on: Day | None = ask("The day by which the landowner had paid for the finished work.", None)
    item: Text = ask("Its item in the rate schedule, where the schedule has several for the practice.", "")
    quantity: Maybe[Number] = ask("How many of the rate schedule's units does it come to?")

    separate_work: Maybe[Flag] = ask(
        "If another practice is of the same kind, and of the same cost or award, is this other work?"
    )
    includes_nutrient_plan: Flag = ask("Does a practice other than nutrient management include such a plan?", False)
    toward_installation: Flag = ask("For other assistance: no, if it does not go toward installing a practice.", True)
    replaces_damage_by: Annotated[Literal["natural_causes", "other_causes"], Choice()] | None = ask(
        "If it replaces a cost-shared practice, what damaged that?",
        None,
        hint="Either "
        + choice("natural_causes")
        + " beyond the landowner's control, or "
        + choice("other_causes")
        + ".",
    )
    conditions: PracticeConditions | None = ask("The conditions of the practice's own section in subch. VIII.", None)
    crep: Crep | None = ask("A claim to the CREP-equivalent payment for retired riparian land.", None)
    landowner_work: LandownerWork | None = ask("Work that the landowner does personally.", None)
    easement: Easement | None = ask("An easement on land that is taken out of production.", None)

    _unit_apart = model_validator(mode="before")(with_its_unit_apart)

    @property
    def name(self) -> str:
        return NAMES[self.practice] if isinstance(self.practice, str) else "Practice"

    @property
    def has_upkeep(self) -> bool:
        """Whether it leaves something standing that must be maintained for years."""
        return isinstance(self.practice, str) and self.practice not in NOTHING_TO_MAINTAIN

    @property
    def short_name(self) -> str:
        """Its id, for a message."""
        return choice(self.id, id_in_words(self.id, known_or(self.practice, None)))

    def year_of_funds(self, signing: date) -> int:
        return known_or(self.grant_year, signing.year)

    def conflicts(self) -> Iterator[Conflict]:
        if isinstance(self.practice, str) and isinstance(self.variant, str):
            variants = VARIANTS.get(self.practice, ())
            if self.variant not in variants:
                cure = "Use " + listed(map(choice, variants), "or") + "." if variants else "Leave it out."
                yield (
                    ("variant",),
                    upper_first(choice(self.variant)) + " is no kind of " + choice(self.practice) + ". " + cure,
                )
        if isinstance(self.acres, Decimal) and known_or(self.field_acres, self.acres) < self.acres:
            yield ("field_acres",), f"The whole field cannot be smaller than the practice's {number(self.acres)} acres."
        if (cost := known_or(self.eligible_cost_usd, None)) is None:
            return
        for key in ("transport_usd", "county_staff_usd", "engineering_usd"):
            if isinstance(part := getattr(self, key), Money) and part > cost:
                yield (key,), f"This is a part of the eligible cost, so it cannot be more than {cost}."
        if self.project_cost_usd is not None and self.project_cost_usd < cost:
            yield ("project_cost_usd",), f"The whole project cannot cost less than its eligible part, {cost}."
