import json

import pytest
import shapely
from shapely import LineString, Point, Polygon, box

from barnsite.files.disk import Folder
from barnsite.files.documents.loading import load_data
from barnsite.files.layers.site import read_county
from tests.maps.support import (
    AROUND,
    BARN,
    HOME,
    MIDDLE,
    PIT,
    VERNON,
    application,
    barn_at,
    feet,
    forty,
    layer,
    named,
    notes,
    parcel,
    parcels,
    placed,
    refusal,
    site_review,
)
from tests.support import review_of
from tools.layer_files import as_geojson, write_layer

DRAWN = placed(named(barn=MIDDLE))
BOW_TIE = Polygon([(600, 600), (700, 700), (700, 600), (600, 720)])


def test_a_shapefile_without_a_coordinate_system_is_refused_until_it_is_given(tmp_path):
    path = write_layer(tmp_path / "plan.shp", DRAWN, VERNON)
    path.with_suffix(".prj").unlink()
    assert "does not say what coordinate system" in (said := refusal(barn_at, structures={"file": str(path)}))
    assert "crs: EPSG:8112" in said
    assert feet(barn_at(structures={"file": str(path), "crs": "epsg 8112"}), "barn", "property_line") == 600


def test_geojson_in_feet_must_name_its_system():
    bare = as_geojson(DRAWN, VERNON, VERNON) | {"crs": None}
    assert "does not say what coordinate system" in refusal(barn_at, structures={"geojson": bare})


@pytest.mark.parametrize("crs", ["EPSG:3071", "EPSG:4326", "EPSG:3857"])
def test_a_wrong_coordinate_system_is_named(crs):
    assert "crs" in refusal(barn_at, structures=layer(named(barn=MIDDLE), crs=crs))


@pytest.mark.parametrize(
    ("crs", "said"), [("EPSG:999999", "not a coordinate system"), ("+proj=utm", "not an EPSG code")]
)
def test_an_unknown_code_is_refused(crs, said):
    assert said in refusal(barn_at, structures=layer(named(barn=MIDDLE), crs=crs))


@pytest.mark.parametrize("system", ["EPSG:4326", VERNON, "EPSG:26915"])
def test_swapped_axes_are_named(system):
    drawing = as_geojson(DRAWN, VERNON, system)
    geometry = drawing["features"][0]["geometry"]
    geometry["coordinates"] = [[position[::-1] for position in geometry["coordinates"][0]]]
    assert "axes are swapped" in refusal(barn_at, structures={"geojson": drawing})


def test_a_site_outside_its_county_is_told_where_it_is():
    assert "not in Dane County, but in or near Vernon County" in refusal(
        site_review, [BARN], {"barn": MIDDLE}, {"county": "Dane"}
    )


def test_the_parcels_own_county_is_checked():
    assert "in Monroe County" in refusal(barn_at, parcels=parcels(parcel("0010", "A", forty(), CONAME="MONROE")))


def test_a_map_needs_a_county():
    assert "county: Name the county" in refusal(site_review, [BARN], {"barn": MIDDLE}, {"county": None})


@pytest.mark.parametrize(
    ("shape", "said"),
    [
        (BOW_TIE, "invalid: its outline crosses itself"),
        (Point(650, 650), "a point or an open line"),
        (LineString([(600, 600), (700, 600), (700, 700)]), "a point or an open line"),
        (box(600, 1400, 700, 1500), "off the facility's parcels, on parcel 0020 (J. Olson)"),
        (box(600, 9000, 700, 9100), "ft off the facility's parcels"),
    ],
)
def test_a_structure_that_cannot_be_measured_is_refused(shape, said):
    assert said in refusal(barn_at, shape)


def test_a_structure_across_a_line_is_at_no_distance():
    review = barn_at(box(600, 1230, 700, 1330))
    assert feet(review, "barn", "property_line") == 0
    assert "crosses a property line" in notes(review)


def test_one_id_in_two_places_is_refused():
    twice = layer([*named(barn=MIDDLE), *named(barn=box(100, 100, 200, 200))])
    assert "drawn more than once" in refusal(barn_at, structures=twice)


def test_a_structure_absent_from_the_drawing_is_refused_unless_it_is_typed():
    assert 'absent from the drawing in site.structures. Is it "pit 1"' in refusal(site_review, [PIT], {"pit_1": MIDDLE})
    review = site_review([BARN, PIT | {"distances_ft": {"property_line": 400}}], {"barn": MIDDLE, "shed": MIDDLE})
    assert feet(review, "pit", "property_line") == 400
    assert 'also shows "shed"' in notes(review)


def test_an_invalid_parcel_is_refused_only_if_it_is_the_farms():
    crossed = Polygon([(0, 0), (1320, 1320), (1320, 0), (0, 1500)])
    assert "parcel 0010 is invalid" in refusal(barn_at, parcels=parcels(parcel("0010", "A", crossed)))
    afar = parcel("9", "B", shapely.transform(crossed, lambda points: points + 2000))
    assert feet(barn_at(parcels=parcels(HOME, afar)), "barn", "property_line") == 600


@pytest.mark.parametrize(
    ("typed", "held"),
    [
        ("4007650000", "004007650000"),
        (4007650000, "004007650000"),
        ("004-00765-0000", "004007650000"),
        ("004007650000", 4007650000.0),
    ],
)
def test_a_parcel_is_found_without_its_leading_zeros(typed, held):
    land = parcels(parcel(held, "A", forty()), *AROUND, facility=[typed])
    assert feet(barn_at(parcels=land), "barn", "property_line") == 600


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("004007650001", 'no parcel "004007650001". Did you mean 004007650000?'),
        ("4.00765E+09", "A spreadsheet has rounded"),
        ("77", "could be parcel 077 or 0077"),
        ("ROW", "labels 2 pieces of land"),
    ],
)
def test_a_parcel_number_in_doubt_is_refused(typed, said):
    numbers = ["004007650000", "077", "0077", "ROW", "ROW"]
    land = parcels(*(parcel(number, "A", forty(east)) for east, number in enumerate(numbers)), facility=[typed])
    assert said in refusal(barn_at, parcels=land)


def test_a_column_that_does_not_exist_is_refused():
    assert "Did you mean OWNERNME1?" in refusal(barn_at, parcels=parcels(exclude={"OWNERNAM1": ["x"]}))


def test_all_layers_faults_come_at_once_each_with_its_line(tmp_path, run):
    site = "site:\n  structures: plan.zip\n  roads:\n    file: roads.dwg\n"
    (tmp_path / "roads.dwg").write_text("AC1032")
    (tmp_path / "farm.yaml").write_text(f"format: barnsite-application/1\ncounty: Vernon\n{site}")
    result = run("check", "--format", "json", tmp_path / "farm.yaml")
    errors = json.loads(result.stdout)["errors"]
    assert (result.exit_code, [error["where"][-11:] for error in errors]) == (2, ["farm.yaml:4", "farm.yaml:6"])
    assert "Save the drawing as DXF" in errors[1]["message"]


@pytest.mark.parametrize(
    "geometry",
    [
        {"type": "Polygon", "coordinates": [[[1, 2], [3, 4]]]},
        {"type": "Polygon", "coordinates": [[["a", "b"]] * 4]},
        {"type": "Point", "coordinates": ["nan", "43"]},
        {"type": "Circle", "coordinates": [1, 2]},
        {"type": ["Point"]},
        "here",
    ],
)
def test_malformed_geojson_is_refused(geometry):
    data = application([BARN], {}, structures={"type": "Feature", "geometry": geometry})
    assert "not well formed" in refusal(review_of, data)


def test_points_are_no_roads_or_waters():
    assert "only points" in refusal(barn_at, navigable_lakes=layer(named(pond=Point(0, 0)), complete=True))


def test_a_slip_in_a_selection_does_not_empty_a_layer_unseen():
    homes = layer([(Point(1500, 0), {"TYPE": "School"}), (Point(1400, 650), {"TYPE": "Shed"})], complete=True)
    assert "nothing would be left" in refusal(barn_at, neighbors=homes | {"only": {"TYPE": "Shool"}})
    assert "Check their spelling" in notes(barn_at(neighbors=homes | {"high_use": {"TYPE": "Shool"}}))
    assert feet(barn_at(neighbors=homes | {"only": {"TYPE": "school"}}), "barn", "neighbor") == 1000


def test_another_owners_parcel_on_top_of_the_farms_is_named():
    review = barn_at(parcels=parcels(HOME, parcel("9", "N. Aas", box(750, 600, 950, 800))))
    assert "Parcel 9 (N. Aas) is drawn overlapping" in notes(review)
    assert "overlapping" not in notes(barn_at())


@pytest.mark.parametrize("name", ["county.gpkg", "county.geojson"])
def test_a_county_is_read_without_its_broken_parcels(tmp_path, name):
    write_layer(tmp_path / name, placed([HOME, parcel("2", "B", BOW_TIE), parcel("3", "C", Polygon())]), VERNON)
    data = application([BARN], {"barn": MIDDLE}, parcels={"file": name, "facility": "3"})
    county = read_county(load_data(data, Folder(tmp_path)).document, Folder(tmp_path))
    assert [parcel.id for parcel in county.parcels] == ["0010"]
    assert county.broken_parcels == (("2", "its outline crosses itself"), ("3", "it has no shape"))
    assert "not drawn as an area" in refusal(review_of, data, folder=tmp_path)
