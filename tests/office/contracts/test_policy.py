"""The county's own funds, and its rules for maintenance."""

from datetime import date

import pytest

from barnsite.core.money import Money
from barnsite.costshare.balances import Pot
from barnsite.office.contracts import caches, funds, policy
from barnsite.office.contracts.inspections import due_inspections
from barnsite.office.contracts.models import PracticeBalance
from tests.office.pages import assert_no_raw_keys, text_of

TERMS = "/cost-share/funds/terms/"
WELL = {"id": "yard", "practice": "well_decommissioning", "eligible_cost_usd": "1000", "fund": "bond"}
WELL |= {"other_funding": "none", "barred_costs": "none", "grant_year": "2025"}


def rate(client, fund="Groundwater", **keys):
    answers = {f"funds.0.rates.0.{key}": value for key, value in keys.items()}
    return client.post(TERMS, {"fund": fund, "save_rate": "", **answers})


@pytest.fixture
def groundwater(client):
    client.post(TERMS, {"funds.0.name": "Groundwater", "funds.0.source": "county"})
    rate(client, practice="well_decommissioning", percent="20")
    allocation = {"year": 2025, "fund": "Groundwater", "amount_usd": 300}
    client.post("/cost-share/funds/", {f"allocations.0.{key}": value for key, value in allocation.items()})
    return [WELL, {"id": "top", "tops_up": "yard", "fund": "Groundwater"}]


def test_two_funds_pay_for_one_well_and_only_datcps_is_claimed(groundwater, signed, draft, enter, pay, client):
    contract = signed(practices=groundwater)
    assert funds.left() == {Pot(2025, "bond"): Money.floor(99_300), Pot(2025, "Groundwater"): Money.floor(100)}
    rate(client, practice="well_decommissioning", percent="15")
    pay(contract, 700)
    assert enter(contract, "payment", practice="top", amount_usd=200, final="yes").status_code == 302
    assert dict(PracticeBalance.objects.values_list("fund", "to_claim")) == {"bond": 70_000, "Groundwater": 0}
    assert "has only $100.00 left" in text_of(enter(draft(practices=groundwater), "signed"))
    for address in (*(contract.get_absolute_url() + more for more in ("", "terms/", "enter/claim/")), TERMS):
        assert_no_raw_keys(client.get(address))
    assert "Groundwater" in text_of(client.get("/cost-share/"))
    assert list(caches.problems()) == []


def test_a_fund_is_changed_under_any_spelling_and_stays_while_it_has_an_allocation(groundwater, client):
    client.post(TERMS, {"funds.0.name": "ground water", "funds.0.order": "3"})
    client.post(TERMS, {"fund": "Groundwater", "remove_fund": ""})
    assert [(fund.name, fund.place, len(fund.rates)) for fund in policy.funds()] == [("Groundwater", 3, 1)]


@pytest.mark.parametrize(
    ("keys", "told"),
    [({"percent": "0.7"}, "could mean"), ({}, "Give a share"), ({"fund": "Lakes", "percent": "5"}, "Choose the fund")],
)
def test_a_slip_in_a_rate_is_refused(groundwater, client, keys, told):
    assert told in text_of(rate(client, **keys))


def test_the_countys_period_is_set_once_and_brings_inspections(signed, pay, enter, client):
    pay(contract := signed(practice={"practice": "waterway", "maintenance_years": None}), 7000)
    assert "the maintenance period is not known" in text_of(client.get("/cost-share/maintenance/"))
    client.post("/cost-share/maintenance/", {"maintenance_years": "10", "inspect_every_years": "3"})
    client.post("/cost-share/maintenance/", {"maintenance_years": "15"})
    assert PracticeBalance.objects.get().maintained_until == date(2035, 6, 2)
    assert [each.due for each in due_inspections(date(2026, 1, 1))] == [date(2028, 6, 2)]
    enter(contract, "inspected", "2026-05-01", result="maintained")
    assert "May 1, 2029" in text_of(client.get("/cost-share/maintenance/"))
    assert due_inspections(date(2035, 6, 3)) == []


def test_the_form_of_a_fund_does_not_say_whose_money_it_is(client):
    assert 'value="county" selected' not in client.get(TERMS).content.decode()
    client.post(TERMS, {"funds.0.name": "Lakes", "funds.0.source": ""})
    assert "Whose money it is has not been entered" in text_of(client.get(TERMS))


def test_the_answer_to_whose_money_a_fund_is_reaches_a_signed_contract(groundwater, signed, client):
    def is_asked():
        return "is a DNR runoff grant" in text_of(client.get(contract.get_absolute_url()))

    answers = {"funds.0.name": "Groundwater", "funds.0.source": "county"}
    contract = signed(practices=groundwater)
    client.post(TERMS, answers)
    assert (is_asked(), contract.terms.count()) == (False, 1)
    client.post(TERMS, answers | {"funds.0.source": "state_program"})
    assert is_asked()
    assert_no_raw_keys(client.get(contract.get_absolute_url()))
    client.post(TERMS, answers | {"funds.0.source": "state_program", "funds.0.source_checked": "yes"})
    assert not is_asked()
    assert list(caches.problems()) == []
