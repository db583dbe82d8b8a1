"""A later import fills in each fact that the office lacks, and holds the payment for each that has changed."""

import pytest

from barnsite.core.errors import InputError
from barnsite.files.ledger.columns import CONTRACTS, EVENTS
from barnsite.office import store
from barnsite.office.contracts import importing, posting
from barnsite.office.contracts.models import Contract
from barnsite.office.contracts.records import Record
from barnsite.office.contracts.views.shared import url_of

ROW = {"contract": "A-1", "signed_on": "3/10/2025", "practice_id": "yard", "practice": "cover crop", "grant_usd": 700}
PAYMENT = {"contract": "A-1", "date": "6/2/2025", "amount_usd": 300}
YES_THEN_NO, SUMS, DAYS = ("yes", "no"), (900, 800), ("4/1/2025", "4/2/2025")
OF_THE_TERMS = {
    "landowner": ("Al Berg", "Town of Clyde"),
    "address": ("1 Elm Rd", "2 Oak Rd"),
    "practice": ("cover crop", "waterway"),
    "fund": ("bond", "seg"),
    "grant_year": (2025, 2026),
    "variant": ("single_terminated", "multi_species"),
    "years": (2, 1),
    "dnr_usd": (0, 300),
    "government_usd": (200, 0),
    "work_certified": DAYS,
    "own_share_paid": DAYS,
    **dict.fromkeys(("farmer", "local_government", "owner_checked", "hardship"), YES_THEN_NO),
    **dict.fromkeys(("required_for_compliance", "separate_work"), YES_THEN_NO),
    **dict.fromkeys(("eligible_cost_usd", "actual_cost_usd", "low_bid_usd", "acres", "units_installed"), SUMS),
    **dict.fromkeys(("soil_rental_usd", "old_site_fix_usd", "transport_usd"), SUMS),
}
HELD = OF_THE_TERMS | {
    "kind": ("cost_share", "incentive"),
    "recorded_on": ("4/1/2025", "no"),
    "bids_taken_on": ("3/1/2025", "no"),
    "left_usd": (700, 600),
    "status": ("open", "on hold"),
}
REFUSED = {
    "signed_on": ("3/10/2025", "3/11/2025"),
    "practice_id": ("yard", "field"),
    "installed_on": DAYS,
    "change_usd": (10, 20),
    **dict.fromkeys(("grant_usd", "revised_usd", "bond_usd", "seg_usd"), (700, 600)),
}
MOVING_MONEY = {"paid_on", "paid_usd", "total_paid_usd", "check", "final", "cancelled"}
MOVING_MONEY |= {"claimed_on", "claimed_usd", "reimbursed_on", "reimbursed_usd"}
"""These become entries, which are matched by their days and sums."""
OF_A_PAYMENT = {
    "check": (501, 502),
    "payee": ("landowner", "contractor"),
    "certified_by": ("engineer", "none"),
    "actual_cost_usd": SUMS,
    "note": ("first", "second"),
    **dict.fromkeys(("final", "landowner_paid", "independent_benefit", "accepted_by_committee"), YES_THEN_NO),
    **dict.fromkeys(("nutrient_plan_complies", "requested", "assigned_in_writing"), YES_THEN_NO),
}


def imported(cells, payment=None):
    tables = {"log.csv": ROW | cells} | ({"checks.csv": PAYMENT | payment} if payment else {})
    texts = {name: f"{','.join(row)}\n{','.join(map(str, row.values()))}\n" for name, row in tables.items()}
    plan = importing.run_import([store.put(name, text.encode()) for name, text in texts.items()], {})
    return plan, Record.of(Contract.objects.get())


def test_every_column_is_tried():
    assert HELD.keys() | REFUSED.keys() | MOVING_MONEY | {"contract"} == CONTRACTS.keys()
    of_other_entries = {"type", "id", "practice", "fund", "status", "eligible_cost_usd", "approved_beforehand"}
    of_other_entries |= {"reverses", "reason", "cite"}
    assert EVENTS.keys() <= OF_A_PAYMENT.keys() | PAYMENT.keys() | MOVING_MONEY | of_other_entries


@pytest.mark.parametrize("column", HELD)
def test_a_changed_fact_holds_the_payment_and_an_unchanged_one_does_not(bond, column):
    first, second = ({column: cell} for cell in HELD[column])
    assert not imported(first)[1].unchecked_remarks
    assert imported(first)[0].is_empty
    assert imported(second)[1].unchecked_remarks
    assert imported(second)[0].is_empty


@pytest.mark.parametrize("column", REFUSED)
def test_a_changed_signing_award_or_entry_is_refused(bond, column):
    first, second = ({column: cell} for cell in REFUSED[column])
    imported(first)
    with pytest.raises(InputError):
        imported(second)


@pytest.mark.parametrize("column", OF_THE_TERMS)
def test_a_fact_that_was_missing_is_filled_in_and_one_that_is_left_out_is_kept(bond, column):
    imported({column: ""})
    plan, record = imported({column: OF_THE_TERMS[column][0]})
    assert (plan.filled_in, record.unchecked_remarks) == (1, [])
    assert imported({column: ""})[0].is_empty


@pytest.mark.parametrize("column", OF_A_PAYMENT)
def test_a_changed_fact_of_a_payment_holds_the_next(bond, column):
    first, second = ({column: cell} for cell in OF_A_PAYMENT[column])
    held = len(imported({}, first)[1].unchecked_remarks)
    assert imported({}, first)[0].is_empty
    assert len(imported({}, second)[1].unchecked_remarks) == held + 1


@pytest.mark.parametrize(
    ("dnr", "funding"), [(0, {"government": "100"}), (300, {"government": "100", "dnr_runoff": "300"})]
)
def test_one_source_of_money_is_filled_in_beside_another(bond, dnr, funding):
    imported({"dnr_usd": "", "government_usd": 100})
    _, record = imported({"dnr_usd": dnr, "government_usd": 100})
    others = record.document.practices[0].other_funding
    assert {each.source: f"{each.amount_usd.dollars:.0f}" for each in others} == funding
    assert not record.unchecked_remarks


def test_a_row_that_is_still_unsigned_is_compared_too(signed, pay):
    contract = signed(number="A-1")
    row = {"signed_on": "", "landowner": "Coulee Farm", "practice": "barnyard_runoff", "grant_usd": "", "dnr_usd": 3000}
    assert "the spreadsheet has $3,000.00" in " ".join(imported(row)[0].queries())
    assert [pay(contract, 7000, **tick).status_code == 302 for tick in ({}, {"remarks_checked": 1})] == [False, True]


def test_one_project_under_two_numbers_holds_both_payments(bond):
    text = "Contract,Landowner,Practice,Signed,Fund,Cost,Award\n"
    text += "A-1,Al Berg,Waterway,3/10/2025,Bond,10000,5000\nA-2,Al Berg,Waterway,3/10/2025,SEG,10000,4000\n"
    plan = importing.run_import([store.put("log.csv", text.encode())], {})
    assert "contracts A-1 and A-2" in " ".join(plan.queries())
    assert [len(Record.of(contract).unchecked_remarks) for contract in Contract.objects.all()] == [1, 1]


@pytest.mark.parametrize(
    "cells", [{"status": "void"}, {"status": "duplicate"}, {"status": "withdrawn", "signed_on": ""}]
)
def test_a_void_row_is_refused_until_its_contract_is_closed(bond, cells):
    _, record = imported({"status": "open"})
    with pytest.raises(InputError, match="still open in the office"):
        imported(cells)
    posting.enter(record.contract, {"type": "closed", "date": "2025-05-01"})
    assert imported(cells)[0].is_empty


def test_a_cancelled_row_holds_the_payment_of_a_contract_that_was_opened_again(bond):
    cells = {"status": "cancelled", "fund": bond.fund}
    _, record = imported(cells)
    assert not imported(cells)[1].unchecked_remarks
    closing = next(event for event in record.events if event.type == "closed")
    trial = posting.enter(
        record.contract, {"type": "reversal", "date": "2025-05-01", "reverses": closing.key, "reason": "No"}
    )
    assert trial.row
    assert imported(cells)[1].unchecked_remarks


@pytest.mark.parametrize(("cancelled", "flagged"), [("6/1/2025", True), ("6/2/2025", False), ("yes", False)])
def test_a_payment_after_the_day_of_cancelling_is_asked_about(bond, cancelled, flagged):
    plan, _ = imported({"cancelled": cancelled}, {"final": "no"})
    assert ("after the contract was cancelled" in " ".join(plan.queries())) is flagged


@pytest.mark.parametrize(("heading", "is_asked"), [("NR 243", True), ("NR 153", True), ("NR 151", False)])
def test_a_column_named_for_a_rule_on_grants_is_asked_about(bond, heading, is_asked):
    assert (heading in " ".join(imported({heading: 4000})[0].queries())) is is_asked


def test_the_claims_form_shows_what_nobody_has_checked(bond, client):
    imported({"actual_cost_usd": 1000, "fund": bond.fund}, {"final": "no"})
    _, record = imported({"actual_cost_usd": 400, "fund": bond.fund}, {"final": "no"})
    assert "this claim is still right" in client.get(url_of("event", record.contract, "claim")).text


@pytest.mark.parametrize(
    ("change", "cells"),
    [
        (-100, {"revised_usd": 600}),
        (-100, {"change_usd": -100}),
        (-100, {"grant_usd": 600}),
        (70, {"revised_usd": 770}),
    ],
)
def test_a_revised_award_is_taken_once_its_change_order_is_entered(bond, change, cells):
    row = {"fund": "bond", "eligible_cost_usd": 1000, "acres": 20, "years": 1, "variant": "multi_species"}
    row |= {"hardship": "no", "local_government": "no", "dnr_usd": 0, "government_usd": 0}
    revised = row | cells | {"eligible_cost_usd": 1100, "acres": 22}
    contract = imported(row)[1].contract
    with pytest.raises(InputError, match="enter the change order there first"):
        imported(revised)
    order = {"type": "change_order", "date": "2025-05-01", "practice": "yard", "approved_beforehand": True}
    assert posting.enter(contract, order | {"change_usd": change, "eligible_cost_usd": 1100, "acres": 22}).row
    _, record = imported(revised)
    assert (record.unchecked_remarks, record.contract.summary.committed) == ([], (700 + change) * 100)
    assert imported(revised | {"acres": 21})[1].unchecked_remarks
    with pytest.raises(InputError, match="which no change order here gives"):
        imported(row | {"revised_usd": 701 + change})
