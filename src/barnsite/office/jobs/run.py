"""What a job's function is handed: a way to tell its progress, a folder for its files, and a way to end."""

import io
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from threading import Lock
from typing import IO, TypeVar

from barnsite.office.jobs.models import DOWNLOAD, Job, JobState
from barnsite.office.paths import Data

_Item = TypeVar("_Item")


class StoppedError(Exception):
    """The job was cancelled, or its office was closed, before it could finish."""


class Progress:
    """How far some work is. Telling it touches no database, so it is cheap and any thread may do it."""

    def __init__(self) -> None:
        self._progress: Data = {}
        self._lock = Lock()

    @property
    def progress(self) -> Data:
        with self._lock:
            return dict(self._progress)

    def step(self, words: str, total: int = 0) -> None:
        """Begin a step. With a `total`, its bar fills as `advance` is called."""
        with self._lock:
            self._progress |= {"step": words, "done": 0, "total": total}

    def advance(self, by: int = 1) -> None:
        with self._lock:
            self._progress["done"] += by

    def through(self, words: str, items: Iterable[_Item], total: int) -> Iterator[_Item]:
        """The items, as one step."""
        self.step(words, total)
        for item in items:
            yield item
            self.advance()

    def detail(self, name: str, value: object) -> None:
        """Plain data for the kind's own page, which finds it in `job.progress["details"]`."""
        with self._lock:
            self._progress["details"] = self._progress.get("details", {}) | {name: value}


class Run(Progress):
    """A job while it is being done."""

    def __init__(self, job: Job) -> None:
        super().__init__()
        self.job = job

    def keep(self, name: str, content: bytes | IO[bytes]) -> Path:
        """Put a file into the job's folder, where it lasts as long as the job."""
        source = io.BytesIO(content) if isinstance(content, bytes) else content
        with source, (path := self.job.folder / name).open("wb") as file:
            shutil.copyfileobj(source, file)
            file.flush()
            os.fsync(file.fileno())
        return path

    def download(self, content: bytes | IO[bytes], name: str) -> Data:
        """The result of a job that makes one file for its user to save under this name."""
        self.keep(DOWNLOAD, content)
        return {DOWNLOAD: name}

    def finish(self, result: Data) -> None:
        """End the job within the transaction that saves its work, so that it is done exactly if that is saved.

        It raises if the job was cancelled first, which takes the transaction back.
        """
        if not Job.objects.filter(pk=self.job.pk).end(JobState.DONE, result=result, progress=self.progress):
            raise StoppedError
