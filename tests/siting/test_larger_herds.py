"""A sign of more animals is asked about wherever the larger herd would fare worse, and nowhere else."""

import pytest

from barnsite.siting import review
from barnsite.siting.named_animals import animals_in
from tests.support import TOWN, farm, steers, structure

EXPANDED = {"kind": "expanded", "approved_au": "none"}
BARN = structure("housing", id="barn")
WITH_HEIFERS = EXPANDED | {"baseline_herd": {"dairy_cow": 300, "dairy_heifer_800_1200": 150}}
NAMES = "herd for the names of the structures"


def doubts(**given):
    return [finding.doubt.id for finding in farm(**given).findings if finding.doubt]


@pytest.mark.parametrize(
    ("given", "ids"),
    [
        ({"herd": {"dairy_cow": 700}, "facility": WITH_HEIFERS}, ["herd after expansion"]),
        ({"herd": {"dairy_cow": 700, "dairy_heifer_800_1200": 0}, "facility": WITH_HEIFERS}, []),
        ({"herd": {"dairy_cow": 800}, "facility": WITH_HEIFERS}, []),
        ({"herd": steers(840), "structures": [BARN | {"capacity_au": 1100}]}, ["herd for the housing"]),
        ({"herd": steers(840), "structures": [BARN | {"capacity_au": 999}]}, []),
        ({"events": [{"date": "2026-05-01", "type": "approved", "approved_au": 1000}]}, ["herd for the approval"]),
    ],
)
def test_every_sign_is_held_against_1000_animal_units(given, ids):
    assert [each for each in doubts(**given) if each.startswith("herd")] == ids


@pytest.mark.parametrize(("room", "ids"), [(500, ["herd for the housing"]), (499, [])])
def test_a_larger_herd_that_would_lose_an_exemption_is_doubted_although_approval_is_required_anyway(room, ids):
    old = {"threshold_au": 200, "threshold_adopted_on": "2001-01-01"}
    assert doubts(herd=steers(300), ordinance=old, structures=[BARN | {"capacity_au": room}]) == ids


def test_a_herd_that_would_need_no_approval_either_way_is_not_doubted():
    assert doubts(facility=EXPANDED | {"approved_au": 1500}, structures=[BARN | {"capacity_au": 1400}]) == []


@pytest.mark.parametrize(
    ("name", "herd", "is_doubted"),
    [
        ("new heifer barn", {"dairy_cow": 340}, True),
        ("new heifer barn", {"dairy_cow": 300, "dairy_heifer_400_800": 40}, False),
        ("hog barn", {"dairy_cow": 340}, True),
        ("barn 2 heifers", {"dairy_cow": 340}, True),
        ("Duck Creek barn", {"dairy_cow": 340}, False),
        ("finishing barn", {"pig_under_55": 2400}, True),
        ("finishing barn", {"beef_calf": 900}, True),
        ("finishing barn", {"pig_under_55": 400, "pig_55_to_market": 900}, False),
        ("nursery barn", {"pig_under_55": 2400}, False),
        ("900 cow freestall", {"dairy_cow": 600}, True),
        ("700-cow freestall", {"dairy_cow": 600}, False),
        ("450 stall barn", {"dairy_cow": 340}, True),
        ("2,400 head finishing barn", {"pig_55_to_market": 1200}, True),
        *((name, {"dairy_cow": 340}, False) for name in ("2019 cow barn", "100 x 600 freestall", "Tom's barn")),
        *((name, {"dairy_cow": 340}, False) for name in ("dry cow barn", "Barn 900", "120x600 freestall")),
    ],
)
def test_the_name_of_a_barn_is_held_against_the_herd(name, herd, is_doubted):
    assert doubts(herd=herd, structures=[BARN | {"id": name}]) == [NAMES] * is_doubted


def test_the_counts_of_several_barns_are_added():
    barns = [BARN | {"id": f"{side} 300 cow barn"} for side in ("north", "south")]
    assert doubts(herd={"dairy_cow": 300}, structures=barns) == [NAMES]


@pytest.mark.parametrize(("status", "ids"), [("existing", []), ("new", [NAMES])])
def test_an_old_barn_may_keep_the_name_of_animals_that_are_listed_as_none(status, ids):
    assert doubts(herd={"dairy_cow": 340, "sow": 0}, structures=[structure("housing", status, "hog barn")]) == ids


@pytest.mark.parametrize(("status", "ids"), [("existing", []), ("new", [NAMES])])
def test_an_old_dairy_barn_may_hold_beef(status, ids):
    assert doubts(herd=steers(60), structures=[structure("housing", status, "dairy barn")]) == ids


@pytest.mark.parametrize(
    ("description", "is_doubted"),
    [
        ("900 cows, heifers, and calves", False),
        ("1,200 cows and heifers", True),
        ("500 cows and 400 youngstock", False),
        ("500 cows and 600 heifers", True),
        ("A $900,000 freestall barn, and a 112 by 1200 freestall barn", False),
    ],
)
def test_one_count_may_be_of_several_kinds_and_a_price_or_a_length_is_of_none(description, is_doubted):
    herd = {"dairy_cow": 500, "dairy_heifer_800_1200": 150, "dairy_heifer_400_800": 150, "dairy_calf": 100}
    assert doubts(herd=herd, packet={"description": description}) == ["herd in the description"] * is_doubted


def test_the_standards_are_applied_again_only_on_a_sign_of_more_animals(monkeypatch):
    sizes, sections = [], review._sections
    monkeypatch.setattr(review, "_sections", lambda farm: sizes.append(farm.size.units) or sections(farm))
    old = structure("housing", "existing", "steer barn", built_on=2019)
    farm(herd=steers(600), facility=EXPANDED | {"baseline_au": 100}, structures=[old])
    assert sizes == [600]


def test_a_feedlot_is_a_place_and_no_animal():
    assert list(animals_in("north feedlot", {"sheep"})) == []


@pytest.mark.parametrize(
    ("description", "is_doubted"),
    [
        ("330 cows plus 250 heifers in the old barn", True),
        ("We will milk 400 head of dairy cows.", True),
        ("Growing from 200 cows to 330 cows in 2027. Heifers are raised elsewhere.", False),
        ("330 cows and 10 calves. We sell 300 calves a year.", False),
    ],
)
def test_a_count_in_the_description_is_held_against_the_herd(description, is_doubted):
    assert (
        doubts(herd={"dairy_cow": 330}, packet={"description": description}) == ["herd in the description"] * is_doubted
    )


@pytest.mark.parametrize(
    ("source", "herd", "is_doubted"),
    [
        ("pork_finishing_slatted", {"pig_under_55": 2400}, True),
        ("pork_gestation_slatted", {"pig_under_55": 2400}, False),
        ("turkey_duck_litter", {"broiler": 20_000}, True),
        ("dairy_scrape", {"beef_steer_or_cow": 400}, True),
        ("dairy_scrape", {"goat": 400}, False),
    ],
)
def test_an_odor_source_is_held_against_the_herd(source, herd, is_doubted):
    found = doubts(herd=herd, structures=[BARN | {"odor": {"source": source}}])
    assert found == ["animals missing from the herd"] * is_doubted


@pytest.mark.parametrize(
    ("years", "baseline", "required"),
    [([2019], 700, None), ([2019, 2006], 700, False), (["2019 or earlier"], 700, False), ([2019], 500, True)],
)
def test_an_earlier_herd_from_before_every_structure_is_doubted_where_it_decides(years, baseline, required):
    barns = [structure("housing", "existing", f"barn {at}", built_on=year) for at, year in enumerate(years)]
    given = {"facility": EXPANDED | {"baseline_au": baseline}, "structures": barns}
    assert farm(**given).figures["approval_required"] is required
    assert doubts(**given) == ["earlier herd"] * (required is None)
    explained = farm(**given, explanations=[{"about": "earlier herd", "text": "The barn was rebuilt"}])
    assert explained.figures["approval_required"] is bool(required)


def test_each_ordinance_counts_the_earlier_herd_on_its_own_day():
    found = doubts(
        ordinance=[TOWN, TOWN | {"name": "County", "effective_on": "2020-01-01"}],
        facility=EXPANDED | {"by_authority": [{"authority": name, "baseline_au": 700} for name in ("Town", "County")]},
        structures=[structure("housing", "existing", built_on=2019)],
    )
    assert found == ["earlier herd under Town"]


@pytest.mark.parametrize(("stated", "is_doubted"), [(999, False), (1000, True), (1001, True)])
def test_an_explained_number_that_is_applied_for_is_held_against_the_standards(stated, is_doubted):
    given = {"herd": steers(900), "claimed": {"animal_units": stated}}
    assert doubts(**given) == ["animal units"]
    explained = doubts(**given, explanations=[{"about": "animal units", "text": "It leaves room to grow."}])
    assert ("herd that is applied for" in explained) is is_doubted
