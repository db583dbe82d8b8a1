"""ATCP 51.16: nutrient management."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial

from barnsite.core.facts import Nil, Truth, Unknown, all_of, given, given_both, known_or, not_
from barnsite.core.figures import Figures
from barnsite.core.findings import Cure, Evidence, Finding, Note, Part, Remedy
from barnsite.core.messages import say
from barnsite.core.words import number
from barnsite.engineering.measures import ZERO
from barnsite.law.entries import Value
from barnsite.law.in_force import Rule
from barnsite.law.registry import Registry, Rules
from barnsite.siting.animal_units import factor
from barnsite.siting.documents.herd import SPECIES
from barnsite.siting.documents.nutrients import Checklist
from barnsite.siting.farm import Farm
from barnsite.siting.logic import Answer, flaws, unless
from barnsite.siting.outside_figures import unless_outdated
from barnsite.siting.waste import credibility, cross_checks, land_tables, land_words, outside, storage_doubts
from barnsite.siting.waste.balance import Spreading
from barnsite.siting.waste.manure import tons_per_year
from barnsite.siting.waste.places import check_names

RULES = Rules[Farm, Spreading]()
_EXEMPTIONS = Registry[[Farm, Spreading], tuple[Answer, Finding]]()
_CHECKLIST = "ATCP 51.16(1)(a)2."
_MORE_LAND = Cure(Remedy.ADD_LAND)
_RATIO_ROWS = {"sheep": "sheep_and_goats", "goats": "sheep_and_goats", "poultry": "chickens_and_ducks"}


def review(farm: Farm) -> Part:
    check_names(farm)
    spreading, by_ratio = Spreading.of(farm), acres_by_ratio(farm)
    findings = list(RULES.apply(farm.law, None, farm, spreading))
    for lifted, exemption in _EXEMPTIONS.apply(farm.law, None, farm, spreading):
        findings = unless(lifted, exemption, findings, "A smaller facility with enough land is exempt.")
    findings = farm.unless_wpdes("ATCP 51.16(4)", "nutrient management standards", findings)
    if farm.has_wpdes_permit.truth is not True:
        findings += credibility.RULES.apply(farm.law, None, farm, spreading)
        findings += storage_doubts.RULES.apply(farm.law, None, farm, spreading)
    return Part(
        findings=tuple(findings),
        figures=_figures(spreading),
        highlights=tuple(land_words.highlights(spreading)),
        notes=(*_little_land(spreading, by_ratio), *land_words.notes(spreading), *cross_checks.notes(spreading)),
        workings=tuple(land_tables.workings(spreading, by_ratio)),
    )


def _figures(spreading: Spreading) -> Figures:
    acres, needed, balance = spreading.land.available.exact, spreading.acres_at_the_plans_rate, spreading.balance
    return {
        "manure_tons_per_year": known_or(tons_per_year(spreading.farm), None),
        "spreading_acres": known_or(acres, None),
        "spreading_acres_needed": known_or(needed, None),
        "spreading_acres_short": known_or(given(needed - acres, lambda short: max(short, ZERO)), None),
        "manure_p2o5_lb": known_or(spreading.p2o5_lb.exact, None),
        "crop_p2o5_lb": balance.taken_lb if balance else None,
        "phosphorus_acres_needed": balance.acres_needed if balance else None,
        "phosphorus_acres_short": balance.acres_short if balance else None,
        "largest_herd_au": spreading.largest_herd_au,
    }


@_EXEMPTIONS.under("ATCP 51.16(1)(c)")
def small_with_enough_land(rule: Rule, farm: Farm, spreading: Spreading) -> Iterator[tuple[Answer, Finding]]:
    acres, needed = spreading.land.certain, acres_by_ratio(farm)
    small = farm.law.number("nutrient_exempt_size")
    ratios = list(dict.fromkeys(_ratio(farm, animal) for animal in known_or(farm.size.herd, {})))
    enough = all_of(*(acres.test(partial(ratio.holds_for, limit=needed)) for ratio in ratios))
    roomy = Answer(needed if isinstance(needed, Unknown) else enough).by(*farm.size.bases)
    has, wants = f"{number(acres.low)} acres", f"{number(needed)} acres"
    message = f"With fewer than {small.shown} and {has}, where {wants} suffice, the facility needs no checklist."
    rule = rule.using(small, *ratios).read("ratios", when=len(ratios) > 1).on(Evidence.COMPUTED)
    yield farm.size.test(small.holds_for) & roomy, rule.exempt(message, measured=has, limit=wants)


def acres_by_ratio(farm: Farm) -> Decimal | Unknown:
    herd = farm.size.herd
    if isinstance(herd, Unknown):
        return herd
    each = (head * factor(farm.law, animal).amount * _ratio(farm, animal).amount for animal, head in herd.items())
    return sum(each, Decimal(0))


def _ratio(farm: Farm, animal: str) -> Value[Decimal]:
    row = "turkeys" if animal == "turkey" else _RATIO_ROWS.get(SPECIES[animal], SPECIES[animal])
    return farm.law.number(f"acres_per_unit.{row}")


@RULES.under(_CHECKLIST)
def checklist_is_in_order(rule: Rule, farm: Farm, spreading: Spreading) -> Iterator[Finding]:
    finding = _or_by_the_exemption(farm, _checklist(rule, farm))
    stands_alone = not (
        finding.outcome.ok or _land(rule, spreading) or farm.application.nutrients.meets_nrcs_590 is False
    )
    yield _with_the_acres(finding, spreading) if stands_alone else finding


@RULES.under("ATCP 51.16(1)(a)1.")
def spreading_complies(rule: Rule, farm: Farm, spreading: Spreading) -> Iterator[Finding]:
    """Its finding gives the acres, so that a decision that is drafted from the findings does too."""
    land, checklist = spreading.land, _CHECKLIST in farm.law and _checklist(farm.law.rule(_CHECKLIST), farm)
    rule = rule.read("mapped_acres", when=land.is_mapped)
    if farm.application.nutrients.meets_nrcs_590 is False:
        finding = _or_by_the_exemption(farm, rule.fails("The spreading does not comply with NRCS standard 590."))
    elif by_the_land := _land(rule, spreading):
        finding = by_the_land.cured_by(_MORE_LAND)
    elif checklist and checklist.outcome.ok:
        presumed = rule.using(farm.law.provision("ATCP 51.16(2)")).on(Evidence.CERTIFIED)
        finding = presumed.meets("On the signed checklist, spreading is presumed to comply.")
    else:
        return
    yield unless_outdated(farm, _with_the_acres(finding, spreading), outside.tons(farm))


def _with_the_acres(finding: Finding, spreading: Spreading) -> Finding:
    said = (finding.message, land_words.acres_words(spreading.land), land_words.balance_words(spreading))
    return finding.but(message=say(*filter(None, said), between=" "))


@RULES.under("ATCP 51.16(1)(b)")
def checklist_is_borne_out(rule: Rule, farm: Farm, spreading: Spreading) -> Iterator[Finding]:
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


def _land(rule: Rule, spreading: Spreading) -> Finding | None:
    """What the facts about the spreading land say, where they say anything."""
    nutrients, land = spreading.farm.application.nutrients, spreading.land
    if isinstance(nutrients.application_tons_per_acre, Decimal):
        return _at_the_plans_rate(rule.on(Evidence.COMPUTED), spreading)
    if land.available.high == 0 and not nutrients.exported_tons_per_year and spreading.p2o5_lb.high:
        return rule.needs_decision("There is no spreading land, and no other use of the manure is given.")
    if land.refused:
        return rule.needs_decision("The plan lists land that may not be spread on. Ask whether the rest is enough.")
    if isinstance(land.consent, Unknown):
        return rule.needs(land.consent, "It is not known whether every owner has consented to spreading.")
    return None


def _at_the_plans_rate(rule: Rule, spreading: Spreading) -> Finding:
    acres, needed = spreading.land.certain, spreading.acres_at_the_plans_rate
    enough = acres.test(lambda had: given_both(had, needed, Decimal.__ge__))
    has, wants = number(acres.shown_for(enough)), number(needed, 1, against=acres.low)
    exported = spreading.farm.application.nutrients.exported_tons_per_year
    less = f", less {number(exported)} tons disposed of otherwise," if exported else ""
    land = "an unknown number of" if isinstance(needed, Unknown) else wants
    message = f"At the plan's rate the manure{less} needs {land} acres."
    if enough is False and spreading.is_estimate:
        return rule.needs_decision(f"{message} The manure is an estimate, so ask the planner for worksheet 3's figure.")
    return rule.judge(
        enough, meets=message, fails=message, unknown=message, measured=f"{has} acres", limit=f"{wants} acres"
    )


def _little_land(spreading: Spreading, by_ratio: Decimal | Unknown) -> Iterator[Note]:
    """The ratios are the only yardstick where neither the plan's rate nor the crops are given."""
    acres, tons = spreading.land.available.exact, spreading.hauled_tons * spreading.kept_share
    if spreading.balance or isinstance(spreading.acres_at_the_plans_rate, Decimal):
        return
    if isinstance(acres, Decimal) and isinstance(by_ratio, Decimal) and acres < by_ratio:
        load = f", about {number(tons / acres, 1)} tons an acre a year" if isinstance(tons, Decimal) and acres else ""
        message = (
            f"The manure goes on {number(acres)} acres{load}. The ratios that exempt a smaller facility would give "
            f"{number(by_ratio, 0)}. They are not a requirement, but it is fair to ask how the plan makes do with less."
        )
        yield Note(message, "ATCP 51.16(1)(c)")
