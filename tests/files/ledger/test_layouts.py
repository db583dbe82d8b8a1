"""Tracking sheets as clerks lay them out. Each total is added up by hand from the rows."""

import json
from decimal import Decimal

import pytest

from tests.files.ledger.support import CONTRACTS, EXPECTED, PAYMENTS, SAMPLES


def sums(result, *names):
    assert "errors" not in result, result["errors"]
    return {
        f"{fund['year']} {fund['fund']}": tuple(fund[f"{name}_usd"] and float(fund[f"{name}_usd"]) for name in names)
        for fund in result["funds"]
    }


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_the_samples(run, case):
    result = json.loads(run("ledger", SAMPLES / case["file"], "--format", "json", "--as-of", "2026-12-20").stdout)
    if case["file"] == "copied-sheet.xlsx":
        [error] = result["errors"]
        assert "The sheet Payments (2) repeats 2 rows of the sheet Payments" in error["message"]
        return
    funds = {f"{fund['year']} {fund['fund']}": fund for fund in result["funds"]}
    for name, wanted in case["funds"].items():
        assert {key: Decimal(funds[name][key]) for key in wanted} == {key: Decimal(n) for key, n in wanted.items()}
    assert result["queries"] == []


LAYOUTS = {
    "a sheet that is called final": (
        CONTRACTS.replace("## Contracts", "## 2026 FINAL") + PAYMENTS,
        {"2026 bond": (None, 15400, 7000)},
    ),
    "lines across the table name the fund, and subtotals close each part": (
        """## FY26
        Project #|Cooperator|NRCS code|Signed|Encumbered
        BOND
        1|Farm A|412|2026-03-19|8400
        2|Farm B|382 - Fence|2026-04-13|7000
        |||Subtotal|15400
        SEG projects
        3|Farm C|Cover Crop (340)|2026-08-13|900
        |||Subtotal|900
        Cancelled
        4|Farm D|590|2026-08-14|5000

        Grand total||||16300""",
        {"2026 bond": (None, 15400, 0), "2026 seg": (None, 900, 0)},
    ),
    "a column for each fund, and two payments in the row": (
        """## Log
        Agreement|Name|BMP|Signed date|Bond $|SEG $|1st payment date|1st payment|Final payment date|Final payment
        A-1|Farm A|Grass waterway|2026-03-19|8400||2026-06-15|4000|2026-07-15|4100
        A-2|Farm B|No-till|2026-04-13|0|1200|2026-09-15|200""",
        {"2026 bond": (None, 8100, 8100), "2026 seg": (None, 1200, 200)},
    ),
    "headings in two rows": (
        """## 2026 bond
        Contract|Landowner|Practice|Contract||Payment||
        |||Date|Amount|Date|Amount|Check #
        7|Farm A|Roof|2026-03-19|8400|2026-06-15|4000|12""",
        {"2026 bond": (None, 8400, 4000)},
    ),
    "a titled table for each year and fund, with its allocation above it": (
        """## All
        2025 Bond
        Allocation: $30,000
        Contract|Practice|Date signed|Award
        25-1|Roof|2025-03-19|8400
        Remaining|||21600

        2026 SEG
        Allocation|9000
        Contract|Practice|Date signed|Award
        26-1|Cover crops|2026-03-19|400""",
        {"2025 bond": (30000, 8400, 0), "2026 seg": (9000, 400, 0)},
    ),
    "allocations with the years across, beside the staffing grant": (
        CONTRACTS
        + "## Money\nDATCP allocations\nFund|2025|2026\nBond|100|40000\nSEG||18000\nStaffing|1|2\nTotal|101|58002",
        {"2025 bond": (100, 0, 0), "2026 bond": (40000, 15400, 0), "2026 seg": (18000, 0, 0)},
    ),
    "a summary with the funds across": (
        CONTRACTS + "## 2026 summary\n|Bond|SEG\nAllocated|40000|18000\nSpent|7000|0\nRemaining|33000|18000",
        {"2026 bond": (40000, 15400, 0), "2026 seg": (18000, 0, 0)},
    ),
    "payments under the contracts, one of them void": (
        CONTRACTS + "\nChecks written\nContract|Check date|Check amount|Status\n"
        "26-01|2026-06-15|4000|Void\n26-01|2026-06-16|4100|Cleared\n||4100",
        {"2026 bond": (None, 15400, 4100)},
    ),
    "a status for a practice whose payments are listed apart": (
        CONTRACTS.replace("Award", "Award|Status").replace("8400", "8400|Done").replace("7000", "7000|Withdrew")
        + PAYMENTS,
        {"2026 bond": (None, 7000, 7000)},
    ),
    "the year in the fund's cell, and an amended award": (
        """## List
        Contract|Practice|Date signed|Funding|Award|Amendment
        7|Roof|2026-03-19|2025 Bond|8400|-400""",
        {"2025 bond": (None, 8000, 0)},
    ),
    "one practice from two funds, with each check under its fund": (
        CONTRACTS + "26-02|Farm B|Fencing|2026-04-13|SEG|1000\n"
        "## Checks\nContract|Date|Amount|Fund\n26-02|2026-06-15|600|SEG\n26-02|2026-06-15|700|Bond",
        {"2026 bond": (None, 15400, 700), "2026 seg": (None, 1000, 600)},
    ),
    "formulas, as their cells show them": (
        CONTRACTS.replace("8400", "8641.965@$#,##0.00").replace("7000", "700.499@$#,##0"),
        {"2026 bond": (None, 9341.97, 0)},
    ),
    "typed cents that the format hides": (
        CONTRACTS.replace("8400", "8400.25@$#,##0"),
        {"2026 bond": (None, 15400.25, 0)},
    ),
    "headings repeated on each page, and a landowner called Total": (
        CONTRACTS + "Contract no.|Landowner|Practice|Date signed|Fund|Award\n26-03|Total|Roof|2026-04-13|Bond|100",
        {"2026 bond": (None, 15500, 0)},
    ),
    "a check that was reversed and entered again": (
        CONTRACTS + "## Events\nContract|Date|Amount|Check|Type|Reverses|Reason\n26-01|2026-06-15|400|7\n"
        "26-01|2026-06-16|||Reversal|7|Slip\n26-01|2026-06-16|4000|7",
        {"2026 bond": (None, 15400, 4000)},
    ),
    "a title that tells when the sheet was updated": (
        CONTRACTS.replace("Contract no.", "Updated January 2027\nContract no."),
        {"2026 bond": (None, 15400, 0)},
    ),
}


@pytest.mark.parametrize(("text", "wanted"), LAYOUTS.values(), ids=LAYOUTS)
def test_a_layout(ledger, text, wanted):
    result = ledger(text.replace("\n        ", "\n"))
    assert sums(result, "allocated", "committed", "paid") == wanted
    assert result["queries"] == []


def with_column(text, heading, first, second=""):
    top, header, one, two = text.strip().split("\n")
    return f"{top}\n{header}|{heading}\n{one}|{first}\n{two}|{second}\n"


REFUSED = {
    "no signing": (CONTRACTS.replace("Date signed", "When") + PAYMENTS, "Contracts!A1", "has no signed_on"),
    "no signing, and a payment in the row": (
        "## A\nContract|When|Award|Date paid|Amount paid\nB-1|2026-03-19|900|2026-06-15|900",
        "A!A1",
        "none has a column signed_on",
    ),
    "no signing on one sheet of two": (
        CONTRACTS + "## B\nContract|When|Award|Date paid|Amount paid\nB-1|2026-03-19|900|2026-06-15|900",
        "B!A1",
        "has no signed_on",
    ),
    "checks by landowner": (
        CONTRACTS + "## C\nLandowner|Date paid|Amount\nFarm A|2026-06-15|5",
        "C!A1",
        "has no contract",
    ),
    "a copy of the contracts": (CONTRACTS + CONTRACTS.replace("## Contracts", "## Old"), "Old!A2", "repeats 2 rows"),
    "a copy that was added to": (
        CONTRACTS + PAYMENTS + PAYMENTS.replace("## Payments", "## New").replace("3000", "3100"),
        "New!A2",
        "repeats 1 row",
    ),
    "a struck row": (CONTRACTS + PAYMENTS.replace("4000", "~4000"), "Payments!A2", "is struck through"),
    "void as the check": (CONTRACTS + PAYMENTS.replace("501", "VOID"), "Payments!A2", 'says "VOID"'),
    "cancelled in a note": (with_column(CONTRACTS, "Notes", "cancelled 5/1"), "Contracts!A2", "may be cancelled"),
    "an unknown status": (
        with_column(CONTRACTS, "Status", "Expired"),
        "Contracts!G2",
        "not a status that barnsite knows",
    ),
    "a pending check": (
        CONTRACTS + with_column(PAYMENTS, "Status", "Pending"),
        "Payments!E2",
        "not clear that this was paid",
    ),
    "a day to come": (CONTRACTS + PAYMENTS.replace("2026-06-15", "2162-06-15"), "Payments!B2", "has not come yet"),
    "another year's contract": (
        CONTRACTS.replace("## Contracts", "## 2026").replace("26-01", "25-09").replace("2026-03", "2025-03"),
        "2026!D2",
        "signed in 2025, but is listed under 2026",
    ),
    "a sum that is no total": (CONTRACTS + PAYMENTS + "||500", "Payments!C4", "stands alone"),
    "a second practice without its number": (CONTRACTS + "||Roof|||900", "Contracts!A4", "names no contract"),
    "claims that look like payments": (
        CONTRACTS + PAYMENTS.replace("## Payments", "## Reimbursements"),
        "Reimbursements!A1",
        "something other than payments",
    ),
    "a refund under its own heading": (
        CONTRACTS + with_column(PAYMENTS, "Refunded", "300"),
        "Payments!E1",
        "holds amounts",
    ),
    "more back than went out": (CONTRACTS + PAYMENTS + "26-01|2026-07-15|-4000.01", "Payments!C4", "negative"),
    "a check from the other fund": (CONTRACTS + with_column(PAYMENTS, "Fund", "SEG"), "Payments!E2", "another fund"),
    "two awards": (with_column(CONTRACTS, "Cost-share", "1"), "Contracts!G1", "could both be"),
    "a code against its name": (
        CONTRACTS.replace("Waterway", "340 Waterway"),
        "Contracts!C2",
        "not one of the choices",
    ),
    "a fraction of a cent that shows": (CONTRACTS.replace("8400", "8400.125"), "Contracts!F2", "fraction of a cent"),
}


@pytest.mark.parametrize(("text", "cell", "cause"), REFUSED.values(), ids=REFUSED)
def test_an_ambiguous_sheet_is_refused_for_its_cause_alone(ledger, text, cell, cause):
    [error] = ledger(text)["errors"]
    assert error["where"].endswith(cell)
    assert cause in error["message"]


QUERIED = {
    "statuses under an odd heading": (with_column(CONTRACTS, "Progress", "Done"), "may hold statuses"),
    "years under an odd heading": (with_column(CONTRACTS, "Cycle", "2025", "2026"), "may hold grant years"),
    "a transfer beside the allocation": (
        CONTRACTS + "## Funds\nYear|Fund|Allocation|Transfer\n2026|Bond|40000|5000",
        "holds amounts",
    ),
    "a total that misses a row": (
        CONTRACTS + "Total|||||8400",
        "is $8,400.00, but the rows that count come to $15,400.00",
    ),
    "a figure under the table": (CONTRACTS + "\n|Owed to Farm Z|||500", "no contract that it belongs to"),
    "a remark about money": (CONTRACTS + "Also paid Farm B $500 in June", "may bear on the rows"),
    "a line for another fund": (CONTRACTS.replace("26-02", "County funded\n26-02"), "may bear on the rows"),
    "a hidden sheet": (CONTRACTS + PAYMENTS.replace("## Payments", "## Payments (hidden)"), "The sheet is hidden"),
    "a table of something else": (CONTRACTS + "## Old\nWho|How much\nFarm Z|500", "cannot tell what this table holds"),
    "funds across, of no one knows what": (CONTRACTS + "## Sums\nYear|Bond|SEG\n2026|7000|0", "cannot tell what"),
    "an award under an odd heading": (CONTRACTS.replace("Award", "LCC figure"), "may hold the awards"),
    "a payment typed twice": (CONTRACTS + PAYMENTS + "26-02|2026-06-29|3000|502", "both were counted"),
    "complete and unpaid": (with_column(CONTRACTS, "Status", "Complete"), "has no payment"),
    "the county's own balance": (
        CONTRACTS + "## Funds\nYear|Fund|Allocation|Remaining\n2026|Bond|40000|33000",
        'has $33,000.00 as "Remaining" for 2026 bond, and its rows give $24,600.00',
    ),
    "numbered for next year": (CONTRACTS.replace("2026-03", "2025-12"), "numbered for 2026, but was signed in 2025"),
}


@pytest.mark.parametrize(("text", "words"), QUERIED.values(), ids=QUERIED)
def test_what_may_make_a_total_wrong_keeps_the_ledger_open(ledger, text, words):
    result = ledger(text, "allocations: {year: 2026, fund: bond, amount_usd: 40000}")
    [query] = result["queries"]
    assert words in query
    assert result["verdict"] == "open"


@pytest.mark.parametrize(
    ("name", "answer", "wanted"),
    [
        ("a copy that was added to", "{sheet: Payments, holds: nothing}", (15400, 7100, 0)),
        ("a copy that was added to", "{sheet: New, holds: payments}", (15400, 14100, 0)),
        ("a struck row", "{sheet: Payments, marked_rows: cancelled}", (15400, 3000, 0)),
        ("a struck row", "{sheet: Payments, marked_rows: counted}", (15400, 7000, 0)),
        ("cancelled in a note", "{sheet: Contracts, marked_rows: cancelled}", (7000, 0, 0)),
        ("another year's contract", "{sheet: 2026, grant_year: signing}", (7000, 0, 0)),
        ("another year's contract", "{sheet: 2026, grant_year: 2026}", (15400, 0, 0)),
        ("claims that look like payments", "{sheet: Reimbursements, holds: claims}", (15400, 0, 7000)),
        ("no signing", "{sheet: Contracts, columns: {When: signed_on}}", (15400, 7000, 0)),
        ("two awards", "{sheet: Contracts, columns: {Cost-share: none}}", (15400, 0, 0)),
    ],
)
def test_an_answer_settles_its_query(ledger, name, answer, wanted):
    result = ledger(REFUSED[name][0], f"tables: {answer}")
    assert sums(result, "committed", "paid", "claimed")["2026 bond"] == wanted
    assert result["queries"] == []


def test_an_answer_about_a_sheet_that_is_not_there_is_an_error(ledger):
    [error] = ledger(CONTRACTS, "tables: {sheet: Contarcts, holds: nothing}")["errors"]
    assert error["where"].endswith("ledger.yaml:3")


def test_a_fund_of_the_countys_own_is_neither_claimed_nor_lost_at_the_years_end(ledger):
    settings = "funds: {name: Lake fund}\nallocations: {year: 2026, fund: Lake fund, amount_usd: 35000}"
    result = ledger(CONTRACTS.replace("Bond|7000", "lake fund|7000") + PAYMENTS, settings)
    assert sums(result, "left", "paid", "unclaimed", "lapsing")["2026 Lake fund"] == (28000, 3000, 0, None)


def test_a_repayment_takes_nothing_off_what_is_to_be_claimed_for_another_contract(ledger):
    rows = ["26-01|2026-06-15|7000", "26-01|2026-06-16|7000|claim", "26-01|2026-07-16|7000|reimbursement"]
    rows += ["26-01|2026-08-16|7000|repayment", "26-02|2026-08-16|5000"]
    result = ledger(CONTRACTS + "## Events\nContract|Date|Amount|Type\n" + "\n".join(rows))
    assert sums(result, "unclaimed") == {"2026 bond": (5000,)}
