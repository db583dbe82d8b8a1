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


BOTH_FUNDS = (
    "allocations: [{year: 2026, fund: bond, amount_usd: 40000}, {year: 2026, fund: seg, amount_usd: 40000},\n"
    "  {year: 2026, fund: TRM, amount_usd: 40000}, {year: 2026, fund: Levy, amount_usd: 40000}]\n"
    "funds: [{name: TRM, source: dnr_runoff, rates: {percent: 70}}, {name: Levy, rates: {percent: 70}}]\n"
)


@pytest.mark.parametrize(
    ("second", "verdict"),
    [
        ("Dale Zastrow|Waterway|SEG|2026-04-15|10000|2000.01", "open"),
        ("Dale Zastrow|Waterway|SEG|2026-04-15|10000|2000", "meets"),
        ("Dale Zastrow|Waterway|SEG|2026-04-15|10000|5000", "open"),
        ("Zastrow, Dale|Waterway|Bond|4/15/2026|$10,000|4000", "open"),
        ("Dale Zastrow|Waterway|TRM|2026-04-15|10000|4000", "open"),
        ("Dale Zastrow|Waterway|Levy|2026-04-15|10000|5000", "meets"),
        ("Dale Zastrow|Waterway|Levy|2026-04-15|10000|5001", "open"),
        ("Dale Zastrow|Waterway|SEG|2026-04-15|10000|4000|yes", "meets"),
        ("Dale Zastrow|Waterway|SEG|2026-04-15|9000|4000", "meets"),
        ("Sue Ell|Waterway|SEG|2026-04-15|10000|4000", "meets"),
    ],
)
def test_one_project_under_two_numbers_keeps_to_70_percent(ledger, second, verdict):
    rows = LOG.format("Separate work", "Waterway", "10000|5000") + f"26-02|{second}\n"
    assert ledger(rows, BOTH_FUNDS)["verdict"] == verdict


@pytest.mark.parametrize(("answer", "is_asked"), [("", True), (", separate_work: yes", False)])
def test_two_contract_files_may_be_one_project(run, tmp_path, answer, is_asked):
    for fund in ("bond", "seg"):
        (tmp_path / f"{fund}.yaml").write_text(
            "format: barnsite-contract/1\nsigned_on: 2026-04-15\nlandowner: {name: Dale Zastrow}\npractices:\n"
            f"- {{id: w, practice: waterway, fund: {fund}, eligible_cost_usd: 10000, grant_usd: 4000{answer}}}\n"
        )
    assert ("Contracts bond and seg" in run("ledger", tmp_path, "--as-of", "2026-12-20").output) is is_asked


@pytest.mark.parametrize(
    ("note", "verdict"),
    [
        ("$10,000 transferred to Grant Co", "open"),
        ("includes 12,000 carryover from 2025", "open"),
        ("per the 2026 plan, letter of 1/15/2026", "meets"),
    ],
)
def test_a_note_with_a_sum_beside_an_allocation_is_asked_about(ledger, note, verdict):
    budget = f"## Budget\nYear|Fund|Allocation|Notes\n2026|Bond|50000|{note}\n"
    assert ledger(LOG.format("", "Waterway", "10000|7000") + budget)["verdict"] == verdict


def paid(heading, *payments):
    rows = "".join(f"26-01|2026-09-{10 + n}|{payment}\n" for n, payment in enumerate(payments))
    return LOG.format("", "Waterway", "10000|7000") + f"## Payments\nContract|Date paid|Amount|Check|{heading}\n{rows}"


@pytest.mark.parametrize(
    ("rows", "verdict"),
    [
        (paid("Notes", "7000|501|partial payment"), "open"),
        (paid("Notes", "6300|501|partial payment"), "meets"),
        (paid("Notes", "3000|501|partial payment", "4000|502|final, after a partial one"), "meets"),
        (LOG.format("Date paid|Amount paid|Notes", "Waterway", "10000|7000|2026-09-10|7000|partial payment"), "open"),
        (paid("Partial/Final", "7000|501|Partial"), "fails"),
        (paid("Partial/Final", "3000|501|Partial", "4000|502|Final"), "meets"),
        (paid("Partial/Final", "7000|501|yes"), "open"),
    ],
)
def test_a_payment_that_is_called_partial_keeps_to_nine_tenths(ledger, rows, verdict):
    assert ledger(rows, ALLOCATION)["verdict"] == verdict


@pytest.mark.parametrize(("original", "is_refused"), [("Cleared", True), ("Void", False)])
def test_a_negative_void_row_needs_its_payment_to_be_void_too(run, tmp_path, original, is_refused):
    rows = paid("Status", f"7000|501|{original}", "-7000|501|Void", "7000|502|Cleared")
    output = run("ledger", workbook(tmp_path / "county.xlsx", rows), "--as-of", "2026-12-20").output
    assert ("seems to void" in output, "14,000" in output) == (is_refused, False)


@pytest.mark.parametrize(
    ("status", "is_known"),
    [("Not complete", True), ("Incomplete", True), ("Completed, not paid", True), ("Year 1 paid", False)],
)
def test_no_status_is_suggested_that_would_release_an_award(run, tmp_path, status, is_known):
    rows = LOG.format("Status", "Waterway", f"10000|7000|{status}")
    output = run("ledger", workbook(tmp_path / "county.xlsx", rows), "--as-of", "2026-12-20").output
    assert ("$7,000.00" in output, "Did you mean" in output) == (is_known, False)


@pytest.mark.parametrize(
    ("heading", "cell", "verdict"),
    [
        ("Deed recorded", "Not required", "meets"),
        ("NRCS $", 3000, "meets"),
        ("NRCS $", 4000, "fails"),
        ("NRCS", 412, "open"),
        ("Invoice total", 10000, "meets"),
        ("Invoice total", 8000, "open"),
    ],
)
def test_a_heading_is_read_where_its_meaning_is_plain(ledger, heading, cell, verdict):
    rows = LOG.format(f"Date paid|Amount paid|{heading}", "Waterway", f"10000|7000|2026-09-10|7000|{cell}")
    assert ledger(rows, ALLOCATION)["verdict"] == verdict


@pytest.mark.parametrize("heading", ["Date installed", "Date certified"])
@pytest.mark.parametrize(
    ("day", "first", "verdict"),
    [
        ("2026-07-31", "6299.99", "meets"),
        ("2026-07-31", "6300", "meets"),
        ("2026-07-31", "6300.01", "fails"),
        ("2026-08-01", "6800", "meets"),
    ],
)
def test_a_payment_before_the_work_was_finished_is_a_partial_one(ledger, heading, day, first, verdict):
    checks = f"## Checks\nContract|Date paid|Amount\n26-01|{day}|{first}\n26-01|2026-08-10|200\n"
    rows = LOG.format(f"{heading}|Status", "Waterway", "10000|7000|2026-08-01|Complete")
    assert ledger(rows + checks, ALLOCATION)["verdict"] == verdict


def test_a_whole_award_that_is_paid_before_the_work_fails_without_a_status(ledger):
    rows = LOG.format("Date paid|Amount paid|Date installed", "Waterway", "10000|7000|2026-08-10|7000|2026-09-01")
    assert ledger(rows, ALLOCATION)["verdict"] == "fails"


@pytest.mark.parametrize(
    ("practice", "heading", "cells", "verdict"),
    [
        ("Waterway", "Cost share %", "69%", "meets"),
        ("Waterway", "Cost share %", "70%", "meets"),
        ("Waterway", "Cost share %", "71%", "open"),
        ("Waterway", "Cost share %|Hardship", "90%|yes", "meets"),
        ("Waterway", "Cost share %|Local government", "70%|yes", "open"),
        ("Stream crossing", "Cost share %", "70%", "open"),
        ("Stream crossing", "Cost share %", "50%", "meets"),
        ("Stream crossing", "Cost share %|Required for compliance", "70%|yes", "meets"),
        ("Waterway", "Landowner share", "3000", "meets"),
        ("Waterway", "Landowner share", "2990", "open"),
        ("Waterway", "Landowner share", "0", "open"),
    ],
)
def test_with_no_cost_a_share_is_held_against_the_rates(ledger, practice, heading, cells, verdict):
    assert ledger(LOG.format(heading, practice, f"|7000|{cells}"), ALLOCATION)["verdict"] == verdict


@pytest.mark.parametrize(
    ("number", "landowner", "verdict"),
    [
        ("26\N{EN DASH}01", "Dale Zastrow", "open"),
        ("26-1", "Zastrow, Dale", "open"),
        ("26-01 (cont)", "Dale Zastrow", "open"),
        ("26-01B", "Dale Zastrow", "meets"),
        ("26-10", "Dale Zastrow", "meets"),
        ("26-1", "Sue Ell", "meets"),
    ],
)
def test_one_number_in_two_spellings_is_asked_about(ledger, number, landowner, verdict):
    rows = LOG.format("", "Waterway", "12000|8400") + f"{number}|{landowner}|Diversion|Bond|2026-04-15|11000|7700\n"
    assert ledger(rows, ALLOCATION)["verdict"] == verdict


@pytest.mark.parametrize(("status", "verdict"), [("Denied", "open"), ("Terminated", "meets")])
def test_an_award_that_was_denied_has_no_payment(ledger, status, verdict):
    rows = LOG.format("Date paid|Amount paid|Status", "Waterway", f"10000|7000|2026-08-10|3000|{status}")
    assert ledger(rows, ALLOCATION)["verdict"] == verdict


@pytest.mark.parametrize(("status", "verdict"), [("Requested", "open"), ("Preliminary", "open"), ("Final", "meets")])
def test_an_allocation_that_is_not_granted_yet_is_asked_about(ledger, status, verdict):
    funds = f"## Funds\nYear|Fund|Allocation|Status\n2026|Bond|40000|{status}\n"
    assert ledger(LOG.format("", "Waterway", "10000|7000") + funds)["verdict"] == verdict


@pytest.mark.parametrize(
    ("heading", "cell", "paid", "actual", "verdict"),
    [
        ("Revised award", 13300, 13300, 19000, "meets"),
        ("Change order", 700, 13300, 19000, "meets"),
        ("Revised award", 13300, 13300, 18999, "open"),
        ("Revised award", 13300, 13300, "", "open"),
    ],
)
def test_a_raised_award_is_checked_against_the_actual_cost(ledger, heading, cell, paid, actual, verdict):
    cells = f"18000|12600|{cell}|{actual}|2026-08-10|{paid}|Complete"
    rows = LOG.format(f"{heading}|Actual cost|Date paid|Amount paid|Status", "Diversion", cells)
    assert ledger(rows, ALLOCATION)["verdict"] == verdict


@pytest.mark.parametrize("name", ["Dale Zastrow", "Zastrow, D."])
def test_a_payee_may_be_given_by_the_landowners_name(ledger, name):
    checks = f"## Checks\nContract|Date paid|Amount|Payee\n26-01|2026-08-10|8400|{name}\n"
    assert ledger(LOG.format("", "Waterway", "12000|8400") + checks, ALLOCATION)["verdict"] == "meets"


@pytest.mark.parametrize(
    ("bids", "verdict"), [("2026-05-31", "meets"), ("2026-06-01", "meets"), ("2026-06-02", "open")]
)
def test_another_rows_bids_do_not_hide_late_ones(ledger, bids, verdict):
    rows = LOG.format("Bid date|Date installed", "Waterway", f"30000|21000|{bids}|2026-06-01")
    rows += "26-01|Dale Zastrow|Diversion|Bond|2026-04-15|10000|7000|2026-05-01|2026-09-01\n"
    assert ledger(rows, ALLOCATION)["verdict"] == verdict


@pytest.mark.parametrize(("name", "verdict"), [("Dale Zastrow", "meets"), ("owner", "meets"), ("Krueger Inc.", "open")])
def test_a_payee_in_the_contracts_own_row_is_held_against_the_landowner(ledger, name, verdict):
    rows = LOG.format("Date paid|Amount paid|Payee", "Waterway", f"12000|8400|2026-08-20|8400|{name}")
    assert ledger(rows, ALLOCATION)["verdict"] == verdict
