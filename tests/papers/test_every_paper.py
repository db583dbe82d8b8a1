"""What holds for every paper: its standard, its stamp, its bytes, and users' text staying text."""

import html
import io
import re
import shutil
import zipfile

import pypdf
import pytest

from barnsite import __version__, fonts
from barnsite.core.messages import in_files, mention
from barnsite.files.disk import Folder
from barnsite.files.documents.loading import load, load_data
from barnsite.reports.mail_merge import sheet_bytes
from barnsite.reports.papers.fingerprint import fingerprint
from barnsite.reports.papers.kinds import KINDS, kinds_for, render
from barnsite.reports.papers.pdf import pdf_bytes
from barnsite.reports.papers.tree import Aside, Column, Paper, Paragraph, Table, Title
from barnsite.reports.papers.word import word_bytes
from barnsite.reports.workbook import SheetColumn, Tab
from tests.office.pages import assert_no_raw_keys
from tests.papers.support import EXAMPLES, application, contract, example, pages, text, word_text
from tests.support import ROOT, TODAY

HOSTILE = 'Müller & Søn #1 *Farm* <b> $x$ _y_ @z \\ `q` #panic("no") // ]'
FULL = {"application": "case/decided", "contract": "county/contracts/2026-014", "ordinance": "case/flawed-ordinance"}
FEW = {
    "application": {
        "herd": {"dairy_cows": 900, "beef_calf": None},
        "ordinance": {"name": "Town of Example"},
        "structures": [
            {"id": kind.split("_")[0], "kind": kind, "status": "new"}
            for kind in ("housing", "waste_storage", "animal_lot", "feed_storage")
        ],
    },
    "contract": {"signed_on": "2026-04-15", "practices": [{"id": "rye", "practice": "cover_crop"}]},
    "ordinance": {"name": "Town of Example", "threshold_au": 300},
}
PAPERS = [(document, kind.name) for kind in KINDS.values() if "pdf" in kind.formats for document in kind.documents]
EDITABLE = [(document, name) for document, name in PAPERS if "docx" in KINDS[name].formats]


def named(document, name):
    if document == "contract":
        return contract(landowner={"name": name})
    if document == "ordinance":
        return load_data({"format": "barnsite-ordinance/1", "name": name}, Folder(ROOT))
    return application(name=name)


@pytest.mark.parametrize(("document", "kind"), PAPERS)
def test_a_pdf_is_tagged_archival_stamped_and_the_same_each_time(document, kind):
    loaded = example(FULL[document])
    content = render(loaded, TODAY, kind)
    reader = pypdf.PdfReader(io.BytesIO(content))
    claims = reader.root_object["/Metadata"].get_data().decode()
    assert "/StructTreeRoot" in reader.root_object
    assert re.findall(r"<(pdfaid:part|pdfaid:conformance|pdfuaid:part)>(\w+)", claims) == [
        ("pdfaid:part", "2"),
        ("pdfaid:conformance", "A"),
        ("pdfuaid:part", "1"),
    ]
    stamp = rf"barnsite {__version__} · law of \w+ \d+, \d+ · as of December 1, 2026 · input {fingerprint(loaded)}"
    assert all(re.search(stamp, page.extract_text()) for page in reader.pages)
    assert render(example(FULL[document]), TODAY, kind) == content


@pytest.mark.parametrize(("document", "kind"), EDITABLE)
def test_a_word_file_is_stamped_and_holds_no_hour(document, kind):
    loaded = example(FULL[document])
    content = render(loaded, TODAY, kind, "docx")
    assert {entry.date_time for entry in zipfile.ZipFile(io.BytesIO(content)).infolist()} == {(1980, 1, 1, 0, 0, 0)}
    assert render(loaded, TODAY, kind, "docx") == content
    assert fingerprint(loaded) in word_text(loaded, kind)


@pytest.mark.parametrize(("document", "kind"), PAPERS)
def test_a_name_prints_as_typed(document, kind):
    assert HOSTILE.replace(" ", "") in text(named(document, HOSTILE), kind).replace(" ", "")
    if (document, kind) in EDITABLE:
        assert HOSTILE in word_text(named(document, HOSTILE), kind)


@pytest.mark.parametrize(("document", "kind"), PAPERS)
def test_a_file_with_no_facts_still_gives_its_paper(document, kind):
    printed = text(load_data({"format": f"barnsite-{document}/1"}, Folder(ROOT)), kind)
    assert printed
    assert not re.search(r"Unknown\(|Need\(|Nil\.|None,", printed)


def every_word_of(loaded, kind):
    yield text(loaded, kind)
    if "docx" in KINDS[kind].formats:
        yield word_text(loaded, kind)


@pytest.mark.parametrize(
    ("document", "kind", "facts"), [(*paper, facts) for paper in PAPERS for facts in ("full", "few", "none")]
)
def test_a_paper_prints_no_raw_key(document, kind, facts):
    if facts == "full":
        loaded = example(FULL[document])
    else:
        loaded = load_data(
            {"format": f"barnsite-{document}/1"} | (FEW[document] if facts == "few" else {}), Folder(ROOT)
        )
    for printed in every_word_of(loaded, kind):
        assert_no_raw_keys(html.escape(printed).replace(". ", ".\n"))


@pytest.mark.parametrize("file", ["dairy/farm", "case/deficient"])
def test_the_review_of_a_mapped_or_a_deficient_farm_prints_no_raw_key(file):
    assert_no_raw_keys(html.escape(text(example(file))).replace(". ", ".\n"))


def test_every_writer_words_a_message_for_people_who_see_no_file():
    message = "Give " + mention("signed_on", "the day of signing") + in_files(" in the file") + "."
    blocks = [Title("A paper"), Paragraph(message), Table([Column("Note")], [[Aside(message)]])]
    paper = Paper("A paper", blocks, "stamp")
    tab = Tab("Notes", [SheetColumn("Note")], [[message]], notes=[message])
    printed = [
        pypdf.PdfReader(io.BytesIO(pdf_bytes(paper, TODAY))).pages[0].extract_text(),
        zipfile.ZipFile(io.BytesIO(word_bytes(paper, TODAY))).read("word/document.xml").decode(),
        zipfile.ZipFile(io.BytesIO(sheet_bytes(tab, "xlsx"))).read("xl/sharedStrings.xml").decode(),
        sheet_bytes(tab, "csv").decode(),
    ]
    assert all("Give the day of signing." in each and "signed_on" not in each for each in printed)


def test_the_font_has_every_glyph_that_is_let_through():
    allowed = [chr(code) for code in range(0x21, 0x2800) if re.fullmatch(f"[{fonts.GLYPHS}]", chr(code))]
    assert "ąʼ" in text(application(name="ąʼ", location=" x".join(allowed)), "notice")


def test_a_character_that_the_font_lacks_is_spelt_out():
    assert "Farm [U+5B57]" in pages(application(name="Farm \u200d字"))[0]
    assert "Farm 字" in word_text(application(name="Farm 字"), "appeal")


def test_each_document_is_offered_its_own_papers():
    offered = {name: [kind.name for kind in kinds_for(example(file).document)] for name, file in FULL.items()}
    assert offered["ordinance"] == ["review"]
    assert offered["contract"] == ["review", "contract", "payments", "reimbursement"]
    assert {"worksheets", "completeness", "notice", "mailing-list", "decision", "appeal"} < set(offered["application"])


@pytest.mark.parametrize(
    ("file", "old", "new", "changes"),
    [
        ("farm.yaml", b"980", b"981", True),
        ("herd.csv", b"240", b"241", True),
        ("town.yaml", b"copies: 4", b"copies: 3", True),
        ("layers/homes.geojson", b"E4520", b"E4521", True),
        ("farm.yaml", b"# An invented", b"# Another", False),
    ],
)
def test_the_fingerprint_follows_the_files_that_a_document_names(tmp_path, file, old, new, changes):
    folder = shutil.copytree(EXAMPLES / "dairy", tmp_path / "dairy")
    content = (folder / file).read_bytes()
    assert old in content
    (folder / file).write_bytes(content.replace(old, new))
    assert (fingerprint(load(folder / "farm.yaml")) != fingerprint(example("dairy/farm"))) is changes


def test_the_fingerprint_takes_in_a_shapefiles_other_parts(tmp_path):
    loaded = load_data({"format": "barnsite-application/1", "site": {"roads": "roads.shp"}}, Folder(tmp_path))
    (tmp_path / "roads.shp").write_bytes(b"shapes")
    (tmp_path / "roads.dbf").write_bytes(b"names")
    before = fingerprint(loaded)
    (tmp_path / "roads.dbf").write_bytes(b"other names")
    assert fingerprint(loaded) != before
