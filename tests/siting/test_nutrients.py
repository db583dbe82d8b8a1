from decimal import Decimal

import pytest

from tests.siting.readings import turns_on
from tests.support import farm, needs, outcome, steers, structure, under, worst

CITE = "ATCP 51.16"
CHECKLIST = {"all_answered": True, "planner_qualified": True, "planner_is_operator": False, "signed_by_both": True}
PERMIT = {"same_facility": True, "permitted_au": 700, "copy_attached": True}


@pytest.mark.parametrize(
    ("herd", "acres"),
    [
        ({"dairy_cow": 100}, 210),
        ({"sow": 1000}, 400),
        ({"sheep": 1000}, 200),
        ({"goat": 1000}, 200),
        ({"layer": 10000}, 250),
        ({"duck_dry_lot": 10000}, 250),
        ({"turkey": 10000}, 990),
        ({"beef_steer_or_cow": 100, "sow": 250}, 250),
    ],
)
def test_enough_land_exempts_a_small_facility(herd, acres):
    [finding] = under(farm(herd=herd, nutrients={"spreading_acres": acres, "checklist": "none"}), CITE)
    assert (finding.cite, finding.outcome) == ("ATCP 51.16(1)(c)", "exempt")
    assert outcome(farm(herd=herd, nutrients={"spreading_acres": acres - 0.1, "checklist": "none"}), CITE) == "fails"
    assert needs(worst(farm(herd=herd, nutrients={"checklist": "none"}), CITE)) == {"nutrients.spreading_acres"}


@pytest.mark.parametrize(("units", "expected"), [(499.9, "exempt"), (500, "fails")])
def test_no_acreage_exempts_500_units(units, expected):
    assert outcome(farm(herd=steers(units), nutrients={"spreading_acres": 9000, "checklist": "none"}), CITE) == expected


@pytest.mark.parametrize("key", CHECKLIST)
def test_each_point_of_the_checklist(key):
    assert outcome(farm(nutrients={"checklist": CHECKLIST}), CITE) == "meets"
    assert outcome(farm(nutrients={"checklist": CHECKLIST | {key: not CHECKLIST[key]}}), CITE) == "fails"
    assert needs(worst(farm(nutrients={"checklist": CHECKLIST | {key: None}}), CITE)) == {f"nutrients.checklist.{key}"}


def planned(**nutrients):
    return farm(nutrients={"checklist": CHECKLIST} | nutrients)


def test_contrary_facts_rebut_the_checklist():
    assert outcome(planned(), "ATCP 51.16(1)(a)1.") == "meets"
    assert outcome(planned(meets_nrcs_590=False), "ATCP 51.16(1)(a)1.") == "fails"
    assert outcome(planned(checklist=CHECKLIST | {"substantiated": False}), "ATCP 51.16(1)(b)") == "needs_decision"


RATE = {"manure_tons_per_year": 10_000, "application_tons_per_acre": 10}


@pytest.mark.parametrize(
    ("acres", "expected", "short"),
    [(999, "fails", 1), (1000, "meets", 0), (1001, "meets", 0), (None, "needs_facts", None)],
)
def test_manure_against_the_land(acres, expected, short):
    review = planned(spreading_acres=acres, **RATE)
    assert (outcome(review, CITE), review.figures["spreading_acres_short"]) == (expected, short)


def test_exported_manure_needs_no_land():
    assert planned(spreading_acres=1, exported_tons_per_year=4000, **RATE).figures["spreading_acres_needed"] == 600


def test_a_shortfall_by_estimate_is_for_people_to_judge():
    assert outcome(planned(spreading_acres=100, application_tons_per_acre=10), CITE) == "needs_decision"


@pytest.mark.parametrize(
    ("consent", "by_rate", "alone"),
    [(True, "meets", "meets"), (False, "fails", "needs_decision"), (None, "needs_facts", "needs_facts")],
)
def test_land_counts_only_with_its_owners_consent(consent, by_rate, alone):
    land = {"spreading_acres": 1000, "spreading_land": [{"id": "Back forty", "acres": 40, "consent": consent}]}
    assert outcome(planned(**land, **RATE), CITE) == by_rate
    assert outcome(planned(**land), CITE) == alone


def test_land_without_consent_can_cost_a_small_facility_its_exemption():
    land = [{"id": "own", "acres": 590, "consent": True}, {"id": "rented", "acres": 10, "consent": False}]
    assert (
        outcome(
            farm(herd=steers(400), nutrients={"spreading_acres": 600, "spreading_land": land, "checklist": "none"}),
            CITE,
        )
        == "fails"
    )
    assert (
        outcome(farm(herd=steers(400), nutrients={"spreading_land": land, "checklist": "none"}), CITE) == "needs_facts"
    )


def test_no_land_at_all_is_for_people_to_judge():
    assert outcome(planned(spreading_acres="none"), CITE) == "needs_decision"
    assert outcome(planned(spreading_acres="none", exported_tons_per_year=9000), CITE) == "meets"


@pytest.mark.parametrize(
    ("animal", "pounds"),
    {
        "dairy_cow": "148",
        "dairy_heifer_400_800": "48.204",
        "beef_steer_or_cow": "75",
        "pig_55_to_market": "9.8",
        "sow": "22.5",
        "layer": "0.21",
        "broiler": "0.14",
    }.items(),
)
def test_the_published_manure_figures(animal, pounds):
    assert farm(herd={animal: 2000}).figures["manure_tons_per_year"] == Decimal(pounds) * 365


def test_an_animal_without_a_published_figure_is_asked_for():
    asking = farm(
        herd={"duck_wet_lot": 5000}, nutrients={"storage_days": 180, "added_cuft_per_day": 0}, structures="none"
    )
    assert needs(worst(asking, "ATCP 51.18(5)")) == {"nutrients.manure_lb_per_day.duck_wet_lot"}
    own = farm(herd={"duck_wet_lot": 2000, "goat": 0}, nutrients={"manure_lb_per_day": {"duck_wet_lot": 1}})
    assert own.figures["manure_tons_per_year"] == 365


@pytest.mark.parametrize(("acres", "noted"), [(1049, True), (1050, False)])
def test_little_land_is_noted_and_fails_nothing(acres, noted):
    review = planned(spreading_acres=acres)
    assert outcome(review, CITE) == "meets"
    assert any("tons an acre" in note.message for note in review.notes) is noted


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, "exempt"),
        ({"permitted_au": 701}, "exempt"),
        ({"permitted_au": 699.9}, "fails"),
        ({"same_facility": False}, "fails"),
        ({"copy_attached": False}, "fails"),
        ({"copy_attached": None}, "needs_facts"),
        ({"permitted_au": None}, "needs_facts"),
    ],
)
@pytest.mark.parametrize("cite", ["ATCP 51.16", "ATCP 51.18", "ATCP 51.20"])
def test_a_wpdes_permit_lifts_three_sections(cite, change, expected):
    pit = structure("waste_storage", certification="none", overflows=True)
    review = farm(facility={"wpdes": PERMIT | change}, nutrients={"checklist": "none"}, structures=[pit])
    assert outcome(review, cite) == expected
    if expected == "exempt":
        assert [finding.provisional for finding in under(review, cite)] == [cite == "ATCP 51.20"]


def test_an_unknown_permit_keeps_a_failure_open():
    assert needs(worst(farm(facility={"wpdes": None}, nutrients={"checklist": "none"}), CITE)) == {"facility.wpdes"}


def test_the_recalled_runoff_exemption_is_not_needed_where_the_standards_are_met():
    review = farm(facility={"wpdes": PERMIT}, structures="none", certified=True)
    assert [finding.settled for finding in under(review, "ATCP 51.20")] == [True]


def test_only_several_species_turn_on_the_reading_of_the_ratios():
    found = [farm(herd=herd, nutrients={"spreading_acres": 900}) for herd in ({"sow": 10}, {"sow": 10, "steer": 10})]
    assert [turns_on(worst(review, CITE), "ratios") for review in found] == [False, True]


def test_one_owners_consent_does_not_answer_for_another():
    land = [{"id": "home", "acres": 500, "consent": True}, {"id": "rented", "acres": 500}]
    assert needs(worst(planned(spreading_land=land), CITE)) == {"nutrients.spreading_land.rented.consent"}


def test_no_animals_need_no_land():
    assert outcome(farm(herd="none", nutrients={"spreading_acres": 0, "checklist": "none"}), CITE) == "exempt"
