"""What must come first, and refusals that turn on a date."""

from datetime import date

import pytest

from barnsite.costshare.proposal import rule_on_last_event
from tests.costshare.support import change, contract, data, document, event, outcome, pay
from tests.support import worst

LARGE = {"eligible_cost_usd": 40_000, "grant_usd": 28_000}
RECORDED = event("recorded")


def installed(day, practice="p"):
    return event("installed", day, practice=practice)


@pytest.mark.parametrize(
    ("grant", "cite", "expected"),
    [
        (25_000, "50.40(16)(b)", "not_applicable"),
        ("25000.01", "50.40(16)(b)", "fails"),
        (14_000, "50.40(14)", "not_applicable"),
        ("14000.01", "50.40(14)", "fails"),
    ],
)
def test_a_later_cut_undoes_no_duty(grant, cite, expected):
    assert outcome(contract(change(-13_000), pay(1000), p=LARGE | {"grant_usd": grant}), cite, "pay") == expected


def test_a_reversed_rise_brings_no_duty():
    undone = event("reversal", "2026-07-02", reverses="change", reason="A slip")
    assert contract(change(20_000), undone).figures["bidding_required"] is False


@pytest.mark.parametrize(
    ("day", "expected"), [("2026-05-31", "meets"), ("2026-06-01", "meets"), ("2026-06-02", "fails")]
)
def test_bids_come_before_the_work(day, expected):
    review = contract(RECORDED, installed("2026-06-01"), event("bids_taken", day), pay(100), p=LARGE)
    assert outcome(review, "50.40(16)(b)", None) == outcome(review, "50.40(16)(b)", "pay") == expected


def test_small_work_before_the_bids_is_left_to_the_committee():
    events = RECORDED, installed("2026-06-01", "q"), event("bids_taken", "2026-07-01"), pay(100)
    review = contract(*events, practices=[LARGE, {"id": "q", "eligible_cost_usd": 500}])
    assert (outcome(review, "50.40(16)(b)", None), outcome(review, "50.40(16)(b)", "pay")) == (
        "needs_decision",
        "meets",
    )


@pytest.mark.parametrize(
    ("day", "final", "expected"),
    [
        ("2026-08-03", True, "meets"),
        ("2026-08-04", True, "fails"),
        ("2026-08-04", False, "meets"),
        ("2026-08-04", None, "needs_facts"),
    ],
)
def test_a_final_payment_waits_for_the_work(day, final, expected):
    assert outcome(contract(pay(100, final=final), installed(day)), "50.40(11)(b)", "pay") == expected


@pytest.mark.parametrize(("day", "expected"), [("2026-04-14", "open"), ("2026-04-15", "meets")])
def test_work_before_the_signing_is_questioned(day, expected):
    assert contract(installed(day)).verdict == expected


@pytest.mark.parametrize(
    ("key", "day", "expected"),
    [
        ("certified_on", "2026-06-30", "fails"),
        ("certified_on", "2026-07-01", "meets"),
        ("landowner_paid_on", "2026-06-30", "needs_decision"),
        ("landowner_paid_on", "2026-07-01", "meets"),
    ],
)
def test_bids_come_before_the_practices_own_days(key, day, expected):
    review = contract(RECORDED, event("bids_taken", "2026-07-01"), pay(100), p=LARGE | {key: day})
    assert outcome(review, "50.40(16)(b)", None) == outcome(review, "50.40(16)(b)", "pay") == expected


@pytest.mark.parametrize(("day", "expected"), [("2026-04-14", "open"), ("2026-04-15", "meets")])
def test_every_sign_of_work_before_the_signing_is_questioned(day, expected):
    assert contract(certified(day)).verdict == expected
    assert contract(installed(day), installed("2026-06-01")).verdict == expected
    assert contract(p={"certified_on": day}).verdict == contract(p={"landowner_paid_on": day}).verdict == expected


@pytest.mark.parametrize(
    ("key", "day", "expected"),
    [
        ("certified_on", "2026-06-30", "open"),
        ("certified_on", "2026-07-01", "meets"),
        ("landowner_paid_on", "2026-06-30", "meets"),
    ],
)
def test_work_may_be_paid_for_before_it_is_installed_but_not_certified(key, day, expected):
    assert contract(installed("2026-07-01"), pay(100), p={key: day}).verdict == expected


def test_an_extension_that_datcp_grants_in_spring_covers_a_payment_in_winter():
    review = contract(pay(100, "2027-02-01"), event("extended", "2027-04-30"), p={"grant_year": 2026})
    assert outcome(review, "50.34(6)", "pay") == "meets"


@pytest.mark.parametrize(
    ("events", "cite"),
    [
        ([event("recorded", "2026-08-10"), event("bids_taken"), pay(100)], "50.40(14)(a)"),
        ([RECORDED, event("bids_taken", "2026-08-10"), pay(100)], "50.40(16)(b)"),
        (
            [event("certified", "2026-08-10", practice="p", certified_by="engineer"), pay(100, certified_by=None)],
            "50.40(11)(b)",
        ),
    ],
)
def test_a_finding_that_turns_on_a_date_gives_it(events, cite):
    finding = worst(contract(*events, p=LARGE), f"ATCP {cite}", "pay")
    assert "is dated August 10, 2026, after this payment" in finding.message
    assert [cure.what for cure in finding.cures] == ["reversal"]


def test_a_payment_of_nothing_fails():
    assert outcome(contract(pay(0)), "50.42(1)", "pay") == "fails"


@pytest.mark.parametrize(
    ("practice", "keys", "verdict"),
    [
        ("diversion", {"certified_by": "none"}, "fails"),
        ("diversion", {"certified_by": "architect"}, "fails"),
        ("diversion", {"certified_by": "engineer"}, "meets"),
        ("prescribed_grazing", {"certified_by": "none"}, "fails"),
        ("prescribed_grazing", {"certified_by": "none", "accepted_by_committee": True}, "meets"),
    ],
)
def test_a_certification_needs_somebody_who_may_certify(practice, keys, verdict):
    assert contract(event("certified", practice="p", **keys), p={"practice": practice}).verdict == verdict


@pytest.mark.parametrize(("day", "verdict"), [("2026-08-04", "open"), ("2026-10-01", "meets")])
def test_the_same_check_for_the_same_sum_soon_after_is_questioned(day, verdict):
    assert contract(pay(100, id="a", check="ACH", final=False), pay(100, day, check="ACH")).verdict == verdict


def certified(day, **keys):
    return event("certified", day, practice="p", certified_by="engineer", final=True) | keys


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        ([certified("2026-08-03")], "meets"),
        ([certified("2026-08-04")], "needs_decision"),
        ([certified("2026-08-04"), certified("2026-08-01")], "meets"),
        ([certified("2026-09-04"), change(0, "2026-08-20")], "meets"),
        ([certified("2026-08-01", final=False)], "needs_decision"),
        ([certified("2026-07-01", final=False), pay(100, "2026-07-02", id="part", final=False)], "meets"),
        ([certified("2026-07-01"), installed("2026-07-01")], "meets"),
        ([certified("2026-07-01"), installed("2026-07-02")], "needs_decision"),
        ([certified("2026-08-01", certified_by="practitioner")], "meets"),
        ([certified("2026-08-01", certified_by="architect")], "needs_decision"),
    ],
)
def test_a_final_payment_s_own_answer_is_held_against_the_certifications(events, expected):
    assert outcome(contract(pay(100), *events), "50.40(11)(b)", "pay") == expected


@pytest.mark.parametrize(("final", "expected"), [(False, "meets"), (None, "needs_facts")])
def test_a_later_certificate_says_nothing_against_a_partial_payment(final, expected):
    assert outcome(contract(pay(100, final=final), certified("2026-09-10")), "50.40(11)(b)", "pay") == expected


def test_a_payment_does_not_overrule_a_certificate_on_the_nutrient_plan():
    events = certified("2026-08-01", nutrient_plan_complies=False), pay(100, nutrient_plan_complies=True)
    assert outcome(contract(*events, p={"includes_nutrient_plan": True}), "50.40(11)", "pay") == "needs_decision"


@pytest.mark.parametrize(
    ("amount", "day", "noted"), [(2100, "2026-08-20", False), (8400, "2026-08-20", True), (4200, "2027-08-20", False)]
)
def test_years_that_are_paid_in_advance_get_a_note(amount, day, noted):
    rye = {"practice": "cover_crop", "variant": "multi_species", "acres": 28, "years": 4, "eligible_cost_usd": 1000}
    review = contract(pay(amount, day), p=rye)
    assert outcome(review, "50.40(11)", "pay") == "meets"
    assert any("in advance" in note.message for note in review.notes) is noted


def money(type_, amount, day="2026-09-01"):
    return event(type_, day, id=type_, practice="p", amount_usd=amount)


@pytest.mark.parametrize(
    ("day", "year", "expected"),
    [("2026-12-31", None, "meets"), ("2027-01-01", None, "needs_decision"), ("2027-01-01", 2027, "meets")],
)
def test_funds_of_no_stated_year_are_those_of_the_signing(day, year, expected):
    assert outcome(contract(pay(100, day), p={"grant_year": year}), "50.34(6)", "pay") == expected


@pytest.mark.parametrize(("day", "expected"), [("2027-02-15", "meets"), ("2027-02-16", "needs_decision")])
def test_funds_of_no_stated_year_are_claimed_by_february(day, expected):
    assert outcome(contract(pay(100), money("claim", 100, day)), "50.34(3)", "claim") == expected


@pytest.mark.parametrize(("day", "expected"), [("2027-04-30", "meets"), ("2027-05-01", "needs_decision")])
def test_an_extension_after_the_spring_is_asked_about(day, expected):
    review = contract(pay(100, "2027-06-15"), money("claim", 100, "2027-06-20"), event("extended", day))
    assert outcome(review, "50.34(6)", "pay") == outcome(review, "50.34(3)", "claim") == expected


@pytest.mark.parametrize(("day", "doubted"), [("2027-04-29", False), ("2027-04-30", False), ("2027-05-01", True)])
def test_a_late_extension_is_asked_about_while_it_keeps_an_unpaid_award(day, doubted):
    findings = contract(event("extended", day)).findings
    assert [f.outcome.value for f in findings if f.cite == "ATCP 50.34(6)"] == ["needs_decision"] * doubted


def test_a_late_extension_on_which_nothing_rests_is_not_asked_about():
    assert contract(pay(100), money("claim", 100), event("extended", "2027-05-01")).verdict == "meets"


def test_a_repayment_counts_where_it_was_entered_among_the_days_claims():
    claim, repayment = money("claim", 7000), money("repayment", 1000)
    assert outcome(contract(pay(7000), claim, money("reimbursement", 7000), repayment), "50.34(3)", "claim") == "meets"
    assert outcome(contract(pay(7000), repayment, claim), "50.34(3)", "claim") == "fails"
    again = pay(1000, "2026-09-01", id="again")
    assert outcome(contract(pay(7000), claim, repayment, again), "50.42(1)", "again") == "meets"


@pytest.mark.parametrize(("undone", "first"), [("pay", "claim"), ("claim", "reimbursement")])
def test_what_rests_on_an_entry_is_reversed_first(undone, first):
    reversal = event("reversal", "2026-10-01", reverses=undone, reason="A slip")
    entered = document(data(pay(7000), money("claim", 7000), money("reimbursement", 7000), reversal))
    (obstacle,) = rule_on_last_event(entered, date(2026, 10, 1)).obstacles
    assert obstacle.message.endswith(f"Reverse that {first} first.")
