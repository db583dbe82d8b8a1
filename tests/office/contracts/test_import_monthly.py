"""A county that imports its spreadsheet every month loses no payment, and meets no dead end."""

import html
import re

import pytest

from barnsite.core.errors import InputError
from barnsite.office.assessing import assess
from barnsite.office.contracts import caches
from barnsite.office.contracts.models import Import
from barnsite.office.imports import undoing
from barnsite.office.jobs.run import Progress
from barnsite.office.year.closing import end_of
from tests.office.contracts.test_import_disputes import in_dispute, record
from tests.office.contracts.test_import_matching import PART, run
from tests.office.contracts.test_import_remarks import is_entered

ROW = {"Contract": "A-1", "Practice": "Barnyard runoff", "Signed": "4/1/2025", "Award": 7000}
FIRST = {"Contract": "A-1", "Date": "6/2/2025", "Amount": 3000}
SECOND = {"Contract": "A-1", "Date": "8/1/2025", "Amount": 4000}


def table(*rows):
    return "".join(",".join(map(str, line)) + "\n" for line in (rows[0], *(row.values() for row in rows)))


def sheet(cells=None, *checks):
    return run(table(ROW | (cells or {})), table(*checks) if checks else "")


def failures():
    return [finding.cite for finding in assess(record().data).review.findings if finding.outcome == "fails"]


@pytest.fixture
def contract(signed):
    return signed(number="A-1")


@pytest.fixture
def paid_twice(contract, pay):
    pay(contract, 3000, **PART)
    pay(contract, 4000, date="2025-08-01")


@pytest.fixture
def claim(contract, enter):
    return lambda dollars, day="2025-09-01": enter(contract, "claim", day, form={"line-1": dollars})


def test_a_reversed_payment_that_is_still_listed_is_a_difference(contract, enter):
    sheet({}, FIRST)
    enter(contract, "reversal", reverses=record().events[-1].key, reason="A slip")
    assert (sheet().is_empty, end_of(2025, Progress()).queries) == (True, ())
    assert "was reversed in the office" in " ".join(sheet({}, FIRST).queries())
    assert in_dispute()
    assert "Contract A-1 differs" in end_of(2025, Progress()).queries[0]


@pytest.mark.parametrize(("listed", "is_disputed"), [(FIRST, False), (SECOND, True)])
def test_a_typed_payment_that_is_not_listed_is_told_of(paid_twice, listed, is_disputed):
    assert "which this spreadsheet lacks" in " ".join(sheet({}, listed).queries())
    assert bool(in_dispute()) is is_disputed


@pytest.mark.parametrize("landowner_paid", ["yes", "no"])
def test_an_imported_payment_is_claimed_once_its_facts_are_given(contract, claim, client, landowner_paid):
    sheet({}, FIRST | {"Check": 7})
    page = claim(3000).text
    assert "It claims the payment of $3,000.00 on June 2, 2025" in page
    assert "whether the landowner has made every payment" in page
    url = html.unescape(re.search(r'href="([^"]*/answers/[^"]*)"', page)[1])
    assert "Answer at least one" in client.post(url).text
    assert client.post(url, {"events.0.actual_cost_usd": "much"}).status_code == 200
    facts = PART | {"payee": "landowner", "certified_by": "engineer", "landowner_paid": landowner_paid}
    assert "/enter/claim/" in client.post(url, {f"events.0.{key}": fact for key, fact in facts.items()}).url
    assert "Answer at least one" in client.post(url, {"events.0.landowner_paid": "yes"}).text
    assert "Facts were added" in client.get(contract.get_absolute_url()).text
    assert (is_entered(claim(3000)), list(caches.problems())) == (landowner_paid == "yes", [])


@pytest.mark.parametrize(("cost", "fails"), [(5714, True), (5715, False)])
def test_cells_that_are_filled_in_later_are_taken_and_judged(contract, client, cost, fails):
    """$4,000 is 70% of $5,714.29."""
    sheet({}, SECOND)
    cells = {"Status": "Complete", "Actual cost": cost, "Landowner paid": "7/30/2025"}
    plan = sheet(cells, SECOND)
    assert (plan.events, plan.filled_in, in_dispute(), bool(failures())) == (0, 1, [], fails)
    assert record().contract.summary.committed == 400_000
    assert sheet(cells, SECOND).is_empty
    client.post(f"/cost-share/import/{Import.objects.last().pk}/undo/")
    assert (record().contract.summary.committed, failures(), list(caches.problems())) == (700_000, [], [])


@pytest.mark.parametrize(("claimed", "is_disputed"), [(7000, False), (6999, True)])
def test_one_claim_may_stand_beside_two_checks(paid_twice, claim, claimed, is_disputed):
    claim(claimed)
    assert sheet({}, *(check | {"Date claimed": "9/1/2025"} for check in (FIRST, SECOND))).events == 0
    assert bool(in_dispute()) is is_disputed


@pytest.mark.parametrize("is_typed", [True, False])
def test_a_day_of_claim_that_is_overwritten_is_the_second_claim(paid_twice, claim, is_typed):
    sheet({"Date claimed": "6/15/2025", "Date reimbursed": "7/1/2025"}, FIRST, SECOND)
    assert not is_typed or is_entered(claim(4000))
    for _ in range(2):
        sheet({"Date claimed": "9/1/2025", "Date reimbursed": "7/1/2025"}, FIRST, SECOND)
    moved = [(event.type, event.cents) for event in record().events[3:]]
    assert (moved, in_dispute()) == ([("claim", 300_000), ("reimbursement", 300_000), ("claim", 400_000)], [])


@pytest.mark.parametrize(("total", "is_disputed"), [(6999, True), (7000, False), (7001, True)])
def test_a_running_total_agrees_with_the_payments_that_make_it_up(paid_twice, total, is_disputed):
    assert sheet({"Date paid": "8/1/2025", "Amount paid": total}).events == 0
    assert bool(in_dispute()) is is_disputed


def test_a_single_check_is_no_running_total(paid_twice):
    sheet({}, SECOND | {"Amount": 7000})
    assert in_dispute()


@pytest.mark.parametrize(
    ("bills", "status", "may_pay"), [(5000, "open", True), ("", "under construction", True), ("", "installed", False)]
)
def test_bills_so_far_are_not_the_finished_cost(contract, pay, bills, status, may_pay):
    pay(contract, 3000, actual_cost_usd=bills, **PART)
    sheet({"Actual cost": 5000, "Status": status}, FIRST)
    assert is_entered(pay(contract, 3000, date="2025-07-01", actual_cost_usd=9000, **PART)) is may_pay


@pytest.mark.parametrize(("day", "is_kept"), [("3/31", True), ("4/1", False), ("6/2", False), ("6/3", True)])
def test_a_parts_certificate_is_not_the_finished_works(contract, pay, day, is_kept):
    pay(contract, 3000, **PART)
    sheet({"Certified": f"{day}/2025"}, FIRST)
    assert ("certified_on" in record().terms["practices"][0]) is is_kept


def test_a_yearly_practice_is_installed_again_in_another_year(bond):
    cells = {"Practice": "No-till", "Acres": 100, "Years": 2, "Signed": "4/1/2024"}
    sheet(cells | {"Date installed": "5/1/2024"})
    with pytest.raises(InputError, match="was imported before"):
        sheet(cells | {"Date installed": "5/2/2024"})
    assert sheet(cells | {"Date installed": "5/1/2025"}).events == 1


def test_a_spreadsheet_may_be_a_change_order_behind(contract, enter):
    for day in ("2025-05-01", "2025-05-02"):
        enter(contract, "change_order", day, practice="yard", change_usd=-100, approved_beforehand="yes")
    for award in (6900, 6800):
        assert (sheet({"Revised award": award}).filled_in, in_dispute()) == (0, [])
    with pytest.raises(InputError, match=r"award of .7,000.00 for the barnyard.* has .6,700.00"):
        sheet({"Revised award": 6700})


def test_two_of_a_kind_that_were_typed_are_told_apart_by_their_awards(signed):
    well = {"practice": "well_decommissioning", "fund": "bond", "other_funding": "none", "barred_costs": "none"}
    well |= {"maintenance_years": "10"}
    signed(number="A-1", practices=[well | {"id": f"practice-{n}", "eligible_cost_usd": f"{n}000"} for n in (1, 2)])
    row = ROW | {"Practice": "Well decommissioning"}
    wells = [
        row | {"Practice id": "south", "Award": 1400, "Cost": 2100},
        row | {"Practice id": "north", "Award": 700, "Cost": 1000},
    ]
    run(table(*wells))
    (difference,) = record().unsettled_remarks
    assert "well decommissioning for $1,400.00:" in difference["text"]


@pytest.mark.parametrize("is_listed", [True, False])
def test_an_import_that_a_later_one_counted_on_is_not_undone(contract, is_listed):
    sheet({}, FIRST)
    other = ROW | {"Contract": "B-1"}
    run(*((table(ROW, other), table(FIRST)) if is_listed else (table(other),)))
    assert bool(list(undoing.obstacles(Import.objects.first().batch))) is is_listed


def test_undoing_warns_of_an_allocation_that_was_drawn_on(signed, client):
    run(table(ROW | {"Contract": "B-1"}), "Year,Fund,Allocation\n2026,Bond,20000\n")
    url = f"/cost-share/import/{Import.objects.get().pk}/undo/"
    assert "without an allocation" not in client.get(url).text
    signed(number="A-1", practice={"grant_year": "2026"})
    assert "1 other contract (A-1)" in client.get(url).text
