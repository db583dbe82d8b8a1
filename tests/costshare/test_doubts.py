"""Entries of a contract that contradict each other."""

import pytest

from barnsite.costshare.documents.practice import Practice
from tests.costshare.support import change, contract, outcome, pay


def queried(review):
    return [finding.cite for finding in review.findings if finding.outcome == "needs_decision"]


@pytest.mark.parametrize(
    ("practice", "complies", "said"),
    [
        ({"practice": "manure_storage"}, False, "needs_decision"),
        ({"practice": "manure_storage"}, None, "not_applicable"),
        ({"practice": "manure_storage", "includes_nutrient_plan": True}, False, "fails"),
        ({"practice": "waterway"}, False, "not_applicable"),
    ],
)
def test_a_plan_that_does_not_comply_is_heeded(practice, complies, said):
    assert outcome(contract(pay(7000, nutrient_plan_complies=complies), p=practice), "50.40(11)(c)") == said


@pytest.mark.parametrize(
    ("name", "said"), [("Zastrow Excavating LLC", "needs_decision"), ("TEST FARMS, LLC", "meets"), (None, "meets")]
)
def test_a_check_to_the_landowner_in_another_name(name, said):
    assert outcome(contract(pay(7000, payee_name=name)), "50.40(13)") == said


@pytest.mark.parametrize(
    ("name", "government", "asked"),
    [
        ("Town of Clyman", False, True),
        ("Town of Clyman", True, False),
        ("County Line Dairy", False, False),
        ("Clark Co. Highway Dept", False, True),
        ("Clark County Forestry and Parks", False, True),
        ("Green County Dairy LLC", False, False),
        ("Olson Cattle Co.", False, False),
    ],
)
def test_a_landowner_named_like_a_government(name, government, asked):
    review = contract(landowner={"name": name, "local_government": government})
    assert queried(review) == ["ATCP 50.42(1)(dr)"] * asked


@pytest.mark.parametrize(
    ("source", "name", "asked"),
    [("state_program", "DNR TRM grant", True), ("dnr_runoff", "TRM", False), ("state_program", "Trout stamp", False)],
)
def test_other_money_named_like_a_runoff_grant(source, name, asked):
    other = {"source": source, "name": name, "amount_usd": 2000, "same_costs": False}
    assert queried(contract(p={"other_funding": [other]})) == ["ATCP 50.40(17)"] * asked


@pytest.mark.parametrize(
    ("first", "between", "asked"),
    [(True, [], True), (False, [], False), (True, [change(0, "2026-08-10", eligible_cost_usd=10_500)], False)],
)
def test_a_payment_after_the_final_one(first, between, asked):
    review = contract(pay(3000, final=first), *between, pay(3000, "2026-09-01", id="more"))
    assert any("final one, yet" in finding.message for finding in review.findings) == asked


@pytest.mark.parametrize(("name", "asked"), [("NRCS EQIP", True), ("Trout Unlimited", False)])
def test_private_money_named_like_a_governments(name, asked):
    review = contract(p={"other_funding": [{"source": "private", "name": name, "amount_usd": 5000}]})
    assert queried(review) == ["ATCP 50.40(17)"] * asked


def test_units_may_be_typed_with_their_unit():
    practice = Practice.model_validate({"id": "p", "practice": "streambank", "units_installed": "600 feet"})
    assert (practice.practice, practice.units_installed, practice.unit) == ("streambank_protection", 600, "feet")
    with pytest.raises(ValueError, match="plain number"):
        Practice.model_validate({"id": "p", "units_installed": "600 feet", "unit": "acres"})
