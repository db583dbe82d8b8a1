"""A line, an area or a strip that no distance is measured to keeps a review open where a setback could turn on it."""

import pytest
from shapely import LineString, Point, box

from tests.maps.support import (
    AROUND,
    BARN,
    HOME,
    PIT,
    VERNON,
    barn_at,
    dxf,
    in_degrees,
    layer,
    named,
    parcel,
    parcels,
    pit_at,
    polyline,
    site_review,
    text,
)
from tests.maps.test_not_counted import doubts

THE_PIT = box(500, 600, 700, 700)
LINES, AREAS = "lines on the drawing", "areas on the drawing"


def north_south(x):
    return LineString([(x, -3000), (x, 4000)])


def plan(tmp_path, *others, id_="pit"):
    return {"file": str(dxf(tmp_path / "plan.dxf", polyline(id_, THE_PIT), *others)), "crs": VERNON}


@pytest.mark.parametrize(
    "name", ["V-PROP-BNDY", "C-PROP", "C-ROAD-ROW", "Hwy 27", "Oak Lane", "Dutch Run", "0", "Farm border", "Xyzzy"]
)
def test_a_long_line_whatever_it_is_called(tmp_path, name):
    assert doubts(pit_at(structures=plan(tmp_path, polyline(name, north_south(900))))) == [LINES]


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ([polyline("C-TOPO-MAJR", north_south(900))], []),
        ([polyline("EX-FENCE", north_south(900))], []),
        ([polyline("350 FT ROAD SETBACK", north_south(900))], []),
        ([polyline("0", north_south(900)), text("0", "Overhead electric", 905, 650)], []),
        ([polyline("BNDY", north_south(1100))], []),
        ([polyline("BNDY", LineString([(900, 600), (900, 700)]))], []),
        ([polyline("BNDY", LineString([(900, y), (900, y + 50)])) for y in range(500, 800, 50)], [LINES]),
        ([polyline("BNDY", box(0, 0, 900, 1320))], [LINES]),
        ([polyline("FENCE", north_south(900)), text("0", "P/L", 905, 650)], ["property line on the drawing"]),
        ([polyline("PROPERTY", north_south(900))], ["property line on the drawing"]),
        ([polyline("100-yr floodplain", box(-900, -900, 2000, 2000))], [AREAS]),
        ([polyline("Zone AE", box(400, 500, 1320, 1320))], [AREAS]),
        ([polyline("0", box(400, 500, 1320, 1320)), text("0", "Wetland", 410, 900)], [AREAS]),
        ([polyline("Wetland", box(800, 500, 1320, 1320))], []),
        ([polyline("Limits of disturbance", box(100, 100, 1200, 1200))], []),
        ([polyline("FENCE", box(1100, 1150, 1280, 1280))], ["unlisted outlines"]),
        ([polyline("FENCE", box(480, 580, 720, 720))], []),
        ([polyline("POLE SHED", box(1100, 1150, 1280, 1280))], ["unlisted outlines"]),
        ([text("0", "NEW HEIFER LOT", 1080, 1100)], ["unlisted outlines"]),
        ([text("0", "PROPOSED WASTE STORAGE POND", 600, 730)], []),
    ],
)
def test_what_is_drawn_beside_a_pit(tmp_path, others, expected):
    assert doubts(pit_at(structures=plan(tmp_path, *others))) == expected


def test_a_line_matters_only_within_a_structures_own_setbacks(tmp_path):
    """No local setback of a barn may pass 200 ft."""
    assert doubts(barn_at(structures=plan(tmp_path, polyline("BNDY", north_south(950)), id_="barn"))) == []


def test_a_line_that_is_mapped_or_typed_is_no_news(tmp_path):
    drawn = plan(tmp_path, polyline("CL", north_south(900)))
    assert doubts(pit_at(structures=drawn, roads=layer(named(Oak=north_south(905)), right_of_way_ft=66))) == []
    assert doubts(pit_at(structures=drawn, facts={"distances_ft": {"navigable_stream": 200}})) == []


@pytest.mark.parametrize(
    ("folder", "name", "shape", "keys", "expected"),
    [
        ("Wells", "Well 2", Point(720, 650), {}, ["unlisted marks"]),
        ("Wells", "Well 2", Point(100, 100), {}, []),
        ("Manure", "Lagoon 2", box(1100, 1150, 1280, 1280), {}, ["unlisted outlines"]),
        ("Manure", "Lagoon 2", box(1100, 1150, 1280, 1280), {"exclude": {"Name": "Lagoon 2"}}, []),
        ("Fields", "H1", box(1100, 1150, 1280, 1280), {}, []),
        ("Other", "CTH P", north_south(900), {}, [LINES]),
    ],
)
def test_a_folder_of_the_drawing_that_is_not_picked(tmp_path, folder, name, shape, keys, expected):
    def holding(folder, name, shape):
        tag, line = ("LinearRing", shape.exterior) if shape.area else (shape.geom_type, shape)
        places = " ".join(",".join(map(str, in_degrees(*corner))) for corner in line.coords)
        drawn = f"<{tag}><coordinates>{places}</coordinates></{tag}>"
        return f"<Folder><name>{folder}</name><Placemark><name>{name}</name>{drawn}</Placemark></Folder>"

    file = tmp_path / "farm.kml"
    file.write_text(f"<kml>{holding('Buildings', 'pit', THE_PIT)}{holding(folder, name, shape)}</kml>", "utf-8")
    structures = {"file": str(file), "layer": "Buildings", **keys}
    assert doubts(pit_at(structures=structures, private_wells=layer(named(well=Point(100, 100))))) == expected


@pytest.mark.parametrize(
    ("between", "y", "doubted"),
    [
        ([parcel("ROW", "", box(-1320, -75, 2640, 75))], 424, True),
        ([parcel("0099", "WISDOT", box(-1320, -75, 2640, 75))], 424, True),
        ([], 424, True),
        ([], 425, False),
        ([parcel("0099", "B. Lund", box(-1320, -1, 2640, 75))], 424, False),
    ],
)
def test_a_right_of_way_that_the_parcels_show_wider(between, y, doubted):
    """The strip ends 75 ft from the centerline, and storage needs 350 ft."""
    land = parcels(parcel("0010", "ACME DAIRY", box(0, 75, 1320, 1320)), *between)
    roads = layer(named(Elm=LineString([(-3000, 0), (4000, 0)])), right_of_way_ft=66)
    review = pit_at(box(500, y, 700, y + 100), parcels=land, roads=roads)
    assert doubts(review) == ["right-of-way in the parcels layer"] * doubted


@pytest.mark.parametrize(("x", "road", "doubted"), [(880, 0, True), (880, 913, False), (1200, 0, False)])
def test_a_strip_of_no_owner(x, road, doubted):
    land = parcels(HOME, *AROUND, parcel("ROW", "", box(x, 0, x + 66, 1320)))
    review = pit_at(parcels=land, roads=layer(named(Oak=north_south(road)), right_of_way_ft=66))
    assert doubts(review) == ["strips in the parcels layer"] * doubted


@pytest.mark.parametrize(
    ("width", "x", "doubted"),
    [(40, 1075, True), (40, 1160, False), (50, 1080, True), (50, 1090, False), (66, 1085, False)],
)
def test_an_outline_that_may_be_the_pavement(width, x, doubted):
    roads = layer(named(Oak=north_south(x).buffer(width / 2)))
    assert doubts(pit_at(roads=roads)) == ["outlines of the roads"] * doubted


@pytest.mark.parametrize(
    ("column", "cell", "doubted"),
    [
        ("ROW_LEFT", 60, True),
        ("ROW_LEFT", 33, False),
        ("ROW_RODS", 6, True),
        ("ROW_RODS", 4, False),
        ("WIDTH_RODS", 6, True),
        ("WIDTH_RODS", 4, False),
        ("WIDTH", "6 rods", True),
        ("RODS", 6, True),
        ("RD_WIDTH", 12, False),
        ("RW_M", 30, True),
        ("RW_M", 20.1, False),
        ("ROW_WIDTH", 60, False),
        ("ROW_ID", 120, False),
        ("Notes", "120 ft right of way", True),
        ("NAME", "Hedge Row 120", False),
        ("OBJECTID", 120, False),
    ],
)
def test_a_width_in_another_unit(column, cell, doubted):
    roads = layer([(north_south(1090), {column: cell})], right_of_way_ft=66)
    assert doubts(pit_at(roads=roads)) == ["widths in the roads layer"] * doubted


@pytest.mark.parametrize(
    ("structure", "x", "doubted"),
    [(PIT, 650, True), (PIT, 775, False), (BARN, 650, True), (BARN | {"status": "existing"}, 650, False)],
)
def test_a_navigable_water_within_a_structure(structure, x, doubted):
    streams = layer(named(Knapp_Creek=north_south(x)))
    review = site_review([structure], {structure["id"]: THE_PIT}, navigable_streams=streams)
    assert doubts(review) == [f"water at {structure['id']}"] * doubted


@pytest.mark.parametrize(
    ("name", "kind", "status", "expected"),
    [
        ("manure lagoon", "feed_storage", "new", ["kind"]),
        ("Pit 2", "manure_pile", "new", ["kind"]),
        ("heifer lot", "housing", "new", ["kind"]),
        ("silage pit", "feed_storage", "new", []),
        ("hay barn", "feed_storage", "new", []),
        ("barn over pit", "housing", "new", []),
        ("proposed freestall", "housing", "existing", ["status"]),
        ("proposed freestall", "housing", "new", []),
        ("new barn", "housing", "existing", []),
    ],
)
def test_a_name_that_belies_a_kind_or_a_status(name, kind, status, expected):
    review = site_review([{"id": name, "kind": kind, "status": status}], {name: THE_PIT})
    assert doubts(review) == [f"{what} of {name}" for what in expected]
