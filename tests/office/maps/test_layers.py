import re

import pytest
import shapely
from shapely import Point

from barnsite.files.examples import EXAMPLES
from barnsite.files.layers.features import read_features
from barnsite.office import store
from barnsite.office.cases.revisions import assess_application
from barnsite.office.maps.layers import picture, uploads
from barnsite.office.maps.layers.opening import opened
from barnsite.office.maps.models import CountyLayer, Imagery, layers_of
from barnsite.office.maps.survey import survey_of
from barnsite.siting.documents.site import FeatureLayer
from tests.maps.support import BARN, MIDDLE, application, named, placed
from tests.maps.test_not_counted import doubts
from tools.layer_files import write_layer, zip_folder

SYSTEM = "EPSG:8112"
LAYERS = EXAMPLES / "hillside" / "layers"
FORTIES = [
    (shapely.box(768_000 + 1320 * n, 143_000, 769_320 + 1320 * n, 144_320), {"PARCELID": f"00{n}", "OWNER": owner})
    for n, owner in enumerate(["O'BRIEN, ÅSA", "LEE KIM"])
]


@pytest.mark.parametrize("indexed", [False, True])
@pytest.mark.parametrize("ending", ["gpkg", "shp", "zip", "geojson", "kml", "kmz"])
def test_parcels_of_any_format_are_found_and_picked(
    client, upload, new_case, map_of, tmp_path, monkeypatch, ending, indexed
):
    monkeypatch.setattr(uploads, "INDEXED_FROM", 2 if indexed else 3)
    folder = write_layer(tmp_path / "in" / f"Tax parcels é.{ending}", FORTIES, SYSTEM).parent
    assert client.post(upload("parcels", *folder.iterdir()).url).status_code == 302
    assert layers_of("Vernon")["parcels"].block["file"].endswith(".gpkg" if indexed else ending)
    page = map_of(new_case())
    found = page.get("state", search="åsa obrien")["tools"]
    assert ("Add parcel 000" in found, "Add parcel 001" in found) == (True, False)
    assert "40 acres" in page.send("add_parcel", parcel="000")["tools"]


@pytest.mark.parametrize(
    ("names", "county", "words"),
    [
        (["notes.gpkg"], "Vernon", "notes.gpkg: This is not really a .gpkg file"),
        (["p.shp", "p.shx"], "Vernon", "its .dbf file is missing"),
        (["p.shp", "p.shx", "p.dbf"], "Vernon", "does not say what coordinate system"),
        (["p.shp", "notes.gpkg"], "Vernon", "are not one layer"),
        (["p.shp", "p.shx", "p.dbf", "p.prj"], "Door", "not in Door County"),
        ([], "Vernon", "Choose the layer"),
    ],
)
def test_a_bad_upload_is_refused_by_name_and_nothing_is_kept(upload, tmp_path, names, county, words):
    write_layer(tmp_path / "p.shp", FORTIES, SYSTEM)
    (tmp_path / "notes.gpkg").write_text("not a map")
    response = upload("parcels", *(tmp_path / name for name in names), county=county)
    assert (response.status_code, words in response.text) == (422, True)
    assert not CountyLayer.objects.exists()
    assert not list(store.folder().path.glob("*"))


def test_centerlines_are_not_used_until_their_width_is_given(client, upload, visit):
    address = upload("roads", LAYERS / "roads.zip").url
    assert "Not in use" in visit("/maps/")
    assert "setbacks run to the right-of-way" in client.post(address).text
    assert (
        "both the column and its values" in client.post(address, {"right_of_way_ft": 66, "exclude": "ROAD_TYPE"}).text
    )
    assert not layers_of("Vernon")
    client.post(
        address, {"right_of_way_ft": "66'", "exclude": "ROAD_TYPE", "exclude_values": "PRIVATE, X", "complete": "yes"}
    )
    block = layers_of("Vernon")["roads"].block
    assert (block["right_of_way_ft"], block["exclude"], block["complete"]) == (
        "66",
        {"ROAD_TYPE": ["PRIVATE", "X"]},
        True,
    )
    assert 'value="PRIVATE, X"' in visit(address)


@pytest.mark.parametrize(
    ("role", "file", "answers", "words"),
    [
        ("private_wells", "roads.zip", {}, "Wells are points, and most of these features are lines"),
        ("neighbors", "parcels.gpkg", {}, "most of these features are areas"),
        ("wetlands", "roads.zip", {}, "wetlands are areas"),
        ("floodplains", "wells.kml", {}, "floodplains are areas"),
        ("roads", "roads.zip", {"right_of_way_ft": "0"}, "0 ft is very narrow"),
        ("roads", "roads.zip", {"right_of_way_ft": "19"}, "19 ft is very narrow"),
        ("neighbors", "homes.geojson", {"high_use": "SITE_TYPE", "high_use_values": "SCOOL"}, "which holds"),
    ],
)
def test_a_likely_slip_is_queried_until_somebody_has_checked_it(client, upload, role, file, answers, words):
    address = upload(role, LAYERS / file).url
    page = client.post(address, answers | {"checked": "another query's"}).text
    assert (words in page, layers_of("Vernon")) == (True, {})
    client.post(address, answers | {"checked": re.search(r'name="checked" value="(\w+)"', page)[1]})
    assert role in layers_of("Vernon")


def test_an_exclusion_that_matches_nothing_is_pointed_out(client, upload, visit):
    answers = {"right_of_way_ft": 20, "exclude": "ROAD_TYPE", "exclude_values": "town, DRIVWAY"}
    client.post(upload("roads", LAYERS / "roads.zip").url, answers)
    assert "No feature has &quot;DRIVWAY&quot; in the column ROAD_TYPE, which holds" in visit("/maps/")


@pytest.mark.parametrize(("most", "title"), [(5_000, "All "), (1, "A part")])
def test_a_layer_is_pictured_with_what_is_left_out(client, samples, monkeypatch, most, title):
    monkeypatch.setattr(picture, "_MOST_SHOWN", most)
    answers = {"right_of_way_ft": 66, "exclude": "STREET", "exclude_values": "HILLSIDE RD"}
    client.post(layers_of("Vernon")["roads"].get_absolute_url(), answers)
    roads, wells = (
        client.get(f"/maps/layers/{layers_of('Vernon')[role].pk}/picture.svg").text
        for role in ("roads", "private_wells")
    )
    assert (title in roads, "Left out by its column" in roads, "Private wells" in wells) == (True, True, True)


def test_the_office_is_told_which_cases_rest_on_a_word_that_it_takes_back(client, samples):
    page = client.post(layers_of("Vernon")["private_wells"].get_absolute_url(), {"complete": "no"}, follow=True).text
    assert "still treat the layer as complete: &quot;Hillside Farm&quot;." in page


def test_wells_are_not_taken_for_parcels(client, upload):
    assert "parcels are areas" in client.post(upload("parcels", LAYERS / "wells.kml").url).text


def test_a_new_layer_changes_a_case_only_when_asked(client, upload, hillside, samples, map_of):
    assert "other layers" not in hillside.get("state")["tools"]
    client.post(upload("roads", LAYERS / "roads.zip").url, {"right_of_way_ft": "100"})
    assert CountyLayer.objects.filter(role="roads").count() == 1
    state = hillside.get("state")
    assert "41.8 ft" in state["review"]
    assert "other layers" in state["tools"]
    assert "current layers of" in client.get(f"/cases/{hillside.pk}/").text
    assert "24.8 ft" in hillside.send("update_layers")["review"]
    assert "current layers of" not in client.get(f"/cases/{hillside.pk}/").text
    assert "other layers" not in map_of(samples["Maple Ridge Dairy"]).get("state")["tools"]


@pytest.mark.parametrize(("feet", "fails"), [(30, True), (900, False)])
def test_the_papers_warn_of_a_well_that_only_the_offices_layer_shows(client, upload, hillside, tmp_path, feet, fails):
    well = survey_of(hillside.data).footprints["pit"].buffer(feet).exterior.interpolate(0)
    layer = write_layer(tmp_path / "wells.gpkg", [(well, {"name": "W1"})], SYSTEM)
    client.post(upload("private_wells", layer).url, {"complete": "yes"})
    assert ("the application would fail" in client.get(f"/cases/{hillside.pk}/papers/").text) is fails


@pytest.mark.parametrize("role", ["floodplains", "wetlands"])
def test_wet_ground_is_drawn_leaves_the_buildable_area_and_can_be_corrected(client, upload, hillside, tmp_path, role):
    marsh = survey_of(hillside.data).footprints["pit"].buffer(200)
    client.post(upload(role, write_layer(tmp_path / "wet.gpkg", [(marsh, {"name": "Marsh"})], SYSTEM)).url, {"": ""})
    state = hillside.send("update_layers", selected="structure|pit")
    assert f"In a mapped {role[:-1]}" in state["tools"]
    assert f"{role}|Marsh" in {each["properties"].get("select") for each in state["surroundings"]}
    hillside.send("override", role=role, feature="Marsh", treat_as="left_out", reason="Surveyed above it")
    assert "In a mapped" not in hillside.get("state", selected="structure|pit")["tools"]


def test_a_case_is_offered_the_roads_that_the_office_no_longer_excludes(client, hillside):
    roads, answers = layers_of("Vernon")["roads"], {"right_of_way_ft": "66"}
    client.post(roads.get_absolute_url(), answers | {"exclude": "STREET", "exclude_values": "HILLSIDE RD"})
    assert "41.8 ft" not in hillside.affirm("update_layers")["review"]
    client.post(roads.get_absolute_url(), answers)
    assert "other layers" in hillside.get("state")["tools"]
    state = hillside.send("update_layers")
    assert ("41.8 ft" in state["review"], "other layers" in state["tools"]) == (True, False)


def test_a_drawn_property_line_gives_way_to_parcels_that_come_later(client, upload, new_case, map_of):
    page = map_of(new_case())
    page.send("draw_land", points="43.541 -90.638; 43.542 -90.638; 43.542 -90.635; 43.541 -90.635")
    client.post(upload("parcels", LAYERS / "parcels.gpkg").url)
    tools = page.get("state")["tools"]
    assert ("The office has no parcels" in tools, "Add parcel 099004720000" in tools) == (False, True)
    state = page.send("add_parcel", parcel="099004720000")
    assert ("in place of the drawn" in state["message"], "80 acres" in state["tools"]) == (True, True)


def test_without_parcels_the_map_shows_the_offices_roads(client, upload, new_case, map_of):
    client.post(upload("roads", LAYERS / "roads.zip").url, {"right_of_way_ft": "66"})
    page = map_of(new_case())
    close, far = (page.get("parcels", box=box)["landmarks"] for box in ("-90.65,43.53,-90.62,43.55", "-91.3,43,-90,44"))
    assert "HILLSIDE RD" in {each["properties"].get("label") for each in close}
    assert [each["properties"] for each in far] == [{"look": "road landmark"}]
    page.send("add", id="barn", kind="housing", status="new", size="200 x 100", view="43.5415, -90.6365")
    page.send("update_layers")
    assert page.data["site"]["roads"]["right_of_way_ft"] == "66"


@pytest.mark.parametrize(
    ("typed", "found"),
    [("saugstad road", "0"), ("Saugstad Rd.", "0"), ("county highway P", "1"), ("cth p", "1"), ("saugstad lane", "")],
)
def test_an_address_is_found_however_it_is_shortened(client, upload, new_case, map_of, tmp_path, typed, found):
    addresses = ["E7710 SAUGSTAD RD", "S12 CTH P"]
    land = [(shape, cells | {"SITEADRESS": at}) for (shape, cells), at in zip(FORTIES, addresses, strict=True)]
    client.post(upload("parcels", write_layer(tmp_path / "p.geojson", land, SYSTEM)).url)
    assert re.findall(r"Add parcel 00(\d)", map_of(new_case()).get("state", search=typed)["tools"]) == list(found)


def test_a_case_keeps_a_layer_that_the_office_removes(client, hillside):
    client.post(f"/maps/layers/{layers_of('Vernon')['roads'].pk}/remove/")
    assert "roads" not in layers_of("Vernon")
    assert "41.8 ft" in hillside.get("state")["review"]


def test_only_the_map_may_load_pictures_and_only_from_the_tile_address(client, new_case):
    def sources(address):
        return client.get(address)["Content-Security-Policy"].partition("img-src ")[2].partition(";")[0]

    address = f"/cases/{new_case().pk}/map/"
    assert sources(address) == "'self' data:"
    client.post("/maps/imagery/", {"address": "http://127.0.0.1:9/t/{z}/{y}/{x}"})
    assert (sources(address), sources("/maps/")) == ("'self' data: http://127.0.0.1:9", "'self' data:")
    client.post("/maps/imagery/", {"address": ""})
    assert sources(address) == "'self' data:"


@pytest.mark.parametrize(
    "address",
    [
        "tiles.example/{z}/{x}/{y}",
        "https://tiles.example/{z}/{x}",
        "https://{s}.tiles.example/{z}/{x}/{y}",
        "https://a.example; b/{z}/{x}/{y}",
    ],
)
def test_a_bad_tile_address_is_explained(client, address):
    assert "once each" in client.post("/maps/imagery/", {"address": address}).text
    assert not Imagery.objects.exists()


@pytest.mark.parametrize("place", [(0, 0), (43.54, -90.63)])
def test_a_converted_layer_keeps_a_well_with_no_usable_place(upload, tmp_path, monkeypatch, place):
    monkeypatch.setattr(uploads, "INDEXED_FROM", 2)
    wells = [(Point(-90.63, 43.54), {"name": "Ours"}), (Point(place), {"name": "Lost"})]
    upload("private_wells", write_layer(tmp_path / "wells.geojson", wells, "EPSG:4326"))
    block = CountyLayer.objects.get().block
    given = FeatureLayer.model_validate(block | {"complete": True})
    with opened("private_wells", given, "Vernon") as layer:
        read_features(layer, given, layer.place((43.54, -90.63)).buffer(2000).envelope)
    assert block["file"].endswith(".gpkg")
    assert [item.what for item in layer.accounts[0].left_out if item.could_matter] == ['"Lost"']


def test_a_layer_is_not_converted_without_the_folders_that_were_not_picked(upload, tmp_path, monkeypatch):
    monkeypatch.setattr(uploads, "INDEXED_FROM", 2)
    well = "<Placemark><Point><coordinates>-90.63,43.54</coordinates></Point></Placemark>"
    folders = "".join(f"<Folder><name>{name}</name>{well}</Folder>" for name in ("Wells", "Drilled 2025"))
    (path := tmp_path / "wells.kml").write_text(f"<kml><Document>{folders}</Document></kml>")
    upload("private_wells", path, layer="Wells")
    assert CountyLayer.objects.get().block["file"].endswith(".kml")


def test_a_files_other_layers_are_kept_and_asked_about_once(client, upload, tmp_path, monkeypatch):
    monkeypatch.setattr(uploads, "INDEXED_FROM", 1)
    for name in ("private_wells", "proposed_wells"):
        write_layer(tmp_path / "parts" / f"{name}.shp", [(Point(-90.63, 43.54), {"name": name})], "EPSG:4326")
    upload("private_wells", zip_folder(tmp_path / "parts", tmp_path / "wells.zip"))
    layer = CountyLayer.objects.get()
    assert (layer.block["file"].endswith(".zip"), "unused_layers" in layer.block) == (True, False)
    assert "proposed_wells" in client.get(layer.get_absolute_url()).text
    client.post(layer.get_absolute_url(), {"unused_layers": "no"})
    assert CountyLayer.objects.get().block["unused_layers"] == ["proposed_wells"]


def test_a_case_asks_about_the_other_layers_of_its_drawing(client, tmp_path):
    def doubts_with(**keys):
        data = application([BARN], {}, structures={"file": stored, **keys})
        return doubts(assess_application(data).review)

    write_layer(path := tmp_path / "plan.gpkg", placed(named(barn=MIDDLE)), SYSTEM, layer="structures")
    write_layer(path, placed(named(lot=shapely.box(720, 600, 800, 700))), SYSTEM, layer="lots")
    stored = store.put("plan.gpkg", path)
    assert (doubts_with(), doubts_with(unused_layers=["lots"])) == (["layers that are not used"], [])


@pytest.mark.parametrize(("feet", "fails"), [(30, True), (900, False)])
def test_a_layer_that_nobody_has_checked_counts_for_what_it_shows(client, upload, hillside, tmp_path, feet, fails):
    well = survey_of(hillside.data).footprints["pit"].buffer(feet).exterior.interpolate(0)
    layer = write_layer(tmp_path / "wells.gpkg", [(well, {"name": "W1"})], SYSTEM)
    assert client.post(upload("private_wells", layer).url, {}).status_code == 302
    assert ("With what the office holds" in client.get(f"/cases/{hillside.pk}/papers/").text) is fails
