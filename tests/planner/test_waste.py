"""Fixes for storage and land that is worked out, and the sizing of new storage."""

import json
from decimal import Decimal

import pytest
from ruamel.yaml import YAML
from shapely import box

from barnsite.core.errors import InputError
from barnsite.planner.herd import herd_limits
from barnsite.planner.sizing import Wish, design
from tests.maps.support import application
from tests.planner.support import after, fixes_of, proposal_of
from tests.siting.waste_support import dairy, doubts, group, notes, pond, tank
from tests.support import outcome, review_of, structure

CITE = "ATCP 51.18(5)(a)"
UNSIZED = structure("waste_storage", id="pit", storm={"outside_runoff_cuft": 0})
RAIN = {"net_precipitation_in": 6, "storm_rain_in": 6}


def sized(data, form="pond", **wish):
    return design(proposal_of(data), "pit", Wish(form, **wish))


def test_a_longer_pond_must_also_hold_the_rain_on_its_larger_top():
    figures = [fix.figures for fix in fixes_of(dairy(pond(), tank("spare"), **RAIN), "storage")]
    assert figures == [{"depth_ft": Decimal("11.5")}, {"length_ft": 118}]  # 100,000 / (100 x 8.5 ft)


def test_a_smaller_herd_keeps_its_groups_in_proportion():
    data = dairy(tank(volume=50_000), groups=[group(head=400), group("dry", head=100, to="pasture")])
    [fix] = fixes_of(data, "herd")
    assert fix.figures == {"head": 313}  # 250 of them fill the pit
    assert (outcome(after(data, fix), CITE), doubts(after(data, fix))) == ("meets", {})


@pytest.mark.parametrize(("crops", "short"), [(None, 150), ([{"crop": "corn silage", "yield_per_acre": 25}], 400)])
def test_the_land_that_ends_a_doubt(crops, short):
    data = dairy(groups=[group(p2o5_lb_per_year=90)], spreading_acres=100, crops=crops)
    assert [fix.figures for fix in fixes_of(data, "land")] == [{"acres_short": short}]
    assert [fix.figures for fix in fixes_of(data, "herd")] == [{"head": 200}]


@pytest.mark.parametrize(("crops", "balanced"), [(None, None), ([{"crop": "corn silage", "yield_per_acre": 25}], 300)])
def test_the_largest_herd_stops_where_its_land_is_doubted(crops, balanced):
    data = dairy(tank(volume=900_000), groups=[group(p2o5_lb_per_year=90)], spreading_acres=300, crops=crops)
    limits = herd_limits(proposal_of(data | {"facility": {"kind": "expanded", "wpdes": "none"}}))
    assert (limits.largest, limits.balanced) == (600, balanced)  # 180 lb and 90 lb an acre, at 90 lb a cow


def test_the_handbooks_pond():
    """Its accepted trial is 425 ft long at the bottom. By the same formula 420.4 ft is the least, before any margin."""
    data = dairy(UNSIZED, cows=100, groups=[group(manure_cuft_per_day="17.98")], storage_days=180)
    made = sized(data, depth_ft=Decimal("6.2"), side_slope=Decimal(3), width_ft=Decimal("137.2"), is_covered=True)
    assert made.fix.figures["length_ft"] == 458


@pytest.mark.parametrize(
    ("form", "wish", "measure", "expected"),
    [
        ("pond", {"side_slope": Decimal(0), "width_ft": Decimal(100)}, "length_ft", 100),  # 12 - 1 - 0.5 - 0.5 ft
        ("pond", {"side_slope": Decimal(0), "width_ft": Decimal(100), "days": 200}, "length_ft", 211),
        ("tank", {}, "diameter_ft", 116),  # 9.5 ft deep in use, with 0.5 ft for solids
        ("pit", {"width_ft": Decimal(50), "depth_ft": Decimal("8.5")}, "length_ft", 250),
    ],
)
@pytest.mark.parametrize("grouped", [True, False])
def test_the_smallest_that_holds_the_days(form, wish, measure, expected, grouped):
    whole = {"groups": None, "manure_lb_per_day": {"dairy_cow": "2 cu ft"}, "added_cuft_per_day": 0}
    data = dairy(UNSIZED, **RAIN, **({} if grouped else whole))
    made = sized(data, form, **wish)
    assert made.fix.figures[measure] == expected
    review = after(data, made.fix)
    assert (outcome(review, CITE), notes(review, "NR 151.05(2)(am)")) == ("meets", "")
    assert review.figures["storage_days"] >= wish.get("days", 100)


@pytest.mark.parametrize(("stated", "warned"), [(110_000, False), (110_001, True)])
def test_a_size_below_the_stated_need_comes_with_a_warning(stated, warned):
    """100 ft square and 12 ft deep, less the foot that siting keeps."""
    made = sized(dairy(UNSIZED, storage_need_cuft=stated, **RAIN), side_slope=Decimal(0), width_ft=Decimal(100))
    assert any("states a need" in caveat for caveat in made.fix.caveats) is warned


def test_a_pit_under_a_barn_gets_its_depth():
    data = dairy(UNSIZED, structure("housing", id="barn", area_sqft=12_500))
    barn = proposal_of(data).farm.structures[1]
    assert sized(data, "pit", under=barn).fix.figures["depth_ft"] == Decimal("8.5")


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (dairy(UNSIZED, storm_rain_in=6), "nutrients.net_precipitation_in: To size the pit"),
        (dairy(UNSIZED, groups=[group(to="solid")], **RAIN), "No group sends"),
        (dairy(UNSIZED | {"status": "existing"}), "cannot be sized"),
        (dairy(UNSIZED, tank("old", 900_000), groups=None, added_cuft_per_day=0, **RAIN), "is not needed"),
    ],
)
def test_what_cannot_be_sized_is_said(data, problem):
    with pytest.raises(InputError, match=problem):
        sized(data)


@pytest.mark.parametrize("form", ["pond", "tank"])
def test_the_command_puts_it_on_the_map_clear_of_the_setbacks(run, tmp_path, form):
    given = {key: dairy(**RAIN)[key] for key in ("herd", "nutrients")}
    data = application([structure("housing", "existing", "barn"), UNSIZED], {"barn": box(200, 200, 400, 300)}, given)
    YAML(typ="safe").dump(json.loads(json.dumps(data)), tmp_path / "farm.yaml")
    outs = "--apply", tmp_path / "new.yaml", "--out", tmp_path / "map.svg"
    result = run("size", tmp_path / "farm.yaml", "--structure", "pit", "--as", form, *outs, "--format", "json")
    assert json.loads(result.stdout)["fits"] is True
    assert "Suggested place for the pit" in (tmp_path / "map.svg").read_text("utf-8")
    review = review_of(YAML(typ="safe").load(tmp_path / "new.yaml"), folder=tmp_path)
    assert review.figures["measured_ft"]["pit"]["property_line"] >= 350
    assert (outcome(review, CITE), doubts(review)) == ("meets", {})


@pytest.mark.parametrize("options", [("--as", "tank", "--slope", 2), ("--under", "barn"), ("--depth", 0)])
def test_an_option_that_would_be_ignored_is_refused(run, options):
    result = run("size", "farm.yaml", "--structure", "pit", *options)
    assert (result.exit_code, options[-2] in result.stderr) == (2, True)


@pytest.mark.parametrize(("form", "is_under"), [("pit", True), ("tank", False), ("pond", False)])
def test_only_a_pit_stays_under_housing(form, is_under):
    data = dairy(UNSIZED | {"under_housing": True}, **RAIN)
    assert sized(data, form, is_covered=form != "pit").storage.under_housing is is_under
