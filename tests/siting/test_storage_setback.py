import pytest

from tests.siting.test_approval import VALID
from tests.support import TOWN, farm, merged, needs, outcome, structure, under, worst

CITE = "ATCP 51.12(2)"


def pit(status="new", line=900, road=900, **facts):
    distances = {"property_line": line, "road": road}
    return structure("waste_storage", status, **{"beside": "none", "distances_ft": distances} | facts)


def local(feet, **more):
    return {"setbacks": {"waste_storage_ft": feet}, **more}


@pytest.mark.parametrize("target", ["line", "road"])
@pytest.mark.parametrize(
    ("feet", "expected"), [(349.9, "fails"), (350, "meets"), (351, "meets"), (None, "needs_facts")]
)
def test_350_feet(target, feet, expected):
    assert outcome(farm(structures=[pit(**{target: feet})]), CITE) == expected


def test_it_holds_without_any_ordinance():
    assert outcome(farm(ordinance="none", structures=[pit(line=349)]), CITE) == "fails"


def test_a_shorter_setback_written_for_storage():
    assert worst(farm(ordinance=local(80), structures=[pit(line=79)]), CITE).limit == "80 ft"
    review = farm(ordinance=local(80), structures=[pit(line=80)])
    assert outcome(review, "ATCP 51.12(2)(a)") == "exempt"
    assert outcome(review, "ATCP 51.12(1)") == "not_applicable"
    assert not under(farm(ordinance=local(80), structures=[pit(line=350)]), "ATCP 51.12(2)(a)")
    unknown = farm(ordinance=local(None), structures=[pit(line=349)])
    assert needs(worst(unknown, CITE)) == {"ordinance.Town.setbacks.waste_storage_ft"}


def test_a_longer_one_needs_findings():
    it, findings = [pit(line=400)], [VALID | {"covers": "setbacks"}]
    assert outcome(farm(ordinance=local(500), structures=it), "ATCP 51.12(1)").ok
    assert outcome(farm(ordinance=local(500), structures=it), CITE) == "meets"
    assert outcome(farm(ordinance=local(500, stricter_standards=findings), structures=it), "ATCP 51.12(1)") == "fails"
    at_state = farm(ordinance=local(350, stricter_standards=findings), structures=[pit(line=300)])
    assert outcome(at_state, "ATCP 51.12(1)") == "not_applicable"


@pytest.mark.parametrize(
    ("built_on", "expected"), [("2006-04-30", "meets"), ("2006-05-01", "fails"), (None, "needs_facts")]
)
def test_storage_from_before_may_2006(built_on, expected):
    assert outcome(farm(structures=[pit("existing", line=100, built_on=built_on)]), CITE) == expected


@pytest.mark.parametrize(("before", "ok"), [(299, True), (300, True), (300.1, False)])
def test_old_storage_may_not_grow_toward_the_line(before, ok):
    it = pit("altered", line=300, built_on="2000-01-01", previous_distances_ft={"property_line": before})
    assert outcome(farm(structures=[it]), CITE).ok is ok


OLD = pit("existing", id="old", line=220, built_on="2006-04-30", volume_cuft=1000)
BESIDE = {"id": "old", "distance_ft": 50, "same_parcel": True}
NEW = pit(line=220, volume_cuft=1000, beside=BESIDE)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ({}, {}, "ok"),
        ({"built_on": "2006-05-01"}, {}, "fails"),
        ({"status": "new"}, {}, "fails"),
        ({"built_on": None}, {}, "needs_facts"),
        ({"under_housing": True}, {}, "fails"),
        ({"sealed_digester": True}, {}, "fails"),
        ({"under_housing": True}, {"beside": None}, "fails"),
        ({"open": False}, {}, "needs_facts"),
        ({"open": False, "under_housing": False}, {}, "ok"),
        ({"volume_cuft": 999}, {}, "fails"),
        ({"volume_cuft": None}, {}, "needs_facts"),
        (
            {"status": "altered", "previous_volume_cuft": 999, "previous_distances_ft": {"property_line": 220}},
            {},
            "fails",
        ),
        (
            {"status": "altered", "previous_volume_cuft": 1000, "previous_distances_ft": {"property_line": 220}},
            {},
            "ok",
        ),
        ({}, {"beside": BESIDE | {"distance_ft": 50.1}}, "fails"),
        ({}, {"beside": BESIDE | {"same_parcel": False}}, "fails"),
        ({}, {"beside": BESIDE | {"same_parcel": None}}, "needs_facts"),
        ({}, {"beside": None}, "needs_facts"),
        ({"built_on": "2010-01-01"}, {"beside": None}, "fails"),
        ({}, {"distances_ft": {"property_line": 219.9, "road": 900}}, "fails"),
        ({}, {"distances_ft": {"property_line": 220, "road": 349}}, "fails"),
    ],
)
def test_one_new_structure_beside_an_old_one(old, new, expected):
    result = outcome(farm(structures=[OLD | old, NEW | new]), CITE, "it")
    assert ("ok" if result.ok else result) == expected


def test_two_that_lean_on_the_exception_both_lose_it():
    review = farm(structures=[OLD, NEW, NEW | {"id": "twin"}])
    assert [outcome(review, CITE, id_) for id_ in ("it", "twin")] == ["fails", "fails"]
    for bystander in (
        pit(id="twin", beside=BESIDE),
        pit(id="twin", line=100),
        pit(id="twin", beside=None),
        NEW | {"id": "twin", "status": "closing"},
        NEW | {"id": "twin", "under_housing": True},
    ):
        assert outcome(farm(structures=[OLD, NEW, bystander]), "ATCP 51.12(2)(c)", "it") == "exempt"


@pytest.mark.parametrize("claim", ["under_housing", "sealed_digester"])
def test_the_recalled_definition_spares_some_storage_provisionally(claim):
    finding = worst(farm(structures=[pit(line=200, **{claim: True})]), CITE)
    assert (finding.outcome, finding.provisional) == ("not_applicable", True)
    assert not worst(farm(structures=[pit(**{claim: True})]), CITE).provisional


@pytest.mark.parametrize(("old", "provisional"), [({}, True), ({"volume_cuft": 999}, False)])
def test_a_failure_beside_a_pit_under_housing_is_provisional_if_only_the_definition_causes_it(old, provisional):
    finding = worst(farm(structures=[OLD | {"under_housing": True} | old, NEW]), CITE, "it")
    assert (finding.outcome, finding.provisional) == ("fails", provisional)


def test_a_second_pit_that_may_lean_on_the_exception_is_asked_about():
    review = farm(structures=[OLD, NEW, pit(id="twin", line=220, beside=None)])
    assert needs(worst(review, CITE, "it")) == {"structures.twin.beside"}


def test_old_storage_that_grows_a_little_may_not_come_closer_either():
    it = pit("existing", line=200, built_on="1990-01-01", previous_distances_ft={"property_line": 300})
    assert outcome(farm(structures=[it]), CITE) == "fails"


def test_only_a_valid_storage_setback_displaces_the_general_one():
    near = [pit(line=60)]
    assert outcome(farm(ordinance=local(500), structures=near), "ATCP 51.12(1)") == "fails"
    assert outcome(farm(ordinance=local(None), structures=near), "ATCP 51.12(1)") == "needs_facts"
    unsure = local(500, stricter_standards=None)
    assert [outcome(farm(ordinance=unsure, structures=[pit(line=ft)]), "ATCP 51.12(1)") for ft in (99, 499, 500)] == [
        "fails",
        "needs_facts",
        "meets",
    ]


def test_an_authority_that_requires_no_approval_does_not_apply_the_states_setback():
    town, county = merged(TOWN, local(200)), TOWN | {"name": "County", "threshold_au": 1000}
    review = farm(ordinance=[town, county], structures=[pit(line=250)])
    assert {(f.authority, f.outcome.ok) for f in under(review, CITE)} == {("Town", True)}


def test_one_old_structure_among_several_is_enough_to_ask_about_the_exception():
    review = farm(structures=[OLD, pit(id="young"), NEW | {"beside": None}])
    assert needs(worst(review, CITE, "it")) == {"structures.it.beside"}
