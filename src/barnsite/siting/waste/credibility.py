"""ATCP 51.30: stated manure and land that are far from what the herd and the map give."""

import math
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from operator import gt, le

from barnsite.core.facts import UNKNOWN, Unknown, given_both, known_or, missing
from barnsite.core.findings import Cure, Doubt, Evidence, Finding, Remedy, Topic
from barnsite.core.words import number
from barnsite.engineering.measures import DAYS_PER_YEAR, POUNDS_PER_TON, ZERO, gallons, tons, total
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.documents.herd import ANIMAL_NAMES
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.farm import Farm
from barnsite.siting.waste.balance import Spreading
from barnsite.siting.waste.manure import beyond_the_herd, density
from barnsite.siting.waste.places import Handling

RULES = Rules[Farm, Spreading](Topic.NUTRIENTS)
_MOST_TONS_AN_ACRE = 500
"""That is over 120,000 gallons."""
_MUCH_WATER = Decimal("1.05")
STATED_ACRES = "spreading acres"


def far_below(rule: Rule, stated: Decimal, estimate: Decimal) -> bool:
    share = rule.law.number("doubted_share")
    return share.holds_for(stated, limit=estimate * share.amount / 100) is True


def of_little_waste(rule: Rule, *values: str) -> Rule:
    return rule.read("low_waste").using(*map(rule.law.number, values)).on(Evidence.COMPUTED)


@RULES.under(CONSISTENCY)
def groups_fit_the_herd(rule: Rule, farm: Farm, spreading: Spreading) -> Iterator[Finding]:
    for animal, grouped, head in beyond_the_herd(farm):
        name = ANIMAL_NAMES[animal]
        doubt = Doubt(f"number of {name}", f"{head:,} in the herd", f"{grouped:,} in groups")
        message = f"The groups whose manure is counted hold {grouped:,} {name}, but the herd has {head:,}."
        yield doubted(rule, farm.application, doubt, message)


@RULES.under(CONSISTENCY)
def groups_are_whole(rule: Rule, farm: Farm, spreading: Spreading) -> Iterator[Finding]:
    """Groups that are half filled in would hide their animals from every check below."""
    nutrients, herd = farm.application.nutrients, known_or(farm.size.herd, {})
    heads = (s.head for s in spreading.stocks if s.group and isinstance(herd.get(s.group.animal), int))
    if (uncounted := missing(*heads)).needs:
        yield rule.needs(uncounted, "The manure cannot be checked until it is known how many animals each group holds.")
    unplaced = missing(*(stock.shares for stock in spreading.stocks if isinstance(stock.head, int)))
    if unplaced.needs and isinstance(nutrients.storage_need_cuft, Decimal) and farm.of_kind("waste_storage"):
        yield rule.needs(unplaced, "The storage need cannot be checked until it is known where all the manure goes.")


@RULES.under(CONSISTENCY)
def manure_is_credible(rule: Rule, farm: Farm, spreading: Spreading) -> Iterator[Finding]:
    """The manure that is collected, by the farm's figures and by the book's. What falls on pasture is in neither."""
    stated = estimate = ZERO
    for stock in spreading.stocks:
        if (book_lb := stock.credible_book_lb) and isinstance(stock.head, int):
            days = stock.head * (1 - stock.share(Handling.PASTURE)) * DAYS_PER_YEAR
            stated += days * known_or(stock.manure_lb, ZERO) / POUNDS_PER_TON
            estimate += days * book_lb / POUNDS_PER_TON
    stated = min(stated, known_or(farm.application.nutrients.manure_tons_per_year, stated))
    if far_below(rule, stated, estimate):
        doubt = Doubt("manure", f"{number(stated, 0)} tons", f"{number(estimate, 0)} tons")
        message = (
            f"The stated manure comes to {doubt.stated} a year, where book figures for the herd give {doubt.found}."
        )
        finding = doubted(of_little_waste(rule, "doubted_share"), farm.application, doubt, message)
        light = (stock.name for stock in spreading.stocks if stock.is_too_light)
        yield finding.advising(
            *(f"Check the weight in the group {name}. It is far below that of the book's animal." for name in light)
        )


@RULES.under(CONSISTENCY)
def rate_covers_all_that_is_hauled(rule: Rule, farm: Farm, spreading: Spreading) -> Iterator[Finding]:
    """The stated tons may be the manure alone, and a rate without its unit may be in gallons."""
    nutrients, acres, needed = farm.application.nutrients, spreading.land.offered, spreading.acres_at_the_plans_rate
    rate, hauled, signs = nutrients.application_tons_per_acre, spreading.hauled_tons, []
    if not (isinstance(rate, Decimal) and isinstance(hauled, Decimal) and given_both(needed, acres, le) is True):
        return
    if with_water := _hauled_with_water(farm, hauled):
        signs.append(
            f"The stated {number(hauled, 0)} tons a year seem to be the manure alone. With the water and bedding that "
            f"are given, about {number(with_water, 0)} tons are hauled."
        )
    if rate > _MOST_TONS_AN_ACRE:
        signs.append(f'A rate of {number(rate)} tons an acre is too high. If it is in gallons, write "gal" after it.')
        rate = tons(rate / gallons(Decimal(1)), density(farm))
    perhaps = ((with_water or hauled) - nutrients.exported_tons_per_year) / rate
    if given_both(perhaps, acres, gt) is True:
        doubt = Doubt("land at the plan's rate", f"{number(needed, 1)} acres", f"perhaps {number(perhaps, 1)} acres")
        so = f"The plan's rate would then need {number(perhaps, 1)} acres, and there are {number(acres, 1)}."
        yield doubted(rule.on(Evidence.COMPUTED), farm.application, doubt, " ".join([*signs, so]))


def _hauled_with_water(farm: Farm, stated: Decimal) -> Decimal:
    """As it is worked out in place of the stated tons. It is 0 unless they are nearer to the manure alone."""
    nutrients = farm.application.nutrients
    if isinstance(nutrients.manure_tons_per_year, Unknown):
        return ZERO
    unstated = replace(farm, application=farm.application.but(nutrients=nutrients.but(manure_tons_per_year=UNKNOWN)))
    worked_out = Spreading.of(unstated)
    manure, hauled = (
        total(stock.tons_per_year for stock in worked_out.stocks).low,
        known_or(worked_out.hauled_tons, ZERO),
    )
    return hauled if hauled > manure * _MUCH_WATER and stated < (manure + hauled) / 2 else ZERO


@RULES.under(CONSISTENCY)
def land_is_credible(rule: Rule, farm: Farm, spreading: Spreading) -> Iterator[Finding]:
    most, land = farm.law.number("doubted_phosphate"), spreading.land
    acres, pounds = land.offered, spreading.p2o5_lb.low
    if isinstance(acres, Unknown) and land.tracts and most.holds_for(pounds, limit=land.known_acres * most.amount):
        yield rule.needs(acres, "The spreading land cannot be checked until the acres of its fields are known.")
    if isinstance(acres, Unknown) or most.holds_for(pounds, limit=acres * most.amount) is not True:
        return
    doubt = Doubt("spreading land", f"{number(acres)} acres", f"at least {math.ceil(pounds / most.amount):,} acres")
    load = f", or {number(pounds / acres, 0, against=most.amount)} lb an acre" if acres else ""
    message = (
        f"The manure that is kept brings about {number(pounds, 0)} lb of phosphate (P2O5) a year to {doubt.stated}"
        f"{load}. More than {most.shown} is twice what a heavy crop of corn silage removes."
    )
    finding = doubted(rule.read("little_land").using(most).on(Evidence.COMPUTED), farm.application, doubt, message)
    if isinstance(land.unlisted, Unknown):
        finding = finding.advising("Only the listed fields are counted. If there is more land, give the total acres.")
    yield finding.cured_by(Cure(Remedy.ADD_LAND))


@RULES.under(CONSISTENCY)
def acres_are_on_the_map(rule: Rule, farm: Farm, spreading: Spreading) -> Iterator[Finding]:
    nutrients, excess = farm.application.nutrients, farm.law.number("doubted_acres")
    if nutrients.mapped is None or isinstance(stated := nutrients.spreading_acres, Unknown):
        return
    mapped = sum((field.spreadable_acres for field in nutrients.mapped), ZERO)
    if excess.holds_for(stated, limit=mapped * (1 + excess.amount / 100)):
        doubt = Doubt(STATED_ACRES, f"{number(stated)} acres", f"{number(mapped, 0)} acres")
        message = f"The application gives {doubt.stated} for spreading, but the map shows {doubt.found}."
        yield doubted(rule.read("mapped_acres").using(excess).on(Evidence.MEASURED), farm.application, doubt, message)
