"""What enters the ledger, what is refused, and that nothing leaves it."""

import html
import re
from datetime import timedelta

import pytest
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from barnsite.core.money import Money
from barnsite.office.contracts import caches, funds
from barnsite.office.contracts.models import APPEND_ONLY, Event, Import, PracticeBalance, Summary
from barnsite.office.contracts.wording import EVENTS

PART = {"final": "no", "independent_benefit": "yes"}


def paid(contract):
    return Summary.objects.get(contract=contract).paid


def refusal(response):
    assert response.status_code == 200
    return html.unescape(re.search(r'id="refusal".*?<form', response.content.decode(), re.DOTALL)[0])


@pytest.mark.parametrize(("typed", "cents"), [("6,999.99", 699_999), ("$7,000.00", 700_000), ("7000.01", 0)])
def test_a_payment_may_reach_the_award_and_no_further(signed, pay, typed, cents):
    pay(contract := signed(), typed)
    assert paid(contract) == cents
    assert list(contract.events.filter(type="payment").values_list("cents", flat=True)) == [cents] * bool(cents)


def test_a_refusal_cites_the_rule_and_its_cure_leads_back_to_the_filled_form(signed, pay, client):
    contract = signed(21_000)
    told = refusal(pay(contract, "14,700", id="1041"))
    assert "ATCP 50.40(14)" in told
    assert paid(contract) == 0
    cure = re.search(r'href="([^"]+)">Enter the recording', told)[1]
    back = client.post(cure, {"events.0.date": "5/1/2025"}, follow=True).content.decode()
    assert 'value="14,700"' in back
    assert 'value="1041"' in back
    assert pay(contract, "14,700", id="1041").status_code == 302


def test_a_payment_that_lacks_a_fact_is_refused(signed, pay):
    told = refusal(pay(contract := signed(), 7000, landowner_paid=""))
    assert "ATCP 50.40(11)(a)" in told
    assert 'href="#events.0.landowner_paid"' in told
    assert paid(contract) == 0


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"amount_usd": "lots"}, "lots"),
        ({"amount_usd": "-5"}, "field-error"),
        ({"amount_usd": ""}, "This must be given"),
        ({"date": ""}, "This must be given"),
        ({"date": "2025-03-31"}, "before the signing"),
        ({"date": timezone.localdate() + timedelta(1)}, "has not come yet"),
        ({"practice": "roof"}, "not a practice of this contract"),
        ({"id": "signed-1"}, "twice"),
    ],
)
def test_an_unreadable_payment_is_shown_again_with_the_reason(signed, pay, keys, words):
    response = pay(contract := signed(), 100, note="Kept as typed", **keys)
    assert "Nothing was entered" in refusal(response)
    assert words in response.content.decode()
    assert "Kept as typed" in response.content.decode()
    assert contract.events.count() == 1


def test_a_form_that_is_sent_twice_pays_once(signed, pay):
    contract = signed()
    assert [pay(contract, 1000, **PART, form={"token": "same"}).status_code for _ in range(2)] == [302, 302]
    assert paid(contract) == 100_000


@pytest.mark.parametrize(
    ("owner", "keys", "said"),
    [("Ed Kolb", {"payee_name": "Boon Excavating"}, "is made out to"), ("Loyal Water Utility", {}, "is called")],
)
def test_a_check_does_not_say_allowed_while_a_finding_is_open(signed, pay, owner, keys, said):
    contract = signed(landowner={"name": owner, "address": "1 Example Rd", "farmer": True, "local_government": False})
    page = pay(contract, 7000, form={"try": ""}, **keys).content.decode()
    assert ("Settle these first" in page, said in page, "The rules allow this" in page) == (True, True, False)


def test_only_checking_a_payment_enters_nothing(signed, pay):
    assert "The rules allow this" in pay(contract := signed(), 7000, form={"try": ""}).content.decode()
    assert paid(contract) == 0


def test_a_failure_after_the_event_is_written_leaves_none_of_it(signed, pay, monkeypatch):
    contract = signed()
    monkeypatch.setattr(caches, "store", lambda copies: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        pay(contract, 7000)
    assert contract.events.count() == 1


@pytest.mark.parametrize(("cents", "status"), [(699_999, 200), (700_000, 302)])
def test_a_signing_cannot_overcommit_its_fund(draft, enter, bond, cents, status):
    funds.allocate(bond, Money(cents))
    assert enter(draft(), "signed").status_code == status
    assert funds.left()[bond] == Money(0 if status == 302 else cents)


def test_a_change_order_cannot_overcommit_its_fund(signed, enter, bond):
    contract, change = signed(), {"practice": "yard", "eligible_cost_usd": "12000", "approved_beforehand": "yes"}
    funds.allocate(bond, Money.floor(8000))
    assert "ATCP 50.34(2)" in refusal(enter(contract, "change_order", change_usd="1000.01", **change))
    enter(contract, "change_order", change_usd="1000", **change)
    assert funds.left()[bond] == Money(0)
    enter(contract, "change_order", change_usd="-250.50", **change)
    assert funds.left()[bond] == Money(25_050)


def test_a_contract_is_signed_once_and_only_on_the_terms_that_were_seen(draft, enter):
    contract = draft()
    assert "The terms changed" in refusal(enter(contract, "signed", form={"base": 7}))
    assert enter(contract, "signed").status_code == 302
    assert "signed already" in refusal(enter(contract, "signed"))


def test_a_draft_takes_no_money(draft, pay):
    assert "signed first" in refusal(pay(draft(), 100))


def test_a_reversal_needs_a_reason_and_keeps_both_entries(signed, pay, enter, visit):
    pay(contract := signed(), 7000, id="1041")
    assert enter(contract, "reversal", reverses="1041", reason=" ").status_code == 200
    assert enter(contract, "reversal", reverses="1041", reason="Check voided").status_code == 302
    assert "reversed already" in refusal(enter(contract, "reversal", reverses="1041", reason="Again"))
    assert paid(contract) == 0
    assert [event.type for event in contract.events.all()] == ["signed", "payment", "reversal"]
    assert "Reverses payment 1041 of June 2, 2025: Check voided" in visit(contract.get_absolute_url())


def test_a_payment_that_is_claimed_cannot_be_reversed_before_its_claim(signed, pay, enter):
    pay(contract := signed(), 7000, id="1041")
    enter(contract, "claim", practice="yard", amount_usd=7000)
    assert "ATCP 50.34(3)" in refusal(enter(contract, "reversal", reverses="1041", reason="Mistyped"))


def test_a_contract_passes_through_every_stage(draft, enter, pay, visit, monkeypatch):
    contract, money = draft(), {"practice": "yard", "amount_usd": 7000}
    stages = [Summary.objects.get().stage]
    for act in (
        lambda: enter(contract, "signed"),
        lambda: pay(contract, 7000),
        lambda: enter(contract, "claim", **money),
        lambda: enter(contract, "reimbursement", **money),
    ):
        act()
        stages.append(Summary.objects.get().stage)
    assert stages == ["draft", "open", "to_claim", "claimed", "maintenance"]
    last_day = Summary.objects.get().maintained_until
    assert str(last_day) == "2035-06-02"
    for day, stage, other in ((last_day, "maintenance", "ended"), (last_day + timedelta(1), "ended", "maintenance")):
        monkeypatch.setattr(timezone, "localdate", lambda day=day: day)
        assert "Coulee Farm" in visit("/cost-share/contracts/", stage=stage)
        assert "Coulee Farm" not in visit("/cost-share/contracts/", stage=other)


def test_every_event_has_a_form_that_names_no_key(signed, visit):
    address = signed().get_absolute_url()
    for event_type in EVENTS.keys() - {"hardship_invalidated"}:
        labels = re.findall(r"<(?:label|legend)[^>]*>([^<]+)", visit(f"{address}enter/{event_type}/"))
        assert labels
        assert [label for label in labels if "_" in label] == []


@pytest.mark.parametrize("model", APPEND_ONLY)
@pytest.mark.parametrize("statement", ["UPDATE {} SET by = 'somebody'", "DELETE FROM {}"])
def test_the_database_itself_refuses_to_change_the_ledger(signed, model, statement):
    signed()
    Import.objects.create(files=[], settings={}, contracts=0, events=0, allocations=0)
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        connection.cursor().execute(statement.format(model._meta.db_table))


@pytest.mark.parametrize(
    "damage",
    [
        lambda: PracticeBalance.objects.update(paid=1),
        lambda: PracticeBalance.objects.all().delete(),
        lambda: Summary.objects.update(stage="ended"),
        lambda: Summary.objects.all().delete(),
    ],
)
def test_a_wrong_balance_is_found_and_rebuilt_from_the_events(signed, pay, damage):
    pay(contract := signed(), 7000)
    assert list(caches.problems()) == []
    damage()
    assert list(caches.problems()) == [f"{contract} has stored balances that differ from its events."]
    caches.rebuild()
    assert list(caches.problems()) == []
    assert PracticeBalance.objects.get().paid == 700_000


def test_a_lost_trigger_and_an_unreadable_event_are_found(signed):
    contract = signed()
    connection.cursor().execute("DROP TRIGGER contracts_event_no_delete")
    Event.objects.create(contract=contract, key="odd", type="payment", date="2025-06-02", practice="gone", details={})
    trigger, unreadable = caches.problems()
    assert "contracts_event is no longer append-only" in trigger
    assert unreadable.startswith(f"{contract} cannot be read")
