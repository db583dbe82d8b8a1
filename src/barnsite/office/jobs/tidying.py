"""Clearing up after jobs: those that the office's last run left unfinished, and those that are old."""

import shutil

from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from barnsite.office.jobs.models import ACTIVE, Job, JobState, results_folder


def after_a_stop() -> None:
    """No job starts again by itself, since the user may no longer want what it would change or contact."""
    Job.objects.end(JobState.INTERRUPTED, needs_telling=True)
    DBTaskResult.objects.all().delete()
    forget_old_jobs()
    kept = {pk.hex for pk in Job.objects.filter(state=JobState.DONE).values_list("pk", flat=True)}
    for folder in results_folder().glob("*"):
        if folder.name not in kept:
            shutil.rmtree(folder, ignore_errors=True)


def forget_old_jobs() -> None:
    for job in Job.objects.filter(kept_until__lt=timezone.now()).exclude(state__in=ACTIVE).only("pk"):
        shutil.rmtree(job.folder, ignore_errors=True)
        job.delete()
