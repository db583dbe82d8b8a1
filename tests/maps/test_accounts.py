"""Every feature of a layer is used, or left out with its reason, and what could matter holds back a pass."""

import random

import pytest
from shapely import GeometryCollection, LineString, Point, box

from tests.maps.support import (
    AROUND,
    CORNER,
    HOME,
    SOUTH_ROAD,
    VERNON,
    account_of,
    at,
    barn_at,
    dimension,
    dxf,
    feet,
    in_degrees,
    layer,
    named,
    notes,
    parcel,
    parcels,
    placed,
    refusal,
    text,
)
from tests.support import needs, under, worst
from tools.layer_files import as_geojson, write_layer

FATES = ("near", "far", "excluded", "shapeless")


def well_review(wells, **keys):
    return barn_at(private_wells={"complete": True, **wells, **keys}, community_wells="none")


def well_finding(wells, **keys):
    return worst(well_review(wells, **keys), "ATCP 51.12(5)")


def points(*coordinates):
    features = (
        {
            "type": "Feature",
            "properties": {"name": f"well {n}"},
            "geometry": xy and {"type": "Point", "coordinates": xy},
        }
        for n, xy in enumerate(coordinates, 1)
    )
    return {"geojson": {"type": "FeatureCollection", "features": list(features)}}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("suffix", [".geojson", ".kml", ".kmz", ".gpkg", ".shp", ".zip", ".gdb", ".dxf"])
def test_what_is_read_and_what_is_left_out_add_up_to_what_is_given(tmp_path, suffix, seed):
    dice, path = random.Random(f"{suffix}{seed}"), tmp_path / f"wells{suffix}"
    fates = ["near", "excluded", *dice.choices(FATES, k=dice.randrange(20))]
    places = [(dice.uniform(0, 1320) + 30_000 * (fate == "far"), dice.uniform(0, 500)) for fate in fates]
    if suffix == ".dxf":
        kinds = ["AECC_COGO_POINT" if fate == "shapeless" else "POINT" for fate in fates]
        dxf(path, *([(0, kind), (8, fate), *at(*xy)] for kind, fate, xy in zip(kinds, fates, places, strict=True)))
    else:
        shapes = [Point() if fate == "shapeless" else Point(xy) for fate, xy in zip(fates, places, strict=True)]
        write_layer(path, placed([(shape, {"Layer": f}) for shape, f in zip(shapes, fates, strict=True)]), VERNON)
        if suffix in (".kml", ".kmz"):  # GDAL writes an empty point as one that is not well formed
            path = kml(tmp_path, *map(placemark, fates, shapes))
    keys = {
        "exclude": {"Name" if path.suffix == ".kml" else "Layer": "excluded"},
        "crs": VERNON if suffix == ".dxf" else None,
    }
    review = well_review({"file": str(path)}, **keys)
    account = account_of(review, "private_wells")
    assert (account.given, account.used) == (len(fates), fates.count("near"))
    assert account.used + sum(item.count for item in account.left_out) == len(fates)
    assert sum(item.count for item in account.left_out if item.could_matter) == fates.count("shapeless")
    assert worst(review, "ATCP 51.12(5)").outcome == ("needs_facts" if "shapeless" in fates else "meets")


@pytest.mark.parametrize(
    "place", [None, [0, 0], in_degrees(720, 650)[::-1], [-in_degrees(720, 650)[0], in_degrees(720, 650)[1]]]
)
def test_a_well_that_could_be_anywhere_holds_back_the_setback(place):
    wells = points(list(in_degrees(900, 650)), place and list(place))
    assert needs(well_finding(wells)) == {"site.private_wells.unplaced_checked"}
    assert 'the private wells layer: "well 2"' in " ".join(
        f.message.lower() for f in under(well_review(wells), "ATCP 51.30")
    )


def test_it_hides_no_failure():
    assert well_finding(points(list(in_degrees(720, 650)), None)).outcome == "fails"


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        ({"unplaced_checked": True}, "meets"),
        ({"unplaced_checked": False}, "needs_facts"),
        ({"exclude": {"name": "well 2"}}, "meets"),
        ({"overrides": {"feature": "well 2", "treat_as": "filled and sealed", "reason": "DNR"}}, "meets"),
        (
            {"overrides": {"feature": "well 2", "treat_as": "moved", "to": in_degrees(720, 650), "reason": "GPS"}},
            "fails",
        ),
    ],
)
def test_the_user_can_settle_it(answer, outcome):
    review = well_review(points(list(in_degrees(900, 650)), None), **answer)
    assert worst(review, "ATCP 51.12(5)").outcome == outcome
    assert any(item.could_matter for item in account_of(review, "private_wells").left_out) is (outcome == "needs_facts")


def test_a_feature_added_by_hand_must_have_a_shape():
    assert 'Draw "well 1"' in refusal(well_review, {"added": points(None)["geojson"]})


def test_an_empty_roads_layer_shows_no_pass_unless_it_is_declared_complete():
    assert needs(worst(barn_at(roads=layer([], right_of_way_ft=66)), "ATCP 51.12(1)")) == {"site.roads.complete"}
    assert worst(barn_at(roads=layer([], complete=True)), "ATCP 51.12(1)").outcome == "meets"


def test_a_right_of_way_of_no_width_is_pointed_out():
    assert "taken for its edges" in notes(barn_at(roads=layer([SOUTH_ROAD], right_of_way_ft=0)))


@pytest.mark.parametrize("cut", [{"exceededTransferLimit": True}, {"properties": {"exceededTransferLimit": True}}])
def test_a_download_that_was_cut_short_is_refused(cut):
    assert "cut this download short" in refusal(well_review, {"geojson": as_geojson([], VERNON) | cut})


@pytest.mark.parametrize(("pin", "matters"), [(Point(450, 2100), False), (Point(900, 650), True)])
def test_a_lake_that_is_only_a_pin_is_not_dropped_as_a_label(pin, matters):
    lakes = layer(named(pond=box(0, 1900, 900, 2400), pin=pin), complete=True)
    (item,) = account_of(barn_at(navigable_lakes=lakes), "navigable_lakes").left_out
    assert item.could_matter is matters


def test_a_stream_that_is_partly_an_area_keeps_its_line():
    creek = GeometryCollection([box(2000, 0, 2100, 900), LineString([(2000, 650), (800, 650)])])
    assert feet(barn_at(navigable_streams=layer(named(creek=creek), complete=True)), "barn", "navigable_stream") == 100


def test_the_parcels_are_accounted_for():
    afar, pin = parcel("8", "B", box(30_000, 0, 31_000, 900)), parcel("9", "C", Point(5, 5))
    account = account_of(barn_at(parcels=parcels(HOME, *AROUND, afar, pin)), "parcels")
    assert (account.given, account.used, [item.could_matter for item in account.left_out]) == (7, 5, [False, False])


def coordinates(*places):
    return "<coordinates>{}</coordinates>".format(" ".join("{},{}".format(*in_degrees(*place)) for place in places))


def placemark(name, shape):
    if not isinstance(shape, str):
        shape = "" if shape.is_empty else f"<Point>{coordinates(shape.coords[0])}</Point>"
    return f"<Placemark><name>{name}</name>{shape}</Placemark>"


def kml(folder, *members):
    spaces = 'xmlns="http://www.opengis.net/kml/2.2" xmlns:gx="http://www.google.com/kml/ext/2.2"'
    (folder / "places.kml").write_text(f"<kml {spaces}><Document>{''.join(members)}</Document></kml>")
    return folder / "places.kml"


def folder(name, *members):
    return f"<Folder>{''.join(members)}<name>{name}</name></Folder>"


@pytest.mark.parametrize(
    ("keys", "distance"),
    [
        ({"layer": "Wells"}, 20),
        ({"only": {"Layer": "Wells"}}, 20),
        ({"layer": "Old"}, 20),
        ({"exclude": {"Layer": "Wells"}}, 300),
    ],
)
def test_a_kml_folder_holds_its_subfolders(tmp_path, keys, distance):
    wells = folder("Wells", folder("Old", folder("Dug", placemark("near", Point(720, 650)))))
    path = kml(tmp_path, wells, folder("More", placemark("far", Point(1000, 650))))
    assert feet(well_review({"file": str(path)}, **keys), "barn", "private_well") == distance


@pytest.mark.parametrize(
    "shape",
    [
        "<gx:Track><gx:coord>{} {} 0</gx:coord></gx:Track>".format(*in_degrees(720, 650)),
        "<Model><Location><longitude>{}</longitude><latitude>{}</latitude></Location></Model>".format(
            *in_degrees(720, 650)
        ),
        f"<MultiGeometry><LineString>{coordinates((900, 0), (900, 90))}</LineString>"
        f"<Point>{coordinates((720, 650))}</Point></MultiGeometry>",
    ],
    ids=["track", "model", "point beside a line"],
)
def test_every_kind_of_kml_shape_is_read(tmp_path, shape):
    assert feet(well_review({"file": str(kml(tmp_path, placemark("well", shape)))}), "barn", "private_well") == 20


def test_a_link_in_kml_may_hide_features_and_a_picture_does_not(tmp_path):
    well = placemark("far", Point(1000, 650))
    assert well_finding({"file": str(kml(tmp_path, well, "<GroundOverlay/>"))}).outcome == "meets"
    finding = well_finding({"file": str(kml(tmp_path, well, "<NetworkLink><name>More wells</name></NetworkLink>"))})
    assert "More wells" in finding.needs[0].question


def test_in_a_drawing_annotation_is_no_well_but_text_that_stands_alone_is(tmp_path):
    def nearest(*entities):
        path = dxf(tmp_path / "wells.dxf", [(0, "POINT"), (8, "W"), *at(900, 650)], *entities)
        return feet(well_review({"file": str(path), "crs": VERNON}), "barn", "private_well")

    assert nearest(text("W", "Well 1", 860, 650), dimension("W", 710, 650)) == 200
    assert nearest(text("W", "Old well", 580, 650)) == 20


def test_a_shapefile_feature_at_no_place_is_found_outside_the_window(tmp_path):
    wells = [(Point(CORNER), {"name": "house"}), (Point(0, 0), {"name": "lost"})]
    for name in ("wells.shp", "wells.gpkg"):
        assert '"lost"' in well_finding({"file": str(write_layer(tmp_path / name, wells, VERNON))}).needs[0].question
