"""Assuming the state's limits, and the answers that give only a bound."""

import json

import pytest

from barnsite.reports.review.as_json import review_as_json
from barnsite.reports.review.outline import Outline
from tests.support import FARM, farm, merged, outcome, review_of, structure, worst

ASSUMED = {"assume_state_limits": True}
CLEAR = {"property_line": 400, "road": 400, "private_well": "none", "community_well": "none"}
SMALL = {"herd": {"beef_steer_or_cow": 700}, "facility": {"kind": "expanded", "baseline_au": 100, "approved_au": 0}}
CHECKLIST = {"all_answered": True, "planner_qualified": True, "planner_is_operator": False, "signed_by_both": True}
IN_ORDER = SMALL | {"certified": True, "nutrients": {"checklist": CHECKLIST, "storage_need_cuft": 0}}


def assuming(distances=None, ordinance=None, **given):
    barn = structure("housing", id="barn", distances_ft=CLEAR | (distances or {}))
    data = merged(merged(FARM, IN_ORDER | {"structures": [barn]}), given)
    return review_of(data | {"ordinance": ASSUMED | (ordinance or {})})


def test_an_assumed_pass_is_never_a_plain_one():
    review = assuming()
    assert (review.verdict, review.conditional_verdict) == ("open", "meets")
    assert Outline.of(review).headline == "Meets, if the ordinance keeps to the state's limits"
    assert worst(review, "ATCP 51.12(1)").assumed
    assert not worst(review, "ATCP 51.16").assumed


@pytest.mark.parametrize(
    ("head", "feet", "verdict"),
    [(999, 99.9, "fails"), (999, 100, "meets"), (1000, 199.9, "fails"), (1000, 200, "meets")],
)
def test_the_caps_are_assumed_and_fail_nothing_firmly(head, feet, verdict):
    review = assuming({"property_line": feet}, herd={"beef_steer_or_cow": head}, odor={"spreadsheet_score": 600})
    assert (review.verdict, review.conditional_verdict) == ("open", verdict)


def test_a_small_farm_is_not_told_outright_that_it_needs_no_approval():
    review = assuming(herd={"beef_steer_or_cow": 499})
    assert (review.verdict, review.conditional_verdict) == ("open", "not_required")
    assert review.figures["approval_required"] is None


def test_what_holds_under_any_ordinance_stays_firm():
    assert assuming(facility={"baseline_au": 600}).verdict == "not_required"
    assert assuming(plans={"training": False}).verdict == "fails"


def test_the_clerks_answer_takes_the_place_of_its_assumption():
    review = assuming({"road": 60}, {"setbacks": {"road_ft": 50}})
    assert outcome(review, "ATCP 51.12(1)") == "meets"
    assert "ordinance.1.setbacks.road_ft" not in [each.key for each in review.assumptions]
    assert "ordinance.1.setbacks.property_line_ft" in [each.key for each in review.assumptions]


def test_a_whole_ordinance_leaves_nothing_to_assume():
    review = assuming(ordinance=FARM["ordinance"])
    assert (review.verdict, review.assumptions) == ("meets", ())


def test_the_json_marks_the_findings_and_lists_the_questions():
    line = json.loads(json.dumps(review_as_json(assuming())))
    assert (line["verdict"], line["conditional_verdict"]) == ("open", "meets")
    assert {f["cite"] for f in line["findings"] if f["assumed"]} == {
        "ATCP 51.02(1)(a)",
        "ATCP 51.10(2)",
        "ATCP 51.12(1)",
    }
    assert all(each["question"] for each in line["assumptions"])


def test_recalled_law_alone_gives_a_verdict_with_its_count():
    barn = structure("housing", id="barn", distances_ft=CLEAR | {"private_well": 300})
    review = review_of(merged(FARM, IN_ORDER | {"structures": [barn], "herd": {"goat": 7000}}))
    assert review.verdict == "open"
    recalled = Outline.of(review).recalled
    assert recalled
    assert Outline.of(review).to_check == recalled
    assert Outline.of(review).headline.startswith("Meets, if ")


def test_a_missing_fact_allows_no_conditional_verdict():
    assert Outline.of(assuming({"road": None})).headline == "Open"


@pytest.mark.parametrize(("cows", "required"), [(479, False), (480, False), (481, True)])
def test_the_earlier_herd_is_counted_from_its_animals(cows, required):
    facility = {"kind": "expanded", "baseline_herd": {"dairy_cow": 400}, "approved_au": "none"}
    review = farm(facility=facility, herd={"dairy_cow": cows})
    assert review.figures["approval_required"] is required
    sum_ = "400 dairy cows, or 560 animal units. Adding 20% gives 560 + 112 = 672."
    assert any(finding.message.endswith(sum_) for finding in review.findings)


@pytest.mark.parametrize(("least", "expected"), [(99, "needs_facts"), (100, "meets"), (101, "meets")])
def test_a_least_distance_passes_or_asks_and_never_fails(least, expected):
    barn = structure("housing", id="barn", distances_ft=CLEAR | {"road": f"at least {least} ft"})
    finding = worst(farm(structures=[barn]), "ATCP 51.12(1)")
    assert finding.outcome == expected
    assert [need.key for need in finding.needs] == ["structures.barn.distances_ft.road"] * (expected == "needs_facts")


@pytest.mark.parametrize(("least", "expected"), [(300, "needs_facts"), (301, "meets")])
def test_a_least_distance_may_still_be_within_a_zone_that_includes_its_edge(least, expected):
    distances = {"navigable_lake": "none", "navigable_stream": f"at least {least}"}
    lot = structure("animal_lot", "existing", barny_p_lb=10, distances_ft=distances)
    assert outcome(farm(structures=[lot]), "ATCP 51.20(2)(a)") == expected


@pytest.mark.parametrize(("year", "expected"), [(2006, "exempt"), (2007, "needs_facts"), (2015, "needs_facts")])
def test_a_latest_year_excuses_or_asks_and_never_fails(year, expected):
    barn = structure("housing", "existing", built_on=f"{year} or earlier", distances_ft={"property_line": 9, "road": 9})
    assert outcome(farm(structures=[barn]), "ATCP 51.12(1)") == expected


@pytest.mark.parametrize(
    ("under_housing", "expected"), [(None, "needs_facts"), (False, "fails"), (True, "not_applicable")]
)
def test_a_closed_pit_does_not_fail_until_it_is_known_not_to_be_under_a_barn(under_housing, expected):
    pit = structure("waste_storage", open=False, under_housing=under_housing, distances_ft=CLEAR | {"road": 200})
    assert outcome(farm(structures=[pit]), "ATCP 51.12(2)") == expected
