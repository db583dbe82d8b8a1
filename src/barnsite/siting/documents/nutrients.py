"""What worksheet 3 asks: the manure, where it is stored and where it is spread."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import partial
from typing import Annotated, Self

from pydantic import PrivateAttr

from barnsite.core import parsers
from barnsite.core.facts import Unknown
from barnsite.core.schema import (
    Acres,
    Block,
    Conflict,
    CubicFeet,
    Days,
    Flag,
    Maybe,
    Number,
    OrNone,
    Several,
    Text,
    Tons,
    ask,
    repeated_ids,
    require,
)
from barnsite.siting.documents.herd import per_animal
from barnsite.siting.documents.mapped_fields import MappedField

PoundsByAnimal = Annotated[dict[str, Decimal | Unknown], per_animal(partial(parsers.parse_number, unit=parsers.POUNDS))]


class Checklist(Block):
    all_answered: Maybe[Flag] = ask("Is every question of the nutrient management checklist answered?")
    planner_qualified: Maybe[Flag] = ask("Did a qualified nutrient management planner answer it?")
    planner_is_operator: Maybe[Flag] = ask("Is that planner the livestock operator?")
    signed_by_both: Maybe[Flag] = ask("Have both the planner and the operator signed it?")
    substantiated: Maybe[Flag] = ask("If the planner's documents were asked for: do they bear the answers out?")


class Land(Block):
    id: Text = require("The field's or the owner's name.")
    acres: Maybe[Acres] = ask("How many of its acres can take manure?")
    consent: Maybe[Flag] = ask("Does the operator own it, or has its owner consented to spreading?")


class Nutrients(Block):
    spreading_acres: Maybe[Acres] = ask("How many acres are available for spreading?")
    spreading_land: Several[Land] = ask("Fields among those acres, to check their owners' consent.", ())
    checklist: OrNone[Checklist] = ask("Is there a nutrient management checklist?", hint="Write none if not.")
    meets_nrcs_590: Maybe[Flag] = ask("Does the spreading comply with NRCS standard 590?")
    storage_need_cuft: Maybe[CubicFeet] = ask("How much waste storage does worksheet 3 say is needed?")
    storage_days: Maybe[Days] = ask("In place of that figure: for how many days must waste be stored?")
    added_cuft_per_day: Maybe[CubicFeet] = ask("How much wash water, bedding and runoff enters storage in a day?")
    manure_tons_per_year: Maybe[Tons] = ask("How many tons of manure a year does worksheet 3 show?")
    manure_lb_per_day: PoundsByAnimal = ask("In place of that figure: the manure from one animal in a day.", {})
    manure_lb_per_cuft: Maybe[Number] = ask("What does a cubic foot of the manure weigh?")
    exported_tons_per_year: Tons = ask("Tons a year that are disposed of by other means than spreading.", Decimal(0))
    application_tons_per_acre: Maybe[Tons] = ask("How many tons an acre does the nutrient plan allow in a year?")

    _mapped: tuple[MappedField, ...] | None = PrivateAttr(None)

    @property
    def mapped(self) -> tuple[MappedField, ...] | None:
        """The fields that the map gives, once it is measured. None if it has no layer of fields."""
        return self._mapped

    def with_mapped(self, fields: Iterable[MappedField]) -> Self:
        """A copy that holds the measured fields. One with several owners may come in parts that share its id."""
        copy = self.but()
        copy._mapped = tuple(fields)
        return copy

    def conflicts(self) -> Iterator[Conflict]:
        yield from repeated_ids("spreading_land", self.spreading_land)
        for key in ("manure_lb_per_cuft", "application_tons_per_acre"):
            if getattr(self, key) == 0:
                yield (key,), "This must be above 0."
        listed = sum(land.acres for land in self.spreading_land if isinstance(land.acres, Decimal))
        if isinstance(self.spreading_acres, Decimal) and listed > self.spreading_acres:
            yield ("spreading_acres",), f"The listed fields add up to more: {listed:,} acres."
