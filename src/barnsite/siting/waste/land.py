"""The spreading land: each field's acres, from the map or as typed, and its owner's consent."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from barnsite.core.facts import UNKNOWN, Truth, Unknown, all_of, known_or, missing, unknown
from barnsite.core.spans import NOTHING, Span
from barnsite.core.words import counted, listed
from barnsite.engineering.measures import ZERO, perhaps, total
from barnsite.siting.documents.mapped_fields import MappedField
from barnsite.siting.documents.nutrients import Nutrients
from barnsite.siting.documents.spreading import FieldOwner, Land, field_key, owner_key

_NAMED = 4


@dataclass(frozen=True, slots=True)
class Tract:
    """A field or, where it has several owners, one owner's part of it."""

    id: str
    owner: str
    acres: Decimal | Unknown
    consent: Truth
    typed: Land | None
    mapped: MappedField | None
    listed_owner: FieldOwner | None

    @property
    def is_operators(self) -> bool:
        return bool(self.listed_owner and self.listed_owner.is_operator)

    @property
    def is_disputed(self) -> bool:
        """Whether another owner is typed for it than the map gives."""
        return _is_another(self.typed, self.owner)


@dataclass(frozen=True, slots=True)
class SpreadingLand:
    tracts: tuple[Tract, ...]
    """Those that count, or would with their owner's consent."""
    unlisted: Decimal | Unknown
    """The stated acres beyond those. None are beyond a map's."""
    is_mapped: bool
    undrawn: tuple[Land, ...] = ()
    """Typed fields that the map lacks. They are not counted, since the map may hold them under other names."""
    stated: Decimal | Unknown = UNKNOWN
    """The total that the application gives, where no map takes its place."""

    @property
    def usable(self) -> list[Tract]:
        return [tract for tract in self.tracts if tract.consent is not False]

    @property
    def refused(self) -> list[Tract]:
        return [tract for tract in self.tracts if tract.consent is False]

    @property
    def consent(self) -> Truth:
        """Whether the owner of every field that counts has consented."""
        return all_of(*(tract.consent for tract in self.usable))

    @property
    def offered(self) -> Decimal | Unknown:
        """All the acres that the application shows, less those that an owner has refused."""
        if isinstance(self.stated, Decimal):
            return self.stated - total(Span.of(tract.acres) for tract in self.refused).exact
        beyond = known_or(self.unlisted, ZERO) if self.tracts else self.unlisted
        return total(Span.of(acres) for acres in (beyond, *(tract.acres for tract in self.usable))).exact

    @property
    def unmeasured(self) -> list[Tract]:
        return [tract for tract in self.usable if isinstance(tract.acres, Unknown)]

    @property
    def known_acres(self) -> Decimal:
        return sum((known_or(tract.acres, ZERO) for tract in self.usable), ZERO)

    @property
    def available(self) -> Span[Decimal]:
        """From the acres whose consent is stated, to all that are not refused."""
        return total([Span.of(self.unlisted), *(_if(tract.consent, Span.of(tract.acres)) for tract in self.usable)])

    @property
    def certain(self) -> Span[Decimal]:
        """As `available`, but a map with gaps can show too little land and never enough."""
        gaps = [tract.mapped.doubt for tract in self.usable if tract.mapped and not tract.mapped.is_complete]
        sure = replace(self, tracts=tuple(t for t in self.tracts if not t.mapped or t.mapped.is_complete))
        draw = unknown("site.fields", f"Can you add {some([land.id for land in self.undrawn])} to the map of fields?")
        undrawn = perhaps(total(Span.of(land.acres) for land in self.undrawn), draw) if self.undrawn else NOTHING
        return Span(sure.available.low, self.available.high, missing(self.available.exact, *gaps)) + undrawn

    @property
    def unchecked(self) -> list[str]:
        return list(dict.fromkeys(what for tract in self.usable if tract.mapped for what in tract.mapped.unchecked))

    def by_owner(self) -> list[list[Tract]]:
        """Fields whose owner is not named are kept apart from the rest, and by their consent."""
        owners: dict[object, list[Tract]] = {}
        for tract in self.tracts:
            owners.setdefault(owner_key(tract.owner) or known_or(tract.consent, None), []).append(tract)
        return list(owners.values())


def _if(truth: Truth, acres: Span[Decimal]) -> Span[Decimal]:
    return perhaps(acres, truth) if isinstance(truth, Unknown) else acres


def some(names: Sequence[str]) -> str:
    """A list that may run to hundreds, short enough for a sentence."""
    names = list(dict.fromkeys(names))
    return listed(names if len(names) <= _NAMED + 1 else [*names[:_NAMED], counted(len(names) - _NAMED, "other")])


def _is_another(typed: Land | None, owner: str) -> bool:
    return bool(typed and typed.owner and owner_key(typed.owner) != owner_key(owner))


def spreading_land(nutrients: Nutrients) -> SpreadingLand:
    owners = {owner_key(owner.name): owner for owner in nutrients.landowners}
    fields = nutrients.spreading_land
    if nutrients.mapped is None:
        tracts = [_tract(land.id, land.owner, land.acres, land, None, owners) for land in fields]
        beyond = nutrients.spreading_acres - total(Span.of(land.acres) for land in fields).exact
        return SpreadingLand(_asking_once(tracts), beyond, is_mapped=False, stated=nutrients.spreading_acres)
    drawn = {field_key(field.id) for field in nutrients.mapped}
    typed = {key: land for land in reversed(fields) if (key := field_key(land.id)) in drawn}
    undrawn = tuple(land for land in fields if typed.get(field_key(land.id)) is not land)
    return SpreadingLand(_asking_once(list(_from_the_map(nutrients.mapped, typed, owners))), ZERO, True, undrawn)


def _from_the_map(
    mapped: Sequence[MappedField], typed: Mapping[str, Land], owners: Mapping[str, FieldOwner]
) -> Iterator[Tract]:
    """A planner may know of restrictions that the map lacks, so fewer acres count where fewer are typed."""
    parts = dict[str, list[Decimal]]()
    for field in mapped:
        parts.setdefault(field_key(field.id), []).append(field.spreadable_acres)
    for field in mapped:
        land, acres, owner = typed.get(key := field_key(field.id)), field.spreadable_acres, field.owner
        if land and isinstance(land.acres, Decimal) and land.acres < (whole := sum(parts[key])):
            acres = acres * land.acres / whole
        yield _tract(field.id, owner or (land.owner if land else ""), acres, land, field, owners)


def _tract(
    id_: str,
    owner: str,
    acres: Decimal | Unknown,
    typed: Land | None,
    mapped: MappedField | None,
    owners: Mapping[str, FieldOwner],
) -> Tract:
    """Consent may be stated for the field or for its owner, and a refusal in either place stands."""
    listed_owner = owners.get(owner_key(owner))
    said: list[Truth] = [listed_owner.is_operator or listed_owner.consent] if listed_owner else []
    said += [typed.consent] if typed and (typed.consent is False or not _is_another(typed, owner)) else []
    stated = [each for each in said if isinstance(each, bool)]
    asked = missing(*said[:1]) if listed_owner or not owner else Unknown()
    return Tract(id_, owner, acres, all(stated) if stated else asked, typed, mapped, listed_owner)


def _asking_once(tracts: list[Tract]) -> tuple[Tract, ...]:
    """Where a field has no key of its own for consent, one question covers all such fields."""
    unasked = [tract for tract in tracts if tract.consent == Unknown()]
    owners, fields = some([t.owner for t in unasked if t.owner]), some([t.id for t in unasked if not t.owner])
    of_owners = unknown("nutrients.landowners", f"Has each of these owners consented to spreading: {owners}?")
    of_fields = unknown("nutrients.spreading_land", f"Who owns {fields}, and has the owner consented to spreading?")
    return tuple(
        replace(tract, consent=of_owners if tract.owner else of_fields) if tract.consent == Unknown() else tract
        for tract in tracts
    )
