"""Working through every contract of a large county while other people use the office."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from barnsite.costshare.documents.contract import Contract as Document
from barnsite.files.ledger.assembling import assembled
from barnsite.office.contracts.records import Record, read

_SHORT_TURN_SECONDS = 0.0002
_USUAL_TURN_SECONDS = sys.getswitchinterval()
_ONE_AT_A_TIME = threading.RLock()


class BulkRecord(Record):
    @cached_property
    def document(self) -> Document:
        data = self.data
        return assembled(Document, data) or read(data)

    @classmethod
    def like(cls, record: Record) -> "BulkRecord":
        return cls(record.contract, record.versions, record.events)


@contextmanager
def giving_way() -> Iterator[None]:
    """Python runs one thread at a time, and another user's page waits out this thread's turn at each of its queries."""
    with _ONE_AT_A_TIME:
        sys.setswitchinterval(_SHORT_TURN_SECONDS)
        try:
            yield
        finally:
            sys.setswitchinterval(_USUAL_TURN_SECONDS)
