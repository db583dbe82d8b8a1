"""Importing a county's spreadsheet."""

import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import IntegrityError, transaction

from barnsite.core.money import Money
from barnsite.costshare.balances import Pot
from barnsite.files.examples import EXAMPLES
from barnsite.office import store
from barnsite.office.contracts import caches, funds, importing
from barnsite.office.contracts.models import Allocation, Contract, Event, Import, Summary, Terms
from barnsite.office.contracts.staging import Staging
from barnsite.office.jobs.run import Progress
from barnsite.office.staff.models import LoggedChange

PAGE = "/cost-share/import/"
CONTRACTS = """\
Contract,Landowner,Practice,Signed,Fund,Cost,Award,Recorded
A-1,Maple Farm,Waterway,3/10/2025,Bond,12000,8400,
A-2,Åsen Dairy,Manure storage closure,4/14/2025,Bond,24000,16800,10/20/2025
A-3,Slope Acres,Diversion,,Bond,9000,,
"""
CHECKS = "Contract,Check,Date,Amount\nA-1,501,6/16/2025,4000\nA-2,,10/6/2025,16800\n"


@pytest.fixture
def upload(client):
    def post(contracts=CONTRACTS, checks=CHECKS, *, encoding="utf-8", confirm=True, **form):
        texts = {"contracts.csv": contracts, "checks.csv": checks}
        files = [SimpleUploadedFile(name, text.encode(encoding)) for name, text in texts.items()]
        page = client.post(PAGE, {"files": files, **form}).content.decode()
        if confirm:
            stored = list(dict.fromkeys(re.findall(r'name="stored" value="([^"]+)"', page)))
            client.post(PAGE, {"stored": stored, "import": "", **form})
        return html.unescape(page)

    return post


def counts():
    return Contract.objects.count(), Event.objects.count(), Import.objects.count()


def test_a_preview_shows_the_flags_and_adds_nothing(upload):
    page = upload(confirm=False)
    assert "Åsen Dairy" in page
    assert "ATCP 50.40(14)" in page
    assert counts() == (0, 0, 0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_past_payment_that_broke_a_rule_is_kept_and_flagged(upload, visit, encoding):
    upload(encoding=encoding)
    late = Summary.objects.get(landowner="Åsen Dairy")
    assert (late.paid, late.flags, late.stage) == (1_680_000, 1, "to_claim")
    page = visit(late.contract.get_absolute_url())
    assert "Flagged" in page
    assert "for the manure storage system closure, by February 15, 2026." in page
    assert "Enter a payment" not in page
    assert Summary.objects.get(landowner="Slope Acres").stage == "draft"
    assert list(caches.problems()) == []


def test_a_sheet_may_name_one_of_the_countys_own_funds(upload, client):
    contracts = CONTRACTS.replace("3/10/2025,Bond", "3/10/2025,ground water")
    upload(contracts)
    assert counts() == (0, 0, 0)
    client.post("/cost-share/funds/terms/", {"funds.0.name": "Groundwater", "funds.0.source": "county"})
    upload(contracts)
    held = funds.totals()[Pot(2025, "Groundwater")]
    assert (held.committed, held.paid) == (Money.floor(8400), Money.floor(4000))
    assert "Nothing new" in upload(contracts)
    assert list(caches.problems()) == []


def test_importing_twice_adds_nothing_even_if_the_file_was_saved_anew(upload):
    upload()
    assert "Nothing new" in upload()
    assert "Nothing new" in upload(CONTRACTS.replace("8400", '"$8,400.00"'), CHECKS.replace("6/16/2025", "2025-06-16"))
    assert counts() == (3, 3, 1)


@pytest.fixture
def meanwhile(monkeypatch):
    """Has something happen once an import has compared every contract, and before it takes the write lock."""

    def arrange(act):
        flush = Staging.flush

        def interrupted(stage):
            monkeypatch.setattr(Staging, "flush", flush)
            act()
            flush(stage)

        monkeypatch.setattr(Staging, "flush", interrupted)

    return arrange


@pytest.mark.parametrize("few", [0, 50])
def test_a_payment_that_is_typed_during_an_import_counts_once(signed, pay, meanwhile, monkeypatch, few):
    contract = signed(number="A-1", practice={"id": "diversion"})
    text = (
        "Contract,Practice,Signed,Award,Date "
        "paid,Paid\nA-1,Diversion,4/1/2025,7000,6/2/2025,7000\nA-2,Roof,4/1/2025,5\n"
    )
    monkeypatch.setattr(importing, "_FEW", few)
    meanwhile(lambda: pay(contract, 7000, practice="diversion"))
    plan = importing.run_import([store.put("contracts.csv", text.encode())], {})
    assert (plan.contracts, plan.events, counts()) == (1, 0, (2, 2, 1))
    assert list(caches.problems()) == []


def test_a_number_that_is_taken_during_an_import_stops_it(draft, meanwhile):
    meanwhile(lambda: draft(number="a-1"))
    plan = importing.try_import([store.put("contracts.csv", CONTRACTS.encode())], {}, "", Progress())
    assert "is in the office already" in plan.problems[0].message
    assert counts() == (1, 0, 0)


def test_importing_again_fills_in_a_fund_and_an_award_that_were_missed(upload):
    upload(CONTRACTS.replace("Fund", "Pot").replace("Award", "LCC figure"))
    assert funds.totals()[Pot(2025, "")].unknown_awards == 2
    assert "Missing facts" in upload()
    assert {pot: held.committed for pot, held in funds.totals().items()} == {Pot(2025, "bond"): Money.floor(25_200)}
    assert counts() == (3, 3, 2)
    assert "The office's is kept" in upload(CONTRACTS.replace("Bond", "SEG"))
    assert list(caches.problems()) == []


@pytest.mark.parametrize("status", ["Complete", "Cancelled"])
def test_a_status_that_changed_since_releases_the_rest_of_the_award(upload, status):
    upload()
    changed = CONTRACTS.replace("Recorded", "Recorded,Status").replace("8400,", f"8400,,{status}")
    upload(changed)
    assert Summary.objects.get(landowner="Maple Farm").committed == 400_000
    assert "Nothing new" in upload(changed)


def test_an_actual_cost_is_ruled_on_even_if_its_payment_is_in_already(upload):
    billed = CONTRACTS.replace("Recorded", "Recorded,Actual Cost").replace("8400,", "8400,,4000")
    assert "on the actual cost of $4,000.00" in upload(billed, confirm=False)
    upload()
    assert "on the actual cost of $4,000.00" in upload(billed)
    assert Summary.objects.get(landowner="Maple Farm").flags


def test_a_check_that_left_the_spreadsheet_is_told_of(upload):
    upload()
    assert "which this spreadsheet lacks" in upload(checks=CHECKS.replace("A-1,501,6/16/2025,4000\n", ""))


def everything():
    tables = (Contract, Terms, Event, Allocation, Summary)
    kept = [
        list(model.objects.values(*(f.attname for f in model._meta.fields if f.name != "version"))) for model in tables
    ]
    return kept, funds.totals()


def undo(client, record):
    return client.post(f"{PAGE}{record.pk}/undo/")


def test_imports_are_undone_whole_and_from_the_last_to_the_first(client, upload, signed):
    signed()
    before_both = everything()
    upload(CONTRACTS.replace("Fund", "Pot"), CHECKS + "\nYear,Fund,Allocation\n2025,SEG,9\n")
    between = everything()
    upload(
        CONTRACTS.replace("Diversion,,", "Diversion,5/1/2025,") + "A-4,Al,Roof,5/1/2025", CHECKS + "A-1,7,7/7/2025,9"
    )
    first, second = Import.objects.all()
    assert Summary.objects.get(landowner="Slope Acres").stage == "open"
    assert undo(client, first).status_code == 409
    assert (undo(client, second).status_code, everything()) == (302, between)
    assert (undo(client, first).status_code, everything()) == (302, before_both)
    assert undo(client, first).status_code == 409
    assert LoggedChange.objects.filter(subject__contains="was undone").count() == 2
    assert list(caches.problems()) == []
    upload()
    assert Contract.objects.count() == 4
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        Event.objects.all().delete()


@pytest.mark.parametrize("is_settled", [False, True])
def test_what_an_import_said_of_a_draft_is_undone_unless_it_was_settled(client, upload, enter, is_settled):
    upload()
    before, draft = everything(), Contract.objects.get(summary__stage="draft")
    upload(CONTRACTS.replace("9000", "8000"))
    assert Contract.objects.get(pk=draft.pk).draft["remarks"]
    if is_settled:
        enter(draft, "difference_settled", note="Ours is right.", remarks_checked=1)
    status = undo(client, Import.objects.last()).status_code
    assert (status, everything() == before) == ((409, False) if is_settled else (302, True))


def test_an_import_that_was_built_on_is_not_undone(client, upload, enter):
    upload()
    enter(Contract.objects.get(number="A-1"), "recorded")
    refusal = undo(client, Import.objects.get())
    assert (refusal.status_code, counts()) == (409, (3, 4, 1))
    assert "1 contract of it (A-1)" in refusal.content.decode()


def test_a_choice_that_was_changed_after_the_preview_is_previewed_before_it_is_imported(client, upload):
    page = upload(confirm=False)
    form = {name: re.findall(f'name="{name}" value="([^"]+)"', page) for name in ("stored", "previewed")}
    changed = {"table.0.sheet": "contracts.csv", "table.0.column.Award": "none", "import": ""}
    assert "you changed a choice" in client.post(PAGE, form | changed).content.decode()
    assert counts() == (0, 0, 0)
    client.post(PAGE, form | {"import": ""})
    assert counts() == (3, 3, 1)


def test_importing_again_adds_only_the_new_rows(upload):
    upload()
    upload(checks=CHECKS + "A-1,502,6/16/2025,4000\n")
    assert counts() == (3, 4, 2)
    assert Summary.objects.get(landowner="Maple Farm").paid == 800_000
    assert list(caches.problems()) == []


def test_one_bad_row_stops_all_and_each_is_named_by_its_cell(upload):
    page = upload(CONTRACTS.replace("9000", "nine"), CHECKS.replace("4000", "four"))
    assert re.findall(r"<b>([^<]+\.csv:\d)", page) in (
        ["checks.csv:2", "contracts.csv:4"],
        ["contracts.csv:4", "checks.csv:2"],
    )
    assert counts() == (0, 0, 0)


@pytest.mark.parametrize(
    ("contracts", "checks", "words"),
    [
        (CONTRACTS.replace("8400", "8000"), CHECKS, "which no change order here gives"),
        (CONTRACTS.replace("Slope", "Other"), CHECKS, "is in the office already"),
        (CONTRACTS, CHECKS.replace("4000", "4100"), "in the ledger with other figures"),
        (CONTRACTS, CHECKS.replace("10/6/", "10/7/"), "no longer in the spreadsheet"),
    ],
)
def test_a_row_that_was_edited_since_is_not_counted_twice(upload, contracts, checks, words):
    upload()
    assert words in upload(contracts, checks)
    assert counts() == (3, 3, 1)


def test_a_payment_that_was_also_typed_in_the_office_counts_once(upload, signed, pay):
    pay(signed(number="A-1", practice={"id": "diversion", "practice": "diversion"}), 7000, practice="diversion")
    row = "Contract,Practice,Signed,Award\nA-1,Diversion,4/1/2025,7000\n"
    assert "Nothing new" in upload(row, "Contract,Date,Amount\nA-1,6/2/2025,7000\n")
    assert "was not added" in upload(row, "Contract,Date,Amount\nA-1,6/3/2025,7000\n", confirm=False)
    assert counts() == (1, 2, 0)


def test_an_import_that_overcommits_a_fund_says_so(upload, bond):
    funds.allocate(bond, Money.floor(25_000))
    assert "2025 bond fund would be overcommitted by $200.00" in upload(confirm=False)


def test_a_countys_own_headings_are_used_and_remembered(upload, visit):
    own = {"column.contract": "Project", "column.signed_on": "LCC signed", "column.grant_usd": "State share"}
    texts = [(EXAMPLES / "county" / "spreadsheet" / name).read_text() for name in ("projects.csv", "checks.csv")]
    assert "Nothing can be imported" in upload(*texts)
    upload(*texts, **own, words="GWW = waterway", county="Vernon")
    assert funds.totals()[Pot(2026, "bond")].paid == Money.floor(8120 + 1050 + 16_800)
    assert 'name="heading.LCC signed" value="signed_on"' in visit(PAGE)


def test_a_new_payment_on_an_imported_contract_is_ruled_on(upload, pay):
    upload()
    contract = Contract.objects.get(number="A-1")
    assert "Refused" in pay(contract, "4400.01", practice="waterway", date="2025-07-01").content.decode()
    assert contract.events.count() == 1


@pytest.mark.parametrize("form", [{}, {"stored": "0123/gone.csv"}, {"stored": "a/b.csv", "words": "GWW"}])
def test_an_import_without_its_files_is_refused(client, form):
    assert "Nothing can be imported" in client.post(PAGE, form | {"import": ""}).content.decode()


def test_a_preview_says_when_the_awards_were_not_read(upload):
    theirs = CONTRACTS.replace("Award", "LCC figure")
    assert "An award is missing from 2 signed practices" in upload(theirs, confirm=False)
    assert "An award is missing" not in upload(theirs, confirm=False, **{"column.grant_usd": "LCC figure"})


def test_a_preview_names_a_payment_that_needs_a_hardship(upload):
    contracts = (
        "Contract,Landowner,Practice,Signed,Fund,Cost,Award,Date paid,Paid,Actual cost,Status\n"
        "A-1,Dale Kroll,Waterway,4/1/2025,Bond,18000,12600,9/2/2025,12600,15000,Complete\n"
    )
    page = upload(contracts, "Contract,Date paid,Amount\n", confirm=False)
    assert "more than the ordinary $10,500.00 on the actual cost of $15,000.00" in page
