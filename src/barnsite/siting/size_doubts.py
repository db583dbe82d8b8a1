"""ATCP 51.30: facts in an application which suggest that its herd leaves animals out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from barnsite.core.facts import Unknown, known_or, unknown
from barnsite.core.findings import Doubt, Finding
from barnsite.core.words import number
from barnsite.law.in_force import Rule
from barnsite.law.registry import Registry
from barnsite.siting.animal_units import Size, earlier_size, herd_size, related_by_definition
from barnsite.siting.documents.animals import DRY_CHICKENS
from barnsite.siting.documents.facility import Wpdes
from barnsite.siting.documents.herd import joined_herds
from barnsite.siting.documents.odor import OdorSource
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.farm import Farm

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


@_SIGNS.under(CONSISTENCY)
def no_animals(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    if units == 0 and not known_or(farm.application.census, ()):
        herd = unknown("herd", "How many of each kind of animal will be kept?")
        yield LargerSize(rule, "empty herd", Size(herd, herd), "a livestock facility keeps some animals")


@_SIGNS.under(CONSISTENCY)
def only_those_added(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    baseline = earlier_size(farm.law, farm.application.facility).units
    if farm.kind == "expanded" and isinstance(baseline, Decimal) and 0 < units < baseline:
        why = f"the facility kept {number(baseline, 3)} before it expanded. The herd must list the old animals too"
        yield LargerSize(rule, "herd after expansion", _of(farm, units + baseline), why, doubts_the_baseline=True)


@_SIGNS.under(CONSISTENCY)
def room_for_more(rule: Rule, farm: Farm, units: Decimal) -> Iterator[LargerSize]:
    barns = (barn for barn in farm.of_kind("housing") if barn.status != "closing")
    room = sum((known_or(barn.capacity_au, Decimal(0)) for barn in barns), Decimal(0))
    if 0 < units < room * _WELL_UNDER:
        yield LargerSize(rule, "herd for the housing", _of(farm, room), f"the housing holds {number(room, 3)}")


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
