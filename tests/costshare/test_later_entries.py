"""What a later entry shows of an earlier payment, duty or breach."""

import pytest

from tests.costshare.support import contract, event, outcome, pay
from tests.costshare.test_as_built import installed
from tests.costshare.test_stated_costs import holdback


@pytest.mark.parametrize(("second", "is_asked"), [({}, True), ({"date": "2026-07-26"}, False), ({"check": "7"}, True)])
def test_the_same_sum_on_the_same_day_may_be_one_payment(second, is_asked):
    review = contract(holdback(2000), holdback(2000, id="again") | second)
    assert any("the same one" in finding.message for finding in review.findings) is is_asked


@pytest.mark.parametrize(
    ("check", "is_asked"), [("#5512", True), ("05512", True), ("No. 5512", True), ("ACH", True), ("5513", False)]
)
def test_a_checks_number_is_the_same_however_it_is_written(check, is_asked):
    review = contract(holdback(2000) | {"check": "5512"}, holdback(2000, id="again") | {"check": check})
    assert any("the same one" in finding.message for finding in review.findings) is is_asked


@pytest.mark.parametrize(("first", "must_record"), [(None, False), (13_999, False), (14_000, False), (14_001, True)])
def test_the_duty_to_record_goes_by_the_award_before_its_cut(first, must_record):
    review = contract(pay(7000), p={"first_grant_usd": first})
    assert any(each.cite == "ATCP 50.40(14)(a)" and not each.outcome.ok for each in review.findings) is must_record


@pytest.mark.parametrize(("day", "is_asked"), [("2026-08-02", False), ("2026-08-03", False), ("2026-08-04", True)])
def test_a_final_payment_waits_for_the_last_installation(day, is_asked):
    review = contract(installed(), pay(7000), installed() | {"date": day})
    assert (outcome(review, "50.40(11)(b)", "pay") == "needs_decision") is is_asked


@pytest.mark.parametrize(("first", "is_asked"), [(6299, False), (6300, False), (6301, True)])
def test_a_payment_before_the_final_one_may_be_partial(first, is_asked):
    review = contract(pay(first, "2026-07-01", id="first", final=None), pay(7000 - first))
    assert any("seems to be partial" in finding.message for finding in review.findings) is is_asked


@pytest.mark.parametrize(("claimed", "said"), [(5600, "meets"), (5600.01, "needs_decision")])
def test_what_was_paid_beyond_the_rates_is_not_claimed_unsaid(claimed, said):
    claim = event("claim", "2026-09-01", id="claim", practice="p", amount_usd=claimed)
    assert outcome(contract(pay(7000, actual_cost_usd=8000), claim), "50.34(3)", "claim") == said


def test_inspections_do_not_clear_a_breach_that_was_entered_as_one():
    results = ("not_maintained", "2026-10-01"), ("maintained", "2026-10-02")
    inspections = (event("inspected", day, practice="p", result=result) for result, day in results)
    review = contract(pay(7000), event("breach", "2026-09-01", practice="p"), *inspections)
    assert review.verdict != "meets"
