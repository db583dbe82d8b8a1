"""The notice of the right to appeal a decision to the state's review board."""

from collections.abc import Iterator

from barnsite.core.words import long_date, number
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.letters import Sender, dated, deadline_points, from_each, senders, under
from barnsite.reports.papers.outgoing import Outgoing
from barnsite.reports.papers.tree import Blank, Block, Facts, Paper, Paragraph, Strong, Text
from barnsite.siting.case.happenings import since_the_decision
from barnsite.siting.documents.case import CaseEvent

_STATUTE = "Wis. Stat. 93.90(5)"


def paper(dossier: Dossier) -> Paper:
    return outgoing(dossier).draft


def outgoing(dossier: Dossier) -> Outgoing:
    points = (point for sender in senders(dossier) for point in _points(sender))
    return Outgoing.of(
        f"Notice of appeal rights: {dossier.review.title}", dossier.stamp, from_each(dossier, _notice), points
    )


def _notice(sender: Sender) -> Iterator[Block]:
    decided = sender.proceeding.decided
    decision, sent = decided.decision, decided.last("appeal_rights_sent")
    yield sender.letterhead("Notice of appeal rights")
    yield from sender.heading(sent.date if sent else None)
    yield Facts(
        [
            ("Applicant", sender.applicant),
            ("Location", sender.location),
            ("Decision", _outcome(decision, sender) if decision else Blank("approved or denied", 26, "events")),
            ("Date of the decision", dated(decision.date if decision else None, "date of the decision")),
            ("Last day to appeal", _last_day(sender)),
        ]
    )
    yield from rights(sender)
    yield sender.signature()


def _outcome(decision: CaseEvent, sender: Sender) -> str:
    units, since = decision.approved_au, since_the_decision(sender.proceeding)
    made = decision.title + ("" if units is None else f", for at most {number(units, 4)} animal units")
    return f"{made}. {since}" if since else made


def _last_day(sender: Sender) -> Text:
    deadline = sender.deadline("appeal")
    if not (deadline and deadline.day):
        if sender.proceeding.decided.is_open("local_appeal"):
            return sender.period("appeal_days"), " after the local appeal is concluded"
        return dated(None, "last day to appeal")
    day = ("We expect it to be " if deadline.provisional else "", Strong(long_date(deadline.day)))
    if deadline.safe_day and deadline.safe_day != deadline.day:
        return day, f". To be safe, file by {long_date(deadline.safe_day)}."
    return day


def _points(sender: Sender) -> Iterator[str]:
    deadline, sent = sender.deadline("appeal"), sender.day_of("appeal_rights_sent")
    if deadline and deadline.day and sent and sent > deadline.day:
        yield f"The time to appeal ended on {long_date(deadline.day)}, before the date of this notice."
    yield from deadline_points("The last day to appeal", deadline)


def who_may_appeal(sender: Sender) -> Text:
    return (
        ("The applicant, and anyone who lives or owns land within ", sender.period("appeal_distance")),
        " of the facility, may appeal the decision to the state's Livestock Facility Siting Review Board within ",
        (sender.period("appeal_days"), under(_STATUTE), "."),
    )


def rights(sender: Sender) -> Iterator[Block]:
    paragraphs: dict[str, Text] = {
        "Who may appeal": who_may_appeal(sender),
        "When": "The time runs from the decision or, if there is a local administrative appeal, from the end of that "
        "appeal. Ask the Department of Agriculture, Trade and Consumer Protection (DATCP) where and how to file.",
        "On what grounds": "That the state's siting standards were misapplied, or that the siting law was broken.",
        "What follows": (
            ("The review board decides on the record that ", sender.in_a_sentence, " certifies to it, and reverses "),
            "the decision if the challenge is valid. Its decision may be appealed to circuit court.",
        ),
    }
    for lead, text in paragraphs.items():
        yield Paragraph((Strong(f"{lead}. "), text))
