"""A stated figure is a claim, and a wide gap from barnsite's own awaits an explanation."""

import pytest

from tests.support import farm, highlights, structure

BARN = structure("housing", id="barn", odor={"number": 10, "multipliers": "none"}, distances_ft={"neighbor": 1100})
ODOR = {"direction": "N", "density": "low"}
SHAPE = {"length_ft": 100, "width_ft": 100, "depth_ft": 10, "side_slope": 0}


def doubts(review):
    return {finding.doubt.id: finding for finding in review.findings if finding.doubt}


def scored(area_sqft, odor, **given):
    return farm(structures=[BARN | {"area_sqft": area_sqft}], odor=ODOR | odor, **given)


@pytest.mark.parametrize(
    ("area_sqft", "odor", "doubted"),
    [
        (900_000, {"spreadsheet_score": 500}, True),
        (900_000, {"spreadsheet_score": 470}, True),
        (900_000, {"spreadsheet_score": 469}, False),
        (900_000, {"separation_score": 5000}, True),
        (1_000, {"spreadsheet_score": 5000}, False),
        (None, {"spreadsheet_score": 900}, False),
    ],
)
def test_a_stated_score_that_passes_where_barnsites_own_fails(area_sqft, odor, doubted):
    assert list(doubts(scored(area_sqft, odor))) == ["odor score"] * doubted


def test_the_doubt_shows_although_the_charts_are_recalled():
    review = scored(900_000, {"spreadsheet_score": 900})
    finding = doubts(review)["odor score"]
    assert (finding.outcome, finding.provisional, finding.doubt.stated) == ("needs_decision", True, "900")
    assert f"barnsite works out {finding.doubt.found}" in highlights(review)["Odor score"]


def test_an_explanation_settles_it():
    explanations = [{"about": "odor score", "text": "The printed chart differs"}]
    assert doubts(scored(900_000, {"spreadsheet_score": 900}, explanations=explanations))["odor score"].settled


def test_the_score_of_an_exempt_facility_is_not_doubted():
    assert not doubts(scored(900_000, {"spreadsheet_score": 900}, facility={"kind": "expanded"}))


def test_a_barn_that_is_said_to_have_no_odor_is_named():
    structures = [BARN | {"area_sqft": 1000}, structure("housing", id="shed", odor="none")]
    assert list(doubts(farm(structures=structures))) == ["odor of shed"]
    by_spreadsheet = farm(structures=structures, odor={"spreadsheet_score": 600})
    assert [note.subject for note in by_spreadsheet.notes if "no odor" in note.message] == ["shed"]


@pytest.mark.parametrize(
    ("facts", "ids"),
    [
        ({"area_sqft": 9_000, "volume_cuft": 110_000}, []),
        ({"area_sqft": 8_999}, ["area of pit"]),
        ({"volume_cuft": 110_001}, ["volume of pit"]),
        ({"volume_cuft": 50_000, "shape": SHAPE | {"side_slope": None}}, []),
        ({"volume_cuft": 200_000, "shape": SHAPE | {"side_slope": None}}, ["volume of pit"]),
    ],
)
def test_an_area_or_a_volume_that_the_dimensions_contradict(facts, ids):
    assert list(doubts(farm(structures=[structure("waste_storage", id="pit", shape=SHAPE) | facts]))) == ids


def test_a_claimed_figure_can_be_explained():
    explanations = [{"about": "animal units", "text": "It leaves room to grow"}]
    assert doubts(farm(claimed={"animal_units": 900}, explanations=explanations))["animal units"].settled
