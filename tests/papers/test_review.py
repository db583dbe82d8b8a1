"""The review's PDF and the companion to the worksheets."""

import io

import pypdf
import pytest

from barnsite.core.facts import Need
from barnsite.core.messages import in_words
from barnsite.files.documents.reviewing import review_loaded
from barnsite.law.citations import printed_form
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.kinds import render
from barnsite.reports.papers.questions import Questions
from barnsite.reports.review.outline import EVIDENCE_MEANS
from tests.papers.support import application, example, pages, text
from tests.support import TODAY

BARN = {"id": "barn", "kind": "housing", "status": "new", "area_sqft": 50000, "distances_ft": {"neighbor": 900}}
SCORED = {
    "structures": [BARN | {"odor": {"source": "dairy_scrape", "practices": "none"}}],
    "odor": {"direction": "N", "density": "low"},
}


def squeezed(words):
    return "".join(words.split())


@pytest.mark.parametrize("name", ["hogs/farm", "case/flawed-ordinance", "county/contracts/2026-016"])
def test_every_finding_and_source_is_printed(name):
    loaded = example(name)
    review, printed = review_loaded(loaded, TODAY), squeezed(text(loaded))
    assert all(squeezed(in_words(finding.message)) in printed for finding in review.findings)
    assert all(squeezed(basis.cite) in printed for basis in review.sources)


@pytest.mark.parametrize("name", ["Farm", "The Very Long Name of a Family Partnership " * 3])
def test_the_summary_is_one_page_however_much_fails(name):
    near = {"distances_ft": {"property_line": 10, "road": 10}}
    first = pages(application(name=name, structures=[BARN | near | {"id": f"barn {n}"} for n in range(20)]))[0]
    assert "What needs attention: the first" in first
    assert "not a decision or legal advice" in first


def test_a_recalled_figure_is_marked_wherever_it_is_shown():
    first, *rest = pages(application(**SCORED))
    assert "worksheet 2 (provisional)" in first
    assert "recalled (model-recalled" in " ".join(rest)
    assert "worksheet 2 (provisional)" in text(application(**SCORED), "worksheets")
    assert "provisional" not in text(example("dairy/typed"))


def test_the_longest_text_that_a_file_may_hold_is_not_cut_off():
    condition = {"text": "Plant trees.", "rests_on": "none"}
    printed = text(application(structures=[BARN | {"id": "very " * 1900 + "END"}], conditions=[condition]))
    assert printed.count("END is") >= 2


def test_a_mapped_review_has_both_maps_with_their_descriptions():
    reader = pypdf.PdfReader(io.BytesIO(render(example("hillside/farm"), TODAY)))
    site, area = (" ".join(page.extract_text().split()) for page in reader.pages[1:3])
    assert all(words in site for words in ("Site map", "240 ft to line", "Distance that is too short", "1 inch ="))
    assert all(words in area for words in ("Area map", "2,500 ft from the structures", "1 inch ="))
    alts = [child.get("/Alt", "") for child in _children(reader.root_object["/StructTreeRoot"])]
    assert any("pit is 240 ft from the property line" in alt for alt in alts)


def _children(node):
    kids = node.get("/K", [])
    for kid in (kid.get_object() for kid in (kids if isinstance(kids, list) else [kids])):
        if isinstance(kid, dict):
            yield from (kid, *_children(kid))


def test_the_worksheets_come_in_order_and_no_page_passes_for_the_form():
    printed = pages(example("dairy/typed"), "worksheets")
    whole = " ".join(printed)
    places = [whole.index(f"For worksheet {number}") for number in range(1, 6)]
    assert places == sorted(places)
    assert all("not the state's form" in page for page in printed)
    assert "dairy cows 1,400 1.4 1,960" in whole


def test_each_finding_shows_its_evidence_and_the_words_are_explained():
    loaded = example("dairy/farm")
    printed = squeezed(text(loaded))
    for finding in review_loaded(loaded, TODAY).findings:
        assert squeezed(finding.evidence + in_words(finding.message)) in printed
    assert all(squeezed(f"{word} ({means})") in printed for word, means in EVIDENCE_MEANS.items())


def test_a_needed_fact_says_which_structure_it_is_about():
    pits = [{"id": id_, "kind": "waste_storage", "status": "new"} for id_ in ("north pit", "no. 2")]
    printed = text(application(structures=pits))
    assert "north pit: Is its top open" in printed
    assert "no. 2: Is its top open" in printed


def test_a_distance_from_before_an_alteration_is_not_asked_for_as_todays():
    questions = Questions(application(structures=[{"id": "pit", "kind": "waste_storage"}]).document)
    now, before = (
        questions.about(Need(f"structures.pit.{key}.road")) for key in ("distances_ft", "previous_distances_ft")
    )
    assert "before" in before.text
    assert now.text == "pit: "


@pytest.mark.parametrize(
    ("cite", "printed"),
    [
        ("ATCP 51.30, consistency", "ATCP 51.30"),
        ("Wis. Stat. 93.90(5), circuit court", "Wis. Stat. 93.90(5)"),
        ("ATCP 51 App. A, worksheet 2", "ATCP 51 App. A, worksheet 2"),
        ("ATCP 51.12(2)", "ATCP 51.12(2)"),
    ],
)
def test_a_citation_is_printed_as_the_law_has_it(cite, printed):
    assert printed_form(cite) == printed


def test_a_mapped_farms_paper_accounts_for_its_herd_list_too():
    assert "herd.csv" in [account.source for account in Dossier.of(example("dairy/farm"), TODAY).review.accounts]
