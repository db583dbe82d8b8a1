"""Books as they are really kept: shared checks, claims for several payments, and money that goes back."""

from datetime import date

import pytest

from barnsite.core.errors import InputError
from barnsite.costshare.standing import law_for, replay
from tests.costshare.support import contract, data, document, event, outcome, pay, usd

TWO = [{}, {"id": "q", "practice": "diversion", "eligible_cost_usd": 4000}]
BOTH_PAID = (pay(7000, id="a", check="1042"), pay(2800, id="b", practice="q", check="1042"))


def accounts(*events, **given):
    read = document(data(*events, **given))
    return replay(read, law_for(read, date(2027, 1, 1))).now.accounts


def money(type_, amount, day="2026-10-01"):
    return event(type_, day, id=type_, practice="p", amount_usd=amount)


def claim(day="2026-09-01", **keys):
    return event("claim", day, id="claim") | keys


def test_one_check_pays_several_practices():
    assert contract(*BOTH_PAID, practices=TWO).figures["paid_usd"] == usd(9800)


def test_a_reversed_check_is_entered_again_under_its_own_number():
    undone = event("reversal", "2026-08-04", reverses="pay", reason="Wrong amount")
    assert contract(pay(700, check="7"), undone, pay(7000, id="again", check="7")).figures["paid_usd"] == usd(7000)


def test_a_repeated_id_is_told_where_the_check_number_goes():
    with pytest.raises(InputError, match="goes under check"):
        contract(pay(1, id="ACH"), pay(2, id="ACH"))


def test_a_claim_covers_several_payments_and_a_reimbursement_the_claim():
    paid_back = event("reimbursement", "2026-10-01", covers="claim")
    held = accounts(*BOTH_PAID, claim(covers=["a", "b"]), paid_back, practices=TWO)
    assert [(each.claimed, each.reimbursed) for each in held.values()] == [(usd(7000),) * 2, (usd(2800),) * 2]


def test_a_claims_lines_prevail_over_what_it_covers():
    held = accounts(*BOTH_PAID, claim(covers=["a", "b"], lines=[{"practice": "q", "amount_usd": 800}]), practices=TWO)
    assert [each.to_claim for each in held.values()] == [usd(7000), usd(2000)]


def test_a_payment_is_claimed_only_once():
    parts = pay(3000, id="a", final=False), pay(3000, id="b", final=False)
    review = contract(*parts, claim(covers="a"), claim("2026-09-02", id="again", covers="a"))
    assert (outcome(review, "50.34(3)", "claim"), outcome(review, "50.34(3)", "again")) == ("meets", "fails")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"covers": "c"}, "no payment's id"),
        ({"covers": ["a", "a"]}, "listed twice"),
        ({"covers": "a", "date": "2026-08-02"}, "before its payment, of 2026-08-03"),
        ({"covers": "a", "amount_usd": 1}, "both the practice and the amount"),
        ({"covers": "b", "practice": "p", "amount_usd": 1}, "for another practice"),
        ({"lines": [{"practice": "p", "amount_usd": 1}], "amount_usd": 2}, "lines come to"),
        ({"lines": [{"practice": "r", "amount_usd": 1}]}, "not a practice of this contract"),
    ],
)
def test_a_claim_that_does_not_add_up_is_refused(keys, message):
    with pytest.raises(InputError, match=message):
        contract(*BOTH_PAID, claim(**keys), practices=TWO)


def test_what_a_landowner_repays_is_owed_to_datcp_until_it_is_returned():
    events = pay(7000), *(money(type_, 7000) for type_ in ("claim", "reimbursement"))
    events += (money("repayment", 7000, "2026-11-01"),)
    owing, settled = accounts(*events)["p"], accounts(*events, money("returned", 7000, "2026-12-01"))["p"]
    assert (owing.to_claim, owing.owed_to_datcp) == (usd(0), usd(7000))
    assert (settled.to_claim, settled.owed_to_datcp, settled.awaited_from_datcp) == (usd(0),) * 3


@pytest.mark.parametrize(("amount", "expected"), [(7000, "meets"), ("7000.01", "fails")])
def test_no_more_is_returned_than_was_reimbursed(amount, expected):
    events = (money(type_, 7000) for type_ in ("claim", "reimbursement"))
    assert outcome(contract(pay(7000), *events, money("returned", amount)), "50.34(3)", "returned") == expected


def test_a_practice_takes_the_contracts_watershed_and_its_installations_results():
    installed = event("installed", practice="p", units_installed=400, unit="feet", phosphorus_lb="12 lb")
    p, q = (
        each.practice
        for each in accounts(installed, practices=[{}, TWO[1] | {"watershed": "LW02"}], watershed="BL01").values()
    )
    assert (p.watershed, q.watershed, p.units_installed, p.phosphorus_lb, q.phosphorus_lb) == (
        "BL01",
        "LW02",
        400,
        12,
        None,
    )


@pytest.mark.parametrize(("type_", "expected"), [("breach", "needs_decision"), ("repayment_demanded", "fails")])
def test_a_broken_contract_is_not_claimed(type_, expected):
    assert (
        outcome(contract(pay(7000), event(type_, "2026-08-20"), claim(covers="pay")), "50.34(3)", "claim") == expected
    )
