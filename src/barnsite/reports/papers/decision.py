"""Draft findings of fact and decision. barnsite proposes the facts, and leaves every judgment to the board."""

from collections.abc import Iterator
from itertools import takewhile

from barnsite.core.findings import Finding, Outcome, Topic
from barnsite.core.messages import say
from barnsite.core.words import long_date, sentence
from barnsite.reports.papers.appeal import rights
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.letters import Sender, from_each, under
from barnsite.reports.papers.parts import bases_of, by_topic, doubts, joined, or_blank, result, said, size_applied_for
from barnsite.reports.papers.proposal import stated_units
from barnsite.reports.papers.tree import (
    Aside,
    Blank,
    Block,
    Callout,
    Facts,
    Heading,
    Items,
    Paper,
    Paragraph,
    Room,
    Signatures,
    Strong,
    Text,
    Title,
)
from barnsite.reports.review.outline import TOPIC_WORDS
from barnsite.siting.case.conditions import subject_of
from barnsite.siting.case.happenings import comments_by_topic, in_full
from barnsite.siting.documents.case import EVENT_TITLES, CaseEvent
from barnsite.siting.documents.proceedings import ENDINGS, is_for

_INCORPORATION = "ATCP 51.10(2)"
_MET_OR_NOT = ("The application credibly shows that these standards are met, or do not apply.", "It does not.")
_JUDGMENTS = {
    Topic.SIZE: ("The facility needs approval.", "It does not."),
    Topic.LOCAL_STANDARDS: (),
    Topic.LOCATION: _MET_OR_NOT,
    Topic.ODOR: _MET_OR_NOT,
    Topic.NUTRIENTS: _MET_OR_NOT,
    Topic.STORAGE: _MET_OR_NOT,
    Topic.RUNOFF: _MET_OR_NOT,
    Topic.APPLICATION: ("The application is complete and consistent with itself.", "It is not."),
}
"""The topics on which a decision must make findings, and the board's choices on each."""
_DISCRETION = {"ATCP 51.14(4)": ("The board accepts this odor score, for the reasons written here.", "It does not.")}


def paper(dossier: Dossier) -> Paper:
    return Paper(
        f"Draft findings of fact and decision: {dossier.review.title}", from_each(dossier, _draft), dossier.stamp
    )


def _draft(sender: Sender) -> Iterator[Block]:
    application, ordinance = sender.dossier.application, sender.proceeding.ordinance
    board = or_blank(ordinance and ordinance.decided_by, "board or committee", 24)
    conditions = {subject_of(position) for position in range(len(application.conditions))}
    bearing = (f for f in sender.findings if f.outcome is not Outcome.NOT_APPLICABLE or f.cite == _INCORPORATION)
    facts = [finding for finding in bearing if finding.subject not in conditions]
    topics = {topic: findings for topic, findings in by_topic(facts).items() if topic in _JUDGMENTS}
    yield Title(
        "Findings of fact and decision",
        (sender.name, " · ", board),
        "Draft. It decides nothing until the board has made its own findings, marked its choices and signed.",
    )
    yield from _warnings(sender)
    yield from sender.others_warning()
    yield Facts(
        [
            (
                "Facility",
                (
                    or_blank(application.name, "name", 50),
                    f", case {application.case_number}" * bool(application.case_number),
                ),
            ),
            ("Applicant", or_blank(application.applicant.name, "name", 50)),
            ("Location", or_blank(application.location, "address or description", 50)),
            ("Size applied for", size_applied_for(sender.dossier.review, stated_units(application))),
            ("Ordinance", or_blank(ordinance and ordinance.title, "title and number", 50)),
        ]
    )
    yield from _findings(sender, topics)
    yield from _conclusions(sender)
    yield from _conditions(sender)
    yield from _adoption(board)
    yield Heading("Notice of appeal rights")
    yield from rights(sender)
    yield from _afterwards(sender)
    yield from doubts(bases_of(finding for findings in topics.values() for finding in findings))


def _incorporation(sender: Sender) -> Outcome | None:
    """`not_applicable` where the ordinance lacks the state standards, so that nothing may be denied."""
    return next((f.outcome for f in sender.findings if f.cite == _INCORPORATION), None)


def _warnings(sender: Sender) -> Iterator[Block]:
    rule = "Approval may be denied only under an ordinance that incorporates the state's standards and procedures"
    if _incorporation(sender) is Outcome.NOT_APPLICABLE:
        text = f"{rule}. This ordinance does not, so the board may not deny, whatever fails", under(_INCORPORATION), "."
        yield Callout("bad", "This application may not be denied", text)
    elif _incorporation(sender) is Outcome.NEEDS_FACTS:
        text = f"{rule}. The file does not say whether this one does", under(_INCORPORATION), "."
        yield Callout("open", "Check the ordinance before any denial", text)
    figures = sender.dossier.review.figures
    if figures["approval_required_by"].get(sender.label, figures["approval_required"]) is False:
        yield Callout(
            "open", "No decision may be needed", "On the facts given, the facility does not need this approval."
        )


def _findings(sender: Sender, topics: dict[Topic, list[Finding]]) -> Iterator[Block]:
    steps = _procedure(sender)
    yield Heading("Findings of fact")
    yield Heading("Procedure", 2)
    yield Items(steps, "number")
    yield Room("Other evidence in the record, and who gave it", 2)
    number, comments = len(steps) + 1, comments_by_topic(sender.dossier.application, sender.proceeding)
    for topic in (topic for topic in _JUDGMENTS if topic in topics or topic in comments):
        findings, heard = topics.get(topic, []), comments.get(topic, [])
        yield Heading(TOPIC_WORDS[topic], 2)
        yield Items([*map(_fact, findings), *map(_comment, heard)], "number", number)
        number += len(findings) + len(heard)
        is_doubted = any(finding.doubt and finding.concerns(topic) for finding in sender.findings)
        is_unmet_elsewhere = any(finding.concerns(topic) for finding in sender.unmet_elsewhere)
        settled = not (heard or is_doubted or is_unmet_elsewhere) and all(finding.settled for finding in findings)
        discretion = [_DISCRETION[finding.cite] for finding in findings if finding.cite in _DISCRETION]
        if (choices := discretion[0] if discretion else _JUDGMENTS[topic]) or not settled:
            prompt = "The board's finding, with its reasons and evidence" + ", and its answer to the comments" * bool(
                heard
            )
            yield Room(prompt, 1 if settled else 3, choices)
    if others := comments.get(None):
        yield Heading("Comments that concern no siting standard", 2)
        yield Items([_comment(comment) for comment in others], "number", number)
        limit = "Approval may be denied only on a ground that the statute lists"
        yield Paragraph((limit, under("Wis. Stat. 93.90(3)(a)"), "."), introduces=True)
        yield Room("The board's answer to these comments", 2)
    yield from _credibility(sender)


def _comment(comment: CaseEvent) -> Text:
    return f"On {long_date(comment.date)}, {comment.by or 'a member of the public'} commented: {sentence(comment.note)}"


def _credibility(sender: Sender) -> Iterator[Block]:
    ledgeview = sender.dossier.farm.law.provision("ATCP 51.34(2), credibility")
    yield Heading("Credibility", 2)
    yield Paragraph(f"{ledgeview.summary} See {ledgeview.source}.", introduces=True)
    for finding in sender.findings:
        if doubt := finding.doubt:
            gap = f"For the {doubt.id}, the application gives {doubt.stated}, and the review gives {doubt.found}. "
            explained = f"The explanation on record is: {doubt.explanation}" if doubt.explanation else ""
            yield Paragraph((gap, explained or Strong("No explanation is on record.", "open")))
    choices = ("The board finds the application credible.", "It does not.")
    yield Room("The board's finding, with the evidence in the record on which it rests", 4, choices)


def _procedure(sender: Sender) -> list[Text]:
    """What led up to this decision, with a blank for each step that must have happened and is not recorded."""
    *earlier, current = [round_.events for round_ in sender.proceeding.rounds] or [[]]
    events = [event for round_ in earlier for event in round_]
    events += takewhile(lambda event: event.type not in ENDINGS, current)
    steps: list[Text] = [f"{long_date(event.date)}: {in_full(event.but(authority=''))}" for event in events]
    recorded = {event.type for event in events}
    lacking = [kind for kind in ("received", "declared_complete", "neighbors_notified") if kind not in recorded]
    days = {"received": sender.filed_on}
    return [*steps, *((or_blank(days.get(kind), "date"), f": {EVENT_TITLES[kind]}.") for kind in lacking)]


def _fact(finding: Finding) -> Text:
    if finding.doubt:
        return said(finding), Aside("  See Credibility, below.")
    if finding.outcome.ok:
        return said(finding), Aside(say("", *finding.advice, between=" ")) if finding.advice else ""
    return said(finding), Aside("  By the review: "), result(finding.but(rests_on=()))


def _conclusions(sender: Sender) -> Iterator[Block]:
    approval = (
        (
            Strong("Approved"),
            ", for at most ",
            Blank("number", 10),
            " animal units. The application meets s. ATCP 51.30 ",
        ),
        ("and credibly shows that each standard is met or does not apply", under("ATCP 51.34(1)"), "."),
    )
    grounds = (
        "The application does not meet s. ATCP 51.30, or does not credibly show that these standards are met: ",
        "Other clear and convincing information in the record shows that these standards are not met: ",
    )
    denials: list[Text] = [
        *(
            (Strong("Denied"), ". ", ground, Blank("standards and findings", 30), under("ATCP 51.34(2)"))
            for ground in grounds
        ),
        (
            Strong("Denied"),
            ", on this other ground that the statute allows: ",
            Blank("ground", 30),
            under("Wis. Stat. 93.90(3)(a)"),
        ),
    ]
    yield Heading("Decision")
    yield Paragraph("On these findings and the whole record, the application is:", introduces=True)
    if _incorporation(sender) is Outcome.NOT_APPLICABLE:
        barred = (
            Strong("Approved"),
            ", for at most ",
            Blank("number", 10),
            " animal units, since it may not be denied",
            under(_INCORPORATION),
            ".",
        )
        yield Items([approval, barred], "box")
    else:
        yield Items([approval, *denials], "box")


def _conditions(sender: Sender) -> Iterator[Block]:
    items: list[Text] = []
    flagged = []
    for position, condition in enumerate(sender.dossier.application.conditions):
        if is_for(condition.authority, sender.proceeding.ordinance):
            found = [finding for finding in sender.findings if finding.subject == subject_of(position)]
            doubtful = [finding for finding in found if not finding.settled]
            flagged += doubtful
            basis = f" ({condition.rests_on})" if isinstance(condition.rests_on, str) else ""
            items.append((condition.text, Aside(basis), Strong("  See the warning below.", "open") if doubtful else ""))
    yield Heading("Conditions of an approval")
    yield Paragraph(
        ("The facility must comply with the state's siting standards", under("Wis. Stat. 93.90(3)(ae)"), ".")
    )
    if items:
        yield Paragraph("The board also adopts the conditions that it has marked:", introduces=True)
        yield Items(items, "box")
    if flagged:
        text = joined([*map(said, flagged), *dict.fromkeys(advice for f in flagged for advice in f.advice)], "\n")
        yield Callout("open", "A condition must rest on a state standard or a valid local one", text)
    yield Room("Other conditions, each with the standard that it rests on", 2)


def _adoption(board: Text) -> Iterator[Block]:
    vote = Blank("for", 7), " to ", Blank("against", 7)
    yield Heading("Adoption")
    yield Paragraph(("Adopted by the ", board, " on ", Blank("date"), " by a vote of ", vote, "."), introduces=True)
    yield Signatures(["Chair", "Attested by the clerk"])


def _afterwards(sender: Sender) -> Iterator[Block]:
    yield Heading("After the decision")
    yield Items(
        [
            (
                "If it is approved, the applicant gets a copy of the application marked “approved”",
                under("ATCP 51.34(3)"),
                ".",
            ),
            (
                "The clerk files the final application and the decision with DATCP within ",
                sender.period("department_filing_days"),
                under("ATCP 51.34(5)"),
                ".",
            ),
            (
                "An approval may be withdrawn unless populating and building begin within ",
                sender.period("start_years"),
                under("ATCP 51.08(2)"),
                ".",
            ),
        ]
    )
