"""ATCP 51.20(3)(b) and (c): storage of wet feed."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import Truth, Unknown, all_of
from barnsite.core.findings import Finding
from barnsite.core.words import feet, sentence
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm, for_any_status
from barnsite.siting.logic import only_if
from barnsite.siting.presumptions import attest

RULES = Rules[Farm, Structure]()
"""Each is applied to every feed storage."""
_PAVED_DUTIES = Rules[Farm, Structure]()
_NEW_DUTIES = Rules[Farm, Structure]()


@RULES.under("ATCP 51.20(3)(b)")
@for_any_status
def existing_paved(rule: Rule, farm: Farm, feed: Structure) -> list[Finding]:
    wet = farm.law.number("wet_feed")
    applies = all_of(feed.status == "existing", feed.paved, wet.holds_for(feed.moisture_pct))
    message = f"{feed.name} is not an existing paved area for feed of {wet.shown} moisture or more"
    spared, duties = (
        rule.using(wet).not_applicable(sentence(message)),
        _PAVED_DUTIES.apply(farm.law, feed.id, farm, feed),
    )
    return only_if(
        applies, spared, duties, f"That counts if it is paved and may hold feed of {wet.shown} moisture or more."
    )


@RULES.under("ATCP 51.20(3)(c)")
@for_any_status
def new_structure(rule: Rule, farm: Farm, feed: Structure) -> list[Finding]:
    wet = farm.law.number("wet_feed")
    applies = all_of(feed.status in ("new", "altered"), wet.holds_for(feed.moisture_pct))
    message = f"{feed.name} is not new or altered storage for feed of {wet.shown} moisture or more"
    spared, duties = rule.using(wet).not_applicable(sentence(message)), _NEW_DUTIES.apply(farm.law, feed.id, farm, feed)
    return only_if(applies, spared, duties, f"That counts if it may hold feed of {wet.shown} moisture or more.")


@_PAVED_DUTIES.under("ATCP 51.20(3)(b)1.")
@_NEW_DUTIES.under("ATCP 51.20(3)(c)1.")
def runoff_diverted(rule: Rule, farm: Farm, feed: Structure) -> Iterator[Finding]:
    yield _duty(rule, farm, feed.runoff_diverted, "surface runoff", f"diverted from {feed.name}")


@_PAVED_DUTIES.under("ATCP 51.20(3)(b)2.")
def leachate_of_a_large_area(rule: Rule, farm: Farm, feed: Structure) -> list[Finding]:
    acre = farm.law.number("large_paved_area")
    rule = rule.using(acre)
    small = rule.not_applicable(sentence(f"{feed.name} covers no more than an acre, so it need not collect leachate"))
    if feed.leachate_collected is True and feed.leachate_disposed_safely is False:
        small = rule.needs_decision(
            f"The leachate that is collected from {feed.name} is not disposed of safely. An area of an acre or less "
            "need not collect any, and the rule does not say whether what it does collect must be disposed of safely."
        )
    duties = [*leachate_collected(rule, farm, feed), *leachate_disposed_of(rule, farm, feed)]
    return only_if(acre.holds_for(feed.area_sqft), small, duties, "That counts above one acre.")


@_NEW_DUTIES.under("ATCP 51.20(3)(c)2.")
def leachate_collected(rule: Rule, farm: Farm, feed: Structure) -> Iterator[Finding]:
    yield _duty(rule, farm, feed.leachate_collected, "leachate", f"collected before it leaves {feed.name}")


@_NEW_DUTIES.under("ATCP 51.20(3)(c)3.")
def floor_above_groundwater(rule: Rule, farm: Farm, feed: Structure) -> Iterator[Finding]:
    clearance = farm.law.number("floor_clearance")
    if isinstance(feed.floor_clearance_ft, Unknown) and feed.shallow_soil:
        message = (
            f"Under {feed.name}, the soil survey shows {feed.shallow_soil}. Its floor must be at least "
            f"{clearance.shown} above groundwater and bedrock."
        )
        yield rule.using(clearance).needs(feed.floor_clearance_ft, message)
        return
    actual = feet(feed.floor_clearance_ft, against=clearance.amount)
    yield attest(
        rule.using(clearance),
        farm,
        clearance.holds_for(feed.floor_clearance_ft),
        met=f"the floor of {feed.name} is at least {clearance.shown} above groundwater and bedrock",
        broken=f"the floor of {feed.name} is {actual} above groundwater or bedrock and needs {clearance.shown}",
    ).but(measured=actual if isinstance(feed.floor_clearance_ft, Decimal) else None, limit=clearance.shown)


@_NEW_DUTIES.under("ATCP 51.20(3)(c)4.")
def subsurface_system(rule: Rule, farm: Farm, feed: Structure) -> list[Finding]:
    large, name = farm.law.number("large_feed_storage"), feed.name
    rule = rule.using(large)
    system = attest(
        rule,
        farm,
        feed.subsurface_system,
        met=f"{name} has a subsurface system to catch leachate",
        broken=f"{name} has no subsurface system to catch leachate, and needs one above {large.shown}",
    )
    small = rule.not_applicable(sentence(f"{name} covers no more than {large.shown}, so it needs no subsurface system"))
    return only_if(large.holds_for(feed.area_sqft), small, [system], "Its area is not known.")


@_NEW_DUTIES.under("ATCP 51.20(3)(c)5.")
def leachate_disposed_of(rule: Rule, farm: Farm, feed: Structure) -> Iterator[Finding]:
    handled = f"stored and disposed of safely once it is collected from {feed.name}"
    yield _duty(rule, farm, feed.leachate_disposed_safely, "leachate", handled)


def _duty(rule: Rule, farm: Farm, done: Truth, what: str, handled: str) -> Finding:
    return attest(rule, farm, done, met=f"{what} is {handled}", broken=f"{what} is not {handled}")
