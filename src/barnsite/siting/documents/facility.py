"""The facility as a whole: its history, its permits and the facilities related to it."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import Annotated, Literal

from barnsite.core.facts import UNKNOWN, Nil, Unknown, known_or
from barnsite.core.schema import (
    Block,
    Choice,
    Conflict,
    DayOrYear,
    Feet,
    Flag,
    Maybe,
    OrNone,
    Several,
    Text,
    Units,
    aliases,
    ask,
    repeated_ids,
    require,
)
from barnsite.siting.documents.herd import Herd

_BASELINE = "How many animal units were kept on May 1, 2006, or when approval first became required if that is later?"
_approved = partial(
    ask,
    "How many animal units has the town or county ever approved?",
    hint="Approval of a whole facility covers what it was designed to house; approval of one structure counts as none.",
)


class Wpdes(Block):
    same_facility: Maybe[Flag] = ask("Is the WPDES permit for this same proposed facility?")
    permitted_au: Maybe[Units] = ask("On housing for how many animal units is the WPDES permit based?")
    copy_attached: Maybe[Flag] = ask("Is a copy of the WPDES permit in the application?")


class EarlierSize(Block):
    """The figures for one town or county, where they differ from the facility's own."""

    authority: Text = require("The ordinance's name.")
    baseline_au: Maybe[Units] = ask(_BASELINE)
    approved_au: OrNone[Units] = _approved()

    def label(self) -> str:
        return self.authority


class SeparateSpecies(Block):
    own_structures: Maybe[Flag] = ask("Does it have its own housing and manure storage?")
    distance_ft: Maybe[Feet] = ask("How far are those from the related facilities' housing and storage?")


class OtherFacility(Block):
    id: Text = require("What is the other facility called?")
    herd: Maybe[Herd] = ask("How many of each kind of animal does the other facility keep?")
    related: Maybe[Flag] = ask("Is it a related facility?")
    same_owner_or_manager: Maybe[Flag] = ask("In place of that answer: does it have the same owner or manager?")
    same_or_adjacent_parcels: Maybe[Flag] = ask("Is it on the same or an adjacent parcel?")
    shares_manure_structures: Maybe[Flag] = ask("Does it share a manure structure with this facility?")
    shares_spreading_land: Maybe[Flag] = ask("Does it share spreading land with this facility?")
    separate_species: SeparateSpecies | None = ask(
        "The facts by which it claims to be a separate species facility.", None
    )


class Facility(Block):
    kind: Maybe[Annotated[Literal["new", "expanded"], Choice(aliases(expanded="expansion, expanding"))]] = ask(
        "Is the facility new or expanded?"
    )
    idle_since: Maybe[DayOrYear] = ask("If it stands idle: when were livestock last kept there?")
    baseline_herd: Maybe[Herd] = ask(
        "How many of each kind of animal were kept on May 1, 2006, or when approval first became required if that is "
        "later?"
    )
    baseline_au: Maybe[Units] = ask(
        _BASELINE, hint="Give animal units here, not head. To give head, list the earlier animals."
    )
    approved_au: OrNone[Units] = _approved()
    by_authority: Several[EarlierSize] = ask("Those two figures for a town or county where they differ.", ())
    wpdes: OrNone[Wpdes] = ask("Does the operator hold a WPDES permit?", hint="Write none if not.")
    others: Several[OtherFacility] = ask("Other facilities that may be related, and are not in the herd.", ())
    separate_species: SeparateSpecies | None = ask(
        "The facts by which this facility claims to be separate from them.", None
    )

    def conflicts(self) -> Iterator[Conflict]:
        if not (isinstance(self.baseline_herd, Unknown) or isinstance(self.baseline_au, Unknown)):
            yield ("baseline_au",), "The earlier herd is given in animals too. Keep one of the two."
        yield from repeated_ids("others", self.others)
        yield from repeated_ids("by_authority", self.by_authority)

    def has_an_answer_for(self, authority: str | None) -> bool:
        """Whether it is said of this town or county in particular what it has approved."""
        return any(it.authority == authority and not isinstance(it.approved_au, Unknown) for it in self.by_authority)

    def approved_by(self, authority: str | None) -> Decimal | Nil | Unknown:
        own = (each.approved_au for each in self.by_authority if each.authority == authority)
        return known_or(next(own, UNKNOWN), self.approved_au)
