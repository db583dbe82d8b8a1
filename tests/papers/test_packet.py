"""The packet: what its cover list says of each part, what its plans promise, and how files are bound into it."""

import io
import re
import zipfile

import docx
import pypdf
import pytest
from PIL import Image
from pypdf.generic import DictionaryObject, NameObject, NumberObject

from barnsite.core.errors import InputError
from barnsite.files.disk import Folder
from barnsite.files.documents.loading import load, load_data
from barnsite.reports.packet import attachments
from barnsite.reports.packet.contents import contents_of
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.kinds import render
from barnsite.siting.documents.packet import PARTS, PLAN_ANSWERS
from tests.papers.files import changed, locked, pdf_saying
from tests.papers.support import application, example, text, word_text
from tests.support import FARM, TODAY, merged

PIT = {"id": "pit", "kind": "waste_storage", "status": "new"}
TRAINING = {
    "staff": "2 milkers",
    "presenters": "The herdsman",
    "topics": ["nutrients", "odor", "runoff", "waste_handling", "safety", "incidents"],
    "methods": "meetings",
    "times": "yearly",
    "attendance": "sign_in",
}
NAMED = {"applicant": {"name": "Example Farm LLC"}, "location": "1 Example Rd", "herd": {"dairy_cow": 600}}
UNSAID = {"training": None, "incident_response": None, "odor_management": None}


def entries(loaded):
    return {entry.id: entry for entry in contents_of(Dossier.of(loaded, TODAY))}


def status(part, **given):
    return found.status if (found := entries(application(**given)).get(part)) else None


@pytest.fixture
def with_files(tmp_path):
    """An application that attaches these files, each given as its content and what else is said of it."""

    def loaded(files, **given):
        for name, (content, _) in files.items():
            (tmp_path / name).write_bytes(content)
        listed = [{"file": name, **said} for name, (_, said) in files.items()]
        return load_data(merged(FARM, given | {"packet": {"attachments": listed}}), Folder(tmp_path))

    return loaded


def test_what_an_application_only_says_that_it_holds_is_not_present():
    found = entries(application(certified=True, plans={"training": True, "incident_response": True}))
    assert found["form"].status == "Awaiting a signature"
    assert {found[part].status for part in ("training_plan", "incident_plan", "area_map", "site_map")} == {"Missing"}


@pytest.mark.parametrize(
    ("part", "given", "expected"),
    [
        ("drawings", {"structures": [PIT]}, "Missing"),
        ("drawings", {"structures": [PIT | {"status": "altered"}]}, "Missing"),
        ("drawings", {"structures": [PIT | {"status": None}]}, "Missing"),
        ("drawings", {"structures": [PIT | {"status": "existing"}]}, None),
        ("closure_plan", {"structures": [PIT | {"status": "closing"}]}, "Missing"),
        ("closure_plan", {"structures": [PIT]}, None),
        ("odor_spreadsheet", {"herd": {"dairy_cow": 900}, "odor": {"spreadsheet_score": 600}}, "Missing"),
        ("odor_plan", {"plans": {"odor_management": True}}, "Missing"),
        ("odor_plan", {"plans": {"odor_management": False}}, "Not needed"),
        ("odor_plan", {"plans": UNSAID}, "Not needed"),
        ("checklist", {"herd": {"dairy_cow": 357}, "nutrients": {"spreading_acres": 5000}}, "Not needed"),
        ("checklist", {"herd": {"dairy_cow": 358}, "nutrients": {"spreading_acres": 5000}}, "Missing"),
        ("worksheet_3", {"herd": {"dairy_cow": 357}, "nutrients": {"spreading_acres": 5000}}, "Awaiting a signature"),
        ("figures_1", {"herd": {"dairy_cow": None}}, "Unfinished"),
    ],
)
def test_a_part_is_asked_for_where_the_law_asks_for_it(part, given, expected):
    assert status(part, **given) == expected


def test_a_wpdes_permit_lifts_three_worksheets_and_must_itself_be_there():
    permit = {"same_facility": True, "permitted_au": 5000, "copy_attached": True}
    found = entries(application(facility={"wpdes": permit}, structures=[PIT]))
    lifted = ("worksheet_3", "checklist", "spreading_map", "worksheet_4", "drawings", "worksheet_5")
    assert {found[part].status for part in lifted} == {"Not needed"}
    assert found["wpdes_permit"].status == "Missing"


@pytest.mark.parametrize(
    ("signed", "expected"), [(True, "Present"), (False, "Awaiting a signature"), (None, "Awaiting a signature")]
)
def test_an_attached_form_awaits_its_signature_until_somebody_says_that_it_has_it(with_files, signed, expected):
    assert entries(with_files({"a.pdf": (b"", {"holds": "form", "signed": signed})}))["form"].status == expected


def test_the_cover_is_ready_only_with_every_part(with_files):
    everything = {"a.pdf": (pdf_saying("All of it"), {"holds": list(PARTS), "signed": True})}
    hogs = example("hogs/packet").source.data | {"packet": None}
    assert "Every part is present" in text(with_files(everything, **hogs), "packet")
    everything["a.pdf"][1]["holds"].remove("checklist")
    assert "Not ready to hand in 1 part is missing." in text(with_files(everything, **hogs), "packet")


def test_the_cover_tells_of_a_failure_and_that_the_topics_are_recalled():
    cover = text(example("hogs/farm"), "packet")
    assert "barnsite's review: Fails" in cover
    assert "Waste storage 1 finding fails here. Present" in cover
    assert "the topics of the three plans and what the maps must show are model-recalled" in cover


def test_the_answers_follow_the_form():
    printed = text(example("hogs/packet"), "packet")
    asked = re.findall(r" (\d+)\. [A-Z]", printed[printed.index("1. Legal name") - 1 : printed.index("For question 7")])
    assert list(dict.fromkeys(map(int, asked))) == list(range(1, 17))
    assert "1. Legal name Prairie View Pork LLC" in printed
    assert "8. Total animal units 960 animal units" in printed


def test_the_plans_promise_each_sentence_that_was_chosen_and_no_other():
    loaded = example("hogs/packet")
    document = docx.Document(io.BytesIO(render(loaded, TODAY, "packet", "docx")))
    promised = [paragraph.text for paragraph in document.paragraphs if paragraph.style.name == "List Bullet"]
    answers = loaded.source.data["packet"]
    assert promised == [
        sentence
        for part, plan in PLAN_ANSWERS.items()
        for key, sentences in plan.SENTENCES.items()
        for name, sentence in sentences.items()
        if name in answers[part][key]
    ]
    assert "1,900 ft from the pit" in word_text(loaded, "packet")


@pytest.mark.parametrize(
    ("changes", "expected", "remark"),
    [
        ({}, "Present", "Its topics are model-recalled."),
        ({"presenters": None}, "Unfinished", "1 question is not answered."),
        ({"topics": TRAINING["topics"][:-1]}, "Present", "Nothing is chosen for training on incidents."),
        ({"times": "at_hiring"}, "Present", "Nothing is chosen for training every year."),
        ({"attendance": "none"}, "Present", 'Nothing is chosen for "how attendance is recorded".'),
    ],
)
def test_the_cover_says_what_a_plan_leaves_out(changes, expected, remark):
    plan = entries(application(packet={"training_plan": TRAINING | changes}, **NAMED))["training_plan"]
    assert plan.status == expected
    assert plan.remark.startswith(remark)


@pytest.mark.parametrize(("moisture", "expected"), [(69, "Present"), (70, "Unfinished"), (None, "Present")])
def test_a_promise_of_dry_feed_is_set_against_the_feed_storage(moisture, expected):
    plan = dict.fromkeys(PLAN_ANSWERS["odor_plan"].SENTENCES, "none") | {"feed_leachate": "dry_only"}
    pad = {"id": "pad", "kind": "feed_storage", "moisture_pct": moisture}
    assert status("odor_plan", plans=UNSAID, packet={"odor_plan": plan}, structures=[pad], **NAMED) == expected


def test_a_plan_that_names_no_operator_is_unfinished():
    assert status("training_plan", packet={"training_plan": TRAINING}, **NAMED | {"applicant": None}) == "Unfinished"


def test_the_table_of_setbacks_rounds_no_failing_distance_onto_its_limit():
    pit = PIT | {"under_housing": False, "beside": "none", "distances_ft": {"property_line": "349.97", "road": 400}}
    assert "pit 349.9 ft 400 ft" in text(application(structures=[pit]), "packet")


def test_only_a_finished_plan_counts_in_the_review_and_never_against_a_no():
    def included(plan, said):
        return application(plans={"training": said}, packet={"training_plan": plan}).document.plans.training

    assert included(TRAINING, None) is True
    assert included(TRAINING | {"staff": None}, None).needs[0].key == "plans.training"
    assert included(TRAINING, False) is False
    assert status("training_plan", plans={"training": False}, packet={"training_plan": TRAINING}) == "Missing"


def test_worksheet_2_names_each_neighbor_that_is_left_out_with_the_reason():
    expected = (
        "the manager's house 420 ft The operator owns it. 14 Example Rd 780 ft Its owner has agreed to be left out."
    )
    assert expected in text(example("hogs/packet"), "packet")


def test_a_zip_holds_the_pdf_and_a_word_file_of_each_part_that_people_edit():
    archive = zipfile.ZipFile(io.BytesIO(render(example("hogs/packet"), TODAY, "packet", "zip")))
    assert archive.namelist() == [
        "Application packet.pdf",
        "Answers for the state's form.docx",
        "Employee training plan.docx",
        "Environmental incident response plan.docx",
        "Odor management plan.docx",
    ]


def test_every_page_number_and_bookmark_is_right_around_the_attachments(with_files):
    photo = io.BytesIO()
    Image.new("RGB", (40, 30), "green").save(photo, "PNG")
    turned = changed(pdf_saying("The drawing", paper="us-tabloid"), lambda writer: writer.pages[0].rotate(90))
    files = {
        "photo.png": (photo.getvalue(), {"title": "The yard"}),
        "pit.pdf": (turned, {"holds": "drawings"}),
        "form.pdf": (pdf_saying("The form", "Its back"), {"holds": ["form", "worksheet_5"]}),
        "plan.pdf": (locked(pdf_saying("Our own plan"), password=""), {"holds": "training_plan"}),
    }
    reader = pypdf.PdfReader(io.BytesIO(render(with_files(files), TODAY, "packet")))
    pages = [" ".join(page.extract_text().split()) for page in reader.pages]
    assert all(f"Page {number} of {len(pages)}" in page for number, page in enumerate(pages, 1))
    marks = {m.title: reader.get_destination_page_number(m) for m in reader.outline if not isinstance(m, list)}
    assert list(marks.values()) == sorted(set(marks.values()))
    cover = " ".join(pages[: list(marks.values())[1]])
    listed = [int(n) - 1 for n in re.findall(r"(?:Present|Unfinished|a signature) (\d+)\b", cover)]
    assert list(dict.fromkeys(listed)) == list(marks.values())[1:]
    assert "Our own plan" in pages[marks["Employee training plan"]]
    assert "Figures for worksheet 5" in pages[marks["Figures for worksheet 5: Runoff"]]
    assert marks["The yard"] == len(pages) - 1
    assert sum("The form " in page and "barnsite" not in page for page in pages) == 1
    drawing = reader.pages[marks[PARTS["drawings"]]]
    assert (round(drawing.mediabox.height), drawing.rotation) == (17 * 72, 90)
    assert b"pdfaid" not in reader.root_object["/Metadata"].get_data()


def spoil_its_form(writer):
    writer.root_object[NameObject("/AcroForm")] = DictionaryObject({NameObject("/Fields"): NumberObject(1)})


def test_every_file_that_cannot_be_bound_is_told_at_its_line_and_stops_only_the_packet(tmp_path):
    files = {
        "locked.pdf": (locked(pdf_saying("a")), "locked with a password"),
        "cut.pdf": (pdf_saying("a")[:-200], "damaged"),
        "text.pdf": (b"Dear clerk\n%%EOF", "damaged"),
        "boxes.pdf": (changed(pdf_saying("a"), spoil_its_form), "damaged"),
        "empty.pdf": (b"", "empty"),
        "plan.docx": (b"PK", "Save it as a PDF"),
        "scan.png": (b"\x89PNG\r\n\x1a\n", "damaged"),
        "gone.pdf": (None, "There is no file"),
    }
    for name, (content, _) in files.items():
        if content is not None:
            (tmp_path / name).write_bytes(content)
    lines = ["format: barnsite-application/1", "packet:", "  attachments:", *(f"    - file: {name}" for name in files)]
    (farm := tmp_path / "farm.yaml").write_text("\n".join(lines))
    with pytest.raises(InputError) as refused:
        render(load(farm), TODAY, "packet")
    for line, (problem, (name, (_, said))) in enumerate(zip(refused.value.problems, files.items(), strict=True), 4):
        assert problem.where.endswith(f"farm.yaml:{line}")
        assert problem.reason.startswith(name)
        assert said in problem.reason
    assert render(load(farm), TODAY, "review").startswith(b"%PDF")


@pytest.mark.parametrize("limit", ["FILE_BYTES", "PACKET_BYTES", "PACKET_PAGES"])
def test_attachments_are_taken_up_to_each_limit(with_files, monkeypatch, limit):
    pdf = pdf_saying("a", "b")
    loaded = with_files({"a.pdf": (pdf, {}), "b.pdf": (pdf, {})})
    most = {"FILE_BYTES": len(pdf), "PACKET_BYTES": 2 * len(pdf), "PACKET_PAGES": 4}[limit]
    monkeypatch.setattr(attachments, limit, most)
    assert len(attachments.read_attachments(loaded.document.packet.attachments, loaded.folder)) == 2
    monkeypatch.setattr(attachments, limit, most - 1)
    with pytest.raises(InputError, match="limit of"):
        render(loaded, TODAY, "packet")


def packet_text(**given):
    return text(application(**given), "packet")


def test_worksheet_3_counts_unknown_spreading_land_as_a_blank():
    assert "Spreading land acres" in packet_text(nutrients={"spreading_acres": None})
    assert "Spreading land 900 acres" in packet_text(nutrients={"spreading_acres": 900})


def test_the_setbacks_result_keeps_every_mark_and_repeats_no_row():
    near = {"property_line": 240, "road": 180, "private_well": 300, "community_well": "none"}
    old = {"id": "old barn", "kind": "housing", "status": "existing", "built_on": "1999-01-01"}
    structures = [PIT | {"under_housing": True, "distances_ft": near}, old]
    said = packet_text(ordinance=[{"assume_state_limits": True}], structures=structures, certified=True)
    assert "provisional, assumed" in said
    assert said.count("The old barn may stay where it is") == 1
