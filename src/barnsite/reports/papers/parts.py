"""Pieces that several papers share: facts or their blanks, findings under their topics, and marks of doubt."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal

from barnsite.core.facts import Nil, Unknown
from barnsite.core.findings import Basis, Doubt, Finding, Highlight, Outcome, Review, Topic, Verdict, Working, distinct
from barnsite.core.messages import say
from barnsite.core.words import listed, long_date, number, upper_first
from barnsite.law.citations import printed_form
from barnsite.reports.papers.tree import (
    Aside,
    Blank,
    Block,
    Callout,
    Column,
    Heading,
    Link,
    Paragraph,
    Strong,
    Table,
    Text,
    Tone,
)
from barnsite.reports.review.outline import (
    ASSUMED_MEANS,
    NO_EXPLANATION,
    OUTCOME_WORDS,
    RECALLED_MEANS,
    VERDICT_WORDS,
    Outline,
)

OUTCOME_TONES: dict[Outcome, Tone] = {
    Outcome.FAILS: "bad",
    Outcome.NEEDS_FACTS: "open",
    Outcome.NEEDS_DECISION: "open",
    Outcome.MEETS: "good",
    Outcome.EXEMPT: "good",
    Outcome.NOT_APPLICABLE: "quiet",
}
PROVISIONAL = Strong(" (provisional)", "open")
_MOST_WARNINGS = 5
_LONGEST_IN_BOLD = 45


def or_blank(fact: object, prompt: str, width: int = 20) -> str | Blank:
    """A fact in words or, if the file lacks it, a blank."""
    if fact is None or fact == "" or isinstance(fact, Unknown):
        return Blank(prompt, width)
    return long_date(fact) if isinstance(fact, date) else "none" if isinstance(fact, Nil) else str(fact)


def size_applied_for(review: Review, stated: Decimal | None) -> Text:
    """The applicant's own figure, with the herd's beside it where they differ."""
    if (units := review.figures["animal_units"]) is None:
        return Blank("number", 10) if stated is None else number(stated, 4), " animal units"
    of_the_herd = f"{number(units, 4)} animal units", *map(_provisional_mark, review.highlighted("animal_units"))
    if stated is None or stated == units:
        return of_the_herd
    return f"{number(stated, 4)} animal units. The herd that is listed comes to ", of_the_herd, "."


def highlights(figures: Iterable[Highlight]) -> list[tuple[str, Text]]:
    """Main figures under their labels, each marked if it is provisional."""
    return [
        (h.label, (Strong(h.words) if len(h.words) < _LONGEST_IN_BOLD else h.words, _provisional_mark(h)))
        for h in figures
    ]


def _provisional_mark(highlight: Highlight) -> Text:
    return PROVISIONAL if highlight.provisional else ""


def cited(finding: Finding) -> Link:
    return Link(printed_form(finding.cite), finding.url)


def worst(findings: Iterable[Finding]) -> Finding:
    """Among equals, a firm failure comes before a provisional one, and a provisional pass before a firm one."""
    return min(findings, key=lambda f: (f.settled, list(Outcome).index(f.outcome), f.provisional))


def overall(findings: Sequence[Finding]) -> Finding:
    """One result for a whole section. It meets if any part does, though a part that does not apply be provisional."""
    found = worst(findings)
    if not found.outcome.ok:
        return found
    outcome = min((f.outcome for f in findings), key=list(Outcome).index)
    return found.but(outcome=outcome, assumed=any(f.assumed for f in findings), rests_on=tuple(bases_of(findings)))


def with_open_doubts(topic: Topic, findings: Sequence[Finding]) -> list[Finding]:
    """Those on a topic, and the open doubts about its facts, which keep it from being shown as met."""
    return [f for f in findings if f.topic is topic or (topic in f.bears_on and not f.outcome.ok)]


def result_on(topic: Topic, findings: Sequence[Finding]) -> Text:
    return result(overall(with_open_doubts(topic, findings)), ", ")


def by_topic(findings: Sequence[Finding]) -> dict[Topic, list[Finding]]:
    return {topic: found for topic in Topic if (found := [f for f in findings if f.topic is topic])}


def result(finding: Finding, between: str = "\n") -> Text:
    outcome = Strong(OUTCOME_WORDS[finding.outcome], OUTCOME_TONES[finding.outcome])
    marks = ["provisional"] * finding.provisional + ["assumed"] * finding.assumed
    return (outcome, Strong(between + ", ".join(marks), "open")) if marks else outcome


def said(finding: Finding) -> Text:
    """A finding within running text, with its citation."""
    marks = PROVISIONAL if finding.provisional else "", Strong(" (assumed)", "open") if finding.assumed else ""
    return finding.message, " (", cited(finding), ")", *marks


def findings_table(findings: Iterable[Finding], readings: Sequence[str] = (), *, evidence: bool = False) -> Table:
    """What is unsettled comes first. A finding refers by number to those of `readings` that it turns on."""
    rows = []
    for finding in sorted(findings, key=lambda f: (f.settled, f.outcome.ok, f.outcome is Outcome.NOT_APPLICABLE)):
        numbers = [str(readings.index(reading) + 1) for reading in finding.readings if reading in readings]
        explanation = finding.doubt and finding.doubt.explanation
        remarks = [*([f"Explanation: {explanation}"] if explanation else []), *finding.advice]
        remarks += [f"Reading {listed(numbers)}."] if numbers else []
        message = finding.message, _beneath(say(*remarks, between=" "))
        outcome = result(finding), _beneath(finding.evidence if evidence else "")
        rows.append((outcome, message, (cited(finding), _beneath(subject_words(finding)))))
    first = Column("Result, evidence" if evidence else "Result", 17)
    return Table([first, Column("Finding", 62), Column("Rule, subject", 21)], rows)


def verdict_callout(outline: Outline, lead: str = "", *, large: bool = False) -> Callout:
    """A pass that rests on a doubted figure is not shown in green."""
    verdict = outline.review.verdict
    is_open = verdict is Verdict.OPEN or bool(outline.doubts)
    tone: Tone = "bad" if verdict is Verdict.FAILS else "open" if is_open else "good"
    text = upper_first(outline.summary), _beneath(outline.evidence if large else "")
    return Callout(tone, lead + VERDICT_WORDS[verdict], text, large)


def assumptions(review: Review) -> Iterator[Block]:
    """What is assumed of the ordinance, beside the questions that would replace it."""
    if review.assumptions:
        yield Heading("What is assumed, and the questions for the clerk")
        yield Paragraph(f"{ASSUMED_MEANS}. A result that rests on that is marked as assumed.", introduces=True)
        rows = [
            ((Strong(f"{each.authority}: ") if each.authority else "", each.words), each.question)
            for each in review.assumptions
        ]
        yield Table([Column("Assumed", 45), Column("Question for the clerk", 55)], rows)


def doubts_table(doubted: Iterable[tuple[Finding, Doubt]], longest: int | None = None) -> Table:
    """Each stated figure beside barnsite's own. An explanation of more than `longest` characters is cut short."""
    rows = [
        (
            (Strong(upper_first(doubt.id)), PROVISIONAL if finding.provisional else ""),
            doubt.stated,
            doubt.found,
            cut_short(doubt.explanation, longest) if doubt.explanation else Strong(NO_EXPLANATION, "open"),
        )
        for finding, doubt in doubted
    ]
    headings = {"Figure in doubt": 20, "Stated": 20, "barnsite's own": 24, "Explanation": 36}
    return Table([Column(heading, share) for heading, share in headings.items()], rows)


def cut_short(text: str, longest: int | None) -> str:
    """A user's own words, for a page that has little room."""
    return text if longest is None or len(text) <= longest else text[:longest].rsplit(" ", 1)[0] + " …"


def _beneath(text: str) -> Text:
    return Aside("\n" + text) if text else ""


def subject_words(finding: Finding) -> str:
    """Whose ordinance a finding is under, and which structure, practice or event it is about."""
    return say(*filter(None, (finding.authority, finding.subject)), between=", ")


def working_blocks(working: Working) -> Iterator[Block]:
    yield Heading(f"{working.title} ({working.cite})", 2)
    yield Table.fitted(working.columns, working.rows, working.total_rows)


def doubts(bases: Iterable[Basis], what: str = "What is marked provisional") -> Iterator[Block]:
    """Says which of the law behind a paper is only recalled."""
    if cites := list(dict.fromkeys(basis.cite for basis in distinct(bases) if not basis.firm)):
        yield Paragraph(Aside(f"{what} rests on law that is {RECALLED_MEANS}: {'; '.join(cites)}."))


def bases_of(findings: Iterable[Finding]) -> list[Basis]:
    return [basis for finding in findings for basis in finding.rests_on]


def warning(title: str, findings: Sequence[Finding]) -> Iterator[Block]:
    """The findings that somebody should see before a paper goes out, if there are any."""
    if findings:
        first = sorted(findings, key=lambda finding: list(Outcome).index(finding.outcome))[:_MOST_WARNINGS]
        lines = [(Strong(about + ": ") if (about := subject_words(f)) else "", said(f)) for f in first]
        rest = [f"The review shows {len(findings) - len(first):,} more."] if len(findings) > len(first) else []
        yield Callout(OUTCOME_TONES[first[0].outcome], title, joined([*lines, *rest], "\n"))


def joined(texts: Iterable[Text], between: str) -> Text:
    return tuple(part for text in texts for part in (between, text))[1:]
