"""ATCP 51.30: a stated storage need, its days and its storm, where they are far from what the farm gives."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from barnsite.core.facts import Unknown
from barnsite.core.findings import Cure, Doubt, Evidence, Finding, Remedy, Topic
from barnsite.core.parsers import INCHES_PER_FOOT
from barnsite.core.words import counted, listed, number
from barnsite.engineering.measures import ZERO, total, volume_words
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.farm import Farm
from barnsite.siting.waste.balance import Spreading
from barnsite.siting.waste.credibility import far_below, of_little_waste
from barnsite.siting.waste.inflow import Basin, drained_sqft
from barnsite.siting.waste.places import destination
from barnsite.siting.waste.set_aside import doubts_of_figures_set_aside
from barnsite.siting.waste.stated_need import ALL_STORED, need_beyond_the_storage
from barnsite.siting.waste.volumes import capacity, storm_rain_in, usable_storage

RULES = Rules[Farm, Spreading](Topic.STORAGE)
_NEED = "storage need"
_LEAST_RUNOFF = Decimal("0.25")
"""Even grass sheds more than this share of a 25-year storm."""


@RULES.under(CONSISTENCY)
def storage_need_is_credible(rule: Rule, farm: Farm, spreading: Spreading) -> Iterator[Finding]:
    return doubts_of_the_need(rule, farm, spreading.basins)


def doubts_of_the_need(rule: Rule, farm: Farm, basins: Sequence[Basin]) -> Iterator[Finding]:
    if isinstance(stated := farm.application.nutrients.storage_need_cuft, Unknown):
        return
    if all(isinstance(basin.days, int) for basin in basins):
        estimate, limit = total(basin.need for basin in basins), "doubted_share"
        is_doubted = far_below(rule, stated, estimate.low)
        found = f"The waste of the same days comes to {'at least ' * (estimate.low != estimate.high)}"
    else:
        fewest, limit = farm.law.number("doubted_days"), "doubted_days"
        estimate = total(basin.inflow.over(int(fewest.amount)) for basin in basins)
        is_doubted = any(basin.storages for basin in basins) and fewest.holds_for(stated, limit=estimate.low) is True
        lasts = number(stated * fewest.amount / estimate.low, 1, against=fewest.amount) if is_doubted else ""
        found = f"That is no more than {lasts} days of the herd's waste, and even {fewest.shown} come to "
    if is_doubted:
        doubt = Doubt(_NEED, f"{number(stated, 0)} cu ft", f"{number(estimate.low, 0)} cu ft")
        message = f"The storage need is stated as {volume_words(stated)}. {found}{volume_words(estimate.low)}."
        finding = doubted(of_little_waste(rule, limit), farm.application, doubt, message)
        yield finding if farm.application.nutrients.groups else finding.advising(ALL_STORED)
    elif larger := need_beyond_the_storage(farm, basins):
        doubt = Doubt(_NEED, f"{number(stated, 0)} cu ft", f"{number(larger.cuft, 0)} cu ft")
        why = larger.beyond(usable_storage(farm).high)
        message = f"The storage need is stated as {volume_words(stated)}, but {why}."
        finding = doubted(rule.read("stated_need").on(Evidence.COMPUTED), farm.application, doubt, message)
        finding = finding.cured_by(Cure(Remedy.ADD_STORAGE))
        yield finding.advising(larger.advice) if larger.advice and not finding.settled else finding


@RULES.under(CONSISTENCY)
def figures_agree(rule: Rule, farm: Farm, spreading: Spreading) -> Iterator[Finding]:
    return doubts_of_figures_set_aside(rule, farm, spreading.basins)


@RULES.under(CONSISTENCY)
def days_are_credible(rule: Rule, farm: Farm, spreading: Spreading) -> Iterator[Finding]:
    """A reception pit may be emptied often, if some other storage is not."""
    fewest, days = farm.law.number("doubted_days"), [b.days for b in spreading.basins if b.storages and b.is_used]
    known = [each for each in days if isinstance(each, int)]
    if known and known == days and fewest.holds_for(Decimal(max(known))):
        doubt = Doubt("days of storage", counted(max(known), "day"), f"at least {fewest.shown}")
        message = f"No storage is planned for more than {doubt.stated} of waste."
        asked = "Ask where the waste goes while the ground is frozen, under snow or too wet to spread on."
        yield doubted(of_little_waste(rule, "doubted_days"), farm.application, doubt, message, asked)


@RULES.under(CONSISTENCY)
def storm_runoff_is_credible(rule: Rule, farm: Farm, spreading: Spreading) -> Iterator[Finding]:
    """It matters only where the ground that drains into a storage could enlarge its reserve."""
    for storage in (each for each in farm.of_kind("waste_storage") if each.open is True and each.status != "closing"):
        areas = [each for each in farm.application.nutrients.drainage if destination(farm, each.to) == storage.id]
        stated, feet_of_rain = storage.storm.outside_runoff_cuft, storm_rain_in(farm, storage) / INCHES_PER_FOOT
        if not areas or isinstance(stated, Unknown):
            continue
        falls = sum((drained_sqft(farm, each) for each in areas), ZERO) * feet_of_rain
        is_low = stated < falls * _LEAST_RUNOFF if isinstance(falls, Decimal) else stated == 0
        most = falls + storage.top_area_sqft * feet_of_rain
        if is_low and (isinstance(most, Unknown) or most > capacity(farm, storage).reserve.low):
            found = f"up to {number(falls, 0)} cu ft" if isinstance(falls, Decimal) else "some runoff"
            doubt = Doubt(f"storm runoff into {storage.id}", f"{number(stated, 0)} cu ft", found)
            message = (
                f"The runoff into {storage.name} in the 25-year storm is given as {doubt.stated}, but {found} drains "
                f"in from {listed(each.id for each in areas)}. Unless that is diverted, the reserve is too small."
            )
            own = rule.about(storage.id).read("storm_runoff").on(Evidence.COMPUTED)
            yield doubted(own, farm.application, doubt, message)
