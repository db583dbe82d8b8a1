import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from shapely import box
from shapely.affinity import translate

from barnsite.core.facts import known_or
from barnsite.office.cases.models import Case
from barnsite.office.maps.edits import revised_plans
from barnsite.office.maps.layers import uploads
from barnsite.office.maps.survey import survey_of
from tests.maps.support import BARN, MIDDLE, PIT, VERNON, application, dxf, layer, named, polyline, text
from tests.office.maps.test_editing import change
from tests.office.maps.test_questions import corners
from tools.layer_files import write_layer

TOP_AND_TOE = (polyline("TOE", MIDDLE), polyline("TOP", box(500, 500, 800, 800)), text("0", "pit", 650, 650))
TWO_PARTS = (polyline("BARN", box(200, 200, 300, 300)), polyline("BARN", box(320, 200, 340, 210)))


def areas(page):
    return {id_: round(shape.area) for id_, shape in survey_of(page.data).footprints.items()}


@pytest.fixture
def farm(new_case, map_of):
    return map_of(new_case(**application([PIT, BARN], {"pit": box(400, 400, 450, 450), "barn": MIDDLE})))


@pytest.fixture
def upload_plan(client, farm, tmp_path):
    def send(*entities, crs=VERNON):
        file = SimpleUploadedFile("plan.dxf", dxf(tmp_path / "plan.dxf", *entities).read_bytes())
        return client.post(f"/maps/upload/?case={farm.pk}&role=structures", {"upload": file, "crs": crs}, follow=True)

    return send


def test_a_plans_questions_are_answered_one_by_one_and_an_answer_can_be_changed(farm, upload_plan, monkeypatch):
    monkeypatch.setattr(uploads, "INDEXED_FROM", 2)
    page = upload_plan(*TOP_AND_TOE, *TWO_PARTS).text
    assert ("stands inside 2 outlines" in page, "outline_sqft" in page) == (True, False)
    review = farm.send("choose_outline", layer="structures", id="pit", area="10000.0")["review"]
    assert ("stands inside" in review, "2 separate outlines" in review) == (False, True)
    farm.send("choose_outline", layer="structures", id="barn", area="10200.0")
    assert areas(farm) == {"pit": 10_000, "barn": 10_200}
    assert "To correct" not in farm.send("choose_outline", layer="structures", id="pit", area="90000.0")["review"]
    assert areas(farm) == {"pit": 90_000, "barn": 10_200}
    assert farm.refused("choose_outline", layer="structures", id="pit", area="5")[1] == "Choose one."


def test_an_answered_structure_can_be_moved_and_another_removed(farm, upload_plan):
    upload_plan(*TOP_AND_TOE, TWO_PARTS[0])
    farm.send("choose_outline", layer="structures", id="pit", area="90000.0")
    farm.send("remove", id="barn")
    farm.send("move", id="pit", feet=5, towards="N")
    assert areas(farm) == {"pit": 90_000}


@pytest.mark.parametrize(
    ("entities", "crs", "words"),
    [
        (TOP_AND_TOE, "", "does not say what coordinate system"),
        ([polyline("SHED", MIDDLE)], VERNON, "none of the application&#x27;s structures by name. It shows &quot;SHED"),
        ([polyline("PIT", box(200, 1500, 300, 1600))], VERNON, "off the farm&#x27;s land"),
    ],
)
def test_a_plan_that_cannot_be_used_changes_nothing(farm, upload_plan, entities, crs, words):
    assert words in upload_plan(*entities, crs=crs).text
    assert farm.case.number == 1


def test_an_application_whose_plan_asks_a_question_is_imported_to_be_answered(client, map_of, tmp_path):
    data = application([PIT], {}, structures={"file": "plan.dxf", "crs": VERNON})
    files = {"farm.yaml": json.dumps(data).encode(), "plan.dxf": dxf(tmp_path / "p.dxf", *TOP_AND_TOE).read_bytes()}
    client.post("/cases/import/", {"files": [SimpleUploadedFile(*each) for each in files.items()]})
    page = map_of(Case.objects.get())
    assert "To correct" in page.get("state")["review"]
    page.send("choose_outline", layer="structures", id="pit", area="90000.0")
    assert areas(page) == {"pit": 90_000}


def typed_of_the_pit(client, page, tmp_path, *entities, choosing=None, measured=()):
    file = SimpleUploadedFile("plan.dxf", dxf(tmp_path / "plan.dxf", *entities).read_bytes())
    client.post(f"/maps/upload/?case={page.pk}&role=structures", {"upload": file, "crs": VERNON, "measured": measured})
    if choosing:
        page.send("choose_outline", layer="structures", id="pit", area=choosing)
    return typed_of(page)


def typed_of(page, id_="pit"):
    pit = survey_of(page.data).structures[id_]
    well = known_or(pit.distances_ft.private_well, None)
    return getattr(well, "least", well), known_or(pit.volume_cuft, None)


@pytest.mark.parametrize(
    ("entities", "choosing", "typed"),
    [
        ([polyline("pit", MIDDLE)], None, (260, 90_000)),
        ([polyline("pit", translate(MIDDLE, 0, 14.5))], None, (245, 90_000)),
        ([polyline("pit", translate(MIDDLE, 0, 300))], None, (0, 90_000)),
        ([polyline("pit", MIDDLE.buffer(-10))], None, (260, None)),
        ([polyline("pit", box(600, 600, 699.5, 700))], None, (260, 90_000)),
        ([polyline("lagoon", MIDDLE), TWO_PARTS[0]], None, (260, 90_000)),
        ([TWO_PARTS[0]], None, (260, 90_000)),
        ([polyline("lagoon", translate(MIDDLE, 0, 14.5)), TWO_PARTS[0]], None, (None, None)),
        ([polyline("TOP", translate(MIDDLE, 0, 14.5)), *TOP_AND_TOE[1:]], "10000.0", (245, 90_000)),
    ],
)
def test_what_was_typed_follows_a_revised_plan(client, new_case, map_of, tmp_path, entities, choosing, typed):
    pit = PIT | {"distances_ft": {"private_well": 260}, "volume_cuft": 90_000}
    page = map_of(new_case(**application([pit, BARN], {"pit": MIDDLE, "barn": box(200, 200, 300, 300)})))
    assert typed_of_the_pit(client, page, tmp_path, *entities, choosing=choosing) == typed


@pytest.mark.parametrize(("status", "feet", "is_asked"), [("new", 245, False), ("existing", 245, True)])
def test_clearing_the_map_does_not_forget_an_outline(client, new_case, map_of, tmp_path, status, feet, is_asked):
    pit = PIT | {"status": status, "distances_ft": {"private_well": 260}}
    page = map_of(new_case(**application([pit], {"pit": MIDDLE})))
    page.send("clear")
    assert typed_of_the_pit(client, page, tmp_path, polyline("pit", translate(MIDDLE, 0, 14.5)))[0] == feet
    assert ("before_edit" in page.data["structures"][0]) is is_asked


def test_nor_does_renaming_the_structure_afterwards(client, new_case, map_of, tmp_path):
    page = map_of(
        new_case(**application([PIT | {"id": "pond", "distances_ft": {"private_well": 260}}], {"pond": MIDDLE}))
    )
    page.send("clear")
    change(page, ("structures", 0, "id"), "pit")
    assert typed_of_the_pit(client, page, tmp_path, polyline("pit", translate(MIDDLE, 0, 14.5)))[0] == 245


def test_work_that_only_an_earlier_outline_shows_is_asked_about_once_the_map_is_cleared(new_case, map_of):
    earlier = layer(named(barn=MIDDLE.buffer(-10)))
    page = map_of(
        new_case(**application([BARN | {"status": "existing"}], {"barn": MIDDLE}, previous_structures=earlier))
    )
    page.send("clear")
    assert survey_of(page.data).structures["barn"].is_edit_in_question


NEARER = translate(MIDDLE, 0, 14.5)


@pytest.fixture
def surveyed(new_case, map_of):
    """Its pit is typed as 260 ft from a well, where 250 ft is required."""
    pit = PIT | {"distances_ft": {"private_well": 260}}
    return map_of(new_case(**application([pit, BARN], {"pit": MIDDLE, "barn": box(200, 200, 300, 300)})))


@pytest.fixture
def omitted(client, surveyed, tmp_path):
    """Its revised plan shows only the barn."""
    assert typed_of_the_pit(client, surveyed, tmp_path, TWO_PARTS[0])[0] == 260
    return surveyed


def rename(client, page, name):
    client.post(f"/cases/{page.pk}/structures/0/rename/", {"name": name, "base": page.case.number})


def test_the_distances_of_an_omitted_structure_follow_the_outline_that_a_new_name_gives_it(client, surveyed, tmp_path):
    for entities in ([polyline("pit", MIDDLE)], []):
        typed_of_the_pit(
            client, surveyed, tmp_path, *entities, polyline("lagoon", translate(MIDDLE, 0, 110)), TWO_PARTS[0]
        )
    for name, feet in (("pond", 260), ("lagoon", 150), ("pit", 150)):
        rename(client, surveyed, name)
        assert typed_of(surveyed, name)[0] == feet


def test_but_not_those_that_were_typed_again_for_the_plan(client, omitted, tmp_path):
    assert typed_of_the_pit(client, omitted, tmp_path, polyline("lagoon", NEARER), TWO_PARTS[0])[0] is None
    change(omitted, ("structures", 0, "distances_ft"), {"private_well": 255})
    rename(client, omitted, "lagoon")
    assert typed_of(omitted, "lagoon")[0] == 255


@pytest.mark.parametrize(("outline", "feet"), [(MIDDLE, 260), (NEARER, 245)])
def test_they_follow_a_later_plan(client, omitted, tmp_path, outline, feet):
    assert typed_of_the_pit(client, omitted, tmp_path, polyline("pit", outline), TWO_PARTS[0])[0] == feet


def test_and_an_outline_that_is_placed_after_many_other_moves(omitted, monkeypatch):
    monkeypatch.setattr(revised_plans, "_MOST_DRAWINGS", 2)
    for _ in range(4):
        omitted.send("move", id="barn", feet=1, towards="N")
    omitted.send("place", id="pit", points=corners(NEARER))
    assert typed_of(omitted)[0] == 245


def test_they_are_asked_about_if_a_plan_is_cleared_before_it_is_read(client, surveyed, tmp_path):
    typed_of_the_pit(client, surveyed, tmp_path, *TOP_AND_TOE)
    assert "The pit: 260 ft to a private well" in surveyed.question("clear")
    surveyed.affirm("clear")
    assert typed_of(surveyed)[0] == 260


@pytest.mark.parametrize(("measured", "feet"), [(["pit"], 260), (["barn"], 245)])
@pytest.mark.parametrize(
    ("entities", "choosing"),
    [([polyline("pit", NEARER)], None), ([polyline("TOP", NEARER), *TOP_AND_TOE[1:]], "10000.0")],
)
def test_distances_that_were_measured_for_a_plan_are_kept_for_that_plan_alone(
    client, surveyed, tmp_path, entities, choosing, measured, feet
):
    page = surveyed
    assert "The pit: 260 ft to a private well" in client.get(f"/maps/upload/?case={page.pk}&role=structures").text
    assert typed_of_the_pit(client, page, tmp_path, *entities, choosing=choosing, measured=measured)[0] == feet
    assert typed_of_the_pit(client, page, tmp_path, polyline("pit", translate(NEARER, 0, 20)))[0] == feet - 20


@pytest.mark.parametrize(
    ("typed", "expected"), [(355, "fails"), (364, "fails"), (365, "meets"), (366, "meets"), (None, "meets")]
)
def test_a_survey_that_is_shorter_than_the_map_outlasts_a_revised_plan(client, hillside, tmp_path, typed, expected):
    """The pit is drawn 380 ft from the line and comes 15 ft nearer. ATCP 51.12(2) asks for 350 ft."""
    survey = survey_of(hillside.data)
    gap = survey.holding.shape.boundary.distance(survey.footprints["pit"])
    hillside.send("move", id="pit", feet=f"{380 - gap:.2f}", towards="S")
    change(hillside, ("structures", 2, "distances_ft"), typed and {"property_line": typed})
    outcomes = outcomes_after_a_plan(client, hillside, tmp_path, 0, 15)
    assert outcomes["ATCP 51.12(2)"] == expected


def test_a_well_that_the_layer_lacks_outlasts_a_revised_plan(client, hillside, tmp_path):
    change(hillside, ("structures", 2, "distances_ft"), {"private_well": 130})
    assert outcomes_after_a_plan(client, hillside, tmp_path, 0, -100)["ATCP 51.12(5)(b)"] == "fails"


def test_a_distance_that_the_map_bears_out_is_left_to_it(client, hillside, tmp_path):
    survey = survey_of(hillside.data)
    gap = survey.holding.shape.boundary.distance(survey.footprints["pit"])
    change(hillside, ("structures", 2, "distances_ft"), {"property_line": round(gap)})
    assert outcomes_after_a_plan(client, hillside, tmp_path, 0, -130)["ATCP 51.12(2)"] == "meets"


def outcomes_after_a_plan(client, page, tmp_path, east, north):
    survey = survey_of(page.data)
    outlines = survey.footprints | {"pit": translate(survey.footprints["pit"], east, north)}
    plan = write_layer(tmp_path / "plan.gpkg", [(it, {"id": id_}) for id_, it in outlines.items()], survey.system)
    file = SimpleUploadedFile("plan.gpkg", plan.read_bytes())
    client.post(f"/maps/upload/?case={page.pk}&role=structures", {"upload": file})
    after = survey_of(page.data)
    assert after.footprints["pit"].hausdorff_distance(outlines["pit"]) < 0.1
    findings = sorted(after.assessment.review.findings, key=lambda each: not each.outcome.ok)  # the worse one stays
    return {each.cite: each.outcome for each in findings if each.subject == "pit"}
