"""A sheet, a title, a heading or a weight that may show only a part of the herd is asked about."""

import pytest

from barnsite.files.tables.herds import read_census, read_herd
from tests.files.support import refused
from tests.files.test_herd_lists import COWS, HEADER, file, told


@pytest.mark.parametrize(
    "rows",
    [
        [["Age", "Head"], ["12-15 months", 90]],
        [["Pen", "#"], ["East", 90]],
        [["Group", "Jan", "Feb"], ["Bred", 92.5, 95.5]],
        [["Pen", "12-15 months"], ["East", 90]],
        [["Pen", "Weight lb"], ["Hutches", 120]],
        [["Where", "Head"], ["Forty acres", 90]],
        [["Breeding age", 90]],
        [["Heifers 900 lb: 200"]],
        [["Finishers at Olson's: 2000"]],
        [["Plan is to go to 600 by 2028"]],
    ],
)
def test_another_sheet_with_numbers_is_refused_until_it_is_called_ignore(tmp_path, rows):
    assert "word Ignore" in refused(read_herd, file(tmp_path, {"Herd": COWS, "Other": rows}))
    source = read_herd(file(tmp_path, {"Herd": COWS, "Other (ignore)": rows}))
    assert source.data == {"dairy_cow": 300}
    assert "says to ignore it" in told(source)


def test_a_sheet_that_is_called_after_animals_is_refused_even_without_numbers(tmp_path):
    assert "word Ignore" in refused(read_herd, file(tmp_path, {"Herd": COWS, "Heifers": [["Ask Dad"]]}))


@pytest.mark.parametrize(
    "title",
    [
        *("Phase 1 only", "Phase 1 herd", "North site", "North farm", "Per room", "Kolb Dairy - Phase One"),
        *("Phase One Kolb Dairy", "Proposed herd: first year", "Herd for North Barn", "DHIA test day summary"),
        *("Inventory as of May 1", "200 heifers", "85% of herd"),
    ],
)
def test_a_title_that_may_name_a_part_is_refused(tmp_path, title):
    assert refused(read_herd, file(tmp_path, {"Herd": [[title], *COWS]}))
    assert refused(read_census, file(tmp_path, f"{title}\nFrom,To,Sows\n2027-01-01,2027-12-31,5\n"))


def test_a_sheet_may_be_called_after_a_place_only_among_others(tmp_path):
    assert "only a part" in refused(read_herd, file(tmp_path, {"North site": COWS}))
    both = {"North site": COWS, "South site": [HEADER, ["Sows", 5]]}
    assert read_herd(file(tmp_path, both)).data == {"dairy_cow": 300, "sow": 5}


@pytest.mark.parametrize(
    "title",
    [
        *(["North Star Dairy, LLC"], ["Kolb Bros. Farms - herd 2027"], ["Worksheet 1: Animal Units"], ["Livestock"]),
        *(["Owner", "Pat Kolb"], ["Prepared by Ann Smith"], ["N1234 Elm Rd, Loyal, WI 54446"], ["March 2, 2026"]),
        *(["Town of Birch"], ["Clark County"], ["300 cows"]),
    ],
)
def test_a_title_that_says_only_whose_herd_it_is_passes(tmp_path, title):
    assert read_herd(file(tmp_path, {"Sheet1": [title, *COWS]})).data == {"dairy_cow": 300}


@pytest.mark.parametrize("heading", ["Head/barn", "Hd/room", "Head (each barn)", "Head each", "Head, phase 1"])
def test_a_count_under_a_heading_that_says_more_is_refused(tmp_path, heading):
    assert "size of the herd" in refused(read_herd, file(tmp_path, {"Herd": [["Animal", heading], ["Sows", 5]]}))
    census = f'From,To,Animal,"{heading}"\n2027-01-01,2027-12-31,Sows,5\n'
    assert "size of the herd" in refused(lambda path: read_census(path, "later_census"), file(tmp_path, census))


@pytest.mark.parametrize("heading", ["No. of head", "Max head at one time", "Number of birds", "Proposed head 2027"])
def test_a_plain_heading_of_the_count_passes(tmp_path, heading):
    assert read_herd(file(tmp_path, f"Animal,{heading}\nTurkeys,5\n")).data == {"turkey": 5}


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        *(("Notes", note) for note in ("+15% dry cows", "85% of herd", "+ dry cows", "per room")),
        *(("Growth", "25%"), ("Growth %", "25"), ("Growth", "1.25"), ("Heifers 900 lb", "200"), ("Per site", "2")),
    ],
)
def test_a_share_or_a_figure_beside_the_count_is_refused(tmp_path, heading, cell):
    assert refused(read_herd, file(tmp_path, f"Animal,Head,{heading}\nMilking cows,340,{cell}\n"))


@pytest.mark.parametrize(
    ("heading", "cell"), [("Notes", "includes 15% dry"), ("Manure collected", "80%"), ("AU per head", "1.4")]
)
def test_a_share_of_something_else_passes(tmp_path, heading, cell):
    assert read_herd(file(tmp_path, f"Animal,Head,{heading}\nMilking cows,340,{cell}\n")).data == {"dairy_cow": 340}


@pytest.mark.parametrize("heading", ["Placement weight", "Min weight", "Weight in", "Weight at delivery"])
@pytest.mark.parametrize("row", ["Pigs,2400,45", "Beef calves,900,500"])
def test_a_weight_of_a_lighter_time_settles_no_row(tmp_path, heading, row):
    assert "how heavy" in refused(read_herd, file(tmp_path, f"Animal,Head,{heading}\n{row}\n"))


@pytest.mark.parametrize(
    "text",
    [
        "Animal,Head,Weight,Barn\nPigs,2400,45,Finishing barn\n",
        "Animal,Head,Weight,Barn\nPigs,2400,45,Fattening shed\n",
        "Animal,Head,Weight,Days on feed\nPigs,2400,45,120\n",
        "Animal,Head,Notes\nPigs 45 lb,2400,120 days\n",
        "Animal,Head,Barn\nNursery pigs,2400,Finisher\n",
    ],
)
def test_a_light_weight_settles_no_row_that_says_more(tmp_path, text):
    assert "may grow too heavy" in refused(read_herd, file(tmp_path, text))


@pytest.mark.parametrize(
    ("text", "animal"),
    [
        ("Animal,Head,Arrival weight,Sale weight\nPigs,9,45,280\n", "pig_55_to_market"),
        ("Animal,Head,Start weight\nFinishing pigs,9,45\n", "pig_55_to_market"),
        ("Animal,Head,Weight in lbs,Barn,Age\nPigs,9,45,North nursery,8 weeks\n", "pig_under_55"),
        ("Animal,Head,Weight,Barn\nPigs under 55 lb,9,45,Olson barn\n", "pig_under_55"),
    ],
)
def test_a_plain_weight_or_name_settles_the_row(tmp_path, text, animal):
    assert read_herd(file(tmp_path, text)).data == {animal: 9}
