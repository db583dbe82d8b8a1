"""ATCP 51.12(5): how far new and altered structures must stay from wells."""

from collections.abc import Iterator

from barnsite.core.findings import Finding, Outcome
from barnsite.core.words import sentence
from barnsite.law.in_force import Rule
from barnsite.law.registry import Registry, Rules
from barnsite.siting.documents.distances import FAR
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm, for_any_status
from barnsite.siting.location.separation import Excuse, not_moved_toward, separation
from barnsite.siting.setbacks.wells import SEPARATION, WELLS, Well, well_setback

RULES = Rules[Farm, Structure]()
_EXCEPTIONS = Registry[[Structure, Well], Excuse]()


@RULES.under(SEPARATION.cite)
@for_any_status
def well_separation(rule: Rule, farm: Farm, structure: Structure) -> Iterator[Finding]:
    if structure.status not in ("new", "altered"):
        message = f"{structure.name} is neither new nor substantially altered, so no well separation applies"
        yield rule.not_applicable(sentence(message))
        return
    rule = rule.read("parlor", when=structure.kind == "milking_parlor")
    for well in WELLS:
        setback, nearby = well_setback(farm.law, structure, well), structure.distances_ft.to(well)
        finding = separation(rule, structure, setback, list(_EXCEPTIONS.apply(farm.law, structure.id, structure, well)))
        no_well_at_all = not nearby.features and nearby.complete_to_ft == FAR
        yield finding if no_well_at_all or finding.outcome is Outcome.EXEMPT else finding.resting_on(*setback.bases)


@_EXCEPTIONS.under("ATCP 51.12(5)(c)")
def altered_old_structure(rule: Rule, structure: Structure, well: Well) -> Iterator[Excuse]:
    """A structure that existed in May 2006 may be altered, unless that brings it nearer a well."""
    if structure.status == "altered":
        cutoff = rule.law.day("old_structure_well_date")
        excuse = Excuse(rule.using(cutoff), f"it existed on {cutoff.shown}", cutoff.holds_for(structure.built_on))
        yield excuse.provided("comes no closer", not_moved_toward(structure, well))
