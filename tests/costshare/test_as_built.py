"""Payments against the work as it was built, and change orders against the rest of the contract."""

import pytest

from tests.costshare.support import change, contract, event, funded, outcome, pay, usd

COVER = {"practice": "cover_crop", "variant": "multi_species", "acres": 80, "years": 1, "eligible_cost_usd": 4000}
WATERWAY = {"practice": "waterway", "quantity": 2000, "eligible_cost_usd": 20_000}
RATES = {"costs": [{"practice": "waterway", "cost_usd": 6.5, "per": "foot"}]}


def installed(**keys):
    return event("installed", "2026-07-20", practice="p", **keys)


@pytest.mark.parametrize(
    ("practice", "units", "unit", "paid", "said"),
    [
        (COVER, 40, "acres", 3000, "meets"),
        (COVER, 40, "ac", 3000.01, "needs_decision"),
        (COVER, 40, None, 6000, "needs_decision"),
        (COVER, 80, "acres", 6000, "meets"),
        (COVER, 2, "fields", 6000, "needs_decision"),
        (COVER, 40, "acres planted", 6000, "needs_decision"),
        (COVER, 40, "A", 6000, "needs_decision"),
        (COVER, 40, "units", 6000, "needs_decision"),
        (COVER, 80, "acres planted", 6000, "meets"),
        (WATERWAY, 1000, "running feet", 9100, "needs_decision"),
        (WATERWAY, 1, "each", 9100, "meets"),
        (WATERWAY, 1000, "feet", 4550, "meets"),
        (WATERWAY, 1000, "LF", 4550.01, "needs_decision"),
        (WATERWAY, 1.5, "acres", 9100, "meets"),
    ],
)
def test_a_grant_by_the_unit_is_for_the_units_installed(practice, units, unit, paid, said):
    review = contract(installed(units_installed=units, unit=unit), pay(paid), p=practice, rate_schedule=RATES)
    assert outcome(review, "50.42(1)", "pay") == said


@pytest.mark.parametrize(("paid", "said"), [(5600, "meets"), (5600.01, "needs_decision")])
def test_a_payment_does_not_raise_the_installations_cost_unsaid(paid, said):
    review = contract(installed(actual_cost_usd=8000), pay(paid, actual_cost_usd=10_000))
    assert outcome(review, "50.42(1)", "pay") == said


@pytest.mark.parametrize(("year", "said"), [(2026, "meets"), (2027, "needs_decision")])
def test_a_payment_before_its_grant_year_is_queried(year, said):
    assert outcome(contract(pay(7000), p={"grant_year": year}), "50.34(6)", "pay") == said


def test_a_released_award_cannot_be_raised():
    assert outcome(contract(event("closed"), change(700, eligible_cost_usd=11_000)), "50.42(1)", "change") == "fails"


@pytest.mark.parametrize(("cost", "most"), [(5000, 2200), (20_000, 12_700)])
def test_a_new_eligible_cost_moves_the_projects_cost_with_it(cost, most):
    order = event("change_order", practice="p", eligible_cost_usd=cost, approved_beforehand=True)
    review = contract(order, p={"project_cost_usd": 11_000} | funded("dnr_runoff", 2000))
    assert (review.figures["max_grant_usd"], outcome(review, "50.40(17)")) == (usd(most), "meets")


BY_SHARE = {"practice": "waterway", "quantity": 1000}


@pytest.mark.parametrize(
    ("practice", "work", "paid", "said"),
    [
        (BY_SHARE, {"units_installed": 100, "unit": "feet"}, 700, "meets"),
        (BY_SHARE, {"units_installed": 100, "unit": "feet"}, 700.01, "needs_decision"),
        (BY_SHARE, {"units_installed": 100}, 7000, "needs_decision"),
        (BY_SHARE, {"units_installed": 1000, "unit": "feet"}, 7000, "meets"),
        (BY_SHARE, {"units_installed": 100, "unit": "feet", "actual_cost_usd": 10_000}, 7000, "meets"),
        (BY_SHARE | {"acres": 2}, {"units_installed": 2, "unit": "acres"}, 7000, "meets"),
        (BY_SHARE | {"acres": 2}, {"units_installed": 100, "unit": "feet"}, 7000, "needs_decision"),
        (COVER | {"eligible_cost_usd": 10_000}, {"units_installed": 8, "unit": "acres"}, 700, "meets"),
        (COVER | {"eligible_cost_usd": 10_000}, {"units_installed": 8, "unit": "acres"}, 7000, "needs_decision"),
    ],
)
def test_a_share_of_the_estimate_is_not_paid_whole_for_less_work(practice, work, paid, said):
    assert outcome(contract(installed(**work), pay(paid), p=practice), "50.42(1)", "pay") == said


@pytest.mark.parametrize(
    ("closed", "paid", "said"), [(True, 6300, "meets"), (True, 6300.01, "needs_decision"), (False, 7000, "meets")]
)
def test_partial_payments_that_lean_on_a_released_award_are_asked_about(closed, paid, said):
    events = [event("closed", practice="q")] * closed
    review = contract(*events, pay(paid, final=False), practices=[{}, {"id": "q", "eligible_cost_usd": 5000}])
    assert outcome(review, "50.40(12)(c)", "pay") == said


def test_engineering_waits_for_the_cost():
    assert outcome(contract(p={"engineering_usd": 900, "eligible_cost_usd": None}), "50.40(7)") == "needs_facts"


def test_the_name_on_a_check_waits_for_the_landowners():
    review = contract(pay(100, payee_name="Acme Excavating"), landowner={"name": None})
    assert outcome(review, "50.40(13)", "pay") == "needs_facts"
