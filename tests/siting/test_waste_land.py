"""The spreading land, its owners' consent, the phosphorus balance, and the doubts about stated figures."""

from decimal import Decimal

import pytest

from barnsite.core.errors import InputError
from barnsite.core.facts import unknown
from barnsite.files.disk import Folder
from barnsite.files.documents.loading import load_data
from barnsite.review.application import review_application
from barnsite.siting.documents.mapped_fields import MappedField
from tests.siting.waste_support import dairy, doubts, group, notes, tank, working
from tests.support import ROOT, TODAY, farm, merged, needs, outcome, review_of, worst

SPREADING = "ATCP 51.16(1)(a)1."
SILAGE = [{"crop": "corn silage", "yield_per_acre": "25 tons"}]
"""It removes 90 lb an acre."""
COWS = [group(p2o5_lb_per_year=90)]
"""With 500 of them, 45,000 lb."""


def spread(**nutrients):
    return review_of(dairy(**{"groups": COWS, **nutrients}))


def field(id="home", acres=500, **facts):
    return {"id": id, "acres": acres, "consent": True, "crops": SILAGE, **facts}


def on_the_map(data, *fields):
    application = load_data(data, Folder(ROOT)).document
    return review_application(application.but(nutrients=application.nutrients.with_mapped(fields)), TODAY)


def drawn(id, owner, acres, *unchecked):
    acres = Decimal(acres)
    return MappedField(id, owner, acres + 1, acres, acres, unchecked, unknown("site.wetlands", "Is it complete?"))


@pytest.mark.parametrize(("acres", "short", "units"), [(400, 100, 560), (500, 0, 700), (600, 0, 840)])
def test_the_acres_needed_and_short_and_the_largest_herd(acres, short, units):
    review = spread(spreading_land=[field(acres=acres)])
    figures = review.figures
    assert (figures["phosphorus_acres_needed"], figures["phosphorus_acres_short"]) == (500, short)
    assert (figures["largest_herd_au"], outcome(review, "ATCP 51.16")) == (units, "meets")
    assert ("100 more than there are" in notes(review)) is bool(short)
    assert "not a nutrient management plan" in worst(review, SPREADING).message


def test_phosphorus_by_the_book_goes_by_weight_and_not_by_the_stated_manure():
    figures = spread(groups=[group(manure_cuft_per_day=9, weight_lb=700)]).figures
    assert float(figures["manure_p2o5_lb"]) == pytest.approx(500 * 74 * 365 / 2000 * 1.92 * 2.29)


@pytest.mark.parametrize(("ppm", "pounds"), [(None, 45_000), (100, 45_000), (101, 33_750)])
def test_a_very_high_soil_test_takes_a_quarter_less(ppm, pounds):
    review = spread(spreading_land=[field(soil_p_ppm=ppm)])
    assert review.figures["crop_p2o5_lb"] == pounds
    assert review.highlighted("spreading_land")[0].provisional is (ppm == 101)


def test_field_by_field():
    rotation = [{"crop": "corn grain", "yield_per_acre": 200}, {"crop": "soybeans", "yield_per_acre": "55 bu"}]
    fields = [field("a", 100, crops=rotation), field("b", 100, crops=None), field("no", 900, consent=False)]
    fields.append(field("c", 100, crops=[{"crop": "other", "removal_lb_per_acre": 30}]))
    review = spread(spreading_land=fields, spreading_acres=1300, crops=SILAGE)
    assert [(row[0], row[5]) for row in working(review, "field_balance").rows[1:]] == [
        *[("a", "6,000"), ("b", "9,000"), ("c", "3,000"), ("Not listed", "9,000"), ("Total", "27,000")]
    ]


def test_land_without_crops_is_said_to_be_taken_like_the_rest():
    review = spread(spreading_land=[field(acres=100), field("bare", 400, crops=None)])
    assert review.figures["phosphorus_acres_short"] == 0
    assert "missing for bare" in notes(review)
    assert spread(spreading_acres=500).figures["phosphorus_acres_short"] is None


def test_a_yield_in_the_wrong_unit_is_refused_and_a_vast_one_is_noted():
    with pytest.raises(InputError, match="counted by the ton"):
        spread(crops=[{"crop": "corn silage", "yield_per_acre": "180 bu"}])
    assert "Check the yields" in notes(
        spread(spreading_acres=9, crops=[{"crop": "corn silage", "yield_per_acre": 180}])
    )


def test_each_analysis_counts_for_its_own_manure_and_pasture_for_nothing():
    shared = [group(to=None, shares={"pit": 50, "solid": 25, "pasture": 25}, p2o5_lb_per_year=90)]
    liquid, solid = 500 * 365 * 1728 / 231 / 1000, 250 * 365 * 61.8 / 2000
    for analyses, pounds in [
        ({}, 33_750),
        ({"p2o5_lb_per_1000_gal": 8}, liquid * 8 + 11_250),
        ({"p2o5_lb_per_ton": "4 lb/ton"}, 22_500 + solid * 4),
        ({"p2o5_lb_per_1000_gal": 8, "storages": [{"id": "pit", "p2o5_lb_per_1000_gal": 5}]}, liquid * 5 + 11_250),
    ]:
        assert float(spread(groups=shared, **analyses).figures["manure_p2o5_lb"]) == pytest.approx(pounds)


def test_an_analysis_of_an_unknown_amount_gives_way_to_the_book_and_says_so():
    review = spread(groups=[COWS[0] | {"wastewater_cuft_per_day": None}], p2o5_lb_per_1000_gal=1)
    assert (review.figures["manure_p2o5_lb"], "Not used" in notes(review)) == (45_000, True)


def test_exported_manure_takes_its_share_of_the_phosphorus():
    assert spread(exported_tons_per_year="91,250 cu ft").figures["manure_p2o5_lb"] == 33_750


def test_a_rate_in_gallons_is_set_against_the_manure_with_its_water():
    review = spread(groups=[group(wastewater_cuft_per_day=1)], application_tons_per_acre="10,000 gal/acre")
    assert float(review.figures["spreading_acres_needed"]) == pytest.approx(1500 * 365 * 1728 / 231 / 10_000)


def test_consent_is_never_said_unless_it_is_stated():
    review = spread(spreading_acres=900)
    assert "900 acres for spreading. No owner's consent is stated." in worst(review, SPREADING).message
    assert "with consent" not in repr(review.workings)


def test_the_acres_are_given_even_without_a_checklist():
    assert "900 acres for spreading" in worst(spread(spreading_acres=900, checklist="none"), "ATCP 51.16").message


@pytest.mark.parametrize(
    ("owner", "own", "expected"),
    [
        ({"consent": True}, None, "meets"),
        ({"is_operator": True}, None, "meets"),
        ({}, True, "meets"),
        ({}, None, "needs_facts"),
        ({"consent": False}, True, "needs_decision"),
        ({"consent": True}, False, "needs_decision"),
    ],
)
def test_consent_of_an_owner_or_for_a_field(owner, own, expected):
    land = [field(owner="Ann & Bo Lie", consent=own), field("more")]
    review = spread(spreading_land=land, landowners=[{"name": "ANN AND BO LIE", **owner}])
    assert outcome(review, SPREADING) == expected


def test_the_map_gives_the_acres_and_the_owners():
    data = dairy(groups=COWS, landowners=[{"name": "Ann", "consent": True}], spreading_land=[{"id": "2", "acres": 150}])
    review = on_the_map(data, drawn("1", "ANN", 300), drawn("2", "Bo", 200), drawn("3", "Bo", 100))
    finding = worst(review, SPREADING)
    assert needs(finding) == {"nutrients.landowners"}
    assert "The map shows 550 acres for spreading in 3 fields. For 250 of those" in finding.message
    assert [row[::2] for row in working(review, "consent").rows[:2]] == [("ANN", "given"), ("Bo", "not stated")]


def test_one_owners_consent_does_not_cover_a_field_that_the_map_gives_to_another():
    review = on_the_map(dairy(spreading_land=[field("1", owner="Ann")]), drawn("1", "Bo", 500))
    assert (outcome(review, SPREADING), "another owner" in notes(review)) == ("needs_facts", True)


@pytest.mark.parametrize(
    ("acres", "unchecked", "expected"),
    [(210, (), "exempt"), (210, ("wetlands",), "needs_facts"), (209, ("wetlands",), "fails")],
)
def test_a_map_with_gaps_can_show_too_little_land_and_never_enough(acres, unchecked, expected):
    data = dairy(cows=100, checklist="none", landowners=[{"name": "Ann", "is_operator": True}])
    assert outcome(on_the_map(data, drawn("1", "Ann", acres, *unchecked)), "ATCP 51.16") == expected


def test_a_typed_field_that_the_map_lacks_is_not_counted_and_fails_nothing():
    data = dairy(cows=100, checklist="none", spreading_land=[field("1", 200), field("one", 200)])
    review = on_the_map(data, drawn("1", "", 200))
    assert (review.figures["spreading_acres"], needs(worst(review, "ATCP 51.16"))) == (200, {"site.fields"})
    assert "no field called one" in notes(review)


@pytest.mark.parametrize(("stated", "doubted"), [(550, False), (550.1, True), (None, False)])
def test_stated_acres_against_the_map(stated, doubted):
    review = on_the_map(dairy(spreading_acres=stated), drawn("1", "Ann", 500))
    assert ("spreading acres" in doubts(review)) is doubted


@pytest.mark.parametrize(("acres", "doubted"), [(249.9, True), (250, False), (None, False)])
def test_more_than_180_lb_an_acre_is_doubted(acres, doubted):
    assert ("spreading land" in doubts(spread(spreading_acres=acres))) is doubted


def test_leaving_animals_out_of_the_groups_hides_no_phosphorus():
    assert "spreading land" in doubts(spread(groups=[group(head=1)], spreading_acres=113))


@pytest.mark.parametrize(("cuft", "doubted"), [(69_999, True), (70_000, False)])
def test_a_need_under_70_percent_of_the_same_days_is_doubted(cuft, doubted):
    assert ("storage need" in doubts(spread(storage_need_cuft=cuft))) is doubted


@pytest.mark.parametrize(
    ("cuft", "stores", "doubted"), [(13_999, True, True), (14_000, True, False), (1, False, False)]
)
def test_with_no_days_a_need_under_14_days_is_doubted_where_there_is_storage(cuft, stores, doubted):
    data = dairy(groups=None, storage_days=None, storage_need_cuft=cuft, manure_lb_per_day={"dairy_cow": "2 cu ft"})
    assert ("storage need" in doubts(review_of(data | {"structures": [tank()] if stores else "none"}))) is doubted


@pytest.mark.parametrize(
    ("stated", "doubted"),
    [
        ({"manure_tons_per_year": 18_906}, True),
        ({"manure_tons_per_year": 18_907}, False),
        ({"manure_lb_per_day": {"dairy_cow": 103.5}}, True),
        ({"manure_lb_per_day": {"dairy_cow": 103.6}}, False),
        ({"groups": [group(to="solid", manure_cuft_per_day=1.6)]}, True),
    ],
)
def test_manure_under_70_percent_of_the_books_is_doubted(stated, doubted):
    assert ("manure" in doubts(farm(herd={"dairy_cow": 1000}, nutrients=stated))) is doubted


def test_groups_that_hold_more_than_the_herd_are_doubted():
    assert list(doubts(spread(groups=[group(head=501)]))) == ["number of dairy cows"]
    assert not doubts(spread(groups=[group(head=500)]))


def test_a_doubt_ends_with_an_explanation_and_never_arises_under_a_wpdes_permit():
    data = dairy(spreading_acres=113)
    explained = data | {"explanations": [{"about": "spreading land", "text": "A digester takes the phosphorus out"}]}
    assert [doubts(review_of(each))["spreading land"].outcome for each in (data, explained)] == [
        "needs_decision",
        "meets",
    ]
    permit = {"same_facility": True, "permitted_au": 700, "copy_attached": True}
    assert not doubts(review_of(merged(data, {"facility": {"wpdes": permit}})))
