"""One project under two numbers. ATCP 50.42(1)(a) allows 70% of its $10,000, however many contracts pay."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from barnsite.office.contracts import drafting
from barnsite.office.contracts.alike import assess_among_others
from barnsite.office.contracts.records import Record

ASKED = "same landowner, practice and day of signing as contract"


def correct(contract, change):
    contract.refresh_from_db()
    drafting.amend(contract, contract.version, change, reason="A slip", by="")


def with_practice(**keys):
    return lambda terms: terms | {"practices": [terms["practices"][0] | keys]}


@pytest.mark.parametrize(("second", "is_signed"), [("3499.99", True), ("3500", True), ("3500.01", False)])
def test_a_second_contract_may_promise_only_what_the_first_leaves(signed, draft, enter, second, is_signed):
    first = signed(practice={"grant_usd": "3500"})
    answer = enter(draft(practice={"grant_usd": second}), "signed", "2025-04-01")
    assert (answer.status_code == 302) is is_signed
    assert (f"{ASKED} {first.number}" in answer.text) is not is_signed


@pytest.mark.parametrize(
    ("practice", "day"),
    [({"separate_work": "yes"}, "2025-04-01"), ({"eligible_cost_usd": "9000"}, "2025-04-01"), ({}, "2025-04-02")],
)
def test_other_work_is_signed_without_a_question(signed, draft, enter, practice, day):
    signed()
    assert enter(draft(practice=practice), "signed", day).status_code == 302


def test_work_that_is_said_to_be_the_same_fails(signed, draft, enter):
    signed()
    assert "said to be the same work" in enter(draft(practice={"separate_work": "no"}), "signed", "2025-04-01").text


def test_a_change_order_may_not_raise_the_two_past_the_share(signed, enter):
    first, _ = signed(practice={"grant_usd": "3500"}), signed(practice={"grant_usd": "3500"})
    order = {"practice": "yard", "approved_beforehand": "yes"}
    assert ASKED in enter(first, "change_order", change_usd="1", **order).text
    assert enter(first, "change_order", change_usd="-1", **order).status_code == 302


def test_halves_that_come_to_match_later_hold_the_payments_of_both(client, signed, pay):
    first, second = signed(), signed(cost=11_000, practice={"grant_usd": "6900"})
    correct(second, with_practice(eligible_cost_usd="10000"))
    for contract in (first, second):
        assert ASKED in pay(contract, "6900").text
        assert ASKED in client.get(contract.get_absolute_url()).text
        assert assess_among_others(Record.of(contract)).verdict != "meets"
    printed = PdfReader(BytesIO(client.get(f"{first.get_absolute_url()}papers/review.pdf").getvalue()))
    assert ASKED in " ".join(" ".join(page.extract_text() for page in printed.pages).split())

    correct(second, with_practice(separate_work="yes"))
    assert [pay(contract, "6900").status_code for contract in (first, second)] == [302, 302]


def test_a_contract_that_was_closed_unpaid_is_no_longer_a_half(signed, draft, enter):
    assert enter(signed(), "closed").status_code == 302
    assert enter(draft(), "signed", "2025-04-01").status_code == 302


@pytest.mark.parametrize(("award", "is_signed"), [("7000", False), ("6999", True)])
def test_the_same_award_on_another_estimate_may_be_the_same_contract(signed, draft, enter, award, is_signed):
    signed()
    answer = enter(draft(practice={"eligible_cost_usd": "10250", "grant_usd": award}), "signed", "2025-04-01")
    assert (answer.status_code == 302) is is_signed
