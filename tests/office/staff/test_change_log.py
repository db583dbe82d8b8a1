import io
import re
from datetime import timedelta

import openpyxl
import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from barnsite.core.money import Money
from barnsite.costshare.balances import Pot
from barnsite.office.contracts import demo, funds
from barnsite.office.staff import log
from barnsite.office.staff.models import LoggedChange
from tests.office.pages import downloaded, upload
from tests.support import ROOT


def lines():
    return [(change.by, change.action, change.subject) for change in LoggedChange.objects.reverse()]


def test_each_change_is_logged_with_who_and_when(client, sign_in, new_case):
    case, start = new_case(), timezone.now()
    sign_in("staff", name="Sam")
    client.post(f"/cases/{case.pk}/attachments/", {"files": upload("plan.pdf", b"plan")})
    client.post(f"/cases/{case.pk}/attachments/{case.attachments.get().pk}/remove/")
    assert lines() == [
        ("", "Added", "Revision 1 of Test farm: Opened"),
        ("Sam", "Added", "Attachment of Test farm: plan.pdf"),
        ("Sam", "Removed", "Attachment of Test farm: plan.pdf"),
    ]
    assert start <= LoggedChange.objects.first().at <= timezone.now()


def test_a_deleted_case_is_one_line(new_case):
    case = new_case()
    number = case.pk
    case.delete()
    assert lines()[1:] == [("", "Removed", f"Case {number}, Test farm")]


def test_the_ledger_is_logged_without_a_word_of_hardship():
    demo.fill()
    subjects = "\n".join(subject for _, _, subject in lines())
    assert "Payment of $9,490" in subjects
    assert "hardship" not in subjects.lower()


def test_a_change_that_is_rolled_back_leaves_no_line():
    with transaction.atomic():
        funds.allocate(Pot(2026, "bond"), Money(100))
        assert len(lines()) == 1
        transaction.set_rollback(True)
    assert lines() == []


def test_only_known_writes_pass_the_log_by():
    """These send no signal. They write copies, an import, which gets a line of its own, or a job's state."""
    office, unheard = ROOT / "src/barnsite/office", re.compile(r"(objects|\))\.update\(|\.bulk_(create|update)\(")
    found = {
        path.relative_to(office).as_posix() for path in office.rglob("*.py") if unheard.search(path.read_text("utf-8"))
    }
    found = {path for path in found if not path.startswith("jobs/")}
    assert found == {"cases/listing.py", "contracts/caches.py", "contracts/importing.py", "imports/undoing.py"}


@pytest.mark.parametrize("alter", [lambda rows: rows.update(by="Somebody else"), lambda rows: rows.delete()])
def test_a_line_cannot_be_altered(alter):
    log.record("Added", "Something")
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        alter(LoggedChange.objects.all())


def test_the_log_is_searched_by_words_and_days(visit):
    log.record("Added", "Fence", by="Sam")
    log.record("Added", "Waterway", by="Pat")
    today = timezone.localdate()

    def found(**query):
        return re.findall(r"<td>(Fence|Waterway)", visit("/office/changes/", **query))

    assert found(q="sam") == ["Fence"]
    assert found(since=today, until=today) == found(since="0001-01-01", until="9999-12-31") == ["Waterway", "Fence"]
    assert found(since=today + timedelta(1)) == found(until=today - timedelta(1)) == found(since="soon") == []


def test_the_workbook_keeps_text_as_text(client):
    log.record("Added", "=1+1", by="Sam")
    sheet = openpyxl.load_workbook(io.BytesIO(downloaded(client.get("/office/changes.xlsx")))).active
    assert [(cell.value, cell.data_type) for cell in sheet[2][2:]] == [("Sam", "s"), ("Added", "s"), ("=1+1", "s")]
