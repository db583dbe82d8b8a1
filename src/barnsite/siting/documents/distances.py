"""How far a structure stands from the things around it, whether typed or measured."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Annotated, Literal, TypeAlias, get_args

from barnsite.core.facts import NONE, UNKNOWN, Nil, Truth, Unknown, all_of, any_of, given, missing, not_
from barnsite.core.findings import Evidence
from barnsite.core.parsers import FEET, is_blank, is_none, parse_number, parse_text
from barnsite.core.schema import Block, Conflict, Maybe, Parsed, ask, refuse, stray_key
from barnsite.core.spans import AtLeast
from barnsite.law.entries import Value

Target: TypeAlias = Literal[
    "property_line", "road", "private_well", "community_well", "navigable_lake", "navigable_stream", "neighbor"
]
TARGETS: tuple[Target, ...] = get_args(Target)
COMPARED: tuple[Target, ...] = ("property_line", "road", "private_well", "community_well")
"""The features from which an old structure may stay nearer than a new one."""
NOUNS: Mapping[Target, str] = {
    "property_line": "property line",
    "road": "road right-of-way",
    "private_well": "private well",
    "community_well": "community well",
    "navigable_lake": "navigable lake",
    "navigable_stream": "navigable stream",
    "neighbor": "neighbor",
}

_AT_LEAST = re.compile(r"\s*at least\s(.+)", re.IGNORECASE)
FAR = Decimal("Infinity")
UNNAMED = ""
"""The name of the one feature that a single typed number stands for."""


@dataclass(frozen=True, slots=True)
class Nearby:
    """All that is known of the features of one kind around a structure."""

    features: Mapping[str, Decimal | Unknown] = field(default_factory=dict)
    """The distance in feet to each, by name."""
    complete_to_ft: Decimal = FAR
    """No feature nearer than this is missing: 0 for a layer that may miss some anywhere."""
    rest: Unknown = UNKNOWN
    """What would settle whether there are others."""
    accuracy_ft: Decimal | None = None
    """How far off the distances may be, if they were measured on a map."""
    typed: frozenset[str] = frozenset()
    """The mapped features whose distance was typed in place of the map's."""
    along: Mapping[str, Decimal | Unknown] = field(default_factory=dict)
    """The distance with which later work is compared, if it differs, as for a road that carries on another."""

    @property
    def at_least_ft(self) -> Decimal | None:
        """The least distance to any feature, where that is all that was typed."""
        is_a_bound = self.accuracy_ft is None and not self.features and 0 < self.complete_to_ft < FAR
        return self.complete_to_ft if is_a_bound else None

    def evidence(self, *names: str) -> Evidence:
        """What a finding rests on that turns on these features or, with none named, on all of them."""
        mapped = self.accuracy_ft is not None and self.typed.isdisjoint(names or self.features)
        return Evidence.MEASURED if mapped else Evidence.STATED

    def all_clear(self, limit: Decimal, clear: Callable[[Decimal], Truth]) -> Truth:
        """Whether every feature is `clear`, given that those beyond `limit` are."""
        return all_of(*(given(feet, clear) for feet in self.features.values()), self.complete_within(limit))

    def any_within(self, zone: Value[Decimal]) -> Truth:
        at_its_edge = self.at_least_ft == zone.amount and self.rest
        return any_of(not_(self.all_clear(zone.amount, lambda feet: not_(zone.holds_for(feet)))), at_its_edge)

    def complete_within(self, limit: Decimal) -> Truth:
        return self.complete_to_ft >= limit or self.rest

    def without(self, names: set[str]) -> "Nearby":
        return replace(self, features={name: ft for name, ft in self.features.items() if name not in names})

    @property
    def known(self) -> dict[str, Decimal]:
        return {name: feet for name, feet in self.features.items() if isinstance(feet, Decimal)}

    @property
    def nearest_known(self) -> Decimal:
        return min(self.known.values(), default=FAR)

    @property
    def nearest(self) -> Decimal | Unknown:
        """The distance to the nearest feature, `FAR` if there is none."""
        doubt = missing(*self.features.values(), self.complete_within(self.nearest_known))
        return doubt if doubt.needs else self.nearest_known

    def close_to(self, limit: Decimal) -> bool:
        """Whether a mapped distance is so near the limit that only a survey can tell."""
        slack = self.accuracy_ft
        return slack is not None and any(abs(feet - limit) <= slack for feet in self.known.values())


def evidence_of(around: Iterable[Nearby]) -> Evidence:
    """Measured only if every one of these distances is."""
    return Evidence.MEASURED if {nearby.evidence() for nearby in around} == {Evidence.MEASURED} else Evidence.STATED


def _parse_distance(raw: object) -> Decimal | Nil | AtLeast | dict[str, Decimal | Unknown]:
    if isinstance(raw, str) and (bound := _AT_LEAST.fullmatch(raw)):
        return AtLeast(parse_number(bound[1], FEET))
    if not isinstance(raw, Mapping):
        return NONE if is_none(raw) else parse_number(raw, FEET)
    if not raw:
        raise ValueError("Name each one with its distance, or write none.")
    named: dict[str, Decimal | Unknown] = {}
    conflicts: list[Conflict] = []
    for name, feet in raw.items():
        try:
            if is_blank(feet) and str(name)[:3].isdigit():
                raise ValueError(stray_key(str(name), ()))
            if isinstance(feet, str) and _AT_LEAST.fullmatch(feet):
                raise ValueError(
                    'A named one needs its own distance. Give that, or write one "at least" in place of all the names.'
                )
            if not is_none(feet):
                named[parse_text(name)] = UNKNOWN if is_blank(feet) else parse_number(feet, FEET)
        except ValueError as error:
            conflicts.append(((str(name),), str(error)))
    if conflicts:
        refuse(conflicts)
    return named


_JSON = {"type": ["number", "string", "object"], "x-kind": "distance", "x-unit": "ft", "x-none": True}
Distance: TypeAlias = Annotated[
    Decimal | Nil | AtLeast | dict[str, Decimal | Unknown] | Nearby, Parsed(_parse_distance, _JSON)
]


class Distances(Block):
    """Each is one number, `at least` a number, `none`, or a number for each named line, road, well or neighbor."""

    property_line: Maybe[Distance] = ask("How far is the nearest line with another owner's land?")
    road: Maybe[Distance] = ask("How far is the nearest public road right-of-way?")
    private_well: Maybe[Distance] = ask("How far is the nearest private well, on anyone's land?")
    community_well: Maybe[Distance] = ask("How far is the nearest community well?", hint="Write none if none is near.")
    navigable_lake: Maybe[Distance] = ask("How far is the nearest navigable lake?", hint="Write none if none is near.")
    navigable_stream: Maybe[Distance] = ask(
        "How far is the nearest navigable stream?", hint="Write none if none is near."
    )
    neighbor: Maybe[Distance] = ask("How far is the affected neighbor that is nearest to the facility?")

    def says_none(self, target: Target) -> bool:
        """Whether `none` is typed in place of any distance to such a feature."""
        return getattr(self, target) in (NONE, {})

    def to(self, target: Target) -> Nearby:
        distance: Distance | Unknown = getattr(self, target)
        match distance:
            case Unknown():
                return Nearby(complete_to_ft=Decimal(0), rest=distance)
            case Nil():
                return Nearby()
            case Decimal():
                return Nearby({UNNAMED: distance})
            case AtLeast():
                return Nearby(complete_to_ft=distance.least, rest=distance.exact)
            case dict():
                return Nearby(distance)
            case Nearby():
                return distance
