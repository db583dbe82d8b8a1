"""Two figures for one size, one herd or one piece of land cannot part unnoticed where a result turns on it."""

import pytest

from tests.siting.test_waste_land import drawn, on_the_map
from tests.siting.waste_support import dairy, doubts, group, pond, tank
from tests.support import farm, outcome, review_of, structure


@pytest.mark.parametrize(
    ("facts", "stream_ft", "is_doubted"),
    [
        ({"area_sqft": 900, "depth_in": 48}, 200, True),
        ({"area_sqft": 900, "depth_in": 48}, 301, False),
        ({"area_sqft": 900, "depth_in": 48, "confined_or_covered": True}, 200, False),
        ({"area_sqft": 151, "depth_in": 36}, 200, True),
        ({"area_sqft": 150, "depth_in": 36}, 200, False),  # a cone
        ({"area_sqft": 900}, 200, True),
        ({"depth_in": 48}, 200, False),
        ({"shape": {"length_ft": 30, "width_ft": 30, "depth_ft": 4}}, 200, True),
    ],
)
def test_a_pile_too_small_for_its_area_and_depth(facts, stream_ft, is_doubted):
    """ATCP 51.20(6) keeps an unconfined pile of 175 cu ft or more 300 ft from a stream."""
    waters = {"navigable_lake": "none", "navigable_stream": stream_ft}
    pile = structure("manure_pile", volume_cuft=150, distances_ft=waters, **{"confined_or_covered": False, **facts})
    assert ("volume used for it" in doubts(farm(structures=[pile]))) is is_doubted


@pytest.mark.parametrize(
    ("facts", "drained", "is_doubted"),
    [
        ({"volume_cuft": 225_001}, None, True),
        ({"volume_cuft": 225_000}, None, False),
        ({"volume_cuft": 400_000, "feed_structure": "silo"}, None, False),
        ({"shape": {"length_ft": 101, "width_ft": 100}}, None, True),
        ({"shape": {"length_ft": 100, "width_ft": 100}}, None, False),
        ({}, 10_001, True),
        ({}, 10_000, False),
    ],
)
def test_feed_storage_that_may_cover_more(facts, drained, is_doubted):
    """ATCP 51.20(3)(c)4. asks for a subsurface system above 10,000 sq ft."""
    pad = structure("feed_storage", area_sqft=9000, moisture_pct=75, subsurface_system=False, **facts)
    drainage = [{"id": "it", "to": "pit", "area_sqft": drained, "runoff_in": 1}]
    review = review_of(dairy(pad, tank(volume=200_000), drainage=drainage))
    assert ("area used for it" in doubts(review)) is is_doubted


SIDES = {"length_ft": 100, "width_ft": 100, "depth_ft": 10}


@pytest.mark.parametrize(
    ("pit", "need", "what"),
    [
        (pond(volume_cuft="95,000 cu ft"), 85_001, ["volume"]),
        (pond(volume_cuft="95,000 cu ft"), 85_000, []),
        (pond(volume_cuft="50,000 cu ft"), 85_000, []),  # so wide a gap is a doubt of its own
        (pond(area_sqft=11_000), 89_001, ["area"]),
        (pond(area_sqft=11_000), 89_000, []),
        (pond(odor={"area_sqft": 20_000}), 85_000, ["area"]),
        (tank(volume=105_000, shape=SIDES), 100_001, ["volume"]),
        (tank(volume=105_000, shape=SIDES), 100_000, []),
        (tank(shape=SIDES, construction="earthen_lined"), 90_000, ["volume"]),  # 81,333 cu ft at 1 to 1
        (tank(shape=SIDES, construction="earthen_lined"), 81_000, []),
        (tank(area_sqft=10_000, depth_in=96), 90_000, ["volume"]),
    ],
)
def test_storage_that_is_too_small_by_another_of_its_figures(pit, need, what):
    found = doubts(review_of(dairy(pit, groups=None, storage_days=None, storage_need_cuft=need)))
    assert [each for each in ("area", "volume") if f"{each} used for pit" in found] == what


def pit_under_housing(id, sqft, feet=200):
    return tank(id, area_sqft=sqft, under_housing=True, distances_ft={"property_line": feet, "road": 400})


@pytest.mark.parametrize(
    ("barn", "pits", "is_doubted"),
    [
        ({"area_sqft": 8999}, [10_000], True),
        ({"area_sqft": 9000}, [10_000], False),
        ({"area_sqft": 9001}, [10_000], False),
        ({}, [10_000], False),
        ({"area_sqft": 10_000}, [10_000, 10_000], True),
        ({"area_sqft": 4000}, [None], True),  # 100,000 cu ft would be over 20 ft deep
        ({"area_sqft": 10_000, "kind": "animal_lot"}, [10_000], True),
    ],
)
def test_a_pit_larger_than_the_housing_over_it(barn, pits, is_doubted):
    """ATCP 51.12(2) keeps storage 350 ft from a line, unless it is under housing."""
    under = [pit_under_housing(f"pit {n}", sqft) for n, sqft in enumerate(pits)]
    review = farm(structures=[structure("housing", id="barn") | barn, *under])
    assert ("housing over pit 0" in doubts(review)) is is_doubted


@pytest.mark.parametrize(("volume", "is_doubted"), [(99_999, True), (100_000, False), (100_001, False)])
def test_a_digester_that_makes_up_the_need(volume, is_doubted):
    both = tank(volume=volume), tank("digester", 50_000, sealed_digester=True)
    review = review_of(dairy(*both, groups=None, storage_days=None, storage_need_cuft=100_000))
    assert ("room in digester" in doubts(review)) is is_doubted


@pytest.mark.parametrize("head", [None, 500])
@pytest.mark.parametrize(("volume", "expected"), [(149_999, "needs_decision"), (150_000, "meets"), (150_001, "meets")])
def test_a_short_peak_still_makes_waste(head, volume, expected):
    """ATCP 51.18(5)(a): 500 more cows for 50 days add 50,000 cu ft to a foreseeable need of 100,000."""
    periods = (("01-01", "01-31", 500), ("02-01", "03-22", 1000), ("03-23", "12-31", 500))
    census = [{"from": f"2027-{first}", "to": f"2027-{last}", "herd": {"dairy_cow": n}} for first, last, n in periods]
    review = review_of(dairy(tank(volume=volume), groups=[group(head=head)]) | {"herd": None, "census": census})
    assert outcome(review, "ATCP 51.18(5)(a)") == expected
    assert ("peak of the census" in doubts(review)) is (expected != "meets")


def small_dairy(**nutrients):
    """ATCP 51.16(1)(c): 420 animal units are exempt with 630 acres."""
    return dairy(cows=300, checklist="none", **nutrients)


@pytest.mark.parametrize(("whole", "is_doubted"), [(629, True), (630, False), (800, False), (None, False)])
def test_more_acres_than_the_whole_field_has(whole, is_doubted):
    land = {"id": "a", "whole_acres": whole, "consent": True}
    typed = review_of(small_dairy(spreading_land=[land | {"acres": 700}]))
    mapped = on_the_map(small_dairy(spreading_land=[land]), drawn("a", "Ann", 700))
    assert ["list of fields" in doubts(each) for each in (typed, mapped)] == [is_doubted] * 2


@pytest.mark.parametrize(("stated", "is_doubted"), [(629, True), (630, False), (631, False), (None, False)])
def test_fewer_acres_stated_than_the_map_shows(stated, is_doubted):
    data = small_dairy(spreading_acres=stated, landowners=[{"name": "Ann", "consent": True}])
    review = on_the_map(data, drawn("a", "Ann", 333), drawn("b", "Ann", 321), drawn("c", "Bo", 50))
    assert ("spreading acres" in doubts(review)) is is_doubted
