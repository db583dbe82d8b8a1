"""The largest herd at which a failure goes away."""

from collections.abc import Collection, Iterator
from decimal import Decimal

from barnsite.core.facts import Unknown
from barnsite.core.findings import Finding, Outcome
from barnsite.planner.fixes.proof import Attempt, Fix, Idea, Obstacle, prove
from barnsite.planner.herd import Resizing, site_troubles
from barnsite.planner.proposal import Proposal, Question, gravity
from barnsite.planner.search import first
from barnsite.siting.documents.herd import head_of

_SLIGHT = Decimal("0.1")
"""The share of the herd that is worth offering to give up even while another way may yet be found."""
_HELD_BACK = "Until that is known, barnsite does not offer to cut the herd."


def attempts(proposal: Proposal, waiting: Collection[Finding]) -> Iterator[Attempt]:
    """`waiting` holds the findings for which a missing fact may show a fix that keeps the animals."""
    troubles = {q: f for q, f in site_troubles(proposal).items() if f.outcome is not Outcome.NEEDS_FACTS}
    if not troubles or not isinstance(proposal.application.census, Unknown) or not (resizing := Resizing.of(proposal)):
        return
    aims: dict[tuple[int, bool], list[Finding]] = {}
    for question, finding in troubles.items():
        for scaled in (False, True):
            if head := _most_that_passes(resizing, question, scaled=scaled):
                aims.setdefault((head, scaled), []).append(finding)
                break
    for (head, scaled), aim in sorted(aims.items(), key=lambda entry: -entry[0][0]):
        if head < resizing.head * (1 - _SLIGHT) and all(finding in waiting for finding in aim):
            yield Obstacle(tuple(aim), _HELD_BACK)
            continue
        words = f"Keep {head_of(head, resizing.animal)} instead of {resizing.head:,}."
        change, caveats = resizing.change(head, scaled=scaled), resizing.scaling if scaled else ()
        idea = Idea("herd", None, words, proposal.regrouped(change), caveats, (("head", Decimal(head)),))
        if isinstance(fix := prove(proposal, idea, tuple(aim)), Fix):
            yield fix


def _most_that_passes(resizing: Resizing, question: Question, *, scaled: bool) -> int | None:
    def in_the_way(head: int) -> bool:
        return gravity(resizing.at(head, scaled=scaled).answers.get(question)) > 0

    too_many = None if in_the_way(1) else first(in_the_way, 1, resizing.head)
    return too_many and too_many - 1
