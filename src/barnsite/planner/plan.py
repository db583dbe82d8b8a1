"""The whole answer for one farm: where each structure may stand, how to pass, and how large a herd it supports."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from barnsite.planner.fixes.ranking import Remedies, remedies
from barnsite.planner.herd import HerdLimits, herd_limits
from barnsite.planner.proposal import Proposal

if TYPE_CHECKING:
    from barnsite.planner.places import Place


@dataclass(frozen=True, slots=True)
class Plan:
    proposal: Proposal
    places: tuple["Place", ...]
    """One for each structure that will stand. None at all without a parcel layer."""
    remedies: Remedies
    herd: HerdLimits | None


def plan_for(proposal: Proposal) -> Plan:
    places: tuple[Place, ...] = ()
    if proposal.site and proposal.site.holding:
        from barnsite.planner.places import place_for

        standing = (structure for structure in proposal.farm.structures if structure.status != "closing")
        places = tuple(place_for(proposal.farm, proposal.site, structure) for structure in standing)
    return Plan(proposal, places, remedies(proposal), herd_limits(proposal))
