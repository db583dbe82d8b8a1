"""The mutation tool makes the mutants that it says, lets each take effect, and counts them honestly."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import tomli

from barnsite.core.facts import UNKNOWN
from tests.support import ROOT
from tools.mutate.areas import AREAS
from tools.mutate.holidays import holiday_mutants
from tools.mutate.law_data import law_mutants
from tools.mutate.lists import EQUIVALENT, read_names
from tools.mutate.mutant import Fate, Mutant, Name, touched
from tools.mutate.score import Score
from tools.mutate.switches import watching_the_code
from tools.mutate.wiring import code_mutants

IMPORTS = "import operator\nfrom barnsite.core.facts import all_of, any_of, not_\n"


@pytest.fixture
def wire(tmp_path):
    """Gives a wired function of `a`, `b` and `c` with this body, and its mutants by their text."""

    def wired(body):
        path = tmp_path / "rule.py"
        path.write_text(f"{IMPORTS}def rule(a, b, c):\n    {body}\n", "utf-8")
        mutants = {mutant.name.after: mutant for mutant in code_mutants(path)}
        return runpy.run_path(path)["rule"], mutants

    return wired


@pytest.mark.parametrize(
    ("expression", "operands", "original", "answers"),
    [
        ("a < b", (1, 1, 0), False, {"a <= b": True, "a >= b": True}),
        ("a not in b", (1, [1], 0), False, {"a in b": True}),
        ("a is None", (1, 0, 0), False, {"a is not None": True}),
        ("a and b and c", (1, 0, 3), 0, {"a or b or c": 1, "b and c": 0, "a and c": 3, "a and b": 0}),
        ("a or b", (1, 2, 0), 1, {"a and b": 2, "a": 1, "b": 2}),
        ("(d := a) and d", (1, 0, 0), 1, {"(d := a) or d": 1, "(d := a)": 1}),
        ("not a", (5, 0, 0), False, {"bool(a)": True}),
        ("not_(a)", (True, 0, 0), False, {"a": True}),
        ("~a", (5, 0, 0), -6, {"a": 5}),
        ("a & b", (6, 3, 0), 2, {"a | b": 7, "a": 6, "b": 3}),
        ("all_of(a, *b)", (UNKNOWN, [False], 0), False, {"any_of(a, *b)": UNKNOWN, "a": UNKNOWN, "all_of(*b)": False}),
        ("max(a, b, key=abs)", (-3, 2, 0), -3, {"min(a, b, key=abs)": 2, "a": -3, "b": 2}),
        ("any(a)", ([0, 1], 0, 0), True, {"all(a)": False}),
        ("list(map(min, a))", ([[1, 2]], 0, 0), [1], {"max": [2]}),
        ("operator.ge(a, b)", (1, 1, 0), True, {"operator.gt": False, "operator.lt": False}),
        ("a + b * c", (1, 6, 2), 13, {"a - b * c": -11, "b / c": 4}),
        ("-a % b", (7, 4, 0), 1, {"-a // b": -2, "a": 3}),
        ("isinstance(a, int | None)", (1, 0, 0), True, {}),
    ],
)
def test_each_mutant_does_what_its_text_says(wire, expression, operands, original, answers):
    rule, mutants = wire(f"return {expression}")
    assert rule(*operands) == original
    assert mutants.keys() == answers.keys()
    for after, answer in answers.items():
        rule, mutants = wire(f"return {expression}")
        mutants[after].apply()
        assert rule(*operands) == answer


def test_each_link_of_a_chain_and_an_assignment_are_mutated(wire):
    rule, mutants = wire("a += 1; return 0 < a <= b")
    assert not rule(5, 5, 0)
    mutants["a -= 1"].apply()
    assert rule(6, 5, 0)
    mutants["a < b"].apply()
    assert not rule(6, 5, 0)


def test_watching_notes_only_the_mutants_that_would_give_another_value(wire):
    rule, mutants = wire("return a < b and c")

    def told_apart(*operands):
        touched.clear()
        with watching_the_code():
            rule(*operands)
        return {after for after, mutant in mutants.items() if touched.issuperset(mutant.clues)}

    assert told_apart(1, 2, True) == {"a >= b", "a < b or c"}
    assert told_apart(1, 2, False) == {"a >= b", "a < b or c", "a < b"}
    assert told_apart(2, 2, True) == {"a >= b", "a < b or c", "a <= b", "c"}


def test_a_mutant_is_ill_typed_only_if_it_never_runs(wire):
    rule, mutants = wire("return a + b")
    assert not mutants["a - b"].ill_typed()
    with watching_the_code():
        assert rule("barn", "yard", 0) == "barnyard"
        assert mutants["a - b"].ill_typed()
        rule(1, 2, 0)
    assert not mutants["a - b"].ill_typed()


def test_names_outlast_moved_lines_and_tell_twins_apart(tmp_path):
    def mutants(above):
        (path := tmp_path / "rule.py").write_text(above + "def rule(a):\n    print(-a)\n    return -a\n", "utf-8")
        return {mutant.name.within: mutant.line for mutant in code_mutants(path)}

    assert mutants("") == {"rule (1 of 2)": 2, "rule (2 of 2)": 3}
    assert mutants("\n\n") == {"rule (1 of 2)": 4, "rule (2 of 2)": 5}


def test_a_legal_value_moves_by_its_last_digit_and_is_found_at_its_line(monkeypatch):
    monkeypatch.chdir(ROOT)
    every = [*law_mutants(), *holiday_mutants()]
    mutants = {f"{mutant.name.within}: {mutant.name.after}": mutant for mutant in every}
    assert len({mutant.name for mutant in every}) == len(every)
    for change, line in [
        ("storage_setback: value = 349", "value = 350"),
        ("storage_setback: comparator = more_than", 'comparator = "at_least"'),
        ("old_storage_date: value = 2006-04-30", "value = 2006-05-01"),
        ("wind.W: value = 1.4", "W = 1.3"),
        ("separation_low.0-99: end = 100", "0-99 = 505"),
        ("flat_rate.stripcropping (2024-06-01): value = 13.51", "value = 13.50"),
        ("flat_rate.cover_crop: until = 2024-06-01", "until = 2024-05-31"),
    ]:
        assert Path(mutants[change].name.file).read_text("utf-8").splitlines()[mutants[change].line - 1] == line
    assert mutants["wind.W: value = 1.4"].recalled
    assert not mutants["storage_setback: value = 349"].recalled


def test_every_place_to_mutate_exists_and_every_equivalent_has_a_reason():
    paths = [path for area in AREAS for path in (*area.tests, *(f"src/barnsite/{place}" for place in area.places))]
    assert [path for path in paths if not (ROOT / path).exists()] == []
    assert read_names(EQUIVALENT, with_reasons=True) == read_names(EQUIVALENT)


def of_law(within, recalled=False):
    return Mutant(Name("src/barnsite/law/data/siting/a.toml", within, "1", "2"), 1, print, (), recalled=recalled)


def rows(output):
    return {line[:26].strip(): line[26:].split() for line in output.splitlines()}


def test_recalled_ill_typed_and_equivalent_mutants_stand_outside_the_score():
    fates = {of_law(fate): fate for fate in Fate}
    fates |= {of_law("listed"): Fate.SURVIVED, of_law("copied", recalled=True): Fate.KILLED}
    score = Score(fates, [of_law("listed").name], [mutant.name for mutant in fates])
    table = rows("\n".join(score.lines()))
    assert table["All"] == ["9", "1", "1", "2", "5", "1", "28.5%"]
    assert table["Siting law, recalled"] == ["1", "0", "0", "1", "0", "0", "100.0%"]
    assert not score.clean


def test_an_equivalent_that_is_killed_or_gone_fails_the_run():
    killed, gone, untried = of_law("killed"), of_law("gone"), of_law("untried")
    score = Score({killed: Fate.KILLED}, [killed.name, gone.name, untried.name], [killed.name, untried.name])
    assert score.wrongly_listed == [killed.name, gone.name]
    assert not score.clean


TOY = """
from functools import lru_cache

RULES = []
LIMIT = 300 + 50

@RULES.append
@lru_cache
def doubled(feet):
    return feet * 2

def far(feet):
    return feet >= LIMIT

def counted(to):
    done = 0
    while done != to:
        done += 1
    return done

def untested(feet):
    return -feet
"""
TOY_TESTS = """
from barnsite.planner.toy import RULES, counted, far

def test_doubled():
    assert RULES[0](3) == 6

def test_far():
    assert far(400) and not far(300)

def test_counted():
    assert counted(2) == 2
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the tool forks")
def test_a_run_reaches_registries_caches_and_constants_and_tries_its_survivors_again(tmp_path):
    for folder in ("src/barnsite/core", "src/barnsite/law", "tools/mutate"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for folder in ("src/barnsite/planner", "tests/maps", "tests/planner", "examples"):
        (tmp_path / folder).mkdir(parents=True)
    for file in ("pyproject.toml", "src/barnsite/__init__.py"):
        shutil.copy(ROOT / file, tmp_path / file)
    (tmp_path / "src/barnsite/planner/toy.py").write_text(TOY, "utf-8")
    (tests := tmp_path / "tests/planner/test_toy.py").write_text(TOY_TESTS, "utf-8")

    def mutate(*arguments):
        command = [sys.executable, "-m", "tools.mutate", "src/barnsite/planner", "--save", "left.toml", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert "Planning" in done.stdout, done.stdout + done.stderr
        left = tomli.loads((tmp_path / "left.toml").read_text("utf-8")).get("mutant", [])
        return done.returncode, rows(done.stdout)["Planning"], [(m["line"], m["after"], m["fate"]) for m in left]

    survivors = [(13, "feet > LIMIT", Fate.UNTOLD), (22, "feet", Fate.UNREACHED)]
    assert mutate() == (1, ["7", "0", "0", "5", "2", "0", "71.4%"], survivors)
    better = "\ndef test_more():\n    assert far(350) and untested(1) == -1\n"
    tests.write_text(TOY_TESTS.replace("counted, far", "counted, far, untested") + better, "utf-8")
    assert mutate("--only", "left.toml") == (0, ["2", "0", "0", "2", "0", "0", "100.0%"], [])
