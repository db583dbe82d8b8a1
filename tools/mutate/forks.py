"""Runs tests against one mutant in a fork of this process, which takes the mutant with it when it ends."""

import contextlib
import mmap
import os
import resource
import signal
import sys
import warnings
from collections.abc import Mapping

import pytest
from _pytest.runner import runtestprotocol

from tools.mutate.caches import empty_caches
from tools.mutate.mutant import Fate, Mutant

OPTIONS = ("--assert=plain", "--tb=no", "-p", "no:django", "-p", "no:cacheprovider", "-s")
_FATES = {0: Fate.SURVIVED, 3: Fate.KILLED}
"""By exit status. A trial that ends in any other way is never taken for a kill."""
_MOST_BYTES = 6 * 2**30


class Trial:
    """Starts at once. `seconds` holds the tests in order, each with the time that it takes with no mutant."""

    def __init__(self, mutant: Mutant | None, seconds: Mapping[pytest.Item, float], *, afresh: bool = False) -> None:
        self.mutant, self.seconds = mutant, seconds
        self._place_reached = memoryview(mmap.mmap(-1, 4)).cast("I")
        self.pid = os.fork()
        if not self.pid:
            status = 1
            try:
                _confine()
                if mutant:
                    mutant.apply()
                status = 0 if (self._passes_afresh() if afresh else self._passes()) else 3
            finally:
                os._exit(status)

    @property
    def last_test(self) -> pytest.Item:
        return list(self.seconds)[self._place_reached[0]]

    def _passes(self, collected_again: Mapping[str, pytest.Item] | None = None) -> bool:
        empty_caches()
        for place, (test, seconds) in enumerate(self.seconds.items()):
            self._place_reached[0] = place
            _allow(seconds)
            if (test := test if collected_again is None else collected_again.get(test.nodeid)) and not passes(test):
                return False
        return True

    def _passes_afresh(self) -> bool:
        """Imports barnsite and the tests again, now with the mutant. One that stops the import is killed."""
        for module in [name for name in sys.modules if name.partition(".")[0] in ("barnsite", "tests")]:
            del sys.modules[module]
        _allow(5)
        files = sorted({str(test.path) for test in self.seconds})
        return pytest.main([*files, *OPTIONS, f"--basetemp=scratch-{os.getpid()}"], plugins=[self]) == 0

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if not session.testsfailed and not self._passes({test.nodeid: test for test in session.items}):
            session.testsfailed += 1
        return True


def passes(test: pytest.Item) -> bool:
    return not any(report.failed for report in runtestprotocol(test, log=False))


def fate_of(wait_status: int) -> Fate:
    status = os.waitstatus_to_exitcode(wait_status)
    return Fate.TIMED_OUT if status == -signal.SIGVTALRM else _FATES.get(status, Fate.BROKE)


def _allow(usual_seconds: float) -> None:
    """A test that takes far more processor time than usual is in an endless loop. One that only waits has broken."""
    signal.setitimer(signal.ITIMER_VIRTUAL, 3 + 10 * usual_seconds)
    signal.alarm(round(120 + 100 * usual_seconds))


def _confine() -> None:
    """Keeps a mutant from filling the screen or the memory."""
    warnings.simplefilter("ignore")
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
