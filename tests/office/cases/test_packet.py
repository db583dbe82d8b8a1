import io
import zipfile

import docx
import pytest

from barnsite.files.documents.archive import load_archive
from barnsite.office.cases.exchange import import_application
from barnsite.office.cases.models import Case
from barnsite.office.cases.revisions import open_case
from barnsite.reports.packet import attachments
from tests.office.cases.conftest import words_of
from tests.office.pages import assert_no_raw_keys, downloaded, text_of, upload
from tests.papers.files import locked, pdf_saying

pytestmark = pytest.mark.django_db


@pytest.fixture
def hogs(example):
    return example("hogs/packet.yaml")


def statuses(client, case):
    page = client.get(f"/cases/{case.pk}/packet/")
    assert_no_raw_keys(page)
    return {entry.id: entry.status for entry, _, _ in page.context["rows"]}


def packet_of(client, case):
    return words_of(downloaded(client.get(f"/cases/{case.pk}/papers/packet.pdf")))


def test_a_case_with_no_answers_has_a_cover_list_and_a_packet(client):
    case = open_case({}, note="New")
    assert statuses(client, case)["training_plan"] == "Missing"
    assert "Not ready to hand in" in packet_of(client, case)


def test_an_unreadable_answer_is_named_in_place_of_the_list(client):
    case = open_case({"herd": {"dairy_cow": "many"}}, note="New")
    assert "cannot be written until 1 answer is corrected" in text_of(client.get(f"/cases/{case.pk}/packet/"))
    assert client.get(f"/cases/{case.pk}/packet/answers.docx").status_code == 422


def test_a_sentence_that_is_ticked_is_the_one_that_the_plan_prints(client, post):
    case, promise = open_case({}, note="New"), "Keep the fans and the barns clean of dust."
    assert promise in text_of(client.get(f"/cases/{case.pk}/application/odor-plan/"))
    sent = post(case, "application/odor-plan/", {"packet.odor_plan.dust": ["", "fans"], "next": ""})
    assert sent["Location"] == f"/cases/{case.pk}/packet/"
    assert statuses(client, case)["odor_plan"] == "Unfinished"
    plan = docx.Document(io.BytesIO(downloaded(client.get(f"/cases/{case.pk}/packet/odor_plan.docx"))))
    assert [paragraph.text for paragraph in plan.paragraphs if paragraph.style.name == "List Bullet"] == [promise]
    assert client.get(f"/cases/{case.pk}/packet/training_plan.docx").status_code == 404


def test_a_file_is_bound_in_corrected_and_taken_out(client, post, hogs):
    form = pdf_saying("Signed in ink")
    post(hogs, "packet/", {"file": upload("form.pdf", form), "holds": ["form", "worksheet_5"], "signed": "no"})
    assert statuses(client, hogs)["form"] == "Awaiting a signature"
    post(hogs, "packet/", {"file": upload("form.pdf", form), "holds": ["form", "worksheet_5"], "signed": "yes"})
    assert {statuses(client, hogs)[part] for part in ("form", "worksheet_5")} == {"Present"}
    assert packet_of(client, hogs).count("Signed in ink") == 1
    post(hogs, "packet/files/0/remove/")
    assert "Signed in ink" not in packet_of(client, hogs)
    assert [attachment.name for attachment in hogs.attachments.all()] == ["form.pdf"]


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("plan.docx", b"PK", "Save it as a PDF"),
        ("form.pdf", b"", "The file is empty"),
        ("form.pdf", pdf_saying("Cut")[:-60], "damaged"),
        ("form.pdf", locked(pdf_saying("Secret")), "locked with a password"),
        ("photo.jpg", b"\xff\xd8\xff and no more", "damaged"),
    ],
    ids=["word", "empty", "cut short", "locked", "bad photo"],
)
def test_a_file_that_cannot_be_bound_is_refused_and_the_ticks_stay(post, hogs, name, content, said):
    page = post(hogs, "packet/", {"file": upload(name, content), "holds": ["checklist"]})
    assert page.status_code == 422
    assert said in text_of(page)
    assert 'value="checklist" checked' in text_of(page)
    assert (Case.objects.get(pk=hogs.pk).number, hogs.attachments.count()) == (hogs.number, 0)


def test_the_files_already_bound_count_toward_the_limit(post, hogs, monkeypatch):
    monkeypatch.setattr(attachments, "PACKET_PAGES", 3)
    assert post(hogs, "packet/", {"file": upload("a.pdf", pdf_saying("1", "2"))}).status_code == 302
    assert "limit of 3 pages" in text_of(post(hogs, "packet/", {"file": upload("b.pdf", pdf_saying("3", "4"))}))


def test_bound_files_travel_with_the_application(client, post, hogs, tmp_path):
    post(hogs, "packet/", {"file": upload("pit.pdf", pdf_saying("Section through the pit")), "holds": ["drawings"]})
    (archive := tmp_path / "a.zip").write_bytes(downloaded(client.get(f"/cases/{hogs.pk}/application.zip")))
    assert any(name.endswith("/pit.pdf") for name in zipfile.ZipFile(archive).namelist())
    theirs = import_application(load_archive(archive, "a.zip"), note="Imported")
    assert packet_of(client, theirs) == packet_of(client, hogs)
