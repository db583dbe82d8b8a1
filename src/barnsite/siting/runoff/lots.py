"""ATCP 51.20(1) and (2)(a): runoff from animal lots."""

from collections.abc import Iterator

from barnsite.core.facts import Unknown, missing
from barnsite.core.findings import Doubt, Finding
from barnsite.core.spans import NOTHING, Span
from barnsite.core.words import fold, listed, number, quoted, sentence
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.documents.structure import Structure
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.farm import Farm, for_any_status
from barnsite.siting.logic import Answer, either, pending
from barnsite.siting.outside_figures import unless_outdated
from barnsite.siting.presumptions import attest
from barnsite.siting.runoff import outside
from barnsite.siting.runoff.water import WaterZone

RULES = Rules[Farm, Structure]()
"""Each is applied to every animal lot."""


@RULES.under("ATCP 51.20(1)")
@for_any_status
def new_lot(rule: Rule, farm: Farm, lot: Structure) -> list[Finding]:
    if lot.status not in ("new", "altered"):
        return [rule.not_applicable(sentence(f"{lot.name} is neither new nor substantially altered"))]
    met, broken = (f"{lot.name} {verb} with NRCS standard 635" for verb in ("complies", "does not comply"))
    return [attest(rule, farm, lot.meets_nrcs_635, met=met, broken=broken)]


@RULES.under("ATCP 51.20(2)(a)")
@for_any_status
def existing_lot(rule: Rule, farm: Farm, lot: Structure) -> list[Finding]:
    if lot.status != "existing":
        return [rule.not_applicable(sentence(f"{lot.name} is not an existing lot, so no phosphorus limit applies"))]
    joined = [o for o in farm.of_kind("animal_lot") if o.id != lot.id and o.status != "closing" and _meet(farm, lot, o)]
    group = [lot, *(other for other in joined if other.status not in ("new", "altered"))]
    zone = WaterZone.around(farm.law, lot, *joined)
    near, away = (_phosphorus(farm, group, zone, inside=inside) for inside in (True, False))
    finding = zone.mark(either(Answer(zone.inside), near, away, "It is not known whether the lot is that near."))
    if zone.inside is True and WaterZone.around(farm.law, *group).inside is not True:
        newer = listed(other.name for other in joined if other not in group)
        finding = finding.resting_on(farm.law.provision("ATCP 51.01(3)")).but(readings=(farm.law.reading("lot_group"),))
        finding = finding.advising(f"It counts as one lot with {newer}, and part of that lot is near the water.")
    unsure = missing(*(member.status for member in group))
    return [pending(finding, unsure, "Only existing lots count together.") if unsure.needs else finding]


def _meet(farm: Farm, lot: Structure, other: Structure) -> bool:
    """A group may be named after one of its lots, which may in turn name another."""
    lots = [_names(each) for each in farm.of_kind("animal_lot") if each.lot_group]
    names = _names(lot)
    while more := set[str]().union(*(each for each in lots if each & names)) - names:
        names |= more
    return fold(other.id) in names


def _names(lot: Structure) -> set[str]:
    return {fold(lot.id), fold(lot.lot_group)} - {""}


@RULES.under(CONSISTENCY)
def alone_in_its_group(rule: Rule, farm: Farm, lot: Structure) -> Iterator[Finding]:
    """A group of one is likely to be misspelt, or to have been left off the other lot."""
    others = [each for each in farm.of_kind("animal_lot") if each.id != lot.id]
    if lot.lot_group and others and not any(_meet(farm, lot, other) for other in others):
        message = f"{lot.name} is in the group {quoted(lot.lot_group)}, but no other lot is, so it is judged alone"
        doubt = Doubt(f"group of {lot.id}", lot.lot_group, "no other lot")
        yield doubted(rule, farm.application, doubt, sentence(message))


def _phosphorus(farm: Farm, group: list[Structure], zone: WaterZone, *, inside: bool) -> Finding:
    limit = farm.law.number("phosphorus_near" if inside else "phosphorus_away")
    rule = farm.law.rule(limit.cite, group[0].id, limit)
    names = listed([lot.name for lot in group])
    if len(group) > 1:
        rule, names = rule.using(farm.law.provision("ATCP 51.01(3)")).read("lot_group"), f"{names}, which count as one"
    pounds = sum((Span.of(lot.barny_p_lb) for lot in group), NOTHING)
    predicted = f"{'' if pounds.low == pounds.high else 'at least '}{number(pounds.low, against=limit.amount)} lb"
    where = f"{'' if inside else 'where not '}{zone}"
    message = f"BARNY predicts {predicted} of phosphorus a year from {names}. It must be under {limit.shown} {where}."
    finding = rule.read("water_zone", when=pounds.low == limit.amount).judge(
        pounds.test(limit.holds_for),
        meets=message,
        fails=message,
        unknown=f"BARNY's prediction of phosphorus from {names} is not known.",
        measured=None if isinstance(pounds.exact, Unknown) else predicted,
        limit=limit.shown,
    )
    return unless_outdated(farm, finding, outside.figures(farm, group))
