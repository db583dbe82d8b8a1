"""The contract, the payment record and the reimbursement request."""

import pytest

from tests.papers.support import contract, example, text


def paid(amount, day="2026-08-03"):
    return {"date": day, "type": "payment", "id": f"check {day}", "practice": "yard", "amount_usd": amount}


def test_a_contract_has_the_required_terms_and_the_grant_as_signed():
    printed = text(example("county/contracts/2026-014"), "contract")
    assert all(f"ATCP 50.40(9)({letter})" in printed for letter in "kLmn")
    assert "$28,000.00" in printed
    assert "$30,100.00" not in printed


@pytest.mark.parametrize(("grant", "recorded"), [("13999.99", False), ("14000", False), ("14000.01", True)])
def test_only_a_large_contract_runs_with_the_land_and_is_recorded(grant, recorded):
    printed = text(contract(practice={"eligible_cost_usd": 30000, "grant_usd": grant}), "contract")
    assert [words in printed for words in ("runs with the land", "register of deeds", "Notary")] == [recorded] * 3


def test_other_assistance_has_its_own_terms():
    printed = text(example("county/contracts/2026-017"), "contract")
    assert all(f"ATCP 50.41(4)({letter})" in printed for letter in "cdefg")
    assert "50.40(9)" not in printed


@pytest.mark.parametrize(("grant", "warned"), [(7000, False), (7001, True)])
def test_a_contract_above_the_maximum_carries_a_warning(grant, warned):
    assert ("Correct this before signing" in text(contract(practice={"grant_usd": grant}), "contract")) is warned


def test_the_record_adds_up_the_payments():
    printed = text(example("county/contracts/2026-014"), "payments")
    assert "$17,400.00 $29,400.00" in printed
    assert "Check 1041: $12,000.00 on August 3, 2026" in printed


@pytest.mark.parametrize(
    ("events", "asked"),
    [
        ([], "Nothing to request"),
        ([paid(3000)], "$3,000.00 requested"),
        ([paid(3000), {"date": "2026-08-04", "type": "claim", "practice": "yard", "amount_usd": 1000}], "$2,000.00 re"),
        ([paid(3000), paid(1000, "2026-12-02")], "$3,000.00 requested"),
        ([paid(9000)], "$7,000.00 requested"),
    ],
)
def test_the_request_is_what_was_rightly_paid_and_not_yet_claimed(events, asked):
    assert asked in text(contract(events=events or "none"), "reimbursement")


@pytest.mark.parametrize(("second", "times"), [(8000, 0), (9000, 1)])
def test_the_record_tells_once_of_installations_that_disagree(second, times):
    work = [
        {"date": day, "type": "installed", "practice": "yard", "actual_cost_usd": cost}
        for day, cost in (("2026-07-01", 8000), ("2026-07-20", second))
    ]
    printed = text(contract(events=[*work, paid(1000), paid(2000, "2026-08-10")]), "payments")
    assert printed.count("Reverse whichever entry is wrong") == times
