"""Tries every mutant against the tests of behavior, in a copy of the checkout. Exits 1 if one survives."""

import argparse
import contextlib
import importlib
import math
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

import pytest

from tools.mutate.areas import AREAS, PACKAGE, area_of
from tools.mutate.lists import EQUIVALENT, read_names, save_survivors
from tools.mutate.mutant import Mutant, Name
from tools.mutate.score import Score
from tools.mutate.switches import watching_the_code
from tools.mutate.wiring import code_mutants

ROOT = Path(__file__).resolve().parents[2]
CAP_SECONDS = 1
LEFT_OUT = ("-k", "not registered and not test_confinement")
"""Tests that only list what is registered, and those that start a server, which a stopped trial would leave running."""


def main() -> int:
    arguments = _arguments()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads spin, and do not outlive a fork
    with tempfile.TemporaryDirectory() as copy, contextlib.chdir(copy):
        for folder in ("src", "tests", "examples"):
            shutil.copytree(ROOT / folder, folder, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        sys.path[:0] = [copy, str(Path(copy, "src"))]
        sys.dont_write_bytecode = False
        return _mutate(arguments)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python run.py mutate", description=__doc__)
    add = parser.add_argument
    add("paths", nargs="*", type=_in_checkout, default=[PACKAGE], metavar="PATH", help="only these files or folders")
    add("--save", type=lambda path: Path(path).resolve(), metavar="FILE", help="write the survivors to this TOML file")
    add("--only", type=_listed, metavar="FILE", help="try only the mutants in a file that --save wrote")
    add("--cap", type=float, default=CAP_SECONDS, metavar="SECONDS", help="of tests a mutant (default: %(default)s)")
    add("--thorough", action="store_true", help="no cap, and every test that runs the code, with the property tests")
    add("--jobs", type=int, default=os.cpu_count() or 1, help="how many cores to use (default: all)")
    arguments = parser.parse_args()
    if not hasattr(os, "fork"):
        parser.error("this needs a system that can fork a process: Linux, macOS or WSL")
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    if arguments.save and (arguments.save.is_dir() or not arguments.save.parent.is_dir()):
        parser.error("--save needs a file in a folder that exists")
    try:
        arguments.equivalent = read_names(EQUIVALENT, with_reasons=True)
    except ValueError as error:
        parser.error(f"{EQUIVALENT}: {error}")
    return arguments


def _in_checkout(path: str) -> Path:
    return Path(os.path.relpath(Path(path).resolve(), ROOT))


def _listed(path: str) -> set[Name]:
    try:
        return set(read_names(Path(path)))
    except (OSError, ValueError) as error:
        raise argparse.ArgumentTypeError(f"{path}: {error}") from error


def _mutate(arguments: argparse.Namespace) -> int:
    started = time.perf_counter()
    every = _every_mutant(arguments.paths)
    names = {mutant.name for mutant in every}
    mutants = [mutant for mutant in every if arguments.only is None or mutant.name in arguments.only]
    for name in sorted((arguments.only or set()) - names):
        if _is_under(name.file, arguments.paths):
            print(f"{name.file}: {name.within}: no longer there: {name.before}", file=sys.stderr)
    if not mutants:
        places = ", ".join(place for area in AREAS for place in area.places)
        sys.exit(f"Nothing to mutate. The mutants lie in {PACKAGE.as_posix()}, under {places}.")

    from tools.mutate.forks import OPTIONS  # only now, so that these find barnsite wired, in the copy
    from tools.mutate.trials import Trials

    trials = Trials(mutants, arguments.jobs, math.inf if arguments.thorough else arguments.cap)
    tests = sorted({tests for file in {mutant.name.file for mutant in mutants} for tests in area_of(file).tests})
    quick = () if arguments.thorough else ("-m", "not hypothesis")
    tidy = ("-qq", "--basetemp=scratch", "-o", "tmp_path_retention_policy=failed")
    if pytest.main([*tests, *LEFT_OUT, *quick, *OPTIONS, *tidy], plugins=[trials]):
        return 2
    score = Score(trials.fates, [name for name in arguments.equivalent if _is_under(name.file, arguments.paths)], names)
    print(*score.lines(), f"\n{time.perf_counter() - started:.0f} s", sep="\n")
    if arguments.save:
        save_survivors(arguments.save, score.survivors)
    return 0 if score.clean else 1


def _every_mutant(paths: list[Path]) -> list[Mutant]:
    """Wires the modules there and imports them all, so that what runs at import is never put down to one test."""
    modules = [module for area in AREAS for module in area.modules() if _is_under(module, paths)]
    of_code = [mutant for module in modules for mutant in code_mutants(module)]
    with watching_the_code():
        for module in modules:
            importlib.import_module(".".join(module.with_suffix("").parts[1:]).removesuffix(".__init__"))

    from tools.mutate.holidays import holiday_mutants
    from tools.mutate.law_data import law_mutants

    return of_code + [mutant for mutant in (*law_mutants(), *holiday_mutants()) if _is_under(mutant.name.file, paths)]


def _is_under(file: str | Path, paths: list[Path]) -> bool:
    return any(Path(file).is_relative_to(path) for path in paths)


if __name__ == "__main__":
    sys.exit(main())
