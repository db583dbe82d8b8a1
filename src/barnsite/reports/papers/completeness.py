"""The letter that tells an applicant that the application is complete, or what it lacks."""

from collections.abc import Iterator

from barnsite.core.facts import known_or
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.letters import Sender, due, from_each, under
from barnsite.reports.papers.parts import bases_of, doubts, or_blank, said
from barnsite.reports.papers.questions import Questions
from barnsite.reports.papers.tree import Block, Heading, Items, NewPage, Paper, Paragraph, Room, Strong, Text, Title
from barnsite.siting.case.completeness import Completeness, completeness

_TITLES = {
    True: "Your application is complete",
    False: "Your application is incomplete",
    None: "Whether your application is complete",
}


def paper(dossier: Dossier) -> Paper:
    blocks = from_each(dossier, _letter)
    return Paper(f"Completeness of the application: {dossier.review.title}", blocks, dossier.stamp, letters=True)


def _letter(sender: Sender) -> Iterator[Block]:
    """What the town or county has already declared outranks what barnsite finds."""
    application = sender.dossier.application
    found = completeness(application, sender.dossier.review.but(findings=tuple(sender.findings)))
    declared, latest = sender.day_of("declared_complete"), sender.round.last("found_incomplete", "supplemented")
    refused = latest.date if latest and latest.type == "found_incomplete" else None
    complete = True if declared or sender.day_of("found_complete") else False if refused else found.complete
    received = or_blank(sender.day_of("received") or known_or(application.filed_on, None), "date")
    opening = "We received your application on ", received, ", and have checked it under ch. ATCP 51, Wis. Adm. Code. "
    yield sender.letterhead(_TITLES[complete])
    yield from sender.heading(declared if complete else refused, application.applicant)
    if complete is None:
        yield Paragraph((opening, "We find that:"), introduces=True)
        yield Items([("It is complete. ", _decision_due(sender)), "It is incomplete, for the reasons below."], "box")
    else:
        yield Paragraph((opening, Strong("It is complete." if complete else "It is not yet complete.")))
    yield from _what_follows(sender) if complete else _deficiencies(sender, found)
    yield Paragraph("This letter does not decide whether the facility meets the standards, and it approves nothing.")
    yield Paragraph("Sincerely,", introduces=True)
    yield sender.signature()
    if not complete:
        yield from doubts(bases_of((*found.missing, *found.contradictions)))
    yield from _for_the_clerk(found, complete, Questions(application))


def _decision_due(sender: Sender) -> Text:
    usual = "A decision is normally due within ", sender.period("decision_days"), " after this notice"
    deadline = (day := sender.day_of("declared_complete")) and sender.deadline("decision", day)
    return usual, (", that is by ", due(deadline)) if deadline else "", under("ATCP 51 App. A"), "."


def _what_follows(sender: Sender) -> Iterator[Block]:
    hearing = sender.notice.hearing
    yield Heading("What happens next")
    yield Items(
        [
            "We will mail a notice to the owners of the adjacent parcels. Anyone may read the application and comment.",
            f"A hearing is set for {hearing}." if hearing else "If a hearing is held, we will tell you when and where.",
            (_decision_due(sender), " If we need longer, we will tell you in writing."),
            ("The decision will be in writing, with findings of fact", under("ATCP 51.34(3)"), "."),
        ]
    )


def _deficiencies(sender: Sender, found: Completeness) -> Iterator[Block]:
    if found.missing:
        yield Heading("What to supply")
        yield Items([said(finding) for finding in found.missing], "number")
    if found.contradictions:
        yield Heading("What to correct or explain")
        yield Items([said(finding) for finding in found.contradictions], "number", len(found.missing) + 1)
    if not (found.missing or found.contradictions):
        yield Room("What to supply or correct", 5)
    yield Paragraph(
        (
            "Please send anything that is listed here to the address above. We will tell you in writing once the "
            "application is complete. The ",
            sender.period("decision_days"),
            " for a decision start with that notice.",
        )
    )


def _for_the_clerk(found: Completeness, complete: bool | None, questions: Questions) -> Iterator[Block]:
    flaws = (*found.missing, *found.contradictions) if complete else ()
    if not (flaws or found.unchecked):
        return
    yield NewPage()
    yield Title("Before the letter goes out", "For the clerk. Do not send this page.")
    if flaws:
        yield Paragraph("The case's events call the application complete, but the review finds that:", introduces=True)
        yield Items([said(finding) for finding in flaws])
        yield from doubts(bases_of(flaws))
    if found.unchecked:
        yield Paragraph("These questions are still unanswered. Check each against the application.", introduces=True)
        yield Items([(questions.about(need), need.label) for need in found.unchecked], "box")
