import json
import shutil
import subprocess
import sys
import zipfile
from functools import cache
from itertools import pairwise

import pytest
from shapely import LineString, Point, box

from barnsite import api
from tests.maps.support import (
    AROUND,
    BARN,
    CORNER,
    HOME,
    MIDDLE,
    PIT,
    SOUTH_ROAD,
    VERNON,
    application,
    barn_at,
    dxf,
    feet,
    layer,
    named,
    outcomes,
    parcel,
    placed,
    refusal,
)
from tests.support import ROOT, TODAY, review_of, worst
from tools.layer_files import as_geojson, write_layer, zip_folder

DRIVE = (LineString([(590, 0), (590, 900)]), {"ROAD_TYPE": "PRIVATE", "STREET": "Drive"})
LAYERS = {
    "structures": (named(barn=box(600, 120, 700, 200), pit=box(400, 880, 700, 1000)), {}),
    "parcels": ([HOME, *AROUND], {"facility": ["0010"]}),
    "roads": ([SOUTH_ROAD, DRIVE], {"right_of_way_ft": 66, "exclude": {"ROAD_TYPE": ["PRIVATE"]}}),
    "private_wells": (named(house=Point(740, 150)), {"complete": True}),
    "navigable_lakes": (named(pond=box(0, 1900, 900, 2400)), {"complete": True}),
    "neighbors": (named(home=Point(1900, 150)), {"complete": True}),
}
DRAWN = placed(named(barn=MIDDLE))


def reviewed(layers):
    return review_of(application([BARN, PIT], {}, **layers))


@cache
def in_place():
    return reviewed({key: layer(features, **keys) for key, (features, keys) in LAYERS.items()})


@pytest.mark.parametrize(
    ("suffix", "system"),
    [
        (".geojson", "EPSG:4326"),
        (".geojson", "EPSG:3071"),
        (".shp", "EPSG:7637"),
        (".zip", "EPSG:3071"),
        (".gpkg", "EPSG:3857"),
        (".kml", None),
        (".kmz", None),
        (".gdb", "EPSG:26915"),
        (".dxf", "EPSG:8111"),
    ],
)
def test_every_format_gives_the_same_findings(tmp_path, suffix, system):
    layers = {
        key: keys | {"file": str(write_layer(tmp_path / f"{key}{suffix}", placed(features), VERNON, system))}
        for key, (features, keys) in LAYERS.items()
    }
    if suffix == ".dxf":
        layers = {key: keys | {"crs": system} for key, keys in layers.items()}
        layers["roads"]["exclude"] = {"Layer": ["PRIVATE"]}
    review = reviewed(layers)
    assert outcomes(review) == outcomes(in_place())
    assert review.figures["distances_ft"] == in_place().figures["distances_ft"]
    assert [
        feet(review, "barn", "road"),
        feet(review, "barn", "private_well"),
        feet(review, "pit", "property_line"),
    ] == [87, 40, 320]


def drawn_in(path, **keys):
    return feet(barn_at(structures={"file": str(path), **keys}), "barn", "property_line")


def test_geojson_stands_in_place_in_any_of_four_ways():
    drawing = as_geojson(DRAWN, VERNON)
    for given in (
        {"geojson": drawing},
        {"geojson": json.dumps(drawing)},
        drawing | {"id_field": "id"},
        {"file": drawing},
    ):
        assert feet(barn_at(structures=given), "barn", "property_line") == 600


def test_geojson_in_a_yaml_file_arrives_as_text(tmp_path):
    (tmp_path / "farm.yaml").write_text(json.dumps(application([BARN], {"barn": MIDDLE})))
    assert feet(api.check(tmp_path / "farm.yaml"), "barn", "property_line") == 600


@pytest.mark.parametrize("suffix", [".shp", ".gpkg", ".gdb", ".zip", ".kmz"])
@pytest.mark.parametrize("folder", ["Mes données", "New! 50% #2; final"])
def test_paths_as_people_name_them(tmp_path, folder, suffix):
    write_layer(tmp_path / "plain" / f"plan{suffix}", DRAWN, VERNON)
    assert drawn_in((tmp_path / "plain").rename(tmp_path / folder) / f"plan{suffix}") == 600


@pytest.mark.parametrize("inner", ["plan.shp", "plan.gdb", "plan.gpkg", "plan.geojson", "plan.kmz"])
def test_a_layer_inside_folders_inside_a_zip(tmp_path, inner):
    write_layer(tmp_path / "all" / "Export 2026" / "GIS" / inner, DRAWN, VERNON)
    with zipfile.ZipFile(zip_folder(tmp_path / "all", tmp_path / "plan.ZIP"), "a") as archive:
        archive.writestr(f"__MACOSX/Export 2026/GIS/._{inner}", "junk")
        archive.writestr("Export 2026/readme.txt", "Hello")
    assert drawn_in(tmp_path / "plan.ZIP") == 600


def test_a_shapefile_in_capitals_or_named_by_its_folder(tmp_path):
    write_layer(tmp_path / "plan.shp", DRAWN, VERNON)
    for file in list(tmp_path.iterdir()):
        file.rename(file.with_name(file.name.upper()))
    assert drawn_in(tmp_path / "PLAN.SHP") == drawn_in(tmp_path) == 600


@pytest.mark.parametrize("name", ["two.gpkg", "two.zip"])
def test_one_of_several_layers_must_be_named(tmp_path, name):
    for each, features in (("old", placed(named(barn=box(10, 10, 90, 90)))), ("new", DRAWN)):
        write_layer(tmp_path / "two.gpkg", features, VERNON, layer=each)
        write_layer(tmp_path / "shapefiles" / f"{each}.shp", features, VERNON)
    zip_folder(tmp_path / "shapefiles", tmp_path / "two.zip")
    assert "Say which" in refusal(drawn_in, tmp_path / name)
    assert "Did you mean new?" in refusal(drawn_in, tmp_path / name, layer="neww")
    assert drawn_in(tmp_path / name, layer="New") == 600


def test_a_lone_shp_file_is_refused(tmp_path):
    write_layer(tmp_path / "plan.shp", DRAWN, VERNON).with_suffix(".dbf").unlink()
    assert "its .dbf file is missing" in refusal(drawn_in, tmp_path / "plan.shp")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_shapefile_that_does_not_name_its_encoding(tmp_path, encoding):
    path = write_layer(tmp_path / "p.shp", placed([HOME, parcel("2", "Bjørn", AROUND[0][0])]), VERNON)
    path.with_suffix(".cpg").unlink()
    table = path.with_suffix(".dbf")
    table.write_bytes(table.read_bytes().replace("Bjørn".encode(), "Bjørn".encode(encoding).ljust(6)))
    review = barn_at(box(600, 1180, 700, 1280), parcels={"file": str(path), "facility": "10"})
    assert "with Bjørn" in worst(review, "ATCP 51.12(1)").message


@pytest.mark.parametrize("suffix", [".geojson", ".kml"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_as_windows_saves_it(tmp_path, suffix, encoding):
    path = write_layer(tmp_path / f"plan{suffix}", DRAWN, VERNON, "EPSG:4326", layer="étable")
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert drawn_in(path) == 600


def test_kml_from_arcgis_keeps_its_columns_in_a_table(tmp_path):
    ring = as_geojson(DRAWN, VERNON)["features"][0]["geometry"]["coordinates"][0]
    outline = " ".join(f"{x}, {y},0" for x, y in ring)
    (tmp_path / "plan.kml").write_text(
        f"""<kml xmlns="http://www.opengis.net/kml/2.2"><Folder><name>Proposed</name><Placemark><name>7</name>
        <description><![CDATA[<table><tr bgcolor="#D4E4F3">\n<td>USE</td>\n<td>Barn</td>\n</tr></table>]]></description>
        <MultiGeometry><Point><coordinates>{ring[0][0]},{ring[0][1]}</coordinates></Point><Polygon><outerBoundaryIs>
        <LinearRing><coordinates>{outline}</coordinates></LinearRing></outerBoundaryIs></Polygon></MultiGeometry>
        </Placemark></Folder></kml>"""
    )
    assert drawn_in(tmp_path / "plan.kml", id_field="use", layer="proposed") == 600


def test_a_drawings_blocks_are_exploded_unless_they_multiply_past_the_limit(tmp_path):
    def insert(name, x=0, y=0):
        return [(0, "INSERT"), (8, "BARN"), (2, name), (10, x), (20, y)]

    def block(name, codes):
        return [(0, "BLOCK"), (2, name), *codes, (0, "ENDBLK")]

    corners = [pair for x, y in MIDDLE.exterior.coords[:4] for pair in ((10, x), (20, y))]
    blocks = [block("b0", [(0, "LWPOLYLINE"), (8, "0"), (90, 4), (70, 1), *corners]), block("loop", insert("loop"))]
    blocks += [block(f"b{depth + 1}", insert(f"b{depth}") * 10) for depth in range(9)]

    def read(name):
        return drawn_in(dxf(tmp_path / "plan.dxf", insert(name, *CORNER), blocks=blocks), crs=8112)

    assert read("b0") == 600
    assert "larger than the limit" in refusal(read, "b9")
    assert "holds itself" in refusal(read, "loop")


def test_a_drawing_of_loose_lines_or_of_outlines_with_labels(tmp_path):
    ring = list(DRAWN[0][0].exterior.coords)
    walls = [[(0, "LINE"), (8, "BARN"), (10, a[0]), (20, a[1]), (11, b[0]), (21, b[1])] for a, b in pairwise(ring)]
    outline = [
        (0, "LWPOLYLINE"),
        (8, "C-BLDG"),
        (90, 4),
        (70, 1),
        *(pair for x, y in ring[:4] for pair in ((10, x), (20, y))),
    ]
    label = [
        (0, "TEXT"),
        (8, "C-ANNO"),
        (10, DRAWN[0][0].centroid.x),
        (20, DRAWN[0][0].centroid.y),
        (40, 5),
        (1, "Barn"),
    ]
    title = [(0, "LINE"), (8, "BORDER"), (10, 0), (20, 0), (11, 34), (21, 22)]
    assert drawn_in(dxf(tmp_path / "lines.dxf", *walls, title), crs=8112) == 600
    assert drawn_in(dxf(tmp_path / "labels.dxf", outline, label, title), crs=8112) == 600
    assert "does not say what coordinate system" in refusal(drawn_in, tmp_path / "labels.dxf")
    shutil.copy(write_layer(tmp_path / "other.shp", DRAWN, VERNON).with_suffix(".prj"), tmp_path / "labels.prj")
    assert drawn_in(tmp_path / "labels.dxf") == 600


def test_the_dairy_example_meets():
    assert api.check(ROOT / "examples/dairy/farm.yaml", as_of=TODAY).verdict == "meets"


def test_the_hillside_example_fails_twice():
    review = api.check(ROOT / "examples/hillside/farm.yaml", as_of=TODAY)
    unsettled = [(f.cite, f.subject, f.outcome) for f in review.findings if not f.settled]
    assert unsettled == [("ATCP 51.12(1)", "new barn", "fails"), ("ATCP 51.12(2)", "pit", "fails")]


def test_a_typed_review_loads_no_gis_library():
    script = "import sys; from barnsite import api; api.check(sys.argv[1]); print(*sys.modules)"
    command = [sys.executable, "-c", script, ROOT / "examples/dairy/typed.yaml"]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    assert "barnsite.siting.review" in loaded
    assert not loaded & {"shapely", "pyproj", "pyogrio", "numpy"}
