"""A job as its user sees it: what was asked, how far it is, and how it ended."""

from collections.abc import Iterable
from dataclasses import astuple
from pathlib import Path
from typing import Any, ClassVar, Self
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from barnsite.core.errors import Problem
from barnsite.core.messages import Mention, Message, parts_of
from barnsite.office import folders

DOWNLOAD = "download"
"""The key of a result that names the file to be handed over, and the name of that file in the job's folder."""


class JobState(models.TextChoices):
    WAITING = "waiting", "Waiting"
    RUNNING = "running", "Running"
    DONE = "done", "Done"
    FAILED = "failed", "Failed"
    CANCELLED = "cancelled", "Cancelled"
    INTERRUPTED = "interrupted", "Interrupted"


ACTIVE = (JobState.WAITING, JobState.RUNNING)


class Jobs(models.QuerySet["Job"]):
    def active(self) -> Self:
        return self.filter(state__in=ACTIVE)

    def end(self, state: JobState, problems: Iterable[Problem] = (), **more: object) -> int:
        """Ends those that have not ended, and counts them. So of two ends that race, only the first holds."""
        stored = [[p.where, _stored(p.reason), p.path, p.key] for p in problems]
        return self.active().update(state=state, ended_at=timezone.now(), stored_problems=stored, **more)


class Job(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    kind = models.TextField()
    """The dotted name of its function."""
    arguments = models.JSONField()
    key = models.TextField(db_index=True)
    """The same for jobs that do the same work."""
    title = models.TextField()
    back = models.TextField()
    """The page from which such a job is started."""
    for_staff = models.BooleanField()
    by = models.TextField()
    asked_at = models.DateTimeField(default=timezone.now)
    kept_until = models.DateTimeField()

    state = models.TextField(choices=JobState, default=JobState.WAITING)
    progress = models.JSONField(default=dict)
    """The `step` in words, how many of its `total` are `done`, and any `details` of the kind's own."""
    result = models.JSONField(default=dict)
    stored_problems = models.JSONField(default=list)
    ended_at = models.DateTimeField(null=True)
    cancelled_by = models.TextField()
    needs_telling = models.BooleanField(default=False)
    """Whether every page still says that it was interrupted."""

    objects = Jobs.as_manager()

    class Meta:
        ordering: ClassVar = ["-asked_at"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("jobs:job", args=[self.pk])

    @property
    def is_active(self) -> bool:
        return self.state in ACTIVE

    @property
    def is_done(self) -> bool:
        """Its files must be there too. A backup holds the job without them."""
        return self.state == JobState.DONE and self.folder.is_dir()

    @property
    def folder(self) -> Path:
        return results_folder() / self.pk.hex

    @property
    def problems(self) -> list[Problem]:
        """Why it failed."""
        return [Problem(where, _message(why), tuple(path), key) for where, why, path, key in self.stored_problems]


def results_folder() -> Path:
    return Path(settings.DATA_DIR, folders.RESULTS)


def _stored(message: str) -> list[Any]:
    return [astuple(part) if isinstance(part, Mention) else part for part in parts_of(message)]


def _message(stored: list[Any]) -> str:
    return Message(*(part if isinstance(part, str) else Mention(*part) for part in stored))
