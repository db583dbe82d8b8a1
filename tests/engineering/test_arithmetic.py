"""The published figures, against their sources, and the arithmetic that knows no law."""

from decimal import Decimal

import pytest

from barnsite.engineering.measures import gallons
from barnsite.engineering.phosphorus import PhosphorusBalance, yearly_removal
from barnsite.engineering.published import crops, excretions, figure
from barnsite.engineering.storage import days_filled
from barnsite.siting.documents.animals import ANIMAL_NAMES


def test_only_the_two_animals_that_no_source_covers_lack_a_figure():
    assert ANIMAL_NAMES.keys() - excretions().keys() == {"chicken_liquid_manure", "duck_wet_lot"}


def test_no_figure_is_recalled_since_a_finding_would_not_say_so():
    every = [figure("density"), figure("tank_solids"), *(crop.p2o5_lb_per_unit for crop in crops().values())]
    every += [each for book in excretions().values() for each in (book.daily, book.p2o5_lb_per_ton)]
    assert {each.source.grade for each in every} == {"secondary"}


@pytest.mark.parametrize(("animal", "cuft", "gal"), [("dairy_cow", "2.39", "17.9"), ("dry_cow", "1.38", "10.3")])
def test_the_handbooks_cows_by_volume(animal, cuft, gal):
    volume = excretions()[animal].lb_per_day / figure("density").amount
    assert (round(volume, 2), round(gallons(volume), 1)) == (Decimal(cuft), Decimal(gal))


@pytest.mark.parametrize(
    ("animal", "lb_a_day_for_1000_lb"),
    [
        *((name, 1.3 * 61.8) for name in ("dairy_heifer_800_1200", "dairy_heifer_400_800", "dairy_calf")),
        ("beef_calf", 45 / 0.75),
        ("pig_under_55", 14.69 * 2000 / 365),
        ("boar", 6.11 * 2000 / 365),
        ("pullet", 11.45 * 2000 / 365),
        ("turkey", 8.18 * 2000 / 365),
    ],
)
def test_a_figure_that_is_scaled_by_weight_follows_its_source(animal, lb_a_day_for_1000_lb):
    book = excretions()[animal]
    assert float(book.lb_per_day / book.weight_lb * 1000) == pytest.approx(lb_a_day_for_1000_lb, rel=0.003)


@pytest.mark.parametrize(
    ("emptied", "expected"),
    [
        ({3, 9}, [92, 120, 151, 181, 31, 61, 92, 123, 153, 184, 30, 61]),
        ({11}, [31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365]),
        ({0, 1}, [337, 28, 31, 61, 92, 122, 153, 184, 214, 245, 275, 306]),
    ],
)
def test_the_days_since_the_last_emptying(emptied, expected):
    assert days_filled(emptied) == expected


def test_harvests_of_one_year_are_added_and_the_years_averaged():
    assert yearly_removal([(1, Decimal(60)), (1, Decimal(10)), (2, Decimal(40)), (None, Decimal(10))]) == 40


@pytest.mark.parametrize(
    ("manure", "rate", "expected"),
    [(9000, 60, (150, 50, Decimal(2) / 3)), (6000, 60, (100, 0, 1)), (1, 0, (None, None, 0)), (0, 0, (0, 0, None))],
)
def test_the_balance_on_100_acres(manure, rate, expected):
    balance = PhosphorusBalance(Decimal(manure), Decimal(100), Decimal(rate))
    assert (balance.acres_needed, balance.acres_short, balance.herds_carried) == expected
