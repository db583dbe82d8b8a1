"""The layers, columns, rows and notes that barnsite does not use are asked about where they matter (ATCP 51.30)."""

import pytest
from shapely import LineString, Point, Polygon, box

from tests.maps.support import (
    AROUND,
    BARN,
    HOME,
    MIDDLE,
    PIT,
    SOUTH_ROAD,
    VERNON,
    account_of,
    barn_at,
    forty,
    layer,
    named,
    pit_at,
    placed,
    polyline,
    refusal,
    site_review,
    text,
)
from tests.maps.test_fields import NOTHING_NEAR
from tests.maps.test_labels import OLD, plan
from tests.maps.test_not_counted import doubts
from tests.support import farm
from tools.layer_files import write_layer, zip_folder

UNUSED = "layers that are not used"
HOUSE_WELL, NEAR_WELL = named(house=Point(100, 100)), named(new=Point(740, 650))
SIZE = {"shape": {"length_ft": 100, "width_ft": 100, "depth_ft": 12, "side_slope": 0}}
"""120,000 cu ft, or about 897,700 gal."""


def holding(tmp_path, kind="gpkg", **tables):
    for name, features in tables.items():
        path = tmp_path / "all" / (f"all.{kind[:4]}" if kind.startswith("gpkg") else f"{name}.shp")
        write_layer(path, placed(features), VERNON, layer=name)
    if kind.endswith("zip"):
        return {"file": str(zip_folder(tmp_path / "all", tmp_path / "all.zip"))}
    return {"file": str(path if kind == "gpkg" else path.parent)}


@pytest.mark.parametrize("kind", ["gpkg", "zip", "folder", "gpkg in a zip"])
@pytest.mark.parametrize(("name", "keys"), [("private_wells", {}), ("since_1988", {"layer": "since_1988"})])
def test_a_near_well_in_another_layer_of_the_file(tmp_path, kind, name, keys):
    wells = holding(tmp_path, kind, **{name: HOUSE_WELL, "proposed": NEAR_WELL}) | keys
    review = pit_at(private_wells=wells)
    account = account_of(review, "private_wells.file")
    assert (doubts(review), account.given, account.used) == ([UNUSED], 2, 1)
    assert doubts(pit_at(private_wells=wells | {"unused_layers": ["Proposed"]})) == []


@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize(("inner", "is_doubted"), [("new_wells.zip", True), ("private_wells.zip", False)])
def test_a_zip_file_beside_the_layer_is_asked_about_unless_the_layer_came_from_it(
    tmp_path, is_zipped, inner, is_doubted
):
    wells = holding(tmp_path, "folder", private_wells=HOUSE_WELL)
    zip_folder(write_layer(tmp_path / "in" / "w.shp", placed(NEAR_WELL), VERNON).parent, tmp_path / "all" / inner)
    if is_zipped:
        wells = {"file": str(zip_folder(tmp_path / "all", tmp_path / "all.zip"))}
    assert doubts(pit_at(private_wells=wells)) == [UNUSED] * is_doubted
    assert doubts(pit_at(private_wells=wells | {"unused_layers": [inner]})) == []


@pytest.mark.parametrize(
    ("name", "features", "is_doubted"),
    [
        ("town_roads", named(road=LineString([(900, 0), (900, 1320)])), True),
        ("town_roads", named(road=LineString([(2000, 0), (2000, 1320)])), False),
        ("old_roads", [SOUTH_ROAD], False),
        ("xyzzy", NEAR_WELL, True),
        ("xyzzy", named(far=Point(9000, 650)), False),
        ("addresses", named(home=Point(2500, 650)), True),
        ("parcels_2025", [HOME, *AROUND], False),
        ("parcels_2027", named(split=box(800, 0, 1320, 1320)), True),
        ("contours", named(line=LineString([(720, 0), (720, 1320)])), False),
    ],
)
def test_another_layer_matters_if_it_shows_something_new_and_near(tmp_path, name, features, is_doubted):
    roads = holding(tmp_path, roads=[SOUTH_ROAD], **{name: features}) | {"right_of_way_ft": 66}
    assert doubts(pit_at(roads=roads)) == [UNUSED] * is_doubted


@pytest.mark.parametrize("kind", ["gpkg", "zip"])
def test_a_file_that_serves_several_layers_raises_nothing(tmp_path, kind):
    one = holding(tmp_path, kind, structures=named(pit=MIDDLE), parcels=[HOME, *AROUND], private_wells=NEAR_WELL)
    review = pit_at(structures=one, parcels=one | {"facility": ["0010"]}, private_wells=one)
    assert (doubts(review), [it for it in review.accounts if it.noun == "layer"]) == ([], [])


def test_a_lot_anywhere_on_the_farm_in_the_file_of_the_structures(tmp_path):
    drawing = holding(tmp_path, structures=named(barn=MIDDLE), proposed_buildings=named(lot=box(10, 10, 90, 90)))
    assert doubts(barn_at(structures=drawing)) == [UNUSED]


def test_another_layer_that_cannot_be_read(tmp_path):
    wells = holding(tmp_path, "folder", private_wells=HOUSE_WELL, more=named(far=Point(9000, 650)))
    (tmp_path / "all" / "more.prj").unlink()
    assert (doubts(pit_at(private_wells=wells)), doubts(pit_at(private_wells=wells | {"crs": VERNON}))) == (
        [UNUSED],
        [],
    )


@pytest.mark.parametrize(("east", "is_doubted"), [(0, True), (3, False)])
def test_another_layer_that_lies_on_a_field(tmp_path, east, is_doubted):
    fields = holding(tmp_path, fields=named(north=forty()), slopes=named(steep=forty(east).buffer(-300)))
    assert (UNUSED in doubts(farm(site=NOTHING_NEAR | {"fields": fields}))) is is_doubted


@pytest.mark.parametrize("stale", [[".dbf"], [".shx"], [".shp"], [".dbf", ".shx"]])
def test_the_parts_of_a_shapefile_must_agree(tmp_path, stale):
    old = write_layer(tmp_path / "old.shp", placed(HOUSE_WELL), VERNON)
    new = write_layer(tmp_path / "new.shp", placed(HOUSE_WELL + NEAR_WELL), VERNON)
    for suffix in stale:
        old.with_suffix(suffix).replace(new.with_suffix(suffix))
    assert "parts of this Shapefile disagree" in refusal(pit_at, private_wells={"file": str(new)})


@pytest.mark.parametrize(
    ("name", "is_doubted"), [("manure pit 2", True), ("Xyzzy", True), ("Shop", False), ("", False)]
)
def test_a_row_of_the_structures_with_no_shape(name, is_doubted):
    drawing = layer([(MIDDLE, {"id": "barn"}), (Polygon(), {"id": name})])
    assert doubts(barn_at(structures=drawing)) == ["structures with no shape"] * is_doubted


@pytest.mark.parametrize(
    ("columns", "is_doubted"),
    [
        *(({"WELL_USE": use, "OWNER": "Acme Farm"}, True) for use in ("OTM", "Trailer court", "OC", "7")),
        *(({"WELL_USE": use, "HOUSE_NO": 120}, False) for use in ("Private", "NN", "Livestock", "")),
        ({"TYPE": "Drilled"}, False),
    ],
)
def test_the_use_of_a_well_on_the_farm(columns, is_doubted):
    review = pit_at(private_wells=layer([(Point(900, 650), columns)]), community_wells="none")
    assert doubts(review) == ["kinds of well"] * is_doubted


@pytest.mark.parametrize(
    ("columns", "is_doubted"),
    [
        *(({"NOTES": said}, True) for said in ("slatted floor, 8 ft pit below", "next to sinkhole", "150 x 100")),
        *(({column: "Y"}, True) for column in ("SLATS", "Xyzzy")),
        *((columns, True) for columns in ({"FLOOD_ZONE": "AE"}, {"STALLS": 90_000}, {"DEPTH": 8}, {"SETBACK": 40})),
        ({"label": "in floodplain"}, True),
        ({"NOTES": "600 ft to P/L in floodplain"}, True),
        ({"OBJECTID": 7, "GlobalID": "{A}", "Shape_Area": 1, "stroke": "#fff", "BLDG_ID": "B7", "NOTES": ""}, False),
        ({"TYPE": "Freestall", "STATUS": "Proposed", "YEAR": 2027, "FLOODPLAIN": "no", "PIT": "N", "HEAD": 10}, False),
        ({"AREA_SQFT": 10_000, "ACRES": 0.23, "LENGTH": 100, "NOTES": "6-row, 100' x 100', FFE 1021.5"}, False),
        ({"PROP_LINE": 600}, False),
    ],
)
def test_what_the_layer_says_of_a_new_barn(columns, is_doubted):
    drawing = layer([(MIDDLE, {"id": "barn"} | columns)])
    assert doubts(barn_at(structures=drawing)) == ["remarks on barn"] * is_doubted


def test_an_existing_barn_is_not_asked_about_its_columns():
    assert doubts(barn_at(facts=OLD, structures=layer([(MIDDLE, {"id": "barn", "ROOF": "red"})]))) == []


def test_a_text_in_a_new_barn(tmp_path):
    drawing = plan(tmp_path, polyline("barn", MIDDLE), text("0", "SLATTED FLOOR", 650, 650))
    assert doubts(barn_at(structures=drawing)) == ["remarks on barn"]


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        *(({"VOL_GAL": gallons}, ["size of pit on the drawing"]) for gallons in (400_000, 700_000)),
        *(({"VOL_GAL": gallons}, []) for gallons in (760_000, 897_700)),
        ({"CAPACITY": 400_000}, ["remarks on pit"]),
        (
            {"CAPACITY": 897_700, "MATERIAL": "concrete", "DEPTH_FT": 12, "LINER": "no"},
            ["construction of pit on the drawing"],
        ),
    ],
)
def test_what_the_layer_says_of_a_pit_that_must_hold_748_000_gallons(columns, expected):
    pit = PIT | SIZE | {"open": True, "storm": {"rain_in": 5, "outside_runoff_cuft": 0}}
    drawing, need = layer([(MIDDLE, {"id": "pit"} | columns)]), {"nutrients": {"storage_need_cuft": 100_000}}
    assert [it for it in doubts(site_review([pit], {}, need, structures=drawing)) if "pit" in it] == expected


@pytest.mark.parametrize("y", [650, 760], ids=["inside", "beside"])
@pytest.mark.parametrize(
    ("words", "is_doubted"),
    [
        *((words, True) for words in ("310' to P/L", "349 FT FROM PROPERTY LINE", "P/L = 310'", "310' TO FENCE")),
        ("THE TOE OF THE BERM OF THE PIT IS 310 FEET FROM THE NORTH LOT LINE", True),
        *((words, False) for words in ("350' to P/L", "100' SETBACK FROM P/L", "40' TO DRIVEWAY", "66' R/W")),
    ],
)
def test_a_written_distance_against_the_350_ft_for_storage(tmp_path, words, y, is_doubted):
    drawing = plan(tmp_path, polyline("pit", MIDDLE), text("0", words, 650, y))
    assert ("property line distance of pit on the drawing" in doubts(pit_at(structures=drawing))) is is_doubted


def test_a_written_distance_in_a_column_is_asked_about_once():
    drawing = layer([(MIDDLE, {"id": "pit", "PROP_LINE": 240})])
    assert doubts(pit_at(structures=drawing)) == ["property line distance of pit on the drawing"]


def test_a_written_distance_that_is_true_of_another_structure(tmp_path):
    barn, words = polyline("barn", box(600, 900, 700, 1020)), text("0", "300' to P/L", 650, 880)
    assert doubts(site_review([BARN, PIT], {}, structures=plan(tmp_path, polyline("pit", MIDDLE), barn, words))) == []
