"""ATCP 51.20(3)(b) and (c): storage of wet feed."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import Truth, all_of, not_
from barnsite.core.findings import Finding
from barnsite.core.words import feet, sentence
from barnsite.siting.documents.structure import Structure
from barnsite.siting.logic import Answer, unless
from barnsite.siting.presumptions import Presumption


def existing_paved(presumption: Presumption, feed: Structure) -> list[Finding]:
    law = presumption.farm.law
    wet = law.number("wet_feed")
    rule = law.rule("ATCP 51.20(3)(b)", feed.id, wet)
    applies = all_of(feed.status == "existing", feed.paved, wet.holds_for(feed.moisture_pct))
    spared = rule.not_applicable(
        sentence(f"{feed.name} is no existing paved area for feed of {wet.shown} moisture or more")
    )
    proviso = f"That counts if it is paved and may hold feed of {wet.shown} moisture or more."
    return unless(Answer(not_(applies)), spared, _paved_duties(presumption, feed), proviso)


def _paved_duties(presumption: Presumption, feed: Structure) -> Iterator[Finding]:
    law = presumption.farm.law
    yield _diverted(presumption, "ATCP 51.20(3)(b)1.", feed)
    acre = law.number("large_paved_area")
    cite = "ATCP 51.20(3)(b)2."
    small = law.rule(cite, feed.id, acre).not_applicable(
        sentence(f"{feed.name} covers no more than an acre, so it need not collect leachate")
    )
    duties = [_collected(presumption, cite, feed).resting_on(acre), _disposed(presumption, cite, feed).resting_on(acre)]
    yield from unless(Answer(not_(acre.holds_for(feed.area_sqft))), small, duties, "That counts above one acre.")


def new_structure(presumption: Presumption, feed: Structure) -> list[Finding]:
    law = presumption.farm.law
    wet = law.number("wet_feed")
    rule = law.rule("ATCP 51.20(3)(c)", feed.id, wet)
    applies = all_of(feed.status in ("new", "altered"), wet.holds_for(feed.moisture_pct))
    spared = rule.not_applicable(
        sentence(f"{feed.name} is no new or altered storage for feed of {wet.shown} moisture or more")
    )
    proviso = f"That counts if it may hold feed of {wet.shown} moisture or more."
    return unless(Answer(not_(applies)), spared, _new_duties(presumption, feed), proviso)


def _new_duties(presumption: Presumption, feed: Structure) -> Iterator[Finding]:
    law, name = presumption.farm.law, feed.name
    yield _diverted(presumption, "ATCP 51.20(3)(c)1.", feed)
    yield _collected(presumption, "ATCP 51.20(3)(c)2.", feed)
    clearance = law.number("floor_clearance")
    actual = feet(feed.floor_clearance_ft, against=clearance.amount)
    yield presumption.attest(
        law.rule("ATCP 51.20(3)(c)3.", feed.id, clearance),
        clearance.holds_for(feed.floor_clearance_ft),
        met=f"the floor of {name} is at least {clearance.shown} above groundwater and bedrock",
        broken=f"the floor of {name} is {actual} above groundwater or bedrock and needs {clearance.shown}",
    ).but(measured=actual if isinstance(feed.floor_clearance_ft, Decimal) else None, limit=clearance.shown)
    large = law.number("large_feed_storage")
    rule = law.rule("ATCP 51.20(3)(c)4.", feed.id, large)
    system = presumption.attest(
        rule,
        feed.subsurface_system,
        met=f"{name} has a subsurface system to catch leachate",
        broken=f"{name} has no subsurface system to catch leachate, and needs one above {large.shown}",
    )
    small = rule.not_applicable(sentence(f"{name} covers no more than {large.shown}, so it needs no subsurface system"))
    yield from unless(Answer(not_(large.holds_for(feed.area_sqft))), small, [system], "Its area is not known.")
    yield _disposed(presumption, "ATCP 51.20(3)(c)5.", feed)


def _diverted(presumption: Presumption, cite: str, feed: Structure) -> Finding:
    return _duty(presumption, cite, feed, feed.runoff_diverted, "surface runoff", f"diverted from {feed.name}")


def _collected(presumption: Presumption, cite: str, feed: Structure) -> Finding:
    handled = f"collected before it leaves {feed.name}"
    return _duty(presumption, cite, feed, feed.leachate_collected, "leachate", handled)


def _disposed(presumption: Presumption, cite: str, feed: Structure) -> Finding:
    handled = f"stored and disposed of safely once it is collected from {feed.name}"
    return _duty(presumption, cite, feed, feed.leachate_disposed_safely, "leachate", handled)


def _duty(presumption: Presumption, cite: str, feed: Structure, done: Truth, what: str, handled: str) -> Finding:
    rule = presumption.farm.law.rule(cite, feed.id)
    return presumption.attest(rule, done, met=f"{what} is {handled}", broken=f"{what} is not {handled}")
