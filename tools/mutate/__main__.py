"""Tries every mutant against the tests of behavior, in a copy of the checkout. Exits 1 if one survives."""

import argparse
import contextlib
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
RULES = ("src/barnsite/siting", "src/barnsite/costshare")
MAP_TESTS = [f"tests/maps/test_{subject}.py" for subject in ("surroundings", "property_lines", "never_guess")]
TESTS = ("tests/siting", "tests/case", "tests/costshare", "tests/test_cases.py", *MAP_TESTS)
"""Not tests/law, which lists the data and pins the pages made from it, and so would fail on any change."""
LEFT_OUT = ("-k", "not registered", "-m", "not hypothesis")
"""Other tests that only list what is registered, and the property tests, which are slow."""
OPTIONS = ("--assert=plain", "--tb=no", "-qq", "-p", "no:django", "-p", "no:cacheprovider", "--basetemp=scratch", "-s")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python run.py mutate", description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="mutate only these files or folders")
    parser.add_argument("--jobs", type=int, default=1, help="how many cores to use (default: 1)")
    arguments = parser.parse_args()
    if not hasattr(os, "fork"):
        parser.error("this needs a system that can fork a process: Linux, macOS or WSL")
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    chosen = [Path(os.path.relpath(path.resolve(), ROOT)) for path in arguments.paths or [ROOT]]
    with tempfile.TemporaryDirectory() as copy, contextlib.chdir(copy):
        for folder in ("src", "tests", "examples"):
            shutil.copytree(ROOT / folder, folder, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        sys.path[:0] = [copy, str(Path(copy, "src"))]
        return _mutate(chosen, arguments.jobs)


def _mutate(chosen: list[Path], jobs: int) -> int:
    # Imported only now, so that they find barnsite in the copy.
    from tools.mutate.comparisons import comparison_mutants
    from tools.mutate.holidays import holiday_mutants
    from tools.mutate.law_data import law_mutants
    from tools.mutate.score import report
    from tools.mutate.trials import Trials

    started = time.perf_counter()
    modules = [module for package in RULES for module in sorted(Path(package).rglob("*.py"))]
    every = [
        *(mutant for module in modules for mutant in comparison_mutants(module)),
        *law_mutants(),
        *holiday_mutants(),
    ]
    mutants = [mutant for mutant in every if any(Path(mutant.path).is_relative_to(path) for path in chosen)]
    if not mutants:
        sys.exit(f"Nothing to mutate there. Name a path in {', '.join(RULES)} or src/barnsite/law/data.")
    trials = Trials(mutants, jobs)
    if pytest.main([*TESTS, *LEFT_OUT, *OPTIONS], plugins=[trials]):
        return 2
    clean = report(mutants, trials.survivors)
    print(f"\n{time.perf_counter() - started:.0f} s")
    return 0 if clean else 1


if __name__ == "__main__":
    sys.exit(main())
