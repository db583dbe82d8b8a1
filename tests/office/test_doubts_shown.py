"""The terminal, the panel and page 1 each show the doubts, the evidence and what was left out."""

import io
import re
from dataclasses import replace
from html import unescape

import pypdf
import pytest
from django.template.loader import render_to_string

from barnsite.office.assessing import Assessment
from barnsite.office.panel import Panel
from barnsite.reports.papers import review as review_paper
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.pdf import pdf_bytes
from barnsite.reports.review.as_text import print_review
from tests.papers.doubting import EXPLANATION, with_a_doubt
from tests.papers.support import application, example
from tests.support import FARM, TODAY


def panel_html(review, **context):
    return render_to_string("office/review.html", {"panel": Panel(Assessment(FARM, review), lambda path: "")} | context)


@pytest.fixture(params=["terminal", "panel", "page 1"])
def shown(request, capsys):
    def words(review):
        if request.param == "terminal":
            print_review(review, "farm.yaml")
            return capsys.readouterr().out
        if request.param == "panel":
            return unescape(re.sub("<[^>]+>", " ", panel_html(review)))
        paper = review_paper.paper(replace(Dossier.of(application(), TODAY), review=review))
        return pypdf.PdfReader(io.BytesIO(pdf_bytes(paper, TODAY))).pages[0].extract_text()

    return lambda review: " ".join(words(review).split())


def test_a_doubt_stands_before_the_main_figures_with_both_of_its_own(shown):
    text = shown(with_a_doubt())
    assert "1 stated figure is in doubt." in text
    assert text.index("900") < text.index("458") < text.index("Animal units")
    assert "Evidence for the 2 findings: 0 measured, 1 computed, 1 stated and 0 certified." in text
    assert 'the sheet "Existing". It is the herd of today.' in text


def test_an_explained_doubt_is_still_shown_and_nothing_says_that_all_is_met(shown):
    review = with_a_doubt(EXPLANATION)
    text = shown(review)
    assert review.verdict == "meets"
    assert "Every finding is met" not in text
    assert "The cover was left out of the charts. (J. Lee)" in text
    assert text.index("900") < text.index("458") < text.index("Animal units")


def test_doubts_do_not_crowd_the_failures_off_page_1():
    dossier, doubt = Dossier.of(example("hillside/farm"), TODAY), with_a_doubt().findings[-1]
    crowded = dossier.review.but(findings=(*dossier.review.findings, *[doubt] * 6))
    first, second, *_ = pypdf.PdfReader(
        io.BytesIO(pdf_bytes(review_paper.paper(replace(dossier, review=crowded)), TODAY))
    ).pages
    assert "The pit is 240 ft" in first.extract_text()
    assert "Site map" in second.extract_text()
