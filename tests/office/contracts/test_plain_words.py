"""No cost-share page, refusal or exported workbook shows a key, and a refusal links to its cure."""

import re
from io import BytesIO

import pytest
from python_calamine import CalamineWorkbook

from barnsite.office.contracts import demo
from barnsite.office.contracts.models import Contract
from barnsite.office.contracts.records import Record
from barnsite.office.contracts.wording import EVENTS
from tests.costshare.support import CONDITIONS_MET
from tests.office.pages import Page, assert_no_raw_keys, downloaded, text_of, upload

SHEET = """Contract,Landowner,Signed,Practice,Fund,Year,Cost,Date paid,Paid
7,Ash Farm,2025-04-01,cover crop,seg,2025,900,2026-02-02,100
7,Ash Farm,2025-04-01,manure storage,bond,2025,90000,2025-08-01,100
"""


def import_(client, text, **answers):
    return client.post("/cost-share/import/", {"files": upload("county.csv", text.encode()), **answers})


def walk(client, contract):
    """A heading that is only a practice's short name stands as the county gave it."""
    names = "|".join(practice["id"] for practice in Record.of(contract).terms["practices"])
    for page in ("", "terms/", "papers/", "hardship/"):
        html = client.get(contract.get_absolute_url() + page).content.decode()
        assert_no_raw_keys(re.sub(rf'(?<=[>"]) ?({names})(?=[<"])', "", html))


def test_the_pages_of_the_demo(client):
    demo.fill()
    for page in ("", "contracts/", "estimate/", "funds/", "rates/", "import/"):
        assert_no_raw_keys(client.get(f"/cost-share/{page}"))
    for contract in Contract.objects.all():
        walk(client, contract)


def test_a_draft_with_every_question_open_and_one_with_bad_answers(client, draft):
    blocks = {"crep": {}, "easement": {}, "landowner_work": {}, "other_funding": [{"source": "dnr_runoff"}]}
    walk(
        client,
        draft(practice={"practice": "other", "maintenance_years": None} | blocks, missing_terms=None, hardship={}),
    )
    walk(client, draft(practice={"variant": "multi_species"}))


@pytest.mark.parametrize("event_type", sorted(EVENTS.keys() - {"hardship_invalidated"}))
def test_each_form_for_an_event_and_what_follows_it(client, signed, enter, event_type):
    contract = signed(100_000, {"id": "barnyard_runoff"} | CONDITIONS_MET)
    assert_no_raw_keys(client.get(f"{contract.get_absolute_url()}enter/{event_type}/"))
    for keys in ({}, {"practice": "barnyard_runoff", "amount_usd": "90000"}, {"practice": "barnyard"}):
        answer = enter(contract, event_type, "2026-03-02", **keys)
        assert_no_raw_keys(client.get(answer.url) if answer.status_code == 302 else answer)


@pytest.mark.parametrize("practice", ["cover_crop", "relocation", "nutrient_management", "harvestable_buffer"])
def test_the_estimators_questions(client, practice):
    page = client.get("/cost-share/estimate/", {"practices.0.practice": practice})
    assert "A little more is needed" in text_of(page)
    assert_no_raw_keys(page)


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("Job,Who\n1,Ash Farm\n", "Choose what each column holds, below."),
        (SHEET.replace("manure storage,bond", "cover crop,seg"), "Cover crop is in this contract twice."),
        (SHEET.replace("90000", "much"), "Eligible cost: "),
        (SHEET.replace("2025-04-01", ""), "Give the date of the signing."),
        (SHEET.replace("cover crop", "cover crap"), "Did you mean cover crop?"),
    ],
)
def test_a_refused_import(client, sheet, words):
    page = import_(client, sheet)
    assert words in text_of(page)
    assert "<b>county.csv" in text_of(page)
    assert_no_raw_keys(page)


def test_an_import_from_its_preview_to_the_exported_workbook(client):
    preview = import_(client, SHEET)
    assert "If DATCP extended the project, enter that in the ledger." in text_of(preview)
    assert_no_raw_keys(preview)
    assert_no_raw_keys(client.get(import_(client, SHEET, **{"import": ""}).url))
    assert_no_raw_keys(client.get("/cost-share/"))
    walk(client, Contract.objects.get())
    workbook = CalamineWorkbook.from_filelike(BytesIO(downloaded(client.get("/cost-share/ledger.xlsx"))))
    rows = (row for name in workbook.sheet_names for row in workbook.get_sheet_by_name(name).to_python())
    assert_no_raw_keys("\n".join(str(cell) for row in rows for cell in row))


def cures(refusal):
    return {link.partition("?")[0].split("/")[-2] for link in Page(text_of(refusal)).links if "then=" in link}


def test_a_refused_payment_links_to_the_events_that_cure_it(signed, pay):
    assert cures(pay(signed(30_000), "21001")) == {"recorded", "change_order"}


def test_what_a_clerk_types_offers_no_cure(signed, pay):
    named = "event of type closed"
    refusal = pay(signed(practice={"id": named}), "7001", practice=named, id="by a change order")
    assert cures(refusal) == {"change_order"}


def test_a_draft_is_offered_no_event_that_only_a_signed_contract_can_have(draft, enter):
    refusal = enter(draft(practice={"grant_usd": "7001"}), "signed")
    assert "Lower it by at least $1.00" in text_of(refusal)
    assert not cures(refusal)


def test_the_headings_that_a_refusal_names_are_read(client):
    contracts = upload("contracts.csv", b"Contract number,Date signed,Practice\n7,2025-04-01,roof\n")
    payments = upload("checks.csv", b"Contract number,Date of a payment,Amount of a payment\n7,2025-08-01,100\n")
    client.post("/cost-share/import/", {"files": [contracts, payments], "import": ""})
    assert Contract.objects.get().summary.paid == 10_000
