"""A practice's measures of size: each year's acres, its quantity, its riparian acres and the work installed."""

import pytest

from tests.costshare.support import change, contract, event, outcome, pay, usd

COVER = {"practice": "cover_crop", "variant": "multi_species", "acres": 50, "years": 2, "eligible_cost_usd": 1000}
CREP = {"riparian_acres": 2, "qualified": True, "amount_usd": 9000}
BUFFER = {"practice": "riparian_buffer", "eligible_cost_usd": 1000, "crep": CREP}
SEEDING = {"practice": "critical_area", "acres": 10, "quantity": 10}


def rates(per, practice="critical_area", cost=1000):
    return {"costs": [{"practice": practice, "cost_usd": cost, "per": per}]}


def installed(units, year=2026, unit="acres"):
    return event("installed", f"{year}-06-01", practice="p", units_installed=units, unit=unit)


def order(day="2026-07-01", **keys):
    return change(None, day, **keys)


def doubts(review):
    return [f.subject for f in review.findings if f.cite == "ATCP 50.38" and not f.outcome.ok]


@pytest.mark.parametrize(
    ("each_year", "unit", "years", "most"),
    [
        ((20, 50), "acres", 2, 5250),
        ((50, 20), None, 2, 5250),
        ((0, 50), "acres", 2, 3750),
        ((20,), "acres", 2, 3000),
        ((50, 10, 10), "acres", 3, 5250),
        ((50, 20), "acres", 3, 6750),
        ((70,), "acre-years", 2, 5250),
        ((20, 50), "acre-years", 2, 5250),
    ],
)
def test_a_yearly_rate_is_for_each_years_acres(each_year, unit, years, most):
    work = [installed(acres, year, unit) for year, acres in enumerate(each_year, 2026)]
    reviews = (contract(*work, pay(paid, "2028-10-01"), p=COVER | {"years": years}) for paid in (most, most + 0.01))
    assert [outcome(review, "50.42", "pay") for review in reviews] == ["meets", "needs_decision"]


def test_a_smaller_second_year_leaves_the_first_payment_alone():
    first = pay(3750, id="first", final=False)
    review = contract(installed(50), first, installed(20, 2027), pay(1500, "2027-10-01"), p=COVER)
    assert [outcome(review, "50.42", id_) for id_ in ("first", "pay")] == ["meets", "meets"]


@pytest.mark.parametrize(("paid", "noted"), [(1500, False), (1500.01, True)])
def test_a_payment_beyond_the_first_years_acres_is_for_years_ahead(paid, noted):
    review = contract(installed(20), pay(paid, final=False), p=COVER)
    assert any(note.cite == "ATCP 50.40(11)(b)" for note in review.notes) is noted


@pytest.mark.parametrize(
    ("old", "first_year", "day", "new", "most"),
    [
        (20, [installed(20)], "2027-05-01", 50, 5250),
        (20, [installed(20)], "2026-12-01", 50, 5250),
        (20, [pay(1500, final=False)], "2027-05-01", 50, 5250),
        (50, [pay(3750, final=False)], "2027-05-01", 20, 5250),
        (20, [], "2027-05-01", 50, 7500),
        (20, [installed(50)], "2026-12-01", 50, 7500),
        (50, [installed(20)], "2026-12-01", 20, 3000),
    ],
)
def test_a_change_order_leaves_past_years_their_acres(old, first_year, day, new, most):
    review = contract(*first_year, order(day, acres=new), p=COVER | {"acres": old})
    assert (review.figures["max_grant_usd"], outcome(review, "50.42", "change")) == (usd(most), "meets")


def test_a_rate_that_is_paid_once_does_not_add_up_the_years():
    strips = {"practice": "stripcropping", "acres": 20, "years": 2, "eligible_cost_usd": 100}
    assert contract(installed(20), order("2027-05-01", acres=50), p=strips).figures["max_grant_usd"] == usd(675)


@pytest.mark.parametrize(("acres", "asked"), [(0.4, ["p"]), (1.99, ["p"]), (2, []), (5, []), (None, [])])
def test_the_riparian_acres_are_within_the_practices(acres, asked):
    assert doubts(contract(p=BUFFER | {"acres": acres})) == asked
    assert doubts(contract(order(acres=acres, years=1), p=BUFFER | {"acres": 2 if acres else None})) == asked


def test_riparian_acres_that_change_nothing_are_not_doubted():
    assert not doubts(contract(p=BUFFER | {"acres": 0.4, "grant_usd": 700}))


@pytest.mark.parametrize(
    ("acres", "paid", "said"),
    [(0.5, 700.01, "needs_decision"), (0.51, 2295, "meets"), (0.51, 2295.01, "needs_decision"), (2, 9000, "meets")],
)
def test_the_crep_equivalent_is_for_the_acres_installed(acres, paid, said):
    assert outcome(contract(installed(acres), pay(paid), p=BUFFER), "50.42", "pay") == said


@pytest.mark.parametrize(
    ("per", "sizes", "asked"),
    [
        ("acre", {"acres": 9.99}, ["p"]),
        ("acres", {"acres": 4}, ["p"]),
        ("acre", {}, []),
        ("acre", {"acres": 11}, []),
        ("acre", {"acres": None}, []),
        ("acre", {"acres": 5, "years": 2}, []),
        ("acre-year", {"acres": 5, "years": 2}, []),
        ("acre-year", {"acres": 4, "years": 2}, ["p"]),
        ("foot", {"acres": 4}, []),
    ],
)
def test_a_quantity_of_acres_agrees_with_the_acres(per, sizes, asked):
    assert doubts(contract(p=SEEDING | sizes, rate_schedule=rates(per))) == asked


@pytest.mark.parametrize(
    ("per", "sizes", "changes", "most"),
    [
        ("acre", {}, {"acres": 4}, 2800),
        ("acre", {}, {"acres": 20, "eligible_cost_usd": 20_000}, 14_000),
        ("acre-year", {"acres": 5, "years": 2}, {"years": 1}, 3500),
        ("foot", {}, {"acres": 4}, 7000),
    ],
)
def test_a_change_to_the_acres_changes_a_quantity_of_acres(per, sizes, changes, most):
    review = contract(order(**changes), p=SEEDING | sizes, rate_schedule=rates(per))
    assert (review.figures["max_grant_usd"], doubts(review)) == (usd(most), [])


def test_a_change_to_a_quantity_of_acres_changes_the_flat_rate():
    review = contract(order(quantity=30), p=COVER | {"years": 1}, rate_schedule=rates("acre", "cover_crop", 20))
    assert review.figures["max_grant_usd"] == usd(2250)


def test_units_without_a_name_lower_the_flat_rate_beside_a_quantity_of_acres():
    given = {"p": COVER | {"years": 1, "quantity": 50}, "rate_schedule": rates("acre", "cover_crop", 20)}
    assert outcome(contract(installed(20, unit=None), pay(1500.01), **given), "50.42", "pay") == "needs_decision"


@pytest.mark.parametrize(("quantity", "paid", "asked"), [(30, 2250.01, ["p"]), (30, 2250, []), (50, 3750, [])])
def test_a_change_to_a_quantity_that_nothing_uses_is_asked_about(quantity, paid, asked):
    assert doubts(contract(order(quantity=quantity), pay(paid), p=COVER | {"years": 1})) == asked


@pytest.mark.parametrize("work", [[], [installed(500, unit="feet")]])
@pytest.mark.parametrize(
    ("changes", "paid", "said"),
    [
        ({}, {"amount_usd": 3500}, "meets"),
        ({}, {"amount_usd": 3500.01}, "needs_decision"),
        ({}, {"actual_cost_usd": 10_000}, "meets"),
        ({"eligible_cost_usd": 10_000}, {}, "meets"),
    ],
)
def test_an_estimate_is_for_the_size_that_was_priced(work, changes, paid, said):
    events = (order(quantity=500, **changes), *work, pay(7000) | paid)
    assert outcome(contract(*events, p={"practice": "waterway", "quantity": 1000}), "50.42", "pay") == said
