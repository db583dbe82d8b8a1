"""A large import, its undoing and a large export, each as a job."""

import io
import re

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from barnsite.office.contracts.models import Contract, Import
from barnsite.office.contracts.staging import Staging
from barnsite.office.jobs.models import Job, JobState

PAGE = "/cost-share/import/"
SHEET = (
    b"Contract,Landowner,Practice,Signed,Fund,Cost,Award\nA-1,<i>Maple</i> Farm,Waterway,3/10/2025,Bond,12000,8400\n"
)


@pytest.fixture(autouse=True)
def nothing_is_small(monkeypatch):
    monkeypatch.setattr("barnsite.office.contracts.views.imports._QUICK_BYTES", 0)
    for view in ("contracts.views.overview", "imports.views", "year.views.year_end"):
        monkeypatch.setattr(f"barnsite.office.{view}.QUICK_CONTRACTS", 0)


@pytest.fixture
def preview(clerk, queue):
    """The address of a sheet's preview, and the form that imports it."""
    waiting = clerk.post(PAGE, {"files": SimpleUploadedFile("books.csv", SHEET)})["Location"]
    assert "Reading books.csv" in clerk.get(waiting).text
    queue()
    address = clerk.get(waiting)["Location"]
    return address, {"stored": re.findall(r'name="stored" value="([^"]+)"', clerk.get(address).text), "import": ""}


def test_a_preview_is_kept_and_says_when_it_is_out_of_date(preview, clerk, queue, visit):
    address, form = preview
    assert "&lt;i&gt;Maple" in visit(address)
    assert "out of date" not in visit(address)
    (importing,) = {clerk.post(PAGE, form)["Location"] for _double_click in range(2)}
    assert not Contract.objects.exists()
    queue()
    assert "Imported 1 contract" in visit(importing)
    assert "Run it again" not in visit(importing)
    assert "out of date" in visit(address)

    undoing = clerk.post(f"{PAGE}{Import.objects.get().pk}/undo/")["Location"]
    assert Contract.objects.exists()
    queue()
    assert "The import was undone" in visit(undoing)
    assert not Contract.objects.exists()


def test_an_import_that_is_cancelled_at_the_last_moment_adds_nothing(preview, clerk, queue, monkeypatch):
    clerk.post(PAGE, preview[1])
    flush = Staging.flush
    monkeypatch.setattr(Staging, "flush", lambda stage: (Job.objects.end(JobState.CANCELLED), flush(stage)))
    queue()
    assert (Job.objects.first().state, Contract.objects.count(), Import.objects.count()) == ("cancelled", 0, 0)


def test_a_workbook_is_shared_only_while_nothing_changes(signed, clerk, queue):
    signed(number="A-1")
    (first,) = {clerk.get("/cost-share/ledger.xlsx")["Location"] for _ in range(2)}
    signed(9000, number="A-2")
    second = clerk.get("/cost-share/ledger.xlsx")["Location"]
    assert first != second
    queue()
    (handed_over,) = re.findall(r'http-equiv="refresh" content="0; url=([^"]+)"', clerk.get(second).text)
    journal = openpyxl.load_workbook(io.BytesIO(clerk.get(handed_over).getvalue()))["Journal"]
    assert {"A-1", "A-2"} <= {row[0] for row in journal.values}


@pytest.mark.parametrize("address", ["/cost-share/ledger.xlsx", "/year-end/year.xlsx?year=2025"])
def test_a_program_gets_the_workbook_at_its_old_address(signed, client, address):
    signed(number="A-1")
    assert client.get(address).getvalue().startswith(b"PK")
    assert Job.objects.get().is_done
