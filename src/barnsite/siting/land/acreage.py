"""The acres of each field from its outline to what may be spread, as figures and as arithmetic."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property
from typing import Literal, TypeAlias

from barnsite.core.facts import Unknown, missing
from barnsite.core.figures import Figures
from barnsite.core.findings import Note, Part, Working
from barnsite.core.words import counted, feet, listed
from barnsite.law.in_force import Law
from barnsite.siting.documents.mapped_fields import MappedField
from barnsite.siting.land.exclusions import CITE, WINTER_ONLY_LAYERS, Exclusion

LayerSource: TypeAlias = Literal["mapped", "none"]
"""Whether a layer was given, or the application says that there is nothing for it to show."""

_ZERO = Decimal("0.00")
_SOURCE_WORDS = {"mapped": ("Mapped", "May miss some"), "none": ("None, as stated", "None near the farm")}
"""For a layer that holds on every field, and for one that does not."""


@dataclass(frozen=True, slots=True, eq=False)
class BlindSpot:
    """Something that the map may hide on a field."""

    layer: str
    noun: str
    question: Unknown


@dataclass(frozen=True)
class Acreage:
    """One owner's part of one field. Each figure is rounded to a hundredth of an acre before anything is added."""

    id: str
    owner: str
    drawn: Decimal
    once: Decimal
    """Less the ground that an earlier field has too."""
    taken: Mapping[Exclusion, Decimal]
    """What each exclusion takes of what the earlier ones left."""
    blind_spots: tuple[BlindSpot, ...]

    @cached_property
    def spreadable(self) -> Decimal:
        return self.once - _sum(acres for exclusion, acres in self.taken.items() if not exclusion.winter_only)

    @cached_property
    def winter(self) -> Decimal:
        return self.once - _sum(self.taken.values())


def _sum(acres: Iterable[Decimal]) -> Decimal:
    return sum(acres, _ZERO)


def _winter_layers(exclusions: Sequence[Exclusion]) -> list[str]:
    all_year = {each.layer for each in exclusions if not each.winter_only}.difference(WINTER_ONLY_LAYERS)
    return [each.layer for each in exclusions if each.layer not in all_year]


def mapped_fields(fields: Sequence[Acreage], exclusions: Sequence[Exclusion]) -> tuple[MappedField, ...]:
    """What the rules judge. They count the acres of the whole year, which a gap in a winter layer cannot change."""
    winter_layers = _winter_layers(exclusions)

    @cache
    def unchecked(blind_spots: tuple[BlindSpot, ...]) -> tuple[tuple[str, ...], Unknown]:
        spots = [spot for spot in blind_spots if spot.layer not in winter_layers]
        return tuple(spot.noun for spot in spots), missing(*(spot.question for spot in spots))

    return tuple(MappedField(f.id, f.owner, f.once, f.spreadable, f.winter, *unchecked(f.blind_spots)) for f in fields)


def land_part(
    law: Law, fields: Sequence[Acreage], exclusions: Sequence[Exclusion], sources: Mapping[str, LayerSource]
) -> Part:
    """A layer that `sources` lacks is missing."""
    spreadable, winter = _sum(field.spreadable for field in fields), _sum(field.winter for field in fields)
    figures: Figures = {"spreadable_acres": spreadable, "winter_spreadable_acres": winter}
    count = counted(len({field.id for field in fields}), "field")
    summary = f"The map shows {count}, with {spreadable:,} acres that may take manure and {winter:,} in winter. "
    return Part(
        figures=figures,
        notes=(Note(summary + law.reading("spreadable_land"), CITE), *_blind_spot_notes(fields, exclusions)),
        workings=(_by_cause(fields, exclusions, sources), _by_field(fields)),
    )


def _blind_spot_notes(fields: Sequence[Acreage], exclusions: Sequence[Exclusion]) -> Iterator[Note]:
    winter_layers, every = _winter_layers(exclusions), {field.id for field in fields}
    for is_winter, acres in ((False, "The spreadable acres"), (True, "The winter acres")):
        hidden: dict[str, set[str]] = {}
        for field in fields:
            for spot in (spot for spot in field.blind_spots if (spot.layer in winter_layers) is is_winter):
                hidden.setdefault(spot.noun, set()).add(field.id)
        if hidden:
            some = (noun + f" (on {counted(len(ids), 'field')})" * (ids != every) for noun, ids in hidden.items())
            yield Note(f"{acres} may be too many, because the map is not known to show all {listed(some)}.", CITE)


def _table(id_: str, title: str, columns: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> Working:
    return Working(id_, title, CITE, columns, tuple(rows), explains="ATCP 51.16", total_rows=1)


def _by_cause(
    fields: Sequence[Acreage], exclusions: Sequence[Exclusion], sources: Mapping[str, LayerSource]
) -> Working:
    in_doubt = {spot.layer for field in fields for spot in field.blind_spots}

    def taken(*, in_winter: bool) -> Iterator[tuple[str, ...]]:
        for each in (each for each in exclusions if each.winter_only is in_winter):
            what = f"Less {feet(each.feet)} around {each.noun}" if each.feet else f"Less {each.noun}"
            source = sources.get(each.layer)
            layer = _SOURCE_WORDS[source][each.layer in in_doubt] if source else "Missing"
            acres = f"{_sum(field.taken.get(each, _ZERO) for field in fields):,}" if source else "unknown"
            yield what + ", in winter" * in_winter, layer, acres

    drawn, once = _sum(field.drawn for field in fields), _sum(field.once for field in fields)
    rows = [
        ("The fields as they are drawn", "", f"{drawn:,}"),
        ("Less ground that is in two fields", "", f"{drawn - once:,}"),
        *taken(in_winter=False),
        ("Spreadable", "", f"{_sum(field.spreadable for field in fields):,}"),
        *taken(in_winter=True),
        ("Spreadable in winter", "", f"{_sum(field.winter for field in fields):,}"),
    ]
    return _table(
        "spreadable_land", "Spreadable land, with no ground taken out twice", ("Item", "Layer", "Acres"), rows
    )


def _by_field(fields: Sequence[Acreage]) -> Working:
    def figures(field: Acreage) -> tuple[Decimal, ...]:
        return field.drawn, field.drawn - field.once, field.once - field.spreadable, field.spreadable, field.winter

    acres = [figures(field) for field in fields]
    rows = [(f.id, f.owner or "Not named", *map("{:,}".format, own)) for f, own in zip(fields, acres, strict=True)]
    total = ("Total", "", *(f"{_sum(column):,}" for column in zip(*acres, strict=True)))
    columns = ("Field", "Owner", "Drawn", "Overlap", "Barred", "Spreadable", "In winter")
    return _table("field_acres", "Acres by field", columns, [*rows, total])
