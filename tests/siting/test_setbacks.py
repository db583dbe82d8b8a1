import pytest

from tests.siting.test_approval import VALID
from tests.support import SETBACKS, TOWN, farm, needs, outcome, steers, structure, under, worst

FAR = {"property_line": 900, "road": 900}


def barn(status="new", built_on=None, before=None, given=None, **distances):
    it = structure("housing", status, built_on=built_on, distances_ft=FAR | distances, previous_distances_ft=before)
    return worst(farm(structures=[it], **given or {}), "ATCP 51.12(1)")


@pytest.mark.parametrize(
    ("units", "target", "cap"),
    [(999.9, "property_line", 100), (999.9, "road", 100), (1000, "property_line", 200), (1000, "road", 150)],
)
def test_the_caps_hold_an_excessive_local_setback(units, target, cap):
    excessive = {key: 500 for key in SETBACKS if key.startswith(target)}
    given = {"herd": steers(units), "ordinance": {"setbacks": excessive}}
    assert barn(given=given, **{target: cap - 0.1}).outcome == "fails"
    assert barn(given=given, **{target: cap}).outcome == "meets"
    assert "above the state's cap" in barn(given=given, **{target: cap - 1}).advice[0]


def test_a_shorter_local_setback_applies_as_written():
    given = {"ordinance": {"setbacks": {"road_ft": 60}}}
    assert [barn(given=given, road=feet).outcome for feet in (59, 60, 61)] == ["fails", "meets", "meets"]
    assert barn(road=99).advice == ()


def test_a_failure_gives_the_measure_and_the_limit_and_is_never_rounded_onto_it():
    finding = barn(road=99.96)
    assert (finding.measured, finding.limit) == ("99.9 ft", "100 ft")
    assert finding.url.endswith("ATCP%2051.12(1)")


@pytest.mark.parametrize(
    ("standards", "outcomes"),
    [
        ([VALID | {"covers": "Setbacks"}], ["fails", "fails", "meets"]),
        ([VALID | {"covers": "setbacks", "findings_adopted": None}], ["fails", "needs_facts", "meets"]),
        ([VALID | {"covers": "setbacks", "findings_adopted": False}], ["fails", "meets", "meets"]),
        ([VALID | {"covers": "property line setbacks"}], ["fails", "fails", "meets"]),
        ([VALID | {"covers": "road setback"}], ["fails", "meets", "meets"]),
        ([VALID | {"covers": "odor"}], ["fails", "meets", "meets"]),
        (None, ["fails", "needs_facts", "meets"]),
    ],
)
def test_a_setback_above_the_cap_needs_findings(standards, outcomes):
    given = {"ordinance": {"setbacks": {"property_line_ft": 300}, "stricter_standards": standards}}
    assert [barn(given=given, property_line=feet).outcome for feet in (99, 299, 300)] == outcomes


def test_an_unknown_local_setback_is_settled_by_the_cap():
    given = {"ordinance": {"setbacks": {"road_ft": None}}}
    assert barn(given=given, road=100).outcome == "meets"
    assert needs(barn(given=given, road=99)) == {"ordinance.Town.setbacks.road_ft"}
    assert needs(barn(given={"ordinance": None})) == {"ordinance"}


def test_one_setback_for_every_size_applies_to_a_large_facility():
    given = {"herd": steers(1000), "ordinance": {"setbacks": {"road_1000au_ft": "none"}}}
    assert [barn(given=given, road=feet).outcome for feet in (99, 100)] == ["fails", "meets"]


@pytest.mark.parametrize("ordinance", ["none", {"setbacks": "none"}, {"setbacks": {"effective_on": "2026-03-03"}}])
def test_without_a_local_setback_nothing_fails(ordinance):
    assert barn(given={"ordinance": ordinance}, road=1, property_line=1).outcome == "not_applicable"


def test_a_setback_applies_from_its_first_day():
    assert barn(given={"ordinance": {"setbacks": {"effective_on": "2026-03-02"}}}, road=1).outcome == "fails"


@pytest.mark.parametrize(("feet", "expected"), [(99, "fails"), (100, "needs_facts"), (150, "meets")])
def test_an_unknown_size_matters_only_between_the_two_setbacks(feet, expected):
    assert barn(given={"herd": None}, road=feet).outcome == expected


def test_a_recalled_factor_matters_only_between_the_two_setbacks():
    sheep = {"herd": {"sheep": 10000}}
    assert [barn(given=sheep, road=feet).provisional for feet in (99, 149, 150)] == [False, True, False]


@pytest.mark.parametrize(("built_on", "ok"), [("2006-12-31", True), ("2007-01-01", False)])
def test_an_existing_structure_must_predate_the_setback(built_on, ok):
    assert barn("existing", built_on, road=10).outcome.ok is ok


def test_an_old_structure_needs_no_distances_and_an_undated_one_is_asked_its_date():
    review = farm(structures=[structure("housing", "existing", built_on="1990-01-01")])
    assert {(f.cite, f.outcome) for f in under(review, "ATCP 51.12(1)")} == {("ATCP 51.12(1)(c)", "exempt")}
    assert needs(barn("existing", road=10)) == {"structures.it.built_on"}


@pytest.mark.parametrize(
    ("now", "before", "expected"),
    [
        (40, 40, "ok"),
        (41, 40, "ok"),
        (39.9, 40, "fails"),
        (99, 300, "fails"),
        (40, "none", "fails"),
        (40, None, "needs_facts"),
        ({"a": 40, "b": 100}, {"a": 40, "b": 300}, "ok"),
        ({"a": 40, "b": 99}, {"a": 40, "b": 300}, "fails"),
        ({"a": 40, "b": 60}, {"a": 40}, "needs_facts"),
        ({"a": 40, "b": 60}, 40, "needs_facts"),
        ({"a": 39, "b": 60}, 40, "fails"),
        ({"a": 400, "b": None}, 40, "needs_facts"),
        (40, {"a": 40, "b": 90}, "ok"),
    ],
)
def test_an_old_structure_may_grow_but_not_toward_the_line(now, before, expected):
    finding = barn("altered", "1990-01-01", {"road": before}, road=now)
    assert ("ok" if finding.outcome.ok else finding.outcome) == expected


def test_a_single_number_is_said_to_be_the_only_line():
    it = structure(
        "housing", "altered", built_on="1990-01-01", distances_ft={"road": 40}, previous_distances_ft={"road": 40}
    )
    assert "only one that is near" in worst(farm(structures=[it]), "ATCP 51.12(1)(d)").readings[0]


def test_an_unknown_status_is_asked_only_where_it_matters():
    assert barn(None).outcome == "meets"
    assert needs(barn(None, road=10)) == {"structures.it.status"}


@pytest.mark.parametrize(("area", "expected"), [(1200, "not_applicable"), (1200.1, "needs_facts")])
@pytest.mark.parametrize(
    ("key", "kind"), [("area_sqft", "housing"), ("capacity_au", "animal_lot"), ("volume_cuft", "feed_storage")]
)
def test_growth_of_more_than_a_fifth_is_a_substantial_alteration(key, kind, area, expected):
    it = structure(kind, "existing", **{key: area, f"previous_{key}": 1000})
    assert outcome(farm(structures=[it]), "ATCP 51.12(5)") == expected


@pytest.mark.parametrize("change", [{"liner_added": True}, {"volume_cuft": 1001, "previous_volume_cuft": 1000}])
def test_the_recalled_alterations_of_storage_are_raised_provisionally(change):
    finding = worst(farm(structures=[structure("waste_storage", "existing", **change)]), "ATCP 51.01(40)")
    assert (finding.outcome, finding.provisional) == ("needs_decision", True)
    same = structure("waste_storage", "existing", volume_cuft=1000, previous_volume_cuft=1000)
    assert not under(farm(structures=[same]), "ATCP 51.01(40)")


@pytest.mark.parametrize("it", [structure("manure_pile"), structure("waste_storage", "closing")])
def test_piles_and_closing_storage_have_no_setback(it):
    review = farm(structures=[it | {"distances_ft": {"road": 1, "property_line": 1}}])
    assert {f.outcome for cite in ("ATCP 51.12(1)", "ATCP 51.12(2)") for f in under(review, cite)} == {"not_applicable"}


def test_each_authority_applies_its_own_setbacks():
    county = TOWN | {"name": "County", "setbacks": SETBACKS | {"road_ft": 50}}
    review = farm(ordinance=[TOWN, county], structures=[structure("housing", distances_ft=FAR | {"road": 75})])
    assert {f.authority for f in under(review, "ATCP 51.12(1)") if f.outcome == "fails"} == {"Town"}


@pytest.mark.parametrize(
    ("key", "cite"), [("shoreland_zoning", "ATCP 51.12(3)"), ("floodplain_zoning", "ATCP 51.12(4)")]
)
def test_the_certification_settles_zoning_until_a_fact_rebuts_it(key, cite):
    assert needs(worst(farm(), cite)) == {"certified"}
    assert needs(worst(farm(certified=False), cite)) == {f"compliance.{key}"}
    assert outcome(farm(compliance={key: True}), cite) == "meets"
    assert "ATCP 51.12(6)" in [basis.id for basis in worst(farm(certified=True), cite).rests_on]
    assert "rebuts" in worst(farm(certified=True, compliance={key: False}), cite).message
    assert outcome(farm(certified=True, compliance={key: False}), cite) == "fails"


def test_a_key_that_the_kind_does_not_use_is_reported():
    notes = farm(structures=[structure("housing", barny_p_lb=3, storm={"rain_in": 5}, beside="none")]).notes
    assert [note.message.rpartition(": ")[2] for note in notes if note.subject] == [
        "structures.it.storm and structures.it.barny_p_lb."
    ]


def test_a_small_addition_may_not_come_closer_either():
    assert barn("existing", "1990-01-01", {"road": 40}, road=20).outcome == "fails"
    grown = structure(
        "housing",
        "existing",
        built_on="1990-01-01",
        area_sqft=1001,
        previous_area_sqft=1000,
        distances_ft=FAR | {"road": 20},
    )
    assert needs(worst(farm(structures=[grown]), "ATCP 51.12(1)")) == {"structures.it.previous_distances_ft.road"}
    assert outcome(farm(structures=[grown | {"area_sqft": 1000}]), "ATCP 51.12(1)").ok


@pytest.mark.parametrize(
    ("built_on", "feet", "ok"), [("2019-12-31", 100, True), ("2019-12-31", 99, False), ("2020-01-01", 100, False)]
)
def test_a_structure_that_predates_a_stricter_setback_need_only_keep_the_cap(built_on, feet, ok):
    stricter = [VALID | {"covers": "setbacks", "enacted_on": "2020-01-01"}]
    given = {"ordinance": {"setbacks": {"road_ft": 300}, "stricter_standards": stricter}}
    assert barn("existing", built_on, given=given, road=feet).outcome.ok is ok


def test_a_structure_must_predate_every_stricter_setback():
    stricter = [VALID | {"covers": "setbacks", "enacted_on": day} for day in ("2010-01-01", "2020-01-01")]
    given = {"ordinance": {"setbacks": {"road_ft": 300}, "stricter_standards": stricter}}
    assert barn("existing", "2015-01-01", given=given, road=100).outcome == "fails"


@pytest.mark.parametrize(("feet", "cited"), [(100, False), (101, True)])
def test_only_a_setback_above_the_cap_rests_on_the_four_tests(feet, cited):
    given = {"ordinance": {"setbacks": {"road_ft": feet}, "stricter_standards": [VALID | {"covers": "setbacks"}]}}
    assert ("ATCP 51.10(3)" in [basis.id for basis in barn(given=given, road=10).rests_on]) is cited


@pytest.mark.parametrize(
    ("it", "why"),
    [(structure("manure_pile"), "is not a livestock structure"), (structure("housing", "closing"), "is being closed")],
)
def test_a_structure_without_a_setback_is_told_why(it, why):
    assert why in worst(farm(structures=[it]), "ATCP 51.12(1)").message


def test_a_finding_names_the_nearest_line_and_measures_to_it():
    met, failed = barn(property_line={"north": 300, "east": 120}), barn(property_line={"north": 90, "east": 40})
    assert 'is 120 ft from the property line "east" and needs 100 ft' in met.message
    assert (met.measured, failed.measured) == ("120 ft", "40 ft")


def test_the_figures_tell_none_from_unknown():
    it = structure("housing", distances_ft={"road": "none", "property_line": None})
    figures = farm(structures=[it]).figures["distances_ft"]["it"]
    assert (figures["road"], figures["property_line"]) == ("none", None)
