"""ATCP 51.30: entries of worksheet 2 that are so far off that they are doubted whatever the score."""

from collections.abc import Iterator
from decimal import Decimal
from math import prod

from barnsite.core.facts import UNKNOWN, Nil, Unknown, known_or
from barnsite.core.findings import Doubt, Finding, Topic
from barnsite.core.words import number, sentence, spaced
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.documents.animals import SPECIES
from barnsite.siting.documents.odor import PRACTICES, SOURCES, SPECIES_OF_SOURCE, OdorSource, Scoring
from barnsite.siting.documents.structure import Structure
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.farm import Farm
from barnsite.siting.odor.charts import counted_practices, emits, kindest_wind
from barnsite.siting.odor.other_entries import LEAST_SHARE

_LEAST_SQFT_PER_UNIT = 1

_OF_THE_SCORING = Rules[Farm, Scoring](Topic.ODOR)
_OF_EACH = Rules[Farm, Structure](Topic.ODOR)


def doubts(farm: Farm, structures: list[Structure], scoring: Scoring, cluster: str | None) -> Iterator[Finding]:
    yield from _OF_THE_SCORING.apply(farm.law, cluster, farm, scoring)
    for structure in structures:
        if emits(structure.but(odor=UNKNOWN)):
            yield from _OF_EACH.apply(farm.law, structure.id, farm, structure)


@_OF_THE_SCORING.under(CONSISTENCY)
def wind(rule: Rule, farm: Farm, scoring: Scoring) -> Iterator[Finding]:
    most = kindest_wind(farm.law)
    if isinstance(stated := scoring.wind_multiplier, Decimal) and stated * LEAST_SHARE >= most.amount:
        id_ = "wind multiplier" + (f" of {rule.subject}" if rule.subject else "")
        message = f"The {id_} is given as {number(stated)}, but none on worksheet 2 is above {number(most.amount)}."
        doubt = Doubt(id_, number(stated), f"at most {number(most.amount)}")
        yield doubted(rule.read("doubted_odor_entry").using(most), farm.application, doubt, message)


@_OF_EACH.under(CONSISTENCY)
def no_odor(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    if isinstance(it.odor, Nil) or (isinstance(it.odor, OdorSource) and it.odor.number == 0):
        message = (
            f"{it.name} is said to give off no odor, but worksheet 2 scores each {spaced(it.kind)} structure. "
            "If only its control practices are none, give its odor source"
        )
        yield doubted(rule, farm.application, Doubt(f"odor of {it.id}", "none", "some odor"), sentence(message))


@_OF_EACH.under(CONSISTENCY)
def small_area(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    if not isinstance(it.odor, OdorSource):
        return
    whole = it.top_area_sqft
    scored = known_or(it.odor.area_sqft, whole)
    if isinstance(scored, Decimal) and (scored == 0 or scored < known_or(whole, Decimal(0)) * LEAST_SHARE):
        stated = f"{number(scored)} sq ft"
        found = "some area" if isinstance(whole, Unknown) or whole == 0 else f"{number(whole, 0)} sq ft"
        message = f"The odor of {it.name} is scored on {stated}, but it covers {found}."
        yield doubted(
            rule.read("doubted_odor_entry"), farm.application, Doubt(f"odor area of {it.id}", stated, found), message
        )


@_OF_EACH.under(CONSISTENCY)
def no_room_for_the_herd(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    """A length typed for an area. The doubt is raised once, on the first place that holds animals."""
    places = [each for each in farm.of_kind("housing", "animal_lot") if each.status != "closing"]
    if not places or it.id != places[0].id:
        return
    area, units = sum((each.top_area_sqft for each in places), Decimal(0)), farm.size.units
    if isinstance(area, Decimal) and isinstance(units, Decimal) and 0 < area < units * _LEAST_SQFT_PER_UNIT:
        stated = f"{number(area)} sq ft"
        message = f"The odor of the housing and lots is scored on {stated} in all, which cannot hold {farm.size}."
        doubt = Doubt("area of the housing", stated, str(farm.size))
        yield doubted(rule.read("doubted_odor_entry"), farm.application, doubt, message)


@_OF_EACH.under(CONSISTENCY)
def multipliers_beyond_the_chart(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    if not isinstance(it.odor, OdorSource) or isinstance(it.odor.multipliers, Unknown):
        return
    best = counted_practices(farm.law, it, tuple(PRACTICES[it.kind])).values()
    stated, least = prod(it.odor.multipliers, start=Decimal(1)), prod((row.amount for row in best), start=Decimal(1))
    if stated < least * LEAST_SHARE:
        doubt = Doubt(f"odor multipliers of {it.id}", number(stated, 6), f"at least {number(least, 6)}")
        message = f"The multipliers of {it.name} come to {doubt.stated}, but Chart 3 gives {doubt.found}."
        yield doubted(rule.read("doubted_odor_entry").using(*best), farm.application, doubt, message)


@_OF_EACH.under(CONSISTENCY)
def number_beside_its_source(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    if isinstance(it.odor, OdorSource) and isinstance(it.odor.source, str):
        stated, row = it.odor.number, farm.law.number(f"odor_number.{SOURCES[it.kind][it.odor.source]}")
        if isinstance(stated, Decimal) and 0 < stated < row.amount * LEAST_SHARE:
            message = f"The odor number of {it.name} is given as {number(stated)}, but its source has {row.shown}."
            doubt = Doubt(f"odor number of {it.id}", number(stated), row.shown)
            yield doubted(rule.read("doubted_odor_entry").using(row), farm.application, doubt, message)


@_OF_EACH.under(CONSISTENCY)
def source_of_other_animals(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    source = it.odor.source if isinstance(it.odor, OdorSource) else UNKNOWN
    kept = {SPECIES[animal] for animal, head in known_or(farm.size.herd, {}).items() if head != 0}
    if not kept or not kept <= set(SPECIES_OF_SOURCE.values()):  # sheep and goats must borrow another's row
        return
    if isinstance(source, str) and (species := SPECIES_OF_SOURCE.get(source)) and species not in kept:
        message = f"The odor source of {it.name} is one for {species}, but the herd has none."
        yield doubted(rule, farm.application, Doubt(f"odor source of {it.id}", species, f"no {species}"), message)
