"""Words in a row that speak against its money, and practices under the names that counties give them."""

import pytest

from barnsite.costshare.practices import parse_practice
from barnsite.files.ledger.practice_names import find_practice
from tests.files.ledger.support import workbook

ALLOCATION = "allocations: {year: 2026, fund: bond, amount_usd: 40000}\n"
LOG = "## Log\nContract|Landowner|Practice|Fund|Signed|Cost|Award|{}\n26-01|Dale Zastrow|{}|Bond|2026-04-15|{}\n"


@pytest.mark.parametrize(
    ("heading", "cell", "paid", "verdict"),
    [
        ("Status", "Under construction", 8400, "open"),
        ("Status", "In progress", "7560.01", "open"),
        ("Status", "In progress", 7560, "meets"),
        ("Status", "Installed", 8400, "meets"),
        ("Status", "Active", 8400, "meets"),
        ("Status", "Construction complete", 8400, "meets"),
        ("Final", "no", 8400, "open"),
    ],
)
def test_unfinished_work_is_paid_no_more_than_nine_tenths(ledger, heading, cell, paid, verdict):
    rows = LOG.format(f"Date paid|Amount paid|{heading}", "Waterway", f"12000|8400|2026-08-20|{paid}|{cell}")
    assert ledger(rows, ALLOCATION)["verdict"] == verdict


@pytest.mark.parametrize(("name", "verdict"), [("In progress", "open"), ("Active", "meets")])
def test_a_sheet_s_name_may_say_that_the_work_is_unfinished(ledger, name, verdict):
    rows = LOG.format("Date paid|Amount paid", "Waterway", "12000|8400|2026-08-20|8400").replace("Log", name)
    assert ledger(rows, ALLOCATION)["verdict"] == verdict


@pytest.mark.parametrize(
    ("heading", "name", "payee", "answer", "verdict"),
    [
        ("Name", "Krueger Excavating", "", "", "open"),
        ("Name", "Zastrow Excavating", "landowner", "", "open"),
        ("Name", "Krueger Excavating", "assignee", "", "meets"),
        ("Name", "Krueger Excavating", "", "tables: {sheet: Checks, columns: {Name: none}}", "meets"),
        ("Name", "Zastrow, D.", "", "", "meets"),
        ("Landowner", "Dale Zastrow", "", "", "meets"),
        ("Staff name", "Jo", "", "", "meets"),
    ],
)
def test_a_name_beside_a_check_is_held_against_the_landowner(ledger, heading, name, payee, answer, verdict):
    checks = f"## Checks\nContract|{heading}|Date paid|Amount|Payee\n26-01|{name}|2026-06-01|8400|{payee}\n"
    assert ledger(checks + LOG.format("", "Waterway", "12000|8400"), ALLOCATION + answer)["verdict"] == verdict


@pytest.mark.parametrize(
    ("name", "cost", "award", "verdict"),
    [
        ("Cover crop (rye)", 4000, 6000, "meets"),
        ("Cover crop (rye)", 4000, 6001, "open"),
        ("Cover crop (rye)", 10_000, 7000, "meets"),
        ("Cover crop - single species", 4000, 7500, "open"),
        ("Cover crops, oats and radish", 4000, 7500, "meets"),
        ("Multi-species cover crop", 4000, 7500, "meets"),
    ],
)
def test_a_cover_crop_s_species_bear_on_its_rate(ledger, name, cost, award, verdict):
    assert ledger(LOG.format("Acres", name, f"{cost}|{award}|100"), ALLOCATION)["verdict"] == verdict


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("Cattle crossing", "stream_crossing"),
        ("340 Cover crop (rye)", "cover_crop"),
        ("Cover crop and no-till", None),
        ("Access rd", "access_road"),
        ("Riprap", None),
    ],
)
def test_a_name_is_taken_only_if_one_practice_can_be_meant(name, key):
    assert find_practice(name) == key


@pytest.mark.parametrize(
    ("name", "offer"),
    [
        ("Rip-rap", "mean streambank_protection, grade_stabilization or waterway"),
        ("Waterway & stream crossing", "mean stream_crossing or waterway"),
        ("Xylophone", "its section"),
    ],
)
def test_another_name_is_refused_with_what_it_may_mean(name, offer):
    with pytest.raises(ValueError, match=offer):
        parse_practice(name)


@pytest.mark.parametrize("status", ["Under contract", "Certified", "Constructed", "Construction complete", "Carryover"])
def test_a_status_that_says_nothing_of_the_last_payment_releases_nothing(ledger, status):
    rows = LOG.format("Date paid|Amount paid|Status", "Waterway", f"12000|8400|2026-08-20|3000|{status}")
    result = ledger(rows, ALLOCATION)
    assert (result["verdict"], result["funds"][0]["committed_usd"]) == ("meets", "8400.00")


@pytest.mark.parametrize(
    ("heading", "cell", "verdict"),
    [
        *(("Status", status, "open") for status in ("Signed", "Active", "Under construction", "Installed", "Complete")),
        *(("Status", status, "meets") for status in ("Pending", "Approved", "Cancelled", "")),
        ("Date installed", "2026-08-01", "open"),
    ],
)
def test_a_contract_that_is_under_way_needs_its_day_of_signing(ledger, heading, cell, verdict):
    rows = LOG.format(heading, "Waterway", "12000|8400") + f"26-02|Sue Ell|Diversion|Bond||1000|700|{cell}\n"
    result = ledger(rows, ALLOCATION)
    assert (result["verdict"], "contract 26-02" in str(result["queries"])) == (verdict, verdict == "open")


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        *(("Status", status) for status in ("Cancelled?", "Void?", "Complete?")),
        *(("Cancelled", "yes?"), ("EQIP", "none?"), ("Amount paid", "8000?"), ("Recorded", "8/1/2026?")),
        *(("Hardship", "no?"), ("Status", "\nCancelled?"), ("Status", "\nSEG?")),
    ],
)
def test_an_answer_with_a_question_mark_is_not_taken(run, tmp_path, heading, cell):
    workbook(path := tmp_path / "county.xlsx", LOG.format(heading, "Waterway", f"12000|8400|{cell}"))
    result = run("ledger", path, "--as-of", "2026-12-20")
    assert (result.exit_code, cell.strip() in result.output) == (2, True)


@pytest.mark.parametrize(
    ("second", "verdict"),
    [
        ("Dale Zastrow|Waterway|Bond|2026-04-15|12000|8400", "open"),
        ("Dale Zastrow|Waterway|Bond|2026-04-15|12000|8400|north field", "meets"),
        ("Dale Zastrow|Waterway|Bond|2026-04-16|12000|8400", "meets"),
        ("Sue Ell|Waterway|Bond|2026-04-15|12000|8400", "meets"),
    ],
)
def test_the_same_work_under_another_number_is_asked_about(ledger, second, verdict):
    assert ledger(LOG.format("Notes", "Waterway", "12000|8400") + f"26-02|{second}\n", ALLOCATION)["verdict"] == verdict


@pytest.mark.parametrize(
    ("notes", "verdict"),
    [
        ("final bill 8000;final bill 8k;came in at 8,000;cost 2000;950 refunded", "open"),
        ("paid in 2026;paid by check 1042;bill sent 8/14/2026;call Bill 608-555-0142;1200 ft;1234 Main St", "meets"),
    ],
)
def test_a_note_with_a_sum_is_asked_about(ledger, notes, verdict):
    for note in notes.split(";"):
        assert ledger(LOG.format("Notes", "Waterway", f"12000|8400|{note}"), ALLOCATION)["verdict"] == verdict, note


@pytest.mark.parametrize(("sums", "verdict"), [("12000|8400|8400", "meets"), ("24000|16800|16800", "fails")])
def test_the_rules_say_whether_recording_is_required(ledger, sums, verdict):
    rows = LOG.format("Amount paid|Date paid|Recorded", "Waterway", f"{sums}|2026-08-20|Not required")
    rows += "26-02|Sue Ell|Diversion|Bond|2026-04-15|1000|700|||2026-05-01\n"
    assert ledger(rows, ALLOCATION)["verdict"] == verdict


@pytest.mark.parametrize(
    ("certified", "verdict"), [("2026-04-14", "open"), ("2026-06-30", "open"), ("2026-07-01", "meets")]
)
def test_a_paid_row_s_certification_is_held_against_its_signing_and_installation(ledger, certified, verdict):
    headings = "Date paid|Amount paid|Status|Date installed|Certified"
    rows = LOG.format(headings, "Waterway", f"12000|8400|2026-08-20|8400|Complete|2026-07-01|{certified}")
    assert ledger(rows, ALLOCATION)["verdict"] == verdict
