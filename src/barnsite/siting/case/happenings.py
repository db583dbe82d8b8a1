"""What papers and pages tell of a case's timeline: its hearings, public comments, deficiencies and inspections."""

from dataclasses import dataclass
from datetime import date

from barnsite.core.findings import Topic
from barnsite.core.words import listed, long_date, lower_first, number, sentence
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.case import COMMENT_TOPICS, CaseEvent, Correction, Notice
from barnsite.siting.documents.proceedings import Proceeding, Round, is_for, timeline

_RULED_ON = {"dismissed": "appeal", "reinstated": "decision that was last reversed"}


@dataclass(frozen=True, slots=True)
class Hearing:
    day: date | None
    """None where only a notice's own words tell of the hearing."""
    time: str = ""
    place: str = ""
    as_typed: str = ""

    @classmethod
    def of(cls, event: CaseEvent) -> "Hearing":
        return cls(event.date, event.time, event.place)

    @property
    def words(self) -> str:
        """Such as `May 5, 2026, at 7:00 p.m., Town Hall`."""
        if self.day is None:
            return self.as_typed
        return ", ".join(filter(None, [long_date(self.day), self.time and f"at {self.time}", self.place]))

    def is_past(self, as_of: date) -> bool:
        return self.day is not None and self.day < as_of


def notice_of(application: Application, proceeding: Proceeding) -> Notice:
    """The notice that names this town or county, or else the one that names none."""
    notices = (notice for notice in application.notices if is_for(notice.authority, proceeding.ordinance))
    return min(notices, key=lambda notice: not notice.authority, default=Notice())


def hearing(application: Application, proceeding: Proceeding, as_of: date) -> Hearing | None:
    """The next hearing of the present round, or else its last one. Pass a proceeding with its planned events."""
    heard = [Hearing.of(event) for event in proceeding.current.events if event.type == "hearing"]
    if heard:
        return next((each for each in heard if not each.is_past(as_of)), heard[-1])
    typed = notice_of(application, proceeding).hearing
    return Hearing(None, as_typed=typed) if typed else None


def standing(proceeding: Proceeding) -> str:
    """How the case was decided or ended, and what has become of that, in sentences. Empty before any ending."""
    current, decided = proceeding.current, proceeding.decided
    if withdrawal := current.last("withdrawn"):
        return f"{withdrawal.title} on {long_date(withdrawal.date)}. {_earlier_approval(proceeding)}".strip()
    if not (decision := decided.decision):
        return ""
    made, since = f"{decision.title} on {long_date(decision.date)}", since_the_decision(proceeding)
    if decided is current:
        return f"{made}. {since}".strip()
    return f"{made}. {since} The case was then taken up again." if since else f"{made}, and then taken up again."


def since_the_decision(proceeding: Proceeding) -> str:
    """What has become of the latest decision, in sentences. Empty while it stands alone, as it was made."""
    result = proceeding.result
    reversal, unclear, withdrawal = result.reversal, result.unclear_ruling, result.last("approval_withdrawn")
    told = (
        _return_to(result) if result.decision is not proceeding.decided.decision else _ruling_on(result),
        unclear
        and f"It is not clear from the record what stands after the appeal that ended on {long_date(unclear.date)}.",
        withdrawal and f"The approval was withdrawn on {long_date(withdrawal.date)}.",
        result.under_appeal and ("A further appeal is pending." if reversal else "It is under appeal."),
        _earlier_approval(proceeding) if proceeding.governing.decision is not result.decision else "",
    )
    return " ".join(each for each in told if isinstance(each, str) and each)


def _ruling_on(result: Round) -> str:
    if reversal := result.reversal:
        return f"That was reversed on appeal on {long_date(reversal.date)}."
    if not (ruling := result.modification):
        return ""
    most = "" if ruling.approved_au is None else f", to at most {number(ruling.approved_au, 4)} animal units"
    return f"That was modified on appeal{most}."


def _return_to(result: Round) -> str:
    if not (first := result.decision) or result.unclear_ruling:
        return ""
    what = f"The {'approval' if first.type == 'approved' else 'denial'} of {long_date(first.date)}"
    return f"{what} was then reinstated on appeal. {_ruling_on(result)}".strip()


def _earlier_approval(proceeding: Proceeding) -> str:
    governing = proceeding.governing
    if not (governing.approval or governing.may_be_approved) or not (approval := governing.first("approved")):
        return ""
    it = f"earlier approval of {long_date(approval.date)}"
    if governing.may_be_approved or proceeding.later_withdrawal:
        return f"It is not clear from the record whether the {it} stands."
    return f"The {it} still stands{', though it is under appeal' * governing.under_appeal}."


def comments(application: Application, proceeding: Proceeding | None = None) -> list[CaseEvent]:
    """The public comments, oldest first. Each has its `date`, `by`, `topics` and, as `note`, what it says."""
    return _of_type("comment", application, proceeding)


def comments_by_topic(application: Application, proceeding: Proceeding) -> dict[Topic | None, list[CaseEvent]]:
    """Each comment under every standard that it concerns, or under None if it concerns none."""
    logged: dict[Topic | None, list[CaseEvent]] = {}
    for comment in comments(application, proceeding):
        for topic in comment.topics or (None,):
            logged.setdefault(topic, []).append(comment)
    return logged


def deficiencies(proceeding: Proceeding) -> tuple[str, ...]:
    """What the applicant was told is missing and has not yet supplied, in the clerk's words."""
    return proceeding.current.deficiencies


def inspections(application: Application, proceeding: Proceeding | None = None) -> list[CaseEvent]:
    """The inspections, oldest first. Each has its `date`, `by` and, as `note`, what was found."""
    return _of_type("inspected", application, proceeding)


def particulars(event: CaseEvent) -> str:
    """All that an event says beyond its title, its date, its town or county and its note, in sentences."""
    concerns = listed([lower_first(COMMENT_TOPICS[topic]) for topic in event.topics]) or "no siting standard"
    facts = (
        event.until and f"The new last day is {long_date(event.until)}",
        event.approved_au is not None and f"It authorizes {number(event.approved_au, 4)} animal units",
        event.outcome and f"The {_RULED_ON.get(event.outcome, 'decision')} was {event.outcome}",
        event.structure and f"The structure is {event.structure}",
        ", ".join(filter(None, [event.time and f"At {event.time}", event.place])),
        event.deficiencies and f"Missing: {'; '.join(event.deficiencies)}",
        event.by and f"By {event.by}",
        event.type == "comment" and f"It concerns {concerns}",
    )
    return " ".join(sentence(fact) for fact in facts if isinstance(fact, str) and fact)


def in_full(event: CaseEvent) -> str:
    """An event without its date, in sentences."""
    title = event.title + f" ({event.authority})" * bool(event.authority)
    return " ".join(filter(None, [f"{title}.", particulars(event), event.note]))


def correction_in_words(correction: Correction) -> str:
    """What an entry said, what became of it, and who changed it when and why."""
    was, now = correction.was, correction.now
    how = ["Corrected" if now else "Removed", f"on {long_date(correction.on)}" if correction.on else ""]
    told = [
        " ".join(filter(None, [*how, correction.by and f"by {correction.by}"])),
        correction.why,
        f"It read: {long_date(was.date)}, {in_full(was)}",
        f"It was changed to: {long_date(now.date)}, {in_full(now)}" if now else "",
    ]
    return " ".join(sentence(each) for each in told if each)


def _of_type(type_: str, application: Application, proceeding: Proceeding | None) -> list[CaseEvent]:
    ordinance = proceeding.ordinance if proceeding else None
    return [e for _, e in timeline(application.events) if e.type == type_ and is_for(e.authority, ordinance)]
