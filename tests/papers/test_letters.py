"""The letters and the draft decision."""

import io

import docx
import pytest

from barnsite.reports.papers.kinds import render
from tests.papers.support import application, example, pages, text, word_text
from tests.support import TODAY, TOWN

TWO = [TOWN | {"name": "Town of Elm"}, TOWN | {"name": "Oak County"}]


def test_a_deficiency_letter_lists_what_is_missing_and_what_disagrees():
    (letter,) = pages(example("case/deficient"), "completeness")
    assert "Your application is incomplete" in letter
    assert "lacks an environmental incident response plan" in letter
    assert "288,000" in letter


def test_a_letter_of_completeness_gives_the_day_as_it_stood_when_it_was_sent():
    (letter,) = pages(example("case/decided"), "completeness")
    assert "Your application is complete" in letter
    assert "July 20, 2026" in letter  # 90 days after April 20 is a Sunday; the extension came later


def test_an_unchecked_application_is_never_called_complete():
    letter, for_the_clerk = pages(example("dairy/typed"), "completeness")
    assert "Whether your application is complete" in letter
    assert "Is there a site map?" in for_the_clerk


def test_the_clerk_is_warned_of_declaring_a_deficient_application_complete():
    events = [{"date": "2026-03-09", "type": "declared_complete"}]
    letter, for_the_clerk = pages(application(events=events, submitted={"site_map": False}), "completeness")
    assert "Your application is complete" in letter
    assert "lacks a site map" in for_the_clerk


def test_each_owner_gets_one_page_with_all_that_appendix_c_says():
    first, second = pages(example("case/decided"), "notice")
    assert "Example Land Trust" in first
    assert "Sample Orchards LLC" in second
    blanks = ("Town of Cedar Hollow", "Cedar Hollow Beef LLC", "200 Example Road", "April 20, 2026", "June 9, 2026")
    statements = ("90 days", "clear and convincing", "Hearing", "2 miles", "30 days")
    assert all(words in second for words in (*blanks, *statements))


def test_a_fact_that_the_file_lacks_is_a_blank():
    letter = word_text(application(), "notice")
    assert all(blank in letter for blank in ("[name]", "[address]", "[date of mailing]", "[address or description]"))


def test_the_draft_decides_nothing_even_after_the_board_has():
    draft = word_text(example("case/decided"), "decision")
    assert "☐\tApproved, for at most [number]" in draft
    assert draft.count("☐\tDenied") == 3
    assert "September 10" not in draft
    assert "rests on no state standard" in draft
    assert "Who may appeal" in draft


@pytest.mark.parametrize(
    ("incorporates", "filed_on", "warning", "may_deny"),
    [
        (True, "2026-03-02", None, True),
        (False, "2026-03-02", "This application may not be denied", False),
        (None, "2026-03-02", "Check the ordinance before any denial", True),
        (False, "2006-10-31", None, True),
        (False, "2006-11-01", "This application may not be denied", False),
    ],
)
def test_the_draft_warns_where_a_denial_is_barred(incorporates, filed_on, warning, may_deny):
    town = {"incorporates_state_standards": incorporates, "effective_on": "2006-06-01"}
    draft = text(application(filed_on=filed_on, ordinance=town), "decision")
    assert ("Denied" in draft) is may_deny
    assert warning in draft if warning else "may be denied only" not in draft


def test_word_numbers_the_findings_as_one_list():
    draft = docx.Document(io.BytesIO(render(example("case/decided"), TODAY, "decision", "docx")))
    assert len({p._p.pPr.numPr.numId.val for p in draft.paragraphs if p.style.name == "List Number"}) == 1


def test_the_appeal_notice_gives_the_legal_day_and_the_safe_one():
    notice = text(example("case/decided"), "appeal")
    assert "October 13, 2026" in notice  # the 30th day is a Saturday, and the Monday is a holiday
    assert "file by October 10, 2026" in notice


def test_each_authority_writes_its_own_letter():
    events = [{"date": "2026-06-01", "type": "denied", "authority": "Oak County"}]
    town, county = pages(application(ordinance=TWO, events=events), "appeal")
    assert "Town of Elm" in town
    assert "June 1, 2026" not in town
    assert pages(application(ordinance=TWO, events=events), "appeal", authority="oak county") == [county]
    assert "July 1, 2026" in county


def test_an_odor_score_just_under_the_standard_is_put_to_the_board():
    assert "The board accepts this odor score" in text(example("hogs/farm"), "decision")


@pytest.mark.parametrize("kind", ["notice", "review"])
def test_a_neighbor_reads_on_the_first_page_what_is_proposed(kind):
    structures = [
        {"id": "old barn", "kind": "housing", "status": "existing"},
        {"id": "pit", "kind": "waste_storage", "status": "new"},
    ]
    first = pages(application(herd={"dairy_cow": 1200, "sow": 0}, structures=structures), kind)[0]
    assert "Herd at full size 1,200 dairy cows To be built pit (waste storage)" in first
    assert "To be altered" not in first


def test_a_herd_that_is_partly_unknown_is_not_told_to_the_neighbors():
    assert "Herd at full size" not in pages(application(herd={"dairy_cow": 1200, "sow": "?"}), "notice")[0]
