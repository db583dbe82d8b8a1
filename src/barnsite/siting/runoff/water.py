"""The zone near navigable water, in which 51.20(2), (4) and (6) are stricter."""

from dataclasses import dataclass
from decimal import Decimal

from barnsite.core.facts import Truth, any_of
from barnsite.core.findings import Evidence, Finding
from barnsite.law.entries import Value
from barnsite.law.in_force import Law
from barnsite.siting.documents.distances import evidence_of
from barnsite.siting.documents.structure import Structure
from barnsite.siting.logic import advising_a_survey
from barnsite.siting.setbacks.waters import WATERS, water_zone


@dataclass(frozen=True, slots=True)
class WaterZone:
    """Whether any part of some structures lies in the zone."""

    inside: Truth
    limits: tuple[Value[Decimal], ...]
    close_call: bool
    evidence: Evidence

    @classmethod
    def around(cls, law: Law, *structures: Structure) -> "WaterZone":
        limits = tuple(water_zone(law, water) for water in WATERS)
        pairs = [
            (s.distances_ft.to(water), limit) for s in structures for water, limit in zip(WATERS, limits, strict=True)
        ]
        inside = any_of(*(nearby.any_within(limit) for nearby, limit in pairs))
        close_call = any(nearby.close_to(limit.amount) for nearby, limit in pairs)
        return cls(inside, limits, close_call, evidence_of(nearby for nearby, _ in pairs))

    def __str__(self) -> str:
        lake, stream = self.limits
        return f"within {lake.shown} of a navigable lake or {stream.shown} of a navigable stream"

    def mark(self, finding: Finding) -> Finding:
        """A finding that turns on this zone."""
        return advising_a_survey(finding.resting_on(*self.limits), when=self.close_call)
