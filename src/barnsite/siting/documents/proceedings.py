"""A case's events in order: for each town or county, in rounds that each lead to one decision."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from itertools import dropwhile, groupby, pairwise, takewhile

from barnsite.core.messages import say
from barnsite.core.schema import Conflict
from barnsite.core.words import fold, listed, long_date
from barnsite.siting.documents.case import CONCLUSIONS, EVENT_TITLES, FARM_EVENTS, NOTED_EVENTS, CaseEvent, event_type
from barnsite.siting.documents.ordinance import UNNAMED_AUTHORITY, Ordinance

DECISIONS = ("approved", "denied")
ENDINGS = (*DECISIONS, "withdrawn")
APPEALS = {"local_appeal": "local_appeal_concluded", "appealed": "appeal_concluded"}
COMPLETENESS_STEPS = ("received", "found_incomplete", "supplemented", "found_complete", "declared_complete")

_NEEDS = {
    **dict.fromkeys(["appeal_rights_sent", "filed_with_department", *APPEALS], DECISIONS),
    **dict.fromkeys(["board_notice_received", "record_filed", "board_extended", "appeal_concluded"], ("appealed",)),
    "local_appeal_concluded": ("local_appeal",),
    "reconsidered": ("appeal_concluded",),
    "approval_withdrawn": ("approved",),
    "reopened": ENDINGS,
}
"""The events that make no sense until one of these has happened."""
_NOT_AFTER = {
    **dict.fromkeys(["received", "found_incomplete", "found_complete"], ("declared_complete", *ENDINGS)),
    **dict.fromkeys(["supplemented", "extended", *ENDINGS], ENDINGS),
    "declared_complete": ("declared_complete", "extended", *ENDINGS),
    "board_notice_received": ("record_filed", "appeal_concluded"),
    "record_filed": ("appeal_concluded",),
    "board_extended": ("appeal_concluded",),
    "approval_withdrawn": ("approval_withdrawn",),
}
"""The events that cannot follow any of these in the same round."""
_CURES = {
    "withdrawn": "If it is the approval that was withdrawn, the event is " + event_type("approval_withdrawn") + ".",
    **dict.fromkeys(
        ["received", "declared_complete", *DECISIONS],
        "If the case was taken up again, add " + event_type("reopened") + ".",
    ),
}


@dataclass(frozen=True, slots=True)
class Round:
    """The events from one filing or reopening to its decision, and what followed from that decision."""

    events: list[CaseEvent] = field(default_factory=list)
    shaken_by: CaseEvent | None = None
    """Where it gives an approval again: a later ruling that may concern this approval, the earlier one, or both."""

    def first(self, *types: str, after: CaseEvent | None = None) -> CaseEvent | None:
        start = next(at for at, event in enumerate(self.events) if event is after) + 1 if after else 0
        return next((event for event in self.events[start:] if event.type in types), None)

    def last(self, *types: str) -> CaseEvent | None:
        return next((event for event in reversed(self.events) if event.type in types), None)

    def is_open(self, appeal: str) -> bool:
        latest = self.last(appeal, APPEALS[appeal])
        return latest is not None and latest.type == appeal

    @property
    def decision(self) -> CaseEvent | None:
        return self.first(*DECISIONS)

    @property
    def ending(self) -> CaseEvent | None:
        return self.last("approval_withdrawn") or self.first(*ENDINGS)

    @property
    def under_appeal(self) -> bool:
        return any(map(self.is_open, APPEALS))

    @property
    def conclusion(self) -> CaseEvent | None:
        """The end of the last appeal, unless one is still pending."""
        return None if self.under_appeal else self.last(*CONCLUSIONS)

    @property
    def _rulings(self) -> list[CaseEvent]:
        """The ends of appeals that changed the decision, or may have, since it last stood as it was made.

        What is upheld is the decision that was appealed, so that changes nothing, even after a reversal.
        """
        ends: list[CaseEvent] = []
        for event in (event for event in self.events if event.type in CONCLUSIONS):
            if event.outcome == "reinstated":
                ends = [event]
            elif event.type != "reconsidered" or not event.outcome:
                ends.append(event)
            elif event.outcome in ("modified", "reversed"):
                while ends[-1].type == "reconsidered" and not ends[-1].outcome:
                    ends.pop()
                ends[-1] = event
        return [event for event in ends if event.outcome in (None, "modified", "reversed")]

    @property
    def reversal(self) -> CaseEvent | None:
        """The end of the appeal that reversed the decision, until that is reinstated."""
        return next((event for event in self._rulings if event.outcome == "reversed"), None)

    @property
    def is_reversed(self) -> bool:
        return self.reversal is not None

    @property
    def unclear_ruling(self) -> CaseEvent | None:
        """The end of an appeal that gives no outcome, or that does not say what now stands.

        Such is one that changes a reversal. So is a reversal after a modification, which may undo only that.
        """
        rulings = self._rulings
        seconds = (later for earlier, later in pairwise(rulings) if "reversed" in (earlier.outcome, later.outcome))
        return next((event for event in rulings if not event.outcome), None) or next(seconds, self.shaken_by)

    @property
    def modification(self) -> CaseEvent | None:
        """The end of the appeal that last modified the decision."""
        return next((event for event in reversed(self._rulings) if event.outcome == "modified"), None)

    @property
    def stated_au(self) -> Decimal | None:
        """The animal units that the approval states, or the appeal that modified it."""
        latest = self.modification or self.approval
        return latest.approved_au if latest else None

    @property
    def deficiencies(self) -> tuple[str, ...]:
        """What the applicant was last told is missing, until it is supplied."""
        latest = self.last(*COMPLETENESS_STEPS)
        return latest.lacking if latest else ()

    @property
    def approval(self) -> CaseEvent | None:
        """The approval, while it stands."""
        stands = self.ending is self.first("approved") and not self.is_reversed
        return self.ending if stands else None

    @property
    def may_be_approved(self) -> bool:
        """Whether only an unclear end of an appeal keeps it from being known if an approval stands."""
        return bool(self.unclear_ruling and self.first("approved") and not self.last("approval_withdrawn"))

    @property
    def may_be_owed_approval(self) -> bool:
        """Whether an appeal has changed a denial, or may have, so that an approval may have been ordered."""
        return bool(self.decision and self.decision.type == "denied" and self._rulings)

    def gives_way_to(self, earlier: "Round") -> bool:
        """Whether an appeal has since brought back the opposite decision on the same application, or may have."""
        assert self.decision
        own = (event.outcome for event in self.events if event.outcome in ("reversed", "reinstated"))
        if next(own, None) == "reinstated":
            return True
        if earlier.first("approved") and earlier.is_reversed and self._rulings:
            return True
        before = Round([event for event in earlier.events if event.date <= self.decision.date])._rulings
        is_shaken = not earlier.is_reversed or earlier.unclear_ruling is not None
        return bool(before) and before != earlier._rulings and is_shaken


def _applications(rounds: Sequence[Round]) -> list[list[Round]]:
    """The rounds of each application. A new receipt begins another, and any other round reconsiders the same one."""
    applications: list[list[Round]] = []
    for round_ in rounds:
        if not applications or round_.first("received"):
            applications.append([])
        applications[-1].append(round_)
    return applications


def _enlarges(round_: Round, earlier: Sequence[Round]) -> bool:
    """Whether it approves more animal units than each of the earlier approvals."""
    approval = round_.first("approved")
    before = [event.approved_au for each in earlier if (event := each.first("approved"))]
    now = approval.approved_au if approval else None
    return now is not None and all(units is not None and units < now for units in before)


def _ruling_on_either(last: Round, before: Sequence[Round]) -> CaseEvent | None:
    """The ruling that leaves it unclear what stands of an approval that was given again."""
    if not (again := last.first("approved")):
        return None
    earlier = [round_ for round_ in before if round_.first("approved")]
    if last.is_reversed:
        return last.reversal if any(round_.modification for round_ in earlier) else None
    return next((ruling for round_ in earlier for ruling in round_._rulings if ruling.date > again.date), None)


def _result(rounds: Sequence[Round]) -> Round:
    """The round whose decision counts for one application: the latest, or an earlier one with all that came since."""
    *before, last = [round_ for round_ in rounds if round_.decision] or [Round()]
    if ruling := _ruling_on_either(last, before):
        last = replace(last, shaken_by=ruling)
    opposite = [
        at for at, round_ in enumerate(before) if bool(round_.first("approved")) != bool(last.first("approved"))
    ]
    if not opposite:
        return last
    earlier, *between = before[opposite[-1] :]
    if last.gives_way_to(earlier):
        return Round(sorted((e for round_ in (earlier, *between, last) for e in round_.events), key=lambda e: e.date))
    if earlier.is_reversed and earlier.under_appeal and (appeal := earlier.last(*APPEALS)):
        return replace(last, events=[*last.events, appeal])  # a decision made as ordered hangs on that appeal
    return last


def _results(rounds: Sequence[Round]) -> list[Round]:
    """What each application that was decided has come to, the latest first."""
    return [result for result in map(_result, reversed(_applications(rounds))) if result.decision]


def _governing(rounds: Sequence[Round]) -> Round:
    results = _results(rounds) or [Round()]
    return next((result for result in results if result.approval or result.may_be_approved), results[0])


@dataclass(frozen=True, slots=True)
class Proceeding:
    """What has happened before one town or county."""

    ordinance: Ordinance | None
    authority: str | None
    """The ordinance's name, where the farm stands under more than one."""
    rounds: list[Round] = field(default_factory=list)
    faults: list[Conflict] = field(default_factory=list)
    """The events that are out of order, which no round holds."""

    @property
    def who(self) -> str:
        return self.ordinance.who if self.ordinance else UNNAMED_AUTHORITY

    @property
    def decided(self) -> Round:
        """The round of the latest decision; an empty one before any."""
        return next((round_ for round_ in reversed(self.rounds) if round_.decision), Round())

    @property
    def result(self) -> Round:
        """That round, unless an appeal has brought back an earlier decision on the same application."""
        return next(iter(_results(self.rounds)), Round())

    @property
    def governing(self) -> Round:
        """The round of the latest approval that stands, or may stand. Failing one, the result.

        What becomes of a later application takes nothing from the approval of an earlier one: ATCP 51.08(1).
        """
        return _governing(self.rounds)

    @property
    def earlier_approval(self) -> CaseEvent | None:
        """The approval that stands though a later application has ended without one."""
        approval = self.governing.approval
        has_ended = approval and any(round_.first(*ENDINGS) for round_ in self.rounds_after(approval))
        return approval if has_ended else None

    @property
    def later_withdrawal(self) -> CaseEvent | None:
        """The withdrawal of a later approval, which may have been meant to end the standing one too."""
        approval = self.governing.approval
        later = self.rounds_after(approval) if approval else []
        return next(filter(None, (round_.last("approval_withdrawn") for round_ in reversed(later))), None)

    @property
    def latest(self) -> Round:
        """The current round or, once that is decided, the result."""
        return self.result if self.current.decision else self.current

    @property
    def current(self) -> Round:
        return self.rounds[-1] if self.rounds else Round()

    @property
    def receipt(self) -> CaseEvent | None:
        """The receipt of the application that is now before it. One that is filed anew after an ending has its own."""
        return next(filter(None, (round_.first("received") for round_ in reversed(self.rounds))), None)

    def rounds_after(self, decision: CaseEvent) -> list[Round]:
        """Those in which the case was taken up again since one of its decisions."""
        later = list(dropwhile(lambda round_: round_.decision != decision, self.rounds))[1:]
        undone = next((result.events for result in _results(self.rounds) if result.decision == decision), [])
        return [round_ for round_ in later if round_.decision not in undone]

    def number_before(self, approval: CaseEvent) -> CaseEvent | None:
        """What had set the animal units when the same application was approved again: an approval or an appeal."""
        rounds = next((own for own in _applications(self.rounds) if approval in (each.decision for each in own)), [])
        for round_ in reversed(list(takewhile(lambda round_: round_.decision != approval, rounds))):
            if (earlier := round_.first("approved")) and (round_.modification or earlier.approved_au is not None):
                return round_.modification or earlier
        return None

    @property
    def applied_anew_on(self) -> date | None:
        """When what governs was applied for, if there had been an approval before, whatever has become of that.

        An approval of more animal units answers a new request, even where no new receipt is recorded.
        """
        decision, anew = self.governing.decision, None
        for at, round_ in enumerate(self.rounds):
            earlier, receipt = self.rounds[:at], round_.first("received")
            if any(each.first("approved") for each in earlier) and (receipt or _enlarges(round_, earlier)):
                anew = (receipt or round_.events[0]).date
            if decision and round_.decision is decision:
                return anew
        return None

    @property
    def unanswered_letter(self) -> CaseEvent | None:
        """The finding that the application is incomplete, while nothing has answered it or ended the case."""
        latest = self.current.last(*COMPLETENESS_STEPS, *ENDINGS)
        return latest if latest and latest.type == "found_incomplete" else None

    @property
    def stage(self) -> str:
        """Where the case stands, in a few words."""
        current = self.latest
        if ending := current.ending:
            since = {
                "reinstated on appeal": current.decision is not self.current.decision and not current.is_reversed,
                "reversed on appeal": current.is_reversed,
                "outcome of an appeal unclear": current.unclear_ruling,
                "under further appeal" if current.is_reversed else "under appeal": current.under_appeal,
                "earlier approval not withdrawn" if self.later_withdrawal else "earlier approval stands": (
                    self.earlier_approval
                ),
            }
            return ", ".join([ending.title, *(words for words, holds in since.items() if holds)])
        stages = {"declared_complete": "Awaiting a decision", "found_incomplete": "Awaiting the applicant"}
        if latest := current.last(*stages, "received", "supplemented", "found_complete"):
            return stages.get(latest.type, "Being checked for completeness")
        if current.last("reopened"):
            return "Reopened"
        return "Awaiting a decision" if current.events else "Not received"


def is_for(authority: str, ordinance: Ordinance | None) -> bool:
    """Whether an event, a notice or a condition that names this authority, or none, belongs to an ordinance."""
    return not authority or ordinance is None or fold(authority) == fold(ordinance.label() or authority)


def timeline(events: Sequence[CaseEvent]) -> list[tuple[int, CaseEvent]]:
    """The events in the order that they happened, each with its position in the file."""
    by_date, ordered = sorted(enumerate(events), key=lambda entry: entry[1].date), list[tuple[int, CaseEvent]]()
    ranks, letters = {name: rank for rank, name in enumerate(EVENT_TITLES)}, set[str]()
    for _, group in groupby(by_date, key=lambda entry: entry[1].date):
        day = list(group)
        for authority in (fold(event.authority) for _, event in day if event.type == "found_incomplete"):
            if authority in letters:  # a second such letter may answer what was supplied that same day
                ranks["supplemented"] = ranks["found_incomplete"]
            letters.add(authority)
        # Only the file can tell the order on a day when one round may end and another begin.
        if not any(event.type in ("denied", "withdrawn", "reopened", *CONCLUSIONS) for _, event in day):
            day.sort(key=lambda entry: ranks[entry[1].type])
        ordered += day
    return ordered


def proceedings(events: Sequence[CaseEvent], ordinances: Sequence[Ordinance], until: date) -> Iterator[Proceeding]:
    """One for each town or county that governs siting, with the events up to and including a day."""
    ordered = [(at, e) for at, e in timeline(events) if e.type not in (*FARM_EVENTS, *NOTED_EVENTS) and e.date <= until]
    for ordinance in [ordinance for ordinance in ordinances if ordinance.governs_siting] or (None,):
        proceeding = Proceeding(ordinance, ordinance.label() if ordinance and len(ordinances) > 1 else None)
        for position, event in ordered:
            if is_for(event.authority, ordinance) and (fault := _place(proceeding.rounds, event)):
                proceeding.faults.append((("events", position, "date"), "The events are out of order: " + fault))
        yield proceeding


def _place(rounds: list[Round], event: CaseEvent) -> str | None:
    """Add an event to the round that it belongs to, or say why it has none."""
    it, needed = _named(event), _NEEDS.get(event.type, ())
    home = next((round_ for round_ in reversed(_homes(rounds, event)) if not needed or round_.last(*needed)), None)
    if needed and (home is None or (event.type in APPEALS.values() and not home.is_open(needed[0]))):
        lacking = say(it, " needs ", listed(map(event_type, needed), "or"), " before it. ")
        if home and event.type == "appeal_concluded":
            return lacking + "If the review board decided again, the event is " + event_type("reconsidered") + "."
        return lacking + "Check the dates, or add that event."
    if home is None or _starts_again(rounds, event):
        rounds.append(Round([event]))
        return None
    never_received = event.type == "received" and not home.last("received", "reopened")
    if earlier := home.events[0] if never_received else home.first(*_NOT_AFTER.get(event.type, ())):
        cure = _CURES.get(event.type, "") if home.decision else ""
        return say(it, " cannot have ", _named(earlier), " before it. Check the dates.", cure and " " + cure)
    home.events.append(event)
    return None


def _homes(rounds: list[Round], event: CaseEvent) -> list[Round]:
    """The rounds that an event may belong to. A withdrawal, and its filing, go to the approval that stood."""
    if event.type == "reopened":
        return rounds[-1:]
    if event.type == "approval_withdrawn" and (approval := _governing(rounds).approval):
        return [round_ for round_ in rounds if round_.decision is approval]
    if event.type == "filed_with_department":
        latest = ((e, round_) for round_ in rounds if (e := round_.last(*DECISIONS, "approval_withdrawn", event.type)))
        unfiled = sorted((entry for entry in latest if entry[0].type != event.type), key=lambda entry: entry[0].date)
        return [round_ for step, round_ in unfiled[-1:] if step.type == "approval_withdrawn"] or rounds
    return rounds


def _named(event: CaseEvent) -> str:
    return event_type(event.type) + f" on {long_date(event.date)}"


def _starts_again(rounds: list[Round], event: CaseEvent) -> bool:
    current = rounds[-1]
    ending, appealed = current.first(*ENDINGS), current.first(*APPEALS) is not None
    if ending is None or event.type == "reopened":
        return ending is not None
    if event.type in ("received", "declared_complete"):
        return (appealed or not current.approval) and any(round_.last(event.type) for round_ in rounds)
    reconsidered = (ending.type, event.type) == ("denied", "approved") and event.date > ending.date
    return event.type in DECISIONS and (appealed or reconsidered)
