"""A county that imports its spreadsheet every month loses no payment, and meets no dead end."""

import html
import re

import pytest

from barnsite.core.errors import InputError
from barnsite.office.assessing import assess
from barnsite.office.contracts import caches
from barnsite.office.contracts.models import Import
from barnsite.office.contracts.records import standing_of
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


def finished_cost():
    cost = standing_of(record().document).accounts["yard"].actual_cost
    return cost and cost.dollars


def answers_url():
    return f"{record().contract.get_absolute_url()}entries/{record().standing_payments[0].pk}/answers/"


@pytest.mark.parametrize(
    ("cells", "is_finished"),
    [
        ({"Actual cost": 5000, "Status": "Construction complete"}, True),
        ({"Actual cost": 5000, "Status": "Open", "Certified": "6/3/2025"}, True),
        ({"Actual cost": 5000, "Date installed": "7/1/2025"}, True),
        ({"Final cost": 5000}, True),
        ({"Actual cost": 5000, "Certified": "6/2/2025"}, False),
        ({"Actual cost": 5000, "Status": "Open"}, False),
    ],
)
def test_a_finished_cost_may_equal_the_bills_of_a_part(contract, pay, cells, is_finished):
    """$7,000 is more than 70% of $5,000."""
    pay(contract, 3000, actual_cost_usd=5000, **PART)
    sheet(cells, FIRST)
    assert (finished_cost(), in_dispute()) == (5000 if is_finished else None, [])
    assert is_entered(pay(contract, 4000, date="2025-08-01")) is not is_finished


def test_an_installation_takes_a_cost_that_only_a_part_has(contract, pay, enter):
    pay(contract, 3000, actual_cost_usd=5000, **PART)
    enter(contract, "installed", "2025-07-01", practice="yard")
    sheet({"Actual cost": 5000, "Date installed": "7/1/2025"}, FIRST)
    assert (finished_cost(), in_dispute()) == (5000, [])


@pytest.mark.parametrize(("cost", "fails"), [(9999, True), (10000, False), (10001, False)])
def test_a_finished_cost_binds_while_the_checks_are_behind(contract, pay, cost, fails):
    """$7,000 is 70% of $10,000."""
    sheet({"Status": "Open"}, FIRST)
    pay(contract, 4000, date="2025-08-01")
    cells = {"Status": "Complete", "Actual cost": cost}
    sheet(cells, FIRST)
    assert (finished_cost(), bool(failures()), in_dispute()) == (cost, fails, [])
    assert not any("actual_cost_usd" in event for event in record().data["events"])
    assert sheet(cells, FIRST).is_empty


@pytest.mark.parametrize(("cost", "is_disputed"), [(9999, True), (10000, False)])
def test_another_finished_cost_is_a_difference_while_the_checks_are_behind(contract, pay, cost, is_disputed):
    sheet({"Status": "Open"}, FIRST)
    pay(contract, 4000, date="2025-08-01", actual_cost_usd=10000)
    plan = sheet({"Status": "Complete", "Actual cost": cost}, FIRST)
    assert ("What did the finished work cost?" in " ".join(plan.queries())) is bool(in_dispute()) is is_disputed


def test_a_reversed_entry_hides_no_cost(contract, enter, pay):
    enter(contract, "installed", "2025-07-01", practice="yard", actual_cost_usd=5000)
    assert (
        enter(contract, "reversal", "2025-07-02", reverses=record().events[-1].key, reason="A slip").status_code == 302
    )
    pay(contract, 4000, date="2025-08-01")
    sheet({"Status": "Complete", "Actual cost": 5000}, SECOND)
    assert (finished_cost(), bool(failures()), in_dispute()) == (5000, True, [])


@pytest.mark.parametrize(("check", "is_doubted"), [(102, True), (103, False)])
def test_a_check_number_is_filled_in_later(contract, pay, check, is_doubted):
    sheet({}, FIRST)
    assert sheet({}, FIRST | {"Check": 102}).filled_in == 1
    assert sheet({}, FIRST | {"Check": 102}).is_empty
    assert "102" in record().contract.summary.search_text
    pay(contract, 3000, date="2025-06-04", check=check, **PART)
    assert any("by check 102" in it.message for it in assess(record().data).review.findings) is is_doubted


@pytest.mark.parametrize("is_typed", [True, False])
def test_only_imported_bills_give_way_to_the_finished_cost(contract, client, is_typed):
    """$4,000 is more than 70% of $5,000, and less than 70% of $6,000."""
    sheet({"Status": "In progress", "Actual cost": "" if is_typed else 5000}, SECOND)
    if is_typed:
        client.post(answers_url(), {"events.0.actual_cost_usd": "5000"})
    for _ in range(2):
        sheet({"Status": "Complete", "Actual cost": 6000}, SECOND)
        assert (finished_cost(), in_dispute()) == (6000, [])
    assert record().document.events[-1].actual_cost_usd.dollars == (5000 if is_typed else 6000)
    assert is_typed or not failures()


def test_a_second_claim_that_was_reversed_does_not_come_back(paid_twice, claim, enter):
    sheet({"Date claimed": "6/15/2025"}, FIRST, SECOND)
    claim(4000)
    enter(record().contract, "reversal", "2025-09-02", reverses=record().events[-1].key, reason="A slip")
    plan = sheet({"Date claimed": "9/1/2025"}, FIRST, SECOND)
    assert (plan.events, "$4,000.00 on 2025-09-01, which was reversed" in " ".join(plan.queries())) == (0, True)


@pytest.mark.parametrize(("payee", "is_asked"), [("multi_party", True), ("landowner", False)])
def test_a_further_question_is_asked_on_a_later_visit(contract, client, payee, is_asked):
    sheet({}, FIRST)
    client.post(answers_url(), {"events.0.payee": payee})
    page = client.get(answers_url()).text
    assert "wholly finished when this payment was made?" in page
    assert ('name="events.0.requested"' in page) is is_asked


@pytest.mark.parametrize("is_seen_at_once", [True, False])
def test_a_check_between_a_claim_and_its_reimbursement_is_not_reimbursed(contract, is_seen_at_once):
    sheet({"Date claimed": "6/15/2025"}, FIRST)
    months = [("6/15", "8/15")] * is_seen_at_once + [("9/1", "8/15")] * 2 + [("9/1", "10/1")] * 2
    for claimed, reimbursed in months:
        sheet({"Date claimed": f"{claimed}/2025", "Date reimbursed": f"{reimbursed}/2025"}, FIRST, SECOND)
    for type_ in ("claim", "reimbursement"):
        assert [event.cents for event in record().events if event.type == type_] == [300_000, 400_000]
    assert (in_dispute(), list(caches.problems())) == ([], [])


def test_a_reimbursement_that_gives_its_amount_keeps_it(contract):
    sheet({"Date claimed": "6/15/2025"}, FIRST)
    sheet({"Date claimed": "9/1/2025", "Date reimbursed": "8/15/2025", "Amount reimbursed": 7000}, FIRST, SECOND)
    assert [event.cents for event in record().events if event.type == "reimbursement"] == [700_000]
