"""The board's two pages."""

import io
from dataclasses import replace

import pypdf
import pytest

from barnsite.reports.papers import brief
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.pdf import pdf_bytes
from tests.papers.doubting import with_a_doubt
from tests.papers.support import application, example, pages, text
from tests.support import TODAY, TOWN, structure

RECEIVED = {"date": "2026-03-02", "type": "received"}


def comment(day, **facts):
    return {"date": f"2026-04-{day:02}", "type": "comment", "note": "It smells. " * 40} | facts


def test_a_mapped_farm_has_its_failures_on_the_map_and_among_the_questions():
    first, second = pages(example("hillside/farm"), "brief")
    assert "barnsite's review: Fails" in first
    assert "240 ft to line" in first
    assert "The pit is 240 ft from" in second
    assert "How will this be corrected?" in second


def test_a_doubt_has_both_figures_and_is_the_first_question():
    paper = brief.paper(replace(Dossier.of(application(), TODAY), review=with_a_doubt()))
    printed = " ".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(pdf_bytes(paper, TODAY))).pages)
    assert "Odor score 900 458 None is recorded." in " ".join(printed.split())
    assert "1. The two odor scores are far apart. What accounts for the gap?" in " ".join(printed.split())


def test_a_stated_score_is_called_the_applicants_word():
    printed = text(application(odor={"spreadsheet_score": 612}, structures="none"), "brief")
    assert "is 612, and 500 is needed. (ATCP 51.14(1)) This rests on the applicant's word." in printed
    assert "None is logged." in printed


def test_a_crowded_case_keeps_to_two_pages_and_counts_what_it_leaves_out():
    barns = [structure("housing", id=f"barn {n}", distances_ft={"property_line": 10}) for n in range(20)]
    events = [RECEIVED, *(comment(day, by="Pat", standards=["odor"]) for day in range(1, 28)), comment(28)]
    printed = pages(application(structures=barns, events=events), "brief")
    assert len(printed) == 2
    assert "There are 28 comments: 27 on odor and 1 on no siting standard." in " ".join(printed)
    assert "April 28, 2026" in printed[1]


@pytest.mark.parametrize(("incorporates", "barred"), [(True, False), (False, True)])
def test_it_says_when_the_board_may_not_deny(incorporates, barred):
    printed = text(application(ordinance=TOWN | {"incorporates_state_standards": incorporates}), "brief")
    assert ("The board may not deny" in printed) is barred


def test_a_last_day_that_moved_off_a_sunday_comes_with_the_safe_one():
    complete = {"date": "2026-04-01", "type": "declared_complete"}
    extended = {"date": "2026-06-01", "type": "extended", "until": "2026-11-15"}
    words = text(application(events=[RECEIVED, complete, extended]), "brief")
    assert "November 16, 2026 (provisional), or to be safe by November 15, 2026" in words
    assert "What is marked provisional" in words
