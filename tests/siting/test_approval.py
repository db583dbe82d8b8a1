import pytest

from barnsite.core.errors import InputError
from tests.siting.readings import turns_on
from tests.support import TODAY, TOWN, farm, needs, outcome, steers, under, worst

OLD = {"threshold_adopted_on": "2003-07-18"}


def required(units, **given):
    return farm(herd=steers(units), **given).figures["approval_required"]


@pytest.mark.parametrize(
    ("ordinance", "units", "expected"),
    [
        ({}, 499.9, False),
        ({}, 500, True),
        ({"threshold_au": "none"}, 499.9, False),
        ({"threshold_au": "none"}, 500, True),
        ({"threshold_au": "500 or more"}, 500, True),
        ({"threshold_au": "over 500"}, 500, False),
        ({"threshold_au": "more than 500 animal units"}, 500.1, True),
        ({"threshold_au": 750}, 749.9, False),
        ({"threshold_au": 750}, 750, True),
        ({"threshold_au": 400} | OLD, 400, False),
        ({"threshold_au": 400} | OLD, 400.1, True),
        ({"threshold_au": 400, "threshold_adopted_on": "2003-07-19"}, 499, False),
        ({"threshold_au": 400, "threshold_adopted_on": "2003-07-19"}, 500, True),
        ({"threshold_au": 400, "kind": "license"} | OLD, 499, False),
        ({"threshold_au": 400, "threshold_adopted_on": None}, 499, None),
        ({"threshold_au": 400, "threshold_adopted_on": None}, 500, True),
        ({"threshold_au": 400, "kind": None} | OLD, 499, None),
        ({"threshold_au": None}, 499, False),
        ({"threshold_au": None}, 5000, None),
        ({"threshold_au": "300 head"} | OLD, 300, False),
        ({"threshold_au": "300 head"} | OLD, 301, True),
        ({"threshold_au": "300 head", "threshold_animals": ["sow"]} | OLD, 301, False),
        ({"effective_on": "2026-03-02"}, 500, True),
        ({"effective_on": "2026-03-03"}, 500, False),
        ("none", 5000, False),
        (None, 100, None),
    ],
)
def test_thresholds(ordinance, units, expected):
    assert required(units, ordinance=ordinance) is expected


def test_a_threshold_in_head_waits_for_an_unknown_count():
    review = farm(herd={"sow": 200, "boar": None}, ordinance={"threshold_au": "300 head"} | OLD)
    assert needs(worst(review, "ATCP 51.02")) == {"herd.boar"}


def test_the_deciding_paragraph_is_cited():
    assert worst(farm(), "ATCP 51.02").cite == "ATCP 51.02(1)(a)"
    assert worst(farm(herd=steers(450), ordinance={"threshold_au": 400} | OLD), "ATCP 51.02").cite == "ATCP 51.02(1)(b)"
    assert outcome(farm(facility={"kind": "expanded", "approved_au": 700}), "ATCP 51.06(1)(b)") == "exempt"
    grown = {"kind": "expanded", "approved_au": "none", "baseline_au": 600}
    assert outcome(farm(facility=grown), "ATCP 51.06(2)(b)") == "exempt"


@pytest.mark.parametrize(
    ("baseline", "approved", "units", "expected"),
    [
        (600, "none", 720, False),
        (600, "none", 720.1, True),
        (100, "none", 499.9, False),
        (100, "none", 500, True),
        (600, 800, 800, False),
        (600, 800, 800.1, True),
        (600, 610, 611, True),
        (None, 800, 801, True),
        (None, "none", 800, None),
        (None, "none", 499, False),
        (600, None, 700, None),
    ],
)
def test_expansions(baseline, approved, units, expected):
    assert required(units, facility={"kind": "expanded", "baseline_au": baseline, "approved_au": approved}) is expected


@pytest.mark.parametrize(
    ("idle_since", "expected"), [("2021-03-03", False), ("2021-03-02", True), (2020, True), (2021, None), (2022, False)]
)
def test_a_facility_is_new_after_five_idle_years(idle_since, expected):
    facility = {"kind": "expanded", "baseline_au": 700, "approved_au": "none", "idle_since": idle_since}
    assert required(700, facility=facility) is expected


def test_an_unknown_kind_matters_only_if_an_expansion_would_be_spared():
    assert required(700, facility={"kind": None, "baseline_au": 100, "approved_au": "none"}) is True
    assert required(700, facility={"kind": None, "baseline_au": 700, "approved_au": "none"}) is None


def test_a_town_and_a_county_each_decide():
    both = [TOWN, TOWN | {"name": "County", "threshold_au": 750}]
    review = farm(ordinance=both)
    assert review.figures["approval_required"] is True
    assert {f.authority: f.outcome for f in under(review, "ATCP 51.02")} == {
        "Town": "meets",
        "County": "not_applicable",
    }
    assert worst(farm(), "ATCP 51.02").authority is None
    history = {"kind": "expanded", "approved_au": 900, "by_authority": [{"authority": "County", "approved_au": 760}]}
    figures = farm(herd=steers(800), ordinance=both, facility=history).figures
    assert figures["approval_required_by"] == {"Town": False, "County": True}


@pytest.mark.parametrize("kind", ["shoreland", "floodplain", "erosion_control", "stormwater"])
def test_approvals_under_other_statutes_are_left_out(kind):
    assert outcome(farm(ordinance={"kind": kind}), "ATCP 51.02(2)(b)") == "exempt"


@pytest.mark.parametrize(("consistent", "expected"), [(True, False), (False, True), (None, None)])
def test_a_building_code_is_left_out_if_it_follows_the_states(consistent, expected):
    assert required(700, ordinance={"kind": "building_code", "consistent_with_state_code": consistent}) is expected


def test_an_operations_ordinance_is_contested_and_not_void():
    finding = worst(farm(ordinance={"kind": "operations"}), "ATCP 51.02")
    assert finding.outcome == "meets"
    assert "contested" in finding.advice[0]


def test_where_no_approval_is_required_failures_are_advice():
    review = farm(herd=steers(100), nutrients={"spreading_acres": 1, "checklist": "none"})
    assert (review.verdict, outcome(review, "ATCP 51.16")) == ("not_required", "fails")


@pytest.mark.parametrize(("stated", "expected"), [(True, "meets"), (False, "not_applicable"), (None, "needs_facts")])
def test_the_power_to_deny(stated, expected):
    review = farm(ordinance={"incorporates_state_standards": stated})
    assert outcome(review, "ATCP 51.10(2)") == expected
    assert any("may not deny" in note.message for note in review.notes) is (stated is False)


def test_incorporation_matters_from_november_2006():
    assert not under(farm(filed_on="2006-10-31"), "ATCP 51.10(2)")
    assert under(farm(filed_on="2006-11-01"), "ATCP 51.10(2)")


VALID = {"authorized": True, "enacted_on": "2026-03-01", "findings_adopted": True, "findings_show_need": True}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, "fails"),
        ({"met": True}, "meets"),
        ({"met": None}, "needs_facts"),
        ({"authorized": None}, "needs_facts"),
        ({"authorized": False}, "not_applicable"),
        ({"enacted_on": "2026-03-02"}, "not_applicable"),
        ({"findings_adopted": False}, "not_applicable"),
        ({"findings_show_need": False}, "not_applicable"),
    ],
)
def test_a_stricter_standard_needs_all_four_tests(change, expected):
    standard = VALID | {"covers": "winter spreading", "met": False} | change
    assert outcome(farm(ordinance={"stricter_standards": [standard]}), "ATCP 51.10(3)") == expected


def test_the_filing_date_picks_the_law():
    assert farm(filed_on=None).law_date == TODAY
    assert farm(filed_on="2006-05-01").law_date.year == 2006
    with pytest.raises(InputError, match="before May 1, 2006"):
        farm(filed_on="2006-04-30")


def test_an_approval_lasts_though_nothing_was_built_and_may_not_outlive_five_idle_years():
    unbuilt = {"kind": "new", "approved_au": 800}
    (doubt,) = (each.doubt for each in farm(herd=steers(700), facility=unbuilt).findings if each.doubt)
    assert required(700, facility=unbuilt, explanations=[{"about": doubt.id, "text": "It was never built."}]) is False
    idle = {"kind": "expanded", "approved_au": 800, "idle_since": "2015-01-01"}
    assert [required(units, facility=idle) for units in (499, 800, 801)] == [False, None, True]
    assert worst(farm(facility=idle), "ATCP 51.06").outcome == "needs_decision"


@pytest.mark.parametrize(
    ("facility", "units", "expected"),
    [
        ({}, 499, False),
        ({}, 500, None),
        ({}, 800, None),
        ({}, 801, True),
        ({"approved_au": "none"}, 700, True),
        ({"approved_au": "none", "by_authority": [{"authority": TOWN["name"], "approved_au": 800}]}, 700, None),
        ({"kind": "expanded"}, 700, False),
        ({"idle_since": TODAY.year - 1}, 700, False),
    ],
)
def test_an_earlier_approval_of_a_new_facility_is_doubted_where_it_alone_excuses_it(facility, units, expected):
    review = farm(herd=steers(units), facility={"kind": "new", "approved_au": 800} | facility)
    is_doubted = any(each.doubt and each.doubt.found == "a new facility" for each in review.findings)
    assert (review.figures["approval_required"], is_doubted) == (expected, expected is None)


def test_only_exactly_500_units_turn_on_the_reading_of_the_threshold():
    found = [worst(farm(herd=steers(units)), "ATCP 51.02") for units in (500, 500.1)]
    assert [turns_on(finding, "threshold") for finding in found] == [True, False]


@pytest.mark.parametrize(("kind", "cited"), [("new", False), ("expanded", True)])
def test_only_an_expansion_needs_approval_by_51_06(kind, cited):
    finding = worst(farm(facility={"kind": kind, "baseline_au": 100, "approved_au": "none"}), "ATCP 51.02")
    assert ("ATCP 51.06(2)" in [basis.id for basis in finding.rests_on]) is cited


def test_a_firm_ground_for_no_approval_is_preferred_to_a_recalled_one():
    finding = worst(farm(herd={"sheep": 100}, ordinance={"kind": "floodplain"}), "ATCP 51.02")
    assert (finding.cite, finding.provisional) == ("ATCP 51.02(2)(b)", False)


@pytest.mark.parametrize(("units", "expected"), [(720, False), (721, True)])
def test_an_approved_number_of_0_is_none(units, expected):
    assert required(units, facility={"kind": "expanded", "baseline_au": 600, "approved_au": 0}) is expected


@pytest.mark.parametrize(("claimed", "expected"), [(499, False), (500, None)])
def test_a_small_herd_is_not_let_off_while_the_application_states_a_large_one(claimed, expected):
    assert required(400, claimed={"animal_units": claimed}) is expected


@pytest.mark.parametrize(
    "ordinance",
    [
        {"threshold_au": 1000, "threshold_animals": ["swine"]},
        {"threshold_au": "1,000 or more animal units of hogs"},
        {"threshold_au": "2,500 pigs"},
    ],
)
@pytest.mark.parametrize(("sows", "expected"), [(2499, False), (2500, True), (None, None)])
def test_a_threshold_for_one_species_counts_that_species(ordinance, sows, expected):
    review = farm(herd={"sow": sows, "dairy_cow": 800}, ordinance=ordinance)
    assert review.figures["approval_required"] is expected


@pytest.mark.parametrize(("year", "expected"), [(2002, True), (2003, None), (2004, False)])
def test_the_year_of_an_old_threshold_will_often_do(year, expected):
    assert required(400, ordinance={"threshold_au": 300, "threshold_adopted_on": year}) is expected
