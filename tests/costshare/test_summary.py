"""The figures, highlights and workings of a contract's review."""

import pytest

from tests.costshare.support import change, contract, pay, usd
from tests.support import highlights


def rows(review, id_):
    return next(working.rows for working in review.workings if working.id == id_)


@pytest.mark.parametrize(("award", "paid", "left"), [(5000, 2000, 3000), (8000, 2000, 5000), (5000, 6000, 0)])
def test_what_is_left_to_pay_is_held_to_the_award_and_the_maximum(award, paid, left):
    review = contract(pay(paid, final=False), p={"grant_usd": award})
    assert review.figures["practices"]["p"]["left_to_pay_usd"] == usd(left)


@pytest.mark.parametrize(("award", "shown"), [(7000, None), (5000, "$5,000.00")])
def test_the_award_is_highlighted_where_it_is_not_the_maximum(award, shown):
    assert highlights(contract(p={"grant_usd": award})).get("Awarded") == shown


def test_the_arithmetic_marks_the_limit_that_binds():
    steps = rows(contract(p={"practice": "access_road"}), "maximum")
    assert [cite for words, cite, _ in steps if words.endswith("(binds)")] == ["ATCP 50.42(1)(dg)"]


@pytest.mark.parametrize(("acres", "words"), [(1, "$13.50 x 1 acre,"), (2, "$13.50 x 2 acres,")])
def test_the_arithmetic_shows_a_flat_rate_by_the_acre(acres, words):
    steps = rows(contract(p={"practice": "stripcropping", "acres": acres}), "maximum")
    assert any(words in step for step, *_ in steps)


def test_each_change_and_payment_is_listed_with_its_sum():
    review = contract(change(700, eligible_cost_usd=11_000), pay(100))
    assert [row[2:] for row in rows(review, "payments")] == [
        ("$700.00", "$7,700.00", "$0.00"),
        ("$100.00", "$7,700.00", "$100.00"),
    ]
