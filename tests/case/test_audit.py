from datetime import date

import pytest

from barnsite.core.errors import InputError
from tests.siting.readings import turns_on
from tests.support import TOWN, farm, merged, needs, review_of, worst

ORDINANCE = TOWN | {"format": "barnsite-ordinance/1", "fees_usd": {"review": 750}, "bond_usd": "none", "copies": 4}
VALID = {
    "covers": "setbacks",
    "authorized": True,
    "enacted_on": "2010-01-01",
    "findings_adopted": True,
    "findings_show_need": True,
}


def audit(**given):
    return review_of(merged(ORDINANCE, given))


def test_an_ordinance_at_the_caps_meets():
    assert audit(fees_usd={"hearing": 250}).verdict == "meets"


@pytest.mark.parametrize(
    ("threshold", "adopted", "kind", "outcome"),
    [
        (500, None, None, "meets"),
        ("over 500", None, "license", "meets"),
        (499, "2003-07-18", "zoning", "meets"),
        (499, "2003-07-19", "zoning", "fails"),
        (499, None, "license", "fails"),
        (499, None, "zoning", "needs_facts"),
        (499, "2003-07-18", None, "needs_facts"),
        ("over 499", "2007-01-01", "zoning", "fails"),
        ("1000 head", "2007-01-01", "zoning", "fails"),
        ("300 head", "2001-01-01", "zoning", "meets"),
        ("none", "2001-01-01", "zoning", "fails"),
        (None, "2001-01-01", "zoning", "needs_facts"),
    ],
)
def test_the_threshold(threshold, adopted, kind, outcome):
    finding = worst(audit(threshold_au=threshold, threshold_adopted_on=adopted, kind=kind), "ATCP 51.02")
    assert (finding.outcome, finding.provisional) == (outcome, False)


@pytest.mark.parametrize(
    ("head", "outcome"), [("357 head", "fails"), ("over 357 head", "meets"), ("358 head", "meets")]
)
def test_a_threshold_in_head_is_turned_into_animal_units(head, outcome):
    assert worst(audit(threshold_au=head, threshold_animals=["dairy_cow"]), "ATCP 51.02").outcome == outcome


@pytest.mark.parametrize(
    ("key", "cap", "cite"),
    [
        ("property_line_ft", 100, "ATCP 51.12(1)(a)"),
        ("road_ft", 100, "ATCP 51.12(1)(a)"),
        ("property_line_1000au_ft", 200, "ATCP 51.12(1)(b)"),
        ("road_1000au_ft", 150, "ATCP 51.12(1)(b)"),
        ("waste_storage_ft", 350, "ATCP 51.12(2)"),
    ],
)
def test_each_setback_against_its_cap(key, cap, cite):
    outcomes = [worst(audit(setbacks={key: feet}), cite).outcome for feet in (cap - 1, cap, cap + 0.1, None)]
    assert outcomes == ["meets", "meets", "fails", "needs_facts"]


def test_a_general_setback_reaches_large_farms_too():
    review = audit(setbacks={"road_ft": 160, "road_1000au_ft": "none"})
    assert worst(review, "ATCP 51.12(1)(b)").outcome == "fails"


@pytest.mark.parametrize(
    ("standards", "outcome"),
    [
        ([VALID], "meets"),
        ([VALID | {"covers": "noise", "subjects": "other"}], "fails"),
        ([VALID | {"covers": "noise"}], "needs_facts"),
        ([VALID | {"covers": "Setbacks from property lines and roads"}], "meets"),
        ([VALID | {"covers": "road setback"}], "meets"),
        ([VALID | {"covers": "waste storage setbacks"}], "fails"),
        ([VALID | {"covers": "well setbacks"}], "fails"),
        ([VALID | {"findings_adopted": False}], "fails"),
        ([VALID | {"findings_adopted": None}], "needs_facts"),
        (None, "needs_facts"),
    ],
)
def test_a_setback_above_the_cap_needs_the_four_tests(standards, outcome):
    assert worst(audit(setbacks={"road_ft": 300}, stricter_standards=standards), "ATCP 51.12").outcome == outcome


@pytest.mark.parametrize(
    ("key", "letter"), [("authorized", "a"), ("findings_adopted", "c"), ("findings_show_need", "d")]
)
def test_each_of_the_four_tests(key, letter):
    found = [worst(audit(stricter_standards=[VALID | {key: fact}]), "ATCP 51.10(3)") for fact in (False, None)]
    assert [(f.cite[-2], f.outcome) for f in found] == [(letter, "fails"), (letter, "needs_facts")]


@pytest.mark.parametrize(
    ("given", "cite", "outcome"),
    [
        ({"stricter_standards": [VALID | {"enacted_on": None}]}, "ATCP 51.10(3)(b)", "needs_facts"),
        ({"incorporates_state_standards": False}, "ATCP 51.10(2)", "fails"),
        ({"incorporates_state_standards": None}, "ATCP 51.10(2)", "needs_facts"),
        ({"setbacks": "none"}, "ATCP 51.12", "not_applicable"),
        ({"setbacks": {"spares_older_structures": False}}, "ATCP 51.12(1)(c)", "fails"),
        ({"fees_usd": {"hearing": "$250.01"}}, "ATCP 51.30(4)(a)", "fails"),
        ({"fees_usd": {"hearing": None}}, "ATCP 51.30(4)(a)", "needs_facts"),
        ({"fees_usd": {"review": 1001, "hearing": None}}, "ATCP 51.30(4)(a)", "fails"),
        ({"fees_usd": "none"}, "ATCP 51.30(4)(a)", "meets"),
        ({"fees_usd": None}, "ATCP 51.30(4)(a)", "needs_facts"),
        ({"bond_usd": 0}, "ATCP 51.30(4)(b)", "meets"),
        ({"bond_usd": 1}, "ATCP 51.30(4)(b)", "fails"),
        ({"bond_usd": None}, "ATCP 51.30(4)(b)", "needs_facts"),
        ({"recovers_costs": True}, "ATCP 51.30(4)(b)", "fails"),
        ({"copies": 5}, "ATCP 51.30(3)", "fails"),
        ({"copies": "none"}, "ATCP 51.30(3)", "meets"),
        ({"copies": None}, "ATCP 51.30(3)", "needs_facts"),
        ({"asks_beyond_form": True}, "ATCP 51.30(2)", "fails"),
        ({"kind": "operations"}, "ATCP 51.02", "needs_decision"),
        ({"kind": "floodplain", "copies": 9}, "ATCP 51", "exempt"),
        ({"kind": "building_code", "consistent_with_state_code": True, "copies": 9}, "ATCP 51", "exempt"),
        ({"kind": "building_code", "copies": 9}, "ATCP 51", "needs_facts"),
        ({"enacted_on": "2026-10-31", "filed_with_department_on": "none"}, "ATCP 51.10(4)", "fails"),
        ({"enacted_on": "2026-11-01", "filed_with_department_on": "none"}, "ATCP 51.10(4)", "not_applicable"),
        ({"enacted_on": "2026-01-05", "filed_with_department_on": "2026-06-01"}, "ATCP 51.10(4)", "meets"),
        ({"filed_with_department_on": "none"}, "ATCP 51.10(4)", "needs_facts"),
    ],
    ids=str,
)
def test_the_other_limits(given, cite, outcome):
    assert worst(audit(**given), cite).outcome == outcome


def test_a_flaw_in_the_ordinance_never_fails_an_application():
    flaws = {"threshold_au": 300, "fees_usd": {"review": 5000}, "bond_usd": 9, "incorporates_state_standards": False}
    assert [f for f in farm(ordinance=flaws).findings if f.outcome == "fails"] == []


def condition(given=None, **keys):
    review = farm(conditions=[{"text": "Do so", **keys}], **given or {})
    return worst(review, "ATCP 51.10", "condition 1")


@pytest.mark.parametrize(
    ("keys", "outcome"),
    [
        ({"rests_on": "s. ATCP 51.18 (5)"}, "meets"),
        ({"rests_on": "51.16"}, "meets"),
        ({"rests_on": "51.18(5)", "goes_further": True}, "needs_decision"),
        ({"rests_on": "ATCP 51.30(4)"}, "needs_decision"),
        ({"rests_on": "traffic"}, "needs_decision"),
        ({"rests_on": "none"}, "needs_decision"),
    ],
)
def test_a_condition_must_rest_on_a_standard(keys, outcome):
    assert condition(**keys).outcome == outcome


def test_a_condition_without_a_stated_ground_asks_for_it():
    assert needs(condition()) == {"conditions.1.rests_on"}


@pytest.mark.parametrize(
    ("enacted", "outcome"), [("2026-03-01", "meets"), ("2026-03-02", "needs_decision"), (None, "needs_facts")]
)
def test_a_condition_may_rest_on_a_valid_local_standard(enacted, outcome):
    local = {"ordinance": {"stricter_standards": [VALID | {"covers": "Noise", "enacted_on": enacted}]}}
    assert condition(local, rests_on="noise").outcome == outcome


def test_a_condition_cannot_rest_on_a_standard_from_which_the_farm_is_exempt():
    assert condition({"facility": {"kind": "expanded"}}, rests_on="ATCP 51.14").outcome == "needs_decision"


def test_only_several_fees_turn_on_the_reading_that_they_are_added():
    found = [worst(audit(fees_usd=fees), "ATCP 51.30(4)(a)") for fees in ({}, {"hearing": 1})]
    assert [turns_on(finding, "all_fees") for finding in found] == [False, True]


def test_only_a_shorter_setback_for_storage_replaces_the_states():
    cites = [worst(audit(setbacks={"waste_storage_ft": feet}), "ATCP 51.12(2)").cite for feet in (349, 350)]
    assert cites == ["ATCP 51.12(2)(a)", "ATCP 51.12(2)"]


def test_an_ordinance_is_audited_from_the_day_that_the_chapter_took_effect():
    assert review_of(ORDINANCE, as_of=date(2006, 5, 1)).law_date == date(2006, 5, 1)
    with pytest.raises(InputError, match="before May 1, 2006"):
        review_of(ORDINANCE, as_of=date(2006, 4, 30))


def test_the_terminal_tells_of_a_long_setback_that_a_missing_fact_might_excuse(run, tmp_path):
    (tmp_path / "town.yaml").write_text("format: barnsite-ordinance/1\nsetbacks: {property_line_ft: 400}\n")
    assert "400 ft, above the state's 100 ft" in " ".join(run("check", tmp_path / "town.yaml").stdout.split())


@pytest.mark.parametrize(
    ("fees", "outcome"),
    [
        ({"base fee": 500, "fee per animal unit": 1}, "needs_decision"),
        ({"fee per 100 animal units": 100}, "needs_decision"),
        ({"minimum fee": 1000}, "needs_decision"),
        ({"hearing fee (each)": 250}, "needs_decision"),
        ({"hearing": "24.99"}, "needs_decision"),
        ({"hearing": 25}, "meets"),
        ({"Public hearing fee": 26, "conditional_use_permit": 500, "fee per head": 0}, "meets"),
        ({"per animal unit": "$1 per animal unit up to $1,000"}, "meets"),
        ({"base fee": 500, "per animal unit": "$1 per animal unit"}, "fails"),
        ({"base fee": 1000, "fee per head": 1}, "fails"),
    ],
)
def test_a_sum_that_may_not_be_a_whole_fee_is_asked_about(fees, outcome):
    review = review_of(ORDINANCE | {"fees_usd": fees})
    assert worst(review, "ATCP 51.30(4)(a)").outcome == outcome
    assert (worst(review, "ATCP 51.30(4)").outcome == "meets") is (outcome == "meets")


def test_a_charge_that_is_not_plainly_a_fee_may_be_a_security():
    assert worst(audit(fees_usd={"letter of credit for permit": 200}), "ATCP 51.30(4)(b)").outcome == "needs_decision"


@pytest.mark.parametrize(
    ("filed_on", "outcome"),
    [
        ("2010-04-11", "needs_decision"),
        ("2010-04-12", "meets"),
        ("2026-12-01", "meets"),
        ("2026-12-02", "needs_decision"),
    ],
)
def test_a_filing_lies_between_the_enactment_and_today(filed_on, outcome):
    assert worst(audit(enacted_on="2010-04-12", filed_with_department_on=filed_on), "ATCP 51.10(4)").outcome == outcome
