"""What a herd list says beside its rows is heeded, where the animals might count for more."""

from datetime import date

import pytest

from barnsite.files.tables.herds import read_census, read_herd
from tests.files.support import refused, saved
from tests.files.test_herd_lists import file


@pytest.mark.parametrize(
    ("text", "herd"),
    [
        (
            "Animal,Head,Manure\nLayers,30000,Liquid\nPullets,900,dry\nMilk cows,5,liquid\n",
            {"chicken_liquid_manure": 30000, "pullet": 900, "dairy_cow": 5},
        ),
        ("Animal,Head,Watering\nBroilers,600,continuous overflow\n", {"broiler_overflow_watering": 600}),
        ("Animal,Head,Size\nDairy calves,100,250 lb\n", {"dairy_calf": 100}),
        ("Animal,Head,Notes\nMilk cows,300,milked 3x\n", {"dairy_cow": 300}),
        ("Animal,Head,Notes\nMilk cows,300,barn is 100 x 40\n", {"dairy_cow": 300}),
        ("Animal,Head,Total weight\nDairy calves,100,25000 lb\n", {"dairy_calf": 100}),
        ("Animal,Head,AU\nMilk cows,1000,1430\n", {"dairy_cow": 1000}),
        ("Animal,Head\nMilk cows,300\n\nNote: stays under 500 AU\n", {"dairy_cow": 300}),
        ("Animal,Head\nMilk cows,300\n\nNote: manure is liquid\n", {"dairy_cow": 300}),
        ("Pen,Group,Count\n1,High cows,120\n2,Low cows,100\n3,Far-off dry cows,25\n", {"dairy_cow": 245}),
        ("Type,Head,Breed\nCows,40,Angus\nCows,400,Holstein\n", {"beef_steer_or_cow": 40, "dairy_cow": 400}),
        ("Type,Head,Weight (kg)\nPigs,2400,50\nPigs,100,20\n", {"pig_55_to_market": 2400, "pig_under_55": 100}),
        ("Type,Head,Weight (kg)\nDairy heifers,9,450\n", {"dairy_heifer_800_1200": 9}),
        ("Type,Head,Weight (kg)\nDairy heifers,9,450 lb\n", {"dairy_heifer_400_800": 9}),
        ("Type,Head,Notes\nBeef cows,450,spring calving\nCalves,400,\n", {"beef_steer_or_cow": 450, "beef_calf": 400}),
        ("Type,Head,Manure\nLayers,40000,dry belt\n", {"layer": 40000}),
        ("Type,Head,Weight,Barn\nDairy heifers,70,1150,Pre-fresh\n", {"dairy_heifer_800_1200": 70}),
    ],
)
def test_what_agrees_with_the_rows_is_read(tmp_path, text, herd):
    assert read_herd(saved(tmp_path, text)).data == herd


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Current herd\nAnimal,Head\nMilk cows,300\n", "today's animals"),
        ("Animal,Existing head\nMilk cows,300\n", "today's animals"),
        ("Animal,Head,Status\nMilk cows,300,existing\n", "today's animals"),
        ("Animal,Average head\nMilk cows,340\n", "may not be the size of the herd"),
        ("Animal,Annual head marketed\nFinishing pigs,3000\n", "may not be the size of the herd"),
        ("Animal,Head,Notes\nLayers,30000,flushed to the lagoon\n", "counts for more"),
        ("Type,Head,Manure\nLayers,40000,flush\n", "counts for more"),
        ("Type,Head,Manure\nLayers,40000,pumped out\n", "counts for more"),
        ("Type,Head,Weight,Barn\nDairy heifers,70,1150,Milking string\n", "may be in milk"),
        ("Type,Head,Breed\nCows,450,Holstein x Angus\n", "needs its weight or its kind"),
        ("Type,Head,Breed\nCows,450,Holstein\nSteers,20,Angus\nCalves,50,\n", "needs its weight or its kind"),
        ("Year,Type,Head\n2024,Dairy cows,340\n", "an earlier time"),
        ("Animal,Head,Liquid manure?\nLayers,30000,yes\n", "counts for more"),
        ("Animal,Head\nLayers,30000\n\nNote: all on liquid manure\n", "counts for more"),
        ("Animal,Size,Head\nDairy calves,500 lb,1000\n", "too heavy"),
        ("Animal,Head,Weight\nDairy calves,1000,about 500 lbs\n", "too heavy"),
        ("Animal,Head,Notes\nFinishing pigs,1200,each of 2 barns\n", "more animals than the count"),
        ("Animal,Head,Notes\nFinishing pigs,1200,x2\n", "more animals than the count"),
        ("Animal,Head,Unit\nBeef cows,400,pairs\n", "more animals than the count"),
        ("Animal,Head\nMilk cows,300\n\nNote: heifers not included\n", "leave some animals out"),
        ("Animal,Head,Notes\nMilk cows,300,plus dry cows\n", "leave some animals out"),
        ("Animal,Head,Notes\nMilk cows,300,will double in 2028\n", "leave some animals out"),
        ("Animal,Head,Notes\nBeef cows,400,with calves at side\n", "leave some animals out"),
        ("Type,Description,Head\nDairy calves,400-800 lb,1000\n", "too heavy"),
        ("Animal,Head,Size\nNursery pigs,2400,50-280\n", "too heavy"),
        ("Animal,Head,Weight\nNursery pigs,2400,to market\n", "too heavy"),
        ("Animal,Head,Weight (kg)\nNursery pigs,2400,50\n", "too heavy"),
        ("Animal,Head,A.U.\nBeef calves,600,600\n", "the rows come to 300"),
        ("Animal,Head,Units\nBeef calves,600,600\n", "the rows come to 300"),
        ("Animal,Head,AU\nMilk cows,300,\nTotal,,840\n", "the rows come to 420"),
        ("Animal,Head,Animal units\nLayers,30000,990\n", "990 animal units, but by worksheet 1 the rows come to 300"),
        ("Animal,Head\nMilk cows,300\n\nTotal animal units: 840\n", "the rows come to 420"),
        ("Herd for an 840 AU permit\nAnimal,Head\nMilk cows,300\n", "the rows come to 420"),
    ],
)
def test_what_may_make_the_herd_larger_is_refused(tmp_path, text, cause):
    assert cause in refused(read_herd, saved(tmp_path, text))


@pytest.mark.parametrize(
    ("title", "key", "cause"), [("Actual", "census", "today's animals"), ("Proposed", "later_census", "a plan")]
)
def test_a_lone_census_of_the_wrong_time_is_refused(tmp_path, title, key, cause):
    path = saved(tmp_path, f"{title}\nFrom,To,Milk cows\n2025-01-01,2025-12-31,300\n")
    assert cause in refused(lambda table: read_census(table, key), path)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [(["We plan to go to 600 cows"], "may count animals"), (["Total animal units", 840], "the rows come to 420")],
)
def test_a_larger_herd_on_a_sheet_of_notes_is_refused(tmp_path, cells, cause):
    path = file(tmp_path, {"Herd": [["Animal", "Head"], ["Milk cows", 300]], "Notes": [cells]})
    assert cause in refused(read_herd, path)


@pytest.mark.parametrize(
    "text",
    [
        "Year,Type,Head\n2025,Dairy cows,340\n",
        "Date,Type,Head\n1/1/2026,Dairy cows,340\n",
        "Type,2025\nDairy cows,340\n",
        "2025 herd inventory\nType,Head\nDairy cows,340\n",
    ],
)
def test_a_herd_that_is_dated_before_the_filing_is_refused(tmp_path, text):
    path = saved(tmp_path, text)
    assert "an earlier time" in refused(lambda table: read_herd(table, date(2026, 3, 2)), path)
    assert read_herd(path, date(2025, 3, 2)).data == {"dairy_cow": 340}


def test_a_census_of_averages_is_refused(tmp_path):
    path = saved(tmp_path, "From,To,Animal,Average head\n2027-01-01,2027-12-31,Steers,450\n")
    assert "may not be the size of the herd" in refused(read_census, path)


def test_a_census_heeds_liquid_manure(tmp_path):
    path = saved(tmp_path, "From,To,Animal,Head,Manure\n2025-01-01,2025-12-31,Layers,300,liquid\n")
    assert read_census(path).data[0]["herd"] == {"chicken_liquid_manure": 300}
