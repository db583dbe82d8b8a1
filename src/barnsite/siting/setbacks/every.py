"""The one list of setbacks. The rules check them, the planner keeps to them, and the map is measured as far."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from barnsite.law.in_force import Law
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.distances import Target
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm
from barnsite.siting.setbacks import lines, waters, wells
from barnsite.siting.setbacks.setback import Setback, SetbackStandard

STANDARDS: tuple[SetbackStandard[Any], ...] = (
    lines.LOCAL,
    lines.STORAGE,
    wells.SEPARATION,
    wells.UNLINED_STORAGE,
    waters.PILES,
    waters.DIVERSION,
)


def setbacks_of(farm: Farm, structure: Structure) -> Iterator[Setback]:
    """Every distance that a structure must keep, before any exception for its age or its neighbors."""
    for standard in _in_force(farm.law):
        for target in standard.targets:
            yield from standard.setbacks(farm, structure, target)


def longest_setback(law: Law, application: Application, target: Target) -> Decimal:
    """The farthest that the law, the ordinances or the application itself may keep any structure from a feature."""
    standards = (standard for standard in _in_force(law) if target in standard.targets)
    distances = (feet for standard in standards for feet in standard.distances(law, application, target))
    return max((feet for feet in distances if isinstance(feet, Decimal)), default=Decimal(0))


def _in_force(law: Law) -> list[SetbackStandard[Any]]:
    return [standard for standard in STANDARDS if standard.cite in law]
