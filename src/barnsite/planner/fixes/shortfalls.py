"""For a setback that no move can be shown to mend, how many feet are missing."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import Need
from barnsite.core.findings import Outcome, Remedy
from barnsite.core.words import feet, sentence
from barnsite.planner.fixes.proof import Obstacle
from barnsite.planner.proposal import Proposal
from barnsite.siting.documents.structure import Structure

_MAP = Need("site", "Where do the farm's land and its structures lie on the map?")


def attempts(proposal: Proposal) -> Iterator[Obstacle]:
    for structure in proposal.farm.structures:
        for finding in proposal.curable_by(Remedy.MOVE_STRUCTURE):
            if finding.subject == structure.id and finding.outcome is Outcome.FAILS and finding.shortfalls:
                short = max(each.needed_ft - each.feet for each in finding.shortfalls)
                missing = sentence(f"{structure.name} is {feet(short, against=Decimal(0))} too close")
                needs = (_MAP,) if structure.status == "new" and not _is_mapped(proposal, structure) else ()
                yield Obstacle((finding,), f"{missing} {_way_out(proposal, structure)}".strip(), needs)


def _is_mapped(proposal: Proposal, structure: Structure) -> bool:
    return bool(proposal.site and proposal.site.holding and structure.id in proposal.site.footprints)


def _way_out(proposal: Proposal, structure: Structure) -> str:
    if structure.status == "existing":
        return "It is built already, so it cannot be moved."
    if structure.status == "altered":
        return "Draw the addition so that it keeps the setback or, if the old part was there first, comes no closer."
    if _is_mapped(proposal, structure):
        return ""
    return "Typed distances do not show whether there is room to move it. With map layers, barnsite finds the place."
