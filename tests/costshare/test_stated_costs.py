"""A $10,000 barnyard whose bills come to $8,000 may be paid 70% of them, which is $5,600, wherever they are given."""

import pytest

from tests.costshare.support import OLD, contract, event, funded, outcome, pay
from tests.costshare.test_as_built import installed
from tests.costshare.test_other_funds import project

CERTIFIED = event("certified", "2026-07-21", practice="p", certified_by="engineer", final=True)


def holdback(amount=5000, day="2026-07-25", **keys):
    return pay(amount, day, id="part", final=False, actual_cost_usd=8000) | keys


@pytest.mark.parametrize("finishing", [installed(), CERTIFIED])
@pytest.mark.parametrize(("rest", "said"), [(599.99, "meets"), (600, "meets"), (600.01, "needs_decision")])
def test_the_bills_for_finished_work_hold_for_the_final_payment(finishing, rest, said):
    assert outcome(contract(finishing, holdback(), pay(rest)), "50.42(1)", "pay") == said


def test_so_they_do_if_the_terms_say_when_it_was_certified():
    review = contract(holdback(), pay(2000), p={"certified_on": "2026-07-21"})
    assert outcome(review, "50.42(1)", "pay") == "needs_decision"


@pytest.mark.parametrize(
    "events",
    [
        [holdback(), pay(2000)],
        [installed(actual_cost_usd=10_000), holdback(), pay(2000)],
        [installed(), holdback(), installed() | {"date": "2026-08-01"}, pay(2000)],
        [
            installed(actual_cost_usd=8000),
            event("change_order", "2026-07-25", practice="p", eligible_cost_usd=10_000, approved_beforehand=True),
            pay(7000, actual_cost_usd=10_000),
        ],
        [holdback(day="2026-07-01"), installed(), pay(2000)],
        [installed(), holdback(), pay(2000, actual_cost_usd=10_000)],
        [installed(), holdback(), holdback(1000, "2026-07-28", id="more", actual_cost_usd=10_000), pay(1000)],
    ],
)
def test_bills_so_far_give_way_to_further_work_and_further_bills(events):
    assert outcome(contract(*events), "50.42(1)", "pay") == "meets"


@pytest.mark.parametrize(("paid", "said"), [(5600, "meets"), (5600.01, "needs_decision")])
def test_a_partial_payment_keeps_to_its_own_bills_whatever_the_installation_gives(paid, said):
    assert outcome(contract(installed(actual_cost_usd=10_000), holdback(paid)), "50.42(1)", "part") == said


@pytest.mark.parametrize(("second", "said"), [(2800, "meets"), (2800.01, "needs_decision")])
def test_a_second_fund_does_not_raise_the_cost_unsaid(second, said):
    first = pay(2800, "2026-08-01", id="first", actual_cost_usd=8000)
    events = first, pay(second, practice="t1", actual_cost_usd=10_000)
    review = project([], {"fund": "bond", "grant_usd": 3500}, {"fund": "seg", "grant_usd": 3500}, events=events)
    assert outcome(review, "50.42(1)", "pay") == said


@pytest.mark.parametrize("is_later_news", [False, True])
@pytest.mark.parametrize(("paid", "is_twice"), [(2999.99, False), (3000, False), (3000.01, True)])
def test_before_june_2024_two_governments_together_keep_within_the_bills(paid, is_twice, is_later_news):
    """Of $8,000, NRCS pays $5,000."""
    work = installed(actual_cost_usd=8000) | ({"date": "2026-09-01"} if is_later_news else {})
    review = contract(work, pay(paid), p={"grant_usd": 5000} | funded("government", 5000), signed_on=OLD)
    assert (outcome(review, "50.40(17)") == "fails") is is_twice


def test_a_second_installation_without_a_cost_does_not_hide_the_first_ones():
    work = installed(actual_cost_usd=8000), installed(phosphorus_lb=40) | {"date": "2026-07-22"}
    assert outcome(contract(*work, pay(7000, actual_cost_usd=10_000)), "50.42(1)", "pay") == "needs_decision"


@pytest.mark.parametrize(
    ("work", "paid", "is_asked"), [([installed()], 3600, False), ([installed()], 3600.01, True), ([], 3600.01, False)]
)
def test_other_money_counts_against_the_bills_for_finished_work(work, paid, is_asked):
    """The state may pay $5,600 of $8,000, and DNR pays $2,000 of that."""
    review = contract(*work, holdback(paid), p=funded("dnr_runoff", 2000))
    assert (outcome(review, "50.42(1)", "part") == "needs_decision") is is_asked
