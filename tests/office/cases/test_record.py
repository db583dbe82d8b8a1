"""The whole record: as an archive, as one PDF, and in another office."""

import io
import json
import re
import zipfile

import pytest
from pypdf import PdfReader, PdfWriter

from barnsite.files.documents.loading import load
from barnsite.office.cases.models import Case
from barnsite.office.cases.revisions import assess_application
from barnsite.reports.maps.drawing import png_of
from barnsite.reports.maps.model import Map
from barnsite.reports.papers.fingerprint import fingerprint
from tests.office.cases.conftest import ADDRESSED, words_of
from tests.office.pages import downloaded, text_of, upload
from tests.support import ROOT


def scan(*, password=None):
    writer, content = PdfWriter(), io.BytesIO()
    for turn in (0, 90):
        writer.add_blank_page(612, 792).rotate(turn)
    if password:
        writer.encrypt(password)
    writer.write(content)
    return content.getvalue()


@pytest.fixture
def whole(new_case, record, issue, post):
    case = new_case(**ADDRESSED)
    record(case, "received", "2026-03-02")
    issue(case, "completeness", "2026-04-01")
    record(case, "comment", "2026-04-20", by="Bo Ray", standards=["odor"], note="It will smell.")
    record(case, "extended", "2026-06-01", until="2026-08-14", note="Borings")
    record(case, "denied", "2026-07-01")
    post(case, "timeline/4/remove/")
    record(case, "approved", "2026-07-01")
    post(case, "attachments/", {"files": [upload("minutes.txt", b"Carried."), upload("form.pdf", scan())]})
    post(case, f"attachments/{case.attachments.first().pk}/remove/")
    return Case.objects.get()


@pytest.fixture
def imported(client):
    return lambda content: client.post("/cases/import/", {"files": [upload("sent.zip", content)]})


def repacked(content, **changes):
    """An archive with the files of these names changed, or left out where a change gives None."""
    again = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(again, "w") as target:
        for name in source.namelist():
            if (kept := changes.get(name, lambda same: same)(source.read(name))) is not None:
                target.writestr(name, kept)
    return again.getvalue()


def fingerprint_of(case):
    return fingerprint(assess_application(case.latest.data).loaded)


def test_the_record_has_all_that_happened_and_no_decision_that_was_a_slip(whole, client):
    with zipfile.ZipFile(io.BytesIO(downloaded(client.get(f"/cases/{whole.pk}/record.zip")))) as archive:
        index = archive.read("index.html").decode()
        assert archive.read("attachments/1 minutes.txt") == b"Carried."
        assert "It is complete" in words_of(archive.read("papers/1 2026-04-01 Letter of completeness.pdf"))
    told = ["It will smell.", "The new last day is August 14, 2026", "It authorizes 700 animal units", "Removed on"]
    told += ["It read: July 1, 2026, Denied."]
    pdf = words_of(downloaded(client.get(f"/cases/{whole.pk}/record.pdf")))
    assert [words for words in told for each in (index, pdf) if words not in each] == []
    assert not any("Denied on" in each for each in (index, pdf))


def test_the_pdf_numbers_every_page_and_its_contents_lead_to_them(whole, post, client):
    odd = {"locked.pdf": scan(password="x"), "torn.pdf": scan()[:200], "torn.png": b"x", "plan.dwg": b"x"}
    odd["photo.PNG"] = png_of(Map("A map", (0, 0, 9, 9), []), 20)
    post(whole, "attachments/", {"files": [upload(*file) for file in odd.items()]})
    reader = PdfReader(io.BytesIO(downloaded(client.get(f"/cases/{whole.pk}/record.pdf"))))
    pages = [" ".join(page.extract_text().split()) for page in reader.pages]
    starts = {item.title: reader.get_destination_page_number(item) for item in reader.outline}
    contents = " ".join(pages[: starts["Events"]])
    assert all(f"Record, page {n} of {len(pages)}" in page for n, page in enumerate(pages, 1))
    assert f"these {len(pages)} pages" in contents
    assert "Carried." in pages[int(re.search(r"minutes\.txt.*?Removed on .*?\. (\d+)", contents)[1]) - 1]
    assert ["cannot be shown" in pages[starts[f"Attachment: {name}"]] for name in odd] == [True] * 4 + [False]


def test_another_office_takes_the_record_in_whole(whole, client, imported, settings, tmp_path):
    def kept(case):
        revisions = list(case.revisions.filter(number__lte=whole.number).values("data", "note", "saved_at"))
        files = [
            list(rows.values("file", *keys))
            for rows, keys in ((case.papers, ["accepted"]), (case.attachments, ["removed_at"]))
        ]
        return revisions, files, case.decisions.last().revision.number, case.frozen, fingerprint_of(case)

    content, expected = downloaded(client.get(f"/cases/{whole.pk}/record.zip")), kept(whole)
    settings.DATA_DIR = tmp_path / "another office"
    assert imported(content).status_code == 302
    received = Case.objects.latest("pk")
    assert kept(received) == expected
    assert (received.latest.data, received.decisions.count()) == (whole.latest.data, 1)
    assert downloaded(client.get(f"/cases/{received.pk}/record.pdf"))


def test_a_record_without_a_manifest_keeps_its_revisions_and_attachments(whole, client, imported, visit):
    imported(repacked(downloaded(client.get(f"/cases/{whole.pk}/record.zip")), **{"record.json": lambda _: None}))
    received = Case.objects.latest("pk")
    assert (received.number, received.frozen) == (whole.number + 1, True)
    assert [each.name for each in received.attachments.all()] == ["minutes.txt", "form.pdf"]
    assert "From the imported record" in visit(f"/cases/{received.pk}/history/")


def test_a_damaged_record_is_refused_whole_by_the_name_of_its_part(whole, client, imported):
    def given(**keys):
        return lambda text: json.dumps(json.loads(text) | keys)

    content = downloaded(client.get(f"/cases/{whole.pk}/record.zip"))
    damage = [
        ("record.json", lambda text: text[:50]),
        ("record.json", given(format="barnsite-record/2")),
        ("attachments/1 minutes.txt", lambda _: None),
        ("revisions/1.json", given(structures=5)),
        ("revisions/1.json", given(herd="herd.csv")),
        ("revisions/1.json", given(site={"roads": {"file": "../../elsewhere.gpkg"}})),
    ]
    for name, change in damage:
        response = imported(repacked(content, **{name: change}))
        assert (response.status_code, Case.objects.count()) == (422, 1), name
        assert name in text_of(response) or "outside this application" in text_of(response)


@pytest.mark.parametrize("name", ["dairy/farm.yaml", "hillside/farm.yaml", "hogs/farm.yaml", "case/decided.yaml"])
@pytest.mark.parametrize("archive", ["application", "record"])
def test_the_file_and_both_offices_have_one_fingerprint(example, client, imported, name, archive):
    case = example(name)
    imported(downloaded(client.get(f"/cases/{case.pk}/{archive}.zip")))
    assert {*map(fingerprint_of, Case.objects.all())} == {fingerprint(load(ROOT / "examples" / name))}
    assert Case.objects.count() == 2


def test_a_case_that_was_typed_and_drawn_keeps_its_fingerprint(new_case, client, imported):
    well = {"type": "Point", "coordinates": [-90.85, 43.0]}
    wells = {"geojson": {"type": "Feature", "properties": {"name": "007", "depth": None, "ok": True}, "geometry": well}}
    case = new_case(certified="yes", herd={"goat": "1,200"}, site={"private_wells": wells}, structures=None)
    imported(downloaded(client.get(f"/cases/{case.pk}/application.zip")))
    assert fingerprint_of(Case.objects.exclude(pk=case.pk).get()) == fingerprint_of(case)


@pytest.mark.parametrize("archive", ["application", "record"])
def test_what_would_not_import_is_not_exported(new_case, client, archive):
    response = client.get(f"/cases/{new_case(herd={'goat': 'lots'}).pk}/{archive}.zip")
    assert (response.status_code, '"lots" is not a number' in text_of(response)) == (422, True)
