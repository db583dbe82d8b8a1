"""Two pages for the board: what is proposed, what is only claimed, what it may weigh, what to ask, and the comments."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from barnsite.core.facts import known_or
from barnsite.core.findings import STANDARDS, Evidence, Finding, Outcome, Topic
from barnsite.core.words import counted, listed, long_date, lower_first, upper_first
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.letters import Sender, due, from_each, under
from barnsite.reports.papers.parts import (
    by_topic,
    cut_short,
    doubts_table,
    result_on,
    said,
    size_applied_for,
    verdict_callout,
)
from barnsite.reports.papers.pdf import pdf_bytes
from barnsite.reports.papers.proposal import proposal, stated_units
from barnsite.reports.papers.questions import Questions
from barnsite.reports.papers.tree import (
    Aside,
    Block,
    Column,
    Facts,
    Figure,
    Heading,
    Items,
    Paper,
    Paragraph,
    Strong,
    Table,
    Text,
    Title,
)
from barnsite.reports.review.outline import RECALLED_MEANS, TOPIC_WORDS, Outline
from barnsite.siting.case.happenings import comments, standing
from barnsite.siting.documents.case import CaseEvent
from barnsite.siting.documents.proceedings import ENDINGS

_PAGES = 2
_LIST_LENGTHS = (8, 5, 3, 2, 1)
"""The brief is tried with each of these as the length of its lists, until it fits its pages."""
_EVIDENCE = {
    "Measured by barnsite": Evidence.MEASURED,
    "Computed by barnsite": Evidence.COMPUTED,
    "Applicant's word only": Evidence.STATED,
    "Signed certification": Evidence.CERTIFIED,
}
_INCORPORATION = "ATCP 51.10(2)"


def paper(dossier: Dossier) -> Paper:
    return _paper(dossier, from_each(dossier, _fitted))


def _paper(dossier: Dossier, blocks: Sequence[Block]) -> Paper:
    return Paper(f"Brief for the board: {dossier.review.title}", blocks, dossier.stamp)


def _fitted(sender: Sender) -> list[Block]:
    """No doubt is ever left out to save room, so a case with very many runs longer."""
    for most in _LIST_LENGTHS:
        blocks = list(_brief(sender, most))
        printed = pdf_bytes(_paper(sender.dossier, blocks), sender.dossier.review.as_of)
        if len(re.findall(rb"/Type\s*/Page\b", printed)) <= _PAGES:
            break
    return blocks


def _brief(sender: Sender, most: int) -> Iterator[Block]:
    dossier, ordinance = sender.dossier, sender.proceeding.ordinance
    outline = Outline.of(dossier.review.but(findings=tuple(sender.findings)))
    board = " · ".join(filter(None, [sender.label, ordinance.decided_by if ordinance else ""]))
    yield Title(dossier.review.title, "Brief for the board" + f" · {board}" * bool(board), _dates(sender))
    yield verdict_callout(Outline.of(dossier.review), "barnsite's review: ")
    yield from sender.others_warning()
    if outline.doubts:
        yield doubts_table(outline.doubts, 60 + 50 * most)
    size = size_applied_for(dossier.review, stated_units(dossier.application))
    yield Facts([("Size applied for", size), *proposal(dossier.application)])
    yield from _map(dossier, height=130 + 4 * most)
    yield from _evidence(outline, sender.unmet_elsewhere)
    yield from _grounds(sender)
    yield from _questions(sender, outline, most + 1)
    yield from _comments(comments(dossier.application, sender.proceeding), most)
    is_marked = outline.recalled or ((deadline := sender.deadline("decision")) and deadline.provisional)
    recalled = f" What is marked provisional rests on law that is {RECALLED_MEANS}." * bool(is_marked)
    yield Paragraph(
        Aside(f"This brief decides nothing and is not legal advice. The review has every finding.{recalled}")
    )


def _dates(sender: Sender) -> Text:
    hearing, deadline, so_far = sender.hearing, sender.deadline("decision"), sender.so_far
    place = known_or(sender.dossier.application.location, "")
    days: list[Text] = [place, f"Hearing: {hearing.words}" if hearing else "No hearing is recorded"]
    days.append(standing(so_far.proceeding).removesuffix("."))
    if deadline and not so_far.round.last(*ENDINGS):
        safe = deadline.safe_day if deadline.safe_day != deadline.day else None
        days.append(("Decide by ", due(deadline), f", or to be safe by {long_date(safe)}" if safe else ""))
    return tuple(part for each in filter(None, days) for part in (" · ", each))[1:]


def _map(dossier: Dossier, height: float) -> Iterator[Block]:
    if not (dossier.site and dossier.measured and (dossier.site.footprints or dossier.site.holding)):
        yield Paragraph(Aside("There is no map, since the application has no drawing. No distance could be checked."))
        return
    from barnsite.reports.maps.drawing import svg_of
    from barnsite.reports.papers.map_pages import small_site_map

    small = replace(small_site_map(dossier, dossier.site, dossier.measured), height=height)
    yield Figure(svg_of(small), small.alt)


def _evidence(outline: Outline, elsewhere: Sequence[Finding]) -> Iterator[Block]:
    findings = [f for f in (*outline.review.findings, *elsewhere) if f.outcome is not Outcome.NOT_APPLICABLE]
    rows = [
        (TOPIC_WORDS[topic], result_on(topic, findings), *(_count(found, evidence) for evidence in _EVIDENCE.values()))
        for topic, found in by_topic(findings).items()
        if topic in STANDARDS
    ]
    yield Heading("What barnsite checked, and what is only the applicant's word")
    counts = (Column(name, 12, figures=True) for name in _EVIDENCE)
    yield Table([Column("Findings on", 28), Column("Result", 24), *counts], rows)
    if outline.doubts:
        yield Paragraph(Aside("These results take the application's herd, sizes and scores as they are given."))


def _count(findings: Sequence[Finding], evidence: Evidence) -> str:
    """A finding that still waits for its facts rests on nothing yet."""
    count = sum(finding.evidence is evidence and finding.outcome is not Outcome.NEEDS_FACTS for finding in findings)
    return f"{count:,}" if count else ""


def _grounds(sender: Sender) -> Iterator[Block]:
    credibility = sender.dossier.farm.law.provision("ATCP 51.34(2), credibility")
    may: list[Text] = [
        ("Whether the application credibly shows that each standard is met or does not apply", under("ATCP 51.34(1)")),
        ("Clear and convincing information in the record that a standard is not met", under("ATCP 51.34(2)")),
        (f"Credibility. {credibility.summary} ", Aside(f"({credibility.source}; {credibility.grade} source)")),
        ("Zoning, and shoreland, floodplain, erosion, stormwater and building codes", under("Wis. Stat. 93.90(3)(a)")),
    ]
    may_not: list[Text] = [
        (
            "Any ground that the statute does not list, such as traffic, property values or how many people object",
            under("Wis. Stat. 93.90(3)(a)"),
        ),
        (
            "A stricter local standard, unless it was enacted before the filing, with findings that show a need for "
            "it to protect health or safety",
            under("ATCP 51.10(3)"),
        ),
        (
            "The lack of information that the state's form does not ask for, except on such a standard",
            under("ATCP 51.30(2)"),
        ),
    ]
    yield Heading("What the board may and may not consider")
    if outcome := next((f.outcome for f in sender.findings if f.cite == _INCORPORATION), None):
        warnings = {
            Outcome.NOT_APPLICABLE: "The board may not deny, since the ordinance lacks the state's standards",
            Outcome.NEEDS_FACTS: "The board may deny only if the ordinance has the state's standards. Check that",
        }
        if outcome in warnings:
            yield Paragraph((Strong(warnings[outcome], "bad"), under(_INCORPORATION), "."), introduces=True)
    rows = [*zip_longest(may, may_not, fillvalue="")]
    yield Table([Column("It may consider"), Column("It may not deny for")], rows)


def _questions(sender: Sender, outline: Outline, most: int) -> Iterator[Block]:
    asked = list(_to_ask(outline, Questions(sender.dossier.loaded.document)))
    shown = asked[:most]
    yield Heading("Questions to ask at the hearing")
    yield Items([*shown] or ["Has anything changed since the application was filed?"], "number")
    if len(asked) > len(shown):
        yield Paragraph(Aside(f"These are the first {len(shown)} of {len(asked):,}. The review has the rest."))


def _to_ask(outline: Outline, questions: Questions) -> Iterator[Text]:
    """The most pressing first."""
    for finding, doubt in outline.doubts:
        asked = "What in the record supports it?" if doubt.explanation else "What accounts for the gap?"
        yield finding.message, " ", Strong(asked)
    for finding in outline.failures:
        yield said(finding), " ", Strong("How will this be corrected?")
    for finding in (finding for finding in outline.decisions if finding.topic in STANDARDS):
        yield said(finding), " ", Strong("What evidence should the board decide this on?")
    claims = [f for f in outline.review.findings if f.outcome is Outcome.MEETS and f.evidence is Evidence.STATED]
    figures = by_topic([finding for finding in claims if finding.measured and finding.topic in STANDARDS]).values()
    on_their_word = Strong("This rests on the applicant's word. What supports it?")
    yield from ((said(found[0]), " ", on_their_word) for found in figures)
    for need, findings in outline.needs.items():
        if any(finding.topic in STANDARDS for finding in findings):
            yield questions.about(need), need.label
    yield from ((said(finding), " ", on_their_word) for found in figures for finding in found[1:])


def _comments(logged: Sequence[CaseEvent], most: int) -> Iterator[Block]:
    yield Heading("Comments logged so far")
    if not logged:
        yield Paragraph("None is logged.")
        return
    if len(logged) > most:
        about = [_standard(topic) for comment in logged for topic in comment.topics or (None,)]
        tally = listed(f"{about.count(words):,} on {lower_first(words)}" for words in dict.fromkeys(about))
        latest = "The latest is" if most == 1 else f"The latest {most} are"
        yield Paragraph(f"There are {counted(len(logged), 'comment')}: {tally}. {latest} below.", introduces=True)
    rows = [
        (
            (cut_short(comment.by, 40) or "Not named", Aside(f"\n{long_date(comment.date)}")),
            upper_first(listed(lower_first(_standard(topic)) for topic in comment.topics or (None,))),
            cut_short(" ".join(comment.note.split()), 100 + 25 * most),
        )
        for comment in logged[-most:]
    ]
    yield Table([Column("From", 22), Column("Concerns", 22), Column("What it says", 56)], rows)


def _standard(topic: Topic | None) -> str:
    return TOPIC_WORDS[topic] if topic else "No siting standard"
