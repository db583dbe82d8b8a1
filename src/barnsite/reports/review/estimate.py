"""An estimate as text: the maximum, its arithmetic, and who pays what."""

from collections.abc import Mapping

from barnsite.core.findings import Review
from barnsite.reports.review.as_text import print_working
from barnsite.reports.review.outline import RECALLED_MEANS, Outline
from barnsite.reports.terminal import Page


def print_estimate(review: Review, options: Mapping[str, str], assumed: str) -> None:
    """`options` has the option that gives each fact, under the fact's whole key."""
    page, outline = Page(), Outline.of(review)
    page.line(review.title, style="bold")
    page.line(f"Under the law of {review.law_date}", style="dim")
    page.line()
    page.pairs((highlight.label, highlight.words) for highlight in review.highlights)
    if outline.needs:
        page.heading("Still needed", "yellow")
        page.pairs((options[need.key], need.question) for need in outline.needs)
    is_known = review.figures.get("max_grant_usd") is not None
    for working in review.workings:
        if is_known or (working.id == "maximum" and len(working.rows) > working.total_rows):
            print_working(page, working)
    page.heading("Notes")
    lines = [assumed, *(finding.message for finding in (*outline.failures, *outline.decisions))]
    lines += [advice for finding in review.findings for advice in finding.advice]
    lines += [f"{note.message} ({note.cite})" if note.cite else note.message for note in review.notes]
    lines += [
        f"Provisional: {basis.summary} ({basis.shown or basis.cite}) is {RECALLED_MEANS}." for basis in outline.recalled
    ]
    for line in filter(None, [*lines, "A county may offer less than the maximum, or nothing."]):
        page.line(line, indent=2)
