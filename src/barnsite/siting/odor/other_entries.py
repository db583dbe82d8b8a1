"""The entries of worksheet 2 that the application's other facts would give, where those are less kind."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from math import prod

from barnsite.core.facts import UNKNOWN, Unknown, known_or
from barnsite.core.findings import Doubt
from barnsite.core.words import feet, listed, number, spaced
from barnsite.siting.documents.distances import UNNAMED
from barnsite.siting.documents.odor import PRACTICES, SOURCES, Cluster, OdorSource, Scoring
from barnsite.siting.documents.structure import Shape, Structure
from barnsite.siting.farm import Farm
from barnsite.siting.odor.charts import counted_practices, emits, kindest_wind
from barnsite.siting.odor.fit import against_practice, against_source
from barnsite.siting.odor.worksheet import affected

LEAST_SHARE = Decimal("0.5")
"""Alleys, holding areas and freeboard take up less of a structure than this."""
_MOST_FREEBOARD_FT = 3


@dataclass(frozen=True, slots=True)
class OtherEntry:
    doubt: Doubt
    why: str
    """A sentence without its full stop."""
    keys: dict[str, object]
    """The answers as they would be."""
    structure: str | None = None
    """The id of the structure whose odor they are about. Without one, they are about the whole scoring."""


def other_entries(farm: Farm, structures: list[Structure], scoring: Scoring) -> Iterator[OtherEntry]:
    yield from _wind(farm, scoring)
    yield from _density(farm, structures, scoring)
    for it in filter(emits, structures):
        if isinstance(it.odor, OdorSource):
            yield from _odor_number(farm, it, it.odor)
            yield from _controls(farm, it, it.odor)
            yield from _area(it, it.odor)


def _whose(scoring: Scoring) -> str:
    return f" of {scoring.id}" if isinstance(scoring, Cluster) else ""


def _wind(farm: Farm, scoring: Scoring) -> Iterator[OtherEntry]:
    stated, direction = scoring.wind_multiplier, scoring.direction
    row = kindest_wind(farm.law) if isinstance(direction, Unknown) else farm.law.number(f"wind.{direction}")
    if isinstance(stated, Decimal) and stated > row.amount:
        doubt = Doubt(f"wind multiplier{_whose(scoring)}", number(stated), number(row.amount))
        where = "at most" if isinstance(direction, Unknown) else f"for the neighbor's direction, {direction}"
        why = f"The {doubt.id} is given as {doubt.stated}, but worksheet 2 has {doubt.found} {where}"
        yield OtherEntry(doubt, why, {"wind_multiplier": row.amount})


def _density(farm: Farm, structures: list[Structure], scoring: Scoring) -> Iterator[OtherEntry]:
    if scoring.density == "low" and (sign := next(_signs_of_a_high_density(farm, structures, scoring), "")):
        doubt = Doubt(f"density of neighbors{_whose(scoring)}", "low", "high")
        yield OtherEntry(doubt, f"The {doubt.id} is given as low, but {sign}", {"density": "high"})


def _signs_of_a_high_density(farm: Farm, structures: list[Structure], scoring: Scoring) -> Iterator[str]:
    """A map is held against the density elsewhere."""
    odor, around = farm.application.odor, [affected(farm, each) for each in structures if each.is_livestock_structure]
    if any(nearby.accuracy_ft is not None for nearby in around):
        return
    if not isinstance(scoring, Cluster):
        yield from (f"that of its cluster {each.id} is high" for each in odor.clusters if each.density == "high")
    elif odor.density == "high" and all(each.density != "high" for each in odor.clusters):
        yield "that of the whole facility is high, and no cluster is said to have those neighbors"
    radius, many = farm.law.number("density_radius"), farm.law.number("density_residences")
    near = {name for nearby in around for name, ft in nearby.known.items() if radius.holds_for(ft)} - {UNNAMED}
    if many.holds_for(Decimal(len(near))):
        yield f"the distances name {len(near)} neighbors within {feet(radius.amount)}"


def _odor_number(farm: Farm, it: Structure, odor: OdorSource) -> Iterator[OtherEntry]:
    """A row that does not fit gives way to the next higher one that does. A bare number is taken for the row below."""
    rows = {name: farm.law.number(f"odor_number.{code}").amount for name, code in SOURCES[it.kind].items()}
    if isinstance(odor.source, str):
        scored, claimed, stated = rows[odor.source], [odor.source], spaced(odor.source)
        if isinstance(odor.number, Decimal) and odor.number < scored:
            doubt = Doubt(f"odor number of {it.id}", number(odor.number), number(scored))
            why = f"The odor number of {it.name} is given as {doubt.stated}, but its source has {doubt.found}"
            yield OtherEntry(doubt, why, {"number": UNKNOWN}, it.id)
        scored = max(scored, known_or(odor.number, scored))
    elif isinstance(odor.number, Decimal):
        below = max((each for each in rows.values() if each <= odor.number), default=None)
        scored, claimed = odor.number, [name for name in rows if rows[name] == below]
        stated = f"odor number {number(scored)}"
    else:
        return
    signs = [against_source(farm, it, name) for name in claimed] or ["Chart 2 has no number so low for its kind"]
    if not all(signs):
        return
    fitting = (name for name in rows if rows[name] >= scored and not against_source(farm, it, name))
    if (other := min(fitting, key=rows.__getitem__, default=None)) and rows[other] > scored:
        doubt = Doubt(f"odor source of {it.id}", stated, f"perhaps {spaced(other)}")
        yield OtherEntry(doubt, f"{it.name} is scored as {stated}, but {signs[0]}", {"number": rows[other]}, it.id)


def _controls(farm: Farm, it: Structure, odor: OdorSource) -> Iterator[OtherEntry]:
    """Typed multipliers are held against the practices that are named or, with none named, all that could be."""
    named = known_or(odor.practices, tuple(PRACTICES[it.kind]))
    signs = {name: sign for name in named if (sign := against_practice(farm, it, name))}
    fitting = tuple(name for name in named if name not in signs)
    if not isinstance(odor.multipliers, Unknown):
        stated = prod(odor.multipliers, start=Decimal(1))
        least = prod((row.amount for row in counted_practices(farm.law, it, fitting).values()), start=Decimal(1))
        if stated < least:
            doubt = Doubt(f"odor multipliers of {it.id}", number(stated, 6), f"at least {number(least, 6)}")
            why = f"The multipliers of {it.name} come to {doubt.stated}, but Chart 3 gives its practices {doubt.found}"
            yield OtherEntry(doubt, why, {"multipliers": (least,)}, it.id)
    elif signs and not isinstance(odor.practices, Unknown):
        doubt = Doubt(f"odor practices of {it.id}", listed(map(spaced, signs)), "perhaps no such credit")
        why = f"{it.name} takes credit for {doubt.stated}, but {listed(dict.fromkeys(signs.values()))}"
        yield OtherEntry(doubt, why, {"practices": fitting}, it.id)


def _area(it: Structure, odor: OdorSource) -> Iterator[OtherEntry]:
    whole, least = it.top_area_sqft, _least_area(it)
    if isinstance(odor.area_sqft, Decimal) and isinstance(least, Decimal) and odor.area_sqft < round(least):
        doubt = Doubt(f"odor area of {it.id}", f"{number(odor.area_sqft)} sq ft", f"{number(whole, 0)} sq ft")
        why = f"The odor of {it.name} is scored on {doubt.stated}, but it covers {doubt.found}"
        yield OtherEntry(doubt, why, {"area_sqft": UNKNOWN}, it.id)


def _least_area(it: Structure) -> Decimal | Unknown:
    """A lot is scored whole, and a basin on its surface when full."""
    if isinstance(shape := it.shape, Shape) and isinstance(shape.volume_cuft, Decimal):
        inset = 2 * shape.side_slope * min(known_or(shape.depth_ft, 0), _MOST_FREEBOARD_FT)
        spans = {key: getattr(shape, key) - inset for key in ("length_ft", "width_ft", "diameter_ft")}
        return shape.but(**spans).top_area_sqft
    return it.top_area_sqft * (1 if it.kind == "animal_lot" else LEAST_SHARE)
