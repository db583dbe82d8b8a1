"""Beside a job in its worker: passing its progress on to the pages, and stopping it when it is cancelled."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from threading import Event, Thread

from django.db import DatabaseError, connection

from barnsite.office.jobs.models import Job, JobState
from barnsite.office.jobs.run import Run

_GLANCE_SECONDS = 0.4


@contextmanager
def watched(run: Run) -> Iterator[None]:
    over = Event()
    watcher = Thread(target=_watch, args=[run, over], daemon=True)
    watcher.start()
    try:
        yield
    finally:
        over.set()
        watcher.join()


def _watch(run: Run, over: Event) -> None:
    """Ending the process stops even a library in the midst of its work, and SQLite takes back what was not saved."""
    row, told = Job.objects.filter(pk=run.job.pk), run.progress
    with closing(connection):
        while not over.wait(_GLANCE_SECONDS):
            with suppress(DatabaseError):  # on a busy or full disk, the job itself meets the failure and words it
                if row.filter(state__in=[JobState.CANCELLED, JobState.INTERRUPTED]).exists():
                    os._exit(0)
                if (progress := run.progress) != told:
                    row.active().update(progress=progress)
                    told = progress
