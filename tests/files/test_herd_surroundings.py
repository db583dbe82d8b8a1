"""All that a sheet shows around its rows must agree with the way in which they are read."""

import pytest
import xlsxwriter

from barnsite.files.tables.herds import read_census, read_herd
from tests.files.support import refused, saved
from tests.files.test_herd_lists import HEADER, file, told

COWS = [HEADER, ["Milk cows", 300]]
BOTH = "Animal,Existing,Proposed\nMilk cows,200,250\n"
LIGHT = "dairy_heifer_400_800"


@pytest.mark.parametrize(
    ("content", "herd"),
    [
        ("Animal,Head,Breed\nMilk cows,300,Holstein\nCalves,200,Angus\n", {"dairy_cow": 300, "beef_calf": 200}),
        ("Animal,Head,Breed\nHeifers 400-800 lb,9,Brown Swiss x Jersey\n", {LIGHT: 9}),
        ("Animal,Head,Breed\nHeifers 400-800 lb,9,Milking Shorthorn\n", {LIGHT: 9}),
        ("Animal,Head,Breed\nDairy heifers 400-800 lb,9,ProCross\n", {LIGHT: 9}),
        ("Animal,Head,Notes\nHeifers 800-1200 lb,9,bred to Angus\n", {"dairy_heifer_800_1200": 9}),
        ("Animal,Head,Breed\nLayers,900,Hy-Line\n", {"layer": 900}),
        ("Beef herd\nAnimal,Head\nCalves,50\n", {"beef_calf": 50}),
        ("Smith Dairy\nAnimal,Head\nLayers,50\nSteers,9\n", {"layer": 50, "beef_steer_or_cow": 9}),
        ("Chickens and turkeys\nAnimal,Head\nLayers,50\nTurkeys,9\n", {"layer": 50, "turkey": 9}),
        ("Turkey Creek Farms\nAnimal,Head\nLayer chickens,50\nPullet chickens,9\n", {"layer": 50, "pullet": 9}),
        ("Animal,Head\nMilk cows,300\nHeifers 750 lb avg,9\n", {"dairy_cow": 300, LIGHT: 9}),
        ("Animal,Head\nDairy heifers (avg. 750 lb),9\n", {LIGHT: 9}),
        ("Animal,Head,Age\nNursery pigs,9,3-10 weeks\n", {"pig_under_55": 9}),
        ("Animal,Head,Age\nDairy calves,9,0-26 weeks\n", {"dairy_calf": 9}),
        (BOTH + "Total,200,250\n", {"dairy_cow": 250}),
        (BOTH + "Total,250,\n", {"dairy_cow": 250}),
        (
            "Animal,Head\nSows,5\nBoars,6\nSubtotal,11\nEwes,7\nSubtotal,7\nTotal,18\n",
            {"sow": 5, "boar": 6, "sheep": 7},
        ),
        ("Animal,Head\nMilk cows,300\nTotal animal units,420\n", {"dairy_cow": 300}),
        ("Milk cows,Dry cows,Sows\n300,80,\n", {"dairy_cow": 380, "sow": None}),
        ("Barn,Milk cows,Dry cows,Total\nA,200,40,240\nB,150,10,160\nTotal,350,50,400\n", {"dairy_cow": 400}),
        ("Animal,Existing,,Proposed,\n,Head,AU,Head,AU\nMilk cows,300,420,400,560\n", {"dairy_cow": 400}),
    ],
)
def test_what_agrees_is_read(tmp_path, content, herd):
    assert read_herd(file(tmp_path, content)).data == herd


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Animal,Head,Breed\nHeifers 400-800 lb,600,Angus\n", "fits no one row"),
        ("Beef feedlot\nAnimal,Head\nHeifers 400-800 lb,600\n", "fits no one row"),
        ("Animal,Head,Breed\nHeifers 400-800 lb,600,Gelbvieh\n", "may be beef cattle"),
        ("Animal,Head,Breed\nMilk cows,300,\nCalves,600,Holstein x Angus\n", "may be beef cattle"),
        ("Animal,Head,Notes\nMilk cows,300,\nCalves,600,Charolais\n", "may be beef cattle"),
        ("Animal,Head,Notes\nDairy calves,600,Angus\n", "may be beef cattle"),
        ("Beef feedlot\nAnimal,Head\nHolstein calves,1100\n", "may be beef cattle"),
        ("Dairy and beef\nAnimal,Head\nMilk cows,300\nCalves,200\n", "may be beef cattle"),
        ("Animal,Head\nMilk cows,300\nBeef herd:,\nHeifers 400-800 lb,100\n", "may be beef cattle"),
        ("Species,Type,Head\nDairy,Cows,300\nBeef,Steers,9\n,Heifers 400-800 lb,99\n", "may be beef cattle"),
        ("Animal,Head,Breed\nSteers,9,\nHeifers 800-1200 lb,460,Holstein\n", "may be dairy cattle"),
        ({"Ducks": [HEADER, ["Layers", 3000]]}, "may be ducks"),
        ("Animal,Number of ducks\nLayers,3000\n", "may be ducks"),
        ("Animal,Head,Breed\nLayers,3000,Pekin\n", "may be ducks"),
        ("Turkeys\nAnimal,Head\nPullets,30000\n", "may be turkeys"),
        ("Turkeys\nPullets,Broilers\n30000,9\n", "may be turkeys"),
        ("Beef herd\nAnimal,Head\nFinishers,900\n", "may be beef cattle"),
        (BOTH + "Total,450,\n", "This total is 450"),
        (BOTH + "Total,200,250\nGrand total,450,\n", "This total is 450"),
        (BOTH + "Total,200,250,450\n", "This total is 450"),
        ("Animal,Barn,Head\nMilk cows,A,250\nTotal,450,\n", "This total is 450"),
        ("Animal,Head\nMilk cows,300\nMilk cows,200\nTotal,400\n", "This total is 400, but the rows come to 500"),
        ("Animal,Head\nMilk cows,300\nTotal,300,first phase\n", "cannot tell"),
        ("Animal,Head\nMilk cows,300\nTotal animal units,840\n", "the rows come to 420"),
        ("Proposed\nAnimal,Head\nMilk cows,250\nExisting\nAnimal,Head\nMilk cows,200\nGrand total,450\n", "is 450"),
        ("Animal,Head,Weight,Age\nPigs,2400,50,3-26 weeks\n", "may weigh too much"),
        ("Animal,Head,Age\nNursery pigs,2400,3-24 weeks\n", "may weigh too much"),
        ("Animal,Head,Age (days)\nNursery pigs,2400,21-170\n", "may weigh too much"),
        ("Animal,Head,Age\nNursery pigs,2400,3-24\n", "may weigh too much"),
        ("Animal,Head\nDairy calves 0-52 weeks,900\n", "may weigh too much"),
        ("Animal,Head,Weight\nDairy heifers,600,9\n", "too light"),
        ("Animal,Head,Barn\nFinishing pigs,1200,each\n", "cannot tell"),
        ("Barn,Finishing pigs\neach,1200\n", "cannot tell"),
        ("Milk cows,Dry cows\n200,40\n250,50\n", "at different times"),
        ("Barn,Milk cows\nExisting,200\nProposed,250\n", "once for each time"),
        ("Current herd\nMilk cows,Dry cows\n200,40\n", "today's animals"),
        ("Milk cows,Dry cows,Total\n200,40,400\n", "may be more animals"),
        ("Animal,Existing,,Proposed,\n,Head,AU,Head,AU\nMilk cows,200,280,250,630\n", "630 animal units"),
    ],
)
def test_what_disagrees_is_refused(tmp_path, content, cause):
    assert cause in refused(read_herd, file(tmp_path, content))


def test_a_file_s_name_speaks_of_the_species(tmp_path):
    assert "may be ducks" in refused(
        read_herd, file(tmp_path, "Animal,Head\nLayers,9\n").rename(tmp_path / "ducks.csv")
    )


def test_a_census_heeds_its_title(tmp_path):
    assert "may be ducks" in refused(read_census, file(tmp_path, "Ducks\nFrom,To,Layers\n1/15/2026,12/31/2026,9\n"))


def test_a_weight_is_in_the_unit_that_its_format_shows(tmp_path):
    path = saved(
        tmp_path, [[*HEADER, "Weight"], ["Pigs", 9, 50]], lambda s: setattr(s["C2"], "number_format", '0" kg"')
    )
    assert read_herd(path).data == {"pig_55_to_market": 9}


def with_margins(folder, add):
    with xlsxwriter.Workbook(folder / "herd.xlsx") as book:
        sheet = book.add_worksheet()
        for at, cells in enumerate(COWS):
            sheet.write_row(at, 0, cells)
        add(sheet)
    return folder / "herd.xlsx"


@pytest.mark.parametrize(
    ("add", "cause"),
    [
        (lambda sheet: sheet.set_footer("&LPage &P&CPlus 150 heifers at home farm"), '"Plus 150 heifers at home farm"'),
        (lambda sheet: sheet.set_header("&CExisting herd"), "header or footer"),
        (lambda sheet: sheet.set_header("&CNorth barn"), "header or footer"),
        (lambda sheet: sheet.set_header("&CConfidential - Phase 1"), "header or footer"),
        (lambda sheet: sheet.set_header("&CBadger Ag Consulting, north site"), "header or footer"),
        (lambda sheet: sheet.set_header("&CNorth Barn Smith Brothers"), "header or footer"),
        (lambda sheet: sheet.set_header("&CCows and heifers"), "no row for"),
        (lambda sheet: sheet.insert_textbox("D2", "Dry cows in the old barn"), "no row for"),
        (lambda sheet: sheet.write_comment("B2", "Heifers in north barn"), "no row for"),
        (lambda sheet: sheet.insert_textbox("D2", "Plus 150 heifers"), "text box"),
    ],
)
def test_what_is_printed_or_drawn_on_the_sheet_is_heeded(tmp_path, add, cause):
    assert cause in refused(read_herd, with_margins(tmp_path, add))


@pytest.mark.parametrize(
    "text",
    [
        "Confidential",
        "Confidential - do not distribute",
        "For internal use only",
        "Page 1 of 2",
        "- &P -",
        "Badger Ag Consulting",
        "Miller && Associates, Inc.",
        "Maple Ridge Holsteins LLC",
        "Olson Brothers",
        "Smith Family Farms",
        "Copyright 2026 Pine River Engineering",
        "www.example.com",
        "Prepared by Ann Lamb",
    ],
)
def test_a_name_a_notice_or_a_page_number_may_be_printed(tmp_path, text):
    assert read_herd(with_margins(tmp_path, lambda sheet: sheet.set_footer(f"&C{text}"))).data == {"dairy_cow": 300}


def test_an_ordinary_header_is_accounted_for(tmp_path):
    header = '&L&"Arial,Bold"&12Smith && Sons Dairy&C&A&RPage &P of &N, &D'
    source = read_herd(with_margins(tmp_path, lambda sheet: sheet.set_header(header)))
    assert source.data == {"dairy_cow": 300}
    assert "Sons Dairy" in told(source)
