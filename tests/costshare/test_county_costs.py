"""The state allows $60 an acre for this cover crop, which is $6,000. The county's own figure is $25, or $2,500."""

import pytest

from tests.costshare.support import contract, event, pay

COVER = {"practice": "cover_crop", "variant": "single_terminated", "acres": 100, "years": 1, "fund": "seg"}
COSTS = {"costs": [{"practice": "cover_crop", "cost_usd": 25, "per": "acre"}]}


def unsettled(*events, p, **given):
    review = contract(*events, p=COVER | {"eligible_cost_usd": 6000} | p, **given)
    return [f.outcome for f in review.findings if f.cite.startswith(("ATCP 50.42", "ATCP 50.38")) and not f.outcome.ok]


@pytest.mark.parametrize(("p", "schedule"), [({}, COSTS), ({"low_bid_usd": 2500}, None)])
@pytest.mark.parametrize(
    ("award", "expected"),
    [(2499.99, []), (2500, []), (2500.01, ["needs_decision"]), (6000, ["needs_decision"]), (6000.01, ["fails"])],
)
def test_a_flat_rate_above_the_countys_cost_is_left_to_the_committee(p, schedule, award, expected):
    assert unsettled(p=p | {"grant_usd": award}, rate_schedule=schedule) == expected


def test_so_is_an_award_that_is_left_at_the_maximum():
    assert [unsettled(p={}, rate_schedule=each) for each in (COSTS, None)] == [["needs_decision"], []]


def test_unknown_acres_are_only_asked_for():
    assert unsettled(p={"acres": None, "grant_usd": 6000}, rate_schedule=COSTS) == ["needs_facts"]


@pytest.mark.parametrize(
    ("rate", "award", "expected"), [(60, 6000, []), (40, 4000.01, ["fails"]), (80, 6001, ["fails"])]
)
def test_the_countys_own_rate_by_the_acre_settles_it_and_cannot_raise_the_states(rate, award, expected):
    funds = {"funds": [{"name": "seg", "rates": [{"per_acre_usd": rate}]}]}
    assert unsettled(p={"grant_usd": award}, rate_schedule=COSTS | funds) == expected


@pytest.mark.parametrize(("paid", "expected"), [(1500, []), (1500.01, ["needs_decision"])])
def test_what_is_paid_is_set_beside_the_acres_installed(paid, expected):
    work = event("installed", practice="p", units_installed=60, unit="acres")
    assert unsettled(work, pay(paid), p={"grant_usd": 2500}, rate_schedule=COSTS) == expected
