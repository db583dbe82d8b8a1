"""A farm's fields in the office: uploaded, drawn or taken from parcels, and flagged if another case claims them."""

import re

import pytest
import shapely
from django.core.files.uploadedfile import SimpleUploadedFile

from barnsite.geo.systems import LONGITUDE_LATITUDE, reproject
from barnsite.office import store
from barnsite.office.cases.models import Case
from barnsite.office.maps.models import layers_of
from barnsite.office.maps.survey import survey_of
from tests.office.maps.test_editing import review_of
from tests.office.pages import assert_no_raw_keys
from tools.layer_files import write_layer

SYSTEM = "EPSG:8112"
PARCEL = "099004670000"


def forty(east_ft=0, wide_ft=1320):
    """Forty acres, miles from every mapped well and water."""
    return shapely.box(700_000 + east_ft, 150_000, 700_000 + east_ft + wide_ft, 151_320)


def corners(shape):
    return "; ".join(f"{y:.8f}, {x:.8f}" for x, y in reproject(shape, SYSTEM, LONGITUDE_LATITUDE).exterior.coords[:-1])


def draw(page, name, shape):
    return page.send("draw_field", name=name, points=corners(shape))


def acres(page):
    """What may be spread at most, all year and in winter, as the panel gives it."""
    found = re.search(r"<b>([\d,.]+) acres</b> may take manure, and ([\d,.]+) in", page.get("state")["tools"])
    return found and found.groups()


@pytest.fixture
def upload(client, tmp_path):
    def send(page, role, *features, **more):
        file = write_layer(tmp_path / role / f"{role}.gpkg", features, SYSTEM)
        fields = {"role": role, "upload": SimpleUploadedFile(file.name, file.read_bytes())} | more
        return client.post("/maps/upload/" + (f"?case={page.pk}" if page else ""), fields)

    return send


def test_uploaded_fields_can_be_added_to_and_taken_from(hillside, upload, visit):
    assert_no_raw_keys(visit("/maps/upload/", case=hillside.pk))
    fields = (forty(), {"TRACT": "North"}), (forty(1320), {"TRACT": "South"})
    assert upload(hillside, "fields", *fields, id_field="TRACT").status_code == 302
    assert acres(hillside) == ("80", "80")
    state = draw(hillside, "East", forty(2640, 660))
    assert (acres(hillside), state["selected"]) == (("100", "100"), "fields|East")
    assert [each["properties"]["look"] for each in state["surroundings"]].count("spreadable") == 3
    assert_no_raw_keys(state["tools"])
    assert hillside.refused("draw_field", name="north", points=corners(forty()))[0] == "name"
    hillside.send("remove_field", field="North")
    assert acres(hillside) == ("60", "60")


def test_what_a_layer_says_against_a_field_outlasts_an_edit(hillside, upload):
    fields = [
        (forty(), {"name": "North", "SPREAD_AC": 10, "CONSENT": "yes"}),
        (forty(1320), {"name": "South", "SPREAD_AC": 40, "CONSENT": "no"}),
    ]
    upload(hillside, "fields", *fields)
    draw(hillside, "East", forty(2640))
    draw(hillside, "Far east", forty(3960))
    kept = survey_of(Case.objects.get(pk=hillside.pk).latest.data).site.cropland.fields
    assert [field.share_left for field in kept] == pytest.approx([0.25, 0, 1, 1], abs=0.001)
    assert kept[1].remark == "restriction: CONSENT: no"


def test_an_edit_does_not_shake_off_the_other_layers_of_the_fields_file(hillside, client, tmp_path):
    file = write_layer(tmp_path / "plan.gpkg", [(forty(), {"name": "North"})], SYSTEM, layer="fields")
    write_layer(file, [(forty(0, 660), {"name": "steep"})], SYSTEM, layer="no_spreading")
    sent = {"role": "fields", "upload": SimpleUploadedFile(file.name, file.read_bytes())}
    assert client.post(f"/maps/upload/?case={hillside.pk}", sent).status_code == 302
    assert "holds other layers too" in hillside.refused("draw_field", name="East", points=corners(forty(2640)))[1]


def test_removing_the_last_field_leaves_no_layer_of_fields(hillside):
    draw(hillside, "North", forty())
    hillside.send("remove_field", field="North")
    assert "fields" not in hillside.data["site"]


def test_a_layer_that_is_no_fields_is_refused_and_not_kept(hillside, upload):
    kept = set(store.folder().path.glob("*"))
    response = upload(hillside, "fields", (shapely.Point(700_000, 150_000), {"name": "North"}))
    assert (response.status_code, "no closed outline" in response.text) == (422, True)
    assert (hillside.case.number, set(store.folder().path.glob("*"))) == (1, kept)


def test_wetlands_and_restrictions_come_out_of_the_acres(hillside, upload, client):
    client.post(upload(None, "wetlands", (forty(0, 330), {"name": "Marsh"}), county="Vernon").url, {"complete": "yes"})
    assert "wetlands" in layers_of("Vernon")
    draw(hillside, "North", forty())
    assert acres(hillside) == ("30", "30")
    upload(hillside, "restrictions", (forty(990, 330), {"name": "A"}), name="Steep slopes", winter_only="yes")
    assert acres(hillside) == ("30", "20")
    hillside.send("remove_field_layer", key="restrictions", position=0)
    assert acres(hillside) == ("30", "30")


def test_the_acres_are_an_upper_bound_until_the_map_is_vouched_for(hillside):
    assert "At most <b>" in draw(hillside, "North", forty())["tools"]
    for role in ("wetlands", "conduits"):
        hillside.send("vouch", role=role, sure="yes")
    assert "At most <b>" not in hillside.send("answer_for_fields", question="far_fields_checked", sure="yes")["tools"]
    assert float(review_of(hillside).figures["spreadable_acres"]) == pytest.approx(40, abs=0.01)
    assert "At most <b>" in draw(hillside, "South", forty(1320))["tools"]


def test_a_parcel_is_taken_as_a_field(hillside):
    assert "Take it as a field" in hillside.get("state", selected=f"parcels|{PARCEL}")["tools"]
    assert "The whole parcels are all cropland" in hillside.send("field_from_parcel", parcel=PARCEL)["tools"]
    assert "has no parcel" in hillside.refused("field_from_parcel", parcel="12345")[1]
    hillside.send("remove_field", field=PARCEL)
    assert acres(hillside) is None


@pytest.mark.parametrize(
    ("overlap_ft", "flag"), [(660, "also claims 20 acres of North"), (31, "also claims"), (29, "")]
)
def test_ground_that_another_case_claims_is_flagged_on_both_maps(hillside, new_case, map_of, overlap_ft, flag):
    rival = map_of(new_case(name="Rival Farm", county="Crawford"))
    draw(rival, "Rented", forty(1320 - overlap_ft))
    tools = draw(hillside, "North", forty())["tools"]
    assert ("Rival Farm" in tools, flag in tools) == (bool(flag), True)
    assert ("Hillside Farm" in rival.get("state")["tools"]) is bool(flag)


def test_a_whole_parcel_is_a_claim_until_its_case_is_withdrawn(hillside, new_case, map_of):
    rival = map_of(new_case(name="Rival Farm"))
    rival.send("field_from_parcel", parcel=PARCEL)
    assert "Rival Farm" in hillside.send("field_from_parcel", parcel=PARCEL)["tools"]
    Case.objects.filter(pk=rival.pk).update(status="withdrawn")
    assert "Rival Farm" not in hillside.get("state")["tools"]
