"""Columns beyond the award and its payments: read where they have a home, and otherwise asked about."""

import json

import pytest

from tests.costshare.support import data

ALLOCATION = "allocations: {year: 2026, fund: bond, amount_usd: 40000}\n"


def sheet(headings, cells, cost=12_000):
    """A finished waterway, paid at 70% of its estimate on September 20."""
    grant = cost * 7 // 10
    return (
        f"## Log\nContract|Practice|Fund|Signed|Cost|Award|Date paid|Amount paid|Status|Hardship|{headings}\n"
        f"26-01|Waterway|Bond|2026-04-15|{cost}|{grant}|2026-09-20|{grant}|Complete|no|{cells}"
    )


@pytest.mark.parametrize(
    ("heading", "sound", "broken", "cost"),
    [
        ("Actual Cost", "12000", "11999", 12_000),
        ("Final Cost", "13000", "9000", 12_000),
        ("Low bid", "12000", "9000", 12_000),
        ("EQIP", "3600", "3601", 12_000),
        ("EQIP|Federal share", "1800|1800", "1800|1801", 12_000),
        ("DNR TRM", "0", "1", 12_000),
        ("Date installed", "2026-09-20", "2026-09-21", 12_000),
        ("Certified", "Yes", "No", 12_000),
        ("Date certified", "2026-09-20", "2026-09-21", 12_000),
        ("Landowner paid?", "Y", "N", 12_000),
        ("Deed recorded", "2026-09-20", "2026-09-21", 30_000),
        ("Bids?", "Yes", "No", 50_000),
    ],
)
def test_a_column_with_a_home_in_the_contract_is_ruled_on(ledger, heading, sound, broken, cost):
    results = [ledger(sheet(heading, cells, cost), ALLOCATION) for cells in (sound, broken)]
    assert [(result["verdict"], result["queries"]) for result in results] == [("meets", []), ("fails", [])]


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Receipts", "9000"),
        ("County $", "6000"),
        ("Town", "$6,000"),
        ("$", "6000"),
        ("Wrapped up", "2026-10-15"),
        ("WPDES?", "Yes"),
        ("# of bids", "0"),
        ("EQIP", "Yes"),
        ("Install date", "2162-06-15"),
        ("Register of Deeds", "not yet"),
        ("Paid to", "Badger Excavating"),
        ("Rate", "50%"),
        ("Other funding source", "DNR TRM"),
        ("Partner", "Lake association"),
        ("Owner type", "Municipal"),
        ("Notes", "has a TRM grant too"),
        ("Notes", "final bills came to $9000"),
    ],
)
def test_another_column_is_asked_about_until_it_is_answered(ledger, heading, cell):
    result = ledger(sheet(heading, cell), ALLOCATION)
    [query] = result["queries"]
    assert (heading in query, result["verdict"]) == (True, "open")
    answer = f'tables: {{sheet: Log, columns: {{"{heading}": none}}}}'
    assert ledger(sheet(heading, cell), ALLOCATION + answer)["verdict"] == "meets"


def test_a_column_that_the_county_explains_is_ruled_on(ledger):
    answer = "tables: {sheet: Log, columns: {Receipts: actual_cost_usd}}"
    assert ledger(sheet("Receipts", "9000"), ALLOCATION + answer)["verdict"] == "fails"


def test_columns_that_cannot_matter_raise_no_question(ledger):
    headings = "#|Township|Zip code|Parcel #|C/S %|Landowner share|Balance|P reduction (lbs/yr)|Technician|Notes"
    result = ledger(sheet(headings, "1|Birch|54456|1204|0.7|3600|0|45|Jo|seeded late"), ALLOCATION)
    assert (result["verdict"], result["queries"]) == ("meets", [])


@pytest.mark.parametrize(("checked", "verdict"), [("", "open"), ("yes", "meets")])
def test_a_sheet_can_say_that_an_owner_is_private(ledger, checked, verdict):
    rows = sheet("Owner checked|Landowner|Local government", f"{checked}|Big Oak Lake District|no")
    assert ledger(rows, ALLOCATION)["verdict"] == verdict


@pytest.mark.parametrize(
    ("status", "balance", "agrees"),
    [("Open", 3200, True), ("Open", 0, False), ("Open", 4200, False), ("Complete", 0, True), ("Complete", 3200, True)],
)
def test_a_rows_balance_is_set_beside_its_award_less_its_payments(ledger, status, balance, agrees):
    rows = "## Log\nContract|Practice|Fund|Signed|Award|Date paid|Amount paid|Status|Balance\n"
    result = ledger(rows + f"26-01|Waterway|Bond|2026-04-15|4200|2026-07-01|1000|{status}|{balance}", ALLOCATION)
    assert ["against barnsite's $3,200.00" in query for query in result["queries"]] == [True] * (not agrees)


@pytest.mark.parametrize(("heading", "cell"), [("Revised award", "12600"), ("Change order", "-2800")])
@pytest.mark.parametrize(("recorded", "verdict"), [("No", "fails"), ("2026-05-01", "meets")])
def test_a_cut_in_the_row_does_not_undo_the_duty_to_record(ledger, heading, cell, recorded, verdict):
    text = f"## Log\nContract|Practice|Fund|Signed|Cost|Award|{heading}|Recorded|Date paid|Amount paid|Status\n"
    text += f"26-01|Waterway|Bond|2026-04-15|22000|15400|{cell}|{recorded}|2026-09-20|12600|Complete"
    assert ledger(text, ALLOCATION)["verdict"] == verdict


@pytest.mark.parametrize(("part", "verdict"), [(11_339, "meets"), (11_340, "meets"), (11_341, "fails")])
def test_a_column_of_partial_payments_stops_at_90_percent(ledger, part, verdict):
    text = "## Log\nContract|Practice|Fund|Signed|Cost|Award|Partial payment date|Partial payment|"
    text += f"Final payment date|Final payment\n26-01|Waterway|Bond|2026-04-15|18000|12600|2026-06-01|{part}|"
    assert ledger(text + f"2026-10-01|{12_600 - part}", ALLOCATION)["verdict"] == verdict


@pytest.mark.parametrize(
    ("heading", "cell", "is_asked"),
    [
        ("Total available", 20_000, True),
        ("Total", 20_000, True),
        ("Reduction", 10_000, True),
        ("Moved to staff", 10_000, True),
        ("Status", "Rescinded", True),
        ("Total available", 30_000, False),
        ("SEG staff", 90_000, False),
        ("Staffing grant", 90_000, False),
    ],
)
def test_what_stands_beside_an_allocation_may_lower_it(ledger, heading, cell, is_asked):
    text = sheet("Town", "Elm") + f"\n## Funds\nYear|Fund|Allocation|{heading}\n2026|Bond|30000|{cell}"
    assert bool(ledger(text)["queries"]) is is_asked


@pytest.mark.parametrize(("certified", "verdict"), [("2026-10-20", "meets"), ("2026-10-21", "fails"), ("No", "fails")])
def test_a_final_payment_needs_its_certificate_whatever_the_status(ledger, certified, verdict):
    text = "## Log\nContract|Practice|Fund|Signed|Cost|Award|Certified|Final payment date|Final payment|Status\n"
    text += f"26-01|Waterway|Bond|2026-04-15|18000|12600|{certified}|2026-10-20|11200|Installed"
    assert ledger(text, ALLOCATION)["verdict"] == verdict


@pytest.mark.parametrize(("separate", "verdict"), [("", "open"), ("yes", "meets")])
def test_one_project_under_two_ids_is_flagged(ledger, separate, verdict):
    text = "## Log\nContract|practice_id|Practice|Fund|Signed|Cost|Award|separate_work\n"
    text += "\n".join(f"26-01|ww-{fund}|Waterway|{fund}|2026-04-15|9000|6300|{separate}" for fund in ("bond", "seg"))
    allocations = "allocations: [{year: 2026, fund: bond, amount_usd: 9000}, {year: 2026, fund: seg, amount_usd: 9000}]"
    assert ledger(text, allocations)["verdict"] == verdict


@pytest.mark.parametrize(("rates", "is_asked"), [("[{percent: 50}]", True), ("none", False)])
def test_the_ledgers_rates_do_not_pass_over_a_contracts_file_unsaid(run, tmp_path, rates, is_asked):
    (tmp_path / "one.yaml").write_text(json.dumps(data(p={"fund": "bond"})))
    settings = f"format: barnsite-ledger/1\n{ALLOCATION}funds: [{{name: bond, rates: {rates}}}]\n"
    (tmp_path / "ledger.yaml").write_text(settings)
    assert ("its own rate schedule" in " ".join(run("ledger", tmp_path / "ledger.yaml").stdout.split())) is is_asked


@pytest.mark.parametrize(
    ("heading", "in_the_row", "in_the_total", "is_asked"),
    [("Actual cost", "", 10_000, True), ("Actual cost", 12_000, 12_000, False), ("DNR TRM", 0, 4000, True)],
)
def test_a_figure_that_stands_only_in_a_total_is_asked_about(ledger, heading, in_the_row, in_the_total, is_asked):
    text = sheet(heading, in_the_row) + f"\n26-01 Total|||||8400||8400|||{in_the_total}"
    assert ("A total has" in " ".join(ledger(text, ALLOCATION)["queries"])) is is_asked


@pytest.mark.parametrize(("kind", "is_asked"), [("Partial", True), ("Final", False), ("Payment", False)])
def test_a_complete_practice_whose_last_payment_is_partial_is_asked_about(ledger, kind, is_asked):
    text = "## Log\nContract|Practice|Fund|Signed|Cost|Award|Status\n26-01|Waterway|Bond|2026-04-15|12000|8400|Complete"
    text += f"\n## Payments\nContract|Date|Type|Amount\n26-01|2026-09-20|{kind}|8400"
    assert bool(ledger(text, ALLOCATION)["queries"]) is is_asked


@pytest.mark.parametrize(("kind", "paid", "is_asked"), [("Amount paid", "No", True), ("Partial payment", "No", False)])
def test_a_no_beside_a_payment_on_an_open_row_is_asked_about(ledger, kind, paid, is_asked):
    text = f"## Log\nContract|Practice|Fund|Signed|Cost|Award|Date paid|{kind}|Landowner paid|Status\n"
    text += f"26-01|Waterway|Bond|2026-04-15|18000|12600|2026-10-20|8400|{paid}|Installed"
    assert ("says no, yet" in " ".join(ledger(text, ALLOCATION)["queries"])) is is_asked


def test_a_spreadsheet_in_a_folder_of_contracts_is_not_passed_over_unsaid(run, tmp_path):
    (tmp_path / "one.yaml").write_text(json.dumps(data()))
    (tmp_path / "log.csv").write_text("Contract\n")
    assert "also holds log.csv" in " ".join(run("ledger", tmp_path).stdout.split())


@pytest.mark.parametrize("installed", ["2026-10-01", ""])
@pytest.mark.parametrize(("paid", "outcomes"), [(3000, []), (3001, ["needs_decision"])])
def test_the_first_of_three_years_costs_bears_a_third_of_the_other_money(ledger, installed, paid, outcomes):
    rows = "## Log\nContract|Practice|Variant|Acres|Years|Fund|Signed|Cost|Award|EQIP|Actual cost|Date installed|"
    rows += "Date paid|Amount paid|Status\n26-01|Cover crop|single terminated|50|3|Bond|2026-04-15|12000|9000|3000|"
    [contract] = ledger(rows + f"4000|{installed}|2026-10-20|{paid}|Open", ALLOCATION)["contracts"]
    assert [flag["outcome"] for flag in contract["flags"]] == outcomes
