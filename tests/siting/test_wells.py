import pytest

from tests.siting.readings import turns_on
from tests.support import farm, needs, structure, under, worst

CITE = "ATCP 51.12(5)"


def finding(kind, private="none", community="none", status="new", **facts):
    distances = {"private_well": private, "community_well": community}
    return worst(farm(structures=[structure(kind, status, distances_ft=distances, **facts)]), CITE)


@pytest.mark.parametrize(
    ("kind", "facts", "feet", "recalled"),
    [
        ("housing", {}, 50, False),
        ("milking_parlor", {}, 50, False),
        ("animal_lot", {}, 50, False),
        ("feed_storage", {"feed_structure": "silo"}, 50, False),
        ("waste_storage", {"construction": "concrete", "liquid_tight": True}, 100, False),
        ("waste_storage", {"construction": "steel", "liquid_tight": True}, 100, False),
        ("waste_storage", {"construction": "steel", "liquid_tight": False}, 250, False),
        ("waste_storage", {"construction": "earthen_lined", "liquid_tight": True}, 250, False),
        ("feed_storage", {"feed_structure": "earthen_trench"}, 250, True),
        ("feed_storage", {"feed_structure": "liquid_tight"}, 100, True),
        ("feed_storage", {"liquid_tight": True}, 100, True),
        ("feed_storage", {"feed_structure": "tube"}, 50, True),
    ],
)
def test_private_wells(kind, facts, feet, recalled):
    near, at = finding(kind, feet - 0.1, **facts), finding(kind, feet, **facts)
    assert (near.outcome, at.outcome) == ("fails", "meets")
    assert near.provisional is at.provisional is recalled
    assert finding(kind, **facts).settled


@pytest.mark.parametrize(
    ("feet", "expected"), [(99, "fails"), (100, "needs_facts"), (249, "needs_facts"), (250, "meets")]
)
def test_an_unknown_construction_matters_only_between_the_rows(feet, expected):
    assert finding("waste_storage", feet).outcome == expected


def test_manure_storage_keeps_1000_feet_from_a_community_well():
    outcomes = [finding("waste_storage", community=feet).outcome for feet in (999, 1000, None)]
    assert outcomes == ["fails", "meets", "needs_facts"]


def test_a_separation_that_is_not_known_is_asked_for():
    assert needs(finding("housing", community=700)) == {"structures.it.well_separation_ft.community_well"}
    own = {"well_separation_ft": {"community_well": 700}}
    assert [finding("housing", community=feet, **own).outcome for feet in (699, 700)] == ["fails", "meets"]


def test_the_users_figure_replaces_a_recalled_row_and_never_lowers_a_firm_one():
    assert finding("feed_storage", 60, feed_structure="earthen_trench", well_separation_ft={"private_well": 60}).settled
    assert finding("housing", 49, well_separation_ft={"private_well": 10}).outcome == "fails"
    assert finding("housing", 199, well_separation_ft={"private_well": 200}).outcome == "fails"


@pytest.mark.parametrize(
    ("built_on", "before", "ok"), [("2006-05-01", 30, True), ("2006-05-02", 30, False), ("2006-05-01", 30.1, False)]
)
def test_an_old_structure_may_be_altered_if_it_comes_no_closer(built_on, before, ok):
    altered = {"status": "altered", "built_on": built_on, "previous_distances_ft": {"private_well": before}}
    assert finding("housing", 30, **altered).outcome.ok is ok


def test_an_existing_structure_is_not_held_to_it():
    assert finding("housing", 1, status="existing").outcome == "not_applicable"


def test_the_facilitys_own_wells_are_raised_only_by_a_contrary_fact():
    assert not under(farm(certified=True), "ATCP 51.12(5)(a)")
    found = worst(farm(compliance={"own_wells": False}), "ATCP 51.12(5)(a)")
    assert (found.outcome, found.provisional) == ("fails", True)


def test_only_a_parlor_turns_on_the_reading_that_it_is_a_barn():
    assert [turns_on(finding(kind, 10), "parlor") for kind in ("milking_parlor", "housing")] == [True, False]
