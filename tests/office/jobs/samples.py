"""Kinds of job for the tests."""

import os
import tempfile
import time

from django.db import transaction

from barnsite.core.errors import InputError, Problem
from barnsite.core.messages import mention
from barnsite.office.cases.revisions import open_case
from barnsite.office.jobs.kinds import job
from barnsite.office.jobs.models import Job, JobState


@job("tests", for_staff=False, decided_by=["word"])
def letters(run, word):
    return run.download("-".join(run.through("Spelling", word, len(word))).encode(), f"{word}.txt")


@job("tests")
def refusing(run):
    raise InputError([Problem("a.csv:2", "Fill in " + mention("signed_on", "the date", "signed_on") + ".", ("a", 0))])


@job("tests")
def breaking(run, errno):
    raise OSError(errno, "broken")


@job("tests")
def saving(run, cancelled):
    """`cancelled` is "before" or "after" it saves, if at all."""
    if cancelled == "before":
        Job.objects.end(JobState.CANCELLED)
    with transaction.atomic():
        open_case({"county": "Vernon"}, note="Opened")
        run.finish(result := {"message": "One case was opened."})
    if cancelled == "after":
        Job.objects.end(JobState.CANCELLED)
    return result


@job("tests")
def endless(run):
    run.step("Counting", 10)
    run.advance(3)
    run.detail("scratch", tempfile.mkdtemp())
    time.sleep(600)


@job("tests")
def dying(run):
    os._exit(9)
