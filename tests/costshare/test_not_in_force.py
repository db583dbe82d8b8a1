"""A paragraph that takes effect after a contract was signed says nothing of that contract."""

from dataclasses import replace
from datetime import date
from functools import cache

import pytest

from barnsite.costshare.balances import Pot
from barnsite.costshare.ledger import contract_in_ledger
from barnsite.costshare.proposal import rule_on_last_event
from barnsite.costshare.screening import ScreeningLaw
from barnsite.law import in_force
from barnsite.law.books import book
from barnsite.review.contract import review_contract
from tests.costshare.support import HARDSHIP, change, data, document, event, funded, pay, usd

TODAY, LATER = date(2027, 7, 1), date(2030, 1, 1)
EVERYTHING = funded("dnr_runoff", 1000) | {
    "eligible_cost_usd": 100_000,
    "grant_usd": 60_000,
    "grant_year": 2026,
    "fund": "bond",
    "maintenance_years": 10,
    "county_staff_usd": 100,
    "engineering_usd": 100,
    "low_bid_usd": 99_000,
    "barred_costs": ["wpdes_compliance", "permit_fees", "other"],
    "replaces_damage_by": "natural_causes",
    "landowner_work": {"approved": True},
    "easement": {"years": 10},
    "crep": {"riparian_acres": 2, "qualified": True, "amount_usd": 1},
}
FIELD = {"acres": 5000, "years": 1, "soil_rental_usd": 100}
OTHERS = [
    {"id": "road", "practice": "access_road", "required_for_compliance": True},
    {"id": "move", "practice": "relocation", "old_site_fix_usd": 1, "transport_usd": 9000},
    {"id": "rye", "practice": "cover_crop", "variant": "multi_species", **FIELD},
    {"id": "buffer", "practice": "harvestable_buffer", **FIELD},
]
LIFE = [
    event("waived", cite="ATCP 50.40(12)(b)"),
    event("breach"),
    change(1),
    pay(1, final=False, payee="multi_party", independent_benefit=False),
    pay(1, id="second", payee="assignee", certified_by="well_driller"),
    *(event(type_, "2026-09-01", practice="p", amount_usd=1) for type_ in ("claim", "reimbursement", "repayment")),
    event("hardship_invalidated", "2026-10-01"),
    event("extended"),
]


@cache
def contracts():
    lacking = {"missing_terms": ["cost", "repayment", "withholding", "change_approval", "runs_with_land"]}
    plan = {"practice": "nutrient_management", "variant": "silurian_update", **FIELD}
    return [
        document(plain)
        for plain in (
            data(*LIFE, practices=[EVERYTHING, *OTHERS], hardship=HARDSHIP, **lacking),
            data(*LIFE, p=EVERYTHING, kind="incentive", hardship=HARDSHIP | {"affidavit": False}),
            data(pay(1, "2027-05-01"), p=plan, hardship={"accountant_certified": False}),
            data(pay(1), hardship=HARDSHIP, landowner={"local_government": True}),
        )
    ]


def postpone(monkeypatch, cite):
    """Gives a provision, and the values that stand under it, a later first day."""
    law = book("costshare")
    provisions, values = (
        tuple(replace(entry, since=LATER) if entry.cite == cite else entry for entry in entries)
        for entries in (law.provisions, law.values)
    )
    monkeypatch.setattr(in_force, "book", lambda name: replace(law, provisions=provisions, values=values))
    monkeypatch.setattr(in_force, "_in_force", cache(in_force._in_force.__wrapped__))
    monkeypatch.setattr("barnsite.costshare.ledger.screening_law", ScreeningLaw)


def cited():
    return {finding.cite for contract in contracts() for finding in review_contract(contract, TODAY).findings}


def test_each_paragraph_is_skipped_until_it_takes_effect(monkeypatch):
    applied = cited()
    assert len(applied) > 50
    for cite in sorted(applied | {p.cite for p in book("costshare").provisions if p.treatment != "informational"}):
        with monkeypatch.context() as patch:
            postpone(patch, cite)
            assert cite not in cited()


def test_a_fund_is_not_checked_under_a_paragraph_that_is_not_in_force(monkeypatch):
    signing = document(data(event("signed", "2026-04-15"), signed_on=None, p={"fund": "bond", "grant_year": 2026}))
    left = {Pot(2026, "bond"): usd(1)}
    assert [f.cite for f in rule_on_last_event(signing, TODAY, left).obstacles] == ["ATCP 50.34(2)"]
    postpone(monkeypatch, "ATCP 50.34(2)")
    assert rule_on_last_event(signing, TODAY, left).accepted


@pytest.mark.parametrize(("cite", "dollars"), [("ATCP 50.42(1)(e)", 5000), ("ATCP 50.42(1)(dr)", 9000)])
def test_a_cap_that_is_not_in_force_does_not_lower_the_maximum(monkeypatch, cite, dollars):
    postpone(monkeypatch, cite)
    assert review_contract(contracts()[-1], TODAY).figures["max_grant_usd"] == usd(dollars)


def test_a_duty_that_is_not_in_force_is_not_awaited(monkeypatch):
    postpone(monkeypatch, "ATCP 50.40(16)(b)")
    large = document(data(p={"eligible_cost_usd": 40_000}))
    assert contract_in_ledger(large, TODAY).awaits == ("recorded",)
