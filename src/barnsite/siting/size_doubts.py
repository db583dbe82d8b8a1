"""ATCP 51.30: facts in an application which suggest that its herd leaves animals out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from math import ceil

from barnsite.core.facts import UNKNOWN, Unknown, known_or, unknown
from barnsite.core.findings import Doubt, Finding
from barnsite.core.words import listed, long_date, number
from barnsite.law.in_force import Rule
from barnsite.law.registry import Registry
from barnsite.siting.animal_units import Size, count, earlier_size, herd_size, related_by_definition
from barnsite.siting.census import stretches
from barnsite.siting.documents.animals import ANIMAL_NAMES, DRY_CHICKENS, SPECIES, row_at
from barnsite.siting.documents.facility import Wpdes
from barnsite.siting.documents.herd import Herd, joined_herds
from barnsite.siting.documents.odor import SPECIES_OF_SOURCE, OdorSource
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.farm import Farm
from barnsite.siting.waste.manure import beyond_the_herd, stocks

_WELL_UNDER = Decimal("0.7")
"""The share of its room or its permit under which a herd looks incomplete."""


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
    is_for_approval_only: bool = False
    """Whether it is raised only against "no approval is required", which other findings do not hold back."""

    def supposed(self, farm: Farm) -> Farm:
        """The farm as it would be if the other fact told the truth."""
        application = farm.application
        if self.doubts_the_baseline:
            application = application.but(facility=application.facility.but(baseline_au=Decimal(0)))
        return replace(farm, application=application, size=self.size)

    def finding(self, farm: Farm) -> Finding:
        found = str(self.size) if self.size.figure else "more animals"
        message = f"The herd comes to {farm.size}, but {self.why}."
        return doubted(self.rule.read("doubted_herd"), farm.application, Doubt(self.id, str(farm.size), found), message)


_SIGNS = Registry[[Farm, Decimal], LargerSize]()


def larger_sizes(farm: Farm) -> list[LargerSize]:
    units = farm.size.units
    return [] if isinstance(units, Unknown) else list(_SIGNS.apply(farm.law, None, farm, units))


def _of(farm: Farm, units: Decimal) -> Size:
    return Size(units, farm.size.herd, floor=units)


def _counts(farm: Farm) -> list[tuple[str, int | Unknown]]:
    """Every count of an animal in the herd or in any period of the census."""
    herds = (farm.size.herd, *(period.herd for period in known_or(farm.application.census, ())))
    return [each for herd in herds for each in known_or(herd, {}).items()]


@_SIGNS.under(CONSISTENCY)
def no_animals(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    if units == 0 and not known_or(farm.application.census, ()):
        herd = unknown("herd", "How many of each kind of animal will be kept?")
        yield LargerSize(rule, "empty herd", Size(herd, herd), "a livestock facility keeps some animals")


@_SIGNS.under(CONSISTENCY)
def only_those_added(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    earlier = earlier_size(farm.law, farm.application.facility)
    if farm.kind != "expanded" or isinstance(baseline := earlier.units, Unknown) or not units:
        return
    named, size = {animal for animal, _ in _counts(farm)}, _of(farm, units + baseline)
    before = known_or(earlier.herd, {})
    gone = [ANIMAL_NAMES[animal] for animal, head in before.items() if head != 0 and animal not in named]
    if units < baseline:
        why = f"the facility kept {number(baseline, 3)} before it expanded. The herd must list the old animals too"
        yield LargerSize(rule, "herd after expansion", size, why, doubts_the_baseline=True)
    elif gone:
        why = f"it lacks the {listed(gone)} of the earlier herd. List the old animals too, with 0 for those that go"
        yield LargerSize(rule, "herd after expansion", size, why, is_for_approval_only=True)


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
def census_of_the_past(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    last = max((period.last for period in known_or(farm.application.census, ())), default=farm.filed_on)
    if farm.kind == "expanded" and last < farm.filed_on:
        herd = unknown("herd", "How many of each kind of animal will be kept?")
        why = f"the census ends on {long_date(last)}, before the filing. It must list what is kept after the expansion"
        yield LargerSize(rule, "dates of the census", Size(herd, herd), why, is_for_approval_only=True)


@_SIGNS.under(CONSISTENCY)
def groups_hold_more(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    more: list[Herd] = [{animal: grouped - head} for animal, grouped, head in beyond_the_herd(farm)]
    for stock in stocks(farm) if farm.application.nutrients.groups else ():
        if (group := stock.group) and isinstance(stock.head, int) and isinstance(group.weight_lb, Decimal):
            more += [{group.animal: -stock.head}, {row_at(group.animal, group.weight_lb): stock.head}]
    size = herd_size(farm.law, joined_herds([farm.size.herd, *more]))
    if known_or(size.units, units) > units:
        why = f"by their numbers and weights, the groups whose manure is counted make it {size}"
        yield LargerSize(rule.using(*size.bases), "herd for the manure groups", size, why, is_for_approval_only=True)


@_SIGNS.under(CONSISTENCY)
def animals_named_elsewhere(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    nutrients, named = farm.application.nutrients, {animal for animal, head in _counts(farm) if head != 0}
    uncounted = (group.animal for group in nutrients.groups if isinstance(group.head, Unknown))
    lacking = [ANIMAL_NAMES[each] for each in (*uncounted, *nutrients.manure_lb_per_day) if each not in named]
    if (kept := {SPECIES[animal] for animal in named}) <= set(SPECIES_OF_SOURCE.values()):  # others borrow a source
        odors = (it.odor for it in farm.structures if it.status != "closing" and isinstance(it.odor, OdorSource))
        species = (SPECIES_OF_SOURCE.get(known_or(odor.source, "")) for odor in odors)
        lacking += [each for each in species if each and each not in kept]
    if lacking and units:
        herd = unknown("herd", "How many of each kind of animal will be kept?")
        why = f"it lists no {listed(dict.fromkeys(lacking), 'or')}, although the figures for manure or odor do"
        size = Size(herd, herd)
        yield LargerSize(rule, "animals missing from the herd", size, why, is_for_approval_only=True)


@_SIGNS.under(CONSISTENCY)
def more_kept_later(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    if census := farm.application.later_census:
        size, _ = count(farm.law, farm.application.but(herd=UNKNOWN, census=census))
        if known_or(size.units, size.floor) > units:
            why = f"the later census shows {size}"
            yield LargerSize(rule.using(*size.bases), "herd in the later census", size, why, is_for_approval_only=True)


@_SIGNS.under(CONSISTENCY)
def approved_for_more(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    if (most := max((event.approved_au or units for event in farm.application.events), default=units)) > ceil(units):
        why = f"an approval among the events is for {number(most, 3)}"
        yield LargerSize(rule, "herd for the approval", _of(farm, most), why, is_for_approval_only=True)
