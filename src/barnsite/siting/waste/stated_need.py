"""A stated storage need, set beside everything else that the application says goes into storage."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from barnsite.core.facts import Unknown
from barnsite.core.words import number
from barnsite.engineering.measures import ZERO, total, volume_words
from barnsite.siting.farm import Farm
from barnsite.siting.waste.inflow import Basin
from barnsite.siting.waste.volumes import usable_storage

ALL_STORED = "The estimate assumes that all the manure is stored. If some is not, split the herd into groups."
_WITH_SOLIDS = "If the stated need already includes those solids, record that as the explanation."


@dataclass(frozen=True, slots=True)
class OtherNeed:
    cuft: Decimal
    lead: str
    """The words that go before the volume."""
    advice: str = ""

    def beyond(self, usable: Decimal) -> str:
        """A clause that follows "but"."""
        return f"{self.lead} {volume_words(self.cuft, usable)}, which the storage cannot hold"


def other_needs(farm: Farm, basins: Sequence[Basin]) -> Iterator[OtherNeed]:
    """What the need may be, if not as stated. With groups, each storage has a finding of its own on the estimate."""
    stated = farm.application.nutrients.storage_need_cuft
    if isinstance(stated, Unknown) or not any(basin.storages for basin in basins):
        return
    own = total(basin.inflow.without_estimates.need(basin.days) for basin in basins).low
    summed, solids = total(basin.need for basin in basins), _solids(basins)
    yield OtherNeed(own, "the application's own figures for the same days come to")
    if basins[0].is_pooled:
        yield OtherNeed(summed.low, "by barnsite's estimate the waste of the same days comes to", ALL_STORED)
    if solids and isinstance(summed.exact, Unknown):  # a whole sum has counted them
        lead = f"with the {number(solids, 0)} cu ft of solids that stay, the need comes to"
        yield OtherNeed(stated + solids, lead, _WITH_SOLIDS)


def need_beyond_the_storage(farm: Farm, basins: Sequence[Basin]) -> OtherNeed | None:
    """However small the gap, it matters if the storage holds the stated need and not this one."""
    stated, usable = farm.application.nutrients.storage_need_cuft, usable_storage(farm).high
    is_held = isinstance(stated, Decimal) and stated <= usable
    return next((need for need in other_needs(farm, basins) if is_held and need.cuft > usable), None)


def beside_the_stated_need(basins: Sequence[Basin]) -> str:
    """Sentences on what the other figures come to, each after a space."""
    solids, summed = _solids(basins), total(basin.need for basin in basins)
    daily = total(basin.inflow.over(1) for basin in basins)
    words = f" Solids that stay take up {number(solids, 0)} cu ft of the storage." if solids else ""
    if daily.low and all(isinstance(basin.days, int) for basin in basins):
        least = "at least " * (summed.low != summed.high)
        return f"{words} By barnsite's own sum, the need is {least}{number(summed.low, 0)} cu ft."
    room = total(basin.usable for basin in basins).high - solids
    if daily.low and room.is_finite() and room > 0:
        about = "about" if daily.low == daily.high else "at most"
        whole = "If all the manure is stored, there" if basins[0].is_pooled else "There"
        return f"{words} {whole} is room for {about} {number(room / daily.low, 0)} days of waste."
    return words


def _solids(basins: Sequence[Basin]) -> Decimal:
    return sum((basin.inflow.solids_cuft for basin in basins), ZERO)
