"""What an application says of its storage and its structures is set beside the rest, where that changes a result."""

import pytest

from barnsite.core.errors import InputError
from tests.siting.waste_support import dairy, doubts, pond, tank
from tests.support import farm, review_of, steers, structure, worst

CAPACITY = "ATCP 51.18(5)(a)"
ROUND = {"diameter_ft": 100, "depth_ft": 10, "side_slope": 0}


def stating(need, *structures, **nutrients):
    return dairy(*structures, **{"groups": None, "storage_days": None, "storage_need_cuft": need, **nutrients})


@pytest.mark.parametrize(
    "nutrients",
    [
        {"storages": [{"id": "pit", "solids_cuft": 10_001}]},
        {"storage_days": 100},  # 500 cows at about 2.39 cu ft
        {"storage_days": 50, "added_cuft_per_day": 900},
        {"storage_days": 100, "manure_lb_per_day": {"dairy_cow": "2.01 cu ft"}},
    ],
)
def test_a_stated_need_does_not_meet_against_a_sum_that_the_storage_cannot_hold(nutrients):
    data = stating(90_000, **nutrients)
    review = review_of(data)
    assert (worst(review, CAPACITY).outcome, "storage need" in doubts(review)) == ("needs_decision", True)
    explained = worst(review_of(data | {"explanations": [{"about": "storage need", "text": "It is so"}]}), CAPACITY)
    assert (explained.outcome, "cannot hold" in explained.message) == ("meets", True)


@pytest.mark.parametrize(
    ("nutrients", "words"),
    [
        ({"storages": [{"id": "pit", "solids_cuft": 10_000}]}, "take up 10,000 cu ft"),
        (
            {"storages": [{"id": "pit", "solids_cuft": 20_000}], "storage_days": 80, "added_cuft_per_day": 0},
            "the need is 100,000 cu ft",
        ),
        ({"added_cuft_per_day": 1000}, "about 50 days"),
    ],
)
def test_figures_that_fit_are_shown_beside_the_stated_need(nutrients, words):
    review = review_of(stating(90_000, manure_lb_per_day={"dairy_cow": "2 cu ft"}, **nutrients))
    assert (worst(review, CAPACITY).outcome, doubts(review)) == ("meets", {})
    assert words in worst(review, CAPACITY).message


def covered(**facts):
    return tank(area_sqft=10_000, **facts)


@pytest.mark.parametrize(
    ("need", "it", "ids"),
    [
        (90_000, covered(volume_cuft=200_001), ["unit of the volume of pit"]),
        (90_000, covered(volume_cuft=200_000), []),
        (90_000, covered(volume_cuft="400,000 cu ft"), []),
        (50_000, covered(volume_cuft="400,000"), []),  # 53,472 cu ft, if gallons
        (90_000, tank(volume_cuft=100_000), ["unit of the volume of pit"]),
        (90_000, covered(volume=120_000, shape={"depth_ft": 8}), ["volume of pit"]),
        (90_000, covered(volume=120_000, shape={"depth_ft": 12}), []),
        (90_000, covered(previous_volume_cuft=500_000), ["earlier volume of pit"]),
        (90_000, covered(previous_volume_cuft="500,000 gal"), []),
        (70_686, pond(), ["shape of pit"]),  # a round one has 7,853.98 sq ft x 9 ft
        (70_685, pond(), []),
        (60_000, pond(construction="earthen_lined"), ["side slope of pit"]),  # 55,333 cu ft at 2 to 1
        (55_000, pond(construction="earthen_lined"), []),
        (90_001, covered(id="lagoon"), ["cover of lagoon"]),
        (90_001, covered(odor={"practices": ["natural_crust"]}, storm={"outside_runoff_cuft": 0}), ["cover of pit"]),
        (90_000, covered(odor={"practices": ["natural_crust"]}, storm={"outside_runoff_cuft": 0}), []),
        (90_001, covered(construction="earthen_lined"), ["cover of pit"]),
        (90_001, covered(construction="earthen_lined", odor={"practices": ["impermeable_cover"]}), []),
        (
            90_000,
            covered(id="earthen pit", construction="concrete", susceptible_site=True),
            ["construction of earthen pit"],
        ),
        (90_000, covered(id="earthen pit", construction="concrete", susceptible_site=False), []),
    ],
)
def test_storage_that_may_be_meant_another_way(need, it, ids):
    assert list(doubts(review_of(stating(need, it)))) == ids


def test_a_storage_with_a_smaller_storm_than_the_farms():
    it = covered(open=True, storm={"rain_in": 3, "outside_runoff_cuft": 10_000})  # 12,500 cu ft, or 15,000 at 6 in
    assert list(doubts(review_of(stating(85_001, it, storm_rain_in=6)))) == ["storm at pit"]
    assert list(doubts(review_of(stating(85_000, it, storm_rain_in=6)))) == []


@pytest.mark.parametrize(("slope", "usable"), [(0, 70_685.8), (2, 43_458.7)])  # pi h (R^2 + R r + r^2) / 3, less 1 ft
def test_a_round_tank(slope, usable):
    review = review_of(stating(40_000, pond(shape=ROUND | {"side_slope": slope})))
    assert float(review.figures["usable_storage_cuft"]) == pytest.approx(usable, abs=0.1)


def test_a_diameter_beside_a_length_is_refused():
    with pytest.raises(InputError, match="not both"):
        review_of(dairy(pond(shape=ROUND | {"length_ft": 100})))


@pytest.mark.parametrize(
    ("name", "line", "doubted"),
    [
        ("2027 freestall", 60, True),
        ("2015 freestall", 60, True),
        ("freestall addition", 60, True),
        ("freestall (to be extended)", 60, True),
        ("2001 freestall", 60, False),
        ("Johnson barn", 60, False),
        ("new freestall", 100, False),
    ],
)
def test_a_name_of_newer_work_matters_where_only_age_excuses(name, line, doubted):
    barn = structure("housing", id=name, status="existing", built_on=2001, distances_ft={"property_line": line})
    assert (f"status of {name}" in doubts(farm(structures=[barn]))) is doubted


@pytest.mark.parametrize(
    ("target", "name", "feet", "doubted"),
    [
        ("property_line", "from center of pit", 400, True),
        ("property_line", "from center of pit", 450, False),
        ("property_line", "Olson's north line", 400, False),
        ("private_well", "well at house", 110, False),
        ("navigable_stream", "middle of Elk Creek", 110, True),
        ("navigable_stream", "Middle Branch of Elk Creek", 110, False),
    ],
)
def test_a_name_that_says_how_a_distance_was_measured(target, name, feet, doubted):
    review = farm(structures=[tank(distances_ft={target: {name: feet}})])
    assert (f"distance from pit to {name}" in doubts(review)) is doubted


@pytest.mark.parametrize(
    ("name", "doubted"), [("leachate pond", True), ("bunker runoff basin", True), ("feed tank", False)]
)
def test_a_pond_that_is_listed_as_feed_storage(name, doubted):
    assert (f"kind of {name}" in doubts(farm(structures=[structure("feed_storage", id=name)]))) is doubted


@pytest.mark.parametrize(("last", "required"), [("2026-03-01", None), ("2026-03-02", False)])
def test_the_census_of_an_expansion_must_reach_the_filing(last, required):
    facility = {"kind": "expanded", "approved_au": "none", "baseline_au": 300}
    review = farm(herd=None, facility=facility, census=[{"from": "2025-01-01", "to": last, "herd": steers(400)}])
    assert review.figures["approval_required"] is required


@pytest.mark.parametrize(
    ("before", "after", "area", "is_doubted"),
    [
        (349, 500, 2000, True),
        ({"north": 349}, {"north": 500}, 2000, True),
        (350, 500, 2000, False),
        (349, 350, 2000, False),
        (349, 500, 500, False),
        (None, 500, 2000, False),
    ],
)
def test_a_pit_that_only_grows_gets_no_farther_from_the_line(before, after, area, is_doubted):
    sizes = {"area_sqft": area, "previous_area_sqft": 1000, "built_on": 2012, "open": True}
    distances = {"distances_ft": {"property_line": after}, "previous_distances_ft": {"property_line": before}}
    review = farm(structures=[structure("waste_storage", "altered", "pit", **sizes, **distances)])
    assert any(f.doubt and f.doubt.id == "distances of pit after the work" for f in review.findings) is is_doubted
