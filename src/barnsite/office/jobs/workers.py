"""The server's side of the queue: a worker's process for each lane that has work, and none for one that has not."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from multiprocessing import get_context
from multiprocessing.process import BaseProcess
from tempfile import TemporaryDirectory
from threading import Event, Lock, Thread

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django_tasks_db.models import DBTaskResult

from barnsite.core.errors import Problem
from barnsite.office import folders
from barnsite.office.jobs.models import Job, JobState
from barnsite.office.jobs.tidying import after_a_stop
from barnsite.office.jobs.worker import work_on

_LOST = Problem("", "The work stopped before it was finished. The computer may have run out of memory or disk space.")
_RETRY_SECONDS = 5


class _Lane(Thread):
    def __init__(self, name: str) -> None:
        super().__init__(name=name, daemon=True)
        self.woken, self._closed, self._lock = Event(), Event(), Lock()
        self._worker: BaseProcess | None = None

    def run(self) -> None:
        with closing(connection):
            while self.woken.wait() and not self._closed.is_set():
                self.woken.clear()
                while not self._closed.is_set() and DBTaskResult.objects.ready().filter(queue_name=self.name).exists():
                    self._clear_up(ended_well=self._work())

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            if self._worker:
                self._worker.kill()
        self.woken.set()
        self.join()

    def _work(self) -> bool:
        """Until the worker ends. It has a scratch folder of its own, since one that is stopped removes nothing."""
        with (
            suppress(OSError),
            TemporaryDirectory(prefix=folders.PARTIAL, dir=settings.DATA_DIR, ignore_cleanup_errors=True) as scratch,
        ):
            worker = get_context("spawn").Process(target=work_on, args=(self.name, scratch), daemon=True)
            with self._lock:
                if self._closed.is_set():
                    return True
                worker.start()
                self._worker = worker
            worker.join()
            return worker.exitcode == 0
        return False

    def _clear_up(self, *, ended_well: bool) -> None:
        """Fails any job that the worker left unfinished. If it died with none, it cannot start, and the next fails."""
        tasks = DBTaskResult.objects.filter(queue_name=self.name)
        while not self._closed.is_set():
            with suppress(DatabaseError), transaction.atomic():
                taken = list(tasks.running()) or ([] if ended_well else list(tasks.ready()[:1]))
                for task in [*taken, *tasks.finished()]:
                    Job.objects.filter(pk=task.args_kwargs["args"][0]).end(JobState.FAILED, [_LOST])
                    task.delete()
                return
            self._closed.wait(_RETRY_SECONDS)


_lanes: dict[str, _Lane] = {}
_lanes_lock, _serving = Lock(), Event()


def wake(lane: str) -> None:
    """See that a lane's waiting jobs are done."""
    with _lanes_lock:
        if _serving.is_set():
            if lane not in _lanes:
                _lanes[lane] = _Lane(lane)
                _lanes[lane].start()
            _lanes[lane].woken.set()


@contextmanager
def working() -> Iterator[None]:
    """Within this, jobs go to workers. At its end they are stopped, and the office's next start tells of their jobs."""
    with closing(connection), suppress(DatabaseError):  # an office on a full disk still opens, to be read
        after_a_stop()
    settings.JOB_WORKERS = True
    _serving.set()
    try:
        yield
    finally:
        with _lanes_lock:
            _serving.clear()
            while _lanes:
                _lanes.popitem()[1].close()
