"""The notice of the right to appeal a decision to the state's review board."""

from collections.abc import Iterator

from barnsite.core.findings import Basis
from barnsite.core.words import long_date
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.letters import Sender, due, from_each, under
from barnsite.reports.papers.parts import PROVISIONAL, doubts, or_blank
from barnsite.reports.papers.tree import Blank, Block, Facts, Paper, Paragraph, Strong, Text

_STATUTE = "Wis. Stat. 93.90(5)"


def paper(dossier: Dossier) -> Paper:
    return Paper(
        f"Notice of appeal rights: {dossier.review.title}", from_each(dossier, _notice), dossier.stamp, letters=True
    )


def _notice(sender: Sender) -> Iterator[Block]:
    application, decision = sender.dossier.application, sender.round.decision
    deadline = sender.deadline("appeal") if decision else None
    last_day = due(deadline)
    if deadline and deadline.safe_day and deadline.safe_day != deadline.day:
        last_day = last_day, f". To be safe, file by {long_date(deadline.safe_day)}."
    yield sender.letterhead("Notice of appeal rights")
    yield Facts(
        [
            ("Facility", or_blank(application.name, "name", 50)),
            ("Applicant", or_blank(application.applicant.name, "name", 50)),
            ("Location", or_blank(application.location, "address or description", 50)),
            ("Decision", decision.title if decision else Blank("approved or denied")),
            ("Date of the decision", or_blank(decision and decision.date, "date")),
            ("Last day to appeal", last_day),
        ]
    )
    yield from rights(sender)
    yield sender.signature()
    yield from doubts([court_appeal(sender), *(deadline.rests_on if deadline else ())])


def court_appeal(sender: Sender) -> Basis:
    return sender.dossier.farm.law.provision(f"{_STATUTE}, circuit court")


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
            "the decision if the challenge is valid. Its decision may be appealed to circuit court",
            ("" if court_appeal(sender).firm else PROVISIONAL, "."),
        ),
    }
    for lead, text in paragraphs.items():
        yield Paragraph((Strong(f"{lead}. "), text))
