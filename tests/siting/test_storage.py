import pytest

from barnsite.core.errors import InputError
from tests.support import farm, needs, outcome, structure, under, worst


def storage(status="new", nutrients=None, **facts):
    return farm(structures=[structure("waste_storage", status, **facts)], nutrients=nutrients)


@pytest.mark.parametrize(
    ("construction", "susceptible", "expected"),
    [
        ("earthen_unlined", True, "fails"),
        ("earthen_unlined", False, "meets"),
        ("earthen_unlined", None, "needs_facts"),
        ("earthen_lined", True, "meets"),
        (None, True, "needs_facts"),
        (None, False, "meets"),
    ],
)
def test_unlined_storage_on_a_susceptible_site(construction, susceptible, expected):
    assert outcome(storage(construction=construction, susceptible_site=susceptible), "ATCP 51.18(1)") == expected


SAFE = {
    "upslope_of_karst_ft": 300.1,
    "downslope_of_karst_ft": 100.1,
    "karst_channel_sqft": 2.9,
    "soil_depth_ft": 2,
    "separating_layer": {"thickness_ft": 2, "fines_pct": 40},
}
NO_WELLS = {"private_well": "none", "community_well": "none"}


def layer(thickness, fines):
    return {"separating_layer": {"thickness_ft": thickness, "fines_pct": fines}}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        *((change, "meets") for change in ({}, {"upslope_of_karst_ft": "none"}, layer(3, 20), layer(5, 10))),
        ({"upslope_of_karst_ft": 300}, "fails"),
        ({"downslope_of_karst_ft": 100}, "fails"),
        ({"karst_channel_sqft": 3}, "fails"),
        ({"soil_depth_ft": 1.9}, "fails"),
        ({"separating_layer": "none"}, "fails"),
        *((layer(*pair), "fails") for pair in [(1.9, 90), (2.9, 39.9), (4.9, 19.9), (50, 9.9)]),
        ({"soil_depth_ft": None}, "needs_facts"),
        ({"separating_layer": None}, "needs_facts"),
    ],
)
def test_what_makes_a_site_susceptible(change, expected):
    finding = worst(
        storage(construction="earthen_unlined", ground=SAFE | change, distances_ft=NO_WELLS), "ATCP 51.18(1)"
    )
    assert finding.outcome == expected
    assert finding.provisional is (expected != "fails")  # to rule it out takes the recalled distances to wells too


@pytest.mark.parametrize(("well", "feet"), [("private_well", 250), ("community_well", 1000)])
def test_a_near_well_rebuts_the_users_answer_provisionally(well, feet):
    facts = {"construction": "earthen_unlined", "susceptible_site": False}
    finding = worst(storage(distances_ft={well: feet}, **facts), "ATCP 51.18(1)")
    assert (finding.outcome, finding.provisional) == ("fails", True)
    assert worst(storage(distances_ft={well: feet + 0.1}, **facts), "ATCP 51.18(1)").settled


@pytest.mark.parametrize("fact", [{"structurally_sound": False}, {"significant_leakage": True}])
def test_a_contrary_fact_rebuts_the_certification(fact):
    review = storage("existing", construction="steel", certification={"by": "engineer", "basis": "d"}, **fact)
    assert outcome(review, "ATCP 51.18(1)") == outcome(review, "ATCP 51.18(2)") == "fails"


@pytest.mark.parametrize(
    ("facts", "bases_that_fail"),
    [
        ({}, ""),
        ({"built_on": "2023-03-02"}, ""),
        ({"built_on": "2023-03-01"}, "b"),
        ({"built_on": "2016-03-02"}, "b"),
        ({"built_on": "2016-03-01"}, "ab"),
        ({"construction": "steel"}, ""),
        ({"construction": "earthen_lined"}, "a"),
        ({"built_to_nrcs_standards": False}, "abc"),
        ({"good_repair": False}, "cde"),
        ({"above_ground": False}, "e"),
    ],
)
def test_the_five_bases(facts, bases_that_fail):
    for basis in "abcde":
        review = storage("existing", certification={"by": "practitioner", "basis": basis}, **facts)
        otherwise = "needs_facts" if basis == "e" and "earthen" in facts.get("construction", "") else "meets"
    assert outcome(review, f"ATCP 51.18(2)({basis})") == ("fails" if basis in bases_that_fail else otherwise)


@pytest.mark.parametrize(
    ("status", "cite", "key", "value"),
    [
        ("existing", "ATCP 51.18(2)", "basis", "c"),
        ("new", "ATCP 51.18(3)", "design_attached", True),
        ("altered", "ATCP 51.18(3)", "design_attached", True),
        ("closing", "ATCP 51.18(4)", "closure_plan_attached", True),
    ],
)
def test_each_status_has_its_certification(status, cite, key, value):
    def judged(certification):
        return worst(storage(status, certification=certification), cite)

    assert judged({"by": "engineer", key: value}).outcome == "meets"
    assert judged({"by": "operator", key: value}).outcome == judged("none").outcome == "fails"
    assert needs(judged({"by": "engineer"})) == {f"structures.it.certification.{key}"}
    assert needs(judged(None)) == {"structures.it.certification"}
    assert value is not True or judged({"by": "engineer", key: False}).outcome == "fails"
    others = {"ATCP 51.18(2)", "ATCP 51.18(3)", "ATCP 51.18(4)"} - {cite}
    assert {outcome(storage(status), other) for other in others} == {"not_applicable"}


TANK = {"open": True, "volume_cuft": 100_000, "area_sqft": 12_000, "storm": {"rain_in": 5, "outside_runoff_cuft": 0}}
POND = {"length_ft": 300, "width_ft": 200, "depth_ft": 12, "side_slope": "2.5:1"}


@pytest.mark.parametrize(
    ("change", "usable"),
    [
        ({}, 88_000),
        ({"storm": {"rain_in": 5, "outside_runoff_cuft": 7000}}, 88_000),
        ({"storm": {"rain_in": 5, "outside_runoff_cuft": 7001}}, 87_999),
        ({"storm": {"outside_runoff_cuft": 0}}, 88_000),
        ({"storm": {"rain_in": 13, "outside_runoff_cuft": 0}}, 87_000),
        ({"storm": {"outside_runoff_cuft": 1}}, None),
        ({"storm": None}, None),
        ({"open": False, "storm": None, "area_sqft": None}, 100_000),
        ({"open": None}, None),
        ({"status": "closing"}, 0),
        ({"status": None}, None),
        ({"volume_cuft": 11_000}, 0),
        ({"volume_cuft": None, "area_sqft": None, "shape": POND}, 494_400),
    ],
)
def test_usable_capacity(change, usable):
    assert storage(**TANK | change).figures["usable_storage_cuft"] == usable


@pytest.mark.parametrize(
    ("change", "need", "expected"),
    [
        ({}, 88_000, "meets"),
        ({}, 88_001, "fails"),
        ({}, None, "needs_facts"),
        ({"storm": None}, 88_000, "needs_facts"),
        ({"storm": None}, 88_001, "fails"),
        ({"open": None}, 88_000, "meets"),
        ({"open": None}, 100_000, "needs_facts"),
        ({"open": None}, 100_001, "fails"),
    ],
)
def test_capacity_against_the_need(change, need, expected):
    assert outcome(storage(nutrients={"storage_need_cuft": need}, **TANK | change), "ATCP 51.18(5)(a)") == expected


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"volume_cuft": 12_000}, "meets"),
        ({"volume_cuft": 11_999}, "fails"),
        ({"open": False}, "not_applicable"),
        ({"storm": None}, "needs_facts"),
    ],
)
def test_the_reserve(change, expected):
    assert outcome(storage(**TANK | change), "ATCP 51.18(5)(b)") == expected


def test_the_need_is_estimated_from_the_herd_and_the_days():
    days = {"storage_days": 62, "added_cuft_per_day": 100, "net_precipitation_in": 0}
    review = storage(nutrients=days, **TANK)
    assert round(review.figures["storage_need_cuft"]) == round(700 * 75 * 62 / 61.8) + 6200
    weighed = storage(nutrients=days | {"manure_lb_per_cuft": 75}, **TANK)
    assert round(weighed.figures["storage_days"]) == 110
    assert worst(weighed, "ATCP 51.18(5)(a)").settled


def test_unlisted_structures_are_not_no_storage():
    assert farm().figures["usable_storage_cuft"] is None
    assert outcome(farm(structures="none", nutrients={"storage_need_cuft": 1}), "ATCP 51.18(5)") == "fails"


def test_sides_that_would_meet_are_refused():
    assert storage(open=False, shape=POND | {"depth_ft": 40}).figures["usable_storage_cuft"] > 0
    with pytest.raises(InputError, match="would meet"):
        storage(shape=POND | {"depth_ft": 40.1})


@pytest.mark.parametrize(
    ("deviation", "expected"),
    [
        ("none", "meets"),
        ({"material": False}, "meets"),
        ({"material": True, "authorized": True}, "meets"),
        ({"material": True, "authorized": False}, "fails"),
        ({"material": True}, "needs_facts"),
    ],
)
def test_deviations(deviation, expected):
    assert outcome(storage(deviation=deviation), "ATCP 51.18(6)") == expected
    assert not under(storage(), "ATCP 51.18(6)")


def test_the_certification_answers_for_the_site_until_half_the_bar_is_stated():
    certified = {"certification": {"by": "engineer", "design_attached": True}}
    assert outcome(storage(**certified), "ATCP 51.18(1)") == "meets"
    for half in ({"susceptible_site": True}, {"construction": "earthen_unlined"}):
        assert outcome(storage(**certified, **half), "ATCP 51.18(1)") == "needs_facts"


def test_outside_runoff_alone_can_show_a_shortfall():
    facts = TANK | {"storm": {"outside_runoff_cuft": 50_000}}
    assert outcome(storage(nutrients={"storage_need_cuft": 50_001}, **facts), "ATCP 51.18(5)(a)") == "fails"
    assert storage(**TANK | {"storm": {"outside_runoff_cuft": "none"}}).figures["usable_storage_cuft"] == 88_000


@pytest.mark.parametrize(("change", "usable"), [({}, "88,000 cu ft"), ({"open": None}, "at least 88,000 cu ft")])
def test_a_capacity_that_is_only_a_bound_says_so(change, usable):
    assert worst(storage(nutrients={"storage_need_cuft": 1}, **TANK | change), "ATCP 51.18(5)(a)").measured == usable


@pytest.mark.parametrize(("change", "why"), [({"open": False}, "is covered"), ({"status": "closing"}, "being closed")])
def test_storage_that_keeps_no_reserve_is_told_why(change, why):
    assert why in worst(storage(**TANK | change), "ATCP 51.18(5)(b)").message
