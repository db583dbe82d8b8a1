"""A split count, an addition, a total weight or a stay may show that a row stands for more animal units."""

import pytest

from barnsite.files.tables.herds import read_census, read_herd
from tests.files.support import refused
from tests.files.test_herd_lists import file
from tests.support import FARM, merged, review_of

ADDING = "Animal,Existing,Added,Proposed\nDairy cows,"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Animal,Head,Barn\nDairy cows,1,200", "may be 1,200"),
        ("Animal,Head,Weight\nDairy cows,9,200", "may be 9,200"),
        ("Animal,Head,Barn\nDairy cows,12,000", "may be 12,000"),
        ("Animal,Head,Pen\nFinishing pigs,12,500", "may be 12,500"),
        ("Animal,Head,House,Notes\nLayers,182,500,north", "may be 182,500"),
        ("Animal,Head,Weight\nPigs,8,250", "may be 8,250"),
        ("Animal,Head,Weight\nSows,600,450\nPigs,8,250", "may be 8,250"),
        ("Animal,Head,Weight\nDairy cows,700\nPigs,8,250", "may be 8,250"),
        ("Animal,Head,Weight\nDairy cows,700,1400\nPigs,8,351", "may be 8,351"),
        ("Animal,Head,Weight\nDairy cows,700,1400\nPigs,8,075", "may be 8,075"),
        ("Animal,Head,Pen\nDairy cows,700,1\nFinishing pigs,8,250", "may be 8,250"),
        ("Animal,Head,Weight\nDairy heifers,200,0", "too light"),
        ("Animal,Head,Weight\nPigs,2400,0", "too light"),
        (ADDING + "200,250,250", "come to 450"),
        (ADDING + "200,+250,449", "come to 450"),
        ("Animal,Added,Proposed\nDairy cows,450,250", "come to 450"),
        ("Animal,Head,Total weight\nDairy calves,1000,401000", "weighs 401 lb"),
        ("Animal,Head,Total weight (tons)\nDairy calves,1000,350", "weighs 700 lb"),
        ("Animal,Head,Weight,Group weight\nDairy calves,1000,300,7000 cwt", "weighs 700 lb"),
        ("Animal,Head,Milk lb/day\nBeef cows,400,80", "may be in milk"),
    ],
)
def test_a_figure_that_speaks_of_a_larger_herd_is_refused(tmp_path, content, cause):
    assert cause in refused(read_herd, file(tmp_path, content))


@pytest.mark.parametrize(
    ("content", "herd"),
    [
        ("Animal,Head,Barn\nDairy cows,1 head,200", {"dairy_cow": 1}),
        ("Animal;Head;Barn\nDairy cows;1;200", {"dairy_cow": 1}),
        ('Animal,Head,Barn\nDairy cows,"1,200",200', {"dairy_cow": 1200}),
        ("Animal,Head,Pen\nDairy cows,10,101", {"dairy_cow": 10}),
        ("Animal,Head,Weight\nDairy calves,80,200\nBulls,2,950", {"dairy_calf": 80, "beef_bull": 2}),
        ("Animal,Head,Weight\nDairy cows,700,1400\nPigs,8,350", {"dairy_cow": 700, "pig_55_to_market": 8}),
        ("Animal,Head,Weight\nDairy cows,700,\nSows,2,450\nGoats,2,120", {"dairy_cow": 700, "sow": 2, "goat": 2}),
        ("Animal,Head,Weight,Barn\nPigs,8,250,North", {"pig_55_to_market": 8}),
        ("Animal,Head,Weight\nDairy calves,9,150", {"dairy_calf": 9}),
        ("Animal,Head,Pen\nDairy cows,800,001", {"dairy_cow": 800}),
        ("Animal,Head,Days\nGoats,5,365", {"goat": 5}),
        (ADDING + "200,250,450", {"dairy_cow": 450}),
        (ADDING + "200,250,451", {"dairy_cow": 451}),
        (ADDING + "200,,250", {"dairy_cow": 250}),
        ("Animal,Head,Total weight\nDairy calves,1000,399000", {"dairy_calf": 1000}),
        ("Animal,Head,Total weight\nDairy calves,1000,400000", {"dairy_calf": 1000}),
        ("Animal,Head,Total weight\nDairy calves,,700000", {"dairy_calf": None}),
        ("Animal,Head,Total manure weight\nDairy calves,1000,700000", {"dairy_calf": 1000}),
        ("Animal,Head,Milk lb/day\nDairy cows,300,80\nBeef cows,40,0", {"dairy_cow": 300, "beef_steer_or_cow": 40}),
    ],
)
def test_one_that_agrees_is_left_alone(tmp_path, content, herd):
    assert read_herd(file(tmp_path, content)).data == herd


def january(tmp_path, heading, figure):
    return file(tmp_path, f"From,To,Animal,Head,{heading}\n2026-01-01,2026-01-31,Steers,200,{figure}")


@pytest.mark.parametrize(("heading", "figure"), [("Days", 32), ("Days on site", 120), ("Months", 4)])
def test_a_period_is_no_longer_than_its_dates(tmp_path, heading, figure):
    assert "span 31 days" in refused(read_census, january(tmp_path, heading, figure))


@pytest.mark.parametrize(
    ("heading", "figure"), [("Days", 30), ("Days", 31), ("Days", ""), ("Months", 1), ("Age (days)", 400)]
)
def test_a_period_that_fits_its_dates_is_read(tmp_path, heading, figure):
    assert read_census(january(tmp_path, heading, figure)).data[0]["herd"] == {"beef_steer_or_cow": 200}


def test_so_in_a_census_with_a_column_for_each_animal(tmp_path):
    assert "span 31 days" in refused(read_census, file(tmp_path, "From,To,Steers,Days\n2026-01-01,2026-01-31,200,120"))


def census_of(tmp_path, *rows):
    (tmp_path / "census.csv").write_text(
        "\n".join(["From,To,Animal,Head", "2026-01-01,2026-12-31,Milking cows,600", *rows])
    )
    return review_of(merged(FARM, {"herd": None, "census": str(tmp_path / "census.csv")}))


@pytest.mark.parametrize(("last", "units"), [("2026-12-31", 980), ("2026-03-31", 980), ("2026-03-30", 840)])
def test_milking_and_dry_cows_of_the_same_days_are_added(tmp_path, last, units):
    """Each counts 1.4 on worksheet 1, and the dry cows only if they stay 90 days (ATCP 51.04)."""
    assert census_of(tmp_path, f"2026-01-01,{last},Dry cows,100").figures["animal_units"] == units


def test_the_same_cows_twice_are_still_refused(tmp_path):
    assert "overlaps" in refused(
        census_of, tmp_path, "2026-01-01,2026-12-31,Dry cows,100", "2026-06-01,2026-06-30,milking cow,9"
    )
