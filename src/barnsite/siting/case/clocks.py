"""The deadlines that a case's events set, for each town or county."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from barnsite.core.facts import given_both, known_or
from barnsite.core.words import long_date
from barnsite.law.in_force import Law, Rule
from barnsite.law.legal_days import last_day
from barnsite.law.registry import Registry
from barnsite.siting.case import duties
from barnsite.siting.case.deadline import Clock, Deadline, Duty, Status
from barnsite.siting.definitions import classified
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.case import CaseEvent
from barnsite.siting.documents.proceedings import DECISIONS, ENDINGS, Proceeding, Round
from barnsite.siting.documents.structure import Structure

POPULATING = "populating"
_OF_EACH_ROUND = Registry[[Clock, Round], Deadline]()
_OF_THE_APPROVAL = Registry[[Clock, Proceeding, Application], Deadline]()
_OF_THE_LAST_DECISION = Registry[[Clock, Round], Deadline]()


@dataclass(frozen=True, slots=True)
class Clocks:
    """One town's or county's deadlines."""

    proceeding: Proceeding
    rounds: tuple[tuple[Deadline, ...], ...]
    """Those of each of the proceeding's rounds."""

    @property
    def deadlines(self) -> list[Deadline]:
        return [deadline for round_ in self.rounds for deadline in round_]

    @property
    def current(self) -> dict[str, Deadline]:
        """The latest deadline of each name, leaving out those of a stage that the case is going through anew."""
        current: dict[str, Deadline] = {}
        for round_, deadlines in zip(self.proceeding.rounds, self.rounds, strict=True):
            opener = round_.events[0].type
            kept = {duties.COMPLETENESS.name: opener != "received", duties.DECISION.name: opener in DECISIONS}
            current = {name: d for name, d in current.items() if kept.get(name)} | {d.name: d for d in deadlines}
        return current

    @property
    def binding(self) -> dict[str, Deadline]:
        """The current ones, the time to begin and, while a case is reopened, those that its last decision set."""
        rounds = self.proceeding.rounds
        reopened = rounds and rounds[-1].events[0].type == "reopened" and not rounds[-1].decision
        running_on = (duties.START.name, *((duties.APPEAL.name, duties.DEPARTMENT.name) if reopened else ()))
        return {d.name: d for d in self.deadlines if d.name in running_on} | self.current


def clocks(application: Application, law: Law, as_of: date) -> Iterator[Clocks]:
    """Every event sets its days, but one that is dated after `as_of` has not yet met any."""
    for proceeding in application.proceedings():
        rounds, governing = [], proceeding.governing.decision
        for number, round_ in enumerate(proceeding.rounds, 1):
            clock = Clock(law, as_of, proceeding.who, proceeding.authority, str(number))
            found = list(_OF_EACH_ROUND.apply(law, None, clock, round_))
            if governing and round_.decision is governing:
                found += _OF_THE_APPROVAL.apply(law, None, clock, proceeding, application)
            if round_ is proceeding.decided:
                found += _OF_THE_LAST_DECISION.apply(law, None, clock, proceeding.result)
            rounds.append(tuple(found))
        yield Clocks(proceeding, tuple(rounds))


def beginnings(application: Application, law: Law, proceeding: Proceeding) -> dict[str, date | None]:
    """Each thing that the operator must begin within the two years, and the day that it was begun.

    An event that names a structure counts before one that names none. Work under an earlier approval is left out.
    """
    since = proceeding.applied_anew_on or date.min

    def earliest(type_: str, structure: str = "") -> date | None:
        events = [event for event in application.events if event.type == type_ and event.date >= since]
        own = [event.date for event in events if structure and event.structure == structure]
        return min(own or [event.date for event in events if not event.structure], default=None)

    structures, _ = classified(law, known_or(application.structures, ()))
    proposed = [s for s in structures if s.kind in ("housing", "waste_storage") and _is_new_or_expanded(s)]
    begun = {building(s): earliest("construction_started", s.id) for s in proposed}
    if not isinstance(application.structures, tuple):
        begun = {"building": earliest("construction_started")}
    return {POPULATING: earliest("populating_started")} | begun


def building(structure: Structure) -> str:
    """What `beginnings` calls the work on a structure."""
    return f"building {structure.name}"


def _is_new_or_expanded(structure: Structure) -> bool:
    """Any growth expands a structure, though it takes more to alter it substantially."""
    sizes = (
        (structure.area_sqft, structure.previous_area_sqft),
        (structure.full_volume_cuft, structure.previous_volume_cuft),
        (structure.capacity_au, structure.previous_capacity_au),
    )
    grows = any(given_both(now, before, operator.gt) is True for now, before in sizes)
    return grows if structure.status == "existing" else structure.status != "closing"


def _day(event: CaseEvent | None) -> date | None:
    return event.date if event else None


def _overtaken(clock: Clock, round_: Round, *by: str) -> Status | None:
    """The status of a step that nothing records, once the case has gone past it."""
    event = round_.first("withdrawn", *by)
    if event is None or event.date > clock.as_of:
        return None
    return Status.CLOSED if event.type == "withdrawn" else Status.UNRECORDED


@_OF_EACH_ROUND.under("ATCP 51 App. A, completeness")
def _completeness(rule: Rule, clock: Clock, round_: Round) -> Iterator[Deadline]:
    def answered(duty: Duty, start: CaseEvent) -> Deadline:
        answer = round_.first("found_incomplete", "declared_complete", after=start)
        return clock.run(duty, start.date, done=_day(answer), instead=_overtaken(clock, round_, "extended", *DECISIONS))

    if received := round_.last("received"):
        deadline, refiled = answered(duties.COMPLETENESS, received), received is not round_.first("received")
        yield deadline.advising("This is counted from the latest filing.") if refiled else deadline
    notice, asked = round_.first("declared_complete"), round_.last("found_incomplete")
    supplied = round_.first("supplemented", "received", after=asked) if asked else round_.last("supplemented")
    found = round_.first("found_complete", after=asked)
    if start := min(filter(None, [supplied, found]), key=lambda event: event.date, default=None):
        if not notice or notice is round_.first("declared_complete", after=start):
            yield answered(duties.CONFIRMATION, start)
    elif asked and not round_.first("declared_complete", *ENDINGS, after=asked):
        yield clock.waiting(duties.CONFIRMATION, "This starts when the applicant supplies what is missing.")
    if notice:
        yield _neighbors(clock, round_, notice)


def _neighbors(clock: Clock, round_: Round, notice: CaseEvent) -> Deadline:
    mailed, instead = round_.first("neighbors_notified", after=notice), _overtaken(clock, round_, *DECISIONS)
    deadline = clock.run(duties.NEIGHBORS, notice.date, done=_day(mailed), instead=instead)
    if mailed or not (early := round_.last("neighbors_notified")):
        return deadline
    return deadline.advising(
        f"The mailing of {long_date(early.date)} does not count, since it came before the notice of completeness."
    )


@_OF_EACH_ROUND.under("ATCP 51 App. A, decision")
def _decision(rule: Rule, clock: Clock, round_: Round) -> Iterator[Deadline]:
    notice, extension = round_.first("declared_complete"), round_.last("extended")
    done, withdrawn = _day(round_.decision), _overtaken(clock, round_)
    power = clock.law.provision("ATCP 51.32(2)")
    if notice:
        usual = clock.run(duties.DECISION, notice.date, done=done, instead=withdrawn)
        if not extension:
            yield usual
            return
        extended = clock.run(duties.DECISION, notice.date, done=done, until=extension.until, instead=withdrawn)
        yield _extended(round_, usual, extended.resting_on(power))
    elif extension and extension.until:
        deadline = clock.until(duties.DECISION, extension.date, extension.until, done=done, instead=withdrawn)
        yield deadline.resting_on(power)
    elif not round_.first(*ENDINGS):
        waiting = clock.waiting(duties.DECISION, "This starts with the notice that the application is complete.")
        yield replace(waiting, readings=(clock.law.reading("reopening"),)) if round_.first("reopened") else waiting


def _extended(round_: Round, usual: Deadline, extended: Deadline) -> Deadline:
    assert usual.day
    if extended.safe_day == usual.safe_day:
        return usual.advising("The extension ends no later than the usual time, so it changes nothing.")
    extended, last = extended.advising(f"It was extended from {long_date(usual.day)}."), usual.day
    for extension in (event for event in round_.events if event.type == "extended"):
        if extension.date > last:
            return extended.advising("The extension came after the time had run out. Ask a lawyer whether it holds.")
        last = max(usual.day, last_day(extension.until or last).day)
    return extended


@_OF_EACH_ROUND.under("ATCP 51.34(5)")
def _filings(rule: Rule, clock: Clock, round_: Round) -> Iterator[Deadline]:
    if decision := round_.decision:
        yield clock.run(duties.DEPARTMENT, decision.date, done=_day(round_.first("filed_with_department")))
    if withdrawal := round_.first("approval_withdrawn"):
        filed = round_.first("filed_with_department", after=withdrawal)
        deadline = clock.run(duties.WITHDRAWAL, withdrawal.date, done=_day(filed))
        yield deadline.resting_on(clock.law.provision("ATCP 51.34(5), decisions"))


@_OF_EACH_ROUND.under("Wis. Stat. 93.90(5)")
def _appeal(rule: Rule, clock: Clock, round_: Round) -> Iterator[Deadline]:
    if not round_.decision:
        return
    appeal = round_.first("appealed")
    duty = replace(duties.APPEAL, who=f"the applicant, or anyone within {clock.law.number('appeal_distance').shown}")
    if round_.is_open("local_appeal") and not appeal:
        yield clock.waiting(duty, "This starts again when the local appeal is concluded.")
    else:
        start = round_.last("local_appeal_concluded") or round_.decision
        yield clock.run(duty, start.date, done=_day(appeal))
    if appeal:
        yield from _board(clock, round_)


def _board(clock: Clock, round_: Round) -> Iterator[Deadline]:
    notice, record, end = map(round_.first, ["board_notice_received", "record_filed", "appeal_concluded"])
    if notice:
        instead = _overtaken(clock, round_, "appeal_concluded")
        yield clock.run(duties.RECORD, notice.date, done=_day(record), instead=instead)
    elif not record and not end:
        yield clock.waiting(duties.RECORD, "This starts when the review board's notice is received.")
    if record:
        extension = round_.last("board_extended")
        yield clock.run(duties.BOARD, record.date, done=_day(end), until=extension.until if extension else None)
    elif not end:
        yield clock.waiting(duties.BOARD, "This starts when the review board receives the record.")


@_OF_THE_APPROVAL.under("ATCP 51.08(2)")
def _start(rule: Rule, clock: Clock, proceeding: Proceeding, application: Application) -> Iterator[Deadline]:
    round_ = proceeding.governing
    approval, after_appeal = round_.decision, clock.law.provision("ATCP 51.08(3)")
    if not approval or approval.type != "approved":
        return
    if round_.under_appeal:
        yield clock.waiting(duties.START, "This starts when the appeal is concluded.").resting_on(after_appeal)
    elif not round_.is_reversed:
        days, since = (
            list(beginnings(application, clock.law, proceeding).values()),
            (round_.conclusion or approval).date,
        )
        withdrawal = round_.first("approval_withdrawn")
        deadline = clock.run(
            duties.START,
            since,
            done=max(filter(None, days)) if all(days) else None,
            instead=Status.CLOSED if withdrawal and withdrawal.date <= clock.as_of else None,
        )
        yield deadline.resting_on(after_appeal) if round_.conclusion else deadline


@_OF_THE_LAST_DECISION.under("ATCP 51.36")
def _retention(rule: Rule, clock: Clock, round_: Round) -> Iterator[Deadline]:
    if round_.under_appeal:
        yield clock.waiting(duties.RETENTION, "This starts when the appeal is concluded.")
    elif start := round_.conclusion or round_.decision:
        yield clock.run(duties.RETENTION, start.date)
