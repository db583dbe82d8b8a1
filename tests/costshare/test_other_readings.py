"""Entries that allow less on their other reading, each beside one that allows the same on both."""

import pytest

from tests.costshare.support import OLD, change, contract, event, funded, outcome, pay

COVER = {"practice": "conservation_cover", "eligible_cost_usd": 6000, "acres": 12, "field_acres": 80}
COVER |= {"habitat_only": False, "grant_usd": 4200}


def is_asked(review, words):
    return any(words in finding.message and finding.outcome == "needs_decision" for finding in review.findings)


def other(name, amount=1000, source="government", **keys):
    return {"other_funding": [{"source": source, "name": name, "amount_usd": amount, "same_costs": False, **keys}]}


@pytest.mark.parametrize(
    ("name", "checked", "award", "expected"),
    [
        ("DATCP SEG", True, 5999, False),
        ("DATCP SEG", True, 6000, False),
        ("DATCP SEG", True, "6000.01", True),
        ("SWRM bond", True, 7000, True),
        ("DATCP producer-led grant", False, 7000, True),
        ("DATCP producer-led grant", True, 7000, False),
        ("County bond", True, 7000, False),
    ],
)
def test_datcps_money_under_other_funding_shares_the_seventy_percent(name, checked, award, expected):
    practice = other(name, source="state_program", source_checked=checked) | {"grant_usd": award}
    assert is_asked(contract(p=practice), "named like DATCP's") is expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Environmental Quality Incentives Program", False),
        ("Farm Service Agency", False),
        ("U.S. Fish and Wildlife Service", False),
        ("Farm Service Agency and DNR", True),
        ("Lake grant", True),
    ],
)
def test_federal_money_in_full_is_no_runoff_grant(name, expected):
    assert is_asked(contract(p=other(name) | {"grant_usd": 7000}), "DNR runoff grant") is expected


@pytest.mark.parametrize(
    ("acres", "cost", "paid", "expected"),
    [
        (12, 6000, 4200, False),
        (16, 6000, 3150, False),
        (16, 6000, "3150.01", True),
        (16, 8000, 4200, False),
        (16, None, 4200, False),
    ],
)
def test_cover_beyond_twelve_acres_is_paid_on_their_share_of_the_bills(acres, cost, paid, expected):
    installed = event("installed", "2026-08-01", practice="p", units_installed=acres, actual_cost_usd=cost)
    assert is_asked(contract(installed, pay(paid), p=COVER), "more than DATCP pays for") is expected


@pytest.mark.parametrize(
    ("source", "signed_on", "paid", "expected"),
    [
        ("government", "2026-04-15", 3000, False),
        ("government", "2026-04-15", "3000.01", True),
        ("government", OLD, "3000.01", True),
        ("dnr_runoff", "2026-04-15", 900, False),
        ("dnr_runoff", "2026-04-15", "900.01", True),
        ("private", "2026-04-15", 4900, False),
    ],
)
def test_a_closed_practice_shares_its_last_bills_with_other_money(source, signed_on, paid, expected):
    payment, given = pay(paid, final=False, actual_cost_usd=7000), {"p": funded(source, 4000), "signed_on": signed_on}
    assert not is_asked(contract(payment, **given), "last bills")
    assert is_asked(contract(payment, event("closed", "2026-09-01"), **given), "last bills") is expected


@pytest.mark.parametrize(("bids", "expected"), [("2026-06-01", "meets"), ("2026-06-02", "needs_decision")])
def test_a_payment_shows_that_work_came_before_the_bids(bids, expected):
    practices = [{"eligible_cost_usd": 34_000}, {"id": "q", "eligible_cost_usd": 1000}]
    more = change(2100, practice="q", eligible_cost_usd=4000)
    review = contract(
        event("recorded"), pay(23_800, "2026-06-01"), event("bids_taken", bids), more, practices=practices
    )
    assert outcome(review, "50.40(16)(b)", None) == expected


@pytest.mark.parametrize(("bid", "expected"), [(None, "fails"), (9999, "fails"), (10_000, "meets")])
def test_a_change_order_may_add_to_the_low_bid(bid, expected):
    order = change(700, eligible_cost_usd=11_000, low_bid_usd=bid)
    review = contract(order, p={"low_bid_usd": 9000, "grant_usd": 6300})
    assert outcome(review, "50.42(1)", "change") == expected
    assert any("based on the low bid of $9,000.00" in finding.message for finding in review.findings) is (bid is None)


@pytest.mark.parametrize(("award", "expected"), [("7000.01", True), ("7000.02", False)])
def test_a_cent_too_much_is_put_down_to_rounding(award, expected):
    review = contract(p={"grant_usd": award}, hardship=None)
    assert any("rounded down" in finding.message for finding in review.findings) is expected
