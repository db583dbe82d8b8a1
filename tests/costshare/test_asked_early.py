"""Faults that can be seen before the next payment: in a contract's dates, its bids, its cuts and its claims."""

from datetime import date

import pytest

from barnsite.costshare.ledger import contract_in_ledger
from tests.costshare.support import change, contract, data, document, event, outcome, pay
from tests.support import under

LARGE = {"eligible_cost_usd": 40_000}
INSTALLED = event("installed", "2026-06-01", practice="p")


def faults(review, cite, subject="*"):
    return [f.outcome.value for f in under(review, f"ATCP {cite}", subject) if not f.outcome.ok]


def certified(day, **keys):
    return event("certified", day, practice="p", certified_by="engineer", final=True) | keys


@pytest.mark.parametrize(
    ("year", "events", "said"),
    [
        (2025, [], ["needs_decision"]),
        (2025, [event("extended", "2026-04-01")], []),
        (2024, [event("extended", "2025-04-01")], ["needs_decision"]),
        (2025, [event("closed")], []),
        (2025, [pay(1, final=False)], ["needs_decision"]),
        (2026, [], []),
        (2027, [], []),
        (None, [], []),
    ],
)
def test_an_award_is_from_funds_that_have_not_ended(year, events, said):
    assert faults(contract(*events, p={"grant_year": year}), "50.34(6)") == said


@pytest.mark.parametrize(
    ("due", "said"), [("2026-04-14", ["needs_decision"]), ("2026-04-15", []), ("2026-04-16", []), (None, [])]
)
def test_work_is_not_due_before_the_signing(due, said):
    assert faults(contract(complete_by=due), "50.40(11)(b)") == said


@pytest.mark.parametrize(
    ("day", "events", "said"),
    [
        ("2026-06-01", [], []),
        ("2026-06-02", [], ["needs_facts"]),
        ("2026-10-01", [INSTALLED], []),
        (None, [certified("2026-06-02")], ["needs_facts"]),
        (None, [certified("2026-06-01"), certified("2026-07-01")], []),
        (None, [certified("2026-05-01", final=False)], []),
        (None, [certified("2026-05-01", final=False), certified("2026-07-01")], ["needs_facts"]),
    ],
)
def test_a_late_certificate_asks_when_the_work_was_finished(day, events, said):
    review = contract(*events, p={"certified_on": day}, complete_by="2026-06-01")
    assert faults(review, "50.40(11)(b)", "p") == said


@pytest.mark.parametrize(
    ("paid", "final", "later", "said"),
    [
        (5670, False, [], []),
        (5670.01, False, [], ["needs_decision"]),
        (5670.01, None, [], ["needs_facts"]),
        (6300, False, [certified("2026-09-01")], []),
        (6300, False, [event("repayment", "2026-09-01", practice="p", amount_usd=630)], []),
        (6000, False, [pay(300, "2026-09-01", id="last")], []),
    ],
)
def test_a_cut_leaves_a_tenth_held_back(paid, final, later, said):
    review = contract(pay(paid, "2026-06-01", final=final), change(-700), *later)
    assert faults(review, "50.40(12)(c)") == said


@pytest.mark.parametrize(("amount", "said"), [(2999.99, []), (3000, []), (3000.01, ["needs_decision"])])
def test_a_claim_or_a_reimbursement_is_within_what_it_covers(amount, said):
    paid, line = (pay(3000, id="a", final=False), pay(4000, id="b")), {"practice": "p", "amount_usd": amount}
    claims = [event("claim", "2026-09-01", id=f"claim-{id_}", covers=[id_]) for id_ in "ab"]
    for given in ({"lines": [line]}, line):
        assert faults(contract(*paid, claims[0] | given), "50.34(3)") == said
        reimbursed = event("reimbursement", "2026-10-01", covers=["claim-a"], **given)
        assert faults(contract(*paid, *claims, reimbursed), "50.34(3)") == said


@pytest.mark.parametrize(
    ("events", "given", "said"),
    [
        ([INSTALLED], {}, "fails"),
        ([], {"p": LARGE | {"certified_on": "2026-06-01"}}, "fails"),
        ([INSTALLED], {"practices": [{}, LARGE | {"id": "q"}]}, "needs_decision"),
        ([INSTALLED], {"untracked": ["bids_taken"]}, "needs_facts"),
        ([INSTALLED, event("closed", "2026-07-01")], {}, "needs_facts"),
        ([], {"p": LARGE | {"landowner_paid_on": "2026-06-01"}}, "needs_facts"),
        ([], {}, "needs_facts"),
        ([event("bids_taken"), INSTALLED], {}, "meets"),
    ],
)
def test_bids_cannot_come_first_once_the_work_is_done(events, given, said):
    assert outcome(contract(*events, **{"p": LARGE} | given), "50.40(16)(b)") == said


def test_the_ledger_flags_work_without_bids():
    held = contract_in_ledger(document(data(INSTALLED, p=LARGE)), date(2026, 12, 15))
    assert [flag.cite for flag in held.flags] == ["ATCP 50.40(16)(b)"]
