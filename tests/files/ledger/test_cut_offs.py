"""The cut-offs that the manual lists for a spreadsheet's rows."""

from decimal import Decimal

import pytest

from barnsite.core.money import Money
from barnsite.files.ledger.cut_offs import is_beyond_rounding, is_little_of


@pytest.mark.parametrize(("dollars", "is_doubted"), [("0.99", False), ("1", True), ("1.01", True)])
def test_a_county_may_round_to_the_dollar(dollars, is_doubted):
    assert is_beyond_rounding(Decimal(dollars)) is is_doubted


@pytest.mark.parametrize(("cents", "is_noted"), [(4999, True), (5000, False), (5001, False)])
def test_less_than_half_of_an_award_is_little(cents, is_noted):
    assert is_little_of(Money(cents), Money(10_000)) is is_noted
