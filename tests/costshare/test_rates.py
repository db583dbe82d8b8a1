import pytest

from barnsite.core.errors import InputError
from barnsite.costshare.practices import CITES, NAMES, parse_practice
from barnsite.law.books import book
from tests.costshare.support import HARDSHIP, OLD, contract, event, funded, maximum, outcome, pay, usd
from tests.support import needs, worst

TOWN = {"local_government": True}
FIELD = {"acres": 100, "years": 2, "eligible_cost_usd": 100, "silurian_area": True}
CREP = {"riparian_acres": "0.51", "qualified": True, "amount_usd": 9500}
MOVE = {"practice": "relocation", "old_site_fix_usd": 200_000, "eligible_cost_usd": 60_000}


@pytest.mark.parametrize("key", ["access_road", "roof_runoff", "streambank_protection", "stream_crossing", "50.98"])
def test_five_practices_get_half_unless_compliance_requires_them(key):
    assert maximum(p={"practice": key}, hardship=HARDSHIP) == usd(5000)
    required = {"practice": key, "required_for_compliance": True}
    assert maximum(p=required) == usd(7000)
    assert maximum(p=required, hardship=HARDSHIP) == usd(9000)
    assert maximum(p=required, hardship=HARDSHIP, landowner=TOWN) == usd(5000)


@pytest.mark.parametrize(
    ("practice", "variant", "dollars"),
    [
        ("contour_farming", None, 1800),
        ("cover_crop", "single_terminated", 12_000),
        ("cover_crop", "single_not_terminated", 7000),
        ("cover_crop", "multi_species", 15_000),
        ("stripcropping", None, 1350),
        ("residue_management", None, 3700),
        ("nutrient_management", "new_plan", 2000),
        ("nutrient_management", "silurian_update", 500),
        ("crop_rotation", None, 2000),
        ("pesticide_management", None, 70),
        ("riparian_buffer", None, 70),
    ],
)
def test_flat_rates(practice, variant, dollars):
    assert maximum(p=FIELD | {"practice": practice, "variant": variant}) == usd(dollars)


def test_local_government_land_caps_a_flat_rate():
    assert maximum(p=FIELD | {"practice": "contour_farming"}, landowner=TOWN) == usd(50)


def test_the_silurian_update_needs_its_area_and_its_date():
    update = FIELD | {"practice": "nutrient_management", "variant": "silurian_update"}
    assert maximum(p=update, signed_on="2027-03-31") == usd(500)
    assert maximum(p=update, signed_on="2027-04-01") == usd(70)
    assert maximum(p=update | {"silurian_area": False}) == usd(70)
    assert maximum(p=update | {"silurian_area": None}) is None
    late = pay(500, "2027-04-01", nutrient_plan_complies=True)
    assert outcome(contract(late, p=update), "50.42", "pay") == "needs_facts"
    assert outcome(contract(event("installed", "2027-03-31", practice="p"), late, p=update), "50.42", "pay") == "meets"
    assert outcome(contract(event("installed", "2027-04-01", practice="p"), late, p=update), "50.42", "pay") == "fails"


def test_a_harvestable_buffer_gets_the_soil_rental_rate():
    buffer = {"practice": "harvestable_buffer", "acres": "2.5", "years": 10, "soil_rental_usd": 160}
    assert maximum(p=buffer, kind="incentive") == usd(4000)
    assert maximum(p=buffer | {"eligible_cost_usd": 100}, kind="incentive") == usd(4000)
    review = contract(p=buffer | {"soil_rental_usd": None}, kind="incentive")
    assert needs(worst(review, "ATCP 50.42(1)", "p")) == {"practices.p.soil_rental_usd"}


@pytest.mark.parametrize(
    ("changes", "dollars"),
    [
        ({}, 9500),
        ({"riparian_acres": "0.5"}, 7000),
        ({"riparian_acres": "0.49"}, 7000),
        ({"qualified": False}, 7000),
        ({"amount_usd": 6000}, 7000),
        ({"amount_usd": 6000, "qualified": None}, 7000),
        ({"qualified": None}, None),
    ],
)
def test_the_crep_equivalent(changes, dollars):
    assert maximum(p={"practice": "riparian_buffer", "crep": CREP | changes}) == (dollars and usd(dollars))


@pytest.mark.parametrize(
    ("changes", "dollars"),
    [
        ({"transport_usd": "none"}, 42_000),
        ({"transport_usd": "7142.85"}, 42_000),
        ({"transport_usd": 7143}, "41999.90"),
        ({"transport_usd": 60_000}, 5000),
        ({}, None),
        ({"old_site_fix_usd": 7000}, 4900),
        ({"old_site_fix_usd": None, "transport_usd": 0}, None),
    ],
)
def test_relocation_is_not_raised_by_hardship(changes, dollars):
    assert maximum(p=MOVE | changes, hardship=HARDSHIP) == (dollars and usd(dollars))


@pytest.mark.parametrize(
    ("given", "dollars"),
    [
        ({"p": funded("government", 3000)}, 7000),
        ({"p": funded("government", "3000.01")}, "6999.99"),
        ({"p": funded("state_program", 6000)}, 4000),
        ({"p": funded("government", 12_000)}, 0),
        ({"p": funded("government", 6000) | {"project_cost_usd": 12_000}}, 6000),
        ({"p": funded("government", None)}, None),
        ({"p": funded("private", None)}, 7000),
        ({"p": funded("dnr_runoff", 5000), "hardship": HARDSHIP}, 4000),
        ({"p": funded("dnr_runoff", 8000)}, 0),
        ({"p": funded("dnr_runoff", 1000) | {"practice": "access_road"}}, 5000),
        ({"p": funded("dnr_runoff", 3000) | {"practice": "access_road"}}, 4000),
        ({"p": funded("government", 30) | FIELD | {"practice": "contour_farming"}}, 70),
        ({"p": funded("private", 30) | FIELD | {"practice": "contour_farming"}}, 1800),
    ],
)
def test_other_money(given, dollars):
    assert maximum(**given) == (None if dollars is None else usd(dollars))


def test_an_award_fails_under_the_limit_that_it_passes():
    assert outcome(contract(p=funded("dnr_runoff", 5000) | {"grant_usd": 2000}), "50.40(17)") == "meets"
    assert outcome(contract(p=funded("dnr_runoff", 5000) | {"grant_usd": "2000.01"}), "50.40(17)") == "fails"
    assert outcome(contract(p={"practice": "access_road", "grant_usd": "5000.01"}), "50.42(1)(dg)") == "fails"


def test_no_cost_is_reimbursed_twice():
    review = contract(pay(100), p={"other_funding": [{"source": "government", "amount_usd": 1, "same_costs": True}]})
    assert outcome(review, "50.40(17)", "p") == outcome(review, "50.40(17)", "pay") == "fails"


def test_the_shares_add_up_to_the_cost():
    sources = [{"source": "dnr_runoff", "amount_usd": 1000}, {"source": "private", "amount_usd": 500, "name": "Club"}]
    shares = next(working for working in contract(p={"other_funding": sources}).workings if working.id == "shares")
    assert [amount for _, amount in shares.rows] == ["$6,000.00", "$1,000.00", "$500.00", "$2,500.00"]


@pytest.mark.parametrize(
    ("given", "keys"),
    [
        ({"hardship": None}, {"hardship"}),
        ({"hardship": {"accountant_certified": True}}, {"hardship.affidavit"}),
        ({"landowner": {"local_government": None}}, {"landowner.local_government"}),
        ({"p": {"eligible_cost_usd": None, "required_for_compliance": None}}, {"practices.p.eligible_cost_usd"}),
        ({"p": {"practice": "access_road", "required_for_compliance": None}}, {"practices.p.required_for_compliance"}),
        ({"p": {"practice": "cover_crop"}}, {"practices.p.variant", "practices.p.acres", "practices.p.years"}),
        ({"p": {"practice": None}}, {"practices.p.practice"}),
    ],
)
def test_an_unknown_maximum_asks_only_for_what_bears_on_it(given, keys):
    review = contract(**given)
    assert review.figures["max_grant_usd"] is None
    assert needs(worst(review, "ATCP 50.42(1)", "p")) == keys


def test_known_facts_settle_what_they_can():
    assert maximum(hardship=None, landowner={"farmer": False}) == usd(7000)
    assert maximum(hardship=None, p={"practice": "access_road"}) == usd(5000)
    assert maximum(p={"practice": "cover_crop", "acres": 10, "years": 1}) == usd(7000)
    above_cost = FIELD | {"practice": "contour_farming", "grant_usd": 1800, "other_funding": None}
    assert outcome(contract(p=above_cost), "50.40(17)") == "needs_facts"
    assert contract(p={"other_funding": None}).figures["recording_required"] is False
    for award, expected in [(7000, "meets"), ("7000.01", "needs_facts"), (9000, "needs_facts"), ("9000.01", "fails")]:
        assert outcome(contract(hardship=None, p={"grant_usd": award}), "50.42", "p") == expected


def test_missing_hardship_papers_fail_only_an_award_that_needs_them():
    papers = HARDSHIP | {"affidavit": False}
    assert outcome(contract(hardship=papers), "50.42(4)(b)") == "not_applicable"
    assert outcome(contract(hardship=papers, p={"grant_usd": 9000}), "50.42(4)(b)") == "fails"


def test_an_invalidated_hardship_leaves_earlier_payments_right_but_to_be_recovered():
    events = [pay(9000), event("hardship_invalidated", "2026-09-01")]
    review = contract(*events, hardship=HARDSHIP)
    assert review.figures["max_grant_usd"] == usd(7000)
    assert outcome(review, "50.42", "pay") == "meets"
    assert "Recover $2,000.00" in worst(review, "ATCP 50.42", "p").message
    repaid = event("repayment", "2026-10-01", practice="p", amount_usd=2000)
    assert contract(*events, repaid, hardship=HARDSHIP).verdict == "meets"


def test_cost_containment():
    schedule = {"costs": [{"practice": "barnyard", "cost_usd": "12.50", "per": "square foot"}]}
    assert maximum(rate_schedule=schedule, p={"quantity": 400}) == usd(3500)
    assert maximum(rate_schedule=schedule, p={"quantity": 4000}) == usd(7000)
    assert maximum(rate_schedule=schedule) is None
    assert maximum(p={"low_bid_usd": 9000}) == usd(6300)
    assert maximum(p={"county_staff_usd": 2000}) == usd(5600)


@pytest.mark.parametrize(
    ("signed", "practice", "dollars", "provisional"),
    [
        ("2018-01-31", "nutrient_management", 1400, False),
        ("2018-02-01", "nutrient_management", 2000, False),
        (OLD, "cover_crop", 5000, True),
        (OLD, "riparian_buffer", 10_000, True),
        (OLD, "crop_rotation", 70, False),
        ("2024-06-01", "crop_rotation", 2000, False),
    ],
)
def test_the_signing_picks_the_flat_rates_and_their_grades(signed, practice, dollars, provisional):
    review = contract(signed_on=signed, p=FIELD | {"practice": practice})
    assert review.figures["max_grant_usd"] == usd(dollars)
    assert worst(review, "ATCP 50.42", "p").provisional is provisional


def test_a_confirmed_rate_is_firm():
    confirmed = {"confirmed": [{"id": "flat_rate.cover_crop", "value": 30, "by": "A clerk", "on": "2026-01-05"}]}
    review = contract(signed_on=OLD, p=FIELD | {"practice": "cover_crop"}, confirmations=confirmed)
    assert (review.figures["max_grant_usd"], review.verdict) == (usd(6000), "meets")


def test_the_older_law_has_no_cap_on_all_government_money():
    assert maximum(signed_on=OLD, p=funded("government", 6000)) == usd(7000)
    assert maximum(signed_on="2024-06-01", p=funded("government", 6000)) == usd(4000)


def test_a_signing_before_the_encoded_law_is_refused():
    assert contract(signed_on="2014-05-01").verdict == "meets"
    with pytest.raises(InputError, match="2014-05-01"):
        contract(signed_on="2014-04-30")


def test_every_practice_is_registered_and_found_by_key_name_and_section():
    registered = {provision.cite for provision in book("costshare").provisions}
    assert len(CITES) == 46
    for key, cite in CITES.items():
        assert cite in registered
        spellings = [key, NAMES[key].upper(), cite, float(cite.split()[1]), f"s. {cite} {NAMES[key]}"]
        assert {parse_practice(spelling) for spelling in spellings} == {key}
    with pytest.raises(ValueError, match="section of roof and the name of fencing"):
        parse_practice("50.84 Fencing")


@pytest.mark.parametrize(("per", "dollars"), [("acre", 700), ("acre-year", 1400)])
def test_a_schedule_prices_the_named_item_by_the_acre_or_the_acre_year(per, dollars):
    costs = [
        {"practice": "barnyard", "item": item, "cost_usd": cost, "per": per} for item, cost in [("a", 1), ("b", 10)]
    ]
    assert maximum(rate_schedule={"costs": costs}, p={"item": "b", "acres": 100, "years": 2}) == usd(dollars)


def test_staff_time_and_a_low_bid_are_each_explained():
    review = contract(p={"county_staff_usd": 2000, "low_bid_usd": 9000})
    assert "Charge it to the staffing grant" in worst(review, "ATCP 50.40(16)(c)").message
    assert worst(review, "ATCP 50.40(16)(b)", "p").limit == "$9,000.00"


def test_an_unknown_cost_does_not_hide_that_the_acres_bear_too():
    review = contract(p={"practice": "stripcropping", "eligible_cost_usd": None})
    assert needs(worst(review, "ATCP 50.42(1)", "p")) == {"practices.p.eligible_cost_usd", "practices.p.acres"}


def test_missing_hardship_papers_are_not_blamed_where_hardship_would_allow_no_more():
    review = contract(hardship=HARDSHIP | {"affidavit": False}, p={"practice": "access_road", "grant_usd": 9000})
    assert outcome(review, "50.42(4)(b)") == "not_applicable"


@pytest.mark.parametrize(
    ("practice", "award", "ground"),
    [
        ("roof", 7000, None),
        ("roof", "7000.01", "an economic hardship"),
        ("roof", 9000, "an economic hardship"),
        ("access_road", "5000.01", "compliance requires the practice"),
    ],
)
def test_an_award_above_the_ordinary_rate_is_told_the_ground_that_it_needs(practice, award, ground):
    unstated = {"practice": practice, "grant_usd": award, "required_for_compliance": None, "other_funding": None}
    message = worst(contract(hardship=None, p=unstated), "ATCP 50.42", "p").message
    assert ground in message if ground else "can stand only if" not in message


@pytest.mark.parametrize(("award", "cite"), [(9000, "ATCP 50.42(1)"), ("9000.01", "ATCP 50.42(1)(b)")])
def test_only_an_award_above_the_hardship_rate_is_held_to_it_while_hardship_is_unknown(award, cite):
    assert worst(contract(hardship=None, p={"grant_usd": award}), "ATCP 50.42(1)", "p").cite == cite
