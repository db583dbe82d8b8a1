"""A worker's process. It starts afresh, as Windows requires, so it imports no model until Django is set up."""

import gc
import os
import signal
import tempfile
import time
from multiprocessing import parent_process
from threading import Thread

import django
from django.core.management import call_command
from django.urls import reverse

_GLANCE_SECONDS, _IDLE_SECONDS = 0.05, 300
"""A worker that has been idle so long ends, which gives its memory back."""
_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000


def work_on(lane: str, scratch: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the office, which then ends its workers
    Thread(target=_end_with_the_office, daemon=True).start()
    tempfile.tempdir = scratch
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    django.setup()
    reverse("jobs:list")  # this loads every view, which a job must not first do while it holds the write lock
    from django_tasks_db.models import DBTaskResult

    waiting, last = DBTaskResult.objects.ready().filter(queue_name=lane), time.monotonic()
    while time.monotonic() - last < _IDLE_SECONDS:
        if waiting.exists():
            call_command("db_worker", queue_name=lane, batch=True, max_tasks=1, startup_delay=False, verbosity=0)
            last = time.monotonic()
        else:
            time.sleep(_GLANCE_SECONDS)


def _end_with_the_office() -> None:
    office = parent_process()
    assert office, "the office started this process"
    office.join()
    os._exit(0)
