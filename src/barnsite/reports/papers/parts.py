"""Pieces that several papers share: facts or their blanks, findings under their topics, and marks of doubt."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from barnsite.core.facts import Need, Nil, Unknown
from barnsite.core.findings import Basis, Finding, Outcome, Review, Working, distinct
from barnsite.core.words import listed, long_date, number
from barnsite.reports.outline import OUTCOME_WORDS, RECALLED_MEANS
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

OUTCOME_TONES: dict[Outcome, Tone] = {
    Outcome.FAILS: "bad",
    Outcome.NEEDS_FACTS: "open",
    Outcome.NEEDS_DECISION: "open",
    Outcome.MEETS: "good",
    Outcome.EXEMPT: "good",
    Outcome.NOT_APPLICABLE: "quiet",
}
PROVISIONAL = Strong(" (provisional)", "open")
_WARNINGS, _SHORT = 5, 45

_FIGURES = {
    "Animal units": ("ATCP 51.04",),
    "Approval": ("ATCP 51.02", "ATCP 51.06"),
    "Odor": ("ATCP 51.14",),
    "Maximum": ("ATCP 50.42",),
}
"""The paragraphs whose findings decide each main figure."""
_TOPICS = {
    "Size and need for approval": ("ATCP 51.01", "ATCP 51.02", "ATCP 51.04", "ATCP 51.06"),
    "Local standards": ("ATCP 51.10",),
    "Location of structures": ("ATCP 51.12",),
    "Odor": ("ATCP 51.14",),
    "Nutrient management": ("ATCP 51.16",),
    "Waste storage": ("ATCP 51.18",),
    "Runoff": ("ATCP 51.20",),
    "Application and fees": ("ATCP 51.30", "ATCP 51 App. A"),
    "Procedure and decision": ("ATCP 51.3", "ATCP 51 App. C", "Wis. Stat. 93.90"),
    "After approval": ("ATCP 51.08",),
    "Rates and maximum grant": ("ATCP 50.42", "ATCP 50.40(17)", "ATCP 50.08"),
    "Other assistance": ("ATCP 50.41",),
    "Payments": ("ATCP 50.40(11)", "ATCP 50.40(12)", "ATCP 50.40(13)"),
    "Contract and eligibility": ("ATCP 50.40", "ATCP 50.38"),
    "Reimbursement": ("ATCP 50.3",),
    "Practice standards": ("ATCP 50.6", "ATCP 50.7", "ATCP 50.8", "ATCP 50.9"),
    "Other provisions": ("",),
}


def or_blank(fact: object, prompt: str, width: int = 20) -> str | Blank:
    """A fact in words or, if the file lacks it, a blank."""
    if fact is None or fact == "" or isinstance(fact, Unknown):
        return Blank(prompt, width)
    return long_date(fact) if isinstance(fact, date) else "none" if isinstance(fact, Nil) else str(fact)


def bare_question(need: Need) -> str:
    """Without the hint on how to write its answer."""
    return "".join(need.question.partition("?")[:2])


def animal_units(review: Review) -> Text:
    if (units := review.figures["animal_units"]) is None:
        return Blank("number", 10), " animal units"
    return f"{number(units, 4)} animal units", _mark(review, "Animal units")


def highlights(review: Review, start: str = "") -> list[tuple[str, Text]]:
    """The review's main figures whose labels start so, each marked if it is provisional."""
    chosen = ((label, figure) for label, figure in review.highlights if label.startswith(start))
    return [
        (label, (Strong(figure) if len(figure) < _SHORT else figure, _mark(review, label))) for label, figure in chosen
    ]


def _mark(review: Review, label: str) -> Text:
    cites = next((cites for start, cites in _FIGURES.items() if label.startswith(start)), ())
    return PROVISIONAL if any(f.provisional and f.cite.startswith(cites) for f in review.findings) else ""


def cited(finding: Finding) -> Link:
    """Without the word by which barnsite tells apart the duties of one section, as in `ATCP 51.30, consistency`."""
    return Link(finding.cite if "App." in finding.cite else finding.cite.partition(",")[0], finding.url)


def worst(findings: Iterable[Finding]) -> Finding:
    """Among equals, a firm failure comes before a provisional one, and a provisional pass before a firm one."""
    return min(findings, key=lambda f: (f.settled, list(Outcome).index(f.outcome), f.provisional))


def by_topic(findings: Iterable[Finding]) -> dict[str, list[Finding]]:
    topics: dict[str, list[Finding]] = {topic: [] for topic in _TOPICS}
    for finding in findings:
        topics[next(topic for topic, cites in _TOPICS.items() if finding.cite.startswith(cites))].append(finding)
    return {topic: found for topic, found in topics.items() if found}


def result(finding: Finding, between: str = "\n") -> Text:
    outcome = Strong(OUTCOME_WORDS[finding.outcome], OUTCOME_TONES[finding.outcome])
    return (outcome, Strong(f"{between}provisional", "open")) if finding.provisional else outcome


def said(finding: Finding) -> Text:
    """A finding within running text, with its citation."""
    return finding.message, " (", cited(finding), ")", PROVISIONAL if finding.provisional else ""


def findings_table(findings: Iterable[Finding], readings: Sequence[str] = ()) -> Table:
    """What is unsettled comes first. A finding refers by number to those of `readings` that it turns on."""
    rows = []
    for finding in sorted(findings, key=lambda f: (f.settled, f.outcome.ok, f.outcome is Outcome.NOT_APPLICABLE)):
        numbers = [str(readings.index(reading) + 1) for reading in finding.readings if reading in readings]
        remarks = [*finding.advice, *([f"Reading {listed(numbers)}."] if numbers else [])]
        message = (_about(finding), finding.message, Aside("\n" + " ".join(remarks)) if remarks else "")
        rows.append((result(finding), message, cited(finding)))
    return Table([Column("Result", 16), Column("Finding", 64), Column("Rule", 20)], rows)


def _about(finding: Finding) -> Text:
    """A finding's authority and subject, where its message does not name them."""
    names = [name for name in (finding.authority, finding.subject) if name]
    unsaid = [name for name in names if name.casefold() not in finding.message.casefold()]
    return Strong(f"{', '.join(unsaid)}: ") if unsaid else ""


def working_blocks(working: Working) -> Iterator[Block]:
    yield Heading(f"{working.title} ({working.cite})", 2)
    yield Table.fitted(working.columns, working.rows)


def doubts(bases: Iterable[Basis], what: str = "What is marked provisional") -> Iterator[Block]:
    """Says which of the law behind a paper is only recalled."""
    if cites := list(dict.fromkeys(basis.cite for basis in distinct(bases) if not basis.firm)):
        yield Paragraph(Aside(f"{what} rests on law that is {RECALLED_MEANS}: {'; '.join(cites)}."))


def bases_of(findings: Iterable[Finding]) -> list[Basis]:
    return [basis for finding in findings for basis in finding.rests_on]


def warning(title: str, findings: Sequence[Finding]) -> Iterator[Block]:
    """The findings that somebody should see before a paper goes out, if there are any."""
    if findings:
        first = sorted(findings, key=lambda finding: list(Outcome).index(finding.outcome))[:_WARNINGS]
        lines = [(_about(f), said(f)) for f in first]
        rest = [f"The review shows {len(findings) - len(first):,} more."] if len(findings) > len(first) else []
        yield Callout(OUTCOME_TONES[first[0].outcome], title, joined([*lines, *rest], "\n"))


def joined(texts: Iterable[Text], between: str) -> Text:
    return tuple(part for text in texts for part in (between, text))[1:]
