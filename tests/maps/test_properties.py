"""What must hold anywhere in the state, and in any coordinate system."""

import math
import random
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyproj import CRS, Geod
from shapely import LineString, Point, Polygon, affinity, box

from barnsite.core.counties import COUNTIES
from barnsite.core.errors import InputError
from barnsite.geo.sides import sides_of
from barnsite.geo.systems import LONGITUDE_LATITUDE, county_system, reproject
from tests.maps.support import AROUND, BARN, HOME, PIT, SOUTH_ROAD, VERNON, feet, named, outcomes, placed
from tests.support import FARM, review_of
from tools.layer_files import as_geojson, write_layer

EARTH = Geod(ellps="GRS80")
METRES_A_FOOT = 1200 / 3937
SYSTEMS = ["EPSG:4326", "EPSG:4269", "EPSG:3071", "EPSG:3857", "EPSG:6610", "EPSG:26916", "EPSG:2289"]


def somewhere_in(county, east, north):
    """`east` and `north` run from 0 to 1 across the county's box."""
    west, south, far_east, far_north = CRS(county_system(county)).area_of_use.bounds
    return west + east * (far_east - west), south + north * (far_north - south)


@pytest.mark.parametrize("county", COUNTIES)
def test_distances_agree_with_the_geodesic(county):
    """The county systems are scaled to the ground, up to 1,950 ft above the ellipsoid: 100 parts in a million."""
    dice = random.Random(county)
    corner = somewhere_in(county, dice.random(), dice.random())
    heading, true_ft = dice.uniform(0, 360), dice.uniform(50, 2500)

    def toward(degrees, distance_ft):
        return EARTH.fwd(*corner, heading + degrees, distance_ft * METRES_A_FOOT)[:2]

    barn, well = Polygon([corner, toward(150, 100), toward(210, 100)]), Point(toward(0, true_ft))
    site = {"structures": named(barn=barn), "private_wells": named(well=well)}
    site = {key: as_geojson(features, LONGITUDE_LATITUDE) for key, features in site.items()}
    review = review_of(FARM | {"county": county, "structures": [BARN], "site": site})
    assert county.replace(".", "").casefold() in CRS(county_system(county)).area_of_use.name.replace(".", "").casefold()
    assert feet(review, "barn", "private_well") == pytest.approx(true_ft, abs=0.01 + true_ft * 150e-6)


def farm_layers(barn_south, pit_west):
    return {
        "structures": (named(barn=box(800, barn_south, 900, barn_south + 80), pit=box(pit_west, 700, 600, 900)), {}),
        "parcels": ([HOME, *AROUND], {"facility": "0010"}),
        "roads": ([SOUTH_ROAD], {"right_of_way_ft": 66}),
        "private_wells": (named(house=Point(850, 300)), {"complete": True}),
        "navigable_streams": (named(creek=LineString([(20, -900), (20, 3000)])), {"complete": True}),
        "neighbors": (named(east=Point(2000, 500), north=Point(500, 2700)), {"complete": True}),
    }


def reviewed(layers, county="Vernon", corner=(740_000, 160_000), systems=None):
    own = county_system(county)
    site = {
        key: keys | {"geojson": as_geojson(placed(features, corner), own, system)}
        for (key, (features, keys)), system in zip(layers.items(), systems or [own] * len(layers), strict=True)
    }
    barn = BARN | {"odor": {"source": "dairy_scrape", "practices": "none"}}
    pit = PIT | {"odor": {"source": "storage_long_term", "practices": "none"}}
    review = review_of(FARM | {"county": county, "structures": [barn, pit], "site": site})
    return outcomes(review), [finding.message for finding in review.findings], review.figures["distances_ft"]


LAYOUTS = st.builds(farm_layers, st.sampled_from([40, 132, 133, 170, 171, 500]), st.sampled_from([100, 320, 349, 350]))
SHARE = st.floats(0.05, 0.95)


@settings(max_examples=30)
@given(LAYOUTS, st.sampled_from(COUNTIES), SHARE, SHARE)
def test_moving_the_whole_site_changes_no_finding(layers, county, east, north):
    corner = reproject(Point(somewhere_in(county, east, north)), LONGITUDE_LATITUDE, county_system(county)).coords[0]
    assert reviewed(layers, county, corner) == reviewed(layers)


@settings(max_examples=25)
@given(LAYOUTS, st.lists(st.sampled_from(SYSTEMS), min_size=6, max_size=6))
def test_changing_the_layers_coordinate_systems_changes_no_finding(layers, systems):
    assert reviewed(layers, systems=systems) == reviewed(layers)


@given(st.lists(st.floats(200, 2000), min_size=4, max_size=24), st.floats(0, 360))
def test_the_sides_of_any_land_are_its_whole_boundary(radii, degrees):
    turns = [2 * math.pi * n / len(radii) for n in range(len(radii))]
    land = affinity.rotate(
        Polygon([(r * math.cos(a), r * math.sin(a)) for r, a in zip(radii, turns, strict=True)]), degrees
    )
    sides = sides_of(land)
    assert sum(side.length for side in sides) == pytest.approx(land.length)
    assert all(land.boundary.covers(side) for side in sides)


@pytest.mark.parametrize("suffix", [".geojson", ".kml", ".kmz", ".zip", ".gpkg", ".shp", ".dxf"])
def test_a_damaged_file_is_read_or_refused_but_never_crashes(tmp_path, suffix):
    @cache
    def whole():
        return write_layer(path, placed(named(barn=box(600, 600, 700, 700))), VERNON).read_bytes()

    dice, path, refused = random.Random(suffix), tmp_path / f"plan{suffix}", 0
    for _ in range(25):
        damaged = bytearray(whole())
        for _ in range(dice.randint(1, 6)):
            at = dice.randrange(len(damaged))
            damaged[at : at + dice.choice([1, 1, 9])] = dice.choice([b"", b"0", b",", b"-", b"e9", dice.randbytes(1)])
        path.write_bytes(damaged)
        try:
            review_of(
                FARM
                | {
                    "structures": [BARN],
                    "site": {"structures": {"file": str(path), "crs": 8112 if suffix == ".dxf" else None}},
                }
            )
        except InputError:
            refused += 1
    assert refused
