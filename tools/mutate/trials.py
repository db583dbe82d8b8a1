"""A pytest plugin that surveys the tests, and then gives every mutant its trial."""

import gc
import math
import os
import sys
from collections.abc import Generator, Iterator
from unittest.mock import patch

import pytest

from tools.mutate.caches import empty_caches
from tools.mutate.forks import Trial, fate_of
from tools.mutate.mutant import Fate, Mutant
from tools.mutate.survey import Survey
from tools.mutate.switches import watching_the_code

_FEWEST_TESTS = 3
"""So many are tried whatever the cap."""


class Trials:
    def __init__(self, mutants: list[Mutant], jobs: int, cap_seconds: float) -> None:
        self.mutants, self.jobs, self.cap_seconds = mutants, jobs, cap_seconds
        self.fates: dict[Mutant, Fate] = {}
        self._capped: set[Mutant] = set()

    @pytest.hookimpl(wrapper=True)
    def pytest_collection(self) -> Iterator[None]:
        with watching_the_code():
            return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        """Django is not set up here, so a file of tests that imports the web office is passed over."""
        report = yield
        if report.failed and "ImproperlyConfigured" in report.longreprtext:
            print(f"{report.nodeid} needs the web office, and is left out.", file=sys.stderr)
            report.outcome, report.longrepr = "passed", None
        return report

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if session.testsfailed:
            pytest.exit("The tests could not be collected.", pytest.ExitCode.TESTS_FAILED)
        print(f"Surveying {len(session.items)} tests for {len(self.mutants)} mutants", file=sys.stderr)
        with patch("typst.Compiler", _skip_typesetting):
            self._survey = Survey(session.items)
            empty_caches()
            gc.freeze()  # or a collection in each fork would copy the whole heap
            self._try_no_mutant()
            self._try_all()
        return True

    def _try_no_mutant(self) -> None:
        """A test that fails when it is repeated, in another order or imported again would kill every mutant."""
        backward = dict(reversed(self._survey.seconds.items()))
        ways = (False, True) if any(map(self._survey.acts_at_import, self.mutants)) else (False,)
        controls = (Trial(None, backward, afresh=afresh) for afresh in ways)
        for trial in list(controls) if self.jobs > 1 else controls:
            if fate_of(os.waitpid(trial.pid, 0)[1]) is not Fate.SURVIVED:
                problem = f"{trial.last_test.nodeid} fails when it is run again with no mutant."
                pytest.exit(problem, pytest.ExitCode.TESTS_FAILED)

    def _try_all(self) -> None:
        running: dict[int, Trial] = {}
        for done, mutant in enumerate(self.mutants):
            if done % 200 == 0:
                print(f"{len(self.mutants) - done} mutants to go", file=sys.stderr)
            if len(running) == self.jobs:
                self._finish_one(running)
            if trial := self._start(mutant):
                running[trial.pid] = trial
        while running:
            self._finish_one(running)

    def _start(self, mutant: Mutant) -> Trial | None:
        """None, if the survey has settled its fate."""
        if mutant.ill_typed():
            self.fates[mutant] = Fate.ILL_TYPED
            return None
        tests = self._survey.tests_for(mutant, thorough=math.isinf(self.cap_seconds))
        if not tests:
            self.fates[mutant] = Fate.UNTOLD if self._survey.reaches(mutant) else Fate.UNREACHED
            return None
        seconds = self._within_cap(tests)
        if len(seconds) < len(tests):
            self._capped.add(mutant)
        return Trial(mutant, seconds, afresh=self._survey.acts_at_import(mutant))

    def _within_cap(self, tests: list[pytest.Item]) -> dict[pytest.Item, float]:
        chosen, spent = {}, 0.0
        for test in tests:
            if spent >= self.cap_seconds and len(chosen) >= _FEWEST_TESTS:
                break
            chosen[test] = self._survey.seconds[test]
            spent += chosen[test]
        return chosen

    def _finish_one(self, running: dict[int, Trial]) -> None:
        pid, status = os.wait()
        while pid not in running:
            pid, status = os.wait()
        trial, fate = running.pop(pid), fate_of(status)
        if fate is Fate.KILLED:
            self._survey.note_kill(trial.mutant, trial.last_test)
        self.fates[trial.mutant] = Fate.CAPPED if fate is Fate.SURVIVED and trial.mutant in self._capped else fate


def _skip_typesetting(*_: object, **__: object) -> None:
    pytest.skip("A fork would wait forever for the threads that typst starts.")
