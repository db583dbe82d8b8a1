"""Spreadable acres. Each expected figure is worked out by hand from NRCS 590's distances."""

import io
import math
import random
import zipfile
from decimal import Decimal
from xml.etree.ElementTree import fromstring

import pytest
import shapely
from shapely import LineString, Point, Polygon, affinity, box

from barnsite.files.disk import Folder
from barnsite.files.documents.archive import writing_archive
from barnsite.files.documents.loading import load_data
from barnsite.files.documents.reviewing import site_of
from barnsite.files.fixes.named_paths import repoint
from barnsite.reports.maps.drawing import svg_of
from barnsite.reports.maps.spreading import spreading_maps
from barnsite.review.application import review_mapped
from tests.maps.support import (
    BARN,
    HOME,
    MIDDLE,
    VERNON,
    account_of,
    dxf,
    forty,
    layer,
    named,
    notes,
    parcel,
    parcels,
    placed,
    polyline,
    refusal,
    text,
)
from tests.maps.test_misread import FILES
from tests.support import FARM, ROOT, TODAY, review_of, worst
from tools.layer_files import write_layer

ACRE = 43_560
NOTHING_NEAR = dict.fromkeys(
    ("private_wells", "community_wells", "navigable_lakes", "navigable_streams", "wetlands", "conduits"), "none"
)
FARMSTEAD = {"structures": layer(named(barn=MIDDLE)), "parcels": parcels()}
NEXT_COUNTY = forty(east=60, north=60)


def measured(**site):
    data = FARM | {"site": {**NOTHING_NEAR, "fields": layer(named(home=forty())), **site}}
    loaded = load_data(data | ({"structures": [BARN]} if "structures" in site else {}), Folder(ROOT))
    site = site_of(loaded, TODAY)
    return (*review_mapped(loaded.document, TODAY, site), site)


def reviewed(**site):
    return measured(**site)[0]


def acres(**site):
    figures = reviewed(**site).figures
    return float(figures["spreadable_acres"]), float(figures["winter_spreadable_acres"])


def mapped(**site):
    return measured(**site)[1].application.nutrients.mapped


def whole(shape, **keys):
    return layer(named(it=shape), **{"complete": True, **keys})


def circle(feet):
    return math.pi * feet**2 / ACRE


def strip(feet):
    return 1320 * feet / ACRE


def test_overlapping_fields_count_once_less_a_well_and_in_winter_a_streams_zone():
    site = {
        "fields": {"file": "fields.geojson", "id_field": "FIELD", "owner_field": "OWNER"},
        "private_wells": {"file": "field-well.geojson", "complete": True},
        "community_wells": "none",
        "navigable_streams": {"file": "field-stream.geojson", "complete": True},
        "navigable_lakes": "none",
    }
    review = review_of(FARM | {"herd": {"dairy_cow": 40}, "site": site}, folder=FILES)
    assert float(review.figures["spreadable_acres"]) == pytest.approx(59.82, abs=0.01)
    assert float(review.figures["winter_spreadable_acres"]) == pytest.approx(43.48, abs=0.02)
    assert "The spreadable acres may be too many, because the map is not known to show all wetlands." in notes(review)


def south(feet):
    return LineString([(-3000, -feet), (4000, -feet)])


@pytest.mark.parametrize(
    ("site", "all_year", "in_winter"),
    [
        ({}, 0, 0),
        ({"private_wells": whole(Point(660, 660))}, circle(50), circle(200)),
        ({"community_wells": whole(Point(660, 0))}, circle(50) / 2, circle(200) / 2),
        ({"private_wells": whole(Point(660, -200))}, 0, 0),
        ({"conduits": whole(Point(660, 660))}, 0, circle(200)),
        ({"navigable_streams": whole(south(100))}, 0, strip(200)),
        ({"navigable_streams": whole(south(299))}, 0, strip(1)),
        ({"navigable_streams": whole(south(300))}, 0, 0),
        ({"navigable_lakes": whole(box(-3000, -900, 4000, 100))}, strip(100), strip(1100)),
        ({"navigable_lakes": whole(LineString(box(-3000, -900, 4000, 100).exterior.coords))}, strip(100), strip(1100)),
        ({"navigable_lakes": whole(box(-3000, -1900, 4000, -999))}, 0, strip(1)),
        ({"navigable_lakes": whole(box(-3000, -1900, 4000, -1000))}, 0, 0),
        ({"wetlands": whole(box(0, 0, 660, 660))}, 10, 10),
        ({"wetlands": whole(box(0, 0, 660, 660)), "private_wells": whole(Point(330, 330))}, 10, 10),
        ({"restrictions": [whole(box(0, 0, 660, 660))]}, 10, 10),
        ({"restrictions": [whole(box(0, 0, 660, 660), winter_only=True)]}, 0, 10),
        ({"restrictions": [whole(south(2000), distance_ft=2100)]}, strip(100), strip(100)),
        (
            {
                "private_wells": whole(
                    Point(660, 660), overrides={"feature": "it", "treat_as": "left out", "reason": "x"}
                )
            },
            0,
            0,
        ),
    ],
)
def test_what_each_layer_takes_from_a_forty(site, all_year, in_winter):
    assert acres(**site) == pytest.approx((40 - all_year, 40 - in_winter), abs=0.01)


@pytest.mark.parametrize("suffix", [".geojson", ".kml", ".kmz", ".gpkg", ".shp", ".zip", ".gdb", ".dxf"])
def test_fields_and_their_layers_in_every_format_and_in_the_next_county(tmp_path, suffix):
    def saved(name, **shapes):
        features = placed([(shape, {"Name": id_}) for id_, shape in shapes.items()])
        path = write_layer(tmp_path / f"{name}{suffix}", features, VERNON, "EPSG:3071")
        return {"file": str(path), "crs": "EPSG:3071" if suffix == ".dxf" else None}

    wells = saved("wells", far=NEXT_COUNTY.centroid, between=Point(40_000, 40_000)) | {"complete": True}
    review, result, _ = measured(fields=saved("fields", home=forty(), far=NEXT_COUNTY), private_wells=wells)
    fields = [(field.id, field.spreadable_acres) for field in result.fields.mapped]
    assert fields == [("home", 40), ("far", Decimal("39.82"))]
    assert [(a.used, a.given) for a in (account_of(review, "fields"), account_of(review, "private_wells"))] == [
        (2, 2),
        (1, 2),
    ]


@pytest.mark.parametrize("seed", range(5))
def test_the_arithmetic_adds_up_and_agrees_with_one_overlay_of_everything(seed):
    dice = random.Random(seed)

    def places(count):
        return [Point(dice.uniform(0, 4000), dice.uniform(0, 4000)) for _ in range(count)]

    def numbered(shapes):
        return layer([(shape, {"name": f"n{n}"}) for n, shape in enumerate(shapes)])

    fields = [affinity.rotate(place.buffer(600).envelope, dice.uniform(0, 90)) for place in places(8)]
    wells, wet = places(15), [place.buffer(250) for place in places(5)]
    owners = [parcel(f"{x}{y}", f"Owner {x}", forty(x, y)) for x in range(3) for y in range(3)]
    review = reviewed(
        fields=numbered(fields), private_wells=numbered(wells), wetlands=numbered(wet), parcels=layer(owners)
    )
    for figure, feet in (("spreadable_acres", 50), ("winter_spreadable_acres", 200)):
        left = shapely.union_all(fields).difference(shapely.union_all([*wet, *(w.buffer(feet, 90) for w in wells)]))
        assert float(review.figures[figure]) == pytest.approx(left.area / ACRE, abs=0.08)
    tables = {working.id: working.rows for working in review.workings}
    *rows, total = ([Decimal(cell) for cell in row[2:]] for row in tables["field_acres"])
    assert [sum(column) for column in zip(*rows, strict=True)] == total
    assert all(row[0] - row[1] - row[2] == row[3] >= row[4] for row in rows)
    drawn, *rest = tables["spreadable_land"]
    assert Decimal(drawn[2]) - sum(Decimal(row[2]) for row in rest if row[0].startswith("Less")) == total[-1]


def asked(field):
    return [need.key for need in field.doubt.needs]


@pytest.mark.parametrize(
    ("site", "unchecked", "keys"),
    [
        ({}, (), []),
        ({"wetlands": None}, ("wetlands",), ["site.wetlands"]),
        ({"private_wells": whole(Point(9, 9), complete=None)}, ("private wells",), ["site.private_wells.complete"]),
        (
            {"private_wells": whole(Point(9, 9), complete=None, complete_to_ft=500)},
            ("private wells",),
            ["site.private_wells.complete"],
        ),
        ({"wetlands": whole(Polygon())}, ("wetlands",), ["site.wetlands.unplaced_checked"]),
        ({"restrictions": [whole(MIDDLE, complete=None)]}, (), []),
        (
            {"restrictions": [whole(MIDDLE, complete=False, name="quarries")]},
            ("quarries",),
            ["site.restrictions.0.complete"],
        ),
        ({"conduits": None}, (), []),
    ],
)
def test_a_missing_or_incomplete_layer_is_said_to_be_so(site, unchecked, keys):
    (field,) = mapped(**site)
    assert (field.unchecked, asked(field)) == (unchecked, keys)


def test_a_gap_that_matters_only_in_winter_is_noted():
    assert "The winter acres may be too many" in notes(reviewed(conduits=None))


def test_what_is_said_of_the_farmstead_does_not_speak_for_fields_miles_away():
    fields, wells = layer(named(home=forty(), far=NEXT_COUNTY)), whole(Point(900, 650))
    home, far = mapped(**FARMSTEAD, fields=fields, private_wells=wells)
    assert (home.is_complete, asked(far)) == (True, ["site.fields.far_fields_checked"])
    assert all(
        f.is_complete for f in mapped(**FARMSTEAD, fields=fields | {"far_fields_checked": True}, private_wells=wells)
    )


def test_a_countys_layer_stops_short_of_the_next_county():
    wells = layer([(Point(100 * n, 100 * n), {"name": f"w{n}"}) for n in range(20)], complete=True)
    fields = mapped(fields=layer(named(home=forty(), far=NEXT_COUNTY)), private_wells=wells)
    assert [field.unchecked for field in fields] == [(), ("private wells",)]


def test_fields_change_nothing_that_is_measured_at_the_farmstead():
    wells = layer([(place, {"name": "Well"}) for place in (NEXT_COUNTY.centroid, Point(720, 650))], complete=True)
    sites = [
        measured(**FARMSTEAD, private_wells=wells, fields=fields)[2] for fields in (None, layer(named(far=NEXT_COUNTY)))
    ]
    assert [[well.name for well in site.layers["private_well"]] for site in sites] == [["Well"], ["Well"]]


def owners(**site):
    return [(field.id, field.owner, float(field.spreadable_acres)) for field in mapped(**site)]


OLSON = parcel("0020", "J. Olson", forty(east=1), PSTLADRESS="E1 ELM RD")


@pytest.mark.parametrize(
    ("east", "expected"),
    [
        (1320, [("a", "ACME DAIRY", 40)]),
        (1331, [("a", "ACME DAIRY", 40.33)]),
        (1650, [("a", "ACME DAIRY", 40), ("a", "J. Olson", 10)]),
        (2970, [("a", "ACME DAIRY", 40), ("a", "J. Olson", 40), ("a", "Me", 10)]),
    ],
)
def test_a_field_is_divided_among_its_owners_but_for_slivers(east, expected):
    assert (
        owners(fields=layer([(box(0, 0, east, 1320), {"field": "a", "owner": "Me"})]), parcels=layer([HOME, OLSON]))
        == expected
    )


def test_an_owner_that_the_parcels_contradict_or_do_not_show_is_pointed_out():
    fields = layer([(forty(east=1), {"field": "a", "owner": "ACME"}), (NEXT_COUNTY, {"field": "b", "owner": "Moe"})])
    said = notes(reviewed(fields=fields, parcels=layer([HOME, OLSON])))
    assert 'differs from the one in the fields layer: "a", J. Olson.' in said
    assert 'No parcel layer says who owns all of 1 field: "b".' in said
    beyond = [layer([parcel("7", "L. Moe", NEXT_COUNTY)])]
    assert owners(fields=fields, parcels=layer([HOME, OLSON]), other_parcels=beyond)[1] == ("b", "L. Moe", 40)


def test_a_stacked_parcel_needs_both_its_owners_and_a_correction_holds_for_fields_too():
    field = layer(named(a=forty(east=1)))
    stack = layer([OLSON, parcel("0021", "K. Berg", forty(east=1))])
    assert owners(fields=field, parcels=stack) == [("a", "J. Olson and K. Berg", 40)]
    bought = parcels(HOME, OLSON, overrides={"feature": "0020", "treat_as": "same owner", "reason": "Bought."})
    assert owners(fields=field, parcels=bought) == [("a", "ACME DAIRY", 40)]


@pytest.mark.parametrize(("cropland", "keys"), [(None, ["site.fields.parcels_are_cropland"]), (True, [])])
def test_fields_can_be_taken_from_parcels(cropland, keys):
    site = {"parcels": layer([HOME, OLSON]), "other_parcels": [layer([parcel("7", "L. Moe", NEXT_COUNTY)])]}
    fields = mapped(fields={"parcels": ["20", "7"], "parcels_are_cropland": cropland}, **site)
    assert [(f.id, f.owner, f.spreadable_acres, asked(f)) for f in fields] == [
        ("20", "J. Olson", 40, keys),
        ("7", "L. Moe", 40, keys),
    ]


@pytest.mark.parametrize(
    ("site", "said"),
    [
        ({"fields": {"parcels": "99"}, "parcels": layer([HOME])}, 'no parcel "99"'),
        ({"fields": {"parcels": "10"}}, "the map has no parcel layer"),
        (
            {
                "fields": {"parcels": "10"},
                "parcels": layer([HOME]),
                "other_parcels": layer([parcel("10", "B", NEXT_COUNTY)]),
            },
            "more than one parcel",
        ),
        ({"other_parcels": parcels()}, "belong in the main parcel layer"),
        ({"fields": layer([])}, "holds no field"),
        (
            {"fields": layer(named(a=forty(), b=Polygon(), c=south(9), d=Point(5000, 0)))},
            'outline for "b", "d" and "c"',
        ),
        ({"restrictions": [whole(Point(9, 9))]}, "Give the distance that manure must keep"),
        ({"restrictions": [whole(MIDDLE), {"file": "gone.zip"}]}, "site.restrictions.1 (gone.zip)"),
    ],
)
def test_what_cannot_be_measured_is_refused(site, said):
    assert said in refusal(reviewed, **site)


def test_layers_for_fields_are_not_ignored_in_silence():
    assert "has no fields, so its wetlands are not used" in notes(reviewed(fields=None, wetlands=whole(MIDDLE)))


def test_in_a_drawing_a_field_goes_by_its_label_and_a_boundary_is_asked_about(tmp_path):
    entities = [polyline("FIELDS", forty()), polyline("FIELDS", forty(east=1)), text("T", "North", 600, 600)]

    def read(*more):
        return owners(fields={"file": str(dxf(tmp_path / "fields.dxf", *entities, *more)), "crs": VERNON})

    assert read() == [("North", "", 40), ("no. 2", "", 40)]
    assert 'with another inside, on the layer "BORDER"' in refusal(read, polyline("BORDER", box(-9, -9, 3000, 3000)))


def test_a_list_of_layers_travels_with_its_application(tmp_path):
    write_layer(tmp_path / "slopes.shp", placed(named(steep=MIDDLE)), VERNON)
    with writing_archive(packed := io.BytesIO()) as archive:
        archive.add_document("application.yaml", {"site": {"restrictions": [{"file": "slopes.shp"}]}}, Folder(tmp_path))
    assert "layers/1/slopes.dbf" in zipfile.ZipFile(packed).namelist()
    repoint(data := {"site": {"restrictions": ["a.zip", {"file": "b.zip"}]}}, tmp_path, tmp_path / "fixed")
    assert data["site"]["restrictions"] == ["../a.zip", {"file": "../b.zip"}]


def words_on(map_):
    return {element.text for element in fromstring(svg_of(map_)).iter() if element.tag.endswith("text")}


def test_the_map_of_where_waste_goes():
    fields = layer([(forty(), {"field": "<a>"}), (forty(east=1), {"field": "b", "owner": "Moe"})])
    _, result, site = measured(fields=fields, private_wells=whole(Point(300, 300)))
    (map_,) = spreading_maps("Test farm", site, result.fields, refused={("b", "Moe")})
    assert words_on(map_) >= {"<a>", "Manure all year", "Manure, but not in winter", "No manure", "Owner has refused"}
    assert map_.alt == "Map of where Test farm will spread waste, showing 1 field: <a>."


def test_fields_that_lie_far_apart_get_a_sheet_each():
    _, result, site = measured(fields=layer(named(a=forty(), b=forty(east=2), far=NEXT_COUNTY)))
    index, *sheets = spreading_maps("Test farm", site, result.fields)
    assert words_on(index) >= {"1", "2"}
    assert sorted(sorted(words_on(sheet) & {"a", "b", "far"}) for sheet in sheets) == [["a", "b"], ["far"]]


@pytest.mark.parametrize(
    ("site", "consent", "exempt"), [({}, True, True), ({}, None, False), ({"wetlands": None}, True, False)]
)
def test_mapped_acres_exempt_a_small_farm_only_with_consent_and_a_whole_map(site, consent, exempt):
    """Twenty steers need 30 acres."""
    fields = layer([(forty(), {"field": "a", "owner": "Moe"})])
    nutrients = {"landowners": [{"name": "Moe", "consent": consent}]}
    given = {
        "herd": {"beef_steer_or_cow": 20},
        "nutrients": nutrients,
        "site": {**NOTHING_NEAR, "fields": fields, **site},
    }
    assert (worst(review_of(FARM | given), "ATCP 51.16(1)").outcome == "exempt") is exempt
