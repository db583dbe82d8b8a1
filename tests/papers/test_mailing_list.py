"""Who is adjacent under s. ATCP 51.01(1), and the list that is made of them."""

import csv
import io

import openpyxl
import pytest
from shapely import LineString, box

from barnsite.geo.features import Feature, Features
from barnsite.geo.holding import Holding
from barnsite.geo.parcels import Parcel
from barnsite.geo.site import Site
from barnsite.reports.papers.adjacent import adjacent_owners
from barnsite.reports.papers.kinds import render
from tests.papers.support import application, example, pages
from tests.support import TODAY

FARM = Parcel("100", box(0, 0, 1000, 1000), ("Farm",))


def parcel(owner, *bounds, id_="200", address=""):
    return Parcel(id_, box(*bounds), (owner,) if owner else (), address)


def owners(*parcels, own=(), **site):
    holding = Holding((FARM,), (FARM, *own), FARM.shape, ())
    return adjacent_owners(Site(system="", parcels=(FARM, *own, *parcels), **site), holding, 5)


def names(*parcels, **given):
    return [owner.name for owner in owners(*parcels, **given)]


def test_a_side_or_a_corner_is_enough_and_the_next_parcel_is_not():
    beside, beyond = parcel("Side", 1000, 0, 1100, 1000), parcel("Beyond", 1100, 0, 2000, 1000)
    assert names(beside, beyond, parcel("Corner", -500, -500, 0, 0)) == ["Corner", "Side"]


@pytest.mark.parametrize(("width", "adjacent"), [(66, True), (400, True), (1200, True), (1320, False)])
@pytest.mark.parametrize("filler", [None, "ROW", "HYDRO"])
def test_an_owner_across_a_road_or_a_river_is_adjacent(width, adjacent, filler):
    between = [parcel("", 1000, -3000, 1000 + width, 3000, id_=filler)] if filler else []
    found = owners(parcel("Across", 1000 + width, 0, 3000, 1000), *between)
    assert [(owner.name, owner.touches) for owner in found] == [("Across", False)] * adjacent


def test_an_owner_down_the_road_is_not():
    across, farther = parcel("Across", 1066, 0, 2000, 1300), parcel("Farther", 1066, 1300, 2000, 2000)
    assert names(across, farther, parcel("Beside", 0, 1000, 1000, 2000)) == ["Across", "Beside"]


@pytest.mark.parametrize(("owner", "through"), [("SOO LINE RAILROAD CO", True), ("Pat Smith", False)])
def test_a_railroads_strip_is_crossed_and_a_neighbors_is_not(owner, through):
    found = names(parcel(owner, 1000, -2000, 1100, 3000), parcel("Across", 1100, 0, 2000, 1000))
    assert found == ["Across"] * through + [owner]


def test_a_road_over_somebodys_strip_is_crossed():
    road = Features((Feature("Mill Rd", LineString([(1033, -2000), (1033, 3000)]), 33),))
    strip, across = parcel("Strip", 1000, -2000, 1066, 3000), parcel("Across", 1066, 0, 2000, 1000)
    assert names(strip, across, layers={"road": road}) == ["Across", "Strip"]


def test_one_owner_gets_one_letter_and_each_withheld_name_its_own():
    first, second, third = owners(
        parcel("Lee, Ann", 1000, 0, 2000, 1000, id_="201", address="1 Elm St"),
        parcel("LEE ANN", -500, 0, 0, 1000, id_="202", address="PO Box 2"),
        parcel("NOT AVAILABLE", 0, 1000, 1000, 2000, id_="203"),
        parcel("NOT AVAILABLE", 0, -500, 1000, 0, id_="204"),
    )
    assert (first.parcel_ids, first.addresses) == (("201", "202"), ("1 Elm St", "PO Box 2"))
    assert [(owner.name, owner.parcel_ids) for owner in (second, third)] == [("", ("203",)), ("", ("204",))]


def test_the_owners_other_land_counts_only_where_a_structure_stands_on_it():
    more, beyond = parcel("Farm", 1000, 0, 2000, 1000, id_="101"), parcel("Beyond", 2000, 0, 3000, 1000)
    assert names(beyond, own=[more]) == []
    assert names(beyond, own=[more], footprints={"pit": box(1400, 400, 1500, 500)}) == ["Beyond"]


def test_the_notice_has_one_letter_for_each_row_of_the_list():
    dairy = example("dairy/farm")
    rows = list(csv.DictReader(io.StringIO(render(dairy, TODAY, "mailing-list", "csv").decode("utf-8-sig"))))
    letters = pages(dairy, "notice")[:-1:2]  # each has its map, and the clerk's sheet comes last
    assert len(rows) > 1
    assert all(row["Owner"] in page and row["Address"] in page for row, page in zip(rows, letters, strict=True))


def test_a_name_that_looks_like_a_formula_stays_text():
    loaded = application(adjacent_owners=[{"name": "=1+1", "address": "@home"}])
    assert "'=1+1,'@home" in render(loaded, TODAY, "mailing-list", "csv").decode()
    cell = openpyxl.load_workbook(io.BytesIO(render(loaded, TODAY, "mailing-list", "xlsx"))).active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
