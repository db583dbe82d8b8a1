"""One run of the tests with no mutant, which shows what each touches and so which to try on a mutant."""

import sys
import time
import warnings
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable

import pytest

from tools.mutate.areas import AREAS, area_of
from tools.mutate.caches import empty_caches
from tools.mutate.forks import passes
from tools.mutate.holidays import note_holidays
from tools.mutate.law_data import watching_the_law
from tools.mutate.mutant import Mutant, touched
from tools.mutate.switches import watching_the_code


class Survey:
    def __init__(self, tests: list[pytest.Item]) -> None:
        self._at_import = set(touched)
        self._touching: defaultdict[Hashable, list[pytest.Item]] = defaultdict(list)
        self._kills = Counter[tuple[str, ...]]()
        self.seconds: dict[pytest.Item, float] = {}
        """The processor time of each test that passed."""
        with watching_the_code(), watching_the_law(), warnings.catch_warnings(action="ignore"):
            for test in tests:
                self._watch(test)
        self._tests_of = {area: {test for test in self.seconds if area.is_tested_by(_file(test))} for area in AREAS}

    def acts_at_import(self, mutant: Mutant) -> bool:
        """Whether it changes something that is worked out once, such as a constant or a decorator's argument."""
        return not self._at_import.isdisjoint(mutant.clues)

    def reaches(self, mutant: Mutant) -> bool:
        return bool(self._ranked(mutant, mutant.faint_clues)) or not self._at_import.isdisjoint(mutant.faint_clues)

    def tests_for(self, mutant: Mutant, thorough: bool) -> list[pytest.Item]:
        """Those that could kill it, the likeliest first. Any test might read what was worked out at import."""
        if self.acts_at_import(mutant):
            return self._ranked(mutant, (*mutant.clues, mutant.name.file, _ANYTHING))
        return self._ranked(mutant, mutant.clues + mutant.faint_clues if thorough else mutant.clues)

    def note_kill(self, mutant: Mutant, test: pytest.Item) -> None:
        self._kills.update([(mutant.name.file, mutant.name.within, test.nodeid), (mutant.name.file, _file(test))])

    def _watch(self, test: pytest.Item) -> None:
        empty_caches()
        touched.clear()
        started = time.process_time()
        if not passes(test):
            print(f"{test.nodeid} fails with no mutant, and is left out.", file=sys.stderr)
            return
        self.seconds[test] = time.process_time() - started
        note_holidays()
        for clue in (*touched, _ANYTHING):
            self._touching[clue].append(test)

    def _ranked(self, mutant: Mutant, clues: Iterable[Hashable]) -> list[pytest.Item]:
        allowed = self._tests_of[area_of(mutant.name.file)]
        groups = ([test for test in self._touching[clue] if test in allowed] for clue in clues)
        return list(dict.fromkeys(test for group in groups for test in self._best_first(mutant, group)))

    def _best_first(self, mutant: Mutant, tests: list[pytest.Item]) -> list[pytest.Item]:
        """By cost against promise. Kills nearby raise a test's promise, and each further case of it has less."""
        file, within = mutant.name.file, mutant.name.within
        cases, price = Counter[str](), {}
        for test in sorted(tests, key=self.seconds.__getitem__):
            function = test.nodeid.partition("[")[0]
            cases[function] += 1
            promise = (1 + self._kills[file, _file(test)]) / cases[function] + 100 * self._kills[
                file, within, test.nodeid
            ]
            price[test] = self.seconds[test] / promise
        return sorted(price, key=price.__getitem__)


_ANYTHING = object()
"""The clue that every test touches."""


def _file(test: pytest.Item) -> str:
    return test.nodeid.partition("::")[0]
