import csv
import json
import math

import openpyxl
import pyogrio
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import LineString, Point, Polygon, affinity, box

from barnsite.files.disk import Folder
from barnsite.files.documents.loading import load_data
from barnsite.files.layers.site import read_county
from barnsite.planner.scenarios import scenario, structure_named
from barnsite.planner.screening import Screener, screen
from barnsite.reports.screening.answers import applied_countywide
from barnsite.siting.documents.site import SiteLayers
from tests.maps.support import BARN, MIDDLE, PIT, SOUTH_ROAD, application, forty, layer, parcel, parcels
from tests.planner.support import ACRE, place_of
from tests.support import ROOT, TODAY, TOWN, merged

COUNTY = [
    parcel("0010", "ACME", forty()),
    parcel("0011", "Acme", affinity.translate(forty(east=1), 2)),
    parcel("0020", "=Olson", forty(north=1)),
    parcel("0030", "ACME", box(0, 4000, 600, 4600)),
    parcel("0040", "Moe", Polygon([(0, 6000), (900, 6900), (900, 6000), (0, 6800)])),
    parcel("ROW", "", box(0, -66, 2640, 0)),
]


@pytest.fixture
def county(tmp_path):
    data = application([PIT, BARN], {"pit": MIDDLE}, parcels=layer(COUNTY))
    (tmp_path / "farm.yaml").write_text(json.dumps(data))
    return tmp_path / "farm.yaml"


def table(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_holdings_are_joined_across_slivers_and_ranked(run, county):
    result = run("screen", county, "--structure", "pit", "--out", county.with_name("out.csv"))
    rows = table(county.with_name("out.csv"))
    assert [(row["parcel_ids"], row["owner"]) for row in rows] == [
        ("0010;0011", "ACME"),
        ("0020", "'=Olson"),
        ("0030", "ACME"),
    ]
    expected = [1942 * 620 / ACRE, 620**2 / ACRE, 0]
    assert [float(row["buildable_acres"]) for row in rows] == pytest.approx(expected, abs=0.01)
    assert "Skipped parcel 0040: its outline crosses itself." in result.stdout
    assert "No layer of roads, private wells or community wells" in result.stdout


def test_the_workbook_the_layer_and_the_picture_hold_the_same(run, county):
    book, package, picture = (county.with_name(f"out.{ending}") for ending in ("xlsx", "gpkg", "svg"))
    run("screen", county, "--structure", "pit", "--out", book, "--out", package, "--out", picture)
    sheets = openpyxl.load_workbook(book)
    assert [cell.value for cell in sheets["Holdings"][3]] == [2, "0020", "=Olson", 40, 8.82]
    assert sheets["Holdings"]["C3"].data_type == "s"
    assert sheets["Skipped"]["A2"].value == "0040"
    _, _, _, (ids, acres) = pyogrio.raw.read(package, layer="holdings", columns=["parcel_ids", "buildable_acres"])
    assert (ids[1], acres[1]) == ("0020", 8.82)
    assert "5 to 20 acres" in picture.read_text(encoding="utf-8")


FINDINGS = {"authorized": True, "enacted_on": "2027-06-01", "findings_adopted": True, "findings_show_need": True}


@pytest.mark.parametrize(("stricter", "setback"), [([{"covers": "setbacks", **FINDINGS}], 300), ("none", 100)])
def test_a_proposed_setback_counts_only_as_far_as_it_would_be_lawful(run, county, stricter, setback):
    proposed = {"setbacks": {"effective_on": "2027-06-01", "property_line_ft": 300}, "stricter_standards": stricter}
    county.with_name("new.yaml").write_text(json.dumps(merged(TOWN, proposed) | {"format": "barnsite-ordinance/1"}))
    out = county.with_name("out.csv")
    result = run("screen", county, "--structure", "barn", "--compare", county.with_name("new.yaml"), "--out", out)
    lost = (1120**2 - (1320 - 2 * setback) ** 2) / ACRE
    assert float(table(out)[1]["lost_acres"]) == pytest.approx(lost, abs=0.011)
    assert ("only 100 ft counts" in result.stdout) == (setback == 100)


@pytest.mark.parametrize("during", ["barnsite.planner.screening._joined", "barnsite.files.layers.writing._column"])
def test_an_interruption_leaves_the_old_file_and_nothing_else(run, county, monkeypatch, during):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(during, interrupt)
    county.with_name("out.gpkg").write_text("earlier")
    assert run("screen", county, "--structure", "pit", "--out", county.with_name("out.gpkg")).exit_code != 0
    assert sorted(path.name for path in county.parent.iterdir()) == ["farm.yaml", "out.gpkg"]
    assert county.with_name("out.gpkg").read_text() == "earlier"


def test_a_layer_without_a_sound_parcel_is_refused(run, county):
    county.write_text(
        json.dumps(application([PIT], {"pit": MIDDLE}, parcels=layer([parcel("0010", "A", Point(0, 0))])))
    )
    assert "no usable parcel" in run("screen", county, "--out", county.with_name("out.png")).stderr


def test_the_structure_must_be_named_where_there_are_several(run, county):
    result = run("screen", county, "--out", county.with_name("out.csv"))
    assert result.exit_code == 2
    assert "Use pit or barn" in result.stderr


@settings(max_examples=20)
@given(
    st.lists(st.tuples(st.sampled_from("AB"), st.sampled_from([0, 0, 1.5, -1.5])), min_size=9, max_size=9),
    st.lists(st.builds(Point, st.floats(0, 3960), st.floats(0, 3960)), max_size=12),
    st.booleans(),
)
def test_screening_agrees_with_the_plan_of_the_same_farm(owners, wells, stacked):
    """The parcels may leave slivers, overlap a little, or be drawn twice."""
    land = [
        parcel(f"00{n + 1}0", owner, affinity.translate(forty(*divmod(n, 3)), shift))
        for n, (owner, shift) in enumerate(owners)
    ]
    land += [parcel("0011", owners[0][0], land[0][0])] * stacked
    layers = {
        "roads": layer([SOUTH_ROAD], right_of_way_ft=66),
        "private_wells": layer([(well, {}) for well in wells], complete=True),
    }
    data = application([PIT | {"construction": "earthen_lined"}], {"pit": MIDDLE}, parcels=parcels(*land), **layers)
    loaded, done = load_data(data, Folder(ROOT)), []
    setbacks = scenario(loaded.document, structure_named(loaded.document, "pit"), TODAY).setbacks
    holdings = screen(read_county(loaded.document, loaded.folder), [setbacks], 5, done.append)
    home = next(holding for holding in holdings if any(each.id == "0010" for each in holding.parcels))
    assert home.buildable_square_feet[0] == pytest.approx(place_of(data, "pit").area.shape.area, rel=0.005, abs=900)
    assert sum(done) == len(land)


def watered(**waters):
    """One forty, and the setbacks of a pit whose runoff is not diverted."""
    pit = PIT | {"construction": "earthen_lined", "runoff_diverted": False}
    layers = {key: layer([(shape, {})], complete=True) for key, shape in waters.items()}
    data = application([pit], {"pit": MIDDLE}, parcels=parcels(parcel("0010", "ACME", forty())), **layers)
    loaded = load_data(data, Folder(ROOT))
    setbacks = scenario(loaded.document, structure_named(loaded.document, "pit"), TODAY).setbacks
    return read_county(loaded.document, loaded.folder), setbacks


WINDING = LineString([(x, 200 + 30 * math.sin(x / 40) + 2 * math.sin(x)) for x in range(0, 1320, 2)])


@pytest.mark.parametrize("water", [WINDING, box(500, 500, 501, 501)], ids=["a winding stream", "a tiny pool"])
def test_straightening_a_water_hardly_changes_its_zone(water):
    site, setbacks = watered(navigable_streams=water)
    (holding,) = screen(site, [setbacks], 5)
    exact = forty().buffer(-350).difference(water.buffer(300, quad_segs=64))
    assert holding.buildable_square_feet[0] == pytest.approx(exact.area, rel=0.005)


def test_a_county_that_is_screened_again_keeps_nothing_of_the_earlier_setbacks():
    site, setbacks = watered(navigable_streams=WINDING)
    fewer = [setback for setback in setbacks if setback.target != "navigable_stream"]
    screener = Screener(site, 5)
    again = [screener.screen([each])[0].buildable_square_feet for each in (setbacks, fewer, setbacks)]
    assert again == [screen(site, [each], 5)[0].buildable_square_feet for each in (setbacks, fewer, setbacks)]
    assert again[0] < again[1]


def test_the_answers_that_are_applied_to_the_whole_county_are_named():
    corrections = [{"feature": "Elm Rd", "treat_as": "private", "reason": "A driveway"}]
    roads = {"file": "roads.gpkg", "overrides": corrections}
    absent, corrected = applied_countywide(SiteLayers.model_validate({"navigable_lakes": "none", "roads": roads}))
    assert "no navigable lakes. That was applied to the whole county" in absent
    assert corrected.endswith('1 correction ("Elm Rd").')
