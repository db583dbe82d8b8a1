"""ATCP 51.20 as a whole, with the subsections that are a paragraph each."""

from collections.abc import Iterator

from barnsite.core.facts import Unknown, all_of, any_of, not_
from barnsite.core.findings import Cure, Evidence, Finding, Part, Remedy
from barnsite.core.words import sentence
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.deviations import deviation
from barnsite.siting.documents.structure import Kind, Structure
from barnsite.siting.farm import Farm
from barnsite.siting.logic import only_if
from barnsite.siting.presumptions import attest, attest_each
from barnsite.siting.runoff import feed, lots
from barnsite.siting.runoff.water import WaterZone
from barnsite.siting.setbacks.waters import DIVERSION, PILES, is_unconfined_pile, must_divert_near_water

RULES = Rules[Farm]()
_MOVE = Cure(Remedy.MOVE_STRUCTURE)


def review(farm: Farm) -> Part:
    return Part(findings=tuple(farm.unless_wpdes("ATCP 51.20(10)", "runoff standards", _standards(farm))))


def _standards(farm: Farm) -> Iterator[Finding]:
    for lot in farm.of_kind("animal_lot"):
        yield from lots.RULES.apply(farm.law, lot.id, farm, lot)
    yield from lots.OF_ALL.apply(farm.law, None, farm)
    for store in farm.of_kind("feed_storage"):
        yield from feed.RULES.apply(farm.law, store.id, farm, store)
    yield from RULES.apply(farm.law, None, farm)


def _standing(farm: Farm, kind: Kind) -> list[Structure]:
    return [structure for structure in farm.of_kind(kind) if structure.status != "closing"]


@RULES.under("ATCP 51.20(1)")
def unlisted_structures(rule: Rule, farm: Farm) -> Iterator[Finding]:
    if isinstance(unlisted := farm.application.structures, Unknown):
        yield rule.needs(unlisted, "The lots, feed storage and manure piles are not listed yet.")


@RULES.under("ATCP 51.20(2)(b)")
def conduits_to_groundwater(rule: Rule, farm: Farm) -> Iterator[Finding]:
    return attest_each(
        rule,
        farm,
        _standing(farm, "animal_lot"),
        lambda lot: not_(lot.drains_to_conduit),
        met="no runoff from {} reaches a direct conduit to groundwater",
        broken="runoff from {} reaches a direct conduit to groundwater",
    )


@RULES.under("ATCP 51.20(3)(a)")
def discharge_from_feed(rule: Rule, farm: Farm) -> Iterator[Finding]:
    return attest_each(
        rule,
        farm,
        _standing(farm, "feed_storage"),
        lambda store: not_(store.significant_discharge),
        met="no significant leachate or polluted runoff from {} reaches waters of the state",
        broken="significant leachate or polluted runoff from {} reaches waters of the state",
    )


@RULES.under("ATCP 51.20(5)")
def overflow(rule: Rule, farm: Farm) -> Iterator[Finding]:
    return attest_each(
        rule,
        farm,
        _standing(farm, "waste_storage"),
        lambda storage: not_(storage.overflows),
        met="overflow from {} is prevented",
        broken="{} overflows",
    )


@RULES.under(DIVERSION.cite)
def clean_water_diversion(rule: Rule, farm: Farm) -> Iterator[Finding]:
    for structure in farm.of_kind("animal_lot", "waste_storage", "feed_storage", "manure_pile"):
        rule, name, zone = rule.about(structure.id), structure.name, WaterZone.around(farm.law, structure)
        covered = must_divert_near_water(structure)
        why, evidence = f"is not {zone}", zone.evidence
        if covered is False:
            why, evidence = "is being closed" if structure.status == "closing" else "is not paved", Evidence.STATED
        spared = rule.on(evidence).not_applicable(
            sentence(f"{name} {why}, so clean water need not be diverted from it")
        )
        diverted = attest(
            rule,
            farm,
            structure.runoff_diverted,
            met=f"runoff is diverted from {name} wherever the law requires it",
            broken=f"runoff is not diverted from {name}, as it must be {zone}",
        )
        findings = only_if(all_of(covered, zone.inside), spared, [diverted], "That may not apply to it.")
        yield from (zone.mark(finding).cured_by(_MOVE) for finding in findings)


@RULES.under(PILES.cite)
def unconfined_piles(rule: Rule, farm: Farm) -> Iterator[Finding]:
    for pile in farm.of_kind("manure_pile"):
        its = rule.about(pile.id).using(farm.law.number("pile_volume"), farm.law.number("pile_depth"))
        zone = WaterZone.around(farm.law, pile)
        message = f"{pile.name} is too small, confined, covered or being removed, so it is not an unconfined pile"
        placed = its.on(zone.evidence).judge(
            not_(zone.inside),
            meets=sentence(f"{pile.name} is not {zone}"),
            fails=sentence(f"{pile.name} is {zone}, where no unconfined manure pile may be"),
            unknown=f"It is not known whether {pile.name} is {zone}.",
        )
        spared, findings = its.not_applicable(sentence(message)), [zone.mark(placed).cured_by(_MOVE)]
        proviso = "It is not known whether it is unconfined."
        yield from only_if(is_unconfined_pile(farm.law, pile), spared, findings, proviso)


@RULES.under("ATCP 51.20(7)")
def access_to_water(rule: Rule, farm: Farm) -> Iterator[Finding]:
    stated = farm.application.compliance
    harmless = any_of(not_(stated.unrestricted_water_access), stated.bank_cover_adequate)
    met = "livestock have no unrestricted access to surface water that prevents adequate bank cover"
    broken = "livestock have unrestricted access to surface water, and it prevents adequate bank cover"
    half_contradicted = stated.unrestricted_water_access is True or stated.bank_cover_adequate is False
    if isinstance(harmless, Unknown) and half_contradicted:
        yield rule.needs(harmless, f"Nothing shows yet that {met}.")
    else:
        yield attest(rule, farm, harmless, met=met, broken=broken)


@RULES.under("ATCP 51.20(9)")
def deviations(rule: Rule, farm: Farm) -> Iterator[Finding]:
    """This paragraph is recalled, so it is raised only where it stands in the way."""
    for structure in farm.of_kind("animal_lot", "feed_storage"):
        yield from (finding for finding in deviation(rule.about(structure.id), structure) if not finding.outcome.ok)
