from datetime import date, timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barnsite.core.errors import InputError
from tests.support import farm, needs, outcome, steers, worst

FACTORS = {
    "dairy_cow": "1.4", "dairy_heifer_800_1200": "1.1", "dairy_heifer_400_800": "0.6", "dairy_calf": "0.2",
    "beef_steer_or_cow": "1", "pig_55_to_market": "0.4", "pig_under_55": "0.1", "sow": "0.4", "boar": "0.5",
    "layer": "0.01", "broiler": "0.005", "turkey": "0.018",
}  # fmt: skip
RECALLED_FACTORS = {
    "beef_calf": "0.5", "beef_bull": "1.4", "broiler_overflow_watering": "0.01", "chicken_liquid_manure": "0.033",
    "duck_wet_lot": "0.2", "duck_dry_lot": "0.01", "sheep": "0.1", "goat": "0.1",
}  # fmt: skip


@pytest.mark.parametrize(("animal", "factor"), (FACTORS | RECALLED_FACTORS).items())
def test_each_factor_and_its_grade(animal, factor):
    review = farm(herd={animal: 1001})
    assert review.figures["animal_units"] == 1001 * Decimal(factor)
    assert worst(review, "ATCP 51.04").provisional is (animal in RECALLED_FACTORS)


def test_a_recalled_factor_taints_only_what_it_could_change():
    assert not worst(farm(herd={"dairy_cow": 1000, "beef_bull": 2}), "ATCP 51.02").provisional
    assert worst(farm(herd={"beef_steer_or_cow": 499, "beef_bull": 2}), "ATCP 51.02").provisional
    assert worst(farm(herd={"sheep": 100}), "ATCP 51.02").provisional
    assert not worst(farm(herd={"dairy_cow": 100, "sheep": 0}), "ATCP 51.04").provisional


def test_an_unknown_count_is_asked_for_yet_the_rest_may_settle_approval():
    review = farm(herd={"dairy_cow": 400, "dairy_calf": None})
    assert (review.figures["animal_units"], review.figures["approval_required"]) == (None, True)
    assert needs(worst(review, "ATCP 51.04")) == {"herd.dairy_calf"}
    assert farm(herd={"dairy_cow": 300, "dairy_calf": None}).figures["approval_required"] is None
    assert needs(worst(farm(herd=None), "ATCP 51.04")) == {"herd"}


def test_the_note_gives_dnrs_count_of_the_cows():
    assert any("come to 1,430 at 1.43" in note.message for note in farm(herd={"dairy_cow": 1000}).notes)


def period(first, days, units, **more):
    first = date.fromisoformat(first) if isinstance(first, str) else first
    return {"from": first, "to": first + timedelta(days - 1), "herd": steers(units), **more}


def counted(*census):
    """With nothing kept on the days that are not listed."""
    empty = {"from": "2020-01-01", "to": "2030-01-01", "herd": "none"}
    return farm(herd=None, census=[*census, empty]).figures["animal_units"]


@pytest.mark.parametrize(("days", "units"), [(89, 400), (90, 900), (91, 900)])
def test_a_peak_counts_from_90_days(days, units):
    assert counted(period("2025-01-01", days, 900), period("2025-06-01", 120, 400)) == units


@pytest.mark.parametrize(("second", "units"), [("2025-11-17", 900), ("2025-11-18", 400)])
def test_the_90_days_must_fall_within_12_months(second, units):
    assert counted(period("2025-01-01", 45, 900), period("2025-03-01", 100, 400), period(second, 45, 900)) == units


def test_species_are_added_day_by_day_and_not_peak_by_peak():
    pigs = {"from": "2025-03-01", "to": "2025-08-31", "herd": {"sow": 1000}}
    assert counted(period("2025-01-01", 120, 300), pigs) == 400
    assert counted(period("2025-01-01", 180, 300), pigs) == 700


def test_the_same_animals_may_overlap_only_as_separate_groups():
    assert counted(period("2025-01-01", 90, 300, group="east"), period("2025-01-01", 90, 200, group="west")) == 500
    with pytest.raises(InputError, match="overlaps"):
        counted(period("2025-01-01", 90, 300), period("2025-03-31", 90, 200))


def test_a_short_or_incomplete_census_is_unknown_and_not_zero():
    assert needs(worst(farm(herd=None, census=[period("2025-01-01", 89, 900)]), "ATCP 51.04")) == {"census"}
    assert counted(period("2025-01-01", 90, 900), period("2025-06-01", 9, 0) | {"herd": None}) is None
    assert counted(period("2025-01-01", 60, 900), period("2025-03-02", 300, 0) | {"herd": "none"}) == 0


@given(st.lists(st.tuples(st.integers(0, 120), st.integers(1, 80), st.integers(0, 9)), min_size=1, max_size=8))
def test_the_census_agrees_with_counting_every_window_day_by_day(spans):
    day, census, daily = date(2021, 1, 1), [], {}
    for gap, days, units in spans:
        day += timedelta(gap)
        census.append(period(day, days, units))
        daily |= {day + timedelta(n): units for n in range(days)}
        day += timedelta(days)
    ends = {start: date(start.year + 1, start.month, 1) + timedelta(start.day - 1) for start in daily}
    windows = [sorted(units for d, units in daily.items() if start <= d < end) for start, end in ends.items()]
    assert counted(*census) == max((window[-90] for window in windows if len(window) >= 90), default=0)


def with_other(own=None, **other):
    return farm(herd=own or steers(400), facility={"others": [{"id": "hill", "herd": {"sow": 500}, **other}]})


def test_related_facilities_count_as_one():
    assert with_other(related=True).figures["animal_units"] == 600
    assert not worst(with_other(related=True), "ATCP 51.02").provisional
    assert with_other(related=False).figures["animal_units"] == 400
    assert needs(worst(with_other(), "ATCP 51.04")) == {"facility.others.hill.related"}


@pytest.mark.parametrize("tie", ["same_or_adjacent_parcels", "shares_manure_structures", "shares_spreading_land"])
def test_the_recalled_definition_of_related_is_provisional(tie):
    review = with_other(same_owner_or_manager=True, **{tie: True})
    assert review.figures["animal_units"] == 600
    assert worst(review, "ATCP 51.02").provisional
    assert with_other(same_owner_or_manager=False, **{tie: True}).figures["animal_units"] == 400


@pytest.mark.parametrize(
    ("own", "herd", "distance", "apart"),
    [
        (999, {"sow": 1250}, 10, True),
        (999, {"sow": 1251}, 10, False),
        (1000, {"sow": 500}, 749, False),
        (1000, {"sow": 500}, 750, True),
        (400, {"sow": 500, "turkey": 10}, 750, False),
        (400, {"dairy_cow": 100}, 750, False),
    ],
)
def test_a_separate_species_facility(own, herd, distance, apart):
    claim = {"own_structures": True, "distance_ft": distance}
    review = with_other({"beef_steer_or_cow": own}, related=True, herd=herd, separate_species=claim)
    assert (review.figures["animal_units"] == own) is apart
    assert outcome(review, "ATCP 51 App. A, related") == ("not_applicable" if apart else "meets")
    assert worst(review, "ATCP 51.04").provisional


def test_the_facility_itself_may_be_the_separate_one():
    others = [{"id": "home", "herd": {"dairy_cow": 600}, "related": True}]
    claim = {"own_structures": True}
    assert (
        farm(herd={"sow": 500}, facility={"others": others, "separate_species": claim}).figures["animal_units"] == 200
    )


def test_a_period_of_one_day_counts_as_one_day():
    assert counted(period("2025-01-01", 89, 900), period("2025-06-01", 1, 900)) == 900


@pytest.mark.parametrize(
    ("census", "units", "required"),
    [
        ([period("2025-01-01", 89, 2000), period("2025-03-31", 275, 10)], 10, None),
        ([period("2025-01-01", 89, 2000), period("2025-03-31", 276, 10)], 10, False),
        ([period("2025-01-01", 30, 2000), period("2025-03-31", 276, 10)], 10, False),
        ([period("2025-01-01", 30, 2000), period("2025-04-01", 275, 10)], None, None),
        ([period("2025-01-01", 90, 700)], 700, True),
        ([period("2025-01-01", 60, 700), period("2025-06-01", 60, 600)], None, True),
        ([period("2025-01-01", 60, 400), period("2025-06-01", 60, 300)], None, False),
    ],
)
def test_on_unlisted_days_the_herd_is_anywhere_up_to_its_largest(census, units, required):
    figures = farm(herd=None, census=census).figures
    assert (figures["animal_units"], figures["approval_required"]) == (units, required)


def test_empty_braces_are_no_empty_herd():
    assert farm(herd={}).figures["approval_required"] is None


def test_a_note_says_that_pullets_count_as_layers():
    review = farm(herd={"layers": 30_000, "pullets": 20_000})
    assert review.figures["animal_units"] == 500
    assert any("Pullets are counted as layers" in note.message for note in review.notes)


@pytest.mark.parametrize(
    ("herd", "permit", "told"),
    [
        (steers(999.9), "none", False),
        (steers(1000), "none", True),
        (steers(1000), None, True),
        (steers(1000), {"same_facility": True}, False),
        ({"dairy_cow": 699}, "no", False),
        ({"dairy_cow": 700}, "no", True),
    ],
)
def test_a_farm_that_needs_a_wpdes_permit_is_told_so(herd, permit, told):
    notes = farm(herd=herd, facility={"wpdes": permit}).notes
    assert any("needs a WPDES permit" in note.message for note in notes) is told
