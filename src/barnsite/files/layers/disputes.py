"""Land of the farm that the parcel layer also gives to another. A line may run along it, so it is asked about."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from barnsite.core.facts import Unknown, unknown
from barnsite.core.messages import say
from barnsite.core.words import listed
from barnsite.geo.holding import Holding, overlapping
from barnsite.geo.mentions import add_correction
from barnsite.geo.parcels import Parcel

_ANSWERS = say(
    "Ask the county. If it is the farm's, ",
    add_correction("parcels", "same_owner"),
    ". If not, ",
    add_correction("parcels", "other_owner"),
    ".",
)


@dataclass(frozen=True, slots=True)
class Dispute:
    parcels: tuple[Parcel, ...]
    fact: str

    @property
    def question(self) -> Unknown:
        return unknown("site.parcels.overrides", f"{self.fact} Whose land is it?", _ANSWERS)

    @property
    def note(self) -> str:
        return say(self.fact, " The distances take it for the farm's, and may be too long. ", _ANSWERS)


def disputes(
    holding: Holding, others: Sequence[Parcel], same_owner: Collection[Parcel], sliver_ft: float
) -> Iterator[Dispute]:
    for lot in overlapping(holding.shape, others, sliver_ft):
        owned = f" ({lot.owner})" if lot.owner else ""
        yield Dispute((lot,), f"Parcel {lot.id}{owned} is drawn overlapping the farm's land.")
    for number in dict.fromkeys(parcel.id for parcel in holding.facility):
        pieces = [p for p in holding.facility if p.id == number and p.held_by and p not in same_owner]
        if len({piece.held_by for piece in pieces}) > 1:
            owners = listed(dict.fromkeys(piece.owner for piece in pieces))
            yield Dispute(tuple(pieces), f"Parcel {number} is drawn in pieces that have different owners: {owners}.")
