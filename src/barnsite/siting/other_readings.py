"""ATCP 51.30: a structure whose facts may be meant another way is doubted, where that way would change a result."""

from collections.abc import Callable

from barnsite.core.findings import Part
from barnsite.siting.documents.structure import Structure
from barnsite.siting.doubts import CONSISTENCY
from barnsite.siting.farm import Farm
from barnsite.siting.readings import kinds, pits, sizes
from barnsite.siting.readings.trial import OtherReading, ReadingTrial


def review(farm: Farm) -> Part:
    if CONSISTENCY not in farm.law:
        return Part()
    trial = ReadingTrial(farm)
    return Part(tuple(finding for read in _READINGS for finding in trial.doubts_of(_throughout(farm, read))))


def _throughout(farm: Farm, read: Callable[[Farm, Structure], OtherReading | None]) -> dict[str, OtherReading]:
    """A slip is apt to be made throughout, so all the structures are read the other way at once."""
    return {it.id: other for it in farm.structures if it.status != "closing" and (other := read(farm, it))}


_READINGS = (
    sizes.in_gallons,
    sizes.as_round,
    sizes.with_banks,
    sizes.in_the_farms_storm,
    kinds.as_open,
    kinds.as_unlined,
    kinds.as_new,
    kinds.as_altered,
    kinds.as_near_as_it_was,
    pits.where_its_barn_is,
    pits.outside_every_barn,
    pits.beyond_its_barn,
    kinds.as_a_structure,
    sizes.as_always_full,
    sizes.with_a_larger_area,
    sizes.with_only_its_addition,
    sizes.with_another_volume,
)
