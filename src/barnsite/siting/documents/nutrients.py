"""What worksheet 3 asks: the manure, where it is stored and where it is spread."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from functools import partial
from typing import Annotated, ClassVar, Self

from pydantic import PrivateAttr

from barnsite.core import limits, parsers
from barnsite.core.facts import Unknown
from barnsite.core.schema import (
    Acres,
    Block,
    Conflict,
    Days,
    Flag,
    Inches,
    Maybe,
    Number,
    OrNone,
    Parsed,
    Several,
    ask,
    repeated_ids,
)
from barnsite.core.words import quoted
from barnsite.siting.documents.herd import per_animal
from barnsite.siting.documents.mapped_fields import MappedField
from barnsite.siting.documents.spreading import FieldOwner, Land, Planting, owner_key
from barnsite.siting.documents.waste_sources import MONTHS, AnimalGroup, Drainage, Month, StorageUse
from barnsite.siting.documents.waste_units import (
    DAILY_POUNDS,
    DailyVolume,
    PoundsAThousandGallons,
    PoundsATon,
    TonsAnAcre,
    WasteVolume,
    YearlyTons,
)

PoundsByAnimal = Annotated[dict[str, Decimal | Unknown], per_animal(partial(parsers.parse_number, unit=DAILY_POUNDS))]


def _parse_months(raw: object) -> tuple[Decimal, ...]:
    figures = raw if isinstance(raw, list | tuple) else parsers.parse_text(raw).split(",")
    if len(figures) != len(MONTHS):
        raise ValueError(f"Give twelve figures, from January to December. Here are {len(figures)}.")
    return tuple(parsers.parse_number(figure, parsers.INCHES) for figure in figures)


MonthlyInches = Annotated[tuple[Decimal, ...], Parsed(_parse_months, {"type": ["array", "string"], "x-kind": "text"})]


class Checklist(Block):
    all_answered: Maybe[Flag] = ask("Is every question of the nutrient management checklist answered?")
    planner_qualified: Maybe[Flag] = ask("Did a qualified nutrient management planner answer it?")
    planner_is_operator: Maybe[Flag] = ask("Is that planner the livestock operator?")
    signed_by_both: Maybe[Flag] = ask("Have both the planner and the operator signed it?")
    substantiated: Maybe[Flag] = ask("If the planner's documents were asked for: do they bear the answers out?")


class Nutrients(Block):
    MOST: ClassVar[Mapping[str, int]] = dict.fromkeys(("groups", "storages", "drainage"), limits.STRUCTURES)

    spreading_acres: Maybe[Acres] = ask("How many acres are available for spreading?")
    spreading_land: Several[Land] = ask(
        "Fields among those acres, with their owners, crops and soil tests.", (), file="fields"
    )
    landowners: Several[FieldOwner] = ask("The owners of those fields, and whether each has consented.", ())
    crops: Several[Planting] = ask("The usual rotation, for land that lists no crops of its own.", ())
    checklist: OrNone[Checklist] = ask("Is there a nutrient management checklist?", hint="Write none if not.")
    meets_nrcs_590: Maybe[Flag] = ask("Does the spreading comply with NRCS standard 590?")
    storage_need_cuft: Maybe[WasteVolume] = ask("How much waste storage does worksheet 3 say is needed?")
    storage_days: Maybe[Days] = ask("For how many days must waste be stored?")
    net_precipitation_in: Maybe[Inches] = ask(
        "How many inches of rain and snow, less evaporation, fall in the days of storage?",
        hint="Count snow as water. Write 0 if more evaporates than falls.",
    )
    monthly_precipitation_in: Maybe[MonthlyInches] = ask(
        "How many inches of rain and snow normally fall in each month?",
        hint="Optional. Give twelve figures from January on, with commas between them. Mapping the farm fills them in.",
    )
    storm_rain_in: Maybe[Inches] = ask("How much rain falls on the farm in the 25-year, 24-hour storm?")
    emptied_in: Maybe[Several[Month]] = ask("In which months is the storage emptied?")
    groups: Several[AnimalGroup] = ask("The herd in groups, each with the place where its manure goes.", ())
    drainage: Several[Drainage] = ask("Lots and feed pads that drain into storage.", ())
    storages: Several[StorageUse] = ask(
        "Details of each waste storage, such as the solids that stay in it after emptying.", ()
    )
    added_cuft_per_day: Maybe[DailyVolume] = ask("How much wash water, bedding and runoff enters storage in a day?")
    manure_tons_per_year: Maybe[YearlyTons] = ask("How many tons of manure a year does worksheet 3 show?")
    manure_lb_per_day: PoundsByAnimal = ask("In place of that figure: the manure from one animal in a day.", {})
    manure_lb_per_cuft: Maybe[Number] = ask("What does a cubic foot of the manure weigh?")
    exported_tons_per_year: YearlyTons = ask(
        "Tons a year that are disposed of by other means than spreading.", Decimal(0)
    )
    application_tons_per_acre: Maybe[TonsAnAcre] = ask(
        "How many tons an acre does the nutrient plan allow in a year?", hint="Or give gallons, as in 12,000 gal."
    )
    p2o5_lb_per_1000_gal: Maybe[PoundsAThousandGallons] = ask(
        "By analysis, how many pounds of phosphate (P2O5) are in 1,000 gallons of the stored manure?"
    )
    p2o5_lb_per_ton: Maybe[PoundsATon] = ask(
        "By analysis, how many pounds of phosphate (P2O5) are in a ton of the solid manure?"
    )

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
        for key in ("groups", "drainage", "storages"):
            yield from repeated_ids(key, getattr(self, key))
        yield from repeated_ids("spreading_land", self.spreading_land)
        owners = [owner_key(owner.name) for owner in self.landowners]
        for at in (at for at, key in enumerate(owners) if key in owners[:at]):
            yield ("landowners", at), f"{quoted(self.landowners[at].name)} is listed twice. Keep one of the two."
        for key in ("manure_lb_per_cuft", "application_tons_per_acre"):
            if getattr(self, key) == 0:
                yield (key,), "This must be above 0."
        listed = sum(land.acres for land in self.spreading_land if isinstance(land.acres, Decimal))
        if isinstance(self.spreading_acres, Decimal) and listed > self.spreading_acres:
            cure = "Give each field only the acres that can take manure, or correct this total."
            yield ("spreading_acres",), f"The listed fields add up to more: {listed:,} acres. {cure}"
