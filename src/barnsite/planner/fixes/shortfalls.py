"""For a setback that no move can be shown to mend, how many feet are missing."""

import re
from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.findings import Finding, Outcome
from barnsite.core.parsers import parse_number
from barnsite.core.words import feet, sentence
from barnsite.planner.fixes.proof import Obstacle
from barnsite.planner.proposal import Proposal
from barnsite.siting.documents.structure import Structure

OF_THE_PLACE = ("ATCP 51.12(1)", "ATCP 51.12(2)", "ATCP 51.12(5)(b)", "ATCP 51.18(1)", "ATCP 51.20(4)", "ATCP 51.20(6)")
"""The standards that a structure may meet by standing elsewhere."""
_DISTANCE = re.compile(r"([\d,.]+) ft(?= from|\.)")


def attempts(proposal: Proposal) -> Iterator[Obstacle]:
    for structure in proposal.farm.structures:
        for finding in proposal.unsettled("ATCP 51.12").values():
            if finding.subject == structure.id and (short := _missing_ft(finding)):
                missing = sentence(f"{structure.name} is {feet(short)} too close")
                yield Obstacle((finding,), f"{missing} {_way_out(proposal, structure)}".strip())


def _missing_ft(finding: Finding) -> Decimal | None:
    """From the finding's own words, since its `measured` is of the nearest feature, which may be excused."""
    if finding.outcome is not Outcome.FAILS:
        return None
    *stands, needs = (parse_number(figure) for figure in _DISTANCE.findall(finding.message) or ["0"])
    return needs - min(stands) if stands else None


def _way_out(proposal: Proposal, structure: Structure) -> str:
    if structure.status == "existing":
        return "It is built already, so it cannot be moved."
    if structure.status == "altered":
        return "Draw the addition so that it keeps the setback or, if the old part was there first, comes no closer."
    if proposal.site and proposal.site.holding and structure.id in proposal.site.footprints:
        return ""
    return "Typed distances do not show whether there is room to move it. With map layers, barnsite finds the place."
