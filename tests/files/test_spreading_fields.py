"""The spreadsheet of fields and crops."""

import openpyxl
import pytest

from barnsite.core.errors import InputError
from barnsite.files.tables.spreading_fields import read_fields
from barnsite.siting.documents.nutrients import Nutrients


def read(tmp_path, text):
    (tmp_path / "fields.csv").write_text(text, "utf-8")
    return read_fields(tmp_path / "fields.csv")


def left_out(source):
    return {item.what: item.could_matter for account in source.accounts for item in account.left_out}


def test_the_rows_of_one_field_make_its_rotation(tmp_path):
    header = "Crop plan\nField ID,Acres,Landowner,Crop,Yield goal (per acre),Soil test P (ppm)\n"
    source = read(tmp_path, header + "1-2,40,Ann,Corn silage,22,35\n12,9,,,,\n1-2,40.0,ANN,Alfalfa,5 tons,\nTotal,49\n")
    first, second = Nutrients.model_validate({"spreading_land": source.data}).spreading_land
    assert (first.id, first.acres, first.owner, first.soil_p_ppm, second.id) == ("1-2", 40, "Ann", 35, "12")
    assert [(each.crop, each.yield_per_acre.amount) for each in first.crops] == [("corn_silage", 22), ("alfalfa", 5)]
    assert source.accounts[0].summary == "fields.csv: 4 of 6 rows used, and 2 left out."
    assert source.where((0, "crops", 1, "yield_per_acre")).endswith("fields.csv:5")


def test_a_column_that_is_not_read_is_told_of_and_blocks_nothing_by_itself(tmp_path):
    source = read(tmp_path, "Field,Crop,Crop 2027,Status\nA,Oats,Alfalfa,Sold\n")
    assert left_out(source) == {'the column "Crop 2027"': False, 'the column "Status"': False}
    assert source.data[0]["remarks"] == [{"text": "Status: Sold", "acres": 0}]


@pytest.mark.parametrize("text", ["Field,Crop,Yield (bu/ac)\nA,Alfalfa,5", "Field,Crop,Yield,Units\nA,Alfalfa,5,bu"])
def test_a_yield_keeps_the_unit_that_the_table_gives_it(tmp_path, text):
    assert read(tmp_path, text).data[0]["crops"] == [{"crop": "Alfalfa", "yield_per_acre": "5 bu"}]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Field,Acres\nA,40\nA,41", r"csv:3: acres: The field \"A\" has \"40\" at .*csv:2"),
        ("Field,Acres\nNorth 1,40\nnorth1.,41", "Make the two agree"),
        ("Field,Crop\nA,Oats\n,Alfalfa", "csv:3: field: This row names no field"),
        ("Field,Crop\nA,Alfafla", "Did you mean alfalfa"),
        ("Field,Crop,Yield\nA,,180", "and no crop"),
        ("Field,Area (ha)\nA,16", "another unit"),
        ("Field,Area,Unit\nA,16,ha", "another unit"),
        ("Field,Consent\nA,pending", "not yes or no"),
        ("Field,Soil P (lb/ac)\nA,80", "another unit"),
        ("Field,Acres\n", "no rows"),
        ("Animal,Head\nSow,4", "No header row"),
    ],
)
def test_what_could_be_misread_is_refused_at_its_line(tmp_path, text, problem):
    with pytest.raises(InputError, match=problem):
        read(tmp_path, text)


def test_soil_tests_may_have_a_sheet_of_their_own(tmp_path):
    book = openpyxl.Workbook()
    sheets = {"Crops": [["Field", "Acres"], [7, 40.1]], "Soil": [["Field", "STP"], [7, 120]], "Odd": [["Yields"]]}
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "fields.xlsx")
    source = read_fields(tmp_path / "fields.xlsx")
    assert (source.data, left_out(source)) == (
        [{"id": "7", "acres": "40.1", "soil_p_ppm": "120", "remarks": [{"text": "Sheet: Odd", "acres": 0}]}],
        {'the sheet "Odd"': False},
    )


def test_an_application_names_the_spreadsheet_and_its_faults_keep_their_lines(run, tmp_path):
    (tmp_path / "fields.csv").write_text("Field,Crop,Yield\nA,Oats,80\nB,Alfalfa,5 bu\n", "utf-8")
    (tmp_path / "farm.yaml").write_text("format: barnsite-application/1\nnutrients: {spreading_land: fields.csv}")
    assert "fields.csv:3" in run("check", tmp_path / "farm.yaml").stderr
