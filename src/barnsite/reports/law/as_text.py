"""The books of law in the terminal, and as JSON."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from rich.text import Text

from barnsite.core.findings import Grade
from barnsite.core.words import counted, sentence
from barnsite.law.catalog import Article
from barnsite.law.entries import Provision, Value
from barnsite.reports.json_values import jsonable
from barnsite.reports.law.words import GRADE_MEANS, TREATMENT_MEANS, compared, period
from barnsite.reports.terminal import Page


def provision_as_json(provision: Provision) -> object:
    keys = ("cite", "summary", "grade", "treatment", "url", "since", "until")
    return jsonable({key: getattr(provision, key) for key in keys})


def print_provisions(provisions: list[Provision]) -> None:
    page = Page()
    _provisions(page, provisions, indent=0)
    page.line()
    page.line(f"{counted(len(provisions), 'provision')}, in barnsite's words. `barnsite law show CITE` says more.")


def print_article(article: Article) -> None:
    page = Page()
    page.line(article.versions[0].cite, style="bold")
    for provision in article.versions:
        page.line(provision.summary)
        page.line()
        facts = {
            "In force": period(provision),
            "Grade": f"{provision.grade}: {GRADE_MEANS[provision.grade]}",
            "Source": provision.source,
            "Treatment": f"{provision.treatment}: {TREATMENT_MEANS[provision.treatment]}",
        }
        page.pairs((label, text) for label, text in facts.items() if text)
        page.line()
    page.line("The summary is barnsite's. The law's own words are at", style="dim")
    page.link(article.versions[-1].url)
    _values(page, article.values)
    if article.readings:
        page.heading("How barnsite reads it")
    for reading in article.readings:
        page.line(reading.text, indent=2)
    if article.beneath:
        page.heading("Under it")
        _provisions(page, article.beneath, indent=2)


def _provisions(page: Page, provisions: Iterable[Provision], *, indent: int) -> None:
    for provision in provisions:
        tags = ", ".join(filter(None, [provision.grade, provision.treatment, period(provision)]))
        page.line(Text.assemble((provision.cite, "bold"), (f"  [{tags}]", _style(provision.grade))), indent=indent)
        page.line(provision.summary, indent=indent + 2)


def _values(page: Page, values: list[Value[Any]]) -> None:
    if values:
        page.heading("Values")
    for (grade, source), alike in groupby(sorted(values, key=_provenance), key=_provenance):
        page.line(f"[{grade}] Source: {sentence(source)}", indent=2, style=_style(grade))
        for value in alike:
            dates = f", {period(value)}" if period(value) else ""
            page.line(Text.assemble(f"{value.summary} = ", (compared(value), "bold"), dates), indent=4)


def _provenance(value: Value[Any]) -> tuple[Grade, str]:
    return value.grade, value.source


def _style(grade: Grade) -> str:
    return "yellow" if grade is Grade.RECALLED else "dim"
