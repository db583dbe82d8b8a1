"""Change orders that lower an award, and repayments."""

import pytest

from tests.costshare.support import change, contract, event, outcome, pay, usd


@pytest.mark.parametrize(("cut", "expected"), [("6999.99", "meets"), ("7000", "meets"), ("7000.01", "fails")])
def test_a_change_order_takes_off_no_more_than_the_award(cut, expected):
    assert outcome(contract(change(f"-{cut}")), "50.42", "change") == expected


def test_too_large_a_cut_hides_no_other_award_from_the_thresholds():
    review = contract(change(-20_000), practices=[{}, {"id": "q", "eligible_cost_usd": 40_000}])
    assert review.figures["practices"]["p"]["grant_usd"] == usd(0)
    assert (review.figures["recording_required"], review.figures["bidding_required"]) == (True, True)


def test_a_change_to_an_unknown_award_is_put_in_words():
    review = contract(change(100), p={"eligible_cost_usd": None})
    assert not [finding.message for finding in review.findings if "unknown" in finding.message]


@pytest.mark.parametrize(("again", "expected"), [("300", "meets"), ("300.01", "fails")])
def test_what_is_repaid_of_a_partial_payment_may_go_out_again(again, expected):
    repaid = event("repayment", "2026-08-10", practice="p", amount_usd=300)
    review = contract(pay(6300, final=False), repaid, pay(again, "2026-09-01", id="again", final=False))
    assert outcome(review, "50.40(12)(c)", "again") == expected


def test_a_repayment_on_a_finished_practice_makes_no_room_for_partial_payments():
    events = (
        pay(1000, "2026-07-01", id="part", practice="q", final=False),
        pay(700),
        event("repayment", "2026-08-10", practice="p", amount_usd=700),
        pay("5930.01", "2026-09-01", id="again", practice="q", final=False),
    )
    review = contract(*events, practices=[{"eligible_cost_usd": 1000}, {"id": "q"}])
    assert outcome(review, "50.40(12)(c)", "again") == "fails"
