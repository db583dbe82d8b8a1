"""Words in a row that speak against its money, and practices under the names that counties give them."""

import pytest

from barnsite.costshare.practices import parse_practice
from barnsite.files.ledger.practice_names import find_practice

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
