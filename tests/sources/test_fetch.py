"""`barnsite fetch`, from what a user types to a folder that can be reviewed."""

import json

import pyogrio.raw
import pytest
import shapely
from ruamel.yaml import YAML

from tests.conftest import refuse_other_hosts
from tests.sources.stand_in import ADDRESS, box, degrees, drawing

BY_NUMBER = ("--parcel", "0042020", "--county", "Vernon")
AT = "{:.6f},{:.6f}".format(*degrees(200, 200))


def farm_in(tmp_path):
    return YAML(typ="safe").load(tmp_path / "farm" / "farm.yaml")


def saved(tmp_path, name):
    about, _, shapes, columns = pyogrio.raw.read(tmp_path / "farm" / "layers" / f"{name}.gpkg")
    return shapely.from_wkb(shapes), {name: list(column) for name, column in zip(about["fields"], columns, strict=True)}


@pytest.mark.parametrize(
    "place", [("--address", ADDRESS), ("--at", AT), BY_NUMBER, ("--parcel", " 004-2020", "--county", "vernon county")]
)
def test_each_way_of_naming_a_farm_finds_its_parcel(fetch, tmp_path, place):
    """The geocoder's point lies across the road, on a neighbor's land."""
    assert fetch(*place, services=("geocoder", "parcels")).exit_code == 0
    farm = farm_in(tmp_path)
    assert (farm["county"], farm["site"]["parcels"]["facility"]) == ("Vernon", ["0042020"])
    assert len(saved(tmp_path, "parcels")[0]) == 56


def test_every_layer_is_saved_with_its_source_and_none_is_called_complete(fetch, server, tmp_path):
    result = fetch(*BY_NUMBER)
    assert result.exit_code == 0, result.output
    farm = farm_in(tmp_path)
    assert set(farm["site"]) == {*server.layers, "soils", "imagery", "contours"}
    for key, layer in farm["site"].items():
        assert (tmp_path / "farm" / layer["file"]).exists()
        assert layer["fetched"]["source"] == [server.url("elevation" if key == "contours" else key)]
        assert "complete" not in layer
    assert (farm["location"], farm["nutrients"]["storm_rain_in"]) == ("E7410 RIDGE RD, Town of Christiana", 5.45)
    assert farm["nutrients"]["monthly_precipitation_in"] == ", ".join(["3.00"] * 12)
    assert "36 inches a year at LA CROSSE, WI US, 25 miles away" in result.output
    assert farm["site"]["roads"]["exclude"] == {"MTFCC": ["S1740"]}
    assert saved(tmp_path, "soils")[1]["bedrock_ft"] == ["1.25"]
    assert saved(tmp_path, "wetlands")[0][0].area == 80 * 80 - 40 * 40


def test_the_farms_own_buildings_are_offered(fetch, tmp_path):
    assert "building 1 (4,844 sq ft)" in fetch(*BY_NUMBER, services=("parcels", "neighbors")).output
    assert saved(tmp_path, "own_buildings")[1] == {"id": ["building 1"]}


def test_a_well_owners_address_is_never_asked_for(fetch, server):
    fetch(*BY_NUMBER, services=("parcels", "private_wells"))
    assert [q["outFields"] for key, q in server.asked if key == "private_wells" and "outFields" in q] == [
        "FID,WI_UNIQUE_WELL_NO"
    ]


@pytest.mark.parametrize(("owner", "east"), [("RIDGE DAIRY LLC", 800), ("NOT AVAILABLE", 400)])
def test_the_area_is_counted_from_all_the_land_that_is_known_to_be_the_farms(fetch, server, owner, east):
    for _, cells in server.layers["parcels"]:
        cells["OWNERNME1"] = owner if "RIDGE" in cells["OWNERNME1"] or owner == "NOT AVAILABLE" else "OTHER"
    fetch(*BY_NUMBER, services=("parcels", "roads"))
    (asked,) = [q["geometry"] for key, q in server.asked if key == "roads" and "geometry" in q]
    two_miles = 2 * 5280 * 0.3048
    assert float(asked.split(",")[2]) == pytest.approx(box(0, 0, east, 400).bounds[2] + two_miles, abs=0.01)


def test_a_whole_county_is_fetched_for_screening(fetch, tmp_path):
    assert fetch("--county", "Vernon").exit_code == 0
    site = farm_in(tmp_path)["site"]
    assert "facility" not in site["parcels"]
    assert {"roads", "private_wells"} <= set(site)
    assert not {"neighbors", "soils"} & set(site)


@pytest.mark.parametrize(
    ("place", "words"),
    [
        (("--address", "1 Nowhere Ln"), "was not found"),
        (("--at", "-90.8,43.6"), "Latitude comes first"),
        (("--at", "43.6,90.8"), "not in Wisconsin"),
        (("--at", "45.5,-89.5"), "No tax parcel is mapped there"),
        (("--parcel", "0042020", "--county", "Dane"), "Dane County has no parcel"),
        (("--parcel", "x') OR ('1'='1", "--county", "Vernon"), "Vernon County has no parcel"),
        (("--parcel", "0042020"), "--parcel with --county"),
        (("--address", ADDRESS, "--at", AT), "one of --address"),
        ((), "one of --address"),
    ],
)
def test_a_farm_that_is_not_found_leaves_nothing_behind(fetch, tmp_path, place, words):
    result = fetch(*place)
    assert (result.exit_code, words in result.stderr) == (2, True), result.output
    assert not (tmp_path / "farm").exists()


def test_a_failed_layer_is_not_checked_and_can_be_tried_again_alone(fetch, server, tmp_path):
    server.faults["private_wells"] = lambda handler, _: handler.send(b"", 503)
    first = fetch(*BY_NUMBER)
    assert (first.exit_code, "Private wells: not checked" in first.output) == (3, True)
    assert "private_wells" not in farm_in(tmp_path)["site"]

    file = tmp_path / "farm" / "farm.yaml"
    file.write_text(file.read_text() + "herd: {dairy_cow: 700}  # my own words\n")
    server.faults.clear()
    server.asked.clear()
    assert fetch("--again").exit_code == 0
    assert {key for key, _ in server.asked} == {"private_wells"}
    assert "private_wells" in farm_in(tmp_path)["site"]
    assert "# my own words" in file.read_text()


def test_fetching_around_far_fields_keeps_the_users_corrections_and_asks_again_what_is_complete(
    fetch, server, tmp_path
):
    for name, east in (("by the field", 9_500), ("on the way", 6_000)):
        server.layers["private_wells"].append((box(east, 0, east + 1, 1).centroid, {"WI_UNIQUE_WELL_NO": name}))
    server.layers["private_wells"][0][1].pop("OWNER_ADDRESS")
    fetch(*BY_NUMBER, services=("parcels", "private_wells"))
    assert "no farm with mapped fields" in fetch("--fields").stderr
    farm, sealed = farm_in(tmp_path), [{"feature": "AB123", "treat_as": "left_out", "reason": "Sealed"}]
    farm["site"]["private_wells"] |= {"complete": True, "overrides": sealed}
    farm["site"] |= {"fields": drawing("far", box(9_000, 0, 9_400, 400)), "wetlands": "none"}
    YAML().dump(farm, tmp_path / "farm" / "farm.yaml")

    result = fetch("--fields", services=("private_wells", "wetlands", "soils"))
    assert (result.exit_code, "Check it again" in result.output) == (0, True), result.output
    site = farm_in(tmp_path)["site"]
    assert saved(tmp_path, "private_wells")[1]["name"] == ["AB123", "by the field"]
    assert (site["private_wells"]["overrides"], "complete" in site["private_wells"]) == (sealed, False)
    assert (site["wetlands"], "soils" in site) == ("none", False)


def test_a_farm_that_is_there_is_never_written_over(fetch, server, tmp_path):
    (tmp_path / "farm").mkdir()
    (tmp_path / "farm" / "farm.yaml").write_text("mine")
    assert fetch(*BY_NUMBER).exit_code == 2
    assert ((tmp_path / "farm" / "farm.yaml").read_text(), server.asked) == ("mine", [])


def test_the_user_is_told_who_will_learn_the_place_and_may_decline(fetch, server, monkeypatch):
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: True)
    result = fetch(*BY_NUMBER, services=("parcels", "roads"))
    assert "127.0.0.1, for parcels and roads" in result.output
    assert (result.exit_code, server.asked) == (1, [])


def test_testing_the_services_says_which_has_moved(fetch, server):
    server.faults["roads"] = lambda *_: {"error": {"code": 400, "message": "Invalid URL"}}
    result = fetch("--test", services=("parcels", "roads", "design_storm"))
    assert result.exit_code == 3
    assert {line for line in result.output.splitlines() if line.startswith(("Parcels", "Roads", "Design"))} == {
        "Parcels: answers",
        "Design storm: answers",
        "Roads: seems to have moved. It answered with error 400: Invalid URL.",
    }


@pytest.mark.parametrize("address", ["file:///etc/passwd", "maps.example.org/0", "https://me:secret@example.org/0"])
def test_a_services_file_takes_only_plain_web_addresses(run, tmp_path, address):
    (tmp_path / "s.yaml").write_text(
        json.dumps({"format": "barnsite-services/1", "defaults": "none", "roads": address})
    )
    result = run("fetch", "--test", "--services", tmp_path / "s.yaml")
    assert (result.exit_code, "s.yaml:1: roads" in result.stderr) == (2, True)


def test_the_guard_fails_a_test_that_would_reach_another_host():
    """The guard is called as Python would call it. Nothing is looked up or opened."""
    with pytest.raises(pytest.fail.Exception):
        refuse_other_hosts("socket.getaddrinfo", ("services.invalid", 443))
