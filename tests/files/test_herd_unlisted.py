"""A herd list needs a row for all the animals that its file speaks of."""

import pytest

from barnsite.files.tables.herds import read_census, read_herd
from tests.files.support import refused
from tests.files.test_herd_lists import HEADER, file


def noted(name, note, where):
    return {
        "beside": {"Herd": [[*HEADER, "Notes"], [name, 300, note]]},
        "barn": {"Herd": [[*HEADER, "Barn"], [name, 300, note]]},
        "under": {"Herd": [HEADER, [name, 300], [], [f"Note: {note}"]]},
        "apart": {"Herd": [HEADER, [name, 300]], "Notes": [[note]]},
    }[where]


@pytest.mark.parametrize("where", ["beside", "barn", "under", "apart"])
@pytest.mark.parametrize(
    ("name", "note", "missing"),
    [
        ("Milking cows", "Heifers housed in north barn", "heifers"),
        ("Milking cows", "Dry cows in the old barn", "dry cows"),
        ("Milking cows", "Young stock at home farm", "heifers"),
        ("Milking cows", "Old heifer barn", "heifer"),
        ("Milking cows", "Heifers raised off site, calves in hutches", "calves"),
        ("Milking cows", "Calves in north barn and heifers off site", "calves"),
        ("Milking cows", "includes dry cows; heifers in north barn", "heifers"),
        ("Sows", "Nursery on site", "nursery pigs"),
        ("Sows", "Pigs in the north barn", "feeder pigs"),
        ("Beef cows", "spring calving", "calves"),
        ("Beef cows", "Steers in the south lot", "steers"),
        ("Ewes", "Lambs in the shed", "lambs"),
        ("Laying hens", "Pullet house", "pullet"),
    ],
)
def test_animals_without_a_row_are_asked_for_and_a_row_of_none_answers(tmp_path, name, note, missing, where):
    content = noted(name, note, where)
    assert f'Add a row for "{missing}"' in refused(read_herd, file(tmp_path, content))
    content["Herd"][2:2] = [[missing, 0], ["Heifers", 0]]
    assert sum(read_herd(file(tmp_path, content)).data.values()) == 300


@pytest.mark.parametrize(
    "content",
    [
        "Cows and heifers\nAnimal,Head\nMilking cows,300\n",
        "Animal,Head,Description\nMilking cows,300,Heifers in north barn\n",
        "Animal,Head,Notes\nBeef cows,300,Heifers in north barn\nBeef calves,200,\n",
        "Animal,Head,Notes\nDairy cows,300,Bred heifers in north barn\nHeifers 400-800 lb,90,\n",
        "Animal,Head\nBeef calves,300\n\nNote: includes steers\n",
    ],
)
def test_other_animals_rows_do_not_answer(tmp_path, content):
    assert "no row for" in refused(read_herd, file(tmp_path, content))


def test_a_census_needs_a_column_for_them(tmp_path):
    text = "From,To,Sows,Notes\n1/15/2026,12/31/2026,900,Nursery on site\n"
    assert 'Add a column for "nursery pigs"' in refused(read_census, file(tmp_path, text))


DAIRY = [["Milking cows", 300], ["Dry cows", 50], ["Heifers 800-1200 lb", 90], ["Calves", 60]]


def beside(heading, rows, *notes):
    return [[*HEADER, heading], *([*row, note] for row, note in zip(rows, notes, strict=True))]


@pytest.mark.parametrize(
    ("content", "head"),
    [
        ({"Herd": beside("Barn", DAIRY, "Freestall and parlor", "Dry cow barn", "Heifer shed", "Calf hutches")}, 500),
        ({"Herd": beside("Notes", DAIRY, "Holstein", "on pasture in summer", "bred to Angus", "in hutches")}, 500),
        ({"Herd": beside("Description", DAIRY, "Lactating", "Dry", "Bred heifers", "Heifer calves")}, 500),
        ({"Dairy": [["Smith Dairy LLC"], ["Proposed herd"], HEADER, *DAIRY, ["Total", 500]]}, 500),
        ({"Herd": [HEADER, *DAIRY, [], ["Note: heifers housed in north barn"]]}, 500),
        ({"Herd": [HEADER, *DAIRY], "Feed": [["Ration", "Tons"], ["Milking cows", 900], ["Heifer grain", 40]]}, 500),
        ({"Herd": [HEADER, *DAIRY], "Factors": [["Kind", "Factor"], ["Sows", 0.4], ["Turkeys", 0.018]]}, 500),
        ({"Existing": [HEADER, ["Milking cows", 100]], "Proposed": [HEADER, *DAIRY]}, 500),
        ({"Herd": [HEADER, *DAIRY, [], ["Prepared by Tom Lamb"]]}, 500),
        ({"Herd": [HEADER, ["Dairy cows", 300], [], ["Note: heifers and calves are raised off site"]]}, 300),
        ({"Herd": beside("Notes", [["Milking cows", 300]], "includes dry cows")}, 300),
        ({"Herd": beside("Notes", [["Dairy cows", 300]], "milking and dry")}, 300),
        ({"Herd": beside("Manure", [["Milking cows", 300]], "dry")}, 300),
        ({"Herd": beside("Barn", [["Steers", 300]], "Old dairy barn")}, 300),
        ({"Herd": [["Olson Dairy proposed herd"], HEADER, ["Steers", 300]]}, 300),
        ({"Feedlot": beside("Notes", [["Steers", 300]], "Holsteins")}, 300),
        ({"Herd": beside("Notes", [["Beef cows", 90], ["Calves", 80]], "Angus, spring calving", "")}, 170),
        ({"Swine": beside("Barn", [["Sows", 90], ["Nursery pigs", 200]], "Farrowing barn", "Nursery")}, 290),
        ({"Herd": [["Olson Hog Farm"], *beside("Barn", [["Finishing pigs", 2400]], "Finishing barn 1")]}, 2400),
        ({"Herd": beside("Barn", [["Sows and gilts", 900]], "Gestation")}, 900),
        ({"Flock": beside("Barn", [["Laying hens", 900], ["Pullets", 300]], "Hen house", "Brooder")}, 1200),
        ({"Sheep": beside("Barn", [["Ewes", 300], ["Lambs", 400]], "Lambing shed", "Lamb lot")}, 700),
        ({"Goats": beside("Barn", [["Milking goats", 300], ["Kids", 100]], "Parlor barn", "Kid barn")}, 400),
        ({"Herd": [["Species", "Type", "Head"], ["Dairy", "Cows", 300], ["Beef", "Steers", 40]]}, 340),
    ],
)
def test_an_ordinary_workbook_is_read(tmp_path, content, head):
    assert sum(read_herd(file(tmp_path, content)).data.values()) == head


@pytest.mark.parametrize("barn", ["Finisher 1", "Finisher #2"])
def test_a_barn_s_number_is_no_count(tmp_path, barn):
    assert read_herd(file(tmp_path, noted("Finishing pigs", barn, "barn"))).data == {"pig_55_to_market": 300}
    assert "more animals" in refused(read_herd, file(tmp_path, noted("Finishing pigs", "Finisher 900", "barn")))
