"""Each practice's own conditions in subch. VIII, and the limits that a label or an omission once got around."""

import json

import pytest

from barnsite.costshare.documents.conditions import PracticeConditions, conditions_of
from barnsite.costshare.practices import CITES
from tests.costshare.support import CONDITIONS_MET, OLD, contract, maximum, outcome, pay, usd

BARNYARD = CONDITIONS_MET["conditions"]
DAM = {"height_ft": 10, "storage_acre_ft": 10, "dnr_told": True}
BASIN = {"height_ft": 25, "storage_acre_ft": 50, "safe_and_filtered": True}
BUFFER = {"by_eligible_water": True, "crep_eligible": False, "years_farmed": 4, "width_ft": 30}
BANK = {"fish_habitat_usd": "none", "mends_a_violation": False, "rubble_riprap": False}
COVER = {"practice": "conservation_cover", "eligible_cost_usd": 20_000, "habitat_only": False}


@pytest.mark.parametrize(
    ("practice", "answers", "expected"),
    [
        ("barnyard_runoff", BARNYARD, "meets"),
        ("barnyard_runoff", BARNYARD | {"wpdes_permit": True}, "fails"),
        ("barnyard_runoff", BARNYARD | {"brings_compliance": None}, "needs_facts"),
        ("manure_storage", {"sized_for_the_plan": True, "nutrient_plan": False}, "needs_decision"),
        ("grade_stabilization", DAM | {"height_ft": "14.9"}, "meets"),
        ("grade_stabilization", DAM | {"height_ft": 15}, "needs_facts"),
        ("grade_stabilization", DAM | {"storage_acre_ft": 15, "design_approved": False}, "fails"),
        ("grade_stabilization", DAM | {"height_ft": 25, "storage_acre_ft": 50, "design_approved": True}, "meets"),
        ("grade_stabilization", DAM | {"height_ft": "25.1", "design_approved": True}, "fails"),
        ("grade_stabilization", DAM | {"storage_acre_ft": "50.1", "design_approved": True}, "fails"),
        ("sediment_basin", BASIN, "meets"),
        ("sediment_basin", BASIN | {"height_ft": "25.1"}, "fails"),
        ("sediment_basin", BASIN | {"storage_acre_ft": "50.1"}, "fails"),
        ("harvestable_buffer", BUFFER, "meets"),
        ("harvestable_buffer", BUFFER | {"years_farmed": 3}, "fails"),
        ("harvestable_buffer", BUFFER | {"width_ft": "29.9"}, "fails"),
        ("harvestable_buffer", BUFFER | {"width_ft": 150}, "meets"),
        ("harvestable_buffer", BUFFER | {"width_ft": "150.1"}, "fails"),
        ("streambank_protection", BANK, "meets"),
        ("streambank_protection", BANK | {"fish_habitat_usd": 1250}, "meets"),
        ("streambank_protection", BANK | {"fish_habitat_usd": "1250.01"}, "fails"),
    ],
)
def test_a_practices_conditions(practice, answers, expected):
    assert outcome(contract(p={"practice": practice, "conditions": answers}), CITES[practice][5:]) == expected


def test_every_condition_is_asked_by_some_finding():
    large = {"eligible_cost_usd": 90_000}
    reviews = (contract(p=large | {"practice": key}) for key in CITES if conditions_of(key))
    asked = {need.key for review in reviews for finding in review.findings for need in finding.needs}
    assert asked >= {f"practices.p.conditions.{key}" for key in PracticeConditions.model_fields}


@pytest.mark.parametrize(("grant", "expected"), [(25_000, "meets"), ("25000.01", "fails")])
def test_a_barnyard_grant_over_25000_dollars_needs_a_nutrient_plan(grant, expected):
    yard = {"eligible_cost_usd": 50_000, "grant_usd": grant, "conditions": BARNYARD | {"nutrient_plan": False}}
    assert outcome(contract(p=yard), "50.64") == expected


@pytest.mark.parametrize(
    ("final", "answers", "expected"),
    [(True, None, "meets"), (False, None, "needs_facts"), (True, {"cheaper_way": True}, "fails")],
)
def test_the_certificate_of_the_finished_work_settles_what_no_answer_contradicts(final, answers, expected):
    assert outcome(contract(pay(1, final=final), p={"conditions": answers}), "50.64", "p") == expected


def test_an_unmet_condition_stops_a_payment_but_under_the_older_text_is_only_questioned():
    yard = {"conditions": {"wpdes_permit": True}}
    assert outcome(contract(pay(1), p=yard), "50.64", "pay") == "fails"
    assert outcome(contract(p=yard, signed_on=OLD), "50.64") == "needs_decision"


@pytest.mark.parametrize(
    ("facts", "dollars"),
    [
        ({"acres": 80}, 2100),
        ({"acres": 12, "field_acres": 60}, 14_000),
        ({"acres": "12.5", "field_acres": 100}, 13_440),
        ({"acres": 10, "field_acres": 40}, 11_200),
        ({"acres": 8, "field_acres": 40, "habitat_only": True}, 10_000),
        ({"acres": 8, "field_acres": 40, "habitat_only": None}, None),
        ({"acres": 8}, None),
        ({}, None),
    ],
)
def test_conservation_cover_is_paid_on_12_acres_or_a_fifth_of_its_field(facts, dollars):
    assert maximum(p=COVER | facts) == (dollars and usd(dollars))


def test_the_estimate_for_80_acres_of_cover(run):
    result = run("estimate", "conservation_cover", "--cost", 20_000, "--acres", 80, "--format", "json")
    assert json.loads(result.stdout)["figures"]["max_grant_usd"] == "2100.00"


@pytest.mark.parametrize("kind", ["cost_share", "incentive", "performance"])
def test_a_buffers_cap_is_its_rent_whatever_the_contract_is_called(kind):
    buffer = {"practice": "harvestable_buffer", "acres": 2, "years": 10, "soil_rental_usd": 150}
    assert maximum(p=buffer, kind=kind) == usd(3000)


@pytest.mark.parametrize(("kind", "cite"), [("cost_share", "50.40(17)"), ("incentive", "50.41(2)(a)")])
@pytest.mark.parametrize(("same", "expected"), [(False, "meets"), (None, "needs_facts"), (True, "fails")])
def test_other_government_money_must_be_said_to_pay_other_costs(kind, cite, same, expected):
    funding = [{"source": "government", "amount_usd": 1000, "same_costs": same}]
    assert outcome(contract(p={"other_funding": funding}, kind=kind), cite) == expected
