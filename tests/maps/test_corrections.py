"""What features are called, and corrections that stay with their feature."""

import pytest
from shapely import LineString, Point

from tests.maps.support import (
    AROUND,
    BARN,
    HOME,
    MIDDLE,
    SOUTH_ROAD,
    account_of,
    application,
    barn_at,
    feet,
    forty,
    in_degrees,
    layer,
    notes,
    parcel,
    parcels,
    site_review,
)
from tests.maps.test_surroundings import homes, measured, odor_of
from tests.planner.support import proposal_of
from tests.support import needs, under, worst

SEALED = {"feature": "no. 1", "treat_as": "left out", "reason": "Sealed.", "at": in_degrees(720, 650)}


def with_wells(*wells, override=SEALED):
    features = [(Point(x, 650), {"name": name}) for x, name in wells]
    return barn_at(private_wells=layer(features, complete=True, overrides=[override]), community_wells="none")


def asks_again(review):
    return "site.private_wells.overrides" in {key for f in under(review, "ATCP 51.30") for key in needs(f)}


@pytest.mark.parametrize(
    ("wells", "outcome", "asked"),
    [
        ([(720, ""), (900, "")], "meets", False),
        ([(900, ""), (724, "")], "meets", False),
        ([(702, ""), (720, "")], "fails", False),
        ([(702, "")], "fails", True),
        ([(726, "")], "fails", True),
        ([(720, "New well")], "fails", True),
        ([(900, "")], "meets", True),
    ],
)
def test_a_correction_stays_at_its_place_when_the_layer_is_replaced(wells, outcome, asked):
    review = with_wells(*wells)
    assert (worst(review, "ATCP 51.12(5)").outcome, asks_again(review)) == (outcome, asked)
    assert ("Sealed." in notes(review)) is not asked


@pytest.mark.parametrize(("x", "outcome"), [(730, "fails"), (800, "needs_facts")])
def test_a_moved_well_that_the_layer_loses_keeps_its_true_place(x, outcome):
    review = with_wells((900, ""), override=SEALED | {"treat_as": "moved", "to": in_degrees(x, 650)})
    assert (worst(review, "ATCP 51.12(5)").outcome, asks_again(review)) == (outcome, True)


def test_a_correction_that_goes_by_order_alone_is_told_its_place():
    longitude, latitude = in_degrees(720, 650)
    assert f"at: [{latitude:.6f}, {longitude:.6f}]" in notes(with_wells((720, ""), override=SEALED | {"at": None}))


def test_a_correction_at_a_junction_does_not_pass_to_the_other_road():
    drive = (LineString([(590, 0), (590, 900)]), {"STREET": "Drive"})
    private = {"feature": "Drive", "treat_as": "private", "reason": "Ours.", "at": in_degrees(590, 0)}
    for roads in ([SOUTH_ROAD, drive], [SOUTH_ROAD]):
        assert feet(barn_at(roads=layer(roads, right_of_way_ft=66, overrides=private)), "barn", "road") == 567


def test_a_parcels_correction_is_asked_again_when_its_place_changes_hands():
    sold = {"feature": "0020", "treat_as": "other owner", "reason": "Sold.", "at": in_degrees(600, 2000)}
    for number, asked in (("0020", set()), ("0021", {"site.parcels.overrides"})):
        land = parcels(HOME, parcel(number, "ACME DAIRY", forty(north=1)), *AROUND[1:], overrides=sold)
        assert needs(worst(barn_at(parcels=land, roads="none"), "ATCP 51.12(1)")) == asked


def home(values, **keys):
    return layer([(Point(1500, 650), values), (Point(650, 2500), {"name": "far"})], complete=True, **keys)


@pytest.mark.parametrize(
    ("values", "keys", "name", "unnamed"),
    [
        ({"name": "17", "ADDRESS": "E100 Elm Rd"}, {}, "E100 Elm Rd", False),
        ({"ADDR_ID": "17", "ADDRESS": "E100 Elm Rd"}, {"id_field": "ADDR_ID"}, "E100 Elm Rd", False),
        (
            {"ADDR_ID": "17", "AddNum_Pre": "E", "Add_Number": 100, "St_Name": "Elm", "St_PosTyp": "Rd"},
            {},
            "E100 Elm Rd",
            False,
        ),
        ({"name": "School", "ADDRESS": "E100 Elm Rd"}, {"high_use": {"name": "School"}}, "School", False),
        ({"ADDR_ID": "17"}, {}, "home 180 ft east of the farm", True),
        ({}, {}, "home 180 ft east of the farm", True),
    ],
)
def test_a_home_goes_by_its_address_and_never_by_a_bare_id(values, keys, name, unnamed):
    _, result = measured(application([BARN], {"barn": MIDDLE}, neighbors=home(values, **keys)))
    assert [(m.feature.name, m.feature.unnamed) for m in result.measurements if m.target == "neighbor"] == [
        (name, unnamed)
    ]


@pytest.mark.parametrize(
    ("address", "names"),
    [
        ("E100 ELM RD", ["home at E100 ELM RD", "home at E100 ELM RD (2)", "home in the north of the farm"]),
        ("ELM RD", ["home 180 ft east of the farm", "home 280 ft east of the farm", "home in the north of the farm"]),
    ],
)
def test_a_home_without_an_address_takes_its_parcels(address, names):
    land = parcels(HOME, parcel("0030", "K. Berg", forty(east=1), SITEADRESS=address))
    points = layer([(Point(*xy), {}) for xy in ((1500, 650), (1600, 650), (650, 1200))])
    site = proposal_of(application([BARN], {"barn": MIDDLE}, parcels=land, neighbors=points)).site
    assert [each.name for each in site.layers["neighbor"]] == names


@pytest.mark.parametrize("name", ["17", "building 17", "home 180 ft east of the farm"])
def test_a_home_is_corrected_under_any_of_its_names(name):
    homes = home({"ADDR_ID": "17"}, overrides={"feature": name, "treat_as": "left out", "reason": "Razed."})
    assert odor_of(homes).direction == "N"
    (left_out,) = account_of(barn_at(neighbors=homes), "neighbors").left_out
    assert left_out.what == '"home 180 ft east of the farm"'


def test_a_home_still_answers_to_its_id():
    values, drawn = {"ADDR_ID": "17"}, {"barn": MIDDLE}
    agreed = {"odor": {"neighbors": [{"id": "17", "agreed_to_exclusion": True}]}}
    assert odor_of(home(values, overrides={"feature": "17", "treat_as": "left out", "reason": "x"})).direction == "N"
    odor = odor_of(home(values), agreed)
    assert (odor.direction, odor.neighbors[0].id) == ("N", "home 180 ft east of the farm")
    surveyed = BARN | {"distances_ft": {"neighbor": {"17": 805}}}
    assert feet(site_review([surveyed], drawn, neighbors=home(values)), "barn", "neighbor") == 805


@pytest.mark.parametrize(("answer", "exempt"), [(None, None), ("owned by operator", True), ("residence", False)])
def test_a_point_at_the_farms_own_driveway_is_asked_about(answer, exempt):
    overrides = [{"feature": "home 1", "treat_as": answer, "reason": "Seen."}] if answer else []
    finding = worst(barn_at(neighbors=homes((650, 20), (650, 3300), overrides=overrides)), "ATCP 51.14")
    assert ("site.neighbors.overrides" in needs(finding)) is (exempt is None)
    assert (finding.outcome == "exempt") is bool(exempt)


def test_it_is_not_asked_about_where_a_neighbor_is_nearer_and_the_density_is_plain():
    review = barn_at(neighbors=homes((20, 20), (1400, 650)))
    assert feet(review, "barn", "neighbor") == 700
    five = [(1400, y) for y in range(600, 700, 20)]
    assert [need.key for need in odor_of(homes((20, 20), *five)).density.needs] == ["site.neighbors.overrides"]
