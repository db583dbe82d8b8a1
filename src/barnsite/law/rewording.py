"""What becomes of a finding when a user found its provision to read otherwise in print."""

from barnsite.core.findings import Finding, Outcome, Review
from barnsite.core.words import sentence
from barnsite.law.entries import Provision


def heeding_rewording(review: Review) -> Review:
    """The rules follow the recalled wording, so a person must decide whatever rests on a provision that differs."""
    return review.but(findings=tuple(map(_heeding, review.findings)))


def _heeding(finding: Finding) -> Finding:
    reworded = [basis for basis in finding.rests_on if isinstance(basis, Provision) and basis.reworded]
    if not reworded or finding.outcome is Outcome.NEEDS_FACTS:
        return finding
    advice = (
        f"This follows {provision.cite} as barnsite recalls it. Decide whether it holds under the printed text, "
        f"which was found to say: {sentence(provision.summary)}"
        for provision in reworded
    )
    return finding.but(outcome=Outcome.NEEDS_DECISION).advising(*advice)
