"""ATCP 51.12 as a whole."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial

from barnsite.core.facts import Unknown
from barnsite.core.findings import Finding, Part
from barnsite.siting.approval import deciding
from barnsite.siting.documents.distances import FAR, TARGETS, Nearby
from barnsite.siting.documents.ordinance import Ordinance
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm
from barnsite.siting.location import local_setbacks, storage_setback, wells
from barnsite.siting.logic import by_status
from barnsite.siting.presumptions import Presumption


def review(farm: Farm) -> Part:
    findings = [finding for structure in farm.structures for finding in structure_findings(farm, structure)]
    if isinstance(unlisted := farm.application.structures, Unknown):
        findings.append(farm.law.rule("ATCP 51.12(1)").needs(unlisted, "The structures are not listed yet."))
    distances: dict[str, dict[str, Decimal | str | None]] = {
        s.id: {target: _figure(s.distances_ft.to(target)) for target in TARGETS} for s in farm.structures
    }
    return Part(findings=(*findings, *_attested(farm)), figures={"distances_ft": distances})


def siting_ordinances(farm: Farm) -> list[Ordinance | None]:
    """Each ordinance whose setbacks count. With none, the state's own setback is still checked once."""
    return [ordinance for ordinance in farm.ordinances if ordinance.governs_siting] or [None]


def structure_findings(farm: Farm, structure: Structure) -> Iterator[Finding]:
    """Every finding on where one structure stands."""
    rule = partial(farm.law.rule, subject=structure.id)
    for ordinance in siting_ordinances(farm):
        found = by_status(rule("ATCP 51.12(1)"), structure, partial(local_setbacks.findings, farm, ordinance))
        if structure.kind == "waste_storage" and (ordinance is None or any(o is ordinance for o in deciding(farm))):
            found += by_status(rule("ATCP 51.12(2)"), structure, partial(storage_setback.findings, farm, ordinance))
        authority = farm.authority(ordinance) if ordinance else None
        yield from (finding.but(authority=authority) if authority else finding for finding in found)
    yield from by_status(rule("ATCP 51.12(5)(b)"), structure, partial(wells.findings, farm))


def _attested(farm: Farm) -> Iterator[Finding]:
    presumption, stated = Presumption(farm, "ATCP 51.12(6)"), farm.application.compliance
    for cite, duty, zoning in (
        ("ATCP 51.12(3)", stated.shoreland_zoning, "shoreland and wetland zoning"),
        ("ATCP 51.12(4)", stated.floodplain_zoning, "floodplain zoning"),
    ):
        met, broken = f"the facility complies with {zoning}", f"the facility does not comply with {zoning}"
        yield presumption.attest(farm.law.rule(cite), duty, met=met, broken=broken)
    # The certification covers the whole section, so this recalled paragraph matters only once a fact is against it.
    if stated.own_wells is False:
        broken = "a well at the facility does not comply with chs. NR 811 and 812"
        yield presumption.attest(farm.law.rule("ATCP 51.12(5)(a)"), False, met="", broken=broken)


def _figure(nearby: Nearby) -> Decimal | str | None:
    if nearby.known:
        return nearby.nearest_known
    return "none" if not nearby.features and nearby.complete_to_ft == FAR else None
