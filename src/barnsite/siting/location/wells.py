"""ATCP 51.12(5): how far new and altered structures must stay from wells."""

from collections.abc import Iterator

from barnsite.core.findings import Finding, Note, Outcome
from barnsite.core.words import feet, sentence
from barnsite.law.in_force import Rule
from barnsite.law.registry import Registry, Rules
from barnsite.siting.documents.distances import FAR, NOUNS
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm, for_any_status
from barnsite.siting.location.separation import Excuse, not_moved_toward, separation
from barnsite.siting.setbacks.wells import SEPARATION, WELLS, Well, well_setback

RULES = Rules[Farm, Structure]()
_EXCEPTIONS = Registry[[Structure, Well], Excuse]()


@RULES.under(SEPARATION.cite)
@for_any_status
def well_separation(rule: Rule, farm: Farm, structure: Structure) -> Iterator[Finding]:
    if structure.kind == "manure_pile":
        message = f"{structure.name} is not a livestock structure, so its distance from a well does not decide siting"
        yield rule.read("piles").not_applicable(sentence(message))
        return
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


def notes_on_piles(farm: Farm) -> Iterator[Note]:
    """DNR's well code keeps a manure pile from wells, although the siting standard does not."""
    for pile in (pile for pile in farm.of_kind("manure_pile") if pile.status != "closing"):
        for well in WELLS:
            setback, distance = well_setback(farm.law, pile, well), pile.distances_ft.to(well).nearest_known
            if setback.is_kept_at(distance) is not True:
                needed = " or ".join(dict.fromkeys(map(feet, (setback.limit.low, setback.limit.high))))
                recalled = "" if all(basis.firm for basis in setback.bases) else ", as barnsite recalls it,"
                message = (
                    f"{pile.name} is {feet(distance, against=setback.limit.high)} from a {NOUNS[well]}. "
                    f"DNR's well code{recalled} asks for {needed}. That does not decide siting, but ask DNR about it"
                )
                yield Note(sentence(message), setback.compared_as.cite, pile.id)


@_EXCEPTIONS.under("ATCP 51.12(5)(c)")
def altered_old_structure(rule: Rule, structure: Structure, well: Well) -> Iterator[Excuse]:
    """A structure that existed in May 2006 may be altered, unless that brings it nearer a well."""
    if structure.status == "altered":
        cutoff = rule.law.day("old_structure_well_date")
        excuse = Excuse(rule.using(cutoff), f"it existed on {cutoff.shown}", cutoff.holds_for(structure.built_on))
        yield excuse.provided("comes no closer", not_moved_toward(structure, well))
