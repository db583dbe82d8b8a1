"""The ledger's first pass builds no findings, and must come out just as ruling in full does."""

from datetime import date, timedelta

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.ledger import contracts_in_ledger, ruled_in_full, screened
from barnsite.costshare.screening import screening_law
from barnsite.files.ledger.assembling import assembled
from barnsite.law.books import book
from barnsite.law.in_force import Law


def rarely(**keys):
    """Up to three of these keys, each with one of its values."""
    pairs = [(key, value) for key, values in keys.items() for value in values]
    return st.lists(st.sampled_from(pairs), max_size=3).map(dict)


def event(type_, day, **keys):
    return {"type": type_, "date": f"2025-{day}", **keys}


PAYMENT = event("payment", "07-01", id="1", practice="a", amount_usd="7000", check="9")
PAPERS = {"payee": "landowner", "landowner_paid": "yes", "certified_by": "engineer", "final": "yes"}
SUM = {"practice": "a", "amount_usd": "7000"}
EVENTS = [
    *(PAYMENT | PAPERS, PAYMENT | PAPERS | {"certified_by": "none"}, PAYMENT | {"amount_usd": "6400", "final": "no"}),
    *(PAYMENT | {"id": "2"}, PAYMENT | PAPERS | {"actual_cost_usd": "9000"}, PAYMENT | {"date": "2026-01-02"}),
    *(event("recorded", "05-01"), event("bids_taken", "05-01"), event("installed", "04-20", practice="a")),
    *(event("installed", "08-01", practice="a", actual_cost_usd="500"), event("breach", "09-01")),
    *(event("claim", "08-01", **SUM), event("reimbursement", "09-01", **SUM), event("repayment", "10-01", **SUM)),
    event("change_order", "06-01", practice="a", change_usd="8000", approved_beforehand="yes", runs_with_land="no"),
    event("closed", "11-01"),
]
PRACTICE = rarely(
    practice=["stream_crossing", "cover_crop", "conservation_cover", "barnyard_runoff", "grade_stabilization"],
    grant_usd=["6999", "14001", "21000", "21001"],
    eligible_cost_usd=["9999", "10000"],
    other_funding=["none", [{"source": "dnr_runoff", "amount_usd": "20000"}], [{"source": "government"}]],
    barred_costs=["none", ["permit_fees"]],
    conditions=[{"wpdes_permit": "yes"}, {"height_ft": "99"}],
    required_for_compliance=["no"],
    fund=["bond"],
)
TERMS = rarely(
    signed_on=["2023-04-01"],
    kind=["incentive"],
    hardship=["none", {"affidavit": "no"}],
    missing_terms=["none", ["repayment"], ["runs_with_land"]],
    untracked=[["recorded", "bids_taken"]],
    landowner=[{"local_government": "no"}, {"local_government": "yes"}],
)


@settings(max_examples=300)
@given(TERMS, PRACTICE, st.lists(st.sampled_from(EVENTS), max_size=4, unique_by=lambda it: it.get("id", it["type"])))
def test_the_first_pass_flags_just_what_the_rules_do(terms, practice, events):
    usual = {"id": "a", "practice": "waterway", "eligible_cost_usd": "30000", "grant_usd": "7000", "grant_year": "2025"}
    contract = assembled(
        Contract, {"signed_on": "2025-04-01", "practices": [usual | practice], "events": events} | terms
    )
    assume(contract)
    whole = ruled_in_full(contract, date.max)
    assert screened([contract], date.max).get(0) == (None if whole.flags else whole)


def test_the_first_pass_has_the_law_of_its_day():
    entries = (*book("costshare").provisions, *book("costshare").values)
    changes = {day for entry in entries for day in (entry.since, entry.until) if day}
    for day in {day + timedelta(shift) for day in changes for shift in (-1, 0, 1)}:
        quick, law = screening_law(day), Law("costshare", day)
        assert quick.on == day
        assert all(entry.id not in quick or quick.provision(entry.id) is law.provision(entry.id) for entry in entries)
        assert all((entry.id in quick) == (entry.id in law) for entry in entries)


def test_many_contracts_at_once_each_keep_their_place_and_their_own_flags():
    practice = {"id": "a", "practice": "waterway", "eligible_cost_usd": "30000", "grant_usd": "7000"}
    sound = {"signed_on": "2025-04-01", "practices": [practice]}
    kinds = [sound, {"practices": [practice]}, sound | {"events": [PAYMENT | {"amount_usd": "7001"}]}]
    contracts = [assembled(Contract, kinds[n % 3] | {"number": str(n)}) for n in range(70)]
    found = [(it.number, bool(it.signed_on), bool(it.flags)) for it in contracts_in_ledger(contracts, date.max)]
    assert found == [(str(n), n % 3 != 1, n % 3 == 2) for n in range(70)]
