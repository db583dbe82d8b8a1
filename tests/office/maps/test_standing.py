"""An edit of an existing structure waits to be called a correction or planned work (ATCP 51.12(1)(d) and (2)(b))."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from shapely import box
from shapely.geometry import shape

from barnsite.geo.systems import LONGITUDE_LATITUDE, reproject
from barnsite.office.cases.revisions import assess_application
from barnsite.office.maps.survey import survey_of
from tests.maps.support import PIT, VERNON, application, dxf, layer, polyline
from tests.office.maps.test_editing import change, failures
from tests.office.maps.test_typed_facts import answer

BASIN = {"length_ft": "300", "width_ft": "200", "depth_ft": "14", "side_slope": "2"}
OLD_PIT = PIT | {"status": "existing", "built_on": "2001", "open": True, "shape": BASIN}
OUTLINE = box(620, 550, 920, 750)
"""It is 400 ft from the east line."""
SETBACK = ("pit", "ATCP 51.12(2)")


def is_asked(page):
    needs = assess_application(page.data).review.findings
    return any(need.key == "structures.pit.before_edit" for finding in needs for need in finding.needs)


def pit(page):
    return page.data["structures"][0]


@pytest.fixture
def drawn(new_case, map_of):
    return map_of(new_case(**application([OLD_PIT], {"pit": OUTLINE})))


@pytest.fixture
def typed(new_case, map_of):
    return map_of(new_case(structures=[OLD_PIT | {"distances_ft": {"property_line": "400", "road": "none"}}]))


@pytest.mark.parametrize(
    ("edit", "fields"),
    [("shape", {"size": "500 x 200"}), ("move", {"feet": 80, "towards": "E"}), ("turn", {"clockwise": 30})],
)
def test_an_edit_is_asked_about_until_it_is_called_a_correction(drawn, edit, fields):
    assert "Is the change to the pit a correction" in drawn.send(edit, id="pit", **fields)["tools"]
    assert is_asked(drawn)
    drawn.send("account_for_edit", id="pit", answer="correction")
    assert (is_asked(drawn), pit(drawn)["status"], SETBACK in failures(drawn)) == (False, "existing", False)


def test_planned_work_is_compared_with_the_first_outline(drawn):
    drawn.send("shape", id="pit", size="480 x 200")
    drawn.send("shape", id="pit", size="460 x 200")
    drawn.send("account_for_edit", id="pit", answer="planned")
    assert round(survey_of(drawn.data).site.previous_footprints["pit"].area, -2) == 60_000
    assert (is_asked(drawn), pit(drawn)["status"], SETBACK in failures(drawn)) == (False, "altered", True)


def test_what_is_planned_on_other_ground_is_new(drawn):
    drawn.send("move", id="pit", feet=250, towards="N")
    drawn.send("account_for_edit", id="pit", answer="planned")
    assert (pit(drawn)["status"], SETBACK in failures(drawn)) == ("new", True)


def test_an_edit_that_is_taken_back_is_not_asked_about(drawn):
    drawn.send("shape", id="pit", size="500 x 200")
    drawn.send("shape", id="pit", size="300 x 200")
    assert "before_edit" not in pit(drawn)


def test_another_site_plan_is_an_edit(client, drawn, tmp_path):
    plan = dxf(tmp_path / "plan.dxf", polyline("pit", box(620, 550, 1000, 750)))
    upload = {"upload": SimpleUploadedFile("plan.dxf", plan.read_bytes()), "crs": VERNON}
    client.post(f"/maps/upload/?case={drawn.pk}&role=structures", upload)
    assert is_asked(drawn)


def test_a_move_keeps_what_the_drawing_said(drawn):
    change(drawn, ("site", "structures"), layer([(OUTLINE, {"id": "pit", "status": "P"})]))
    assert "status: P" in drawn.send("move", id="pit", feet=1, towards="W")["review"]


def test_a_size_that_is_cleared_and_typed_again_is_asked_about(client, typed):
    for length in ("", "5", "500"):
        page = answer(client, typed, "storage", {"structures.0.shape.length_ft": length})
    assert "Is the change to the pit a correction" in page
    typed.send("account_for_edit", id="pit", answer="planned")
    assert (pit(typed)["status"], pit(typed)["previous_area_sqft"]) == ("altered", "60000")
    assert pit(typed)["previous_distances_ft"]["property_line"] == "400"
    assert pit(typed)["distances_ft"] == {"road": "none"}


def test_a_deeper_pit_keeps_its_outline(client, drawn):
    answer(client, drawn, "storage", {"structures.0.shape.depth_ft": "18"})
    drawn.send("account_for_edit", id="pit", answer="planned")
    assert (pit(drawn)["status"], "pit" in survey_of(drawn.data).site.previous_footprints) == ("altered", True)


def test_a_size_that_is_first_typed_or_written_another_way_is_no_edit(client, typed):
    change(typed, ("structures", 0, "shape", "width_ft"), None)
    for width in ("2", "20", "200", "200 ft", "200.0"):
        answer(client, typed, "storage", {"structures.0.shape.width_ft": width})
    assert not is_asked(typed)


def test_a_shorter_typed_distance_is_asked_about_and_a_longer_one_is_not(client, typed):
    for feet in ("", "4", "45", "450"):
        answer(client, typed, "structures/0", {"structures.0.distances_ft.property_line": feet})
    assert not is_asked(typed)
    answer(client, typed, "structures/0", {"structures.0.distances_ft.property_line": "300"})
    assert "farther from the property line" in typed.get("state")["tools"]
    typed.send("account_for_edit", id="pit", answer="planned")
    assert (pit(typed)["previous_distances_ft"]["property_line"], SETBACK in failures(typed)) == ("450", True)


def list_as(client, page, status):
    return answer(client, page, "structures/0", {"structures.0.status": status})


@pytest.mark.parametrize("status", ["altered", "new", "closing", ""])
def test_a_move_under_another_status_is_asked_about_on_the_return(client, drawn, status):
    list_as(client, drawn, status)
    drawn.send("move", id="pit", feet=80, towards="E")
    assert "Is the change to the pit a correction" in list_as(client, drawn, "existing")
    drawn.send("account_for_edit", id="pit", answer="planned")
    assert SETBACK in failures(drawn)
    list_as(client, drawn, "existing")
    assert (is_asked(drawn), SETBACK in failures(drawn)) == (False, True)


@pytest.mark.parametrize(
    ("step", "key", "figure", "asked"),
    [
        ("structures/0", "distances_ft.property_line", "399", True),
        ("structures/0", "distances_ft.property_line", "400", False),
        ("structures/0", "distances_ft.property_line", "401", False),
        ("storage", "shape.depth_ft", "18", True),
    ],
)
def test_so_is_a_figure_that_was_typed_meanwhile_even_under_another_name(client, typed, step, key, figure, asked):
    change(typed, ("structures", 0, "id"), "lagoon")
    list_as(client, typed, "altered")
    answer(client, typed, step, {f"structures.0.{key}": figure})
    change(typed, ("structures", 0, "id"), "pit")
    list_as(client, typed, "existing")
    assert is_asked(typed) is asked
    if asked:
        typed.send("account_for_edit", id="pit", answer="planned")
        list_as(client, typed, "existing")
        assert not is_asked(typed)


def test_a_structure_that_returns_as_it_was_is_not_asked_about(client, drawn):
    list_as(client, drawn, "new")
    list_as(client, drawn, "existing")
    assert "before_edit" not in pit(drawn)


def test_what_was_planned_on_other_ground_does_not_return_unasked(client, drawn):
    drawn.send("move", id="pit", feet=250, towards="N")
    drawn.send("account_for_edit", id="pit", answer="planned")
    list_as(client, drawn, "existing")
    assert is_asked(drawn)
    drawn.send("account_for_edit", id="pit", answer="correction")
    assert not is_asked(drawn)


def test_an_outline_that_was_kept_after_the_work_gives_way_to_the_true_one(drawn):
    drawn.send("shape", id="pit", size="480 x 200")
    change(drawn, ("structures", 0, "status"), "altered")
    drawn.affirm("keep_outline", id="pit")
    drawn.send("account_for_edit", id="pit", answer="planned")
    assert SETBACK in failures(drawn)


def redraw(page, name, outline, status="existing"):
    page.send("remove", id="pit")
    page.send("add", id=name, kind="waste_storage", status=status, points=typed_corners(outline))
    return "before_edit" in pit(page)


def typed_corners(outline):
    drawn = shape(layer([(outline, {})])["geojson"]["features"][0]["geometry"])
    ring = reproject(drawn, VERNON, LONGITUDE_LATITUDE).exterior.coords
    return "; ".join(f"{latitude:.9f}, {longitude:.9f}" for longitude, latitude in ring[:-1])


@pytest.mark.parametrize(
    ("name", "outline", "status", "expected"),
    [
        ("pit", box(620, 550, 1100, 750), "existing", True),
        ("pond", box(620, 550, 1100, 750), "existing", True),
        ("pit", box(620, 850, 920, 1050), "existing", True),
        ("pond", box(620, 850, 920, 1050), "existing", False),
        ("pond", OUTLINE, "existing", False),
        ("pit", box(620, 550, 1100, 750), "new", False),
    ],
)
def test_one_that_is_removed_and_drawn_again_is_asked_about(drawn, name, outline, status, expected):
    assert redraw(drawn, name, outline, status) is expected


def test_planned_work_is_compared_with_what_was_removed(drawn):
    redraw(drawn, "pit", box(620, 550, 1100, 750))
    drawn.send("account_for_edit", id="pit", answer="planned")
    assert round(survey_of(drawn.data).site.previous_footprints["pit"].area, -2) == 60_000
    assert (pit(drawn)["status"], SETBACK in failures(drawn)) == ("altered", True)


def test_a_removal_that_is_taken_back_is_not_asked_about(drawn):
    drawn.send("remove", id="pit")
    drawn.send("restore", revision=1)
    assert not is_asked(drawn)


@pytest.mark.parametrize(("name", "corner"), [("shed", 300), ("shed", 120), ("hut", 120)])
@pytest.mark.parametrize("events", [None, [{"type": "received", "date": "2026-03-02"}]])
def test_one_that_was_added_by_mistake_and_undone_is_forgotten(drawn, name, corner, events):
    shed = {"kind": "housing", "status": "existing"}
    change(drawn, ("events",), events)
    change(drawn, ("odor",), {"spreadsheet_score": "640"})
    before = drawn.case.number
    drawn.send("add", id="shed", points=typed_corners(box(100, 100, 150, 150)), **shed)
    drawn.send("restore", revision=before)
    drawn.send("add", id=name, points=typed_corners(box(corner, corner, corner + 60, corner + 40)), **shed)
    assert "before_edit" not in drawn.data["structures"][-1]


def test_a_removal_that_is_undone_and_redone_still_counts(drawn):
    drawn.send("remove", id="pit")
    drawn.send("restore", revision=1)
    assert redraw(drawn, "pit", box(620, 550, 1100, 750))
