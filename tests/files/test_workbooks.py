import re
import zipfile
from datetime import date, datetime

import pytest
import xlsxwriter
from openpyxl.styles import Font
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from barnsite.files.ledger.gathering import read_records
from barnsite.files.tables.herds import read_census, read_herd
from barnsite.files.tables.rows import read_sheets
from tests.files.support import refused, rewritten, saved

HERD = [["Animal", "Head"], ["Sows", 700], ["Boars", 12]]
READ = {"sow": 700, "boar": 12}
CENSUS = [
    ["From", "To", "Animal", "Head"],
    [datetime(2025, 1, 1, 9, 30), date(2025, 6, 30), "Sows", 700],
    [None, None, "Boars", 12],
]


def setting(name, **attributes):
    def change(sheet):
        thing = sheet.row_dimensions[name] if isinstance(name, int) else sheet[name]
        for attribute, value in attributes.items():
            setattr(thing, attribute, value)

    return change


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (setting(3, hidden=True), "Sheet!A3: This row is hidden"),
        (lambda sheet: sheet.column_dimensions.group("B", "C", hidden=True), "Sheet!B1: This column is hidden"),
        (setting("B2", value="=350*2"), "Sheet!B2: head: This formula was saved without its result"),
        (lambda sheet: sheet.append(["=D1", "=D2"]), "Sheet!A4: animal: This formula"),
        (setting("B3", value="#REF!"), "Sheet!B3: head: This cell shows an error"),
        (setting("B2", value=1, number_format="0%"), '"100%" is not a number of head'),
        (setting("B2", value=2, number_format="0.000%"), '"200%" is not a number of head'),
        (setting("B2", number_format='0 "% of plan"'), '"700 % of plan" is not a number of head'),
        (setting("B2", number_format='0" pairs"'), '"700 pairs" is not a number of head'),
        (setting("B2", number_format='#,##0" per barn"'), '"700 per barn"'),
        (setting("B2", number_format="0\\k"), '"700k"'),
        (setting("B2", number_format="m/d/yyyy"), "is a date or a time. Format the cell as a number"),
        (lambda sheet: sheet.merge_cells("B2:B3"), "Sheet!B3: head: This is merged with the number above"),
        (setting("XFD1048576", value="x"), "reaches to XFD1048576"),
    ],
)
def test_a_cell_that_is_not_what_it_seems_is_named(tmp_path, change, said):
    assert said in refused(read_herd, saved(tmp_path, HERD, change))


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (150, '0",000"', "150,000"),
        (450.25, '0" kg"', "450.25 kg"),
        (14, '"LW-"000', "LW-014"),
        (50, '[>=1000]0,"k";General" kg"', "50 kg"),
        (5000, '[>=1000]0,"k";General" kg"', 5000),
        ("Heifers", '@" (beef)"', "Heifers (beef)"),
        ("Heifers", '0" kg"', "Heifers"),
        (1200.5, '"$"#,##0.00_);[Red]("$"#,##0.00)', 1200.5),
        (1200, "0.00E+00", 1200),
    ],
)
def test_the_words_of_a_format_are_part_of_the_cell(tmp_path, value, code, shown):
    assert read_sheets(saved(tmp_path, [[value]], setting("A1", number_format=code)))[0].rows == [[shown]]


def with_a_hidden_copy(sheet):
    sheet.parent.copy_worksheet(sheet).sheet_state = "hidden"


@pytest.mark.parametrize(
    "change",
    [
        setting("XFD1048576", font=Font(bold=True)),
        setting("B2", number_format='#,##0 "head"'),
        setting("B2", number_format='0.0,"k"'),
        setting("B2", number_format='_(* #,##0_);_(* \\(#,##0\\);_(* "none"_);_(@_)'),
        setting("C2", value="=B2*0.4"),
        setting("A4", value="  "),
        setting(9, hidden=True),
        lambda sheet: sheet.append(["Total", "=SUM(B2:B3)"]),
    ],
)
def test_what_does_not_touch_the_counts_is_no_error(tmp_path, change):
    assert read_herd(saved(tmp_path, HERD, change)).data == READ


def test_a_hidden_sheet_that_counts_animals_is_refused(tmp_path):
    assert "This sheet is hidden" in refused(read_herd, saved(tmp_path, HERD, with_a_hidden_copy))


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: re.sub(rb' r="\w+"', b"", xml),
        lambda xml: re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x="),
    ],
    ids=["no cell references", "a namespace prefix"],
)
def test_other_programs_xml(tmp_path, change):
    assert read_herd(rewritten(saved(tmp_path, HERD), change)).data == READ


@pytest.mark.parametrize("result", [700, None])
def test_a_formula_counts_only_with_its_result(tmp_path, result):
    with xlsxwriter.Workbook(path := tmp_path / "herd.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["animal", "sow"])
        sheet.write("B1", "head")
        sheet.write_formula("B2", "=350*2", None, result or 0)
    if result:
        assert read_herd(path).data == {"sow": 700}
    else:
        assert "without its result" in refused(read_herd, path)


@pytest.mark.parametrize("from_1904", [False, True])
def test_merged_dates_hold_for_each_row(tmp_path, from_1904):
    def change(sheet):
        sheet.merge_cells("A2:A3")
        sheet.merge_cells("B2:B3")
        if from_1904:
            sheet.parent.epoch = CALENDAR_MAC_1904

    periods = read_census(saved(tmp_path, CENSUS, change)).data
    assert [(period["from"], period["to"]) for period in periods] == [(date(2025, 1, 1), date(2025, 6, 30))] * 2


def test_a_bare_day_number_is_ambiguous_where_days_count_from_1904(tmp_path):
    rows = [CENSUS[0], [45658, date(2030, 1, 1), "Sows", 700]]
    path = saved(tmp_path, rows, lambda sheet: setattr(sheet.parent, "epoch", CALENDAR_MAC_1904))
    assert "Sheet!A2: from: This workbook counts days from 1904" in refused(read_census, path)


def test_a_percent_is_read_as_it_is_shown(tmp_path):
    [sheet] = read_sheets(saved(tmp_path, [[0.07, 0.07]], setting("A1", number_format="0.00%")))
    assert sheet.rows == [["7%", 0.07]]


def test_one_long_text_in_many_cells_is_refused_unread(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "herd.xlsx") as book:
        book.add_worksheet().write_column("A1", ["x" * 30_000] * 7_000)
    assert "limit of 200 MB of text" in refused(read_sheets, path)


def test_other_workbooks_are_to_be_saved_again(tmp_path):
    with zipfile.ZipFile(tmp_path / "herd.ods", "w") as archive:
        archive.writestr("content.xml", "")
    assert "Save it as .xlsx" in refused(read_sheets, tmp_path / "herd.ods")
    assert "old .xls workbook" in refused(read_sheets, saved(tmp_path, b"\xd0\xcf\x11\xe0"))


def test_the_ledger_tells_what_was_hidden_and_what_it_took_for_the_month(tmp_path):
    def change(sheet):
        with_a_hidden_copy(sheet)
        sheet.row_dimensions[2].hidden = True

    rows = [["contract", "signed"], *([f"A-{month}", f"{month}/7/2026"] for month in range(2, 6))]
    records = read_records([saved(tmp_path, rows, change)])
    assert len(records) == 4
    for note, words in zip(records.spreadsheet.remarks.notes, ["hidden rows", "the month first"], strict=True):
        assert words in note
    assert "The sheet is hidden" in records.spreadsheet.accounts[1].left_out[0].why
