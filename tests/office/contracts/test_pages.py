"""The dashboard, the papers, what is kept for staff, and that no page slows as the office grows."""

import io
import re
import zipfile
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from barnsite.costshare.stages import Stage
from barnsite.files.documents.loading import load
from barnsite.office.contracts import caches, demo
from barnsite.office.contracts.models import Attachment, Summary
from barnsite.office.contracts.records import Record
from barnsite.office.staff.routes import ROUTES, STAFF_ONLY
from bench.office_pages import fill, pages

HARDSHIP = {"accountant_certified": True, "affidavit": True}


def downloaded(response):
    assert response.status_code == 200
    return b"".join(response.streaming_content)


def words_in(office_file):
    with zipfile.ZipFile(io.BytesIO(office_file)) as archive:
        return " ".join(archive.read(name).decode() for name in archive.namelist() if name.endswith(".xml"))


def test_an_empty_office_says_how_to_start(visit):
    assert "Enter an allocation" in visit("/cost-share/")
    assert "No contracts yet" in visit("/cost-share/contracts/")


def test_the_dashboard_charts_the_money_and_lists_what_waits(signed, pay, visit):
    signed(30_000, number="LARGE")
    pay(signed(number="PAID"), 7000)
    page = visit("/cost-share/")
    assert "Paid, $7,000.00; Committed, not yet paid, $21,000.00; Remaining, $72,000.00" in page
    queues = [re.findall("LARGE|PAID", part) for part in page.split("<h3>Awaiting")[1:]]
    assert queues == [["LARGE"], ["LARGE"], ["PAID"]]
    for awaits, number in (("recording", "LARGE"), ("certification", "LARGE"), ("claim", "PAID")):
        assert re.findall("LARGE|PAID", visit("/cost-share/contracts/", awaits=awaits)) == [number]


def test_a_contract_is_found_by_its_check_and_a_name_stays_text(signed, pay, visit, client):
    pay(signed(landowner={"name": "=<b>Åsen</b>", "local_government": False}), 7000, id="88123")
    assert "=&lt;b&gt;Åsen" in visit("/cost-share/contracts/", q="åSEN 88123", page="x", year="2025")
    assert "No contract matches" in visit("/cost-share/contracts/", q="100%")
    workbook = words_in(downloaded(client.get("/cost-share/ledger.xlsx?year=2025")))
    assert "88123" in workbook
    assert "<f>=" not in workbook
    assert "=&lt;b&gt;Åsen" in workbook


def test_the_contract_file_is_the_contract(signed, pay, client, tmp_path):
    pay(contract := signed(), 7000)
    (path := tmp_path / "it.yaml").write_bytes(
        downloaded(client.get(f"{contract.get_absolute_url()}papers/contract.yaml"))
    )
    assert load(path).document.model_dump() == Record.of(contract).document.model_dump()


def test_the_request_for_a_claim_can_be_had_again_after_it(signed, pay, enter, client):
    pay(contract := signed(), 7000)
    enter(contract, "claim", practice="yard", amount_usd=7000)
    address = f"{contract.get_absolute_url()}papers/reimbursement.docx"
    assert "claimed on June 2, 2025" in words_in(downloaded(client.get(address)))
    assert "$7,000.00 requested" in words_in(downloaded(client.get(address, {"before": contract.events.last().pk})))


@pytest.mark.parametrize("name", ["contract", "payments", "reimbursement", "review"])
def test_each_paper_is_a_pdf(signed, client, name):
    assert downloaded(client.get(f"{signed().get_absolute_url()}papers/{name}.pdf")).startswith(b"%PDF")


def test_a_file_is_attached_once_and_can_be_removed(draft, client):
    address = f"{draft().get_absolute_url()}attachments/"
    for _ in range(2):
        client.post(address, {"file": SimpleUploadedFile("bid ø.txt", b"$9,000")})
    address += f"{Attachment.objects.get().pk}/"
    assert downloaded(client.get(address)) == b"$9,000"
    client.post(address)
    assert not Attachment.objects.exists()


@pytest.mark.parametrize("withdrawn", [False, True])
def test_a_hardship_is_told_only_on_routes_for_staff(signed, pay, enter, client, visit, withdrawn):
    contract = signed(hardship=HARDSHIP)
    address = contract.get_absolute_url()
    pay(contract, 9000)
    client.post(f"{address}hardship/attachments/", {"file": SimpleUploadedFile("affidavit.txt", b"Sworn")})
    client.post(f"{address}hardship/invalidated/", {"events.0.date": "2025-07-01", "events.0.note": "Affidavit false"})
    if withdrawn:
        client.post(f"{address}hardship/", {"hardship": "none", "base": contract.version})
    assert (contract.terms.count(), contract.events.count()) == (1 + withdrawn, 3)
    assert Summary.objects.get().flags
    assert "affidavit.txt" in visit(f"{address}hardship/")

    public = [visit(page) for page in ("/cost-share/", "/cost-share/contracts/", address, f"{address}papers/")]
    public.append(words_in(downloaded(client.get("/cost-share/ledger.xlsx"))))
    for text in public:
        without_links = re.sub(r'<a href="[^"]*/hardship/">[^<]*</a>', "", text)
        assert re.findall(r"(?i)hardship|affidavit|50\.42\([45]\)", without_links) == []
    assert client.get(f"{address}attachments/{Attachment.objects.get().pk}/").status_code == 404
    for paper in ("review.pdf", "contract.docx", "contract.yaml"):
        response = client.get(f"{address}papers/{paper}", follow=True)
        assert ROUTES[response.resolver_match.view_name] is STAFF_ONLY
        assert downloaded(response)


def test_the_hardship_rate_waits_for_both_papers(draft, client, visit):
    address = f"{draft().get_absolute_url()}hardship/"
    client.post(
        address, {"base": 1, "hardship": "yes", "hardship.accountant_certified": "yes", "hardship.affidavit": "no"}
    )
    assert "$9,000.00" not in visit(address)
    client.post(address, {"base": 2, "hardship": "yes", "hardship.affidavit": "yes"})
    assert "$9,000.00" in visit(address)


def test_no_page_asks_more_of_the_database_as_the_office_grows(visit):
    def query_counts():
        counts = {}
        for name, address in pages(contracts=1, cases=1).items():
            with CaptureQueriesContext(connection) as queries:
                visit(address())
            counts[name] = len(queries)
        return counts

    fill(contracts=8, cases=2)
    small = query_counts()
    fill(contracts=70, cases=9)
    assert query_counts() == small
    assert max(small.values()) <= 17


@pytest.mark.parametrize("today", [date(2027, 1, 2), date(2027, 3, 1), date(2026, 12, 31)])
def test_the_sample_year_passes_the_rules_on_any_day(monkeypatch, visit, today):
    monkeypatch.setattr(timezone, "localdate", lambda *_: today)
    demo.fill()
    assert list(caches.problems()) == []
    assert set(Summary.objects.values_list("stage", flat=True)) == set(Stage) - {Stage.ENDED}
    assert "Overcommitted" not in visit("/cost-share/funds/")
