"""Which databases are opened, and how."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from barnsite.office import folders
from tests.office.staff.offices import STORED, contents, sql
from tests.support import ROOT

LATER_MIGRATION = "INSERT INTO django_migrations (app, name, applied) VALUES ('cases', '9999_later', '2999-01-01')"
COMMANDS = [
    ["serve", "--port", 0],
    ["verify"],
    ["verify", "--repair"],
    ["backup", "--out", "b.zip"],
    ["account", "list"],
]


def refusals(run, folder):
    before = contents(folder)
    results = [run(*words, "--data", folder) for words in COMMANDS]
    assert {result.exit_code for result in results} == {2}
    assert contents(folder) == before
    return {result.stderr.partition(f"{folders.DATABASE}: ")[2] for result in results}


@pytest.mark.parametrize("mark", [LATER_MIGRATION, "PRAGMA user_version = 999000000"])
def test_a_newer_database_is_refused_untouched(run, filled, mark):
    sql(filled, "PRAGMA journal_mode=WAL", mark)
    (message,) = refusals(run, filled)
    assert "newer version" in message


def test_a_newer_server_that_was_killed_keeps_its_unfolded_log(run, filled, tmp_path):
    with closing(sqlite3.connect(filled / folders.DATABASE)) as running:
        running.executescript(f"PRAGMA journal_mode=WAL; {LATER_MIGRATION}")
        killed = shutil.copytree(filled, tmp_path / "killed", ignore=shutil.ignore_patterns("*-shm"))
    before = contents(killed)
    assert "newer version" in run("serve", "--port", 0, "--data", killed).stderr
    assert contents(killed).items() >= before.items()


@pytest.mark.parametrize(
    "make",
    [
        lambda folder: sql(folder, "CREATE TABLE recipes (name)"),
        lambda folder: sql(folder, "CREATE TABLE django_migrations (app, name)"),
        lambda folder: (folder / folders.DATABASE).write_text("Somebody's notes. " * 50),
    ],
)
def test_a_foreign_database_is_refused_untouched(run, office, make):
    office.mkdir()
    make(office)
    (message,) = refusals(run, office)
    assert "not the database of a barnsite office" in message


def test_an_office_whose_database_is_gone_does_not_start_afresh(run, filled):
    (filled / folders.DATABASE).unlink()
    assert "Restore a backup" in run("serve", "--port", 0, "--data", filled).stderr


def test_a_real_office_is_not_taken_for_a_sample(run, filled):
    assert "not a sample office" in run("serve", "--demo", "--port", 0, "--data", filled).stderr


def test_a_backup_is_made_before_a_migration(run, command, filled, tmp_path):
    sql(filled, "DROP TABLE django_session", "DELETE FROM django_migrations WHERE app = 'sessions'")
    has_sessions = "SELECT count(*) FROM sqlite_master WHERE name = 'django_session'"
    assert command("verify", "--data", filled).returncode == 0
    assert sql(filled, has_sessions) == [(0,)]
    for _ in range(2):
        assert command("account", "list", "--data", filled).returncode == 0
    (backup,) = filled.glob("backups/*")
    run("restore", backup, "--data", tmp_path / "before")
    assert (sql(tmp_path / "before", has_sessions), sql(filled, has_sessions)) == ([(0,)], [(1,)])


@pytest.mark.parametrize("archive", STORED, ids=lambda path: path.stem)
def test_a_stored_office_opens_whole(run, command, office, archive):
    assert run("restore", archive, "--data", office).exit_code == 0
    reader = [sys.executable, ROOT / "tools/stored_office.py", "read", office]
    found = json.loads(subprocess.run(reader, stdout=subprocess.PIPE, check=True).stdout)
    stored = json.loads(archive.with_suffix(".json").read_text("utf-8"))
    if archive.stem in ("0.1.0", "0.2.0"):
        # They passed work that was certified after the contract's last day, without asking when it was finished.
        stored["contracts"]["2026-007"]["verdict"] = "open"
    if archive.stem == "0.1.0":
        # It passed the closure of a pit without asking for a ground under s. ATCP 50.63.
        stored["contracts"]["2026-005"]["verdict"] = "open"
        # It passed an application while the town's finding that it was incomplete stood.
        stored["cases"]["Cedar Hollow Beef"]["verdicts"] = "meets meets open meets meets meets meets meets"
    assert {key: found[key] for key in stored} == stored  # a later version has more to tell
    assert "The office is sound" in command("verify", "--data", office).stdout
    assert all(any(case[trait] for case in found["cases"].values()) for trait in ("mapped", "frozen", "attachments"))
    (corrected,) = (each for each in found["contracts"].values() if "reversal" in each["events"])
    assert corrected["paid_cents"] == 1_420_000 * 70 // 100
