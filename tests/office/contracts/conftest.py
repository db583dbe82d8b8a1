"""A county with $100,000 of bond money for 2025, and a clerk who uses its pages."""

import secrets

import pytest

from barnsite.core.money import Money
from barnsite.costshare.balances import Pot
from barnsite.office.contracts import drafting, funds

PAPERS = {"payee": "landowner", "landowner_paid": "yes", "certified_by": "engineer", "final": "yes"}


@pytest.fixture
def bond():
    funds.allocate(pot := Pot(2025, "bond"), Money.floor(100_000))
    return pot


@pytest.fixture
def draft(bond):
    """Starts a draft for one practice, `yard`, whose award is 70% of `cost`."""

    def start(cost=10_000, practice=None, **terms):
        yard = {"id": "yard", "practice": "barnyard_runoff", "eligible_cost_usd": str(cost), "maintenance_years": "10"}
        yard |= {"other_funding": "none", "barred_costs": "none", "fund": "bond", "grant_year": "2025"}
        landowner = {"name": "Coulee Farm", "address": "1 Example Rd", "farmer": True, "local_government": False}
        return drafting.start({"landowner": landowner, "practices": [yard | (practice or {})], **terms})

    return start


@pytest.fixture
def enter(client):
    """Posts the form for an event. It is entered if the answer is a redirect."""

    def post(contract, event_type, date="2025-06-02", *, form=None, **keys):
        contract.refresh_from_db()
        answers = {f"events.0.{key}": value for key, value in {"date": date, **keys}.items()}
        hidden = {"token": secrets.token_hex(), "base": contract.version} | (form or {})
        return client.post(f"{contract.get_absolute_url()}enter/{event_type}/", answers | hidden)

    return post


@pytest.fixture
def signed(draft, enter):
    def sign(*arguments, **terms):
        contract = draft(*arguments, **terms)
        assert enter(contract, "signed", "2025-04-01").status_code == 302
        contract.refresh_from_db()
        return contract

    return sign


@pytest.fixture
def pay(enter):
    def post(contract, dollars, **keys):
        return enter(contract, "payment", **{"practice": "yard", "amount_usd": dollars} | PAPERS | keys)

    return post
