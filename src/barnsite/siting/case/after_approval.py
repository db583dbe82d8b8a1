"""ATCP 51.08, 51.04 and 51.34(4): what an approval allows, and how it can be lost."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from barnsite.core.facts import Unknown, given_both, known_or, not_, unknown
from barnsite.core.findings import Cure, Doubt, Evidence, Finding, Remedy, Topic
from barnsite.core.messages import say
from barnsite.core.words import listed, long_date, number
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.animal_units import Size
from barnsite.siting.case import duties
from barnsite.siting.case.clocks import POPULATING, Clocks, beginnings, building
from barnsite.siting.case.deadline import Deadline, Status
from barnsite.siting.case.later_census import (
    by_what_stood,
    carried_on,
    ended_on,
    from_the_day,
    may_need_approval,
    sizes_kept,
    unless_ordered,
    without_an_approval,
)
from barnsite.siting.documents.case import CaseEvent, event_type
from barnsite.siting.documents.proceedings import Proceeding, Round
from barnsite.siting.documents.structure import Structure
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.farm import Farm
from barnsite.siting.logic import Answer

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
    """The number that the approval states, or else the one that was applied for.

    Once the case is taken up again, the file's herd may be that of a later application.
    """
    application = farm.application
    if approval.approved_au is not None:
        return approval.approved_au
    for proceeding in application.proceedings():
        if later := proceeding.rounds_after(approval):
            earlier = application.facility.approved_by(proceeding.who)
            if isinstance(earlier, Decimal) and earlier and any(round_.first("received") for round_ in later):
                return earlier
            return _number_of(farm, approval)
    if any(_may_keep_an_earlier_number(farm, proceeding, approval) for proceeding in application.proceedings()):
        return _number_of(farm, approval)
    return _applied_for(farm)


def _applied_for(farm: Farm) -> Decimal | Unknown:
    claimed = farm.application.claimed
    return known_or(claimed.animal_units, farm.size.units) if claimed else farm.size.units


def _number_of(farm: Farm, approval: CaseEvent) -> Unknown:
    question = f"How many animal units did the approval of {long_date(approval.date)} authorize?"
    return _of_the_event(farm, approval, "approved_au", question)


def _rounds_to(units: Decimal, approved: Decimal) -> bool:
    return math.floor(units) <= approved <= math.ceil(units)


def _may_keep_an_earlier_number(farm: Farm, proceeding: Proceeding, approval: CaseEvent) -> bool:
    """Whether it replaces an approval whose number may not be the one that was applied for."""
    if not (earlier := proceeding.number_before(approval)):
        return False
    return earlier.approved_au is None or given_both(_applied_for(farm), earlier.approved_au, _rounds_to) is not True


def is_reissued_without_its_number(farm: Farm, proceeding: Proceeding) -> bool:
    governing = proceeding.governing
    if not governing.approval or governing.modification or governing.stated_au is not None:
        return False
    return _may_keep_an_earlier_number(farm, proceeding, governing.approval)


def units_in_force(farm: Farm, governing: Round) -> Decimal | Unknown:
    """The number that a standing approval authorizes now, which an appeal may have changed."""
    assert governing.approval
    if not (ruling := governing.modification):
        return authorized_units(farm, governing.approval)
    question = f"How many animal units does the approval authorize as modified on {long_date(ruling.date)}?"
    return _of_the_event(farm, ruling, "approved_au", question) if ruling.approved_au is None else ruling.approved_au


def _of_the_event(farm: Farm, event: CaseEvent, key: str, question: str) -> Unknown:
    return unknown(f"events.{farm.application.events.index(event) + 1}.{key}", question)


def findings(
    farm: Farm, proceeding: Proceeding, clocks: Clocks, as_of: date, standards: Sequence[Finding]
) -> list[Finding]:
    """`proceeding` ends on `as_of`."""
    approval, unclear = proceeding.governing.approval, list(_unclear_appeal(farm, proceeding))
    if approval is None:
        found = unclear or list(without_an_approval(farm, proceeding, as_of))
        is_met = all(finding.outcome.ok for finding in found)
        return [*found, *_earlier_days(farm, proceeding, ended_on(proceeding), as_of)] if is_met else found
    found = list(RULES.apply(farm.law, None, Approved(farm, proceeding, approval, clocks, as_of)))
    found += _earlier_days(farm, proceeding, approval.date, as_of)
    own = [f for f in standards if f.topic in _STANDARDS and f.authority in (None, proceeding.authority)]
    grounds = found if proceeding.rounds_after(approval) else [*own, *found]  # a later proposal is no ground
    return [*unclear, *found, *_GROUNDS.apply(farm.law, None, proceeding, grounds)]


def _earlier_days(farm: Farm, proceeding: Proceeding, before: date | None, as_of: date) -> Iterator[Finding]:
    """A later decision does not excuse what was kept before it, so those days are held to what was then allowed."""
    if not (before and farm.application.later_census):
        return
    rule = farm.law.rule("ATCP 51.04", None, farm.law.number("census_days")).read("census").on(Evidence.COMPUTED)
    for governing, census in by_what_stood(farm, proceeding, before, as_of):
        kept = sizes_kept(farm, census)[0]
        first, last = min(period.first for period in census), max(period.last for period in census)
        days = f"Between {long_date(first)} and {long_date(last)}, the later census"
        if approval := governing.approval:
            most, it = units_in_force(farm, governing), f"the approval of {long_date(approval.date)}"
            if isinstance(most, Unknown):
                yield rule.needs(most, f"{days} is held to {it}, whose number of animal units is not known.")
                continue
            over, allowed = _exceeds(kept, most).truth, f"the {number(most, 3)} animal units that {it} authorized"
        else:
            over = may_need_approval(farm, proceeding, kept)
            allowed = f"could be kept while no approval by {proceeding.who} stood among the events"
        if over is not False:
            shows = f"shows {kept}, which is" if over is True and isinstance(kept.units, Decimal) else "may show"
            advice = "Check the census and the events. If both are right, the board decides what to do about that time."
            yield rule.needs_decision(f"{days} {shows} more than {allowed}.").advising(advice)


def _unclear_appeal(farm: Farm, proceeding: Proceeding) -> Iterator[Finding]:
    decided = proceeding.governing
    if decided.may_be_approved and (ruling := decided.unclear_ruling):
        question = f"How did the appeal end on {long_date(ruling.date)}?"
        message = f"It is not known whether the approval by {proceeding.who} stands after the appeal."
        finding = farm.law.rule("ATCP 51.08(3)").needs(_of_the_event(farm, ruling, "outcome", question), message)
        yield finding.advising(*_how_to_settle(decided, ruling))


def _how_to_settle(decided: Round, ruling: CaseEvent) -> Iterator[str]:
    if ruling is decided.reversal:
        yield say(
            "If only the modification was undone, give the outcome as modified, with the number of animal units that "
            "stands now. If the approval itself was set aside, add ",
            event_type("approval_withdrawn"),
            " to the events.",
        )
    elif ruling is decided.shaken_by:
        yield say(
            "That ruling came after the approval was given again. If the approval fell with it, add ",
            event_type("approval_withdrawn"),
            " to the events. If it stands, add ",
            listed(map(event_type, ("reopened", "approved"))),
            " after the ruling, with the number of animal units that stands now.",
        )
    elif decided.is_reversed:
        first = "approval" if decided.decision is decided.first("approved") else "denial"
        yield f"Give the outcome as reinstated if the {first} stands again, or as upheld if its reversal stands."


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
def outlasts_a_later_one(rule: Rule, case: Approved) -> Iterator[Finding]:
    if withdrawal := case.proceeding.later_withdrawal:
        who, given, ended = case.proceeding.who, long_date(case.approval.date), long_date(withdrawal.date)
        doubt = Doubt(f"withdrawal by {who}", f"approved {given}", f"withdrawn {ended}")
        message = f"A later approval was withdrawn on {ended}. It is not clear whether that of {given} went with it."
        cure = say("If it did, add a second ", event_type(withdrawal.type), " with a note that says so.")
        yield doubted(rule.bearing_on(Topic.AFTER_APPROVAL), case.farm.application, doubt, message, cure)


@RULES.under(CONSISTENCY)
def is_for_this_herd(rule: Rule, case: Approved) -> Iterator[Finding]:
    """The standards were judged for the herd, and an approval may round that up."""
    approved, units = case.proceeding.governing.stated_au, case.farm.size.units
    if approved is None or isinstance(units, Unknown) or _rounds_to(units, approved):
        return
    if approved < units and case.proceeding.rounds_after(case.approval):
        return
    stated, found = f"{number(approved, 3)} animal units", f"{number(units, 3)} animal units"
    so = "no standard has been checked at the larger size" if approved > units else "it does not cover the whole herd"
    message = f"The approval is for {stated}, but the herd comes to {found}, so {so}."
    yield doubted(
        rule.bearing_on(Topic.AFTER_APPROVAL), case.farm.application, Doubt("number approved", stated, found), message
    )


@RULES.under(CONSISTENCY)
def keeps_to_the_appeal(rule: Rule, case: Approved) -> Iterator[Finding]:
    ruling, approved = case.proceeding.number_before(case.approval), case.proceeding.governing.stated_au
    if not ruling or ruling.outcome != "modified" or approved is None or ruling.approved_au is None:
        return
    if approved > ruling.approved_au and not case.proceeding.governing.modification:
        stated, left = f"{number(approved, 3)} animal units", f"{number(ruling.approved_au, 3)} animal units"
        message = (
            f"The approval of {long_date(case.approval.date)} is for {stated}, but the appeal that ended on "
            f"{long_date(ruling.date)} allowed {left}, and no new application is recorded."
        )
        doubt = Doubt(f"number approved again by {case.proceeding.who}", stated, left)
        yield doubted(rule.bearing_on(Topic.AFTER_APPROVAL), case.farm.application, doubt, message)


@RULES.under("ATCP 51.04")
def states_its_number(rule: Rule, case: Approved) -> Iterator[Finding]:
    if is_reissued_without_its_number(case.farm, case.proceeding):
        message = (
            f"The approval of {long_date(case.approval.date)} gives no number of animal units, and the one that it "
            "replaces may not have been for the number that was applied for."
        )
        yield rule.needs(_number_of(case.farm, case.approval), message)


@RULES.under("ATCP 51.04")
def stays_within_the_approval(rule: Rule, case: Approved) -> Iterator[Finding]:
    farm, approval = case.farm, case.approval
    law, given = farm.law, farm.application.later_census
    if not given:
        return
    census, since = from_the_day(given, approval.date), long_date(approval.date)
    if not any(period.first <= case.as_of for period in census):
        message = f"The later census lists no day from the approval of {since} to {long_date(case.as_of)}."
        yield rule.needs(unknown("later_census", "What has been kept since the approval?"), message)
        return
    days, most = law.number("census_days"), units_in_force(farm, case.proceeding.governing)
    (kept, own), longer = sizes_kept(farm, census), carried_on(census, approval.date, case.as_of)
    related = ", with the animals of related facilities," * (known_or(kept.units, None) != known_or(own.units, None))
    over = _exceeds(kept, most)
    if over.truth is False and _exceeds(sizes_kept(farm, longer)[0], most).truth is not False:
        message = f"The later census starts or ends with more than the {number(most, 3)} animal units authorized."
        question = "What was kept before its first day and after its last, since the approval?"
        yield rule.using(days).needs(unknown("later_census", question), message)
        return
    counted = farm.size.bases if most is farm.size.units else ()
    rule, limit = rule.using(days, *over.doubts, *counted).read("census").on(Evidence.COMPUTED), number(most, 3)
    shows = f"The later census{related} shows {kept} kept on {days.shown} or more"
    finding = rule.judge(
        not_(over.truth),
        meets=f"{shows}, within the {limit} authorized.",
        fails=f"{shows}, above the {limit} authorized. Keeping them needs a further approval.",
        unknown="It is not known whether the later census is within the authorized number.",
        measured=str(kept),
        limit=f"{limit} animal units",
    )
    finding = unless_ordered(rule, case.proceeding, finding)
    yield finding if census == given else finding.advising(f"The days before the approval of {since} are not counted.")
    if isinstance(room := most - kept.units, Decimal) and room > 0:
        message = f"The approval still covers {number(room, 3)} more animal units, which may be added in stages."
        yield law.rule("ATCP 51.08(1)(b)", None, *over.doubts, *counted).on(Evidence.COMPUTED).meets(message)


def _exceeds(kept: Size, most: Decimal | Unknown) -> Answer:
    return kept.test(lambda units: given_both(units, most, Decimal.__gt__))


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
    begun = beginnings(farm.application, farm.law, proceeding)
    undone = [what for what, day in begun.items() if not day or day > last]
    if deadline.status not in (Status.OVERDUE, Status.LATE):
        return rule.not_applicable(f"The operator has until {by} to begin {listed(undone) or 'the work'}.", limit=by)
    unbuilt = [structure for structure in farm.structures if building(structure) in undone]
    hints = list(_under_another_application(case, unbuilt)) if undone != [POPULATING] else []
    so = f"so {proceeding.who} may withdraw the approval"
    if hints and POPULATING not in undone:
        so = "but that work may belong to another of the farm's applications"
    message = f"No event shows that the operator began {listed(undone)} by {by}, {so}."
    return (
        rule.needs_decision(message, limit=by)
        .advising(
            *(_populated_earlier(case) if POPULATING in undone else ()),
            *hints,
            say("If the work began in time, add ", listed(map(event_type, _BEGINNINGS)), " to the events."),
            "Before withdrawing, give the operator notice and a chance to be heard, and weigh causes such as weather.",
        )
        .cured_by(*(Cure(Remedy.RECORD_EVENT, beginning) for beginning in _BEGINNINGS))
    )


def _populated_earlier(case: Approved) -> Iterator[str]:
    anew, events = case.proceeding.applied_anew_on or date.min, case.farm.application.events
    if days := [event.date for event in events if event.type == "populating_started" and event.date < anew]:
        yield (
            f"The populating that began on {long_date(max(days))} is not counted for this approval, because it came "
            f"before the case was taken up again on {long_date(anew)}."
        )


def _under_another_application(case: Approved, undone: Sequence[Structure]) -> Iterator[str]:
    """What to do about a structure that belongs to the file's earlier or later application."""
    anew, ids = case.proceeding.applied_anew_on or date.min, ("", *(structure.id for structure in undone))
    earlier = (event for event in case.farm.application.events if event.structure in ids)
    if any(event.type == "construction_started" and event.date < anew for event in earlier):
        yield say(
            f"Building that was begun before {long_date(anew)} is taken as work under the earlier approval. ",
            "If a structure was finished then and is not changed now, list it as existing. If it is still being built "
            "or is enlarged now, add ",
            event_type("construction_started"),
            " for that structure, with the first day of work on it under this approval.",
        )
    if any(round_.first("received") for round_ in case.proceeding.rounds_after(case.approval)):
        yield "A structure that only a later application proposed did not have to be begun under this approval."


@_GROUNDS.under("ATCP 51.34(4)")
def grounds_to_withdraw(rule: Rule, proceeding: Proceeding, found: Sequence[Finding]) -> Iterator[Finding]:
    failed = [f.cite for f in found if f.fails_firmly and f.cite not in DEVIATIONS]
    if failed:
        fails = f"The approved facility fails {listed(dict.fromkeys(failed))}"
        message = f"{fails}, so {proceeding.who} may have grounds to suspend or withdraw the approval."
        yield rule.needs_decision(message)
