"""ATCP 51.08, 51.04 and 51.34(4): what an approval allows, and how it can be lost."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from barnsite.core.facts import UNKNOWN, Unknown, given_both, known_or, not_, unknown
from barnsite.core.findings import Cure, Doubt, Evidence, Finding, Remedy, Topic
from barnsite.core.messages import say
from barnsite.core.words import listed, long_date, number, sentence
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.animal_units import census_size, count
from barnsite.siting.case import duties
from barnsite.siting.case.clocks import Clocks, beginnings
from barnsite.siting.case.deadline import Deadline, Status
from barnsite.siting.documents.case import CaseEvent, event_type
from barnsite.siting.documents.proceedings import Proceeding
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.farm import Farm

DEVIATIONS = ("ATCP 51.18(6)", "ATCP 51.20(9)")
"""What bars populating, and leaves the approval standing."""
_BEGINNINGS = ("populating_started", "construction_started")
_STANDARDS = (Topic.LOCATION, Topic.ODOR, Topic.NUTRIENTS, Topic.STORAGE, Topic.RUNOFF)


@dataclass(frozen=True, slots=True)
class Approved:
    """A standing approval by one town or county, as of a day."""

    farm: Farm
    proceeding: Proceeding
    approval: CaseEvent
    clocks: Clocks
    as_of: date


RULES = Rules[Approved]()
_GROUNDS = Rules[Proceeding, Sequence[Finding]]()


def authorized_units(farm: Farm, approval: CaseEvent) -> Decimal | Unknown:
    """The number that the approval states, or else the one that was applied for."""
    claimed = farm.application.claimed
    sought = known_or(claimed.animal_units, farm.size.units) if claimed else farm.size.units
    return sought if approval.approved_au is None else approval.approved_au


def findings(
    farm: Farm, proceeding: Proceeding, clocks: Clocks, as_of: date, standards: Sequence[Finding]
) -> list[Finding]:
    """`proceeding` ends on `as_of`."""
    approval = proceeding.decided.approval
    if approval is None:
        return list(_unapproved_census(farm, proceeding))
    found = list(RULES.apply(farm.law, None, Approved(farm, proceeding, approval, clocks, as_of)))
    own = [f for f in standards if f.topic in _STANDARDS and f.authority in (None, proceeding.authority)]
    return [*found, *_GROUNDS.apply(farm.law, None, proceeding, [*own, *found])]


@RULES.under("ATCP 51.08(1)(a)")
def runs_with_the_land(rule: Rule, case: Approved) -> Iterator[Finding]:
    farm, approval, as_of = case.farm, case.approval, case.as_of
    sales = [e.date for e in farm.application.events if e.type == "transferred" and approval.date <= e.date <= as_of]
    if sales:
        message = (
            f"The facility changed hands on {long_date(max(sales))}. The approval runs with the land and stays valid."
        )
        advice = "The ordinance may ask for a transfer of the permit, but the transfer may not narrow the approval."
        yield rule.meets(message).advising(advice)


@RULES.under(CONSISTENCY)
def is_for_this_herd(rule: Rule, case: Approved) -> Iterator[Finding]:
    """The standards were judged for the herd, and an approval may round that up."""
    approved, units = case.approval.approved_au, case.farm.size.units
    if approved is None or isinstance(units, Unknown) or math.floor(units) <= approved <= math.ceil(units):
        return
    stated, found = f"{number(approved, 3)} animal units", f"{number(units, 3)} animal units"
    so = "no standard has been checked at the larger size" if approved > units else "it does not cover the whole herd"
    message = f"The approval is for {stated}, but the herd comes to {found}, so {so}."
    yield doubted(
        rule.bearing_on(Topic.AFTER_APPROVAL), case.farm.application, Doubt("number approved", stated, found), message
    )


@RULES.under("ATCP 51.04")
def stays_within_the_approval(rule: Rule, case: Approved) -> Iterator[Finding]:
    farm, approval = case.farm, case.approval
    law, census = farm.law, farm.application.later_census
    if not census:
        return
    days = law.number("census_days")
    too_short = unknown(
        "later_census", f"It lists fewer than {days.shown} in any one year. What was kept on the other days?"
    )
    kept, most = census_size(law, census, too_short), authorized_units(farm, approval)
    own = kept.units
    if farm.application.facility.others and not isinstance(own, Unknown):
        kept, _ = count(law, farm.application.but(herd=UNKNOWN, census=census))
    related = ", with the animals of related facilities," * (known_or(kept.units, None) != known_or(own, None))
    over = kept.test(lambda units: given_both(units, most, Decimal.__gt__))
    counted = farm.size.bases if most is farm.size.units else ()
    rule, limit = rule.using(days, *over.doubts, *counted).read("census").on(Evidence.COMPUTED), number(most, 3)
    shows = f"The later census{related} shows {kept} kept on {days.shown} or more"
    yield rule.judge(
        not_(over.truth),
        meets=f"{shows}, within the {limit} authorized.",
        fails=f"{shows}, above the {limit} authorized. Keeping them needs a further approval.",
        unknown="It is not known whether the later census is within the authorized number.",
        measured=str(kept),
        limit=f"{limit} animal units",
    )
    if isinstance(room := most - kept.units, Decimal) and room > 0:
        message = f"The approval still covers {number(room, 3)} more animal units, which may be added in stages."
        yield law.rule("ATCP 51.08(1)(b)", None, *over.doubts, *counted).on(Evidence.COMPUTED).meets(message)


@RULES.under("ATCP 51.08(2)")
def begins_in_time(rule: Rule, case: Approved) -> list[Finding]:
    return [_start(rule, case, deadline) for deadline in case.clocks.deadlines if deadline.name == duties.START.name][
        :1
    ]


def _start(rule: Rule, case: Approved, deadline: Deadline) -> Finding:
    farm, proceeding, as_of = case.farm, case.proceeding, case.as_of
    rule = rule.using(*deadline.rests_on).read("two_years").on(Evidence.COMPUTED)
    if deadline.day is None:
        return rule.not_applicable("The approval is under appeal, so the time to begin has not started to run.")
    by = long_date(deadline.day)
    if deadline.status is Status.DONE:
        return rule.meets(f"The operator began populating and building by {by}, and may finish in stages.", limit=by)
    last = min(deadline.day, as_of)
    undone = listed([what for what, day in beginnings(farm.application, farm.law).items() if not day or day > last])
    if deadline.status not in (Status.OVERDUE, Status.LATE):
        return rule.not_applicable(f"The operator has until {by} to begin {undone or 'the work'}.", limit=by)
    message = f"No event shows that the operator began {undone} by {by}, so {proceeding.who} may withdraw the approval."
    return (
        rule.needs_decision(message, limit=by)
        .advising(
            say("If the work began in time, add ", listed(map(event_type, _BEGINNINGS)), " to the events."),
            "Before withdrawing, give the operator notice and a chance to be heard, and weigh causes such as weather.",
        )
        .cured_by(*(Cure(Remedy.RECORD_EVENT, beginning) for beginning in _BEGINNINGS))
    )


def _unapproved_census(farm: Farm, proceeding: Proceeding) -> Iterator[Finding]:
    if farm.application.later_census:
        message = f"no approval by {proceeding.who} stands among the events, so the later census cannot be checked"
        yield farm.law.rule("ATCP 51.08(1)(b)").not_applicable(sentence(message))


@_GROUNDS.under("ATCP 51.34(4)")
def grounds_to_withdraw(rule: Rule, proceeding: Proceeding, found: Sequence[Finding]) -> Iterator[Finding]:
    failed = [f.cite for f in found if f.fails_firmly and f.cite not in DEVIATIONS]
    if failed:
        fails = f"The approved facility fails {listed(dict.fromkeys(failed))}"
        message = f"{fails}, so {proceeding.who} may have grounds to suspend or withdraw the approval."
        yield rule.needs_decision(message)
