"""A review as text: the verdict, what fails, what is still needed, and the rest if asked for."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from barnsite.core.accounts import InputAccount
from barnsite.core.findings import Assumption, Basis, Finding, Outcome, Review, Verdict, Working
from barnsite.core.words import counted, listed, long_date, upper_first
from barnsite.reports.review.outline import (
    ASSUMED_MEANS,
    EVIDENCE_MEANS,
    OUTCOME_WORDS,
    RECALLED_MEANS,
    VERDICT_WORDS,
    Outline,
    left_out_in_words,
    used_whole,
)
from barnsite.reports.terminal import Page

_CITES_SHOWN = 3
_COLORS = {Verdict.FAILS: "red", Verdict.OPEN: "yellow", Verdict.MEETS: "green", Verdict.NOT_REQUIRED: "green"}


def print_review(review: Review, file: str, *, everything: bool = False) -> None:
    page, outline = Page(), Outline.of(review)
    color = _COLORS[review.verdict]
    page.line(Text.assemble((VERDICT_WORDS[review.verdict].upper(), f"bold {color}"), "  ", (review.title, "bold")))
    page.line(outline.summary)
    page.line(f"{file}, as of {review.as_of}, under the law of {review.law_date}", style="dim")
    if outline.evidence:
        page.line(outline.evidence)
    _doubts(page, outline)
    if review.highlights:
        page.line()
        page.pairs((highlight.label, highlight.words) for highlight in review.highlights)
    _findings(page, "Fails", "red", outline.failures, everything)
    _findings(page, "Fails, unless a missing fact excuses it", "yellow", outline.at_risk, everything)
    _findings(page, "Needs a decision", "yellow", outline.decisions, everything)
    _accounts(page, review.accounts, everything)
    _needs(page, outline)
    print_assumptions(page, review.assumptions)
    provisional = [finding for finding in outline.provisional if finding.provisional]
    _findings(page, "Provisional", "yellow", provisional, everything)
    _grades(page, outline)
    if review.notes:
        page.heading("Notes")
    for note in review.notes:
        page.line(f"{note.message} ({note.cite})" if note.cite else note.message, indent=2)
    met = [finding for finding in outline.provisional if not finding.provisional] + outline.settled
    if everything:
        _findings(page, "Met, exempt or not applicable", "green", met, everything)
        for working in review.workings:
            print_working(page, working)
    elif met:
        page.line()
        folded, assumed = counted(len(met), "finding is", "findings are"), len(met) - len(outline.settled)
        share = f", {assumed:,} of them as assumed" if assumed else ""
        page.line(f"{folded} met, exempt or not applicable{share}. --all shows them, with the arithmetic.", style="dim")


def print_assumptions(page: Page, assumptions: Sequence[Assumption]) -> None:
    if assumptions:
        page.heading("Assumed, with the questions for the clerk", "yellow")
        page.line(f"{ASSUMED_MEANS}. Give each answer under its key.", indent=2)
    for assumption in assumptions:
        page.line(assumption.key, indent=2, style="bold")
        page.line(f"Assumed: {assumption.words}", indent=4)
        page.line(f"Ask: {assumption.question}", indent=4)


def print_working(page: Page, working: Working) -> None:
    page.heading(f"{working.title} ({working.cite})")
    page.table(working.columns, working.rows)


def _label(finding: Finding) -> str:
    return ", ".join(filter(None, [finding.cite, finding.subject, finding.authority]))


def _findings(page: Page, title: str, color: str, findings: list[Finding], everything: bool) -> None:
    if findings:
        page.heading(title, color)
    for finding in findings:
        tags = [OUTCOME_WORDS[finding.outcome].lower()] * finding.outcome.ok
        tags += ["provisional"] * (finding.provisional and not finding.outcome.ok)
        tags += ["assumed"] * finding.assumed
        page.line(Text.assemble((_label(finding), "bold"), (f"  [{', '.join(tags)}]" if tags else "", "dim")), indent=2)
        page.line(finding.message, indent=4)
        for advice in finding.advice:
            page.line(advice, indent=4)
        if everything or finding.outcome is Outcome.FAILS:
            page.line(f"{finding.evidence.capitalize()}: {EVIDENCE_MEANS[finding.evidence]}.", indent=4, style="dim")
            for reading in finding.readings:
                page.line(f"barnsite's reading: {reading}", indent=4, style="dim")
            page.link(finding.url, indent=4)


def _needs(page: Page, outline: Outline) -> None:
    if outline.needs:
        page.heading("Still needed", "yellow")
    for need, findings in outline.needs.items():
        page.line(need.key, indent=2, style="bold")
        page.line(need.question, indent=4)
        page.line(f"Bears on {_paragraphs(findings)}", indent=4, style="dim")


def _doubts(page: Page, outline: Outline) -> None:
    if outline.doubts:
        page.heading("Figures in doubt", "yellow")
    for finding, doubt in outline.doubts:
        tag = "  [provisional]" * finding.provisional
        page.line(Text.assemble((f"{upper_first(doubt.id)} ({finding.cite})", "bold"), (tag, "dim")), indent=2)
        page.line(f"Stated: {doubt.stated}. barnsite's own: {doubt.found}.", indent=4)
        for line in (finding.message, *finding.advice):
            page.line(line, indent=4)
        if doubt.explanation:
            page.line(f"Explanation: {doubt.explanation}", indent=4)


def _accounts(page: Page, accounts: Sequence[InputAccount], everything: bool) -> None:
    """Inputs that were used whole share one line, unless everything is asked for."""
    if accounts:
        page.heading("What was read")
    whole = [] if everything else [account for account in accounts if not account.left_out]
    for account in (account for account in accounts if account not in whole):
        page.line(account.summary, indent=2)
        for item in account.left_out:
            page.line("Left out: " + left_out_in_words(item), indent=4)
    if whole:
        page.line(used_whole(whole), indent=2)


def _paragraphs(findings: Iterable[Finding]) -> str:
    cites = list(dict.fromkeys(finding.cite for finding in findings))
    rest = len(cites) - _CITES_SHOWN
    return listed([*cites[:_CITES_SHOWN], f"{rest} other paragraphs"] if rest > 1 else cites)


def _entry(basis: Basis) -> str:
    return f"{basis.summary} = {basis.shown}" if basis.shown else f"{basis.cite}: {basis.summary}"


def _grades(page: Page, outline: Outline) -> None:
    if outline.recalled:
        page.heading("Recalled law", "yellow")
        page.line(f"These are {RECALLED_MEANS}. To confirm them, run `barnsite law export`.", indent=2)
    for basis in outline.recalled:
        page.line(_entry(basis), indent=4)
    if outline.confirmed:
        page.heading("Checked against the printed law")
    for signature, bases in outline.confirmed.items():
        verb = "Corrected" if signature.corrected else "Confirmed"
        page.line(f"{verb} by {signature.by} on {long_date(signature.on)}", indent=2)
        for basis in bases:
            page.line(_entry(basis), indent=4, style="dim")
