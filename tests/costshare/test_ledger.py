import json
import shutil
from datetime import date

import openpyxl
import pytest

from barnsite.files.ledger.gathering import read_records
from tests.costshare.support import COUNTY

HEADINGS = ["contract", "landowner", "practice", "signed_on", "fund", "grant_usd"]
ROW = ["A-1", "=1+1", 50.7, date(2026, 3, 2), "Bond", 7000]
PAYMENTS = ["contract", "date", "amount_usd", "id", "practice"]
PAID = ["A-1", date(2026, 6, 1), 2500.5, 101, None]
ALLOCATIONS = [["Year", "Fund", "Allocation"], [2026, "bond", 10_000]]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet.rows for cell in row if cell.data_type == "f"):
            cell.data_type = "s"
    book.save(path)
    return path


@pytest.fixture
def county(tmp_path):
    def write(**sheets):
        usual = {"Contracts": [HEADINGS, ROW], "Payments": [PAYMENTS, PAID], "Funds": ALLOCATIONS}
        return workbook(tmp_path / "año 2026.xlsx", **{name: rows for name, rows in (usual | sheets).items() if rows})

    return write


@pytest.fixture
def balanced(run):
    def balance(*arguments, as_of="2026-12-01"):
        result = run("ledger", *arguments, "--format", "json", "--as-of", as_of)
        assert result.exit_code != 2, result.stderr
        return json.loads(result.stdout)

    return balance


def figures(fund, *names):
    return [fund[f"{name}_usd"] for name in names]


def test_a_folder_of_contracts(balanced):
    bond, seg = balanced(COUNTY)["funds"]
    names = ("allocated", "committed", "paid", "claimed", "reimbursed", "left", "lapsing", "unclaimed")
    assert figures(bond, *names) == [f"{n}.00" for n in (60000, 46120, 29400, 12000, 12000, 13880, 24800, 17400)]
    assert figures(seg, "committed", "paid") == ["21025.00", "8800.00"]
    assert (bond["spend_by"], bond["claim_by"]) == ("2026-12-31", "2027-02-15")


def test_the_ledger_of_an_earlier_day_or_another_year(balanced):
    assert figures(balanced(COUNTY, as_of="2026-04-15")["funds"][0], "committed", "paid") == ["28000.00", "0.00"]
    assert balanced(COUNTY, "--year", 2025)["funds"] == []


def test_extended_funds_lapse_a_year_later(balanced):
    lapsed = [balanced(COUNTY, as_of=day)["funds"][0]["lapsing_usd"] for day in ("2027-12-31", "2028-01-01")]
    assert lapsed == ["24800.00", "30600.00"]


def test_contracts_without_allocations_leave_the_ledger_open(balanced):
    ledger = balanced(COUNTY / "contracts")
    assert (ledger["verdict"], ledger["funds"][0]["left_usd"]) == ("open", None)


def test_a_copied_contract_is_not_counted_twice(run, tmp_path):
    for name in ("a.yaml", "a copy.yml"):
        shutil.copy(COUNTY / "contracts" / "2026-014.yaml", tmp_path / name)
    assert 'a.yaml:3: The contract number "2026-014" is used twice' in run("ledger", tmp_path).stderr


def test_a_countys_own_headings_and_words(balanced):
    ledger = balanced(COUNTY / "spreadsheet")
    assert figures(ledger["funds"][0], "committed", "claimed", "reimbursed") == ["25970.00", "9170.00", "9170.00"]
    flags = [(flag["cite"], flag["subject"]) for entry in ledger["contracts"] for flag in entry["flags"]]
    assert flags == [("ATCP 50.40(14)(a)", "5020"), ("ATCP 50.34(3)", "claim of 2026-06-30 on well_decommissioning")]


@pytest.mark.parametrize(("allocated", "left", "status"), [(7000, "0.00", 0), (6999.99, "-0.01", 1)])
def test_overcommitment(run, balanced, county, allocated, left, status):
    path = county(Funds=[ALLOCATIONS[0], [2026, "bond", allocated]])
    assert figures(balanced(path)["funds"][0], "paid", "left") == ["2500.50", left]
    result = run("ledger", path, "--as-of", "2026-12-01")
    assert (result.exit_code, "overcommitted by $0.01" in result.stdout) == (status, bool(status))


def test_a_payment_in_the_contracts_own_row_is_counted_once(run, balanced, county):
    def contracts(paid):
        return [[*HEADINGS, "Date paid", "Amount paid"], [*ROW, date(2026, 6, 1), paid]]

    for payments in (None, [PAYMENTS, PAID]):
        assert balanced(county(Contracts=contracts(2500.5), Payments=payments))["funds"][0]["paid_usd"] == "2500.50"
    assert "Contracts!H2: paid_usd: This is $9.00" in run("ledger", county(Contracts=contracts(9))).stderr


def test_a_spreadsheet_that_tracks_no_recording_is_not_accused_of_skipping_it(balanced, county):
    large = [*ROW[:-1], 20_000]
    assert balanced(county(Contracts=[HEADINGS, large]))["contracts"][0]["flags"] == []
    assert balanced(county(Contracts=[[*HEADINGS, "Recorded"], large]))["contracts"][0]["flags"]


def test_corrections_are_events(balanced, county):
    events = [
        [*PAYMENTS, "type", "reverses", "reason"],
        PAID,
        ["A-1", date(2026, 6, 2), None, None, None, "Reversal", 101, "Slip"],
        ["A-1", date(2026, 6, 3), -500, None, "Diversions", "Change order"],
    ]
    assert figures(balanced(county(Payments=events))["funds"][0], "committed", "paid") == ["6500.00", "0.00"]


def test_every_bad_cell_is_named_at_once(run, county):
    rows = [[f"A-{n}", *ROW[1:]] for n in range(1, 6)]
    payments = [
        ["A-1", date(2026, 6, 1), -5],
        ["A-2", date(2026, 6, 1), 0.005],
        ["A-3", date(2026, 3, 1), 5],
        ["A-4", date(2026, 6, 1), 5, None, "roof"],
        ["A-5", date(2026, 6, 1), 5, 7],
        ["A-5", date(2026, 6, 2), 5, 7],
        ["A-9", date(2026, 6, 1), 5],
    ]
    result = run("ledger", county(Contracts=[HEADINGS, *rows, rows[0]], Payments=[PAYMENTS, *payments]))
    problems = {line.partition(".xlsx:")[2].partition(":")[0]: line for line in result.stderr.splitlines()}
    expected = {
        "Payments!C2": "negative",
        "Payments!C3": "fraction of a cent",
        "Payments!B4": "before the signing",
        "Payments!E5": "not a practice",
        "Payments!D7": "used twice",
        "Payments!A8": "not among",
        "Contracts!C7": "twice",
    }
    assert (result.exit_code, result.stdout) == (2, "")
    assert all(words in problems[cell] for cell, words in expected.items())


def test_a_sheet_of_payments_is_never_passed_over(run, county):
    result = run("ledger", county(Payments=[["contract", "when", "amount"], ["A-1", "6/1/2026", 5]]))
    assert (result.exit_code, "Payments!A1: This table lacks a column" in result.stderr) == (2, True)


def test_a_spreadsheet_gives_the_same_plain_data_each_time(county):
    path = county(Payments=[PAYMENTS[:3], PAID[:3], PAID[:3]])
    first, second = ([source.data for _, source in read_records([path]).contracts()] for _ in range(2))
    assert json.loads(json.dumps(first)) == second
    assert [event["id"] for event in first[0]["events"]] == ["paid-2026-06-01", "paid-2026-06-01-2"]


def test_the_written_workbook_keeps_text_as_text_and_spares_the_records(run, county, tmp_path):
    records = county()
    run("ledger", records, "--out", tmp_path / "out.xlsx", "--as-of", "2026-12-01")
    row = next(row for row in openpyxl.load_workbook(tmp_path / "out.xlsx")["To claim"].rows if row[0].value == "A-1")
    assert (row[1].value, row[1].data_type, row[7].value) == ("=1+1", "s", 2500.5)
    before = records.read_bytes()
    assert run("ledger", records, "--out", records).exit_code == 2
    assert records.read_bytes() == before


def test_the_template_is_read_once_it_is_filled_in(run, balanced, tmp_path):
    path = tmp_path / "county.xlsx"
    assert run("ledger", "--template", path).exit_code == 0
    book = openpyxl.load_workbook(path)
    for name, values in [
        ("Contracts", zip(HEADINGS, ["1", "Al", *ROW[2:]], strict=True)),
        ("Allocations", [("grant_year", 2026), ("fund", "bond"), ("allocated_usd", 9000)]),
    ]:
        columns = {cell.value: cell.column for cell in book[name][1]}
        for heading, value in values:
            book[name].cell(2, columns[heading], value)
    book.save(path)
    ledger = balanced(path)
    assert ledger["funds"][0]["left_usd"] == "2000.00"
    assert [note[:26] for note in ledger["notes"]] == ["1 award could not be check"]
    assert run("ledger", "--template", path).exit_code == 2


def test_bad_records_are_told_as_json(run, tmp_path):
    (sheet := tmp_path / "county.csv").write_text("contract,signed_on\n1,soon\n")
    result = run("ledger", sheet, "--format", "json")
    told = json.loads(result.stdout)
    assert (result.exit_code, result.stderr, told["format"]) == (2, "", "barnsite-balances/1")
    assert [error["where"] for error in told["errors"]] == [f"{sheet}:2"]


@pytest.mark.parametrize("name", ["ledger.pdf", "no such folder/ledger.xlsx"])
def test_a_workbook_that_cannot_be_written_is_the_only_answer(run, tmp_path, name):
    result = run("ledger", COUNTY, "--out", tmp_path / name, "--format", "json")
    assert (result.exit_code, len(json.loads(result.stdout)["errors"])) == (2, 1)


def test_a_long_workbook_is_written_row_by_row_and_holds_the_same(run, tmp_path, monkeypatch):
    def written(name):
        run("ledger", COUNTY, "--out", tmp_path / name, "--as-of", "2026-12-01")
        return [
            (list(sheet.values), str(sheet.merged_cells), {row: it.height for row, it in sheet.row_dimensions.items()})
            for sheet in openpyxl.load_workbook(tmp_path / name)
        ]

    usual = written("usual.xlsx")
    monkeypatch.setattr("barnsite.reports.workbook._ROWS_IN_MEMORY", 0)
    assert written("long.xlsx") == usual
