"""A contract for a $10,000 barnyard, signed under today's law, and ways to change it."""

from barnsite.core.parsers import parse_money
from barnsite.files.disk import Folder
from barnsite.files.documents.loading import load_data
from tests.support import ROOT, merged, review_of, worst

COUNTY = ROOT / "examples" / "county"
CONTRACT = {
    "format": "barnsite-contract/1",
    "number": "1",
    "signed_on": "2026-04-15",
    "landowner": {"name": "Test Farm", "address": "1 Test Rd", "farmer": True, "local_government": False},
    "hardship": "none",
    "missing_terms": "none",
}
YARD = {
    "id": "p",
    "practice": "barnyard_runoff",
    "eligible_cost_usd": 10_000,
    "required_for_compliance": False,
    "other_funding": "none",
    "barred_costs": "none",
}
CONDITIONS_MET = {
    "conditions": {
        "wpdes_permit": False,
        "brings_compliance": True,
        "avoidable_discharge": False,
        "cheaper_way": False,
        "nutrient_plan": True,
    }
}
HARDSHIP = {"accountant_certified": True, "affidavit": True}
OLD = "2024-05-31"
usd = parse_money


def data(*events, practices=None, p=None, **given):
    """`p` changes the one practice, and `practices` lists the changes for each of several."""
    listed = [YARD | ({} if "practice" in changes else CONDITIONS_MET) | changes for changes in practices or [p or {}]]
    return merged(CONTRACT, {"practices": listed, "events": list(events), **given})


def contract(*events, **given):
    return review_of(data(*events, **given))


def document(plain):
    return load_data(plain, Folder(ROOT)).document


def maximum(**given):
    return contract(**given).figures["max_grant_usd"]


def event(type_, day="2026-05-01", **keys):
    return {"date": day, "type": type_, **keys}


def pay(amount, day="2026-08-03", **keys):
    papers = {"payee": "landowner", "landowner_paid": True, "independent_benefit": True, "certified_by": "engineer"}
    return event("payment", day, id="pay", practice="p", amount_usd=amount, final=True) | papers | keys


def change(by, day="2026-07-01", **keys):
    return event("change_order", day, id="change", practice="p", change_usd=by, approved_beforehand=True) | keys


def funded(source, amount):
    return {"other_funding": [{"source": source, "amount_usd": amount, "same_costs": False}]}


def outcome(review, cite, subject="*"):
    return worst(review, f"ATCP {cite}", subject).outcome.value
