"""Words and badges for the things that a review is made of."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode

from barnsite.core import words
from barnsite.core.findings import Basis, Finding, Remedy, Review, Working
from barnsite.core.parsers import parse_date
from barnsite.costshare.practices import NAMES as PRACTICE_NAMES
from barnsite.law.citations import is_within
from barnsite.law.confirmations import Confirmation, entries
from barnsite.law.entries import link
from barnsite.office.assessing import UNREADABLE
from barnsite.office.references import FieldLinks, Reference, stretches, worded, worded_plainly
from barnsite.reports.law.words import GRADE_MEANS
from barnsite.reports.papers.tree import Table
from barnsite.reports.review.outline import EVIDENCE_MEANS, OUTCOME_WORDS, VERDICT_WORDS, left_out_in_words

register = template.Library()

_WORDS = {str(key): text for key, text in (*OUTCOME_WORDS.items(), *VERDICT_WORDS.items())}
_WORDS[UNREADABLE] = "Answers to correct"
_TONES = dict.fromkeys(["fails", UNREADABLE], "bad") | dict.fromkeys(["meets", "exempt"], "good")
_TONES |= dict.fromkeys(["open", "needs_facts", "needs_decision"], "warn") | {"not_required": "info"}
_REMEMBERED = 2048
"""An edit changes few findings, and drawing them all again would take longer than the review."""

register.filter("worded", worded)
register.filter("worded_plainly", worded_plainly)
register.filter("evidence_means", lambda evidence: EVIDENCE_MEANS[evidence])
register.filter("left_out_in_words", left_out_in_words)
register.filter("spaced", words.spaced)
register.filter("number", words.number)
register.filter("counted", words.counted)
register.filter("grade_means", lambda grade: GRADE_MEANS[grade])


@register.filter
def in_words(standing: str) -> str:
    """A verdict or an outcome."""
    return _WORDS[standing]


@register.filter
def tone(standing: str) -> str:
    return _TONES.get(standing, "plain")


@register.filter
def badge(standing: str) -> str:
    return format_html('<span class="badge {}">{}</span>', tone(standing), in_words(standing))


@register.filter
def cite(citation: str) -> str:
    """A citation that links to its paragraph."""
    anchor = '<a class="cite" href="{}" target="_blank" rel="noopener noreferrer">{}</a>'
    return format_html(anchor, link(citation), citation)


@register.filter
def found(check: Confirmation) -> str:
    """What somebody did in checking the print, to follow their name."""
    printed = check.applied_to(entries()[check.id])
    return f"read {printed.shown or words.quoted(printed.summary)}" if check.corrects else "found it as recalled"


@register.filter
def as_recalled(basis: Basis) -> str | None:
    return entries()[basis.id].shown


@register.filter
def naming(sheet: str, bases: Iterable[Basis]) -> str:
    """The address of a sheet of recalled law, with these on it."""
    return f"{sheet}?{urlencode({'law': [basis.id for basis in bases if not basis.firm]}, doseq=True)}"


@register.filter
def days_from(day: date, today: date) -> str:
    left = (day - today).days
    return f"in {words.counted(left, 'day')}" if left > 0 else f"{words.counted(-left, 'day')} ago" if left else "today"


@register.filter
def typed_date(typed: object) -> object:
    """A date that is shown as the page shows dates or, if it cannot be read, as it was typed."""
    try:
        return parse_date(typed)
    except ValueError:
        return typed


@register.simple_tag
def finding_of(review: Review, finding: Finding, links: FieldLinks | None = None, neutral: bool = False) -> str:
    """A finding that opens to its arithmetic and its law. A `neutral` one does not say whether it is met.

    Its message is what opens it, so the links in the message stand inside.
    """
    links = links or None  # a template gives "" for what its page lacks
    shown = finding.but(
        message=worded_plainly(finding.message, links), advice=tuple(worded(each, links) for each in finding.advice)
    )
    fields = tuple(dict.fromkeys(each for each in stretches(finding.message, links) if each.url))
    return _finding_html(shown, fields, tuple(_workings_of(review, finding)), neutral)


@register.simple_tag
@lru_cache(maxsize=_REMEMBERED)
def working_table(working: Working) -> str:
    table = Table.fitted(working.columns, working.rows, working.total_rows)
    columns = tuple((heading, column.figures) for heading, column in zip(working.columns, table.columns, strict=True))
    rows = [_working_row(columns, row, at >= len(table.rows)) for at, row in enumerate(working.rows)]
    return render_to_string("office/review/working.html", {"working": working, "table": table, "rows": rows})


@lru_cache(maxsize=_REMEMBERED)
def _working_row(columns: tuple[tuple[str, bool], ...], row: tuple[str, ...], is_total: bool) -> str:
    """A move on the map changes few rows of a long table. A column is its heading, and whether it holds figures."""
    cells = [(*column, cell) for column, cell in zip(columns, row, strict=True)]
    return render_to_string("office/review/working_row.html", {"cells": cells, "is_total": is_total})


@register.simple_tag
@lru_cache(maxsize=_REMEMBERED)
def basis_item(basis: Basis) -> str:
    return render_to_string("office/review/basis.html", {"basis": basis})


@lru_cache(maxsize=_REMEMBERED)
def _finding_html(finding: Finding, fields: tuple[Reference, ...], workings: tuple[Working, ...], neutral: bool) -> str:
    context = {"finding": finding, "fields": fields, "workings": workings, "neutral": neutral}
    return render_to_string("office/review/finding.html", context | {"estimates": list(_estimates_for(finding))})


def _estimates_for(finding: Finding) -> Iterator[Reference]:
    """The cost-share estimator, for each practice that would put a finding right."""
    for cure in finding.cures:
        if cure.remedy is Remedy.INSTALL_PRACTICE and cure.what in PRACTICE_NAMES:
            address = reverse("contracts:estimate", query={"practices.0.practice": cure.what})
            yield Reference(PRACTICE_NAMES[cure.what], address)


def _workings_of(review: Review, finding: Finding) -> Iterator[Working]:
    """Of a table that covers every structure, a structure's finding gets its own rows."""
    for working in review.workings:
        if working.subject in (None, finding.subject) and is_within(finding.cite, working.explains or working.cite):
            if working.subject == finding.subject:
                yield working
            elif rows := tuple(
                row for row, about in zip(working.rows, working.row_subjects, strict=False) if about == finding.subject
            ):
                yield replace(working, rows=rows, total_rows=0)
