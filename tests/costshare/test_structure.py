"""What findings carry besides their words: cures, evidence, and references that each surface words for itself."""

import pytest

from barnsite.core.findings import Evidence, Remedy
from barnsite.core.messages import in_words
from barnsite.costshare.flat_rates import is_yearly
from barnsite.law.books import book
from tests.costshare.support import HARDSHIP, change, contract, event, pay
from tests.support import worst

LARGE = {"eligible_cost_usd": 100_000}
EASEMENT = {"easement": {"years": 10, "consistent": True, "shown_before_signing": True}, "maintenance_years": 10}
SILURIAN = {"practice": "nutrient_management", "variant": "silurian_update", "acres": 5000, "years": 1}
SILURIAN |= {"silurian_area": True}


def money(type_, amount, day="2026-09-01"):
    return event(type_, day, id=type_, practice="p", amount_usd=amount)


@pytest.mark.parametrize(
    ("events", "given", "cite", "subject", "cures"),
    [
        ([], {"p": LARGE}, "50.40(14)(a)", None, ["recorded"]),
        ([pay(1)], {"p": LARGE}, "50.40(16)(b)", "pay", ["bids_taken"]),
        ([pay(1)], {"p": LARGE}, "50.40(8)", "pay", ["datcp_approved"]),
        ([], {"p": EASEMENT}, "50.40(18)", "p", ["easement_recorded"]),
        ([], {"p": {"grant_usd": 7001}}, "50.42(1)(a)", "p", ["change_order"]),
        ([], {"p": {"grant_usd": 7001}, "signed_on": None}, "50.42(1)(a)", "p", []),
        ([pay(7001)], {}, "50.42(1)", "pay", ["change_order"]),
        ([pay(7000)], {}, "50.42(1)", "pay", []),
        ([pay(1, certified_by=None)], {}, "50.40(11)(b)", "pay", ["certified"]),
        ([pay(1, certified_by="none")], {}, "50.40(11)(b)", "pay", []),
        ([pay(1, "2027-01-01")], {"p": {"grant_year": 2026}}, "50.34(6)", "pay", ["extended"]),
        ([pay(1, "2027-04-01")], {"p": SILURIAN}, "50.42(2)(e)", "pay", ["installed"]),
        ([pay(7000), change(-1, "2026-09-01")], {}, "50.42(1)", "change", ["repayment"]),
        ([money("reimbursement", 1)], {}, "50.34(3)", "reimbursement", ["claim"]),
        ([pay(1), money("claim", 1)], {"kind": "incentive"}, "50.41(5)", "claim", ["terms_met"]),
        ([event("breach")], {}, "50.40(9)(k)", "p", ["breach_cured", "repayment_demanded"]),
        ([event("breach"), pay(1)], {}, "50.40(9)(m)", "pay", ["breach_cured"]),
        ([pay(1), event("repayment_demanded", "2026-09-01")], {}, "50.40(9)(k)", "p", ["repayment"]),
    ],
)
def test_a_finding_names_the_events_that_would_cure_it(events, given, cite, subject, cures):
    finding = worst(contract(*events, **given), f"ATCP {cite}", subject)
    assert [(cure.remedy, cure.what) for cure in finding.cures] == [(Remedy.RECORD_EVENT, what) for what in cures]
    assert "_" not in in_words(finding.message) + "".join(in_words(need.question) for need in finding.needs)


@pytest.mark.parametrize(
    ("cite", "subject", "evidence"),
    [
        ("50.42(1)(b)", "p", Evidence.COMPUTED),
        ("50.42(1)", "pay", Evidence.COMPUTED),
        ("50.40(14)(a)", None, Evidence.COMPUTED),
        ("50.34(3)", "claim", Evidence.COMPUTED),
        ("50.42(4)", None, Evidence.CERTIFIED),
        ("50.40(11)(b)", "pay", Evidence.CERTIFIED),
        ("50.40(11)(a)", "pay", Evidence.STATED),
        ("50.40(3)(b)", None, Evidence.STATED),
    ],
)
def test_a_finding_says_what_it_rests_on(cite, subject, evidence):
    review = contract(pay(9000), money("claim", 9000), hardship=HARDSHIP)
    assert worst(review, f"ATCP {cite}", subject).evidence is evidence


def test_work_that_nobody_qualified_has_certified_rests_on_no_certificate():
    assert worst(contract(pay(1, certified_by="other")), "ATCP 50.40(11)(b)", "pay").evidence is Evidence.STATED


def test_an_unknown_maintenance_period_is_asked_for_by_key_or_by_label():
    (period,) = contract(p={"practice": "other"}).highlighted("maintenance")
    assert "practices.p.maintenance_years" in period.words
    assert "For how many years does the contract require it to be maintained?" in in_words(period.words)


@pytest.mark.parametrize(
    ("practice", "notes"), [("trail", ["Trail or walkway: At a stream, s. ATCP 50.885 applies."]), ("diversion", [])]
)
def test_the_conditions_of_a_practices_own_section_are_a_note(practice, notes):
    assert [note.message for note in contract(p={"practice": practice}).notes] == notes


def test_only_strips_and_the_silurian_update_are_paid_once_under_todays_law():
    rates = [value for value in book("costshare").values if value.id.startswith("flat_rate.")]
    once = {rate.cite for rate in rates if not is_yearly(rate) and rate.until is None}
    assert once == {"ATCP 50.42(2)(c)", "ATCP 50.42(2)(e)"}
