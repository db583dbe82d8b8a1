"""Restoring from the office's own pages."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from barnsite.office import folders, running
from barnsite.office.staff.views import signed_paths
from tests.browser.harness import running_office
from tests.office.staff.offices import LATEST, PASSWORD, STORED, contents, sql
from tests.office.visitor import Visitor


def test_a_running_office_takes_the_first_release_s_backup_and_comes_back(office, command):
    with running_office(office) as address, Visitor(address) as clerk, ThreadPoolExecutor() as clicks:
        question = clerk.offer_backup(STORED[0])
        assert re.search(r'Accounts</th><td class="num">3</td><td class="num">0<', question.text)
        assert sql(office, "SELECT count(*) FROM cases_case") == [(0,)]

        answers = list(clicks.map(clerk.submit, [question] * 2))
        assert {answer.status_code for answer in answers} <= {200, 403}
        assert any("is restored" in answer.text for answer in answers)
        assert len(list(office.glob("backups/before-restoring-*"))) == 1
        clerk.sign_in("Sample Administrator", PASSWORD)
        assert clerk.get("/cases/1/").status_code == 200
        assert "restored from the backup of" in clerk.get("/office/changes/").text
        assert "The office is sound" in command("verify", "--data", office).stdout

        questions = map(clerk.get, clerk.listed_backups())
        assert "is restored" in clerk.submit(next(each for each in questions if "before-restoring" in each.text)).text
        assert clerk.get("/cases/1/").status_code == 404


def test_a_file_that_is_no_backup_is_not_kept(client, filled):
    response = client.post("/office/backup/upload/", {"file": SimpleUploadedFile("Minutes.zip", b"minutes")})
    assert (response.status_code, "Minutes.zip: This is not a barnsite backup" in response.text) == (422, True)
    assert list(filled.glob("backups/*")) == []


def test_only_a_backup_that_the_office_offered_is_restored(client, filled):
    before = contents(filled)
    assert client.post(f"/office/backup/restore/?at={LATEST}").url == "/office/backup/"
    assert "no such file" in client.post("/office/backup/restore/" + signed_paths.query(filled / "gone.zip")).text
    assert contents(filled) == before


def test_an_office_on_a_network_takes_no_backup_without_accounts(client, sign_in, run, filled, tmp_path, settings):
    sql(filled, "DELETE FROM staff_account")
    run("backup", "--data", filled, "--out", tmp_path / "b.zip")
    sign_in("administrator")
    settings.PUBLIC_URL = "https://barnsite.example"
    assert (
        "nobody could sign in" in client.post("/office/backup/restore/" + signed_paths.query(tmp_path / "b.zip")).text
    )


def test_a_file_in_use_leaves_the_office_as_it_was(run, filled, monkeypatch):
    def rename(source, target, really=Path.rename):
        if source == filled / folders.FILES:
            raise PermissionError(13, "Access is denied")
        return really(source, target)

    before = contents(filled)
    monkeypatch.setattr(Path, "rename", rename)
    assert "Close any other program" in run("restore", LATEST, "--data", filled, "--replace").stderr
    assert contents(filled) == before


def test_a_standstill_waits_for_other_requests_and_gives_up_in_the_end(monkeypatch):
    begun, may_end = Event(), Event()

    def alone(request):
        with running.standstill():
            return "alone"

    with ThreadPoolExecutor() as pool:
        slow = pool.submit(running.doorway(lambda request: begun.set() or may_end.wait(60)), None)
        assert begun.wait(60)
        with monkeypatch.context() as impatient, pytest.raises(running.StillBusyError):
            impatient.setattr(running, "_PATIENCE_SECONDS", 0)
            running.doorway(alone)(None)
        both = [pool.submit(running.doorway(alone), None) for _ in range(2)]
        may_end.set()
        assert [each.result() for each in (slow, *both)] == [True, "alone", "alone"]
