"""Three years of cover crop cost $4,000 each. EQIP pays $3,000 in all, so s. ATCP 50.42(1)(a) leaves $3,000 a year."""

import pytest

from tests.costshare.support import change, contract, event, funded, pay

COVER = {"practice": "cover_crop", "variant": "single_terminated", "acres": 50, "years": 3, "fund": "seg"}
COVER |= {"eligible_cost_usd": 12_000, "grant_usd": 9000} | funded("government", 3000)


def year(n, cost, paid=3000, installed="10-01", **keys):
    work = event("installed", f"{2025 + n}-{installed}", practice="p", actual_cost_usd=cost)
    return work, pay(paid, f"{2025 + n}-10-20", id=f"pay-{n}", final=n == 3) | keys


def unsettled(*events, **p):
    findings = contract(*events, p=COVER | p).findings
    return {f.outcome for f in findings if f.cite.startswith(("ATCP 50.42", "ATCP 50.40(17)")) and not f.outcome.ok}


@pytest.mark.parametrize("installed", ["10-01", "10-25"])
@pytest.mark.parametrize(("paid", "expected"), [(2999.99, set()), (3000, set()), (3000.01, {"needs_decision"})])
def test_one_years_cost_bears_only_its_share_of_the_other_money(paid, expected, installed):
    assert unsettled(*year(1, 4000, paid, installed)) == expected


@pytest.mark.parametrize(("paid", "expected"), [(3000, set()), (3000.01, {"needs_decision"})])
def test_so_do_the_bills_on_a_payment(paid, expected):
    assert unsettled(*year(1, None, paid, actual_cost_usd=4000)) == expected


@pytest.mark.parametrize("costs", [(4000, 4000, 4000), (4000, None, None), (None, None, None), (4000, 8000, 12_000)])
def test_the_whole_contract_is_paid_year_by_year(costs):
    assert not unsettled(*(each for n, cost in enumerate(costs, 1) for each in year(n, cost)))


def test_the_years_costs_together_limit_all_government_money():
    assert unsettled(*year(1, 4000), *year(2, 4000), *year(3, 3999.99)) == {"fails"}


def test_a_final_payment_does_not_raise_their_sum_unsaid():
    assert unsettled(*year(1, 4000), *year(2, 4000), *year(3, 2000, actual_cost_usd=12_000)) == {"needs_decision"}


@pytest.mark.parametrize(("bills", "expected"), [(None, {"needs_decision"}), (8100, set())])
def test_rising_costs_may_be_running_totals(bills, expected):
    assert unsettled(*year(1, 4000), *year(2, 4100, actual_cost_usd=bills)) == expected


def test_a_cost_that_only_the_last_year_gives_may_be_the_whole():
    assert unsettled(*year(1, None), *year(2, None), *year(3, 4000)) == {"needs_decision"}


@pytest.mark.parametrize(("paid", "expected"), [(1000, set()), (1000.01, {"needs_decision"})])
def test_a_final_payment_in_the_first_year_leaves_no_later_bills(paid, expected):
    assert unsettled(*year(1, 4000, paid, final=True)) == expected


@pytest.mark.parametrize(("paid", "expected"), [(2800, set()), (2800.01, {"needs_decision"})])
def test_a_share_of_the_cost_is_paid_on_each_years_own(paid, expected):
    by_cost = {"practice": "pesticide_management", "variant": None, "other_funding": "none", "grant_usd": 8400}
    assert unsettled(*year(1, 4000, 2800), *year(2, 4000, paid), **by_cost) == expected


def test_a_change_order_that_ends_it_after_one_year_makes_that_cost_the_whole():
    work, payment = year(1, 4000)
    assert "fails" in unsettled(work, change(-6000, "2026-10-05", years=1), payment)


@pytest.mark.parametrize(("bills", "expected"), [(4000, set()), (3999, {"needs_decision"})])
def test_an_earlier_payments_bills_still_count(bills, expected):
    assert unsettled(*year(1, None, 2000, actual_cost_usd=bills), *year(2, None, 4000)) == expected
