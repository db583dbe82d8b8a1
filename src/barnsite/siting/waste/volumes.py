"""What each storage holds, once the reserve of ATCP 51.18(5)(b) is kept."""

from dataclasses import dataclass
from decimal import Decimal

from barnsite.core.facts import Unknown, given_both, known_or, missing
from barnsite.core.parsers import INCHES_PER_FOOT
from barnsite.core.spans import NOTHING, Span
from barnsite.engineering.measures import ZERO, total
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm


@dataclass(frozen=True, slots=True)
class Capacity:
    """One structure's volume, and what it keeps in reserve."""

    storage: Structure
    reserve: Span[Decimal]
    usable: Span[Decimal]


def capacity(farm: Farm, storage: Structure) -> Capacity:
    if storage.status == "closing":
        return Capacity(storage, NOTHING, NOTHING)
    volume, reserve = Span.of(storage.full_volume_cuft), _reserve(farm, storage)
    least = ZERO if isinstance(storage.status, Unknown) else max(volume.low - reserve.high, ZERO)
    doubt = missing(volume.exact, reserve.exact, storage.status)
    return Capacity(storage, reserve, Span(least, max(volume.high - reserve.low, ZERO), doubt))


def storm_rain_in(farm: Farm, storage: Structure) -> Decimal | Unknown:
    """One storm falls on the whole farm, so it is asked for once. A figure given for this storage comes first."""
    for_the_farm = farm.application.nutrients.storm_rain_in
    for_others = [rain for other in farm.of_kind("waste_storage") if isinstance(rain := other.storm.rain_in, Decimal)]
    return known_or(storage.storm.rain_in, known_or(for_the_farm, max(for_others, default=for_the_farm)))


def storm_cuft(farm: Farm, storage: Structure) -> Decimal | Unknown:
    return storage.top_area_sqft * storm_rain_in(farm, storage) / INCHES_PER_FOOT + storage.storm.outside_runoff_cuft


def _reserve(farm: Farm, storage: Structure) -> Span[Decimal]:
    if storage.open is False:
        return NOTHING
    foot = storage.top_area_sqft * farm.law.number("reserve_depth").amount
    greater = foot if takes_rain_alone(farm, storage) else given_both(foot, storm_cuft(farm, storage), max)
    least = max(known_or(foot, ZERO), known_or(storage.storm.outside_runoff_cuft, ZERO), known_or(greater, ZERO))
    return Span(least if storage.open is True else ZERO, Span.of(greater).high, missing(storage.open, greater))


def takes_rain_alone(farm: Farm, storage: Structure) -> bool:
    """With nothing draining in, the foot governs, since no design storm here brings a foot of rain."""
    return isinstance(storm_rain_in(farm, storage), Unknown) and storage.storm.outside_runoff_cuft == 0


def usable_storage(farm: Farm) -> Span[Decimal]:
    if isinstance(unlisted := farm.application.structures, Unknown):
        return Span.of(unlisted)
    return total(capacity(farm, storage).usable for storage in farm.of_kind("waste_storage"))


def beyond_storm_and_margin(farm: Farm, storage: Structure) -> Decimal | Unknown:
    """What an open storage holds if it keeps room for the storm and for a margin as well, as NR 151.05 asks."""
    margin = storage.top_area_sqft * farm.law.number("nr151_margin").amount
    return storage.full_volume_cuft - margin - storm_cuft(farm, storage)
