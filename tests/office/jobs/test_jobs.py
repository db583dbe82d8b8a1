import errno
import json
import shutil
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from barnsite.core.messages import in_words
from barnsite.office.cases.models import Case
from barnsite.office.jobs import tidying
from barnsite.office.jobs.models import Job
from barnsite.office.staff.models import Account, LoggedChange
from tests.office.jobs import samples
from tests.support import ROOT


def start(kind, by="", **arguments):
    return kind.start("Spelling <b>it</b>", arguments, by=by, back="/cases/")


def state_of(job):
    return Job.objects.get(pk=job.pk).state


def test_a_job_is_followed_to_its_file(queue, visit, client):
    job = start(samples.letters, word="pit")
    page = visit(address := job.get_absolute_url())
    assert all(words in page for words in ("Waiting to start", "Cancel", 'http-equiv="refresh"', "&lt;b&gt;it"))
    assert "In progress" in visit("/cases/")
    assert "HX-Refresh" not in client.get(f"{address}progress/")
    queue()
    assert client.get(f"{address}progress/")["HX-Refresh"] == "true"
    assert "Download pit.txt" in visit(address)
    assert client.get(f"{address}file/").getvalue() == b"p-i-t"
    assert "In progress" not in visit("/cases/")
    assert address in visit("/jobs/")
    assert not LoggedChange.objects.exists()


def test_the_same_work_is_done_once(queue):
    first = start(samples.letters, word="pit")
    assert start(samples.letters, word="pit") == first != start(samples.letters, word="lot")
    assert DBTaskResult.objects.count() == 2
    queue()
    assert start(samples.letters, word="pit") == first


def test_work_that_depends_on_the_records_is_done_anew():
    assert start(samples.saving, cancelled=None) != start(samples.saving, cancelled=None)


def test_a_small_job_does_not_wait(queue):
    assert samples.letters.start("Spelling", {"word": "a"}, by="", back="/", small=True).is_done


def test_a_cancelled_job_is_not_done_and_can_be_run_again(queue, client):
    job = start(samples.saving, cancelled=None)
    assert "was cancelled" in client.post(f"{job.get_absolute_url()}cancel/", follow=True).text
    queue()
    assert not Case.objects.exists()
    for _double_click in range(2):
        client.post(f"{job.get_absolute_url()}again/")
    queue()
    assert Case.objects.count() == 1


@pytest.mark.parametrize(("moment", "state", "cases"), [("before", "cancelled", 0), ("after", "done", 1)])
def test_a_job_is_done_exactly_if_its_work_is_saved(moment, state, cases):
    assert (start(samples.saving, cancelled=moment).state, Case.objects.count()) == (state, cases)


def test_a_late_cancel_says_so_and_the_change_is_logged_under_the_starters_name(client):
    job = start(samples.saving, by="clerk", cancelled=None)
    assert "too late to cancel" in client.post(f"{job.get_absolute_url()}cancel/", follow=True).text
    assert {change.by for change in LoggedChange.objects.all()} == {"clerk"}


def test_a_refusal_keeps_its_place_and_its_references(visit):
    job = start(samples.refusing)
    (problem,) = job.problems
    assert (str(problem), in_words(problem.reason)) == ("a.csv:2: Fill in signed_on.", "Fill in the date.")
    assert problem.path == ("a", 0)
    assert "a.csv:2: Fill in the date." in visit(job.get_absolute_url())


@pytest.mark.parametrize(
    ("number", "words"), [(errno.ENOSPC, "The disk is full"), (errno.EIO, "went wrong inside barnsite")]
)
def test_a_failure_is_put_in_words(visit, number, words):
    with pytest.raises(OSError, match="broken"):
        start(samples.breaking, errno=number)
    assert words in visit(Job.objects.get().get_absolute_url())


@pytest.mark.parametrize(("button", "states"), [("again", ["waiting", "interrupted"]), ("dismiss", ["interrupted"])])
def test_the_next_start_tells_of_an_unfinished_job_until_it_is_answered(queue, visit, client, button, states):
    job = start(samples.letters, word="pit")
    job.folder.mkdir(parents=True)
    tidying.after_a_stop()
    assert (DBTaskResult.objects.count(), job.folder.exists()) == (0, False)
    assert "The office was closed before this was finished" in visit("/cases/")
    client.post(f"{job.get_absolute_url()}{button}/")
    assert "was closed" not in visit("/cases/")
    assert [each.state for each in Job.objects.all()] == states


def test_a_job_of_an_earlier_version_leads_back_to_its_page(queue, client):
    job = start(samples.letters, word="pit")
    tidying.after_a_stop()
    Job.objects.update(kind="barnsite.gone.work")
    assert client.post(f"{job.get_absolute_url()}again/")["Location"] == "/cases/"


def test_a_result_that_a_backup_lacks_is_made_again(visit, client):
    job = start(samples.letters, word="pit")
    shutil.rmtree(job.folder)
    assert "no longer kept" in visit(job.get_absolute_url())
    assert client.get(f"{job.get_absolute_url()}file/").status_code == 409
    assert start(samples.letters, word="pit").is_done


def test_an_old_job_is_forgotten_with_its_files(client):
    old = start(samples.letters, word="old")
    Job.objects.update(kept_until=timezone.now() - timedelta(minutes=1))
    new = start(samples.letters, word="new")
    assert (list(Job.objects.all()), old.folder.exists(), new.folder.exists()) == ([new], False, True)
    assert "no longer kept" in client.get(old.get_absolute_url()).text


def test_a_read_only_account_sees_no_staff_job_and_cancels_only_its_own(queue, client, visit):
    client.force_login(Account.objects.create(username="auditor", role="read-only"))
    hidden = start(samples.saving, by="clerk", cancelled=None)
    theirs, own = start(samples.letters, by="clerk", word="a"), start(samples.letters, by="auditor", word="b")
    assert hidden.get_absolute_url() not in visit("/jobs/")
    assert client.get(hidden.get_absolute_url()).status_code == 404
    assert client.post(f"{hidden.get_absolute_url()}again/").status_code == 404
    assert [client.post(f"{job.get_absolute_url()}cancel/").status_code for job in (theirs, own)] == [403, 302]
    assert [state_of(job) for job in (hidden, theirs, own)] == ["waiting", "waiting", "cancelled"]


def test_the_sign_in_page_tells_of_no_job(queue, visit):
    start(samples.letters, word="pit")
    Account.objects.create(username="clerk", role="staff")
    assert "Spelling" not in visit("/sign-in/")


@pytest.mark.parametrize(
    ("limit", "address"),
    [
        ("jobs.change_log._QUICK_ROWS", "/office/changes.xlsx"),
        ("cases.record_export._QUICK_BYTES", "/cases/{}/record.zip"),
    ],
)
def test_an_export_is_a_job_only_when_it_is_large(new_case, client, monkeypatch, limit, address):
    address = address.format(new_case().pk)
    assert (client.get(address).getvalue()[:2], Job.objects.count()) == (b"PK", 0)
    monkeypatch.setattr(f"barnsite.office.{limit}", -1)
    assert (client.get(address).getvalue()[:2], Job.objects.count()) == (b"PK", 1)


def test_workers_tell_progress_stop_when_cancelled_and_outlast_a_crash(office):
    command = [sys.executable, "-m", "tests.office.jobs.with_workers", office]
    seen = json.loads(subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, timeout=300, check=True).stdout)
    assert seen["states"] == ["cancelled", "failed", "done", "interrupted"]
    assert not Path(seen["progress"].pop("details")["scratch"]).exists()
    assert seen["progress"] == {"step": "Counting", "done": 3, "total": 10}
