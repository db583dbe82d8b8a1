"""Which rows of Charts 2 and 3 do not fit a structure, going by the application's other facts."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import Unknown, known_or
from barnsite.core.words import listed, number, spaced
from barnsite.engineering.storage import days_filled
from barnsite.siting.animal_units import herd_size
from barnsite.siting.documents.animals import ANIMAL_NAMES, SPECIES
from barnsite.siting.documents.odor import SOURCES, SPECIES_OF_SOURCE, SWINE_ONLY, OdorSource
from barnsite.siting.documents.structure import Shape, Structure
from barnsite.siting.farm import Farm
from barnsite.siting.odor.charts import emits
from barnsite.siting.waste.inflow import basins, months_of, wash_water_shares
from barnsite.siting.waste.manure import stocks
from barnsite.siting.waste.places import Handling, destination

_LONG_TERM_DAYS = 180
_ANIMALS_OF_CODES = {
    "PG": {"sow", "boar", "pig_under_55"},
    "PF": {"pig_55_to_market"},
    "PBLT": {"broiler", "broiler_overflow_watering", "pullet"},
    "PLAY": {"layer", "pullet", "chicken_liquid_manure"},
    "PDLQ": {"duck_wet_lot", "duck_dry_lot"},
    "PTDL": {"turkey", "duck_dry_lot"},
}
"""By how a housing code of Chart 2 begins. Every other code is for any cattle."""
_WET = ("slatted", "flush", "pull_plug", "liquid")
_DRY = ("bedded_pack", "deep_bedded", "litter", "solid_stack")
"""How the names of odor sources end."""
_FOR_LIQUID = {"fresh_water_flush", "treated_water_flush", "water_treatment", "solids_separation"}
_FOR_LIQUID |= {"aeration", "natural_crust", "bottom_fill"}


def against_source(farm: Farm, it: Structure, source: str) -> str:
    """A clause that tells why this row of Chart 2 does not fit. It is empty if nothing speaks against the row."""
    if it.kind == "housing":
        animals = _housed_in(farm, it)
        is_for_others = animals and not any(_is_row_for(source, animal) for animal in animals)
        return f"it is to house {listed((ANIMAL_NAMES[each] for each in animals), 'or')}" if is_for_others else ""
    match source:
        case "storage_long_term":
            return next(_signs_of_a_short_term(farm, it), "")
        case "storage_solid_stack":
            return next(_signs_of_liquid(farm, it), "")
        case "lot_paved" if it.paved is False:
            return "it is listed as not paved"
        case "lot_unpaved_cattle" if _kept(farm) and {SPECIES[each] for each in _kept(farm)} <= {"swine", "poultry"}:
            return "the herd has no cattle, sheep or goats"
    return ""


def against_practice(farm: Farm, it: Structure, practice: str) -> str:
    """The same, for a row of Chart 3."""
    source = _source_of(it)
    if practice in SWINE_ONLY and _kept(farm) and all(SPECIES[each] != "swine" for each in _kept(farm)):
        return "the herd has no swine"
    if practice == "compost":
        return (
            "it holds liquid manure" if source and not source.endswith(_DRY) else next(_signs_of_liquid(farm, it), "")
        )
    if practice in _FOR_LIQUID and source.endswith(_DRY):
        return f"its odor source is {spaced(source)}, which has no liquid manure"
    return "it is listed as open to the rain" if practice == "impermeable_cover" and it.open is True else ""


def _source_of(it: Structure) -> str:
    return known_or(it.odor.source, "") if isinstance(it.odor, OdorSource) else ""


def _kept(farm: Farm) -> list[str]:
    return [animal for animal, head in known_or(farm.size.herd, {}).items() if head != 0]


def _is_row_for(source: str, animal: str) -> bool:
    """Sheep and goats have no row of their own, and may borrow any."""
    code = SOURCES["housing"][source]
    animals = next((each for start, each in _ANIMALS_OF_CODES.items() if code.startswith(start)), None)
    is_its_own = animal in animals if animals else SPECIES[animal] == "cattle"
    return is_its_own or SPECIES[animal] not in SPECIES_OF_SOURCE.values()


def _housed_in(farm: Farm, it: Structure) -> list[str]:
    """Any of the herd. But its main kind of animal is in the largest barn, if nothing else could hold that kind."""
    places = [each for each in farm.of_kind("housing", "animal_lot") if each.status != "closing"]
    herd, zero = known_or(farm.size.herd, {}), Decimal(0)
    if not herd or not all(each.kind == "housing" and _source_of(each) for each in places):
        return _kept(farm)
    main = max(herd, key=lambda animal: known_or(herd_size(farm.law, {animal: herd[animal]}).units, zero))
    largest = max(places, key=lambda each: known_or(each.top_area_sqft, zero))
    is_unhoused = herd[main] != 0 and not any(_is_row_for(_source_of(each), main) for each in places)
    return [main] if is_unhoused and it.id == largest.id else _kept(farm)


def _signs_of_a_short_term(farm: Farm, it: Structure) -> Iterator[str]:
    nutrients = farm.application.nutrients
    days, months = nutrients.storage_days, nutrients.emptied_in
    for use in nutrients.storages:
        if destination(farm, use.id) == it.id:
            days, months = known_or(use.days, days), known_or(use.emptied_in, months)
    if not isinstance(days, Unknown) and days < _LONG_TERM_DAYS:
        yield f"it stores its waste for {number(days)} days"
    if (emptied := months_of(months)) and (longest := max(days_filled(emptied))) < _LONG_TERM_DAYS:
        yield f"it is emptied at least every {longest} days"
    for basin in basins(farm):
        if basin.takes(it.id) and basin.usable.high < basin.inflow.need(_LONG_TERM_DAYS).low:
            yield f"{'it' if basin.id else 'all the storage'} is too small to hold the waste of {_LONG_TERM_DAYS} days"


def _signs_of_liquid(farm: Farm, it: Structure) -> Iterator[str]:
    for stock in stocks(farm) if farm.application.nutrients.groups else ():
        has_wash_water = stock.group and known_or(stock.group.wastewater_cuft_per_day, 0)
        places = known_or(wash_water_shares(farm, stock), {}) if has_wash_water else {}
        if places.get(it.id) or (places.get(Handling.STORED) and _is_the_only_storage(farm, it)):
            yield "it takes wash water"
    if any(destination(farm, each.to) == it.id for each in farm.application.nutrients.drainage):
        yield "runoff drains into it"
    if it.liquid_tight is True and isinstance(it.shape, Shape) and known_or(it.shape.side_slope, 0):
        yield "it is a liquid-tight basin with sloping sides"
    for barn in filter(emits, farm.of_kind("housing")) if _is_the_only_storage(farm, it) else ():
        if _source_of(barn).endswith(_WET):
            yield f"it is the only storage for the liquid manure of {barn.name}"


def _is_the_only_storage(farm: Farm, it: Structure) -> bool:
    return [each.id for each in farm.of_kind("waste_storage") if each.status != "closing"] == [it.id]
