"""How far a structure must stay from each kind of feature, by the same limits that a review applies."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from barnsite.core.facts import NONE, Unknown, missing
from barnsite.core.findings import Basis, Outcome
from barnsite.core.spans import Span
from barnsite.core.words import feet
from barnsite.siting.documents.distances import TARGETS, Distances, Target
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm
from barnsite.siting.location.local_setbacks import BOUNDARIES, cap, is_large, local_limit
from barnsite.siting.location.section import siting_ordinances
from barnsite.siting.location.separation import NOUNS
from barnsite.siting.location.storage_setback import storage_limit
from barnsite.siting.location.wells import WELLS, well_limit
from barnsite.siting.runoff import section as runoff
from barnsite.siting.runoff.water import WATERS

_PILES = "ATCP 51.20(6)"
"""A pile that may be unconfined is kept from water too. A missing diversion is mended where the structure stands."""
_GROUND: tuple[Target, ...] = ("road", "navigable_lake")
"""Nothing can be built on these, whatever the setback."""


@dataclass(frozen=True, slots=True)
class Setback:
    target: Target
    limit: Span[Decimal]
    cite: str | None
    """None for the road or the lake itself."""
    bases: tuple[Basis, ...] = ()

    @property
    def feet(self) -> Decimal:
        """The most that it may come to, so that no missing fact can make a suggested site fail."""
        return self.limit.high if self.limit.high.is_finite() else self.limit.low

    @property
    def provisional(self) -> bool:
        return not all(basis.firm for basis in self.bases)

    @property
    def words(self) -> str:
        return f"{f'Within {feet(self.feet)} of' if self.feet else 'In'} a {NOUNS[self.target]}"


def setbacks_for(farm: Farm, structure: Structure) -> list[Setback]:
    """The longest setback from each kind of feature, for the structure as if it were new and had no exception."""
    new = structure.but(status="new")
    ground = (Setback(target, Span.of(Decimal(0)), None) for target in _GROUND)
    found = [*_from_lines(farm, new), *_from_wells(farm, new), *_from_waters(farm, new)]
    by_length = sorted([*ground, *(s for s in found if s.limit.high)], key=lambda setback: setback.feet)
    longest = {setback.target: setback for setback in by_length}
    return [longest[target] for target in TARGETS if target in longest]


def _from_lines(farm: Farm, structure: Structure) -> Iterator[Setback]:
    if not structure.is_livestock_structure:
        return
    large = is_large(farm)
    tiers = (False, True) if isinstance(large.truth, Unknown) else (large.truth,)
    for ordinance in siting_ordinances(farm):
        for boundary in BOUNDARIES:
            limits = [local_limit(farm, ordinance, structure, boundary, large=tier) for tier in tiers]
            most, doubt = cap(farm, boundary, large=tiers[-1]), missing(large.truth, *(each.exact for each in limits))
            # An ordinance of which nothing is known is taken to go as far as the state lets it without findings.
            longest = max(each.high if each.high.is_finite() else most.amount for each in limits)
            limit = Span(min(each.low for each in limits), longest, doubt)
            yield Setback(boundary, limit, "ATCP 51.12(1)", (most, *large.doubts))
            if structure.is_storage_structure:
                state = farm.law.number("storage_setback")
                yield Setback(boundary, storage_limit(farm, ordinance), "ATCP 51.12(2)", (state,))


def _from_wells(farm: Farm, structure: Structure) -> Iterator[Setback]:
    for well, barred in zip(WELLS, ("susceptible_private_well", "susceptible_municipal_well"), strict=True):
        limit, rows = well_limit(farm.law, structure, well)
        yield Setback(well, limit, "ATCP 51.12(5)(b)", tuple(rows))
        if structure.kind == "waste_storage" and structure.construction == "earthen_unlined":
            near = farm.law.number(barred)
            yield Setback(well, Span.of(near.amount), "ATCP 51.18(1)", (near,))


def _from_waters(farm: Farm, structure: Structure) -> Iterator[Setback]:
    """Water keeps a structure away only if the runoff rules would fail it on the bank and not far from it."""
    far, near = (_runoff_troubles(farm, structure, distance) for distance in (NONE, Decimal(0)))
    for cite in sorted(near - far)[:1]:
        for water in WATERS:
            zone = farm.law.number(f"water_zone.{water}")
            yield Setback(water, Span.of(zone.amount), cite, (zone,))


def _runoff_troubles(farm: Farm, structure: Structure, distance: object) -> set[str]:
    placed = structure.but(distances_ft=Distances.model_construct().but(**dict.fromkeys(WATERS, distance)))
    alone = Farm(farm.application, farm.law, farm.size, farm.kind, (placed,))
    return {
        finding.cite
        for finding in runoff.review(alone).findings
        if finding.outcome is Outcome.FAILS or (finding.cite == _PILES and not finding.outcome.ok)
    }
