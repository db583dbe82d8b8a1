from datetime import date

import pytest

from barnsite.core.errors import InputError
from barnsite.files.tables.herds import read_census, read_herd
from barnsite.files.tables.rows import find_tables, read_sheets
from tests.files.support import refused, saved

HERD = {"dairy_cow": 1400, "dairy_heifer_800_1200": 180}


@pytest.mark.parametrize(
    "content",
    [
        "animal,head\ndairy_cow,1400\ndairy_heifer_800_1200,180\n",
        'Type,Count\r\nMilking cows,"1,190"\r\nDry cows,210\r\nHeifers (800 - 1200 lbs),180 head\r\n',
        "sep=;\nHEAD;Animal;Notes\n1,400;Dairy Cow;a, b\n180;heifers 800 to 1,200 lb;\n",
        (
            "Herd, 2026\n\nAnimal\tHead (max)\ndairy cows\t1400\n\nheifer 800-1200\t180\n"
            "Total\t1580\nCounted on the first of May\n"
        ).encode("utf-16"),
        [
            ["Our herd"],
            [],
            [None, "Livestock type", "Number"],
            [None, "Dairy cows", 1400],
            [None, "Heifers 800-1200", "180"],
            [None, "Total", 1580],
        ],
    ],
    ids=["clean", "Windows", "semicolons", "Unicode text", "workbook"],
)
def test_a_herd_as_people_save_it(tmp_path, content):
    assert read_herd(saved(tmp_path, content)).data == HERD


def test_an_empty_count_is_unknown(tmp_path):
    assert read_herd(saved(tmp_path, "animal,head\nsow,\nsow,5\nboar,0\n")).data == {"sow": None, "boar": 0}


@pytest.mark.parametrize(
    ("content", "errors"),
    [
        ("animal,head\nsow,1,200\ncows,5\nboar,-1\n", [":2: This row has more cells", ":3: animal", ":4: head"]),
        ([["animal", "head"], ["sow", 2.5], [None, 4]], [":Sheet!B2: head", ":Sheet!A3: animal"]),
        ("animal,head,count\nsow,1,2\n", ["could both be the herd"]),
        ("sow,5\n", ["No header row"]),
        ("animal,head\n", ["no rows"]),
        ('animal,head\n"sow,5\n', [":2: This row cannot be read"]),
        (b"PK\x03\x04 broken", ["cannot be read"]),
    ],
)
def test_each_bad_cell_is_named(tmp_path, content, errors):
    with pytest.raises(InputError) as caught:
        read_herd(saved(tmp_path, content))
    for problem, words in zip(caught.value.problems, errors, strict=True):
        assert words in str(problem)


@pytest.mark.parametrize(
    "content",
    [
        "From,To,Animal,Head\n1/1/2025,3/31/2025,Broilers,90000\n",
        [["Start", "End", "Broilers", "Notes"], [date(2025, 1, 1), 45747, 90000, "flock 1"]],
    ],
    ids=["a row an animal", "a column an animal"],
)
def test_a_census(tmp_path, content):
    [period] = read_census(saved(tmp_path, content)).data
    assert (period["from"], period["to"], period["herd"]) == (date(2025, 1, 1), date(2025, 3, 31), {"broiler": 90000})


def test_a_census_column_that_is_no_animal_is_never_dropped(tmp_path):
    with pytest.raises(InputError, match='Did you mean "broilers"'):
        read_census(saved(tmp_path, "from,to,sow,broylers\n1/1/2025,3/31/2025,1,2\n"))


@pytest.mark.parametrize(
    ("content", "herd"),
    [
        ("animal,head\nsow,5\n\nDairy heifers 800 to 1200\n", {"sow": 5, "dairy_heifer_800_1200": None}),
        ("animal,head,weight\nsow,50,400\n", {"sow": 50}),
        ("animal,head,Head (per barn)\nsow,50,25\n", {"sow": 50}),
        ('animal,head\nsow,="050"\n', {"sow": 50}),
        ("animal,head\nsow,5\nsow,6\nsow Total,11\nGrand Total,11\n", {"sow": 11}),
        ("animal,head,,,,,\nsow,5,,,,,\n" + ",,,,,,\n" * 1_048_574, {"sow": 5}),
    ],
    ids=["no count after a gap", "a weight", "another scale beside", "kept as text", "subtotals", "to the last row"],
)
def test_rows_and_columns_that_could_mislead(tmp_path, content, herd):
    assert read_herd(saved(tmp_path, content)).data == herd


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("animal,head,notes\nsow,1,200\n", "Put a number like 1,200 in quotes"),
        ("animal,head,barn\nsow,1,200,\n", "Put a number like 1,200 in quotes"),
        ("animal,Head (thousands)\nbroiler,90\n", "another scale"),
        ("animal,Number (AU)\nsow,90\n", "another scale"),
        ("animal,head,Phase 2\nsow,90,900\n", "could both be the herd"),
        ("animal,head\n" + "sow,x\n" * 1_000, ":203: The rows below were not checked"),
        ("animal,head\n" + "x\n" * 1_048_576, "limit of 1,048,576 rows"),
    ],
    ids=lambda value: value[:30],
)
def test_a_table_that_could_be_misread_is_refused(tmp_path, content, said):
    assert said in refused(read_herd, saved(tmp_path, content))


def test_dates_that_look_day_first(tmp_path):
    census = "from,to,sow\n01/01/2025,01/04/2025,5\n01/07/2025,01/10/2025,6\n"
    assert "if the day comes first" in refused(read_census, saved(tmp_path, census))
    assert "day comes first" in refused(read_census, saved(tmp_path, "from;to;sow\n02/03/2025;05/09/2025;5\n"))
    proven = read_census(saved(tmp_path, census + "01/11/2025,01/31/2025,7\n"))
    assert proven.data[0]["to"] == date(2025, 1, 4)


def test_amt_is_short_for_amount_in_any_heading(tmp_path):
    sheets = read_sheets(saved(tmp_path, "Name,Grant Amt. ($)\nA,5\n"))
    [table] = find_tables(sheets, {"grant": ["grant amount"]}, ["grant"])
    assert [row["grant"] for row in table.rows()] == ["5"]
