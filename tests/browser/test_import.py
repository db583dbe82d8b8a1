"""A clerk imports the county's spreadsheets in a real browser, and gets the totals that the command gives."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

from barnsite.files.examples import EXAMPLES
from tests.browser.harness import PHONE, assert_accessible, assert_fits
from tests.files.ledger.support import EXPECTED, SAMPLES


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).first.click()


def preview(page, office, *files):
    page.goto(f"{office}/cost-share/import/")
    page.get_by_label("A workbook, or one or more CSV files").set_input_files(files)
    press(page, "Preview")


def undo(page, office):
    page.goto(f"{office}/cost-share/import/")
    page.get_by_role("link", name="Undo").click()
    press(page, "Undo the whole import")
    expect(page.locator("#messages")).to_contain_text("The import was undone")


def funds_in_the_workbook(page, office, path):
    path.write_bytes(page.request.get(f"{office}/cost-share/ledger.xlsx").body())
    rows = CalamineWorkbook.from_path(path).get_sheet_by_name("Funds").to_python()
    headings = next(row for row in rows if row[0] == "Fund")
    keys = [f"{heading.lower()}_usd" for heading in headings]
    return {row[0].lower(): dict(zip(keys, row, strict=True)) for row in rows[rows.index(headings) + 1 :]}


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_the_samples_give_the_same_totals(page, office, tmp_path, case):
    preview(page, office, SAMPLES / case["file"])
    if case["file"] == "copied-sheet.xlsx":
        expect(page.locator("#refusal")).to_contain_text("Payments (2) repeats 2 rows")
        copy = page.get_by_role("region", name="The sheet Payments (2)")
        copy.get_by_label("This table holds").select_option("nothing")
        press(page, "Read it again")
    if case["file"] == "tracking.xlsx":
        row = page.locator("#funds").get_by_role("row", name="2026 bond").get_by_role("cell")
        expect(row).to_have_text(["$21,140.00", "$7,490.00", "$40,000.00", "$7,490.00", "$7,490.00", "$32,510.00"])
    press(page, "Import all of it")
    funds = funds_in_the_workbook(page, office, tmp_path / "ledger.xlsx")
    undo(page, office)
    for name, wanted in case["funds"].items():
        assert {key: Decimal(str(funds[name][key])) for key in wanted} == {key: Decimal(n) for key, n in wanted.items()}


def test_a_countys_own_headings_and_words_are_chosen_and_remembered(page, office):
    files = [EXAMPLES / "county" / "spreadsheet" / name for name in ("projects.csv", "checks.csv")]
    preview(page, office, *files)
    assert_accessible(page)
    projects, checks = (page.get_by_role("region", name=name) for name in ("projects.csv", "checks.csv"))
    expect(projects.get_by_label("What to read from Estimated cost").locator(":checked")).to_have_text("Eligible cost")
    for heading, column in {"Project": "Contract number", "LCC signed": "Date signed", "State share": "Award"}.items():
        projects.get_by_label(f"What to read from {heading}").select_option(label=column)
    checks.get_by_label("What to read from Project").select_option(label="Contract number")
    press(page, "Read it again")
    page.get_by_label('Practice "GWW"').select_option(label="Waterway system")
    press(page, "Read it again")
    expect(page.locator("#funds")).to_contain_text("$25,970.00")
    assert_accessible(page)
    page.set_viewport_size(PHONE)
    assert_fits(page)
    press(page, "Import all of it")
    expect(page.locator("#messages")).to_contain_text("Imported 3 contracts")
    preview(page, office, *files)
    expect(page.locator("#preview")).to_contain_text("Nothing new to import")
    undo(page, office)
