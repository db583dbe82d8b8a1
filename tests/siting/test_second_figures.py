"""A fact that speaks against a result is not passed over because another fact was used in its place."""

import pytest

from tests.siting.waste_support import dairy, doubts, group, tank
from tests.support import farm, needs, outcome, review_of, structure, under

CAPACITY, AS_ONE = "ATCP 51.18(5)(a)", "ATCP 51.01(3)"
DRY_LAND = {"navigable_lake": "none", "navigable_stream": "none"}
TWO_TANKS = (tank("pit", 50_000), tank("tank", 50_000))
POOLED = {"groups": None, "added_cuft_per_day": 0, "manure_lb_per_day": {"dairy_cow": "2 cu ft"}}
"""500 cows make 1,000 cu ft a day, which is 11,278.5 tons a year at 61.8 lb a cu ft."""


def own(*uses):
    return [{"id": id_, **use} for id_, use in zip(("pit", "tank"), uses, strict=False)]


@pytest.mark.parametrize(
    ("about", "structures", "too_much", "enough"),
    [
        ("tons of manure", (), {"manure_tons_per_year": 11_279}, {"manure_tons_per_year": 11_278}),
        (
            "manure of one animal",
            (),
            {"manure_lb_per_day": {"dairy_cow": 124}},
            {"manure_lb_per_day": {"dairy_cow": 123}},
        ),
        (
            "manure of one animal",
            (),
            POOLED | {"manure_tons_per_year": 11_000, "manure_lb_per_day": {"dairy_cow": 124}},
            POOLED | {"manure_tons_per_year": 11_000},
        ),
        (
            "days between emptyings",
            (),
            {"storage_days": 101, "storages": own({"days": 90})},
            {"storages": own({"days": 90})},
        ),
        (
            "days between emptyings",
            TWO_TANKS,
            POOLED | {"storage_days": 90, "storages": own({"days": 101})},
            POOLED | {"storage_days": 90, "storages": own({"days": 100})},
        ),
        (
            "months of emptying",
            TWO_TANKS,
            POOLED | {"storages": own({"emptied_in": ["april"]})},
            POOLED | {"storages": own({"emptied_in": ["january", "april", "july", "october"]})},
        ),
    ],
)
def test_storage_waits_while_an_unused_figure_would_overfill_it(about, structures, too_much, enough):
    data = dairy(*structures, **too_much)
    review = review_of(data)
    assert (outcome(review, CAPACITY), list(doubts(review))) == ("needs_decision", [about])
    assert outcome(review_of(data | {"explanations": [{"about": about, "text": "It is so"}]}), CAPACITY) == "meets"
    review = review_of(dairy(*structures, **enough))
    assert (outcome(review, CAPACITY), doubts(review)) == ("meets", {})


def test_a_reception_pit_may_have_fewer_days_than_the_farm():
    groups = [group(to=None, shares={"pit": "10%", "tank": "90%"})]
    data = dairy(tank("pit", 2_000), tank("tank", 90_000), groups=groups, storages=own({"days": 20}))
    assert (outcome(review_of(data), CAPACITY), doubts(review_of(data))) == ("meets", {})


@pytest.mark.parametrize(("days", "expected"), [(100, "meets"), (101, "needs_decision")])
def test_days_on_which_every_storage_agrees_are_set_beside_a_stated_need(days, expected):
    stated = {"storage_days": None, "storage_need_cuft": 95_000, "storages": own({"days": days}, {"days": days})}
    assert outcome(review_of(dairy(*TWO_TANKS, **POOLED, **stated)), CAPACITY) == expected


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"area_sqft": 10_000, "previous_area_sqft": 9_999}, ["needs_decision"]),
        ({"area_sqft": 10_000, "previous_area_sqft": 10_000}, []),
        ({"previous_area_sqft": 10_000}, ["needs_facts"]),
    ],
)
def test_existing_storage_that_covers_more_ground_is_questioned(facts, expected):
    review = farm(structures=[structure("waste_storage", "existing", **facts)])
    assert [finding.outcome for finding in under(review, "ATCP 51.01(40)")] == expected


@pytest.mark.parametrize(
    ("before", "areas", "is_doubted"),
    [
        (175, {}, True),
        (175, {"previous_area_sqft": 9_900}, True),
        (45, {"previous_area_sqft": 9_000}, False),
        (5, {}, False),
    ],
)
def test_an_existing_barn_comes_nearer_a_well_only_by_a_small_addition(before, areas, is_doubted):
    distances = {"distances_ft": {"private_well": 5}, "previous_distances_ft": {"private_well": before}}
    barn = structure("housing", "existing", built_on=1996, area_sqft=10_000, **distances, **areas)
    assert ("alteration of it" in doubts(farm(structures=[barn]))) is is_doubted


def lot(id_, pounds=9, status="existing", **facts):
    return structure("animal_lot", status, id_, **{"barny_p_lb": pounds, "distances_ft": DRY_LAND, **facts})


@pytest.mark.parametrize(
    ("lots", "asked_of"),
    [
        ([lot("a"), lot("b", 6)], "ab"),
        ([lot("a"), lot("b", 5.9)], ""),
        ([lot("a"), lot("b", None)], ""),
        ([lot("a"), lot("b", lot_group="none")], ""),
        ([lot("a", lot_group="none"), lot("b", lot_group="none")], ""),
        ([lot("a"), lot("b", status="closing")], ""),
        ([lot("a"), lot("b", None, "new")], ""),
        ([lot("a"), lot("b", None, "new", distances_ft=DRY_LAND | {"navigable_stream": 300})], "ab"),
        ([lot("a", 5), lot("b", 5, lot_group="a"), lot("c", 5)], "c"),
    ],
)
def test_whether_lots_count_as_one_is_asked_where_it_could_change_a_result(lots, asked_of):
    review = farm(structures=lots)
    asked = {key for finding in under(review, AS_ONE) for key in needs(finding)}
    assert asked == {f"structures.{id_}.lot_group" for id_ in asked_of}
    assert outcome(review, "ATCP 51.20(2)(a)", "a") == "meets"


@pytest.mark.parametrize(("feet", "is_doubted"), [(749, True), (750, False)])
def test_clusters_are_doubted_if_their_storage_stands_side_by_side(feet, is_doubted):
    pits = [tank("old", status="existing"), tank("pit", beside={"id": "old", "distance_ft": feet})]
    clusters = [
        {"id": id_, "structures": [id_], "spreadsheet_score": 560, "separation_ft": 800} for id_ in ("old", "pit")
    ]
    review = farm(structures=pits, odor={"clusters": clusters})
    assert ("distance from pit to the cluster old" in doubts(review)) is is_doubted


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"construction": "earthen_lined"}, "needs_facts"),
        ({"under_housing": True}, "needs_facts"),
        ({"construction": "earthen_lined", "above_ground": False}, "fails"),
        ({"construction": "earthen_lined", "above_ground": True}, "meets"),
        ({"construction": "steel"}, "meets"),
    ],
)
def test_storage_that_seems_dug_is_not_presumed_to_be_above_ground(facts, expected):
    pit = structure("waste_storage", "existing", certification={"by": "engineer", "basis": "e"}, **facts)
    assert outcome(farm(structures=[pit]), "ATCP 51.18(2)") == expected


@pytest.mark.parametrize(
    ("source", "sqft", "is_doubted"),
    [("lot", 9_999, True), ("lot", 10_000, False), ("lot", None, False), ("roof", 49, True), ("roof", 50, False)],
)
def test_a_small_area_that_drains_may_be_a_slip(source, sqft, is_doubted):
    """A foot of runoff from 20,000 sq ft would fill what the cows leave of the tank."""
    drainage = [{"id": source, "to": "pit", "area_sqft": sqft, "runoff_in": 12}]
    data = dairy(tank(volume=120_000), structure("animal_lot", id="lot", area_sqft=40_000), drainage=drainage)
    assert ("area that drains" in doubts(review_of(data))) is is_doubted


@pytest.mark.parametrize(
    ("water", "rate", "acres", "is_doubted"),
    [(1, 10, 1691, True), (1, 10, 1692, False), (0, 10, 1200, False), (0, 12_000, 200, True), (0, 12_000, 230, False)],
)
def test_the_plans_rate_is_for_all_that_is_hauled(water, rate, acres, is_doubted):
    """The manure is 11,278.5 tons, and with the water 16,917.75. 12,000 gal are 49.6 tons."""
    land = {"manure_tons_per_year": 11_278, "application_tons_per_acre": rate, "spreading_acres": acres}
    data = dairy(tank(volume=200_000), groups=[group(wastewater_cuft_per_day=water)], **land)
    assert ("land at the plan's rate" in doubts(review_of(data))) is is_doubted
