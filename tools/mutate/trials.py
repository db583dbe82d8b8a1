"""A pytest plugin that runs the tests once to see what each touches, and then tries every mutant in a fork."""

import gc
import os
import signal
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Hashable

import pytest
from _pytest.runner import runtestprotocol

from tools.mutate.holidays import note_holidays
from tools.mutate.law_data import watching_the_law
from tools.mutate.mutant import Mutant, touched

PATIENCE_SECONDS = 20
"""A test that takes more processor time has been sent into an endless loop."""
_SURVIVED, _KILLED = 0, 3


class Trials:
    def __init__(self, mutants: list[Mutant], jobs: int) -> None:
        self.mutants = mutants
        self.jobs = jobs
        self.survivors: list[Mutant] = []
        self._reaching: defaultdict[Hashable, list[pytest.Item]] = defaultdict(list)
        self._seconds: dict[pytest.Item, float] = {}

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if session.testsfailed:
            pytest.exit("The tests could not be collected.", pytest.ExitCode.TESTS_FAILED)
        self._survey(session.items)
        gc.freeze()  # or a collection in each fork would copy the whole heap
        # A test that fails when it is repeated, or in another order, would count as killing every mutant.
        if _status(os.waitpid(_fork(None, [*reversed(self._seconds)]), 0)[1]) != _SURVIVED:
            pytest.exit("A test fails when it is run again with no mutant.", pytest.ExitCode.TESTS_FAILED)
        self._try_all()
        return True

    def _survey(self, tests: list[pytest.Item]) -> None:
        with watching_the_law():
            for test in tests:
                touched.clear()
                started = time.perf_counter()
                if not _passes([test]):
                    print(f"{test.nodeid} fails with no mutant, and is left out.", file=sys.stderr)
                    continue
                self._seconds[test] = time.perf_counter() - started
                note_holidays()
                for clue in touched:
                    self._reaching[clue].append(test)

    def _tests_for(self, mutant: Mutant) -> list[pytest.Item]:
        """Clue by clue, and quickest first, but one case of every test function before a second of any."""
        tests: list[pytest.Item] = []
        for clue in mutant.clues:
            cases, turn = Counter[str](), {}
            for test in sorted(self._reaching[clue], key=self._seconds.__getitem__):
                function = test.nodeid.partition("[")[0]
                cases[function] += 1
                turn[test] = cases[function]
            tests += sorted(turn, key=turn.__getitem__)
        return list(dict.fromkeys(tests))

    def _try_all(self) -> None:
        waiting, running = self.mutants[::-1], dict[int, Mutant]()
        while waiting or running:
            if waiting and len(running) < self.jobs:
                mutant = waiting.pop()
                running[_fork(mutant, self._tests_for(mutant))] = mutant
                continue
            child, status = os.wait()
            mutant = running.pop(child)
            if _status(status) == _SURVIVED:
                self.survivors.append(mutant)
            if (left := len(waiting) + len(running)) and left % 200 == 0:
                print(f"{left} mutants to go", file=sys.stderr)


def _fork(mutant: Mutant | None, tests: list[pytest.Item]) -> int:
    if child := os.fork():
        return child
    status = 1
    try:
        if mutant:
            mutant.apply()
        status = _SURVIVED if _passes(tests) else _KILLED
    finally:
        os._exit(status)


def _status(waited: int) -> int:
    """How a trial ended. A trial that broke in some other way is never taken for a kill."""
    status = os.waitstatus_to_exitcode(waited)
    if status not in (_SURVIVED, _KILLED, -signal.SIGVTALRM):
        pytest.exit(f"A trial broke with status {status}.", pytest.ExitCode.INTERNAL_ERROR)
    return status


def _passes(tests: list[pytest.Item]) -> bool:
    try:
        for test in tests:
            signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE_SECONDS)
            if any(report.failed for report in runtestprotocol(test, log=False)):
                return False
        return True
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
