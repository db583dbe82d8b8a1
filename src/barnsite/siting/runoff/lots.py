"""ATCP 51.20(1) and (2)(a): runoff from animal lots."""

from collections.abc import Iterator

from barnsite.core.facts import NONE, Unknown, missing
from barnsite.core.findings import Doubt, Finding, Outcome, Topic
from barnsite.core.spans import NOTHING, Span
from barnsite.core.words import fold, listed, number, quoted, sentence
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.documents.structure import Structure
from barnsite.siting.doubts import CONSISTENCY, doubted, newly_unmet
from barnsite.siting.farm import Farm, for_any_status
from barnsite.siting.logic import Answer, either, pending
from barnsite.siting.outside_figures import unless_outdated
from barnsite.siting.presumptions import attest
from barnsite.siting.runoff import outside
from barnsite.siting.runoff.water import WaterZone

RULES = Rules[Farm, Structure]()
"""Each is applied to every animal lot."""
OF_ALL = Rules[Farm](Topic.RUNOFF)
_PHOSPHORUS = "ATCP 51.20(2)(a)"


@RULES.under("ATCP 51.20(1)")
@for_any_status
def new_lot(rule: Rule, farm: Farm, lot: Structure) -> list[Finding]:
    if lot.status not in ("new", "altered"):
        return [rule.not_applicable(sentence(f"{lot.name} is neither new nor substantially altered"))]
    met, broken = (f"{lot.name} {verb} with NRCS standard 635" for verb in ("complies", "does not comply"))
    return [attest(rule, farm, lot.meets_nrcs_635, met=met, broken=broken)]


@RULES.under(_PHOSPHORUS)
@for_any_status
def existing_lot(rule: Rule, farm: Farm, lot: Structure) -> list[Finding]:
    if lot.status != "existing":
        return [rule.not_applicable(sentence(f"{lot.name} is not an existing lot, so no phosphorus limit applies"))]
    joined = [other for other in _joined(farm, lot) if other.status != "closing"]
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


def _joined(farm: Farm, lot: Structure) -> list[Structure]:
    """The other lots of its group. A group may be named after one of its lots, which may in turn name another."""
    lots = [_names(each) for each in farm.of_kind("animal_lot") if each.group_name]
    names = {fold(lot.id)}
    while more := set[str]().union(*(each for each in lots if each & names)) - names:
        names |= more
    return [other for other in farm.of_kind("animal_lot") if other.id != lot.id and fold(other.id) in names]


def _names(lot: Structure) -> set[str]:
    return {fold(lot.id), fold(lot.group_name)} - {""}


@RULES.under(CONSISTENCY)
def alone_in_its_group(rule: Rule, farm: Farm, lot: Structure) -> Iterator[Finding]:
    """A group of one is likely to be misspelt, or to have been left off the other lot."""
    others = [each for each in farm.of_kind("animal_lot") if each.id != lot.id]
    if lot.group_name and others and not _joined(farm, lot):
        message = f"{lot.name} is in the group {quoted(lot.group_name)}, but no other lot is, so it is judged alone"
        doubt = Doubt(f"group of {lot.id}", lot.group_name, "no other lot")
        yield doubted(rule, farm.application, doubt, sentence(message))


@OF_ALL.under("ATCP 51.01(3)")
def may_count_as_one(rule: Rule, farm: Farm) -> Iterator[Finding]:
    """Lots are judged apart until they are said to count as one, so that is asked where it could change a result."""
    lots = [lot for lot in farm.of_kind("animal_lot") if lot.status != "closing" and lot.lot_group is not NONE]
    unsaid = [lot for lot in lots if isinstance(lot.lot_group, Unknown) and not _joined(farm, lot)]
    if len(lots) < 2 or not unsaid or _PHOSPHORUS not in farm.law:
        return
    as_one = farm.with_changed(*(lot.but(lot_group=lots[0].id) for lot in lots))
    apart, together = (
        [found for lot in lots for found in existing_lot(farm.law.rule(_PHOSPHORUS, lot.id), each, lot)]
        for each in (farm, as_one)
    )
    asked = {need for finding in apart for need in finding.needs}
    if any(each.outcome is Outcome.FAILS or set(each.needs) - asked for each in newly_unmet(apart, together)):
        message = (
            f"{listed(lot.name for lot in lots)} may be over the phosphorus limit if they count as one lot. They do "
            "if they drain to the same treatment area, or if their runoff meets nearby"
        )
        yield rule.read("lot_group").needs(missing(*(lot.lot_group for lot in unsaid)), sentence(message))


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
