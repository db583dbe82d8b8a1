import hashlib
import json
import sqlite3
import threading
import zipfile
from contextlib import closing

import pytest

from barnsite.office import folders
from tests.office.pages import downloaded
from tests.office.staff.offices import LATEST, contents, sql, stored_file


def rewritten(path, change, *, with_checksums=False):
    """The stored backup, after `change` has been at its members."""
    with zipfile.ZipFile(LATEST) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    if with_checksums:
        sha256 = {name: hashlib.sha256(data).hexdigest() for name, data in members.items() if name != "manifest.json"}
        members["manifest.json"] = json.dumps(json.loads(members["manifest.json"]) | {"sha256": sha256})
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def a_file(members):
    return next(name for name in members if name.startswith("files/"))


def dump(folder):
    with closing(sqlite3.connect(folder / folders.DATABASE)) as database:
        return sorted(database.iterdump())


def test_a_restored_backup_is_the_same_office(run, filled, tmp_path):
    archive, copy = tmp_path / "copia de ayer é.zip", tmp_path / "new folder #1 100% é"
    assert run("backup", "--data", filled, "--out", archive).exit_code == 0
    assert run("restore", archive, "--data", copy).exit_code == 0
    assert run("backup", "--data", copy, "--out", tmp_path).exit_code == 0
    assert len(list(tmp_path.glob("barnsite-20*.zip"))) == 1
    assert dump(copy) == dump(filled)
    assert contents(copy / "files") == contents(filled / "files") != {}


def test_a_backup_holds_one_moment_while_others_write(run, filled, tmp_path):
    sql(filled, "PRAGMA journal_mode=WAL", "CREATE TABLE halves (half)")
    begun, done = threading.Event(), threading.Event()

    def write_pairs():
        with closing(sqlite3.connect(filled / folders.DATABASE)) as database:
            while not done.wait(0.001):
                database.executescript("BEGIN; INSERT INTO halves VALUES (1); INSERT INTO halves VALUES (-1); COMMIT")
                begun.set()

    writer = threading.Thread(target=write_pairs)
    writer.start()
    try:
        assert begun.wait(30)
        assert run("backup", "--data", filled, "--out", tmp_path / "live.zip").exit_code == 0
    finally:
        done.set()
        writer.join()
    run("restore", tmp_path / "live.zip", "--data", tmp_path / "copy")
    assert sql(tmp_path / "copy", "SELECT count(*) > 0, sum(half) FROM halves") == [(1, 0)]


def test_a_backup_holds_nothing_that_opens_the_running_office(run, filled, tmp_path):
    sql(filled, "INSERT INTO django_session VALUES ('live-session-key', '', '2999-01-01')")
    (filled / folders.SECRET).write_text("the-secret-key")
    run("backup", "--data", filled, "--out", tmp_path / "b.zip")
    with zipfile.ZipFile(tmp_path / "b.zip") as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
    assert b"live-session-key" not in everything
    assert b"the-secret-key" not in everything


def test_an_administrator_downloads_a_backup(client, run, filled, tmp_path):
    (tmp_path / "b.zip").write_bytes(downloaded(client.post("/office/backup/")))
    assert run("restore", tmp_path / "b.zip", "--data", tmp_path / "copy").exit_code == 0
    assert "A backup of the whole office" in client.get("/office/changes/").text


def test_a_backup_replaces_nothing_but_an_earlier_one(run, filled, tmp_path):
    before = contents(filled)[folders.DATABASE]
    assert "not an earlier backup" in run("backup", "--data", filled, "--out", filled / folders.DATABASE).stderr
    assert contents(filled)[folders.DATABASE] == before
    assert [run("backup", "--data", filled, "--out", tmp_path / "b.zip").exit_code for _ in range(2)] == [0, 0]


def test_a_damaged_office_is_saved_but_not_over_a_sound_backup(run, filled, tmp_path):
    run("backup", "--data", filled, "--out", tmp_path / "sound.zip")
    sound = (tmp_path / "sound.zip").read_bytes()
    stored_file(filled, "Invoice.txt").write_bytes(b"rot")
    assert run("backup", "--data", filled, "--out", tmp_path / "sound.zip").exit_code == 2
    assert (tmp_path / "sound.zip").read_bytes() == sound
    result = run("backup", "--data", filled, "--out", tmp_path / "other.zip")
    assert (result.exit_code, "Invoice.txt" in result.stderr, (tmp_path / "other.zip").exists()) == (1, True, True)


@pytest.mark.parametrize("words", [["backup", "--out", "b.zip"], ["verify"], ["account", "list"]])
def test_a_mistyped_folder_does_not_become_an_office(run, office, words):
    assert "no office in this folder" in run(*words, "--data", office).stderr
    assert not office.exists()


def test_restoring_overwrites_no_office_unasked(run, filled):
    sql(filled, "CREATE TABLE since_the_backup (x)")
    before = contents(filled)
    result = run("restore", LATEST, "--data", filled)
    assert (result.exit_code, "--replace" in result.stderr, contents(filled)) == (2, True, before)
    assert run("restore", LATEST, "--data", filled, "--replace").exit_code == 0
    (aside,) = filled.glob("backups/replaced-*")
    assert contents(aside) == before
    assert sql(filled, "SELECT name FROM sqlite_master WHERE name = 'since_the_backup'") == []


@pytest.mark.parametrize(
    ("change", "with_checksums", "reason"),
    [
        (lambda m: m.pop(a_file(m)), False, "is missing from the backup"),
        (lambda m: m.update({a_file(m): b"other"}), False, "is not what was backed up"),
        (lambda m: m.pop("office.sqlite3"), True, "office.sqlite3 is missing"),
        (lambda m: m.pop("manifest.json"), False, "not a barnsite backup"),
        (lambda m: m.update({"manifest.json": b"[1]"}), False, "not a barnsite backup"),
        (lambda m: m.update({"manifest.json": b'{"format": "barnsite-backup/2"}'}), False, "newer version"),
        (lambda m: m.update({f"files/{'0' * 32}/../../../out": b"x"}), True, "has no place in an office"),
        (lambda m: m.update({"secret.key": b"x"}), True, "has no place in an office"),
        (lambda m: m.update({"office.sqlite3": b"text " * 999}), True, "not the database of a barnsite office"),
        (lambda m: m.update({"office.sqlite3": b""}), True, "is empty"),
        (lambda m: m.update({"office.sqlite3": m["office.sqlite3"][:-8192] + bytes(8192)}), True, "is damaged"),
    ],
)
def test_an_unsound_backup_is_refused_before_anything_changes(run, filled, tmp_path, change, with_checksums, reason):
    before, archive = contents(filled), rewritten(tmp_path / "b.zip", change, with_checksums=with_checksums)
    result = run("restore", archive, "--data", filled, "--replace")
    assert (result.exit_code, contents(filled)) == (2, before)
    assert reason in result.stderr


@pytest.mark.parametrize("spoil", [lambda b: b[: len(b) // 2], lambda b: b[:900] + bytes(50) + b[950:], lambda b: b""])
def test_a_spoilt_file_is_refused(run, office, tmp_path, spoil):
    (tmp_path / "b.zip").write_bytes(spoil(LATEST.read_bytes()))
    assert "damaged or cut short" in run("restore", tmp_path / "b.zip", "--data", office).stderr
    assert not office.exists()
