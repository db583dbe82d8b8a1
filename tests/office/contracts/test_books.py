"""Books as they are really kept, through the office's pages."""

import html
import io
import re

import pypdf
import pytest

from barnsite.office.contracts import caches
from barnsite.office.contracts.models import Contract, PracticeBalance
from barnsite.office.contracts.records import Record
from tests.office.pages import downloaded, text_of, upload

USUAL = {"other_funding": "none", "barred_costs": "none", "fund": "bond", "grant_year": "2025"}
TWO = [
    USUAL | {"id": "yard", "practice": "diversion", "eligible_cost_usd": "10000", "nr151_code": "08"},
    USUAL | {"id": "gully", "practice": "waterway", "eligible_cost_usd": "4000"},
]


def entered(response):
    return response.status_code == 302


def link(response, words):
    return html.unescape(re.search(rf'href="([^"]+)">{words}', response.text)[1])


def words_in(pdf):
    return " ".join(" ".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(pdf)).pages).split())


@pytest.fixture
def page(client):
    return lambda contract, more="": text_of(client.get(contract.get_absolute_url() + more))


@pytest.fixture
def both_paid(signed, pay):
    contract = signed(practices=TWO, recipient="Tenant Hay", watershed="BL01", parcels=["004-1"])
    assert entered(pay(contract, 7000, check="1042"))
    assert entered(pay(contract, 2800, check="1042", practice="gully"))
    return contract


def test_ach_repeats_and_a_reversed_check_keeps_its_number(signed, pay, enter, client):
    contract, part = signed(), {"final": "no", "independent_benefit": "yes"}
    assert all(entered(pay(contract, dollars, check="ACH", **part)) for dollars in (100, 200))
    assert entered(pay(contract, 670, check="1042"))
    assert entered(enter(contract, "reversal", reverses="payment-3", reason="A zero was dropped"))
    assert entered(pay(contract, 6700, check="1042"))
    assert PracticeBalance.objects.get().paid == 700_000
    assert "Coulee Farm" in text_of(client.get("/cost-share/contracts/", {"q": "1042"}))


def test_one_claim_covers_both_payments_and_reprints_unchanged(both_paid, enter, client):
    form = client.get(f"{both_paid.get_absolute_url()}enter/claim/").text
    assert re.findall(r'name="line-\d" value="([^"]*)"', form) == ["7,000.00", "2,800.00"]
    assert entered(enter(both_paid, "claim", "2025-07-01", form={"line-1": "7,000.00", "line-2": "2,800.00"}))
    claim = both_paid.events.get(type="claim")
    assert (claim.cents, claim.details["covers"]) == (980_000, ["payment-1", "payment-2"])
    address = link(client.get(both_paid.get_absolute_url()), "Reimbursement request")
    sent = downloaded(client.get(address))
    assert all(part in words_in(sent) for part in ("$9,800.00 requested", "1042", "Tenant Hay", "BL01", "004-1"))

    assert entered(enter(both_paid, "reimbursement", "2025-08-01", form={"line-1": "7000", "line-2": "2800"}))
    assert entered(enter(both_paid, "repayment", "2025-06-20", practice="gully", amount_usd="0")) is False
    assert entered(enter(both_paid, "repayment", "2025-09-01", practice="gully", amount_usd=800))
    signing = {"signed_on": "3/1/2025", "reason": "A slip", "base": both_paid.version}
    assert entered(client.post(f"{both_paid.get_absolute_url()}signing/", signing))
    assert downloaded(client.get(address)) == sent


def test_claims_that_were_entered_one_by_one_each_reprint_their_own_sum(both_paid, enter, client):
    for practice, dollars in (("yard", 7000), ("gully", 2800)):
        enter(both_paid, "claim", practice=practice, amount_usd=dollars)
    address = f"{both_paid.get_absolute_url()}papers/reimbursement.pdf"
    papers = (downloaded(client.get(address, {"before": claim.pk})) for claim in both_paid.events.filter(type="claim"))
    assert [re.search(r"(\S+) requested", words_in(paper))[1] for paper in papers] == ["$7,000.00", "$2,800.00"]


@pytest.mark.parametrize(
    ("lines", "told"),
    [({}, "at least one practice"), ({"line-2": "lots"}, "lots"), ({"line-2": "2800.01"}, "Claim $0.01 less")],
)
def test_a_slip_in_a_claim_is_refused(both_paid, enter, lines, told):
    assert told in text_of(enter(both_paid, "claim", form=lines))


def test_a_signing_left_at_a_late_date_is_corrected_with_a_reason(draft, enter, pay, client, page):
    enter(contract := draft(), "signed", "2025-12-01")
    address, base = link(pay(contract, 7000), "Correct the signing"), {"base": contract.version}
    for day, reason in (("4/1/2025", ""), ("4/1/2099", "x"), ("soon", "x"), ("4/1/2009", "x")):
        assert not entered(client.post(address, base | {"signed_on": day, "reason": reason}))
    back = client.post(address, base | {"signed_on": "4/1/2025", "reason": "It was left at today"}, follow=True)
    assert 'value="7000"' in back.text
    assert entered(pay(contract, 7000))
    assert "It was left at today" in page(contract)
    late = client.post(address, {"base": contract.version, "signed_on": "6/3/2025", "reason": "x"})
    assert "cannot come after the payment of June 2, 2025" in text_of(late)
    assert list(caches.problems()) == []


def test_a_demand_leads_through_the_repayment_to_what_datcp_is_owed(signed, pay, enter, page, client):
    pay(contract := signed(), 7000)
    money = {"practice": "yard", "amount_usd": 7000}
    for type_ in ("claim", "reimbursement"):
        enter(contract, type_, **money)
    enter(contract, "inspected", "2025-09-01", result="not_maintained", repair_by="10/1/2025")
    assert "Have it cured by October 1, 2025, or demand repayment" in page(contract)
    enter(contract, "repayment_demanded", "2025-10-02")
    assert "The landowner still owes $7,000.00" in page(contract)
    assert "All is paid" not in page(contract)
    enter(contract, "repayment", "2025-11-01", **money)
    assert "The county owes DATCP $7,000.00" in page(contract)
    assert "The county owes DATCP" in text_of(client.get("/cost-share/"))
    assert PracticeBalance.objects.get().to_claim == 0
    assert entered(enter(contract, "returned", "2025-12-01", **money))
    assert "Nothing more is due" in page(contract)


def test_a_certification_by_nobody_and_a_payment_of_nothing_are_refused(signed, pay, enter):
    contract = signed()
    assert "must say who made it" in text_of(enter(contract, "certified", practice="yard", certified_by="none"))
    assert "is not a payment" in text_of(pay(contract, "0.00"))
    assert contract.events.count() == 1


def test_a_refusal_gives_its_dates_and_its_cure_does_not_default_to_today(signed, pay, enter, client):
    contract = signed(21_000)
    cure = client.get(link(pay(contract, 14_700), "Enter the recording"))
    assert 'name="events.0.date" value=""' in cure.text
    assert "on or before June 2, 2025" in text_of(cure)
    enter(contract, "recorded", "2025-06-03")
    assert "The recording is dated June 3, 2025, after this payment" in text_of(pay(contract, 14_700))


def test_attaching_a_hardship_paper_saves_the_answers_above_it(draft, client):
    contract = draft()
    answers = {"base": contract.version, "hardship": "yes", "hardship.affidavit": "yes", "attach": ""}
    client.post(f"{contract.get_absolute_url()}hardship/", answers | {"file": upload("oath.txt", b"Sworn")})
    assert Record.latest(contract).terms["hardship"] == {"affidavit": True}
    assert contract.attachments.get().confidential


def test_a_changed_practice_loses_its_old_name(bond, client, page):
    client.post("/cost-share/estimate/contract/", {"practices.0.practice": "barnyard_runoff"})
    contract = Contract.objects.get()
    client.post(f"{contract.get_absolute_url()}terms/", {"base": 1, "practices.0.practice": "waterway"})
    assert Record.latest(contract).terms["practices"][0]["id"] == "waterway"


def test_a_signed_practice_that_is_corrected_is_shown_by_its_new_name(signed, client, page):
    contract = signed(practice={"id": "barnyard runoff"})
    client.post(f"{contract.get_absolute_url()}terms/", {"base": contract.version, "practices.0.practice": "diversion"})
    client.post(f"{contract.get_absolute_url()}terms/correct/", {"base": contract.version + 1, "reason": "A slip"})
    assert "diversion · 2025 bond" in page(contract)
