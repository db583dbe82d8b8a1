"""Facts that contradict each other keep a review open, where the kinder one would pass."""

import pytest

from barnsite.siting.documents.structure import Structure
from tests.siting.readings import turns_on
from tests.support import TOWN, farm, steers, structure, worst

EXPANDED = {"kind": "expanded", "approved_au": "none"}
TIED = {"id": "annex", "herd": steers(200), "same_owner_or_manager": True, "shares_spreading_land": True}
BARN = structure("housing", id="barn")
YEAR = {"from": "2026-01-01", "to": "2026-12-31"}
PIT = structure("waste_storage", id="pit")


def doubts(**given):
    return [finding.doubt.id for finding in farm(**given).findings if finding.doubt]


@pytest.mark.parametrize(
    ("given", "doubt"),
    [
        ({"herd": steers(0)}, "empty herd"),
        ({"herd": steers(400), "facility": EXPANDED | {"baseline_au": 401}}, "herd after expansion"),
        ({"herd": steers(800), "facility": EXPANDED | {"baseline_au": 4500}}, "herd after expansion"),
        ({"herd": steers(449), "structures": [BARN | {"capacity_au": 500}]}, "herd for the housing"),
        (
            {"herd": steers(400), "facility": {"wpdes": {"same_facility": True, "permitted_au": 1500}}},
            "herd for the WPDES permit",
        ),
        ({"herd": {"layer": 30_000}, "structures": [PIT]}, "chickens on dry manure"),
        ({"herd": steers(300), "facility": {"others": [TIED | {"related": False}]}}, "relation to annex"),
    ],
)
def test_a_herd_that_may_leave_animals_out_is_not_excused_until_that_is_explained(given, doubt):
    review = farm(**given)
    assert (doubts(**given), review.figures["approval_required"]) == ([doubt], None)
    assert worst(review, "ATCP 51.02").outcome == "needs_decision"
    assert farm(**given, explanations=[{"about": doubt, "text": "It is so"}]).verdict == "not_required"


@pytest.mark.parametrize(
    "given",
    [
        {"herd": steers(400), "facility": EXPANDED | {"baseline_au": 400}},
        {"herd": steers(100), "facility": EXPANDED | {"baseline_au": 300}},
        {"herd": steers(450), "structures": [BARN | {"capacity_au": 500}]},
        {"herd": steers(100), "structures": [BARN | {"capacity_au": 499}]},
        {"herd": {"layer": 15_000}, "structures": [PIT]},
        {"herd": {"layer": 30_000}, "structures": [PIT | {"odor": {"source": "storage_solid_stack"}}]},
        {"herd": steers(299), "facility": {"others": [TIED | {"related": False}]}},
    ],
)
def test_a_gap_that_is_narrow_or_changes_nothing_is_no_doubt(given):
    assert (doubts(**given), farm(**given).verdict) == ([], "not_required")


def grouped(**group):
    return {"nutrients": {"groups": [{"id": "all", "to": "solid"} | group]}}


def ending_with(head):
    year = [("2027-01-01", "2027-10-31", 400), ("2027-11-01", "2027-12-31", head)]
    return {"herd": None, "census": [{"from": first, "to": last, "herd": steers(n)} for first, last, n in year]}


@pytest.mark.parametrize(
    ("given", "doubt"),
    [
        (grouped(animal="steers", head=500), "herd for the manure groups"),
        (
            {"herd": {"dairy_heifer_400_800": 455}} | grouped(animal="dairy_heifer_400_800", weight_lb=801),
            "herd for the manure groups",
        ),
        (grouped(animal="sows"), "animals missing from the herd"),
        ({"nutrients": {"manure_lb_per_day": {"sow": 10}}}, "animals missing from the herd"),
        ({"structures": [BARN | {"odor": {"source": "pork_finishing_slatted"}}]}, "animals missing from the herd"),
        ({"structures": [structure("animal_lot", id="lot", capacity_au=900)]}, "herd for the housing"),
        ({"facility": EXPANDED | {"baseline_herd": {"sow": 250}}}, "herd after expansion"),
        ({"later_census": [YEAR | {"herd": steers(500)}]}, "herd in the later census"),
        ({"events": [{"date": "2026-05-01", "type": "approved", "approved_au": 500}]}, "herd for the approval"),
        (ending_with(500), "herd after the census"),
    ],
)
def test_any_sign_of_a_herd_that_needs_approval_keeps_that_question_open(given, doubt):
    given = {"herd": steers(400)} | given
    assert doubt in doubts(**given)
    assert farm(**given).figures["approval_required"] is None
    assert farm(**given, explanations=[{"about": doubt, "text": "It is so"}]).verdict == "not_required"


@pytest.mark.parametrize(
    "given",
    [
        grouped(animal="steers", head=499),
        ending_with(499),
        {"herd": steers(400) | {"sow": 0}, "facility": EXPANDED | {"baseline_herd": {"sow": 250}}},
    ],
)
def test_a_sign_of_a_herd_that_still_needs_none_does_not(given):
    assert farm(**{"herd": steers(400)} | given).verdict == "not_required"


def test_an_application_that_was_found_incomplete_is_open_until_it_is_supplemented():
    events = [
        {"date": "2026-01-02", "type": "received"},
        {"date": "2026-01-20", "type": "found_incomplete", "deficiencies": ["no site map"]},
        {"date": "2026-01-25", "type": "supplemented"},
    ]
    before, after = (farm(events=each).findings for each in (events[:2], events))
    assert [finding.outcome for finding in before if "no site map" in finding.message] == ["needs_decision"]
    assert not any("no site map" in finding.message for finding in after)


@pytest.mark.parametrize(("moisture", "wettest"), [("65-72", 72), ("65% to 70%", 70), ("69", 69)])
def test_a_range_of_moisture_is_read_at_its_wettest(moisture, wettest):
    assert Structure.model_validate(structure("feed_storage", moisture_pct=moisture)).moisture_pct == wettest


def test_a_herd_that_may_reach_1000_is_doubted():
    assert doubts(herd=steers(600), structures=[BARN | {"capacity_au": 1000}]) == ["herd for the housing"]


@pytest.mark.parametrize("claimant", ["this", "other"])
def test_facilities_that_share_manure_storage_do_not_stand_apart(claimant):
    claim = {"separate_species": {"own_structures": True, "distance_ft": 900}}
    other = {"id": "hogs", "herd": {"sow": 500}, "related": True, "shares_manure_structures": True}
    facility = {"others": [other | claim]} if claimant == "other" else {"others": [other], **claim}
    assert farm(herd=steers(400), facility=facility).figures["animal_units"] == 600


def test_idleness_after_filing_does_not_make_a_new_facility_an_old_one():
    facility = {"kind": "new", "baseline_au": 700, "approved_au": "none", "idle_since": 2031}
    assert farm(facility=facility).figures["approval_required"] is True


def test_one_approval_under_two_ordinances_is_said_to_be_taken_for_each():
    given = {"ordinance": [TOWN, TOWN | {"name": "County"}], "facility": EXPANDED | {"approved_au": 900}}
    assert farm(**given).verdict == "open"
    review = farm(**given, explanations=[{"about": "approved number", "text": "Both approved it in 2015."}])
    assert ["itself approved" in f.advice[0] for f in review.findings if f.cite == "ATCP 51.06(1)(b)"] == [True, True]
    assert review.verdict == "not_required"


@pytest.mark.parametrize(
    ("given", "ids"),
    [
        ({"structures": [PIT]}, ["lack of housing"]),
        ({"structures": [BARN | {"status": "closing"}]}, ["lack of housing"]),
        ({"structures": [PIT], "certified": None}, []),
        ({"structures": [BARN], "facility": EXPANDED}, []),
        ({"structures": [BARN, PIT | {"status": "existing"}], "facility": EXPANDED}, []),
    ],
)
def test_a_signed_application_lists_its_structures(given, ids):
    assert doubts(**{"certified": True} | given) == ids


@pytest.mark.parametrize(("status", "noted"), [("new", True), ("existing", False)])
def test_an_expansion_that_lists_no_old_structure_is_reminded(status, noted):
    review = farm(structures=[BARN | {"status": status}], facility=EXPANDED)
    assert any("every structure listed is new" in note.message for note in review.notes) is noted


def community_well(feet, needs):
    return {"distances_ft": {"community_well": feet}, "well_separation_ft": {"community_well": needs}}


def lines(line, road, neighbor):
    return {"distances_ft": {"property_line": line, "road": road, "neighbor": neighbor}}


@pytest.mark.parametrize(
    ("it", "ids"),
    [
        (BARN | {"status": "existing", "built_on": "2026-03-03"}, ["age of barn"]),
        (BARN | {"status": "existing", "built_on": "2026-03-02"}, []),
        (BARN | {"status": "existing", "built_on": 2026}, []),
        (PIT | {"open": True, "under_housing": True}, ["cover of pit"]),
        (PIT | {"open": True, "sealed_digester": True}, ["cover of pit"]),
        (PIT | {"open": False, "sealed_digester": True}, []),
        (PIT | {"area_sqft": 1000, "volume_cuft": 50_001}, ["depth of pit"]),
        (PIT | {"area_sqft": 1000, "volume_cuft": 50_000}, []),
        (structure("feed_storage", feed_structure="liquid_tight", liquid_tight=False), ["tightness of it"]),
        (BARN | lines(400, "none", 90), ["distance from barn to its neighbor's land"]),
        (BARN | lines(400, 90, 90), []),
        (BARN | lines(400, 400, 350), []),
        (BARN | lines(None, 400, 90), []),
        (PIT | lines("none", 400, 900), ["distance from pit to the property line"]),
        (PIT | lines({"north": "none"}, 400, 900), ["distance from pit to the property line"]),
        (PIT | lines({"north": "none", "east": 400}, "none", 900), []),
        (BARN | community_well(30, needs=0), ["separation of barn from a community well"]),
        (BARN | community_well("none", needs=0), []),
        (BARN | community_well(30, needs=1), []),
        (PIT | {"status": "closing"} | lines("none", 400, 900), []),
        (
            BARN
            | {"status": "altered", "previous_distances_ft": {"road": {"north": 40, "east": 110}}}
            | {"distances_ft": {"road": {"north": 40}}},
            ["distances from barn to each road right-of-way"],
        ),
    ],
)
def test_a_structure_whose_facts_cannot_all_be_so(it, ids):
    assert doubts(structures=[it]) == ids


def smelly(it, **odor):
    return {"structures": [it | {"area_sqft": 1000, "odor": odor}]}


@pytest.mark.parametrize(
    ("given", "ids"),
    [
        (smelly(BARN, source="beef_scrape", area_sqft=499), ["odor area of barn"]),
        (smelly(BARN, source="beef_scrape", area_sqft=500), []),
        (smelly(BARN, source="beef_scrape") | {"herd": steers(1001)}, ["area of the housing"]),
        (smelly(BARN, source="beef_scrape") | {"herd": steers(1000)}, []),
        (smelly(BARN, source="beef_scrape", multipliers=["0.0323"]), ["odor multipliers of barn"]),
        (smelly(BARN, source="beef_scrape", multipliers=["0.0324"]), []),  # half of 0.8 x 0.1 x 0.9 x 0.9
        (smelly(BARN, number=0), ["odor of barn"]),
        (smelly(PIT, source="storage_long_term", number="1.3"), ["odor number of pit"]),
        (smelly(PIT, source="storage_long_term", number=12), []),
        (smelly(BARN, source="broiler_litter"), ["odor source of barn"]),
        (smelly(BARN, source="dairy_scrape") | {"herd": {"goat": 7000}}, []),
        (smelly(BARN, source="beef_scrape") | {"odor": {"wind_multiplier": 13}}, ["wind multiplier"]),
        (smelly(BARN, source="beef_scrape") | {"odor": {"wind_multiplier": "1.4"}}, []),
        (smelly(BARN, source="beef_scrape", area_sqft=499) | {"facility": EXPANDED}, []),
        (smelly(BARN, source="broiler_litter") | {"facility": EXPANDED}, ["animals missing from the herd"]),
    ],
)
def test_an_entry_of_worksheet_2_that_other_facts_belie(given, ids):
    assert doubts(**given) == ids


def test_an_answer_that_the_status_sets_aside_is_named():
    notes = farm(structures=[structure("animal_lot", id="lot", barny_p_lb=40)]).notes
    assert "The lot is new, so these answers are not used: structures.lot.barny_p_lb." in [n.message for n in notes]


@pytest.mark.parametrize(
    ("neighbor", "given", "ids"),
    [
        ("none", {}, ["distance to a neighbor"]),
        ("none", {"odor": {"spreadsheet_score": 300}}, ["distance to a neighbor"]),
        ("none", {"odor": {"spreadsheet_score": 500}}, []),
        ("none", {"facility": EXPANDED}, []),
        (2500, {}, []),
    ],
)
def test_no_neighbor_is_doubted_only_where_it_alone_lifts_the_odor_standard(neighbor, given, ids):
    assert doubts(structures=[BARN | lines(400, 400, neighbor)], **given) == ids


@pytest.mark.parametrize(
    ("neighbor", "score", "is_doubted"),
    [(1000, 1037, False), (1000, 1038, True), (2400, 1409, False), (None, 2500, False), (None, 5600, True)],
)
def test_a_spreadsheet_score_that_no_chart_could_give(neighbor, score, is_doubted):
    """At 1,000 ft and a wind of 1.3, Chart 1 gives 730 and the plans 100. A quarter more is 1,037.5."""
    found = doubts(structures=[BARN | lines(400, 400, neighbor)], odor={"spreadsheet_score": score})
    assert found == ["odor score"] * is_doubted


@pytest.mark.parametrize(
    ("given", "reading"),
    [
        ({"herd": steers(349), "structures": [BARN | {"capacity_au": 500}]}, "doubted_herd"),
        ({"structures": [PIT | {"area_sqft": 1000, "volume_cuft": 50_001}]}, "doubted_structure"),
        ({"structures": [BARN | lines("none", 400, 900)]}, "doubted_none"),
        (smelly(BARN, source="beef_scrape", area_sqft=499), "doubted_odor_entry"),
        ({"ordinance": {"effective_on": "2080-01-01"}}, "doubted_ordinance"),
        ({"odor": {"spreadsheet_score": 5600}}, "doubted_odor_score"),
    ],
)
def test_a_doubt_names_the_reading_that_gives_its_cut_off(given, reading):
    assert [turns_on(finding, reading) for finding in farm(**given).findings if finding.doubt] == [True]


@pytest.mark.parametrize(
    ("units", "setbacks", "ids"),
    [
        (1000, {"property_line_1000au_ft": 0}, ["property line setback of Town"]),
        (1000, {"road_1000au_ft": 99}, ["road setback of Town"]),
        (1000, {"road_1000au_ft": 100, "property_line_1000au_ft": "none"}, []),
        (999, {"property_line_1000au_ft": 0}, []),
        (700, {"effective_on": "2027-03-03"}, ["date of the setbacks of Town"]),
        (700, {"effective_on": "2027-03-02"}, []),
    ],
)
def test_a_slip_in_the_setbacks_does_not_let_a_farm_off(units, setbacks, ids):
    assert doubts(herd=steers(units), ordinance={"setbacks": setbacks}) == ids


def test_an_ordinance_that_takes_effect_far_ahead_excuses_nothing_until_that_is_explained():
    given = {"ordinance": {"effective_on": "2080-01-01"}}
    explained = [{"about": "date of the approval requirement of Town", "text": "It is so"}]
    assert farm(**given).figures["approval_required"] is None
    assert farm(**given, explanations=explained).verdict == "not_required"


def to_a_well(it, feet, **facts):
    return it | {"distances_ft": {"private_well": feet}} | facts


UNDER = PIT | {"under_housing": True, "open": False, "construction": "concrete", "liquid_tight": True}


@pytest.mark.parametrize(
    ("barn_ft", "pit_ft", "pit_sqft", "is_doubted"),
    [
        (60, 400, 60_000, True),
        (60, "none", 6000, True),
        (60, "at least 400", 60_000, True),
        (60, 400, 6000, False),
        (300, "none", 60_000, False),
    ],
)
def test_a_pit_under_housing_is_no_farther_off_than_its_barn_allows(barn_ft, pit_ft, pit_sqft, is_doubted):
    old = to_a_well(structure("housing", "existing", "old barn"), 400)
    both = [to_a_well(BARN, barn_ft, area_sqft=60_000), to_a_well(UNDER, pit_ft, area_sqft=pit_sqft)]
    assert doubts(structures=[*both, old]) == ["place of pit"] * is_doubted


def test_a_pit_may_lie_under_any_of_the_new_barns():
    barns = [to_a_well(BARN | {"id": f"barn {feet}"}, feet) for feet in (60, 400)]
    assert doubts(structures=[*barns, to_a_well(UNDER, 400)]) == []


@pytest.mark.parametrize(
    ("standard", "typed_ft", "pit_ft", "is_doubted"),
    [
        ({"subjects": ["other"]}, "none", 999, True),
        ({"subjects": ["other"]}, 1000, 999, True),
        ({}, "none", 999, True),
        ({}, 500, 999, True),
        ({}, "none", 1000, False),
        ({}, 1000, 999, False),
        ({"authorized": False}, "none", 999, False),
        ({"subjects": ["nutrient_management"]}, "none", 999, False),
    ],
)
def test_a_distance_in_the_description_of_a_local_standard_is_not_dropped(standard, typed_ft, pit_ft, is_doubted):
    valid = dict.fromkeys(["authorized", "findings_adopted", "findings_show_need", "met"], True)
    valid |= {
        "covers": "1,000 ft for manure storage",
        "subjects": ["waste_storage_setback"],
        "enacted_on": "2015-01-01",
    }
    ordinance = {"stricter_standards": [valid | standard], "setbacks": {"waste_storage_ft": typed_ft}}
    found = doubts(ordinance=ordinance, structures=[BARN | lines(200, 200, 3000), PIT | lines(pit_ft, 1200, 3000)])
    assert found == ["distance in the standard on 1,000 ft for manure storage"] * is_doubted


@pytest.mark.parametrize(("day", "is_said"), [("2026-03-03", True), ("2026-03-02", False)])
def test_setbacks_that_take_effect_after_the_filing_are_said_not_to_be_applied(day, is_said):
    review = farm(ordinance={"setbacks": {"effective_on": day}})
    words = "those of Town are not applied, because they take effect on March 3, 2026, after the filing date"
    assert [each.words for each in review.highlighted("local_setbacks")] == [words] * is_said


@pytest.mark.parametrize(
    ("pits", "pit_sqft", "is_doubted"), [(1, 20_000, False), (2, 20_000, True), (2, None, True), (2, 10_000, False)]
)
def test_two_pits_do_not_both_lie_under_the_farther_barn(pits, pit_sqft, is_doubted):
    barns = [to_a_well(BARN | {"id": f"barn {feet}"}, feet, area_sqft=20_000) for feet in (60, 400)]
    under = [to_a_well(UNDER | {"id": f"pit {n}"}, 400, area_sqft=pit_sqft) for n in range(pits)]
    assert ("place of pit 0" in doubts(structures=[*barns, *under])) is is_doubted


@pytest.mark.parametrize(("barn_sqft", "is_doubted"), [(20_000, False), (18_000, False), (15_000, True)])
def test_a_pit_that_is_larger_than_its_barn_may_hold_less(barn_sqft, is_doubted):
    far = {"distances_ft": {"property_line": 900, "road": 900}}
    pit = UNDER | far | {"area_sqft": 20_000, "volume_cuft": 160_000}
    given = {"structures": [BARN | far | {"area_sqft": barn_sqft}, pit], "nutrients": {"storage_need_cuft": 147_000}}
    assert ("housing over pit" in doubts(**given)) is is_doubted


@pytest.mark.parametrize("ending", [[], [{"date": "2026-06-01", "type": "approval_withdrawn"}]])
@pytest.mark.parametrize(("earlier", "is_doubted"), [(799, False), (800, True), (801, True), ("none", False)])
def test_this_cases_own_approval_is_no_earlier_one(earlier, ending, is_doubted):
    events = [{"date": "2026-03-02", "type": "received"}, {"date": "2026-05-21", "type": "approved"}, *ending]
    facility = EXPANDED | {"approved_au": earlier, "baseline_au": 300}
    review = farm(herd=steers(800), facility=facility, events=events, filed_on="2026-03-02")
    assert review.figures["approval_required"] is (None if is_doubted else True)


@pytest.mark.parametrize(("barn_ft", "is_doubted"), [(244, False), (245, False), (246, True), (None, False)])
def test_a_pit_under_housing_is_no_nearer_the_line_than_every_barn(barn_ft, is_doubted):
    barn, pit = (
        it | {"distances_ft": {"property_line": ft, "road": 900}} for it, ft in ((BARN, barn_ft), (UNDER, 220))
    )
    assert ("barn over pit" in doubts(structures=[barn, pit])) is is_doubted


@pytest.mark.parametrize(("first", "is_doubted"), [("2027-01-01", True), ("2027-01-02", False)])
def test_a_herd_that_is_kept_all_year_does_not_vanish_from_the_census(first, is_doubted):
    cows = {"from": first, "to": "2027-12-31", "herd": {"dairy_cow": 600}, "group": "cows"}
    feeders = {"from": "2027-11-01", "to": "2028-04-30", "herd": steers(200), "group": "feeders"}
    barn = BARN | {"distances_ft": {"property_line": 150, "road": 900}}
    assert ("herd in part of the census" in doubts(herd=None, census=[cows, feeders], structures=[barn])) is is_doubted


@pytest.mark.parametrize(("earlier", "outcome"), [(0, "needs_facts"), (200, "meets"), (201, "fails")])
def test_an_earlier_distance_of_nothing_excuses_no_enlargement(earlier, outcome):
    pit = structure("waste_storage", "altered", "pit", built_on="1990-01-01")
    pit |= {"distances_ft": {"property_line": 200, "road": 900}, "previous_distances_ft": {"property_line": earlier}}
    assert worst(farm(structures=[pit]), "ATCP 51.12(2)").outcome == outcome


@pytest.mark.parametrize(
    "periods",
    [
        [("2026-11-01", "2027-03-31", "feeders", steers(200)), ("2027-11-01", "2028-03-31", "feeders", steers(200))],
        [
            ("2027-01-01", "2027-12-31", "young", {"dairy_calf": 900}),
            ("2028-01-01", "2028-12-31", "young", steers(200)),
        ],
    ],
)
def test_a_season_or_a_group_that_goes_on_may_end(periods):
    cows = {"from": "2026-11-01", "to": "2028-12-31", "herd": {"dairy_cow": 560}, "group": "cows"}
    census = [cows, *(dict(zip(("from", "to", "group", "herd"), each, strict=True)) for each in periods)]
    barn = BARN | {"distances_ft": {"property_line": 150, "road": 900}}
    assert "herd in part of the census" not in doubts(herd=None, census=census, structures=[barn])


@pytest.mark.parametrize(("first", "is_doubted"), [("2027-11-01", True), ("2028-01-01", False)])
def test_nor_does_a_group_vanish_beside_another_in_its_row_of_the_worksheet(first, is_doubted):
    cows = {"from": "2027-01-01", "to": "2027-12-31", "herd": steers(700), "group": "cows"}
    feeders = {"from": first, "to": "2028-04-30", "herd": steers(400), "group": "feeders"}
    barn = BARN | {"distances_ft": {"property_line": 150, "road": 900}}
    assert ("herd in part of the census" in doubts(herd=None, census=[cows, feeders], structures=[barn])) is is_doubted


@pytest.mark.parametrize(("density", "is_doubted"), [("high", True), ("low", False), (None, False)])
def test_a_remote_farm_has_no_high_density_of_neighbors(density, is_doubted):
    barn = BARN | {"distances_ft": {"neighbor": 2600}}
    found = doubts(structures=[barn], odor={"spreadsheet_score": 420, "density": density})
    assert ("distance to the neighbors" in found) is is_doubted


@pytest.mark.parametrize(
    ("exported", "acres", "is_doubted"),
    [(19_999, 0, False), (20_000, 0, False), (20_001, 0, True), (20_001, 3000, False)],
)
def test_no_farm_sends_away_twice_what_it_has(exported, acres, is_doubted):
    nutrients = {"manure_tons_per_year": 10_000, "exported_tons_per_year": exported, "spreading_acres": acres}
    assert ("manure that leaves the farm" in doubts(nutrients=nutrients)) is is_doubted


def test_nor_when_other_animals_are_listed_for_the_next_year():
    cows = {"from": "2027-01-01", "to": "2027-12-31", "herd": {"dairy_cow": 600}}
    feeders = {"from": "2028-01-01", "to": "2028-12-31", "herd": steers(200)}
    barn = BARN | {"distances_ft": {"property_line": 150, "road": 900}}
    assert "herd in part of the census" in doubts(herd=None, census=[cows, feeders], structures=[barn])


@pytest.mark.parametrize(("area", "is_doubted"), [(3200, False), (3201, True), (16_000, False), (None, False)])
def test_an_area_that_is_smaller_than_before_may_be_the_addition_alone(area, is_doubted):
    lot = structure("animal_lot", "existing", "lot", area_sqft=area, previous_area_sqft=16_000, barny_p_lb=1)
    assert ("whole area used for lot" in doubts(structures=[lot])) is is_doubted


def test_nor_is_it_missing_from_the_winter_before():
    cows = {"from": "2027-01-01", "to": "2027-12-31", "herd": {"dairy_cow": 600}, "group": "cows"}
    feeders = {"from": "2026-10-15", "to": "2027-03-15", "herd": steers(200), "group": "feeders"}
    barn = BARN | {"distances_ft": {"property_line": 150, "road": 900}}
    assert "herd in part of the census" in doubts(herd=None, census=[cows, feeders], structures=[barn])


@pytest.mark.parametrize(
    ("name", "feet", "is_doubted"), [("litter shed", 40, True), ("litter shed", 350, False), ("heap", 40, False)]
)
def test_a_pile_may_be_a_structure(name, feet, is_doubted):
    pile = structure(
        "manure_pile", id=name, confined_or_covered=True, distances_ft={"property_line": feet, "road": 900}
    )
    assert (f"kind of {name}" in doubts(structures=[pile])) is is_doubted
