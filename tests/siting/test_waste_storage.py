"""What enters each storage, and whether it holds that."""

import copy
import random
from contextlib import suppress
from decimal import Decimal

import pytest

from barnsite.core.errors import InputError
from barnsite.siting.documents.nutrients import Nutrients
from tests.siting.test_unknown_facts import facts as every_fact
from tests.siting.waste_support import dairy, group, notes, pond, tank, working
from tests.support import merged, needs, outcome, review_of, structure, under, worst

CITE = "ATCP 51.18(5)(a)"


def need(*structures, **nutrients):
    found = review_of(dairy(*structures, **nutrients)).figures["storage_need_cuft"]
    return found if found is None else round(found)


@pytest.mark.parametrize(("volume", "expected"), [(99_999, "fails"), (100_000, "meets"), (None, "needs_facts")])
def test_each_storage_must_hold_what_is_sent_to_it(volume, expected):
    groups = [group(head=500), group("rest", to="spare")]
    review = review_of(dairy(tank(volume=volume), tank("spare", 900_000), cows=600, groups=groups))
    assert {f.subject: f.outcome for f in under(review, CITE)} == {"pit": expected, "spare": "meets"}


def test_a_stated_need_does_not_hide_a_storage_that_is_too_small():
    review = review_of(dairy(tank(volume=50_000), tank("spare", 900_000), storage_need_cuft=100_000))
    assert {f.subject: f.outcome for f in under(review, CITE)} == {None: "meets", "pit": "fails", "spare": "meets"}


@pytest.mark.parametrize(("wash", "expected"), [(0, "needs_decision"), (2, "needs_decision"), (2.01, "fails")])
def test_a_shortfall_fails_only_if_the_farms_own_figures_show_it(wash, expected):
    by_the_book = group(manure_cuft_per_day=None, wastewater_cuft_per_day=wash)
    assert outcome(review_of(dairy(groups=[by_the_book])), CITE) == expected


def test_every_term_is_added():
    lot = structure("animal_lot", id="lot", area_sqft=6000)
    terms = {
        "groups": [group(wastewater_cuft_per_day=0.5, bedding_cuft_per_day=0.1)],
        "net_precipitation_in": 6,
        "drainage": [{"id": "Lot", "to": "pit", "runoff_in": 4}],
        "storages": [{"id": "pit", "solids_cuft": 700, "added_cuft_per_day": 3}],
    }
    review = review_of(dairy(pond(), lot, **terms))
    cuft = [row[2] for row in working(review, "inflow").rows]
    assert cuft == ["100,000", "25,000", "5,000", "300", "2,000", "5,000", "700", "138,000", "90,000"]
    assert round(review.figures["storages"]["pit"]["days"], 2) == round(Decimal(89_300) / 1373, 2)


def test_the_arithmetic_says_what_it_does_not_count():
    left_out = [row[0] for row in working(review_of(dairy()), "inflow").rows if "not counted" in row[1]]
    assert left_out == ["Runoff from lots and pads", "Solids that stay"]


@pytest.mark.parametrize("key", ["wastewater_cuft_per_day", "bedding_cuft_per_day", "to"])
def test_what_is_not_said_of_a_group_is_asked(key):
    review = review_of(dairy(tank(volume=99_000 if key == "to" else 900_000), groups=[group(**{key: None})]))
    assert needs(worst(review, CITE)) == {f"nutrients.groups.cows.{key}"}


def test_what_is_known_can_show_a_shortfall_by_itself():
    finding = worst(review_of(dairy(pond())), CITE)
    assert (finding.outcome, finding.limit) == ("fails", "at least 100,000 cu ft")


def test_animals_in_no_group_are_asked_about_and_never_dropped():
    review = review_of(dairy(tank(volume=900_000), groups=[group(head=499)]))
    assert (review.figures["storage_need_cuft"], needs(worst(review, CITE))) == (None, {"nutrients.groups"})


def test_manure_goes_by_shares_and_all_the_wash_water_is_stored():
    grazing = group(to=None, shares={"pit": "25%", "pasture": "50%", "solid": "25%"}, wastewater_cuft_per_day=1)
    assert need(groups=[grazing]) == 25_000 + 50_000


def test_wash_water_without_a_storage_is_noted_until_it_is_given_one():
    stacked = group(to="solid", wastewater_cuft_per_day=1)
    assert "wash water is not counted" in notes(review_of(dairy(groups=[stacked])))
    assert need(groups=[stacked | {"wastewater_to": "pit"}]) == 50_000


@pytest.mark.parametrize(("facts", "pounds"), [({}, 148), ({"dry": True}, 85), ({"weight_lb": 1050}, 111)])
def test_a_cow_by_the_book(facts, pounds):
    assert need(groups=[group(manure_cuft_per_day=None, **facts)]) == round(50_000 * pounds / 61.8)


def test_a_storage_may_have_days_of_its_own_with_precipitation_in_proportion():
    assert need(pond(), net_precipitation_in=6, storages=[{"id": "pit", "days": 50}]) == 52_500


def test_without_groups_all_the_storage_is_one_and_its_precipitation_counts():
    whole = {"groups": None, "manure_lb_per_day": {"dairy_cow": "2 cu ft"}, "added_cuft_per_day": 10}
    assert need(pond(), pond("other"), tank("covered"), net_precipitation_in=6, **whole) == 111_000
    assert need(pond(), **whole) is None


def test_the_farms_one_figure_for_water_is_shared_as_the_manure_is():
    halves = group(to=None, shares={"pit": 75, "spare": 25}, wastewater_cuft_per_day=None, bedding_cuft_per_day=None)
    figures = review_of(dairy(tank(), tank("spare"), groups=[halves], added_cuft_per_day=100)).figures["storages"]
    assert [each["inflow_cuft_per_day"] for each in figures.values()] == [825, 275]


def test_a_farm_that_stores_nothing_needs_no_storage():
    data = dairy(groups=[group(to="solid")], storage_days=None) | {"structures": "none"}
    assert outcome(review_of(data), CITE) == "meets"


def test_waste_that_is_sent_to_a_closing_storage_fails():
    assert outcome(review_of(dairy(tank() | {"status": "closing"})), CITE, "pit") == "fails"


@pytest.mark.parametrize(("volume", "expected"), [(183_999, "needs_decision"), (184_000, "meets")])
def test_it_must_last_from_one_emptying_to_the_next(volume, expected):
    review = review_of(dairy(tank(volume=volume), emptied_in=["Apr", "october"]))
    assert outcome(review, CITE) == expected
    assert working(review, "levels").rows[9][1].startswith("1,376,416 gal")


@pytest.mark.parametrize(
    ("key", "typed", "expected"),
    [
        ("storage_need_cuft", "309 tons", 10_000),
        ("storage_need_cuft", "1,728 gal", 231),
        ("added_cuft_per_day", "1,728 gallons a day", 231),
        ("manure_tons_per_year", "10,000 cu ft", 309),
        ("exported_tons_per_year", "1.728 million gal/yr", Decimal("7137.9")),
        ("application_tons_per_acre", "17,280 gal per acre", Decimal("71.379")),
        ("application_tons_per_acre", "20 tons/acre", 20),
    ],
)
def test_gallons_tons_and_cubic_feet_are_taken_alike(key, typed, expected):

    assert getattr(Nutrients.model_validate({key: typed}), key) == expected


def test_the_storm_is_asked_once_and_serves_every_storage():
    drained = {"storm": {"outside_runoff_cuft": 9000}}
    ponds = pond(**drained), pond("other", **drained)
    asked = {need for f in under(review_of(dairy(*ponds)), "ATCP 51.18(5)(b)") for need in needs(f)}
    assert asked == {"nutrients.storm_rain_in"}
    assert review_of(dairy(*ponds, storm_rain_in=6)).figures["usable_storage_cuft"] == 2 * 86_000
    own = merged(ponds[0], {"storm": {"rain_in": 6}})
    assert review_of(dairy(own, ponds[1])).figures["usable_storage_cuft"] == 2 * 86_000


@pytest.mark.parametrize(
    ("cuft", "facts", "noted"),
    [
        (85_000, {}, False),
        (85_001, {}, True),
        (90_001, {}, False),
        (90_000, {"status": "existing", "built_on": "2011-01-01"}, True),
        (90_000, {"status": "existing", "built_on": "2010-12-31"}, False),
    ],
)
def test_a_pond_that_passes_siting_may_be_too_small_for_nr_151(cuft, facts, noted):
    review = review_of(dairy(pond() | facts, groups=None, storage_need_cuft=cuft, storm_rain_in=6))
    assert bool(notes(review, "NR 151.05(2)(am)")) is noted


@pytest.mark.parametrize(("cows", "days", "noted"), [(715, 179.9, True), (715, 180, False), (714, 100, False)])
def test_a_farm_of_permit_size_is_told_of_the_180_days(cows, days, noted):
    assert bool(notes(review_of(dairy(tank(volume=cows * 2 * days), cows=cows)), "NR 243.17(3)")) is noted


def test_every_name_that_is_no_storage_is_refused_at_once():
    names = {"groups": [group(to="pitt")], "drainage": [{"id": "lot", "to": "solid"}], "storages": [{"id": "lagoon"}]}
    with pytest.raises(InputError) as refusal:
        review_of(dairy(**names))
    keys = ["nutrients.groups.cows.to", "nutrients.drainage.lot.to", "nutrients.storages.lagoon.id"]
    assert [problem.key for problem in refusal.value.problems] == keys
    assert "Did you mean pit?" in str(refusal.value)


@pytest.mark.parametrize(
    ("facts", "problem"),
    [
        ({"to": None, "shares": {"pit": 60, "solid": 30}}, "add up to 90%"),
        ({"shares": {"pit": 100}}, "not both"),
        ({"animal": "sow", "dry": True}, "Only dairy cows"),
        ({"animal": "goat", "weight_lb": 90, "manure_cuft_per_day": None}, "No book figure for this animal"),
    ],
)
def test_a_group_that_contradicts_itself_is_refused(facts, problem):
    with pytest.raises(InputError, match=problem):
        review_of(dairy(groups=[group(**facts)]))


def test_a_weight_of_manure_that_a_user_once_corrected_still_counts():
    checked = {"confirmed": [{"id": "manure_density", "value": 74, "by": "A clerk", "on": "2026-01-05"}]}
    data = dairy(groups=[group(manure_cuft_per_day=None)]) | {"confirmations": checked}
    assert review_of(data).figures["storage_need_cuft"] == 100_000


@pytest.mark.parametrize("seed", range(60))
def test_forgetting_or_zeroing_a_fact_never_breaks_the_arithmetic(seed):
    """Forgetting may open a question, and may never make a failure."""
    crops = [{"crop": "alfalfa", "yield_per_acre": 5}]
    nutrients = {
        "groups": [group(head=400, weight_lb=1300), group("dry", to=None, shares={"spare": 50, "solid": 50})],
        "drainage": [{"id": "lot", "to": "pit", "area_sqft": 900, "runoff_in": 3}],
        "storages": [{"id": "spare", "days": 30, "solids_cuft": 9, "p2o5_lb_per_1000_gal": 8}],
        "spreading_land": [{"id": "a", "acres": 900, "owner": "Ann", "crops": crops, "soil_p_ppm": 120}],
        "landowners": [{"name": "Ann", "consent": True}],
        "emptied_in": ["jan", "apr", "jul", "oct"],
    }
    nutrients |= {"net_precipitation_in": 2, "storm_rain_in": 5, "p2o5_lb_per_ton": 4, "exported_tons_per_year": 5}
    data = copy.deepcopy(dairy(pond(), tank("spare"), application_tons_per_acre=20, **nutrients))
    assert outcome(review_of(data), CITE) == "meets"
    chance, instead = random.Random(seed), [None, 0][seed % 2]
    known = list(every_fact({key: data[key] for key in ("herd", "structures", "nutrients")}))
    for block, key in chance.sample(known, chance.choice([1, 2, 4])):
        block[key] = instead
    with suppress(InputError):
        for finding in under(review_of(data), "ATCP 51.16") + under(review_of(data), "ATCP 51.18(5)"):
            assert bool(finding.needs) is (finding.outcome == "needs_facts")
            assert finding.outcome != "fails" or instead == 0
