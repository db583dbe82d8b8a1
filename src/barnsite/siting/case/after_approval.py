"""ATCP 51.08, 51.04 and 51.34(4): what an approval allows, and how it can be lost."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

from barnsite.core.facts import Unknown, given_both, known_or, not_, unknown
from barnsite.core.findings import Finding
from barnsite.core.words import listed, long_date, number, sentence
from barnsite.siting.animal_units import census_size
from barnsite.siting.case import duties
from barnsite.siting.case.clocks import Clocks, beginnings
from barnsite.siting.case.deadline import Deadline, Status
from barnsite.siting.documents.case import Event
from barnsite.siting.documents.proceedings import Proceeding
from barnsite.siting.farm import Farm

DEVIATIONS = ("ATCP 51.18(6)", "ATCP 51.20(9)")
"""What bars populating, and leaves the approval standing."""
_STANDARDS = ("ATCP 51.12", "ATCP 51.14", "ATCP 51.16", "ATCP 51.18", "ATCP 51.20")


def authorized_units(farm: Farm, approval: Event) -> Decimal | Unknown:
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
    start = next((deadline for deadline in clocks.deadlines if deadline.name == duties.START.name), None)
    found = [*_transfers(farm, approval, as_of), *_census(farm, approval)]
    found += [_start(farm, proceeding, start, as_of)] if start else []
    own = [f for f in standards if f.cite.startswith(_STANDARDS) and f.authority in (None, proceeding.authority)]
    return [*found, *_grounds(farm, proceeding, [*own, *found])]


def _transfers(farm: Farm, approval: Event, as_of: date) -> Iterator[Finding]:
    sales = [e.date for e in farm.application.events if e.type == "transferred" and approval.date <= e.date <= as_of]
    if sales:
        message = f"The facility changed hands on {long_date(max(sales))}. The approval runs with the land, and stands."
        advice = "The ordinance may ask for a transfer of the permit, which may not narrow it."
        yield farm.law.rule("ATCP 51.08(1)(a)").meets(message).advising(advice)


def _start(farm: Farm, proceeding: Proceeding, deadline: Deadline, as_of: date) -> Finding:
    rule = farm.law.rule("ATCP 51.08(2)", None, *deadline.rests_on).read("two_years")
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
    return rule.needs_decision(message, limit=by).advising(
        "If the work began in time, add populating_started and construction_started to the events.",
        "Before withdrawing, give the operator notice and a chance to be heard, and weigh causes such as weather.",
    )


def _census(farm: Farm, approval: Event) -> Iterator[Finding]:
    law, census = farm.law, farm.application.later_census
    if not census:
        return
    days = law.number("census_days")
    too_short = unknown("later_census", f"It lists fewer than {days.shown} in any one year. What was kept on others?")
    kept, most = census_size(law, census, too_short), authorized_units(farm, approval)
    over = kept.test(lambda units: given_both(units, most, Decimal.__gt__))
    counted = farm.size.bases if most is farm.size.units else ()
    rule, limit = law.rule("ATCP 51.04", None, days, *over.doubts, *counted).read("census"), number(most, 3)
    shows = f"The later census shows {kept} kept on {days.shown} or more"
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
        yield law.rule("ATCP 51.08(1)(b)", None, *over.doubts, *counted).meets(message)


def _unapproved_census(farm: Farm, proceeding: Proceeding) -> Iterator[Finding]:
    if farm.application.later_census:
        message = f"no approval by {proceeding.who} stands among the events, so the later census is set against nothing"
        yield farm.law.rule("ATCP 51.08(1)(b)").not_applicable(sentence(message))


def _grounds(farm: Farm, proceeding: Proceeding, found: Sequence[Finding]) -> Iterator[Finding]:
    failed = [f.cite for f in found if f.fails_firmly and f.cite not in DEVIATIONS]
    if failed:
        fails = f"The approved facility fails {listed(dict.fromkeys(failed))}"
        message = f"{fails}, so {proceeding.who} may have grounds to suspend or withdraw the approval."
        yield farm.law.rule("ATCP 51.34(4)").needs_decision(message)
