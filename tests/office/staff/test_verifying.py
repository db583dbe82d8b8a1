import errno
import shutil

import pytest
from django.db import connection

from barnsite.office import folders, store
from tests.office.pages import upload
from tests.office.staff.offices import sql, stored_file


def test_every_problem_is_told_at_once(command, filled):
    command("account", "list", "--data", filled)  # an older office is upgraded, which makes its balances anew
    stored_file(filled, "Invoice.txt").write_bytes(b"rot")
    for name in ("Affidavit.txt", "Last year.csv"):
        shutil.rmtree(stored_file(filled, name).parent)
    sql(
        filled,
        "UPDATE cases_case SET number = number + 1 WHERE id = 1",
        "UPDATE contracts_holding SET paid = paid + 1 WHERE contract_id = 1",
        "DROP TRIGGER staff_change_no_delete",
        "DELETE FROM staff_change WHERE id = 2",
    )
    done = command("verify", "--data", filled)
    expected = [
        "Invoice.txt is no longer what was stored",
        "Affidavit.txt is missing",
        "Last year.csv is missing",
        "Case 1,",
        "balances that differ from its events",
        "no longer append-only",
        "The change log lacks 1 line",
        "Found 7 problems",
    ]
    assert done.returncode == 1
    assert [words for words in expected if words not in done.stdout] == []


def test_repair_mends_the_balances(command, filled):
    sql(filled, "UPDATE contracts_holding SET paid = paid + 1")
    assert command("verify", "--repair", "--data", filled).returncode == 0


@pytest.mark.parametrize("spoil", [lambda b: b[:-8192] + bytes(8192), lambda b: b[: len(b) // 2]])
def test_a_damaged_database_is_found_and_not_backed_up(run, filled, tmp_path, spoil):
    path = filled / folders.DATABASE
    path.write_bytes(spoil(path.read_bytes()))
    result = run("verify", "--data", filled)
    assert (result.exit_code, "The database is damaged" in result.stdout) == (1, True)
    assert "The database is damaged" in run("backup", "--data", filled, "--out", tmp_path / "b.zip").stderr
    assert not (tmp_path / "b.zip").exists()


def test_a_full_database_gives_a_clear_page(client, new_case):
    case = new_case()
    with connection.cursor() as cursor:
        (limit,) = cursor.execute("PRAGMA max_page_count").fetchone()
        cursor.execute("PRAGMA max_page_count = 1")  # SQLite keeps the pages that it has, and takes no more
        try:
            files = {"files": upload("plan.pdf", b"plan"), "description": "long " * 400_000}
            response = client.post(f"/cases/{case.pk}/attachments/", files)
        finally:
            connection.connection.execute(f"PRAGMA max_page_count = {limit}")
    assert (response.status_code, "The disk is full" in response.text) == (507, True)


def test_a_full_file_store_gives_a_clear_page(client, new_case, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    case = new_case()
    monkeypatch.setattr("os.fsync", fail)
    response = client.post(f"/cases/{case.pk}/attachments/", {"files": upload("plan.pdf", b"plan")})
    assert (response.status_code, "The disk is full" in response.text) == (507, True)
    assert not case.attachments.exists()
    assert list(store.folder().path.iterdir()) == []
