import pytest

from barnsite.office.cases.revisions import assess_application
from tests.office.pages import Page

PIT = {"id": "pit", "kind": "waste_storage", "status": "new"}


def test_a_block_comes_back_to_its_own_structure_when_the_list_has_changed(new_case, post, saved):
    structures = [PIT | {"id": "tank", "shape": {"depth_ft": "8"}}, PIT | {"certification": {"by": "engineer"}}]
    case = new_case(structures=structures)
    post(case, "application/storage/", {"structures.1.certification": "none"})
    assert saved(case)["structures"][1]["certification"] == "none"
    post(case, "structures/0/remove/")
    post(case, "structures/add/", PIT | {"id": "lagoon"})
    post(case, "application/storage/", {"structures.0.certification": "yes", "structures.1.certification": "yes"})
    assert [each["certification"] for each in saved(case)["structures"]] == [{"by": "engineer"}, {}]


def test_a_new_structure_gets_nothing_from_a_removed_one_of_its_name(new_case, post, saved):
    case = new_case(structures=[PIT | {"certification": {"by": "engineer"}}])
    post(case, "structures/0/remove/")
    post(case, "structures/add/", PIT)
    post(case, "application/storage/", {"structures.0.certification": "yes"})
    assert saved(case)["structures"][0]["certification"] == {}


@pytest.mark.parametrize(("feet", "objects"), [("349", True), ("350", False), ("", False)])
def test_a_distance_that_is_too_short_says_so_beside_its_field(new_case, visit, feet, objects):
    case = new_case(structures=[PIT | {"under_housing": False, "distances_ft": {"property_line": feet}}])
    page = visit(f"/cases/{case.pk}/application/structures/0/")
    beside_it = page.partition('id="structures.0.distances_ft.property_line-remarks"')[2].partition("</div>")[0]
    assert ("349 ft from the property line and needs 350 ft" in beside_it) is objects
    assert ("objection" in beside_it) is objects
    assert "strip" in Page(page).ids


def test_an_unreadable_count_is_unknown_and_not_none(new_case):
    review = assess_application(new_case(herd={"beef_steer_or_cow": "400", "sow": "12x"}).latest.data).review
    assert review.figures["approval_required"] is None
