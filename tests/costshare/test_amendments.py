"""The day of signing picks the law: the amendments of February 1, 2018 and June 1, 2024, on the eve and on the day."""

import pytest

from tests.costshare.support import HARDSHIP, OLD, contract, funded, maximum, outcome, pay, usd
from tests.support import worst

NEW = "2024-06-01"
FIELD = {"acres": 100, "years": 2, "eligible_cost_usd": 100, "silurian_area": True}
SEVENTY_PERCENT = (70, "(1)(a)")


def limit(signed, **practice):
    """The maximum on 100 acres for two years, and the paragraph of s. ATCP 50.42 that sets it."""
    figures = contract(signed_on=signed, p=FIELD | practice).figures["practices"]["p"]
    return figures["max_grant_usd"].dollars, figures["binding_limit"].removeprefix("ATCP 50.42")


@pytest.mark.parametrize(
    ("practice", "variant", "old", "new"),
    [
        ("contour_farming", None, (1800, "(2)"), (1800, "(2)(a)")),
        ("cover_crop", "single_terminated", (5000, "(2)"), (12_000, "(2)(b)1.")),
        ("cover_crop", "single_not_terminated", (5000, "(2)"), (7000, "(2)(b)2.")),
        ("cover_crop", "multi_species", (5000, "(2)"), (15_000, "(2)(b)3.")),
        ("stripcropping", None, (1350, "(2)"), (1350, "(2)(c)")),
        ("stripcropping", "field_strips", (750, "(2)"), (1350, "(2)(c)")),
        ("residue_management", None, (3700, "(2)"), (3700, "(2)(d)")),
        ("nutrient_management", "new_plan", (2000, "(2)"), (2000, "(2)(e)")),
        ("nutrient_management", "silurian_update", SEVENTY_PERCENT, (500, "(2)(e)")),
        ("crop_rotation", None, SEVENTY_PERCENT, (2000, "(2)(f)")),
        ("harvestable_buffer", None, SEVENTY_PERCENT, (32_000, "(2)(g)")),
        ("pesticide_management", None, (1400, "(2)"), SEVENTY_PERCENT),
        ("riparian_buffer", None, (10_000, "(2)"), SEVENTY_PERCENT),
    ],
)
def test_the_flat_rates(practice, variant, old, new):
    assert [limit(day, practice=practice, variant=variant, soil_rental_usd=160) for day in (OLD, NEW)] == [old, new]


def test_a_cover_crop_must_say_its_kind_only_under_the_newer_law():
    assert [maximum(signed_on=day, p=FIELD | {"practice": "cover_crop"}) for day in (OLD, NEW)] == [usd(5000), None]


@pytest.mark.parametrize(("signed", "years", "paid_for"), [(OLD, 3, 3), (OLD, 4, 4), (OLD, 5, 4), (NEW, 5, 5)])
def test_the_older_flat_rates_stop_after_four_years(signed, years, paid_for):
    assert limit(signed, practice="contour_farming", years=years)[0] == 900 * paid_for


@pytest.mark.parametrize(("years", "provisional"), [(4, False), (5, True)])
def test_the_recalled_limit_of_four_years_matters_only_past_them(years, provisional):
    review = contract(signed_on=OLD, p=FIELD | {"practice": "nutrient_management", "years": years})
    assert worst(review, "ATCP 50.42", "p").provisional is provisional


@pytest.mark.parametrize(("signed", "told"), [(OLD, False), (NEW, True)])
def test_the_deadline_of_the_silurian_update_is_told_once_there_is_one(signed, told):
    review = contract(signed_on=signed, p=FIELD | {"practice": "nutrient_management", "variant": "silurian_update"})
    assert any("before April 1, 2027" in advice for advice in worst(review, "ATCP 50.42", "p").advice) is told


@pytest.mark.parametrize("section", ["663", "668", "733", "738", "74", "785", "882", "925"])
def test_the_practices_that_were_added(section):
    found = [outcome(contract(signed_on=day, p={"practice": f"50.{section}"}), "50.40(3)(a)") for day in (OLD, NEW)]
    assert found == ["needs_decision", "meets"]


@pytest.mark.parametrize(
    ("section", "years"), [("50.663", 10), ("50.668", 3), ("50.738", 10), ("50.74", 10), ("50.785", 10)]
)
def test_their_maintenance_periods_came_with_them(section, years):
    reviews = [contract(signed_on=day, p={"practice": section}) for day in (OLD, NEW)]
    assert [review.figures["practices"]["p"]["maintenance_years"] for review in reviews] == [None, years]


@pytest.mark.parametrize(
    ("signed", "expected"),
    [("2018-01-31", "fails"), ("2018-02-01", "needs_decision"), (OLD, "needs_decision"), (NEW, "fails")],
)
def test_a_further_kind_of_certifier_came_and_went(signed, expected):
    assert outcome(contract(pay(1, certified_by="other"), signed_on=signed), "50.40(11)(b)", "pay") == expected


def test_the_older_text_on_combined_grants_is_only_recalled():
    found = [worst(contract(signed_on=day, p=funded("dnr_runoff", 1000)), "ATCP 50.40(17)") for day in (OLD, NEW)]
    assert [finding.provisional for finding in found] == [True, False]


@pytest.mark.parametrize(("practice", "cite"), [("barnyard_runoff", "(1)(a)"), ("access_road", "(1)(dg)")])
def test_a_rate_rests_on_the_text_that_was_in_force(practice, cite):
    def text(signed):
        return worst(contract(signed_on=signed, p={"practice": practice}), f"ATCP 50.42{cite}").rests_on[0].summary

    assert text("2020-01-01") == text(OLD) != text(NEW) == text("2026-01-01")


def test_cover_crops_left_the_list_of_what_needs_no_recording():
    rye = {"practice": "cover_crop", "variant": "multi_species", "acres": 500, "years": 4}
    assert [contract(signed_on=day, p=rye).figures["recording_required"] for day in (OLD, NEW)] == [False, True]


@pytest.mark.parametrize(("kind", "paragraph"), [("incentive", "(a)"), ("performance", "(b)"), ("other", "(c)")])
def test_other_assistance_began(kind, paragraph):
    old, new = (contract(kind=kind, signed_on=day) for day in (OLD, NEW))
    assert worst(old, "ATCP 50.41") == worst(contract(kind=kind, signed_on="2020-01-01"), "ATCP 50.41")
    assert outcome(old, "50.41") == "needs_decision"
    assert worst(new, "ATCP 50.41(1)").cite == f"ATCP 50.41(1){paragraph}"


@pytest.mark.parametrize(("hardship", "dollars"), [("none", 7000), (HARDSHIP, 9000)])
def test_other_assistance_toward_installation_stops_at_70_or_90_percent(hardship, dollars):
    plan = {"practice": "nutrient_management", "variant": "new_plan", "acres": 500, "years": 4}
    assert maximum(kind="incentive", signed_on=NEW, hardship=hardship, p=plan) == usd(dollars)


def test_each_paragraph_on_other_assistance_applies_from_its_first_day():
    claim = {"date": "2026-09-01", "type": "claim", "practice": "p", "amount_usd": 1}
    cites = {finding.cite for finding in contract(pay(1), claim, kind="incentive", signed_on=NEW).findings}
    paragraphs = ["(2)(a)", "(2)(b)", "(2)(c)", *(f"(4)({letter})" for letter in "abcdefg"), "(5)"]
    assert cites >= {f"ATCP 50.41{paragraph}" for paragraph in paragraphs}
