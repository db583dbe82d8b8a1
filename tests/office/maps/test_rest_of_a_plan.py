"""An edit changes only the edited structure. All else that a site plan shows stays in the review."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from shapely import LineString, Point, box

from barnsite.files.layers import layer as layers
from barnsite.office.cases.models import Case
from barnsite.office.cases.revisions import assess_application, save_revision
from barnsite.office.maps.survey import survey_of
from barnsite.office.paths import with_value
from tests.maps.support import (
    BARN,
    CORNER,
    VERNON,
    account_of,
    application,
    barn_at,
    dxf,
    layer,
    named,
    parcel,
    parcels,
    placed,
    polyline,
    refusal,
    text,
)
from tools.layer_files import write_layer

THE_BARN, HUTCH = box(600, 600, 700, 700), box(600, 300, 640, 340)
SHED = box(900, 900, 1100, 1100)
BESIDES = {"heifer shed": SHED, "W1": Point(750, 650), "Property line": LineString([(520, 0), (520, 1320)])}
DOUBTS = {"unlisted outlines", "unlisted marks", "property line on the drawing"}
EDITS = {
    "move": {"id": "barn", "feet": 1, "towards": "N"},
    "turn": {"id": "barn", "clockwise": 5},
    "shape": {"id": "barn", "size": "110 x 100 ft"},
    "add": {"id": "parlor", "kind": "housing", "status": "new", "size": "40 x 30 ft"},
    "remove": {"id": "hutch"},
    "keep_outline": {"id": "barn", "affirmed": "yes"},
}


def review(page):
    assessment = assess_application(page.data)
    assert not assessment.problems
    return assessment.review


def doubts(page):
    return {
        f.doubt.id: f.doubt.found.partition(", with")[0] for f in review(page).findings if f.doubt and not f.settled
    }


def change(page, path, value):
    save_revision(page.case, page.case.number, with_value(page.data, path, value), note="Changed")


def west_edge(page, id_):
    return round(survey_of(page.data).footprints[id_].bounds[0] - CORNER[0])


@pytest.fixture
def planned(client, new_case, map_of, tmp_path):
    """A farm with a barn and a hutch, whose uploaded plan shows more."""

    def upload(besides=BESIDES, ending="dxf", entities=(), barn=THE_BARN):
        drawn = {"barn": barn, "hutch": HUTCH}
        page = map_of(new_case(**application([BARN, BARN | {"id": "hutch"}], drawn)))
        path, shapes = tmp_path / f"plan.{ending}", drawn | besides
        if entities:
            dxf(path, *(polyline(*each) for each in shapes.items()), *entities)
        else:
            write_layer(path, placed([(shape, {"name": name}) for name, shape in shapes.items()]), VERNON)
        sent = {"upload": SimpleUploadedFile(path.name, path.read_bytes()), "crs": VERNON * (ending == "dxf")}
        assert client.post(f"/maps/upload/?case={page.pk}&role=structures", sent).status_code == 302
        return page

    return upload


@pytest.mark.parametrize("ending", ["dxf", "kml", "geojson"])
def test_no_edit_settles_a_doubt(planned, ending):
    page = planned(ending=ending)
    before = doubts(page)
    assert before.keys() == DOUBTS
    for edit, fields in EDITS.items():
        assert "heifer shed" in page.send(edit, **fields)["review"]
        assert doubts(page) == before, edit
    assert survey_of(page.data).footprints.keys() == {"barn", "parlor"}
    account = account_of(review(page), "structures")
    assert (account.given, account.used, sum(each.count for each in account.left_out)) == (5, 0, 5)
    assert not any(each.could_matter for each in account.left_out)


def test_a_drawing_that_is_written_in_the_application_is_kept_too(new_case, map_of):
    page = map_of(new_case(**application([BARN], {"barn": THE_BARN} | BESIDES)))
    page.send("move", **EDITS["move"])
    assert doubts(page).keys() == DOUBTS


def test_an_outline_that_may_be_a_part_of_a_structure_still_blocks(planned):
    page = planned({"barn 2": SHED})
    page.send("move", **EDITS["move"])
    assert [each.what for each in account_of(review(page), "structures").left_out if each.could_matter] == ['"barn 2"']


def test_a_move_towards_a_line_raises_a_doubt(planned):
    page = planned({"BNDY": LineString([(100, 0), (100, 1320)])})
    assert not doubts(page)
    page.send("move", id="barn", feet=450, towards="W")
    assert doubts(page).keys() == {"lines on the drawing"}


@pytest.mark.parametrize("feet", [300, 495])
def test_a_structure_that_is_set_down_on_something_does_not_hide_it(planned, feet):
    page = planned({"heifer shed": box(800, 800, 1200, 1200), "W1": Point(862, 862)})
    page.send("move", id="barn", feet=feet, towards="NE")
    assert doubts(page).keys() == {"unlisted outlines", "unlisted marks"}


def test_a_structures_caption_is_no_doubt_once_it_has_moved_away(planned):
    page = planned({}, entities=[text("0", "Freestall barn", 650, 720)])
    page.send("move", id="barn", feet=400, towards="E")
    assert not doubts(page)


def test_an_explanation_stays_attached(planned):
    page = planned()
    found = [f.doubt for f in review(page).findings if f.doubt]
    change(page, ("explanations",), [{"about": d.id, "figures": d.figures, "text": "Seen."} for d in found])
    page.send("move", **EDITS["move"])
    assert {f.doubt.id for f in review(page).findings if f.doubt and f.doubt.explanation} == DOUBTS


def test_a_move_is_undone_and_travels_in_an_archive(planned, client, map_of):
    page = planned()
    before, number = doubts(page), page.case.number
    page.send("move", id="barn", feet=10, towards="E")
    page.send("remove", id="hutch")
    archive = b"".join(client.get(f"/cases/{page.pk}/application.zip").streaming_content)
    client.post("/cases/import/", {"files": [SimpleUploadedFile("farm.zip", archive)]})
    copy = map_of(Case.objects.exclude(pk=page.pk).get())
    assert (doubts(copy), west_edge(copy, "barn")) == (before, 610)
    page.send("restore", revision=number)
    assert (doubts(page), west_edge(page, "barn"), west_edge(page, "hutch")) == (before, 600, 600)


def test_a_move_does_not_read_the_plan_again(planned, monkeypatch):
    page = planned()
    page.get("state")
    monkeypatch.setattr(layers, "open_dataset", None)
    for _ in range(2):
        page.send("move", **EDITS["move"])


def test_a_fix_moves_only_its_structure(planned):
    page = planned({"heifer shed": SHED}, barn=box(50, 600, 150, 700))
    page.send("best_fixes")
    assert (doubts(page).keys(), west_edge(page, "barn") >= 100) == ({"unlisted outlines"}, True)


def test_a_structure_that_the_plan_draws_is_added_where_it_is_drawn(planned):
    page = planned()
    page.send("add", **EDITS["add"] | {"id": "heifer shed"})
    assert (west_edge(page, "heifer shed"), doubts(page).keys()) == (900, DOUBTS - {"unlisted outlines"})
    page.send("add", **EDITS["add"] | {"id": "W1"})
    assert "W1" in survey_of(page.data).footprints


def test_a_structure_is_renamed_and_removed_in_the_forms(planned, client):
    page = planned()
    before = doubts(page)
    page.send("move", id="barn", feet=10, towards="E")
    page.send("add", **EDITS["add"])
    for position, name in [(0, "freestall"), (1, "barn"), (2, "nursery"), (0, "main")]:
        client.post(f"/cases/{page.pk}/structures/{position}/rename/", {"name": name, "base": page.case.number})
    assert survey_of(page.data).footprints.keys() == {"main", "barn", "nursery"}
    assert (west_edge(page, "main"), west_edge(page, "barn"), doubts(page)) == (610, 600, before)
    client.post(f"/cases/{page.pk}/structures/2/remove/", {"base": page.case.number})
    page.send("remove", id="main")
    assert (survey_of(page.data).footprints.keys(), west_edge(page, "barn")) == ({"barn"}, 600)
    assert doubts(page)["unlisted outlines"] == before["unlisted outlines"]


def test_keeping_an_outline_keeps_the_other_earlier_ones(new_case, map_of):
    earlier = layer(named(freestall=HUTCH))
    structures = [BARN | {"status": "altered"}, BARN | {"id": "hutch", "status": "existing"}]
    page = map_of(new_case(**application(structures, {"barn": THE_BARN, "hutch": HUTCH}, previous_structures=earlier)))
    page.affirm("keep_outline", id="barn")
    page.send("move", id="hutch", feet=100, towards="E")
    page.send("account_for_edit", id="hutch", answer="correction")
    left_out = account_of(review(page), "previous_structures").left_out
    assert [each.what for each in left_out if each.could_matter] == ['"freestall"']
    assert survey_of(page.data).site.previous_footprints.keys() == {"barn"}


def test_a_long_move_looks_at_the_folders_that_were_not_picked_there(new_case, map_of):
    far = [(THE_BARN, {"id": "barn", "kind": "building"}), (Point(4000, 650), {"id": "W1", "kind": "other"})]
    land = parcels(parcel("0010", "ACME DAIRY", box(0, 0, 5280, 1320)))
    page = map_of(new_case(**application([BARN], {}, structures=layer(far, only={"kind": "building"}), parcels=land)))
    assert not doubts(page)
    page.send("move", id="barn", feet=3250, towards="E")
    assert doubts(page).keys() == {"unlisted marks"}


@pytest.mark.parametrize("drawn", [named(shed=SHED), named(barn=Point(650, 650)), [(SHED, {"id": ""})]])
def test_a_redrawn_outline_that_is_no_structures_is_refused(drawn):
    plan = layer(named(barn=THE_BARN), redrawn=layer(drawn)["geojson"])
    assert "site.structures" in refusal(barn_at, structures=plan)
