"""Estimates, drafts, corrections, rates and allocations."""

import pytest

from barnsite.core.money import Money
from barnsite.costshare.balances import Pot
from barnsite.costshare.practices import NAMES
from barnsite.office.contracts import funds
from barnsite.office.contracts.models import Allocation, Contract, PracticeBalance, Rate
from barnsite.office.contracts.records import Record

ESTIMATE = "/cost-share/estimate/"


def of_the_practice(**keys):
    return {f"practices.0.{key}": value for key, value in keys.items()}


YARD = of_the_practice(practice="barnyard_runoff", eligible_cost_usd="$40,000")


@pytest.fixture
def send(client):
    """Posts to one of a contract's pages, from its latest version."""

    def post(contract, page, form):
        contract.refresh_from_db()
        return client.post(contract.get_absolute_url() + page, {"base": contract.version} | form)

    return post


@pytest.fixture
def set_rate(client):
    def post(cost, item=""):
        rate = {"practice": "barnyard_runoff", "item": item, "cost_usd": cost, "per": "square foot"}
        return client.post("/cost-share/rates/", {f"costs.0.{key}": value for key, value in rate.items()})

    return post


@pytest.mark.parametrize(
    ("answers", "grant", "landowner"),
    [
        ({}, "$28,000.00", "$12,000.00"),
        ({"hardship": "on"}, "$36,000.00", "$4,000.00"),
        ({"local_government": "on"}, "$20,000.00", "$20,000.00"),
        ({"government": "6,000"}, "$28,000.00", "$6,000.00"),
        (of_the_practice(variant="multi_species", acres="80"), "$28,000.00", "$12,000.00"),
    ],
)
def test_the_estimator_shows_who_pays_what(visit, answers, grant, landowner):
    page = visit(ESTIMATE, **YARD, **answers)
    assert f"may pay up to <b>{grant}</b>" in page
    assert f'The landowner, {landowner}"' in page


def test_a_draft_does_not_take_what_the_estimate_assumed_for_a_fact(client):
    client.post(ESTIMATE + "contract/", {"practices.0.practice": "diversion"})
    draft = Contract.objects.get().draft
    assert "local_government" not in draft.get("landowner", {})
    assert "other_funding" not in draft["practices"][0]


def test_the_estimator_asks_for_what_a_practice_needs(visit):
    asking = {key for key in NAMES if 'name="practices.0.acres"' in visit(ESTIMATE, **of_the_practice(practice=key))}
    assert {"cover_crop", "nutrient_management", "harvestable_buffer"} <= asking
    assert "barnyard_runoff" not in asking


@pytest.mark.parametrize("bad", [{"private": "some"}, {"practices.0.eligible_cost_usd": "some"}])
def test_the_estimator_marks_an_unreadable_answer_and_gives_no_figure(visit, bad):
    page = visit(ESTIMATE, **YARD | bad)
    assert "field-error" in page
    assert "may pay up to" not in page


def test_an_estimate_becomes_one_draft_whose_hardship_is_still_to_be_proved(client):
    for _ in range(2):
        client.post(f"{ESTIMATE}contract/", YARD | {"hardship": "on", "token": "same"})
    terms = Contract.objects.get().draft
    assert terms["hardship"] == {}
    assert terms["practices"][0]["eligible_cost_usd"] == "$40,000"


def test_new_contracts_are_numbered_in_turn_and_show_every_page(client, visit):
    addresses = [client.post("/cost-share/contracts/new/").url.removesuffix("terms/") for _ in range(2)]
    assert [contract.number[-4:] for contract in Contract.objects.order_by("pk")] == ["-001", "-002"]
    for page in ("", "terms/", "papers/", "hardship/", "enter/signed/"):
        assert "New contract" in visit(addresses[0] + page)


def test_a_draft_keeps_an_unreadable_answer_and_cannot_be_signed_with_it(draft, send, enter, visit):
    send(contract := draft(), "terms/", of_the_practice(eligible_cost_usd="a lot"))
    assert 'value="a lot"' in visit(f"{contract.get_absolute_url()}terms/")
    assert "Answers to correct" in visit(contract.get_absolute_url())
    assert "a lot" in enter(contract, "signed").content.decode()
    assert not contract.terms.exists()


def test_a_number_is_used_once(draft, send):
    draft(number="LW-1")
    response = send(second := draft(number="LW-2"), "terms/", {"number": "lw-1", "purpose": "Kept"})
    second.refresh_from_db()
    assert "Another contract has the number" in response.content.decode()
    assert (second.number, second.draft["purpose"]) == ("LW-2", "Kept")


def test_a_save_from_a_stale_page_overwrites_nothing(draft, send):
    send(contract := draft(), "terms/", {"purpose": "Theirs"})
    assert send(contract, "terms/", {"purpose": "Mine", "base": 1}).status_code == 409
    assert Record.latest(contract).terms["purpose"] == "Theirs"


def test_only_a_draft_without_entries_can_be_deleted(draft, signed, enter, send):
    bare, bid, done = draft(), draft(), signed()
    enter(bid, "bids_taken")
    for contract in (bare, bid, done):
        send(contract, "terms/discard/", {})
    assert set(Contract.objects.all()) == {bid, done}


def test_a_correction_counts_once_it_has_a_reason_and_keeps_the_earlier_terms(signed, send, visit):
    send(contract := signed(), "terms/", {"landowner.address": "2 Other Rd"})
    send(contract, "terms/correct/", {"reason": ""})
    assert "2 Other Rd" not in visit(contract.get_absolute_url())
    for _ in range(2):
        send(contract, "terms/correct/", {"reason": "They moved"})
    assert [terms.data["landowner"]["address"] for terms in contract.terms.all()] == ["1 Example Rd", "2 Other Rd"]
    assert "was 1 Example Rd, now 2 Other Rd" in visit(contract.get_absolute_url())


@pytest.mark.parametrize(
    ("form", "words"),
    [
        (of_the_practice(grant_usd="7000.01"), "Only a change order"),
        (of_the_practice(id="lot"), "cannot add, rename or remove"),
        ({"add": "practices"}, "cannot add, rename or remove"),
        (of_the_practice(fund="seg"), "2025 SEG fund, which has no allocation"),
        (of_the_practice(grant_year="soon"), "soon"),
    ],
)
def test_a_correction_moves_no_money_that_it_may_not(signed, send, form, words):
    send(contract := signed(), "terms/", form)
    assert words in send(contract, "terms/correct/", {"reason": "Wrong"}).content.decode()
    assert contract.terms.count() == 1


@pytest.mark.parametrize(("ending", "due"), [("correct", 5600), ("discard", 7000)])
def test_no_money_moves_while_a_correction_is_only_typed(signed, send, enter, pay, visit, ending, due):
    send(contract := signed(), "terms/", of_the_practice(actual_cost_usd="8000"))
    link = f"{contract.get_absolute_url()}terms/#correction"
    assert link in visit(f"{contract.get_absolute_url()}enter/payment/")
    for form in ({}, {"try": ""}):
        page = pay(contract, 7000, form=form).content.decode()
        assert (link in page, "The rules allow this" in page) == (True, False)
    assert link in enter(contract, "change_order", practice="yard", change_usd="-100").content.decode()
    assert enter(contract, "installed", practice="yard").status_code == 302
    send(contract, f"terms/{ending}/", {"reason": "The bills came"})
    assert [pay(contract, dollars).status_code for dollars in (due + 1, due)] == [200, 302]


def test_a_refused_payment_is_not_to_be_recovered(signed, enter, pay):
    enter(contract := signed(), "installed", "2025-07-01", practice="yard", actual_cost_usd="8000")
    page = pay(contract, 7000).content.decode()
    assert ("Pay $1,400.00 less" in page, "Recover" in page, "enter/repayment/" in page) == (True, False, False)


def test_a_correction_can_move_an_award_to_a_fund_with_room(signed, send, bond):
    funds.allocate(seg := Pot(2025, "seg"), Money.floor(7000))
    send(contract := signed(), "terms/", of_the_practice(fund="seg"))
    send(contract, "terms/correct/", {"reason": "Wrong fund"})
    assert funds.left() == {bond: Money.floor(100_000), seg: Money(0)}


def test_a_signed_contract_keeps_its_rate_and_a_draft_follows_the_schedule(signed, draft, set_rate, visit):
    set_rate("$8")
    done, pending = signed(practice={"quantity": "1000"}), draft(practice={"quantity": "1000"})
    set_rate("5")
    assert Rate.objects.get().cents == 500
    assert PracticeBalance.objects.get().committed == 560_000
    assert "$3,500.00" not in visit(done.get_absolute_url())
    assert "$3,500.00" in visit(pending.get_absolute_url())


def test_the_estimator_offers_the_items_of_the_schedule(set_rate, visit):
    set_rate("8", "concrete")
    set_rate("2", "gravel")
    assert '<option value="gravel"' in visit(ESTIMATE, **YARD)
    assert "<b>$1,400.00</b>" in visit(ESTIMATE, **YARD, **of_the_practice(item="gravel", quantity="1000"))


def test_a_bad_rate_is_refused_and_a_good_one_can_be_removed(set_rate, client):
    assert "field-error" in set_rate("dear").content.decode()
    set_rate("8")
    client.post("/cost-share/rates/", {"remove": Rate.objects.get().pk})
    assert not Rate.objects.exists()


def test_a_new_allocation_replaces_the_old_and_a_replayed_form_does_not(client):
    for amount, token in (("60,000", "first"), ("65,000", "second"), ("60,000", "first"), ("much", "third")):
        form = {"allocations.0.year": "2025", "allocations.0.fund": "seg", "allocations.0.amount_usd": amount}
        client.post("/cost-share/funds/", form | {"token": token})
    assert Allocation.objects.count() == 2
    assert funds.allocations() == {Pot(2025, "seg"): Money.floor(65_000)}


def test_a_practice_that_is_corrected_to_another_kind_takes_its_rate(signed, send):
    Rate.objects.create(practice="waterway", item="", cents=400, per="foot")
    send(contract := signed(), "terms/", of_the_practice(practice="waterway"))
    contract.refresh_from_db()
    assert [cost["practice"] for cost in contract.draft["rate_schedule"]["costs"]] == ["waterway"]
