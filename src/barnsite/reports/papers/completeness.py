"""The letter that tells an applicant that the application is complete, or what it lacks."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from barnsite.core.findings import Finding
from barnsite.core.messages import say
from barnsite.core.words import counted, sentence
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.letters import Sender, apart, dated, deadline_points, decision_day, senders, under
from barnsite.reports.papers.outgoing import Outgoing, recalled
from barnsite.reports.papers.parts import cited
from barnsite.reports.papers.tree import Blank, Block, Heading, Items, Paper, Paragraph, Strong, Text
from barnsite.siting.case.completeness import Completeness, completeness
from barnsite.siting.case.dates import filing_remarks
from barnsite.siting.case.deadline import Deadline
from barnsite.siting.case.happenings import deficiencies
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.case import CaseEvent
from barnsite.siting.documents.proceedings import COMPLETENESS_STEPS

_TITLES = {
    True: "Your application is complete",
    False: "Your application is incomplete",
    None: "Whether your application is complete",
}
_QUESTIONS_SHOWN = 3
_ANSWERS = {"found_complete": True, "declared_complete": True, "found_incomplete": False}


def paper(dossier: Dossier) -> Paper:
    return outgoing(dossier).draft


def outgoing(dossier: Dossier) -> Outgoing:
    letters = [_Letter(sender) for sender in senders(dossier)]
    return Outgoing.of(
        f"Completeness of the application: {dossier.review.title}",
        dossier.stamp,
        apart(letter.blocks() for letter in letters),
        (point for letter in letters for point in letter.points()),
    )


@dataclass(frozen=True)
class _Letter:
    sender: Sender

    @cached_property
    def found(self) -> Completeness:
        dossier = self.sender.dossier
        return completeness(dossier.application, dossier.review, self.sender.proceeding)

    @cached_property
    def latest(self) -> CaseEvent | None:
        return self.sender.round.last("declared_complete") or self.sender.latest(*COMPLETENESS_STEPS)

    @property
    def complete(self) -> bool | None:
        """What the town or county has said outranks what barnsite finds."""
        return _ANSWERS.get(self.latest.type if self.latest else "", self.found.complete)

    @property
    def day(self) -> date | None:
        is_sent = self.latest and self.latest.type in ("declared_complete", "found_incomplete")
        return self.latest.date if self.latest and is_sent else None

    @cached_property
    def deadline(self) -> Deadline | None:
        return self.sender.deadline("decision", self.day) if self.complete and self.day else None

    def blocks(self) -> Iterator[Block]:
        sender, application = self.sender, self.sender.dossier.application
        received = dated(sender.filed_on, "date of receipt")
        opening = (
            "We received your application on ",
            received,
            ", and have checked it under ch. ATCP 51, Wis. Adm. Code. ",
        )
        address = application.applicant.address or Blank("applicant's address", 40, "applicant.address")
        yield sender.letterhead(_TITLES[self.complete])
        yield from sender.heading(self.day, sender.applicant, application.applicant.title, address)
        if self.complete is None:
            yield Paragraph((opening, "We find that:"), introduces=True)
            yield Items([("It is complete. ", self._decision()), "It is incomplete, for the reasons below."], "box")
        else:
            yield Paragraph((opening, Strong("It is complete." if self.complete else "It is not yet complete.")))
        yield from self._what_follows() if self.complete else self._deficiencies()
        yield Paragraph(
            "This letter does not decide whether the facility meets the standards, and it approves nothing."
        )
        yield Paragraph("Sincerely,", introduces=True)
        yield sender.signature()

    def _decision(self) -> Text:
        usual = "A decision is normally due within ", self.sender.period("decision_days"), " after this notice"
        return usual, under("ATCP 51 App. A"), ".", decision_day(self.deadline)

    def _what_follows(self) -> Iterator[Block]:
        yield Heading("What happens next")
        yield Items(
            [
                "We will mail a notice to the owners of the adjacent parcels. Anyone may read the application and "
                "comment.",
                self.sender.hearing_as_of(self.day) or "If a hearing is held, we will tell you when and where.",
                (self._decision(), " If we need longer, we will tell you in writing."),
                ("The decision will be in writing, with findings of fact", under("ATCP 51.34(3)"), "."),
            ]
        )

    def _deficiencies(self) -> Iterator[Block]:
        """A finding that rests on recalled law is left to the clerk's sheet."""
        supply: list[Text] = [_asked(finding) for finding in self.found.missing if not finding.provisional]
        supply += map(sentence, deficiencies(self.sender.proceeding))
        correct = [_asked(finding) for finding in self.found.contradictions if not finding.provisional]
        if supply or not correct:
            yield Heading("What to supply")
            yield Items(supply or [Blank("what is missing", 70)], "number")
        if correct:
            yield Heading("What to correct or explain")
            yield Items(correct, "number", len(supply) + 1)
        yield Paragraph(
            (
                "Please send anything that is listed here to the address above. We will tell you in writing once the "
                "application is complete. The ",
                self.sender.period("decision_days"),
                " for a decision start with that notice.",
            )
        )

    def points(self) -> Iterator[str]:
        sender, found = self.sender, self.found
        for flaw in (*found.missing, *found.contradictions):
            if self.complete:
                yield "The letter calls the application complete, but the review says: " + flaw.message
            else:
                so = "The letter leaves it out. If you agree with it, list it among what is missing."
                yield from (flaw.message + " " + point for point in recalled("That", flaw.rests_on, so))
        if found.unchecked:
            questions = list(dict.fromkeys(need.label for need in found.unchecked))
            lead = counted(len(questions), "question is", "questions are") + " not answered on what was handed in."
            rest = ["The rest are under " + Application.mention("submitted") + "."] * (
                len(questions) > _QUESTIONS_SHOWN
            )
            yield say(lead, *questions[:_QUESTIONS_SHOWN], *rest, between=" ")
        if self.complete:
            yield from sender.hearing_points(self.day)
            yield from deadline_points("The day for the decision", self.deadline)
        yield from (remark.message for remark in filing_remarks(sender.dossier.application))


def _asked(finding: Finding) -> Text:
    """A finding as the town puts it to the applicant."""
    words = finding.message
    if doubt := finding.doubt:
        words = f"For the {doubt.id}, the application gives {doubt.stated}, and our check gives {doubt.found}."
    return words, " (", cited(finding), ")"
