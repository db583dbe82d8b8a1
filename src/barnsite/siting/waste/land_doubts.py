"""ATCP 51.30: signs that the listed fields hold less land than is counted, where a result could turn on it."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from barnsite.core.facts import Unknown, known_or
from barnsite.core.findings import Doubt, Evidence, Finding, Outcome, Part, Topic
from barnsite.core.words import number
from barnsite.engineering.measures import ZERO
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.documents.nutrients import Nutrients
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.farm import Farm
from barnsite.siting.waste import nutrients as standard
from barnsite.siting.waste.balance import Spreading
from barnsite.siting.waste.credibility import STATED_ACRES
from barnsite.siting.waste.land import some, spreading_land
from barnsite.siting.waste.least_land import at_the_least, less_on_the_map

RULES = Rules[Farm](Topic.NUTRIENTS)


def review(farm: Farm) -> Part:
    return Part(tuple(RULES.apply(farm.law, None, farm)))


@RULES.under(CONSISTENCY)
def listed_fields_all_count(rule: Rule, farm: Farm) -> Iterator[Finding]:
    given = farm.application.nutrients
    least, signs = at_the_least(given)
    if not signs or not changes_a_result(farm, given, least):
        return
    now, then = (number(_acres(each), 0) for each in (given, least))
    message = (
        f"In the list of fields, {some(signs)}. If that land takes no manure, or less of it does, the {now} acres may "
        f"be as few as {then}, which would change a result."
    )
    cure = (
        "List each field once, with only the acres that can take manure, and delete remarks that no longer apply. "
        "If it all counts, say so."
    )
    doubt = Doubt("list of fields", f"{now} acres", f"perhaps {then} acres")
    yield doubted(rule.read("doubted_field_list").on(Evidence.COMPUTED), farm.application, doubt, message, cure)


@RULES.under(CONSISTENCY)
def fewer_than_the_map(rule: Rule, farm: Farm) -> Iterator[Finding]:
    given = farm.application.nutrients
    if given.mapped is None or isinstance(stated := given.spreading_acres, Unknown):
        return
    if stated < (counted := _acres(given)) and changes_a_result(farm, given, less_on_the_map(given, counted - stated)):
        doubt = Doubt(STATED_ACRES, f"{number(stated)} acres", f"{number(counted, 0, against=stated)} acres")
        message = (
            f"The application gives only {doubt.stated} for spreading, but the map's {doubt.found} are counted. "
            "The smaller figure would change a result."
        )
        cure = "If some mapped land takes no manure, take it off the map or type fewer acres for that field."
        yield doubted(rule.read("mapped_acres").on(Evidence.MEASURED), farm.application, doubt, message, cure)


@RULES.under(CONSISTENCY)
def far_more_exported_than_made(rule: Rule, farm: Farm) -> Iterator[Finding]:
    """Gallons that lack their unit are read as tons, and then leave nothing to spread."""
    given = farm.application.nutrients
    if not (exported := given.exported_tons_per_year) or isinstance(hauled := Spreading.of(farm).hauled_tons, Unknown):
        return
    if exported > 2 * hauled and changes_a_result(farm, given, given.but(exported_tons_per_year=ZERO)):
        doubt = Doubt("manure that leaves the farm", f"{number(exported, 0)} tons", f"at most {number(hauled, 0)} tons")
        message = (
            f"{doubt.stated} a year are said to be disposed of by other means, which is over twice what there is to "
            "haul. If less leaves the farm, a result would change."
        )
        cure = 'If the figure is in gallons, write "gal" after it.'
        yield doubted(rule.on(Evidence.COMPUTED), farm.application, doubt, message, cure)


def changes_a_result(farm: Farm, given: Nutrients, supposed: Nutrients) -> bool:
    return "ATCP 51.16" in farm.law and bool(_not_met(farm, supposed) - _not_met(farm, given))


def _not_met(farm: Farm, nutrients: Nutrients) -> set[tuple[str, str, bool]]:
    """A failure counts as open too, so that only a change for the worse adds to these."""
    findings = standard.review(replace(farm, application=farm.application.but(nutrients=nutrients))).findings
    return {
        (finding.cite, finding.doubt.id if finding.doubt else "", fails)
        for finding in findings
        if not finding.outcome.ok
        for fails in (False, finding.outcome is Outcome.FAILS)
    }


def _acres(nutrients: Nutrients) -> Decimal:
    land = spreading_land(nutrients)
    return known_or(land.offered, land.known_acres)
