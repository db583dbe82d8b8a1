"""The acres of spreading land that are short."""

import math
from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import known_or
from barnsite.core.findings import Remedy
from barnsite.core.words import counted, number
from barnsite.planner.changes import Amendment, Edit
from barnsite.planner.fixes.proof import Attempt, Fix, Idea, prove
from barnsite.planner.proposal import Proposal
from barnsite.siting.waste.nutrients import acres_by_plan, acres_by_ratio, available_acres

_CONSENT = "The new land must be the farm's own, or its owner must consent. Have it added to the nutrient plan."


def attempts(proposal: Proposal) -> Iterator[Attempt]:
    farm, aim = proposal.farm, tuple(proposal.curable_by(Remedy.ADD_LAND))
    nutrients = farm.application.nutrients
    had = available_acres(nutrients)
    if not aim or not had.high.is_finite():
        return
    listed_acres = sum((known_or(land.acres, Decimal(0)) for land in nutrients.spreading_land), Decimal(0))
    wants = [(acres_by_plan(farm), "")]
    if farm.size.test(farm.law.number("nutrient_exempt_size").holds_for).truth is True:
        wants.append((acres_by_ratio(farm), " With that much, a farm of this size needs no checklist."))
    for needed, gain in wants:
        if isinstance(needed, Decimal) and needed > had.high:
            short = math.ceil(needed - had.low)
            total = known_or(nutrients.spreading_acres, listed_acres) + short
            words = f"Find {counted(short, 'more acre')} to spread on, for {number(had.low + short)} in all."
            change = Amendment((Edit(("nutrients", "spreading_acres"), total),))
            idea = Idea("land", None, words + gain, change, (_CONSENT,), (("acres_short", Decimal(short)),))
            if isinstance(attempt := prove(proposal, idea, aim), Fix) or not gain:
                yield attempt
