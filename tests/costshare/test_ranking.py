"""Itemized estimates, and their ranking against the money left. The grant is 70% of the cost (ATCP 50.42(1)(a))."""

from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barnsite.costshare.balances import Balance, Pot
from barnsite.costshare.estimates import CostLine, cost_of, estimate, scheduled_line, size_keys
from barnsite.costshare.ledger import fund_years
from barnsite.costshare.ranking import Applicant, Holdup, Mark, Reach, rank
from barnsite.costshare.sums import ZERO, total
from tests.costshare.support import data, document, usd

TODAY, BOND, SEG = date(2026, 3, 2), Pot(2026, "bond"), Pot(2026, "seg")


def draft(*more, schedule=None, **practice):
    plain = data(p={"fund": "bond", "grant_year": 2026} | practice, signed_on=None, rate_schedule=schedule)
    return document(plain | {"practices": [*plain["practices"], *more]})


def asking(grant, **practice):
    return estimate(draft(**{"eligible_cost_usd": 100_000, "grant_usd": grant} | practice), TODAY, {})


def applicant(number, grant, *points, day=1, **practice):
    marks = tuple(Mark(f"criterion {n}", 50, given) for n, given in enumerate(points))
    return Applicant(number, f"Farm {number}", "", date(2026, 1, day), None, asking(grant, **practice), marks)


def ranking(*applicants, bond=10_000, committed=0, approved=()):
    funds = fund_years({BOND: usd(bond), SEG: usd(500)}, {BOND: Balance(committed=usd(committed))}, TODAY)
    return rank(2026, applicants, funds, approved)


def test_each_item_is_rounded_down_to_the_cent_and_no_item_is_no_cost():
    lines = [CostLine("Seed", Decimal("0.333"), "acre", usd(100.01)), CostLine("Fill", Decimal(3), "yard", usd(2.5))]
    assert (cost_of(lines), cost_of([])) == (usd(40.80), None)


@pytest.mark.parametrize(
    ("per", "keys", "sizes", "cost"),
    [
        ("foot", ("quantity",), {"quantity": 200}, 1300),
        ("Acre", ("acres",), {"acres": 10}, 65),
        ("acre-year", ("acres", "years"), {"acres": 10, "years": 4}, 260),
    ],
)
def test_the_schedule_prices_a_practice_by_its_own_unit(per, keys, sizes, cost):
    schedule = {"costs": [{"practice": "barnyard_runoff", "cost_usd": 6.50, "per": per}]}
    assert size_keys(per) == keys
    assert scheduled_line(draft(schedule=schedule, **sizes)).amount == usd(cost)
    assert scheduled_line(draft(schedule=schedule, **sizes), usd(3.25)).amount == usd(cost / 2)
    assert scheduled_line(draft(schedule=schedule)) is None


@pytest.mark.parametrize(
    ("practice", "complete"),
    [
        ({"grant_usd": 6999.99}, True),
        ({"grant_usd": 7000}, True),
        ({"grant_usd": 7000.01}, False),
        ({"fund": None}, False),
        ({"eligible_cost_usd": None}, False),
        ({"eligible_cost_usd": None, "grant_usd": 100}, False),
    ],
)
def test_an_estimate_is_complete_once_its_award_is_known_allowed_and_has_a_fund(practice, complete):
    assert estimate(draft(**practice), TODAY, {}).complete is complete


def test_a_top_up_asks_of_its_own_fund_and_adds_no_cost():
    schedule = {"funds": [{"name": "County", "rates": [{"percent": 20}]}]}
    topped = draft({"id": "more", "tops_up": "p", "fund": "County"}, schedule=schedule, eligible_cost_usd=1000)
    result = estimate(topped, TODAY, {"p": [CostLine("Sealing", Decimal(1), "well", usd(1000))]})
    assert result.asks == {BOND: usd(700), Pot(2026, "County"): usd(200)}
    assert (result.cost, result.grant, result.complete) == (usd(1000), usd(900), True)


def test_the_highest_score_leads_and_the_earlier_inquiry_breaks_a_tie():
    ranked = ranking(
        applicant(1, 1, 20, 10, day=9), applicant(2, 1, 5, 25, day=3), applicant(3, 1, 31, 0, day=20)
    ).ranked
    assert [(row.rank, row.applicant.number, row.tied) for row in ranked] == [(1, 3, False), (2, 2, True), (3, 1, True)]


def test_without_criteria_the_first_to_ask_is_first():
    ranked = ranking(applicant(1, 1, day=9), applicant(2, 1, day=3)).ranked
    assert [(row.applicant.number, row.tied) for row in ranked] == [(2, False), (1, False)]


@pytest.mark.parametrize(("points", "gaps"), [(0, ()), (50, ()), (51, (Holdup.SCORE,)), (None, (Holdup.SCORE,))])
def test_a_blank_is_no_zero_and_points_above_the_most_do_not_count(points, gaps):
    result = ranking(one := applicant(1, 1, 10, points))
    assert (one.gaps, len(result.ranked), len(result.unranked)) == (gaps, int(not gaps), len(gaps))


@pytest.mark.parametrize(
    ("grant", "reach", "short", "left"),
    [(4999.99, Reach.FITS, {}, 0.01), (5000, Reach.FITS, {}, 0), (5000.01, Reach.SHORT, {BOND: usd(0.01)}, 5000)],
)
def test_what_is_left_allows_for_signed_contracts_and_for_approved_drafts(grant, reach, short, left):
    (row,) = ranking(applicant(1, grant), committed=3000, approved=[asking(2000)]).ranked
    assert (row.reach, row.short, row.left_after) == (reach, short, {BOND: usd(left)})


def test_one_that_does_not_fit_takes_nothing_and_those_after_it_are_out_of_turn_in_its_fund_alone():
    every = applicant(1, 6000), applicant(2, 5000), applicant(3, 4000), applicant(4, 500, fund="seg")
    assert [row.reach for row in ranking(*every).ranked] == [
        Reach.FITS,
        Reach.SHORT,
        Reach.FITS_OUT_OF_TURN,
        Reach.FITS,
    ]


def test_an_overcommitted_fund_has_nothing_and_a_fund_without_an_allocation_is_unknown():
    assert ranking(applicant(1, 100), committed=12_000).ranked[0].short == {BOND: usd(100)}
    result = rank(2026, [applicant(1, 100)], ())
    assert (result.ranked[0].reach, [purse.left for purse in result.purses]) == (Reach.UNKNOWN, [None])


@given(st.lists(st.integers(1, 9000), max_size=4), st.integers(0, 20_000))
def test_what_fits_never_comes_to_more_than_is_left(grants, bond):
    ranked = ranking(*(applicant(n, grant) for n, grant in enumerate(grants)), bond=bond).ranked
    assert ZERO <= total(row.applicant.asks[BOND] for row in ranked if not row.short) <= usd(bond)
