"""An entry that may be there twice, so that its money would count double."""

from collections.abc import Iterator
from itertools import takewhile

from barnsite.core.days import days_between
from barnsite.core.facts import known_or
from barnsite.core.findings import Finding
from barnsite.core.words import fold, long_date
from barnsite.costshare.cures import recording
from barnsite.costshare.documents.event import Event, check_number
from barnsite.costshare.fund_limits import COUNTY_SETS_RATES
from barnsite.costshare.screening import ContractRules
from barnsite.costshare.standing import ContractHistory, ReplayedEvent
from barnsite.law.in_force import Law, Rule

REPEATED = ContractRules[ReplayedEvent, ContractHistory]()


def _earlier(event: Event, history: ContractHistory) -> Iterator[Event]:
    """Of the same type and practice."""
    events = takewhile(lambda other: other is not event, (step.event for step in history.of_type(event.type)))
    return (other for other in events if other.practice == event.practice)


def _may_be_one(first: Event, second: Event, law: Law) -> bool:
    """A check's number tells more than its sum, if both entries have one. A word in its place tells little."""
    is_near = not law.number("doubted_difference").holds_for(abs((first.amount - second.amount).dollars))
    is_soon = bool(law.number("doubted_repeat_days").holds_for(days_between(first.date, second.date)))
    if all(numbers := [check_number(first.check), check_number(second.check)]):
        return is_soon and numbers[0] == numbers[1]
    if first.check and second.check and fold(first.check) == fold(second.check):
        return is_soon and is_near
    finals = {known_or(first.final, None), known_or(second.final, None)}
    return is_near and first.date == second.date and finals != {True, False}


def is_not_entered_twice(rule: Rule, step: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    event = step.event
    if event.type not in step.before.first:
        return
    if other := next((it for it in _earlier(event, history) if _may_be_one(it, event, rule.law)), None):
        by = f" by check {other.check}" if other.check else ""
        is_one_check = other.check and event.check
        cure = (
            "If one check paid both, enter them as one." if is_one_check else "If it is not, give its check's number."
        )
        yield rule.needs_decision(
            f"A {other.noun} of {other.amount}{by} was entered for this practice on {long_date(other.date)}. If this "
            f"is the same one, reverse one of the two. {cure}"
        )


@REPEATED.under(COUNTY_SETS_RATES)
def counts_once(rule: Rule, step: ReplayedEvent, history: ContractHistory) -> Iterator[Finding]:
    """Of a change order, a repayment or a return. A new cost or size is the same however often it is given."""
    event = step.event
    if event.type != "change_order":
        yield from is_not_entered_twice(rule, step, history)
    elif event.change_usd and any(
        (other.date, other.change_usd) == (event.date, event.change_usd) for other in _earlier(event, history)
    ):
        yield rule.needs_decision(
            f"Another change order of {event.change_usd} was entered for this practice on the same day, and both were "
            "counted. If this is the same one, reverse one of the two. If it is not, enter them as one."
        ).cured_by(recording("reversal"))
