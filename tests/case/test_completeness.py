import pytest

from barnsite.siting.case.completeness import completeness
from barnsite.siting.documents.case import HandedIn
from tests.case.cases import BOTH, application, refusal
from tests.support import farm, needs, under, worst

CONSISTENCY = "ATCP 51.30, consistency"
EVERYTHING = dict.fromkeys(HandedIn.model_fields, True)
CHECKLIST = {"all_answered": True, "planner_qualified": True, "planner_is_operator": False, "signed_by_both": True}
SIGNED = {"certified": True, "nutrients": {"checklist": CHECKLIST}}
PERMIT = {"same_facility": True, "permitted_au": 1000, "copy_attached": True}
PIT = {"id": "pit", "kind": "waste_storage", "status": "new", "open": False, "volume_cuft": 100_000}


@pytest.mark.parametrize("plan", ["training", "incident_response"])
@pytest.mark.parametrize(("stated", "outcome"), [(True, "meets"), (False, "fails"), (None, "needs_facts")])
def test_the_two_plans_are_always_required(plan, stated, outcome):
    assert worst(farm(plans={plan: stated}), "ATCP 51.30").outcome == outcome


@pytest.mark.parametrize("item", EVERYTHING)
def test_an_item_is_judged_once_it_is_spoken_to(item):
    found = [under(farm(submitted={item: stated}), "ATCP 51.30")[2:] for stated in (None, True)]
    assert [[finding.outcome for finding in findings] for findings in found] == [[], ["meets"]]
    barn = {"id": "barn", "kind": "housing", "distances_ft": {"neighbor": 900}}
    finding = worst(farm(submitted={item: False}, structures=[barn]), "ATCP 51.30")
    assert (finding.outcome, finding.provisional) == ("fails", False)


@pytest.mark.parametrize(
    ("item", "facility", "outcome", "provisional"),
    [
        ("worksheet_2", {"kind": "expanded"}, "not_applicable", False),
        ("worksheet_3", {"wpdes": PERMIT}, "not_applicable", False),
        ("worksheet_4", {"wpdes": None}, "needs_facts", False),
        ("worksheet_5", {"wpdes": PERMIT}, "not_applicable", True),
        ("site_map", {"wpdes": PERMIT}, "fails", False),
    ],
)
def test_an_exemption_lifts_its_worksheet(item, facility, outcome, provisional):
    finding = under(farm(submitted={item: False}, facility=facility), "ATCP 51.30")[-1]
    assert (finding.outcome, finding.provisional) == (outcome, provisional)


def test_plans_may_be_none():
    assert [finding.outcome for finding in under(farm(plans="none"), "ATCP 51.30")] == ["fails", "fails"]


def test_only_a_filed_application_must_be_signed():
    assert [worst(farm(certified=False, filed_on=day), "ATCP 51.30").outcome for day in ("2026-03-02", None)] == [
        "fails",
        "meets",
    ]


@pytest.mark.parametrize(
    ("cows", "claimed", "outcome"),
    [
        (501, "701.4", "meets"),
        (501, 701, "meets"),
        (501, "701.5", "needs_decision"),
        (501, 700, "needs_decision"),
        (714, 1000, "needs_decision"),
        (None, 700, "needs_facts"),
    ],
)
def test_claimed_animal_units(cows, claimed, outcome):
    assert worst(farm(herd={"dairy_cow": cows}, claimed={"animal_units": claimed}), CONSISTENCY).outcome == outcome


@pytest.mark.parametrize(
    ("score", "claimed", "outcome"),
    [
        (520.4, 520, "meets"),
        (499.6, 500, "needs_decision"),
        (520, 560, "needs_decision"),
        (560, 520, "needs_decision"),
        (None, 520, "needs_facts"),
    ],
)
def test_a_claimed_odor_score(score, claimed, outcome):
    review = farm(odor={"spreadsheet_score": score}, claimed={"odor_score": claimed})
    assert worst(review, CONSISTENCY).outcome == outcome


def test_a_score_that_only_the_recalled_charts_contradict_is_provisional():
    odor = {"source": "beef_scrape", "practices": "none"}
    barn = {"id": "barn", "kind": "housing", "status": "new", "area_sqft": 60000, "odor": odor}
    review = farm(
        structures=[barn | {"distances_ft": {"neighbor": 1100}}],
        odor={"direction": "N", "density": "low"},
        claimed={"odor_score": 5000},
    )
    assert (worst(review, CONSISTENCY).outcome, worst(review, CONSISTENCY).provisional) == ("needs_decision", True)


@pytest.mark.parametrize(
    ("third", "fourth", "outcome"),
    [
        (101_000, None, "meets"),
        (101_100, None, "needs_decision"),
        (None, 101_100, "needs_decision"),
        (None, 90_000, "needs_decision"),
        (100_000, 100_000, "meets"),
        (90_000, 100_000, "needs_decision"),
    ],
)
def test_worksheets_3_and_4_must_agree_with_each_other_and_with_the_storage(third, fourth, outcome):
    claimed = {"worksheet_3_storage_cuft": third, "worksheet_4_storage_cuft": fourth}
    assert worst(farm(structures=[PIT], claimed=claimed), CONSISTENCY).outcome == outcome


@pytest.mark.parametrize(
    ("found", "claimed", "outcome"),
    [
        (400.4, 400, "meets"),
        (399, 400, "needs_decision"),
        (450, 400, "needs_decision"),
        ({"north": 400, "east": 900}, 400, "meets"),
        (400, "none", "needs_decision"),
        ("none", "none", "meets"),
        (None, 400, "needs_facts"),
        (2500, "none", "needs_decision"),
    ],
)
def test_a_claimed_distance(found, claimed, outcome):
    pit = PIT | {"distances_ft": {"road": found}}
    review = farm(structures=[pit], claimed={"distances_ft": {"pit": {"road": claimed}}})
    assert worst(review, CONSISTENCY, "pit").outcome == outcome
    assert needs(worst(review, CONSISTENCY)) == ({"structures.pit.distances_ft.road"} if found is None else set())


@pytest.mark.parametrize(("claimed", "outcome"), [(399, "needs_facts"), (400, "meets"), (401, "needs_decision")])
def test_one_measured_road_can_bear_out_or_refute_a_distance_while_another_is_unknown(claimed, outcome):
    pit = PIT | {"distances_ft": {"road": {"north": 400, "east": None}}}
    review = farm(structures=[pit], claimed={"distances_ft": {"pit": {"road": claimed}}})
    assert worst(review, CONSISTENCY).outcome == outcome


@pytest.mark.parametrize(("volume", "outcome"), [(99_000, "meets"), (98_999, "needs_decision")])
def test_a_stated_volume_may_be_one_percent_off(volume, outcome):
    review = farm(structures=[PIT | {"volume_cuft": volume}], claimed={"worksheet_4_storage_cuft": 100_000})
    assert worst(review, CONSISTENCY).outcome == outcome


def test_none_is_not_contradicted_from_far_off():
    pit, claimed = PIT | {"distances_ft": {"road": 2501}}, {"distances_ft": {"pit": {"road": "none"}}}
    assert under(farm(structures=[pit], claimed=claimed), CONSISTENCY) == []


def test_a_claim_about_no_structure_is_refused():
    assert "Did you mean pit?" in refusal(structures=[PIT], claimed={"distances_ft": {"pitt": {"road": 1}}})


@pytest.mark.parametrize(("second", "outcomes"), [(300, ["meets"]), (299, ["needs_decision"]), (None, [])])
def test_the_housing_must_hold_the_herd(second, outcomes):
    barns = [{"id": id_, "kind": "housing", "capacity_au": units} for id_, units in (("a", 400), ("b", second))]
    assert [finding.outcome for finding in under(farm(structures=barns), CONSISTENCY)] == outcomes


def letter(**changes):
    given = SIGNED | {"submitted": EVERYTHING} | changes
    return completeness(application(**given), farm(**given))


def test_a_failed_standard_leaves_an_application_complete():
    assert letter(odor={"spreadsheet_score": 100}).complete is True


def test_what_nobody_checked_leaves_completeness_open():
    result = letter(submitted=EVERYTHING | {"site_map": None})
    assert (result.complete, [need.key for need in result.unchecked]) == (None, ["submitted.site_map"])


def test_a_missing_certification_and_a_contradiction_are_both_reported():
    result = letter(
        structures=[PIT | {"certification": "none"}, {"id": "barn", "kind": "housing"}], claimed={"animal_units": 650}
    )
    assert [f.cite for f in (*result.missing, *result.contradictions)] == ["ATCP 51.18(3)", CONSISTENCY]
    assert result.complete is False


@pytest.mark.parametrize(("common", "before_the_town"), [(True, True), (False, False), (None, None)])
@pytest.mark.parametrize("paid", [True, False])
def test_a_town_and_a_county_each_go_by_their_own_checklist(common, before_the_town, paid):
    submitted = EVERYTHING | {"fee": common, "by_authority": [{"authority": "county", "fee": paid}]}
    given = SIGNED | {"ordinance": BOTH, "submitted": submitted}
    filed, review = application(**given), farm(**given)
    assert [completeness(filed, review, each).complete for each in filed.proceedings()] == [before_the_town, paid]
    assert len([finding for finding in review.findings if "a site map" in finding.message]) == 1


@pytest.mark.parametrize(("names", "complaint"), [(["Conty"], "County"), (["Town", "town"], "two checklists")])
def test_a_checklist_of_its_own_names_one_town_or_county(names, complaint):
    assert complaint in refusal(ordinance=BOTH, submitted={"by_authority": [{"authority": name} for name in names]})
