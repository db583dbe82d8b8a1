"""The depth, the length or the volume that gives enough storage."""

import math
from collections.abc import Callable, Iterator
from decimal import Decimal

from barnsite.core.facts import Unknown, missing
from barnsite.core.findings import Finding, Remedy
from barnsite.core.messages import in_files, say
from barnsite.core.spans import NOTHING, Span
from barnsite.core.words import feet, number, sentence
from barnsite.planner.changes import Amendment, Edit
from barnsite.planner.fixes.proof import Attempt, Fix, Idea, Obstacle, prove
from barnsite.planner.fixes.typed import outdated
from barnsite.planner.proposal import Proposal
from barnsite.planner.search import first
from barnsite.siting.documents.odor import OdorSource
from barnsite.siting.documents.structure import Shape, Structure
from barnsite.siting.farm import Farm
from barnsite.siting.waste.inflow import basins
from barnsite.siting.waste.stated_need import other_needs
from barnsite.siting.waste.volumes import usable_storage

_DEPTH_STEP_FT = Decimal("0.1")
_MOST_GROWTH = 3
"""A pit that must be more than this many times as deep or as long needs a new design."""
_MOST_ASKED = 4
_REDESIGN = "The engineer must certify the new design."


def attempts(proposal: Proposal) -> Iterator[Attempt]:
    findings = proposal.curable_by(Remedy.ADD_STORAGE)
    for subject in dict.fromkeys(finding.subject for finding in findings):
        yield from _attempts_for(proposal, subject, tuple(f for f in findings if f.subject == subject))


def _room(farm: Farm, subject: str | None) -> tuple[Span[Decimal], Span[Decimal]]:
    """What one storage holds or, for no subject, all of it, and the most that it must hold."""
    stated, every = farm.application.nutrients.storage_need_cuft, basins(farm)
    basin = next((each for each in every if subject == (None if each.is_pooled else each.id)), None)
    needs = [Span.of(stated)] if subject is None and isinstance(stated, Decimal) else [basin.need] if basin else []
    needs += [Span.of(other.cuft) for other in other_needs(farm, every)] if subject is None else []
    needs += basin.levels if basin else []
    return basin.usable if basin else usable_storage(farm), max(needs, key=lambda need: need.low, default=NOTHING)


def _attempts_for(proposal: Proposal, subject: str | None, aim: tuple[Finding, ...]) -> Iterator[Attempt]:
    farm = proposal.farm
    usable, need = _room(farm, subject)
    if usable.high >= need.low:
        return
    storages = [storage for storage in farm.of_kind("waste_storage") if subject in (None, storage.id)]
    short = f"{'at least ' * (need.low != need.high)}{number(math.ceil(need.low - usable.high))} cu ft"
    yield Obstacle(aim, sentence(f"{storages[0].name if subject else 'the farm'} needs {short} more of usable storage"))
    to_be_built = [storage for storage in storages if storage.status in ("new", "altered")]
    if not to_be_built:
        why = "It is not being built or altered, so it cannot be enlarged. Send some of its waste to another storage."
        none = "No storage is being built or altered, so there is none to enlarge. Add one."
        yield Obstacle(aim, (why if subject else none) + in_files(" `barnsite size` works out a new one's dimensions."))
    elif needs := missing(need.exact, usable.exact).needs:
        questions = say(*(each.mention for each in needs[:_MOST_ASKED]), between=", ")
        yield Obstacle(aim, "To have a larger size worked out, first answer " + questions + ".", needs)
    for storage in to_be_built if need.low == need.high else ():
        pit = _Pit(proposal, storage, subject, aim)
        if isinstance(storage.shape, Shape) and isinstance(storage.shape.volume_cuft, Decimal):
            yield from pit.deeper(storage.shape)
            yield from () if storage.shape.is_round else pit.longer(storage.shape)
        elif isinstance(storage.volume_cuft, Decimal):
            yield from pit.larger(storage.volume_cuft)


class _Pit:
    def __init__(self, proposal: Proposal, storage: Structure, subject: str | None, aim: tuple[Finding, ...]) -> None:
        self._proposal, self._storage, self._subject, self._aim = proposal, storage, subject, aim
        self._path, self._typed = proposal.as_typed(storage.id)

    def deeper(self, shape: Shape) -> Iterator[Attempt]:
        depth, slope, length, width = map(_known, (shape.depth_ft, shape.side_slope, *shape.spans_ft))
        deepest = min(depth * _MOST_GROWTH, min(length, width) / 2 / slope) if slope else depth * _MOST_GROWTH
        new = self._least(lambda feet: {"shape": shape.but(depth_ft=feet)}, depth, deepest, _DEPTH_STEP_FT)
        if new is None:
            yield Obstacle(self._aim, sentence(f"no workable depth makes {self._storage.name} hold enough"))
            return
        words = f"Make {self._storage.name} {feet(new)} deep instead of {feet(depth)}."
        caveat = "The engineer must certify the new design, and check its floor against groundwater and bedrock."
        change = Amendment((Edit((*self._path, "shape", "depth_ft"), new), *self._stale("volume_cuft")))
        yield self._proved(words, change, (caveat,), "depth_ft", new)

    def longer(self, shape: Shape) -> Iterator[Attempt]:
        length = _known(shape.length_ft)
        new = self._least(lambda feet: {"shape": shape.but(length_ft=feet)}, length, length * _MOST_GROWTH, Decimal(1))
        if new is None:
            return
        edits = (Edit((*self._path, "shape", "length_ft"), new), *self._stale("volume_cuft", "area_sqft"))
        if isinstance(odor := self._typed.odor, OdorSource) and isinstance(odor.area_sqft, Decimal):
            surface = Decimal(math.ceil(odor.area_sqft + (new - length) * _known(shape.width_ft)))
            edits += (Edit((*self._path, "odor", "area_sqft"), surface),)
        tried = []
        for where, grown in self._ways_to_grow(length, new):
            words = f"Make {self._storage.name} {feet(new)} long instead of {feet(length)}{where}."
            outline = grown.footprints.get(self._storage.id)
            distances, caveats = outdated(self._proposal, self._storage.id, float(new - length), outline)
            change = Amendment(distances + edits) + grown
            tried.append(self._proved(words, change, (_REDESIGN, *caveats), "length_ft", new))
        yield next((attempt for attempt in tried if isinstance(attempt, Fix)), tried[0])

    def larger(self, volume: Decimal) -> Iterator[Attempt]:
        if new := self._least(lambda cuft: {"volume_cuft": cuft}, volume, volume * _MOST_GROWTH, Decimal(1)):
            words = f"Deepen {self._storage.name} to hold {number(new)} cu ft instead of {number(volume)} cu ft."
            caveats = (_REDESIGN, "Give its shape to learn the depth or the length.")
            yield self._proved(
                words, Amendment((Edit((*self._path, "volume_cuft"), new),)), caveats, "volume_cuft", new
            )

    def _least(
        self, facts: Callable[[Decimal], dict[str, object]], now: Decimal, most: Decimal, step: Decimal
    ) -> Decimal | None:
        def enough(steps: int) -> bool:
            """The need is worked out again, since a larger top catches more rain."""
            grown = self._storage.but(**facts(steps * step))
            usable, need = _room(self._proposal.farm.with_changed(grown), self._subject)
            return usable.low >= need.high

        steps = first(enough, int(now / step) + 1, int(most / step))
        return None if steps is None else steps * step

    def _ways_to_grow(self, length: Decimal, new: Decimal) -> Iterator[tuple[str, Amendment]]:
        site, id_ = self._proposal.site, self._storage.id
        if not site or id_ not in site.footprints:
            yield "", Amendment()
            return
        from barnsite.planner.stretching import stretched

        for end, footprint in stretched(site.footprints[id_], float(length), float(new - length)):
            yield f", at {end}", Amendment(footprints={id_: footprint})

    def _stale(self, *keys: str) -> Iterator[Edit]:
        """The shape stands in place of these, which would now contradict it."""
        return (Edit((*self._path, key), None) for key in keys if isinstance(getattr(self._typed, key), Decimal))

    def _proved(self, words: str, change: Amendment, caveats: tuple[str, ...], figure: str, amount: Decimal) -> Attempt:
        idea = Idea("storage", self._storage.id, words, change, caveats, ((figure, amount),))
        return prove(self._proposal, idea, self._aim)


def _known(amount: Decimal | Unknown) -> Decimal:
    assert isinstance(amount, Decimal), "a shape with a volume has all its measures"
    return amount
