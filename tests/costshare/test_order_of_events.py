"""What must come first, and refusals that turn on a date."""

import pytest

from tests.costshare.support import change, contract, event, outcome, pay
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
