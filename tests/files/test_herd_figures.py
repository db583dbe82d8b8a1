"""A unit, a factor, a yield, a birth date or a barn's size beside a row is held against it."""

from datetime import date

import pytest

from barnsite.files.tables.herds import read_herd
from tests.files.support import refused, saved

FILED = date(2026, 6, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((f"Weight,{it}\nDairy heifers,500,450,kg", "kilograms") for it in ("Unit", "Weight unit", "Notes")),
        ("Weight\nDairy heifers,500,450\n\nNote: weight in kg", "kilograms"),
        ("AU factor\nLayers,20000,0.033", "more than the 0.01 "),
        ("Animal unit factor\nBroilers,60000,0.01", "more than the 0.005 "),
        ("AU\nLayers,20000,0.033", "This factor"),
        ("Birth date\nDairy calves,900,3/15/2025", "date of birth"),
        ("DOB\nDairy calves,900,March 2025", "date of birth"),
        ("Weight,Milk lb/day\nDairy heifers,400,1150,75", "in milk"),
        ("Weight,Lact\nDairy heifers,400,1150,1", "in milk"),
        *((f"Barn\nDairy cows,300,{it}", "room for more") for it in ("450-stall barn", "450 stalls", "450-cow barn")),
        *(
            (f"Weight\nDairy calves,250,{it}", "cannot be read as a weight")
            for it in ("5 cwt", "up to 6 cwt", "200 to breeding", "7-weights")
        ),
        ("Weight\nNursery pigs,900,12 to finish", "cannot be read as a weight"),
        ("Weight\nFinishers,900,12 cwt", "cannot be read as a weight"),
        ("Weight\nBeef calves,600,about 700 lb", "too heavy"),
        ("Weight\nSpringing heifers,460,1100", "may be dairy or beef"),
    ],
)
def test_a_figure_that_speaks_against_its_row(tmp_path, text, cause):
    assert cause in refused(read_herd, saved(tmp_path, f"Animal,Head,{text}\n"), FILED)


@pytest.mark.parametrize(
    ("text", "herd"),
    [
        ("Weight,Unit\nDairy heifers,500,450,lb", {"dairy_heifer_400_800": 500}),
        ("Weight,Unit\nDairy heifers,500,450 kg,kg", {"dairy_heifer_800_1200": 500}),
        ("Weight,Unit\nDairy calves,50,90,kg", {"dairy_calf": 50}),
        ("AU factor\nLayers,20000,0.01\nDairy cows,10,1.43", {"layer": 20000, "dairy_cow": 10}),
        ("AU\nLayers,100,1", {"layer": 100}),
        ("Birth date\nDairy calves,900,3/15/2026", {"dairy_calf": 900}),
        ("Birth date,Weight\nDairy calves,900,11/15/2025,390", {"dairy_calf": 900}),
        ("Weight,Lact\nDairy heifers,400,1150,0", {"dairy_heifer_800_1200": 400}),
        ("Barn\nMilking cows,380,450-stall barn\nDry cows,60,450-stall barn", {"dairy_cow": 440}),
        ("Barn\nDairy cows,30,Barn 120", {"dairy_cow": 30}),
        *((f"Weight\nDairy calves,50,{it}", {"dairy_calf": 50}) for it in ("birth to 400", "~300", "300 lb avg", "-")),
        ("Weight\nDairy cows,50,14 cwt", {"dairy_cow": 50}),
        ("Breed\nCows,400,Milking Shorthorn", {"dairy_cow": 400}),
        ("Notes\nWeaned dairy calves,900,", {"dairy_calf": 900}),
    ],
)
def test_a_figure_that_agrees_with_its_row(tmp_path, text, herd):
    assert read_herd(saved(tmp_path, f"Animal,Head,{text}\n"), FILED).data == herd
