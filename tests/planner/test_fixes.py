"""Fixes that need no map."""

from decimal import Decimal
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import box

from barnsite.core.findings import Outcome
from barnsite.planner.fixes.ranking import remedies
from barnsite.planner.herd import herd_limits
from barnsite.siting.documents.odor import PRACTICES
from tests.maps.support import application
from tests.planner.support import after, failures, fixes_of, proposal_of, why_not
from tests.support import FARM, merged, outcome, review_of, structure

CHECKLIST = {"all_answered": True, "planner_qualified": True, "planner_is_operator": False, "signed_by_both": True}
TANK = {"length_ft": 100, "width_ft": 100, "depth_ft": 10, "side_slope": 0}


def tank(status="new", **facts):
    storm = {"rain_in": 5, "outside_runoff_cuft": 0}
    return structure("waste_storage", status, "pit", **{"open": True, "shape": TANK, "storm": storm, **facts})


def storing(need, *structures):
    return merged(FARM, {"structures": list(structures), "nutrients": {"storage_need_cuft": need}})


@pytest.mark.parametrize(
    ("need", "figures"),
    [
        (90_000, []),
        (90_001, [{"depth_ft": 10.1}, {"length_ft": 101}]),
        (108_000, [{"depth_ft": 11.8}, {"length_ft": 120}]),
    ],
)
def test_the_least_depth_or_length_that_keeps_a_foot_in_reserve(need, figures):
    fixes = fixes_of(storing(need, tank()), "storage")
    assert [{name: float(amount) for name, amount in fix.figures.items()} for fix in fixes] == figures


def test_a_round_tank_is_deepened_for_the_need_and_the_solids_that_stay():
    data = storing(70_000, tank(shape={"diameter_ft": 100, "depth_ft": 10, "side_slope": 0}))
    data["nutrients"]["storages"] = [{"id": "pit", "solids_cuft": 8_000}]
    assert [fix.figures for fix in fixes_of(data, "storage")] == [{"depth_ft": 11}]  # 7,854 sq ft x 10 ft


def test_storage_that_is_given_by_volume_gets_a_volume():
    data = storing(100_000, tank(shape=None, volume_cuft=100_000, area_sqft=10_000))
    assert [fix.figures for fix in fixes_of(data, "storage")] == [{"volume_cuft": 110_000}]


def test_a_longer_pit_is_not_offered_if_it_might_cross_a_typed_setback():
    data = storing(108_000, tank(distances_ft={"property_line": 360}, beside="none"))
    assert [list(fix.figures) for fix in fixes_of(data, "storage")] == [["depth_ft"]]


def test_a_drawn_pit_grows_at_the_end_that_has_room():
    given = {"nutrients": {"storage_need_cuft": 108_000}}
    pit = tank(shape=TANK | {"length_ft": 125, "width_ft": 80})
    data = application([pit], {"pit": box(352, 600, 477, 680)}, given)
    longer = fixes_of(data, "storage")[1]
    assert longer.words == "Make the pit 150 ft long instead of 125 ft, at its east end."
    assert failures(after(data, longer)) == []


def test_existing_storage_is_not_enlarged():
    data = merged(storing(108_000, tank("existing")), {"herd": None})
    assert "needs 18,000 cu ft more" in why_not(data, "ATCP 51.18(5)(a)")


@pytest.mark.parametrize(("acres", "short"), [(499.5, [1]), (463, [37]), (500, [])])
def test_the_acres_that_are_short(acres, short):
    plan = {"manure_tons_per_year": 10_000, "application_tons_per_acre": 20, "checklist": CHECKLIST}
    data = merged(FARM, {"nutrients": plan | {"spreading_acres": acres}})
    fixes = fixes_of(data, "land")
    assert [fix.figures["acres_short"] for fix in fixes] == short
    assert all(outcome(after(data, fix), "ATCP 51.16(1)(a)1.") is Outcome.MEETS for fix in fixes)


def test_a_typed_setback_says_how_many_feet_the_line_that_is_not_excused_lacks():
    barn = structure("housing", "altered", "barn", built_on="1990-01-01")
    barn |= {
        "distances_ft": {"property_line": {"north": 20, "east": 62.5}},
        "previous_distances_ft": {"property_line": {"north": 20, "east": 90}},
    }
    assert why_not(merged(FARM, {"structures": [barn]}), "ATCP 51.12(1)").startswith("The barn is 37.5 ft too close.")


def test_a_smaller_herd_comes_with_the_feet_that_the_whole_one_lacks():
    barn = structure("housing", id="barn", distances_ft={"property_line": 140})
    (fix,) = fixes_of(merged(FARM, {"structures": [barn], "herd": {"beef_steer_or_cow": 1100}}), "herd")
    assert fix.words == "Keep 999 beef steers or cows instead of 1,100."
    assert "The barn is 60 ft too close." in fix.caveats[0]


def smelly(area=45_000, practices=(), distance=500, **odor):
    hogs = {"source": "pork_finishing_slatted", "practices": list(practices) or "none"}
    lagoon = {"source": "storage_long_term", "practices": "none"}
    structures = [
        structure("housing", id="barn", area_sqft=area, odor=hogs, distances_ft={"neighbor": distance}),
        structure("waste_storage", id="pit", area_sqft=30_000, odor=lagoon, distances_ft={"neighbor": distance + 200}),
    ]
    return merged(FARM, {"structures": structures, "odor": {"direction": "N", "density": "low", **odor}})


def passes(data):
    return review_of(data).figures["odor_score"] >= 500


def with_practices(data, picks):
    def added(each):
        return merged(each, {"odor": {"practices": [name for id, name in picks if id == each["id"]] or "none"}})

    return data | {"structures": [added(each) for each in data["structures"]]}


OPTIONS = [("barn", name) for name in PRACTICES["housing"]] + [("pit", name) for name in PRACTICES["waste_storage"]]


def test_odor_fixes_are_provisional_and_give_the_score_that_they_promise():
    data = smelly()
    fixes = fixes_of(data, "odor")
    assert not passes(data)
    assert fixes
    for fix in fixes:
        assert fix.provisional
        assert after(data, fix).figures["odor_score"] == pytest.approx(fix.figures["odor_score"], abs=Decimal("0.05"))


def test_the_cheapest_set_comes_first():
    prices = {name: 1000 + 370 * (n * 7 % 19) for n, (_, name) in enumerate(OPTIONS)}
    data = merged(smelly(practice_prices_usd=prices), {"plans": {"odor_management": True}})
    fixes = fixes_of(data, "odor")
    cheapest = fixes[0].price.dollars
    assert [fix.price for fix in fixes] == sorted(fix.price for fix in fixes)
    sets = (picks for size in (1, 2, 3) for picks in combinations(OPTIONS, size))
    cheaper = [picks for picks in sets if sum(prices[name] for _, name in picks) < cheapest]
    assert cheaper
    assert not any(passes(with_practices(data, picks)) for picks in cheaper)


def test_a_score_that_no_practices_can_raise_enough_says_so():
    data = smelly(area=9_000_000)
    data = merged(data, {"herd": {"beef_steer_or_cow": 700, "goat": None}})
    assert "give only" in why_not(data, "ATCP 51.14")


def test_only_practices_that_suit_liquid_storage_are_offered_for_it():
    lagoon = {"source": "storage_long_term", "practices": "none"}
    pit = structure(
        "waste_storage", id="pit", area_sqft=200_000, open=True, odor=lagoon, distances_ft={"neighbor": 800}
    )
    data = merged(FARM, {"structures": [pit], "odor": {"direction": "N", "density": "low"}})
    fixes = fixes_of(data, "odor")
    assert "impermeable cover" in fixes[0].words
    assert not any("composting" in fix.words for fix in fixes)
    assert not any(finding.doubt for fix in fixes for finding in after(data, fix).findings)


def test_a_spreadsheet_score_alone_is_never_rewritten():
    barn = structure("housing", distances_ft={"neighbor": 900})
    data = merged(FARM, {"structures": [barn], "odor": {"spreadsheet_score": 486}})
    assert fixes_of(data, "odor") == []


def test_the_odor_sources_are_asked_for_before_the_herd_is_cut():
    barn = structure("housing", id="barn", distances_ft={"neighbor": 900})
    data = merged(FARM, {"structures": [barn], "odor": {"spreadsheet_score": 400}, "herd": {"beef_steer_or_cow": 1500}})
    found = remedies(proposal_of(data))
    assert found.fixes == ()
    assert any(need.key.startswith("structures.barn.odor") for need in found.unfixed[0].needs)
    assert found.unfixed[0].why.endswith("Until that is known, barnsite does not offer to cut the herd.")


@pytest.mark.parametrize(("head", "offered"), [(554, [{"head": 499}]), (555, [])])
def test_a_cut_of_up_to_a_tenth_is_offered_though_a_fact_is_missing(head, offered):
    barn = structure("housing", distances_ft={"neighbor": 900})
    data = merged(FARM, {"structures": [barn], "odor": {"spreadsheet_score": 486}, "herd": {"beef_steer_or_cow": head}})
    assert [fix.figures for fix in fixes_of(data, "herd")] == offered


def test_what_a_larger_pit_waits_for_is_asked_before_the_herd_is_cut():
    data = merged(storing(270_000, tank(storm=None)), {"odor": {"spreadsheet_score": 600}})
    assert fixes_of(data, "herd") == []
    assert "first answer nutrients.storm_rain_in" in why_not(data, "ATCP 51.18(5)(a)")


def test_the_head_at_which_each_threshold_trips():
    """A dairy cow is 1.4 animal units, and the 100 calves are 20."""
    facility = {"kind": "expanded", "baseline_au": 600, "approved_au": "none"}
    herd = herd_limits(proposal_of(merged(FARM, {"herd": {"dairy_calf": 100, "dairy_cow": 400}, "facility": facility})))
    assert herd.animal == "dairy_cow"
    assert [(each.head, each.cite) for each in herd.thresholds] == [
        (343, "ATCP 51.16(1)(c)"),
        (501, "ATCP 51.02(1)(a)"),
        (700, "ATCP 51.12(1)(b)"),
        (700, "ATCP 51.14(2)(b)"),
    ]


@pytest.mark.parametrize(
    ("barn", "need", "largest"),
    [({"distances_ft": {"property_line": 150}}, 1000, 999), ({}, 70_000, 900), ({"capacity_au": 800}, 1000, 800)],
)
def test_the_largest_herd_is_set_by_a_setback_by_storage_or_by_housing(barn, need, largest):
    data = merged(storing(need, tank(), structure("housing", **barn)), {"odor": {"spreadsheet_score": 600}})
    assert herd_limits(proposal_of(data)).largest == largest


def test_an_unknown_herd_has_no_limits():
    assert herd_limits(proposal_of(merged(FARM, {"herd": {"dairy_cow": 400, "goat": None}}))) is None


@settings(max_examples=15)
@given(
    st.integers(10_000, 90_000),
    st.lists(st.sampled_from(sorted(PRACTICES["housing"])), max_size=2, unique=True),
    st.integers(100, 1200),
    st.integers(50_000, 200_000),
    st.integers(300, 1500),
)
def test_every_fix_holds_when_the_changed_file_is_checked(area, practices, distance, need, head):
    data = smelly(area, practices, distance)
    data["structures"].append(tank(odor="none", distances_ft={"neighbor": distance + 300}) | {"id": "tank"})
    data["structures"][1] |= {"volume_cuft": 40_000, "open": False}
    nutrients = {"storage_need_cuft": need, "manure_tons_per_year": 10 * head, "application_tons_per_acre": 20}
    nutrients |= {"spreading_acres": 400, "checklist": CHECKLIST}
    data = merged(data, {"nutrients": nutrients, "herd": {"beef_steer_or_cow": head}})
    found = remedies(proposal_of(data))
    for fix in found.fixes:
        mended = {(finding.cite, finding.subject or "") for finding in fix.mends}
        assert set(failures(after(data, fix))) <= set(failures(review_of(data))) - mended
    assert found.fixes or found.unfixed or not failures(review_of(data))
