"""Plain words for a disk or a database that fails."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from barnsite.core.errors import refusal
from barnsite.office.web import refused


@dataclass(frozen=True, slots=True)
class Failure:
    title: str
    cure: str
    status: int


FULL = Failure("The disk is full", "Free some space on it, then try again.", 507)
FAULTY = Failure("The disk cannot be written", "It may be full or faulty. Check it, then try again.", 507)
BUSY = Failure("The office is busy", "Another change is taking a long time. Try again in a minute.", 503)
DAMAGED = Failure("The database is damaged", "Restore the latest backup.", 500)
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: FAULTY,
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
}


def failure_behind(error: BaseException | None) -> Failure | None:
    """Django wraps SQLite's error, and a rollback that fails too hides it further."""
    if error is None:
        return None
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return FULL
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return _BY_SQLITE_CODE.get(primary_code) or failure_behind(error.__cause__ or error.__context__)


@contextmanager
def as_refusals(place: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, DatabaseError) as error:
        if failure := failure_behind(error):
            raise refusal(place, f"{failure.title}. {failure.cure}") from None
        reason = getattr(error, "strerror", None) or error
        raise refusal(getattr(error, "filename", None) or place, f"This cannot be used: {reason}.") from None


class FailurePages(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        """Take in an upload here. Later the CSRF check would, and its failures never reach `process_exception`."""
        try:
            _ = request.FILES
        except OSError as error:
            if page := self.process_exception(request, error):
                return page
            raise
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not (failure := failure_behind(error)):
            return None
        return refused(request, failure.title, "This was not saved.", failure.cure, status=failure.status)
