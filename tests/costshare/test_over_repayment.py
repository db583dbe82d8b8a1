"""A repayment that is larger than what stood paid."""

import pytest

from tests.costshare.support import contract, event, outcome, pay, usd


def repay(amount):
    return event("repayment", "2026-08-10", id="back", practice="p", amount_usd=amount)


@pytest.mark.parametrize(("amount", "paid"), [("99.99", "0.01"), ("100", "0"), ("100.01", "0"), ("5000", "0")])
def test_no_less_than_nothing_stands_paid(amount, paid):
    review = contract(pay(100, final=False), repay(amount))
    assert review.figures["paid_usd"] == usd(paid)


def test_nothing_later_speaks_of_a_negative_sum():
    claim = event("claim", "2026-10-01", practice="p", amount_usd=100)
    review = contract(pay(100, final=False), repay(5000), pay(50, "2026-09-01", id="again", final=False), claim)
    assert outcome(review, "50.40(9)(k)", "back") == "fails"
    assert "-$" not in repr(
        ([finding.message for finding in review.findings], review.notes, review.highlights, review.workings)
    )


@pytest.mark.parametrize(("again", "expected"), [("7000", "meets"), ("7000.01", "fails")])
def test_the_excess_makes_no_room_in_the_award(again, expected):
    review = contract(pay(100, final=False), repay(5000), pay(again, "2026-09-01", id="again"))
    assert outcome(review, "50.42", "again") == expected
