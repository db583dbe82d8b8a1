"""What is typed of a structure and what is drawn of it cannot part."""

import pytest
from django.urls import reverse

from barnsite.office.cases.revisions import assess_application
from barnsite.office.maps.geometry import Frame
from barnsite.office.maps.survey import survey_of
from tests.maps.support import MIDDLE, application
from tests.maps.support import PIT as NEW_PIT
from tests.office.maps.test_editing import change, failures
from tests.office.pages import AUTOSAVE, text_of

PIT = ("structures", 2)


def pit(page):
    return page.data["structures"][2]


def answer(client, page, step, fields):
    address = f"/cases/{page.pk}/application/{step}/"
    return text_of(client.post(address, {"base": page.case.number} | fields, headers=AUTOSAVE))


def test_a_nudge_shortens_a_typed_distance_and_keeps_its_failure(hillside):
    hillside.send("move", id="pit", feet=130, towards="S")
    change(hillside, (*PIT, "distances_ft"), {"property_line": {"north": "340"}})
    assert "Typed distances are used" in hillside.get("state", selected="structure|pit")["tools"]
    assert "shrink by 1 ft" in hillside.send("move", id="pit", feet=1, towards="E")["message"]
    assert pit(hillside)["distances_ft"] == {"property_line": {"north": "339"}}
    assert ("pit", "ATCP 51.12(2)") in failures(hillside)


def test_a_move_shortens_a_typed_distance_to_an_unmapped_feature(hillside):
    change(hillside, ("site", "private_wells"), None)
    change(hillside, (*PIT, "distances_ft"), {"private_well": "260"})
    hillside.send("move", id="pit", feet=200, towards="E")
    assert pit(hillside)["distances_ft"] == {"private_well": "60"}


def test_a_move_shortens_a_least_distance(hillside):
    change(hillside, (*PIT, "distances_ft"), {"private_well": "at least 260"})
    hillside.send("move", id="pit", feet=200, towards="E")
    assert pit(hillside)["distances_ft"] == {"private_well": "at least 60"}


def test_a_move_towards_a_neighbor_and_another_structure_put_the_odor_score_in_question(hillside):
    change(hillside, ("herd",), {"dairy_cow": "800"})
    change(hillside, ("odor",), {"spreadsheet_score": "640"})
    moves = [hillside.send("move", id="pit", feet=40, towards=way)["message"] for way in "NSSN"]
    assert sorted("distance from the pit to a neighbor" in said for said in moves) == [False, False, False, True]
    added = hillside.send("add", id="lot", kind="animal_lot", status="new", size="100 x 80")
    assert "The odor score of 640 was given before the lot was added" in added["message"]
    assert "Does the odor score still hold?" in added["review"]


def test_a_move_lengthens_the_typed_distance_to_older_storage(hillside):
    older = {"id": "old pit", "kind": "waste_storage", "status": "existing", "distances_ft": {"road": 900}}
    change(hillside, ("structures", 3), older)
    change(hillside, (*PIT, "beside"), {"id": "old pit", "distance_ft": "50"})
    hillside.send("move", id="pit", feet=1, towards="E")
    assert pit(hillside)["beside"]["distance_ft"] == "51"


def test_a_new_size_clears_the_area_that_gives_off_odor(hillside):
    change(hillside, (*PIT, "odor"), {"source": "storage_long_term", "area_sqft": "55000"})
    hillside.send("shape", id="pit", size="400 x 250")
    assert not pit(hillside)["odor"].get("area_sqft")


@pytest.mark.parametrize(("length", "width"), [("600", "400"), ("200", "200"), ("300", "300")])
def test_a_typed_size_that_the_outline_contradicts_is_refused_with_the_cure(client, hillside, length, width):
    sides = {"structures.2.shape.length_ft": length, "structures.2.shape.width_ft": width}
    page = answer(client, hillside, "storage", sides)
    assert "The pit is drawn 300 x 200 ft" in page
    assert f'value="{length}"' in page
    assert assess_application(hillside.data).verdict == "unreadable"
    hillside.send("shape", id="pit", size="320 x 210")
    assert (pit(hillside)["shape"]["length_ft"], pit(hillside)["shape"]["width_ft"]) == ("320", "210")
    assert not assess_application(hillside.data).problems


def test_a_typed_size_that_agrees_is_taken_either_way_round(client, hillside):
    answer(client, hillside, "storage", {"structures.2.shape.length_ft": "201", "structures.2.shape.width_ft": "300"})
    assert not assess_application(hillside.data).problems


def test_sides_are_refused_for_an_outline_that_is_no_rectangle(client, hillside):
    hillside.send("outline", id="pit", points="43.5418, -90.6366; 43.5418, -90.6355; 43.5423, -90.6366")
    frame = Frame.around(survey_of(hillside.data).footprints["pit"])
    sides = {
        "structures.2.shape.length_ft": round(frame.length_ft),
        "structures.2.shape.width_ft": round(frame.width_ft),
    }
    assert "The pit is drawn with an area of" in answer(client, hillside, "storage", sides)


def test_a_size_that_was_imported_at_odds_is_a_doubt_with_a_link_to_explain_it(hillside):
    change(hillside, (*PIT, "shape"), {"length_ft": "600", "width_ft": "400", "depth_ft": "12", "side_slope": "2"})
    panel = hillside.get("state")["review"]
    assert "600 by 400 ft" in panel
    assert reverse("cases:explain", args=[hillside.pk]) + "?about=size%20of%20pit" in panel


def test_a_typed_area_must_agree_too(client, hillside):
    assert "The new barn is drawn" in answer(client, hillside, "structures/1", {"structures.1.area_sqft": "100"})


def test_placing_a_structure_at_another_size_carries_its_typed_size_along(hillside):
    basin = {"length_ft": "600", "width_ft": "400", "depth_ft": "10"}
    change(hillside, ("structures", 3), {"id": "pond", "kind": "waste_storage", "status": "new", "shape": basin})
    assert "follows the outline" in hillside.send("place", id="pond", size="300 x 200")["message"]
    assert hillside.data["structures"][3]["shape"] == {"length_ft": "300", "width_ft": "200", "depth_ft": "10"}


def test_with_no_neighbor_known_any_move_puts_the_odor_score_in_question(new_case, map_of):
    given = {"odor": {"spreadsheet_score": "640"}, "herd": {"dairy_cow": "800"}}
    page = map_of(new_case(**application([NEW_PIT], {"pit": MIDDLE}) | given))
    assert (
        "before the distance from the pit to the property line"
        in page.send("move", id="pit", feet=40, towards="N")["message"]
    )


def test_a_pit_under_the_whole_barn_moves_with_it(new_case, map_of):
    typed = {"status": "new", "distances_ft": {"private_well": "150"}}
    barn, under = {"id": "new barn", "kind": "housing"}, {"id": "new barn pit", "kind": "waste_storage"}
    page = map_of(new_case(**application([barn | typed, under | typed], {"new barn": MIDDLE})))
    page.send("move", id="new barn", feet=90, towards="N")
    assert [each["distances_ft"] for each in page.data["structures"]] == [{"private_well": "60"}] * 2


def test_a_move_shortens_the_distance_to_karst_and_the_distance_that_was_checked(hillside):
    change(hillside, (*PIT, "ground"), {"upslope_of_karst_ft": "320"})
    change(hillside, ("site", "private_wells", "complete"), None)
    change(hillside, ("site", "private_wells", "complete_to_ft"), "110")
    hillside.send("move", id="pit", feet=71, towards="E")
    assert pit(hillside)["ground"] == {"upslope_of_karst_ft": "249"}
    assert hillside.data["site"]["private_wells"]["complete_to_ft"] == "39"
