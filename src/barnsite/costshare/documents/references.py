"""Whether the parts of a contract that name each other name something that is there."""

from collections.abc import Iterator

from barnsite.core.facts import Unknown, known_or
from barnsite.core.messages import choice, in_files
from barnsite.core.schema import Conflict, repeated_ids
from barnsite.core.words import fold, quoted, suggestion
from barnsite.costshare.documents.event import Event
from barnsite.costshare.documents.practice import OF_ONE_FUND, Practice
from barnsite.costshare.documents.schedule import RateSchedule
from barnsite.costshare.documents.values import FUNDS, is_datcp_fund

_COVERED = {"claim": "payment", "reimbursement": "claim"}


def practice_conflicts(practices: tuple[Practice, ...], schedule: RateSchedule | None) -> Iterator[Conflict]:
    yield from repeated_ids("practices", practices)
    for position, practice in enumerate(practices):
        conflicts = (*_schedule_conflicts(practice, schedule), *_top_up_conflicts(practice, practices))
        yield from ((("practices", position, key), message) for key, message in conflicts)


def _schedule_conflicts(practice: Practice, schedule: RateSchedule | None) -> Iterator[tuple[str, str]]:
    if schedule and not practice.tops_up and (costs := schedule.costs_of(practice)) and not schedule.cost_of(practice):
        hint = suggestion(practice.item, [cost.item or "no item" for cost in costs])
        yield "item", "Say which item of the rate schedule this is. " + hint
    fund = practice.fund
    if isinstance(fund, str) and not is_datcp_fund(fund) and not (schedule and schedule.fund_named(fund)):
        names = dict.fromkeys([*FUNDS.names, *(known.name for known in (schedule.funds if schedule else ()))])
        how = in_files(" A fund of the county's own is listed under funds, in the rate schedule.")
        yield "fund", f"{quoted(fund)} is not one of the funds. " + suggestion(fund, map(choice, names)) + how


def _top_up_conflicts(practice: Practice, practices: tuple[Practice, ...]) -> Iterator[tuple[str, str]]:
    if practice.tops_up is None:
        return
    mains = {other.id: other for other in practices if other.tops_up is None}
    if (main := mains.get(practice.tops_up)) is None:
        yield "tops_up", _no_practice(practice.tops_up, list(mains))
        return
    earlier = (other for other in practices[: practices.index(practice)] if other.tops_up == main.id)
    if any(_are_one_fund(practice, other, main) for other in (main, *earlier)):
        yield "fund", "This fund pays for " + main.short_name + " already. Choose another, or raise that award."
    for key in sorted(practice.model_fields_set.difference(OF_ONE_FUND)):
        own = getattr(practice, key)
        if not isinstance(own, Unknown) and own != getattr(main, key):
            yield key, "This is taken from " + main.short_name + ", which it tops up. Give it there."


def _are_one_fund(first: Practice, second: Practice, main: Practice) -> bool:
    """DATCP's money may come from two years' allocations, since its maximum is shared."""
    if not (isinstance(first.fund, str) and fold(first.fund) == fold(known_or(second.fund, ""))):
        return False
    years = {known_or(practice.grant_year, known_or(main.grant_year, None)) for practice in (first, second)}
    return len(years) == 1 or not is_datcp_fund(first.fund)


def event_conflicts(events: tuple[Event, ...], practices: list[str]) -> Iterator[Conflict]:
    for where, message in repeated_ids("events", events):
        is_a_payment = events[int(where[1])].type == "payment"
        yield where, message + in_files(" A check's number goes under check, where it may repeat." * is_a_payment)
    yield from _unknown_practices(events, practices)
    if any(event.covers or event.reverses is not None for event in events):
        yield from _cover_conflicts(events)
        yield from _reversal_conflicts(events)


def _no_practice(named: str, practices: list[str]) -> str:
    hint = suggestion(named, map(choice, practices)) if practices else "It lists none."
    return f"{quoted(named)} is not a practice of this contract. " + hint


def _unknown_practices(events: tuple[Event, ...], practices: list[str]) -> Iterator[Conflict]:
    for position, event in enumerate(events):
        if event.practice is not None and event.practice not in practices:
            yield ("events", position, "practice"), _no_practice(event.practice, practices)
        for place, line in enumerate(event.lines or ()):
            if line.practice not in practices:
                yield ("events", position, "lines", place, "practice"), _no_practice(line.practice, practices)
        if event.id in practices:
            yield ("events", position, "id"), f"{quoted(event.id)} is used twice: it is a practice's id too."


def _cover_conflicts(events: tuple[Event, ...]) -> Iterator[Conflict]:
    for position, event in enumerate(events):
        if not event.covers:
            continue
        where, noun = ("events", position, "covers"), _COVERED[event.type]
        targets = {other.id: other for other in events if other.id and other.type == noun}
        for place, id_ in enumerate(event.covers):
            if id_ not in targets:
                yield where, f"{quoted(id_)} is no {noun}'s id. " + (suggestion(id_, targets) if targets else "")
            elif id_ in event.covers[:place]:
                yield where, f"{quoted(id_)} is listed twice."
            elif event.date < targets[id_].date:
                yield where, f"This {event.noun} of {event.date} is dated before its {noun}, of {targets[id_].date}."
            elif event.practice and targets[id_].practice not in (None, event.practice):
                yield where, f"{quoted(id_)} is for another practice."


def _reversal_conflicts(events: tuple[Event, ...]) -> Iterator[Conflict]:
    by_id, reversed_ = {event.id: event for event in events if event.id}, set[str]()
    for position, event in enumerate(events):
        if event.reverses is None:
            continue
        where, target = ("events", position, "reverses"), by_id.get(event.reverses)
        if target is None:
            yield where, f"{quoted(event.reverses)} is no event's id. {suggestion(event.reverses, by_id)}"
        elif target.type in ("reversal", "signed"):
            yield (
                where,
                "Neither a reversal nor the signing can be reversed. Enter the event again, or close the contract.",
            )
        elif event.date < target.date:
            yield where, f"The reversal is dated before {quoted(target.id)}, which is dated {target.date}."
        elif event.reverses in reversed_:
            yield where, f"{quoted(target.id)} is reversed already."
        reversed_.add(event.reverses)
