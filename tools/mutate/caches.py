"""Empties the caches, in which an answer from before a mutant would hide that mutant."""

import gc
import sys
from functools import cache
from typing import Any

_OURS = ("barnsite.", "tests.")
_BELOW_THE_MUTANTS = ("barnsite.core.", "barnsite.law.books")
"""These hold nothing that mutated code has worked out. Mutants of the law are made in the cached books."""
_caches_by_count_of_modules: dict[int, list[Any]] = {}


def empty_caches() -> None:
    """The heap is searched only after an import, and finds a cache wherever it is held."""
    if (modules := len(sys.modules)) not in _caches_by_count_of_modules:
        _caches_by_count_of_modules[modules] = _find_caches()
    for function in _caches_by_count_of_modules[modules]:
        function.cache_clear()


def _find_caches() -> list[Any]:
    kind = type(cache(print))
    caches = (each for each in gc.get_objects() if type(each) is kind)
    ours = (each for each in caches if str(each.__module__).startswith(_OURS))
    return [each for each in ours if not each.__module__.startswith(_BELOW_THE_MUTANTS)]
