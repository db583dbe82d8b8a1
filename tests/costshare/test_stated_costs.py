"""A $10,000 barnyard whose bills come to $8,000 may be paid 70% of them, which is $5,600, wherever they are given."""

from datetime import date

import pytest

from tests.costshare.support import OLD, contract, data, event, funded, outcome, pay
from tests.costshare.test_as_built import COVER, RATES, WATERWAY, installed
from tests.costshare.test_other_funds import project
from tests.support import review_of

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


@pytest.mark.parametrize(("stated", "is_asked"), [(79, True), (80, False), (81, False), (None, False)])
def test_an_installation_does_not_raise_the_acres_in_the_terms_unsaid(stated, is_asked):
    review = contract(installed(units_installed=80), pay(2000), p=COVER | {"units_installed": stated})
    assert any("gives the work installed" in finding.message for finding in review.findings) is is_asked


@pytest.mark.parametrize(("paid", "said"), [(4550, "meets"), (4550.01, "needs_decision")])
@pytest.mark.parametrize(
    ("per", "unit"),
    [
        ("foot", "'"),
        ("linear ft", "feet"),
        ("per foot", "LF"),
        ("ln ft", "feet"),
        ("foot of waterway", "feet"),
        ("each", "wells"),
        ("well", "ea"),
        ("structure", "each"),
    ],
)
def test_work_is_counted_however_its_unit_is_spelled(per, unit, paid, said):
    rates = {"costs": [RATES["costs"][0] | {"per": per}]}
    review = contract(installed(units_installed=1000, unit=unit), pay(paid), p=WATERWAY, rate_schedule=rates)
    assert outcome(review, "50.42(1)", "pay") == said


@pytest.mark.parametrize(("second", "is_asked"), [({}, True), ({"date": "2026-07-26"}, False), ({"check": "7"}, False)])
def test_the_same_sum_on_the_same_day_may_be_one_payment(second, is_asked):
    review = contract(holdback(2000), holdback(2000, id="again") | second)
    assert any("the same one" in finding.message for finding in review.findings) is is_asked


@pytest.mark.parametrize("is_later_news", [False, True])
@pytest.mark.parametrize(("paid", "is_twice"), [(2999.99, False), (3000, False), (3000.01, True)])
def test_before_june_2024_two_governments_together_keep_within_the_bills(paid, is_twice, is_later_news):
    """Of $8,000, NRCS pays $5,000."""
    work = installed(actual_cost_usd=8000) | ({"date": "2026-09-01"} if is_later_news else {})
    review = contract(work, pay(paid), p={"grant_usd": 5000} | funded("government", 5000), signed_on=OLD)
    assert (outcome(review, "50.40(17)") == "fails") is is_twice


@pytest.mark.parametrize(("first", "must_record"), [(None, False), (13_999, False), (14_000, False), (14_001, True)])
def test_the_duty_to_record_goes_by_the_award_before_its_cut(first, must_record):
    review = contract(pay(7000), p={"first_grant_usd": first})
    assert any(each.cite == "ATCP 50.40(14)(a)" and not each.outcome.ok for each in review.findings) is must_record


@pytest.mark.parametrize(("day", "is_asked"), [("2026-08-02", False), ("2026-08-03", False), ("2026-08-04", True)])
def test_a_final_payment_waits_for_the_last_installation(day, is_asked):
    review = contract(installed(), pay(7000), installed() | {"date": day})
    assert (outcome(review, "50.40(11)(b)", "pay") == "needs_decision") is is_asked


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


@pytest.mark.parametrize(("first", "is_asked"), [(6299, False), (6300, False), (6301, True)])
def test_a_payment_before_the_final_one_may_be_partial(first, is_asked):
    review = contract(pay(first, "2026-07-01", id="first", final=None), pay(7000 - first))
    assert any("seems to be partial" in finding.message for finding in review.findings) is is_asked


@pytest.mark.parametrize(("claimed", "said"), [(5600, "meets"), (5600.01, "needs_decision")])
def test_what_was_paid_beyond_the_rates_is_not_claimed_unsaid(claimed, said):
    claim = event("claim", "2026-09-01", id="claim", practice="p", amount_usd=claimed)
    assert outcome(contract(pay(7000, actual_cost_usd=8000), claim), "50.34(3)", "claim") == said


@pytest.mark.parametrize(
    ("acres", "paid", "said"), [(20, 1200, "meets"), (20, 1200.01, "needs_decision"), (50, 3000, "meets")]
)
def test_a_short_year_is_not_paid_as_a_whole_one(acres, paid, said):
    """A single species that is terminated is paid $60 an acre."""
    cover = COVER | {"variant": "single_terminated", "acres": 50, "years": 4, "eligible_cost_usd": 12_000}
    review = contract(installed(units_installed=acres, unit="acres"), pay(paid, final=False), p=cover)
    assert outcome(review, "50.42(1)", "pay") == said


@pytest.mark.parametrize(
    ("practice", "unit", "is_asked"), [(COVER, "sq ft", True), (WATERWAY, "rods", True), (WATERWAY, "SF", False)]
)
def test_another_unit_of_the_same_measure_is_not_compared_as_a_bare_number(practice, unit, is_asked):
    review = contract(installed(units_installed=43_560, unit=unit), pay(2000), p=practice, rate_schedule=RATES)
    assert any("Give it in that unit" in finding.message for finding in review.findings) is is_asked


def test_inspections_do_not_clear_a_breach_that_was_entered_as_one():
    results = ("not_maintained", "2026-10-01"), ("maintained", "2026-10-02")
    inspections = (event("inspected", day, practice="p", result=result) for result, day in results)
    review = contract(pay(7000), event("breach", "2026-09-01", practice="p"), *inspections)
    assert review.verdict != "meets"


def test_other_money_for_all_the_years_is_not_taken_from_the_first():
    cover = COVER | {"variant": "single_terminated", "acres": 50, "years": 3, "eligible_cost_usd": 15_000}
    work = installed(units_installed=45, unit="acres")
    review = contract(work, pay(2700, final=False), p=cover | {"grant_usd": 9000} | funded("government", 4500))
    assert outcome(review, "50.42(1)", "pay") == "meets"


@pytest.mark.parametrize(
    ("per", "units", "unit"), [("cubic yard", 1.5, "acres"), ("ton", 1, "each"), ("sq yd", 1, "ac")]
)
def test_work_that_is_reported_in_another_measure_is_not_priced(per, units, unit):
    rates = {"costs": [RATES["costs"][0] | {"per": per}]}
    practice = WATERWAY | {"acres": units}
    review = contract(installed(units_installed=units, unit=unit), pay(9100), p=practice, rate_schedule=rates)
    assert outcome(review, "50.42(1)", "pay") == "meets"


@pytest.mark.parametrize(("acres", "said"), [(10, "needs_decision"), (100, "meets")])
def test_a_blank_that_the_award_never_needed_does_not_excuse_short_work(acres, said):
    cover = {"practice": "cover_crop", "acres": 100, "eligible_cost_usd": 12_000, "grant_usd": 8400}
    assert (
        outcome(contract(installed(units_installed=acres, unit="acres"), pay(8400), p=cover), "50.42(1)", "pay") == said
    )


def test_a_short_year_in_the_terms_is_not_forgotten():
    review = contract(installed(units_installed=80), pay(2000), p=COVER | {"years": 2, "units_installed": 40})
    assert any("an earlier year's" in finding.message for finding in review.findings)


YEARLY = COVER | {"variant": "single_terminated", "acres": 50, "years": 3, "eligible_cost_usd": 9000}


@pytest.mark.parametrize("given", [{"signed_on": "2025-12-15"}, {"kind": "incentive"}])
@pytest.mark.parametrize(("paid", "is_asked"), [(1260, False), (3000, True)])
def test_a_short_year_is_short_whenever_it_was_signed_and_whatever_its_kind(given, paid, is_asked):
    review = contract(installed(units_installed=30, unit="acres"), pay(paid, final=False), p=YEARLY, **given)
    assert any("Less was installed" in finding.message for finding in review.findings) is is_asked


def test_a_second_year_needs_no_installation_of_its_own():
    years = pay(1800, final=False, id="first"), pay(1800, "2027-08-03", final=False)
    review = review_of(data(installed(units_installed=30, unit="acres"), *years, p=YEARLY), as_of=date(2027, 12, 1))
    assert not any("Less was installed" in finding.message for finding in review.findings)


@pytest.mark.parametrize(("feet", "said"), [(1999, "needs_decision"), (2000, "meets")])
def test_a_later_figure_in_another_unit_hides_no_shortfall(feet, said):
    work = installed(units_installed=feet, unit="feet"), installed(units_installed=1.5, unit="acres")
    assert outcome(contract(*work, pay(9100), p=WATERWAY, rate_schedule=RATES), "50.42(1)", "pay") == said
