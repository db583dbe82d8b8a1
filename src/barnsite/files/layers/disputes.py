"""Land of the farm that the parcel layer also gives to another. A line may run along it, so it is asked about."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from barnsite.core.facts import Unknown, unknown
from barnsite.core.messages import say
from barnsite.core.words import fold, listed, some_of
from barnsite.geo.holding import Holding
from barnsite.geo.mentions import add_correction
from barnsite.geo.parcels import Parcel, owner_key
from barnsite.geo.systems import Shape

_HAIR_FT = 0.001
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
    line: Shape | None = None
    """Where only one line of the parcels is in question."""

    @property
    def ground(self) -> list[Shape]:
        return [self.line.buffer(_HAIR_FT)] if self.line else [parcel.shape for parcel in self.parcels]

    @property
    def question(self) -> Unknown:
        return unknown("site.parcels.overrides", f"{self.fact} Whose land is it?", _ANSWERS)

    @property
    def note(self) -> str:
        return say(self.fact, " The distances assume that it is the farm's, and may be too long. ", _ANSWERS)


def joined_by_name_alone(holding: Holding, same_owner: Collection[Parcel]) -> Iterator[Dispute]:
    """Two owners may share a name, and a county may put one placeholder on every parcel."""
    sure = [parcel for parcel in holding.parcels if parcel in holding.facility or parcel in same_owner]
    unsure = tuple(p for p in holding.parcels if p not in sure and not any(_is_borne_out(p, mine) for mine in sure))
    if unsure:
        names = some_of(p.owner for p in unsure)
        yield Dispute(unsure, f"Only the owner's name, {names}, joins {_numbered(unsure)} to the farm.")


def perhaps_sold(holding: Holding, same_owner: Collection[Parcel]) -> Iterator[Dispute]:
    """The applicant may be buying the facility's parcels, so a buyer who has or gets another of them is no stranger."""
    for parcel in (each for each in holding.parcels if each.successor and each not in same_owner):
        rest = [mine for mine in holding.facility if mine.id != parcel.id]
        owners = {owner_key((name,)) for mine in rest for name in (*mine.owners, mine.owner, mine.successor)}
        owners |= {owner_key((name,)) for name in (*parcel.owners, parcel.owner)}
        if rest and (buyer := owner_key((parcel.successor,))) and buyer not in owners:
            yield Dispute((parcel,), f"The parcels layer also names {parcel.successor} as the owner of {parcel.id}.")


def perhaps_divided(holding: Holding, surely_joined: Collection[Parcel]) -> Iterator[Dispute]:
    """A blank or a like name does not show whether a line runs between two owners."""
    for line in holding.unclear:
        fact = (
            f"Parcel {line.beyond[0].id} ({line.beyond[0].owner}) adjoins land of the farm whose owner is not named, "
            "or has a like name or the same mailing address."
        )
        yield Dispute(line.beyond, fact, line.feature.shape)
    if loose := tuple(parcel for parcel in holding.parcels if parcel not in surely_joined):
        yield Dispute(loose, f"Only a blank or a like owner's name joins {_numbered(loose)} to the farm.")


def _numbered(parcels: Collection[Parcel]) -> str:
    return ("parcel " if len(parcels) == 1 else "parcels ") + some_of(parcel.id for parcel in parcels)


def _is_borne_out(parcel: Parcel, mine: Parcel) -> bool:
    """By a whole name at one mailing address, or by being the very same land."""
    if parcel.stack and mine.shape.contains(parcel.shape.point_on_surface()):
        return True
    address = fold(parcel.mailing_address)
    return len(parcel.owner.split()) > 1 and any(map(str.isdigit, address)) and address == fold(mine.mailing_address)


def disputes(holding: Holding, same_owner: Collection[Parcel]) -> Iterator[Dispute]:
    for lot in holding.overlaid:
        whose = f" ({lot.owner})" if lot.owner else ""
        yield Dispute((lot,), f"Parcel {lot.id}{whose} is drawn overlapping the farm's land.")
    for number in dict.fromkeys(parcel.id for parcel in holding.facility):
        pieces = [p for p in holding.facility if p.id == number and p not in same_owner]
        owned = [piece for piece in pieces if piece.held_by]
        if owned and (blank := tuple(piece for piece in pieces if not piece.held_by)):
            yield Dispute(blank, f"Parcel {number} is drawn in pieces, and not every piece names its owner.")
        if len({piece.held_by for piece in owned}) > 1:
            owners = listed(dict.fromkeys(piece.owner for piece in owned))
            yield Dispute(tuple(owned), f"Parcel {number} is drawn in pieces that have different owners: {owners}.")
