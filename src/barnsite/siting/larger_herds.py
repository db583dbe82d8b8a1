"""ATCP 51.30: a herd that may be larger than it is listed is doubted, wherever the larger one would fare worse."""

from collections.abc import Callable, Sequence

from barnsite.core.findings import Finding, Part
from barnsite.siting.approval import would_need_approval
from barnsite.siting.doubts import newly_unmet
from barnsite.siting.farm import Farm
from barnsite.siting.setbacks.lines import is_large
from barnsite.siting.size_doubts import LargerSize, larger_sizes


def review(farm: Farm, found: Part, standards: Callable[[Farm], Part]) -> Part:
    """`found` is what `standards` gives for the farm as it is listed."""

    def would_matter(larger: LargerSize) -> bool:
        if any(would_need_approval(farm, ordinance, larger) for ordinance in farm.ordinances):
            return True
        if larger.ordinance or found.figures["approval_required"] is False or _is_asked_already(larger, found.findings):
            return False
        supposed = larger.supposed(farm)
        return _becomes_large(farm, supposed) or bool(newly_unmet(found.findings, standards(supposed).findings))

    return Part(tuple(larger.finding(farm) for larger in larger_sizes(farm) if would_matter(larger)))


def _is_asked_already(larger: LargerSize, findings: Sequence[Finding]) -> bool:
    return bool(larger.asked_as) and larger.asked_as <= {each.doubt.id for each in findings if each.doubt}


def _becomes_large(farm: Farm, supposed: Farm) -> bool:
    """That size also calls for a WPDES permit, which no finding shows."""
    return is_large(farm).truth is False and is_large(supposed).truth is not False
