"""A change counts as a fix only once the changed application has been reviewed."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from barnsite.core.errors import InputError
from barnsite.core.facts import Need
from barnsite.core.findings import Basis, Finding, Outcome, distinct
from barnsite.core.money import Money
from barnsite.core.words import lower_first, some_of
from barnsite.geo.features import Feature
from barnsite.planner.changes import Amendment
from barnsite.planner.fixes.typed import stale_odor
from barnsite.planner.proposal import Proposal, gravity
from barnsite.siting import other_readings

_ONLY_JUST = "That only just clears the setback, so have the place surveyed."
Kind: TypeAlias = Literal["move", "odor", "storage", "land", "herd"]


@dataclass(frozen=True, slots=True)
class Idea:
    """A change that is yet to be proved."""

    kind: Kind
    subject: str | None
    words: str
    change: Amendment
    caveats: tuple[str, ...] = ()
    figures: tuple[tuple[str, object], ...] = ()
    """Its amounts by name, such as `move_ft`, for programs."""
    price: Money | None = None


@dataclass(frozen=True, slots=True)
class Fix:
    kind: Kind
    subject: str | None
    words: str
    change: Amendment
    caveats: tuple[str, ...]
    figures: dict[str, object]
    price: Money | None
    mends: tuple[Finding, ...]
    """The findings as they stand before the change."""
    recalled: tuple[Basis, ...]

    @property
    def provisional(self) -> bool:
        return bool(self.recalled)


@dataclass(frozen=True, slots=True)
class Obstacle:
    """Why one way to mend some findings is closed."""

    findings: tuple[Finding, ...]
    why: str
    needs: tuple[Need, ...] = ()
    """The missing facts that may open it."""


Attempt: TypeAlias = Fix | Obstacle


def prove(before: Proposal, idea: Idea, aim: tuple[Finding, ...]) -> Attempt:
    """The fix, if the change mends one of the findings that it is aimed at and makes nothing worse."""
    after = before.changed(idea.change)
    tried = lower_first(idea.words).removesuffix(".")
    if harm := harm_of(before, after):
        return Obstacle(aim, f"To {tried} would break something else: " + harm)
    mended = {q: f for q, f in before.answers.items() if _mended(f, after.answers.get(q))}
    if not any(finding in aim for finding in mended.values()):
        return Obstacle(aim, f"To {tried} would not settle it.")
    now = [finding for question, finding in after.answers.items() if question in mended]
    settled = {question for question, finding in before.answers.items() if finding.settled}
    unsure = [f for q, f in after.answers.items() if f.provisional and (q in settled or q not in before.answers)]
    recalled = distinct(b for f in (*mended.values(), *now, *unsure) for b in f.rests_on if not b.firm)
    asked = ("Still to answer: " + need.question for finding in now for need in finding.needs)
    advice = [_ONLY_JUST for finding in now if finding.close_call and idea.change.footprints]
    advice += [finding.message for finding in _other_readings(after)] if idea.kind == "storage" else []
    advice += _doubts_left(before, after, mended.values()) if idea.change.footprints else []
    advice += _landed_on(before, after)
    caveats = tuple(dict.fromkeys([*idea.caveats, *advice, *asked, *_stale_odor(before, idea)]))
    figures, mends = dict(idea.figures), tuple(mended.values())
    return Fix(idea.kind, idea.subject, idea.words, idea.change, caveats, figures, idea.price, mends, recalled)


def _doubts_left(before: Proposal, after: Proposal, mended: Collection[Finding]) -> Iterator[str]:
    """A doubt that was there before is no harm, but what is mended is not met while one on it stays or changes."""
    for question, finding in after.answers.items():
        if finding.doubt and gravity(finding):
            was = before.answers.get(question)
            is_on_it = (finding.subject in (None, it.subject) and it.topic in finding.bears_on for it in mended)
            if any(is_on_it) or (was and was.doubt != finding.doubt):
                yield "Still in doubt: " + finding.message


def harm_of(before: Proposal, after: Proposal) -> str | None:
    """The first thing that is worse after a change. That an old fact may be meant another way is none of its doing."""
    try:
        worse = [f for q, f in after.answers.items() if gravity(f) > gravity(before.answers.get(q))]
    except InputError as error:
        return error.problems[0].message
    asked = [each.doubt for each in _other_readings(after)] if any(each.doubt for each in worse) else []
    worse = [finding for finding in worse if finding.doubt not in asked]
    return max(worse, key=gravity).message if worse else next(_new_overlaps(before, after), None)


def _other_readings(proposal: Proposal) -> list[Finding]:
    return [finding for finding in other_readings.review(proposal.farm).findings if not finding.settled]


def _new_overlaps(before: Proposal, after: Proposal) -> Iterator[str]:
    was, now = (proposal.site.footprints if proposal.site else {} for proposal in (before, after))
    yield from (f'"{moved}" would overlap "{it.name}".' for moved, it in _covered(before, after) if it.marked)
    for moved in (id_ for id_ in now if now[id_] is not was[id_]):
        for other in now:
            overlap = now[moved].intersection(now[other]).area if other != moved else 0
            if overlap > 1 and overlap > was[moved].intersection(was[other]).area + 1:
                yield f'"{moved}" would overlap "{other}".'


def _covered(before: Proposal, after: Proposal) -> Iterator[tuple[str, Feature]]:
    """Each moved or lengthened structure's id, with each other outline of the drawing of which it now covers more."""
    if not (before.site and after.site):
        return
    was, now = before.site.footprints, after.site.footprints
    for moved in (id_ for id_ in now if now[id_] is not was[id_]):
        for it in after.site.drawing.outlines:
            if now[moved].intersection(it.shape).area > was[moved].intersection(it.shape).area + 1:
                yield moved, it


def _landed_on(before: Proposal, after: Proposal) -> Iterator[str]:
    covered = list(_covered(before, after))
    for moved in dict.fromkeys(id_ for id_, _ in covered):
        names = some_of(dict.fromkeys(it.name for id_, it in covered if id_ == moved))
        yield f'"{moved}" would lie on what the drawing shows as {names}. Check that nothing there has to stay.'


def _mended(was: Finding, now: Finding | None) -> bool:
    """A failure is also mended if all that remains is to vouch that a map layer is complete."""
    if now is None or now.outcome.ok:
        return not was.outcome.ok
    only_the_map = bool(now.needs) and all(need.key.startswith("site.") for need in now.needs)
    return was.outcome is Outcome.FAILS and now.outcome is Outcome.NEEDS_FACTS and only_the_map


def _stale_odor(proposal: Proposal, idea: Idea) -> Iterator[str]:
    if idea.kind == "move" or any("length_ft" in edit.path for edit in idea.change.edits):
        yield from stale_odor(proposal)
