"""From a failed runoff or storage standard to the cost-shared practice that would mend it."""

from barnsite.core.findings import Cure, Finding, Outcome, Remedy, Review
from barnsite.core.messages import mention, say
from barnsite.core.words import listed
from barnsite.costshare.practices import CITES, NAMES
from barnsite.law.citations import is_within

_MENDED_BY = {
    "ATCP 51.18(4)": ("manure_storage_closure",),
    "ATCP 51.18(2)": ("manure_storage", "manure_storage_closure"),
    "ATCP 51.18": ("manure_storage",),
    "ATCP 51.20(1)": ("barnyard_runoff", "wastewater_strip"),
    "ATCP 51.20(2)": ("barnyard_runoff", "wastewater_strip"),
    "ATCP 51.20(3)": ("feed_storage_runoff",),
    "ATCP 51.20(4)": ("diversion", "roof_runoff"),
    "ATCP 51.20(5)": ("manure_storage",),
    "ATCP 51.20(6)": ("manure_storage",),
    "ATCP 51.20(7)": ("fencing", "watering", "stream_crossing"),
}
"""The first paragraph that holds a finding decides."""
_LIMITS = (
    "The county need not offer cost-sharing for a siting approval (s. ATCP 50.40(2)), and a grant cannot pay for "
    "compliance with a WPDES permit (s. ATCP 50.40(3)(b)13.)."
)


def with_cost_share(review: Review) -> Review:
    return review.but(findings=tuple(_advised(finding) for finding in review.findings))


def _advised(finding: Finding) -> Finding:
    if finding.outcome is not Outcome.FAILS:
        return finding
    keys = next((keys for cite, keys in _MENDED_BY.items() if is_within(finding.cite, cite)), ())
    if not keys:
        return finding
    practices = listed((f"{NAMES[key].lower()} (s. {CITES[key]})" for key in keys), "or")
    offer = f"The county may share the cost of a practice that would fix this: {practices}."
    estimator = mention(f"`barnsite estimate {keys[0]}`", "The cost-share estimator")
    advised = finding.advising(say(offer, " ", estimator, " gives the most that it may pay."), _LIMITS)
    return advised.cured_by(*(Cure(Remedy.INSTALL_PRACTICE, key) for key in keys))
