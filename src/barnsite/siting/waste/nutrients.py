"""ATCP 51.16: nutrient management."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial

from barnsite.core.facts import Nil, Truth, Unknown, all_of, given, given_both, known_or, missing, not_
from barnsite.core.figures import Figures
from barnsite.core.findings import Cure, Evidence, Finding, Note, Part, Remedy, Working
from barnsite.core.spans import Span
from barnsite.core.words import listed, number
from barnsite.law.entries import Value
from barnsite.law.in_force import Rule
from barnsite.law.registry import Registry, Rules
from barnsite.siting.animal_units import factor
from barnsite.siting.documents.herd import SPECIES
from barnsite.siting.documents.nutrients import Checklist, Nutrients
from barnsite.siting.farm import Farm
from barnsite.siting.logic import Answer, flaws, unless
from barnsite.siting.waste.manure import tons_per_year

RULES = Rules[Farm]()
_EXEMPTIONS = Registry[[Farm], tuple[Answer, Finding]]()
_CHECKLIST = "ATCP 51.16(1)(a)2."
_MORE_LAND = Cure(Remedy.ADD_LAND)
_RATIO_ROWS = {"sheep": "sheep_and_goats", "goats": "sheep_and_goats", "poultry": "chickens_and_ducks"}


def review(farm: Farm) -> Part:
    findings = list(RULES.apply(farm.law, None, farm))
    for lifted, exemption in _EXEMPTIONS.apply(farm.law, None, farm):
        findings = unless(lifted, exemption, findings, "A smaller facility with enough land is exempt.")
    acres, tons = available_acres(farm.application.nutrients).exact, tons_per_year(farm).value
    needed, by_ratio = acres_by_plan(farm), acres_by_ratio(farm)
    figures: Figures = {
        "manure_tons_per_year": known_or(tons, None),
        "spreading_acres": known_or(acres, None),
        "spreading_acres_needed": known_or(needed, None),
        "spreading_acres_short": known_or(given(needed - acres, _at_least_zero), None),
    }
    rows = (
        ("Manure a year, tons", number(tons, 0)),
        ("Spreading land with consent, acres", number(acres)),
        ("Land that the plan's rate needs, acres", number(needed, 1)),
        ("Land at the ratios that exempt a smaller facility, acres", number(by_ratio, 1)),
    )
    return Part(
        findings=tuple(farm.unless_wpdes("ATCP 51.16(4)", "nutrient management standards", findings)),
        figures=figures,
        notes=tuple(_little_land(farm, acres, by_ratio)) if isinstance(needed, Unknown) else (),
        workings=(
            Working(
                "spreading",
                "Manure and land",
                "ATCP 51 App. A, worksheet 3",
                ("Item", "Figure"),
                rows,
                explains="ATCP 51.16",
            ),
        ),
    )


@_EXEMPTIONS.under("ATCP 51.16(1)(c)")
def small_with_enough_land(rule: Rule, farm: Farm) -> Iterator[tuple[Answer, Finding]]:
    acres, needed = available_acres(farm.application.nutrients), acres_by_ratio(farm)
    small = farm.law.number("nutrient_exempt_size")
    ratios = list(dict.fromkeys(_ratio(farm, animal) for animal in known_or(farm.size.herd, {})))
    enough = all_of(*(acres.test(partial(ratio.holds_for, limit=needed)) for ratio in ratios))
    roomy = Answer(needed if isinstance(needed, Unknown) else enough).by(*farm.size.bases)
    has, wants = f"{number(acres.low)} acres", f"{number(needed)} acres"
    message = f"With fewer than {small.shown} and {has}, where {wants} suffice, the facility needs no checklist."
    rule = rule.using(small, *ratios).read("ratios", when=len(ratios) > 1).on(Evidence.COMPUTED)
    yield farm.size.test(small.holds_for) & roomy, rule.exempt(message, measured=has, limit=wants)


def _at_least_zero(amount: Decimal) -> Decimal:
    return max(amount, Decimal(0))


def available_acres(nutrients: Nutrients) -> Span[Decimal]:
    """The spreading land, less what its owner has not consented to."""
    fields, total = nutrients.spreading_land, nutrients.spreading_acres
    acres = Span.of(total - sum((land.acres for land in fields), Decimal(0)))
    for land in fields:
        if land.consent is not False:
            own = Span.of(land.acres)
            acres += own if land.consent is True else Span(Decimal(0), own.high, missing(land.consent, land.acres))
    return acres


def acres_by_ratio(farm: Farm) -> Decimal | Unknown:
    herd = farm.size.herd
    if isinstance(herd, Unknown):
        return herd
    each = (head * factor(farm.law, animal).amount * _ratio(farm, animal).amount for animal, head in herd.items())
    return sum(each, Decimal(0))


def acres_by_plan(farm: Farm) -> Decimal | Unknown:
    nutrients = farm.application.nutrients
    spread = given(tons_per_year(farm).value - nutrients.exported_tons_per_year, _at_least_zero)
    return spread / nutrients.application_tons_per_acre


def _ratio(farm: Farm, animal: str) -> Value[Decimal]:
    row = "turkeys" if animal == "turkey" else _RATIO_ROWS.get(SPECIES[animal], SPECIES[animal])
    return farm.law.number(f"acres_per_unit.{row}")


@RULES.under(_CHECKLIST)
def checklist_is_in_order(rule: Rule, farm: Farm) -> Iterator[Finding]:
    yield _or_by_the_exemption(farm, _checklist(rule, farm))


@RULES.under("ATCP 51.16(1)(a)1.")
def spreading_complies(rule: Rule, farm: Farm) -> Iterator[Finding]:
    if farm.application.nutrients.meets_nrcs_590 is False:
        yield _or_by_the_exemption(farm, rule.fails("The spreading does not comply with NRCS standard 590."))
    elif land := list(_land(rule, farm)):
        yield from (finding.cured_by(_MORE_LAND) for finding in land)
    elif _CHECKLIST in farm.law and _checklist(farm.law.rule(_CHECKLIST), farm).outcome.ok:
        presumed = rule.using(farm.law.provision("ATCP 51.16(2)")).on(Evidence.CERTIFIED)
        yield presumed.meets("The signed checklist shows that spreading will comply, and no fact says otherwise.")


@RULES.under("ATCP 51.16(1)(b)")
def checklist_is_borne_out(rule: Rule, farm: Farm) -> Iterator[Finding]:
    checklist = farm.application.nutrients.checklist
    if isinstance(checklist, Checklist) and checklist.substantiated is False:
        message = "The planner's documents do not bear out the checklist. The town or county may deny approval."
        yield _or_by_the_exemption(farm, rule.needs_decision(message))


def _or_by_the_exemption(farm: Farm, finding: Finding) -> Finding:
    """Enough land lifts the whole standard from a smaller facility, and so mends any finding under it."""
    is_small = farm.size.test(farm.law.number("nutrient_exempt_size").holds_for)
    return finding.cured_by(_MORE_LAND) if is_small.truth is True else finding


def _checklist(rule: Rule, farm: Farm) -> Finding:
    checklist = farm.application.nutrients.checklist
    if isinstance(checklist, Nil):
        return rule.fails("The application has no nutrient management checklist, and needs one.")
    if isinstance(checklist, Unknown):
        return rule.needs(checklist, "The application needs a nutrient management checklist.")
    tests: dict[str, Truth] = {
        "has unanswered questions": checklist.all_answered,
        "is not by a qualified planner": checklist.planner_qualified,
        "is by the operator, who may not be the planner": not_(checklist.planner_is_operator),
        "is not signed by both the planner and the operator": checklist.signed_by_both,
    }
    in_order = all_of(*tests.values())
    return rule.on(Evidence.CERTIFIED if in_order is True else Evidence.STATED).judge(
        in_order,
        meets="A qualified planner other than the operator has answered the checklist, and both have signed it.",
        fails=f"The nutrient management checklist {flaws(tests)}.",
        unknown="It is not known whether the nutrient management checklist is in order.",
    )


def _land(rule: Rule, farm: Farm) -> Iterator[Finding]:
    """What the facts about the spreading land say, where they say anything."""
    nutrients, manure = farm.application.nutrients, tons_per_year(farm)
    acres = available_acres(nutrients)
    refused = listed([land.id for land in nutrients.spreading_land if land.consent is False])
    without = f" The owner of {refused} has not consented, so that land is left out." if refused else ""
    if isinstance(nutrients.application_tons_per_acre, Decimal):
        needed, rule = acres_by_plan(farm), rule.using(*manure.bases).on(Evidence.COMPUTED)
        enough = acres.test(lambda had: given_both(had, needed, Decimal.__ge__))
        has = number(acres.shown_for(enough))
        wants = number(needed, 1, against=acres.low)
        exported = f"less {number(nutrients.exported_tons_per_year)} tons disposed of otherwise"
        message = f"At the plan's rate the manure, {exported}, needs {wants} acres, and {has} are available.{without}"
        if enough is False and manure.bases:
            yield rule.needs_decision(
                f"{message} The manure is an estimate, so ask the planner for worksheet 3's figure."
            )
        else:
            yield rule.judge(
                enough, meets=message, fails=message, unknown=message, measured=f"{has} acres", limit=f"{wants} acres"
            )
    elif acres.high == 0 and not nutrients.exported_tons_per_year:
        yield rule.needs_decision(f"There is no spreading land, and no other use of the manure is given.{without}")
    elif refused:
        yield rule.needs_decision(
            f"The plan lists land that may not be spread on.{without} Ask whether the rest is enough."
        )
    elif isinstance(consent := all_of(*(land.consent for land in nutrients.spreading_land)), Unknown):
        yield rule.needs(consent, "It is not known whether every owner has consented to spreading.")


def _little_land(farm: Farm, acres: Decimal | Unknown, by_ratio: Decimal | Unknown) -> Iterator[Note]:
    tons = tons_per_year(farm).value
    if isinstance(acres, Decimal) and isinstance(by_ratio, Decimal) and acres < by_ratio:
        load = f", about {number(tons / acres, 1)} tons an acre a year" if isinstance(tons, Decimal) and acres else ""
        message = (
            f"The manure goes on {number(acres)} acres{load}. The ratios that exempt a smaller facility would give "
            f"{number(by_ratio, 0)}. They are no requirement, but it is fair to ask how the plan makes do with less."
        )
        yield Note(message, "ATCP 51.16(1)(c)")
