from datetime import date

import pytest

from barnsite.core.errors import InputError
from tests.costshare.support import OLD, contract, event, funded, outcome, pay, usd
from tests.support import under, worst

ROTATION = {"practice": "crop_rotation", "acres": 1, "years": 1}


def claim(amount, day="2026-09-01", type_="claim"):
    return event(type_, day, id=type_, practice="p", amount_usd=amount)


@pytest.mark.parametrize(("amount", "expected"), [("6999.99", "meets"), (7000, "meets"), ("7000.01", "fails")])
def test_a_payment_stays_within_the_award(amount, expected):
    assert outcome(contract(pay(amount)), "50.42", "pay") == expected


def test_an_award_above_the_maximum_lets_no_more_out():
    assert outcome(contract(pay(7000), p={"grant_usd": 8000}), "50.42", "pay") == "meets"
    assert outcome(contract(pay("7000.01"), p={"grant_usd": 8000}), "50.42", "pay") == "fails"
    assert outcome(contract(pay(1), p={"grant_usd": 8000, "other_funding": None}), "50.42", "pay") == "needs_facts"


@pytest.mark.parametrize(
    ("practice", "actual", "most"),
    [
        ({}, 8000, 5600),
        ({}, 12_000, 7000),
        (funded("government", 5000), 8000, 3000),
        (ROTATION | {"acres": 800}, 100, 8000),
    ],
)
def test_cheaper_work_is_paid_at_the_rate_on_its_actual_cost(practice, actual, most):
    assert outcome(contract(pay(most, actual_cost_usd=actual), p=practice), "50.42", "pay") == "meets"
    assert outcome(contract(pay(f"{most}.01", actual_cost_usd=actual), p=practice), "50.42", "pay") == "fails"


def test_a_parts_cost_limits_only_that_payment():
    part = pay(2800, "2026-07-01", id="part", final=False, actual_cost_usd=4000)
    assert contract(part, pay(4200)).verdict == "meets"
    assert outcome(contract(part | {"amount_usd": "2800.01"}), "50.42", "part") == "fails"


@pytest.mark.parametrize(
    ("practice", "by", "signed", "expected"),
    [
        ({}, "practitioner", None, "meets"),
        ({}, "well_driller", None, "fails"),
        ({}, "none", None, "fails"),
        ({}, "other", None, "fails"),
        ({}, None, None, "needs_facts"),
        ({"practice": "well_decommissioning"}, "pump installer", None, "meets"),
        ({"practice": "roof_runoff"}, "architect", None, "fails"),
        ({"practice": "roof"}, "architect", "2024-06-01", "meets"),
        ({"practice": "roof"}, "architect", OLD, "fails"),
        ({}, "other", OLD, "needs_decision"),
        (ROTATION, "none", None, "needs_decision"),
    ],
)
def test_the_right_kind_of_certifier(practice, by, signed, expected):
    review = contract(pay(1, certified_by=by), p=practice, signed_on=signed or "2026-04-15")
    assert outcome(review, "50.40(11)(b)", "pay") == expected


def test_the_committee_may_accept_other_proof_of_annual_cropping_only():
    payment = pay(1, certified_by="none", accepted_by_committee=True)
    assert (contract(payment, p=ROTATION).verdict, contract(payment).verdict) == ("meets", "fails")


def test_the_certificate_of_a_part_serves_one_partial_payment():
    certificate = event("certified", practice="p", certified_by="engineer", final=False)
    first, second = (pay(1, id=id_, final=False, certified_by=None) for id_ in ("first", "second"))
    review = contract(certificate, first, second)
    assert [outcome(review, "50.40(11)(b)", id_) for id_ in ("first", "second")] == ["meets", "needs_facts"]
    assert outcome(contract(certificate, pay(1, certified_by=None)), "50.40(11)(b)") == "needs_facts"
    assert contract(certificate | {"final": True}, first, pay(1, certified_by=None)).verdict == "meets"


@pytest.mark.parametrize(
    ("cite", "practice", "keys", "fact"),
    [
        ("(11)(a)", {}, {}, "landowner_paid"),
        ("(11)(c)", {"includes_nutrient_plan": True}, {}, "nutrient_plan_complies"),
        ("(11)(c)", ROTATION | {"practice": "nutrient_management"}, {}, "nutrient_plan_complies"),
        ("(12)(b)", {}, {"final": False}, "independent_benefit"),
        ("(13)(a)", {}, {"payee": "multi-party check"}, "requested"),
        ("(13)(b)", {}, {"payee": "assignee"}, "assigned_in_writing"),
    ],
)
def test_each_condition_of_payment(cite, practice, keys, fact):
    for answer, expected in [(True, "meets"), (False, "fails"), (None, "needs_facts")]:
        assert outcome(contract(pay(1, **keys, **{fact: answer}), p=practice), f"50.40{cite}", "pay") == expected


def test_a_contractor_alone_is_never_paid():
    assert outcome(contract(pay(1, payee="contractor")), "50.40(13)") == "fails"


@pytest.mark.parametrize(
    ("amount", "final", "expected"),
    [
        (6300, False, "meets"),
        ("6300.01", False, "fails"),
        (6300, None, "meets"),
        ("6300.01", None, "needs_facts"),
        (7000, True, "not_applicable"),
    ],
)
def test_partial_payments_stop_at_ninety_percent(amount, final, expected):
    assert outcome(contract(pay(amount, final=final)), "50.40(12)(c)", "pay") == expected


def test_payments_are_judged_in_the_order_of_their_dates():
    review = contract(pay(4000, "2026-09-01", id="late"), pay(4000, id="early", final=False))
    assert (outcome(review, "50.42", "early"), outcome(review, "50.42", "late")) == ("meets", "fails")


def test_a_reversed_payment_counts_for_nothing():
    reversal = event("reversal", "2026-08-05", reverses="wrong", reason="A typing slip")
    review = contract(pay(70_000, id="wrong"), pay(7000), reversal)
    assert (review.verdict, review.figures["paid_usd"]) == ("meets", usd(7000))
    assert worst(review, "ATCP 50.40(11)", "wrong").message == "It was reversed on August 5, 2026: A typing slip"


def test_nothing_is_paid_once_the_contract_is_closed():
    assert outcome(contract(event("closed"), pay(1)), "50.42", "pay") == "fails"


def test_a_breach_may_end_in_repayment():
    paid, breach, demand = pay(7000), event("breach", "2027-05-01"), event("repayment_demanded", "2027-06-01")
    assert outcome(contract(paid, breach), "50.40(9)(k)") == "needs_decision"
    assert contract(paid, breach, event("breach_cured", "2027-06-01")).verdict == "meets"
    assert outcome(contract(event("breach"), paid), "50.40(9)(m)", "pay") == "needs_decision"
    assert outcome(contract(event("repayment_demanded"), paid), "50.40(9)(k)", "pay") == "fails"
    for amount, expected in [("6999.99", "fails"), (7000, "meets"), ("7000.01", "fails")]:
        review = contract(paid, breach, demand, claim(amount, "2027-07-01", "repayment"))
        assert outcome(review, "50.40(9)(k)") == expected


def test_the_maintenance_period():
    installed = event("installed", "2028-02-29", practice="p")
    assert contract(installed).figures["practices"]["p"]["maintained_until"] == date(2038, 2, 28)
    assert outcome(contract(installed, event("breach", "2038-03-01")), "50.40(9)(k)") == "not_applicable"
    assert [outcome(contract(p={"maintenance_years": years}), "50.64") for years in (9, 10)] == ["fails", "meets"]
    for practice, years in [(ROTATION, 3), (ROTATION | {"years": 5}, 5), ({"practice": "fencing"}, None)]:
        assert contract(p=practice).figures["practices"]["p"]["maintenance_years"] == years


def test_datcp_reimburses_only_what_is_paid_and_documented():
    assert contract(pay(100), claim(100), claim(100, type_="reimbursement")).verdict == "meets"
    assert outcome(contract(pay(100), claim("100.01")), "50.34(3)", "claim") == "fails"
    assert outcome(contract(pay(100), claim(100, "2026-08-02")), "50.34(3)", "claim") == "fails"
    assert outcome(contract(pay(100), claim(100, type_="reimbursement")), "50.34(3)") == "fails"
    assert outcome(contract(pay(100, landowner_paid=False), claim(100)), "50.40(11)", "claim") == "fails"


@pytest.mark.parametrize(("extension", "year"), [([], 2026), ([event("extended", "2026-12-01")], 2027)])
def test_funds_are_spent_by_december_and_claimed_by_february_15(extension, year):
    def verdict(paid, claimed):
        return contract(*extension, pay(1, paid), claim(1, claimed), p={"grant_year": 2026}).verdict

    assert verdict(f"{year}-12-31", f"{year + 1}-02-15") == "meets"
    assert verdict(f"{year}-12-31", f"{year + 1}-02-16") == verdict(f"{year + 1}-01-01", f"{year + 1}-02-15") == "open"


def test_a_refusal_says_what_would_cure_it():
    assert "Pay $500.00 less" in worst(contract(pay(7500)), "ATCP 50.42", "pay").message


@pytest.mark.parametrize(
    ("events", "words"),
    [
        ([pay(-5)], "negative"),
        ([pay("10.005")], "fraction of a cent"),
        ([pay(1, "2026-04-14")], "before the signing"),
        ([pay(1, practice="q")], "not a practice"),
        ([pay(1, practice=None)], "must give practice"),
        ([pay(1), pay(2)], "used twice"),
        ([event("recorded", amount_usd=1)], "does not take amount_usd"),
        ([event("change_order", practice="p")], "changes nothing"),
        ([event("reversal", reverses="pay", reason="Slip")], "no event's id"),
        ([pay(1), event("reversal", reverses="pay", reason="Slip")], "dated before"),
        ([pay(1), *[event("reversal", "2026-09-01", reverses="pay", reason="Slip")] * 2], "reversed already"),
        ([event("signed")], "signed on 2026-04-15 already"),
    ],
)
def test_bad_events_are_refused(events, words):
    with pytest.raises(InputError, match=words):
        contract(*events)


def test_a_draft_takes_no_payment_until_an_event_signs_it():
    with pytest.raises(InputError, match="before the contract is signed"):
        contract(pay(1), signed_on=None)
    assert contract(event("signed"), pay(1), signed_on=None).law_date == date(2026, 5, 1)


def test_a_claim_answers_for_the_payments_up_to_its_day_that_no_earlier_claim_covered():
    flawed, first = pay(100, id="flawed", final=False, landowner_paid=False), claim(100, "2026-08-03") | {"id": "first"}
    review = contract(flawed, first, pay(100, "2026-08-20"), claim(100))
    assert (outcome(review, "50.40(11)", "first"), under(review, "ATCP 50.40(11)", "claim")) == ("fails", [])


def test_a_low_final_bill_is_blamed_only_for_the_excess_that_it_causes():
    installed = event("installed", "2026-09-01", practice="p")
    cheaper = contract(pay(6000, final=False), installed | {"actual_cost_usd": 8000})
    assert "came in cheaper, only $5,600.00 may be paid" in worst(cheaper, "ATCP 50.42", "p").message
    assert outcome(contract(pay(7500), installed), "50.42", "p") == "meets"
