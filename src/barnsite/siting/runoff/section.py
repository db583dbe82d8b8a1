"""ATCP 51.20 as a whole, with the subsections that are a paragraph each."""

from collections.abc import Iterator
from functools import partial

from barnsite.core.facts import Unknown, all_of, any_of, not_
from barnsite.core.findings import Finding, Part
from barnsite.core.words import sentence
from barnsite.siting.deviations import deviation
from barnsite.siting.documents.structure import Kind, Structure
from barnsite.siting.farm import Farm
from barnsite.siting.logic import Answer, by_status, unless
from barnsite.siting.presumptions import Presumption
from barnsite.siting.runoff import feed, lots
from barnsite.siting.runoff.water import WaterZone


def review(farm: Farm) -> Part:
    return Part(findings=tuple(farm.unless_wpdes("ATCP 51.20(10)", "runoff standards", _standards(farm))))


def _standards(farm: Farm) -> Iterator[Finding]:
    rule, presumption = farm.law.rule, Presumption(farm, "ATCP 51.20(8)")
    if isinstance(unlisted := farm.application.structures, Unknown):
        yield rule("ATCP 51.20(1)").needs(unlisted, "The lots, feed storage and manure piles are not listed yet.")
    for lot in farm.of_kind("animal_lot"):
        yield from by_status(rule("ATCP 51.20(1)", lot.id), lot, partial(lots.new_lot, presumption))
        yield from by_status(rule("ATCP 51.20(2)(a)", lot.id), lot, partial(lots.existing_lot, farm))
    for store in farm.of_kind("feed_storage"):
        yield from by_status(rule("ATCP 51.20(3)(b)", store.id), store, partial(feed.existing_paved, presumption))
        yield from by_status(rule("ATCP 51.20(3)(c)", store.id), store, partial(feed.new_structure, presumption))
    yield from _discharges(presumption)
    for structure in farm.of_kind("animal_lot", "waste_storage", "feed_storage", "manure_pile"):
        yield from _clean_water_diversion(presumption, structure)
    for pile in farm.of_kind("manure_pile"):
        yield from _unconfined_pile(farm, pile)
    yield _access_to_water(presumption)
    for structure in farm.of_kind("animal_lot", "feed_storage"):
        found = deviation(rule("ATCP 51.20(9)", structure.id), structure)
        yield from (finding for finding in found if not finding.outcome.ok)  # recalled, so raised only if it bites


def _discharges(presumption: Presumption) -> Iterator[Finding]:
    def standing(kind: Kind) -> list[Structure]:
        return [structure for structure in presumption.farm.of_kind(kind) if structure.status != "closing"]

    yield from presumption.attest_each(
        "ATCP 51.20(2)(b)",
        standing("animal_lot"),
        lambda lot: not_(lot.drains_to_conduit),
        met="no runoff from {} reaches a direct conduit to groundwater",
        broken="runoff from {} reaches a direct conduit to groundwater",
    )
    yield from presumption.attest_each(
        "ATCP 51.20(3)(a)",
        standing("feed_storage"),
        lambda store: not_(store.significant_discharge),
        met="no significant leachate or polluted runoff from {} reaches waters of the state",
        broken="significant leachate or polluted runoff from {} reaches waters of the state",
    )
    yield from presumption.attest_each(
        "ATCP 51.20(5)",
        standing("waste_storage"),
        lambda storage: not_(storage.overflows),
        met="overflow from {} is prevented",
        broken="{} overflows",
    )


def _clean_water_diversion(presumption: Presumption, structure: Structure) -> list[Finding]:
    law, name = presumption.farm.law, structure.name
    rule, zone = law.rule("ATCP 51.20(4)", structure.id), WaterZone.around(law, structure)
    covered = all_of(structure.status != "closing", structure.paved if structure.kind == "feed_storage" else True)
    why = f"is not {zone}"
    if covered is False:
        why = "is being closed" if structure.status == "closing" else "is not paved"
    spared = rule.not_applicable(sentence(f"{name} {why}, so clean water need not be diverted from it"))
    diverted = presumption.attest(
        rule,
        structure.runoff_diverted,
        met=f"runoff is diverted from {name} wherever the law requires it",
        broken=f"runoff is not diverted from {name}, as it must be {zone}",
    )
    findings = unless(Answer(not_(all_of(covered, zone.inside))), spared, [diverted], "That may not apply to it.")
    return [zone.mark(finding) for finding in findings]


def _unconfined_pile(farm: Farm, pile: Structure) -> list[Finding]:
    law, zone = farm.law, WaterZone.around(farm.law, pile)
    volume, depth = law.number("pile_volume"), law.number("pile_depth")
    rule = law.rule("ATCP 51.20(6)", pile.id, volume, depth)
    large_enough = all_of(volume.holds_for(pile.volume_cuft), depth.holds_for(pile.depth_in))
    unconfined = all_of(pile.status != "closing", large_enough, not_(pile.confined_or_covered))
    spared = rule.not_applicable(
        sentence(f"{pile.name} is too small, confined, covered or being removed, so it is no unconfined pile")
    )
    placed = rule.judge(
        not_(zone.inside),
        meets=sentence(f"{pile.name} is not {zone}"),
        fails=sentence(f"{pile.name} is {zone}, where no unconfined manure pile may be"),
        unknown=f"It is not known whether {pile.name} is {zone}.",
    )
    return unless(Answer(not_(unconfined)), spared, [zone.mark(placed)], "It is not known whether it is unconfined.")


def _access_to_water(presumption: Presumption) -> Finding:
    stated, rule = presumption.farm.application.compliance, presumption.farm.law.rule("ATCP 51.20(7)")
    harmless = any_of(not_(stated.unrestricted_water_access), stated.bank_cover_adequate)
    met = "livestock have no unrestricted access to surface water that prevents adequate bank cover"
    half_contradicted = stated.unrestricted_water_access is True or stated.bank_cover_adequate is False
    if isinstance(harmless, Unknown) and half_contradicted:
        return rule.needs(harmless, f"Nothing shows yet that {met}.")
    return presumption.attest(
        rule,
        harmless,
        met=met,
        broken="livestock have unrestricted access to surface water, and it prevents adequate bank cover",
    )
