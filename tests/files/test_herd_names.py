"""A name that two species or two rows of worksheet 1 share is settled by the rest of the list, or it is asked."""

import pytest

from barnsite.files.tables.herds import read_census, read_herd
from tests.files.support import refused, saved
from tests.support import farm


@pytest.mark.parametrize(
    ("text", "herd"),
    [
        ("Animal,Head\nToms,10000\nHens,25000\n", {"turkey": 35000}),
        ("Animal,Head,Weight\nToms,10,42\nHens,25,17\n", {"turkey": 35}),
        ("Animal,Head\nHens,900\nPullets,300\n", {"layer": 900, "pullet": 300}),
        ("Animal,Head\nMilk cows,300\nFresh heifers,40\n", {"dairy_cow": 340}),
        ("Animal,Head,Weight\nDairy heifers (large),40,1000\n", {"dairy_heifer_800_1200": 40}),
        ("Animal,Head\nDairy goats,300\nKids,200\n", {"goat": 500}),
        ("Animal,Head\nBeef steer calves,200\n", {"beef_calf": 200}),
        ("Animal,Head\nFinishers,900\n", {"pig_55_to_market": 900}),
        ("Animal,Head\nEwes and lambs,4000\n", {"sheep": 4000}),
        ("Animal,Head\nCows (milking & dry),300\n", {"dairy_cow": 300}),
        ("Animal,Head,Notes\nDry cows,40,on pasture in summer\n", {"dairy_cow": 40}),
        ("Animal,Head,Sex\nBeef calves,30,Bull\nBeef calves,30,Steer\nBeef calves,30,Heifer\n", {"beef_calf": 90}),
        ("Animal,Head,Barn,Weight\nDairy calves,30,Heifer barn,250\nHeifers,0,,\n", {"dairy_calf": 30}),
        ("Animal,Head,Barn\nDry cows,9,\nDairy calves,30,Cow barn\n", {"dairy_cow": 9, "dairy_calf": 30}),
        ("Animal,Head,Barn\nEwes,30,Old hog barn\n", {"sheep": 30}),
        ("Animal,Head,Breed,Owner\nSteers,30,Holstein,Tom\n", {"beef_steer_or_cow": 30}),
        ("Animal,Head,Weight,Age\nDairy heifers,30,750,16 months\n", {"dairy_heifer_400_800": 30}),
        ("Animal,Head,Weight,Age\nDairy heifers,30,400-800,6-16 months\n", {"dairy_heifer_400_800": 30}),
    ],
)
def test_what_is_plain_is_read(tmp_path, text, herd):
    assert read_herd(saved(tmp_path, text)).data == herd


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Animal,Head\nHens,40000\n", "chickens or other poultry"),
        ("Animal,Head\nTurkeys,500\nHens,40000\n", "chickens or other poultry"),
        ("Animal,Head,Weight\nHens,40000,17\nBroilers,50,5\n", "chickens or other poultry"),
        ("Animal,Head,Barn\nHens,40000,Turkey barn\nPullets,50,\n", "count for more than layers"),
        ("Animal,Head\nFinishers,700\nFeeder calves,50\n", "pigs or cattle"),
        ("Animal,Head,Weight\nFinishers,700,1200\n", "pigs or cattle"),
        ("Animal,Head\nBeef cows,300\nWeaners,300\n", "pigs or calves"),
        ("Animal,Head\nMilk cows,300\nHeifers and calves,300\n", "two rows"),
        ("Animal,Head,Sex\nBeef cattle,300,Cow\nBeef cattle,170,Bull\n", "count for more than beef steers"),
        ("Animal,Head,Barn\nFeeder calves,700,Finishing lot\n", "count for more than beef calves"),
        ("Animal,Head,Avg weight,Age\nDairy heifers,200,750,2-24 months\n", "may weigh too much"),
        ("Animal,Head,Avg weight,Age\nDairy heifers,200,750,0-2 years\n", "may weigh too much"),
        ("Animal,Head,Weight\nDairy heifers 2-24 months,200,750\n", "may weigh too much"),
        ("Animal,Head,Notes\nDry cows,40,in summer\n", "cannot tell"),
        ("Animal,Head\nHolstein bull calves,200\n", 'Call them "beef calves" if they stay under 600 lb'),
        ("Animal,Head\nDairy steer calves,200\n", 'Call them "beef calves" if they stay under 600 lb'),
        ("Animal,Head\nVeal calves,200\n", 'Call them "beef calves" if they stay under 600 lb'),
        ("Animal,Head\nMilk cows,300\nHeifers (large),200\n", "needs its weight"),
    ],
)
def test_what_may_count_for_more_is_asked(tmp_path, text, cause):
    assert cause in str(refused(read_herd, saved(tmp_path, text)))


def test_the_columns_of_a_census_settle_each_other(tmp_path):
    census = read_census(saved(tmp_path, "From,To,Toms,Hens\n1/15/2026,12/31/2026,10,25\n"))
    assert census.data[0]["herd"] == {"turkey": 35}
    assert census.accounts[0].read_as == ('"Toms" as "turkeys"', '"Hens" as "turkeys"')


def test_typed_hens_beside_toms_are_turkeys():
    assert farm(herd={"toms": 10_000, "hens": 25_000}).figures["animal_units"] == 630
