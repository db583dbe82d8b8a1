"""Where a farm's waste comes from, and how each storage is used."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Literal, TypeAlias, get_args

from barnsite.core.facts import Unknown
from barnsite.core.messages import in_files
from barnsite.core.schema import (
    Block,
    Choice,
    Conflict,
    Count,
    Days,
    Flag,
    Inches,
    Maybe,
    Percent,
    Pounds,
    Several,
    SquareFeet,
    Text,
    ask,
    require,
)
from barnsite.core.words import number
from barnsite.engineering.published import excretions
from barnsite.siting.documents.herd import Animal
from barnsite.siting.documents.waste_units import DailyVolume, PoundsAThousandGallons, WasteVolume

MonthName: TypeAlias = Literal[
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
MONTHS: tuple[MonthName, ...] = get_args(MonthName)
_SHORT = {spelling: name for at, name in enumerate(MONTHS, 1) for spelling in (name[:3], name[:4], str(at))}
Month: TypeAlias = Annotated[MonthName, Choice(_SHORT)]

_PLACES = "Name a waste storage, or write solid or pasture."
_EACH = "Give it for one animal, in cubic feet or with its unit, as in 6 gal."
_ROUNDING_PCT = Decimal("0.1")
"""Thirds may be typed as 33.3%."""


class AnimalGroup(Block):
    """Animals of one kind whose waste is handled alike."""

    id: Text = require("A short name for the group, such as milkers.")
    animal: Animal = require("What kind of animal is it?")
    head: Maybe[Count] = ask(
        "How many are in the group?",
        hint="For one group of each kind, you may leave this empty to mean the rest of those animals.",
    )
    weight_lb: Maybe[Pounds] = ask("What does one of them weigh?", hint="The book figure for manure is scaled to it.")
    dry: Flag = ask("Are they dry cows?", False, animals=["dairy_cow"])
    to: Maybe[Text] = ask("Where does their manure go?", hint=_PLACES)
    shares: Maybe[dict[Text, Percent]] = ask(
        "In place of that: what share goes to each place?", hint=_PLACES + in_files(" As in {pit: 60%, pasture: 40%}.")
    )
    manure_cuft_per_day: Maybe[DailyVolume] = ask(
        "How much manure does one of them make in a day?", hint=f"{_EACH} Leave it empty for the book figure."
    )
    wastewater_cuft_per_day: Maybe[DailyVolume] = ask("How much wash water goes with it?", hint=_EACH)
    bedding_cuft_per_day: Maybe[DailyVolume] = ask("How much bedding goes with it?", hint=_EACH)
    wastewater_to: Text = ask("Which storage takes the wash water, if it does not follow the manure?", "")
    p2o5_lb_per_year: Maybe[Pounds] = ask(
        "How many pounds of phosphate (P2O5) does one of them excrete in a year?",
        hint="Leave it empty for the book figure.",
    )

    def conflicts(self) -> Iterator[Conflict]:
        goes_by_weight = self.animal in excretions() and excretions()[self.animal].weight_lb
        if self.dry and self.animal != "dairy_cow":
            yield ("dry",), "Only dairy cows can be dry."
        if self.weight_lb == 0:
            yield ("weight_lb",), "This must be above 0."
        elif not (
            goes_by_weight or isinstance(self.weight_lb, Unknown) or isinstance(self.manure_cuft_per_day, Decimal)
        ):
            yield (
                ("weight_lb",),
                "No book figure for this animal depends on its weight. Give its manure, or leave this out.",
            )
        if isinstance(self.shares, Unknown):
            return
        if isinstance(self.to, str):
            yield ("shares",), "Give either one place for all the manure or a share for each place, not both."
        elif abs((whole := sum(self.shares.values(), Decimal(0))) - 100) > _ROUNDING_PCT:
            yield ("shares",), f"The shares add up to {number(whole)}%, and must make 100%."


class Drainage(Block):
    """A lot, a feed pad or a roof whose runoff is collected."""

    id: Text = require("Which lot, feed pad or other area drains into storage?")
    to: Text = require("Which waste storage does it drain into?")
    area_sqft: Maybe[SquareFeet] = ask("What area drains in?", hint="Leave it empty for the whole of that structure.")
    runoff_in: Maybe[Inches] = ask(
        "How many inches of rain and snow run off it in the days of storage?", hint="Leave out the 25-year storm."
    )


class StorageUse(Block):
    """What is particular to one waste storage."""

    id: Text = require("Which waste storage is it?")
    days: Maybe[Days] = ask("For how many days must it hold its waste, if not as long as the others?")
    emptied_in: Maybe[Several[Month]] = ask("In which months is it emptied, if not with the others?")
    solids_cuft: Maybe[WasteVolume] = ask("How much sand and other solids stay in it when it is emptied?")
    added_cuft_per_day: Maybe[DailyVolume] = ask("What else enters it in a day, such as leachate or whey?")
    p2o5_lb_per_1000_gal: Maybe[PoundsAThousandGallons] = ask(
        "By its own analysis, how many pounds of phosphate (P2O5) are in 1,000 gallons?"
    )
