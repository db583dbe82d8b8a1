"""What goes on in an office that is being served, and bringing all of it to a standstill."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Condition
from weakref import WeakSet

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.http import HttpRequest, HttpResponse

from barnsite.office.middleware import Handler
from barnsite.office.sections import sections

_PATIENCE_SECONDS = 60


class StillBusyError(Exception):
    """Other requests did not end in time."""


class _Door:
    """Counts the requests that are being answered, and can keep new ones waiting."""

    def __init__(self) -> None:
        self._changed = Condition()
        self._inside = 0
        self._is_shut = False

    @contextmanager
    def entered(self) -> Iterator[None]:
        with self._changed:
            self._changed.wait_for(lambda: not self._is_shut)
            self._inside += 1
        try:
            yield
        finally:
            with self._changed:
                self._inside -= 1
                self._changed.notify_all()

    @contextmanager
    def shut(self) -> Iterator[None]:
        """For a request that is inside, and waits to be the only one."""
        with self._changed:
            self._inside -= 1  # so that two which want it shut do not wait for each other
            self._changed.notify_all()
            self._changed.wait_for(lambda: not self._is_shut)
            self._inside += 1
            self._is_shut = True
        try:
            with self._changed:
                if not self._changed.wait_for(lambda: self._inside <= 1, _PATIENCE_SECONDS):
                    raise StillBusyError
            yield
        finally:
            with self._changed:
                self._is_shut = False
                self._changed.notify_all()


class _Background:
    """What the sections do beside the pages, and every thread's connection to the database."""

    def __init__(self) -> None:
        self._work: ExitStack | None = None
        self._connections: WeakSet[BaseDatabaseWrapper] = WeakSet()

    @contextmanager
    def running(self) -> Iterator[None]:
        connection_created.connect(self._note)
        self._work = ExitStack()
        with self._work:
            self._start(self._work)
            yield

    @contextmanager
    def stopped(self) -> Iterator[None]:
        if self._work is None:
            yield
            return
        self._work.close()
        try:
            for connection in list(self._connections):
                connection.inc_thread_sharing()
                connection.close()
                connection.dec_thread_sharing()
            yield
        finally:
            self._start(self._work)

    def _note(self, connection: BaseDatabaseWrapper, **signal: object) -> None:
        self._connections.add(connection)

    @staticmethod
    def _start(work: ExitStack) -> None:
        for section in sections():
            work.enter_context(section.background())


_door, _background = _Door(), _Background()
background_work = _background.running


def doorway(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        with _door.entered():
            return respond(request)

    return middleware


@contextmanager
def standstill() -> Iterator[None]:
    """For a view that replaces the database. Nothing else in this process runs, and nothing has the file open."""
    with _door.shut(), _background.stopped():
        yield
