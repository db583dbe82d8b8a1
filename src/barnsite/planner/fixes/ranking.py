"""Every fix for an application, best first, and for each failure that has none, why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from barnsite.core.facts import Need
from barnsite.core.findings import Finding, Outcome
from barnsite.core.messages import say
from barnsite.planner.changes import Amendment
from barnsite.planner.fixes import fewer, land, odor, shortfalls, storage
from barnsite.planner.fixes.proof import Attempt, Fix, Obstacle, harm_of
from barnsite.planner.proposal import Proposal

_NOT_A_MATTER_OF_SIZE = "Moving or resizing does not fix this. Correct what the finding describes."
_MOST_STEPS = 50


@dataclass(frozen=True, slots=True)
class Unfixed:
    finding: Finding
    why: str
    needs: tuple[Need, ...] = ()
    """The missing facts with which a fix may be found."""


@dataclass(frozen=True, slots=True)
class Remedies:
    fixes: tuple[Fix, ...]
    """Each is proved by itself, against the application as it stands. Giving up animals comes last."""
    unfixed: tuple[Unfixed, ...]


def remedies(proposal: Proposal) -> Remedies:
    attempts = list(_attempts(proposal))
    fixes = tuple(attempt for attempt in attempts if isinstance(attempt, Fix))
    unfixed, otherwise = [], {}
    for finding in proposal.review.findings:
        obstacles = [a for a in attempts if isinstance(a, Obstacle) and finding in a.findings]
        whys, needs = [a.why for a in obstacles], tuple(dict.fromkeys(need for a in obstacles for need in a.needs))
        troubling = finding.outcome is Outcome.FAILS or (finding.outcome is Outcome.NEEDS_DECISION and whys)
        kinds, why = {fix.kind for fix in fixes if finding in fix.mends}, say(*dict.fromkeys(whys), between=" ")
        if troubling and not kinds:
            unfixed.append(Unfixed(finding, why or _NOT_A_MATTER_OF_SIZE, needs))
        elif why and kinds == {"herd"}:
            otherwise[finding] = "With the whole herd: " + why
    return Remedies(tuple(_with_other_ways(fixes, otherwise)), tuple(unfixed))


def _with_other_ways(fixes: Sequence[Fix], otherwise: dict[Finding, str]) -> Iterator[Fix]:
    """Where only a smaller herd is proved to help, the first such fix tells what else it would take."""
    for fix in fixes:
        told = [otherwise.pop(finding) for finding in fix.mends if finding in otherwise]
        yield replace(fix, caveats=(*fix.caveats, *told))


def best_fixes(proposal: Proposal) -> list[Fix]:
    """Fixes to make one after another until none is left. Each is found and proved with the earlier ones made."""
    made: list[Fix] = []
    while len(made) < _MOST_STEPS and (fix := next((a for a in _attempts(proposal) if isinstance(a, Fix)), None)):
        made.append(fix)
        proposal = proposal.changed(fix.change)
    return made


def clash(proposal: Proposal, fixes: Sequence[Fix]) -> str | None:
    """Why fixes that each hold alone do not hold together."""
    touched = [{*(edit.path for edit in fix.change.edits), *fix.change.footprints} for fix in fixes]
    if any(one & other for one, other in combinations(touched, 2)):
        return "Two of them change the same thing."
    together = proposal.changed(sum((fix.change for fix in fixes), Amendment()))
    alone = (harm_of(proposal.changed(fix.change), together) for fix in fixes)
    return harm_of(proposal, together) or next(filter(None, alone), None)


def _attempts(proposal: Proposal) -> Iterator[Attempt]:
    waiting: list[Finding] = []
    for attempt in _with_the_whole_herd(proposal):
        waiting += attempt.findings if isinstance(attempt, Obstacle) and attempt.needs else ()
        yield attempt
    yield from fewer.attempts(proposal, waiting)


def _with_the_whole_herd(proposal: Proposal) -> Iterator[Attempt]:
    yield from shortfalls.attempts(proposal)
    if proposal.site:
        from barnsite.planner.fixes import moves

        yield from moves.attempts(proposal, proposal.site)
    for kind in (odor, storage, land):
        yield from kind.attempts(proposal)
