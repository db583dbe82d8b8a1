"""Declaring a kind of job, starting one, and carrying it out."""

import json
import logging
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256
from typing import Concatenate, TypeAlias

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string
from django_tasks import task

from barnsite import __version__
from barnsite.core.errors import InputError, Problem
from barnsite.office.jobs import tidying, workers
from barnsite.office.jobs.models import Job, JobState
from barnsite.office.jobs.run import Run, StoppedError
from barnsite.office.jobs.watching import watched
from barnsite.office.paths import Data
from barnsite.office.staff.log import acting_as
from barnsite.office.staff.safety.failures import failure_behind

_Work: TypeAlias = Callable[Concatenate[Run, ...], Data]
_NO_MEMORY = "The computer ran out of memory. Close other programs, then try again."
_FAULT = "Something went wrong inside barnsite. Please report it, with the details from the office's log."
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class JobKind:
    work: _Work
    lane: str
    for_staff: bool
    decided_by: Sequence[str]
    kept_days: int

    @property
    def name(self) -> str:
        return f"{self.work.__module__}.{self.work.__name__}"

    def key(self, arguments: Data) -> str:
        deciding = {name: arguments.get(name) for name in self.decided_by} or arguments
        return sha256(json.dumps([__version__, self.name, deciding], sort_keys=True).encode()).hexdigest()

    def start(self, title: str, arguments: Data, *, by: str, back: str, small: bool = False) -> Job:
        """A new job, or the one that is already doing this work. `arguments` are plain data for the function.

        A job that is `small` is over when this returns, and so is every job where no server is running.
        """
        key, at_once = self.key(arguments), small or not settings.JOB_WORKERS
        if same := self._serving(key):
            return same
        with transaction.atomic():
            if same := self._serving(key):
                return same
            Job.objects.filter(key=key).update(needs_telling=False)
            about = {"title": title, "by": by, "back": back, "for_staff": self.for_staff}
            until = timezone.now() + timedelta(self.kept_days)
            job = Job.objects.create(kind=self.name, arguments=arguments, key=key, kept_until=until, **about)
            if not at_once:
                _queued.using(queue_name=self.lane).enqueue(str(job.pk))
                transaction.on_commit(lambda: workers.wake(self.lane))
        tidying.forget_old_jobs()
        if at_once:
            carry_out(job)
        job.refresh_from_db()
        return job

    def _serving(self, key: str) -> Job | None:
        last = Job.objects.filter(key=key).first()
        return last if last and (last.is_active or (self.decided_by and last.is_done)) else None


def job(
    lane: str, *, for_staff: bool = True, decided_by: Sequence[str] = (), kept_days: int = 7
) -> Callable[[_Work], JobKind]:
    """Makes a kind of job of a module's function, which takes a `Run` and plain data, and gives plain data.

    The jobs of one `lane` take turns. One that is `for_staff` is hidden from read-only accounts. If the result is
    `decided_by` certain arguments alone, it serves everybody who later gives the same ones.

    An `InputError` fails a job with its problems. A result's `page` is the address that shows it, or its `message`
    tells what was changed and `onward` is where to see that.
    """
    return lambda work: JobKind(work, lane, for_staff, decided_by, kept_days)


def kind_of(job: Job) -> JobKind | None:
    """None for a job of an earlier version that this one cannot run."""
    with suppress(ImportError):
        if isinstance(kind := import_string(job.kind), JobKind) and kind.key(job.arguments) == job.key:
            return kind
    return None


def carry_out(job: Job, watch: Callable[[Run], AbstractContextManager[object]] = nullcontext) -> None:
    """Do a waiting job here and now. A fault of barnsite's own is recorded, and raised again."""
    row, run = Job.objects.filter(pk=job.pk), Run(job)
    if not row.filter(state=JobState.WAITING).update(state=JobState.RUNNING):
        return
    try:
        kind = kind_of(job)
        assert kind, "a job waits only while the office that took it runs"
        job.folder.mkdir(parents=True)
        with watch(run), acting_as(job.by):
            result = kind.work(run, **job.arguments)
        row.end(JobState.DONE, result=result, progress=run.progress)
    except StoppedError:
        pass
    except InputError as error:
        row.end(JobState.FAILED, error.problems, progress=run.progress)
    except Exception as error:
        row.end(JobState.FAILED, [Problem("", _in_words(error))], progress=run.progress)
        raise


def _in_words(error: Exception) -> str:
    if failure := failure_behind(error):
        return f"{failure.title}. {failure.cure}"
    return _NO_MEMORY if isinstance(error, MemoryError) else _FAULT


@task
def _queued(job_id: str) -> None:
    try:
        carry_out(Job.objects.get(pk=job_id), watched)
    except Exception:
        _log.exception("A job failed.")
        raise
