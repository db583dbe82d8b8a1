"""ATCP 51.30: facts in an application which suggest that its herd leaves animals out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from math import ceil

from barnsite.core.days import on_that_day
from barnsite.core.facts import UNKNOWN, Unknown, known_or, unknown
from barnsite.core.findings import Doubt, Finding, Topic
from barnsite.core.words import fold, listed, long_date, number, quoted
from barnsite.law.books import book
from barnsite.law.in_force import Rule
from barnsite.law.registry import Registry
from barnsite.siting.animal_units import Size, count, earlier_size, factor, herd_size, related_by_definition
from barnsite.siting.census import stretches, with_the_year_round_kept
from barnsite.siting.documents.animals import ANIMAL_NAMES, DRY_CHICKENS, SPECIES, row_at, rows_meant
from barnsite.siting.documents.facility import Wpdes
from barnsite.siting.documents.herd import Herd, joined_herds
from barnsite.siting.documents.odor import SPECIES_OF_SOURCE, OdorSource
from barnsite.siting.documents.ordinance import Ordinance
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.farm import Farm
from barnsite.siting.named_animals import animals_in
from barnsite.siting.waste.manure import beyond_the_herd, stocks

STATED_UNITS = "animal units"
"""The id of the doubt about the number that an application states."""
_WELL_UNDER = Decimal("0.9")
"""The share of its room or its permit under which a herd looks incomplete."""
_ANIMALS_OF_SOURCES = {
    "dairy": ("dairy cattle",),
    "beef": ("beef",),
    "pork_gestation": ("swine",),
    "pork_finishing": ("finishing pigs",),
    "broiler": ("chickens",),
    "layers": ("chickens",),
    "duck": ("ducks",),
    "turkey": ("turkeys", "ducks"),
    "lot_unpaved_cattle": ("cattle",),
    "lot_unpaved_swine": ("swine", "poultry"),
}
"""By how the name of an odor source begins."""


@dataclass(frozen=True, slots=True)
class LargerSize:
    """The size that some other fact points to."""

    rule: Rule
    id: str
    size: Size
    why: str
    """A clause that follows "but"."""
    doubts_the_baseline: bool = False
    """Whether the slip may lie in the baseline, which then excuses nothing."""
    ordinance: Ordinance | None = None
    """The one whose baseline is in doubt, if the herd itself is not."""
    asked_as: frozenset[str] = frozenset()
    """The doubts by which a standard may ask the same thing."""

    @property
    def suspicion(self) -> str:
        return "that rests on the earlier herd" if self.ordinance else "it may leave animals out"

    def supposed(self, farm: Farm) -> Farm:
        """The farm as it would be if the other fact told the truth."""
        application, facility = farm.application, farm.application.facility
        if self.doubts_the_baseline:
            each = tuple(earlier.but(baseline_au=UNKNOWN) for earlier in facility.by_authority)
            application = application.but(facility=facility.but(baseline_au=Decimal(0), by_authority=each))
        return replace(farm, application=application, size=self.size)

    def finding(self, farm: Farm) -> Finding:
        found = "more animals" if self.size == _some_more(farm) else str(self.size)
        doubt = Doubt(self.id, str(farm.size), "perhaps no earlier herd" if self.ordinance else found)
        message = f"The herd comes to {farm.size}, but {self.why}."
        return doubted(self.rule.read("doubted_herd"), farm.application, doubt, message)


_SIGNS = Registry[[Farm, Decimal], LargerSize](Topic.SIZE)


def larger_sizes(farm: Farm) -> list[LargerSize]:
    units = farm.size.units
    return [] if isinstance(units, Unknown) else list(_SIGNS.apply(farm.law, None, farm, units))


def _of(farm: Farm, units: Decimal) -> Size:
    return Size(units, farm.size.herd, floor=units)


def _some_more(farm: Farm) -> Size:
    herd = unknown("herd", "How many of each kind of animal will be kept?")
    return Size(herd, herd, floor=farm.size.floor)


def _counts(farm: Farm) -> list[tuple[str, int | Unknown]]:
    """Every count of an animal in the herd or in any period of the census."""
    herds = (farm.size.herd, *(period.herd for period in known_or(farm.application.census, ())))
    return [each for herd in herds for each in known_or(herd, {}).items()]


@_SIGNS.under(CONSISTENCY)
def no_animals(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    if units == 0 and not known_or(farm.application.census, ()):
        yield LargerSize(rule, "empty herd", _some_more(farm), "a livestock facility keeps some animals")


@_SIGNS.under(CONSISTENCY)
def only_those_added(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    earlier = earlier_size(farm.law, farm.application.facility)
    if farm.kind != "expanded" or isinstance(baseline := earlier.units, Unknown) or not units:
        return
    named, size = {animal for animal, _ in _counts(farm)}, _of(farm, units + baseline)
    before = known_or(earlier.herd, {})
    gone = {animal: head for animal, head in before.items() if head != 0 and animal not in named}
    if units < baseline:
        why = f"the facility kept {number(baseline, 3)} before it expanded. The herd must list the old animals too"
        yield LargerSize(rule, "herd after expansion", size, why, doubts_the_baseline=True)
    elif gone:
        names = listed(ANIMAL_NAMES[animal] for animal in gone)
        why = f"it lacks the {names} of the earlier herd. List the old animals too, with 0 for those that go"
        yield LargerSize(rule, "herd after expansion", replace(size, herd=joined_herds([size.herd, gone])), why)


@_SIGNS.under(CONSISTENCY)
def more_applied_for(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    """An explanation lets the stated number stand as the one applied for, and so the standards must hold at it."""
    claimed, explanations = farm.application.claimed, farm.application.explanations
    is_explained = any(fold(each.about) == fold(STATED_UNITS) for each in explanations)
    if is_explained and claimed and isinstance(stated := claimed.animal_units, Decimal) and stated > units:
        why = (
            f"approval is sought for {number(stated, 3)}, and at that size a result would change. List the herd at "
            "the size that is applied for"
        )
        yield LargerSize(rule, "herd that is applied for", _of(farm, stated), why)


@_SIGNS.under(CONSISTENCY)
def nothing_stood_then(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    """A barn may have been rebuilt, and a list of new work alone says nothing of what stood before."""
    built = [it.built_on for it in farm.structures if it.status != "new"]
    for ordinance in farm.ordinances if built and farm.kind == "expanded" else ():
        if isinstance(ordinance.effective_on, date):
            day = max(ordinance.effective_on, book("siting").since)
            if all(on_that_day(each, day.__lt__) is True for each in built):
                why = (
                    f"it is excused from approval only by the animals that were kept on {long_date(day)}, and no "
                    "listed structure is that old. Give the herd of that day, or say where it was kept"
                )
                id_ = "earlier herd" + (f" under {ordinance.who}" if farm.authority(ordinance) else "")
                yield LargerSize(rule, id_, farm.size, why, doubts_the_baseline=True, ordinance=ordinance)


@_SIGNS.under(CONSISTENCY)
def room_for_more(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    """The same animals may use both the barns and the lots."""
    barns, lots = (
        sum((known_or(it.capacity_au, Decimal(0)) for it in farm.of_kind(kind) if it.status != "closing"), Decimal(0))
        for kind in ("housing", "animal_lot")
    )
    if 0 < units < (room := max(barns, lots)) * _WELL_UNDER:
        why = f"{'the housing holds' if room == barns else 'the lots hold'} {number(room, 3)}"
        yield LargerSize(rule, "herd for the housing", _of(farm, room), why)


@_SIGNS.under(CONSISTENCY)
def permit_for_more(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    permit = farm.application.facility.wpdes
    if not isinstance(permit, Wpdes) or permit.same_facility is not True:
        return
    if isinstance(most := permit.permitted_au, Decimal) and 0 < units < most * _WELL_UNDER:
        why = f"the facility's WPDES permit is based on housing for {number(most, 3)}"
        yield LargerSize(rule, "herd for the WPDES permit", _of(farm, most), why)


@_SIGNS.under(CONSISTENCY)
def chickens_on_liquid_manure(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    herd = {animal: head for animal, head in known_or(farm.size.herd, {}).items() if head != 0}
    has_basin = any(
        each.status != "closing"
        and not (isinstance(each.odor, OdorSource) and each.odor.source == "storage_solid_stack")
        for each in farm.of_kind("waste_storage")
    )
    if herd and herd.keys() <= set(DRY_CHICKENS) and has_basin:
        size = herd_size(farm.law, joined_herds({"chicken_liquid_manure": head} for head in herd.values()))
        why = f"the facility has waste storage, and on liquid manure these chickens would be {size}"
        yield LargerSize(rule.using(*size.bases), "chickens on dry manure", size, why)


@_SIGNS.under(CONSISTENCY)
def related_after_all(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    denied = [o for o in farm.application.facility.others if o.related is False and related_by_definition(o) is True]
    size = sum((herd_size(farm.law, other.herd) for other in denied), farm.size)
    for other in denied:
        why = f"it leaves out {other.id}, which is called unrelated although the answers about it make it related"
        its = rule.about(other.id).using(farm.law.provision("ATCP 51.01(36)"))
        yield LargerSize(its, f"relation to {other.id}", size, why)


@_SIGNS.under(CONSISTENCY)
def census_ends_high(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    """A peak that is too short to count may last beyond the census."""
    for last in [*stretches(known_or(farm.application.census, ()))][-1:]:
        size, _ = count(farm.law, farm.application.but(herd=last.herd, census=UNKNOWN))
        if known_or(size.units, units) > units:
            why = f"the census ends with {size}, which count if they stay. Add the period that follows"
            yield LargerSize(rule.using(*size.bases), "herd after the census", size, why)


@_SIGNS.under(CONSISTENCY)
def census_loses_its_herd(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    """Animals that are listed for a whole year seldom come or go on the day that their rows begin or end."""
    census = known_or(farm.application.census, ())
    if (carried := with_the_year_round_kept(census)) != census:
        size, _ = count(farm.law, farm.application.but(census=carried))
        if known_or(size.units, units) > units:
            why = f"animals that are kept all year are missing from part of the census. With them it comes to {size}"
            yield LargerSize(rule.using(*size.bases), "herd in part of the census", size, why)


@_SIGNS.under(CONSISTENCY)
def census_of_the_past(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    last = max((period.last for period in known_or(farm.application.census, ())), default=farm.filed_on)
    if farm.kind == "expanded" and last < farm.filed_on:
        why = f"the census ends on {long_date(last)}, before the filing. It must list what is kept after the expansion"
        yield LargerSize(rule, "dates of the census", _some_more(farm), why)


@_SIGNS.under(CONSISTENCY)
def groups_hold_more(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    beyond = {animal: grouped - head for animal, grouped, head in beyond_the_herd(farm)}
    more: list[Herd] = [{**beyond}]
    for stock in stocks(farm) if farm.application.nutrients.groups else ():
        if (group := stock.group) and isinstance(stock.head, int) and isinstance(group.weight_lb, Decimal):
            row = row_at(group.animal, group.weight_lb)
            more += [{group.animal: -stock.head}, {row: stock.head}] if row != group.animal else []
    size = herd_size(farm.law, joined_herds([farm.size.herd, *more]))
    if known_or(size.units, units) > units:
        why = f"by their numbers and weights, the groups whose manure is counted make it {size}"
        asked_as = frozenset(f"number of {ANIMAL_NAMES[animal]}" for animal in beyond if len(more) == 1)
        yield LargerSize(rule.using(*size.bases), "herd for the manure groups", size, why, asked_as=asked_as)


@_SIGNS.under(CONSISTENCY)
def animals_named_elsewhere(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    nutrients, named = farm.application.nutrients, {animal for animal, head in _counts(farm) if head != 0}
    uncounted = (group.animal for group in nutrients.groups if isinstance(group.head, Unknown))
    lacking = [ANIMAL_NAMES[each] for each in (*uncounted, *nutrients.manure_lb_per_day) if each not in named]
    sources = dict(_sources_of_other_animals(farm, named))
    asked_as = frozenset(f"odor source of {id_}" for id_ in sources if not lacking)
    lacking += [name for names in sources.values() for name in names]
    if lacking and units:
        why = f"it lists no {listed(dict.fromkeys(lacking), 'or')}, although the figures for manure or odor do"
        yield LargerSize(rule, "animals missing from the herd", _some_more(farm), why, asked_as=asked_as)


def _sources_of_other_animals(farm: Farm, kept: set[str]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Sheep and goats have no source of their own, and may borrow any."""
    for it in farm.structures if {SPECIES[animal] for animal in kept} <= set(SPECIES_OF_SOURCE.values()) else ():
        source = known_or(it.odor.source, "") if it.status != "closing" and isinstance(it.odor, OdorSource) else ""
        for start, names in _ANIMALS_OF_SOURCES.items():
            if source.startswith(start) and not any(kept.intersection(rows_meant(name)) for name in names):
                yield it.id, names


@_SIGNS.under(CONSISTENCY)
def barns_named_for_more(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    """An old barn may keep the name of animals that the herd lists as 0, and an old `dairy barn` may hold beef."""
    listed_as = dict(_counts(farm))
    kept = {animal for animal, head in _counts(farm) if head != 0}
    reused = rows_meant("dairy cattle") if kept.intersection(rows_meant("beef")) else None
    places = [it for it in farm.of_kind("housing", "animal_lot") if it.status != "closing"]
    said = [
        (it.id, each)
        for it in (places if units else ())
        for each in animals_in(it.id, kept)
        if it.status == "new" or kept.intersection(each.rows) or not listed_as.keys() & each.rows
        if it.status == "new" or each.rows != reused
    ]
    room = Counter[tuple[str, ...]]()
    for _, each in said:
        room[each.rows] += each.head or 0
    more = {rows: herd for rows, head in room.items() if (herd := _beyond(farm, rows, head, _WELL_UNDER))}
    lacking = [id_ for id_, each in said if each.rows and not each.head and kept.isdisjoint(each.rows)]
    if names := dict.fromkeys([*lacking, *(id_ for id_, each in said if each.head and each.rows in more)]):
        size = _some_more(farm) if lacking else farm.size + herd_size(farm.law, joined_herds(more.values()))
        why = (
            f"{listed(map(quoted, names))} {'is' if len(names) == 1 else 'are'} named for animals that it does not "
            "list. List all that will be kept or, if the herd is right, change the name"
        )
        yield LargerSize(rule, "herd for the names of the structures", size, why)


@_SIGNS.under(CONSISTENCY)
def described_as_more(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    """A description may give the herd both before and after, so only its largest count of each kind is taken."""
    kept, most = {animal for animal, head in _counts(farm) if head != 0}, Counter[tuple[str, ...]]()
    for each in animals_in(farm.application.packet.description, kept) if units else ():
        most[each.rows] = max(most[each.rows], each.head or 0)
    if more := [herd for rows, head in most.items() if (herd := _beyond(farm, rows, head))]:
        size = farm.size + herd_size(farm.law, joined_herds(more))
        why = f"the description of the project counts more animals, which may make it {size}"
        yield LargerSize(rule, "herd in the description", size, why)


def _beyond(farm: Farm, rows: tuple[str, ...], head: int, share: Decimal = Decimal(1)) -> Herd:
    """What a count of some of these rows, or of any, adds to a herd that has less than `share` of it."""
    herd = {animal: known_or(count, 0) for animal, count in known_or(farm.size.herd, {}).items()}
    has = {animal: herd.get(animal, 0) for animal in rows or herd}
    if not has or sum(has.values()) >= head * share:
        return {}
    likeliest = max(has, key=lambda animal: (has[animal], factor(farm.law, animal).amount))
    return {likeliest: head - sum(has.values())}


@_SIGNS.under(CONSISTENCY)
def more_kept_later(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    if census := farm.application.later_census:
        size, _ = count(farm.law, farm.application.but(herd=UNKNOWN, census=census))
        if known_or(size.units, size.floor) > units:
            why = f"the later census shows {size}"
            yield LargerSize(rule.using(*size.bases), "herd in the later census", size, why)


@_SIGNS.under(CONSISTENCY)
def approved_for_more(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    if (most := max((event.approved_au or units for event in farm.application.events), default=units)) > ceil(units):
        why = f"an approval among the events is for {number(most, 3)}"
        yield LargerSize(rule, "herd for the approval", _of(farm, most), why)
