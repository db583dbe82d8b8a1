"""ATCP 51.20(2), (4) and (6): the zone near navigable water, and which structures it keeps out."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Literal, TypeAlias

from barnsite.core.facts import Truth, all_of, not_
from barnsite.law.entries import Value
from barnsite.law.in_force import Law
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm
from barnsite.siting.setbacks.setback import Setback, SetbackStandard

Water: TypeAlias = Literal["navigable_lake", "navigable_stream"]
WATERS: tuple[Water, ...] = ("navigable_lake", "navigable_stream")
_RUNOFF_EXEMPTION = "ATCP 51.20(10)"


def water_zone(law: Law, water: Water) -> Value[Decimal]:
    return law.number(f"water_zone.{water}")


def must_divert_near_water(structure: Structure) -> Truth:
    """Sub. (4) reaches lots, waste storage, manure piles and paved feed storage."""
    if structure.status == "closing" or structure.kind in ("housing", "milking_parlor"):
        return False
    return structure.paved if structure.kind == "feed_storage" else True


def is_unconfined_pile(law: Law, structure: Structure) -> Truth:
    """The kind of pile that sub. (6) keeps from water."""
    if structure.kind != "manure_pile" or structure.status == "closing":
        return False
    large = law.number("pile_volume").holds_for(structure.volume_cuft)
    deep = law.number("pile_depth").holds_for(structure.depth_in)
    return all_of(large, deep, not_(structure.confined_or_covered))


def _standard(cite: str, is_kept_out: Callable[[Farm, Structure], bool]) -> SetbackStandard[Water]:
    def setbacks(farm: Farm, structure: Structure, water: Water) -> Iterator[Setback]:
        exempt = _RUNOFF_EXEMPTION in farm.law and farm.has_wpdes_permit.truth is True
        if not exempt and is_kept_out(farm, structure):
            yield Setback.at(water_zone(farm.law, water), cite, water)

    def distances(law: Law, application: Application, water: Water) -> list[Decimal]:
        return [water_zone(law, water).amount]

    return SetbackStandard(cite, WATERS, setbacks, distances)


def _is_known_not_to_divert(farm: Farm, structure: Structure) -> bool:
    """A diversion can be built wherever a structure stands, so only one that is said to have none is kept out."""
    return all_of(must_divert_near_water(structure), not_(structure.runoff_diverted)) is True


def _may_be_unconfined_pile(farm: Farm, structure: Structure) -> bool:
    return is_unconfined_pile(farm.law, structure) is not False


DIVERSION = _standard("ATCP 51.20(4)", _is_known_not_to_divert)
PILES = _standard("ATCP 51.20(6)", _may_be_unconfined_pile)
