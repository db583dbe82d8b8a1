"""ATCP 51.12(3): building so near a navigable water that the certification of shoreland zoning is in doubt."""

from collections.abc import Iterator

from barnsite.core.findings import Cure, Doubt, Finding, Remedy, Topic
from barnsite.core.words import feet, sentence
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.documents.distances import NOUNS, TARGETS
from barnsite.siting.documents.structure import Structure
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.farm import Farm
from barnsite.siting.setbacks.waters import WATERS

RULES = Rules[Farm, Structure](Topic.LOCATION)


@RULES.under(CONSISTENCY)
def near_a_water(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    """A water that the map shows within the outline has a doubt of its own."""
    if not it.is_livestock_structure or (it.status == "existing" and not any(map(it.expands, TARGETS))):
        return
    usual = farm.law.number("usual_shoreland_setback")
    water = min(WATERS, key=lambda each: it.distances_ft.to(each).nearest_known)
    nearby = it.distances_ft.to(water)
    is_mapped_in_it = nearby.nearest_known == 0 and nearby.accuracy_ft is not None and it.status != "existing"
    if usual.holds_for(nearby.nearest_known) or is_mapped_in_it:
        return
    found = f"{feet(nearby.nearest_known, against=usual.amount)} from a {NOUNS[water]}"
    message = sentence(f"{it.name} is {found}") + (
        f" Shoreland zoning nearly always keeps a new or enlarged building {usual.shown} or more from the water "
        "(note to s. ATCP 51.12(3))."
    )
    rule = rule.using(usual).read("doubted_shoreland").on(nearby.evidence())
    doubt = Doubt(f"shoreland at {it.id}", "complies with shoreland zoning", found)
    advice = "Ask the zoning office what its ordinance allows there."
    yield doubted(rule, farm.application, doubt, message, advice).cured_by(Cure(Remedy.MOVE_STRUCTURE))
