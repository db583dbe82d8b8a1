"""A claim certifies that the contract's terms are met (s. ATCP 50.34(3)), so it may not be for a forbidden payment."""

from datetime import date

import pytest

from barnsite.costshare.proposal import rule_on_last_event
from tests.costshare.support import data, document, event, funded, pay

LARGE = {"eligible_cost_usd": 30_000}
SAME_COSTS = {"other_funding": [{"source": "government", "name": "EQIP", "amount_usd": 2000, "same_costs": True}]}
WAIVER = event("waived", "2026-08-20", cite="ATCP 50.40(14)(a)")


def is_accepted(*events, amount=7000, **given):
    claim = event("claim", "2026-09-01", practice="p", amount_usd=amount)
    return rule_on_last_event(document(data(*events, claim, **given)), date(2026, 9, 1)).accepted


@pytest.mark.parametrize(
    ("practice", "events", "expected"),
    [
        ({}, [pay(7000)], True),
        ({"barred_costs": ["permit_fees"]}, [pay(7000)], False),
        (SAME_COSTS, [pay(7000)], False),
        (funded("government", 2000), [pay(7000)], True),
        ({}, [pay(7000, payee="contractor")], False),
        (LARGE, [pay(7000)], False),
        (LARGE, [pay(7000), event("recorded", "2026-08-04")], False),
        (LARGE, [pay(7000), event("recorded", "2026-08-03")], True),
        (LARGE, [pay(7000), WAIVER], True),
    ],
)
def test_a_claim_for_a_forbidden_payment_is_refused(practice, events, expected):
    assert is_accepted(*events, p=practice) is expected


def test_the_lawful_part_of_a_payment_that_was_too_large_may_be_claimed():
    assert is_accepted(pay(7500))
