"""How much manure the herd makes: worksheet 3's own figure, or an estimate from published ones."""

from dataclasses import dataclass
from decimal import Decimal

from barnsite.core.facts import Unknown, known_or, unknown
from barnsite.core.findings import Basis
from barnsite.siting.documents.herd import ANIMAL_NAMES
from barnsite.siting.farm import Farm

DAYS_PER_YEAR = 365
POUNDS_PER_TON = 2000


@dataclass(frozen=True, slots=True)
class Amount:
    value: Decimal | Unknown
    bases: tuple[Basis, ...] = ()
    """The published figures that it was estimated from; none if it was stated."""


def tons_per_year(farm: Farm) -> Amount:
    nutrients, herd = farm.application.nutrients, farm.size.herd
    if isinstance(nutrients.manure_tons_per_year, Decimal):
        return Amount(nutrients.manure_tons_per_year)
    if isinstance(herd, Unknown):
        return Amount(herd)
    published, used = farm.law.table("manure"), []
    pounds: Decimal | Unknown = Decimal(0)
    for animal, head in herd.items():
        each = nutrients.manure_lb_per_day.get(animal)
        if not isinstance(each, Decimal) and animal in published:
            each = published[animal].amount
            used.append(published[animal])
        elif not isinstance(each, Decimal):
            question = f"How many pounds of manure a day does each of the {ANIMAL_NAMES[animal]} make?"
            each = unknown(f"nutrients.manure_lb_per_day.{animal}", question)
        pounds += each * head if head != 0 else 0
    return Amount(pounds * DAYS_PER_YEAR / POUNDS_PER_TON, tuple(used))


def cuft_per_day(farm: Farm) -> Amount:
    """All that enters storage in a day: manure, wash water, bedding and runoff."""
    nutrients, tons, usual = farm.application.nutrients, tons_per_year(farm), farm.law.number("manure_density")
    density = known_or(nutrients.manure_lb_per_cuft, usual.amount)
    manure = tons.value * POUNDS_PER_TON / DAYS_PER_YEAR / density
    assumed = (usual,) if isinstance(nutrients.manure_lb_per_cuft, Unknown) else ()
    return Amount(manure + nutrients.added_cuft_per_day, tons.bases + assumed)


def storage_need(farm: Farm) -> Amount:
    nutrients = farm.application.nutrients
    if isinstance(nutrients.storage_need_cuft, Decimal) or isinstance(nutrients.storage_days, Unknown):
        return Amount(nutrients.storage_need_cuft)
    daily = cuft_per_day(farm)
    return Amount(daily.value * nutrients.storage_days if nutrients.storage_days else Decimal(0), daily.bases)
