"""The letters and the draft decision."""

import io
import re
import shutil
from dataclasses import replace

import docx
import pypdf
import pytest

from barnsite.core.findings import Part
from barnsite.reports.papers import appeal, completeness, decision, notice
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.kinds import render
from barnsite.reports.papers.pdf import pdf_bytes
from tests.case.cases import events
from tests.papers.doubting import EXPLANATION, with_a_doubt
from tests.papers.support import EXAMPLES, application, example, pages, text, word_text
from tests.support import TODAY, TOWN

TWO = [TOWN | {"name": "Town of Elm"}, TOWN | {"name": "Oak County"}]


def test_a_deficiency_letter_lists_what_is_missing_and_what_disagrees():
    letter, _ = pages(example("case/deficient"), "completeness")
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
    happened = [{"date": "2026-03-09", "type": "declared_complete"}]
    letter, for_the_clerk = pages(application(events=happened, submitted={"site_map": False}), "completeness")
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
    assert all(blank in letter for blank in ("[applicant's name]", "[office's address]", "[date of mailing]"))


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
    printed = text(example("case/decided"), "appeal")
    assert "October 13, 2026" in printed  # the 30th day is a Saturday, and the Monday is a holiday
    assert "file by October 10, 2026" in printed


def test_each_authority_writes_its_own_letter():
    happened = [{"date": "2026-06-01", "type": "denied", "authority": "Oak County"}]
    town, county, _ = pages(application(ordinance=TWO, events=happened), "appeal")
    assert "Town of Elm" in town
    assert "June 1, 2026" not in town
    assert pages(application(ordinance=TWO, events=happened), "appeal", authority="oak county")[:-1] == [county]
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


ADDRESSED = {
    "ordinance": {"contact": {"address": "1 Hall Road"}},
    "applicant": {"name": "Ann Lee", "address": "2 Farm Road"},
    "location": "2 Farm Road",
    "adjacent_owners": [{"name": "Bo Ray", "address": "3 Farm Road"}],
    "notices": [{"comments_due_on": "2026-06-01"}],
}
COMPLETE = ("2026-03-02 received", "2026-04-01 declared_complete")


def sent(module, loaded):
    """The words of what goes out, and the clerk's points on it."""
    outgoing = module.outgoing(Dossier.of(loaded, TODAY))
    return words_in(outgoing.paper), " ".join(outgoing.points)


def words_in(paper):
    reader = pypdf.PdfReader(io.BytesIO(pdf_bytes(paper, TODAY)))
    return " ".join(" ".join(page.extract_text() for page in reader.pages).split())


@pytest.mark.parametrize("module", [completeness, notice])
def test_a_hearing_on_the_timeline_reaches_the_letter_and_outranks_the_notices_own_words(module):
    hearing = {"date": "2026-05-05", "type": "hearing", "time": "7:00 p.m.", "place": "Town Hall"}
    happened = [*events(*COMPLETE, "2026-04-06 neighbors_notified"), hearing]
    letter, points = sent(module, application(events=happened, notices=[{"hearing": "May 1 at noon"}]))
    assert "A hearing is set for May 5, 2026, at 7:00 p.m., Town Hall." in letter
    assert "may be held" not in letter
    assert ("May 1 at noon" in letter, "May 1 at noon" in points) == (False, True)


def test_a_hearing_that_only_the_notice_tells_of_is_still_printed():
    assert "is set for May 1 at noon" in sent(notice, application(notices=[{"hearing": "May 1 at noon"}]))[0]


@pytest.mark.parametrize("reason", [{"note": "Site map lacks scale"}, {"deficiencies": ["Site map lacks scale"]}])
def test_the_clerks_own_reason_is_listed_until_it_is_supplied(reason):
    happened = [*events("2026-03-02 received"), {"date": "2026-03-20", "type": "found_incomplete", **reason}]
    assert "1. Site map lacks scale." in sent(completeness, application(events=happened))[0]
    assert "scale" not in sent(completeness, application(events=[*happened, *events("2026-04-01 supplemented")]))[0]


def test_a_day_that_rests_on_recalled_law_is_only_expected_and_the_clerk_is_told_why():
    usual = events(*COMPLETE, "2026-05-04 neighbors_notified")
    assert "that is by June 30, 2026." in sent(notice, application(events=usual))[0]
    letter, points = sent(notice, application(events=[*usual, *events("2026-05-01 extended until=2026-08-14")]))
    assert "We expect to decide by August 14, 2026." in letter
    assert "ATCP 51.32(2), which is model-recalled" in points


@pytest.mark.parametrize("module", [completeness, notice, appeal])
def test_what_goes_out_has_no_blank_and_none_of_barnsites_doubts(module):
    later = ("2026-04-02 extended until=2026-08-14", "2026-04-06 neighbors_notified", "2026-08-03 denied")
    happened = events(*COMPLETE, *later, "2026-08-04 appeal_rights_sent")
    loaded = application(events=happened, herd={"goat": 9000, "duck_wet_lot": 10}, **ADDRESSED)
    assert module.outgoing(Dossier.of(loaded, TODAY)).blanks == []
    assert not re.search("provisional|recalled|For the clerk", sent(module, loaded)[0])


def test_the_right_to_go_to_court_is_stated_plainly():
    assert "may be appealed to circuit court." in text(example("case/decided"), "appeal")


def test_the_notice_has_a_map_that_names_no_owner_and_no_home():
    loaded = example("dairy/farm")
    site, (letter, map_page, *_) = Dossier.of(loaded, TODAY).site, pages(loaded, "notice")
    names = {name for parcel in site.parcels for name in parcel.owners} | {n.name for n in site.layers["neighbor"]}
    assert "see the map on the next page" in letter
    assert "Property line" in map_page
    assert [name for name in names - {loaded.document.name} if name and name in map_page] == []
    assert docx.Document(io.BytesIO(render(loaded, TODAY, "notice", "docx"))).inline_shapes


def test_the_draft_takes_up_each_comment_under_its_standard_and_leaves_credibility_to_the_board():
    draft = word_text(example("case/decided"), "decision")
    order = ["\nOdor\n", "Example Land Trust commented: The pit is upwind", "\nNutrient management\n"]
    order += ["Comments that concern no siting standard", "Trucks will wear out", "\nCredibility\n", "2022 WI App 58"]
    assert sorted(order, key=draft.index) == order
    assert "☐ The board finds the application credible." in draft


@pytest.mark.parametrize(
    ("explanations", "printed"),
    [((), "No explanation is on record."), ((EXPLANATION,), "The cover was left out of the charts. (J. Lee)")],
)
def test_the_draft_prints_each_doubt_with_both_figures_and_its_explanation(explanations, printed):
    dossier = Dossier.of(application(), TODAY)
    doubts = tuple(finding for finding in with_a_doubt(*explanations).findings if finding.doubt)
    draft = words_in(decision.paper(replace(dossier, review=dossier.review.joined(Part(doubts)))))
    assert "the application gives 900, and the review gives 458." in draft
    assert printed in draft


def test_the_final_form_is_refused_with_a_blank_and_leaves_the_clerks_sheet_to_the_terminal(run, tmp_path):
    out, options = tmp_path / "letter.pdf", ("--kind", "completeness", "--final", "--out")
    refused = run("report", EXAMPLES / "case/deficient.yaml", *options, out)
    assert (refused.exit_code, "date of mailing" in refused.stderr, out.exists()) == (2, True, False)
    folder = shutil.copytree(EXAMPLES / "case", tmp_path / "case")
    with (folder / "deficient.yaml").open("a", encoding="utf-8") as file:
        file.write("  - {date: 2026-03-24, type: declared_complete}\n")
    result = run("report", folder / "deficient.yaml", *options, out)
    assert "Before you mail it: The letter calls the application complete" in result.stderr
    assert len(pypdf.PdfReader(out).pages) == 1


@pytest.mark.parametrize("kind", ["notice", "brief", "decision"])
def test_every_paper_gives_the_same_size_as_applied_for(kind):
    assert "Size applied for 650 animal units" in text(application(claimed={"animal_units": 650}), kind)


def test_one_authoritys_receipt_is_never_given_as_the_others():
    filed = application(ordinance=TWO, events=[{"date": "2026-03-09", "type": "received", "authority": "Oak County"}])
    told = ["application on March" in text(filed, "completeness", authority=each["name"]) for each in TWO]
    assert told == [False, True]
