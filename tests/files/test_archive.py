import gc
import json
import shutil
import zipfile

import pytest

from barnsite.core.errors import InputError
from barnsite.files.documents import archive
from barnsite.files.documents.loading import load
from tests.support import ROOT

FARM = "format: barnsite-application/1\nname: Zipped\n"


@pytest.fixture
def pack(tmp_path):
    def write(files, method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(path := tmp_path / "Färm 1.ZIP", "w", method) as packed:
            for name, content in files.items():
                packed.writestr(name, content)
        return path

    return write


def refusal(path):
    with pytest.raises(InputError) as caught:
        load(path)
    return str(caught.value)


def test_check_reads_a_folder_that_was_simply_zipped(run, tmp_path):
    plain = ROOT / "examples/hillside/farm.yaml"
    shutil.copytree(plain.parent / "layers", tmp_path / "farm/layers")
    for name in ("farm.yaml", "town.yaml"):
        shutil.copy(plain.with_name(name), tmp_path / "farm")
    zipped = shutil.make_archive(tmp_path / "farm", "zip", tmp_path, "farm")
    first, second = map(json.loads, run("check", zipped, plain, "--format", "json").output.splitlines())
    assert first | {"file": None} == second | {"file": None}


def test_an_application_that_notepad_renamed_is_not_passed_over_for_its_ordinance(pack):
    path = pack({"farm.yaml.txt": FARM, "town.yaml": "format: barnsite-ordinance/1\n"})
    assert load(path).document.name == "Zipped"


def test_an_error_names_the_archive_the_file_and_the_line(pack):
    path = pack({"application.yaml": FARM + "ordinance: law/town.yaml", "law/town.yaml": "\ncopies: many"})
    assert refusal(path).startswith(f"{path}/law/town.yaml:2: ")


def test_the_unpacked_files_go_with_the_document(pack):
    loaded = load(pack({"application.yaml": FARM}))
    folder = loaded.folder.path
    assert folder.is_dir()
    del loaded
    gc.collect()
    assert not folder.exists()


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"notes.txt": ""}, "holds no application"),
        ({"farm.zip": ""}, 'If it is in "farm.zip", take that file out'),
        ({"a.yaml": FARM, "b.yaml": FARM}, "several applications: a.yaml and b.yaml"),
        ({"application.yaml": FARM, "../up.txt": ""}, "outside"),
        ({"application.yaml": FARM, "a\\..\\..\\up.txt": ""}, "outside"),
        ({"application.yaml": FARM, "/up.txt": ""}, "outside"),
        ({"application.yaml": FARM, "C:up.txt": ""}, "outside"),
        ({"application.yaml": FARM + "ordinance: ../town.yaml"}, "outside"),
        ({"application.yaml": FARM, "a": "", "a/b": ""}, "cannot be unpacked"),
    ],
)
def test_an_unfit_archive_is_refused(pack, files, complaint):
    assert complaint in refusal(pack(files))


def test_an_archive_that_unpacks_to_far_more_than_its_size_is_refused(pack):
    assert "larger than its limit of 50 MB" in refusal(pack({"application.yaml": FARM, "zeros": bytes(50_000_000)}))


def test_the_limit_on_files(pack, monkeypatch):
    monkeypatch.setattr(archive, "MEMBERS", 2)
    assert load(pack({"application.yaml": FARM, "a": ""})).document.name == "Zipped"
    assert "more than the limit" in refusal(pack({"application.yaml": FARM, "a": "", "b": ""}))


def test_unusual_compression_is_refused(pack):
    assert "ordinary compression" in refusal(pack({"application.yaml": FARM}, zipfile.ZIP_BZIP2))


def test_a_damaged_or_missing_archive_is_refused(pack):
    path = pack({"application.yaml": FARM})
    path.write_bytes(path.read_bytes()[:-30])
    assert "damaged" in refusal(path)
    assert "no such file" in refusal(path.with_name("missing.zip")).lower()
