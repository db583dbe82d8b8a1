"""Files that are made on request: at once while the records are few, and as a job when they are many."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import IO, Concatenate, NamedTuple, TypeAlias

from django.db import connection
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from barnsite.office.jobs.answers import file_from
from barnsite.office.jobs.kinds import JobKind
from barnsite.office.jobs.run import Progress, Run
from barnsite.office.paths import Data
from barnsite.office.staff.models import LoggedChange
from barnsite.office.web import download, who

_KEPT_DAYS = 2


class MadeFile(NamedTuple):
    content: bytes | IO[bytes]
    name: str


_Maker: TypeAlias = Callable[Concatenate[Progress, ...], MadeFile]


@dataclass(frozen=True)
class Export(JobKind):
    make: _Maker

    def answer(self, request: HttpRequest, title: str, arguments: Data, *, back: str, small: bool) -> HttpResponseBase:
        """Two who ask share one job only if nothing was changed in between, so nobody's own entry is missing."""
        if small:
            return download(*self.make(Progress(), **arguments))
        arguments = arguments | {"last_change": LoggedChange.objects.order_by("-pk").values_list("pk").first()}
        return file_from(request, self.start(title, arguments, by=who(request), back=back))


def export(make: _Maker) -> Export:
    """Makes an export of a module's function, which takes a `Progress` and plain data. Any account may have it."""

    @wraps(make)
    def work(run: Run, /, last_change: object, **arguments: object) -> Data:
        with _at_one_moment():
            return run.download(*make(run, **arguments))

    return Export(work, "exports", False, (), _KEPT_DAYS, make)


@contextmanager
def _at_one_moment() -> Iterator[None]:
    """Every query sees the same records, so the totals agree. Unlike a transaction, this takes no write lock."""
    with connection.cursor() as cursor:
        cursor.execute("SAVEPOINT reading")
        try:
            yield
        finally:
            cursor.execute("RELEASE reading")
