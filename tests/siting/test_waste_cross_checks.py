"""Ways in which 1,100 cows on 113 acres, with two days of storage, might slip past the checks."""

import pytest

from tests.siting.test_waste_land import SILAGE, drawn, field, on_the_map
from tests.siting.waste_support import dairy, doubts, group, notes, tank
from tests.support import needs, review_of, under


def crowded(**changes):
    stated = {"groups": None, "storage_days": None, "storage_need_cuft": 5300, "spreading_acres": 113}
    return review_of(dairy(tank(volume=6000), cows=1100, **stated | changes))


def cows(id="cows", **facts):
    return {"id": id, "animal": "dairy_cow", **facts}


def asked(review):
    return {key for finding in under(review, "ATCP 51.30") for key in needs(finding)}


def test_both_figures_are_doubted():
    found = doubts(crowded())
    assert "1,156 lb an acre" in found["spreading land"].message  # 1,100 x 27.01 tons x 1.92 lb x 2.29 / 113
    assert "36,880 cu ft" in found["storage need"].message  # 1,100 x 148 lb x 14 days / 61.8


@pytest.mark.parametrize(
    ("groups", "keys"),
    [
        ([cows(to="pit"), cows("dry", to="pit")], {"nutrients.groups.cows.head", "nutrients.groups.dry.head"}),
        ([cows()], {"nutrients.groups.cows.to"}),
        ([cows(to="pit", head=1)], {"nutrients.groups"}),
        ([cows(to="pit")], set()),
    ],
)
def test_half_filled_groups_are_asked_about(groups, keys):
    assert asked(crowded(groups=groups)) == keys


def test_a_field_without_acres_does_not_hide_the_stated_total():
    review = crowded(spreading_land=[field(acres=None)])
    assert doubts(review)["spreading land"].doubt.stated == "113 acres"
    assert "How many of its acres" in notes(review)


@pytest.mark.parametrize(("acres", "keys"), [(725, {"nutrients.spreading_land.b.acres"}), (726, set())])
def test_a_fields_acres_are_asked_for_until_the_others_are_enough(acres, keys):
    """130,633 lb at 180 lb an acre take 725.7 acres."""
    assert asked(crowded(spreading_acres=None, spreading_land=[field("a", acres), field("b", None)])) == keys


@pytest.mark.parametrize(("weight", "doubted"), [(140, True), (466, True), (467, False)])
def test_a_weight_that_is_hard_to_believe_does_not_scale_the_check(weight, doubted):
    assert ("manure" in doubts(crowded(groups=[cows(to="pit", weight_lb=weight)]))) is doubted


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ({"groups": [cows(to="pasture")]}, "because of the manure that falls on pasture"),
        ({"exported_tons_per_year": 29_000}, "because of the manure that is disposed of by other means"),
        ({"groups": [cows(to="solid")], "p2o5_lb_per_ton": 0.4}, "because of the analysis"),
        ({"groups": [cows(to="solid", p2o5_lb_per_year=9)]}, "because of the phosphate that is stated"),
    ],
)
def test_what_alone_lifts_the_doubt_of_the_land_is_named(claim, words):
    review = crowded(**claim)
    assert "spreading land" not in doubts(review)
    assert "about 130,633 lb" in notes(review)
    assert words in notes(review)
    assert "Ask what supports that" not in notes(crowded(**claim, spreading_acres=726))


@pytest.mark.parametrize(("days", "doubted"), [(0, True), (13, True), (14, False), (None, False)])
def test_very_few_days_are_doubted(days, doubted):
    assert ("days of storage" in doubts(crowded(storage_days=days))) is doubted


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"groups": [group(), group("pigs", animal="sow")]}, "The group pigs is not counted"),
        ({"manure_lb_per_day": {"sow": 20}}, "the herd has none"),
        ({"manure_lb_per_cuft": 8.34}, "said to weigh 8.34 lb a cu ft"),
        ({"exported_tons_per_year": 11_279}, "more than the 11,278"),  # 500 x 2 cu ft x 365 x 61.8 / 2,000
        (
            {"groups": [group(to="pasture")], "spreading_land": [field(crops=[SILAGE[0] | {"crop": "grass pasture"}])]},
            "If they graze there",
        ),
    ],
)
def test_a_figure_that_is_unused_or_odd_is_noted(given, words):
    assert words in notes(review_of(dairy(**given)))
    assert words not in notes(review_of(dairy()))


def test_animals_without_a_book_figure_are_said_to_be_unchecked():
    assert "no book figures" in notes(review_of(dairy(groups=None) | {"herd": {"duck_wet_lot": 5000}}))


@pytest.mark.parametrize(
    ("typed", "words", "noted"),
    [
        ({"spreading_land": [field("1", 111)]}, "More acres are typed for 1", True),
        ({"spreading_land": [field("1", 110)]}, "More acres are typed", False),
        ({"spreading_acres": 90}, "gives only 90 acres", True),
        ({"spreading_acres": 91}, "gives only", False),
        ({"spreading_land": [field("1", 50), field("1.", 50)]}, "no field called 1.", True),
    ],
)
def test_typed_acres_that_the_map_overrules_are_noted(typed, words, noted):
    assert (words in notes(on_the_map(dairy(**typed), drawn("1", "Ann", 100)))) is noted
