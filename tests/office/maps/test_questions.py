"""A change on the map that would clear a farm on somebody's word alone is asked about first."""

import pytest
from shapely import box, points

from barnsite.office.maps.geometry import place_text
from barnsite.office.maps.survey import survey_of
from tests.maps.support import AROUND, BARN, HOME, MIDDLE, PIT, VERNON, application, forty, layer, parcel, placed
from tests.office.maps.test_editing import failures, review_of
from tools.layer_files import write_layer

NEAR_THE_LINE = box(600, 980, 700, 1080)
"""It is 240 ft from the north line, where ATCP 51.12(2) requires 350 ft."""
SETBACK = ("pit", "ATCP 51.12(2)")
JOINED = [HOME, parcel("0020", "ACME DAIRY", forty(north=1)), *AROUND[1:]]
MARSH, OTHER_MARSH = (MIDDLE.buffer(50), {"name": "Marsh"}), (box(50, 50, 90, 90), {"name": "Slough"})


@pytest.fixture
def office_gets(client, upload, tmp_path):
    def send(role, features):
        client.post(upload(role, write_layer(tmp_path / f"{role}.gpkg", placed(features), VERNON)).url, {"": ""})

    return send


def corners(shape):
    ((outline, _),) = placed([(shape, {})])
    return "; ".join(place_text(point, VERNON) for point in points(outline.exterior.coords[:-1]))


def test_parcels_that_drop_a_failing_line_need_a_reason(new_case, map_of, office_gets):
    page = map_of(new_case(**application([PIT], {"pit": NEAR_THE_LINE})))
    office_gets("parcels", JOINED)
    assert "240 ft" in page.question("update_layers")
    page.question("update_layers", affirmed="yes", reason=" ")
    assert SETBACK in failures(page)
    page.affirm("update_layers")
    assert SETBACK not in failures(page)
    assert page.case.latest.note.endswith("The county surveyed it")


def test_so_do_parcels_that_drop_a_line_whose_finding_is_still_open(new_case, map_of, office_gets):
    page = map_of(new_case(**application([PIT | {"status": "altered"}], {"pit": NEAR_THE_LINE})))
    assert SETBACK not in failures(page)
    office_gets("parcels", JOINED)
    assert "The pit is 240 ft from a property line." in page.question("update_layers")


@pytest.mark.parametrize(("outline", "parcels"), [(NEAR_THE_LINE, [HOME, *AROUND]), (MIDDLE, JOINED)])
def test_parcels_that_change_no_finding_are_simply_taken(new_case, map_of, office_gets, outline, parcels):
    page = map_of(new_case(**application([PIT], {"pit": outline})))
    office_gets("parcels", parcels)
    page.send("update_layers")
    assert "file" in page.data["site"]["parcels"]


@pytest.mark.parametrize("role", ["floodplains", "wetlands"])
def test_wet_ground_that_goes_is_asked_about_though_another_doubt_stays(new_case, map_of, office_gets, role):
    page = map_of(
        new_case(**application([BARN], {"barn": MIDDLE}, floodplains=layer([MARSH]), wetlands=layer([MARSH])))
    )
    office_gets(role, [OTHER_MARSH])
    asked = page.question("update_layers")
    assert (f"in a mapped {role[:-1]}" in asked, asked.count("<li>")) == (True, 1)


def test_wet_ground_that_stays_is_not(new_case, map_of, office_gets):
    page = map_of(new_case(**application([BARN], {"barn": MIDDLE}, wetlands=layer([MARSH, OTHER_MARSH]))))
    office_gets("wetlands", [(MIDDLE, {"name": "Wetland 7"})])
    page.send("update_layers")
    assert any(each.doubt and each.doubt.id == "wetland at barn" for each in review_of(page).findings)


@pytest.fixture
def altered(new_case, map_of):
    pit = PIT | {"status": "altered", "built_on": "2001"}
    return lambda **facts: map_of(new_case(**application([pit | facts], {"pit": NEAR_THE_LINE})))


def test_an_outline_is_kept_only_on_the_word_that_it_holds_no_work(altered):
    page = altered()
    assert "as it stands today" in page.question("keep_outline", id="pit")
    assert "as it stands today" in page.question("keep_outline", id="pit", points=corners(NEAR_THE_LINE))
    page.affirm("keep_outline", id="pit")
    assert "pit" in survey_of(page.data).site.previous_footprints


def test_the_outline_before_can_be_drawn_after_the_work(altered):
    page = altered()
    assert "shares no ground" in page.refused("keep_outline", id="pit", points=corners(MIDDLE))[1]
    page.send("keep_outline", id="pit", points=corners(box(600, 980, 700, 1030)))
    assert SETBACK in failures(page)  # ATCP 51.12(2)(b) allows no expansion toward the line


@pytest.mark.parametrize(("area", "status"), [("8990", 422), ("9010", 200), ("20000", 200)])
def test_an_outline_is_not_kept_against_a_smaller_earlier_area(altered, area, status):
    altered(previous_area_sqft=area).affirm("keep_outline", answered=status, id="pit")
