"""No worksheet or summary shows a standard as met while a doubt about its facts is open."""

from dataclasses import replace

import pytest

from barnsite.core.accounts import Tally
from barnsite.core.findings import STANDARDS
from barnsite.reports.papers.worksheets import WORKSHEETS
from barnsite.review.accounts import with_accounts
from tests.papers.support import application, text
from tests.siting.waste_support import dairy, tank
from tests.support import farm, structure

BARN = structure(
    "housing", id="barn", area_sqft=900_000, odor={"number": 10, "multipliers": "none"}, distances_ft={"neighbor": 1100}
)
HIGH_SCORE = {"structures": [BARN], "odor": {"direction": "N", "density": "low", "spreadsheet_score": 900}}
EXPLAINED = {"explanations": [{"about": "odor score", "text": "The printed chart differs"}]}


def sheets_with(review, about):
    return [sheet.number for sheet in WORKSHEETS for f in sheet.findings(review) if f.doubt and f.doubt.id == about]


@pytest.mark.parametrize(
    ("given", "about", "sheets"),
    [
        (HIGH_SCORE, "odor score", [2]),
        ({"claimed": {"animal_units": 12}}, "animal units", [1]),
        (dairy(spreading_acres=20), "spreading land", [3]),
        (dairy(tank(volume=200_000), storage_need_cuft=100), "storage need", [4]),
        ({"structures": [structure("feed_storage", id="pad", area_sqft=2)]}, "small area of pad", [5]),
        ({"structures": [structure("manure_pile", id="pile", depth_in=2)]}, "small depth of pile", [5]),
        (
            {"structures": [structure("animal_lot", id="lot", distances_ft={"navigable_stream": {"Mill Pond": 700}})]},
            "kind of Mill Pond near lot",
            [5],
        ),
        (
            {"structures": [structure("housing", id="barn", distances_ft={"property_line": "none"})]},
            "distance from barn to the property line",
            [],
        ),
    ],
)
def test_a_doubt_is_on_the_worksheets_whose_figures_it_questions(given, about, sheets):
    review = farm(**given)
    assert about in [finding.doubt.id for finding in review.findings if finding.doubt]
    assert sheets_with(review, about) == sheets


@pytest.mark.parametrize("facts", [{"liner_added": True}, {"before_edit": {"volume_cuft": 1000}}])
def test_a_question_whether_storage_is_altered_is_on_its_worksheet(facts):
    review = farm(structures=[structure("waste_storage", "existing", **facts)])
    assert any(f.cite.startswith("ATCP 51.01(40)") for f in WORKSHEETS[3].findings(review))


@pytest.mark.parametrize(
    ("paper", "before"), [("worksheets", "Result under s. ATCP 51.14:"), ("review", "Odor"), ("brief", "Odor")]
)
def test_odor_is_not_shown_as_met_until_the_stated_score_is_explained(paper, before):
    assert f"{before} Meets" not in text(application(**HIGH_SCORE), paper)
    assert f"{before} Meets" in text(application(**HIGH_SCORE, **EXPLAINED), paper)


@pytest.mark.parametrize(
    ("key", "topics"),
    [
        ("herd", STANDARDS),
        ("site.roads", ("location",)),
        ("site.neighbors.file", ("odor",)),
        ("site.navigable_lakes", ("location", "runoff")),
        ("site.fields", ("nutrients",)),
        ("site.structures", ("location", "odor", "nutrients", "storage", "runoff")),
    ],
)
def test_what_could_not_be_read_bears_on_the_standards_that_it_serves(key, topics):
    unread = Tally("The file", key, "row", given=1).close()
    (finding,) = with_accounts(replace(farm(), findings=()), [unread]).findings
    assert finding.bears_on == topics
