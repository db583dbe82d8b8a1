"""A practice's maximum grant when some facts may be missing.

A maximum never falls as a fact gets better for the landowner. So it lies between the arithmetic on the worst
answers and on the best, and is known whenever those two agree.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from operator import itemgetter
from typing import Any, TypeAlias

from barnsite.core.facts import UNKNOWN, Truth, Unknown, missing
from barnsite.core.findings import Basis
from barnsite.core.money import Money
from barnsite.core.spans import Span
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.grant_limits import GrantLimit, GrantLimits, LimitKind
from barnsite.costshare.maximum import limits_on
from barnsite.costshare.rate_facts import MissingFact, RateFacts, facts_of
from barnsite.costshare.screening import is_screening
from barnsite.costshare.sizes import PracticeSize
from barnsite.costshare.stacking import StackedMoney
from barnsite.costshare.sums import ANY_SUM
from barnsite.law.in_force import Law

WhichLimit: TypeAlias = Callable[[GrantLimits], GrantLimit | None]
_IN_ORDER = itemgetter(*RateFacts._fields)
Supposing: TypeAlias = Callable[[Collection[str]], GrantLimits]
GROUNDS = {
    "hardship": "the farmer has an economic hardship",
    "required_for_compliance": "compliance requires the practice",
    "years": "the contract pays for more than one year",
}
"""The facts that raise a maximum only if somebody claims them. Any other missing fact is merely missing."""


def binding_limit(limits: GrantLimits) -> GrantLimit:
    return limits.binding


@dataclass(frozen=True)
class Maximum:
    worst: GrantLimits
    best: GrantLimits
    doubt: Unknown
    """The missing facts that bear on it."""
    unclaimed: tuple[str, ...] = ()
    """The `GROUNDS` that are neither stated nor denied."""
    without: Supposing | None = field(default=None, compare=False, repr=False)
    """The best limits, but with the worst answers for some of the missing facts."""
    lacking: str | None = None
    """`cost` or `acres`, where the practice may be paid on either and only the other is known."""

    @cached_property
    def on_lower_costs(self) -> dict[tuple[Money, bool], "Maximum"]:
        """What `Standing.maximum_on` has worked out from the same facts, since several rules ask for it."""
        return {}

    @property
    def ordinary(self) -> GrantLimits:
        """The best, but on no ground that is unclaimed."""
        return self.without(self.unclaimed) if self.without else self.best

    @property
    def warranted(self) -> GrantLimit:
        """The ordinary limit, on whichever of the cost and the acres is known if that alone allows anything."""
        if self.lacking and self.without and (limit := self.without((*self.unclaimed, self.lacking)).binding).amount:
            return limit
        return self.ordinary.binding

    def grounds_for(self, asked: Money, which: WhichLimit) -> str | None:
        """In words, the unclaimed grounds without which a sum is too much. None if it needs none, or none will do."""
        if not self.without or not _allowed_by(which(self.ordinary)) < asked <= _allowed_by(which(self.best)):
            return None
        alone = {ground: self.without(set(self.unclaimed) - {ground}) for ground in self.unclaimed}
        enough = [ground for ground, limits in alone.items() if asked <= _allowed_by(which(limits))]
        return (" or " if enough else " and ").join(GROUNDS[ground] for ground in enough or self.unclaimed)

    @cached_property
    def span(self) -> Span[Money]:
        return self.span_of(binding_limit)

    @property
    def binding(self) -> GrantLimit | None:
        """The limit that sets the maximum, once that is known."""
        return self.settled(binding_limit)

    @cached_property
    def steps(self) -> tuple[GrantLimit, ...]:
        """The steps of the arithmetic that no missing fact can change."""
        return tuple(step for step in self.best.steps if step in self.worst.steps)

    @property
    def bases(self) -> tuple[Basis, ...]:
        return tuple(basis for step in self.worst.steps for basis in step.bases)

    def settled(self, which: WhichLimit) -> GrantLimit | None:
        """One of the limits, once its amount is known."""
        limits = [limit for case in (self.worst, self.best) if (limit := which(case))]
        if not limits or self.span_of(which).known is None:
            return None
        on_known_facts = (limit for limit in limits if limit in self.steps)
        return next(on_known_facts, limits[0]._replace(words="The same whatever the missing facts are"))

    def span_of(self, which: WhichLimit) -> Span[Money]:
        """The least and the most that one of the limits may be. One that does not apply allows any sum."""
        return Span(_allowed_by(which(self.worst)), _allowed_by(which(self.best)), self.doubt)


def maximum_for(
    contract: Contract,
    size: PracticeSize,
    law: Law,
    hardship: Truth,
    done_on: date | None,
    stacked: Sequence[StackedMoney] = (),
) -> Maximum:
    facts: dict[str, Any] = dict(facts_of(contract, size, law, hardship, stacked), done_on=done_on or law.on)
    gaps = {name: fact for name, fact in facts.items() if isinstance(fact, MissingFact)}

    if not gaps:
        known = limits_on(RateFacts._make(_IN_ORDER(facts)), law)
        return Maximum(known, known, UNKNOWN)
    supposed: dict[frozenset[str], GrantLimits] = {}

    def supposing(at_best: Collection[str]) -> GrantLimits:
        """The limits if these missing facts have their best answers, and the others their worst."""
        if (key := frozenset(at_best)) not in supposed:
            answers = {name: gap.best if name in at_best else gap.worst for name, gap in gaps.items()}
            supposed[key] = limits_on(RateFacts._make(_IN_ORDER(facts | answers)), law)
        return supposed[key]

    worst, best = supposing(()), supposing(gaps)
    doubt = UNKNOWN
    if _amounts(worst) != _amounts(best):
        to_ask = gaps if is_screening(law) else _worth_asking(gaps, supposing)  # a first pass asks nobody anything
        doubt = missing(*(gaps[name].unknown for name in to_ask))
    unclaimed, lacking = tuple(ground for ground in GROUNDS if ground in gaps), None
    if ("cost" in gaps) != ("acres" in gaps) and best.has(LimitKind.FLAT_RATE):
        lacking = "cost" if "cost" in gaps else "acres"
    if not (unclaimed or lacking):
        return Maximum(worst, best, doubt)
    return Maximum(worst, best, doubt, unclaimed, lambda names: supposing(gaps.keys() - names), lacking)


def _worth_asking(gaps: Mapping[str, MissingFact], supposing: Supposing) -> list[str]:
    """The missing facts whose answer changes a limit.

    Each is tried while all the others are at their best. But a huge cost or acreage can hide what a fact does, so
    each is tried again while the costs and sizes are at their worst.
    """
    sizes = {name for name, gap in gaps.items() if gap.best and not isinstance(gap.best, bool | str)}
    matter = set[str]()
    for at_best in (set(gaps), gaps.keys() - sizes) if sizes else (set(gaps),):
        amounts = _amounts(supposing(at_best))
        matter |= {name for name in gaps.keys() - matter if _amounts(supposing(at_best ^ {name})) != amounts}
    return [name for name in gaps if name in matter] or list(gaps)


def _amounts(limits: GrantLimits) -> tuple[Money, ...]:
    return tuple(map(_allowed_by, (limits.rates, limits.with_dnr, limits.installation)))


def _allowed_by(limit: GrantLimit | None) -> Money:
    return limit.amount if limit else ANY_SUM
