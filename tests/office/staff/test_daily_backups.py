import os
from datetime import UTC, datetime, timedelta
from html import unescape
from pathlib import Path

import pytest

from barnsite.office.staff.safety import backups, daily
from tests.office.pages import Page
from tests.office.staff.offices import sql, stored_file

NOON = datetime(2027, 3, 9, 18, tzinfo=UTC)
CHOOSER = "/office/backup/folder/"


@pytest.fixture
def drive(tmp_path):
    (drive := tmp_path / "USB drive é").mkdir()
    return drive


def made(at, file="b.zip"):
    return daily.MadeBackup(file=Path(file), at=at, last_change=0)


def test_a_chosen_folder_gets_a_backup_at_once_and_the_pages_say_when(client, filled, drive):
    assert "Set up daily backups" in client.get("/cases/").text
    page = client.post(CHOOSER, {"folder": f' "{drive}" '}, follow=True).text
    (archive,) = drive.iterdir()
    assert backups.check(archive, archive).stored_files > 0
    assert daily.recorded(filled).last.file == archive
    assert all(words in page for words in ("The last backup was made on", archive.name, "on the same disk"))
    assert "Last backed up on" in client.get("/cases/").text


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("backups", "whole path"),
        ("{drive}\0", "whole path"),
        ("{drive}/" + "x" * 2000, "whole path"),
        ("{drive}/" + "x" * 500, "There is no folder"),
        ("{drive}/missing", "There is no folder"),
        ("{office}/files", "the office's own folder"),
    ],
    ids=["relative", "null", "endless", "long", "missing", "inside"],
)
def test_a_folder_that_will_not_do_leaves_the_earlier_choice(client, filled, drive, typed, reason):
    daily.choose(filled, drive)
    response = client.post(CHOOSER, {"folder": typed.format(drive=drive, office=filled)})
    assert (response.status_code, reason in unescape(response.text)) == (422, True)
    assert daily.recorded(filled).place == drive


def test_the_chooser_follows_only_its_own_links(client, filled, drive):
    (drive / "Town hall").mkdir()
    assert "Town hall" not in client.get(CHOOSER, {"at": str(drive)}).text
    daily.choose(filled, drive)
    pages = [client.get(CHOOSER + link).text for link in Page(client.get(CHOOSER).text).links if link[0] == "?"]
    assert all(any(f'value="{place}"' in page for page in pages) for place in (drive / "Town hall", drive.parent))


def test_a_failure_shows_on_every_page_until_a_backup_succeeds(client, filled, drive, sign_in):
    daily.choose(filled, drive)
    unplugged = drive.rename(drive.with_name("unplugged"))
    assert "plug that in" in client.post("/office/backup/now/", follow=True).text
    assert not drive.exists()
    sign_in("staff")
    assert "The last backup failed. Tell the office's administrator." in client.get("/cases/").text
    unplugged.rename(drive)
    assert len(daily.back_up(filled).made) == len(list(drive.iterdir())) == 2
    assert "The last backup failed" not in client.get("/cases/").text


@pytest.mark.parametrize(("minutes", "due"), [(1, False), (12 * 60 - 1, False), (12 * 60, True), (-24 * 60, True)])
def test_a_backup_is_due_on_each_new_day_in_wisconsin(minutes, due):
    assert daily.DailyBackups(place=Path(), made=[made(NOON)]).is_due(NOON + timedelta(minutes=minutes)) is due


@pytest.mark.parametrize(("minutes", "due"), [(59, False), (60, True)])
def test_a_failed_backup_is_tried_again_after_an_hour(minutes, due):
    state = daily.DailyBackups(place=Path(), made=[made(NOON)], failure=daily.FailedBackup(at=NOON, reasons=()))
    assert state.is_due(NOON + timedelta(minutes=minutes)) is due


def test_a_running_office_makes_the_backup_that_is_due(filled, drive, monkeypatch):
    def run_a_while():
        with daily.scheduled(filled):
            pass
        return len(list(drive.iterdir()))

    assert run_a_while() == 0
    tomorrow = daily.choose(filled, drive).last.at + timedelta(hours=25)
    assert run_a_while() == 1
    monkeypatch.setattr("django.utils.timezone.now", lambda: tomorrow)
    assert [run_a_while(), run_a_while()] == [2, 2]


def test_closing_makes_a_backup_only_after_a_change(filled, drive):
    daily.choose(filled, drive)
    assert len(daily.back_up_changes(filled).made) == 1
    sql(filled, "INSERT INTO staff_change VALUES (NULL, '2027-01-01', '', 'Added', 'A case', '')")
    assert len(daily.back_up_changes(filled).made) == 2


def test_the_newest_twenty_and_the_last_of_twelve_months_are_kept():
    every_day = [made(NOON - timedelta(days=days)) for days in reversed(range(500))]
    older = sorted(f"{backup.at:%y-%m-%d}" for backup in daily.worth_keeping(every_day) - set(every_day[-20:]))
    assert daily.worth_keeping(every_day) >= set(every_day[-20:])
    assert (len(older), older[0], older[-1]) == (10, "26-04-30", "27-01-31")


def test_only_its_own_backups_are_removed_and_none_while_files_are_damaged(filled, drive, monkeypatch):
    monkeypatch.setattr(daily, "KEPT_BACKUPS", 1)
    (foreign := drive / "barnsite-2020-01-01-000000.zip").touch()
    (unfinished := drive / ".barnsite-2020-01-02-000000.7.partial.zip").touch()
    os.utime(unfinished, (1e9, 1e9))
    daily.choose(filled, drive)
    sound = daily.back_up(filled).last.file
    assert set(drive.iterdir()) == {foreign, sound}
    stored_file(filled, "Invoice.txt").write_bytes(b"rot")
    state = daily.back_up(filled)
    assert set(drive.iterdir()) == {foreign, sound, state.last.file}
    assert "Invoice.txt" in state.failure.reasons[0]


def test_turning_it_off_leaves_the_backups(client, filled, drive):
    daily.choose(filled, drive)
    assert "No daily backups are being made" in client.post("/office/backup/off/", follow=True).text
    assert (daily.recorded(filled).place, len(list(drive.iterdir()))) == (None, 1)
