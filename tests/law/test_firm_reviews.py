"""A provisional review turns firm once the workbook has been exported, filled in and taken back."""

import pytest

from barnsite.core.findings import Outcome
from barnsite.files.yaml.writing import write_yaml
from tests.law.checking import CHECKER, Checking
from tests.support import FARM, merged, review_of, worst

ODOR = "ATCP 51.14(1)"


def scored_farm(neighbor_ft=1000, density="low", area_sqft=100_000):
    """A barn whose odor is 4 x 100,000 / 10,000 = 40, on a farm with 80 points for its two plans."""
    barn = {"id": "barn", "kind": "housing", "status": "new", "area_sqft": area_sqft}
    barn |= {"distances_ft": {"neighbor": neighbor_ft}, "odor": {"source": "dairy_scrape", "practices": "none"}}
    return merged(FARM, {"structures": [barn], "odor": {"direction": "N", "density": density}})


@pytest.fixture
def checking(tmp_path):
    return Checking(tmp_path / "checked.xlsx")


@pytest.fixture
def review_with(run, tmp_path):
    def review(checking, farm):
        assert run("law", "import", checking.save(), "--out", tmp_path / "checked.yaml").exit_code == 0
        return review_of(farm | {"confirmations": "checked.yaml"}, folder=tmp_path)

    return review


def test_confirming_just_what_a_review_lists_makes_it_firm(checking, review_with):
    before = review_of(scored_farm())
    assert worst(before, ODOR).provisional
    for basis in before.sources:
        if not basis.firm:
            checking.answer(basis.id, "yes")
    after = review_with(checking, scored_farm())
    assert worst(after, ODOR).settled
    assert not any(finding.provisional for finding in after.findings)
    assert after.figures["odor_score"] == 658 + 80 - 40


def test_one_unchecked_value_keeps_the_finding_provisional(checking, review_with):
    checking.confirm_all().answer("odor_number.DBSC", None)
    assert worst(review_with(checking, scored_farm()), ODOR).provisional


def test_a_correction_is_used_and_can_turn_a_pass_into_a_firm_failure(checking, review_with):
    review = review_with(checking.confirm_all().answer("odor_number.DBSC", "no", 40), scored_farm())
    assert (review.figures["odor_score"], review.verdict) == (658 + 80 - 400, "fails")


def test_an_added_row_of_chart_1_settles_a_score_past_the_known_rows(checking, review_with):
    farm = scored_farm(neighbor_ft=2000, density="high", area_sqft=750_000)
    assert worst(review_of(farm), ODOR).outcome is Outcome.NEEDS_FACTS
    review = review_with(checking.confirm_all().chart_row("high", 2000, 2099, 830), farm)
    assert review.figures["odor_score"] == 830 + 80 - 300
    assert worst(review, ODOR).settled


def test_a_reworded_provision_is_left_to_a_person(checking, review_with):
    checking.answer("ATCP 51.14(2)(a)", "no", "Only with the town's leave.").answer("odor_exempt_new", "yes")
    review = review_with(checking, merged(FARM, {"herd": {"beef_steer_or_cow": 400}}))
    assert worst(review, "ATCP 51.14").outcome is Outcome.NEEDS_DECISION


def test_the_workbook_itself_may_be_named_and_the_review_says_who_checked_what(run, checking, tmp_path):
    checking.confirm_all().answer("odor_number.DBSC", "no", 5).save()
    write_yaml(tmp_path / "farm.yaml", scored_farm() | {"confirmations": "checked.xlsx"})
    text = " ".join(run("check", tmp_path / "farm.yaml").stdout.split())
    assert f"Confirmed by {CHECKER} on March 4, 2025" in text
    assert f"Corrected by {CHECKER} on March 4, 2025 Chart 2, odor number: DBSC, dairy free stall, scrape = 5" in text
    assert "Recalled law" not in text
