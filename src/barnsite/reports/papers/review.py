"""The review of an application, an ordinance or a contract: a page of summary, the maps, the findings, the sources."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from math import ceil

from barnsite.core.facts import known_or
from barnsite.core.findings import Basis, Finding, Grade, Outcome, Review, Verdict
from barnsite.core.messages import in_words, say
from barnsite.core.words import counted, listed, long_date, sentence, upper_first
from barnsite.law.citations import printed_form, printed_order
from barnsite.reports.law.words import GRADE_MEANS
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.parts import (
    assumptions,
    by_topic,
    cut_short,
    doubts_table,
    findings_table,
    highlights,
    joined,
    overall,
    result,
    subject_words,
    verdict_callout,
    with_open_doubts,
    working_blocks,
)
from barnsite.reports.papers.proposal import proposal
from barnsite.reports.papers.questions import Questions
from barnsite.reports.papers.tree import (
    Aside,
    Block,
    Column,
    Facts,
    Figure,
    Heading,
    Items,
    Link,
    NewPage,
    Paper,
    Paragraph,
    Strong,
    Table,
    Text,
    Title,
    Tone,
)
from barnsite.reports.review.outline import (
    EVIDENCE_MEANS,
    RECALLED_MEANS,
    TOPIC_WORDS,
    Outline,
    left_out_in_words,
    used_whole,
)

_SUBJECTS = {
    "application": "Livestock facility siting review, ch. ATCP 51",
    "ordinance": "Review of a siting ordinance, ch. ATCP 51",
    "contract": "Review of a conservation contract, ch. ATCP 50",
}
_GRADE_TONES: dict[Grade, Tone] = {Grade.OFFICIAL: "good", Grade.SECONDARY: "quiet", Grade.RECALLED: "open"}
_TALLIES = {
    "Fail": (Outcome.FAILS,),
    "Open": (Outcome.NEEDS_FACTS, Outcome.NEEDS_DECISION),
    "Met or exempt": (Outcome.MEETS, Outcome.EXEMPT),
    "Do not apply": (Outcome.NOT_APPLICABLE,),
}
_SUMMARY_LINES, _LINE_LENGTH = 24, 68
"""The room on the first page for its figures, its topics and what needs attention, in lines of a table."""
_HEADINGS = 3
"""The lines that a table's heading and the heads of its columns take."""
_FAILURES_ASSURED = 2
_SUBJECT_LENGTH, _WHOLE_LINE = 24, 115
_MOST_DOUBTS, _LONGEST_EXPLANATION, _MOST_LEFT_OUT = 8, 240, 3


def paper(dossier: Dossier) -> Paper:
    review, outline = dossier.review, Outline.of(dossier.review)
    failures = sum(_height(finding) for finding in outline.failures[:_FAILURES_ASSURED])
    fits = not failures or failures + _HEADINGS <= _room(dossier, outline) - len(by_topic(review.findings))
    blocks = [
        *_summary(dossier, outline, with_glance=fits),
        *_maps(dossier),
        NewPage(),
        *(() if fits else _glance(review)),
        *_needs(outline, Questions(dossier.loaded.document)),
        *assumptions(review),
        *_findings(review),
        *_accounts(review),
        *_workings(dossier),
        *_sources(review),
    ]
    return Paper(f"Review: {review.title}", blocks, dossier.stamp)


def _summary(dossier: Dossier, outline: Outline, *, with_glance: bool) -> Iterator[Block]:
    """The table of topics gives up its place on the first page before the failures do."""
    review, topics = dossier.review, by_topic(dossier.review.findings)
    county = known_or(getattr(dossier.loaded.document, "county", None), None)
    days = f"As of {long_date(review.as_of)}, under the law of {long_date(review.law_date)}"
    yield Title(review.title, _SUBJECTS[review.kind], f"{county} County, Wisconsin · {days}" if county else days)
    yield verdict_callout(outline, large=True)
    doubted = outline.doubts[:_MOST_DOUBTS]
    if doubted:
        yield doubts_table(doubted, _LONGEST_EXPLANATION)
    if more := len(outline.doubts) - len(doubted):
        yield Paragraph(Strong(f"The findings show {counted(more, 'more figure')} in doubt.", "open"))
    proposed = list(proposal(dossier.application)) if review.kind == "application" else []
    if review.highlights:
        yield Facts([*proposed, *highlights(review.highlights)])
    yield from _attention(outline, _room(dossier, outline) + (-len(topics) if with_glance else _HEADINGS))
    if read := _read_in_brief(outline):
        yield Paragraph(Aside(read))
    if with_glance:
        yield from _glance(review)
    caution = "This review applies the rules to the facts as they were given. It is not a decision or legal advice."
    if review.verdict is Verdict.OPEN:
        caution += " Open means neither a pass nor a failure: something is not settled yet."
    if review.kind == "application" and dossier.site is None:
        caution += " There are no maps, since the application names no map layers."
    if outline.recalled:
        caution += f" A provisional finding rests on law that is {RECALLED_MEANS}; the sources say which."
    yield Paragraph(Aside(caution))


def _room(dossier: Dossier, outline: Outline) -> float:
    """The lines that the first page has left for its topics and for what needs attention."""
    proposed = proposal(dossier.application) if dossier.review.kind == "application" else ()
    figures = (*(words for _, words in proposed), *(highlight.words for highlight in dossier.review.highlights))
    read = ceil(len(in_words(_read_in_brief(outline))) / _WHOLE_LINE) * 0.7
    return _SUMMARY_LINES - sum(1 + len(figure) // _LINE_LENGTH for figure in figures) - _doubts_height(outline) - read


def _glance(review: Review) -> Iterator[Block]:
    if topics := {topic: with_open_doubts(topic, review.findings) for topic in by_topic(review.findings)}:
        yield Heading("All findings at a glance")
        columns = [Column("Topic", 29), Column("Result", 25), *(Column(name, 12, figures=True) for name in _TALLIES)]
        yield Table(
            columns,
            [(TOPIC_WORDS[topic], result(overall(found), ", "), *_tally(found)) for topic, found in topics.items()],
        )


def _doubts_height(outline: Outline) -> float:
    cells = (
        (len(doubt.id) / 20, len(doubt.stated) / 20, len(doubt.found) / 24, len(told) / 38)
        for _, doubt in outline.doubts[:_MOST_DOUBTS]
        for told in [cut_short(doubt.explanation or "", _LONGEST_EXPLANATION)]
    )
    return sum(0.4 + 0.65 * max(2, ceil(max(lines))) for lines in cells) + 1.6 * bool(outline.doubts)


def _read_in_brief(outline: Outline) -> str:
    accounts, left_out = outline.review.accounts, outline.left_out
    if not left_out:
        return used_whole(accounts) if accounts else ""
    told = [say(source, ", left out: ", left_out_in_words(item)) for source, item in left_out[:_MOST_LEFT_OUT]]
    more = len(left_out) - len(told)
    rest = f"{counted(more, 'more omission')} and all that was used" if more else "all that was used"
    return say(*told, f"“What was read” lists {rest}.", between=" ")


def _accounts(review: Review) -> Iterator[Block]:
    if review.accounts:
        yield Heading("What was read")
        rows = [
            (
                account.source,
                f"{account.used:,} of {counted(account.given, account.noun)}",
                joined((upper_first(left_out_in_words(item)) for item in account.left_out), "\n") or "Nothing",
            )
            for account in review.accounts
        ]
        yield Table([Column("Source", 26), Column("Used", 20), Column("Left out, and why", 54)], rows)


def _tally(findings: list[Finding]) -> Iterator[str]:
    for outcomes in _TALLIES.values():
        count = sum(finding.outcome in outcomes for finding in findings)
        yield f"{count:,}" if count else ""


def _attention(outline: Outline, lines: float) -> Iterator[Block]:
    """As many of the unsettled findings, the worst first, as leave the summary one page long."""
    waiting = [finding for finding in outline.review.findings if finding.outcome is Outcome.NEEDS_FACTS]
    findings = [finding.but(advice=()) for finding in (*outline.failures, *outline.decisions, *waiting)]
    needed = accumulate(map(_height, findings))
    if shown := [finding for finding, total in zip(findings, needed, strict=True) if total <= lines - _HEADINGS]:
        whole = len(shown) == len(findings)
        yield Heading("What needs attention" + ("" if whole else f": the first {len(shown)} of {len(findings):,}"))
        yield findings_table(shown)


def _height(finding: Finding) -> float:
    """About how tall a finding's row is, in the summary's lines: its padding, and the lines of its tallest cell."""
    message = 1 + len(in_words(finding.message)) // _LINE_LENGTH
    rule = 1 + ceil(len(subject_words(finding)) / _SUBJECT_LENGTH)
    return 0.4 + 0.65 * max(message, rule, 1 + (finding.provisional or finding.assumed))


def _maps(dossier: Dossier) -> Iterator[Block]:
    if dossier.site and dossier.measured:
        from barnsite.reports.papers.map_pages import map_pages, spreading_pages
        from barnsite.reports.papers.plan_page import plan_pages

        yield from map_pages(dossier, dossier.site, dossier.measured)
        yield from plan_pages(dossier, dossier.site)
        yield from spreading_pages(dossier)


def _needs(outline: Outline, questions: Questions) -> Iterator[Block]:
    if outline.needs:
        yield Heading("Facts still needed")
        rows = [
            ((questions.about(need), need.question), listed(dict.fromkeys(printed_form(f.cite) for f in findings)))
            for need, findings in outline.needs.items()
        ]
        yield Table([Column("Question", 70), Column("Bears on", 30)], rows)


def _findings(review: Review) -> Iterator[Block]:
    readings = list(dict.fromkeys(reading for finding in review.findings for reading in finding.readings))
    yield Heading("Findings")
    if review.findings:
        meanings = listed((f"{evidence} ({means})" for evidence, means in EVIDENCE_MEANS.items()), "or")
        yield Paragraph(Aside(f"Under each result is its evidence: {meanings}."), introduces=True)
    for topic, findings in by_topic(review.findings).items():
        yield Heading(TOPIC_WORDS[topic], 2)
        yield findings_table(findings, readings, evidence=True)
    if readings:
        yield Heading("Readings")
        yield Paragraph("Where the law leaves room for doubt, barnsite reads it as follows:", introduces=True)
        yield Items(readings, "number")
    if review.notes:
        yield Heading("Notes")
        yield Items(
            [(note.message, Aside(f" ({printed_form(note.cite)})") if note.cite else "") for note in review.notes]
        )


def _workings(dossier: Dossier) -> Iterator[Block]:
    if dossier.review.workings:
        yield Heading("Arithmetic")
    for working in dossier.review.workings:
        yield from working_blocks(working)
        if working.id == "levels":
            from barnsite.reports.level_chart import level_charts

            yield from (Figure(*chart) for chart in level_charts(dossier.farm))


def _sources(review: Review) -> Iterator[Block]:
    sources = sorted(review.sources, key=lambda basis: (basis.firm, printed_order(basis.cite)))
    counts = Counter(basis.grade for basis in sources)
    if sources:
        yield Heading("Sources and their grades")
        meanings = [f"{counts[grade]:,} {grade} ({GRADE_MEANS[grade]})" for grade in Grade if counts[grade]]
        text = f"The findings rest on {counted(len(sources), 'entry', 'entries')} of law: {listed(meanings)}."
        yield Paragraph(f"{text} Each is a paraphrase, and links to the law's own text.", introduces=True)
        yield Table([Column("Source", 21), Column("What it says", 67), Column("Grade", 12)], [*map(_source, sources)])


def _source(basis: Basis) -> tuple[Text, ...]:
    says: Text = sentence(f"{basis.summary}: {basis.shown}") if basis.shown else basis.summary
    if signature := basis.confirmed:
        verb = "Corrected" if signature.corrected else "Confirmed"
        says = says, Aside(f" {verb} against the printed law by {signature.by} on {long_date(signature.on)}.")
    grade = Strong("checked", "good") if basis.confirmed else Strong(basis.grade, _GRADE_TONES[basis.grade])
    return Link(basis.cite, basis.url), says, grade
