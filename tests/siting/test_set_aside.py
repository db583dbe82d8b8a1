"""A figure that is given, and that another would stand in for, is never set aside unsaid."""

import pytest

from barnsite.core.errors import InputError
from tests.siting.waste_support import dairy, doubts, pond, tank
from tests.support import TOWN, farm, needs, review_of, steers, structure, under, worst

FAR_FROM_WATER = {"navigable_lake": "none", "navigable_stream": "none"}


@pytest.mark.parametrize("apart_ft", [800, 700])
@pytest.mark.parametrize(("score", "doubted"), [(420, True), (499.9, True), (500, False)])
def test_a_cluster_that_falls_short_beside_a_whole_that_passes(apart_ft, score, doubted):
    clusters = [
        {"id": id_, "structures": [id_], "separation_ft": apart_ft, "spreadsheet_score": own}
        for id_, own in (("a", 600), ("b", score))
    ]
    barns = [structure("housing", id=id_) for id_ in "ab"]
    review = farm(structures=barns, odor={"spreadsheet_score": 580, "clusters": clusters})
    assert ("odor score beside that of b" in doubts(review)) is doubted


@pytest.mark.parametrize(("volume", "doubted"), [(99_999, True), (100_000, False)])
def test_a_stated_need_that_fits_where_the_farms_own_figures_do_not(volume, doubted):
    own = {"groups": None, "manure_tons_per_year": 0.0309 * 182_500, "added_cuft_per_day": 500}  # 1,000 cu ft a day
    review = review_of(dairy(tank(volume=volume), cows=200, storage_need_cuft=95_000, **own))
    assert ("storage need" in doubts(review)) is doubted


@pytest.mark.parametrize(
    ("sqft", "runoff", "doubted"), [(40_000, 0, True), (40_000, 4999, True), (40_000, 5000, False), (10_000, 0, False)]
)
def test_little_storm_runoff_from_ground_that_drains_in(sqft, runoff, doubted):
    drainage = [{"id": "pad", "to": "pit", "area_sqft": sqft, "runoff_in": 2}]
    review = review_of(dairy(pond(storm={"rain_in": 6, "outside_runoff_cuft": runoff}), drainage=drainage))
    assert ("storm runoff into pit" in doubts(review)) is doubted


@pytest.mark.parametrize(
    ("groups", "outcome", "doubted"),
    [
        ((None, "a", None), "fails", []),
        (("b", "c", None), "fails", []),
        (("yard", "Yard", None), "fails", []),
        ((None, None, None), "meets", []),
        (("yard", "yards", None), "meets", ["group of a", "group of b"]),
    ],
)
def test_lots_count_as_one_however_their_group_is_named(groups, outcome, doubted):
    lots = [
        structure("animal_lot", "existing", id_, barny_p_lb=9, lot_group=group, distances_ft=FAR_FROM_WATER)
        for id_, group in zip("abc", groups, strict=True)
    ]
    review = farm(structures=lots)
    assert (worst(review, "ATCP 51.20(2)(a)", "a").outcome, list(doubts(review))) == (outcome, doubted)


@pytest.mark.parametrize("key", ["capacity_au", "area_sqft"])
@pytest.mark.parametrize(("now", "asked"), [(None, True), (210, False)])
def test_an_earlier_size_asks_for_the_new_one(key, now, asked):
    review = farm(structures=[structure("housing", "existing", "barn", **{f"previous_{key}": 200, key: now})])
    assert [k for f in under(review, "ATCP 51.01(40)") for k in needs(f)] == [f"structures.barn.{key}"] * asked


@pytest.mark.parametrize(
    ("head", "apart", "doubted"),
    [
        (900, [], True),
        (901, [], False),
        (900, [{"authority": "County", "approved_au": "none"}], False),
        (900, [{"authority": "Town", "approved_au": 900}], True),
        (900, [{"authority": "Town", "approved_au": 900}, {"authority": "County", "approved_au": "?"}], True),
        (900, [{"authority": "Town", "approved_au": 900}, {"authority": "County", "approved_au": 900}], False),
    ],
)
def test_one_approval_does_not_count_under_two_ordinances(head, apart, doubted):
    facility = {"kind": "expanded", "baseline_au": 600, "approved_au": 900, "by_authority": apart}
    review = farm(herd=steers(head), ordinance=[TOWN, TOWN | {"name": "County"}], facility=facility)
    assert ("approved number" in doubts(review)) is doubted
    assert (review.figures["approval_required_by"]["County"] is None) is doubted


@pytest.mark.parametrize(
    ("name", "feet", "doubted"),
    [
        *((name, 360, True) for name in ("Hwy 19 centerline", "middle of Elm Rd", "Elm Rd yellow stripe", "CTH A CL")),
        *((name, 360, False) for name in ("Hwy 19", "Center Rd", "County Road AB", "north", "Elm Rd right-of-way")),
        ("Hwy 19 centerline", 449, True),
        ("Hwy 19 centerline", 450, False),
    ],
)
def test_a_distance_that_may_not_run_to_the_right_of_way(name, feet, doubted):
    review = farm(structures=[structure("waste_storage", id="pit", distances_ft={"road": {name: feet}})])
    assert (f"distance from pit to {name}" in doubts(review)) is doubted


@pytest.mark.parametrize(("approved", "doubted"), [(600, True), (840, False), (841, True), (1200, True)])
def test_an_approval_for_another_number_than_the_herd(approved, doubted):
    events = [{"date": "2026-03-02", "type": "approved", "approved_au": approved}]
    review = farm(herd=steers(840), filed_on="2026-01-05", events=events)
    assert ("number approved" in doubts(review)) is doubted


@pytest.mark.parametrize(
    ("baseline", "status", "doubted"), [(0, "new", True), (0, "existing", False), (9, "new", False)]
)
def test_an_expansion_of_nothing(baseline, status, doubted):
    review = farm(
        herd=steers(840),
        facility={"kind": "expanded", "baseline_au": baseline, "approved_au": "none"},
        structures=[structure("housing", status=status)],
        odor={"spreadsheet_score": 400},
    )
    assert ("kind of facility" in doubts(review)) is doubted


@pytest.mark.parametrize(
    ("target", "name", "feet", "doubted"),
    [
        ("navigable_stream", "Mead Lake", 1000, True),
        ("navigable_stream", "Mead Lake", 1001, False),
        ("navigable_stream", "Tenney", 800, True),
        ("navigable_stream", "Lake Creek", 800, False),
        ("private_well", "Village well 2", 300, True),
        ("private_well", "Olson", 300, False),
        ("property_line", "Elm Rd", 120, True),
        ("property_line", "north", 120, False),
    ],
)
def test_a_name_that_may_be_of_another_kind(target, name, feet, doubted):
    review = farm(structures=[structure("animal_lot", id="lot", distances_ft={target: {name: feet}})])
    assert (f"kind of {name} near lot" in doubts(review)) is doubted


@pytest.mark.parametrize(("area", "doubted"), [(1.2, True), (49, True), (50, False), ("1.2 acres", False)])
def test_an_area_that_may_lack_its_unit(area, doubted):
    review = farm(structures=[structure("feed_storage", id="pad", area_sqft=area)])
    assert ("small area of pad" in doubts(review)) is doubted


def test_a_bound_among_named_distances_is_refused_for_what_it_is():
    with pytest.raises(InputError, match="needs its own distance"):
        farm(structures=[structure("housing", distances_ft={"property_line": {"north": 150, "east": "at least 50"}})])
