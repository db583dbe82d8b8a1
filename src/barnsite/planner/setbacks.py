"""The distance that a new structure must keep from each kind of feature: the longest of siting's setbacks."""

from dataclasses import dataclass
from decimal import Decimal

from barnsite.core.facts import Unknown
from barnsite.core.words import feet
from barnsite.siting.documents.distances import NOUNS, TARGETS, Target
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm
from barnsite.siting.setbacks.every import setbacks_of
from barnsite.siting.setbacks.setback import Setback
from barnsite.siting.setbacks.waters import WATERS

_GROUND: tuple[Target, ...] = ("road", "navigable_lake")
"""Nothing can be built on these, whatever the setback."""


@dataclass(frozen=True, slots=True)
class Clearance:
    """The land to keep clear around one kind of feature."""

    target: Target
    setback: Setback | None
    """None where only the road or the lake itself, or its shoreland, is in the way."""
    shoreland_ft: Decimal = Decimal(0)
    """No setback of the state's bars it, but a structure there is a doubt for the board."""

    @property
    def cite(self) -> str | None:
        return self.setback.cite if self.setback else None

    @property
    def feet(self) -> Decimal:
        return self.setback.planning_ft if self.setback else self.shoreland_ft

    @property
    def doubt(self) -> Unknown | None:
        """The missing facts that could make the setback another."""
        limit = self.setback and self.setback.limit
        return limit.doubt if limit and limit.low != limit.high else None

    @property
    def provisional(self) -> bool:
        return self.setback is not None and not all(basis.firm for basis in self.setback.bases)

    @property
    def words(self) -> str:
        why = ", for shoreland zoning" if self.shoreland_ft else ""
        return f"{f'Within {feet(self.feet)} of' if self.feet else 'In'} a {NOUNS[self.target]}{why}"


def setbacks_for(farm: Farm, structure: Structure) -> list[Clearance]:
    """For the structure as if it were new, and so had no exception."""
    setbacks = (setback for setback in setbacks_of(farm, structure.but(status="new")) if setback.limit.high)
    every = [*(Clearance(target, None) for target in _GROUND), *(Clearance(s.target, s) for s in setbacks)]
    if structure.kind != "manure_pile":
        every += (Clearance(water, None, farm.law.number("usual_shoreland_setback").amount) for water in WATERS)
    longest = {each.target: each for each in sorted(every, key=lambda each: each.feet)}
    return [longest[target] for target in TARGETS if target in longest]
