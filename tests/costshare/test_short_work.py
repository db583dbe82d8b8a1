"""Less work than was agreed is not paid in full, in whatever unit, year or entry it is given."""

from datetime import date

import pytest

from tests.costshare.support import contract, data, funded, outcome, pay
from tests.costshare.test_as_built import COVER, RATES, WATERWAY, installed
from tests.support import review_of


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
