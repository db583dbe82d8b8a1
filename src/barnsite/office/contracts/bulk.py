"""Working through every contract of a large county while other people use the office.

Python runs one thread at a time, so another user's page would wait out a long job's turn at each of its queries.
"""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from threading import get_ident
from typing import TypeVar

from django.core.signals import request_finished, request_started
from django.db import connection
from django.dispatch import receiver

from barnsite.costshare.documents.contract import Contract as Document
from barnsite.files.ledger.assembling import assembled
from barnsite.office.contracts.records import Record, read

_T = TypeVar("_T")
_SHORT_TURN_SECONDS, _USUAL_TURN_SECONDS = 0.0002, sys.getswitchinterval()
_LONGEST_PAUSE_SECONDS, _LEAST_WORK_SECONDS, _GLANCE_SECONDS = 0.8, 0.1, 0.005
_answering: set[int] = set()
"""The threads that are answering a request. Some of them are also `_on_long_jobs`."""
_on_long_jobs: set[int] = set()


class BulkRecord(Record):
    @cached_property
    def document(self) -> Document:
        data = self.data
        return assembled(Document, data) or read(data)

    @classmethod
    def like(cls, record: Record) -> "BulkRecord":
        return cls(record.contract, record.versions, record.events)


@receiver(request_started)
def _started(**signal: object) -> None:
    _answering.add(get_ident())


@receiver(request_finished)
def _finished(**signal: object) -> None:
    _answering.discard(get_ident())


@contextmanager
def giving_way() -> Iterator[None]:
    """Around a long job. It then takes short turns."""
    _on_long_jobs.add(get_ident())
    sys.setswitchinterval(_SHORT_TURN_SECONDS)
    try:
        yield
    finally:
        _on_long_jobs.discard(get_ident())
        if not _on_long_jobs:
            sys.setswitchinterval(_USUAL_TURN_SECONDS)


def between_requests(items: Iterable[_T]) -> Iterator[_T]:
    """The items, with a pause wherever somebody else is waiting for a page. It never pauses holding the write lock."""
    resumed = 0.0
    for item in items:
        if _answering - _on_long_jobs and time.monotonic() - resumed > _LEAST_WORK_SECONDS:
            last = time.monotonic() + (0 if connection.in_atomic_block else _LONGEST_PAUSE_SECONDS)
            while _answering - _on_long_jobs and time.monotonic() < last:
                time.sleep(_GLANCE_SECONDS)
            resumed = time.monotonic() if _answering - _on_long_jobs else 0.0
        yield item
