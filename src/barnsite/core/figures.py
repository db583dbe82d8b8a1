"""Every figure that a review can give, with its type and its meaning.

The JSON Schema and the manual's table of figures are made from these. A figure that cannot be known is None.
"""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import Annotated, TypedDict

from barnsite.core.money import Money


class StorageFigures(TypedDict):
    usable_cuft: Annotated[Decimal | None, "What this storage holds, less any reserve."]
    inflow_cuft_per_day: Annotated[Decimal | None, "What enters it in a day."]
    need_cuft: Annotated[Decimal | None, "What enters it in its days of storage, with the solids that stay."]
    days: Annotated[Decimal | None, "How many days of that inflow it holds."]


class ApplicationFigures(TypedDict, total=False):
    animal_units: Annotated[Decimal | None, "The facility's size, with that of its related facilities."]
    approval_required: Annotated[bool | None, "Whether any town or county may require approval."]
    approval_required_by: Annotated[Mapping[str, bool | None], "The same, for each ordinance by its name."]
    distances_ft: Annotated[
        Mapping[str, Mapping[str, Decimal | str | None]],
        "For each structure, the distance that was used to the nearest feature of each kind, or `none`.",
    ]
    measured_ft: Annotated[
        Mapping[str, Mapping[str, Decimal]],
        "For each drawn structure, those distances as the map gives them, even where a typed one was used.",
    ]
    measured_sqft: Annotated[Mapping[str, Decimal], "The area of each drawn structure's outline."]
    odor_score: Annotated[Decimal | None, "The odor score. Where clusters are scored apart, it is the lowest."]
    odor_scores: Annotated[Mapping[str, Decimal | None], "Where clusters are scored apart, the score of each."]
    manure_tons_per_year: Annotated[Decimal | None, "The manure of a year, as stated or else as estimated."]
    spreading_acres: Annotated[Decimal | None, "The spreading land, less any whose owner has not consented."]
    spreading_acres_needed: Annotated[Decimal | None, "The land that the manure needs at the plan's rate."]
    spreading_acres_short: Annotated[Decimal | None, "How much of that land is lacking."]
    manure_p2o5_lb: Annotated[Decimal | None, "The phosphate in the manure that is spread in a year."]
    crop_p2o5_lb: Annotated[Decimal | None, "The phosphate that the crops take in a year."]
    phosphorus_acres_needed: Annotated[Decimal | None, "The land on which those two would balance."]
    phosphorus_acres_short: Annotated[Decimal | None, "How much of the land for that balance is lacking."]
    largest_herd_au: Annotated[Decimal | None, "The herd, of the same mix, whose phosphate the crops would take."]
    spreadable_acres: Annotated[Decimal | None, "The mapped fields, counted once, less ground that may take no manure."]
    winter_spreadable_acres: Annotated[Decimal | None, "The part of those acres that may take manure in winter."]
    usable_storage_cuft: Annotated[Decimal | None, "What the waste storage holds, less the reserve of open storage."]
    storage_need_cuft: Annotated[Decimal | None, "The waste to be stored, as stated or else as estimated."]
    estimated_storage_need_cuft: Annotated[Decimal | None, "That waste as barnsite works it out, even if it is stated."]
    storage_days: Annotated[Decimal | None, "How many days of waste the usable storage holds, until the first is full."]
    stored_gal_per_year: Annotated[Decimal | None, "All that enters storage in a year."]
    storages: Annotated[Mapping[str, StorageFigures], "The figures of each storage whose inflow can be told apart."]
    deadlines: Annotated[
        Mapping[str, date | None],
        "The legal last day of each duty, by its name. Under several ordinances it is the earliest.",
    ]
    deadlines_by: Annotated[Mapping[str, Mapping[str, date | None]], "Under several ordinances, each one's deadlines."]
    may_populate: Annotated[bool | None, "Whether the farm may add the animals that needed approval."]


class PracticeFigures(TypedDict):
    max_grant_usd: Annotated[Money | None, "The most that may be paid for this practice."]
    binding_limit: Annotated[str | None, "The citation of the paragraph that sets that maximum."]
    grant_usd: Annotated[Money | None, "Its award, after change orders."]
    landowner_usd: Annotated[Money | None, "What is left for the landowner to bear."]
    paid_usd: Annotated[Money, "What the county has paid for it."]
    left_to_pay_usd: Annotated[Money | None, "What the county may still pay for it."]
    maintenance_years: Annotated[int | None, "How long it must be maintained."]
    maintained_until: Annotated[date | None, "The day on which that period ends."]


class ContractFigures(TypedDict, total=False):
    max_grant_usd: Annotated[Money | None, "The most that the rates allow. Eligibility has findings of its own."]
    grant_usd: Annotated[Money | None, "The whole award, after change orders."]
    paid_usd: Annotated[Money, "What the county has paid so far."]
    recording_required: Annotated[bool | None, "Whether the contract must be recorded with the register of deeds."]
    bidding_required: Annotated[bool | None, "Whether competitive bids must be taken."]
    datcp_approval_required: Annotated[
        bool | None,
        "Whether the Department of Agriculture, Trade and Consumer Protection (DATCP) must approve the contract.",
    ]
    practices: Annotated[Mapping[str, PracticeFigures], "The figures of each practice, by its id."]


class Figures(ApplicationFigures, ContractFigures, total=False):
    """Those of any review. An ordinance's has none."""
