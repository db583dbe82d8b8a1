"""The acres of spreading land that are short."""

import math
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from barnsite.core.facts import known_or
from barnsite.core.findings import Finding, Remedy
from barnsite.core.words import counted, number
from barnsite.engineering.measures import ZERO
from barnsite.planner.changes import Amendment, Edit
from barnsite.planner.fixes.proof import Attempt, Fix, Idea, Obstacle, prove
from barnsite.planner.proposal import Proposal
from barnsite.siting.waste.balance import Spreading
from barnsite.siting.waste.nutrients import acres_by_ratio

_CONSENT = "The new land must be the farm's own, or its owner must consent. Have it added to the nutrient plan."


def attempts(proposal: Proposal) -> Iterator[Attempt]:
    farm, aim = proposal.farm, tuple(proposal.curable_by(Remedy.ADD_LAND))
    if not aim:
        return
    spreading = Spreading.of(farm)
    land, nutrients = spreading.land, farm.application.nutrients
    listed_acres = sum((known_or(field.acres, ZERO) for field in nutrients.spreading_land), ZERO)
    for want in _wants(spreading, aim):
        words = f"Find {counted(want.short, 'more acre')} to spread on, for {number(want.had + want.short)} in all."
        if land.is_mapped:
            yield Obstacle(
                want.aim, f"{words}{want.gain} Add them to the map of fields, each with its owner's consent."
            )
            continue
        total = known_or(nutrients.spreading_acres, listed_acres) + want.short
        change = Amendment((Edit(("nutrients", "spreading_acres"), total),))
        idea = Idea("land", None, words + want.gain, change, (_CONSENT,), (("acres_short", Decimal(want.short)),))
        if isinstance(attempt := prove(proposal, idea, want.aim), Fix) or not want.is_optional:
            yield attempt


class _AcresWanted(NamedTuple):
    aim: tuple[Finding, ...]
    had: Decimal
    needed: Decimal
    gain: str = ""
    is_optional: bool = False

    @property
    def short(self) -> int:
        return math.ceil(self.needed - self.had)


def _wants(spreading: Spreading, aim: tuple[Finding, ...]) -> Iterator[_AcresWanted]:
    farm, had = spreading.farm, spreading.land.available
    standards, doubts = tuple(f for f in aim if not f.doubt), tuple(f for f in aim if f.doubt)
    if standards and isinstance(needed := spreading.acres_at_the_plans_rate, Decimal) and needed > had.high:
        yield _AcresWanted(standards, had.low, needed)
    is_small = farm.size.test(farm.law.number("nutrient_exempt_size").holds_for).truth is True
    if standards and is_small and isinstance(needed := acres_by_ratio(farm), Decimal) and needed > had.high:
        gain = " With that much, a farm of this size needs no checklist."
        yield _AcresWanted(standards, had.low, needed, gain, is_optional=True)
    if doubts and isinstance(offered := spreading.land.offered, Decimal):
        least = spreading.p2o5_lb.low / farm.law.number("doubted_phosphate").amount
        if (balanced := spreading.balance and spreading.balance.acres_needed) and balanced >= least:
            yield _AcresWanted(doubts, offered, balanced, " With that much, the crops remove the manure's phosphorus.")
        else:
            gain = " That only ends the doubt. Crops would need about twice as much land to remove the phosphorus."
            yield _AcresWanted(doubts, offered, least, gain)
