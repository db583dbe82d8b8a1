import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from barnsite import api
from barnsite.office import store
from barnsite.office.cases.models import Case
from barnsite.office.cases.revisions import assess_application
from tests.office.pages import Page, downloaded, text_of, upload
from tests.support import ROOT

EXAMPLES = ["dairy/typed.yaml", "dairy/farm.yaml", "hillside/farm.yaml", "hogs/farm.yaml", "case/decided.yaml"]
HEADER = "format: barnsite-application/1\n"


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def result(review):
    return review.verdict, review.findings, review.figures


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_file_the_office_its_archive_and_another_office_agree(example, client, tmp_path, name):
    expected, case = result(api.check(ROOT / "examples" / name)), example(name)
    assert result(assess_application(case.latest.data).review) == expected

    archive = tmp_path / "sent.zip"
    archive.write_bytes(downloaded(client.get(f"/cases/{case.pk}/application.zip")))
    assert result(api.check(archive)) == expected

    assert client.post("/cases/import/", {"files": [upload("sent.zip", archive.read_bytes())]}).status_code == 302
    received = Case.objects.latest("pk")
    assert (received.latest.data, received.frozen) == (case.latest.data, case.frozen)


def test_checked_law_travels_in_the_archive(new_case, client, tmp_path):
    entry = {"id": "odor_number.DBSC", "value": "5", "by": "Ann", "on": "2026-01-05"}
    content = downloaded(client.get(f"/cases/{new_case(confirmations={'confirmed': [entry]}).pk}/application.zip"))
    client.post("/cases/import/", {"files": [upload("sent.zip", content)]})
    assert Case.objects.latest("pk").latest.data["confirmations"] == {"confirmed": [entry]}


def test_loose_files_are_imported_in_the_forms_own_spelling(client):
    farm = (
        HEADER + "Ordinance: town.yaml\nHERD: herd.csv\nStructures: {ID: b, Kind: Barn, status: proposed}\ncertified: Y"
    )
    files = [upload(name, (ROOT / "examples/dairy" / name).read_bytes()) for name in ("town.yaml", "herd.csv")]
    client.post("/cases/import/", {"files": [*files, upload("farm.yaml", farm.encode("utf-16"))]})
    data = Case.objects.get().latest.data
    assert (data["structures"], data["certified"]) == ([{"id": "b", "kind": "housing", "status": "new"}], True)
    assert (data["ordinance"][0]["name"], data["herd"]["dairy_cow"]) == ("Town of Maple Ridge", "1400")


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("photo.jpg", b"x", "photo.jpg: Choose one .zip"),
        ("broken.zip", b"PK\3\4 and no more", "broken.zip: This is not a zip file"),
        ("town.yaml", b"format: barnsite-ordinance/1", "town.yaml: This is a barnsite ordinance"),
        ("typo.zip", zipped({"application.yaml": HEADER + "nmae: x"}), "typo.zip/application.yaml:2"),
        ("lost.yaml", (HEADER + "ordinance: town.yaml").encode(), "lost.yaml:2: Ordinance: There is no file"),
        ("old.yaml", (HEADER + "filed_on: 1999-01-01").encode(), "old.yaml:2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_upload_is_refused_by_name(client, name, content, complaint):
    response = client.post("/cases/import/", {"files": [upload(name, content)]})
    assert (response.status_code, Case.objects.count()) == (422, 0)
    assert complaint in text_of(response)


@pytest.mark.parametrize("key", ["ordinance: '{}'", "herd: '{}'", "county: Vernon\nsite: {{roads: '{}'}}"])
@pytest.mark.parametrize("packed", [True, False])
def test_an_upload_reads_no_path_outside_itself(client, tmp_path, key, packed):
    (outside := tmp_path / "private.yaml").write_text("name: A secret")
    for path in (outside, "../" * 12 + outside.relative_to(outside.anchor).as_posix()):
        farm = (HEADER + key.format(path)).encode()
        file = upload("a.zip", zipped({"application.yaml": farm})) if packed else upload("a.yaml", farm)
        assert "outside this application's own files" in text_of(client.post("/cases/import/", {"files": [file]}))


def test_the_record_holds_everything_and_is_itself_an_exchange_archive(example, post, client, tmp_path):
    case = example("hillside/farm.yaml")
    post(case, "attachments/", {"files": [upload("minutes.txt", b"Carried.")]})
    post(case, "timeline/", {"events.0.type": "denied", "events.0.date": "2026-06-01"})
    (record := tmp_path / "record.zip").write_bytes(downloaded(client.get(f"/cases/{case.pk}/record.zip")))
    with zipfile.ZipFile(record) as archive:
        archive.extractall(folder := tmp_path / "record")
    assert (folder / "attachments/1 minutes.txt").read_bytes() == b"Carried."
    assert "Denied on June 1, 2026" in (folder / "index.html").read_text(encoding="utf-8")
    assert len(list(folder.rglob("parcels.gpkg"))) == 1
    assert json.loads((folder / "decisions/1/review.json").read_bytes())["verdict"] == "fails"
    for file in (record, folder / "revisions/1.json", folder / "decisions/1/application.yaml"):
        assert api.check(file).verdict == "fails"


@pytest.mark.parametrize("name", ["plan/..", "x" * 120 + ".geojson"], ids=["roundabout", "long"])
def test_an_oddly_named_layer_comes_back_with_nothing_else_of_the_offices(client, name):
    store.put("private.txt", b"another case's")
    wells = json.dumps({"type": "FeatureCollection", "features": []})
    hillside = ROOT / "examples/hillside/layers/structures.geojson"
    structures = [
        {"id": f["properties"]["id"], "kind": "housing"} for f in json.loads(hillside.read_bytes())["features"]
    ]
    site = {"structures": "plan/drawing.geojson", "private_wells": name}
    farm = HEADER + f"county: Vernon\nsite: {json.dumps(site)}\nstructures: {json.dumps(structures)}"
    files = {"application.yaml": farm, "plan/drawing.geojson": hillside.read_bytes(), "x" * 120 + ".geojson": wells}
    assert client.post("/cases/import/", {"files": [upload("a.zip", zipped(files))]}).status_code == 302
    case = Case.objects.get()
    assert case.verdict != "unreadable"
    with zipfile.ZipFile(io.BytesIO(downloaded(client.get(f"/cases/{case.pk}/application.zip")))) as archive:
        assert not [member for member in archive.namelist() if "private" in member]


def test_the_word_none_for_a_whole_block_survives_an_import_and_shows(client, visit):
    client.post("/cases/import/", {"files": [upload("farm.yaml", (HEADER + "plans: None").encode())]})
    case = Case.objects.get()
    assert case.latest.data["plans"] == "none"
    assert Page(visit(f"/cases/{case.pk}/application/plans/")).fields["plans"] == ["none"]


def test_an_unread_column_that_could_matter_is_kept_with_its_field(client):
    files = {
        "farm.yaml": b"format: barnsite-application/1\nnutrients: {spreading_land: fields.csv}\n",
        "fields.csv": b"Field,Acres,Acres not spreadable\nNorth,40,30\n",
    }
    client.post("/cases/import/", {"files": [SimpleUploadedFile(*each) for each in files.items()]})
    (north,) = Case.objects.get().latest.data["nutrients"]["spreading_land"]
    assert [(each["text"], float(each["acres"])) for each in north["remarks"]] == [("Acres not spreadable: 30", 10)]
