"""ATCP 51.12 as a whole, with the duties that the application's certification settles."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import Truth, Unknown, unknown
from barnsite.core.findings import Finding, Part
from barnsite.core.messages import in_files
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.documents.distances import FAR, TARGETS, Nearby
from barnsite.siting.documents.structure import Structure
from barnsite.siting.doubts import STANDARDS_FOR
from barnsite.siting.farm import Farm
from barnsite.siting.location import local_setbacks, shoreland, storage_setback, wells
from barnsite.siting.presumptions import attest

RULES = Rules[Farm]()
_OF_EACH = Rules[Structure]()


def review(farm: Farm) -> Part:
    findings = [finding for structure in farm.structures for finding in structure_findings(farm, structure)]
    distances = {structure.id: _nearest_ft(structure) for structure in farm.structures}
    findings += (found for each in farm.structures for found in _OF_EACH.apply(farm.law, each.id, each))
    findings += RULES.apply(farm.law, None, farm)
    standards = Part(tuple(findings), {"distances_ft": distances}, notes=tuple(wells.notes_on_piles(farm)))
    return Part.join([standards, local_setbacks.not_yet_in_force(farm)])


def structure_findings(farm: Farm, structure: Structure) -> Iterator[Finding]:
    """Every finding on where one structure stands."""
    for module in (local_setbacks, storage_setback, shoreland, wells):
        yield from module.RULES.apply(farm.law, structure.id, farm, structure)


@RULES.under("ATCP 51.12(1)")
def unlisted_structures(rule: Rule, farm: Farm) -> Iterator[Finding]:
    if isinstance(unlisted := farm.application.structures, Unknown):
        yield rule.needs(unlisted, "The structures are not listed yet.")


@_OF_EACH.under("ATCP 51.01(40)")
def edited(rule: Rule, structure: Structure) -> Iterator[Finding]:
    if structure.is_edit_in_question:
        question = f"Is the change to {structure.name} a correction, or planned work?"
        how = in_files("Take this key out. For planned work, also list the structure as altered, with what it was.")
        message = (
            f"The size or the place of {structure.name} was changed while it was listed as existing. Its age excuses "
            "only what stands there today."
        )
        rule = rule.bearing_on(*STANDARDS_FOR[structure.kind])
        yield rule.needs(unknown(f"structures.{structure.id}.before_edit", question, how), message)


@RULES.under("ATCP 51.12(3)")
def shoreland_zoning(rule: Rule, farm: Farm) -> Iterator[Finding]:
    yield _complies(rule, farm, farm.application.compliance.shoreland_zoning, "shoreland and wetland zoning")


@RULES.under("ATCP 51.12(4)")
def floodplain_zoning(rule: Rule, farm: Farm) -> Iterator[Finding]:
    yield _complies(rule, farm, farm.application.compliance.floodplain_zoning, "floodplain zoning")


@RULES.under("ATCP 51.12(5)(a)")
def own_wells(rule: Rule, farm: Farm) -> Iterator[Finding]:
    """The certification covers the whole section, so this recalled paragraph matters only once a fact is against it."""
    if farm.application.compliance.own_wells is False:
        broken = "a well at the facility does not comply with chs. NR 811 and 812"
        yield attest(rule, farm, False, met="", broken=broken)


def _complies(rule: Rule, farm: Farm, duty: Truth, zoning: str) -> Finding:
    met, broken = f"the facility complies with {zoning}", f"the facility does not comply with {zoning}"
    return attest(rule, farm, duty, met=met, broken=broken)


def _nearest_ft(structure: Structure) -> dict[str, Decimal | str | None]:
    return {target: _figure(structure.distances_ft.to(target)) for target in TARGETS}


def _figure(nearby: Nearby) -> Decimal | str | None:
    if nearby.known:
        return nearby.nearest_known
    return "none" if not nearby.features and nearby.complete_to_ft == FAR else None
